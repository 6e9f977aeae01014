from itertools import combinations_with_replacement, product

import pytest

from qwixx_tools import explain, parse_games, score_game
from tests.helpers import COLORS, codes, table

LOCK = {"r": "red: 7-12", "y": "yellow: 7-12", "g": "green: 7-2", "b": "blue: 7-2"}
MIXED = {"r": "red: 4-11", "y": "yellow: 2-10", "g": "green: 9-3", "b": "blue: 3-4"}
LONGO = {"r": "red: 9-15", "y": "yellow: 9-15", "g": "green: 9-3", "b": "blue: 9-3"}


def locks(*holdings, rows=LOCK, **options):
    return table(*("; ".join(rows[color] for color in held) for held in holdings), **options)


def reachable_locks(players):
    """Every way that locks can stand when they end a game, found by playing it out."""
    ends, seen, open_games = set(), set(), [("",) * players]
    while open_games:
        held = open_games.pop()
        closed = set("".join(held))
        # A white 12 or 2 is open to all at once. The roller's own lock is one such choice too.
        for pair in ("ry", "gb"):
            for choices in product(["", *(c for c in pair if c not in closed)], repeat=players):
                after = tuple("".join(sorted(a + b)) for a, b in zip(held, choices, strict=True))
                if after not in seen:
                    seen.add(after)
                    if len(set("".join(after))) >= 2:
                        ends.add(tuple(sorted(after)))
                    else:
                        open_games.append(after)
    return ends


@pytest.mark.parametrize("players", [2, 3])
def test_the_table_accepts_exactly_the_locks_that_play_can_reach(players):
    hands = ["", *"bgry", "bg", "br", "by", "gr", "gy", "ry", "bgr", "gry"]
    reachable = reachable_locks(players)
    for held in combinations_with_replacement(sorted(hands), players):
        result = locks(*held)
        if len(set("".join(held))) < 2:
            assert codes(result) == ["game-not-over"], held
        else:
            assert result.legal == (held in reachable), held


def test_three_colors_end_the_rulebooks_game():
    result = locks("g", "r", "y")
    assert (result.findings, result.ending.locked) == ((), COLORS[:3])
    assert result.winners == ["P1", "P2", "P3"]


def test_mixed_numbers_cannot_close_two_rows_on_one_sum():
    assert locks("r", "y", rows=MIXED, edition="mixed-numbers").findings == ()
    assert codes(locks("g", "r", "y", rows=MIXED, edition="mixed-numbers")) == ["play-after-end"]


def test_free_crosses_can_close_any_row():
    assert locks(*"rygb", rows=LONGO, edition="longo").findings == ()
    assert locks(*"rygb", edition="bonus-a").findings == ()
    assert locks("ry", "gb", edition="bonus-b").findings == ()
    doubtful = locks("ry", "gb", rows=LONGO, edition="longo")
    assert (codes(doubtful), doubtful.legal) == (["many-locks"], True)


def test_penalties_end_the_game_for_one_player_only():
    result = table("penalties: 4", "penalties: 3")
    assert (result.findings, result.ending, result.winners) == ((), ((), ("P1",)), ["P2"])
    for rules in ("official", "casual"):
        both = table("penalties: 4", "penalties: 4", rules=rules)
        assert (codes(both), both.winners) == (["play-after-end"], [])


def test_two_endings_only_warn():
    result = table("red: 7-12; penalties: 4", "green: 7-2")
    assert (codes(result), result.winners) == (["two-endings"], ["P2"])
    assert codes(table("red: 7-12; green: 7-2; penalties: 4", "red: 2")) == []


def test_casual_tables():
    assert locks("ry", "gb", rules="casual").findings == ()
    assert codes(locks("ry", "g", rules="casual")) == ["game-not-over"]
    assert table("red: 7-12; penalties: 4", "green: 7-2", rules="casual").findings == ()
    assert 'rules="casual"' in explain(locks("ry", "gb").findings[0])


def test_what_counts_hide_is_not_held_against_a_table():
    assert table("red: 8x", "red: 2").findings == ()
    assert table("total: 50", "total: 40").findings == ()
    assert codes(table("red: 6x", "red: 2")) == ["game-not-over"]
    assert codes(table("red: 11x; yellow: 11x", "green: 12x")) == ["play-after-end"]


def test_one_sheet_alone_has_no_end_and_no_winner():
    result = table("red: 2")
    assert (result.findings, result.winners) == ((), [])


@pytest.mark.parametrize(
    ("one", "other", "severities"),
    [
        ("steps-a", "steps-b", []),
        ("chains-a", "chains-e", []),
        ("double-a", "double-b", []),
        ("steps-a", "chains-a", ["warning"]),
        ("shuffled-1", "shuffled-2", ["warning"]),
        ("classic", "longo", ["error"]),
    ],
)
def test_editions_at_one_table(one, other, severities):
    result = table(f"edition: {one}; penalties: 4", f"edition: {other}")
    assert [finding.severity for finding in result.findings] == severities


def test_a_name_twice():
    (game,) = parse_games("player: Ann\npenalties: 4\nplayer: ann \nred: 2\nplayer: Bo")
    assert [explain(f)[:30] for f in score_game(game).findings] == [
        "Ann has two sheets in this gam"
    ]


def test_equal_totals_share_a_place():
    result = table("total: 5", "total: 9", "total: 9", "total: 1")
    assert [(place, sheet.name) for place, sheet in result.ranking] == [
        (1, "P2"),
        (1, "P3"),
        (3, "P1"),
        (4, "P4"),
    ]
    assert result.winners == ["P2", "P3"]


@pytest.mark.parametrize("edition", ["big-points", "steps-a", "x-change"])
def test_other_special_rules_keep_the_limit_on_locks(edition):
    assert codes(locks(*"rygb", edition=edition)) == ["play-after-end"]
