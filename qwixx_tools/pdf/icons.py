"""The small pictures on a sheet, each drawn to fill a square."""

from collections.abc import Sequence
from math import cos, pi, radians, sin

from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE, Shape, Theme
from qwixx_tools.pdf.pen import Pen, Point


def _ring(corners: int, turn: float, *radii: float) -> list[Point]:
    angles = [turn + 2 * pi * n / corners for n in range(corners)]
    reach = radii * corners
    return [(0.5 + r * sin(a), 0.5 - r * cos(a)) for a, r in zip(angles, reach, strict=False)]


# In a unit square, and sized so that all look equally heavy.
_OUTLINES: dict[str, list[Point]] = {
    "triangle": [(0.5, 0.02), (1.03, 0.94), (-0.03, 0.94)],
    "square": [(0.08, 0.08), (0.92, 0.08), (0.92, 0.92), (0.08, 0.92)],
    "diamond": _ring(4, 0, 0.56),
}


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    """Between two angles, in degrees clockwise from the top."""
    angles = (radians(start + (end - start) * n / 12) for n in range(13))
    return [(x + radius * sin(angle), y - radius * cos(angle)) for angle in angles]


_STAIRS = [(0, 3), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0), (3, 0), (3, 3)]

# Rewards are named for the shapes on the publisher's pad. Three of those stand for rows here, so
# we draw a moon, a bolt, a heart, a plus and a star.
_SYMBOLS: dict[str, list[Point]] = {
    "circle": [*_arc(0.5, 0.5, 0.5, 105, 345), *_arc(0.72, 0.28, 0.43, 300, 150)],
    "diamond": [(0.68, -0.06), (0.1, 0.6), (0.44, 0.6), (0.32, 1.06), (0.9, 0.4), (0.56, 0.4)],
    "square": [*_arc(0.27, 0.35, 0.27, -135, 58), *_arc(0.73, 0.35, 0.27, -58, 135), (0.5, 0.98)],
    "octagon": [
        (0.5 + reach * sin(radians(quarter + turn)), 0.5 - reach * cos(radians(quarter + turn)))
        for quarter in range(0, 360, 90)
        for turn, reach in ((-18, 0.5), (18, 0.5), (45, 0.22))
    ],
    "star": [(x, y + 0.02) for x, y in _ring(10, 0, 0.58, 0.26)],
    "stairs": [(x / 3, y / 3) for x, y in _STAIRS],
}


def _within(area: Rect, points: list[Point]) -> list[Point]:
    return [(area.x + x * area.width, area.y + y * area.height) for x, y in points]


def draw_shape(
    pen: Pen, shape: Shape, area: Rect, fill: str, stroke: str | None = None, width: float = 0.25
) -> None:
    if shape == "circle":
        pen.circle(area.inset(area.width * 0.02), fill, stroke, width)
    else:
        inner = area.inset(width / 2) if stroke else area
        pen.polygon(_within(inner, _OUTLINES[shape]), fill, stroke, width)


def draw_symbol(pen: Pen, symbol: str, area: Rect, color: str) -> None:
    pen.polygon(_within(area, _SYMBOLS[symbol]), color)


def draw_lock(pen: Pen, area: Rect, color: str) -> None:
    """In outline, so that a pencil cross shows on top of it."""
    x, y, size, _ = area
    line = size * 0.1
    shackle = Rect(x + size * 0.24, y, size * 0.52, size * 0.8)
    pen.rect(shackle, None, color, line, radius=size)
    body = Rect(x + size * 0.08, y + size * 0.4, size * 0.84, size * 0.6)
    pen.rect(body, WHITE, color, line, radius=size * 0.1)
    pen.line(_within(area, [(0.5, 0.63), (0.5, 0.77)]), color, line * 1.3)


def draw_chevron(pen: Pen, area: Rect, color: str, width: float) -> None:
    pen.line(_within(area, [(0, 0), (1, 0.5), (0, 1)]), color, width)


def draw_down_arrow(pen: Pen, area: Rect, color: str) -> None:
    pen.line(_within(area, [(0.5, 0.05), (0.5, 0.95)]), color, area.width * 0.17)
    pen.line(_within(area, [(0.1, 0.55), (0.5, 0.95), (0.9, 0.55)]), color, area.width * 0.17)


def draw_cross(pen: Pen, area: Rect, color: str, width: float, dash: Sequence[float] = ()) -> None:
    pen.line(_within(area, [(0, 0), (1, 1)]), color, width, dash)
    pen.line(_within(area, [(1, 0), (0, 1)]), color, width, dash)


def draw_pips(pen: Pen, area: Rect, face: int, color: str) -> None:
    spots = [(0, 0)] if face % 2 else []
    for across, down in [(-1, 1), (1, 1), (1, 0)][: face // 2]:
        spots += [(across, down), (-across, -down)]
    for x, y in _within(area, [(0.5 + 0.25 * x, 0.5 + 0.25 * y) for x, y in spots]):
        pen.circle(Rect.around(x, y, area.width * 0.18), color)


def draw_row_shapes(pen: Pen, area: Rect, theme: Theme) -> None:
    """The four rows' shapes side by side, as an ornament."""
    for (color, shape), cell in zip(SHAPES.items(), area.columns(len(SHAPES)), strict=True):
        palette, size = theme.rows[color], min(cell.width * 0.74, cell.height)
        spot = Rect.around(*cell.center, size)
        draw_shape(pen, shape, spot, palette.band, palette.outline, size * 0.07)
