"""Judging a sheet's boxes by a patch of each, with no knowledge of how it was printed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo import networks
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.rules.basics import COLORS, LOCK, Spot
from qwixx_tools.rules.edition import Edition

NUMBERS = 17  # from 0, which stands for none
A_LOCK = 1
SIDE = 40  # of a patch, in pixels

_MARGIN = 0.124  # pitches around a box, as crosses and circles overshoot
_INSIDE = slice(9, -9, 2)


class BoxChances(NamedTuple):
    """Chances, with a line for each box."""

    crossed: Points
    crossed_over_sign: Points  # if it is known to have a sign, which may look like a mark
    hidden: Points
    sign: Points  # a badge, a ring or a frame is printed in it
    numbers: Points
    colors: Points


def printed_in(edition: Edition, spot: Spot) -> tuple[bool, int, int]:
    """What the judge should see of a box's print. A color of -1 is none."""
    if spot.row not in COLORS or spot.second:
        return False, 0, -1
    if spot.number == LOCK:
        return False, A_LOCK, COLORS.index(spot.row)
    box = edition.rows[spot.row].box(spot.number)
    return bool(box.badges or box.frame), box.number, COLORS.index(box.color or spot.row)


def judge(views: Sequence[Pixels]) -> BoxChances:
    """All the boxes of one sheet together: a faint pencil is as pale as an erased pen.

    Each view has them cut a little differently, which evens out the network's whims.
    """
    answer = np.mean([networks.run("judge", layers(view, lighting(view))) for view in views], 0)
    numbers, colors = map(_softmax, np.split(answer[:, 4:], [NUMBERS], 1))
    crossed, crossed_over_sign, hidden, sign = networks.chance(answer[:, :4]).T
    return BoxChances(crossed, crossed_over_sign, hidden, sign, numbers, colors)


def _softmax(log_odds: Points) -> Points:
    odds = np.exp(log_odds - log_odds.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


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
