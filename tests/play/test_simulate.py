"""Games between computer players and users' functions."""

import csv
from pathlib import Path

import pytest

import qwixx_tools as qwixx
from qwixx_tools.catalog.editions import pad_names
from tests.effort import how_many
from tests.helpers import run, write


def totals(results):
    return [[sheet.total for sheet in result.sheets] for result in results]


def fewest_skips(turn):
    return min(turn.ways, key=lambda way: (way.penalty, way.skips - len(way.crosses)))


@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize("edition", pad_names())
def test_every_game_is_legal_and_has_ended(edition, rules):
    players = {"a": "yardstick", "b": "simple", "c": "random", "d": fewest_skips}
    games = how_many(1, 4)
    for result in qwixx.simulate(players, games=games, seed=1, edition=edition, rules=rules):
        assert (result.all_findings, bool(result.ending), bool(result.winners)) == ([], True, True)


def test_a_seed_gives_the_same_games():
    players = {"a": "random", "b": "coach"}
    one, again, other = (totals(qwixx.simulate(players, games=2, seed=n)) for n in (5, 5, 6))
    assert one == again != other


def test_players_take_turns_at_starting_and_see_the_table():
    starts = []

    def watch(turn):
        if not any(sheet.total for sheet in (turn.sheet, *turn.others)):
            starts.append((turn.colored is not None, [other.name for other in turn.others]))
        assert turn.sheet.name == "b"
        for way in turn.ways:
            assert way.white is None or way.white[1] == sum(turn.white)
            assert way.penalty == (turn.colored is not None and not (way.white or way.colored))
        return turn.ways[-1]

    list(qwixx.simulate({"a": "simple", "b": watch, "c": "simple"}, games=3, seed=1))
    assert starts == [(False, ["c", "a"]), (True, ["c", "a"]), (False, ["c", "a"])]


def test_stronger_players_win_more():
    players = {style: style for style in ("yardstick", "beginner", "random")}
    winners = [name for one in qwixx.simulate(players, games=40, seed=1) for name in one.winners]
    assert winners.count("yardstick") > winners.count("beginner") > winners.count("random")


@pytest.mark.parametrize("answer", [None, 0, ("red", 5)])
def test_a_function_must_return_one_of_its_ways(answer):
    with pytest.raises(qwixx.InputError, match=r"of Ann must return one of turn\.ways"):
        list(qwixx.simulate({"Ann": lambda turn: answer, "Bo": "simple"}))


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        ({"a": "coch"}, {}, "coach"),
        ({}, {}, "1 to 5 players"),
        (["coach", "simple"], {}, "Give each player a name"),
        ({"a": "coach", "b": "simple"}, {"edition": "longo"}, "only the classic"),
        ({"a": "simple"}, {"games": 0}, "at least 1"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(players, options, words):
    with pytest.raises(qwixx.InputError, match=words):
        qwixx.simulate(players, **options)


@pytest.mark.parametrize("file", ["games.csv", "games.json"])
def test_the_command_writes_games_that_give_its_standings_again(file):
    result = run(f"simulate --players simple,simple,Cy=random --games 4 --seed 3 -o {file}")
    players = {"simple": "simple", "simple 2": "simple", "Cy": "random"}
    read = map(qwixx.score_game, qwixx.read_games(file))
    assert totals(read) == totals(qwixx.simulate(players, games=4, seed=3))
    assert result.stdout == run(f"standings {file} --strict").stdout


def test_the_table_has_a_line_for_each_sheet():
    run("simulate --players simple,yardstick --games 3 --edition big-points -o games.csv")
    lines = list(csv.DictReader(Path("games.csv").read_text("utf_8_sig").splitlines()))
    assert [line["game"] for line in lines] == ["1", "1", "2", "2", "3", "3"]
    assert "red-yellow" in lines[0]


def test_a_users_own_table_is_not_replaced():
    write("games.csv", "Ann,Bo\n70,52\n")
    assert run("simulate --players simple,simple -o games.csv").exit_code == 2
    assert Path("games.csv").read_text() == "Ann,Bo\n70,52\n"


def test_a_turn_is_true_to_its_sheets_also_when_a_lock_makes_it_ask_again():
    def watch(turn):
        sheets = (turn.sheet, *turn.others)
        assert turn.closed == {c for one in sheets for c, row in one.rows.items() if row.locked}
        assert turn.colored is None or len(turn.colored) + len(turn.closed) == 4
        return fewest_skips(turn)

    players = dict.fromkeys("abcd", watch)
    assert len(list(qwixx.simulate(players, games=30, seed=1, rules="casual"))) == 30
