"""What can be asked of printing and scanning. Each option is named as on the command line.

Cheap to import, as every front end builds its arguments from these.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.choices import check_choice
from qwixx_tools.jobs.reporting import ReportOrder, Style
from qwixx_tools.league.seating import Seat
from qwixx_tools.league.standings import Figure
from qwixx_tools.rules.edition import Edition

HandoutKind = Literal[
    "rules", "teach", "strategy", "odds", "worksheet", "class-pack", "unit", "tallies"
]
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
    seat_by: Literal["lot", "standings"] = "lot"
    final: int | None = None
    by: Figure = "wins"
    title: str | None = None
    back: Literal["rules"] | None = None
    duplex: Literal["long-edge", "short-edge"] = "long-edge"
    side: Literal["both", "fronts", "backs"] = "both"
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
