"""From boxes that were seen to the rows and columns of a pad."""

from collections.abc import Iterator
from copy import copy
from itertools import count

import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Points
from qwixx_tools.photo.finder import Sightings
from qwixx_tools.photo.warp import Warp, perspective_between
from qwixx_tools.rules.basics import COLORS

_SHORTEST_RUN = 4
_WIDEST = 13  # columns of a usual pad, with its lock and a label
_OFF_COLUMN, _OFF_ROW = 0.36, 0.3  # pitches
_TO_THE_NEXT_ROW = 0.7, 3.2  # with bonus cells between them, rows lie far apart


def runs_in(boxes: Sightings) -> list[list[int]]:
    """Boxes that follow each other without a gap, in order. The longest run comes first."""
    between = (boxes.centers[None] - boxes.centers[:, None]) @ (1, 1j)
    in_steps = between / (boxes.steps @ (1, 1j))[:, None]
    follows = (np.abs(np.abs(in_steps.real) - 1) < 0.3) & (np.abs(in_steps.imag) < 0.25)
    follows &= follows.T
    runs, free = [], set(range(len(follows)))
    while free:
        run = [free.pop()]
        for member in run:
            run += (found := free.intersection(np.flatnonzero(follows[member]).tolist()))
            free -= found
        runs.append(sorted(run, key=lambda member: in_steps[run[0], member].real))
    return sorted((run for run in runs if len(run) >= _SHORTEST_RUN), key=len, reverse=True)


class Grid:
    """Grows from one run of boxes: along its rows, and to the nearest next row, up to four.

    It may take in a line of ornaments or a neighboring pad on the way, and then sheds those.
    """

    def __init__(self, boxes: Sightings, run: list[int]) -> None:
        self.boxes, self.heights = boxes, [0.0]  # of each row
        self.cells = {member: (0, column) for column, member in enumerate(run)}
        self._fit()
        while True:
            self._fill_rows()
            self._shed_neighbor(run[len(run) // 2])
            if len(self.heights) > len(COLORS) or not self._add_row():
                break
        if len(self.heights) > len(COLORS):
            self._shed_row()
        self._trim()

    @property
    def columns(self) -> int:
        return 1 + max(column for _, column in self.cells.values())

    @property
    def area(self) -> Rect:
        """Through the centers of its outer boxes."""
        return Rect(0, 0, self.columns - 1, self.heights[-1])

    @property
    def on_sheet(self) -> Points:
        return np.array([(column, self.heights[row]) for row, column in self.cells.values()])

    @property
    def in_photo(self) -> Points:
        return np.asarray(self.boxes.centers[list(self.cells)])

    def outline(self, margin: float) -> Points:
        return self.warp.outline(self.area.inset(-margin))

    def turned_around(self) -> "Grid":
        last_row, last_column = len(self.heights) - 1, self.columns - 1
        cells = {
            m: (last_row - row, last_column - column) for m, (row, column) in self.cells.items()
        }
        return self._with(cells, [self.heights[-1] - height for height in reversed(self.heights)])

    def with_columns(self, first: int, width: int) -> "Grid":
        cells = {m: (row, column - first) for m, (row, column) in self.cells.items()}
        kept = {member: cell for member, cell in cells.items() if 0 <= cell[1] < width}
        return self._with(kept, [*self.heights])

    def _with(self, cells: dict[int, tuple[int, int]], heights: list[float]) -> "Grid":
        grid = copy(self)
        grid.cells, grid.heights = cells, heights
        grid._fit()
        return grid

    def _fit(self) -> None:
        on_sheet, in_photo = self.on_sheet, self.in_photo
        if len(self.heights) == 1:
            # One row shows nothing of the way down, which is taken to be at right angles.
            columns = on_sheet[:, 0]
            curve = np.polynomial.polynomial.polyfit(columns, in_photo @ (1, 1j), 2)
            below = in_photo @ (1, 1j) + 1j * (curve[1] + 2 * curve[2] * columns)
            on_sheet = np.r_[on_sheet, np.add(on_sheet, (0, 1))]
            in_photo = np.r_[in_photo, np.c_[below.real, below.imag]]
        self.warp = Warp(perspective_between(on_sheet, in_photo))
        self._places = self.warp.on_sheet(self.boxes.centers)
        for row in range(len(self.heights)):
            members = [member for member, cell in self.cells.items() if cell[0] == row]
            if members:
                self.heights[row] = float(np.median(self._places[members, 1]))

    def _free(self, beyond: int) -> Iterator[tuple[int, float, float]]:
        """The boxes that have no cell yet, up to so many columns beyond those that do."""
        columns = [column for _, column in self.cells.values()]
        least, most = min(columns) - beyond - 0.6, max(columns) + beyond + 0.6
        for member, (x, y) in enumerate(self._places.tolist()):
            if least < x < most and member not in self.cells:
                yield member, x, y

    def _fill_rows(self) -> None:
        known = 0
        while known < (known := len(self.cells)):
            for member, x, y in list(self._free(2)):
                row = min(range(len(self.heights)), key=lambda row: abs(self.heights[row] - y))
                fits = abs(self.heights[row] - y) < _OFF_ROW and abs(x - round(x)) < _OFF_COLUMN
                if fits and (row, round(x)) not in self.cells.values():
                    self.cells[member] = row, round(x)
            self._fit()

    def _add_row(self) -> bool:
        top, bottom, (least, most) = min(self.heights), max(self.heights), _TO_THE_NEXT_ROW
        gaps = [(max(top - y, y - bottom), y, member, x) for member, x, y in self._free(0)]
        near = sorted(box for box in gaps if least < box[0] < most)
        for _, height, *_ in near:
            row = {member: x for _, y, member, x in near if abs(y - height) < _OFF_ROW * 1.3}
            if len(row) >= 3:
                shift = self._shift(np.array(list(row.values())))
                self.cells |= {
                    member: (len(self.heights), round(x - shift)) for member, x in row.items()
                }
                self.heights.append(float(np.median(self._places[list(row), 1])))
                self._fit()
                return True
        return False

    def _shift(self, xs: Points) -> float:
        """Seen at a slant, a second row seems moved, perhaps by more than half a box."""
        shift = float(np.angle(np.exp(2j * np.pi * xs).mean()) / (2 * np.pi))
        known = {column for _, column in self.cells.values()}
        shifts = [shift, shift - np.sign(shift)] if abs(shift) > 0.3 else [shift]
        return float(max(shifts, key=lambda shift: len(known & set(np.round(xs - shift)))))

    def _shed_neighbor(self, first: int) -> None:
        """Between two pads that lie side by side, a column is empty."""
        used, (_, start) = {column for _, column in self.cells.values()}, self.cells[first]
        if max(used) - min(used) >= _WIDEST:
            left, right = (next(n for n in count(start, step) if n not in used) for step in (-1, 1))
            if right - left > _WIDEST - 3:
                self.cells = {m: cell for m, cell in self.cells.items() if left < cell[1] < right}
                self._fit()

    def _shed_row(self) -> None:
        """The top or the bottom one, whichever leaves the fuller and more even four."""

        def worth(odd: int) -> float:
            upper, middle, lower = np.diff(sorted(np.delete(self.heights, odd)))
            kept = [member for member, (row, _) in self.cells.items() if row != odd]
            uneven = abs(upper - lower) + max(middle - upper, 0)
            return float(self.boxes.chances[kept].sum() - 20 * uneven)

        odd = max({int(np.argmin(self.heights)), int(np.argmax(self.heights))} - {0}, key=worth)
        self.cells = {
            member: (row - 1 if row > odd else row, column)
            for member, (row, column) in self.cells.items()
            if row != odd
        }
        del self.heights[odd]

    def _trim(self) -> None:
        """Counts from the top left, without any lone box that sticks out."""
        columns = [column for _, column in self.cells.values()]
        shared = [column for column in columns if columns.count(column) > 1] or columns
        first, last, order = min(shared), max(shared), np.argsort(self.heights).tolist()
        cells = {m: cell for m, cell in self.cells.items() if first <= cell[1] <= last}
        if len({row for row, _ in cells.values()}) < len(order):
            first, cells = min(columns), self.cells
        self.cells = {m: (order.index(row), column - first) for m, (row, column) in cells.items()}
        self.heights = [self.heights[row] - min(self.heights) for row in order]
        self._fit()
