"""Second crosses: a row's rightmost crossed number may be crossed again, but no last number."""

from collections.abc import Iterator
from dataclasses import dataclass

from qwixx_tools.rules.basics import COLORS, Place, RowsByName, Spot, change_boxes
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Aim, Face, Reminder, SheetView, Special


@dataclass(frozen=True)
class SecondCrosses(Special):
    def fit(self, rows: RowsByName) -> RowsByName:
        places = (
            Place(row.name, box.number)
            for row in rows.values()
            for box in row.boxes
            if row.has_lock and not box.closes
        )
        return change_boxes(rows, places, lambda box: box._replace(times=2))

    def face(self) -> Face:
        return Face(
            reminders=(Reminder(phrase("reminders.second_crosses")),),
            typing_hints=("Type a number twice for its second cross.",),
        )

    def aims(self, sheet: SheetView, number: int, die: str | None) -> Iterator[Aim]:
        for color in COLORS:
            if sheet.has(Spot(color, number)):
                box = sheet.rows[color].box(number)
                if box.times > 1 and die in (None, box.color):
                    yield Aim(Spot(color, number, second=True))


RULE = SecondCrosses
