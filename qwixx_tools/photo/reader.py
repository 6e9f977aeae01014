"""From a picture to its sheets, in reading order, each read or named as unreadable."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.blanks import Blank, blank_for, in_pixels
from qwixx_tools.photo.loading import pictures_in
from qwixx_tools.photo.locating import Found, Marker, axes_of, find_sheets
from qwixx_tools.photo.network import judge
from qwixx_tools.photo.patches import cut_patches
from qwixx_tools.photo.straightening import straighten
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition

SURE = 0.99  # a box is in doubt unless it is this likely crossed, or this likely not

_HIDDEN = 0.3
_MOST_DOUBTS = 12
_LEAST_MATCH = 0.7
_LEAST_DETAIL = 2.0  # pixels a millimeter
_MOST_BLUR = 0.7  # millimeters
_TO_THE_MIDDLE = ((1, 1), (-1, 1), (-1, -1), (1, -1))  # from each corner
_USUAL_SIZE = (133, 97)

_CUT_OFF = Problem("cut_off")


class Seen(NamedTuple):
    """One sheet in a picture. It has either a guess or a problem."""

    center: Points
    down: Points  # from its top edge to its bottom edge
    guess: BestGuess | None = None
    problem: Problem | None = None
    blank: Blank | None = None
    pixels: Pixels | None = None  # straightened, like the blank's


def read_photo(data: bytes, own: Edition | None = None) -> list[Seen]:
    """Every sheet in a photo or in a PDF's pages. `own` is a user's own edition."""
    seen = [sheet for picture in pictures_in(data) for sheet in read_picture(picture, own)]
    if not seen:
        raise InputError(Problem("no_sheet"))
    return seen


def read_picture(picture: Pixels, own: Edition | None = None) -> list[Seen]:
    sheets, strays = find_sheets(picture, own)
    seen = [_read(picture, found, own) for found in sheets]
    ids = {number for found in sheets for number in found.code.ids}
    for marker in strays:
        # Any pattern can pass for one marker, so it takes a twin to count as part of a sheet.
        glimpse = _glimpse([marker], _CUT_OFF)
        partners = (
            _glimpse([other], _CUT_OFF) for other in strays if other.corner != marker.corner
        )
        real = marker.id in ids or any(_same_place(glimpse, partner) for partner in partners)
        if real and not any(_same_place(glimpse, other) for other in seen):
            seen.append(glimpse)
    return _in_reading_order(seen)


def _read(picture: Pixels, found: Found, own: Edition | None) -> Seen:
    if found.problem:
        return _glimpse(found.markers, found.problem)
    blank = blank_for(found.code, own)
    straight = straighten(picture, found.markers, blank)
    if straight.match < _LEAST_MATCH:
        return _glimpse(found.markers, _CUT_OFF if len(found.markers) < 4 else Problem("creased"))
    top_left, top_right, bottom_right, bottom_left = straight.corners
    down = (bottom_left + bottom_right - top_left - top_right) / 2
    seen = Seen(straight.corners.mean(0), down)

    boxes = (map(round, in_pixels(area)) for area in blank.spots.values())
    if not all(
        straight.inside[y : y + high, x : x + wide].mean() > 0.9 for x, y, wide, high in boxes
    ):
        return seen._replace(problem=_CUT_OFF)
    patches = cut_patches(straight.pixels, blank)
    if straight.detail < _LEAST_DETAIL or patches.blur > _MOST_BLUR:
        return seen._replace(problem=Problem("blurred"))

    crossed, doubts = set(), {}
    for spot, (chance, hidden) in zip(blank.spots, judge(patches.boxes).tolist(), strict=True):
        if chance > 0.5 and hidden < 0.5:
            crossed.add(spot)
        if hidden > _HIDDEN or 1 - SURE < chance < SURE:
            doubts[spot] = 0.5 if hidden >= 0.5 else chance
    if len(doubts) > _MOST_DOUBTS:
        return seen._replace(problem=Problem("unclear"))
    guess = BestGuess(blank.edition, found.code.rules, frozenset(crossed), doubts)
    pixels = cv2.convertScaleAbs(straight.pixels, alpha=250)
    return seen._replace(guess=guess.without_idle_doubts(), blank=blank, pixels=pixels)


def _glimpse(markers: Sequence[Marker], problem: Problem) -> Seen:
    """Roughly where a sheet lies that cannot be read, so that it keeps its place in the order."""
    centers, downs = [], []
    for marker in markers:
        axes = axes_of(marker.points)
        inward = np.multiply(_TO_THE_MIDDLE[marker.corner], _USUAL_SIZE) / 2
        centers.append(marker.center + inward @ axes)
        downs.append(axes[1] * _USUAL_SIZE[1])
    return Seen(np.mean(centers, 0), np.mean(downs, 0), problem=problem)


def _same_place(one: Seen, other: Seen) -> bool:
    return bool(np.hypot(*(one.center - other.center)) < 0.6 * np.hypot(*other.down))


def _in_reading_order(sheets: list[Seen]) -> list[Seen]:
    """Line by line as the sheets lie, or as the photo does where they face different ways."""
    if not sheets:
        return []
    heights = [np.hypot(*sheet.down) for sheet in sheets]
    down = np.mean([sheet.down / height for sheet, height in zip(sheets, heights, strict=True)], 0)
    down = down / np.hypot(*down) if np.hypot(*down) > 0.8 else np.array([0, 1])
    across = np.array([down[1], -down[0]])
    lines: list[list[Seen]] = []
    for sheet in sorted(sheets, key=lambda sheet: float(sheet.center @ down)):
        if not lines or (sheet.center - lines[-1][0].center) @ down > 0.55 * np.median(heights):
            lines.append([])
        lines[-1].append(sheet)
    return [
        s for line in lines for s in sorted(line, key=lambda sheet: float(sheet.center @ across))
    ]
