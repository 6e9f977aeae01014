"""What the network is shown of each box: the photo, the blank, and what a hand has added."""

from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.photo.arrays import Pixels
from qwixx_tools.photo.blanks import SCALE, Blank, in_pixels

SIDE = 40
CHANNELS = 6

_MARGIN = 1.2  # millimeters around a box, as crosses and circles overshoot
_BLURS = (0.4, 0.7, 1.0, 1.35, 1.8, 2.4, 3.2)  # pixels
_FAINTEST = 0.06


class Patches(NamedTuple):
    boxes: Pixels  # box, row, column, channel
    blur: float  # of the photo, in millimeters


def cut_patches(pixels: Pixels, blank: Blank) -> Patches:
    areas = np.array([in_pixels(area.inset(-_MARGIN)) for area in blank.spots.values()], np.float32)
    steps = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE
    xs = np.broadcast_to((areas[:, :1] + areas[:, 2:3] * steps)[:, None], (len(areas), SIDE, SIDE))
    ys = np.broadcast_to((areas[:, 1:2] + areas[:, 3:] * steps)[..., None], xs.shape)
    maps = [(axis - 0.5).reshape(-1, SIDE) for axis in (xs, ys)]

    def cut(picture: Pixels) -> Pixels:
        return cv2.remap(picture, maps[0], maps[1], cv2.INTER_LINEAR)

    photo, ideal = cut(pixels), cv2.cvtColor(blank.pixels, cv2.COLOR_RGB2GRAY)
    gray = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    blur = max(_BLURS, key=lambda blur: _likeness(gray, cut(cv2.GaussianBlur(ideal, (0, 0), blur))))
    expected = _as_printed(cut(cv2.GaussianBlur(blank.pixels, (0, 0), blur)), photo)
    added = expected - photo

    # A pencil's cross is as faint as a pen's erased one, so ink is measured by this player's own.
    darker = cv2.blur(cv2.cvtColor(added, cv2.COLOR_RGB2GRAY), (2, 2)).reshape(-1, SIDE, SIDE)
    darkest = np.quantile(darker[:, 8:-8, 8:-8], 0.95, axis=(1, 2))
    usual = max(float(np.sort(darkest)[-8:-1].mean()), _FAINTEST)
    layers = [
        np.clip(added / usual, -2.5, 2.5),
        1 - gray[..., None],
        1 - cv2.cvtColor(expected, cv2.COLOR_RGB2GRAY)[..., None],
        np.full((*gray.shape, 1), 2 * usual, np.float32),
    ]
    return Patches(np.concatenate(layers, 2).reshape(-1, SIDE, SIDE, CHANNELS), blur / SCALE)


def _likeness(one: Pixels, other: Pixels) -> float:
    return float(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0])


def _as_printed(ideal: Pixels, photo: Pixels) -> Pixels:
    """The blank in the colors that this printer and camera made of it."""
    ink = 1 - ideal.reshape(-1, 3)
    terms = np.concatenate([ink, ink * ink, np.ones((len(ink), 1), np.float32)], 1)
    known, seen = terms[::7].astype(np.float64), photo.reshape(-1, 3)[::7]
    weights = np.ones((len(known), 1))
    for _ in range(3):
        weighted = (known * weights).T
        fit = np.linalg.solve(weighted @ known + 0.05 * np.eye(terms.shape[1]), weighted @ seen)
        # Marks are the outliers, and must not pull the fit.
        weights = 1 / (1 + ((known @ fit - seen) ** 2).mean(1, keepdims=True) / 0.06**2)
    return np.asarray((terms @ fit.astype(np.float32)).reshape(photo.shape))
