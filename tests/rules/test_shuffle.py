"""Printed sheets carry only a seed, so these layouts may never change."""

from hashlib import sha256

import pytest

from qwixx_tools import load_edition
from tests.helpers import COLORS, refusal, sheet

KINDS = ("shuffled", "shuffled-colors", "shuffled-both")


def layout(name):
    rows = load_edition(name).color_rows
    return [" ".join(f"{box.number}{box.color[0]}" for box in row.boxes) for row in rows]


@pytest.mark.parametrize("seed", [1, 42, 9999])
def test_numbers_follow_the_documented_recipe(seed):
    def order(label):
        return sorted(range(2, 13), key=lambda n: sha256(f"{seed}:{label}:{n}".encode()).digest())

    for row, last in zip(load_edition(f"shuffled-{seed}").color_rows, order("last"), strict=False):
        assert list(row.numbers) == [*(n for n in order(row.name) if n != last), last]


def test_known_seeds_are_pinned():
    assert layout("shuffled-colors-42") == [
        "2y 3y 4g 5g 6g 7g 8b 9b 10b 11r 12r",
        "2r 3r 4y 5b 6b 7b 8g 9g 10g 11y 12y",
        "12b 11b 10r 9r 8r 7y 6y 5y 4r 3g 2g",
        "12g 11g 10y 9y 8y 7r 6r 5r 4b 3b 2b",
    ]
    assert layout("shuffled-both-7") == [
        "8y 5b 6r 12r 11y 4g 7b 3b 10r 2g 9r",
        "7y 10b 6g 9y 5y 12g 2r 11g 4b 8r 3y",
        "7g 2b 9g 4r 6y 5g 12y 3r 10y 11b 8g",
        "10g 8b 4y 9b 3g 12b 2y 5r 7r 11r 6b",
    ]


def test_many_seeds_are_pinned():
    layouts = [layout(f"{kind}-{seed}") for kind in KINDS for seed in range(1, 10_000, 500)]
    assert sha256(repr(layouts).encode()).hexdigest()[:16] == "6624e7dcea13523e"


@pytest.mark.parametrize("kind", KINDS)
def test_shuffles_are_fair_and_fresh(kind):
    names = [f"{kind}-{seed}" for seed in range(100, 130)]
    assert len({tuple(layout(name)) for name in names}) > 25
    for name in names:
        rows = load_edition(name).color_rows
        assert all(sorted(row.numbers) == list(range(2, 13)) for row in rows)
        assert len({(box.color, box.number) for row in rows for box in row.boxes}) == 44
        assert tuple(row.boxes[-1].color for row in rows) == COLORS


def test_the_name_alone_scores_the_sheet():
    assert sheet("edition: shuffled-both-7; red: 8 5 6 12 11 9").total == 28
    assert "between 1 and 9999" in refusal(load_edition, "shuffled-0")
    assert "shuffled-42" in refusal(load_edition, "shuffled")
