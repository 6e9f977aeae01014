"""A player who follows only what the strategy handout prints, on the engine of play."""

from collections import deque
from random import Random
from typing import NamedTuple

from qwixx_tools.play.game import Choices, Play, Player, Position, play_game
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.teaching.strategy import MANY, RARE, Limits


class Thumb(NamedTuple):
    few: Limits
    many: Limits

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        others = position.others(seat)
        limits = self.many if len(position.sheets) >= MANY else self.few
        may_skip, before_penalty = limits.for_sheet(choices.sheet)

        def worth(play: Play) -> tuple[int, ...]:
            sheets = choices.sheet, choices.after(play.white)
            made = [(move, sheet) for move, sheet in zip(play, sheets, strict=True) if move]
            skipped = [sheet.skipped(move.spot) for move, sheet in made if not move.locks]
            skips = [sum(number not in RARE for number in numbers) for numbers in skipped]
            locks, is_penalty = len(made) - len(skips), choices.is_roller and not made
            ending = 0
            if locks or is_penalty:
                after = choices.sheet.after(*(move.spot for move, _ in made))
                if (after := after.penalized() if is_penalty else after).shows_the_end:
                    ending = 1 if after.total > max(other.total for other in others) else -1
            if max(skips, default=0) <= may_skip:
                merit = 2 * len(made)
            else:
                merit = 1 if choices.is_roller and len(made) == 1 else -1
                merit = merit if sum(skips) <= before_penalty else -1
            length = sum(len(sheet.row(move.row).crossed) for move, sheet in made)
            likeliness = sum(6 - abs(number - 7) for numbers in skipped for number in numbers)
            return ending, locks, merit, -sum(skips), -likeliness, length

        return max(choices, key=worth)


def wins(edition: Edition, rules: Rules, players: list[Player], games: int, seed: int) -> float:
    """The share that the first player wins outright. Everyone starts once on the same dice."""
    won = 0
    for game in range(games):
        dice, first = divmod(game, len(players))
        (end,) = deque(play_game(edition, rules, players, Random(f"{seed}:{dice}"), first), 1)
        mine, *others = (sheet.total for sheet in end.sheets)
        if mine > max(others):
            won += 1
    return won / games
