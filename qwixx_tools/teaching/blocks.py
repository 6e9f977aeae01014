"""The parts that a handout is made of."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import Place
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.words.locales import Locale


class Lesson(NamedTuple):
    """What every handout is made for."""

    say: Locale
    edition: Edition
    rules: Rules
    seed: int


class Heading(NamedTuple):
    text: str
    number: int | None = None


class Text(NamedTuple):
    text: str  # with **bold** parts, unless it is a user's own
    small: bool = False
    users: bool = False


class Dice(NamedTuple):
    """A roll. A die that is shown has its name under it, for copies without color."""

    roll: Roll


class Rows(NamedTuple):
    """Some rows of a sheet in play."""

    sheet: SheetInPlay
    names: Sequence[str]
    ringed: Sequence[Place] = ()
    strike: bool = True


class SheetPicture(NamedTuple):
    sheet: Sheet
    rules: Rules
    sums: Mapping[str, int] = {}  # what is written in the sum line
    ringed: Place | str | None = None  # a box, a row's lock (number 0), or a box of the sum line


class Table(NamedTuple):
    """The first line is the header, and the first column the labels."""

    lines: Sequence[Sequence[str]]
    widths: Sequence[float] | None = None
    height: float = 1  # of a line under the header, in lines of text
    marked: Sequence[tuple[int, int]] = ()
    prose: bool = False


class Bars(NamedTuple):
    """A chart of (label, value, the value in words), lying or `upright`."""

    bars: Sequence[tuple[str, float, str]]
    upright: bool = False
    top: float | None = None


class Dots(NamedTuple):
    """Triangles of dots, each with its side and its caption."""

    triangles: Sequence[tuple[int, str]]


class Lines(NamedTuple):
    """Room to write."""

    lines: int


class Panel(NamedTuple):
    blocks: Sequence["Block"]


class Columns(NamedTuple):
    columns: Sequence[Sequence["Block"]]
    widths: Sequence[float] | None = None


Block = Heading | Text | Dice | Rows | SheetPicture | Table | Bars | Dots | Lines | Panel | Columns


class Page(NamedTuple):
    """One page, or in large print as many as it takes."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    name_line: bool = False
