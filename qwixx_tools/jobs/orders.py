"""What can be asked of printing and scanning, and for whom. Options are named as in commands.

Cheap to import, as every front end builds its arguments from these.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.choices import check_choice, check_lengths
from qwixx_tools.jobs.reporting import ReportOrder, Style
from qwixx_tools.layout.paper import Edge, Side
from qwixx_tools.league.seating import Seat, names_in
from qwixx_tools.league.standings import Figure
from qwixx_tools.named_bytes import Input
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.sources import Content
from qwixx_tools.rules.edition import Edition
from qwixx_tools.text import counted, tidy

HandoutKind = Literal[
    "rules", "teach", "strategy", "odds", "worksheet", "class-pack", "unit", "tallies"
]
SeatBy = Literal["lot", "standings"]
Back = Literal["rules"]
Topic = Literal["scoring", "rules", "chance", "decisions"]


class Needs(NamedTuple):
    uses: tuple[str, ...]  # beside the paper, the theme and the language
    parts: tuple[str, ...] = ()  # the files beside the first


_WORKSHEET = Needs(("edition", "rules", "seed", "level", "players", "topic", "versions"), ("key",))

HANDOUTS: dict[HandoutKind, Needs] = {
    "rules": Needs(("edition", "rules")),
    "teach": Needs(("edition", "rules", "seed")),
    "strategy": Needs(("edition", "rules")),
    "odds": Needs(("seed", "level", "players"), ("key",)),
    "worksheet": _WORKSHEET,
    "class-pack": _WORKSHEET,
    "unit": Needs(("rules", "seed", "level", "players"), ("key", "slides")),
    "tallies": Needs(("edition", "tallies", "group")),
}

Players = Sequence[str | Seat]  # names, or the lines of a class list


@dataclass(frozen=True, kw_only=True)
class SheetOrder(Style):
    output: StrPath | None = field(default=None, kw_only=False)
    sheets: int | None = None
    per_page: int | None = None
    edition: Edition | StrPath | None = None  # classic, or as an event that goes on has it
    seed: int | None = None
    rules: str | None = None  # official, or the event's
    players: Players = ()
    games: int | None = None
    table_size: int | None = None
    seat_by: SeatBy = "lot"
    final: int | None = None
    by: Figure = "wins"
    title: str | None = None
    back: Back | None = None
    duplex: Edge = "long-edge"
    side: Side = "both"
    print_shop: bool = False
    markers: bool = True
    gap: float = 0
    dpi: int | None = None


@dataclass(frozen=True)
class Printed:
    """What `print_sheets` wrote."""

    files: tuple[Path, ...]
    sheets: int
    pages: int
    per_page: int
    paper: str
    editions: tuple[str, ...]
    seating: tuple[Path, ...] = ()  # those of the files that are the chart and the results file


@dataclass(frozen=True, kw_only=True)
class HandoutOrder(Style):
    kind: HandoutKind = field(kw_only=False)
    output: StrPath | None = field(default=None, kw_only=False)
    edition: Edition | StrPath = DEFAULT_EDITION
    rules: str = "official"
    seed: int | None = None
    level: int | None = None
    topic: Topic | None = None
    versions: int | None = None
    players: Players = ()
    rolls: Mapping[str, Mapping[int, int]] | None = None  # how often each group had each sum
    group: str | None = None

    def __post_init__(self) -> None:
        check_choice("handout", self.kind, tuple(HANDOUTS))

    @property
    def usual_name(self) -> str:
        return f"qwixx-{self.kind}.pdf"


@dataclass(frozen=True, kw_only=True)
class ScanOrder(ReportOrder):
    players: Players = ()
    overlay: StrPath | None = None


def typed_names(text: str | None) -> list[str]:
    """With commas between them."""
    names = [name for part in re.split(r"[,;\n]", text or "") if (name := tidy(part))]
    if text is not None and not names:
        raise InputError(Problem("no_players"))
    if len(names) == 1 and names[0].isdecimal():
        raise InputError(Problem("players_as_count", count=names[0]))
    return names


def as_seats(players: Players) -> list[Seat]:
    if isinstance(players, str):
        raise InputError(Problem("players_as_text"))
    seats = [one if isinstance(one, Seat) else Seat(one) for one in players]
    check_lengths(seat.player for seat in seats)
    return seats


def players_of(players: Players, class_list: Input | None, options: ReadOptions) -> list[Seat]:
    """With any games and tables that a class list gives."""
    listed = as_seats(players)
    if class_list is not None:
        from qwixx_tools.reading.class_lists import LARGEST_LIST, read_list

        if listed:
            raise InputError(Problem("players_twice"))
        listed = read_list(Content.of(class_list, options, LARGEST_LIST), options)
        names = names_in(listed)
        count = counted(len(names), "name")
        read = Problem("names_read", count=count, first=names[0], last=names[-1])
        options.note(read.at(class_list.name))
    times = Counter((one.player, one.game) for one in listed if one.player)
    if twice := [*dict.fromkeys(name for (name, _), count in times.items() if count > 1)]:
        options.note(Problem("names_twice", names=twice[:10]))
    return listed


def pasted_list(text: str, options: ReadOptions) -> list[Seat]:
    """One typed line is names between commas, as `--players` is. All else is a class list."""
    from qwixx_tools.reading.class_lists import read_list

    if not text.strip(",; \t\r\n"):
        return []
    if "\n" in text.strip() or "\t" in text.strip():
        return read_list(Content(text), options)
    return players_of(typed_names(text), None, options)
