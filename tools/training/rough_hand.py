"""More ways to write than the measuring hand has, so that the judge meets no surprise."""

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from tools.simulation.hand import KINDS, PER_MM, Hand, Tool, pick_tool


class RoughHand(Hand):
    def __init__(self, paper: np.ndarray, chance: np.random.Generator) -> None:
        kind = str(chance.choice(KINDS, p=[0.7, 0.12, 0.09, 0.09]))
        super().__init__(paper, chance, kind, ())
        self.size, self.haste = chance.uniform(0.5, 1.15), chance.choice([0.3, 1, 1, 1.5])
        # A blunt or smeared pencil is as soft as an erased one, so that softness proves nothing.
        softness = chance.uniform(0.3, 1)
        self.softness = softness if chance.random() < 0.55 else 0
        self.strengths: dict[Rect, float] = {}  # of each mark, erased or not
        pick = chance.random()
        self.is_stamped = pick > 0.96  # by a program, each cross like the last
        if self.is_stamped:
            color = chance.uniform(0, 1, 3) * chance.integers(2)
            self.tool = Tool(False, 1, chance.uniform(0.4, 1.8), tuple(color - color.min()))
        elif pick < 0.1:  # a felt-tip of any color
            color = chance.uniform(0, 1, 3)
            if chance.random() >= 0.5:
                color = np.zeros(3)
            self.tool = Tool(False, 1, chance.uniform(0.7, 1.7), tuple(color - color.min()))
        elif pick < 0.45:  # faint pencil is where there is most to learn
            self.tool = Tool(
                True, chance.uniform(0.18, 0.4), chance.uniform(0.25, 0.8), (0, 0, 0.03)
            )
        else:
            self.tool = pick_tool(chance)

    def _mark(self, box: Rect, pressure: float, smudged: bool = False) -> None:
        chance = self.chance
        self.strengths[box] = self.tool.strength * pressure
        if self.is_stamped:
            arms = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * min(self.size, 0.95) / 2
            self._draw(list(box.center + arms * box[2:]), pressure, smudged)
            return
        # Nobody writes smaller for a small box.
        overshoot = chance.uniform(0, 0.6)
        if box.width < 7:
            box = box.inset(-overshoot)
        if self.kind != "cross" or self.haste < 1:
            super()._mark(box, pressure, smudged)
            return
        center = np.add(box.center, chance.normal(0, 0.06, 2) * box[2:])
        half = np.multiply(box[2:], 0.5 * self.size * chance.uniform(0.85, 1.2, 2))
        strokes = self._hasty_cross()
        points = np.concatenate(strokes)
        middle, extent = (points.max(0) + points.min(0)) / 2, np.ptp(points, axis=0) / 2
        self._draw_unevenly(
            [center + (s - middle) / extent * half for s in strokes], pressure, smudged
        )

    def _hasty_cross(self) -> list[np.ndarray]:
        """Arms of any length and slant, with hooks where the pen was not lifted."""
        chance, strokes = self.chance, []
        for slant in (
            np.radians([45, 135]) + chance.normal(0, 0.14 * self.haste, 2) + chance.normal(0, 0.12)
        ):
            way = np.array([np.cos(slant), np.sin(slant)])
            arms = np.exp(chance.normal(0, 0.28 * self.haste, 2))
            strokes.append(self._stroke(-way * arms[0], way * arms[1], 0.09 * self.haste))
        ends = [stroke[-chance.integers(2)] for stroke in strokes]
        if chance.random() < 0.25:
            strokes.append(self._stroke(*ends, 0.25))
        if chance.random() < 0.25:
            strokes.append(self._stroke(ends[0], ends[0] + (ends[1] - ends[0]) * 0.35, 0.1))
        if chance.random() < 0.12:
            strokes.append(strokes[0] + chance.normal(0, 0.12, 2))
        return strokes

    def _draw_unevenly(self, strokes: list[np.ndarray], pressure: float, smudged: bool) -> None:
        """Strokes that thin out, fade and skip."""
        chance, points = self.chance, np.concatenate(strokes) * PER_MM
        corner = points.min(0).astype(int) - 14
        ink = np.zeros(tuple(points.max(0).astype(int) - corner + 14)[::-1], np.uint8)
        smear = self.softness * chance.uniform(0.1, 1)
        width = self.tool.width * PER_MM * np.exp(chance.normal(0, 0.28)) + smear * chance.uniform(
            0, 7
        )
        for stroke in strokes:
            line = ((stroke * PER_MM - corner) * 16).astype(int).tolist()
            weights = np.linspace(1.1, chance.uniform(0.5, 1.1), len(line) - 1)[
                :: chance.choice([-1, 1])
            ]
            for start, end, weight in zip(line, line[1:], weights, strict=False):
                tone = (
                    255
                    * min(weight + 0.1, 1)
                    * (chance.uniform(0.2, 0.7) if chance.random() < 0.15 else 1)
                )
                cv2.line(
                    ink, start, end, int(tone), max(round(width * weight - 0.7), 1), cv2.LINE_AA, 4
                )
        shades = ink.astype(np.float32) / 255
        if smear:
            gaps = cv2.resize(chance.normal(1, 0.45, (9, 9)).astype(np.float32), ink.shape[::-1])
            shades = cv2.GaussianBlur(shades * gaps.clip(0.1, 1), (0, 0), 0.3 + 2.6 * smear)
        self._press(shades, corner, pressure, smudged)
