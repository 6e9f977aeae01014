"""The points table: each cross in a row is worth one more than the one before."""

from collections.abc import Iterable
from math import isqrt


def points_for(crosses: int) -> int:
    return crosses * (crosses + 1) // 2


def crosses_within(points: int) -> int:
    """The most crosses that score no more than `points`."""
    return (isqrt(8 * max(points, 0) + 1) - 1) // 2


def are_points(numbers: Iterable[float]) -> bool:
    """Whether all stand in the table."""
    return all(points_for(crosses_within(int(number))) == number for number in numbers)


def are_counts(numbers: Iterable[float]) -> bool:
    """Whether all could be the crosses of a row, in some published edition."""
    return all(number in range(17) for number in numbers)
