"""Sheets that are given as options, for `score` and `validate`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.cli import options
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.scoring import one_game_of
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.sheet import Game, Marks


class TypedSheets(NamedTuple):
    red: options.Row = None
    yellow: options.Row = None
    green: options.Row = None
    blue: options.Row = None
    counts: options.Counts = None
    penalties: options.Penalties = None

    def games(self, files: Sequence[str] | None, reading: ReadOptions) -> list[Game]:
        """One, or none."""
        if not any(self):
            return []
        rows, counts = (self.red, self.yellow, self.green, self.blue), self.counts or []
        if files:
            raise InputError(Problem("files_and_rows"))
        if counts and any(rows):
            raise InputError(Problem("counts_and_rows"))
        for color, given in zip(COLORS, rows, strict=True):
            if given and len(given) > 1:
                raise InputError(Problem("row_twice", row=color))
        penalties: Sequence[str | None] = self.penalties or [None] * max(len(counts), 1)
        if len(penalties) != max(len(counts), 1):
            raise InputError(Problem("penalties_for_each"))
        from qwixx_tools.jobs.typed_lines import game_of_rows

        if not counts:
            return [game_of_rows([row[0] if row else None for row in rows], penalties[0], reading)]
        sheets = map(_counted, counts, penalties)
        return [one_game_of([game_of_rows(marks, count, reading) for marks, count in sheets])]


def _counted(text: str, penalties: str | None) -> tuple[list[Marks], str | None]:
    numbers = re.split(r"[,;\s]+", text.strip())
    if len(numbers) == len(COLORS) + 1:
        if penalties is not None:
            raise InputError(Problem("penalties_twice", text=text))
        penalties = numbers.pop()
    if len(numbers) != len(COLORS) or not all(re.fullmatch("[0-9]{1,4}", n) for n in numbers):
        raise InputError(Problem("bad_counts", text=text))
    return [Marks(crosses=int(number)) for number in numbers], penalties
