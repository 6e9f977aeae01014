"""What the caller says about the files to read, and the limits on them."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from qwixx_tools.files import MEGABYTE
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.reading.settings import Setting
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition

Cells = Literal["numbers", "counts", "points"]
DateOrder = Literal["dmy", "mdy"]

LARGEST_FILE = 100 * MEGABYTE
LONGEST_LINE = 10_000
LONGEST_NAME = 200
MOST_LINES = 3_000_000
MOST_SHEETS = 200_000
MOST_TABLE_LINES = 210_000  # with room for titles and headers
MOST_CELLS = 5_000_000


# To a question: take what is shown, take and remember it, try it with these changes, or stop.
Answer = Literal["accept", "remember"] | Sequence[Setting] | None


class Guidance(NamedTuple):
    """What a user says about a file's layout, and how they hear about it."""

    settings: tuple[Setting, ...] = ()
    encoding: str | None = None
    accept: bool = False
    remember: bool = False
    explain: Callable[[str], None] | None = None  # hears how each part of a file was taken
    ask: Callable[[Problem], Answer] | None = None  # shows a person the question and its preview


NO_GUIDANCE = Guidance()


class ReadOptions(NamedTuple):
    edition: Edition | None = None  # a fallback, like `rules`
    rules: Rules | None = None
    any_order: bool = False
    cells: Cells | None = None
    dates: DateOrder | None = None
    note: Note = ignore_note
    guidance: Guidance = NO_GUIDANCE
    several_files: bool = False


def too_many_sheets(file: str | None) -> InputError:
    return InputError(f"There are more than {MOST_SHEETS:,} sheets. Split them up.", file)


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
