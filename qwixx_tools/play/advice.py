"""What the coach thinks of a way to play, before the move or after the game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from qwixx_tools.play.game import Position
from qwixx_tools.rules.phrase import Phrase


@dataclass(frozen=True, slots=True)
class Advice:
    """`white` and `colored` are each a row and a number, or None.

    `cost` is what it loses against the best way: in `win_chance`, or where that is None in
    `expected_total`. `is_best` holds for every way that is too close to the best to call.
    """

    white: tuple[str, int] | None
    colored: tuple[str, int] | None
    penalty: bool
    expected_total: float
    win_chance: float | None
    cost: float
    is_best: bool
    reasons: tuple[Phrase, ...] = field(default=(), repr=False)


class Reviewed(NamedTuple):
    """One roll. Its figures are in chances of winning."""

    number: int
    before: Position
    played: Advice
    best: Advice
    luck: float  # the chance after this roll's best play, less that averaged over all rolls

    @property
    def loss(self) -> float:
        return 0 if self.played.is_best else self.played.cost
