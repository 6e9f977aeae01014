"""Numbers that a program hands over stay numbers."""

import json

import pytest

from qwixx_tools import parse_games, score_game, score_sheet
from tests.helpers import codes, refusal


@pytest.mark.parametrize(("red", "total"), [([2, 3, -6], 3), ([0], 0), ([2, 1000], 1)])
def test_a_number_that_is_no_box_is_a_finding(red, total):
    result = score_sheet(red=red)
    assert (codes(result), result.total) == (["not-on-sheet"], total)


def test_what_is_no_whole_number_is_refused():
    assert "a whole number is needed" in refusal(score_sheet, red=[2.5])
    assert "a whole number is needed" in refusal(score_sheet, red=["2-6"])
    assert "more than 100 numbers" in refusal(score_sheet, red=[2] * 101)


def test_penalties_are_a_count_or_what_they_cost():
    assert score_sheet(penalties=2).total == score_sheet(penalties=-10).total == -10
    assert "cannot come to -3" in refusal(score_sheet, penalties=-3)


def test_order_matters_in_a_list_but_not_in_a_set():
    assert codes(score_sheet(blue=[5, 9])) == ["left-to-right"]
    assert score_sheet(blue={5, 9}).legal
    assert score_sheet(blue=[5, 9], any_order=True).legal


def test_a_json_report_is_not_read_as_text():
    rows = {"red": {"marked": [0]}, "blue": {"marked": [12, 1000]}}
    (game,) = parse_games(json.dumps({"format": 1, "games": [{"sheets": [{"rows": rows}]}]}))
    assert codes(score_game(game).sheets[0]) == ["not-on-sheet"] * 2
