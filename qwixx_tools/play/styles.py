"""Computer players that follow fixed rules. They play every edition."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from qwixx_tools.play.game import Choices, Play, Position
from qwixx_tools.play.moves import Move, ways_to_roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS

_LOCK_IS_WORTH = 4  # skipped boxes
NEXT_BOX, PENALTY, CROSSES, SKIP = 0.4909, 0.8692, 0.01846, 0.0560  # the yardstick's weights


class SkippingStyle(NamedTuple):
    """Crosses whatever skips least, if it skips few enough."""

    most_skips: int = 1
    penalty_beyond: int = 4  # takes a penalty rather than skip more than this
    favors_two_rows: bool = False  # skips one box more in its two longest rows, and prefers them

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        white, *moves = choices.whites
        if whites := list(filter(None, moves)):
            white = self.pick(choices.sheet, whites, must=False)
            if not white and choices.is_roller:
                must = _is_last_resort(whites, choices.colored_after(None))
                white = self.pick(choices.sheet, whites, must)
        if not choices.is_roller:
            return Play(white)
        colored = choices.colored_after(white)
        return Play(white, self.pick(choices.after(white), colored, must=not white))

    def pick(self, sheet: SheetInPlay, moves: Sequence[Move], must: bool) -> Move | None:
        """One of `moves`, or none. With `must`, passing costs a penalty."""
        if not moves:
            return None
        costs = [move.skips - _LOCK_IS_WORTH if move.locks else move.skips for move in moves]
        if self.favors_two_rows:
            favorites = _longest_rows(sheet)
            costs = [n - 1 if m.row in favorites else n for n, m in zip(costs, moves, strict=True)]
        best, limit = moves[costs.index(cost := min(costs))], self.most_skips
        if must:
            last_penalty = sheet.penalties + 1 >= sheet.edition.penalties
            return best if last_penalty or cost <= max(limit, self.penalty_beyond) else None
        return best if cost <= limit else None


class AtRandom(NamedTuple):
    chance: Random

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        return self.chance.choice(list(choices))


BEGINNER = SkippingStyle(most_skips=3, penalty_beyond=10)


def _is_last_resort(whites: Sequence[Move], colored: Sequence[Move]) -> bool:
    """Whether the white sum is the roller's cheapest way around a penalty."""
    fewest = min(move.skips for move in whites)
    return all(fewest < other.skips for other in colored)


def _longest_rows(sheet: SheetInPlay) -> list[str]:
    started = (c for c in COLORS if sheet.row(c).crossed and c not in sheet.locked)
    return sorted(started, key=lambda color: -len(sheet.row(color).crossed))[:2]


class Yardstick:
    """A good player, whose rule docs/coach.md states."""

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        def merit(play: Play) -> tuple[int, float]:
            after = choices.outcome(play)
            if after.shows_the_end:
                best_other = max((other.total for other in position.others(seat)), default=0)
                if after.total != best_other:
                    return (2, after.total) if after.total > best_other else (-1, _worth(after))
            elif after.locked != position.sheets[seat].locked:
                return 1, after.total
            return 0, _worth(after)

        return max(choices, key=merit)


def _worth(sheet: SheetInPlay) -> float:
    worth, sides = -PENALTY * sheet.penalties, sheet.edition.die_sides
    for color in COLORS:
        crosses, row = sheet.crosses_in(color), sheet.row(color)
        worth += CROSSES * crosses**2
        if not sheet.is_shut(color):
            chance = ways_to_roll(sheet.numbers_ahead(color)[:1], sides) / sides**2
            skipped = row.reached + 1 - len(set(row.crossed))
            worth += NEXT_BOX * chance * (crosses + 1) - SKIP * skipped
    return worth
