"""Our own PDF pages, as an ordinary printer puts them on paper."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools import load_edition
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.layout.deal import DealtSheet, deal
from qwixx_tools.layout.fit import choose_grid, smallest_paper
from qwixx_tools.layout.geometry import Geometry, geometry_of
from qwixx_tools.layout.markers import marker_areas
from qwixx_tools.layout.paper import PAPERS
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE, Palette, Theme
from qwixx_tools.pdf.document import Look
from qwixx_tools.pdf.images import render_pages
from qwixx_tools.pdf.sheet_pages import SheetRun, draw_sheets
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.words.locales import load_locale
from tools.simulation.hand import PER_MM

OWN_THEMES = ("pastel", "plain", "deep")

_RELEASED = Path(__file__).parents[2] / "tests/released/0.1.0"


class Place(NamedTuple):
    """One sheet on a page, in millimeters."""

    boxes: dict[Spot, Rect]
    markers: list[Rect]
    area: Rect


class Page(NamedTuple):
    pixels: np.ndarray
    places: list[Place]


def theme_named(name: str) -> Theme:
    """A built-in theme, or one such as a user might write."""
    if name not in OWN_THEMES:
        return load_theme(name)
    theme = load_theme("color")
    bands = {
        "pastel": ("#ffb3b8", "#fff0a0", "#b5e8bd", "#b8d4ff"),
        "plain": (WHITE,) * 4,
        "deep": ("#8a1538", "#e08a00", "#00695c", "#4527a0"),
    }[name]
    rows = {
        color: Palette(
            band, WHITE if name == "deep" else "#000000", "#303030", old.outline, "solid"
        )
        for (color, old), band in zip(theme.rows.items(), bands, strict=True)
    }
    return theme._replace(rows=rows)


@lru_cache(maxsize=60)
def printed(name: str, theme_name: str, lang: str, whole_page: bool, markers: bool = True) -> Page:
    """A full A4 page, or one sheet as it is cut out."""
    edition, theme = load_edition(name), theme_named(theme_name)
    return page_of(deal([edition], [], 6, None), theme, lang, whole_page, markers)


def page_of(
    sheets: Sequence[DealtSheet], theme: Theme, lang: str, whole_page: bool, markers: bool = True
) -> Page:
    """With as many of the sheets as fit."""
    geometry = geometry_of(sheets[0].edition, theme.geometry)
    paper = PAPERS["a4"] if whole_page else smallest_paper(geometry, theme)
    grid = choose_grid(paper, None if whole_page else 1, geometry, theme)
    run = SheetRun(sheets[: grid.per_page], grid, Rules.OFFICIAL, markers=markers)
    pdf = draw_sheets(run, Look(theme, load_locale(lang))).finish()
    (image,) = render_pages(pdf, PER_MM * 25.4 - 0.001)
    areas = (grid.place(index, geometry) for index in range(len(run.sheets)))
    return Page(np.asarray(image), [_place(geometry, area) for area in areas])


@lru_cache
def released_pages() -> list[tuple[str, Page]]:
    """Sheets of the first design as its release printed them, each with its edition."""
    pages = []
    for record in map(json.loads, (_RELEASED / "sheets.jsonl").read_text().splitlines()):
        if not (name := record["edition"]).endswith(".toml"):
            is_large = "large" in record["file"]
            geometry = geometry_of(load_edition(name), "large" if is_large else "standard", 1)
            box, zoom = Rect(*record["boxes"][0][3:]), 1 if is_large else 0.48  # as four a page
            scale = box.width / geometry.box.width
            area = Rect(-geometry.box.x, -geometry.box.y, geometry.width, geometry.height)
            pdf = (_RELEASED / "sheets" / record["file"]).read_bytes()
            (image,) = render_pages(pdf, PER_MM * 25.4 * zoom)
            place = _place(geometry, area.scaled(scale).moved(box.x, box.y).scaled(zoom))
            pages.append((name, Page(np.asarray(image), [place])))
    return pages


def _place(geometry: Geometry, area: Rect) -> Place:
    def on_page(part: Rect) -> Rect:
        return part.scaled(area.width / geometry.width).moved(area.x, area.y)

    boxes = {spot: on_page(box) for spot, box in geometry.spots.items()}
    return Place(boxes, [on_page(marker) for marker in marker_areas(geometry)], area)


def on_paper(pixels: np.ndarray, chance: np.random.Generator, gray: bool = False) -> np.ndarray:
    """With dot gain, shifted colors, plates out of register and banding."""
    if gray:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    ink = 255 - cv2.GaussianBlur(pixels, (3, 3), 0.6)
    gain = ((np.arange(256) / 255) ** chance.uniform(0.7, 1.15) * 255).astype(np.uint8)
    mix = np.eye(3) * chance.uniform(0.72, 0.95) + chance.uniform(0, 0.03 if gray else 0.09, (3, 3))
    ink = cv2.transform(cv2.LUT(ink, gain), mix / max(mix.sum(1).max() / 0.95, 1))
    if not gray:
        plate = chance.integers(3)
        ink[..., plate] = np.roll(ink[..., plate], tuple(chance.integers(-1, 2, 2)), (0, 1))
    for start in range(chance.integers(60), len(ink), chance.integers(60, 200)):
        ink[start : start + 3] = ink[start : start + 3] * chance.uniform(0.85, 1)
    return 255 - ink
