"""A game being kept, and who may change it. A change gives a new game, never half of one."""

import datetime
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from qwixx_tools.play.game import Position
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game, Marks, Sheet, sheet_with

# The fields of a `Game` that are kept as they came.
SAID_BY_A_FILE = ("id", "name", "event", "round", "table", "missing", "doubts")


class Visitor(NamedTuple):
    device: str
    is_host: bool  # came by the host's link, and so hosts every game


class Written(NamedTuple):
    """What a sheet says that its crosses do not: counts, points, a total, their order, doubts."""

    rows: Mapping[str, Marks] | None
    penalties: int | None = None
    total: int | None = None
    unsure: tuple[Spot, ...] = ()


class KeptSeat(NamedTuple):
    id: int  # never given to another player of this game
    name: str
    edition: Edition
    lucky_numbers: tuple[int, ...]
    device: str
    crosses: tuple[Spot, ...] = ()
    written: Written | None = None  # if there is one, it is what counts
    removed: bool = False
    claimed_by: str = ""  # a device that waits for permission to take this seat
    # For each renaming that reached several games: its time, and the name before it.
    former_names: tuple[tuple[str, str], ...] = ()

    @property
    def has_boxes(self) -> bool:
        return self.written is None or self.on_paper().detail == "boxes"

    def on_paper(self) -> Sheet:
        if self.written is None:
            return sheet_with(self.edition, self.crosses, self.name or None)
        rows, penalties, total, unsure = self.written
        return Sheet(self.edition, rows, penalties, self.name or None, total, unsure=unsure)


class Imported(NamedTuple):
    """Where a game came from, and what its file said about it."""

    time: str = ""  # the same for all the games of one import
    file: str = ""
    mark: str = ""  # by which it is known when it comes again. Empty once it is taken back
    replaces: int | None = None  # the game that it corrected
    place: int | None = None  # the id of its first version
    id: str | None = None
    name: str | None = None
    event: str | None = None
    round: int | None = None
    table: str | None = None
    missing: int = 0
    doubts: tuple[Finding, ...] = ()


class KeptRoll(NamedTuple):
    """Of the dice on the screen."""

    faces: tuple[int, ...]
    roller: int | None  # a seat's id, if the game has any
    crosses_before: tuple[tuple[int, int], ...]  # each seat's id, and how many it had made


@dataclass(frozen=True)
class KeptGame:
    id: int
    date: datetime.date | None  # only an imported game may have none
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
    host_claimed_by: str = ""  # a device that asks to host. It is not stored: one can ask again
    # Another data folder, or a backup that was put back, has other games under the same ids.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    all_seats: tuple[KeptSeat, ...] = ()
    imported: Imported | None = None
    rolls: tuple[KeptRoll, ...] | None = None  # None where the dice are real

    def __hash__(self) -> int:
        return hash((self.id, self.version))

    @property
    def place(self) -> int:
        """In the order of play."""
        return (self.imported and self.imported.place) or self.id

    @property
    def seats(self) -> list[KeptSeat]:
        return [seat for seat in self.all_seats if not seat.removed]

    @property
    def is_in_history(self) -> bool:
        return self.ended and not self.discarded

    @property
    def is_closed(self) -> bool:
        return self.ended or self.discarded

    def is_hosted_by(self, visitor: Visitor) -> bool:
        return visitor.is_host or visitor.device == self.device

    def has_player_or_host(self, visitor: Visitor) -> bool:
        plays = any(seat.device == visitor.device for seat in self.seats)
        return plays or self.is_hosted_by(visitor)

    def may_change(self, seat: KeptSeat, visitor: Visitor) -> bool:
        return seat.device == visitor.device or self.is_hosted_by(visitor)

    def require_host(self, visitor: Visitor) -> None:
        if not self.is_hosted_by(visitor):
            raise InputError(Problem("host_only"))

    def require_player_or_host(self, visitor: Visitor) -> None:
        if not self.has_player_or_host(visitor):
            raise InputError(Problem("host_only"))

    def require_open(self) -> None:
        if self.is_closed:
            raise InputError(Problem("ended"))

    def require_ended(self) -> None:
        if not self.ended:
            raise InputError(Problem("not_ended"))

    def seat(self, number: int, even_if_removed: bool = False) -> KeptSeat:
        seat = next((seat for seat in self.all_seats if seat.id == number), None)
        if not seat or (seat.removed and not even_if_removed):
            raise InputError(Problem("seat_removed" if seat else "gone"))
        return seat

    def seat_to_change(
        self, number: int, visitor: Visitor, even_if_removed: bool = False
    ) -> KeptSeat:
        seat = self.seat(number, even_if_removed)
        if not self.may_change(seat, visitor):
            raise InputError(Problem("not_yours"))
        return seat

    def with_seats(self, *seats: KeptSeat) -> "KeptGame":
        by_id = {seat.id: seat for seat in (*self.all_seats, *seats)}
        return replace(self, all_seats=tuple(by_id.values()))

    def following(self, last: "KeptGame") -> "KeptGame":
        """In the same evening."""
        return replace(self, evening=last.evening, round=last.round + 1)

    def in_play(self, seat: KeptSeat, closed: Iterable[str] = ()) -> SheetInPlay:
        return _replayed(seat.edition, self.rules, seat.crosses).with_closed(closed)

    def position(self) -> Position:
        return Position.of(_replayed(seat.edition, self.rules, seat.crosses) for seat in self.seats)

    def is_on_paper(self, seat: KeptSeat) -> bool:
        """A sheet that was added after the end is, also in a game that was tapped as it went."""
        return self.on_paper or seat.written is not None

    def as_played(self) -> Game:
        closed = () if self.on_paper else self.position().closed
        sheets = tuple(
            seat.on_paper()
            if self.is_on_paper(seat)
            else self.in_play(seat, closed).sheet(seat.name)
            for seat in self.seats
        )
        source = self.imported or Imported()
        said = {name: getattr(source, name) for name in SAID_BY_A_FILE}
        said |= {"id": source.id or self.key, "name": source.name or str(self.id)}
        return Game(sheets, self.rules, date=self.date, **said)

    @cached_property
    def result(self) -> GameResult:
        return score_game(self.as_played())


# A tap changes one sheet, and every phone at the table then asks for all of them.
@lru_cache(maxsize=4096)
def _replayed(edition: Edition, rules: Rules, crosses: tuple[Spot, ...]) -> SheetInPlay:
    return SheetInPlay.blank(edition, rules).after(*crosses)
