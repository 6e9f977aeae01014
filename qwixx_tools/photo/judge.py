"""Judging a sheet's boxes, with no knowledge of how it was printed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qwixx_tools.photo import networks
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.patches import layers, lighting
from qwixx_tools.rules.boxes import COLORS, LOCK, Spot
from qwixx_tools.rules.edition import Edition

NUMBERS = 17  # from 0, which stands for none
A_LOCK = 1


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
