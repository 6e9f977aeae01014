"""Laying one of our geometries over a photo: from its markers, and then box by box."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.markers import marker_areas
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.arrays import Matrix, Pixels, Points
from qwixx_tools.photo.finder import KINDS, Sightings, kind_of
from qwixx_tools.photo.markers import Marker
from qwixx_tools.photo.placing import Placed, cutout_for
from qwixx_tools.photo.warp import (
    Warp,
    affine_between,
    corners_of,
    look_closely,
    perspective_between,
)
from qwixx_tools.rules.boxes import Spot

_GOOD_MATCH = 0.85
_NEAR = 0.4  # pitches from where a box should be
_ON_THE_SPOT = 0.15
_REACH = 3.2  # from the boxes that are known, to those that are looked for next


class Straight(NamedTuple):
    placed: Placed
    boxes: Mapping[Spot, Rect]
    match: float  # the share of its boxes that lie where the geometry has them


def straighten(photo: Pixels, markers: Sequence[Marker], geometry: Geometry) -> Straight:
    scale, areas = 1 / geometry.pitch, marker_areas(geometry)
    boxes = {spot: box.scaled(scale) for spot, box in geometry.spots.items()}
    paper = Rect(0, 0, geometry.width, geometry.height).scaled(scale)
    on_sheet = np.concatenate([corners_of(areas[m.corner].scaled(scale)) for m in markers])
    in_photo = np.concatenate([marker.points for marker in markers])
    cutout = cutout_for(
        photo, Warp(affine_between(on_sheet, in_photo)), paper.inset(len(markers) - 4)
    )
    guides = {spot: box for spot, box in boxes.items() if kind_of(spot) != "side"}

    best = 0.0, Warp(affine_between(on_sheet, in_photo))
    for start in _starts(on_sheet, in_photo):
        warp = Warp(start)
        # From a rough start, the far side is seen well only at the second look.
        for _ in range(1 if len(markers) == 4 else 2):
            seen = look_closely(cutout, warp, paper.inset((len(markers) - 4) / 2))
            match, warp = _spread(warp, seen, guides, on_sheet, in_photo)
        best = max(best, (match, warp), key=lambda fit: fit[0])
        if match > _GOOD_MATCH:
            break
    return Straight(Placed(cutout, best[1], paper, geometry.pitch), boxes, best[0])


def _starts(on_sheet: Points, in_photo: Points) -> list[Matrix]:
    """Four markers fix the perspective. Fewer only hint at it, as each is too small to show it."""
    affine, hinted = affine_between(on_sheet, in_photo), perspective_between(on_sheet, in_photo)
    return [hinted] if len(on_sheet) == 16 else [(affine + hinted) / 2, affine, hinted]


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
        misses = (
            np.linalg.norm(centers[:, None] - warp.on_sheet(seen.centers), axis=2) + is_other_kind
        )
        return misses.argmin(1), misses.min(1)

    for reach in np.arange(to_markers.min() + _REACH / 2, to_markers.max() + _REACH, _REACH / 2):
        partners, misses = nearest()
        known = (misses < _NEAR) & (to_markers < reach)
        if known.sum() > 3:
            warp = Warp.through(
                np.r_[on_sheet, centers[known]], np.r_[in_photo, seen.centers[partners[known]]]
            )
    return float((nearest()[1] < _ON_THE_SPOT).mean()), warp
