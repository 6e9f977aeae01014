"""The rings, frames and symbols by which a pad's special boxes might be shown."""

import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.rules.basics import Box
from tools.simulation.brush import BLACK, WHITE, Brush, Face, mixed

_LOOKS = {
    "chain": ("ring",),
    "step": ("frame", "frame", "frame", "badge", "shade"),
    "double": ("twice", "twice", "times two", "badge"),
    "symbol": ("outline", "outline", "backdrop", "badge"),
}
_SYMBOLS = {
    "circle": (24, 0),
    "diamond": (4, 0),
    "square": (4, np.pi / 4),
    "octagon": (8, np.pi / 8),
}


def _outline(symbol: str, area: Rect, points: int) -> np.ndarray:
    """Any other symbol is a star with so many points."""
    corners, turn = _SYMBOLS.get(symbol, (2 * points, -np.pi / 2))
    turns = turn + np.arange(corners) * 2 * np.pi / corners
    reach = np.full(corners, 1.2 if symbol == "square" else 1.0)
    if symbol not in _SYMBOLS:
        reach[1::2] = 0.58
    return area.center + np.c_[np.cos(turns), np.sin(turns)] * reach[:, None] * area[2:] / 2


class Signs:
    """One design's, the same in every box."""

    def __init__(self, brush: Brush, chance: np.random.Generator, face: Face, roundness: float):
        self.brush, self.face, self.roundness = brush, face, roundness
        self.looks = {kind: str(chance.choice(looks)) for kind, looks in _LOOKS.items()}
        self.ink = chance.choice(["black", "gray", "own", "any"], p=[0.55, 0.15, 0.2, 0.1])
        self.gray, self.any_ink = WHITE * chance.uniform(0.25, 0.55), chance.uniform(0, 190, 3)
        self.width = np.exp(chance.uniform(np.log(0.2), np.log(0.9)))
        self.size, self.small = chance.uniform(0.84, 1.16), chance.uniform(0.24, 0.4)
        self.corner = np.array([(0, 1), (1, 1), (1, -1), (-1, -1), (-1, 1)][chance.integers(5)])
        self.is_filled, self.is_oval, self.has_badge = chance.random(3) < (0.3, 0.3, 0.25)
        self.points, self.shade = int(chance.choice([5, 5, 6, 8])), chance.uniform(0.25, 0.55)

    def draw(self, box: Box, cell: Rect, digits: Rect, fill: np.ndarray, own: np.ndarray) -> Rect:
        """Gives the room that is left for the box's number."""
        brush, badge, ink = self.brush, box.badges[0], self._ink(own)
        kind = badge.name if badge.name in _LOOKS else "step" if box.frame else "symbol"
        look, symbol = self.looks[kind], badge.icon if kind == "symbol" else "star"
        around = self._around(cell)
        if look == "ring":
            ring = _outline("circle", around, 0)
            brush.shape(ring, WHITE if self.is_filled else None, ink, self.width)
        elif look == "frame":
            frame = cell.inset((1 - self.size) * 3)
            brush.box(frame, self.roundness, None, ink, self.width + 0.3)
        elif look == "shade":
            brush.box(cell, self.roundness, mixed(fill, ink, self.shade * 0.7), ink, self.width)
        elif look == "outline":
            shape = _outline(symbol, around, self.points)
            brush.shape(shape, WHITE if self.is_filled else None, ink, min(self.width, 0.6))
            digits = digits.inset(digits.width / 10, digits.height / 12)
        elif look == "backdrop":
            brush.shape(_outline(symbol, around, self.points), mixed(fill, ink, self.shade))
        elif look == "twice":
            digits = digits.inset(digits.width / 5, digits.height / 6)
            apart = cell.width / 4.6, cell.height / 4.8 * self.corner[0]
            brush.text(str(box.number), digits.moved(*apart), self.face, own)
            return digits.moved(-apart[0], -apart[1])
        if look in ("badge", "times two") or (look == "frame" and self.has_badge):
            side = cell.height * self.small
            place = Rect.around(
                *(cell.center + self.corner * np.subtract(cell[2:], side) / 2), side
            )
            if look == "times two":
                brush.text("x2", place.inset(-side / 6, side / 8), self.face, ink)
            else:
                brush.shape(_outline(symbol, place, self.points), ink)
            return digits.inset(0, digits.height / 10).moved(0, -self.corner[1] * cell.height / 9)
        return digits

    def link(self, upper: Rect, lower: Rect, own: np.ndarray) -> None:
        top, bottom = sorted((self._around(upper).bottom, self._around(lower).y))
        line = Rect(upper.center[0] - self.width, top, 2 * self.width, bottom - top)
        self.brush.box(line, 0, self._ink(own))

    def _around(self, cell: Rect) -> Rect:
        size = cell[2:] if self.is_oval else (min(cell[2:]),) * 2
        return Rect.around(*cell.center, *np.multiply(size, self.size))

    def _ink(self, own: np.ndarray) -> np.ndarray:
        inks = {"black": BLACK, "gray": self.gray, "any": self.any_ink}
        return inks.get(self.ink, mixed(own, BLACK, 0.55))
