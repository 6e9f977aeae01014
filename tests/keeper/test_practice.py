"""Practice games and dice on the screen, with no browser."""

from collections import Counter
from random import Random

import pytest

import qwixx_tools as qwixx
from qwixx_tools.catalog.editions import pad_names
from qwixx_tools.keeper.store import Store
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.words.locales import languages


def game_of(**changes):
    game = {"edition": "classic", "rules": "official", "opponents": 2, "strength": "yardstick"}
    return game | {"seed": 1, "rolls": [], "taps": []} | changes


def views_of(device, game, pick):
    """Every view of a whole game. `game` is kept up to date, as the page keeps it."""
    while True:
        yield (view := device.ask("practice", **game))
        game |= {"rolls": view["rolls"], "taps": view["taps"]}
        if "result" in view:
            return
        if view["lesson"]:
            game["told"] = [*game.get("told", ()), view["lesson"][0]]
        game["taps"] = [*view["taps"], pick(view)]


def eagerly(chance):
    """Mostly the box that skips least, so that rows get locked."""

    def pick(view):
        states = list(view["seats"][0]["states"].items())

        def skips(spot):
            before = states[: [name for name, _ in states].index(spot)]
            return sum(n.split(":")[0] == spot.split(":")[0] and s == "open" for n, s in before)

        near = [spot for spot in view["offered"] if skips(spot) < 2]
        must = view["penalty"] or not view["pass"]
        return chance.choice(near or (view["offered"] if must else []) or [None])

    return pick


@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize("pad", pad_names())
def test_every_edition_ends_in_a_table_that_the_referee_accepts(device, store, pad, rules):
    chance = Random(pad + rules)
    game = game_of(edition=pad, rules=rules, seed=chance.randrange(10**6))
    game |= {
        "opponents": chance.randint(1, 4),
        "strength": chance.choice(["beginner", "yardstick"]),
    }
    *_, last = views_of(device(), game, eagerly(chance))
    result = last["result"]
    assert result["winners"]
    assert [sheet["findings"] for sheet in result["sheets"]] == [[]] * (1 + game["opponents"])
    assert not result["findings"]
    assert device().ask("practice", **game) == last
    assert not store.games


def test_what_is_lit_is_what_the_dice_show(device):
    for view in views_of(device(), game_of(seed=3), eagerly(Random(1))):
        if "result" in view:
            break
        one, other, *colored = view["dice"]
        shown = {f"{color}:{one['face'] + other['face']}" for color in COLORS}
        if view["step"] == "colored":
            assert view["is_mine"]
            shown = {f"{d['color']}:{d['face'] + w['face']}" for d in colored for w in (one, other)}
        states = view["seats"][0]["states"]
        assert set(view["offered"]) == {spot for spot in shown if states[spot] == "open"}


def test_a_box_that_the_dice_do_not_show_is_refused(device):
    offered = device().ask("practice", **game_of())["offered"]
    wrong = next(spot for spot in ("red:2", "red:3") if spot not in offered)
    assert device().ask("practice", **game_of(taps=[wrong]))["code"] == "not_rolled"


@pytest.mark.parametrize("language", languages())
def test_the_guide_says_each_rule_once(device, language):
    views = views_of(device(language=language), game_of(is_guided=True), eagerly(Random(2)))
    told = Counter(view["lesson"][0] for view in views if view.get("lesson"))
    assert set(told.values()) == {1}
    assert {"white", "colored", "penalty", "others", "skipping", "points", "end"} <= told.keys()


def test_whoever_follows_the_hints_is_never_stopped_and_loses_nothing(device):
    def as_hinted(view):
        states = view["seats"][0]["states"]
        left = [spot for spot in view["hint"]["spots"] if states[spot] != "crossed"]
        wants_white = "with white" in view["hint"]["name"]
        is_now = left and left[0] in view["offered"] and (view["step"] != "white" or wants_white)
        return left[0] if is_now else None

    game = game_of(strength="coach", has_tutor=True, wants_hint=True)
    assert not any("tutor" in view for view in views_of(device(), game, as_hinted))
    del game["wants_hint"]
    review = device().ask("review-practice", **game)
    assert (review["loss"], review["mistakes"], review["unjudged"]) == (0, [], 0)
    assert 1 / 3 < review["chances"][0][1] < 0.55  # the coach's play beats an even share
    assert len(review["chances"]) == len(game["rolls"]) + 1


def test_a_game_thrown_away_at_once_shows_only_the_moves_that_lost_it(device):
    def recklessly(view):
        states = view["seats"][0]["states"]
        lit = [box for box in states if box in view["offered"]] or [None]
        return lit[-1] if "crossed" in states.values() else lit[0]

    game = game_of(opponents=1, strength="beginner", seed=91)
    list(views_of(device(), game, recklessly))
    review = device().ask("review-practice", **game)
    costs = [float(mistake["played"]["cost"].strip("−%")) for mistake in review["mistakes"]]
    assert 0 < len(costs) < 3
    assert min(costs) >= 0.5
    assert 100 * review["loss"] > sum(costs) + 0.1  # the slips that are left out still count


def test_an_unfinished_game_has_no_review(device):
    assert device().ask("review-practice", **game_of())["code"] == "no_review"


def test_two_phones_that_roll_at_once_roll_once_and_the_dice_outlast_a_restart(device, tmp_path):
    ann, bo, stranger = device(), device(), device()
    game = ann.start("Ann")
    bo.change("join", game, name="Bo")
    assert bo.change("dice", game, on_screen=True)["code"] == "host_only"
    ann.change("dice", game, on_screen=True)
    first, again = (phone.change("roll", game, seen=0)["dice"] for phone in (ann, bo))
    assert first == again
    assert (first["number"], first["roller"], len(first["dice"])) == (1, "Ann", 6)
    assert stranger.change("roll", game, seen=1)["code"] == "host_only"
    second = bo.change("roll", game, seen=1)["dice"]
    assert second["roller"] == "Bo"
    stored = Store(tmp_path / "games.sqlite3", as_copy=True)
    assert stored.games[game["id"]].rolls[1].faces == tuple(die["face"] for die in second["dice"])
    stored.close()


def test_a_live_game_is_reviewed_by_the_rolls_that_were_on_the_screen(device):
    host = device()
    game = host.start("Ann", "Bo")
    host.change("dice", game, on_screen=True)
    for number in range(7):
        dice = host.change("roll", game, seen=number)["dice"]["dice"]
        host.tap(game, 1 + number % 2, f"penalties:{1 + number // 2}")
    assert host.change("end", game, ended=True)["has_review"]
    review = host.ask("review", game=game["id"], game_key=game["key"], seat=1)
    assert review["unjudged"] == 0
    assert review["chances"][-1] == [7, 0]
    # Her fourth penalty ended the game while she trailed, by -20 to -15.
    colored = {die["color"]: die["face"] for die in dice[2:]}
    (table,) = qwixx.parse_games("player: Ann\npenalties: 3\nplayer: Bo\npenalties: 3")
    ranked = qwixx.advise(table, "Ann", white=(dice[0]["face"], dice[1]["face"]), colored=colored)
    assert review["loss"] >= ranked[0].win_chance > 0
