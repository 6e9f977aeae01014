"""Finding sheets without markers by their build: four rows that end in a lock, and penalties."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.finder import CLOSE_PITCH, LEAST_PITCH, Sightings, find_boxes
from qwixx_tools.photo.grids import Grid, runs_in
from qwixx_tools.photo.placing import Cutout, Placed, cutout_for, reduced
from qwixx_tools.photo.warp import Warp
from qwixx_tools.rules.basics import COLORS

BONUS_ROWS = (0, 2)  # the rows that they lie under

_SEARCH_SIDES = (1000, 500, 250)  # the photo's longer side, in pixels
_SIDE_FOR_SMALL_BOXES = 2000
_MOST_TRIES = 3  # at one place
_MOST_SIGHTED = 2000
_USUAL_PITCH = 9.7  # millimeters
_FOOT = 5.2  # pitches under the last row, in which the penalties are looked for
_HEAD = 2
_CLOSER = (1.35, 1.75)
_FEWEST_LEFT = 7
_IN_ROWS = ("number", "lock")  # a circled number is much like a lock


class Pad(NamedTuple):
    placed: Placed
    rows: Sequence[Sequence[Rect]]  # each with its lock last
    boxes: list[Rect]  # those of the rows, any bonus cells, and the penalties if they were found
    cells_under: tuple[int, ...]  # the rows that have a line of smaller cells under them
    has_locks: bool


class PadSearch:
    """Offers each place that looks like a pad until it is claimed, and then tells what is left."""

    def __init__(self, photo: Pixels, papers: Sequence[Points]) -> None:
        """`papers` are the outlines of the sheets that are known already."""
        self._photo, self._searches = photo, _searches(photo)
        self._papers, self._taken = list(papers), list(papers)
        self._tried = list[_Sighted]()

    def offers(self, widths: Collection[int]) -> Iterator[Iterator[Pad]]:
        """The ways in which each may lie, the likeliest first. `widths` count numbers."""
        runs = [(boxes, run) for boxes in self._searches for run in runs_in(boxes)]
        for boxes, run in sorted(runs, key=lambda one: -one[0].chances[one[1]].sum()):
            middle = boxes.centers[run[len(run) // 2]]
            tries = sum(_holds(tried.grid.outline(0.5), middle) for tried in self._tried)
            if _is_within(self._taken, middle) or tries >= (_MOST_TRIES if len(run) >= 8 else 1):
                continue
            found = _look_at(self._photo, Grid(boxes, run))
            if found and not _is_within(self._taken, found.middle):
                self._tried.append(found)
                yield map(_pad, _ways_to_lie(found, widths))

    def claim(self, pad: Pad) -> bool:
        """False if a sheet is known to lie there already."""
        rows = pad.rows[0][0].union(pad.rows[-1][-1])
        if _is_within(self._taken, pad.placed.warp.seen_at(np.array(rows.center))):
            return False
        self._taken.append(pad.placed.warp.outline(rows.inset(-0.3)))
        self._papers.append(pad.placed.outline)
        return True

    def unclaimed(self) -> Iterator[Points]:
        """The outlines of whatever else looks like rows of boxes, if only of part of a pad."""
        papers, is_among_sheets = list(self._papers), bool(self._papers)
        for part in sorted(self._tried, key=lambda part: -len(part.grid.cells)):
            # A points table has rows of numbers too.
            is_known = _is_within(papers, part.middle)
            if not is_known and _is_part_of_a_pad(part, self._photo, is_among_sheets):
                papers.append(part.grid.outline(2))
                yield part.grid.outline(1)
        for boxes in self._searches if is_among_sheets else ():
            while warp := _leftover(boxes, papers):
                papers.append(warp.outline(Rect.around(0, 0, 22, 13)))
                yield warp.outline(Rect.around(0, 0, 8, 7))


def _leftover(boxes: Sightings, papers: Sequence[Points]) -> Warp | None:
    """Among sheets, a few clear boxes are one more: under another, or at the picture's edge."""
    clear = boxes.of(*_IN_ROWS, least_chance=0.6)
    clear = clear.where(np.flatnonzero([not _is_within(papers, at) for at in clear.centers]))
    places, steps = clear.centers @ (1, 1j), clear.steps @ (1, 1j)
    near = np.abs(places - places[:, None]) < 4.2 * np.abs(steps)
    if near.sum(1).max(initial=0) < _FEWEST_LEFT:
        return None
    step, (x, y) = steps[most := near.sum(1).argmax()], clear.centers[near[most]].mean(0)
    return Warp(np.array([[step.real, -step.imag, x], [step.imag, step.real, y], [0, 0, 1]]))


class _Sighted(NamedTuple):
    """A grid, and all else that was seen around it."""

    cutout: Cutout
    grid: Grid
    around: Sightings

    @property
    def middle(self) -> Points:
        return self.grid.warp.seen_at(np.array(self.grid.area.center))

    def after_the_rows(self, kind: str) -> Sightings:
        boxes, grid = self.around.of(kind), self.grid
        x, y = grid.warp.on_sheet(boxes.centers).T
        on_a_row = np.abs(y[:, None] - grid.heights).min(1) < 0.35
        return boxes.where(on_a_row & (grid.columns - 0.35 < x) & (x < grid.columns + 0.9))


def _is_within(outlines: Sequence[Points], point: Points) -> bool:
    return any(_holds(outline, point) for outline in outlines)


def _holds(outline: Points, point: Points) -> bool:
    return cv2.pointPolygonTest(outline.astype(np.float32), point.tolist(), False) >= 0


def _searches(photo: Pixels) -> list[Sightings]:
    """At each size at which the finder may know the boxes."""
    searches, pixels = [], photo
    for side in _SEARCH_SIDES:
        pixels = reduced(pixels, side / max(pixels.shape))
        if min(pixels.shape[:2]) >= 3 * LEAST_PITCH:
            searches.append(_search(photo, pixels))
    pitches = [pitch for boxes in searches for pitch in np.hypot(*boxes.steps.T)]
    smallest = 1.3 * LEAST_PITCH * max(photo.shape) / _SEARCH_SIDES[0]
    is_from_afar = len(pitches) < _FEWEST_LEFT or np.median(pitches) < smallest
    if searches and is_from_afar and max(photo.shape) > _SEARCH_SIDES[0]:
        searches.append(_search(photo, reduced(photo, _SIDE_FOR_SMALL_BOXES / max(photo.shape))))
    return searches


def _search(photo: Pixels, pixels: Pixels) -> Sightings:
    """In a smaller copy of the photo, with the photo's own coordinates."""
    found, zoom = find_boxes(pixels).of(*_IN_ROWS), max(pixels.shape) / max(photo.shape)
    pitches = np.hypot(*found.steps.T)
    found = found.where(np.flatnonzero(pitches < 1.25 * CLOSE_PITCH)[:_MOST_SIGHTED])
    return found._replace(centers=(found.centers + 0.5) / zoom - 0.5, steps=found.steps / zoom)


def _look_at(photo: Pixels, rough: Grid) -> _Sighted | None:
    """A look that shows more than was expected may still have cut something off."""
    found = _look_once(photo, rough)
    if found and (
        found.grid.columns > rough.columns or len(found.grid.heights) > len(rough.heights)
    ):
        return _look_once(photo, found.grid) or found
    return found


def _look_once(photo: Pixels, rough: Grid) -> _Sighted | None:
    if len(rough.cells) < 7:
        return None
    # The search may have missed rows or columns, and cannot tell which way is down.
    lacking_columns, lacking_rows = max(11 - rough.columns, 0), len(COLORS) - len(rough.heights)
    area = rough.area.inset(-2.6 - lacking_columns, -_FOOT - 1.3 * lacking_rows)
    cutout = cutout_for(photo, rough.warp, area.inset(1.4))
    seen = cutout.look_closely(rough.warp, area)
    numbers, known = seen.of(*_IN_ROWS), rough.outline(0.5)
    runs = [run for run in runs_in(numbers) if _holds(known, numbers.centers[run].mean(0))]
    if not runs:
        return None
    grid = Grid(numbers, runs[0])
    for run in runs[1:_MOST_TRIES]:
        if not _is_whole(grid):
            grid = max(grid, Grid(numbers, run), key=lambda one: (_is_whole(one), len(one.cells)))
    return _Sighted(cutout, grid, seen)


def _ways_to_lie(found: _Sighted, widths: Collection[int]) -> list[_Sighted]:
    """Either way up. The locks may be a column, and so may an arrow or a label at either end."""
    if not _is_whole(found.grid):
        return []
    columns = found.grid.columns
    grids = [
        grid.with_columns(first, width)
        for grid in (found.grid, found.grid.turned_around())
        for first in (0, 1)
        for width in widths
        if first + width <= columns <= width + 2
    ]

    def evidence(way: _Sighted) -> float:
        penalties = way.around.of("penalty")
        below = way.grid.warp.on_sheet(penalties.centers)[:, 1] > way.grid.heights[-1]
        locks, numbers = (way.after_the_rows(kind).chances.sum() for kind in ("lock", "number"))
        return float(locks + numbers / 10 + min(penalties.chances[below].sum(), 4) / 4)

    return sorted((found._replace(grid=grid) for grid in grids), key=evidence, reverse=True)


def _is_part_of_a_pad(part: _Sighted, photo: Pixels, is_among_sheets: bool) -> bool:
    """Without locks it may as well be a calendar, unless something could be hiding them."""
    grid, locks = part.grid, part.around.of("lock")
    boxes = grid.boxes.where(np.array(list(grid.cells)))
    beside = np.flatnonzero([_holds(grid.outline(1.8), at) for at in locks.centers])
    if locks.chances[beside].sum() > 1.2:
        return bool(boxes.chances.sum() > 6)
    around = grid.outline(1.5)
    is_at_the_edge = (around < 0).any() or (around > photo.shape[1::-1]).any()
    return bool((is_among_sheets or is_at_the_edge) and boxes.chances.sum() > 16)


def _pad(way: _Sighted) -> Pad:
    cutout, grid, around = way
    warp, locks = Warp.through(grid.on_sheet, grid.in_photo), way.after_the_rows("lock")
    ends = max(locks, way.after_the_rows("number"), key=lambda ends: len(ends.kinds))
    rows = _rows(grid, warp, ends)
    bonus_cells, cells_under = _side_cells(rows, warp, around.of("side"))
    penalties = _penalties(rows, warp, around.of("penalty", least_chance=0.1))
    boxes = rows[0][0].union(rows[-1][-1])
    foot = Rect(boxes.x - 3, boxes.bottom - 1.5, boxes.width + 5, _FOOT + 2)
    # Crosses run small boxes together, until they are seen larger.
    for zoom in _CLOSER:
        if penalties == []:
            closer = cutout.look_closely(warp, foot, zoom * CLOSE_PITCH)
            penalties = _penalties(rows, warp, closer.of("penalty", least_chance=0.1))
    penalties = penalties or []
    bottom = max([boxes.bottom + 3.6, *(box.bottom + 0.3 for box in penalties)])
    paper = Rect(boxes.x - 1, boxes.y - 1.8, boxes.width + 1.3, bottom - boxes.y + 1.8)
    placed = Placed(cutout, warp, paper, _USUAL_PITCH)
    in_order = [*(box for row in rows for box in row), *bonus_cells, *penalties]
    return Pad(placed, rows, in_order, cells_under, len(locks.kinds) > 1)


def _is_whole(grid: Grid) -> bool:
    if len(grid.heights) < len(COLORS) or len(grid.cells) < 0.6 * len(COLORS) * grid.columns:
        return False
    upper, middle, lower = np.diff(grid.heights)
    return bool(abs(upper / lower - 1) < 0.2 and middle < 1.4 * upper)


def _rows(grid: Grid, warp: Warp, locks: Sightings) -> list[list[Rect]]:
    """The last number and the lock often stand apart, so each column is placed by itself."""
    columns, found = grid.on_sheet[:, 0], warp.on_sheet(grid.in_photo)[:, 0]
    xs = [np.median(found[columns == n]) if n in columns else n for n in range(grid.columns)]
    size = np.median(grid.boxes.sizes[list(grid.cells)], axis=0)
    lock_x, lock_size = grid.columns + 0.1, size
    if len(locks.kinds):
        lock_x = np.median(warp.on_sheet(locks.centers)[:, 0])
        lock_size = np.median(locks.sizes, axis=0)
    return [
        [*(Rect.around(float(x), y, *size) for x in xs), Rect.around(float(lock_x), y, *lock_size)]
        for y in grid.heights
    ]


def _side_cells(
    rows: list[list[Rect]], warp: Warp, cells: Sightings
) -> tuple[list[Rect], tuple[int, ...]]:
    """Bonus cells show even by the room that they take between the rows."""
    heights = [row[0].center[1] for row in rows]
    (x, y), (upper, middle, _) = warp.on_sheet(cells.centers).T, np.diff(heights)
    beside = (x > -0.5) & (x < len(rows[0]))
    ends = [*heights[1:], heights[-1] + 1.8]
    under = [beside & (top < y) & (y < end) for top, end in zip(heights, ends, strict=True)]
    if upper < 1.25 * middle:
        return [], tuple(row for row, found in enumerate(under) if found.sum() > 4)
    sizes = cells.sizes[under[0] | under[2]]
    size = np.median(sizes, axis=0) if len(sizes) else (0.7, 0.7)
    middles = (heights[0] + heights[1]) / 2, (heights[2] + heights[3]) / 2
    bonus = [Rect.around(box.center[0], y, *size) for y in middles for box in rows[0][:-1]]
    return bonus, BONUS_ROWS


def _penalties(rows: list[list[Rect]], warp: Warp, seen: Sightings) -> list[Rect] | None:
    """Four alike, evenly in a line or in a square. No boxes if there is any doubt which they are.

    None if they seem to lie above the rows, so that a closer look below would only mislead.
    """
    places, last = warp.on_sheet(seen.centers), rows[-1][0]
    x, y = places.T
    is_below = (y > last.bottom) & (y < last.center[1] + _FOOT)
    # If this pad's own are above its rows, those below are a neighbor's.
    is_above = (y < rows[0][0].y) & (y > rows[0][0].y - _HEAD)
    near = (x > -2.6) & (x < len(rows[0]) + 1.6) & (is_below | is_above)
    likeliest = [n for n in np.argsort(-seen.chances) if near[n]][:10]
    groups = [four for four in map(list, combinations(likeliest, 4)) if _are_even(places[four])]
    weights = [seen.chances[group].sum() for group in groups]
    if max(weights, default=0) < 1.4:
        return []
    rivals = [groups[n] for n, weight in enumerate(weights) if weight > max(weights) - 0.3]
    if not is_below[rivals].all():
        return None
    if len(rivals) > 1:
        return []
    (best,) = rivals
    size, top = np.median(seen.sizes[best], axis=0), y[best].min()
    in_order = sorted(best, key=lambda n: (round((y[n] - top) / size[1]), x[n]))
    return [Rect.around(*places[n], *size) for n in in_order]


def _are_even(places: Points) -> bool:
    along, across = sorted(places.T, key=np.ptp, reverse=True)
    gaps = np.diff(np.sort(along))
    if np.ptp(across) < 0.25:
        return bool(0.3 < gaps.mean() < 1.7 and np.ptp(gaps) < 0.25 * gaps.mean())
    outer = np.r_[gaps[::2], np.diff(np.sort(across))[::2]]
    corners = {(a > along.mean(), b > across.mean()) for a, b in zip(along, across, strict=True)}
    return bool(len(corners) == 4 and outer.max() < 0.15 and np.ptp(along) < 1.7)
