"""A game being kept, and who may change it. A change gives a new game, never half of one."""

import datetime
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from qwixx_tools.play.game import Position
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Marks, Sheet, sheet_with


class Visitor(NamedTuple):
    device: str
    is_host: bool  # came by the host's link, and so hosts every game


class KeptSeat(NamedTuple):
    id: int  # never given to another player of this game
    name: str
    edition: Edition
    lucky_numbers: tuple[int, ...]
    device: str
    crosses: tuple[Spot, ...] = ()
    counts: tuple[int, ...] | None = None  # of a paper sheet: each color, and the penalties
    removed: bool = False
    claimed_by: str = ""  # a device that waits for permission to take this seat

    def on_paper(self) -> Sheet:
        if self.counts is None:
            return sheet_with(self.edition, self.crosses, self.name)
        *rows, penalties = self.counts
        marks = {color: Marks(crosses=count) for color, count in zip(COLORS, rows, strict=True)}
        return Sheet(self.edition, marks, penalties, self.name)


@dataclass(frozen=True)
class KeptGame:
    id: int
    date: datetime.date
    pad: str  # an edition's name, or that of a pad of letters
    rules: Rules
    device: str
    evening: int  # the first of the games that follow each other by "Play again"
    round: int = 1  # its place among them
    hide_totals: bool = False
    on_paper: bool = False  # tapped in afterwards, so in no order and perhaps not legal
    ended: bool = False
    ended_at: float = 0
    discarded: bool = False  # out of the standings, but kept so that it can be brought back
    version: int = 0
    has_coach: bool = False
    # Another data folder, or a backup that was put back, has other games under the same ids.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    all_seats: tuple[KeptSeat, ...] = ()

    def __hash__(self) -> int:
        return hash((self.id, self.version))

    @property
    def seats(self) -> list[KeptSeat]:
        return [seat for seat in self.all_seats if not seat.removed]

    @property
    def is_closed(self) -> bool:
        return self.ended or self.discarded

    def is_hosted_by(self, visitor: Visitor) -> bool:
        return visitor.is_host or visitor.device == self.device

    def require_host(self, visitor: Visitor) -> None:
        if not self.is_hosted_by(visitor):
            raise InputError(Problem("host_only"))

    def require_open(self) -> None:
        if self.is_closed:
            raise InputError(Problem("ended"))

    def seat(self, number: int, even_if_removed: bool = False) -> KeptSeat:
        seat = next((seat for seat in self.all_seats if seat.id == number), None)
        if not seat or (seat.removed and not even_if_removed):
            raise InputError(Problem("seat_removed" if seat else "gone"))
        return seat

    def seat_to_change(
        self, number: int, visitor: Visitor, even_if_removed: bool = False
    ) -> KeptSeat:
        seat = self.seat(number, even_if_removed)
        if seat.device != visitor.device and not self.is_hosted_by(visitor):
            raise InputError(Problem("not_yours"))
        return seat

    def with_seats(self, *seats: KeptSeat) -> "KeptGame":
        by_id = {seat.id: seat for seat in (*self.all_seats, *seats)}
        return replace(self, all_seats=tuple(by_id.values()))

    def in_play(self, seat: KeptSeat, closed: Iterable[str] = ()) -> SheetInPlay:
        return _replayed(seat.edition, self.rules, seat.crosses).with_closed(closed)

    def position(self) -> Position:
        return Position.of(_replayed(seat.edition, self.rules, seat.crosses) for seat in self.seats)

    @cached_property
    def result(self) -> GameResult:
        if self.on_paper:
            sheets = [seat.on_paper() for seat in self.seats]
        else:
            in_play = zip(self.position().sheets, self.seats, strict=True)
            sheets = [sheet.sheet(seat.name) for sheet, seat in in_play]
        return score_game(Game(tuple(sheets), self.rules, str(self.id), self.date, id=self.key))


# A tap changes one sheet, and every phone at the table then asks for all of them.
@lru_cache(maxsize=4096)
def _replayed(edition: Edition, rules: Rules, crosses: tuple[Spot, ...]) -> SheetInPlay:
    return SheetInPlay.blank(edition, rules).after(*crosses)
