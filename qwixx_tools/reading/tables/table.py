"""One table of a worksheet: its range, whether it is turned, its header and its columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from qwixx_tools.preview import Part, ShownLine, ShownTable
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.labels import Label, label_of
from qwixx_tools.reading.questions import Account
from qwixx_tools.reading.settings import ROLES, SHAPES, Setting, Settings
from qwixx_tools.reading.tables.cells import Content, content_of
from qwixx_tools.reading.tables.grid import Grid, Line, column_of, letters_of
from qwixx_tools.text import fold

SAMPLE = 300  # lines that show what a column holds

_LINES_SHOWN = 5
_RANGE = re.compile(r"([a-z]{1,3})([0-9]{0,7}):([a-z]{1,3})([0-9]{0,7})")

HeaderFinder = Callable[[Sequence[Line]], range]


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    place: str  # "column C", or in a turned table "line 3"
    header: str
    label: Label
    content: Content  # of most of its cells
    sample: Sequence[str]  # its first cells that are not empty
    item: str  # the name that options know it by
    said: Setting | None  # by the user

    def __str__(self) -> str:
        return str(Part(self.place, self.header, ""))


class Table:
    """A turned table has its keys down the side. It is held with lines and columns swapped."""

    def __init__(self, grid: Grid, area: str | None, is_turned: bool = False) -> None:
        self.grid, self.tab, self.area, self.is_turned = grid, grid.tab, area, is_turned
        self.left, lines = _within(grid, area)
        self.numbers = [line.number for line in lines]
        self.width = max((len(line.cells) for line in lines), default=0)
        for line in lines:
            line.cells.extend([""] * (self.width - len(line.cells)))
        if is_turned:
            turned = zip(*(line.cells for line in lines), strict=True)
            self.width = len(lines)
            lines = [Line(n, list(cells)) for n, cells in enumerate(turned, self.left)]
        self.lines = lines
        self.titles: Sequence[Line] = ()
        self.head: Sequence[Line] = ()
        self.columns: list[Column] = []

    def find_columns(self, settings: Settings, find_header: HeaderFinder) -> None:
        """Take the titles and the header off the top."""
        said = None if self.is_turned else settings.value("header", self.tab)
        found = find_header(self.lines) if said is None else self._header_named(said)
        self.titles, self.head = self.lines[: found.start], self.lines[found.start : found.stop]
        self.lines = self.lines[found.stop :]
        headers = _merged(self.head, self.width)
        times = Counter(map(fold, headers))
        for index, header in enumerate(headers):
            place = self._column_place(index)
            letter = "" if self.is_turned else place.removeprefix("column ")
            said_of_it = settings.about(
                self.tab, place, header, "" if times[fold(letter)] else letter
            )
            is_usable = times[fold(header)] == 1 and re.fullmatch(r"[^\W\d][\w .]*\w", header)
            sample = [text for line in self.lines[:SAMPLE] if content_of(text := line.cells[index])]
            self.columns.append(
                Column(
                    index,
                    place,
                    header,
                    label_of(header),
                    _usual(Counter(map(content_of, sample))),
                    sample,
                    header if is_usable and len(self.head) == 1 else place,
                    said_of_it,
                )
            )

    def _header_named(self, text: str) -> range:
        if text == "none":
            return range(0)
        numbers = [int(part) if part.strip().isdecimal() else 0 for part in text.split("-")]
        if numbers[0] not in self.numbers or numbers[-1] not in self.numbers:
            raise InputError(Problem("bad_header", text=text))
        return range(self.numbers.index(numbers[0]), self.numbers.index(numbers[-1]) + 1)

    @property
    def header_setting(self) -> Setting:
        numbers = dict.fromkeys(str(line.number) for line in self.head)
        return Setting("header", "-".join(numbers) or "none")

    def _column_place(self, index: int) -> str:
        if self.is_turned:
            return f"line {self.numbers[index]}"
        return f"column {letters_of(self.left + index)}"

    def place(self, line: Line) -> str:
        return f"column {letters_of(line.number)}" if self.is_turned else f"line {line.number}"

    def line_number(self, line: Line, column: int = 0) -> int:
        """In the file."""
        return self.numbers[column] if self.is_turned else line.number

    def address(self, line: Line, column: int) -> str:
        if self.is_turned:
            return self.grid.address(line.number, self.numbers[column])
        return self.grid.address(self.left + column, line.number)

    def error_at(self, line: Line, column: int, error: InputError) -> InputError:
        problem = Problem("in_cell", cell=self.address(line, column), problem=error.found)
        return InputError(problem, None, self.line_number(line, column))

    def cells_of(self, column: Column) -> Iterator[str]:
        return filter(None, (line.cells[column.index] for line in self.lines))

    def account_for(
        self, account: Account, shape: str, roles: Sequence[str], counted: Sequence[Line]
    ) -> None:
        """Put this reading into the preview, into --explain, and into the options to paste."""
        numbers = {line.number for line in counted[:SAMPLE]}
        used = [column for column in self.columns if column.header or column.content]
        lines = [
            ShownLine(
                self.place(line), [line.cells[one.index] for one in used], line.number in numbers
            )
            for line in self.lines[:SAMPLE]
            if any(line.cells)
        ]
        title = " ".join(filter(None, (self.tab, (self.area or "").upper())))
        columns = [Part(column.place, column.header, roles[column.index]) for column in used]
        account.tables.append(ShownTable(title, shape, columns, lines[:_LINES_SHOWN]))
        account.explained.append(self._parts(roles))
        if self.area:
            return  # its columns' letters may be those of another range
        settings = [Setting("shape", shape)] if shape in SHAPES else []
        settings += [] if self.is_turned else [self.header_setting]
        for column in self.columns:
            if roles[column.index] in ROLES:
                role = (column.said and column.said.role) or roles[column.index]
                settings.append(Setting("columns", column.item, role))
        account.layout += (setting.within(self.tab) for setting in settings)

    def _parts(self, roles: Sequence[str]) -> Iterator[Part]:
        """Every line above the table, and every cell of it."""
        for lines, role in ((self.titles, "title"), (self.head, "header")):
            yield from (Part(self.place(line), line.text, role) for line in lines if line.text)
        for line in self.lines:
            for index, text in enumerate(line.cells):
                if text:
                    yield Part(self.address(line, index), text, roles[index] or "unused")


def _within(grid: Grid, area: str | None) -> tuple[int, list[Line]]:
    """The first column, and the lines."""
    if area is None:
        return 0, grid.lines
    if not (match := _RANGE.fullmatch(area)):
        raise InputError(Problem("bad_range", text=area))
    left, right = column_of(match[1]), column_of(match[3])
    numbers = range(int(match[2] or 1), int(match[4] or 10**8) + 1)
    lines = (line for line in grid.lines if line.number in numbers)
    return left, [Line(line.number, line.cells[left : right + 1]) for line in lines]


def _merged(head: Sequence[Line], width: int) -> list[str]:
    """In a header of two lines, an upper cell reaches over the empty ones to its right."""
    headers = list(head[-1].cells) if head else [""] * width
    for line in reversed(head[:-1]):
        above = ""
        for index, text in enumerate(line.cells):
            above = text or (above if headers[index] else "")
            headers[index] = f"{above} {headers[index]}".strip()
    return headers


def _usual(contents: Counter[Content]) -> Content:
    # A column of scores may hold many a word for those who sat out.
    scores = contents["number"] + contents["marks"]
    if scores and 3 * scores >= contents["text"] and scores > contents["date"]:
        return "marks" if contents["marks"] > contents["number"] else "number"
    if contents["date"] > contents["text"]:
        return "date"
    return "text" if contents["text"] else ""
