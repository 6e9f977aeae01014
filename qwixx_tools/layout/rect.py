"""Rectangles in millimeters, with y running down the page."""

from collections.abc import Sequence
from typing import NamedTuple

MM_PER_POINT = 25.4 / 72


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float | None = None) -> "Rect":
        height = width if height is None else height
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, x: float, y: float | None = None) -> "Rect":
        y = x if y is None else y
        return Rect(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def moved(self, x: float, y: float) -> "Rect":
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def scaled(self, factor: float) -> "Rect":
        return Rect(*(value * factor for value in self))

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def split_x(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """A left part of this width, and the rest."""
        rest = Rect(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return Rect(self.x, self.y, width, self.height), rest

    def split_y(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """A top part of this height, and the rest."""
        rest = Rect(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return Rect(self.x, self.y, self.width, height), rest

    def columns(self, weights: int | Sequence[float], gap: float = 0) -> tuple["Rect", ...]:
        """Side-by-side parts: this many equal ones, or in these proportions."""
        weights = [1] * weights if isinstance(weights, int) else weights
        unit = (self.width - gap * (len(weights) - 1)) / sum(weights)
        parts, rest = [], self
        for weight in weights:
            part, rest = rest.split_x(unit * weight, gap)
            parts.append(part)
        return tuple(parts)

    def rows(self, count: int, gap: float = 0) -> tuple["Rect", ...]:
        height = (self.height - gap * (count - 1)) / count
        return tuple(
            Rect(self.x, self.y + n * (height + gap), self.width, height) for n in range(count)
        )
