"""Laying a photographed sheet exactly over its blank: perspective first, then the paper's curl."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.markers import marker_areas
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Matrix, Pixels, Points
from qwixx_tools.photo.blanks import SCALE, Blank, in_pixels
from qwixx_tools.photo.lighting import lit_evenly
from qwixx_tools.photo.locating import Marker

_GOOD_MATCH = 0.9
_COARSE = 8  # pixels between the points at which the curl is worked out
# Each round's reach and window in millimeters, and the degree of its polynomial.
_ROUNDS = ((4.0, 11.0, 2), (1.5, 6.5, 4))


class Straight(NamedTuple):
    pixels: Pixels  # like the blank's: RGB, with the paper at 1 and the lighting taken out
    inside: Pixels  # whether each pixel was in the photo
    match: float  # the share of its boxes that lie where the blank has them
    detail: float  # the photo's pixels a millimeter
    corners: Points  # of the sheet, in the photo


def straighten(picture: Pixels, markers: Sequence[Marker], blank: Blank) -> Straight:
    areas = [in_pixels(area) for area in marker_areas(blank.geometry)]
    on_blank = np.concatenate([_corners(areas[marker.corner]) for marker in markers])
    in_photo = np.concatenate([marker.points for marker in markers])
    detail = float(np.median([marker.side for marker in markers])) * SCALE / areas[0].width
    picture, shrink = _reduced(picture, _affine(on_blank, in_photo), blank, detail)

    fits: list[_Fit] = []
    for start in _starts(on_blank, in_photo):
        fits.append(_fit(picture, shrink @ start, blank, rough=len(markers) < 4 or bool(fits)))
        if fits[-1].match > _GOOD_MATCH:
            break
    match, where = max(fits, key=lambda fit: fit.match)

    inside = ((where >= 0) & (where <= np.array(picture.shape[1::-1]) - 1)).all(2)
    pixels = lit_evenly(_sample(picture, where, cv2.INTER_CUBIC), blank.geometry)
    x, y = _corners(areas[0].union(areas[2])).astype(int).T
    corners = cv2.perspectiveTransform(where[y, x][None], np.linalg.inv(shrink))[0]
    return Straight(pixels, inside, match, detail, corners)


class _Fit(NamedTuple):
    match: float
    where: Pixels  # in the photo, each pixel of the blank


def _fit(picture: Pixels, perspective: Matrix, blank: Blank, rough: bool) -> _Fit:
    if rough:
        perspective = _refined(picture, perspective, blank)
    target = _edges(blank.printed)
    grid = np.dstack(np.meshgrid(*map(np.arange, target.shape[::-1]))).astype(np.float32)
    where = cv2.perspectiveTransform(grid, perspective)
    # From a rough start, the far side needs a second wide search.
    for reach, window, degree in _ROUNDS[:rough] + _ROUNDS:
        curl, match = _curl(_edges(_sample(picture, where)), target, blank, reach, window, degree)
        grid += curl
        where = cv2.perspectiveTransform(grid, perspective)
    return _Fit(match, where)


def _corners(area: Rect) -> Points:
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32) - 0.5


def _affine(on_blank: Points, in_photo: Points) -> Matrix:
    fit = np.linalg.lstsq(np.c_[on_blank, np.ones(len(on_blank))], in_photo)[0].T
    return np.vstack([fit, [0, 0, 1]])


def _starts(on_blank: Points, in_photo: Points) -> Iterator[Matrix]:
    """Four markers fix the perspective. Fewer only hint at it, as each is too small to show it."""
    if len(on_blank) == 16:
        one, other = (points.reshape(4, 4, 2).mean(1) for points in (on_blank, in_photo))
        yield cv2.getPerspectiveTransform(one, other)
    affine, (hinted, _) = _affine(on_blank, in_photo), cv2.findHomography(on_blank, in_photo)
    if hinted is not None:
        yield hinted
    if len(on_blank) < 16:
        yield affine
        if hinted is not None:
            yield (affine + hinted) / 2


def _reduced(
    picture: Pixels, perspective: Matrix, blank: Blank, detail: float
) -> tuple[Pixels, Matrix]:
    """The part of the photo with the sheet, at little more than the detail that is kept."""
    height, width = blank.pixels.shape[:2]
    around = _corners(Rect(0, 0, width, height).inset(-width / 6))[None]
    points = cv2.perspectiveTransform(around, perspective)[0]
    low = np.clip(points.min(0), 0, np.array(picture.shape[1::-1]) - 8).astype(int)
    high = np.maximum(np.minimum(points.max(0), 1e6), low + 8).astype(int)
    part, zoom = picture[low[1] : high[1], low[0] : high[0]], 1.0
    while detail * zoom > 1.7 * SCALE and min(part.shape[:2]) > 16:
        part, zoom = cv2.resize(part, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), zoom / 2
    x, y = (0.5 - low) * zoom - 0.5
    return part, np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]])


def _sample(picture: Pixels, where: Pixels, how: int = cv2.INTER_LINEAR) -> Pixels:
    return cv2.remap(picture, where[..., 0], where[..., 1], how, borderMode=cv2.BORDER_REPLICATE)


def _edges(pixels: Pixels, blur: float = 0.9) -> Pixels:
    """Brightness against its surroundings, which no shadow changes."""
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
    surroundings = cv2.blur(gray, (41, 41)) + gray.max() / 20 + 1e-6
    return np.asarray(cv2.GaussianBlur(gray, (0, 0), blur) / surroundings)


def _refined(picture: Pixels, perspective: Matrix, blank: Blank) -> Matrix:
    """The perspective that makes the printed rows themselves line up, from blurred to sharp."""
    sheet = in_pixels(Rect(0, 0, blank.geometry.width, blank.geometry.height))
    size = blank.pixels.shape[1::-1]
    for step, blur in ((8, 9.0), (4, 4.0), (4, 2.0)):
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = cv2.warpPerspective(picture, perspective, size, None, flags, cv2.BORDER_REPLICATE)
        small, target = (
            np.ascontiguousarray(_edges(p, blur)[::step, ::step]) for p in (seen, blank.printed)
        )
        x, y, width, height = (round(value / step) for value in sheet)
        warp = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float32)
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 1e-4)
        try:
            part = target[y : y + height, x : x + width]
            _, fit = cv2.findTransformECC(part, small, warp, cv2.MOTION_HOMOGRAPHY, stop)
        except cv2.error:
            continue
        zoom = np.diag([step, step, 1.0])
        shift = np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]])
        perspective = perspective @ zoom @ fit @ shift @ np.linalg.inv(zoom)
    return perspective


def _curl(
    seen: Pixels, target: Pixels, blank: Blank, reach: float, window: float, degree: int
) -> tuple[Pixels, float]:
    """How far each pixel is still off: matched box by box, and then smoothed."""
    geometry = blank.geometry
    areas = [area for spot, area in blank.spots.items() if not spot.second][:: 1 + (reach > 2)]
    areas += [band.label for band in geometry.bands.values()]
    areas += [*geometry.sums.values(), *geometry.tables[0][0].columns(4)]
    half, far = round(window * SCALE * geometry.zoom), round(reach * SCALE)
    height, width = target.shape
    found = []
    for area in areas:
        x, y = (round(value) for value in in_pixels(area).center)
        left, top = max(x - half, far), max(y - half, far)
        right, bottom = min(x + half, width - far), min(y + half, height - far)
        around = seen[top - far : bottom + far, left - far : right + far]
        fits = cv2.matchTemplate(around, target[top:bottom, left:right], cv2.TM_CCOEFF_NORMED)
        _, best, _, (across, down) = cv2.minMaxLoc(fits)
        shift = (_peak(fits[down], across) - far, _peak(fits[:, across], down) - far)
        found.append((x, y, *shift, best))
    places, shifts, matches = np.split(np.array(found), [2, 4], axis=1)

    def terms(points: Points) -> Matrix:
        u, v = (points / (width, height) * 2 - 1).reshape(-1, 2).T
        return np.array([u**i * v**j for i in range(degree + 1) for j in range(degree + 1 - i)]).T

    known, trust = terms(places), np.maximum(matches - 0.2, 0.01) ** 2
    weights = trust
    for _ in range(5):
        damping = 1e-3 * np.eye(known.shape[1])
        fit = np.linalg.solve(known.T @ (known * weights) + damping, known.T @ (shifts * weights))
        misses = np.hypot(*(known @ fit - shifts).T)[:, None]
        weights = trust / (1 + (misses / (0.12 * far)) ** 2)
    columns, rows = width // _COARSE, height // _COARSE
    xs, ys = (np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * height / rows
    curl = (terms(np.dstack(np.meshgrid(xs, ys))) @ fit).reshape(rows, columns, 2)
    agreed = (matches > 0.25) & (misses < 0.5 * SCALE)
    smooth = cv2.resize(np.clip(curl, -2 * far, 2 * far).astype(np.float32), (width, height))
    return smooth, float(agreed.mean())


def _peak(values: Pixels, at: int) -> float:
    """The top of a parabola through the best value and its neighbors."""
    if not 0 < at < len(values) - 1:
        return at
    before, best, after = values[at - 1 : at + 2]
    return float(at + (before - after) / (2 * min(before - 2 * best + after, -1e-6)))
