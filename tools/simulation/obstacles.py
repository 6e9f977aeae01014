"""What gets between a sheet and the camera: dice, pencils, fingers and creases."""

from collections.abc import Iterable

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from tools.simulation.hand import PER_MM

SKIN = (205, 150, 125)

_DICE = ((245, 243, 235),) * 2 + ((205, 35, 45), (240, 200, 35), (30, 140, 70), (35, 75, 170))
_DIAGONAL, _CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = (
    [(0, 0)],
    _DIAGONAL,
    [*_DIAGONAL, (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
)


def _rounded(width: float, height: float, radius: float) -> np.ndarray:
    turns = (np.arange(4)[:, None] + np.linspace(0, 1, 6)).ravel() * np.pi / 2
    corners = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 6, 0)
    inner = np.array([width / 2 - radius, height / 2 - radius])
    return corners * inner + radius * np.c_[np.cos(turns), np.sin(turns)]


class Obstacles:
    """Lays things on a picture of paper, and knows what they cover."""

    def __init__(self, paper: np.ndarray, chance: np.random.Generator) -> None:
        self.paper, self.chance = paper, chance
        self.cover = np.zeros(paper.shape[:2], np.uint8)

    def drop_on(self, area: Rect) -> None:
        """One to three dice, a pencil or a finger, somewhere in this area."""
        chance = self.chance
        dice = [self.die] * chance.integers(1, 4)
        for thing in (dice, dice, [self.pencil], [self.finger])[chance.integers(4)]:
            thing(area[:2] + chance.random(2) * area[2:])

    def hidden_shares(self, boxes: Iterable[Rect]) -> list[float]:
        pixels = (np.multiply(box, PER_MM).astype(int) for box in boxes)
        return [self.cover[y : y + high, x : x + wide].mean() for x, y, wide, high in pixels]

    def die(self, center: np.ndarray) -> None:
        chance, side = self.chance, self.chance.uniform(10, 18)
        self._move_to(center)
        color = np.multiply(_DICE[chance.integers(len(_DICE))], chance.uniform(0.8, 1.04, 3) ** 0.5)
        top, lean = _rounded(side, side, side * chance.uniform(0.04, 0.35)), chance.normal(0, 2, 2)
        body = cv2.convexHull(np.float32([*top, *(top + lean)]))[:, 0]
        self._shadow(body)
        self._fill(body, color * chance.uniform(0.55, 0.9))
        self._fill(top, color)
        ink = (25,) * 3 if color.mean() > 215 or chance.random() < 0.25 else (245,) * 3
        size, spread = side * chance.uniform(0.14, 0.23), side * chance.uniform(0.23, 0.29)
        for pip in _PIPS[chance.integers(6)]:
            self._fill(_rounded(size, size, size / 2) + np.multiply(pip, spread), ink)

    def pencil(self, center: np.ndarray) -> None:
        chance = self.chance
        self._move_to(center)
        width, color = chance.uniform(6.5, 10), chance.uniform(10, 250, 3)
        tip = np.array([(0, -width / 2), (-18, 0), (0, width / 2)]) - (chance.uniform(0, 40), 0)
        body = np.add(_rounded(150, width, 0), (tip[0, 0] + 75, 0))
        self._shadow(body)
        self._fill(tip, (225, 190, 145))
        self._fill((tip - tip[1]) * 0.3 + tip[1], (50, 50, 55))
        self._fill(body, color * chance.uniform(0.6, 0.9))
        self._fill(body * (1, 0.4), color)

    def finger(self, center: np.ndarray) -> None:
        chance = self.chance
        self._move_to(center)
        width = chance.uniform(13, 21)
        skin = np.multiply(SKIN, chance.uniform(0.35, 1.15)) * chance.uniform(0.93, 1.07, 3)
        outline = np.add(_rounded(90, width, width / 2), (45 - width / 2, 0))
        self._shadow(outline)
        for share in np.linspace(1, 0.4, 6):
            self._fill(outline * (1, share), skin * (1.2 - 0.4 * share))
        self._fill(_rounded(width * 0.7, width * 0.6, width / 4), skin * 0.7 + (65, 55, 55))

    def _move_to(self, center: np.ndarray) -> None:
        turn = self.chance.uniform(0, 2 * np.pi) if self.chance.random() < 0.85 else 0
        self._center = center
        self._spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])

    def _in_pixels(self, points: np.ndarray) -> np.ndarray:
        return ((points @ self._spin + self._center) * PER_MM).astype(np.int32)

    def _fill(self, points: np.ndarray, color: Iterable[float]) -> None:
        outline = [self._in_pixels(points)]
        cv2.fillPoly(self.paper, outline, [min(int(part), 255) for part in color], cv2.LINE_AA)
        cv2.fillPoly(self.cover, outline, 1)

    def _shadow(self, points: np.ndarray) -> None:
        chance = self.chance
        shade = np.zeros((len(self.paper) // 4, self.paper.shape[1] // 4), np.float32)
        outline = self._in_pixels(points + chance.normal(0, 1.8, 2)) // 4
        cv2.fillPoly(shade, [outline], chance.uniform(0, 0.5))
        _relight(self.paper, 1 - cv2.GaussianBlur(shade, (0, 0), chance.uniform(0.7, 3)))


def crease(paper: np.ndarray, chance: np.random.Generator) -> None:
    """A fold that was smoothed out: a thin line, with one side turned from the light."""
    height, width = paper.shape[:2]
    turn = chance.integers(2) * np.pi / 2 + chance.normal(0, chance.choice([0.03, 0.03, 0.6]))
    x, y = chance.uniform(0.2, 0.8, 2) * (width, height)
    ys, xs = np.ogrid[0:height:2, 0:width:2]
    away = np.float32(((xs - x) * np.cos(turn) + (ys - y) * np.sin(turn)) / PER_MM)
    slope = chance.uniform(0.04, 0.22) * (away > 0) * np.exp(-np.abs(away) / chance.uniform(3, 25))
    line = chance.uniform(0.03, 0.25) * np.exp(-((away / chance.uniform(0.15, 0.4)) ** 2))
    _relight(paper, np.float32(1 - slope - line))


def _relight(paper: np.ndarray, light: np.ndarray) -> None:
    light = cv2.resize((light * 255).astype(np.uint8), paper.shape[1::-1])
    paper[:] = cv2.multiply(paper, cv2.cvtColor(light, cv2.COLOR_GRAY2RGB), scale=1 / 255)
