"""Where each box of a sheet lies. Everything that draws or reads a sheet takes it from here.

Paper outlives software: once released, a geometry's boxes never move. A new design gets a new
version beside the old one.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from qwixx_tools.layout import tags
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Row, Spot, points_for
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
    marker: float = 6.6
    head: float = 7.5
    penalty_height: float = 7.4
    sum_height: float = 7  # under its caption
    table_size: float = 9.4  # points, where there is room
    tag_dot: float = 0  # from one dot of a named sheet's tag to the next

    @property
    def line(self) -> float:
        """The height of a line of small text."""
        return self.text_size * MM_PER_POINT * 1.25


_STANDARD = Metrics(1, 18, 7.4, 15, 12, 10.6, 7.6)
# At one and a half times its size, this fills a page with digits of 32 pt and text of 14 pt.
_LARGE = Metrics(1, 21.4, 9.4, 19, 16, 16, 10)

LATEST = 2
SIZES = ("standard", "large")
GEOMETRIES = {
    (1, "standard"): _STANDARD,
    (1, "large"): _LARGE,
    (2, "standard"): _STANDARD._replace(
        version=2, label_width=14.2, marker=6, head=6.9, sum_height=5.1, tag_dot=1.25
    ),
    (2, "large"): _LARGE._replace(
        version=2,
        label_width=17.1,
        marker=5.6,
        head=6.9,
        penalty_height=10.6,
        sum_height=5.4,
        table_size=13.4,
        tag_dot=1.1,
    ),
}

_BOX_WIDTH = 9.0
_BOX_HEIGHT = 10.6
_SECOND_HEIGHT = 4.2
_GAP = 0.7  # between boxes
_PAD = 1.0  # between a box and the edge of its band
_LOCK_GAP = 0.9  # sets the last number and the lock apart
_ROW_GAP = 0.8
_QUIET = 0.9  # kept free beside a marker
_ARROW = 4.2  # all that starts a row whose name is at its end
_DIGIT = 0.53 * MM_PER_POINT  # its width, for each point of its size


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
    head: Rect  # between the markers: the logo, the name, and what else is this sheet's alone
    strip: Rect  # the edition, the event and what a lock needs
    bracket: Rect
    bands: Mapping[str, Band]
    legend: Rect | None
    tables: tuple[tuple[Rect, range], ...]  # the points table, in tiers if it is long
    penalty_caption: Rect
    penalties: tuple[Rect, ...]
    sums: Mapping[str, Rect]  # colors, then any of the edition's own, penalties and total
    footer: Rect
    tag: Rect | None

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
def geometry_of(edition: Edition, size: str = "standard", version: int = LATEST) -> Geometry:
    metrics = GEOMETRIES[version, size]
    if edition.side_rows or any(map(_has_seconds, edition.color_rows)):
        metrics = metrics._replace(box_height=_BOX_HEIGHT)
    if version > 1 and metrics.box_height == _BOX_HEIGHT:
        metrics = metrics._replace(penalty_height=min(metrics.penalty_height, 9))
    elif version > 1 and edition.face.legends:
        metrics = metrics._replace(box_height=15)
    columns, label, width = _columns(edition, metrics)
    stack, corner = _Stack(width), metrics.marker + _QUIET

    head = stack.take(metrics.head).inset(corner + 0.5, 0)
    first_last = columns[-1 - len(edition.color_rows[0].last_numbers)]
    strip, bracket = stack.take(metrics.line, 0.3).split_x(first_last.x)

    bands: dict[str, Band] = {}
    for row in edition.rows.values():
        gap = _ROW_GAP if bands else 0.1
        bands[row.name] = _band(row, columns, label, stack, metrics, gap)
    strips = len(edition.face.legends)
    legend = stack.take(strips * 2 * metrics.line, 0.8) if strips else None

    # From version 2 on, all the counting lies on one panel.
    rim = _PAD if version > 1 else 0
    stack.y += rim / 2
    tables, penalty_caption, penalties = _table_and_penalties(edition, stack, metrics, rim)
    sums = stack.take(metrics.line + metrics.sum_height, 1.5 - rim / 2).inset(rim, 0)
    lines = len(edition.reminders) + 1  # and the end of the game
    least_height = corner if version == 1 else 0
    footer = stack.take(max(least_height, lines * metrics.line), 0.6 + 0.7 * rim)
    tag = None
    if dot := metrics.tag_dot:
        height = tags.ROWS * dot
        tag = Rect.around(*stack.take(height, 0.3).center, tags.COLUMNS * dot, height)

    return Geometry(
        metrics=metrics,
        width=stack.width,
        height=stack.y,
        head=head,
        strip=strip,
        bracket=bracket._replace(width=columns[-1].right - bracket.x),
        bands=bands,
        legend=legend,
        tables=tables,
        penalty_caption=penalty_caption,
        penalties=penalties,
        sums=_sums(edition, sums),
        footer=footer.inset(corner + 0.5, 0),
        tag=tag,
    )


def table_weights(counts: range) -> list[float]:
    """The width of each column of a points table in digits, with room to tell it from the next."""
    return [max(len(str(points_for(count))), 1.5) + 1.1 for count in counts]


def fitting_size(width: float, counts: range) -> float:
    """The largest type of a points table whose columns are this wide together."""
    return width / sum(table_weights(counts)) / _DIGIT


def _columns(edition: Edition, metrics: Metrics) -> tuple[list[Rect], Rect, float]:
    """At the top of the sheet: each number's box and the lock's, the label, and the whole width."""
    row = edition.color_rows[0]
    count = len(row.boxes) + 1
    pitch = (_BOX_WIDTH + _GAP) * max(count, metrics.fewest_columns) / count
    open_boxes = len(row.boxes) - len(row.last_numbers)
    columns = [Rect(metrics.label_width + n * pitch, 0, pitch - _GAP, 0) for n in range(count)]
    columns[open_boxes:] = [column.moved(_LOCK_GAP, 0) for column in columns[open_boxes:]]
    label, width = Rect(0, 0, metrics.label_width, 0), columns[-1].right + _PAD
    if metrics.version == 1:
        return columns, label, width
    width += max(metrics.box_height - columns[-1].width, 0) / 2  # for the band's round end
    if edition.mixes_colors:
        # Such a row is named for its lock, and may start in any color.
        columns = [column.moved(_ARROW - label.width, 0) for column in columns]
        label = Rect(columns[-1].right, 0, width - columns[-1].right, 0)
    return columns, label, width


def _has_seconds(row: Row) -> bool:
    return any(box.times > 1 for box in row.boxes)


def _band(
    row: Row, columns: list[Rect], label: Rect, stack: _Stack, metrics: Metrics, gap: float
) -> Band:
    height, pad = (metrics.box_height, _PAD) if row.has_lock else (metrics.side_height, 0.2)
    for_seconds = _SECOND_HEIGHT + _GAP if _has_seconds(row) else 0
    area = stack.take(height + 2 * pad + for_seconds, gap)
    cells = [column._replace(y=area.y + pad, height=height) for column in columns]
    if not row.has_lock and not row.counts_for:
        cells = list(cells[0].union(cells[-1]).columns(len(row.boxes), _GAP))
    boxes = dict(zip(row.numbers, cells, strict=False))
    seconds = {
        box.number: Rect(cell.x, cell.bottom + _GAP, cell.width, _SECOND_HEIGHT).inset(1.5, 0)
        for box, cell in zip(row.boxes, cells, strict=False)
        if box.times > 1
    }
    label = label._replace(y=area.y, height=area.height)
    lock = cells[-1]
    if metrics.version > 1:
        lock = Rect.around(*lock.center, min(lock.width, lock.height))
    return Band(area, label, boxes, seconds, lock if row.has_lock else None)


def _table_and_penalties(
    edition: Edition, stack: _Stack, metrics: Metrics, rim: float
) -> tuple[tuple[tuple[Rect, range], ...], Rect, tuple[Rect, ...]]:
    pitch = (_BOX_WIDTH + _GAP) * metrics.fewest_columns / 12
    boxes_width = edition.penalties * pitch - _GAP
    side_width = max(boxes_width, 4 * pitch - _GAP)
    table_width = stack.width - side_width - 3 - rim
    counts, room = range(1, edition.most_counted + 1), table_width - metrics.label_width
    if metrics.version == 1:
        tiers = ceil(len(counts) / int(room / (metrics.text_size * 0.62)))
    else:
        tiers = ceil(metrics.text_size / fitting_size(room, counts))
    per_tier = ceil(len(counts) / tiers)

    tier_height = metrics.line + metrics.penalty_height
    height = tiers * (tier_height + 1) - 1
    if metrics.version > 1 and tiers > 1:
        height = max(tier_height, tiers * (2.15 * metrics.line + 1) - 1)
    table, side = stack.take(height, 1.5).inset(rim, 0).split_x(table_width, 3 - rim)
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
