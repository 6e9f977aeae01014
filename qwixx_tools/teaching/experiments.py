"""Putting a tip to the test: the same dice, played with it and without it."""

from collections import deque
from collections.abc import Callable, Iterable
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from qwixx_tools.play.game import play_game
from qwixx_tools.play.styles import Style
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching.blocks import Lesson

GAMES = 600
PLAYERS = 3
PLAIN = Style()

_Z_95 = 1.96


class Comparison(NamedTuple):
    """Average totals with and without a tip, and the 95% margin of their difference."""

    following: float
    ignoring: float
    margin: float

    @property
    def gain(self) -> float:
        return round(self.following, 1) - round(self.ignoring, 1)  # so that the page adds up

    @property
    def verdict(self) -> Literal["helps", "hurts", "unclear"]:
        if abs(self.gain) <= self.margin:
            return "unclear"
        return "helps" if self.gain > 0 else "hurts"


def totals_of(
    styles: Iterable[Style], lesson: Lesson, games: int, progress: Callable[[int, int], None] | None
) -> dict[Style, list[int]]:
    """Each style's total in the same seeded games, against plain players."""
    totals: dict[Style, list[int]] = {style: [] for style in styles}
    for game in range(games):
        for style, found in totals.items():
            players, dice = [style] + [PLAIN] * (PLAYERS - 1), Random(f"{lesson.seed}:{game}")
            (end,) = deque(
                play_game(lesson.edition, lesson.rules, players, dice, game % PLAYERS), 1
            )
            found.append(scored(end.sheets[0].sheet(), lesson.rules).total)
        if progress:
            progress(game + 1, games)
    return totals


def compare(following: list[int], ignoring: list[int]) -> Comparison:
    gains = [one - other for one, other in zip(following, ignoring, strict=True)]
    return Comparison(fmean(following), fmean(ignoring), _Z_95 * stdev(gains) / sqrt(len(gains)))
