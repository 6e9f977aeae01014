"""A finished sheet as the referee reads it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from qwixx_tools.rules.basics import Place, Row, RowsByName, Rules
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.phrase import Words


class Tally(NamedTuple):
    """One row. What a count leaves unknown is None."""

    boxes: frozenset[int] | None  # the crossed numbers that are really in the row
    crosses: int  # the lock included
    locked: bool | None
    findings: tuple[Finding, ...] = ()


class Board(NamedTuple):
    """All the rows. A side row that was left out has no tally."""

    rows: RowsByName
    rules: Rules
    tallies: Mapping[str, Tally]

    def crossed(self, place: Place) -> bool | None:
        """Whether a box is crossed, or None where its row gives only a count."""
        boxes = self.tallies[place.row].boxes
        return None if boxes is None else place.number in boxes

    def count_crossed(self, places: Iterable[Place]) -> int:
        return sum(1 for place in places if self.crossed(place))

    def crosses_for(self, color: str, sides: Iterable[Row]) -> int:
        """What these side rows add to a colored row."""
        return sum(self.tallies[side.name].crosses for side in sides if color in side.counts_for)

    @property
    def locked(self) -> list[str]:
        """The colors that it has certainly locked."""
        return [name for name, tally in self.tallies.items() if tally.locked]


class Bonus(NamedTuple):
    """A line of the working that a special rule adds."""

    name: str
    points: int
    crosses: int | None = None  # if the points are those of the table
    symbol: str | None = None
    waives_penalties: bool = False
    label: Words = ""
    sum_field: str = ""  # where its points are written
