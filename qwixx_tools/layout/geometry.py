"""Where each box of a sheet lies. Everything that draws or reads a sheet takes it from here.

Paper outlives software: once released, a geometry's boxes never move. A new design gets a new
version beside the old one.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.rules.boxes import COLORS, LOCK, PENALTIES, Row, Spot
from qwixx_tools.rules.edition import Edition


class Metrics(NamedTuple):
    """The sizes that tell one geometry from another, in millimeters unless they are type."""

    version: int
    least_digits: float  # points
    text_size: float  # points
    label_width: float
    fewest_columns: int  # shorter rows get wider boxes, so that the sheet keeps its width
    box_height: float  # where nothing but the four rows needs the room
    side_height: float  # of a side row's cells

    @property
    def line(self) -> float:
        """The height of a line of small text."""
        return self.text_size * MM_PER_POINT * 1.25


GEOMETRIES = {
    "standard": Metrics(1, 18, 7.4, 15, 12, 10.6, 7.6),
    # At one and a half times its size, this fills a page with digits of 32 pt and text of 14 pt.
    "large": Metrics(1, 21.4, 9.4, 19, 16, 16, 10),
}

_BOX_WIDTH = 9.0
_BOX_HEIGHT = 10.6
_SECOND_HEIGHT = 4.2
_GAP = 0.7  # between boxes
_PAD = 1.0  # between a box and the edge of its band
_LOCK_GAP = 0.9  # sets the last number and the lock apart
_ROW_GAP = 0.8
_CORNER = 7.5  # kept free in each corner, for the photo reader's markers


class Band(NamedTuple):
    """One row on paper. `boxes` and `seconds` are keyed by number."""

    area: Rect
    label: Rect
    boxes: Mapping[int, Rect]
    seconds: Mapping[int, Rect]
    lock: Rect | None


class Geometry(NamedTuple):
    metrics: Metrics
    width: float
    height: float
    corners: tuple[Rect, ...]  # clockwise from the top left
    logo: Rect
    heading: Rect
    name_line: Rect
    lucky_numbers: Rect | None
    event: Rect
    lock_reminder: Rect
    bracket: Rect
    bands: Mapping[str, Band]
    legend: Rect | None
    tables: tuple[tuple[Rect, range], ...]  # the points table, in tiers if it is long
    penalty_caption: Rect
    penalties: tuple[Rect, ...]
    sums: Mapping[str, Rect]  # colors, then any of the edition's own, penalties and total
    footer: Rect

    @property
    def box(self) -> Rect:
        """One number box. All are of one size."""
        return next(iter(self.bands[COLORS[0]].boxes.values()))

    @property
    def pitch(self) -> float:
        """From one number box to the next."""
        return self.box.width + _GAP

    @property
    def zoom(self) -> float:
        """How much taller its boxes are than the standard ones."""
        return self.box.height / _BOX_HEIGHT

    @property
    def spots(self) -> dict[Spot, Rect]:
        """Everything that can be crossed, row by row from the left."""
        spots = {}
        for name, band in self.bands.items():
            for number, box in band.boxes.items():
                spots[Spot(name, number)] = box
                if number in band.seconds:
                    spots[Spot(name, number, True)] = band.seconds[number]
            if band.lock:
                spots[Spot(name, LOCK)] = band.lock
        return spots | {Spot(PENALTIES, n): box for n, box in enumerate(self.penalties, 1)}

    @property
    def digit_size(self) -> float:
        """In points: as large as leaves two digits some air in a box."""
        return max(self.metrics.least_digits, min(2 * self.box.width, 1.7 * self.box.height))


class _Stack:
    """Hands out full-width strips from the top down."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.y = 0.0

    def take(self, height: float, gap: float = 0) -> Rect:
        strip = Rect(0, self.y + gap, self.width, height)
        self.y = strip.bottom
        return strip


@lru_cache(maxsize=64)
def geometry_of(edition: Edition, name: str = "standard") -> Geometry:
    metrics = GEOMETRIES[name]
    if edition.side_rows or any(map(_has_seconds, edition.color_rows)):
        metrics = metrics._replace(box_height=_BOX_HEIGHT)
    columns = _columns(edition.color_rows[0], metrics)
    stack = _Stack(columns[-1].right + _PAD)

    header = stack.take(_CORNER).inset(_CORNER + 0.5, 0)
    logo, header = header.split_x(19, 1.5)
    heading, name_line = header.split_x(metrics.text_size * 3.6, 1)
    lucky_numbers = None
    if edition.face.lucky_numbers:
        width = min(name_line.width * 0.45, 18 + metrics.text_size * 2.6)
        name_line, lucky_numbers = name_line.split_x(name_line.width - width - 2, 2)

    first_last = columns[-1 - len(edition.color_rows[0].last_numbers)]
    strip, bracket = stack.take(metrics.line, 0.3).split_x(first_last.x)
    event, lock_reminder = strip.split_x(strip.width - metrics.text_size * 5.2, 1)

    bands: dict[str, Band] = {}
    for row in edition.rows.values():
        bands[row.name] = _band(row, columns, stack, metrics, _ROW_GAP if bands else 0.1)
    strips = len(edition.face.legends)
    legend = stack.take(strips * 2 * metrics.line, 0.8) if strips else None

    tables, penalty_caption, penalties = _table_and_penalties(edition, stack, metrics)
    sums = _sums(edition, stack.take(metrics.line + 7, 1.5))
    lines = len(edition.reminders) + 1  # and the end of the game
    footer = stack.take(max(_CORNER, lines * metrics.line), 0.6).inset(_CORNER + 0.5, 0)

    far_x, far_y = stack.width - _CORNER, stack.y - _CORNER
    corners = ((0, 0), (far_x, 0), (far_x, far_y), (0, far_y))
    return Geometry(
        metrics=metrics,
        width=stack.width,
        height=stack.y,
        corners=tuple(Rect(x, y, _CORNER, _CORNER) for x, y in corners),
        logo=logo,
        heading=heading,
        name_line=name_line,
        lucky_numbers=lucky_numbers,
        event=event,
        lock_reminder=lock_reminder,
        bracket=bracket._replace(width=bracket.width - _PAD),
        bands=bands,
        legend=legend,
        tables=tables,
        penalty_caption=penalty_caption,
        penalties=penalties,
        sums=sums,
        footer=footer,
    )


def _columns(row: Row, metrics: Metrics) -> list[Rect]:
    """A box for each number and one for the lock, at the top of the sheet."""
    count = len(row.boxes) + 1
    pitch = (_BOX_WIDTH + _GAP) * max(count, metrics.fewest_columns) / count
    open_boxes = len(row.boxes) - len(row.last_numbers)
    return [
        Rect(metrics.label_width + n * pitch + _LOCK_GAP * (n >= open_boxes), 0, pitch - _GAP, 0)
        for n in range(count)
    ]


def _has_seconds(row: Row) -> bool:
    return any(box.times > 1 for box in row.boxes)


def _band(row: Row, columns: list[Rect], stack: _Stack, metrics: Metrics, gap: float) -> Band:
    height, pad = (metrics.box_height, _PAD) if row.has_lock else (metrics.side_height, 0.2)
    area = stack.take(height + 2 * pad + _has_seconds(row) * (_SECOND_HEIGHT + _GAP), gap)
    cells = [column._replace(y=area.y + pad, height=height) for column in columns]
    if not row.has_lock and not row.counts_for:
        cells = list(cells[0].union(cells[-1]).columns(len(row.boxes), _GAP))
    boxes = dict(zip(row.numbers, cells, strict=False))
    seconds = {
        box.number: Rect(cell.x, cell.bottom + _GAP, cell.width, _SECOND_HEIGHT).inset(1.5, 0)
        for box, cell in zip(row.boxes, cells, strict=False)
        if box.times > 1
    }
    label = area._replace(width=metrics.label_width)
    return Band(area, label, boxes, seconds, cells[-1] if row.has_lock else None)


def _table_and_penalties(
    edition: Edition, stack: _Stack, metrics: Metrics
) -> tuple[tuple[tuple[Rect, range], ...], Rect, tuple[Rect, ...]]:
    pitch = (_BOX_WIDTH + _GAP) * metrics.fewest_columns / 12
    boxes_width = edition.penalties * pitch - _GAP
    side_width = max(boxes_width, 4 * pitch - _GAP)
    table_width = stack.width - side_width - 3
    fitting = int((table_width - metrics.label_width) / (metrics.text_size * 0.62))
    tiers = ceil(edition.most_counted / fitting)
    per_tier = ceil(edition.most_counted / tiers)

    tier_height = metrics.line + 7.4
    table, side = stack.take(tiers * (tier_height + 1) - 1, 1.5).split_x(table_width, 3)
    counts = range(1, edition.most_counted + 1)
    tables = tuple(
        (area, counts[n * per_tier :][:per_tier]) for n, area in enumerate(table.rows(tiers, 1))
    )
    caption, boxes = side._replace(height=tier_height).split_y(metrics.line)
    return tables, caption, boxes._replace(width=boxes_width).columns(edition.penalties, _GAP)


def _sums(edition: Edition, line: Rect) -> dict[str, Rect]:
    weights = dict.fromkeys(COLORS, 1.0)
    weights |= {field.name: field.width for field in edition.face.sum_fields}
    weights |= {"penalties": 1.3, "total": 1.5}
    gap = 4.8 if len(weights) == 6 else 4
    return dict(zip(weights, line.columns(list(weights.values()), gap), strict=True))
