"""From a picture to its sheets, in reading order, each read or named as unreadable."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.catalog.edition_numbers import edition_numbered
from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.layout.markers import Code
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.tags import Tag
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.guesses import best_guess
from qwixx_tools.photo.judge import BoxChances, blur_of, cut_patches, judge
from qwixx_tools.photo.loading import pictures_in
from qwixx_tools.photo.markers import MOST_SHEETS, Found, Marker, find_sheets, straighten
from qwixx_tools.photo.pad_editions import editions_of, is_like_a_pad, misfit_of, spots_in_order
from qwixx_tools.photo.pads import Pad, PadSearch
from qwixx_tools.photo.placing import Cutout, Picture, Placed, reduced
from qwixx_tools.photo.tags import read_tag
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition

_LEAST_MATCH = 0.6
_MOST_MISREAD = 0.5  # of the numbers; with more, boxes were taken for their neighbors
_LEAST_PITCH = 19  # pixels
_MOST_BLUR = 0.07  # pitches
_OVERVIEW = 900  # pixels

_CUT_OFF, _BLURRED, _UNCLEAR = Problem("cut_off"), Problem("blurred"), Problem("unclear")
_FINAL = ("other_edition", "needs_markers", "unclear")  # another look would tell the same


class Seen(NamedTuple):
    """One sheet in a picture. It has either readings or a problem."""

    center: Points
    down: Points  # from its top edge to its bottom edge
    problem: Problem | None = None
    readings: Sequence[BestGuess] = ()  # as each edition that it may be, the likeliest first
    picture: Picture | None = None
    code: Code | None = None  # of its markers
    tag: Tag | None = None
    overview: Cutout | None = None  # the whole picture, to show where an unreadable sheet lies

    @property
    def guess(self) -> BestGuess | None:
        return self.readings[0] if self.readings else None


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
    code, markers, geometry = found
    if isinstance(geometry, Problem):
        outline = cv2.convexHull(np.concatenate([marker.points for marker in markers]))
        return _glimpse(markers, geometry), outline
    placed, boxes, match = straighten(photo, markers, geometry)
    problem = _CUT_OFF if len(markers) < 4 else Problem("creased")
    if match < _LEAST_MATCH:
        return _glimpse(markers, problem), placed.outline
    seen = _seen_at(placed.outline)._replace(code=code)
    if code.has_tag and geometry.tag:
        seen = seen._replace(tag=read_tag(placed, geometry.tag.scaled(1 / geometry.pitch)))
    edition, verdicts = edition_numbered(code.edition, own), _judged(placed, list(boxes.values()))
    if isinstance(verdicts, Problem):
        seen = seen._replace(problem=verdicts)
    elif misfit_of(edition, list(boxes), verdicts).numbers > _MOST_MISREAD:
        seen = seen._replace(problem=problem)
    elif guess := best_guess(edition, code.rules, list(boxes), verdicts, is_a_pad=False):
        seen = seen._replace(readings=[guess], picture=placed.picture(boxes, geometry))
    else:
        seen = seen._replace(problem=_UNCLEAR)
    return seen, placed.outline


def _read_pads(photo: Pixels, marked: Sequence[Points], named: Edition | None) -> Iterator[Seen]:
    """A pad that cannot be read at one look may be at another, so it is refused only at the end."""
    search, refusals = PadSearch(photo, marked), []
    editions = filter(None, (load_edition("classic"), load_edition("longo"), named))
    for ways in search.offers({len(edition.color_rows[0].boxes) for edition in editions}):
        for pad in ways:
            seen = _read_pad(pad, named)
            if seen and (not seen.problem or seen.problem.code in _FINAL):
                search.claim(pad)
                yield seen
                break
            if seen:
                refusals.append((pad, seen))
    yield from (seen for pad, seen in refusals if search.claim(pad))
    yield from (_seen_at(outline, _CUT_OFF) for outline in search.unclaimed())


def _read_pad(pad: Pad, named: Edition | None) -> Seen | None:
    """None for rows of boxes that neither fit an edition nor end in locks."""
    outline, verdicts = pad.placed.outline, _judged(pad.placed, pad.boxes)
    if isinstance(verdicts, Problem):
        return _seen_at(outline, verdicts) if pad.has_locks else None
    found = editions_of(pad, verdicts, named)
    if isinstance(found, Problem):
        if found.code in _FINAL:
            return _seen_at(outline, found)
        beyond = pad.rows[0][0].moved(-1, 0), pad.rows[0][-1].moved(1, 0)
        is_whole = pad.has_locks or all(map(pad.placed.is_in_view, beyond))
        problem = found if is_whole else _CUT_OFF
        return _seen_at(outline, problem) if is_like_a_pad(pad, verdicts) else None
    spots = list(spots_in_order(found[0]))
    guesses = [best_guess(one, Rules.OFFICIAL, spots, verdicts, is_a_pad=True) for one in found]
    if not guesses[0]:
        return _seen_at(outline, _UNCLEAR)
    picture = pad.placed.picture(dict(zip(spots, pad.boxes, strict=False)), None)
    return _seen_at(outline)._replace(readings=list(filter(None, guesses)), picture=picture)


def _seen_at(outline: Points, problem: Problem | None = None) -> Seen:
    top_left, top_right, bottom_right, bottom_left = outline
    return Seen(outline.mean(0), (bottom_left + bottom_right - top_left - top_right) / 2, problem)


def _judged(placed: Placed, boxes: list[Rect]) -> BoxChances | Problem:
    if not all(map(placed.is_in_view, boxes)):
        return _CUT_OFF
    cut = partial(cut_patches, placed.cutout.pixels, placed.in_cutout)
    patches = cut(boxes)
    if placed.warp.pitch_in(placed.area) < _LEAST_PITCH or blur_of(patches) > _MOST_BLUR:
        return _BLURRED
    nearer = [box.moved(0.02, 0.02).inset(box.width / 25, box.height / 25) for box in boxes]
    farther = [box.moved(-0.02, -0.02).inset(-box.width / 25, -box.height / 25) for box in boxes]
    return judge([patches, cut(nearer), cut(farther)])


def _glimpses(strays: Sequence[Marker], ids: set[int]) -> Iterator[Seen]:
    """Any pattern can pass for one marker, so it counts only beside another, or with a known id."""
    for marker in strays:
        glimpse = _glimpse([marker])
        partners = (_glimpse([other]) for other in strays if other.corner != marker.corner)
        if marker.id in ids or any(_same_place(glimpse, partner) for partner in partners):
            yield glimpse


def _glimpse(markers: Sequence[Marker], problem: Problem = _CUT_OFF) -> Seen:
    """Roughly where a sheet lies that cannot be read, so that it keeps its place in the order."""
    centers, downs = zip(*(marker.rough_place for marker in markers), strict=True)
    return Seen(np.mean(centers, 0), np.mean(downs, 0), problem)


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
    return [sheet for line in lines for sheet in sorted(line, key=lambda one: one.center @ across)]
