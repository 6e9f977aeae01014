"""A player's hand: crosses, slashes, circles, scribbles, skip lines and erasures."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.rules.basics import LOCK, PENALTIES, Spot

PER_MM = 8  # pixels
KINDS = ("cross", "slash", "circle", "scribble")
REAL = "real cross"

_INKS = (
    (0.1, 0.1, 0.12),
    (0.08, 0.15, 0.6),
    (0.08, 0.15, 0.6),
    (0.75, 0.1, 0.12),
    (0.1, 0.45, 0.25),
)


class Tool(NamedTuple):
    pencil: bool
    strength: float  # how much light a stroke takes, from 0 to 1
    width: float  # millimeters
    color: tuple[float, float, float]


def pick_tool(chance: np.random.Generator) -> Tool:
    if chance.random() < 0.65:
        return Tool(True, chance.uniform(0.2, 0.6), chance.uniform(0.35, 0.7), (0, 0, 0.03))
    ink = _INKS[chance.integers(len(_INKS))]
    return Tool(False, chance.uniform(0.6, 0.95), chance.uniform(0.3, 0.8), ink)


def load_real_crosses(folder: Path) -> list[np.ndarray]:
    """Each scan as ink from 0 to 1, cut to its own extent."""
    crosses = []
    for file in sorted(folder.glob("*.png")):
        ink = 1 - cv2.imread(str(file), cv2.IMREAD_GRAYSCALE).astype(np.float32) / 255
        ink = np.clip(ink / np.quantile(ink[ink > 0.15], 0.9), 0, 1)
        x, y, width, height = cv2.boundingRect((ink > 0.3).astype(np.uint8))
        crosses.append(ink[y : y + height, x : x + width])
    return crosses


def pick_crosses(spots: Sequence[Spot], chance: np.random.Generator) -> set[Spot]:
    """Roughly as on finished sheets: rows that thin out to the right, and a few locks."""
    crossed = set()
    for row in dict.fromkeys(spot.row for spot in spots):
        boxes = [s for s in spots if s.row == row and s.number != LOCK and not s.second]
        if row == PENALTIES:
            crossed.update(boxes[: chance.choice(5, p=[0.3, 0.3, 0.2, 0.1, 0.1])])
            continue
        locks = Spot(row, LOCK) in spots and chance.random() < 0.2
        reach = len(boxes) - 1 if locks else chance.integers(3, len(boxes))
        share = chance.uniform(0.6 if locks else 0.35, 0.9)
        crossed.update(box for box in boxes[:reach] if chance.random() < share)
        if locks:
            crossed.add(boxes[-1])
            if chance.random() < 0.8:
                crossed.add(Spot(row, LOCK))
    seconds = [s for s in spots if s.second and s._replace(second=False) in crossed]
    return crossed | {spot for spot in seconds if chance.random() < 0.4}


class Hand:
    """Writes on a picture of paper, at PER_MM pixels a millimeter."""

    def __init__(
        self, paper: np.ndarray, chance: np.random.Generator, kind: str, real: Sequence[np.ndarray]
    ) -> None:
        self.paper, self.chance, self.kind, self.real = paper, chance, kind, real
        self.tool = pick_tool(chance)
        self.size = chance.uniform(0.6, 1.0)  # of a mark, by its box
        self.backward = chance.random() < 0.3
        # Graphite shines where it mirrors a lamp.
        self.glare = chance.uniform(0.2, 0.55) if chance.random() < 0.15 else 0
        self.glare_at = chance.random(2) * paper.shape[1::-1]

    def fill(
        self,
        boxes: dict[Spot, Rect],
        crossed: set[Spot],
        erased: float = 0.01,
        varied: bool = False,
    ) -> None:
        """With `varied`, the player also changes pens and kinds of mark now and then."""
        chance, usual = self.chance, (self.tool, self.kind)
        other = (pick_tool(chance), chance.choice(KINDS)) if varied else usual
        if chance.random() < 0.6:
            self._strike_skipped(boxes, crossed)
        for spot, box in boxes.items():
            self.tool, self.kind = other if chance.random() < 0.2 else usual
            if spot in crossed:
                self._mark(box, chance.uniform(0.8, 1.1))
            elif chance.random() < erased:
                self.tool = usual[0]
                self._mark(box, chance.uniform(0.1, 0.3), smudged=True)
            elif chance.random() < 0.02:
                dot = np.add(box.center, chance.uniform(-0.4, 0.4, 2) * box[2:])
                self._draw([dot + chance.normal(0, 0.25, (2, 2))], 1)

    def _strike_skipped(self, boxes: dict[Spot, Rect], crossed: set[Spot]) -> None:
        chance, in_one_go = self.chance, self.chance.random() < 0.5
        for row in dict.fromkeys(spot.row for spot in boxes if spot.row != PENALTIES):
            spots = [spot for spot in boxes if spot.row == row and not spot.second]
            last = max((n for n, spot in enumerate(spots) if spot in crossed), default=0)
            # Some strike out the rest of a row that another player has locked.
            last = len(spots) if chance.random() < 0.1 else last
            runs: list[Rect] = []
            for n, spot in enumerate(spots[:last]):
                if spot not in crossed:
                    joins = in_one_go and n and spots[n - 1] not in crossed
                    runs.append(runs.pop().union(boxes[spot]) if joins else boxes[spot])
            for run in runs:
                y = run.center[1] + chance.normal(0, 0.08) * run.height
                rise = np.clip(chance.normal(0, 0.07) * min(run.width, 14), -1.6, 1.6)
                left = run.x + chance.uniform(-0.8, 1.6)
                right = run.right - chance.uniform(-0.8, 1.6)
                self._draw([self._stroke((left, y + rise / 2), (right, y - rise / 2), 0.3)], 1)

    def _mark(self, box: Rect, pressure: float, smudged: bool = False) -> None:
        chance = self.chance
        center = np.add(box.center, chance.normal(0, 0.06, 2) * box[2:])
        half = np.multiply(box[2:], 0.5 * self.size * chance.uniform(0.85, 1.15, 2))
        if self.kind == REAL:
            size = np.maximum(half * 2 * PER_MM * 1.1, 4).astype(int)
            ink = self.real[chance.integers(len(self.real))]
            ink = cv2.resize(ink, tuple(size), interpolation=cv2.INTER_AREA)
            self._press(
                np.pad(ink, 12), (center * PER_MM - size / 2 - 12).astype(int), pressure, smudged
            )
        else:
            strokes = getattr(self, f"_{self.kind}")()
            self._draw([center + stroke * half for stroke in strokes], pressure, smudged)

    def _stroke(self, start: Sequence[float], end: Sequence[float], bend: float) -> np.ndarray:
        along = np.linspace(0, 1, 9)[:, None]
        bow = self.chance.normal(0, bend, 2) * 4 * along * (1 - along)
        return np.add(start, np.subtract(end, start) * along) + bow

    def _diagonal(self, sign: int) -> np.ndarray:
        ends = np.array([(-sign, 1), (sign, -1)]) * self.chance.uniform(0.65, 1.2, (2, 1))
        return self._stroke(*(ends + self.chance.normal(0, 0.15, (2, 2))), 0.1)

    def _cross(self) -> list[np.ndarray]:
        one, other = self._diagonal(1), self._diagonal(-1)
        if self.chance.random() < 0.15:  # without lifting the pen
            return [one, other, self._stroke(one[0], other[-self.chance.integers(2)], 0.15)]
        return [one, other]

    def _slash(self) -> list[np.ndarray]:
        return [self._diagonal(-1 if self.backward else 1)]

    def _circle(self) -> list[np.ndarray]:
        chance = self.chance
        turn = chance.uniform(0, 7) + np.linspace(0, chance.uniform(5.5, 7.6), 28)
        radius = np.linspace(*chance.uniform(0.9, 1.1, 2), 28) * (0.5 + 0.5 * self.size) / self.size
        radius *= 0.9 + 0.06 * np.sin(2 * turn + chance.uniform(0, 7))
        return [np.c_[np.cos(turn), np.sin(turn)] * radius[:, None]]

    def _scribble(self) -> list[np.ndarray]:
        chance = self.chance
        turns, angle = chance.integers(5, 15), chance.uniform(0, np.pi)
        zigzag = np.c_[np.linspace(-0.8, 0.8, turns), 0.8 * (-1) ** np.arange(turns)]
        spin = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        return [(zigzag + chance.normal(0, 0.12, zigzag.shape)) @ spin]

    def _draw(self, strokes: list[np.ndarray], pressure: float, smudged: bool = False) -> None:
        points = np.concatenate(strokes) * PER_MM
        corner = points.min(0).astype(int) - 14
        ink = np.zeros(tuple(points.max(0).astype(int) - corner + 14)[::-1], np.uint8)
        width = self.tool.width * PER_MM
        for stroke in strokes:
            line = ((stroke * PER_MM - corner) * 16).astype(np.int32)
            tone = int(255 * self.chance.uniform(0.8, 1))
            cv2.polylines(ink, [line], False, tone, max(round(width - 0.7), 1), cv2.LINE_AA, 4)
        self._press(ink.astype(np.float32) / 255, corner, pressure, smudged)

    def _press(self, ink: np.ndarray, corner: np.ndarray, pressure: float, smudged: bool) -> None:
        chance, tool = self.chance, self.tool
        ink = ink * cv2.resize(
            chance.uniform(0.75, 1.15, (4, 4)).astype(np.float32), ink.shape[::-1]
        )
        if tool.pencil:
            ink = ink * chance.uniform(0.6, 1.4, ink.shape).astype(np.float32)
        if smudged:
            ink = 0.7 * cv2.GaussianBlur(ink, (0, 0), 1.2) + 0.7 * cv2.GaussianBlur(ink, (0, 0), 5)
        x, y = np.maximum(corner, 0)
        place = self.paper[y : corner[1] + ink.shape[0], x : corner[0] + ink.shape[1]]
        ink = ink[y - corner[1] :, x - corner[0] :][: place.shape[0], : place.shape[1], None]
        taken = np.clip(ink * tool.strength * pressure, 0, 1) * (1 - np.float32(tool.color))
        away = np.hypot(*(corner - self.glare_at)) / (50 * PER_MM)
        sheen = 255 * self.glare * np.exp(-(away**2)) if tool.pencil else 0
        place[:] = place * (1 - taken) + sheen * taken
