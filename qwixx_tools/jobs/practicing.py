"""One roll of a practice game, in which a person plays by taps against computer players."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from qwixx_tools.play.game import Choices, Play, PlayedRoll, Player, Position, take_turn
from qwixx_tools.play.moves import Move, Roll
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import LOCK, Spot

PERSON = 0  # the seat

Tap = Spot | None  # None is a pass


@dataclass
class Asked(Exception):
    """The roll waits for the person's next tap."""

    step: Literal["white", "colored", "rest"]  # the rest of a cross that takes several taps
    choices: Choices
    white: Move | None  # once it is chosen
    begun: tuple[Spot, ...]  # of a cross that takes several taps
    offered: list[Spot]

    @property
    def is_penalty_to_pass(self) -> bool:
        if not self.choices.is_roller or self.white or self.step == "rest":
            return False
        return self.step == "colored" or not self.choices.colored_after(None)


def play_roll(
    position: Position, others: Sequence[Player], roller: int, roll: Roll, taps: Sequence[Tap]
) -> tuple[PlayedRoll, Play] | Asked:
    """Also gives what the person chose before seeing the others' crosses."""
    person = _Person(iter(taps))
    try:
        played = take_turn(position, [person, *others], roller, roll)
    except Asked as asked:
        return asked
    return played, person.plan


class _Person:
    def __init__(self, taps: Iterator[Tap]) -> None:
        self._taps, self.plan = taps, Play()

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        if choices.is_second_look:
            if self.plan in choices:
                return self.plan
            white = self.plan.white
        else:
            moves = list(filter(None, choices.whites))
            # Where nothing fits, one tap still lets the person see the roll.
            is_passed_over = not moves and choices.colored_after(None)
            white = None if is_passed_over else self._pick("white", moves, choices, None)
        moves = choices.colored_after(white)
        is_asked = moves or choices.is_second_look
        play = Play(white, self._pick("colored", moves, choices, white) if is_asked else None)
        if not choices.is_second_look:
            self.plan = play
        return play

    def _pick(
        self,
        step: Literal["white", "colored", "rest"],
        moves: list[Move],
        choices: Choices,
        white: Move | None,
    ) -> Move | None:
        """Taps narrow the moves down. Crosses that leave no choice are made unasked."""
        begun: tuple[Spot, ...] = ()
        while True:
            offered = list(dict.fromkeys(_taps_for(move)[len(begun)] for move in moves))
            tap: Tap
            if begun and len(offered) == 1:
                tap = offered[0]
            else:
                try:
                    tap = next(self._taps)
                except StopIteration:
                    raise Asked("rest" if begun else step, choices, white, begun, offered) from None
            if tap is None and not begun:
                return None
            if tap not in offered:
                raise InputError(Problem("not_rolled"))
            begun = (*begun, tap)
            moves = [move for move in moves if _taps_for(move)[: len(begun)] == begun]
            for move in moves:
                if _taps_for(move) == begun:
                    return move


def _taps_for(move: Move) -> tuple[Spot, ...]:
    return tuple(spot for spot in move.spots if spot.number != LOCK)
