from pathlib import Path

import pytest

from qwixx_tools.cli import console
from tests.helpers import report, run, totals


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(console, "can_ask", lambda: True)


def test_each_total_shows_at_once_and_a_slip_is_retyped(terminal):
    lines = ["Ann 4 3 8 7 2", "Bo 26", "bo 62", "what?", "Cy: red 2 3, blue 12", "Di 99", "undo"]
    result = run("score", "\n".join([*lines, "", "season", ""]))
    for shown in ("Ann: 70", "Bo: 26", "bo: 62 (replaces 26)", "Type a name and a total", "Cy: 4"):
        assert shown in result.stderr
    assert (result.exit_code, "Ann wins." in result.stdout) == (0, True)
    assert totals("season.txt") == [{"Ann": 70, "bo": 62, "Cy": 4}]


@pytest.mark.parametrize("name", ["Ronda", "Red", "Max", "Total Eclipse", "Mary Ann", "Table", "B"])
def test_any_name_will_do(terminal, name):
    shown = run("score", f"{name} 7\n{name} 4 3 8 7\n{name}: red 5\n").stderr
    assert all(f"{name}: {total}" in shown for total in (7, 80, 1))


def test_a_broken_rule_is_said_at_once(terminal):
    result = run("score", "Ann 13 3 8 7\n")
    assert "holds at most twelve crosses" in result.stderr
    assert (result.exit_code, list(Path().iterdir())) == (1, [])


def test_counts_given_twice_are_two_sheets():
    for options in (
        "--counts 4,3,8,7,2 --counts 7,2,3,5",
        "--counts 4,3,8,7 --penalties 2 --counts 7,2,3,5 --penalties 0",
    ):
        (game,) = report(f"score {options}")["games"]
        assert [sheet["total"] for sheet in game["sheets"]] == [70, 52]
    assert run("score --counts 4,3,8,7 --counts 7,2,3,5 --penalties 2").exit_code == 2
    assert run("score --red 2 --red 3").exit_code == 2


def test_a_heading_is_no_player_and_a_no_is_no_file(terminal):
    result = run("score", "Ann 70\nGame 2\nDi - 5\n\nno thanks\n")
    assert ("no player's line" in result.stderr, "  Di: 5" in result.stderr) == (True, True)
    assert ("Game" in result.stdout, list(Path().iterdir())) == (False, [])


def test_a_file_of_counts_can_be_added_to(terminal):
    Path("old.txt").write_text("Ann 4 3 8 7 2\nBo 7 2 3 5 0\n")
    run("score", "Cy 50\n\nold.txt\n")
    games = report("score old.txt --cells counts")["games"]
    assert [[sheet["total"] for sheet in game["sheets"]] for game in games] == [[70, 52], [50]]
