"""Chances, by counting every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple

from qwixx_tools.play.moves import ways_to_roll


class Odds(NamedTuple):
    sides: int = 6

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def sums(self) -> range:
        return range(2, 2 * self.sides + 1)

    @property
    def likeliest(self) -> int:
        return self.sides + 1

    @property
    def rolls(self) -> int:
        """Of the two white dice."""
        return self.sides**2

    def pairs_with(self, happens: Callable[[int, int], bool]) -> list[tuple[int, int]]:
        return [pair for pair in product(self.faces, self.faces) if happens(*pair)]

    def pairs(self, number: int) -> list[tuple[int, int]]:
        return self.pairs_with(lambda one, other: one + other == number)

    def ways(self, *numbers: int) -> int:
        """The white sum is one of `numbers`."""
        return ways_to_roll(numbers, self.sides)

    def colored_ways(self, number: int) -> int:
        """One colored die makes `number` with either white die."""
        rolls = product(self.faces, repeat=3)
        return sum(number - colored in whites for colored, *whites in rolls)

    def expected(self, number: int, rolls: int) -> Fraction:
        return Fraction(rolls * self.ways(number), self.rolls)

    def roll(self, dice: Random, times: int) -> list[int]:
        return [sum(dice.choices(self.faces, k=2)) for _ in range(times)]

    def tally(self, dice: Random, times: int) -> dict[int, int]:
        counts = Counter(self.roll(dice, times))
        return {number: counts[number] for number in self.sums}
