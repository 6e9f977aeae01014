"""What a special rule may show and change. Each one overrides the few hooks that it needs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self

from qwixx_tools.rules.basics import Place, RowsByName, Spot, Symbol
from qwixx_tools.rules.board import Board, Bonus
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.phrase import Words
from qwixx_tools.rules.template import Mistake

State = Literal[
    "crossed",
    "open",
    "forced",  # another cross demands it
    "forced-first",  # a forced cross is still to be made
    "same-roll",  # another player has locked the row, perhaps on a roll that this one can use too
    "passed",
    "closed",
    "too-early",
    "with-last-number",
    "needs-number",
    "needs-neighbor",
    "needs-frame",
    "in-turn",
    "over",
]


class LegendEntry(NamedTuple):
    symbol: Symbol
    text: Words


class SumField(NamedTuple):
    """A box in the sum line, between the colors and the penalties."""

    name: str
    label: Words
    width: float = 1.1  # where a color's is 1


class Reminder(NamedTuple):
    """A rule in one line for the sheet, and what the rules handout adds to it."""

    text: Words
    further: Words = ""


class Face(NamedTuple):
    """What is shown beside the boxes. Paper, page and terminal draw it without asking why."""

    reminders: tuple[Reminder, ...] = ()
    links: tuple[tuple[Place, Place], ...] = ()  # drawn between a box and the one under it
    legends: tuple[tuple[LegendEntry, ...], ...] = ()  # each a strip of up to five
    sum_fields: tuple[SumField, ...] = ()
    lucky_numbers: tuple[tuple[int, int], ...] = ()  # dealt to the players in turn
    descriptions: tuple[str, ...] = ()  # for `qwixx-tools editions NAME`
    typing_hints: tuple[str, ...] = ()  # for a blank transcript


def joined(faces: Iterable[Face]) -> Face:
    return Face(*(sum(parts, ()) for parts in zip(*faces, strict=True)))


class Aim(NamedTuple):
    """A spot that a sum of the dice points at."""

    spot: Spot
    barred: State | None = None  # for this sum, even if the spot is open
    first: Spot | None = None  # crossed along with it, to make that possible
    rule: str | None = None  # the key of a special rule that stands in for the white sum
    how: Words = ""  # that, in words


class SheetView(Protocol):
    """What a special rule may ask of a sheet in play."""

    @property
    def rows(self) -> RowsByName: ...
    @property
    def lucky_numbers(self) -> tuple[int, ...]: ...
    def has(self, spot: Spot) -> bool: ...
    def is_shut(self, color: str | None) -> bool: ...
    def state(self, spot: Spot) -> State: ...
    def box_ahead(self, color: str) -> Spot | None: ...
    def next_box(self, color: str) -> Spot | None: ...
    def shortest_rows(self) -> tuple[str, ...]: ...
    def aims(self, number: int, die: str | None) -> Iterable[Aim]: ...


@dataclass(frozen=True)
class Owed:
    """A cross that another one has earned or forced."""

    out_of_turn: ClassVar[bool] = False  # it neither moves its row on nor holds up other crosses
    outlasts_game: ClassVar[bool] = False  # it is still made after the cross that ends the game

    def spots(self, sheet: SheetView) -> Iterable[Spot]:
        """Where it may go. With nowhere to go, it is lost."""
        raise NotImplementedError

    def is_paid_by(self, spot: Spot) -> bool:
        raise NotImplementedError

    def left_after(self, spot: Spot) -> "Owed | None":
        return None


@dataclass(frozen=True)
class FreeCross(Owed):
    """The next box of any one of `rows`, so many times over in the same row."""

    rows: tuple[str, ...]
    times: int = 1

    def spots(self, sheet: SheetView) -> Iterable[Spot]:
        return filter(None, map(sheet.next_box, self.rows))

    def is_paid_by(self, spot: Spot) -> bool:
        return spot.row in self.rows

    def left_after(self, spot: Spot) -> Owed | None:
        return FreeCross((spot.row,), self.times - 1) if self.times > 1 else None


class Special:
    # In a template

    @property
    def key(self) -> str:
        """Its key in a template, which is the name of its file."""
        return type(self).__module__.rpartition(".")[2]

    @staticmethod
    def shape() -> Any:
        """The type of its value, built from `shapes`."""
        return bool

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterable[Mistake]:
        """What a value of the right shape can still get wrong. Keys count from its own."""
        return ()

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls()

    # On the sheet

    def fit(self, rows: RowsByName) -> RowsByName:
        """The rows with this rule's badges, boxes and side rows added."""
        return rows

    def face(self) -> Face:
        return Face()

    # For the referee

    @property
    def needs_boxes(self) -> bool:
        """Its points cannot be worked out from counts."""
        return False

    def closes_any_row(self, rows: RowsByName) -> bool:
        """It can close a row on a white sum that is not the row's last number."""
        return False

    @property
    def closes_several_rows(self) -> bool:
        """It can close several rows of one sheet at once."""
        return False

    def bonuses(self, board: Board, row_points: Mapping[str, int]) -> Iterable[Bonus]:
        return ()

    def most_bonus(self, best_row: int) -> int:
        """A bound on what `bonuses` can add, where one row scores at most `best_row`."""
        return 0

    def check(self, board: Board) -> Iterable[Finding]:
        return ()

    def check_if_nothing_closed(self, board: Board) -> Iterable[Finding]:
        """What can be checked only when the whole table shows that no row was ever closed."""
        return ()

    def doubts(self, finding: Finding, board: Board) -> bool:
        """Whether an error rests on something about this rule that is not confirmed."""
        return False

    # In play

    def aims(self, sheet: SheetView, number: int, die: str | None) -> Iterable[Aim]:
        """What a sum points at besides the boxes of its number. `die` is None for the white sum."""
        return ()

    def instead_of_white(self, sheet: SheetView, white_sum: int) -> Iterable[Aim]:
        return ()

    def bars(self, sheet: SheetView, spot: Spot) -> State | None:
        """Why a spot that lies ahead in a side row may not be crossed at will."""
        return None

    def owes(self, sheet: SheetView, spot: Spot) -> Iterable[Owed]:
        """What follows from crossing `spot`, which `sheet` already shows."""
        return ()

    def struck(self, sheet: SheetView) -> Mapping[str, Iterable[int]]:
        """By side row, the boxes that a player marks without having earned them."""
        return {}
