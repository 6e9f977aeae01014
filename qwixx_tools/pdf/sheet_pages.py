"""Scoresheets on pages: fronts, backs, cut guides and crop marks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.imposition import Edge, PageGrid, paginate
from qwixx_tools.layout.rect import Rect
from qwixx_tools.pdf.back import draw_back
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.markers import draw_markers, draw_tag
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

Side = Literal["both", "fronts", "backs"]
Progress = Callable[[int, int], None]

_BLEED = 3.0
_SLUG = 15.0  # around the trim: the bleed, the crop marks and the printer's own margin
_MARK_LENGTH = 5.0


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
    if run.side == "both":
        document.set_two_sided(run.duplex)
    pages = paginate(run.sheets, run.grid.per_page, run.is_stacked)
    printer = _Pages(document, run)
    for done, sheets in enumerate(pages, 1):
        if run.side != "backs":
            printer.page(printer.front, sheets)
        if run.side != "fronts":
            printer.page(printer.back, sheets)
        if progress:
            progress(done, len(pages))


class _Pages:
    def __init__(self, document: Document, run: SheetRun) -> None:
        self.document, self.pen, self.run, self.grid = document, document.pen, run, run.grid
        editions = dict.fromkeys(sheet.edition for sheet in run.sheets)
        self.art = {
            edition: SheetArt(document, edition, run.rules, run.markers) for edition in editions
        }
        # The letters of one pad share one size.
        geometry = self.art[run.sheets[0].edition].geometry
        self.scale = run.grid.scale(geometry)
        self.places = [run.grid.place(index, geometry) for index in range(run.grid.per_page)]
        slug = _SLUG if run.print_shop else 0
        self.trim = Rect(slug, slug, run.grid.width, run.grid.height)
        if run.print_shop:
            document.trim_to(self.trim, _BLEED)

    def page(
        self, draw: Callable[[Sequence[DealtSheet]], None], sheets: Sequence[DealtSheet]
    ) -> None:
        trim = self.trim
        with self.document.page(trim.right + trim.x, trim.bottom + trim.y):
            if self.run.print_shop:
                self.pen.stamp("crop marks", self._crop_marks)
                with self.pen.placed(trim.x, trim.y):
                    draw(sheets)
            else:
                draw(sheets)

    def front(self, sheets: Sequence[DealtSheet]) -> None:
        tags = [sheet.tag if self.run.markers else None for sheet in sheets]
        blanks = [(sheet.edition, bool(tag)) for sheet, tag in zip(sheets, tags, strict=True)]
        self.pen.stamp(("front", *blanks), lambda: self._blanks(blanks))
        for sheet, tag, place in zip(sheets, tags, self.places, strict=False):
            if self.run.title or sheet != DealtSheet(sheet.edition):
                art = self.art[sheet.edition]
                with self.pen.placed(place.x, place.y, self.scale):
                    art.head.personalize(sheet, self.run.title)
                    if tag and art.geometry.tag:
                        draw_tag(self.document, tag, art.geometry.tag)

    def back(self, sheets: Sequence[DealtSheet]) -> None:
        self.pen.stamp(("back", *(sheet.edition for sheet in sheets)), lambda: self._backs(sheets))

    def _blanks(self, sheets: Sequence[tuple[Edition, bool]]) -> None:
        for (edition, has_tag), place in zip(sheets, self.places, strict=False):
            with self.pen.placed(place.x, place.y, self.scale):
                self.art[edition].blank()
                if self.run.markers:
                    markers = partial(draw_markers, self.document, edition, self.run.rules, has_tag)
                    self.pen.stamp((edition, has_tag, "markers"), markers)
        for x1, y1, x2, y2 in self.grid.cuts(len(sheets)):
            self.pen.line([(x1, y1), (x2, y2)], self.document.theme.soft_ink, 0.15, (1, 1.6))

    def _backs(self, sheets: Sequence[DealtSheet]) -> None:
        for index, sheet in enumerate(sheets):
            area, upside_down = self.grid.back(index, self.run.duplex)
            origin = (area.right, area.bottom, -1) if upside_down else (area.x, area.y, 1)
            with self.pen.placed(*origin):
                draw_back(self.document, sheet.edition, self.run.rules, area._replace(x=0, y=0))

    def _crop_marks(self) -> None:
        trim, near, far = self.trim, _BLEED, _BLEED + _MARK_LENGTH
        for x, out_x in ((trim.x, -1), (trim.right, 1)):
            for y, out_y in ((trim.y, -1), (trim.bottom, 1)):
                self.pen.line([(x + out_x * near, y), (x + out_x * far, y)], "#000000", 0.1)
                self.pen.line([(x, y + out_y * near), (x, y + out_y * far)], "#000000", 0.1)
