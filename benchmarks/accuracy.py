"""How well photos are read, with a simulated printer and camera.

Set QWIXX_MARKS to a folder of scanned crosses (PNG, dark on white) to have half of the players use
them. The seeds here played no part in training or tuning; for that, use seeds under 1,000,000.
"""

import os
from collections.abc import Sequence
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.harness import show
from benchmarks.simulation.hand import load_real_crosses
from benchmarks.simulation.scenes import LAYOUTS, scene
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.photo.reader import read_picture
from qwixx_tools.rules.boxes import LOCK, Spot
from qwixx_tools.words.locales import languages

PHOTOS = {"color": 240, "mono": 240, "low-ink": 75, "large-print": 90}
WITHOUT_SHEETS = 60

_SEED = 2_000_000
_EDITIONS = [*edition_names(), "shuffled-77", "shuffled-colors-5", "shuffled-both-9999"]


class Outcome(NamedTuple):
    theme: str
    kind: str
    tool: str
    found: bool
    right: bool  # the best guess, with no question answered
    silently_wrong: bool  # wrong in a box that was not asked about
    questions: int


@cache
def _real_crosses() -> list[np.ndarray]:
    folder = os.environ.get("QWIXX_MARKS")
    return load_real_crosses(Path(folder)) if folder else []


def _as_scored(crossed: frozenset[Spot] | set[Spot], lasts: set[Spot]) -> set[Spot]:
    """A last number brings its lock, so that lock's own box makes no difference."""
    locked = {spot.row for spot in crossed & lasts}
    return {spot for spot in crossed if not (spot.number == LOCK and spot.row in locked)}


def try_photo(theme: str, seed: int) -> list[Outcome]:
    cv2.setNumThreads(1)
    chance = np.random.default_rng(seed)
    edition = "classic" if chance.random() < 0.5 else str(chance.choice(_EDITIONS))
    lang = str(chance.choice(languages()))
    pixels, truths = scene(chance, LAYOUTS[seed % 3], edition, theme, lang, _real_crosses())
    seen, outcomes = [sheet for sheet in read_picture(pixels) if sheet.guess], []
    for truth in truths:
        near = (s for s in seen if np.hypot(*(s.center - truth.center)) < 0.2 * np.hypot(*s.down))
        reading = next((sheet.guess for sheet in near), None)
        about = theme, truth.kind, "pencil" if truth.pencil else "pen"
        if not reading:
            outcomes.append(Outcome(*about, False, False, False, 0))
            continue
        rows = reading.edition.color_rows
        lasts = {Spot(row.name, number) for row in rows for number in row.last_numbers}
        wrong = _as_scored(reading.crossed, lasts) ^ _as_scored(truth.crossed, lasts)
        answered = reading.crossed.difference(reading.doubts) | (
            truth.crossed & set(reading.doubts)
        )
        silent = _as_scored(answered, lasts) != _as_scored(truth.crossed, lasts)
        known = reading.edition.name == edition
        outcomes.append(
            Outcome(*about, True, known and not wrong, silent or not known, len(reading.doubts))
        )
    return outcomes


def try_without_markers(seed: int) -> int:
    """Sheets found where there is a pad without markers, or a clutter of black squares."""
    chance = np.random.default_rng(seed)
    pixels, _ = scene(chance, LAYOUTS[seed % 3], theme=["color", "mono"][seed % 2], markers=False)
    for _ in range(30 * (seed % 4 == 0)):
        square = np.pad(np.pad(chance.integers(0, 2, (5, 5)), 1), 1, constant_values=1)
        square = np.kron(square * 200 + 20, np.ones((5, 5)))[..., None]
        y, x = chance.integers(0, np.subtract(pixels.shape[:2], len(square)))
        pixels[y : y + len(square), x : x + len(square)] = square
    return len(read_picture(pixels))


def summarize(outcomes: Sequence[Outcome]) -> None:
    print(f"{'':14}{'sheets':>7}{'found':>9}{'right':>9}{'silent':>9}{'questions':>11}")
    for field in ("theme", "kind", "tool"):
        for value in sorted({getattr(outcome, field) for outcome in outcomes}):
            part = [outcome[3:] for outcome in outcomes if getattr(outcome, field) == value]
            found, right, silent, questions = np.mean(part, 0)
            print(f"{value:14}{len(part):7}{found:9.1%}{right:9.1%}{silent:9.2%}{questions:11.2f}")


def run(folder: Path) -> None:
    themes = [theme for theme, count in PHOTOS.items() for _ in range(count)]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the processes already fill the cores
    with get_context("spawn").Pool() as pool:
        photos = pool.starmap(try_photo, [(t, _SEED + n) for n, t in enumerate(themes)], 3)
        phantoms = sum(pool.map(try_without_markers, range(_SEED, _SEED + WITHOUT_SHEETS)))
    outcomes = [outcome for photo in photos for outcome in photo]
    print(f"{len(outcomes)} sheets, with {len(_real_crosses())} real crosses to draw on")
    summarize(outcomes)
    for theme, most in (("color", 5), ("mono", 10)):
        wrong = [not outcome.right for outcome in outcomes if outcome.theme == theme]
        show(f"Sheets not exactly right unaided, {theme}", 100 * np.mean(wrong), most, "%")
    found, _, silent, questions = np.mean([outcome[3:] for outcome in outcomes], 0)
    show("Sheets wrong in a box that raised no doubt", 100 * silent, 0.5, "%")
    show("Questions a sheet", questions, 0.5, "")
    show("Sheets not found", 100 * (1 - found), 1, "%")
    show(f"Sheets found in {WITHOUT_SHEETS} photos without one", phantoms, 0, "")
