from qwixx_tools import load_edition
from qwixx_tools.rules.basics import LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.sheet import Marks, sheet_with

FIVE = {Spot("red", number) for number in range(2, 7)}


def reading(crossed, doubts):
    classic = load_edition("classic")
    return BestGuess(classic, Rules.OFFICIAL, frozenset(crossed), dict.fromkeys(doubts, 0.5))


def test_spots_become_rows_from_left_to_right():
    crossed = {Spot("blue", 3), Spot("blue", 9), Spot("blue", 9, True), Spot("blue", LOCK)}
    crossed |= {Spot("red", 4, True), Spot(PENALTIES, 3)}
    sheet = sheet_with(load_edition("double-a"), crossed)
    assert sheet.rows["blue"] == Marks((9, 9, 3), True)
    assert (sheet.rows["red"], sheet.penalties) == (Marks(lone_seconds=(4,)), 1)


def test_an_untouched_side_row_is_left_out():
    assert "bar" not in sheet_with(load_edition("bonus-a"), FIVE).rows
    assert sheet_with(load_edition("bonus-a"), {Spot("bar", 1)}).rows["bar"] == Marks((1,))


def test_the_range_of_totals():
    doubts = [Spot("red", 6), Spot("red", 12), Spot(PENALTIES, 1)]
    assert reading(FIVE, doubts).total_range() == (10 - 5, 28)


def test_settling_a_last_number_settles_its_lock():
    last, lock, other = Spot("red", 12), Spot("red", LOCK), Spot("red", 9)
    unsure = reading(FIVE | {last}, [last, lock, other])
    yes, no = unsure.settled(last, True), unsure.settled(last, False)
    assert (yes.crossed, list(yes.doubts)) == (FIVE | {last}, [other])
    assert (no.crossed, list(no.doubts)) == (FIVE, [other])
