"""From a picture to its sheets, in reading order, each read or named as unreadable."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.catalog.edition_numbers import edition_numbered
from qwixx_tools.layout.markers import Code
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.tags import Tag
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.guesses import best_guess
from qwixx_tools.photo.judge import BoxChances, judge
from qwixx_tools.photo.loading import pictures_in
from qwixx_tools.photo.markers import MOST_SHEETS, Found, Marker, axes_of, find_sheets, geometry_for
from qwixx_tools.photo.pad_editions import (
    boxes_in_order,
    editions_of,
    is_like_a_pad,
    misfit_of,
    row_widths,
    spots_in_order,
)
from qwixx_tools.photo.pads import Pad, PadSearch
from qwixx_tools.photo.patches import blur_of
from qwixx_tools.photo.placing import Picture, Placed
from qwixx_tools.photo.straightening import straighten
from qwixx_tools.photo.tags import read_tag
from qwixx_tools.photo.warp import Cutout, reduced
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

_LEAST_MATCH = 0.6
_MOST_MISREAD = 0.5  # of the numbers; with more, boxes were taken for their neighbors
_LEAST_PITCH = 19  # pixels
_MOST_BLUR = 0.07  # pitches
_TO_THE_MIDDLE = ((1, 1), (-1, 1), (-1, -1), (1, -1))  # from each corner
_USUAL_SIZE = (133, 97)
_OVERVIEW = 900  # pixels

_CUT_OFF, _BLURRED, _UNCLEAR = Problem("cut_off"), Problem("blurred"), Problem("unclear")
_FINAL = ("other_edition", "needs_markers", "unclear")  # another look would tell the same


class Seen(NamedTuple):
    """One sheet in a picture. It has either a guess or a problem."""

    center: Points
    down: Points  # from its top edge to its bottom edge
    guess: BestGuess | None = None
    problem: Problem | None = None
    picture: Picture | None = None
    code: Code | None = None  # of its markers
    tag: Tag | None = None
    others: tuple[BestGuess, ...] = ()  # a pad, read as each other edition that it may be
    overview: Cutout | None = None  # the whole picture, to show where an unreadable sheet lies


def read_photo(data: bytes, edition: Edition | None = None) -> Iterator[list[Seen]]:
    """The sheets of a photo, or of each page of a scan.

    `edition` is what pads are said to be, or the user's own that markers may stand for.
    """
    is_empty = True
    for picture in pictures_in(data):
        yield (seen := read_picture(picture, edition))
        is_empty &= not seen
    if is_empty:
        raise InputError(Problem("no_sheet"))


def read_picture(photo: Pixels, edition: Edition | None = None) -> list[Seen]:
    sheets, strays = find_sheets(photo, edition)
    marked = [_read_marked(photo, found, edition) for found in sheets]
    seen = [sheet for sheet, _ in marked]
    glimpses = list(_glimpses(strays, {number for found in sheets for number in found.code.ids}))
    for sheet in _read_pads(photo, [outline for _, outline in marked], edition):
        # Markers may tell of other rules, so a sheet that has lost most of its own is no pad.
        if not any(_same_place(sheet, glimpse) for glimpse in glimpses):
            seen.append(sheet)
        if len(seen) > MOST_SHEETS + 2:
            raise InputError(Problem("many_sheets", most=MOST_SHEETS))
    for glimpse in glimpses:
        if not any(_same_place(glimpse, other) for other in seen):
            seen.append(glimpse)
    if not all(sheet.guess for sheet in seen):
        zoom = min(_OVERVIEW / max(photo.shape), 1)
        overview = Cutout(reduced(photo, zoom), zoom=zoom)
        seen = [sheet if sheet.guess else sheet._replace(overview=overview) for sheet in seen]
    return _in_reading_order(seen)


def _read_marked(photo: Pixels, found: Found, own: Edition | None) -> tuple[Seen, Points]:
    """The sheet, and its outline."""
    if found.problem:
        outline = cv2.convexHull(np.concatenate([marker.points for marker in found.markers]))
        return _glimpse(found.markers, found.problem), outline
    edition = edition_numbered(found.code.edition, own)
    geometry = geometry_for(found.code, own)
    placed, boxes, match = straighten(photo, found.markers, geometry)
    problem = _CUT_OFF if len(found.markers) < 4 else Problem("creased")
    if match < _LEAST_MATCH:
        return _glimpse(found.markers, problem), placed.outline
    seen, verdicts = (
        _locate(placed)._replace(code=found.code),
        _judged(placed, list(boxes.values())),
    )
    if found.code.has_tag and geometry.tag:
        seen = seen._replace(tag=read_tag(placed, geometry.tag.scaled(1 / geometry.pitch)))
    if isinstance(verdicts, Problem):
        return seen._replace(problem=verdicts), placed.outline
    if misfit_of(edition, list(boxes), verdicts).numbers > _MOST_MISREAD:
        return seen._replace(problem=problem), placed.outline
    seen = seen._replace(picture=placed.picture(boxes, geometry))
    guess = best_guess(edition, found.code.rules, list(boxes), verdicts, is_a_pad=False)
    return seen._replace(guess=guess, problem=None if guess else _UNCLEAR), placed.outline


def _read_pads(photo: Pixels, marked: Sequence[Points], named: Edition | None) -> Iterator[Seen]:
    """A pad that cannot be read at one look may be at another, so it is refused only at the end."""
    search, refusals = PadSearch(photo, marked), []
    for ways in search.offers(row_widths(named)):
        for pad in ways:
            seen = _read_pad(pad, named)
            if seen and (seen.guess or (seen.problem and seen.problem.code in _FINAL)):
                search.claim(pad)
                yield seen
                break
            if seen:
                refusals.append((pad, seen))
    yield from (seen for pad, seen in refusals if search.claim(pad))
    yield from (_locate(placed)._replace(problem=_CUT_OFF) for placed in search.unclaimed())


def _read_pad(pad: Pad, named: Edition | None) -> Seen | None:
    """None for rows of boxes that neither fit an edition nor end in locks."""
    seen, verdicts = _locate(pad.placed), _judged(pad.placed, boxes_in_order(pad))
    if isinstance(verdicts, Problem):
        return seen._replace(problem=verdicts) if pad.has_locks else None
    found = editions_of(pad, verdicts, named)
    if not isinstance(found, Problem):
        return _read_as(found, pad, verdicts)
    if found.code in _FINAL:
        return seen._replace(problem=found)
    beyond = pad.rows[0][0].moved(-1, 0), pad.rows[0][-1].moved(1, 0)
    is_whole = pad.has_locks or all(map(pad.placed.is_in_view, beyond))
    problem = found if is_whole else _CUT_OFF
    return seen._replace(problem=problem) if is_like_a_pad(pad, verdicts) else None


def _read_as(editions: Sequence[Edition], pad: Pad, verdicts: BoxChances) -> Seen:
    seen, spots = _locate(pad.placed), list(spots_in_order(editions[0]))
    guess, *others = (
        best_guess(one, Rules.OFFICIAL, spots, verdicts, is_a_pad=True) for one in editions
    )
    if not guess:
        return seen._replace(problem=_UNCLEAR)
    picture = pad.placed.picture(dict(zip(spots, boxes_in_order(pad), strict=False)), None)
    return seen._replace(guess=guess, picture=picture, others=tuple(filter(None, others)))


def _locate(placed: Placed) -> Seen:
    top_left, top_right, bottom_right, bottom_left = outline = placed.outline
    return Seen(outline.mean(0), (bottom_left + bottom_right - top_left - top_right) / 2)


def _judged(placed: Placed, boxes: list[Rect]) -> BoxChances | Problem:
    if not all(map(placed.is_in_view, boxes)):
        return _CUT_OFF
    patches = placed.patches(boxes)
    if placed.warp.pitch_at(placed.area.center) < _LEAST_PITCH or blur_of(patches) > _MOST_BLUR:
        return _BLURRED
    nearer = [box.moved(0.02, 0.02).inset(box.width / 25, box.height / 25) for box in boxes]
    farther = [box.moved(-0.02, -0.02).inset(-box.width / 25, -box.height / 25) for box in boxes]
    return judge([patches, placed.patches(nearer), placed.patches(farther)])


def _glimpses(strays: Sequence[Marker], ids: set[int]) -> Iterator[Seen]:
    """Any pattern can pass for one marker, so it counts only beside another, or with a known id."""
    for marker in strays:
        glimpse = _glimpse([marker], _CUT_OFF)
        partners = (
            _glimpse([other], _CUT_OFF) for other in strays if other.corner != marker.corner
        )
        if marker.id in ids or any(_same_place(glimpse, partner) for partner in partners):
            yield glimpse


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
