"""What was written on paper, right or wrong."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from qwixx_tools.rules.basics import LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding

Detail = Literal["boxes", "counts", "points", "total"]

FINAL = "Final"  # the name of the table that decides an event


class Marks(NamedTuple):
    """One row as transcribed: its crossed numbers in order, or only a count, or only points."""

    numbers: tuple[int, ...] = ()
    lock: bool = False  # the lock was typed; an earned one counts without that
    crosses: int | None = None
    points: int | None = None
    written_points: int | None = None  # beside the row: the player's claim
    lone_seconds: tuple[int, ...] = ()  # numbers whose small box is crossed, and not their own

    @property
    def detail(self) -> Detail:
        if self.points is not None:
            return "points"
        return "boxes" if self.crosses is None else "counts"


NO_MARKS = Marks()


class Source(NamedTuple):
    """Where a sheet or a game was read: its first line, and the line of each key."""

    file: str | None = None
    line: int | None = None
    lines: Mapping[str, int] = {}


@dataclass(frozen=True, slots=True)
class Sheet:
    """One player's sheet. `rows` is None when only the total was kept."""

    edition: Edition
    rows: Mapping[str, Marks] | None
    penalties: int | None = 0
    player: str | None = None
    written_total: int | None = None
    source: Source = field(default=Source(), compare=False, repr=False)
    # The boxes that a photo left in doubt.
    unsure: tuple[Spot, ...] = field(default=(), compare=False, repr=False)

    def marks(self, row: str) -> Marks:
        return (self.rows or {}).get(row, NO_MARKS)

    @property
    def detail(self) -> Detail:
        """How much is known of the row that shows least."""
        if self.rows is None:
            return "total"
        details = {marks.detail for marks in self.rows.values()}
        return "points" if "points" in details else "counts" if "counts" in details else "boxes"


@dataclass(frozen=True, slots=True)
class Game:
    """The sheets of one table."""

    sheets: tuple[Sheet, ...]
    rules: Rules = Rules.OFFICIAL
    name: str | None = None
    date: datetime.date | None = None
    source: Source = field(default=Source(), compare=False, repr=False)
    # What its sheets cannot show: warnings from its file, or from the files beside it.
    doubts: tuple[Finding, ...] = field(default=(), compare=False, repr=False)
    missing: int = field(default=0, compare=False, repr=False)  # sheets that its table also had
    id: str | None = field(default=None, compare=False, repr=False)  # the same in every copy of it
    event: str | None = None
    round: int | None = None
    table: str | None = None

    @property
    def is_final(self) -> bool:
        return self.table == FINAL


def sheet_with(
    edition: Edition, crossed: Collection[Spot], player: str | None = None, file: str | None = None
) -> Sheet:
    """The sheet that shows these crosses, taken from left to right."""
    rows = {}
    for name, row in edition.rows.items():
        numbers, lone_seconds = [], []
        for number in row.numbers:
            has_second = Spot(name, number, True) in crossed
            if Spot(name, number) in crossed:
                numbers += [number, number] if has_second else [number]
            elif has_second:
                lone_seconds.append(number)
        if numbers or row.has_lock:
            lock = Spot(name, LOCK) in crossed
            rows[name] = Marks(tuple(numbers), lock, lone_seconds=tuple(lone_seconds))
    penalties = sum(spot.row == PENALTIES for spot in crossed)
    return Sheet(edition, rows, penalties, player, None, Source(file))


def same_player(name: str) -> str:
    """What two spellings of one player's name have in common: "ann" and "Ann " are one."""
    return " ".join(name.casefold().split())
