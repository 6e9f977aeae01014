"""A spreadsheet as rows of text, from a delimited file. `workbooks` makes the same from XLSX."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from qwixx_tools.problems import InputError
from qwixx_tools.reading.options import MOST_CELLS, MOST_TABLE_LINES, too_many_sheets
from qwixx_tools.reading.statements import INVISIBLE
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.spreadsheet_text import FORMULA_ERRORS, needs_apostrophe

MOST_COLUMNS = 1000
HEADER_WITHIN = 50  # lines from the top

# What a cell holds when it holds no usable text. No typed text has a NUL.
NO_RESULT = "\0formula"
FAILED = "\0error"

_SEPARATORS = "\t;,|"


class Cell(NamedTuple):
    text: str
    column: int
    line: int


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    lines: list[Line]
    tab: str | None = None  # the worksheet's name, where a workbook has several
    separator: str | None = None

    def address(self, column: int, line: int) -> str:
        """A cell as the spreadsheet names it: C4."""
        letters, rest = "", column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{self.tab}!{letters}{line}" if self.tab else f"{letters}{line}"


def clean(cell: str) -> str:
    cell = (cell if cell.isascii() else cell.translate(INVISIBLE)).strip()
    if cell in FORMULA_ERRORS:
        return FAILED
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]  # how exports keep Excel from making a date of it
    return cell[1:] if cell.startswith("'") and needs_apostrophe(cell) else cell


def has_header(lines: Sequence[str]) -> bool:
    """Whether text of no known kind opens like a table and not like a transcript."""
    for line in islice(filter(str.strip, lines), HEADER_WITHIN):
        if ":" in line and key_of(line.partition(":")[0]):
            return False
        cells = [cell.strip(' "') for cell in re.split(f"[{_SEPARATORS}]", line)]
        keys = [key.name for cell in cells if (key := key_of(cell))]
        numbers = any(re.fullmatch(r"[0-9 -]+", cell) for cell in cells)
        wide = sum(map(bool, cells)) > 2 and bool(key_of(cells[0]))
        if not numbers and (len(set(keys)) > 1 or wide) and not line.lstrip().startswith("#"):
            return True
    return False


def read_delimited(lines: list[str], file: str | None) -> Grid:
    lines = lines.copy()
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _fitness(lines, mark))
    # Checked on the bare text, as splitting millions of cells would take a minute.
    if sum(bool(line.strip(f'{separator} "')) for line in lines) > MOST_TABLE_LINES:
        raise too_many_sheets(file)
    while lines[1:2] and not lines[-1].strip(f"{separator} "):
        lines.pop()
    if sum(line.count(separator) for line in lines) > MOST_CELLS:
        raise InputError(f"The table has more than {MOST_CELLS:,} cells. Split it.", file)
    rows = list(_split(lines, separator, file))
    if max((len(row.cells) for row in rows), default=0) > MOST_COLUMNS:
        raise InputError(f"The table has more than {MOST_COLUMNS:,} columns.", file)
    return Grid(rows, separator=separator)


def _split(lines: Sequence[str], separator: str, file: str | None) -> Iterator[Line]:
    if separator in ' "':
        raise InputError(f"{separator!r} cannot separate columns. Use commas or semicolons.", file)
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # An open quote would swallow every line after it into one cell.
            if (
                reader.line_num > start
                and "".join(lines[start - 1 : reader.line_num]).count('"') % 2
            ):
                raise csv.Error
            # The rule under a Markdown table's header is no line of data.
            if separator != "|" or "".join(cells).strip("-: "):
                yield Line(start, [clean(cell) for cell in cells])
            start = reader.line_num + 1
    except csv.Error:
        raise InputError('A quote (") opens here and is never closed.', file, start) from None


def _fitness(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """The right separator uncovers the most keys, or else splits the most lines alike."""
    head = list(islice(filter(str.strip, lines), HEADER_WITHIN))
    try:
        rows = list(csv.reader(head, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0, 0
    keys = max((sum(bool(key_of(cell)) for cell in row) for row in rows if row[1:]), default=0)
    widths = Counter(len(row) for row in rows if row[1:])
    return keys, max(widths.values(), default=0)
