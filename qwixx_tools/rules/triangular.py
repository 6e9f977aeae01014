"""The points table: each cross in a row is worth one more than the one before."""

from math import isqrt


def points_for(crosses: int) -> int:
    return crosses * (crosses + 1) // 2


def crosses_within(points: int) -> int:
    """The most crosses that score no more than `points`."""
    return (isqrt(8 * max(points, 0) + 1) - 1) // 2
