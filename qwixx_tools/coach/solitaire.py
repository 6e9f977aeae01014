"""Solitaire, solved: the total to expect from every sheet, with a roll of six dice each turn.

The solution is kept in the user's cache folder after it is first needed.
"""

import os
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from threading import Lock

import numpy as np
import platformdirs

from qwixx_tools.coach.rows import BARRED, FACES, SUMS, WHITE_CHANCES, WHITES, Array, RowModel
from qwixx_tools.files import MAKER, reason, write_atomically
from qwixx_tools.problems import Note, Problem

_AT_ONCE = 1024  # sheets; more would not stay in the processor's cache
_MOST_THREADS = 4
_NEVER = np.float32(-1000)

_loaded: dict[Path, Array] = {}
_one_at_a_time = Lock()


def _triangle(one: Array | int, other: Array | int) -> Array:
    high = np.maximum(one, other)
    return np.asarray(high * (high + 1) // 2 + np.minimum(one, other))


def expected_totals(model: RowModel, solution: Array, rows: Array, penalties: Array) -> Array:
    """Before the next roll. The two pairs of rows may change places too."""
    sheets = _triangle(_triangle(rows[:, 0], rows[:, 1]), _triangle(rows[:, 2], rows[:, 3]))
    goes_on = ~model.is_over(model.locked[rows], penalties)
    column = np.where(goes_on, penalties, 0)  # a finished game has none
    return np.where(goes_on, solution[sheets, column], model.totals(rows, penalties))


def solve(
    model: RowModel, progress: Callable[[int, int], None] | None = None, passed: int = 0
) -> Array:
    """For each sheet and count of penalties. Only where every row has `passed` so many boxes."""
    solver = _Solver(model)
    high, low = np.tril_indices(model.count)
    first, second = np.tril_indices(len(high))
    rows = np.stack(
        [states.astype(np.int8)[pair] for pair in (first, second) for states in (high, low)]
    )
    solver.store(rows, model.totals(rows.T, 0)[:, None] - solver.costs)
    steps = model.passed.astype(np.int32)[rows]
    wanted = ~model.is_over(model.locked[rows.T], np.zeros(1)) & (steps.min(0) >= passed)
    # A cross always moves on, so the sheets that have come furthest are solved first.
    levels, done = steps.sum(0), 0
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        for level in range(levels.max(), -1, -1):
            (sheets,) = np.nonzero(wanted & (levels == level))
            sheets = sheets[np.lexsort(steps[:, sheets])]
            parts = (rows[:, sheets[n : n + _AT_ONCE]] for n in range(0, len(sheets), _AT_ONCE))
            list(pool.map(solver.solve, parts))
            if progress:
                done += len(sheets)
                progress(int(100 * done / wanted.sum()), 100)
    return np.asarray(solver.values.reshape(solver.side, solver.side, -1)[first, second])


class _Solver:
    def __init__(self, model: RowModel) -> None:
        self.model = model
        # Red and yellow may change places, and so may green and blue. The last pair is for BARRED.
        one, other = np.indices((model.count + 1,) * 2)
        is_barred = np.maximum(one, other) == model.count
        self.pairs = np.where(is_barred, _triangle(model.count, 0), _triangle(one, other))
        self.side = int(self.pairs.max()) + 1
        self.costs = model.edition.penalty_points * np.arange(model.edition.penalties)
        self.values = np.full((self.side**2, len(self.costs)), _NEVER)

    def store(self, rows: Array, values: Array) -> None:
        one, other = self.pairs[rows[0], rows[1]], self.pairs[rows[2], rows[3]]
        self.values[one * self.side + other] = self.values[other * self.side + one] = values

    def _worth(self, rows: list[Array]) -> Array:
        one, other = self.pairs[rows[0], rows[1]], self.pairs[rows[2], rows[3]]
        return np.asarray(self.values.take(one * self.side + other, 0))

    def solve(self, sheets: Array) -> None:
        model, rows = self.model, list(sheets.astype(np.intp))
        white_alone, with_color = self._best_by_sum(rows)
        sums = WHITES.sum(1) - SUMS[0]
        # For each white die: where its sum with a face stands, beside the white sum, in `by_sums`.
        one, other = sums * len(SUMS) + WHITES.T[:, None] + FACES[:, None] - SUMS[0]
        values = np.empty((len(rows[0]), len(self.costs)), np.float32)
        after_penalty = model.totals(sheets.T, model.edition.penalties).astype(np.float32)
        for penalties in reversed(range(len(self.costs))):
            by_sums = with_color[..., penalties].reshape(len(rows), -1, len(values)).copy()
            # By color, face, white dice and sheet.
            best = np.maximum(by_sums.take(one, 1), by_sums.take(other, 1))
            otherwise = np.maximum(white_alone[sums, :, penalties], after_penalty)
            gains = np.subtract(best, otherwise, out=best).clip(0, out=best)
            gains *= _ways_to_be_best(gains)
            mean = WHITE_CHANCES @ (otherwise + gains.sum((0, 1)) / np.float64(6**4))
            values[:, penalties] = after_penalty = mean.astype(np.float32)
        self.store(sheets, values)

    def _best_by_sum(self, rows: list[Array]) -> tuple[Array, Array]:
        """For each white sum: the best cross of it alone, and the best with each colored cross."""
        model, shape = self.model, (len(rows[0]), len(self.costs))
        after = [model.after[row][state][:, SUMS].T for row, state in enumerate(rows)]
        alone = np.array(
            [self._worth(_with_row(rows, row, states)) for row, states in enumerate(after)]
        )
        with_color = np.broadcast_to(alone[:, None], (4, len(SUMS), len(SUMS), *shape)).copy()
        # Not just the open boxes: the white cross may be the fifth, which opens the last.
        spans = [_span(model.numbers[row, model.passed[at].min() :]) for row, at in enumerate(rows)]
        locks = sum(model.locked[state].astype(int) for state in rows)
        for row, whites in enumerate(spans):
            first = after[row][whites]
            ends = model.locked[first] & (locks + 1 >= model.rules.locks_to_end)
            then = _with_row(rows, row, np.where(ends, BARRED, first)[:, None])
            for color, numbers in enumerate(spans):
                second = model.after[color][then[color], SUMS[numbers, None]]
                best = with_color[color, whites, numbers]
                np.maximum(best, self._worth(_with_row(then, color, second)), out=best)
        return alone.max(0), with_color


def _with_row(rows: list[Array], row: int, states: Array) -> list[Array]:
    return [*rows[:row], states, *rows[row + 1 :]]


def _span(numbers: Array) -> slice:
    """Where these numbers stand among the sums."""
    return slice(numbers.min() - SUMS[0], numbers.max() - SUMS[0] + 1) if len(numbers) else slice(0)


def _ways_to_be_best(values: Array) -> Array:
    """For each die's face: in how many rolls of the other three it is the best of the four."""
    ways = np.ones(values.shape, np.uint8)
    for one, other in combinations(range(4), 2):
        beats = (values[one][:, None] > values[other]).view(np.uint8)
        ways[one] *= beats.sum(1, np.uint8)
        ways[other] *= 6 - beats.sum(0, np.uint8)
    return ways


def file_for(model: RowModel) -> Path:
    """Named for the rules as the engine gave them, so that a change in those is a new file."""
    arrays = model.by_column, model.points, model.locked, model.numbers
    limits = model.rules.locks_to_end, model.edition.penalties, model.edition.penalty_points
    fingerprint = zlib.crc32(repr(([values.tolist() for values in arrays], limits)).encode())
    folder = platformdirs.user_cache_path(MAKER, appauthor=False)
    return folder / f"solitaire-1-{model.rules}-{fingerprint:08x}.bin"


def solved(model: RowModel, note: Note, progress: Callable[[int, int], None] | None) -> Array:
    with _one_at_a_time:
        if (file := file_for(model)) not in _loaded:
            if (numbers := _stored(file)) is None:
                note(Problem("solving"))
                numbers = solve(model, progress).astype("<f4").tobytes()
                try:
                    write_atomically(file, numbers + _checksum(numbers))
                except OSError as error:
                    problem = Problem("unwritable", reason=reason(error)).at(str(file))
                    note(Problem("not_cached", problem=problem))
            _loaded[file] = np.frombuffer(numbers, "<f4").reshape(-1, model.edition.penalties)
        return _loaded[file]


def _stored(file: Path) -> bytes | memoryview | None:
    try:
        data = memoryview(file.read_bytes())
    except OSError:
        return None
    numbers, checksum = data[:-4], data[-4:]
    return numbers if numbers and checksum == _checksum(numbers) else None


def _checksum(numbers: bytes | memoryview) -> bytes:
    return zlib.crc32(numbers).to_bytes(4)
