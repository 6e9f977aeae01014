"""Drawing in millimeters, with whatever typefaces this computer has."""

import os
import re
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from qwixx_tools.bundled import font_file
from qwixx_tools.layout.rect import Rect
from tools.simulation.hand import PER_MM

WHITE, BLACK = np.full(3, 255.0), np.full(3, 20.0)

_NO_DIGITS = ("d05", "symbol", "math", "tamil", "thin", "hairline", "light", "dingbat", "emoji")


@cache
def font_families(for_training: bool) -> list[list[str]]:
    """A fifth of the families are kept out of training, and only those are measured with."""
    families: dict[str, list[str]] = {}
    for file in sorted(Path(os.environ.get("QWIXX_FONTS", "/usr/share/fonts")).rglob("*.[ot]tf")):
        if not any(word in file.name.lower() for word in _NO_DIGITS):
            families.setdefault(re.sub("^pt.*", "pt", file.name[:4].lower()), []).append(str(file))
    chosen = [
        f for name, f in families.items() if bool(zlib.crc32(name.encode()) % 5) == for_training
    ]
    return [*chosen, [str(font_file(bold=True))]] if for_training or not chosen else chosen


class Face(NamedTuple):
    file: str
    stretch: float = 1
    boldness: int = 0


def pick_face(chance: np.random.Generator, families: list[list[str]]) -> Face:
    family = families[chance.integers(len(families))]
    upright = [file for file in family if not re.search("ita|obl", Path(file).name.lower())]
    file = str(chance.choice(upright if upright and chance.random() < 0.8 else family))
    return Face(file, chance.uniform(0.68, 1.1), int(chance.choice([0, 0, 0, 1, 2])))


@lru_cache(maxsize=20_000)
def _letters(file: str, boldness: int, text: str) -> np.ndarray:
    font = ImageFont.truetype(file, 72)
    left, top, right, bottom = font.getbbox(text, stroke_width=boldness)
    image = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, stroke_width=boldness)
    return np.asarray(image)


def mixed(one: np.ndarray, other: np.ndarray, share: float) -> np.ndarray:
    return one + (other - one) * share


class Brush:
    def __init__(self, width: float, height: float, color: np.ndarray) -> None:
        self.pixels = np.empty((int(height * PER_MM), int(width * PER_MM), 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), self.pixels.shape[1::-1], list(map(int, color)), -1)

    def shape(self, points, fill, line=None, width: float = 0.25) -> None:
        outline = [((np.asarray(points) * PER_MM - 0.5) * 16).astype(np.int32)]
        if fill is not None:
            cv2.fillPoly(self.pixels, outline, list(map(int, fill)), cv2.LINE_AA, 4)
        if line is not None:
            thickness = max(round(width * PER_MM - 0.7), 1)
            cv2.polylines(
                self.pixels, outline, True, list(map(int, line)), thickness, cv2.LINE_AA, 4
            )

    def box(self, area: Rect, roundness: float, fill, line=None, width: float = 0.25) -> None:
        """A `roundness` of 0.5 makes a square a circle."""
        radius = roundness * min(area[2:])
        x, y, wide, high = area.inset(radius)
        centers = np.repeat([(x + wide, y + high), (x, y + high), (x, y), (x + wide, y)], 6, 0)
        turns = (np.arange(4)[:, None] + np.linspace(0, 1, 6)).ravel() * np.pi / 2
        self.shape(centers + radius * np.c_[np.cos(turns), np.sin(turns)], fill, line, width)

    def polygon(self, area: Rect, corners: int, turn: float, fill, line=None) -> None:
        turns = turn + np.arange(corners) * 2 * np.pi / corners
        self.shape(area.center + np.c_[np.cos(turns), np.sin(turns)] * area[2:] / 2, fill, line)

    def text(self, text: str, area: Rect, face: Face, color: np.ndarray) -> None:
        """As high as the area, in its middle, and squeezed if it is too wide."""
        letters = _letters(face.file, face.boldness, text)
        width = min(area.height * letters.shape[1] / len(letters) * face.stretch, area.width)
        x, y, wide, high = (
            round(v * PER_MM) for v in Rect.around(*area.center, width, area.height)
        )
        place = self.pixels[max(y, 0) : y + high, max(x, 0) : x + wide]
        if place.size and wide > 0 and high > 0:
            ink = cv2.resize(letters, place.shape[1::-1], interpolation=cv2.INTER_AREA)
            place[:] = mixed(place, color, ink[..., None] / 255)
