"""Finding our own sheets: which markers belong to one, and from them where its boxes lie."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.catalog.edition_numbers import edition_numbered, number_of
from qwixx_tools.catalog.editions import built_in_numbers
from qwixx_tools.layout.geometry import GEOMETRIES, Geometry, geometry_of
from qwixx_tools.layout.markers import IDS_PER_CORNER, Code, decode, marker_areas
from qwixx_tools.layout.markers import KINDS as KINDS_OF_SHEET
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.finder import KINDS, Sightings, kind_of
from qwixx_tools.photo.placing import Placed, cutout_for
from qwixx_tools.photo.warp import Warp, affine_between, corners_of, perspective_between
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.rules.edition import Edition

MOST_SHEETS = 24  # in one picture

_SIDE = 6.3  # millimeters, roughly
_FIRST_TRY, _RETRIES = 2000, (3400, 1000)  # the picture's longer side, in pixels
_SURE_SIDE = 30  # markers this many pixels wide are not missed
_SLACK = 0.3  # how far off a marker may lie from where another predicts it, by their distance
_CORNER_SIDES = corners_of(Rect(0, 0, 1, 1))  # each corner's side of the sheet
_USUAL_SIZE = (133, 97)

_GOOD_MATCH = 0.85
_NEAR = 0.4  # pitches from where a box should be
_ON_THE_SPOT = 0.15
_REACH = 3.2  # from the boxes that are known, to those that are looked for next


def _axes_of(corners: Points) -> Points:
    """A millimeter across a marker and one down it, in the picture's pixels."""
    a, b, c, d = corners
    return np.asarray(np.array([b - a + c - d, d - a + c - b]) / (2 * _SIDE))


class Marker(NamedTuple):
    id: int
    points: Points  # its four corners, clockwise from its top left

    @property
    def corner(self) -> int:
        return self.id // IDS_PER_CORNER

    @property
    def center(self) -> Points:
        return np.asarray(self.points.mean(0))

    @property
    def side(self) -> float:
        return float(cv2.contourArea(self.points) ** 0.5)

    @property
    def rough_place(self) -> tuple[Points, Points]:
        """The center of its sheet and the way down it, were that of the usual size."""
        axes, inward = _axes_of(self.points), (0.5 - _CORNER_SIDES[self.corner]) * _USUAL_SIZE
        return self.center + inward @ axes, axes[1] * _USUAL_SIZE[1]

    def offset_to(self, other: "Marker") -> Points:
        """Where `other` lies, in millimeters along the sheet, going by both markers' own shape."""
        axes = _axes_of((self.points + other.points) / 2).T
        return np.asarray(np.linalg.lstsq(axes, other.center - self.center)[0])


class Found(NamedTuple):
    code: Code
    markers: tuple[Marker, ...]
    geometry: Geometry | Problem  # or why this code cannot be read here


def _geometry_for(code: Code, own: Edition | None) -> Geometry | Problem:
    if (code.version, code.size) not in GEOMETRIES:
        return Problem("newer", part="layout")
    try:
        return geometry_of(edition_numbered(code.edition, own), code.size, code.version)
    except InputError as error:
        return error.found


def find_sheets(picture: Pixels, own: Edition | None) -> tuple[list[Found], list[Marker]]:
    """The sheets in a picture, and the markers that fit none of them."""
    gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    markers = _detect(gray, _FIRST_TRY)
    sheets, strays = _group(markers, own)
    smallest = min((marker.side for marker in markers), default=0) * _FIRST_TRY / max(gray.shape)
    for attempt, side in enumerate(_RETRIES):
        whole = sheets and not strays and all(len(sheet.markers) == 4 for sheet in sheets)
        if whole and (attempt or smallest >= _SURE_SIDE):
            break
        markers += [
            new
            for new in _detect(gray, side)
            if all(np.hypot(*(new.center - old.center)) > old.side for old in markers)
        ]
        sheets, strays = _group(markers, own)
    return sheets, strays


def _detect(gray: Pixels, side: int) -> list[Marker]:
    zoom = min(side / max(gray.shape), 4)
    if min(gray.shape) * zoom < 50:
        return []
    how = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    scaled = cv2.resize(gray, None, fx=zoom, fy=zoom, interpolation=how)
    if zoom > 1:
        # Sharpening gives back the small white squares that a soft lens shrank.
        scaled = cv2.addWeighted(scaled, 2.2, cv2.GaussianBlur(scaled, (0, 0), 1.3 * zoom), -1.2, 0)
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 15, 35
    settings.adaptiveThreshWinSizeStep = 20
    settings.minMarkerPerimeterRate = 0.018
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemovePixelPerCell = 8
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.3
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    shapes, ids, _ = cv2.aruco.ArucoDetector(dictionary, settings).detectMarkers(scaled)
    if len(shapes) > 4 * MOST_SHEETS + 8:
        raise InputError(Problem("many_sheets", most=MOST_SHEETS))
    if not shapes:
        return []
    return [
        Marker(int(number), ((points.reshape(4, 2) + 0.5) / zoom - 0.5).astype(np.float32))
        for points, number in zip(shapes, np.ravel(ids), strict=True)
    ]


def _group(markers: Sequence[Marker], own: Edition | None) -> tuple[list[Found], list[Marker]]:
    """Cut-out sheets may all carry the same markers, so where these lie decides."""
    offsets = {
        (i, j): offset
        for (i, one), (j, other) in product(enumerate(markers), repeat=2)
        if one.corner < other.corner and _faces(one, other, offset := one.offset_to(other))
    }
    guesses = list(_groups_with_a_code(markers, offsets))
    known = {code for code, _ in guesses} | _usual_codes(own)
    for i, j in offsets:
        ids = {markers[i].id, markers[j].id}
        guesses += [(code, (i, j)) for code in known if ids <= _ids(code)]

    ranked: list[tuple[float, tuple[int, ...], Found]] = []
    for code, members in guesses:
        found = Found(code, tuple(markers[i] for i in members), _geometry_for(code, own))
        pairs = list(combinations(members, 2))
        if isinstance(found.geometry, Problem):
            # Its size is unknown, so only a full set of markers shows that a sheet is there.
            if len(members) == 4:
                ranked.append((sum(np.hypot(*offsets[pair]) for pair in pairs), members, found))
            continue
        places = [area.scaled(_SIDE / area.width).center for area in marker_areas(found.geometry)]
        wanted = {
            (i, j): np.subtract(places[markers[j].corner], places[markers[i].corner])
            for i, j in pairs
        }
        miss = max(np.hypot(*(offsets[k] - w)) / np.hypot(*w) for k, w in wanted.items())
        if miss < _SLACK:
            ranked.append((miss, members, found))

    sheets, free = [], set(range(len(markers)))
    for _, members, found in sorted(ranked, key=lambda guess: (-len(guess[1]), guess[0])):
        if free.issuperset(members):
            free.difference_update(members)
            sheets.append(found)
    return sheets, [markers[i] for i in sorted(free)]


def _faces(one: Marker, other: Marker, offset: Points) -> bool:
    """Whether two markers could be these two corners of a sheet of any size."""
    up, other_up = (marker.points[0] - marker.points[3] for marker in (one, other))
    if up @ other_up < 0.8 * np.hypot(*up) * np.hypot(*other_up):
        return False
    way = _CORNER_SIDES[other.corner] - _CORNER_SIDES[one.corner]
    return all(
        60 < along * sign < 320 if sign else abs(along) < _SLACK * np.hypot(*offset)
        for along, sign in zip(offset, way, strict=True)
    )


def _groups_with_a_code(
    markers: Sequence[Marker], offsets: dict[tuple[int, int], Points]
) -> Iterator[tuple[Code, tuple[int, ...]]]:
    """Every three or four markers that face each other and spell a code."""
    groups: list[tuple[int, ...]] = list(offsets)
    for _ in range(2):
        groups = [
            (*group, last)
            for group in groups
            for last in range(len(markers))
            if all((member, last) in offsets for member in group)
        ]
        for group in groups:
            if code := decode({markers[i].corner: markers[i].id for i in group}):
                yield code, group


@cache
def _ids(code: Code) -> frozenset[int]:
    return frozenset(code.ids)


@lru_cache(maxsize=8)
def _usual_codes(own: Edition | None) -> set[Code]:
    """Two markers spell no code, but they can pick one out of these."""
    numbers = [*built_in_numbers().values(), *([number_of(own)] if own else [])]
    fields = product(GEOMETRIES, Rules, KINDS_OF_SHEET, numbers)
    return {Code(*geometry, rules, kind, number) for geometry, rules, kind, number in fields}


def straighten(
    photo: Pixels, markers: Sequence[Marker], geometry: Geometry
) -> tuple[Placed, dict[Spot, Rect], float]:
    """The sheet, its boxes, and the share of those that lie where the geometry has them."""
    scale, areas, hidden = 1 / geometry.pitch, marker_areas(geometry), 4 - len(markers)
    boxes = {spot: box.scaled(scale) for spot, box in geometry.spots.items()}
    guides = {spot: box for spot, box in boxes.items() if kind_of(spot) != "side"}
    paper = Rect(0, 0, geometry.width, geometry.height).scaled(scale)
    on_sheet = np.concatenate([corners_of(areas[m.corner].scaled(scale)) for m in markers])
    in_photo = np.concatenate([marker.points for marker in markers])
    affine, hinted = affine_between(on_sheet, in_photo), perspective_between(on_sheet, in_photo)
    cutout = cutout_for(photo, Warp(affine), paper.inset(-hidden))

    best_match, best_warp = 0.0, Warp(affine)
    # Four markers fix the perspective. Fewer only hint at it, as each is too small to show it.
    for start in [(affine + hinted) / 2, affine, hinted] if hidden else [hinted]:
        warp = Warp(start)
        # From a rough start, the far side is seen well only at the second look.
        for _ in range(2 if hidden else 1):
            seen = cutout.look_closely(warp, paper.inset(-hidden / 2))
            match, warp = _spread(warp, seen, guides, on_sheet, in_photo)
        if match > best_match:
            best_match, best_warp = match, warp
        if match > _GOOD_MATCH:
            break
    return Placed(cutout, best_warp, paper, geometry.pitch), boxes, best_match


def _spread(
    warp: Warp, seen: Sightings, boxes: Mapping[Spot, Rect], on_sheet: Points, in_photo: Points
) -> tuple[float, Warp]:
    """Outward from the markers, so that no box is taken for its neighbor."""
    seen = seen.of(*KINDS)
    if not len(seen.kinds):
        return 0, warp
    centers = np.array([box.center for box in boxes.values()])
    is_other_kind = np.array([KINDS.index(kind_of(spot)) for spot in boxes])[:, None] != seen.kinds
    to_markers = np.linalg.norm(centers[:, None] - on_sheet, axis=2).min(1)

    def nearest() -> tuple[Points, Points]:
        places = warp.on_sheet(seen.centers)
        misses = np.linalg.norm(centers[:, None] - places, axis=2) + is_other_kind
        return misses.argmin(1), misses.min(1)

    for reach in np.arange(to_markers.min() + _REACH / 2, to_markers.max() + _REACH, _REACH / 2):
        partners, misses = nearest()
        known = (misses < _NEAR) & (to_markers < reach)
        if known.sum() > 3:
            warp = Warp.through(
                np.r_[on_sheet, centers[known]], np.r_[in_photo, seen.centers[partners[known]]]
            )
    return float((nearest()[1] < _ON_THE_SPOT).mean()), warp
