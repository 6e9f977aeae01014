"""How often a named sheet gets its name, in simulated scans and phone photos."""

import os
from collections import Counter
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.harness import show
from qwixx_tools import load_edition
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.layout.deal import DealtSheet, TableOnSheet
from qwixx_tools.photo.reader import read_picture
from tools.simulation.hand import PER_MM, Hand, pick_crosses
from tools.simulation.printer import Page, on_paper, page_of, theme_named
from tools.simulation.scenes import table_with

PICTURES = 400

_SEED = 3_000_000
_THEMES = ["color"] * 3 + ["mono"] * 3 + ["low-ink", "large-print"]
_WAYS = ("one", "page", "table", "scan", "copier")


def try_names(seed: int) -> list[tuple[str, str]]:
    """For each sheet: how it was pictured, and whether it got its name, another or none."""
    cv2.setNumThreads(1)
    chance, way = np.random.default_rng(seed), _WAYS[seed % len(_WAYS)]
    edition = load_edition(
        "classic" if chance.random() < 0.6 else str(chance.choice(edition_names()))
    )
    theme = theme_named(str(chance.choice(_THEMES)))
    sheets = [
        DealtSheet(edition, None, f"Player {seed} {n}", game, TableOnSheet(str(table), table, 4))
        for n, (game, table) in enumerate(chance.integers(1, 30, (4, 2)).tolist())
    ]
    if way in ("one", "table"):
        count = 1 if way == "one" or theme.geometry == "large" else int(chance.integers(2, 5))
        pages = [page_of([sheet], theme, "en", False) for sheet in sheets[:count]]
    else:
        pages = [page_of(sheets, theme, "en", True)]
    pages = [_scribbled_on(page, chance) for page in pages]
    if way in ("scan", "copier"):
        pixels, centers = _scanned(pages[0], chance, way == "copier")
    else:
        pixels, truths = table_with(pages, chance, scattered=way == "table")
        centers = [truth.center for truth in truths]
    found, outcomes = [seen for seen in read_picture(pixels) if seen.tag], []
    for sheet, center in zip(sheets, centers, strict=False):
        tags = {s.tag for s in found if np.hypot(*(s.center - center)) < 0.35 * np.hypot(*s.down)}
        outcomes.append((way, "right" if tags == {sheet.tag} else "wrong" if tags else "unnamed"))
    return outcomes


def _scribbled_on(page: Page, chance: np.random.Generator) -> Page:
    """On one sheet in ten, somebody's working runs across the tag."""
    pixels = page.pixels.copy()
    for place in page.places:
        if chance.random() < 0.1:
            at = place.area.center[0] + chance.uniform(-35, 35), place.area.bottom - 1.5
            line = (at + chance.normal(0, (4, 2.5), (6, 2))) * PER_MM
            cv2.polylines(pixels, [line.astype(np.int32)], False, (70, 70, 80), 4, cv2.LINE_AA)
    return page._replace(pixels=pixels)


def _scanned(page: Page, chance: np.random.Generator, is_harsh: bool) -> tuple[np.ndarray, list]:
    """Askew and any way up, at 150 to 300 dpi. A copier makes each pixel black or white."""
    paper = on_paper(page.pixels, chance)
    for place in page.places:
        Hand(paper, chance, "cross", ()).fill(place.boxes, pick_crosses(list(place.boxes), chance))
    zoom, (height, width) = chance.choice([150, 200, 300]) / 25.4 / PER_MM, paper.shape[:2]
    quarters = int(chance.integers(4))
    size = np.array((height, width) if quarters % 2 else (width, height)) * zoom
    move = cv2.getRotationMatrix2D(
        (width / 2, height / 2), 90 * quarters + chance.normal(0, 1), zoom
    )
    move[:, 2] += size / 2 - (width / 2, height / 2)
    pixels = cv2.warpAffine(
        cv2.GaussianBlur(paper, (0, 0), 0.8), move, size.astype(int), borderValue=(255,) * 3
    )
    image, file = Image.fromarray(pixels), BytesIO()
    if is_harsh:
        threshold = chance.uniform(165, 205)
        image = image.convert("L").point(lambda value: 255 * (value > threshold))
    image.save(file, "JPEG", quality=70)
    centers = [move @ (*np.multiply(place.area.center, PER_MM), 1) for place in page.places]
    return np.asarray(Image.open(file).convert("RGB")), centers


def run(folder: Path) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the processes already fill the cores
    with get_context("spawn").Pool() as pool:
        pictures = pool.map(try_names, range(_SEED, _SEED + PICTURES), 3)
    counts = Counter(outcome for picture in pictures for outcome in picture)
    totals = Counter(outcome for _, outcome in counts.elements())
    for way in _WAYS:
        print(
            f"{way:8}", *(f"{counts[way, what]:5} {what}" for what in ("right", "unnamed", "wrong"))
        )
    show(
        f"Of {totals.total():,} named sheets, not named",
        100 * totals["unnamed"] / totals.total(),
        1,
        "%",
    )
    show("Given another's name", totals["wrong"], 0, "")
