"""A sheet as the eye takes it in: crossed spots in no order, some of them in doubt."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from qwixx_tools.rules.basics import LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import SheetResult, scored
from qwixx_tools.rules.sheet import sheet_with


class BestGuess(NamedTuple):
    """A photographed sheet as it most likely is, and the spots of it that are in doubt."""

    edition: Edition
    rules: Rules
    crossed: frozenset[Spot]
    doubts: Mapping[Spot, float]  # each with the chance that it is crossed

    def settled(self, spot: Spot, crossed: bool) -> "BestGuess":
        doubts = {other: chance for other, chance in self.doubts.items() if other != spot}
        spots = self.crossed | {spot} if crossed else self.crossed - {spot}
        return BestGuess(self.edition, self.rules, spots, doubts).without_idle_doubts()

    def without_idle_doubts(self) -> "BestGuess":
        """Nobody need be asked about a lock that its last number settles, one way or the other."""
        locks = [spot for spot in self.doubts if spot.number == LOCK]
        stray = {lock for lock in locks if not self._may_have_last_number(lock.row)}
        idle = stray | {lock for lock in locks if self._brings_lock(lock.row)}
        doubts = {spot: chance for spot, chance in self.doubts.items() if spot not in idle}
        return self._replace(crossed=self.crossed - stray, doubts=doubts)

    def _may_have_last_number(self, row: str) -> bool:
        lasts = (Spot(row, number) for number in self.edition.rows[row].last_numbers)
        return any(spot in self.crossed or spot in self.doubts for spot in lasts)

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
