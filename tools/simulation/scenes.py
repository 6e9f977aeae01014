"""Whole photos with known answers: one sheet, an uncut page, or cut-out sheets on a table."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.rules.basics import Spot
from tools.simulation.camera import photograph, table_top
from tools.simulation.hand import KINDS, PER_MM, REAL, Hand, pick_crosses
from tools.simulation.obstacles import SKIN, Obstacles, crease
from tools.simulation.printer import Page, on_paper, printed

LAYOUTS = ("one", "page", "table")


class Truth(NamedTuple):
    center: np.ndarray  # in the photo
    crossed: set[Spot]
    kind: str
    pencil: bool
    is_covered: bool  # something lies on one of its boxes


def scene(
    chance: np.random.Generator,
    layout: str,
    edition: str = "classic",
    theme: str = "color",
    lang: str = "en",
    real: Sequence[np.ndarray] = (),
    size: tuple[int, int] = (1600, 1200),
    markers: bool = True,
    thumb: float = 0.15,
    mess: float = 0,
) -> tuple[np.ndarray, list[Truth]]:
    """A photo and its sheets, in reading order. Half of the players use any `real` crosses."""
    page = printed(edition, theme, lang, layout == "page", markers)
    height, width = page.pixels.shape[:2]
    # As many cut-out sheets as cover about one and a half pages.
    pieces = max(min(int(chance.integers(2, 5)), 5_000_000 // (height * width)), 1)
    pages = [page] * (pieces if layout == "table" else 1)
    return table_with(pages, chance, real, size, thumb, layout == "table", mess)


def table_with(
    pages: Sequence[Page],
    chance: np.random.Generator,
    real: Sequence[np.ndarray] = (),
    size: tuple[int, int] = (1600, 1200),
    thumb: float = 0.15,
    scattered: bool = True,
    mess: float = 0,
) -> tuple[np.ndarray, list[Truth]]:
    """`mess` is the share of the sheets that have a crease, and of those with something on them."""
    height, width = np.max([page.pixels.shape[:2] for page in pages], 0).tolist()
    across, gap = min(len(pages), 2), 14 * PER_MM
    down = -(-len(pages) // across)
    table = table_top(down * (height + gap) + gap, across * (width + gap) + gap, chance)
    truths = []
    for piece, page in enumerate(pages):
        paper = on_paper(page.pixels, chance)
        turn = chance.uniform(-5, 5)

        if scattered and chance.random() < 0.2:
            turn += 180
        move = cv2.getRotationMatrix2D((width / 2, height / 2), turn if scattered else 0, 1)
        move[:, 2] += (
            np.array([piece % across * (width + gap), piece // across * (height + gap)]) + gap
        )
        if chance.random() < mess:
            crease(paper, chance)
        marked, obstacles = [], Obstacles(paper, chance)
        for place in page.places:
            kind = REAL if real and chance.random() < 0.5 else str(chance.choice(KINDS))
            hand, crossed = Hand(paper, chance, kind, real), pick_crosses(list(place.boxes), chance)
            hand.fill(place.boxes, crossed)
            marked.append((place, crossed, hand))
        for place in page.places:
            if chance.random() < mess:
                obstacles.drop_on(place.area)
        for place, crossed, hand in marked:
            center = move @ (*np.multiply(place.area.center, PER_MM), 1)
            is_covered = max(obstacles.hidden_shares(place.boxes.values())) > 0.1
            truths.append(Truth(center, crossed, hand.kind, hand.tool.pencil, is_covered))
        if chance.random() < thumb:
            markers = page.places[0].markers
            _thumb(paper, markers[0].center if markers else (0, 0), chance)
        cv2.warpAffine(paper, move, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)
    shot = photograph(table, PER_MM, chance, size)
    return shot.pixels, [t._replace(center=shot.seen_at(t.center[None])[0]) for t in truths]


def _thumb(paper: np.ndarray, on: tuple[float, float], chance: np.random.Generator) -> None:
    center = tuple(int((value - 3) * PER_MM) for value in on)
    cv2.ellipse(paper, center, (11 * PER_MM, 8 * PER_MM), chance.uniform(0, 90), 0, 360, SKIN, -1)
