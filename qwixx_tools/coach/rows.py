"""A row as one small number. What follows from each is asked of the engine of play."""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, Rules, Spot, points_for

Array = NDArray[Any]

BARRED = -1
SUMS = np.arange(2, 13)
CHANCES = np.array([0, 0, *(6 - abs(SUMS - 7))]) / 36  # of each sum of two dice
FACES = np.arange(1, 7)
WHITES = np.array(list(combinations_with_replacement(FACES, 2)))  # each pair once, the lower first
WHITE_CHANCES = np.where(WHITES[:, 0] == WHITES[:, 1], 1, 2) / 36


class RowModel:
    """A row's state is how far it has come and how many crosses it has. The arrays go by that."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.edition = rules, load_edition(DEFAULT_EDITION)
        color, numbers = COLORS[0], self.edition.rows[COLORS[0]].numbers
        sheets, steps = [SheetInPlay.blank(self.edition, rules)], []
        self._states = {self._key(sheets[0], color): 0}
        for sheet in sheets:
            steps.append(step := [BARRED] * len(numbers))
            for column, number in enumerate(numbers):
                if sheet.state(spot := Spot(color, number)) == "open":
                    key = self._key(after := sheet.after(spot), color)
                    step[column] = self._states.setdefault(key, len(sheets))
                    if step[column] == len(sheets):
                        sheets.append(after)
        self.count = len(sheets)
        # `passed` counts the boxes that a row has left behind, crossed or not.
        self.passed, self.crosses = np.array(list(self._states)).T
        self.points = np.array([points_for(crosses) for crosses in self.crosses.tolist()])
        self.locked = np.array([color in sheet.locked for sheet in sheets])
        self.skipped = self.passed - self.crosses + self.locked
        self.by_column = np.array(steps)
        self.numbers = np.array([row.numbers for row in self.edition.color_rows])
        # By row, state and number. From BARRED, everything is barred.
        self.after = np.full((len(COLORS), self.count + 1, SUMS[-1] + 1), BARRED)
        for row, its_numbers in enumerate(self.numbers):
            self.after[row][: self.count, its_numbers] = self.by_column

    @staticmethod
    def _key(sheet: SheetInPlay, color: str) -> tuple[int, int]:
        return sheet.row(color).reached + 1, sheet.crosses_in(color)

    def states_of(self, sheet: SheetInPlay) -> list[int]:
        return [self._states[self._key(sheet, color)] for color in COLORS]

    def totals(self, rows: Array, penalties: Array | int) -> Array:
        return np.asarray(across(self.points[rows]) - self.edition.penalty_points * penalties)

    def is_over(self, closed: Array, penalties: Array) -> Array:
        by_locks = across(closed.view(np.int8)) >= self.rules.locks_to_end
        return np.asarray(by_locks | (penalties >= self.edition.penalties))


def across(values: Array) -> Array:
    """The sum over a sheet's four rows, many times quicker than NumPy's own over so few."""
    return np.asarray(values[..., 0] + values[..., 1] + values[..., 2] + values[..., 3])


@cache
def model_for(rules: Rules) -> RowModel:
    return RowModel(rules)
