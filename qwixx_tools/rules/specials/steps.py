"""Steps: marked boxes count in their row, and again together as a group of their own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from qwixx_tools.rules.basics import Badge, Place, RowsByName, change_boxes, points_for
from qwixx_tools.rules.board import Board, Bonus
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Face, Reminder, Special, SumField
from qwixx_tools.rules.template import Mistake, check_by_row, places
from qwixx_tools.text import listing

_BADGE = Badge("step", phrase("spot.step"), "stairs")
_SUM = SumField("steps", phrase("sums.steps"))


@dataclass(frozen=True)
class Steps(Special):
    boxes: tuple[Place, ...]
    needs_boxes = True

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.by_row(shapes.NUMBERS)

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        yield from check_by_row((), value, rows)
        if (steps := len(places(value))) > (most := len(rows["red"].boxes)):
            yield Mistake((), f"There are {steps} steps. List at most {most}.")

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(places(value))

    def fit(self, rows: RowsByName) -> RowsByName:
        return change_boxes(rows, self.boxes, lambda box: box.marked(_BADGE, "square"))

    def face(self) -> Face:
        return Face(
            reminders=(Reminder(phrase("reminders.steps")),),
            sum_fields=(_SUM,),
            descriptions=(f"Steps: {listing(self.boxes)}.",),
        )

    def bonuses(self, board: Board, row_points: Mapping[str, int]) -> Iterator[Bonus]:
        crosses = board.count_crossed(self.boxes)
        yield Bonus("steps", points_for(crosses), crosses, label=_SUM.label, sum_field=_SUM.name)

    def most_bonus(self, best_row: int) -> int:
        return points_for(len(self.boxes))


RULE = Steps
