"""A layout says what a block's columns hold, if the block has a certain shape."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from qwixx_tools.problems import Problem
from qwixx_tools.reading.derived import Evidence
from qwixx_tools.reading.options import Shape
from qwixx_tools.reading.tables.columns import Column


class SheetColumns(NamedTuple):
    """Where one sheet stands on each line."""

    scores: dict[str, Column]
    names: Sequence[Column] = ()
    player: str = ""  # where the header has the name
    game: str = ""  # where the header has the game
    table: Column | None = None  # where that game was played at several


@dataclass
class Layout:
    shape: Shape
    weight: float  # of the evidence for it. Two that are close must be asked about
    sheets: list[SheetColumns]
    packed: Sequence[Column] = ()  # each cell holds names with their totals
    strays: dict[Column, Evidence] = field(default_factory=dict)
    doubts: list[Problem] = field(default_factory=list)
    question: Problem | None = None  # must be answered, if this layout is chosen

    @property
    def is_a_game_a_line(self) -> bool:
        return self.shape in ("column-a-player", "line-a-game") and not any(
            s.game for s in self.sheets
        )

    @property
    def score_columns(self) -> list[Column]:
        return [
            *(column for sheet in self.sheets for column in sheet.scores.values()),
            *self.packed,
        ]

    @property
    def table_columns(self) -> list[Column]:
        return [sheet.table for sheet in self.sheets if sheet.table]

    @property
    def name_columns(self) -> list[Column]:
        return list({column: None for sheet in self.sheets for column in sheet.names})
