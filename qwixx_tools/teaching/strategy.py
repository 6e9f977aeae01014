"""What the coach's games have shown. `python -m tools.coaching.handout` plays them."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from qwixx_tools import bundled
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.ruleset import Rules

RARE = (2, 3, 11, 12)  # so seldom rolled that skipping them is not counted
EARLY = 10  # crosses on one's own sheet, after which the game is late
MANY = 3  # players

# How the coach is made to play, to put a tip to the test.
GREEDY_SKIPS, FAVORED_SKIPS = 3, 2

_Z_95 = 1.96


class Limits(NamedTuple):
    """The most boxes to skip, early and late."""

    skips: Sequence[int]
    before_penalty: Sequence[int]  # to skip more than this is worse than a penalty

    def for_sheet(self, sheet: SheetInPlay) -> tuple[int, int]:
        """Both limits, the early or the late ones."""
        phase = 0 if sum(len(row.crossed) for row in sheet.progress) < EARLY else 1
        return self.skips[phase], self.before_penalty[phase]


class Strategy(NamedTuple):
    seed: int
    games: int
    few: Limits
    many: Limits
    wins: Mapping[str, float]  # each player's share of its duels

    @property
    def margin(self) -> float:
        """Of any of those shares, at 95%."""
        return _Z_95 * sqrt(0.25 / self.games)


def load_strategy(rules: Rules) -> Strategy:
    figures = bundled.toml_of("strategy.toml")
    its = figures[rules]
    few, many = (Limits(**its[size]) for size in ("few", "many"))
    return Strategy(figures["seed"], figures["games"], few, many, its["wins"])
