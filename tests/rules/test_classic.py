from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qwixx_tools import explain, score_sheet
from tests.helpers import COLORS, RULEBOOK, codes, game, sheet, triangle

UP = list(range(2, 13))
DOWN = UP[::-1]

# From the rulebook, and positions that other Qwixx programs test.
LEGAL = [
    ("red: 5 7; yellow: 3 4 7 8 10; green: 12 10 6; blue: 10", 25),
    ("green: 11 10 8 7 6 3 2", 36),
    ("penalties: 0", 0),
    ("red: 2 3 4 5 6 12", 28),
    ("red: 2 3 4; yellow: 2; penalties: 1", 2),
    ("green: 10 9", 3),
    ("red: 2 3 4 5 6 7", 21),
    ("red: 5; yellow: 3 4; green: 12; blue: 10", 6),
    ("penalties: 4", -20),
    ("red: 2 3 4 8; yellow: 3 9 11; blue: 12 11 10 9 8 7 6 5 4 3 2", 94),
    ("blue: 9 8 7 6 5 2", 28),
    ("red: 5; penalties: 2", -9),
    ("red: 4 7 8", 6),
    ("red: 4 5 8 9 10", 15),
    ("red: 2 3 4 5 6 7 8 9 10", 45),
    ("red: 3 4 5 6 7 8 9 10 11 12", 66),
    ("red: 2 3 4 5 6 7 8 9 10 11", 55),
    ("red: 5 6 8 9 11", 15),
    ("red: 5 6 7 9 11 12", 28),
    ("red: 2 3 4 5 6 7; yellow: 2 3 4 5; green: 12 11; blue: 12; penalties: 1", 30),
    ("red: 2 3 4 5 6 7; yellow: 2 3 4 5; green: 12 11 10; blue: 12 11 10 9 8 7 6", 65),
    ("red: 2 3; penalties: 1", -2),
    ("red: 2 3 4 5 6 7 8 9 10 11 12; penalties: 2", 68),
    ("red: 2 3 4 5 6 7 8 9 10 11 12; penalties: 4", 58),
    ("red: 2-12; yellow: 2-12; green: 12-3; blue: 12-3", 266),
]
# Each real box counts once, and an unearned lock does not count.
ILLEGAL = [
    ("red: 5 7 6", "left-to-right", 6),
    ("red: 7 5", "left-to-right", 3),
    ("green: 9 10", "left-to-right", 3),
    ("green: 12 11 10 9 2", "early-lock", 15),
    ("red: 6 12", "early-lock", 3),
    ("green: 11 10 2", "early-lock", 6),
    ("red: 2 3 6 9 12", "early-lock", 15),
    ("red: 4 6 8 10 12 lock", "early-lock", 15),
    ("red: 12", "early-lock", 1),
    ("red: 5 5", "crossed-twice", 1),
    ("red: 1", "not-on-sheet", 0),
    ("red: 13x", "not-on-sheet", 78),
    ("red: 91 points", "not-on-sheet", 78),
    ("red: 11 points", "not-in-table", 11),
    ("red: 6x lock", "early-lock", 21),
    ("red: 2-7 lock", "lock-without-last-number", 21),
    ("red: lock", "lock-without-last-number", 0),
    ("penalties: 5", "too-many-penalties", -20),
    ("red: 7-12; yellow: 7-12; green: 7-2", "play-after-end", 84),
    ("red: 7-12; yellow: 7-12; penalties: 4", "play-after-end", 36),
    ("red: 11x; yellow: 12x; green: 11x", "play-after-end", 210),
    ("total: 267", "impossible-total", 267),
    ("total: -21", "impossible-total", -21),
    ("total: 265", "impossible-total", 265),
]


def test_the_rulebook_example():
    (ann,) = game(RULEBOOK).sheets
    assert [ann.rows[color].crosses for color in COLORS] == [4, 3, 8, 7]
    assert [ann.rows[color].points for color in COLORS] == [10, 6, 36, 28]
    assert (ann.penalty_points, ann.total, ann.findings) == (-10, 70, ())


@pytest.mark.parametrize(("text", "total"), LEGAL)
def test_legal_sheets(text, total):
    result = sheet(text)
    assert (result.findings, result.total) == ((), total)


@pytest.mark.parametrize(("text", "code", "total"), ILLEGAL)
def test_illegal_sheets(text, code, total):
    result = sheet(text)
    assert (codes(result), result.legal, result.marked_total) == ([code], False, total)


@pytest.mark.parametrize("rules", ["official", "casual"])
@pytest.mark.parametrize(("color", "numbers"), [("red", UP), ("blue", DOWN)])
def test_all_2048_ways_to_mark_a_row(rules, color, numbers):
    ways = [way for size in range(12) for way in combinations(numbers, size)]
    assert len(ways) == 2048
    for way in ways:
        has_last = numbers[-1] in way
        locked = has_last and len(way) >= (6 if rules == "official" else 5)
        legal = locked or not has_last or rules == "casual"
        result = score_sheet(**{color: way}, rules=rules)
        assert (result.legal, result.rows[color].locked) == (legal, locked), way
        assert result.total == triangle(len(way) + locked if legal else len(way) - 1), way


@given(st.lists(st.sets(st.sampled_from(UP)), min_size=4, max_size=4), st.integers(0, 6))
def test_legal_totals_lie_within_bounds_and_are_believed_alone(rows, penalties):
    result = score_sheet(*rows, penalties=penalties, any_order=True)
    if result.legal:
        assert -20 <= result.total <= 266
        assert sheet(f"total: {result.total}").legal


@pytest.mark.parametrize(
    ("rules", "count", "locked"),
    [
        *[("official", 6, False), ("official", 7, None), ("official", 10, None)],
        *[("official", 11, True), ("casual", 5, False), ("casual", 6, None), ("casual", 11, True)],
    ],
)
def test_a_count_may_leave_the_lock_unknown(rules, count, locked):
    for text in (f"red: {count}x", f"red: {triangle(count)} points"):
        row = sheet(text, rules=rules).rows["red"]
        assert (row.locked, row.crosses, row.marked) == (locked, count, None)


def test_unknown_locks_are_no_fault_but_typed_ones_count():
    assert sheet("red: 10x; yellow: 10x; green: 10x; blue: 10x; penalties: 4").findings == ()
    assert codes(sheet("red: 7x lock; yellow: 7x lock; penalties: 4")) == ["play-after-end"]


def test_a_set_has_no_order():
    assert score_sheet(red={8, 2, 3}, blue={2, 3, 4, 5, 6, 7}).findings == ()


def test_casual_rules():
    assert sheet("red: 2-12; yellow: 2-12; green: 12-2; blue: 12-2", rules="casual").total == 312
    assert sheet("total: 312", rules="casual").legal
    assert codes(sheet("red: 2 3 4 12 lock", rules="casual")) == ["early-lock"]
    assert sheet("red: 2 3 4 5 12 lock", rules="casual").total == 21
    everything = "red: 8-12; yellow: 8-12; green: 6-2; blue: 6-2; penalties: 4"
    assert codes(sheet(everything, rules="casual")) == ["play-after-end"]


def test_a_wrong_total_is_a_warning_and_does_not_stand():
    result = sheet("red: 2 3; total: 4")
    assert (codes(result), result.legal, result.total) == (["wrong-total"], True, 3)
    assert sheet("red: 2 3; total: 3").findings == ()
    assert sheet("red: none; penalties: 1; total: 40").total == -5
    assert sheet("penalties: 1; total: 40").total == 40


def test_all_findings_come_at_once_each_with_its_place():
    result = game("player: Ann\nred: 3 2 2 14\ngreen: 12 2\npenalties: 7\ntotal: 1").sheets[0]
    assert [(f.code, f.row, f.line, f.player) for f in result.findings] == [
        ("crossed-twice", "red", 2, "Ann"),
        ("not-on-sheet", "red", 2, "Ann"),
        ("left-to-right", "red", 2, "Ann"),
        ("early-lock", "green", 3, "Ann"),
        ("too-many-penalties", None, 4, "Ann"),
        ("wrong-total", None, 5, "Ann"),
    ]


def test_a_finding_speaks_a_players_language():
    (finding,) = score_sheet(red=[2, 3, 6, 9, 12], player="Ann").findings
    assert explain(finding).startswith(
        "Ann, red: 12 needs five crosses before it, and this row had four by then. Add"
    )
    assert 'rules="casual"' in explain(finding)
    assert "braucht vorher fünf Kreuze" in explain(finding, "de")


def test_casual_is_offered_only_where_it_would_help():
    findings = score_sheet(red=[2, 12], yellow=[5, 4]).findings
    assert not any("casual" in explain(finding) for finding in findings)
    assert "any_order" in explain(findings[1])
    assert score_sheet(yellow=[5, 4], any_order=True).legal
