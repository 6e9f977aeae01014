"""A sheet as the eye takes it in: a set of crossed spots, in no order."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import error
from qwixx_tools.rules.referee import SheetResult, scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Marks, Sheet, Source

LOCK = 0  # stands for a box's number
PENALTIES = "penalties"  # stands for a row's name


class Spot(NamedTuple):
    """Something that can be crossed."""

    row: str
    number: int
    second: bool = False


def sheet_with(
    edition: Edition, crossed: Collection[Spot], player: str | None = None, file: str | None = None
) -> Sheet:
    rows, faults = {}, []
    for name, row in edition.rows.items():
        numbers = []
        for number in row.numbers:
            first, second = Spot(name, number) in crossed, Spot(name, number, True) in crossed
            numbers += [number] * (first + (first and second))
            if second and not first:
                faults.append(error("second-without-first", name, number=number))
        if numbers or row.has_lock:
            rows[name] = Marks(tuple(numbers), Spot(name, LOCK) in crossed)
    penalties = sum(spot.row == PENALTIES for spot in crossed)
    return Sheet(edition, rows, penalties, player, None, Source(file), tuple(faults))


class Reading(NamedTuple):
    """The best guess at a photographed sheet, and the spots of it that are in doubt."""

    edition: Edition
    rules: Rules
    crossed: frozenset[Spot]
    doubts: Mapping[Spot, float]  # each with the chance that it is crossed

    def settled(self, spot: Spot, crossed: bool) -> "Reading":
        doubts = {other: chance for other, chance in self.doubts.items() if other != spot}
        spots = self.crossed | {spot} if crossed else self.crossed - {spot}
        return Reading(self.edition, self.rules, spots, doubts).without_idle_doubts()

    def without_idle_doubts(self) -> "Reading":
        """Nobody need be asked about a lock that its last number brings anyway."""
        idle = [spot for spot in self.doubts if spot.number == LOCK and self._brings_lock(spot.row)]
        return self._replace(doubts={s: c for s, c in self.doubts.items() if s not in idle})

    def total_range(self) -> tuple[int, int]:
        """A cross never lowers a total and a penalty never raises it, so two cases bound it."""
        sure = self.crossed.difference(self.doubts)
        penalties = {spot for spot in self.doubts if spot.row == PENALTIES}
        best = sure | (self.doubts.keys() - penalties)
        return self._scored(sure | penalties).total, self._scored(best).total

    def _brings_lock(self, row: str) -> bool:
        return bool(self._scored(self.crossed.difference(self.doubts)).rows[row].locked)

    def _scored(self, crossed: Collection[Spot]) -> SheetResult:
        return scored(sheet_with(self.edition, crossed), self.rules)
