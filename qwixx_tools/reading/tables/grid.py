"""A spreadsheet as lines of text, from a text file. `workbooks` makes the same from XLSX."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import MOST_CELLS, MOST_TABLE_LINES, too_many_sheets
from qwixx_tools.reading.tables.cells import clean
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.rules.basics import are_points

MOST_COLUMNS = 1000
HEADER_WITHIN = 50  # lines from the top

_SEPARATORS = "\t;,|"
_RULE = re.compile(r"[-=+|:─ \t]*[-=─]{2}[-=+|:─ \t]*")  # drawn under a header
_NEEDS_CLEANING = re.compile(r"[^\t -!$-&(-)+-<>-^`-~]")
_NAME_AND_LIST = re.compile(
    r"^([^\W\d][^0-9:,\t]{0,40}?)(?::| -)? (-?[0-9]{1,3}(?:(?:, ?| )-?[0-9]{1,3})+)$"
)
_RANGE = re.compile(r"([A-Z]{1,3})([0-9]{0,7}):([A-Z]{1,3})([0-9]{0,7})")
_MOST_ALIGNED = 5000


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [text for text in self.cells if text]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


class Grid(NamedTuple):
    lines: list[Line]
    tab: str | None = None  # the worksheet's name, where a workbook has several
    separator: str | None = None
    is_hidden: bool = False
    unseen: Mapping[str, str] = {}  # "line 7" or "column C", each "hidden" or "struck through"
    merged: Container[tuple[int, int]] = ()  # row and column of each merge's first cell, from 1
    area: str = ""  # the range, where this is only a part of the worksheet
    left: int = 0  # the first column of that

    def within(self, area: str) -> "Grid":
        """A range such as A3:D20, or with none all of it, in lines of one length."""
        lines, left, area = self.lines, 0, area.upper()
        if match := _RANGE.fullmatch(area):
            left, right = column_of(match[1]), column_of(match[3])
            numbers = range(int(match[2] or 1), int(match[4] or 10**8) + 1)
            lines = [Line(n, cells[left : right + 1]) for n, cells in lines if n in numbers]
        elif area:
            raise InputError(Problem("bad_range", text=area))
        width = max((len(line.cells) for line in lines), default=0)
        for line in lines:
            line.cells.extend([""] * (width - len(line.cells)))
        return self._replace(lines=lines, area=area, left=left)

    def address(self, column: int, line: int) -> str:
        """A cell as the spreadsheet names it: C4."""
        return f"{f'{self.tab}!' if self.tab else ''}{letters_of(self.left + column)}{line}"

    def is_merged(self, column: int, line: int) -> bool:
        return (line, self.left + column + 1) in self.merged


def letters_of(column: int) -> str:
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def column_of(letters: str) -> int:
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1


def has_header(lines: Sequence[str]) -> bool:
    """Whether text of no known kind has a table's header, with numbers under it."""
    is_header, width = False, 0
    for line in islice(filter(str.strip, lines), HEADER_WITHIN):
        if _RULE.fullmatch(line):
            continue
        between = f"[{_SEPARATORS}]" if re.search(f"[{_SEPARATORS}]", line) else "  +"
        cells = [cell.strip(' "*') for cell in re.split(between, line.rstrip().strip("|"))]
        numbers = [cell for cell in cells if re.fullmatch(r"-?[0-9][0-9 -]*", cell)]
        if numbers and is_header and abs(len(cells) - width) < 2:
            return True
        # "red: 2, 3" and "Ann 70, Bo 62" are a transcript's.
        is_keyed = ":" in line and key_of(line.partition(":")[0]) and "|" not in line
        has_totals = re.search(r"\b[0-9]{2}\b", cells[0]) and not key_of(cells[0].split()[0])
        counts_games = numbers[:2] == ["1", "2"] and cells[0] != "1"
        is_header = len(cells) > 1 and not (is_keyed or has_totals)
        is_header, width = is_header and (numbers in ([], ["-5"]) or counts_games), len(cells)
        if is_header and len({key_of(cell) for cell in cells} - {""}) > 1:
            return True
    return False


def is_names_with_lists(lines: Sequence[str]) -> bool:
    """As "Ann: 60, 77, 52" is, with a total for each game."""
    numbered = [line.strip() for line in lines[:HEADER_WITHIN] if re.search("[0-9]", line)]
    lists = [match for line in numbered if (match := _NAME_AND_LIST.fullmatch(line))]
    numbers = [int(number) for match in lists for number in re.findall("[0-9]+", match[2])]
    is_most = len(lists) > 1 and 2 * len(lists) > len(numbered)
    return is_most and max(numbers) > 16 and not are_points(n for n in numbers if n % 5)


def _with_tabs(match: re.Match[str]) -> str:
    return "\t".join([match[1], *re.findall("-?[0-9]+", match[2])])


def read_typed(lines: list[str], file: str | None) -> Grid:
    """A table in a text file: with separators, or lined up with spaces or tabs."""
    if is_names_with_lists(lines):
        lines = [_NAME_AND_LIST.sub(_with_tabs, line.strip()) for line in lines]
    grid = read_delimited(lines, file)
    split = [line.cells for line in grid.lines if len(line.filled) > 1]
    # Typists add tabs until the columns look right, where a program writes one between each two.
    is_ragged = grid.separator == "\t" and len({len(cells) for cells in split}) > 1
    is_ragged = is_ragged and len({sum(map(bool, cells)) for cells in split[1:]}) == 1
    spaced = [line for line in lines[:HEADER_WITHIN] if re.search(r"\S  +\S", line)]
    if len(lines) > _MOST_ALIGNED or not (is_ragged or len(spaced) > len(split)):
        return grid
    return _aligned(["" if _RULE.fullmatch(line) else line.expandtabs() for line in lines], file)


def _aligned(lines: list[str], file: str | None) -> Grid:
    """Two spaces part the cells. In a line that lacks some, each goes where it stands."""
    rows = [list(re.finditer(r"\S+(?: \S+)*", line)) for line in lines]
    count = max(map(len, rows))
    full = [row for row in rows if len(row) == count]
    spans = [(min(r[n].start() for r in full), max(r[n].end() for r in full)) for n in range(count)]
    grid = []
    for number, row in enumerate(rows, 1):
        places = list(range(len(row)))
        if 1 < len(row) < count:
            places = [max(range(count), key=lambda n: _overlap(spans[n], m.span())) for m in row]
        if len(set(places)) < len(row):
            raise InputError(Problem("not_aligned"), file, number)
        texts = {place: clean(match[0]) for place, match in zip(places, row, strict=True)}
        grid.append(Line(number, [texts.get(n, "") for n in range(count)]))
    return Grid(grid)


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> int:
    return min(one[1], other[1]) - max(one[0], other[0])


def read_delimited(lines: list[str], file: str | None) -> Grid:
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        separator, lines = declared[1], ["", *lines[1:]]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _fitness(lines, mark))
    if separator == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    # Checked on the bare text, as splitting millions of cells takes long.
    filled = [number for number, line in enumerate(lines) if line.strip(f'{separator} "')]
    if len(filled) > MOST_TABLE_LINES:
        raise too_many_sheets(file)
    lines = lines[: filled[-1] + 1] if filled else []
    if len(lines) + sum(line.count(separator) for line in lines) > MOST_CELLS:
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
            text = "".join(lines[start - 1 : reader.line_num])
            # An open quote would swallow every line after it into one cell.
            if reader.line_num > start and text.count('"') % 2:
                raise csv.Error
            # The rule under a Markdown table's header is no line of data.
            if not _RULE.fullmatch(text):
                tidied = map(clean if _NEEDS_CLEANING.search(text) else str.strip, cells)
                yield Line(start, list(tidied))
            start = reader.line_num + 1
    except csv.Error:
        raise InputError('A quote (") opens here and is never closed.', file, start) from None


def _fitness(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """The right separator uncovers the most keys, or else splits the most lines alike."""
    head = list(islice(filter(str.strip, lines), HEADER_WITHIN))
    try:
        rows = csv.reader(head, delimiter=separator, skipinitialspace=True)
        split = [row for row in rows if len(row) > 1]
    except csv.Error:
        return 0, 0
    keys = max((sum(bool(key_of(cell)) for cell in row) for row in split), default=0)
    return keys, max(Counter(map(len, split)).values(), default=0)
