"""What a sheet may cross on a roll, and why not the rest."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.errors import InputError, Message
from qwixx_tools.rules.edition import COLORS, Edition, Place
from qwixx_tools.rules.live import LiveSheet, State
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Marks, Sheet
from qwixx_tools.rules.spots import Spot

FACES = range(1, 7)


class Roll(NamedTuple):
    white: tuple[int, int]
    colored: Mapping[str, int]  # the dice that were rolled, by color

    @property
    def white_sum(self) -> int:
        return sum(self.white)


class Move(NamedTuple):
    """One box that a roll points at."""

    row: str
    number: int
    die: str | None  # the colored die, or None for the white sum
    skips: int
    locks: bool
    barred: State | None = None


class Hand(NamedTuple):
    """A sheet in play: each colored row's crosses so far, and the rows that it has locked."""

    edition: Edition
    rules: Rules
    rows: Mapping[str, tuple[int, ...]] = dict.fromkeys(COLORS, ())
    locked: frozenset[str] = frozenset()
    penalties: int = 0

    def after(self, move: Move) -> "Hand":
        rows = {**self.rows, move.row: (*self.rows[move.row], move.number)}
        locked = self.locked | {move.row} if move.locks else self.locked
        return Hand(self.edition, self.rules, rows, locked, self.penalties)

    def penalized(self) -> "Hand":
        return self._replace(penalties=self.penalties + 1)

    def sheet(self, player: str | None = None) -> Sheet:
        rows = {name: Marks(crossed, name in self.locked) for name, crossed in self.rows.items()}
        return Sheet(self.edition, rows, self.penalties, player)

    def white_moves(self, roll: Roll, closed: Collection[str] = ()) -> list[Move]:
        """The white sum is open to everyone, in any row."""
        number = roll.white_sum
        return [self._move(row, number, None, closed) for row in COLORS]

    def colored_moves(self, roll: Roll, closed: Collection[str] = ()) -> list[Move]:
        """The roller may add either white die to a colored one. A locked color's die has left."""
        places = _places(self.edition)
        return [
            self._move(place.row, place.number, die, closed)
            for die, face in roll.colored.items()
            for white in sorted(set(roll.white))
            for place in places.get((die, face + white), ())
        ]

    def both_moves(self, roll: Roll, closed: Collection[str] = ()) -> Iterator[tuple[Move, Move]]:
        """The white sum comes first, and may open or bar the colored choice after it."""
        for first in allowed(self.white_moves(roll, closed)):
            after = self.after(first)
            if not is_over([after], closed):
                yield from (
                    (first, second) for second in allowed(after.colored_moves(roll, closed))
                )

    def _move(self, row: str, number: int, die: str | None, closed: Collection[str]) -> Move:
        if row in closed or row in self.locked or die in closed or die in self.locked:
            return Move(row, number, die, 0, False, "closed")
        return _judge(self.edition, self.rules, row, self.rows[row], number, die)


def allowed(moves: list[Move]) -> list[Move]:
    return [move for move in moves if not move.barred]


def is_over(hands: Collection[Hand], closed: Collection[str]) -> bool:
    locked = set(closed).union(*(hand.locked for hand in hands))
    return any(hand.rules.ends_at(hand.edition, len(locked), hand.penalties) for hand in hands)


def check_playable(edition: Edition) -> None:
    plain_rows = all(
        sorted(row.numbers) == list(range(2, 13)) and len(row.last_numbers) == 1
        for row in edition.color_rows
    )
    if edition.specials or not plain_rows:
        problem = (
            f"The {edition.name} edition has special rules or rows that cannot be played out here."
            " Use classic, or a mixed or shuffled edition."
        )
        raise InputError(Message(problem, "not_playable"))


@lru_cache(maxsize=16)
def _places(edition: Edition) -> Mapping[tuple[str | None, int], list[Place]]:
    places: dict[tuple[str | None, int], list[Place]] = {}
    for row in edition.color_rows:
        for box in row.boxes:
            places.setdefault((box.color, box.number), []).append(Place(row.name, box.number))
    return places


@lru_cache(maxsize=1 << 17)
def _judge(
    edition: Edition,
    rules: Rules,
    name: str,
    crossed: tuple[int, ...],
    number: int,
    die: str | None,
) -> Move:
    """What one row of a live sheet says to a box, with the boxes that crossing it would skip."""
    made, spot = [Spot(name, earlier) for earlier in crossed], Spot(name, number)
    state = LiveSheet(edition, rules, made).state(spot)
    if state != "open":
        return Move(name, number, die, 0, False, state)
    row = edition.rows[name]
    skips = row.column[number] - (row.column[crossed[-1]] if crossed else -1) - 1
    locks = row.box(number).closes and name in LiveSheet(edition, rules, [*made, spot]).locked
    return Move(name, number, die, skips, locks)
