"""Pages that fill from the top with headings, tables and cards, to be read and not played on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from typing import NamedTuple

from qwixx_tools.layout.paper import PAPERS, Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE, Theme
from qwixx_tools.pdf.document import Document, Painter
from qwixx_tools.pdf.icons import draw_row_shapes
from qwixx_tools.pdf.typesetter import Align, Paragraph, Type
from qwixx_tools.problems import InputError, Problem

HEADING = 0.8  # its millimeters with the gap above, for each point of its type

_MARGIN = 13.0
_NARROW_MARGIN = 6.8  # large print needs the whole width for a sheet
_BODY_SIZE = 10.0
_CARD_RADIUS = 2.4
_READABLE = 0.7  # of A4, which A5 just reaches

Cell = str | Callable[[Rect, Type], None]  # a text, or what draws itself


class Column(NamedTuple):
    """One that starts at the left is bold, and its texts are names."""

    label: str
    width: float  # in proportion to the others
    cells: Sequence[Cell]
    align: Align = "right"
    bold: bool = False  # its label too


class Bar(NamedTuple):
    value: float
    words: str
    rank: int | None


class Card(NamedTuple):
    label: str
    figure: str
    remark: str = ""  # may hold a name


def paper_for_sheets(paper: Paper, theme: Theme) -> Paper:
    """Turned sideways where a pictured sheet must keep its large type."""
    return (
        paper._replace(width=paper.height, height=paper.width) if theme.smallest_digits else paper
    )


class Flow(Painter, ExitStack):
    """Hands out strips of the page. Paper under A4 gets the A4 page, made smaller."""

    def __init__(self, document: Document, paper: Paper, zoom: float = 1) -> None:
        super().__init__(document)
        self.paper, self.zoom = paper, zoom
        self.scale = min(min(paper.width, paper.height) / PAPERS["a4"].width, 1)
        self.large = self.theme.smallest_text > _BODY_SIZE
        if self.large and self.scale < 1:
            raise InputError(Problem("large_type", paper=paper.name))
        if self.scale < _READABLE:
            document.text.tell(Problem("small_text", paper=paper.name))
        self.scale *= zoom
        self.size = max(_BODY_SIZE, self.theme.smallest_text)
        page = Rect(0, 0, paper.width / self.scale, paper.height / self.scale)
        self.body = page.inset((_NARROW_MARGIN if self.large else _MARGIN) / zoom)
        self.y: float | None = None

    @property
    def room(self) -> float:
        return self.body.bottom - (self.body.y if self.y is None else self.y)

    @property
    def running_head(self) -> float:
        """The height of the name on each further page of a handout in large print."""
        return self.size * 0.5

    def type(
        self, times: float = 1, bold: bool = False, align: Align = "left", color: str | None = None
    ) -> Type:
        """The body type, or a multiple of it, and never under the theme's smallest."""
        size = max(self.size * times, self.theme.smallest_text)
        least = max(size * 0.7, self.theme.smallest_text)
        return Type(size, color or self.theme.ink, bold, align, least)

    def soft_type(self, times: float = 1, align: Align = "left") -> Type:
        return self.type(times, False, align, self.theme.soft_ink)

    def end_page(self) -> None:
        self.close()
        self.y = None

    def take(self, height: float, gap: float = 0) -> Rect:
        """The next strip, on a new page if this one has no room for it."""
        if self.y is not None and gap + height > self.room + 0.01:
            self.end_page()
        if self.y is None:
            self.enter_context(self.document.page(self.paper.width, self.paper.height))
            self.enter_context(self.pen.placed(0, 0, self.scale))
            self.y, gap = self.body.y, 0
        strip = Rect(self.body.x, self.y + gap, self.body.width, height)
        self.y = strip.bottom
        return strip

    def paragraph(self, text: Paragraph, style: Type, gap: float = 0) -> None:
        height = self.text.height(text, self.body.width, style)
        self.text.paragraph(text, self.take(min(height, self.body.height), gap), style)

    def title(self, text: str, users: bool = False) -> None:
        """Of a page for the wall."""
        words, shapes = self.take(15).split_x(self.body.width - 36, 4)
        self.text.line(text, words, Type(30, self.theme.ink, True, least=16), users)
        draw_row_shapes(self.pen, shapes, self.theme)

    def heading(self, text: str, needs: float = 0, times: float = 1.5, users: bool = False) -> None:
        """On a new page, unless what it heads has the room that it `needs`."""
        style = self.type(times, True)
        if self.room < needs + style.size * HEADING:
            self.end_page()
        area = self.take(style.size * HEADING * 0.6, style.size * HEADING * 0.4)
        self.text.line(text, area, style, users)

    def table(self, columns: Sequence[Column], height: float, title: str = "") -> None:
        """Lines of this height. The labels return on each page, and so does a `title`."""
        labels, widths = [one.label for one in columns], [one.width for one in columns]
        times = min(height / self.size * 1.65, 1.45)

        def write(cells: Sequence[Cell], line: Rect, is_label: bool) -> None:
            places = line.inset(2, 0).columns(widths, 1.5)
            for column, cell, place in zip(columns, cells, places, strict=True):
                is_left = column.align == "left"
                style = self.type(times, is_left or column.bold, column.align)
                if is_label:
                    style = self.type(min(times, 1), column.bold, column.align)
                place = place.split_x(3 if is_left else 0)[1]
                if isinstance(cell, str):
                    self.text.line(cell, place, style, users=is_left and not is_label)
                else:
                    cell(place, style)

        for index, cells in enumerate(zip(*(one.cells for one in columns), strict=True)):
            if not index or height > self.room + 0.01:
                if title:
                    self.end_page()
                    self.title(title)
                write(labels, self.take(height), is_label=True)
            line = self.take(height)
            if self.theme.panel == WHITE:
                self.pen.line([(line.x, line.y), (line.right, line.y)], self.theme.soft_ink, 0.15)
            elif not index % 2:
                self.pen.rect(line, self.theme.panel, radius=1.5)
            write(cells, line, is_label=False)

    def bars(self, label: str, width: float, bars: Sequence[Bar], top: float = 1) -> Column:
        """A chart in a table, which reaches to `top` at least."""
        top = max(top, *(bar.value for bar in bars))
        longest = max((bar.words for bar in bars), key=len)

        def draw(bar: Bar, area: Rect, style: Type) -> None:
            room = area.width - self.text.width(longest, style) - 2
            length = max(bar.value / top * room, 0.6)
            place, beside = area.inset(0, area.height * 0.24).split_x(length, 1.5)
            palette = self.theme.rows["yellow" if bar.rank == 1 else "blue"]
            fill = self.theme.ink if bar.rank == 1 and palette.band == WHITE else palette.band
            self.pen.rect(place, fill if bar.rank else WHITE, palette.outline, 0.3, 1)
            self.text.line(bar.words, beside, style)

        return Column(label, width, [partial(draw, bar) for bar in bars], "left", bold=True)

    def cards(self, labels: Sequence[str], height: float, across: int) -> Iterator[Rect]:
        """Rows of frames with colored heads. Gives the room under each head."""
        palettes = cycle(self.theme.rows.values())
        for start in range(0, len(labels), across):
            places = self.take(height, 3).columns(across, 3)
            for label, place in zip(labels[start:], places, strict=False):
                palette, (head, body) = next(palettes), place.split_y(self.size * 0.85)
                with self.pen.clipped(place, _CARD_RADIUS):
                    self.pen.rect(head, palette.band)
                self.pen.rect(place, None, palette.outline, 0.3, _CARD_RADIUS)
                style = self.type(1.3, True, "center", palette.label)
                self.text.line(label, head.inset(2, 0), style)
                yield body.inset(2, 1)

    def figures(self, cards: Sequence[Card]) -> None:
        """A row of large figures, three times as high as `size`."""
        bodies = self.cards([card.label for card in cards], self.size * 3, len(cards))
        for card, body in zip(cards, bodies, strict=True):
            figure, remark = body.split_y(body.height * (0.65 if card.remark else 1))
            self.text.line(card.figure, figure, self.type(2.8, True, "center"))
            self.text.line(card.remark, remark, self.type(1, False, "center"), users=True)
