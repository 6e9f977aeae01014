"""What every edition is built from: rows of boxes, the points table and the two rule sets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from math import isqrt
from typing import Literal, NamedTuple

from qwixx_tools.rules.phrase import Words

COLORS: tuple[str, ...] = ("red", "yellow", "green", "blue")  # the dice, in the order of their rows
LOCK = 0  # the number of a lock's spot
COUNTED = -1  # the number of a cross in a row of which only the count is known
PENALTIES = "penalties"  # the row of a penalty box's spot

Symbol = Literal["circle", "diamond", "square", "octagon", "star"]
Icon = Literal["stairs", "arrow", Symbol]


class Place(NamedTuple):
    """A box as players name it: red 6."""

    row: str
    number: int

    def __str__(self) -> str:
        return f"{self.row} {self.number}"


class Spot(NamedTuple):
    """Something that can be crossed: a box, the small box under it, a lock or a penalty box."""

    row: str
    number: int
    second: bool = False


class Badge(NamedTuple):
    """What is special about a box. It shows under the number if it has an icon or a text."""

    name: str
    spoken: Words
    icon: Icon | None = None
    text: str = ""


class Box(NamedTuple):
    number: int
    color: str | None = None
    closes: bool = False  # a last number, which brings the lock
    worth: int = 1  # the crosses that one mark in it counts for
    times: int = 1  # how often it may be marked
    any_order: bool = False  # it may be crossed out of turn, left of other crosses
    badges: tuple[Badge, ...] = ()
    frame: Literal["square", "round"] | None = None
    label: str = ""  # shown in place of its number, in a side row

    def marked(self, badge: Badge, frame: Literal["square", "round"] | None = None) -> "Box":
        return self._replace(
            badges=(*self.badges, badge),
            frame="round" if self.frame == "round" else frame or self.frame,
        )


@dataclass(frozen=True)
class Row:
    """A colored row, named by its lock, or a side row that a special rule adds."""

    name: str
    boxes: tuple[Box, ...]
    counts_for: tuple[str, ...] = ()  # the colored rows that a side row's crosses are added to
    label: Words = ""  # shown in place of its name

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


RowsByName = Mapping[str, Row]  # top to bottom


def change_boxes(
    rows: RowsByName, places: Iterable[Place], change: Callable[[Box], Box]
) -> RowsByName:
    chosen = set(places)
    return {
        name: replace(
            row,
            boxes=tuple(change(box) if (name, box.number) in chosen else box for box in row.boxes),
        )
        for name, row in rows.items()
    }


def points_for(crosses: int) -> int:
    """Each cross in a row is worth one more than the one before."""
    return crosses * (crosses + 1) // 2


def crosses_within(points: int) -> int:
    """The most crosses that score no more than `points`."""
    return (isqrt(8 * max(points, 0) + 1) - 1) // 2


def are_points(numbers: Iterable[float]) -> bool:
    """Whether all stand in the table."""
    return all(points_for(crosses_within(int(number))) == number for number in numbers)


def are_counts(numbers: Iterable[float]) -> bool:
    """Whether all could be the crosses of a row, in some published edition."""
    return all(number in range(17) for number in numbers)


class Rules(StrEnum):
    """`official` is the publisher's rulebook; `casual` is the game as it is widely taught."""

    OFFICIAL = "official"
    CASUAL = "casual"

    @cached_property
    def locks_to_end(self) -> int:
        """The game ends when this many colors are locked."""
        return 2 if self is Rules.OFFICIAL else 4
