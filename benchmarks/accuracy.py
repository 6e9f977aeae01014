"""How well photos are read, with a simulated printer and camera.

Set QWIXX_MARKS to a folder of scanned crosses (PNG, dark on white) to have half of the players use
them, and QWIXX_PADS to a folder of pictures to see how each is read. The seeds here played no part
in training or tuning; for that, use seeds under 1,000,000.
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
from qwixx_tools import load_edition
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.photo.loading import pictures_in
from qwixx_tools.photo.reader import Seen, read_picture
from qwixx_tools.rules.boxes import LOCK, Spot
from qwixx_tools.words.locales import languages
from tools.simulation.brush import font_families
from tools.simulation.clutter import draw_clutter
from tools.simulation.hand import REAL, load_real_crosses
from tools.simulation.pads import draw_pad
from tools.simulation.printer import Page, printed, released_pages
from tools.simulation.scenes import LAYOUTS, Truth, scene, table_with

PHOTOS = {"color": 240, "mono": 240, "low-ink": 75, "large-print": 90}
PAD_PHOTOS, RELEASED, MISNAMED, WITHOUT_SHEETS = 500, 120, 60, 100

_SEED = 2_000_000
_EDITIONS = [*edition_names(), "shuffled-77", "shuffled-colors-5", "shuffled-both-9999"]
_PADS = ["classic"] * 3 + ["mixed-colors", "mixed-numbers", "big-points"]


class Outcome(NamedTuple):
    group: str  # a theme of ours, or a pad's edition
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


def try_sheets(theme: str, seed: int) -> list[Outcome]:
    cv2.setNumThreads(1)
    chance = np.random.default_rng(seed)
    edition = "classic" if chance.random() < 0.5 else str(chance.choice(_EDITIONS))
    lang = str(chance.choice(languages()))
    pixels, truths = scene(chance, LAYOUTS[seed % 3], edition, theme, lang, _real_crosses())
    return _outcomes(read_picture(pixels), truths, edition, theme)


def try_released(seed: int) -> list[Outcome]:
    cv2.setNumThreads(1)
    edition, page = released_pages()[seed % len(released_pages())]
    pages = [page] * (1 if page.places[0].area.width > 200 else 1 + seed % 4)
    pixels, truths = table_with(pages, np.random.default_rng(seed), _real_crosses())
    return _outcomes(read_picture(pixels), truths, edition, "first design")


def pad_photo(seed: int) -> tuple[np.ndarray, list[Truth], str]:
    """One to four pads of a design that no other photo has, or at times ours without markers."""
    chance = np.random.default_rng(seed)
    edition = str(chance.choice(_PADS))
    page = draw_pad(load_edition(edition), chance, font_families(for_training=False))
    page = printed(edition, "color", "en", False, False) if chance.random() < 0.06 else page
    return *table_with([page] * int(chance.integers(1, 5)), chance, _real_crosses()), edition


def try_pads(seed: int) -> list[Outcome]:
    cv2.setNumThreads(1)
    pixels, truths, edition = pad_photo(seed)
    return _outcomes(read_picture(pixels, load_edition(edition)), truths, edition, edition)


def try_as_another_edition(seed: int) -> int:
    """The pads that were scored although they were taken for the wrong edition."""
    cv2.setNumThreads(1)
    pixels, _, edition = pad_photo(seed)
    other = np.random.default_rng(seed).choice(sorted(set(_PADS) - {edition}))
    return sum(bool(sheet.guess) for sheet in read_picture(pixels, load_edition(str(other))))


def _outcomes(
    found: Sequence[Seen], truths: Sequence[Truth], edition: str, group: str
) -> list[Outcome]:
    seen, outcomes = [sheet for sheet in found if sheet.guess], []
    for truth in truths:
        near = (s for s in seen if np.hypot(*(s.center - truth.center)) < 0.35 * np.hypot(*s.down))
        reading = next((sheet.guess for sheet in near), None)
        about = group, truth.kind, "pencil" if truth.pencil else "pen"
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


def try_without_sheets(seed: int) -> int:
    """Sheets found among other grids of boxes, or in a clutter of black squares."""
    cv2.setNumThreads(1)
    chance = np.random.default_rng(seed)
    things = (Page(draw_clutter(chance, font_families(False)), []) for _ in range(1 + seed % 4))
    pixels, _ = table_with(list(things), chance, thumb=0)
    for _ in range(30 * (seed % 4 == 0)):
        square = np.pad(np.pad(chance.integers(0, 2, (5, 5)), 1), 1, constant_values=1)
        square = np.kron(square * 200 + 20, np.ones((5, 5)))[..., None]
        y, x = chance.integers(0, np.subtract(pixels.shape[:2], len(square)))
        pixels[y : y + len(square), x : x + len(square)] = square
    return len(read_picture(pixels))


def summarize(outcomes: Sequence[Outcome]) -> None:
    print(f"{'':14}{'sheets':>7}{'found':>9}{'right':>9}{'silent':>9}{'questions':>11}")
    for field in ("group", "kind", "tool"):
        for value in sorted({getattr(outcome, field) for outcome in outcomes}):
            part = [outcome[3:] for outcome in outcomes if getattr(outcome, field) == value]
            found, right, silent, questions = np.mean(part, 0)
            print(f"{value:14}{len(part):7}{found:9.1%}{right:9.1%}{silent:9.2%}{questions:11.2f}")


def _show_targets(what: str, outcomes: Sequence[Outcome], *most: float) -> None:
    found, right, silent, questions = np.mean([outcome[3:] for outcome in outcomes], 0)
    print(f"{what}: {len(outcomes)}")
    figures = {
        "not found": 1 - found,
        "not exactly right unaided": 1 - right,
        "wrong with no doubt": silent,
    }
    for (name, share), target in zip(figures.items(), most, strict=False):
        show(f"  {name}", 100 * share, target, "%")
    show("  questions a sheet", questions, most[-1], "")


def _show_pictures(folder: Path) -> None:
    """A pad of another edition is read again as the one that it looks like."""
    for file in sorted(folder.glob("*.[jp][pn]g")):
        photo = next(pictures_in(file.read_bytes()))
        found = read_picture(photo)
        likely = [
            s.problem.values["likely"] for s in found if s.problem and "likely" in s.problem.values
        ]
        for sheet in (
            read_picture(photo, load_edition(likely[0])) if len(likely) == len(found) > 0 else found
        ):
            if guess := sheet.guess:
                figures = f"{len(guess.crossed)} crosses, {len(guess.doubts)} doubts"
                print(
                    f"{file.name}: {guess.edition.name}, {figures}, total in {guess.total_range()}"
                )
            else:
                print(f"{file.name}: {sheet.problem.code}")
        print(end="" if found else f"{file.name}: no sheet\n")


def run(folder: Path) -> None:
    themes = [theme for theme, count in PHOTOS.items() for _ in range(count)]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the processes already fill the cores
    with get_context("spawn").Pool() as pool:
        photos = pool.starmap(try_sheets, [(t, _SEED + n) for n, t in enumerate(themes)], 3)
        old_photos = pool.map(try_released, range(_SEED, _SEED + RELEASED), 3)
        pad_photos = pool.map(try_pads, range(_SEED, _SEED + PAD_PHOTOS), 3)
        mistaken = sum(pool.map(try_as_another_edition, range(_SEED, _SEED + MISNAMED)))
        phantoms = sum(pool.map(try_without_sheets, range(_SEED, _SEED + WITHOUT_SHEETS)))
    sheets, old, pads = (
        [one for photo in part for one in photo] for part in (photos, old_photos, pad_photos)
    )
    print(f"{len(_real_crosses())} real crosses to draw on")
    for what, outcomes, targets in (
        ("Our sheets", sheets, (1, 4, 0.5, 0.5)),
        ("Released sheets", old, (1, 4, 0.5, 0.5)),
        ("Pads", pads, (3, 10, 1, 1)),
    ):
        summarize(outcomes)
        _show_targets(what, outcomes, *targets)
        if real := [outcome for outcome in outcomes if outcome.kind == REAL]:
            _show_targets(f"{what} with real crosses", real, *targets)
    show(f"Pads scored as the wrong edition, in {MISNAMED} photos", mistaken, 0, "")
    show(f"Sheets found in {WITHOUT_SHEETS} photos without one", phantoms, 0, "")
    if pictures := os.environ.get("QWIXX_PADS"):
        _show_pictures(Path(pictures))
