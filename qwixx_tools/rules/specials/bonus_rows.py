"""Bonus rows: a number rolled again may be crossed between two rows, and counts for both."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from qwixx_tools.rules.edition import Box, Place, Row
from qwixx_tools.rules.finding import Finding, error
from qwixx_tools.rules.special import Board, Rows, Special


@dataclass(frozen=True)
class BonusRows(Special):
    key = "bonus_rows"

    between: tuple[tuple[str, str], ...]  # the row above and the row below

    def fit(self, rows: Rows) -> Rows:
        fitted = {}
        for name, row in rows.items():
            fitted[name] = row
            for pair in self.between:
                if pair[0] == name:
                    side = Row("-".join(pair), tuple(map(Box, row.numbers)), pair)
                    fitted[side.name] = side
        return fitted

    def check(self, board: Board) -> Iterator[Finding]:
        closed_first = []  # for each crossed last cell, the rows whose lock can have opened it
        for pair in self.between:
            name = "-".join(pair)
            for number in sorted(board.tallies[name].boxes or ()):
                beside = [row for row in pair if board.crossed(Place(row, number)) is not False]
                if not beside:
                    yield error("bonus-without-neighbor", name, number=number, rows=pair)
                elif board.edition.rows[pair[0]].box(number).closes:
                    closed_first.append(beside)
            # Counts name no boxes, but each cell still needs a cross of its own beside it.
            tallies = [board.tallies[row] for row in (name, *pair)]
            cells, neighbors = tallies[0].crosses, sum(tally.crosses for tally in tallies[1:])
            counted = any(tally.boxes is None for tally in tallies)
            if counted and cells > neighbors and not tallies[0].findings:
                yield error("bonus-without-neighbor", name, "count", rows=pair, has=cells)
        # A last cell is crossed after the lock beside it, so the game must still have been on.
        fewest_locks = min(len(set(rows)) for rows in product(*closed_first))
        if fewest_locks >= (to_end := board.rules.locks_to_end):
            yield error("play-after-end", None, "bonus", to_end=to_end)
