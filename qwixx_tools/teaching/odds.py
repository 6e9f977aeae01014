"""Chances, by counting every way that the dice can fall."""

from collections.abc import Collection
from itertools import product

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition

FACES = range(1, 7)
SUMS = range(2 * FACES[0], 2 * FACES[-1] + 1)
WHITE_ROLLS = len(FACES) ** 2
ROLLER_ROLLS = len(FACES) ** 3  # the white dice and one colored die


def check_plain(edition: Edition) -> None:
    """Lessons speak of two six-sided dice and four rows, and of nothing else."""
    plain_rows = all(
        sorted(row.numbers) == list(SUMS) and len(row.last_numbers) == 1
        for row in edition.color_rows
    )
    if edition.specials or not plain_rows:
        raise InputError(Problem("not_playable", edition=edition.name))


def white_pairs(number: int) -> list[tuple[int, int]]:
    return [(one, other) for one, other in product(FACES, FACES) if one + other == number]


def white_ways(numbers: Collection[int]) -> int:
    """Of 36: the white sum is one of `numbers`."""
    return sum(len(white_pairs(number)) for number in set(numbers))


def colored_ways(number: int) -> int:
    """Of 216: one colored die makes `number` with either white die."""
    return sum(number - colored in whites for colored, *whites in product(FACES, repeat=3))


def roller_ways(number: int) -> int:
    """Of 216: the white sum or that colored die gives `number`."""
    rolls = product(FACES, repeat=3)
    return sum(number - colored in whites or sum(whites) == number for colored, *whites in rolls)


def percent(ways: int, rolls: int) -> int:
    return (200 * ways + rolls) // (2 * rolls)
