"""How a file would be read, as data that any front end can show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qwixx_tools.text import quote, table

_WIDEST_CELL = 16
_MOST_COLUMNS = 12
_MOST_LISTED = 8


class Part(NamedTuple):
    """A column, a line, a cell or a worksheet, and what it was taken for."""

    place: str
    text: str
    role: str

    def __str__(self) -> str:
        return f"{self.place} {quote(self.text)}" if self.text else self.place


class ShownLine(NamedTuple):
    place: str
    cells: Sequence[str]
    is_counted: bool


class ShownTable(NamedTuple):
    """The first lines of a table. A column with no role is left out."""

    title: str
    shape: str
    columns: Sequence[Part]
    lines: Sequence[ShownLine]


class Group(NamedTuple):
    """A game with its players' totals, a list with its names, or groups with their rolls."""

    title: str
    entries: Sequence[tuple[str, int | None]]

    def __str__(self) -> str:
        entries = [name if n is None else f"{name} {n}" for name, n in self.entries]
        return f"{self.title}: {shortened(entries)}" if self.title else shortened(entries)


class Outcome(NamedTuple):
    summary: str  # "3 games of Ann, Bo and Cy"
    groups: Sequence[Group]  # the first few


class Preview(NamedTuple):
    tables: Sequence[ShownTable]
    left_out: Sequence[Part]
    outcome: Outcome | None  # None where this reading leads to an error

    def lines(self) -> Iterator[str]:
        for shown in self.tables:
            yield f"Proposed reading{shown.title and ' of '}{shown.title} ({shown.shape}):"
            yield from _table_lines(shown)
        if self.left_out:
            yield f"Left out: {shortened([str(part) for part in self.left_out])}"
        if self.outcome:
            yield f"That gives {self.outcome.summary}:"
            yield from (f"  {group}" for group in self.outcome.groups)


def shortened(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _table_lines(shown: ShownTable) -> Iterator[str]:
    columns = shown.columns[:_MOST_COLUMNS]
    rows = [
        ["", *(column.place.removeprefix("column ") for column in columns), ""],
        ["", *(column.text for column in columns), ""],
        ["role", *(column.role or "(left out)" for column in columns), ""],
    ]
    for line in shown.lines:
        remark = "" if line.is_counted else "(left out)"
        rows.append([line.place, *line.cells[:_MOST_COLUMNS], remark])
    rows = [[" ".join(cell.split())[:_WIDEST_CELL] for cell in row] for row in rows if any(row)]
    yield from (f"  {line}" for line in table(rows, "<"))
    if others := shown.columns[_MOST_COLUMNS:]:
        yield f"  Further: {shortened([f'{one}: {one.role or None}' for one in others])}"
