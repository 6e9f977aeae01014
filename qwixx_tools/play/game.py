"""The turn, and whole games with seeded dice. What to cross is up to the players."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import NamedTuple, Protocol

from qwixx_tools.play.moves import Move, Roll, open_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, Rules, Spot
from qwixx_tools.rules.edition import Edition

_PENALTIES = attrgetter("penalties")


class Position(NamedTuple):
    """Every sheet at the table. Each knows all the colors that are closed."""

    sheets: tuple[SheetInPlay, ...]

    @classmethod
    def of(cls, sheets: Iterable[SheetInPlay]) -> "Position":
        sheets = tuple(sheets)
        closed: frozenset[str] = frozenset()
        for sheet in sheets:
            closed |= sheet.locked | sheet.closed
        if not closed:
            return cls(sheets)
        return cls(tuple(s if s.closed == closed else s.with_closed(closed) for s in sheets))

    @classmethod
    def at_start(
        cls, pad: Sequence[Edition], rules: Rules, players: int, turn: int = 0
    ) -> "Position":
        """The pad's different sheets are dealt in order, from the `turn`-th on."""
        blanks = [
            SheetInPlay.blank(edition, rules, lucky)
            for edition in pad
            for lucky in edition.face.lucky_numbers or [()]
        ]
        return cls.of(blanks[(turn + seat) % len(blanks)] for seat in range(players))

    def after(self, crosses: Sequence[Sequence[Spot]]) -> "Position":
        """With each seat's crosses of a whole roll, which leaves nothing owed."""
        pairs = zip(self.sheets, crosses, strict=True)
        return Position.of(sheet.after(*spots)._replace(owed=()) for sheet, spots in pairs)

    def others(self, seat: int) -> tuple[SheetInPlay, ...]:
        return self.sheets[:seat] + self.sheets[seat + 1 :]

    @property
    def closed(self) -> frozenset[str]:
        return self.sheets[0].closed

    @property
    def is_over(self) -> bool:
        # All know the closed colors, so only their penalties differ.
        return bool(self.sheets) and max(self.sheets, key=_PENALTIES).shows_the_end


class Play(NamedTuple):
    """What one player does with a roll. A roller who crosses nothing takes a penalty."""

    white: Move | None = None
    colored: Move | None = None

    @property
    def boxes(self) -> list[tuple[str, int] | None]:
        """The white and the colored cross, as the public API gives them."""
        return [move and (move.row, move.number) for move in self]


class Choices:
    """Every way for one player to play a roll, worked out as far as it is asked for."""

    def __init__(
        self, sheet: SheetInPlay, roll: Roll, is_roller: bool, settled: Play | None = None
    ) -> None:
        self.sheet, self.roll, self.is_roller = sheet, roll, is_roller
        self.settled = settled  # what this player chose, before all had played the white sum
        self.is_second_look = settled is not None
        self.whites = [settled.white] if settled else [None, *open_moves(sheet, roll, False)]
        self._after: dict[Move | None, SheetInPlay] = {None: sheet}
        self._colored: dict[Move | None, list[Move]] = {}

    def after(self, white: Move | None) -> SheetInPlay:
        if white and white not in self._after:
            self._after[white] = self.sheet.after(*white.spots)
        return self._after[white]

    def colored_after(self, white: Move | None) -> list[Move]:
        if not self.is_roller:
            return []
        if white not in self._colored:
            sheet = self.after(white)
            self._colored[white] = [] if sheet.shows_the_end else open_moves(sheet, self.roll, True)
        return self._colored[white]

    def is_penalty(self, play: Play) -> bool:
        return self.is_roller and not any(play)

    def outcome(self, play: Play) -> SheetInPlay:
        sheet = self.after(play.white)
        if play.colored:
            return sheet.after(*play.colored.spots)
        return sheet.penalized() if self.is_penalty(play) else sheet

    def __iter__(self) -> Iterator[Play]:
        for white in self.whites:
            yield from (Play(white, colored) for colored in (None, *self.colored_after(white)))

    def __contains__(self, play: Play) -> bool:
        white, colored = play
        return white in self.whites and (not colored or colored in self.colored_after(white))


class Player(Protocol):
    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        """One of `choices`."""


def roll_dice(dice: Random, closed: frozenset[str] = frozenset(), sides: int = 6) -> Roll:
    # All six are always drawn, so that two games on one seed see the same rolls.
    one, other, *faces = [int(dice.random() * sides) + 1 for _ in range(6)]
    colored = dict(zip(COLORS, faces, strict=True))
    for color in closed:
        del colored[color]
    return Roll((one, other), colored)


class PlayedRoll(NamedTuple):
    roller: int
    roll: Roll
    crosses: tuple[tuple[Spot, ...], ...]  # by seat, in their order, and with any penalty
    after: Position


def play_rolls(
    position: Position, players: Sequence[Player], dice: Random, first: int = 0
) -> Iterator[PlayedRoll]:
    """To the end of the game."""
    roller, sides = first, position.sheets[0].edition.die_sides
    while not position.is_over:
        played = take_turn(position, players, roller, roll_dice(dice, position.closed, sides))
        yield played
        position, roller = played.after, (roller + 1) % len(players)


def play_game(
    edition: Edition, rules: Rules, players: Sequence[Player], dice: Random, first: int = 0
) -> Iterator[Position]:
    """The position after each roll. The last one is the finished game."""
    start = Position.at_start([edition], rules, len(players))
    return (played.after for played in play_rolls(start, players, dice, first))


def take_turn(position: Position, players: Sequence[Player], roller: int, roll: Roll) -> PlayedRoll:
    # Everyone decides on the white sum at once, so several may lock the same color.
    offers = [Choices(sheet, roll, seat == roller) for seat, sheet in enumerate(position.sheets)]
    plays = [_ask(players[seat], position, seat, offer) for seat, offer in enumerate(offers)]
    whites = [play.white for play in plays]
    crosses = [white.spots if white else () for white in whites]
    after = Position.of(map(Choices.after, offers, whites))
    if after.is_over:
        return PlayedRoll(roller, roll, tuple(crosses), after)

    play, sheet = plays[roller], after.sheets[roller]
    if after.closed != position.closed | sheet.locked:
        # Another player's lock has taken a die away, so the roller thinks again about the color.
        before = position.sheets[roller].with_closed(after.closed)
        play = _ask(players[roller], after, roller, Choices(before, roll, True, settled=play))
    if play.colored or not play.white:
        more = play.colored.spots if play.colored else (sheet.next_penalty,)
        crosses[roller] += more
        sheets = (*after.sheets[:roller], sheet.after(*more), *after.sheets[roller + 1 :])
        after = Position.of(sheets)
    return PlayedRoll(roller, roll, tuple(crosses), after)


def _ask(player: Player, position: Position, seat: int, choices: Choices) -> Play:
    if (play := player.choose(position, seat, choices)) not in choices:
        raise ValueError(f"{play} is not allowed")
    return play
