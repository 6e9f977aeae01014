"""What the caller says about the files to read, and the limits on them."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from qwixx_tools.files import MEGABYTE
from qwixx_tools.problems import InputError, Note, Problem, Remedy, ignore_note
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

Cells = Literal["numbers", "counts", "points"]
DateOrder = Literal["dmy", "mdy"]

LARGEST_FILE = 100 * MEGABYTE
LONGEST_LINE = 10_000
LONGEST_NAME = 200
MOST_LINES = 3_000_000
MOST_SHEETS = 200_000
MOST_TABLE_LINES = 210_000  # with room for titles and headers
MOST_CELLS = 5_000_000


Shape = Literal[
    "line-a-sheet",
    "block-a-game",
    "column-a-sheet",
    "column-a-player",
    "column-a-game",
    "line-a-game",
]


class ReadOptions(NamedTuple):
    edition: Edition | None = None  # a fallback, like `rules`
    rules: Rules | None = None
    any_order: bool = False
    cells: Cells | None = None
    dates: DateOrder | None = None
    encoding: str | None = None
    note: Note = ignore_note
    # As the user wrote them, each perhaps with several items.
    columns: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()
    explain: Callable[[str], None] | None = None  # hears how each part of a file was taken
    choose: Callable[[Problem], Remedy | None] | None = None  # puts a question to a person
    several_files: bool = False

    def adding(self, more: Mapping[str, str]) -> "ReadOptions":
        """With the options of a remedy."""
        options = self
        for name, value in more.items():
            field = "shapes" if name == "shape" else name
            held = getattr(options, field)
            new: Any = (*held, value) if isinstance(held, tuple) else value
            options = options._replace(**{field: new})
        return options


def too_many_sheets(file: str | None) -> InputError:
    return InputError(f"There are more than {MOST_SHEETS:,} sheets. Split them up.", file)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def split_lines(text: str, file: str) -> list[str]:
    """The lines of a text file, however they end, within the limits."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    # Word processors break lines with the last three.
    for ending in "\r\v\u2028\u2029":
        text = text.replace(ending, "\n")
    if text.count("\n") > MOST_LINES:
        raise InputError(f"There are more than {MOST_LINES:,} lines. Split the file.", file)
    lines = text.split("\n")
    if max(map(len, lines)) > LONGEST_LINE:
        number = next(n for n, line in enumerate(lines, 1) if len(line) > LONGEST_LINE)
        raise InputError(f"This line has more than {LONGEST_LINE:,} characters.", file, number)
    return lines
