"""What a special rule may change. Each one overrides the few hooks that it needs."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from qwixx_tools.rules.board import Board, Bonus
from qwixx_tools.rules.boxes import RowsByName, Spot
from qwixx_tools.rules.face import Face
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.in_play import Aim, Owed, SheetView, State
from qwixx_tools.rules.template import Mistake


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
