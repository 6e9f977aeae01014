"""One table of a worksheet with its reading: a header, a shape, and a role for each column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from qwixx_tools.preview import Part, ShownLine, ShownTable
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.labels import Label, label_of, names_a_game
from qwixx_tools.reading.options import ROLES, SHAPES, Setting
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.tables.cells import Content, checked, content_of, has_digit
from qwixx_tools.reading.tables.grid import Grid, Line, letters_of
from qwixx_tools.text import fold

SAMPLE = 300  # lines that show what a column holds
NAME_ROLES = ("player", "first", "infix", "last")
LABEL_ROLES = ("date", "game", "table")

_LINES_SHOWN = 5

HeaderFinder = Callable[[Sequence[Line]], range]


@dataclass(eq=False)
class Column:
    index: int
    place: str  # "column C", or in a turned table "line 3"
    header: str
    label: Label
    content: Content  # of most of its cells
    sample: Sequence[str]  # its first cells that are not empty
    item: str  # the name that options know it by
    said: Setting | None  # by the user
    role: str = ""  # empty where it is left out
    is_guess: bool = False  # no word of its header says that it has this role

    def __str__(self) -> str:
        return str(Part(self.place, self.header, ""))

    @property
    def owner(self) -> str:
        """The player or the game whose totals it holds."""
        given = self.said and self.said.role.partition(":")[2]
        return given or (self.label.kind == "total" and self.label.owner) or self.header

    @property
    def is_of_a_game(self) -> bool:
        return has_digit(self.owner) and names_a_game(self.owner)


class Table:
    """A turned table has its keys down the side. It is held with lines and columns swapped."""

    def __init__(
        self, grid: Grid, account: Account, find_header: HeaderFinder, is_turned: bool = False
    ) -> None:
        """The lines of `grid` are of one length, as `Grid.within` leaves them."""
        self.grid, self.tab, self.account, self.is_turned = grid, grid.tab, account, is_turned
        self.shape, lines = "", grid.lines
        if is_turned:
            turned = zip(*(line.cells for line in lines), strict=True)
            lines = [Line(n, list(cells)) for n, cells in enumerate(turned)]
        said = None if is_turned else account.settings.value("header", self.tab)
        found = find_header(lines) if said is None else _header_named(said, lines)
        self.titles, self.head = lines[: found.start], lines[found.start : found.stop]
        self.lines = lines[found.stop :]
        headers = _merged(self.head, len(lines[0].cells) if lines else 0)
        times = Counter(map(fold, headers))
        self.columns = [self._column(n, header, times) for n, header in enumerate(headers)]

    def _column(self, index: int, header: str, times: Counter[str]) -> Column:
        letter = "" if self.is_turned else letters_of(self.grid.left + index)
        place = f"column {letter}" if letter else f"line {self.grid.lines[index].number}"
        # A letter that is also a header names that header.
        names = place, header, "" if times[fold(letter)] else letter
        said = self.account.settings.about(self.tab, *names)
        is_usable = times[fold(header)] == 1 and re.fullmatch(r"[^\W\d][\w .]*\w", header)
        item = header if is_usable and len(self.head) == 1 else place
        sample = [text for line in self.lines[:SAMPLE] if content_of(text := line.cells[index])]
        return Column(index, place, header, label_of(header), _usual(sample), sample, item, said)

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def name_columns(self) -> list[Column]:
        """Those that make up a name, in their order. Beside a first name, "Name" is the last."""
        whole, first, infix, last = (self.having(role) for role in NAME_ROLES)
        return [*(first or whole[:1]), *infix, *(last or whole[:1])] if first or last else whole[:1]

    def cells_of(self, column: Column) -> Iterator[str]:
        return filter(None, (line.cells[column.index] for line in self.lines))

    @property
    def header_setting(self) -> Setting:
        numbers = dict.fromkeys(str(line.number) for line in self.head)
        return Setting("header", "-".join(numbers) or "none")

    def place(self, line: Line) -> str:
        if self.is_turned:
            return f"column {letters_of(self.grid.left + line.number)}"
        return f"line {line.number}"

    def line_number(self, line: Line, column: int = 0) -> int:
        """In the file."""
        return self.grid.lines[column].number if self.is_turned else line.number

    def address(self, line: Line, column: int) -> str:
        return self.grid.address(*self._in_grid(line, column))

    def is_merged(self, line: Line, column: int) -> bool:
        return self.grid.is_merged(*self._in_grid(line, column))

    def _in_grid(self, line: Line, column: int) -> tuple[int, int]:
        """A cell's column and line as the file has them, though the table may be turned."""
        across = line.number if self.is_turned else column
        return across, self.line_number(line, column)

    def problem(self, line: Line, code: str, **values: object) -> Problem:
        return Problem(code, **values).at(None, self.line_number(line))

    def error_at(self, line: Line, column: int, cause: Problem) -> InputError:
        problem = Problem("in_cell", cell=self.address(line, column), problem=cause)
        return InputError(problem, None, self.line_number(line, column))

    def checked(self, text: str, line: Line, column: Column) -> str:
        try:
            return checked(column.role, text)
        except InputError as error:
            raise self.error_at(line, column.index, error.found) from None

    def ask(self, problem: Problem, *answers: Setting) -> None:
        self.account.ask(problem, *answers, tab=self.tab)

    def lines_to_read(self) -> list[Line]:
        """A line that is left out leaves no gap, but a header that comes again does."""
        lines = []
        for line in self.lines:
            if self.head and line.cells == self.head[-1].cells:
                self.ask(self.problem(line, "header_again"), Setting("ignore", "headers"))
                lines.append(Line(line.number, [""] * len(line.cells)))
            elif self.account.settings.ignores(self.tab, self.place(line)):
                self.account.leave_out(self.place(line), line.text, "ignored", self.tab)
            else:
                lines.append(line)
        return lines

    def account_for(self, counted: Sequence[Line]) -> None:
        """Put this reading into the preview, into --explain, and into the options to paste."""
        numbers = {line.number for line in counted[:SAMPLE]}
        used = [column for column in self.columns if column.header or column.content]
        shown = []
        for line in [line for line in self.lines[:SAMPLE] if any(line.cells)][:_LINES_SHOWN]:
            cells = [line.cells[column.index] for column in used]
            shown.append(ShownLine(self.place(line), cells, line.number in numbers))
        title = f"{self.tab or ''} {self.grid.area}".strip()
        columns = [Part(column.place, column.header, column.role) for column in used]
        self.account.tables.append(ShownTable(title, self.shape, columns, shown))
        self.account.explained.append(self._parts())
        if self.grid.area:
            return  # its columns' letters may be those of another range
        settings = [Setting("shape", self.shape)] if self.shape in SHAPES else []
        settings += [] if self.is_turned else [self.header_setting]
        for column in self.having(*ROLES):
            role = (column.said and column.said.role) or column.role
            settings.append(Setting("columns", column.item, role))
        self.account.layout += (setting.within(self.tab) for setting in settings)

    def _parts(self) -> Iterator[Part]:
        """Every line above the table, and every cell of it."""
        for lines, role in ((self.titles, "title"), (self.head, "header")):
            yield from (Part(self.place(line), line.text, role) for line in lines if line.text)
        for line in self.lines:
            for column, text in zip(self.columns, line.cells, strict=True):
                if text:
                    yield Part(self.address(line, column.index), text, column.role or "unused")


def _header_named(text: str, lines: Sequence[Line]) -> range:
    if text == "none":
        return range(0)
    numbers, parts = [line.number for line in lines], text.split("-")
    try:
        return range(numbers.index(int(parts[0])), numbers.index(int(parts[-1])) + 1)
    except ValueError:
        raise InputError(Problem("bad_header", text=text)) from None


def _merged(head: Sequence[Line], width: int) -> list[str]:
    """In a header of two lines, an upper cell reaches over the empty ones to its right."""
    headers = list(head[-1].cells) if head else [""] * width
    for line in reversed(head[:-1]):
        above = ""
        for index, text in enumerate(line.cells):
            above = text or (above if headers[index] else "")
            headers[index] = f"{above} {headers[index]}".strip()
    return headers


def _usual(texts: Sequence[str]) -> Content:
    contents = Counter(map(content_of, texts))
    # A column of scores may hold many a word for those who sat out.
    scores = contents["number"] + contents["marks"]
    if scores and 3 * scores >= contents["text"] and scores > contents["date"]:
        return "marks" if contents["marks"] > contents["number"] else "number"
    if contents["date"] > contents["text"]:
        return "date"
    return "text" if contents["text"] else ""
