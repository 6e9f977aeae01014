"""What a sheet may cross on a roll, and why not the rest."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, LOCK, Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.phrase import Words
from qwixx_tools.rules.special import Aim, State


class Roll(NamedTuple):
    white: tuple[int, int]
    colored: Mapping[str, int]  # the dice that were rolled, by color

    @property
    def white_sum(self) -> int:
        return sum(self.white)

    @classmethod
    def of_faces(cls, faces: Sequence[int]) -> "Roll":
        one, other, *colored = faces
        return cls((one, other), {c: face for c, face in zip(COLORS, colored, strict=True) if face})

    @property
    def faces(self) -> tuple[int, ...]:
        """The white dice and then each color's, with 0 for one that has left the game."""
        return *self.white, *(self.colored.get(color, 0) for color in COLORS)


def ways_to_roll(sums: Iterable[int], sides: int = 6) -> int:
    """In how many rolls two dice show one of these sums."""
    return sum(max(sides - abs(number - sides - 1), 0) for number in set(sums))


class Move(NamedTuple):
    """One box that a roll points at, with all that crossing it brings."""

    row: str
    number: int
    die: str | None  # the colored die, or None for the white sum
    skips: int
    locks: bool
    barred: State | None = None
    second: bool = False
    first: Spot | None = None  # crossed beforehand, as a swap cell is
    then: tuple[Spot, ...] = ()  # the crosses that it forces, and any locks that those bring
    rule: str | None = None  # the special rule that stands in for the white sum
    how: Words = ""

    @property
    def spot(self) -> Spot:
        return Spot(self.row, self.number, self.second)

    @property
    def is_ordinary(self) -> bool:
        """One cross in a colored row, as in the base game."""
        return self.row in COLORS and not (self.second or self.then or self.rule)

    @property
    def spots(self) -> tuple[Spot, ...]:
        return (self.first, self.spot, *self.then) if self.first else (self.spot, *self.then)


def white_moves(sheet: SheetInPlay, roll: Roll) -> list[Move]:
    """The white sum is open to everyone, in any row."""
    aims = list(sheet.aims(roll.white_sum, None))
    for special in sheet.edition.specials:
        aims += special.instead_of_white(sheet, roll.white_sum)
    return [move for aim in aims for move in _moves(sheet, aim, None)]


def colored_moves(sheet: SheetInPlay, roll: Roll) -> list[Move]:
    """The roller may add either white die to a colored one."""
    return [
        move
        for number, die in _colored_sums(roll)
        for aim in sheet.aims(number, die)
        for move in _moves(sheet, aim, die)
    ]


def open_moves(sheet: SheetInPlay, roll: Roll, is_colored: bool) -> list[Move]:
    """Those that are allowed, with the white sum or else with a colored die."""
    if sheet.edition.specials or sheet.shows_the_end:
        return allowed(colored_moves(sheet, roll) if is_colored else white_moves(sheet, roll))
    # With no special rule, a move depends only on how far its row has come, and on how many
    # crosses that has. Simulations meet the same ones again and again.
    edition, progress, shut = sheet.edition, sheet.progress, sheet.closed | sheet.locked
    known, moves = _known_moves(edition, sheet.rules), []
    boxes_for, row_index = edition.boxes_for, edition.row_index
    for number, die in _colored_sums(roll) if is_colored else [(sum(roll.white), None)]:
        for spot in boxes_for.get((number, die), ()):
            if (row := spot.row) in shut or die in shut:
                continue
            crossed, reached = progress[row_index[row]]
            if (found := known.get(key := (spot, die, reached, len(crossed)))) is None:
                found = known[key] = allowed(_moves(sheet, Aim(spot), die))
            moves += found
    return moves


@lru_cache(maxsize=16)
def _known_moves(edition: Edition, rules: Rules) -> dict[tuple[object, ...], list[Move]]:
    return {}


def _colored_sums(roll: Roll) -> list[tuple[int, str | None]]:
    whites = sorted(set(roll.white))
    return [(face + white, die) for die, face in roll.colored.items() for white in whites]


def both_moves(sheet: SheetInPlay, roll: Roll) -> Iterator[tuple[Move, Move]]:
    """The white sum comes first, and may open or bar the colored choice after it."""
    for first in allowed(white_moves(sheet, roll)):
        after = sheet.after(*first.spots)
        if not after.shows_the_end:
            yield from ((first, second) for second in allowed(colored_moves(after, roll)))


def allowed(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not move.barred]


def _moves(sheet: SheetInPlay, aim: Aim, die: str | None) -> list[Move]:
    """One move, or one for each way in which the crosses that it forces can turn out."""
    row, number, second = spot = aim.spot
    # A locked color's die has left the game.
    state = "closed" if sheet.is_shut(row) or sheet.is_shut(die) else sheet.state(spot)
    barred = aim.barred if state == "open" else state
    skips, locks = (0, False) if barred else (len(sheet.skipped(spot)), sheet.would_lock(spot))
    move = Move(row, number, die, skips, locks, barred, second, aim.first, (), aim.rule, aim.how)
    if barred or not sheet.edition.specials:
        return [move]
    return [move._replace(then=then) for then in _ways_to_settle(sheet.after(*move.spots))]


def _ways_to_settle(start: SheetInPlay) -> Iterator[tuple[Spot, ...]]:
    """The forced crosses in order, once for each set of boxes that they can come to."""
    seen: set[SheetInPlay] = set()
    outcomes: set[frozenset[Spot]] = set()

    def search(sheet: SheetInPlay, made: tuple[Spot, ...]) -> Iterator[tuple[Spot, ...]]:
        if sheet in seen:
            return
        seen.add(sheet)
        if not sheet.owed and frozenset(made) not in outcomes:
            outcomes.add(frozenset(made))
            yield made
        for spot in dict.fromkeys(spot for owed in sheet.owed for spot in owed.spots(sheet)):
            after = sheet.after(spot)
            locks = (Spot(color, LOCK) for color in after.locked - sheet.locked)
            yield from search(after, (*made, spot, *locks))

    return search(start, ())
