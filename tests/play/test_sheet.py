from random import Random

import pytest

from qwixx_tools import load_edition, score_game
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.play.game import Position
from qwixx_tools.play.sheet import MAY_CROSS, SheetInPlay
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.rules.sheet import Game
from tests.effort import how_many
from tests.helpers import EVERYTHING

ROWS = {"r": "red", "y": "yellow", "g": "green", "b": "blue", "p": "penalties"}
ROWS |= {"o": "red-yellow", "u": "green-blue", "a": "bar", "s": "swaps"}


def spots(text):
    """`r2 r2+ r0` is red 2, its small box, and the red lock."""
    return [Spot(ROWS[word[0]], int(word[1:].strip("+")), "+" in word) for word in text.split()]


def live(edition, crosses, closed=(), rules="official"):
    return (
        SheetInPlay.blank(load_edition(edition), Rules(rules))
        .after(*spots(crosses))
        .with_closed(closed)
    )


FIVE = "r2 r3 r4 r5 r6"


@pytest.mark.parametrize(
    ("edition", "crosses", "closed", "spot", "state"),
    [
        ("classic", "r5", "", "r4", "passed"),
        ("classic", "r5", "", "r6", "open"),
        ("classic", "r2 r3 r4 r5", "", "r12", "too-early"),
        ("classic", FIVE, "", "r12", "open"),
        ("classic", FIVE, "", "r0", "with-last-number"),
        ("classic", f"{FIVE} r12", "", "r0", "crossed"),
        ("classic", FIVE, "red", "r12", "same-roll"),
        ("classic", FIVE, "red", "r11", "closed"),
        ("classic", "r2", "red", "r12", "closed"),
        ("classic", "r2", "green blue", "r3", "open"),
        ("classic", "p1", "", "p2", "open"),
        ("classic", "p1", "", "p3", "in-turn"),
        ("classic", "p1 p2 p3 p4", "", "r2", "over"),
        ("mixed-numbers", "r6", "", "r10", "passed"),
        ("longo", f"{FIVE} r7 r15", "", "r16", "closed"),
        ("big-points", "r3", "", "o4", "needs-neighbor"),
        ("big-points", "y3", "yellow", "o3", "open"),
        ("big-points", "r3 r4 o4", "", "o3", "passed"),
        ("double-a", "r3", "", "r3+", "open"),
        ("double-a", "r3", "", "r4+", "needs-number"),
        ("double-a", "r3 r4", "", "r3+", "passed"),
        ("double-b", "r2 r3 r5 r9", "", "r12", "open"),
        ("x-change", "s2", "", "s1", "passed"),
        ("chains-a", "y9 r6", "yellow", "y6", "forced"),
        ("chains-a", "r6 y6", "", "y4", "open"),
        ("chains-a", "r6 y6", "", "r4", "passed"),
        ("bonus-a", "r2", "", "a1", "needs-frame"),
        ("bonus-a", "r3 a1", "", "r10", "forced-first"),
        ("bonus-a", "r3", "", "r10", "forced-first"),
        ("bonus-a", "r3 a1", "", "b10", "forced-first"),
        ("bonus-a", "r3 a1", "", "p1", "forced-first"),
        ("bonus-a", "r3 a1", "red", "b10", "open"),
        ("bonus-a", "r3 a1 r4", "", "r10", "open"),
        ("chains-a", "r6", "", "b10", "open"),
    ],
)
def test_states(edition, crosses, closed, spot, state):
    assert live(edition, crosses, closed.split()).state(*spots(spot)) == state


@pytest.mark.parametrize(
    ("edition", "crosses", "closed", "forced"),
    [
        ("bonus-a", "r3", "", "a1"),
        ("bonus-a", "r3 a1", "", "r4"),
        ("bonus-a", "r3 a1 r4", "", ""),
        ("bonus-a", "y5", "red", "a2"),
        ("bonus-a", "r2 y5 a1 r3", "", "a2"),
        ("bonus-a", "r11 y5 a1", "", ""),
        ("bonus-a", "p1 p2 p3 r3 p4", "", "a1"),
        ("bonus-a", "p1 p2 p3 r3 p4 a1", "", ""),
        ("bonus-b", "y7 b7", "green", "r2 y8 b6"),
        ("bonus-b", "y7 b7 r2 y8 g12", "", "b6"),
        ("bonus-b", "y11 g9", "", "r2 b12"),
        ("bonus-b", "y11 g9 b12", "", "b11"),
        ("bonus-b", "y11 g9 b12 b11", "", ""),
    ],
)
def test_forced_crosses(edition, crosses, closed, forced):
    assert live(edition, crosses, closed.split()).forced == set(spots(forced))


def test_side_rows_reach_the_sheet():
    assert live("big-points", "r3 o3").sheet().rows["red-yellow"].numbers == (3,)
    assert live("bonus-a", "y5 a2", ["red"]).sheet().rows["bar"].numbers == (1, 2, 6, 9)


def test_the_end():
    assert live("classic", "p1 p2 p3 p4").shows_the_end
    assert live("classic", f"{FIVE} r12", ["blue"]).shows_the_end
    assert not live("classic", f"{FIVE} r12 p1 p2 p3", ["red"]).shows_the_end
    assert not live("classic", f"{FIVE} r12", ["blue"], "casual").shows_the_end


def test_a_sheet_is_a_value():
    one, other = live("bonus-b", "r2 y7 b7"), live("bonus-b", "b7 r2 y7")
    assert len({one, other, one.after(Spot("red", 3))}) == 2
    assert one.row("red").crossed == (2,)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("name", [*edition_names(), EVERYTHING])
def test_whatever_may_be_tapped_the_referee_accepts(name, rules):
    """Players who see no dice tap any box that is allowed, until the game can be ended."""
    edition = load_edition(name)
    chance, every = Random(edition.name), list(geometry_of(edition).spots)
    for _ in range(how_many(2, 6)):
        position = Position.at_start([edition], rules, 2)
        while not position.is_over or any(sheet.forced for sheet in position.sheets):
            sheets = list(position.sheets)
            owing = [seat for seat, sheet in enumerate(sheets) if sheet.forced]
            seat = chance.choice(owing if position.is_over else (0, 1))
            choices = [spot for spot in every if sheets[seat].state(spot) in MAY_CROSS]
            if position.is_over:
                choices = sorted(sheets[seat].forced)
            # Mostly a row's next box, so that rows grow long enough to lock.
            row = chance.choice(choices).row
            in_row = [spot for spot in choices if spot.row == row]
            spot = in_row[0] if chance.random() < 0.8 else chance.choice(in_row)
            if spot.row != "penalties" or chance.random() < 0.3:
                sheets[seat] = sheets[seat].after(spot)
            position = Position.of(sheets)
        result = score_game(Game(tuple(sheet.sheet() for sheet in position.sheets), rules))
        assert result.legal, result.all_findings
