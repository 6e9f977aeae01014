"""What people and programs get from the coach."""

import subprocess
import sys

import pytest

from qwixx_tools import advise, parse_games
from qwixx_tools.coach.rows import model_for
from qwixx_tools.coach.solitaire import solve
from qwixx_tools.jobs.advising import ranked_plays
from qwixx_tools.play.game import Choices, roll_dice
from qwixx_tools.rules.basics import Rules
from qwixx_tools.words.locales import languages, load_locale
from qwixx_tools.words.moves import chance_text, reason, way_name
from tests.coach.positions import outcome, positions, total_of
from tests.effort import some, thorough
from tests.helpers import refusal, report, run, write
from tools.coaching.games import coach, play, unseeing_coach, wins, yardstick_player

DICE = {"red": 3, "yellow": 2, "green": 6, "blue": 5}
TABLE = "Ann: red 2 3 4, blue 12\nBo: green 11 9"
# Ann has 28 + 15 points. A 12 locks yellow for 13 more, and ends the game.
NEAR_THE_END = "Ann: red 2-6 12, yellow 2-6\nBo: green 12-{}, blue 12-8"


def advice(text, player="Ann", rules=None, edition=None, **roll):
    (game,) = parse_games(text, rules=rules, edition=edition)
    return advise(game, player, **{"white": (4, 1)} | roll)


def test_every_way_is_listed_once_with_the_best_first():
    ranked = advice("Ann: red 2 3 4, yellow 11, green 3, blue 3\nBo: red 2", colored=DICE)
    assert {(way.white, way.colored, way.penalty) for way in ranked} == {
        (("red", 5), ("red", 7), False),
        (("red", 5), None, False),
        (None, ("red", 7), False),
        (None, None, True),
    }
    chances = [way.win_chance for way in ranked]
    assert (len(ranked), chances) == (4, sorted(chances, reverse=True))
    assert [way.cost for way in ranked] == pytest.approx([chances[0] - one for one in chances])


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("others", range(1, 5))
def test_a_free_cross_is_taken_and_a_long_jump_is_not(others, rules):
    table = "Ann: red 2 3 4" + "".join(f"\nPlayer {c}: green 12 11 10" for c in "ABCD"[:others])
    for text, opponents in ((table, None), ("Ann: red 2 3 4", others)):
        ranked = advice(text, rules=rules, opponents=opponents)
        order = [way.white for way in ranked]
        assert order[0] == ("red", 5)
        assert order.index(None) < order.index(("green", 5))
        assert (ranked[0].win_chance is None) == bool(opponents)
        assert not any(way.penalty for way in ranked)


def test_alike_rows_are_called_equal():
    ranked = advice("Ann: green 12\nBo: blue 12", white=(1, 1))
    assert {way.white for way in ranked if way.is_best} == {("red", 2), ("yellow", 2)}
    text = run("moves - --player Ann --white 1,1 --advise", "Ann: green 12\nBo: blue 12").stdout
    assert text.count("equal best") == 2


def test_it_ends_the_game_when_ahead_and_not_when_behind():
    best = advice(NEAR_THE_END.format(10), white=(6, 6))[0]
    assert (best.white, best.win_chance, best.expected_total) == (("yellow", 12), 1, 56)
    ranked = advice(NEAR_THE_END.format(3), white=(6, 6))  # Bo has 55 + 15
    assert (ranked[-1].white, ranked[-1].win_chance) == (("yellow", 12), 0)
    assert not ranked[-1].is_best


def test_the_last_penalty_is_a_way_to_win():
    best = advice("Ann: red 2-11, penalties 3\nBo: blue 12", colored=DICE)[0]
    assert (best.penalty, best.win_chance, best.expected_total) == (True, 1, 55 - 20)


def test_an_ending_counts_what_the_others_can_still_cross():
    # The penalty leaves Ann 17 against 16, but a white 4 is Bo's fourth cross in blue.
    text = (
        "Ann: red 2 3 4, yellow 5 6 8, green 12 11 8 7, blue 10 9 8 7 6, penalties 3\n"
        "Bo: red 2 4 6 7 8 9, yellow 2 4, green 10, blue 10 8 7, penalties 3"
    )
    last = advice(text, white=(3, 1), colored=DICE)[-1]
    assert (last.penalty, last.win_chance) == (True, 0)
    assert "trail by 3; counting" in reason(last, load_locale("en", "handouts"))


@pytest.mark.parametrize("rules", Rules)
@thorough
def test_a_certain_win_stands_whatever_the_others_cross_and_comes_first(rules):
    certain = 0
    for position, chance in positions(rules, 60, players=(2, 3)):
        mine, *others = position.sheets
        choices = Choices(mine, roll := roll_dice(chance, position.closed), True)
        ranked = list(ranked_plays(choices, others).values())
        chances = [way.win_chance for way in ranked]
        assert chances.count(1) == 0 or set(chances[: chances.count(1)]) == {1}
        assert chances[0] > 0 or not any(chances)
        for way in (way for way in ranked if way.win_chance == 1):
            replies = (Choices(other, roll, False) for other in others)
            most = max(total_of(outcome(one, play)) for one in replies for play in one)
            assert way.expected_total > most
            certain += 1
    assert certain > 5


def test_it_says_when_another_player_can_lock_first():
    say, dice = load_locale("en", "handouts"), {"red": 3, "yellow": 1, "green": 1}
    ranked = advice("Ann: red 2\nBo: red 2-6", white=(6, 6), colored=DICE)
    (way,) = (way for way in ranked if (way.white, way.colored) == (None, ("red", 9)))
    assert "another player can lock red first" in reason(way, say)
    ranked = advice("Ann: red 2\nBo: red 2-6, blue 12-8 2", white=(6, 6), colored=dice)
    assert all("another player can end the game" in reason(way, say) for way in ranked)
    assert all(0 < way.win_chance < 0.005 for way in ranked)


def test_solitaire_is_exact(monkeypatch):
    monkeypatch.setattr("qwixx_tools.coach.solitaire.solve", lambda rows, _: solve(rows, passed=9))
    notes, dice = [], {"yellow": 1, "green": 6, "blue": 6}
    text = "Ann: red 2-6 12, yellow 7-11, green 3, blue 3, penalties 3"
    ranked = advice(text, white=(6, 6), colored=dice, opponents=0, on_note=notes.append)
    assert [(way.white, way.expected_total, way.cost) for way in ranked] == [
        (("yellow", 12), 28 + 28 + 2 - 15, 0),
        (None, 28 + 15 + 2 - 20, 18),
    ]
    assert "once" in notes[0]


def test_counts_leave_the_others_unseen():
    notes = []
    ranked = advice("Ann: red 2 3 4\nBo: red 2x, blue 1x", on_note=notes.append)
    assert (ranked[0].win_chance, "your own sheet" in notes[0]) == (None, True)


def test_a_doubt_about_who_is_playing_is_a_question():
    result = run("moves - --player Cy --white 4,1 --advise", "Ann: red 2\nBo:\nCy: red 3")
    assert (result.exit_code, "a player with no score" in result.stderr) == (2, True)


def test_a_finished_game_has_no_advice():
    assert advice("Ann: red 2\nBo: red 3, penalties 4") == []


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (TABLE, {"edition": "longo"}, "only the classic sheet"),
        (TABLE, {"edition": "mixed-colors"}, "only the classic sheet"),
        (TABLE, {"player": None}, "whose sheet"),
        (TABLE, {"opponents": 0}, "cannot be 0"),
        (TABLE, {"white": (7, 1)}, "7"),
        (TABLE, {"white": (1.5, 2.5)}, "1.5"),
        (TABLE, {"colored": {"red": 3}}, "yellow, green and blue"),
        (TABLE, {"colored": {"gren": 3}}, '"green"'),
        ("Ann: red 2", {}, "0 for solitaire"),
        ("Ann: red 2", {"opponents": 5}, "0 to 4"),
        ("Ann: red 2", {"opponents": 0}, "colored dice"),
        ("Ann: red 3 2\nBo: red 2", {}, "breaks a rule"),
    ],
)
def test_refusals(text, options, words):
    assert words in refusal(advice, text, **options)


def test_a_template_is_judged_by_its_content_and_not_its_name():
    assert advice(TABLE, edition=write("ours.toml", 'title = "Ours"')) == advice(TABLE)
    other = write("classic.toml", "crosses_to_lock = 4")
    assert "only the classic sheet" in refusal(advice, TABLE, edition=f"./{other}")


def test_the_command_agrees_with_python():
    command = "moves - --player Ann --white 4,1 --red 3 --yellow 2 --green 6 --blue 5"
    plain, advised = report(command, TABLE), report(f"{command} --advise", TABLE)
    ways = advised.pop("advice")
    assert advised == plain
    assert [(w["white"], w["colored"], w["win_chance"]) for w in ways] == [
        (way.white and list(way.white), way.colored and list(way.colored), way.win_chance)
        for way in advice(TABLE, colored=DICE)
    ]
    text = run(f"{command} --advise --all", TABLE).stdout
    assert text.startswith("Ann against Bo\n")
    assert all(way["reason"].replace("–", "-") in text for way in ways)
    assert run(f"{command} --opponents 1", TABLE).exit_code == 2


@pytest.mark.parametrize("rules", Rules)
def test_every_way_has_a_name_and_a_reason_in_every_language(rules):
    locales = [load_locale(language, "handouts") for language in languages()]
    for position, chance in positions(rules, 4):
        mine, *others = position.sheets
        choices = Choices(mine, roll_dice(chance, position.closed), chance.random() < 0.5)
        ranked = list(ranked_plays(choices, others).values())
        assert ranked[0].is_best
        for say in locales:
            assert len({way_name(way, say) for way in ranked}) == len(list(choices))
            assert all(reason(way, say) for way in ranked)


def test_rounding_makes_no_certainty():
    assert list(map(chance_text, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize("rules", some(Rules, 2))
def test_the_shipped_networks_beat_the_yardstick(rules):
    rows = model_for(rules)
    assert wins(rows, [coach("duel"), yardstick_player], 1000, 3) > 0.58
    assert wins(rows, [coach("table"), *[yardstick_player] * 2], 600, 3) > 0.38


@pytest.mark.parametrize("players", some([2, 5], 2))
def test_with_the_others_unseen_it_still_outscores_the_yardstick(players):
    rows = model_for(Rules.OFFICIAL)
    seats = [unseeing_coach, *[yardstick_player] * (players - 1)]
    games = (play(rows, seats, 300 // players, 3, first) for first in range(players))
    mine, *others = sum(rows.totals(ends.rows, ends.penalties).mean(0) for ends in games)
    assert mine > max(others)


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert "[coach]" in refusal(advice, TABLE)


@pytest.mark.parametrize(
    "command", ["print-sheets", "handout strategy", "moves ann.txt --white 1,1"]
)
def test_other_jobs_import_none_of_it(command):
    write("ann.txt", "red: 2")
    program = [sys.executable, "-X", "importtime", "-m", "qwixx_tools", *command.split()]
    imports = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    assert ("qwixx_tools.rules" in imports, "qwixx_tools.coach" in imports) == (True, False)
