"""Finding the markers in a picture, and which of them belong to one sheet."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.catalog.edition_numbers import edition_numbered, number_of
from qwixx_tools.catalog.editions import built_in_numbers
from qwixx_tools.layout.geometry import GEOMETRIES, Geometry, geometry_of
from qwixx_tools.layout.markers import IDS_PER_CORNER, KINDS, Code, decode, marker_areas
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

MOST_SHEETS = 24  # in one picture

_SIDE = 6.3  # millimeters, roughly
_FIRST_TRY, _RETRIES = 2000, (3400, 1000)  # the picture's longer side, in pixels
_SURE_SIDE = 30  # markers this many pixels wide are not missed
_SLACK = 0.3  # how far off a marker may lie from where another predicts it, by their distance
_CORNER_SIDES = {0: (0, 0), 1: (1, 0), 2: (1, 1), 3: (0, 1)}  # each corner's side of the sheet


def axes_of(corners: Points) -> Points:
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

    def offset_to(self, other: "Marker") -> Points:
        """Where `other` lies, in millimeters along the sheet, going by both markers' own shape."""
        axes = axes_of((self.points + other.points) / 2).T
        return np.asarray(np.linalg.lstsq(axes, other.center - self.center)[0])


class Found(NamedTuple):
    code: Code
    markers: tuple[Marker, ...]
    problem: Problem | None = None  # why this code cannot be read here


def geometry_for(code: Code, own: Edition | None) -> Geometry:
    if (code.version, code.size) not in GEOMETRIES:
        raise InputError(Problem("newer", part="layout"))
    return geometry_of(edition_numbered(code.edition, own), code.size, code.version)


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

    ranked = []
    for code, members in guesses:
        try:
            areas = marker_areas(geometry_for(code, own))
        except InputError as problem:
            # Its size is unknown, so only a full set of markers shows that a sheet is there.
            if len(members) == 4:
                span = sum(np.hypot(*offsets[pair]) for pair in combinations(members, 2))
                ranked.append((-4, span, code, members, problem.found))
            continue
        places = [area.scaled(_SIDE / area.width).center for area in areas]
        wanted = {
            (i, j): np.subtract(places[markers[j].corner], places[markers[i].corner])
            for i, j in combinations(members, 2)
        }
        miss = max(np.hypot(*(offsets[k] - w)) / np.hypot(*w) for k, w in wanted.items())
        if miss < _SLACK:
            ranked.append((-len(members), miss, code, members, None))  # type: ignore[arg-type]

    sheets, free = [], set(range(len(markers)))
    for _, _, code, members, refusal in sorted(ranked, key=lambda guess: guess[:2]):
        if free.issuperset(members):
            free.difference_update(members)
            sheets.append(Found(code, tuple(markers[i] for i in members), refusal))
    return sheets, [markers[i] for i in sorted(free)]


def _faces(one: Marker, other: Marker, offset: Points) -> bool:
    """Whether two markers could be these two corners of a sheet of any size."""
    up, other_up = (marker.points[0] - marker.points[3] for marker in (one, other))
    if up @ other_up < 0.8 * np.hypot(*up) * np.hypot(*other_up):
        return False
    way = np.subtract(_CORNER_SIDES[other.corner], _CORNER_SIDES[one.corner])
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
    fields = product(GEOMETRIES, Rules, KINDS, numbers)
    return {Code(*geometry, rules, kind, number) for geometry, rules, kind, number in fields}
