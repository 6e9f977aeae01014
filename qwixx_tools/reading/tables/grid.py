"""A spreadsheet as rows of text, from a delimited file. `workbooks` makes the same from XLSX."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.derived import look_like_totals
from qwixx_tools.reading.options import MOST_CELLS, MOST_TABLE_LINES, too_many_sheets
from qwixx_tools.reading.transcripts.statements import INVISIBLE
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.spreadsheet_text import FORMULA_ERRORS, needs_apostrophe

MOST_COLUMNS = 1000
HEADER_WITHIN = 50  # lines from the top

# What a cell holds when it holds no usable text. No typed text has a NUL.
NO_RESULT = "\0formula"
FAILED = "\0error"

_SEPARATORS = "\t;,|"
_RULE = re.compile(r"[-=+|: ]*[-=]{2}[-=+|: ]*")  # drawn under a header
_NAME_AND_LIST = re.compile(
    r"^([^\W\d][^0-9:,]{0,40}?)(?:: *| [-–—=] | +)(?=(-?[0-9]+)(?:, *-?[0-9]+)+\s*$)"
)
_MOST_ALIGNED = 5000


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    lines: list[Line]
    tab: str | None = None  # the worksheet's name, where a workbook has several
    separator: str | None = None
    struck: Container[int] = ()  # the lines with a cell that is struck through

    def address(self, column: int, line: int) -> str:
        """A cell as the spreadsheet names it: C4."""
        return f"{f'{self.tab}!' if self.tab else ''}{letters_of(column)}{line}"


def letters_of(column: int) -> str:
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def clean(cell: str) -> str:
    cell = (cell if cell.isascii() else cell.translate(INVISIBLE)).strip()
    if cell in FORMULA_ERRORS:
        return FAILED
    if len(cell) > 4 and cell[:2] == cell[-2:] and cell[:2] in ("**", "__"):
        return cell[2:-2].strip()  # bold, in Markdown
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]  # how exports keep Excel from making a date of it
    return cell[1:] if cell.startswith("'") and needs_apostrophe(cell) else cell


def has_header(lines: Sequence[str]) -> bool:
    """Whether text of no known kind opens like a table and not like a transcript."""
    above: list[str] = []
    for line in islice(filter(str.strip, lines), HEADER_WITHIN):
        if ":" in line and key_of(line.partition(":")[0]) and "|" not in line:
            above = []
            continue
        if line.lstrip().startswith("#") and not re.match(f"#[{_SEPARATORS}]", line):
            continue
        if _RULE.fullmatch(line):
            continue
        between = f"[{_SEPARATORS}]" if re.search(f"[{_SEPARATORS}]", line) else "  +"
        cells = [cell.strip(' "') for cell in re.split(between, line.rstrip())]
        keys = [key.name for cell in cells if (key := key_of(cell))]
        numbers = any(re.fullmatch(r"[0-9 -]+", cell) for cell in cells)
        # "Ann 4  3  8" is a sheet, unless it stands under a header with an empty corner.
        is_a_sheet = re.match(r"\D+ [0-9]", cells[0]) and any(above[:1])
        if numbers and len(cells) == len(above) > 2 and not is_a_sheet:
            return True
        wide = sum(map(bool, cells)) > 2 and bool(key_of(cells[0])) and between != "  +"
        if not numbers and (len(set(keys)) > 1 or wide) and not re.search("[:=]|[0-9] [0-9]", line):
            return True
        above = [] if numbers or ":" in line else cells
    return False


def read_typed(lines: list[str], file: str | None) -> Grid:
    """A table in a text file: with separators, or lined up with spaces or tabs."""
    grid = read_delimited(_with_names_apart(lines), file)
    full = [line.cells for line in grid.lines if sum(map(bool, line.cells)) > 1]
    # Typists add tabs until the columns look right, where a program writes one between each two.
    ragged = grid.separator == "\t" and len({len(cells) for cells in full}) > 1
    ragged = ragged and len({sum(map(bool, cells)) for cells in full[1:]}) == 1
    spaced = [line for line in lines[:HEADER_WITHIN] if re.search(r"\S +\S", line)]
    if not ragged and (2 * len(full) > len(spaced) or len(lines) > _MOST_ALIGNED):
        return grid
    return _aligned([line.expandtabs() for line in lines[:_MOST_ALIGNED]], file)


def _with_names_apart(lines: list[str]) -> list[str]:
    """ "Ann: 60, 77" and "Ann 60, 77" each have three cells, where "Game 1, 77" has two."""
    lists = list(filter(None, map(_NAME_AND_LIST.match, lines)))
    are_totals = look_like_totals([int(match[2][:9]) for match in lists])
    are_names = len({match[1] for match in lists}) > 1
    return [
        _NAME_AND_LIST.sub(r"\1, ", line) if ":" in line or (are_totals and are_names) else line
        for line in lines
    ]


def _aligned(lines: list[str], file: str | None) -> Grid:
    lines = ["" if _RULE.fullmatch(line) else re.sub(" [+=/] ", " ", line) for line in lines]
    numbered = [line for line in lines if re.search(r"\s-?[0-9]", line)]
    wide = 2 * sum(bool(re.search(r"\S  +\S", line)) for line in numbered) > len(numbered)
    rows = [list(re.finditer(r"\S+(?: \S+)*" if wide else _token(line), line)) for line in lines]
    count = max(map(len, rows), default=0)
    full = [row for row in rows if len(row) == count]
    spans = [(min(r[n].start() for r in full), max(r[n].end() for r in full)) for n in range(count)]
    grid = []
    for number, row in enumerate(rows, 1):
        places = list(range(len(row)))
        if 1 < len(row) < count and wide:
            places = [max(range(count), key=lambda n: _overlap(spans[n], m.span())) for m in row]
        elif len(row) == count - 1 > 1 and not re.search("[0-9]", lines[number - 1]):
            places = list(range(1, count))  # a header with nothing over the first column
        elif (
            len(row) < count and not wide and not re.search(r"\s-?[0-9]{1,3}\b", lines[number - 1])
        ):
            grid.append(Line(number, [lines[number - 1].strip(), *[""] * (count - 1)]))  # a title
            continue
        if len(set(places)) < len(row) or (not wide and _lacks_a_number(row, count)):
            raise InputError(Problem("no_table"), file)
        texts = {
            place: clean(match[0].rstrip(":,")) for place, match in zip(places, row, strict=True)
        }
        grid.append(Line(number, [texts.get(n, "") for n in range(count)]))
    return Grid(grid)


def _token(line: str) -> str:
    """With single spaces, the words before a line's numbers are one name."""
    return r"[^\W\d]\S*(?: [^\W\d]\S*)*|\S+" if re.search(r"\s-?[0-9]+\b", line) else r"\S+"


def _lacks_a_number(row: Sequence[re.Match[str]], count: int) -> bool:
    return 1 < len(row) < count and any(match[0].isdigit() for match in row[1:])


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> int:
    return min(one[1], other[1]) - max(one[0], other[0])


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
