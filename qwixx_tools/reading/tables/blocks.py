"""A block is one table in a grid: its titles, its header and its lines."""

from collections.abc import Container
from dataclasses import dataclass, field

from qwixx_tools.reading.tables.cells import is_score
from qwixx_tools.reading.tables.grid import Grid, Line, letters_of

SEAT_COLUMNS = ("game", "table", "player")
SAMPLE = 300  # lines that show what a column holds


@dataclass
class Block:
    """A `turned` block has its keys down the side. It is held with lines and columns swapped."""

    grid: Grid
    columns: list[int]  # where each cell of a line lies in the grid
    titles: list[Line] = field(default_factory=list)
    upper: Line | None = None  # a header over the header, each of its cells for several columns
    header: Line | None = None
    lines: list[Line] = field(default_factory=list)
    turned: bool = False
    emptied: Container[int] = ()  # the numbers of lines that held another game

    @property
    def heading(self) -> str:
        own = [" ".join(filter(None, line.cells)) for line in self.titles[-1:]]
        return own[0].strip("#*: ") if own else self.grid.tab or ""

    def column_place(self, index: int) -> str:
        at = self.columns[index]
        return f"line {at}" if self.turned else f"column {letters_of(at)}"

    def line_place(self, line: Line) -> str:
        return f"column {letters_of(line.number)}" if self.turned else f"line {line.number}"

    def line_number(self, line: Line, index: int) -> int:
        return self.columns[index] if self.turned else line.number

    def address(self, line: Line, index: int) -> str:
        if self.turned:
            return self.grid.address(line.number, self.columns[index])
        return self.grid.address(self.columns[index], line.number)

    def in_tab(self, place: str) -> str:
        return f"{place} of {self.grid.tab}" if self.grid.tab else place


def is_a_results_file(block: Block) -> bool:
    """As `print-sheets --table-size` writes one."""
    return bool(block.header and tuple(block.header.cells[:3]) == SEAT_COLUMNS)


def filled(line: Line) -> list[str]:
    return [text for text in line.cells if text]


def has_scores(line: Line) -> bool:
    return any(map(is_score, line.cells))
