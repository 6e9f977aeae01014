"""Where each point of a sheet lies in a photo: by the perspective, and by the paper's curl.

On a sheet, lengths are counted in pitches, from one box to the next. That holds for any design.
"""

from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Matrix, Pixels, Points
from qwixx_tools.photo.finder import CLOSE_PITCH, Sightings, find_boxes

_CURL_SPAN = 3.5  # over which paper bends
_SLIP = 0.08  # how far off a box may be seen, for each that paper curls
_COARSE = 8  # pixels between the points at which the curl is worked out


def transformed(points: Points, matrix: Matrix) -> Points:
    moved = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def corners_of(area: Rect) -> Points:
    """Clockwise from the top left."""
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def affine_between(on_sheet: Points, in_photo: Points) -> Matrix:
    fit = np.linalg.lstsq(np.c_[on_sheet, np.ones(len(on_sheet))], in_photo)[0].T
    return np.vstack([fit, [0, 0, 1]])


def perspective_between(on_sheet: Points, in_photo: Points) -> Matrix:
    matrix, _ = cv2.findHomography(on_sheet, in_photo)
    is_sound = matrix is not None and np.linalg.cond(matrix) < 1e12
    return matrix if is_sound else affine_between(on_sheet, in_photo)


def _nearness(points: Points, anchors: Points) -> Matrix:
    squares = (points**2).sum(-1)[..., None] - 2 * points @ anchors.T + (anchors**2).sum(-1)
    return np.asarray(np.exp(-squares / (2 * _CURL_SPAN**2)))


class Warp(NamedTuple):
    perspective: Matrix
    anchors: Points = np.zeros((0, 2))
    pulls: Points = np.zeros((0, 2))  # each anchor's share in the curl around it

    @classmethod
    def through(cls, on_sheet: Points, in_photo: Points) -> "Warp":
        """As smooth as paper is, so that a box that was seen amiss does not move."""
        perspective = perspective_between(on_sheet, in_photo)
        curl = transformed(in_photo, np.linalg.pinv(perspective)) - on_sheet
        nearness, doubt = _nearness(on_sheet, on_sheet), np.ones(len(curl))
        for _ in range(3):
            pulls = np.linalg.solve(nearness + np.diag(_SLIP * doubt), curl)
            doubt = 1 + (np.hypot(*(nearness @ pulls - curl).T) / 0.07) ** 2
        return cls(perspective, on_sheet, pulls)

    def seen_at(self, points: Points) -> Points:
        return transformed(points + self._curl(points), self.perspective)

    def on_sheet(self, in_photo: Points) -> Points:
        flat = transformed(in_photo, np.linalg.pinv(self.perspective))
        return np.asarray(flat - self._curl(flat - self._curl(flat)))

    def pitch_at(self, point: tuple[float, float]) -> float:
        """In the photo's pixels."""
        square = self.seen_at(corners_of(Rect.around(*point, 1)))
        return float(cv2.contourArea(square.astype(np.float32)) ** 0.5)

    def _curl(self, points: Points) -> Points:
        return np.asarray(_nearness(points, self.anchors) @ self.pulls)


class Cutout(NamedTuple):
    """Part of a photo, perhaps reduced. It is asked in the whole photo's coordinates."""

    pixels: Pixels
    corner: Points = np.zeros(2)
    zoom: float = 1

    def inside(self, points: Points) -> Points:
        return np.asarray((points - self.corner + 0.5) * self.zoom - 0.5)

    def around(self, points: Points, zoom: float) -> "Cutout":
        size, here = np.array(self.pixels.shape[1::-1]), self.inside(points)
        low = np.clip(here.min(0), 0, np.maximum(size - 8, 0)).astype(int)
        high = np.clip(here.max(0) + 1, low + 8, 1e6).astype(int)
        part = self.pixels[low[1] : high[1], low[0] : high[0]]
        shrink = min(max(zoom / self.zoom, 4 / min(part.shape[:2])), 1)
        return Cutout(reduced(part, shrink), self.corner + low / self.zoom, self.zoom * shrink)

    def straightened(
        self, warp: Warp, area: Rect, pitch: float, border: int = cv2.BORDER_REPLICATE
    ) -> Pixels:
        """`area` of a sheet, with `pitch` pixels from box to box."""
        size = round(area.width * pitch), round(area.height * pitch)
        # One more point all round, as resizing does not reach beyond the outer ones.
        xs, ys = ((np.arange(-1, side // _COARSE + 2) + 0.5) * _COARSE / pitch for side in size)
        coarse = self.inside(warp.seen_at(np.dstack(np.meshgrid(xs + area.x, ys + area.y))))
        where = cv2.resize(coarse.astype(np.float32), None, fx=_COARSE, fy=_COARSE)
        where = where[_COARSE : _COARSE + size[1], _COARSE : _COARSE + size[0]]
        return cv2.remap(
            self.pixels, where[..., 0], where[..., 1], cv2.INTER_LINEAR, borderMode=border
        )


def reduced(pixels: Pixels, zoom: float) -> Pixels:
    """Halving is many times quicker than any other step."""
    while zoom <= 0.5 and min(pixels.shape[:2]) > 3:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        zoom *= 2
    if zoom < 1:
        return cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return pixels


def look_closely(cutout: Cutout, warp: Warp, area: Rect, pitch: float = CLOSE_PITCH) -> Sightings:
    """The boxes in `area` of a sheet: their places in the photo, and their sizes on the sheet."""
    small = cutout.around(
        warp.seen_at(corners_of(area)), pitch / max(warp.pitch_at(area.center), 1)
    )
    found = find_boxes(small.straightened(warp, area, pitch))
    places, steps = (found.centers + 0.5) / pitch + area[:2], found.steps / pitch
    steps = warp.seen_at(places + steps / 2) - warp.seen_at(places - steps / 2)
    return found._replace(centers=warp.seen_at(places), steps=steps, sizes=found.sizes / pitch)
