"""A sheet whose boxes have been found in a photo, and what can be cut from it."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.patches import cut_patches
from qwixx_tools.photo.warp import Cutout, Warp, corners_of
from qwixx_tools.rules.boxes import Spot

_KEPT_PITCH = 44  # pixels; more shows the judge nothing more


class Picture(NamedTuple):
    """A straightened sheet, with where its boxes lie. Its areas are about in millimeters."""

    pixels: Pixels
    area: Rect
    boxes: Mapping[Spot, Rect]


def cutout_for(photo: Pixels, warp: Warp, area: Rect) -> Cutout:
    zoom = _KEPT_PITCH / max(warp.pitch_at(area.center), 1)
    return Cutout(photo).around(
        warp.seen_at(corners_of(area.inset(-1.5))), zoom if zoom < 0.87 else 1
    )


class Placed(NamedTuple):
    cutout: Cutout
    warp: Warp
    area: Rect  # of the paper
    millimeters: float  # in a pitch

    @property
    def outline(self) -> Points:
        return self.warp.seen_at(corners_of(self.area))

    def is_in_view(self, box: Rect) -> bool:
        points = self.cutout.inside(self.warp.seen_at(corners_of(box.inset(0.08))))
        return bool(((points > -1) & (points < self.cutout.pixels.shape[1::-1])).all())

    def patches(self, boxes: list[Rect]) -> Pixels:
        return cut_patches(
            self.cutout.pixels, lambda points: self.cutout.inside(self.warp.seen_at(points)), boxes
        )

    def picture(self, boxes: Mapping[Spot, Rect]) -> Picture:
        area = self.area.inset(-0.4)
        pixels = self.cutout.straightened(self.warp, area, _KEPT_PITCH, cv2.BORDER_CONSTANT)
        white = np.maximum(np.quantile(pixels[::6, ::6], 0.93, axis=(0, 1)), 30)
        pixels = cv2.transform(pixels, np.diag(245 / white))
        in_mm = {spot: box.scaled(self.millimeters) for spot, box in boxes.items()}
        return Picture(pixels, area.scaled(self.millimeters), in_mm)
