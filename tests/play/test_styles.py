"""Worksheets are made from these players' games."""

import pytest

from qwixx_tools.play.game import Position, take_turn
from qwixx_tools.play.moves import Move, Roll
from qwixx_tools.play.styles import SkippingStyle
from tests.play.test_moves import hand


def takes(style, skips, mine=None, must=False, row="red", locks=False):
    return bool(style.pick(mine or hand(), [Move(row, 7, None, skips, locks)], must))


def most_skipped(style, **situation):
    return max(skips for skips in range(11) if takes(style, skips, **situation))


def test_the_plain_player():
    assert most_skipped(SkippingStyle()) == 1
    assert most_skipped(SkippingStyle(), locks=True) == 5
    assert most_skipped(SkippingStyle(), must=True, mine=hand(penalties=2)) == 4
    assert most_skipped(SkippingStyle(), must=True, mine=hand(penalties=3)) == 10


def test_favoring_the_two_longest_open_rows():
    style, mine = (
        SkippingStyle(favors_two_rows=True),
        hand(red=(2,), yellow=(2, 3), green=(12, 11, 10)),
    )
    assert [most_skipped(style, mine=mine, row=row) for row in ("red", "yellow", "green")] == [
        1,
        2,
        2,
    ]
    assert most_skipped(style, mine=mine._replace(locked=frozenset({"green"}))) == 2
    assert most_skipped(style, mine=hand(yellow=(2,))) == 1


@pytest.mark.parametrize(("red", "crossed"), [(6, (5,)), (3, (5,)), (2, (4,))])
def test_a_roller_avoids_a_penalty_by_the_shorter_jump(red, crossed):
    after = take_turn(
        Position((hand(), hand())), [SkippingStyle()] * 2, 0, Roll((2, 3), {"red": red})
    ).after
    assert [(s.row("red").crossed, s.penalties) for s in after.sheets] == [(crossed, 0), ((), 0)]
