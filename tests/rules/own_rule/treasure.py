"""A special rule that the product does not have: each treasure scores 7 and earns a free cross."""

from dataclasses import dataclass

from qwixx_tools.rules.basics import Badge, Place, change_boxes
from qwixx_tools.rules.board import Bonus
from qwixx_tools.rules.special import Face, FreeCross, LegendEntry, Reminder, Special, SumField
from qwixx_tools.rules.template import check_by_row, places


@dataclass(frozen=True)
class Treasure(Special):
    boxes: tuple[Place, ...]
    needs_boxes = True

    @staticmethod
    def shape():
        from qwixx_tools.rules import shapes

        return shapes.by_row(shapes.NUMBERS)

    @staticmethod
    def mistakes(value, rows):
        return check_by_row((), value, rows)

    @classmethod
    def of(cls, value):
        return cls(places(value))

    def fit(self, rows):
        badge = Badge("treasure", "a treasure", text="$7")
        return change_boxes(rows, self.boxes, lambda box: box.marked(badge, "round"))

    def face(self):
        return Face(
            reminders=(Reminder("Dig up a treasure, and cross the next blue box."),),
            legends=((LegendEntry("star", "Finders keepers"),),),
            sum_fields=(SumField("gold", "Gold"),),
        )

    def closes_any_row(self, rows):
        return True

    def bonuses(self, board, row_points):
        found = sum(map(board.crossed, self.boxes))
        yield Bonus("treasure", 7 * found, label="Treasures found", sum_field="gold")

    def most_bonus(self, best_row):
        return 7 * len(self.boxes)

    def owes(self, sheet, spot):
        if Place(spot.row, spot.number) in self.boxes:
            yield FreeCross(("blue",))


RULE = Treasure
