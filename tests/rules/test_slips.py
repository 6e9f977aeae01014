"""How a sum went wrong. Every figure is worked out by hand."""

import pytest

from qwixx_tools import explain
from tests.helpers import sheet

# 3 + 15 + 45 + 21 - 15 = 69, with green locked.
SHEET = "red: 2 3; yellow: 2-6; green: 12-6 2; blue: 12-7; penalties: 3"
# Red 3 + 2 and yellow 1 + 2 crosses give 15 + 6.
BIG_POINTS = "edition: big-points; red: 3 5 7; yellow: 4; red-yellow: 3 5"
# The star makes the penalties cost nothing.
STAR = "edition: bonus-b; yellow: 3; green: 5; penalties: 2"


def slip_of(text, written):
    finding = sheet(f"{text}; total: {written}").findings[-1]
    assert finding.code == "wrong-total"
    for language in ("de", "nl", "fr", "es"):
        assert str(written) in explain(finding, language)
    return finding.slip, explain(finding)


@pytest.mark.parametrize(
    ("text", "written", "slip", "words"),
    [
        (SHEET, 3 + 15 + 36 + 21 - 15, "lock-not-counted", "not counting the green lock"),
        (SHEET, 3 + 15 + 37 + 21 - 15, "lock-as-one-point", "green lock as one point"),
        (SHEET, 3 + 15 + 45 + 21 + 15, "penalties-added", "adding the penalties"),
        (SHEET, 3 + 15 + 45 + 21, "penalties-forgotten", "forgetting the penalties"),
        (SHEET, 3 + 15 + 45 + 21 - 3, "penalties-one-each", "1 for each penalty, instead of 5"),
        (SHEET, 3 + 15 + 45 + 28 - 15, "row-one-off", "looking up blue one place off"),
        (SHEET, 3 + 10 + 45 + 21 - 15, "row-one-off", "looking up yellow one place off"),
        (SHEET, 2 + 5 + 9 + 6 - 15, "counts-added", "adding up the crosses"),
        ("red: 7-12; blue: 7-2", 21 + 21, "lock-not-counted", "not counting a lock"),
        ("red: 4x; blue: 4x", 10 + 15, "row-one-off", "looking up a row"),
        ("red: 2 4 6 9 12; blue: 12 11", 21 + 3, "void-counted", "a cross that breaks a rule"),
        ("red: 2 4 6 9 12; blue: 12 11", 15 + 3, "void-counted", "a cross that breaks a rule"),
        ("red: 2 3; penalties: 6", 3 - 30, "void-counted", "a cross that breaks a rule"),
        ("red: 2 3 3 4", 10, "void-counted", "breaks a rule"),
        ("red: 2 3 13", 6, "void-counted", "breaks a rule"),
        ("red: 2 2 13; blue: 12 9 9", 6 + 6, "void-counted", "breaks a rule"),
        # The repeat seems to earn the lock, for seven crosses in all.
        ("red: 2 3 3 4 5 12", 28, "void-counted", "breaks a rule"),
        ("edition: double-a; red: 2 3 small-5", 6, "void-counted", "breaks a rule"),
        ("edition: double-b; red: 3 3", 10, "void-counted", "breaks a rule"),
        ("edition: big-points; red: 3; red-yellow: 3 3", 6 + 3, "void-counted", "breaks a rule"),
        (BIG_POINTS, 6 + 1, "bonus-forgotten", "forgetting a bonus"),
        ("edition: bonus-b; red: 6; blue: 4", 1 + 1, "bonus-forgotten", "forgetting a bonus"),
        (STAR, 1 + 1 - 10, "bonus-forgotten", "forgetting a bonus"),
        # With the reward of 13 points, remembered or forgotten too.
        (f"{STAR}; red: 6; blue: 4", 4 + 13 - 10, "bonus-forgotten", "forgetting a bonus"),
        (f"{STAR}; red: 6; blue: 4", 4 - 10, "bonus-forgotten", "forgetting a bonus"),
        ("edition: steps-a; yellow: 2 6 8; red: 7", 6 + 1, "bonus-forgotten", "a bonus"),
    ],
)
def test_the_slip_is_named(text, written, slip, words):
    found, message = slip_of(text, written)
    assert (found, words in message) == (slip, True), message


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (SHEET, 70),
        # The forgotten penalty, or red looked up as five crosses.
        ("red: 2-5; penalties: 1", 10),
        # The lock, or blue looked up as six crosses.
        ("red: 7-12; blue: 12-6", 21 + 28),
        # The row's own points say that its lock was counted.
        ("red: 7-12 = 28", 21),
        # Points were given, so nothing was looked up.
        ("red: 10 points", 15),
        ("red: 11 points; yellow: 6 points", 17),
    ],
)
def test_no_slip_is_guessed(text, written):
    slip, message = slip_of(text, written)
    assert (slip, "Correct the total" in message) == (None, True)


def test_points_beside_the_rows_tell_two_slips_apart():
    assert slip_of("red: 7-12 = 21; blue: 12-6 = 28", 49)[0] == "lock-not-counted"
