"""Scoresheets on pages: fronts, backs, cut guides and crop marks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.fit import PageGrid, paginate
from qwixx_tools.layout.paper import Edge, Side
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.pdf.document import Document, Look, Painter
from qwixx_tools.pdf.icons import draw_row_shapes
from qwixx_tools.pdf.pen import Pen
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Run, Type, runs
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition

Progress = Callable[[int, int], None]

_BLEED = 3.0
_SLUG = 15.0  # around the trim: the bleed, the crop marks and the printer's own margin
_MARK_LENGTH = 5.0
_LARGEST_TYPE = 20.0  # on a back
_SMALLEST_TYPE = 5.0


class SheetRun(NamedTuple):
    """Everything that decides the pages."""

    sheets: Sequence[DealtSheet]
    grid: PageGrid
    rules: Rules
    title: str | None = None
    side: Side = "fronts"
    duplex: Edge = "long-edge"
    print_shop: bool = False
    markers: bool = True

    @property
    def is_stacked(self) -> bool:
        """Whether the order of the cut sheets matters."""
        return self.sheets[0].game != self.sheets[-1].game or bool(self.sheets[0].table.name)


def draw_sheets(run: SheetRun, look: Look, progress: Progress | None = None) -> Document:
    title = look.say("sheet.document")
    document = Document(f"{title}: {run.title}" if run.title else title, look)
    add_sheets(document, run, progress)
    return document


def add_sheets(document: Document, run: SheetRun, progress: Progress | None = None) -> None:
    pen, grid, slug = document.pen, run.grid, _SLUG if run.print_shop else 0
    trim = Rect(slug, slug, grid.width, grid.height)
    if run.print_shop:
        document.trim_to(trim, _BLEED)
    if run.side == "both":
        document.set_two_sided(run.duplex)
    fronts = _Fronts(document, run)
    pages = paginate(run.sheets, grid.per_page, run.is_stacked)
    for done, sheets in enumerate(pages, 1):
        for side in ("fronts", "backs") if run.side == "both" else [run.side]:
            with document.page(trim.right + slug, trim.bottom + slug):
                if run.print_shop:
                    pen.stamp("crop marks", partial(_crop_marks, pen, trim))
                with pen.placed(slug, slug):
                    if side == "fronts":
                        fronts.draw(sheets)
                    else:
                        _backs(document, run, sheets)
        if progress:
            progress(done, len(pages))


class _Fronts(Painter):
    def __init__(self, document: Document, run: SheetRun) -> None:
        super().__init__(document)
        editions = dict.fromkeys(sheet.edition for sheet in run.sheets)
        self.art = {one: SheetArt(document, one, run.rules, run.markers) for one in editions}
        # The letters of one pad share one size.
        geometry = self.art[run.sheets[0].edition].geometry
        self.run, self.scale = run, run.grid.scale(geometry)
        self.places = [run.grid.place(index, geometry) for index in range(run.grid.per_page)]

    def draw(self, sheets: Sequence[DealtSheet]) -> None:
        blanks = [(sheet.edition, self.run.markers and bool(sheet.tag)) for sheet in sheets]
        self.pen.stamp(("front", *blanks), lambda: self._blanks(blanks))
        for sheet, place in zip(sheets, self.places, strict=False):
            if self.run.title or sheet != DealtSheet(sheet.edition):
                with self.pen.placed(place.x, place.y, self.scale):
                    self.art[sheet.edition].personalize(sheet, self.run.title)

    def _blanks(self, sheets: Sequence[tuple[Edition, bool]]) -> None:
        for (edition, has_tag), place in zip(sheets, self.places, strict=False):
            with self.pen.placed(place.x, place.y, self.scale):
                self.art[edition].blank(has_tag)
        for x1, y1, x2, y2 in self.run.grid.cuts(len(sheets)):
            self.pen.line([(x1, y1), (x2, y2)], self.theme.soft_ink, 0.15, (1, 1.6))


def _backs(document: Document, run: SheetRun, sheets: Sequence[DealtSheet]) -> None:
    def draw() -> None:
        for index, sheet in enumerate(sheets):
            area, upside_down = run.grid.back(index, run.duplex)
            origin = (area.right, area.bottom, -1) if upside_down else (area.x, area.y, 1)
            with document.pen.placed(*origin):
                _back(document, sheet.edition, run.rules, area._replace(x=0, y=0))

    document.pen.stamp(("back", *(sheet.edition for sheet in sheets)), draw)


def _back(document: Document, edition: Edition, rules: Rules, area: Rect) -> None:
    """The rules, in the largest type that fits. It has no border, as backs never land exactly."""
    theme, text, say = document.theme, document.text, document.say
    keys = ("roll", "white", "color", "order", "penalty", f"lock_{rules}", "end")
    items = [runs(say(f"back.{key}", **edition.figures(rules))) for key in keys]
    if changes := [say.words(change.text) for change in edition.changes]:
        items.append([Run(f"{say.title(edition.title)}: ", True), Run(" ".join(changes))])
    area = area.inset(area.width * 0.03, area.height * 0.02)
    size = _LARGEST_TYPE
    while True:
        em, style = size * MM_PER_POINT, Type(size, theme.ink)
        heights = [text.height(item, area.width, style) + em * 0.5 for item in items]
        needed = sum(heights) + em * 2.6
        if needed <= area.height or size <= max(theme.smallest_text, _SMALLEST_TYPE):
            break
        size -= 0.25

    heading, rest = area.inset(0, max(area.height - needed, 0) / 2).split_y(em * 2, em * 0.8)
    title, shapes = heading.split_x(heading.width - em * 6.4)
    text.line(say("back.title"), title, Type(size * 1.7, theme.ink, True))
    draw_row_shapes(document.pen, shapes, theme)
    for item, height in zip(items, heights, strict=True):
        place, rest = rest.split_y(height)
        text.paragraph(item, place, style)


def _crop_marks(pen: Pen, trim: Rect) -> None:
    near, far = _BLEED, _BLEED + _MARK_LENGTH
    for x, out_x in ((trim.x, -1), (trim.right, 1)):
        for y, out_y in ((trim.y, -1), (trim.bottom, 1)):
            pen.line([(x + out_x * near, y), (x + out_x * far, y)], "#000000", 0.1)
            pen.line([(x, y + out_y * near), (x, y + out_y * far)], "#000000", 0.1)
