"""Pages that fill from the top, for documents that are read rather than played on."""

from contextlib import ExitStack

from qwixx_tools.layout.paper import PAPERS, Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE, Palette, Theme
from qwixx_tools.pdf.document import Document, Painter
from qwixx_tools.pdf.icons import draw_row_shapes
from qwixx_tools.pdf.typesetter import Align, Paragraph, Type
from qwixx_tools.problems import InputError, Problem

_MARGIN = 13.0
_NARROW_MARGIN = 6.8  # large print needs the whole width for a sheet
_BODY_SIZE = 10.0
_CARD_RADIUS = 2.4
_READABLE = 0.7  # of A4, which A5 just reaches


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

    def heading(self, text: str, users: bool = False) -> None:
        """Of a page for the wall."""
        words, shapes = self.take(15).split_x(self.body.width - 36, 4)
        self.text.line(text, words, Type(30, self.theme.ink, True, least=16), users)
        draw_row_shapes(self.pen, shapes, self.theme)

    def stripe(self, area: Rect, index: int) -> None:
        """Leads the eye along one line of a list."""
        if self.theme.panel == WHITE:
            self.pen.line([(area.x, area.y), (area.right, area.y)], self.theme.soft_ink, 0.15)
        elif not index % 2:
            self.pen.rect(area, self.theme.panel, radius=1.5)

    def card(self, area: Rect, head: Rect, palette: Palette) -> None:
        """A frame with a colored head."""
        with self.pen.clipped(area, _CARD_RADIUS):
            self.pen.rect(head, palette.band)
        self.pen.rect(area, None, palette.outline, 0.3, _CARD_RADIUS)

    def paragraph(self, text: Paragraph, style: Type, gap: float = 0) -> None:
        height = self.text.height(text, self.body.width, style)
        self.text.paragraph(text, self.take(min(height, self.body.height), gap), style)
