"""The terms in which special rules speak to the engine of play."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Protocol

from qwixx_tools.rules.boxes import RowsByName, Spot
from qwixx_tools.rules.phrase import Words

State = Literal[
    "crossed",
    "open",
    "forced",  # another cross demands it
    "forced-first",  # a forced cross is still to be made
    "same-roll",  # another player has locked the row, perhaps on a roll that this one can use too
    "passed",
    "closed",
    "too-early",
    "with-last-number",
    "needs-number",
    "needs-neighbor",
    "needs-frame",
    "in-turn",
    "over",
]


class Aim(NamedTuple):
    """A spot that a sum of the dice points at."""

    spot: Spot
    barred: State | None = None  # for this sum, even if the spot is open
    first: Spot | None = None  # crossed along with it, to make that possible
    rule: str | None = None  # the key of a special rule that stands in for the white sum
    how: Words = ""  # that, in words


class SheetView(Protocol):
    """What a special rule may ask of a sheet in play."""

    @property
    def rows(self) -> RowsByName: ...
    @property
    def lucky_numbers(self) -> tuple[int, ...]: ...
    def has(self, spot: Spot) -> bool: ...
    def is_shut(self, color: str | None) -> bool: ...
    def state(self, spot: Spot) -> State: ...
    def box_ahead(self, color: str) -> Spot | None: ...
    def next_box(self, color: str) -> Spot | None: ...
    def shortest_rows(self) -> tuple[str, ...]: ...
    def aims(self, number: int, die: str | None) -> Iterable[Aim]: ...


@dataclass(frozen=True)
class Owed:
    """A cross that another one has earned or forced."""

    out_of_turn: ClassVar[bool] = False  # it neither moves its row on nor holds up other crosses
    outlasts_game: ClassVar[bool] = False  # it is still made after the cross that ends the game

    def spots(self, sheet: SheetView) -> Iterable[Spot]:
        """Where it may go. With nowhere to go, it is lost."""
        raise NotImplementedError

    def is_paid_by(self, spot: Spot) -> bool:
        raise NotImplementedError

    def left_after(self, spot: Spot) -> "Owed | None":
        return None


@dataclass(frozen=True)
class FreeCross(Owed):
    """The next box of any one of `rows`, so many times over in the same row."""

    rows: tuple[str, ...]
    times: int = 1

    def spots(self, sheet: SheetView) -> Iterable[Spot]:
        return filter(None, map(sheet.next_box, self.rows))

    def is_paid_by(self, spot: Spot) -> bool:
        return spot.row in self.rows

    def left_after(self, spot: Spot) -> Owed | None:
        return FreeCross((spot.row,), self.times - 1) if self.times > 1 else None
