"""A user's function as a player. It sees sheets as the referee gives them, and picks a way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from qwixx_tools.play.game import Choices, Play, Position
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import LOCK
from qwixx_tools.rules.referee import SheetResult, scored


@dataclass(frozen=True)
class Way:
    """One legal way to play a roll. `white` and `colored` are each a row and a number, or None."""

    white: tuple[str, int] | None
    colored: tuple[str, int] | None
    penalty: bool
    skips: int
    locks: tuple[str, ...]
    crosses: tuple[tuple[str, int], ...]  # with those that an edition's rules force
    _play: Play = field(repr=False)


class Turn:
    """What a player knows when it is asked. `colored` is None unless it is the roller."""

    def __init__(self, position: Position, seat: int, choices: Choices, names: list[str]) -> None:
        self._position, self._seat, self._names = position, seat, names
        self._sheet = choices.sheet
        self.white: tuple[int, int] = choices.roll.white
        # As the sheets show it. At a second look, this player's own white cross is not on them.
        self.closed = choices.sheet.locked.union(*(one.locked for one in position.others(seat)))
        self.colored: Mapping[str, int] | None = None
        if choices.is_roller:
            self.colored = {c: n for c, n in choices.roll.colored.items() if c not in self.closed}
        self.ways: list[Way] = [_way(play, choices) for play in choices]

    def __repr__(self) -> str:
        return f"Turn(white={self.white}, colored={self.colored}, with {len(self.ways)} ways)"

    @cached_property
    def sheet(self) -> SheetResult:
        return scored(self._sheet.sheet(self._names[self._seat]), self._sheet.rules)

    @cached_property
    def others(self) -> list[SheetResult]:
        """In the order in which they roll after this player."""
        sheets, count = self._position.sheets, len(self._names)
        seats = ((self._seat + step) % count for step in range(1, count))
        return [scored(sheets[n].sheet(self._names[n]), sheets[n].rules) for n in seats]


@dataclass(frozen=True)
class Bot:
    pick: Callable[[Turn], Way]
    names: list[str]  # of everybody at the table

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        if choices.settled is not None and choices.settled in choices:
            return choices.settled
        way = self.pick(Turn(position, seat, choices, self.names))
        if not isinstance(way, Way) or way._play not in choices:
            given = repr(way)[:200]
            raise InputError(Problem("way_not_offered", player=self.names[seat], way=given))
        return way._play


def _way(play: Play, choices: Choices) -> Way:
    moves = list(filter(None, play))
    white, colored = play.boxes
    spots = [spot for move in moves for spot in move.spots]
    locks = [move.row for move in moves if move.locks]
    locks += [spot.row for spot in spots if spot.number == LOCK]
    crosses = tuple((spot.row, spot.number) for spot in spots if spot.number != LOCK)
    skips = sum(move.skips for move in moves)
    return Way(white, colored, choices.is_penalty(play), skips, tuple(locks), crosses, play)
