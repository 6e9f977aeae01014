"""What the judge is shown of each box."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Pixels, Points

SIDE = 40

_MARGIN = 0.124  # pitches around a box, as crosses and circles overshoot
_INSIDE = slice(9, -9, 2)


def cut_patches(
    picture: Pixels, seen_at: Callable[[Points], Points], boxes: Iterable[Rect]
) -> Pixels:
    """Each box and its margin, stretched to a square."""
    areas = np.array([box.inset(-min(_MARGIN, box.width / 5, box.height / 5)) for box in boxes])
    corners = areas[:, None, :2] + areas[:, None, 2:] * [(0, 0), (1, 0), (0, 1), (1, 1)]
    steps = (np.arange(SIDE) + 0.5) / SIDE
    shares = np.c_[1 - steps, steps]
    weights = np.kron(shares, shares).astype(np.float32)
    where = (weights @ seen_at(corners).astype(np.float32)).reshape(-1, SIDE, 2)
    strip = cv2.remap(
        picture, where[..., 0], where[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return strip.reshape(-1, SIDE, SIDE, 3)


def lighting(patches: Pixels) -> Pixels:
    """For each of one sheet's boxes: the color of its own paper, and what white would be there."""
    inside = patches[:, _INSIDE, _INSIDE].reshape(len(patches), -1, 3)
    paper = np.quantile(inside, 0.8, axis=1) + 4
    # Tinted boxes of all four colors show between them what white is.
    cast = np.quantile(paper / paper.max(1, keepdims=True), 0.85, axis=0)
    white = cast * (paper / cast).max(1, keepdims=True)
    return np.stack([paper, white], 1).astype(np.float32)


def layers(patches: Pixels, light: Pixels) -> Pixels:
    """Six channels: the colors, and how much darker than the box they are, faint ink enlarged."""
    pixels = patches.transpose(0, 3, 1, 2).astype(np.float32, order="C") + 4
    darker = 1 - pixels / light[:, 0, :, None, None]
    colors = np.minimum(pixels / light[:, 1, :, None, None], 1.5) * 2 - 1.4
    return np.concatenate([darker / (np.abs(darker) + 0.2), colors], 1)


def blur_of(patches: Pixels) -> float:
    """Roughly in pitches. More blur takes least from the edges that are blurred already."""
    gray = cv2.cvtColor(patches.reshape(-1, SIDE, 3), cv2.COLOR_RGB2GRAY).astype(np.float32)
    slopes = (np.abs(np.diff(cv2.GaussianBlur(gray, (0, 0), blur)[::2])) for blur in (0.5, 2))
    sharp, soft = (np.quantile(slope, 0.98) + 0.01 for slope in slopes)
    return float(2 / max((sharp / soft) ** 2 - 1, 0.01) ** 0.5 * (1 + 2 * _MARGIN) / SIDE)
