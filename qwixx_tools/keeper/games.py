"""A game being kept: who sits at it, what they have crossed, and who may change what."""

import datetime
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.catalog.editions import load_pad
from qwixx_tools.layout.deal import deal
from qwixx_tools.play.game import Position
from qwixx_tools.play.sheet import MAY_CROSS, SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, same_player, sheet_with

MOST_PLAYERS = 40


class Visitor(NamedTuple):
    device: str
    is_host: bool  # came by the host's link, and so hosts every game


@dataclass
class Seat:
    id: int
    name: str
    edition: Edition
    lucky_numbers: tuple[int, ...]
    device: str
    crosses: tuple[Spot, ...] = ()


@dataclass
class KeptGame:
    id: int
    date: datetime.date
    pad: str  # an edition's name, or that of a pad of letters
    rules: Rules
    hide_totals: bool
    on_paper: bool  # tapped in afterwards, so in no order and perhaps not legal
    device: str
    ended: bool = False
    discarded: bool = False  # out of every list, but kept so that it can be brought back
    version: int = 0
    seats: list[Seat] = field(default_factory=list)

    @property
    def is_closed(self) -> bool:
        return self.ended or self.discarded

    def is_hosted_by(self, visitor: Visitor) -> bool:
        return visitor.is_host or visitor.device == self.device

    def require_host(self, visitor: Visitor) -> None:
        if not self.is_hosted_by(visitor):
            raise InputError(Problem("host_only"))

    def seat_to_change(self, number: int, visitor: Visitor) -> Seat:
        seat = next((seat for seat in self.seats if seat.id == number), None)
        if not seat:
            raise InputError(Problem("gone"))
        if seat.device != visitor.device and not self.is_hosted_by(visitor):
            raise InputError(Problem("not_yours"))
        if self.is_closed:
            raise InputError(Problem("ended"))
        return seat

    def sit_down(self, name: str, visitor: Visitor) -> None:
        if self.is_closed:
            raise InputError(Problem("ended"))
        if len(self.seats) >= MOST_PLAYERS:
            raise InputError(Problem("full", most=MOST_PLAYERS))
        if not name:
            raise InputError(Problem("no_name"))
        if any(same_player(seat.name) == same_player(name) for seat in self.seats):
            raise InputError(Problem("name_taken"))
        number = max((seat.id for seat in self.seats), default=0) + 1
        edition, lucky_numbers, *_ = deal(load_pad(self.pad), [], number, None)[-1]
        self.seats.append(Seat(number, name, edition, lucky_numbers or (), visitor.device))

    def leave(self, seat: Seat) -> None:
        if seat.crosses:
            raise InputError(Problem("has_crosses"))
        self.seats.remove(seat)

    def cross(self, seat: Seat, spot: Spot) -> None:
        _check_allowed(self.position().sheets[self.seats.index(seat)], spot)
        seat.crosses = (*seat.crosses, spot)

    def mend(self, seat: Seat, spot: Spot) -> None:
        """Take a cross away, or add one, even in a row that another has locked since."""
        crosses = seat.crosses
        if spot in crosses:
            gone = (spot, spot._replace(second=True))
            seat.crosses = tuple(cross for cross in crosses if cross not in gone)
            return
        # A forgotten cross is put where it would have been made.
        for index in range(len(crosses), -1, -1):
            if _replayed(seat.edition, self.rules, crosses[:index]).state(spot) in MAY_CROSS:
                seat.crosses = (*crosses[:index], spot, *crosses[index:])
                return
        _check_allowed(_replayed(seat.edition, self.rules, crosses), spot)

    def position(self) -> Position:
        return Position.of(_replayed(seat.edition, self.rules, seat.crosses) for seat in self.seats)

    def result(self) -> GameResult:
        if self.on_paper:
            sheets = [sheet_with(seat.edition, seat.crosses, seat.name) for seat in self.seats]
        else:
            in_play = zip(self.position().sheets, self.seats, strict=True)
            sheets = [sheet.sheet(seat.name) for sheet, seat in in_play]
        return score_game(Game(tuple(sheets), self.rules, str(self.id), self.date))


def _check_allowed(sheet: SheetInPlay, spot: Spot) -> None:
    if (state := sheet.state(spot)) not in MAY_CROSS:
        raise InputError(Problem("barred", state=state, needed=sheet.edition.crosses_to_lock))


# A tap changes one sheet, and every phone at the table then asks for all of them.
@lru_cache(maxsize=4096)
def _replayed(edition: Edition, rules: Rules, crosses: tuple[Spot, ...]) -> SheetInPlay:
    return SheetInPlay.blank(edition, rules).after(*crosses)
