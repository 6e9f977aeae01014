"""The short game in which four limits are tried against each other, and who won many of them."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools import bundled
from qwixx_tools.rules.ruleset import Rules

LIMITS = (6, 15, 24, 36)  # the most ways that a player will give up with one cross
ROLLS = 16
FEW, MANY = 10, 1000  # games


class Wins(NamedTuple):
    """For each limit. `python -m tools.coaching.trial` plays the games."""

    first_few: Sequence[int]
    next_few: Sequence[int]
    many: Sequence[int]


def load_wins(rules: Rules) -> Wins:
    return Wins(**bundled.toml_of("trial.toml")[rules])
