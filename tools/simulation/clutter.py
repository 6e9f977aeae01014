"""What else lies on a table: calendars, keyboards, other games' sheets, text and dice."""

import numpy as np

from qwixx_tools.layout.rect import Rect
from tools.simulation.brush import BLACK, WHITE, Brush, mixed, pick_face

_TEXTS = (
    lambda chance, n: str(n + 1),
    lambda chance, n: str(chance.integers(1, 100)),
    lambda chance, n: chr(65 + chance.integers(26)),
    lambda chance, n: str(chance.integers(1, 10)) if chance.random() < 0.4 else " ",
    lambda chance, n: " ",
)


def draw_clutter(chance: np.random.Generator, families: list[list[str]]) -> np.ndarray:
    width, height = chance.uniform(120, 170), chance.uniform(85, 130)
    brush = Brush(width, height, WHITE - chance.uniform(0, 50, 3))
    face = pick_face(chance, families)
    for area in Rect(0, 0, width, height).inset(4).rows(chance.integers(1, 3), 4):
        if chance.random() < 0.25:
            for line in area.rows(chance.integers(4, 12), 3):
                words = "".join(chance.choice(list("  aeinorst dlm128"), 36))
                brush.text(words, line, face, chance.uniform(0, 150, 3))
            continue
        pitch, gap = chance.uniform(7, 16), chance.uniform(0, 2.5)
        across, down = int(area.width / pitch), int(area.height / pitch / chance.uniform(0.8, 1.3))
        text, roundness = _TEXTS[chance.integers(len(_TEXTS))], chance.choice([0, 0.2, 0.5])
        ground, fill = (mixed(WHITE, chance.uniform(0, 255, 3), chance.random()) for _ in range(2))
        colorful = chance.choice(["", "rows", "cells"])
        brush.box(area, 0, ground)
        for row, line in enumerate(area.rows(max(down, 1), gap)):
            fill = chance.uniform(60, 255, 3) if colorful == "rows" else fill
            for column, cell in enumerate(line.columns(across, gap)):
                fill = chance.uniform(60, 255, 3) if colorful == "cells" else fill
                brush.box(cell, roundness, fill, BLACK if gap < 1.2 else None)
                label = cell.inset(cell.width / 6, cell.height / 3.5)
                ink = BLACK if fill.mean() > 110 else WHITE
                brush.text(text(chance, row * across + column), label, face, ink)
    for _ in range(chance.integers(7)):
        die = Rect.around(chance.uniform(0, width), chance.uniform(0, height), 15)
        brush.box(die, 0.2, chance.uniform(0, 255, 3))
        brush.box(die.inset(6), 0.5, WHITE)
    return brush.pixels
