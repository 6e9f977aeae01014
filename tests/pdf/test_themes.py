"""Contrast, ink and the copier, measured on rendered pages."""

from itertools import combinations, pairwise, product

import numpy as np
import pytest

from qwixx_tools import InputError, load_edition, print_sheets
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import PAPERS
from tests import paper
from tests.effort import some, thorough

THEMES = ["color", "mono", "low-ink", "large-print"]
EDITIONS = [*edition_names(), "shuffled-both-9999"]
DPI = 300


def one_sheet(**options):
    print_sheets("out.pdf", sheets=1, **options)
    return "out.pdf"


@pytest.mark.parametrize("edition", some(["classic", "mixed-colors", "big-points"], 3))
@pytest.mark.parametrize("theme", THEMES)
def test_all_text_has_contrast_and_survives_the_copier(theme, edition):
    path = one_sheet(theme=theme, edition=edition)
    image = paper.render(path, DPI)
    words = [word for word in paper.words(path) if word["text"].isalnum()]
    assert len(words) > 80
    for word in words:
        pixels = paper.around(image, word, DPI, 0.33)
        light = paper.luminance(pixels)
        least = 7 if theme == "large-print" else 4.5
        assert (light.max() + 0.05) / (light.min() + 0.05) >= least, word
        black = np.asarray(pixels.convert("L")) < 128
        assert 0.05 < black.mean() < 0.95, word


@pytest.mark.parametrize("theme", THEMES)
def test_every_number_keeps_its_box_on_a_copier(theme):
    path = one_sheet(theme=theme)
    black = np.asarray(paper.render(path, DPI).convert("L")) < 128
    digits = [
        word
        for word in paper.words(path)
        if word["size"] > (30 if theme == "large-print" else 16) and word["text"].isdigit()
    ]
    assert len(digits) == 44
    for word in digits:
        x, y, size = (
            round(v * DPI / 25.4) for v in (word["x"], word["y"], word["size"] / paper.MM)
        )
        # Beyond the digit, above and below it, lies the edge of its box.
        assert black[y - round(1.1 * size) : y - round(0.6 * size), x].any(), word
        assert black[y + round(0.6 * size) : y + round(1.1 * size), x].any(), word


@pytest.mark.parametrize("edition", some(EDITIONS, 12))
def test_low_ink_stays_under_eight_percent(edition):
    # At a lower resolution, thin lines are drawn thicker than they print.
    image = paper.render(one_sheet(theme="low-ink", edition=edition), 200)
    gray = np.asarray(image.convert("L"))
    rows, columns = np.nonzero(gray < 128)
    # Only the sheet itself, without margins or cut guides.
    colored = np.ptp(np.asarray(image).astype(int), axis=2) > 60
    left, right = np.flatnonzero(colored.any(0))[[0, -1]]
    lowest = max(word["y"] for word in paper.words("out.pdf")) + 1.5
    sheet = gray[rows[(columns > left) & (columns < right)].min() : round(lowest * 200 / 25.4)]
    assert 1 - sheet[:, left:right].mean() / 255 <= 0.08


def test_mono_is_pure_black_and_white():
    path = one_sheet(theme="mono", edition="big-points", back="rules")
    for page in (0, 1):
        colors = {word["color"] for word in paper.words(path, page)}
        for shape in paper.shapes(path, page):
            colors |= {shape["stroking_color"]} if shape["stroke"] else set()
            colors |= {shape["non_stroking_color"]} if shape["fill"] else set()
        assert colors <= {(0, 0, 0), (1, 1, 1)}


@pytest.mark.parametrize("name", ["a4", "letter"])
@pytest.mark.parametrize("edition", ["classic", "longo", "big-points", "double-a", "bonus-b"])
def test_large_print_is_large(edition, name):
    options = {"players": ["Maximiliane Alexandra von Hohenzollern"], "title": "Cup", "lang": "de"}
    path = one_sheet(theme="large-print", edition=edition, paper=name, back="rules", **options)
    words = paper.words(path)
    assert min(word["size"] for word in words + paper.words(path, 1)) >= 14
    assert sum(word["size"] >= 32 and word["text"].isdigit() for word in words) >= 44


def points_of(edition, theme):
    """The words of the points table's lower line, from the left."""
    words = paper.words(one_sheet(edition=edition, theme=theme, per_page=1))
    y = next(word["y"] for word in words if word["text"] == "Points" and word["y"] > 100)
    return [word for word in words if abs(word["y"] - y) < 1 and word["text"].isdigit()]


@pytest.mark.parametrize(
    "edition", ["classic", "longo", "big-points", "double-a", "double-b", "bonus-b", "x-change"]
)
@thorough
def test_large_print_counts_in_larger_type_and_boxes(edition):
    def penalty(theme):
        geometry = _geometry(edition, theme)
        return np.multiply(
            geometry.penalties[0][2:],
            choose_grid(PAPERS["a4"], 1, geometry, load_theme(theme)).scale(geometry),
        )

    usual, large = (points_of(edition, theme) for theme in ("color", "large-print"))
    assert large[0]["size"] >= usual[0]["size"]
    assert (penalty("large-print") >= penalty("color")).all()
    for one, other in [*pairwise(usual), *pairwise(large)]:
        digit = one["size"] / paper.MM * 0.53
        assert other["x"] - one["x"] - digit * len(one["text"] + other["text"]) / 2 > digit


def all_pairs(*factors):
    """Few combinations that between them hold every pair of values."""

    def pairs(combination):
        return set(combinations(enumerate(combination), 2))

    usable = [(combination, pairs(combination)) for combination in product(*factors)]
    usable = [(c, p) for c, p in usable if fits(*c[:4])]
    missing = set().union(*(p for _, p in usable))
    chosen = []
    for wanted in range(len(usable[0][1]), 0, -1):
        for combination, covered in usable[:: -1 if wanted % 2 else 1]:
            if len(covered & missing) >= wanted:
                chosen.append(combination)
                missing -= covered
    return chosen


def fits(edition, theme, name, per_page):
    try:
        choose_grid(PAPERS[name], per_page, _geometry(edition, theme), load_theme(theme))
    except InputError:
        return False
    return True


def _geometry(edition, theme):
    return geometry_of(load_edition(edition), load_theme(theme).geometry)


@thorough
def test_every_pair_of_options_gives_a_clean_page():
    sweep = all_pairs(EDITIONS, THEMES, PAPERS, [1, 2, 4, 6], ["en", "de", "nl", "fr", "es"])
    assert len(sweep) >= len(EDITIONS) * 5
    for index, case in enumerate(sweep):
        options, notes = (
            dict(zip(("edition", "theme", "paper", "per_page", "lang"), case, strict=True)),
            [],
        )
        rules, players = ["official", "casual"][index % 2], ["Zoë Ångström"] * options["per_page"]
        options |= {"rules": rules, "players": players, "games": 1, "title": "Friday night cup"}
        print_sheets("out.pdf", back="rules", on_note=notes.append, **options)
        # A missing glyph or a text that does not fit would have been noted.
        expected = ("Print on both", "Listed more than once", "Moved the earlier")
        assert [note for note in notes if not note.startswith(expected)] == [], case
        for page in (0, 1):
            assert paper.margin("out.pdf", page) >= 6, case
            assert paper.overlapping_text("out.pdf", page) == [], case
