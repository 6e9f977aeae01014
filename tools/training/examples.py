"""Sheets and pads through the printer, the hand and the camera, with all that is known of them."""

from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools import load_edition
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.finder import CLOSE_PITCH, KINDS, LEAST_PITCH, kind_of
from qwixx_tools.photo.judge import cut_patches, lighting, printed_in
from qwixx_tools.rules.basics import Spot
from qwixx_tools.rules.edition import Edition
from tools.simulation.brush import font_families
from tools.simulation.camera import Shot, photograph, table_top
from tools.simulation.clutter import draw_clutter
from tools.simulation.hand import PER_MM, pick_crosses
from tools.simulation.obstacles import SKIN, Obstacles, crease
from tools.simulation.pads import draw_pad
from tools.simulation.printer import OWN_THEMES, Page, on_paper, printed, released_pages
from tools.training.rough_hand import RoughHand

CROP = 128  # pixels

_SEED = 1_000_000
_SHEETS_A_BATCH = 20
_BORDER = 80  # pixels of table
_THEMES = ("color", "mono", "large-print") * 4 + (
    "mono",
    "low-ink",
    "low-ink",
    "plain",
    *OWN_THEMES,
)
_OWN = ("classic", "mixed-colors", "big-points", "longo", "steps-b", "chains-c", "classic")
_OWN += ("bonus-a", "bonus-b", "double-a", "double-b", "x-change", "shuffled-both-11", "classic")
_PADS = (
    "classic",
    "mixed-colors",
    "big-points",
    "big-points",
    "steps-{letter}",
    "chains-{letter}",
) * 4
_PADS += ("bonus-b", "double-b", "mixed-numbers") * 3 + ("shuffled-both-{seed}", "longo") * 2
_PADS += ("shuffled-colors-{seed}", "bonus-a", "double-a", "x-change")


class Boxes(NamedTuple):
    """One sheet, for the judge."""

    patches: np.ndarray
    light: np.ndarray
    labels: np.ndarray  # crossed, share hidden, strength of any mark, and what is printed


class Crop(NamedTuple):
    """Part of a photo, for the finder."""

    pixels: np.ndarray
    boxes: np.ndarray  # kind, x, y, the step to the next column, width, height, share hidden


def batch_of_examples(batch: int) -> tuple[list[Boxes], list[Crop]]:
    """Our own sheets take longer to print, so a batch has one of those, or else many pads."""
    cv2.setNumThreads(1)
    chance, families = np.random.default_rng(_SEED + batch), font_families(for_training=True)
    sheets, crops = [], []
    for count in range(_SHEETS_A_BATCH):
        if batch % 18 == 1:
            name, page = released_pages()[chance.integers(len(released_pages()))]
        elif batch % 3 == 0:
            name, theme = _OWN[batch // 3 % len(_OWN)], _THEMES[batch // 3 % len(_THEMES)]
            page = printed(name, theme, "en", False, bool(batch % 5))
        else:
            letter, seed = chance.choice(list("abcde")), chance.integers(1, 9999)
            name = str(chance.choice(_PADS)).format(letter=letter, seed=seed)
            page = draw_pad(load_edition(name), chance, families)
        boxes, views = _examples(page, load_edition(name), chance)
        sheets.append(boxes)
        crops += views
        if count % 10 == 0:
            shot = _shoot(draw_clutter(chance, families), 4, chance)
            crops += [_crop(shot.pixels, np.zeros((0, 8)), 40, False, chance) for _ in range(4)]
    return sheets, crops


def _examples(
    page: Page, edition: Edition, chance: np.random.Generator
) -> tuple[Boxes, list[Crop]]:
    (place,), is_a_file = page.places, chance.random() < 0.09
    is_gray = chance.random() < 0.05
    paper = page.pixels.copy() if is_a_file else on_paper(page.pixels, chance, is_gray)
    crossed = pick_crosses(list(place.boxes), chance)
    if chance.random() < 0.1:  # nearly empty, so that the usual ink cannot be told
        crossed = {spot for spot in sorted(crossed) if chance.random() < 0.05}
    if chance.random() < 0.2 and not is_a_file:
        crease(paper, chance)
    hand = RoughHand(paper, chance)
    hand.fill(place.boxes, crossed, erased=0.025, varied=chance.random() < 0.12)
    hidden = _hide_something(paper, list(place.boxes.values()), chance)

    # The large geometry is printed, and so seen, half as large again.
    first, second, *_ = (box for spot, box in place.boxes.items() if not spot.second)
    pitch = second.x - first.x
    detail = np.exp(chance.uniform(np.log(2.35), np.log(5.2))) * 9.7 / pitch
    shot = _shoot(paper, detail, chance, is_a_file)
    stretch, shift = np.exp(chance.normal(0, 0.04, 2)), chance.normal(0, 0.15, 2)
    seen = [
        Rect.around(*(box.center + shift + chance.normal(0, 0.15, 2)), *(box[2:] * stretch))
        for box in place.boxes.values()
    ]
    missed = _miss_some(seen, place.area, pitch, chance)
    in_pitches = [box.scaled(1 / pitch) for box in seen]
    patches = cut_patches(shot.pixels, lambda points: shot.seen_at(points * pitch), in_pitches)
    labels = [
        (spot in crossed, share, hand.strengths.get(box, 0), *printed_in(edition, spot))
        for (spot, box), share in zip(place.boxes.items(), np.maximum(hidden, missed), strict=True)
    ]
    known = _located(place.boxes, pitch, shot, hidden)
    crops = [_crop(shot.pixels, known, pitch * detail, n != 1, chance) for n in range(3)]
    return Boxes(patches, lighting(patches), np.float32(labels)), crops


def _miss_some(
    boxes: list[Rect], paper: Rect, pitch: float, chance: np.random.Generator
) -> np.ndarray:
    """Moves a few boxes to where there is none, which is as good as hidden. Gives which."""
    centers, missed = np.array([box.center for box in boxes]), np.zeros(len(boxes))
    for n in np.flatnonzero(chance.random(len(boxes)) < 0.012):
        near = centers[n] + chance.normal(0, 0.8 * pitch, 2)
        center = near if chance.random() < 0.6 else paper[:2] + chance.random(2) * paper[2:]
        if np.hypot(*(centers - center).T).min() > 0.42 * pitch:
            boxes[n], missed[n] = Rect.around(*center, *boxes[n][2:]), 1
    return missed


def _shoot(
    paper: np.ndarray, detail: float, chance: np.random.Generator, is_a_file: bool = False
) -> Shot:
    """A photo, or a picture that never met a camera. It takes millimeters on the paper."""
    height, width = paper.shape[:2]
    table = table_top(height + 2 * _BORDER, width + 2 * _BORDER, chance)
    table[_BORDER:-_BORDER, _BORDER:-_BORDER] = paper
    if is_a_file:
        zoom = detail / PER_MM
        pixels = cv2.resize(table, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        shot = Shot(pixels, lambda points: (points + 0.5) * zoom - 0.5)
    else:
        shot = photograph(table, PER_MM, chance, None, detail, (0.45, 1.3))

    def seen_at(points: np.ndarray) -> np.ndarray:
        return shot.seen_at(points.reshape(-1, 2) * PER_MM + _BORDER - 0.5).reshape(points.shape)

    return Shot(
        _in_other_light(shot.pixels, chance) if chance.random() < 0.35 else shot.pixels, seen_at
    )


def _in_other_light(pixels: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Too dark or too bright, under a lamp, or pale."""
    gains = np.exp(
        chance.uniform(-0.9, 0.4) + chance.normal(0, 0.04, 3) - (0, 0, chance.uniform(-0.1, 0.35))
    )
    vivid = chance.uniform(0.55, 1.25)
    pixels = cv2.transform(pixels, gains[:, None] * (vivid * np.eye(3) + (1 - vivid) / 3))
    curve = 255 * (np.arange(256) / 255) ** np.exp(chance.uniform(-0.3, 0.4))
    return cv2.LUT(pixels, curve.astype(np.uint8))


def _hide_something(
    paper: np.ndarray, boxes: list[Rect], chance: np.random.Generator
) -> list[float]:
    """At times a finger, a die, a pencil or any blot lies there. Gives each box's hidden share."""
    obstacles, pick = Obstacles(paper, chance), chance.random()
    if pick < 0.28:
        obstacles.drop_on(boxes[0].union(boxes[-1]))
    elif pick < 0.38:
        center = boxes[chance.integers(len(boxes))].center + chance.normal(0, 4, 2)
        size = chance.uniform(10, 30, 2)
        shape = (center * PER_MM).tolist(), (size * PER_MM).tolist(), chance.uniform(0, 180)
        if chance.random() < 0.5:
            cv2.ellipse(obstacles.cover, shape, 1, -1)
        else:
            cv2.fillConvexPoly(obstacles.cover, cv2.boxPoints(shape).astype(np.int32), 1)
        colors = np.multiply(SKIN, chance.uniform(0.4, 1.1)), (250,) * 3, chance.uniform(0, 255, 3)
        paper[obstacles.cover > 0] = colors[chance.integers(3)]
    return obstacles.hidden_shares(boxes)


def _located(boxes: dict[Spot, Rect], pitch: float, shot: Shot, hidden: list[float]) -> np.ndarray:
    areas = np.array(list(boxes.values()))
    centers, half = areas[:, :2] + areas[:, 2:] / 2, np.array([pitch / 2, 0])
    steps = shot.seen_at(centers + half) - shot.seen_at(centers - half)
    heights = shot.seen_at(centers + half[::-1]) - shot.seen_at(centers - half[::-1])
    sizes = areas[:, 2:] / pitch * np.c_[np.hypot(*steps.T), np.hypot(*heights.T)]
    return np.c_[
        [KINDS.index(kind_of(spot)) for spot in boxes], shot.seen_at(centers), steps, sizes, hidden
    ]


def _crop(
    pixels: np.ndarray, boxes: np.ndarray, pitch: float, is_level: bool, chance: np.random.Generator
) -> Crop:
    """Either straightened, as for the close look, or at any angle and size, as for the search."""
    is_level &= chance.random() < 0.8
    wanted = CLOSE_PITCH * np.exp(chance.normal(0, 0.08))
    wanted = wanted if is_level else LEAST_PITCH * np.exp(chance.uniform(-0.1, 0.85))
    turn = chance.normal(0, 4) if is_level else chance.uniform(0, 360)
    if is_level and chance.random() < 0.3:
        turn += 180
    zoom = wanted / pitch
    pixels = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    boxes = boxes.copy()
    boxes[:, 1:3], boxes[:, 3:7] = (boxes[:, 1:3] + 0.5) * zoom - 0.5, boxes[:, 3:7] * zoom
    center = chance.uniform(0.2, 0.8, 2) * pixels.shape[1::-1]
    if len(boxes) and is_level and chance.random() < 0.5:
        center = boxes[-2, 1:3] + chance.normal(0, 18, 2)  # penalties are few, and hard
    move = cv2.getRotationMatrix2D(tuple(center), turn, 1)
    move[:, 2] += CROP / 2 - center
    boxes[:, 1:3] = boxes[:, 1:3] @ move[:, :2].T + move[:, 2]
    boxes[:, 3:5] = boxes[:, 3:5] @ move[:, :2].T
    return Crop(
        cv2.warpAffine(pixels, move, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE),
        np.float32(boxes),
    )
