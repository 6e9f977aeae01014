"""Choosing a count per page that gives a usable sheet, or saying which options would."""

from collections.abc import Sequence

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.imposition import COUNTS, GOOD_BOX, SMALLEST_BOX, PageGrid, best_grid
from qwixx_tools.layout.paper import PAPERS, Paper
from qwixx_tools.layout.theme import Theme
from qwixx_tools.problems import InputError, Problem

_DEFAULT_COUNTS = (4, 2, 1)
_WIDEST_GAP = 50


def choose_grid(
    paper: Paper, per_page: int | None, geometry: Geometry, theme: Theme, gap: float = 0
) -> PageGrid:
    """The grid for `per_page`, or by default for the most that leaves comfortable boxes."""
    if not 0 <= gap <= _WIDEST_GAP:
        raise InputError(Problem("bad_gap", most=_WIDEST_GAP, given=f"{gap:g}"))
    if per_page is None:
        # With a gap, slightly smaller boxes are better than fewer sheets on a page.
        box = GOOD_BOX - 0.5 if gap else GOOD_BOX
        per_page = _most_per_page(paper, _DEFAULT_COUNTS, geometry, theme, box, gap) or 1
    if per_page not in COUNTS:
        raise InputError(Problem("bad_per_page", counts=COUNTS, given=per_page))
    grid = best_grid(paper, per_page, geometry, gap)
    if shortfall := _shortfall(grid, geometry, theme, SMALLEST_BOX):
        raise InputError(_too_small(shortfall, paper, per_page, geometry, theme, gap))
    return grid


def smallest_paper(geometry: Geometry, theme: Theme) -> Paper:
    """The smallest A size that holds one comfortable sheet."""
    fitting = (
        p for p in (PAPERS["a6"], PAPERS["a5"]) if _most_per_page(p, [1], geometry, theme, GOOD_BOX)
    )
    return next(fitting, PAPERS["a4"])


def _most_per_page(
    paper: Paper,
    counts: Sequence[int],
    geometry: Geometry,
    theme: Theme,
    box: float,
    gap: float = 0,
) -> int | None:
    grids = (best_grid(paper, count, geometry, gap) for count in sorted(counts, reverse=True))
    return next((g.per_page for g in grids if not _shortfall(g, geometry, theme, box)), None)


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


def _too_small(
    shortfall: str, paper: Paper, per_page: int, geometry: Geometry, theme: Theme, gap: float
) -> Problem:
    sheets = "One sheet" if per_page == 1 else f"{per_page} sheets"
    asked = {"sheets": sheets, "given": paper.name, "shortfall": shortfall}
    counts = [count for count in COUNTS if count <= per_page]
    for name, other in [(paper.name, paper), *PAPERS.items()]:
        if count := _most_per_page(other, counts, geometry, theme, SMALLEST_BOX, gap):
            code = "too_small" if other == paper else "small_paper"
            return Problem(code, **asked, name=name, paper=other.name, count=count)
    return Problem("never_fits", **asked)
