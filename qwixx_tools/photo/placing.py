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
from qwixx_tools.photo.finder import CLOSE_PITCH, Sightings, find_boxes
from qwixx_tools.photo.warp import Warp, corners_of
from qwixx_tools.rules.basics import COLORS, Spot

_KEPT_PITCH = 44  # pixels; more shows the judge nothing more
_COARSE = 8  # pixels between the points at which the curl is worked out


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
        image = Image.fromarray(self.pixels).crop((x, y, x + width, y + height))
        image.save(file, "JPEG", quality=85)
        return file.getvalue()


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

    def look_closely(self, warp: Warp, area: Rect, pitch: float = CLOSE_PITCH) -> Sightings:
        """The boxes in `area`: their places in the photo, and their sizes on the sheet."""
        small = self.around(warp.outline(area), pitch / max(warp.pitch_in(area), 1))
        found = find_boxes(small.straightened(warp, area, pitch))
        places, steps = (found.centers + 0.5) / pitch + area[:2], found.steps / pitch
        steps = warp.seen_at(places + steps / 2) - warp.seen_at(places - steps / 2)
        return found._replace(centers=warp.seen_at(places), steps=steps, sizes=found.sizes / pitch)


def reduced(pixels: Pixels, zoom: float) -> Pixels:
    """Never enlarged. Halving is many times quicker than any other step."""
    while zoom <= 0.5 and min(pixels.shape[:2]) > 3:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        zoom *= 2
    if zoom < 1:
        return cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    return pixels


def cutout_for(photo: Pixels, warp: Warp, area: Rect) -> Cutout:
    zoom = _KEPT_PITCH / max(warp.pitch_in(area), 1)
    return Cutout(photo).around(warp.outline(area.inset(-1.5)), zoom if zoom < 0.87 else 1)


class Placed(NamedTuple):
    cutout: Cutout
    warp: Warp
    area: Rect  # of the paper
    millimeters: float  # in a pitch

    @property
    def outline(self) -> Points:
        return self.warp.outline(self.area)

    def in_cutout(self, on_sheet: Points) -> Points:
        return self.cutout.inside(self.warp.seen_at(on_sheet))

    def is_in_view(self, box: Rect) -> bool:
        points = self.in_cutout(corners_of(box.inset(0.08)))
        return bool(((points > -1) & (points < self.cutout.pixels.shape[1::-1])).all())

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
