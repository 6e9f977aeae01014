"""Swaps: a cell turns a white sum into the cell's other number.

They score nothing. A transcript may leave them out, and then they are not checked.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

from qwixx_tools.rules.basics import Box, Row, RowsByName, Spot
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Aim, Face, Reminder, SheetView, Special
from qwixx_tools.rules.template import Mistake, check_pairs

SWAPS = "swaps"


@dataclass(frozen=True)
class Swaps(Special):
    pairs: tuple[tuple[int, int], ...]

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.list_of(shapes.NUMBER_PAIR, 10)

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        return check_pairs(value, rows)

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(tuple(map(tuple, value)))

    def fit(self, rows: RowsByName) -> RowsByName:
        cells = (Box(n, label=f"{one}↔{other}") for n, (one, other) in enumerate(self.pairs, 1))
        return {**rows, SWAPS: Row(SWAPS, tuple(cells))}

    def face(self) -> Face:
        return Face(
            reminders=(Reminder(phrase("reminders.swaps")),),
            descriptions=(f"Swaps: {', '.join(f'{one}/{other}' for one, other in self.pairs)}.",),
            typing_hints=("swaps lists the crossed cells by position from 1. It may stay empty.",),
        )

    def closes_any_row(self, rows: RowsByName) -> bool:
        lasts = {number for row in rows.values() for number in row.last_numbers}
        return any(lasts.intersection(pair) for pair in self.pairs)

    def check(self, board: Board) -> Iterator[Finding]:
        if SWAPS not in board.tallies:
            return
        crosses: Counter[int] = Counter()
        for row in board.rows.values():
            if row.has_lock or row.counts_for:
                if (boxes := board.tallies[row.name].boxes) is None:
                    return
                crosses.update({number: row.box(number).times for number in boxes})
        # Only a warning: the rules as we know them may let a player swap and then pass.
        used: list[tuple[int, int]] = []
        for cell in sorted(board.tallies[SWAPS].boxes or ()):
            pair = self.pairs[cell - 1]
            # Each swap needs a cross of its own, on one of its two numbers.
            if any(Counter(numbers) <= crosses for numbers in product(*used, pair)):
                used.append(pair)
            else:
                yield warning("idle-swap", SWAPS, number=cell, numbers=pair)

    def instead_of_white(self, sheet: SheetView, white_sum: int) -> Iterator[Aim]:
        for cell, pair in enumerate(self.pairs, 1):
            if white_sum in pair and sheet.state(spot := Spot(SWAPS, cell)) == "open":
                how = phrase("move.swapped", cell=cell, one=pair[0], other=pair[1])
                for aim in sheet.aims(sum(pair) - white_sum, None):
                    yield aim._replace(first=spot, rule=self.key, how=how)


RULE = Swaps
