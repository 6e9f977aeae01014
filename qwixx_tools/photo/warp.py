"""Where each point of a sheet lies in a photo: by the perspective, and by the paper's curl.

On a sheet, lengths are counted in pitches, from one box to the next. That holds for any design.
"""

from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Matrix, Points

_CURL_SPAN = 3.5  # over which paper bends
_SLIP = 0.08  # how far off a box may be seen, for each that paper curls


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

    def outline(self, area: Rect) -> Points:
        return self.seen_at(corners_of(area))

    def pitch_in(self, area: Rect) -> float:
        """At its center, in the photo's pixels."""
        square = self.outline(Rect.around(*area.center, 1))
        return float(cv2.contourArea(square.astype(np.float32)) ** 0.5)

    def _curl(self, points: Points) -> Points:
        return np.asarray(_nearness(points, self.anchors) @ self.pulls)
