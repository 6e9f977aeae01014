"""Totals here are worked out by hand from the published rules."""

import pytest

from qwixx_tools import load_edition, parse_games, score_game
from tests.helpers import COLORS, codes, refusal, sheet, table, triangle, write

BEST = "red: 2-12; yellow: 2-12; green: 12-3; blue: 12-3"
TWICE_UP = " ".join(f"{n} {n}" for n in range(2, 12))
TWICE_DOWN = " ".join(f"{n} {n}" for n in range(12, 2, -1))

# The row of the step in each column.
STEPS = {
    "a": "YGBGYRYGBGY",
    "b": "BGYRYGBGYRY",
    "c": "GBGYRYGBGYR",
    "d": "YRYGBGYRYGB",
    "e": "RYGBGYRYGBG",
}
# The columns, from 1, of the red-yellow, yellow-green and green-blue chains.
CHAINS = {
    "a": ((5, 10), (2, 7), (4, 9)),
    "b": ((3, 8), (5, 10), (2, 7)),
    "c": ((2, 7), (5, 10), (3, 8)),
    "d": ((4, 9), (2, 7), (5, 10)),
    "e": ((5, 8), (2, 10), (4, 7)),
}


def number(color, column):
    return column + 1 if color in ("red", "yellow") else 13 - column


LEGAL = [
    ("mixed-colors", "red: 2 3 5", 6),
    ("mixed-colors", BEST, 266),
    ("mixed-numbers", "red: 10 6 2 8 3 11; blue: 12 3", 28 + 3),
    ("mixed-numbers", "red: 10-11; yellow: 9-10; green: 8-11; blue: 5-6", 266),
    ("big-points", "red: 3 4 5; red-yellow: 3 5", 15 + 3),
    ("big-points", "red: 5; yellow: 3; red-yellow: 3 5", 6 + 6),
    ("big-points", "red: 2-12; red-yellow: 2-12", 120 + 66),
    ("big-points", f"{BEST}; red-yellow: 2-11; green-blue: 12-3", 480),
    ("big-points", "red: 15x; yellow: 15x; green: 15x; blue: 14x", 465),
    ("big-points", "red: 3x; red-yellow: 2x", 15 + 3),
    ("big-points", "red: 15 points; yellow: 3 points; red-yellow: 2x", 15 + 3),
    ("big-points", "red-yellow: 11x; red: 11x; yellow: 0x", 120 + 66),
    ("big-points", "red: 120 points; red-yellow: 5x", 120 + 15),
    ("classic", "red: 78 points; blue: 0x", 78),
    ("longo", "red: 2-7 15; green: 16-11 2", 36 + 36),
    ("longo", "red: 2-14 16; yellow: 2-15; green: 16-4; blue: 16-4", 422),
    ("longo", "red: 2-6 12", 21),
    ("steps-a", "red: 7; yellow: 2 3", 1 + 3 + 3),
    ("steps-a", BEST, 332),
    ("steps-b", "red: 7; yellow: 2 3", 1 + 3),
    ("chains-a", "red: 2 9 6; yellow: 6", 6 + 1),
    ("chains-a", "red: 6 4; yellow: 6", 3 + 1),
    ("chains-a", "red: 2 3 4 5 7 12 6; yellow: 6", 36 + 1),
    ("chains-a", "red: 2 3 4 5 6 12; yellow: 6", 28 + 1),
    ("chains-a", "red: 6; yellow: 3x", 1 + 6),
    *[(f"chains-{letter}", BEST, 266) for letter in CHAINS],
    ("bonus-a", "red: 2 3 4; bar: 1", 6),
    ("bonus-a", "red: 3 6", 3),
    ("bonus-a", "red: 3; bar: 1 6 9 2", 1),
    ("bonus-a", f"{BEST}; bar: 1-12", 266),
    ("bonus-b", "red: 6; blue: 4", 1 + 1 + 13),
    ("bonus-b", "red: 6 8; yellow: 2 4 5; green: 12 11; blue: 12 11 10", 3 + 6 + 3 + 6 + 3),
    ("bonus-b", "red: 8; blue: 10", 1 + 1 + 0),
    ("bonus-b", "yellow: 3; green: 5; penalties: 4", 2),
    ("bonus-b", "yellow: 3 7 11; green: 9; blue: 7; penalties: 1", 6 + 1 + 1 - 5),
    ("bonus-b", f"{BEST}; penalties: 3", 266 + 55 + 13),
    ("double-a", "red: 2 2 3 5 5", 15),
    ("double-a", "red: 2 2 3 3 4 4 5 12", 45),
    ("double-a", f"red: {TWICE_UP} 12; yellow: {TWICE_UP}; green: {TWICE_DOWN}; blue: 20x", 544),
    ("double-b", "red: 2 3 5; green: 10 9", 15 + 6),
    ("double-b", "red: 2 3 5 9 12", 45),
    ("double-b", BEST, 482),
    ("x-change", "red: 5; blue: 7; swaps: 1 2", 2),
    # The first swap must give up the 8 for the 5, so that the second has a cross.
    ("x-change", "red: 5 8; swaps: 1 6", 3),
    ("x-change", f"{BEST}; swaps: 1-9", 266),
]
ILLEGAL = [
    ("mixed-colors", "green: 3 4", "left-to-right"),
    ("mixed-colors", "red: 2 3 4 11 12", "early-lock"),
    ("mixed-numbers", "red: 2 6", "left-to-right"),
    ("mixed-numbers", "red: 10 11", "early-lock"),
    ("mixed-numbers", "red: 10 6 2 8 3 12 lock", "lock-without-last-number"),
    ("big-points", "red: 3; red-yellow: 4", "bonus-without-neighbor"),
    ("big-points", "red: 3; green-blue: 3", "bonus-without-neighbor"),
    ("big-points", "red: 3 4; red-yellow: 4 3", "left-to-right"),
    ("big-points", "red: 3; red-yellow: 3 3", "crossed-twice"),
    ("big-points", "red: 3; red-yellow: 3 lock", "not-on-sheet"),
    ("big-points", "red: 2 3 4 12; red-yellow: 2 3 4", "early-lock"),
    ("big-points", "red: 7-12; green: 7-2; red-yellow: 12; green-blue: 2", "play-after-end"),
    ("big-points", "red: 24x", "not-on-sheet"),
    ("big-points", "total: 481", "impossible-total"),
    ("longo", "red: 2-6 15", "early-lock"),
    ("longo", "red: 2-6 16", "early-lock"),
    ("longo", "green: 16-11 3 2", "closed-twice"),
    ("longo", "red: 2-14 lock", "lock-without-last-number"),
    ("longo", "red: 17", "not-on-sheet"),
    ("longo", "red: 16x", "not-on-sheet"),
    ("longo", "red: 14x; yellow: 14x; blue: 15x", "play-after-end"),
    ("longo", "total: 423", "impossible-total"),
    ("steps-c", "red: 6 12", "early-lock"),
    ("steps-a", "total: 333", "impossible-total"),
    ("chains-a", "red: 6", "broken-chain"),
    ("chains-a", "red: 5 4", "left-to-right"),
    ("chains-a", "red: 2 3 4 5 12 6; yellow: 6", "early-lock"),
    ("bonus-a", "red: 3 6; bar: 1", "wrong-bar"),
    ("bonus-a", "red: 3; bar: none", "wrong-bar"),
    ("bonus-a", "bar: 13", "not-on-sheet"),
    ("bonus-b", "red: 7-12; yellow: 7-12; penalties: 4", "play-after-end"),
    ("double-a", "red: 2 2 2", "crossed-twice"),
    ("double-a", "red: 2 3 2", "left-to-right"),
    ("double-a", "red: 2-8 12 12", "crossed-twice"),
    ("double-a", "red: 2 2 3 3 4 4 12", "early-lock"),
    ("double-a", "red: 23x", "not-on-sheet"),
    ("double-b", "red: 3 3", "crossed-twice"),
    ("double-b", "red: 3 5 9 12", "early-lock"),
    ("double-b", "green: 12 11 10 2", "early-lock"),
    ("double-b", "green: 11 10 9 2", "early-lock"),
    ("double-b", "total: 483", "impossible-total"),
    ("x-change", "red: 5 7; swaps: 2 1", "left-to-right"),
    ("x-change", "swaps: 10", "not-on-sheet"),
]
# These rest on a point that the sources leave open.
WARNED = [
    ("chains-b", "red: 4", "broken-chain"),
    ("bonus-b", "red: 7-12; yellow: 7-12; green: 7-2", "many-locks"),
    ("double-b", "green: 11 9 5 3 2", "early-lock"),
    ("double-b", "red: 3 5; green: 12 11 9 5 2", "early-lock"),
    ("x-change", "red: 2; swaps: 1", "idle-swap"),
    ("x-change", "red: 8; swaps: 1 6", "idle-swap"),
]


@pytest.mark.parametrize(("edition", "text", "total"), LEGAL)
def test_legal_sheets(edition, text, total):
    result = sheet(text, edition=edition)
    assert (result.findings, result.total) == ((), total)
    assert sheet(f"total: {total}", edition=edition).legal


@pytest.mark.parametrize(("edition", "text", "code"), ILLEGAL)
def test_illegal_sheets(edition, text, code):
    result = sheet(text, edition=edition)
    assert (codes(result), result.legal) == ([code], False)


@pytest.mark.parametrize(("edition", "text", "code"), WARNED)
def test_unconfirmed_rules_only_warn(edition, text, code):
    result = sheet(text, edition=edition)
    assert (codes(result), result.legal) == ([code], True)


@pytest.mark.parametrize("letter", STEPS)
def test_each_step_and_no_other_box_scores_again(letter):
    for color in COLORS:
        for column, initial in enumerate(STEPS[letter], 1):
            result = sheet(f"{color}: {number(color, column)}", edition=f"steps-{letter}")
            assert result.marked_total == 1 + (initial == color[0].upper())


@pytest.mark.parametrize("letter", STEPS)
def test_all_steps_reach_the_maximum(letter):
    last = next(color for color in COLORS if color[0].upper() == STEPS[letter][-1])
    locked = {last, "red" if last != "red" else "blue"}
    rows = [f"{c}: {number(c, 1)}-{number(c, 11 if c in locked else 10)}" for c in COLORS]
    result = sheet("; ".join(rows), edition=f"steps-{letter}")
    assert (result.findings, result.total) == ((), 266 + triangle(11))


@pytest.mark.parametrize("letter", CHAINS)
def test_each_chain_and_no_other_box_needs_its_other_end(letter):
    edition, ends = f"chains-{letter}", set()
    for above, below, columns in zip(COLORS, COLORS[1:], CHAINS[letter], strict=False):
        for column in columns:
            ends |= {(above, column), (below, column)}
            both = f"{above}: {number(above, column)}; {below}: {number(below, column)}"
            assert sheet(both, edition=edition).findings == ()
    for color in COLORS:
        for column in range(1, 11):
            alone = sheet(f"{color}: {number(color, column)}", edition=edition)
            assert codes(alone) == ["broken-chain"] * ((color, column) in ends)


def test_mixed_colors_has_every_number_once_in_each_color():
    rows = load_edition("mixed-colors").color_rows
    assert len({(box.color, box.number) for row in rows for box in row.boxes}) == 44
    assert [row.boxes[-1].color for row in rows] == list(COLORS)
    assert rows[3].box(10).color == "red"


def test_casual_longo_lets_a_last_number_pass_that_earns_nothing():
    assert sheet("red: 2-5 15 16", edition="longo", rules="casual").total == triangle(7)
    assert sheet("red: 2-4 15 16", edition="longo", rules="casual").total == triangle(5)
    assert sheet("red: 2-4 15 16", edition="longo", rules="casual").legal
    assert codes(sheet("red: 2-6 15 16", edition="longo", rules="casual")) == ["closed-twice"]


@pytest.mark.parametrize(
    ("bar", "legal"), [("1 2", True), ("2x", True), ("1 3", False), ("1 2 3", False)]
)
def test_the_bar_is_exact_when_the_table_closed_no_row(bar, legal):
    mine = f"red: 3 6; bar: {bar}"
    assert table(mine, "penalties: 4", edition="bonus-a").legal == legal
    assert table(mine, "yellow: 7-12; penalties: 4", edition="bonus-a").legal


@pytest.mark.parametrize("edition", ["steps-a", "bonus-b"])
def test_counts_cannot_score_marked_boxes(edition):
    assert "List the crossed numbers" in refusal(sheet, "red: 4x", edition=edition)
    assert sheet("total: 50", edition=edition).total == 50


def test_rows_that_score_nothing_and_locks_that_count_for_nothing():
    row = sheet("red: 3; red-yellow: 3 lock", edition="big-points").rows["red-yellow"]
    assert (row.locked, row.crosses, row.points) == (False, 1, 0)
    assert [sheet(f"red: {text}").rows["red"].locked for text in ("3x lock", "4 points")] == [
        False
    ] * 2
    assert list(load_edition("big-points").rows)[:3] == ["red", "red-yellow", "yellow"]


def test_a_bare_total_of_nothing():
    assert sheet("total: 0").total == 0


def test_a_third_lock_on_one_sheet_is_not_held_against_the_table_as_well():
    result = table("red: 7-12; yellow: 7-12; green: 7-2", "red: 2")
    assert (codes(result.sheets[0]), codes(result)) == (["play-after-end"], [])


def test_penalties_beside_a_bare_total_are_priced_unless_a_reward_may_waive_them():
    for edition, points in (("classic", -10), ("bonus-b", None)):
        (game,) = parse_games("player,total,penalties\nAnn,40,2", edition=edition)
        assert score_game(game).sheets[0].penalty_points == points


def test_combined_rules():
    write("a.toml", 'extends = "steps-a"\nswaps = [[5, 8]]')
    assert "List the crossed numbers" in refusal(sheet, "red: 4x", edition="a.toml")
    # One lock on yellow opens the last cell of both bonus rows beside it.
    write(
        "b.toml",
        f'bonus_rows = ["red-yellow", "yellow-green"]\n[rows]\ngreen = {list(range(2, 13))}',
    )
    assert sheet(
        "yellow: 7-12; red: 7-12; red-yellow: 12; yellow-green: 12", edition="b.toml"
    ).legal
    # A count at the cap may hide a lock, even where a locked row counts more than that.
    write("c.toml", "most_counted = 5")
    assert sheet("red: 15 points", edition="c.toml").rows["red"].locked is None


def test_only_mixed_editions_mix_colors():
    mixed = [load_edition(name).mixes_colors for name in ("classic", "mixed-colors", "bonus-a")]
    assert mixed == [False, True, False]


@pytest.mark.parametrize(("cells", "legal"), [(4, True), (5, False)])
def test_counted_bonus_cells_need_as_many_neighbors(cells, legal):
    result = sheet(f"red: 3x; yellow: 1x; red-yellow: {cells}x", edition="big-points")
    assert codes(result) == ([] if legal else ["bonus-without-neighbor"])
