"""A phone held over a table."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np


class Shot(NamedTuple):
    pixels: np.ndarray
    seen_at: Callable[[np.ndarray], np.ndarray]  # from the scene's pixels to the photo's


def smooth_noise(shape: tuple[int, ...], cells: int, chance: np.random.Generator) -> np.ndarray:
    noise = chance.uniform(-1, 1, (cells, cells)).astype(np.float32)
    return cv2.resize(noise, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def table_top(height: int, width: int, chance: np.random.Generator) -> np.ndarray:
    grain = cv2.resize(
        chance.normal(0, 9, (height // 6, 12)).astype(np.float32), (width // 4, height // 4)
    )
    color = chance.uniform(40, 235) * np.array(
        [1, chance.uniform(0.75, 1), chance.uniform(0.55, 1)]
    )
    return cv2.resize(np.clip(grain[..., None] + color, 0, 255).astype(np.uint8), (width, height))


def photograph(
    scene: np.ndarray,
    per_mm: float,
    chance: np.random.Generator,
    size: tuple[int, int] | None = (1600, 1200),
    detail: float = 4,
    blur: tuple[float, float] = (0.6, 1.2),
) -> Shot:
    """The scene filling a photo of `size`, or else at `detail` pixels a millimeter."""
    height, width = scene.shape[:2]
    outline = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    view = _view(
        outline - (width / 2, height / 2), max(width, height), chance, upright=size is None
    )
    if size and (np.ptp(view[:, 0]) > np.ptp(view[:, 1])) != (size[0] > size[1]):
        size = size[::-1]
    zoom = (
        (size / np.ptp(view, axis=0)).min() * chance.uniform(0.93, 1.02)
        if size
        else detail / per_mm
    )
    size = size or tuple(int(side) for side in np.ptp(view, axis=0) * zoom)
    corners = (view - (view.min(0) + view.max(0)) / 2) * zoom + np.divide(size, 2)
    forward = cv2.getPerspectiveTransform(outline, corners.astype(np.float32))

    # Paper lifted by up to 4 mm seems to shift by up to half of that.
    lift, heading = chance.uniform(0, 2) * per_mm, chance.uniform(0, 7)
    waves = chance.uniform(-1, 1, 2) * 2 * np.pi / (170 * per_mm), chance.uniform(0, 7)
    ridge = chance.uniform(0, 1.2) * per_mm if chance.random() < 0.2 else 0  # of a fold
    fold_at, across = chance.uniform(0.2, 0.8, 2) * (width, height), np.eye(2)[chance.integers(2)]

    def curl(points: np.ndarray) -> np.ndarray:
        swell = lift * np.sin(points @ waves[0] + waves[1])
        swell += ridge * np.exp(-np.abs((points - fold_at) @ across) / (18 * per_mm))
        return (swell[..., None] * (np.cos(heading), np.sin(heading))).astype(np.float32)

    xs, ys = ((np.arange(side // 8) + 0.5) * side / (side // 8) - 0.5 for side in size)
    coarse = cv2.perspectiveTransform(np.dstack(np.meshgrid(xs, ys)), np.linalg.inv(forward))
    where = cv2.resize((coarse + curl(coarse)).astype(np.float32), size)
    source = cv2.GaussianBlur(scene, (0, 0), 0.35 / zoom) if zoom < 0.8 else scene
    seen = cv2.remap(
        source, where[..., 0], where[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )

    def seen_at(points: np.ndarray) -> np.ndarray:
        return cv2.perspectiveTransform((points - curl(points))[None], forward)[0]

    return Shot(_developed(seen, zoom * per_mm, chance, blur), seen_at)


def _view(
    points: np.ndarray, span: float, chance: np.random.Generator, upright: bool
) -> np.ndarray:
    """Tilted up to 25 degrees, and turned any way up."""
    axis, tilt = chance.uniform(0, 7), np.radians(chance.uniform(0, 25))
    turn = chance.normal(0, 0.07) + (0 if upright else chance.integers(4) * np.pi / 2)
    rotation = cv2.Rodrigues(np.array([0, 0, turn]))[0]
    rotation = rotation @ cv2.Rodrigues(tilt * np.array([np.cos(axis), np.sin(axis), 0]))[0]
    space = np.c_[points, np.zeros(4)] @ rotation.T
    return space[:, :2] / (1 + space[:, 2:] / (1.3 * span))


def _shaken(pixels: np.ndarray, length: float, heading: float) -> np.ndarray:
    way = np.array([np.cos(heading), np.sin(heading)])
    path = np.linspace(-0.5, 0.5, 30)[:, None] * length * way
    streak = np.histogram2d(*path.T, np.arange(-4.5, 5))[0]
    return cv2.filter2D(pixels, -1, streak / streak.sum())


def _developed(
    seen: np.ndarray, detail: float, chance: np.random.Generator, blur: tuple[float, float]
) -> np.ndarray:
    small = (seen.shape[0] // 4, seen.shape[1] // 4)
    light = chance.uniform(0.68, 0.92) * (1 + 0.1 * smooth_noise(small, 3, chance))
    if chance.random() < 0.6:
        shadow = (smooth_noise(small, 4, chance) > 0.25).astype(np.float32)
        soft = cv2.GaussianBlur(shadow, (0, 0), chance.uniform(1.5, 9) * detail / 4)
        light *= 1 - chance.uniform(0.15, 0.55) * soft
    warmth = chance.uniform(-0.06, 0.14)
    cast = np.float32([1 + warmth / 2, 1, 1 - warmth])
    pixels = seen * cv2.resize(light[..., None] * cast, seen.shape[1::-1])
    pixels = cv2.GaussianBlur(pixels, (0, 0), chance.uniform(*blur))
    if chance.random() < 0.15:
        pixels = _shaken(
            pixels, min(chance.uniform(0.4, 1.3) * detail, 7), chance.uniform(0, np.pi)
        )
    pixels += chance.standard_normal((*seen.shape[:2], 1), np.float32) * np.float32(
        chance.uniform(1, 4)
    )
    sharpening = chance.uniform(0, 0.9)
    pixels = cv2.addWeighted(
        pixels, 1 + sharpening, cv2.GaussianBlur(pixels, (0, 0), 1.3), -sharpening, 0
    )
    bgr = cv2.cvtColor(np.clip(pixels, 0, 255).astype(np.uint8), cv2.COLOR_RGB2BGR)
    jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 70])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)
