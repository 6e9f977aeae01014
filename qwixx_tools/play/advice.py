"""One way to play a roll, with what the coach thinks of it."""

from dataclasses import dataclass, field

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
