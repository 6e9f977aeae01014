"""Lucky numbers: on these white sums a player may cross the next box of their shortest row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from qwixx_tools.rules.basics import RowsByName
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Aim, Face, Reminder, SheetView, Special
from qwixx_tools.rules.template import Mistake, check_pairs


@dataclass(frozen=True)
class LuckyNumbers(Special):
    """They leave no trace on a sheet, so they only loosen what the table can be held to."""

    pairs: tuple[tuple[int, int], ...]

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.list_of(shapes.NUMBER_PAIR, 40)

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        return check_pairs(value, rows)

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(tuple(map(tuple, value)))

    def face(self) -> Face:
        pairs = ", ".join(f"{one}/{other}" for one, other in self.pairs)
        return Face(
            reminders=(Reminder(phrase("reminders.lucky_numbers")),),
            lucky_numbers=self.pairs,
            descriptions=(f"Lucky numbers: {pairs}.",),
        )

    def closes_any_row(self, rows: RowsByName) -> bool:
        return True

    def instead_of_white(self, sheet: SheetView, white_sum: int) -> Iterator[Aim]:
        if white_sum in sheet.lucky_numbers:
            for spot in map(sheet.box_ahead, sheet.shortest_rows()):
                # A box with the white sum's own number is offered as an ordinary move.
                if spot and spot.number != white_sum:
                    yield Aim(spot, rule=self.key, how=phrase("move.lucky"))


RULE = LuckyNumbers
