"""Finding boxes in a picture, whoever designed them and whatever is written in them."""

from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.photo import networks
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Spot

KINDS = ("number", "lock", "penalty", "side")

# A pitch is the distance from one box to the next, here in pixels.
LEAST_PITCH = 10.5  # boxes are found from this to a little over twice as much
CLOSE_PITCH = 21  # at which small boxes are found too, if the rows are level
STRIDE = 4  # pixels for each of the network's answers


class Sightings(NamedTuple):
    """Boxes in a picture: an entry for each in every array."""

    kinds: Points  # places in KINDS
    chances: Points
    centers: Points
    steps: Points  # to the next box of its row, or to the one before
    sizes: Points

    def where(self, chosen: Points) -> "Sightings":
        return Sightings(*(values[chosen] for values in self))

    def of(self, *kinds: str, least_chance: float = 0.25) -> "Sightings":
        is_wanted = np.isin(self.kinds, [KINDS.index(kind) for kind in kinds])
        return self.where(is_wanted & (self.chances >= least_chance))


def kind_of(spot: Spot) -> str:
    if spot.row == PENALTIES:
        return "penalty"
    if spot.second or spot.row not in COLORS:
        return "side"
    return "lock" if spot.number == LOCK else "number"


def layers(pixels: Pixels) -> Pixels:
    """Each color against the brightness around it, which no shadow changes."""
    around = cv2.blur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (41, 41)).astype(np.float32)
    return np.asarray(
        (pixels.transpose(2, 0, 1) + np.float32(8)) * (2 / (around + 8)) - 2, order="C"
    )


def find_boxes(pixels: Pixels) -> Sightings:
    below, beside = (-side % (2 * STRIDE) for side in pixels.shape[:2])
    padded = cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    (answer,) = networks.run("finder", layers(padded)[None])
    odds, measures = answer[: len(KINDS)], answer[len(KINDS) :]
    best = odds.max(0)
    rows, columns = np.nonzero(
        (best > -2.5) & (best == cv2.dilate(best, np.ones((3, 3), np.uint8)))
    )
    x, y, cosine, sine, *logs = measures[:, rows, columns]
    pitch, width, height = CLOSE_PITCH * np.exp(logs)
    angle = np.arctan2(sine, cosine) / 2  # doubled, as a row looks the same from either end
    return Sightings(
        odds[:, rows, columns].argmax(0),
        networks.chance(best[rows, columns]),
        (np.c_[columns + x, rows + y] + 0.5) * STRIDE - 0.5,
        np.c_[np.cos(angle), np.sin(angle)] * pitch[:, None],
        np.c_[width, height],
    )
