"""Double boxes: one mark in these counts as two crosses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from qwixx_tools.rules.basics import Badge, Place, RowsByName, change_boxes
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Face, Reminder, Special
from qwixx_tools.rules.template import Mistake, check_by_row, check_not_last, places

_BADGE = Badge("double", phrase("spot.double"), text="×2")


@dataclass(frozen=True)
class DoubleBoxes(Special):
    boxes: tuple[Place, ...]
    rival: tuple[Place, ...] = ()  # where other sources put the double boxes of some rows

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.by_row(shapes.NUMBERS, rival=shapes.or_off(shapes.by_row(shapes.NUMBERS)))

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        yield from check_by_row((), value, rows)
        yield from check_by_row(("rival",), value.get("rival") or {}, rows)
        yield from check_not_last((), places(value), rows)

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(places(value), places(value.get("rival") or {}))

    def fit(self, rows: RowsByName) -> RowsByName:
        return change_boxes(rows, self.boxes, lambda box: box.marked(_BADGE)._replace(worth=2))

    def face(self) -> Face:
        return Face(
            reminders=(Reminder(phrase("reminders.double_boxes")),),
            typing_hints=("Type a double box once.",),
        )

    def doubts(self, finding: Finding, board: Board) -> bool:
        """A lock that the rival layout would allow is not certainly early."""
        rival = [place for place in self.rival if place.row == finding.row]
        if finding.code != "early-lock" or finding.case == "count" or not rival:
            return False
        ours = [place for place in self.boxes if place.row == finding.row]
        gain = board.count_crossed(rival) - board.count_crossed(ours)
        has, needed = finding.values["has"], finding.values["needed"]
        return isinstance(has, int) and isinstance(needed, int) and has + gain >= needed


RULE = DoubleBoxes
