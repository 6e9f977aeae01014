"""The bar: each framed box earns its next cell, which forces a cross in the row of its color.

It scores nothing. A transcript may leave it out, and then it is not checked.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from qwixx_tools.rules.basics import COUNTED, Badge, Box, Place, Row, RowsByName, Spot, change_boxes
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding, error
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Face, FreeCross, Owed, Reminder, SheetView, Special, State
from qwixx_tools.rules.template import Mistake, check_by_row, parse_colors, places
from qwixx_tools.text import listing

BAR = "bar"

_BADGE = Badge("arrow", phrase("spot.arrow"), "arrow")
_LONGEST = 14


@dataclass(frozen=True)
class _NextCell(Owed):
    outlasts_game = True  # or the bar of a finished sheet would not match its framed boxes

    def spots(self, sheet: SheetView) -> list[Spot]:
        cells = (Spot(BAR, b.number) for b in sheet.rows[BAR].boxes if not sheet.is_shut(b.color))
        return [cell for cell in cells if not sheet.has(cell)][:1]

    def is_paid_by(self, spot: Spot) -> bool:
        return spot.row == BAR


@dataclass(frozen=True)
class Bar(Special):
    boxes: tuple[Place, ...]
    colors: tuple[str, ...]

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.table(boxes=shapes.by_row(shapes.NUMBERS), colors=shapes.BOX_COLORS)

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        yield from check_by_row(("boxes",), value.get("boxes", {}), rows)
        if not places(value.get("boxes", {})):
            yield Mistake(("boxes",), "List the boxes that earn a cell, such as red = [3].")
        if not 1 <= len(parse_colors(value.get("colors", ""))) <= _LONGEST:
            yield Mistake(("colors",), f'List 1 to {_LONGEST} colors, such as "r y g".')

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(places(value["boxes"]), parse_colors(value["colors"]))

    def fit(self, rows: RowsByName) -> RowsByName:
        rows = change_boxes(rows, self.boxes, lambda box: box.marked(_BADGE, "square"))
        # The cells of a closed color are struck out ahead of their turn.
        cells = (Box(n, color, any_order=True) for n, color in enumerate(self.colors, 1))
        return {**rows, BAR: Row(BAR, tuple(cells))}

    def face(self) -> Face:
        hint = "bar lists the marked cells by position from 1, struck ones too. It may stay empty."
        return Face(
            reminders=(Reminder(phrase("reminders.bar"), phrase("changes.bar")),),
            descriptions=(
                f"Marked boxes: {listing(self.boxes)}.",
                f"Bar: {', '.join(self.colors)}.",
            ),
            typing_hints=(hint,),
        )

    def closes_any_row(self, rows: RowsByName) -> bool:
        return True

    def _earned(self, board: Board) -> int:
        return min(board.count_crossed(self.boxes), len(self.colors))

    def check(self, board: Board) -> Iterator[Finding]:
        # Struck cells look like earned ones, so one sheet can only show too few.
        if BAR in board.tallies and (has := board.tallies[BAR].crosses) < self._earned(board):
            yield error("wrong-bar", BAR, needed=self._earned(board), has=has)

    def check_if_nothing_closed(self, board: Board) -> Iterator[Finding]:
        if BAR not in board.tallies or None in map(board.crossed, self.boxes):
            return
        bar, earned = board.tallies[BAR], self._earned(board)
        gaps = max(bar.boxes or (0,)) > bar.crosses
        if bar.crosses > earned or (bar.crosses == earned and gaps):
            # A cell too many is void. A gap may be a slip of the pen.
            last = Spot(BAR, max(bar.boxes) if bar.boxes else COUNTED)
            blames = [last] if bar.crosses > earned else []
            yield error("wrong-bar", BAR, "exact", blames=blames, needed=earned)

    def bars(self, sheet: SheetView, spot: Spot) -> State | None:
        return "needs-frame" if spot.row == BAR else None

    def owes(self, sheet: SheetView, spot: Spot) -> Iterator[Owed]:
        if spot.row == BAR:
            yield FreeCross((self.colors[spot.number - 1],))
        elif not spot.second and Place(spot.row, spot.number) in self.boxes:
            yield _NextCell()

    def struck(self, sheet: SheetView) -> Mapping[str, list[int]]:
        return {BAR: [n for n, color in enumerate(self.colors, 1) if sheet.is_shut(color)]}


RULE = Bar
