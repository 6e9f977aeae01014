"""A theme picks colors and one of the geometries. It never moves a box."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

LineStyle = Literal["solid", "dashed", "dotted", "double"]
Shape = Literal["circle", "triangle", "square", "diamond"]

WHITE = "#ffffff"

# The same in every theme, so that a player who cannot see the colors learns them once.
SHAPES: Mapping[str, Shape] = {
    "red": "circle",
    "yellow": "triangle",
    "green": "square",
    "blue": "diamond",
}


class Palette(NamedTuple):
    """The look of one color's row."""

    band: str
    label: str  # text on the band
    digit: str  # text on white
    outline: str
    line: LineStyle

    @property
    def is_pale(self) -> bool:
        """So that a copier loses the band, and only outlines show the row."""
        return contrast(self.band, WHITE) < 3


class Theme(NamedTuple):
    name: str
    summary: str
    geometry: str
    light: bool  # thinner lines and digits, to save ink
    ink: str
    soft_ink: str
    panel: str
    rows: Mapping[str, Palette]
    smallest_digits: float  # in points on paper; a count per page that undercuts them is refused
    smallest_text: float
    file: str | None = None

    @property
    def panel_outline(self) -> str | None:
        return self.ink if self.panel == WHITE else None


def contrast(one: str, other: str) -> float:
    """The WCAG 2 contrast ratio of two `#rrggbb` colors, from 1 to 21."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def mixed(one: str, other: str, share: float) -> str:
    """`one`, with this share of `other` in it."""
    parts = zip(channels(one), channels(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in parts).hex()


def _luminance(color: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def channels(color: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255
