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
from qwixx_tools.catalog.editions import edition_names, editions_called
from qwixx_tools.jobs.scanned_sheets import ScannedSheet
from qwixx_tools.photo.loading import pictures_in
from qwixx_tools.photo.reader import Seen, read_picture
from qwixx_tools.rules.basics import LOCK, PENALTIES, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.words.locales import languages
from tools.simulation.brush import font_families
from tools.simulation.clutter import draw_clutter
from tools.simulation.hand import load_real_crosses
from tools.simulation.pads import draw_pad
from tools.simulation.printer import Page, printed, released_pages
from tools.simulation.scenes import LAYOUTS, Truth, scene, table_with

PHOTOS = {"color": 60, "mono": 60, "low-ink": 60, "large-print": 150}
PAD_PHOTOS, RELEASED, WITHOUT_SHEETS = 900, 30, 150

_SEED = 4_000_000
_MESS = 0.15  # the share of sheets that are creased, and of those with something lying on them
_EDITIONS = [*edition_names(), "shuffled-77", "shuffled-colors-5", "shuffled-both-9999"]
_NEED_MARKERS = ("bonus-a", "double-a", "x-change")
_PADS = ("classic", "mixed-colors", "mixed-numbers", "big-points", "longo")
_PADS += ("steps", "chains", "bonus-b", "double-b", "need markers")


class Photo(NamedTuple):
    pixels: np.ndarray
    truths: Sequence[Truth]
    editions: Sequence[str]  # of each sheet
    group: str  # a theme of ours, or a kind of pad


class Outcome(NamedTuple):
    group: str
    kind: str
    tool: str
    is_covered: bool
    mentioned: bool  # read, or named as unreadable
    read: bool = False
    right: bool = False  # the best guess, with no question answered
    silently_wrong: bool = False  # in a box or an edition that was not asked about
    questions: int = 0


@cache
def _real_crosses() -> list[np.ndarray]:
    folder = os.environ.get("QWIXX_MARKS")
    return load_real_crosses(Path(folder)) if folder else []


def sheet_photo(theme: str, seed: int) -> Photo:
    chance = np.random.default_rng(seed)
    edition = "classic" if chance.random() < 0.5 else str(chance.choice(_EDITIONS))
    lang = str(chance.choice(languages()))
    layout = LAYOUTS[seed % 3]
    pixels, truths = scene(chance, layout, edition, theme, lang, _real_crosses(), mess=_MESS)
    return Photo(pixels, truths, [edition] * len(truths), theme)


def released_photo(seed: int) -> Photo:
    edition, page = released_pages()[seed % len(released_pages())]
    pages = [page] * (1 if page.places[0].area.width > 200 else 1 + seed % 4)
    pixels, truths = table_with(pages, np.random.default_rng(seed), _real_crosses(), mess=_MESS)
    return Photo(pixels, truths, [edition] * len(truths), "first design")


def pad_photo(seed: int) -> Photo:
    """One to four pads of a design that no other photo has, or at times ours without markers."""
    chance, pad = np.random.default_rng(seed), _PADS[seed % len(_PADS)]
    names = editions_called(pad) or [chance.choice(_NEED_MARKERS)]
    editions = np.resize(chance.permutation(names), chance.integers(1, 5)).tolist()
    design, is_ours = chance.integers(1 << 60), chance.random() < 0.06

    @cache
    def page(edition: str) -> Page:
        if is_ours:
            return printed(edition, "color", "en", False, False)
        families = font_families(for_training=False)
        return draw_pad(load_edition(edition), np.random.default_rng(design), families)

    pixels, truths = table_with(list(map(page, editions)), chance, _real_crosses(), mess=_MESS)
    return Photo(pixels, truths, editions, pad)


def photo_without_sheets(seed: int) -> np.ndarray:
    """Other grids of boxes, at times in a clutter of black squares."""
    chance = np.random.default_rng(seed)
    things = (Page(draw_clutter(chance, font_families(False)), []) for _ in range(1 + seed % 4))
    pixels, _ = table_with(list(things), chance, thumb=0)
    for _ in range(30 * (seed % 4 == 0)):
        square = np.pad(np.pad(chance.integers(0, 2, (5, 5)), 1), 1, constant_values=1)
        square = np.kron(square * 200 + 20, np.ones((5, 5)))[..., None]
        y, x = chance.integers(0, np.subtract(pixels.shape[:2], len(square)))
        pixels[y : y + len(square), x : x + len(square)] = square
    return pixels


def _is_right(guess: BestGuess, crossed: set[Spot], edition: str) -> bool:
    """A last number brings its lock, so that lock's own box makes no difference."""
    rows = guess.edition.color_rows
    lasts = {Spot(row.name, number) for row in rows for number in row.last_numbers}
    locks = {Spot(spot.row, LOCK) for spot in crossed & lasts}
    return guess.edition.name == edition and guess.crossed ^ crossed <= locks


def outcome_of(seen: Seen | None, truth: Truth, edition: str, group: str) -> Outcome:
    about = group, truth.kind, "pencil" if truth.pencil else "pen", truth.is_covered
    if not (seen and seen.guess):
        return Outcome(*about, mentioned=bool(seen))
    sheet, asked = ScannedSheet(seen), 0
    while sheet.questions:
        question, asked = sheet.questions[0], asked + 1
        answers = {
            "edition": edition,
            "penalties": sum(spot.row == PENALTIES for spot in truth.crossed),
            "box": question.spots[0] in truth.crossed if question.spots else None,
        }
        if answers[question.about] not in question.choices:
            return Outcome(*about, True, True, questions=asked)  # it stays open, as a doubt
        sheet.answer(question, answers[question.about])
    right = _is_right(seen.guess, truth.crossed, edition)
    return Outcome(
        *about, True, True, right, not _is_right(sheet.guess, truth.crossed, edition), asked
    )


def paired(found: Sequence[Seen], truths: Sequence[Truth]) -> list[Seen | None]:
    """For each sheet, what was seen of it: nearer to it than to any other."""
    pairs: list[Seen | None] = [None] * len(truths)
    for seen in sorted(found, key=lambda seen: bool(seen.guess)):
        pairs[np.argmin([np.hypot(*(seen.center - truth.center)) for truth in truths])] = seen
    return pairs


def try_photo(photo: Photo) -> tuple[list[Outcome], int]:
    """Also gives how many sheets too many were seen."""
    found = read_picture(photo.pixels)
    pairs = paired(found, photo.truths)
    sheets = zip(pairs, photo.truths, photo.editions, strict=True)
    extra = len(found) - sum(seen is not None for seen in pairs)
    return [outcome_of(*sheet, photo.group) for sheet in sheets], extra


def _try(make, *given) -> tuple[list[Outcome], int]:
    return try_photo(make(*given))


def try_without_sheets(seed: int) -> tuple[bool, bool]:
    """Whether anything was scored, and whether anything was taken for a sheet."""
    found = read_picture(photo_without_sheets(seed))
    return any(seen.guess for seen in found), bool(found)


def summarize(outcomes: Sequence[Outcome]) -> None:
    """`in view` is the share that is right of the sheets on whose boxes nothing lies.

    `unasked` counts those of the silently wrong that raised no question about anything.
    """
    print(f"{'':14} sheets  unmentioned    read   right in view", end="")
    print("    silent unasked questions")
    parts = {"all": outcomes}
    for field in ("group", "kind", "tool"):
        for value in sorted({getattr(outcome, field) for outcome in outcomes}):
            parts[value] = [outcome for outcome in outcomes if getattr(outcome, field) == value]
    for name, part in parts.items():
        mentioned, read, right, silent, questions = np.sum([outcome[4:] for outcome in part], 0)
        count, in_view = len(part), np.mean([one.right for one in part if not one.is_covered])
        unasked = sum(one.silently_wrong and not one.questions for one in part)
        print(
            f"{name:14}{count:7}{count - mentioned:13}{read / count:8.1%}{right / count:8.1%}"
            f"{in_view:8.1%}{silent:3}{silent / count:7.2%}{unasked:8}"
            f"{questions / max(read, 1):10.2f}"
        )


def _show_pictures(folder: Path) -> None:
    for file in sorted(folder.glob("*.[jp][pn]g")):
        found = read_picture(next(pictures_in(file.read_bytes())))
        for sheet in found:
            if guess := sheet.guess:
                editions = " or ".join(one.edition.name for one in sheet.readings)
                figures = f"{len(guess.crossed)} crosses, {len(guess.doubts)} doubts"
                print(f"{file.name}: {editions}, {figures}, total in {guess.total_range()}")
            else:
                print(f"{file.name}: {sheet.problem.code}")
        print(end="" if found else f"{file.name}: no sheet\n")


def run(folder: Path) -> None:
    series = {
        "Pads": [(pad_photo, _SEED + n) for n in range(PAD_PHOTOS)],
        "Our sheets": [
            (sheet_photo, theme, _SEED + n) for theme in PHOTOS for n in range(PHOTOS[theme])
        ],
        "Released sheets": [(released_photo, _SEED + n) for n in range(RELEASED)],
    }
    print(f"{len(_real_crosses())} real crosses to draw on")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the processes already fill the cores
    with get_context("spawn").Pool(initializer=_use_one_thread) as pool:
        for what, photos in series.items():
            outcomes, extras = zip(*pool.starmap(_try, photos, 3), strict=True)
            print(f"{what}: {len(photos)} photos, and {sum(extras)} sheets too many")
            sheets = [outcome for photo in outcomes for outcome in photo]
            refused = [outcome for outcome in sheets if outcome.group == "need markers"]
            sheets = [outcome for outcome in sheets if outcome.group != "need markers"]
            summarize(sheets)
            if refused:
                scored = sum(outcome.silently_wrong for outcome in refused)
                show(f"  of {len(refused)} that need markers, scored with no doubt", scored, 0, "")
        seeds = range(_SEED, _SEED + WITHOUT_SHEETS)
        scored, named = np.mean(pool.map(try_without_sheets, seeds), 0)
    show(f"Of {WITHOUT_SHEETS} photos without a sheet, with a score", 100 * scored, 1, "%")
    print(f"  with something named as an unreadable sheet: {named:.1%}")
    if pictures := os.environ.get("QWIXX_PADS"):
        _show_pictures(Path(pictures))


def _use_one_thread() -> None:
    cv2.setNumThreads(1)
