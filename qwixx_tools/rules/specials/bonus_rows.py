"""Bonus rows: a number rolled again may be crossed between two rows, and counts for both."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, Self

from qwixx_tools.problems import Terms, unknown_name
from qwixx_tools.rules.basics import COLORS, COUNTED, Box, Place, Row, RowsByName, Spot
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding, error
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Aim, Face, Reminder, SheetView, Special, State
from qwixx_tools.rules.template import Mistake, repeated

_LONE_CELL = "bonus-without-neighbor"
_NEIGHBORS = {"-".join(pair): pair for pair in pairwise(COLORS)}


@dataclass(frozen=True)
class BonusRows(Special):
    between: tuple[tuple[str, str], ...]  # the row above and the row below

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.list_of(str, len(_NEIGHBORS))

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        for name in value:
            if name not in _NEIGHBORS:
                yield Mistake((), unknown_name("bonus row", name, _NEIGHBORS).cause(Terms.WORDS))
            elif len({rows[row].numbers for row in _NEIGHBORS[name]}) > 1:
                text = f"{name} lies between rows whose numbers differ. Give both the same order."
                yield Mistake((), text)
        for name in repeated(value):
            yield Mistake((), f"{name} is there twice. List it once.")

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(tuple(_NEIGHBORS[name] for name in value))

    def fit(self, rows: RowsByName) -> RowsByName:
        fitted = {}
        for name, row in rows.items():
            fitted[name] = row
            for pair in self.between:
                if pair[0] == name:
                    cells = tuple(map(Box, row.numbers))
                    side = Row("-".join(pair), cells, pair, phrase("sheet.bonus"))
                    fitted[side.name] = side
        return fitted

    def face(self) -> Face:
        return Face((Reminder(phrase("reminders.bonus_rows"), phrase("changes.bonus_rows")),))

    def check(self, board: Board) -> Iterator[Finding]:
        last_cells = {}  # crossed last cells, each with the rows whose lock may have opened it
        for pair in self.between:
            name = "-".join(pair)
            cells = [Spot(name, number) for number in sorted(board.tallies[name].boxes or ())]
            for cell in cells:
                number = cell.number
                beside = [row for row in pair if board.crossed(Place(row, number)) is not False]
                if not beside:
                    yield error(_LONE_CELL, name, blames=[cell], number=number, rows=pair)
                elif board.rows[pair[0]].box(number).closes:
                    last_cells[cell] = beside
            # Counts name no boxes, but each cell still needs a cross of its own beside it.
            tallies = [board.tallies[row] for row in (name, *pair)]
            has, neighbors = tallies[0].crosses, sum(tally.crosses for tally in tallies[1:])
            counted = any(tally.boxes is None for tally in tallies)
            if counted and has > neighbors and not tallies[0].findings:
                blames = cells or [Spot(name, COUNTED)]
                yield error(_LONE_CELL, name, "count", blames=blames, rows=pair, has=has)
        # A last cell is crossed after the lock beside it, so the game must still have been on.
        fewest_locks = min(len(set(rows)) for rows in product(*last_cells.values()))
        if fewest_locks >= (to_end := board.rules.locks_to_end):
            yield error("play-after-end", None, "bonus", blames=last_cells, to_end=to_end)

    def aims(self, sheet: SheetView, number: int, die: str | None) -> Iterator[Aim]:
        for pair in self.between:
            if number in sheet.rows[pair[0]].column:
                # A colored die must have the color of the neighbor that is crossed.
                beside = [row for row in pair if die in (None, sheet.rows[row].box(number).color)]
                if beside:
                    ready = any(sheet.has(Spot(row, number)) for row in beside)
                    yield Aim(Spot("-".join(pair), number), None if ready else "needs-neighbor")

    def bars(self, sheet: SheetView, spot: Spot) -> State | None:
        beside = [Spot(row, spot.number) for row in sheet.rows[spot.row].counts_for]
        return "needs-neighbor" if beside and not any(map(sheet.has, beside)) else None


RULE = BonusRows
