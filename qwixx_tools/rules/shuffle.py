"""Shuffled layouts. A printed sheet keeps only its seed, so no result here may ever change.

Python's `random` promises no stable shuffle across versions; SHA-256 does.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import count, permutations, product
from typing import TypeVar

from qwixx_tools.rules.basics import COLORS

_T = TypeVar("_T")
_NUMBERS = range(2, 13)
# The ways to cut a row into five stretches of one color each.
_STRETCHES = [lengths for lengths in product((1, 2, 3), repeat=5) if sum(lengths) == 11]


def _hash(label: str) -> int:
    return int.from_bytes(sha256(label.encode()).digest())


def _shuffled(numbers: Iterable[int], label: str) -> list[int]:
    return sorted(numbers, key=lambda number: _hash(f"{label}:{number}"))


def _pick(choices: Sequence[_T], label: str) -> _T:
    return choices[_hash(label) % len(choices)]


def shuffled_numbers(seed: int) -> dict[str, list[int]]:
    """Each row in an order of its own, and no two rows with the same last number."""
    lasts = _shuffled(_NUMBERS, f"{seed}:last")
    return {
        row: [*_shuffled((n for n in _NUMBERS if n != last), f"{seed}:{row}"), last]
        for row, last in zip(COLORS, lasts, strict=False)
    }


def shuffled_colors(
    seed: int, rows: Mapping[str, Sequence[int]], stretches: bool
) -> dict[str, list[str]]:
    """A color for each box. With `stretches`, neighboring numbers tend to share theirs.

    Every color has every number once, every row has every color at least twice, and a row's last
    number has the color of its lock.
    """
    # Deals of the four colors to the four rows that suit each number.
    deals = {
        number: {
            deal
            for deal in permutations(COLORS)
            if all(deal[i] == row for i, row in enumerate(COLORS) if rows[row][-1] == number)
        }
        for number in _NUMBERS
    }
    attempts = count()
    while True:
        label = f"{seed}:colors:{next(attempts)}"
        dealt: dict[int, tuple[str, ...]] = {}
        for length in _pick(_STRETCHES, label) if stretches else [1] * len(_NUMBERS):
            stretch = _NUMBERS[len(dealt) :][:length]
            suitable = sorted(set.intersection(*(deals[number] for number in stretch)))
            dealt |= dict.fromkeys(stretch, _pick(suitable, f"{label}:{stretch[0]}"))
        colors = {row: [dealt[n][i] for n in rows[row]] for i, row in enumerate(COLORS)}
        if all(row.count(color) >= 2 for row in colors.values() for color in COLORS):
            return colors
