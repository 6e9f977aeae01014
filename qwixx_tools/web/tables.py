"""A game being kept: who sits at it, what they have crossed, and who may change what."""

import datetime
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.live import MAY_CROSS, LiveSheet
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Sheet
from qwixx_tools.rules.spots import Spot, sheet_with

MOST_PLAYERS = 40


class Refusal(Exception):
    """A request that is turned down. `key` names its words under [refused] or [state]."""

    def __init__(self, status: int, key: str, **values: object) -> None:
        super().__init__(key)
        self.status, self.key, self.values = status, key, values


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
class Table:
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
            raise Refusal(403, "refused.host_only")

    def seat_to_change(self, number: int, visitor: Visitor) -> Seat:
        seat = next((seat for seat in self.seats if seat.id == number), None)
        if not seat:
            raise Refusal(404, "refused.gone")
        if seat.device != visitor.device and not self.is_hosted_by(visitor):
            raise Refusal(403, "refused.not_yours")
        if self.is_closed:
            raise Refusal(409, "refused.ended")
        return seat

    def live(self, seat: Seat) -> LiveSheet:
        """A seat's sheet, with the colors that others have locked."""
        others = (other for other in self.seats if other is not seat)
        closed = frozenset().union(
            *(live_sheet(o.edition, self.rules, o.crosses).locked for o in others)
        )
        return live_sheet(seat.edition, self.rules, seat.crosses, closed)

    def crossing(self, seat: Seat, spot: Spot, mending: bool) -> tuple[Spot, ...]:
        """The seat's crosses after this one. A mend may go into a row that another has locked."""
        if mending and spot in seat.crosses:
            gone = (spot, spot._replace(second=True))
            return tuple(cross for cross in seat.crosses if cross not in gone)
        if mending:
            # A forgotten cross is put where it would have been made.
            for index in range(len(seat.crosses), -1, -1):
                before = live_sheet(seat.edition, self.rules, seat.crosses[:index])
                if before.state(spot) in MAY_CROSS:
                    return (*seat.crosses[:index], spot, *seat.crosses[index:])
        live = live_sheet(seat.edition, self.rules, seat.crosses) if mending else self.live(seat)
        state = live.state(spot)
        if state not in MAY_CROSS:
            raise Refusal(409, f"state.{state}", needed=seat.edition.crosses_to_lock)
        return (*seat.crosses, spot)

    def sheet(self, seat: Seat) -> Sheet:
        if self.on_paper:
            return sheet_with(seat.edition, seat.crosses, seat.name)
        return self.live(seat).sheet(seat.name)

    def result(self) -> GameResult:
        sheets = tuple(map(self.sheet, self.seats))
        return score_game(Game(sheets, self.rules, str(self.id), self.date))


# A tap changes one sheet, and every phone at the table then asks for all of them.
live_sheet = lru_cache(maxsize=4096)(LiveSheet)
