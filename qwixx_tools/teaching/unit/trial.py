"""The game in which pupils test their rules: everyone plays alone, on the same rolls."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from qwixx_tools import bundled
from qwixx_tools.play.game import Play, roll_dice
from qwixx_tools.play.moves import Move, Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.teaching.strategy import RARE, Limits, load_strategy

ROLLS = 18
NO_LIMIT = 11  # boxes: a whole row

_SEATS = 3  # so every third roll is one's own


class Rule(NamedTuple):
    """Played by the steps on the pupils' page. They leave no choice, so one rule has one total."""

    limits: Limits
    uncounted: Collection[int] = ()

    def play(self, sheet: SheetInPlay, roll: Roll) -> Play:
        first, second = self.limits.for_sheet(sheet)
        white = self._best(sheet, white_moves(sheet, roll), first)
        after = sheet.after(white.spot) if white else sheet
        if not roll.colored or after.shows_the_end:
            return Play(white)
        if (colored := self._best(after, colored_moves(after, roll), first)) or white:
            return Play(white, colored)
        last = self._best(sheet, white_moves(sheet, roll) + colored_moves(sheet, roll), second)
        return Play(None, last) if last and last.die else Play(last)

    def _best(self, sheet: SheetInPlay, moves: list[Move], most: int) -> Move | None:
        fitting = (
            move
            for move in allowed(moves)
            if move.locks or sum(n not in self.uncounted for n in sheet.skipped(move.spot)) <= most
        )
        return min(fitting, key=lambda m: (not m.locks, m.skips, COLORS.index(m.row)), default=None)


class Turn(NamedTuple):
    roll: Roll
    play: Play
    sheet: SheetInPlay  # afterward


class Averages(NamedTuple):
    """Of many such games. `python -m tools.coaching.trial` plays them."""

    games: int
    by_skips: Mapping[str, float]  # for each first limit, with no second one
    by_penalty: Mapping[str, float]  # for each second limit, where the first is two boxes
    coach: float


def load_averages(rules: Rules) -> Averages:
    figures = bundled.toml_of("trial.toml")
    return Averages(figures["games"], **figures[rules])


def pupils_rule(skips: int, before_penalty: int) -> Rule:
    return Rule(Limits([skips] * 2, [before_penalty] * 2))


def coachs_rule(rules: Rules) -> Rule:
    return Rule(load_strategy(rules).many, RARE)


def trial_rolls(dice: Random) -> list[Roll]:
    """Only one's own rolls have colored dice."""
    rolls = (roll_dice(dice) for _ in range(ROLLS))
    return [roll._replace(colored={}) if n % _SEATS else roll for n, roll in enumerate(rolls)]


def turns(sheet: SheetInPlay, rolls: Sequence[Roll], rule: Rule) -> Iterator[Turn]:
    for roll in rolls:
        if sheet.shows_the_end:
            return
        play = rule.play(sheet, roll)
        spots = [move.spot for move in play if move]
        sheet = sheet.penalized() if roll.colored and not spots else sheet.after(*spots)
        yield Turn(roll, play, sheet)
