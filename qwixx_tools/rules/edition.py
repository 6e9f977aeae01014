"""An edition says which boxes a sheet has and how they score."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from qwixx_tools.rules.special import Special

_S = TypeVar("_S", bound="Special")


COLORS: tuple[str, ...] = ("red", "yellow", "green", "blue")  # the dice, in the order of their rows


class Place(NamedTuple):
    """A box as players name it: red 6."""

    row: str
    number: int


class Box(NamedTuple):
    number: int
    color: str | None = None
    closes: bool = False  # a last number, which brings the lock
    worth: int = 1  # the crosses that one mark in it counts for
    times: int = 1  # how often it may be marked
    any_order: bool = False  # it may be crossed out of turn, left of other crosses


@dataclass(frozen=True)
class Row:
    """A colored row, named by its lock, or a side row that a special rule adds."""

    name: str
    boxes: tuple[Box, ...]
    counts_for: tuple[str, ...] = ()  # the colored rows that a side row's crosses are added to

    @cached_property
    def has_lock(self) -> bool:
        return self.name in COLORS

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return tuple(box.number for box in self.boxes)

    @cached_property
    def last_numbers(self) -> tuple[int, ...]:
        return tuple(box.number for box in self.boxes if box.closes)

    @cached_property
    def column(self) -> Mapping[int, int]:
        """Where each number stands, from 0 at the left."""
        return {number: index for index, number in enumerate(self.numbers)}

    def box(self, number: int) -> Box:
        return self.boxes[self.column[number]]


@dataclass(frozen=True)
class Edition:
    """One pad: its rows, its limits and its special rules."""

    name: str
    rows: Mapping[str, Row] = field(repr=False)  # top to bottom, side rows included
    crosses_to_lock: int
    most_counted: int
    penalties: int  # this many end the game
    penalty_points: int
    specials: tuple[Special, ...] = field(repr=False)
    family: str  # editions of one family may sit at one table
    scores_as: str  # standings compare the totals of editions that share this
    title: str = field(repr=False)
    reminder: str = field(repr=False)  # a house rule in its author's words, for the sheet
    summary: str = field(repr=False)
    unconfirmed: tuple[str, ...] = field(repr=False)
    file: str | None = None  # a user's own template

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def color_rows(self) -> tuple[Row, ...]:
        return tuple(self.rows[color] for color in COLORS)

    @cached_property
    def side_rows(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows.values() if not row.has_lock)

    @cached_property
    def mixes_colors(self) -> bool:
        return any(box.color != row.name for row in self.color_rows for box in row.boxes)

    @cached_property
    def die_sides(self) -> int:
        """Six, or as many as it takes for two dice to reach the highest number."""
        return max(6, *(-(-number // 2) for row in self.color_rows for number in row.numbers))

    def special(self, kind: type[_S]) -> _S | None:
        """This edition's special rule of one kind, if its template switches it on."""
        return next((special for special in self.specials if isinstance(special, kind)), None)
