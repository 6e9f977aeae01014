"""The parts that a handout is made of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.rules.sheet import Sheet


class Heading(NamedTuple):
    text: str
    number: int | None = None


class Text(NamedTuple):
    text: str  # with **bold** parts, unless it is a user's own
    small: bool = False
    users: bool = False


class DicePicture(NamedTuple):
    """A roll. A die that is shown has its name under it, for copies without color."""

    white: Sequence[int]
    colored: Mapping[str, int] = {}
    sides: int = 6
    is_large: bool = False


class RowsPicture(NamedTuple):
    """The rows of a sheet in play."""

    sheet: SheetInPlay
    names: Sequence[str] = ()  # if not all of them
    ringed: Sequence[Spot] = ()
    strike: bool = False  # the numbers that were skipped


class SheetPicture(NamedTuple):
    sheet: Sheet
    rules: Rules
    sums: Mapping[str, int] = {}  # what is written in the sum line
    ringed: Spot | str | None = None  # a box or a lock, or a box of the sum line


class TextTable(NamedTuple):
    """The first line is the header, and the first column the labels. A cell may be **bold**."""

    lines: Sequence[Sequence[str]]
    widths: Sequence[float] | None = None
    height: float = 1  # of a line under the header, in lines of text
    marked: Sequence[tuple[int, int]] = ()
    prose: bool = False  # the last column holds sentences
    users: bool = False  # the labels are a user's own


class Bars(NamedTuple):
    """A chart of (label, value, the value in words), lying or `upright`."""

    bars: Sequence[tuple[str, float, str]]
    upright: bool = False
    top: float | None = None
    height: float = 8  # if upright, in lines of text


class Squares(NamedTuple):
    """Squared paper for a bar chart: a column for each label, and a scale up the side."""

    labels: Sequence[str]
    squares: int
    bars: Sequence[float] = ()
    is_numbered: bool = True


class Scale(NamedTuple):
    """The line from 0 to 1, with words under it and (label, value) marks on it."""

    words: Sequence[str]
    marks: Sequence[tuple[str, float]] = ()


class Names(NamedTuple):
    """One line of a list of people, after its label."""

    label: str
    names: Sequence[str]


class Dots(NamedTuple):
    """Triangles of dots, each with its side and its caption."""

    triangles: Sequence[tuple[int, str]]
    blank: int = 0  # the last so many are left to be drawn


class Lines(NamedTuple):
    """Room to write."""

    lines: int


class Panel(NamedTuple):
    blocks: Sequence["Block"]


class Columns(NamedTuple):
    columns: Sequence[Sequence["Block"]]
    widths: Sequence[float] | None = None


_Picture = DicePicture | RowsPicture | SheetPicture | Bars | Squares | Scale | Dots
Block = Heading | Text | TextTable | Names | Lines | Panel | Columns | _Picture


class Page(NamedTuple):
    """One page, or in large print as many as it takes."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    name_line: bool = False


class Slide(NamedTuple):
    """One question, or one thing to be told, for the projector."""

    words: str
    blocks: Sequence[Block] = ()
    label: str = ""


def in_one_column(blocks: Iterable[Block]) -> Iterator[Block]:
    """In reading order, without the columns and panels that hold them."""
    for block in blocks:
        if isinstance(block, Columns):
            for column in block.columns:
                yield from in_one_column(column)
        elif isinstance(block, Panel):
            yield from in_one_column(block.blocks)
        else:
            yield block
