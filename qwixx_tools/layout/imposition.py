"""How sheets share a page: their slots, their scale, the cuts between them, and their backs."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect

_T = TypeVar("_T")
Edge = Literal["long-edge", "short-edge"]
Segment = tuple[float, float, float, float]

COUNTS = (1, 2, 4, 6)
MARGIN = 6.1  # printers leave up to 6 mm blank; the rest is for the width of a line
CARD_MARGIN = 3.1  # or an index card would hold no sheet
GOOD_BOX = 8.5  # a number box this wide is comfortable to cross
SMALLEST_BOX = 6.5
_NARROW_GUTTER = 4.0
_BACK_MARGIN = 5.0  # duplexers put backs up to 4 mm off their fronts


class PageGrid(NamedTuple):
    """A page, upright or turned, divided into equal slots."""

    width: float
    height: float
    columns: int
    rows: int
    gutter: float
    gap: float = 0  # the part of the gutter that is cut away
    margin: float = MARGIN

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    @property
    def printable(self) -> Rect:
        return Rect(0, 0, self.width, self.height).inset(self.margin)

    def slot(self, index: int) -> Rect:
        """The room for one sheet, in reading order."""
        row, column = divmod(index, self.columns)
        strip = self.printable.rows(self.rows, self.gutter)[row]
        return strip.columns(self.columns, self.gutter)[column]

    def scale(self, geometry: Geometry) -> float:
        slot = self.slot(0)
        return min(slot.width / geometry.width, slot.height / geometry.height)

    def place(self, index: int, geometry: Geometry) -> Rect:
        scale = self.scale(geometry)
        x, y = self.slot(index).center
        return Rect.around(x, y, geometry.width * scale, geometry.height * scale)

    def cuts(self, filled: int) -> list[Segment]:
        """The lines that free the first `filled` slots, each once."""
        lines = []
        for index in range(filled):
            row, column = divmod(index, self.columns)
            piece = self._piece(index, 0)
            left, top, right, bottom = piece.x, piece.y, piece.right, piece.bottom
            if column + 1 < self.columns:
                lines.append((right, top, right, bottom))
            if row + 1 < self.rows:
                lines.append((left, bottom, right, bottom))
            if self.gap and column > 0:
                lines.append((left, top, left, bottom))
            if self.gap and row > 0:
                lines.append((left, top, right, top))
        return lines

    def back(self, index: int, edge: Edge) -> tuple[Rect, bool]:
        """The room behind a slot on the next page, and whether to print it upside down."""
        front = self._piece(index, _BACK_MARGIN)
        turns_like_a_book = (edge == "long-edge") == (self.height > self.width)
        if turns_like_a_book:
            return front._replace(x=self.width - front.right), False
        return front._replace(y=self.height - front.bottom), True

    def _piece(self, index: int, inside: float) -> Rect:
        """The printable part of a slot's piece of paper, this far inside its cuts."""
        piece, page = self.slot(index).inset(inside - (self.gutter - self.gap) / 2), self.printable
        x, y = max(piece.x, page.x), max(piece.y, page.y)
        return Rect(x, y, min(piece.right, page.right) - x, min(piece.bottom, page.bottom) - y)


def best_grid(paper: Paper, per_page: int, geometry: Geometry, gap: float = 0) -> PageGrid:
    """The arrangement that prints sheets largest.

    A gutter of two margins centers each sheet on its piece of paper. It is given up only where
    that buys a box size that would otherwise be missed.
    """
    roomy, tight = (
        max(_grids(paper, per_page, gutter + gap, gap), key=lambda grid: grid.scale(geometry))
        for gutter in (2 * MARGIN, _NARROW_GUTTER)
    )
    return roomy if roomy.scale(geometry) * geometry.box.width >= GOOD_BOX else tight


def _grids(paper: Paper, per_page: int, gutter: float, gap: float) -> Iterator[PageGrid]:
    margin = CARD_MARGIN if paper.is_a_card else MARGIN
    for width, height in ((paper.width, paper.height), (paper.height, paper.width)):
        for columns in range(1, per_page + 1):
            if per_page % columns == 0:
                yield PageGrid(width, height, columns, per_page // columns, gutter, gap, margin)


def paginate(sheets: Sequence[_T], per_page: int, stacked: bool) -> list[list[_T]]:
    """Sheets by page: in reading order, or so that the piles of a cut stack follow each other."""
    pages = [list(sheets[start : start + per_page]) for start in range(0, len(sheets), per_page)]
    if stacked:
        in_order = iter(sheets)
        for slot in range(per_page):
            for page in pages:
                if slot < len(page):
                    page[slot] = next(in_order)
    return pages
