"""How sheets fit on a page: how many, their slots, the cuts between them, and their backs."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.paper import PAPERS, Edge, Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import Theme
from qwixx_tools.problems import InputError, Problem

_T = TypeVar("_T")

_COUNTS = (1, 2, 4, 6)
_MARGIN = 6.1  # printers leave up to 6 mm blank; the rest is for the width of a line
_CARD_MARGIN = 3.1  # or an index card would hold no sheet
_BACK_MARGIN = 5.0  # duplexers put backs up to 4 mm off their fronts
_GOOD_BOX = 8.5  # a number box this wide is comfortable to cross
_SMALLEST_BOX = 6.5
_NARROW_GUTTER = 4.0
_WIDEST_GAP = 50


class PageGrid(NamedTuple):
    """A page, upright or turned, divided into equal slots."""

    width: float
    height: float
    columns: int
    rows: int
    gutter: float
    gap: float  # the part of the gutter that is cut away
    margin: float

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

    def cuts(self, filled: int) -> list[tuple[float, float, float, float]]:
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


def choose_grid(
    paper: Paper, per_page: int | None, geometry: Geometry, theme: Theme, gap: float = 0
) -> PageGrid:
    """The grid for `per_page`, or by default for the most that leaves comfortable boxes."""

    def fits(paper: Paper, count: int, box: float) -> bool:
        return not _shortfall(_best_grid(paper, count, geometry, gap), geometry, theme, box)

    if not 0 <= gap <= _WIDEST_GAP:
        raise InputError(Problem("bad_gap", most=_WIDEST_GAP, given=f"{gap:g}"))
    if per_page is None:
        # With a gap, slightly smaller boxes are better than fewer sheets on a page.
        box = _GOOD_BOX - 0.5 if gap else _GOOD_BOX
        per_page = next((count for count in (4, 2) if fits(paper, count, box)), 1)
    if per_page not in _COUNTS:
        raise InputError(Problem("bad_per_page", counts=_COUNTS, given=per_page))
    grid = _best_grid(paper, per_page, geometry, gap)
    if not (shortfall := _shortfall(grid, geometry, theme, _SMALLEST_BOX)):
        return grid
    # The refusal says which options would do.
    sheets = "One sheet" if per_page == 1 else f"{per_page} sheets"
    asked = {"sheets": sheets, "given": paper.name, "shortfall": shortfall}
    for name, other in [(paper.name, paper), *PAPERS.items()]:
        if counts := [n for n in _COUNTS if n <= per_page and fits(other, n, _SMALLEST_BOX)]:
            code = "too_small" if other == paper else "small_paper"
            raise InputError(Problem(code, **asked, name=name, paper=other.name, count=max(counts)))
    raise InputError(Problem("never_fits", **asked))


def smallest_paper(geometry: Geometry, theme: Theme) -> Paper:
    """The smallest A size that holds one comfortable sheet."""
    for paper in (PAPERS["a6"], PAPERS["a5"]):
        if not _shortfall(_best_grid(paper, 1, geometry, 0), geometry, theme, _GOOD_BOX):
            return paper
    return PAPERS["a4"]


def _best_grid(paper: Paper, per_page: int, geometry: Geometry, gap: float) -> PageGrid:
    """The arrangement that prints sheets largest.

    A gutter of two margins centers each sheet on its piece of paper. It is given up only where
    that buys a box size that would otherwise be missed.
    """
    margin = _CARD_MARGIN if paper.is_a_card else _MARGIN
    for gutter in (2 * _MARGIN, _NARROW_GUTTER):
        grids = [
            PageGrid(width, height, columns, per_page // columns, gutter + gap, gap, margin)
            for width, height in ((paper.width, paper.height), (paper.height, paper.width))
            for columns in range(1, per_page + 1)
            if per_page % columns == 0
        ]
        best = max(grids, key=lambda grid: grid.scale(geometry))
        if best.scale(geometry) * geometry.box.width >= _GOOD_BOX:
            break
    return best


def _shortfall(grid: PageGrid, geometry: Geometry, theme: Theme, box: float) -> str | None:
    scale = grid.scale(geometry)
    for what, size, least, unit in (
        ("number boxes", geometry.box.width, box, "mm"),
        ("digits", geometry.digit_size, theme.smallest_digits, "pt"),
        ("text", geometry.metrics.text_size, theme.smallest_text, "pt"),
    ):
        if size * scale < least:
            shown = int(size * scale * 10) / 10
            return f"{what} of {shown} {unit}, and the least allowed is {least:g} {unit}"
    return None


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
