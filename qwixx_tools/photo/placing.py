"""A sheet whose boxes have been found in a photo, and what can be cut from it."""

from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Pixels, Points
from qwixx_tools.photo.patches import cut_patches
from qwixx_tools.photo.warp import Cutout, Warp, corners_of
from qwixx_tools.rules.boxes import COLORS, Spot

_KEPT_PITCH = 44  # pixels; more shows the judge nothing more


class Picture(NamedTuple):
    """A straightened sheet, with where its boxes lie. Its areas are about in millimeters."""

    pixels: Pixels
    area: Rect
    boxes: Mapping[Spot, Rect]
    name: Rect  # where a player writes
    sums: Rect

    def jpeg(self, part: Rect | None = None) -> bytes:
        zoom, file = self.pixels.shape[1] / self.area.width, BytesIO()
        x, y, width, height = (part or self.area).moved(-self.area.x, -self.area.y).scaled(zoom)
        Image.fromarray(self.pixels).crop((x, y, x + width, y + height)).save(
            file, "JPEG", quality=85
        )
        return file.getvalue()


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

    def picture(self, boxes: Mapping[Spot, Rect], geometry: Geometry | None) -> Picture:
        area = self.area.inset(-0.4)
        pixels = self.cutout.straightened(self.warp, area, _KEPT_PITCH, cv2.BORDER_CONSTANT)
        white = np.maximum(np.quantile(pixels[::6, ::6], 0.93, axis=(0, 1)), 30)
        pixels = cv2.transform(pixels, np.diag(245 / white))
        in_mm = {spot: self._in_millimeters(box) for spot, box in boxes.items()}
        area = self._in_millimeters(area)
        if geometry:
            first, *_, last = geometry.sums.values()
            name = geometry.head.inset(0, -1).moved(0, -0.7)
            sums = first.union(last).inset(-1.5, -0.6)
        else:
            rows = [box for spot, box in in_mm.items() if spot.row in COLORS]
            name = area._replace(height=rows[0].y - area.y - self.millimeters / 5)
            sums = area.split_y(rows[-1].bottom + self.millimeters - area.y)[1]
        return Picture(pixels, area, in_mm, name, sums)

    def _in_millimeters(self, box: Rect) -> Rect:
        # NumPy's own numbers cannot go into JSON.
        return Rect(*map(float, box.scaled(self.millimeters)))
