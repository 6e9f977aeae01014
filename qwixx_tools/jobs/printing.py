"""Printing blank sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_pad
from qwixx_tools.catalog.themes import DEFAULT_THEME
from qwixx_tools.files import Paths, StrPath, paths_in
from qwixx_tools.jobs.choices import check_choice, check_names, choose_rules
from qwixx_tools.jobs.events import deal_to_seats, seats_for
from qwixx_tools.jobs.output import Output
from qwixx_tools.layout.deal import deal
from qwixx_tools.layout.fit import choose_grid, smallest_paper
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.imposition import Edge
from qwixx_tools.layout.paper import PAPERS, Paper
from qwixx_tools.layout.region import choose_paper
from qwixx_tools.layout.theme import Theme
from qwixx_tools.league.seating import Seat, pairs_meeting_again
from qwixx_tools.pdf.document import Look, load_look
from qwixx_tools.pdf.sheet_pages import Progress, SheetRun, Side, draw_sheets
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.rules.edition import Edition
from qwixx_tools.text import counted
from qwixx_tools.words.locales import DEFAULT_LANGUAGE


@dataclass(frozen=True)
class Printed:
    """What `print_sheets` wrote."""

    files: tuple[Path, ...]
    sheets: int
    pages: int
    per_page: int
    paper: str
    editions: tuple[str, ...]
    seating: tuple[Path, ...] = ()  # those of the files that are the chart and the results file


@dataclass(frozen=True, kw_only=True)
class SheetOrder:
    """The options of `qwixx-tools print-sheets` that decide what is on the pages."""

    sheets: int | None = None
    per_page: int | None = None
    paper: str | None = None
    edition: Edition | StrPath = DEFAULT_EDITION
    seed: int | None = None
    rules: str = "official"
    theme: StrPath = DEFAULT_THEME
    lang: str = DEFAULT_LANGUAGE
    players: Sequence[str] = ()
    games: int | None = None
    title: str | None = None
    font: Paths = None
    back: Literal["rules"] | None = None
    duplex: Edge = "long-edge"
    side: Side = "both"
    print_shop: bool = False
    markers: bool = True
    gap: float = 0
    table_size: int | None = None
    listed: Sequence[Seat] = ()  # the lines of a class list, in place of `players`


def sheets_pdf(order: SheetOrder, note: Note, most: int) -> bytes:
    look = load_look(order.theme, order.lang, order.font, note)
    run, _ = _plan(order, _pad(order), [], look.theme, as_image=False)
    if len(run.sheets) > most:
        raise InputError(Problem("too_many_sheets", sheets=len(run.sheets), most=most))
    return draw_sheets(run, look).finish()


def write_sheets(
    order: SheetOrder,
    output: StrPath | None,
    dpi: int | None,
    note: Note,
    progress: Progress | None = None,
) -> Printed:
    """As a PDF or as PNG images."""
    pad, look = _pad(order), load_look(order.theme, order.lang, order.font, note)
    target = Output(
        output, "qwixx-sheets.pdf", (pad[0].file, look.theme.file, *paths_in(order.font)), dpi
    )
    listed = order.listed or [Seat(name) for name in order.players]
    check_names(order.players or [one.player for one in listed], order.title)
    seats = seats_for(listed, order.table_size, order.games, order.seed, note)
    run, paper = _plan(order, pad, seats, look.theme, target.is_image)
    sheets, per_page = len(run.sheets), run.grid.per_page
    pages = -(-sheets // per_page) * (2 if run.side == "both" else 1)
    target.files(pages)
    beside = _Beside(target, run, seats, order, look) if seats and seats[0].table else None
    files = target.write(draw_sheets(run, look, progress).finish(), pages, note)
    seating = beside.write(note) if beside else ()
    editions = tuple(dict.fromkeys(sheet.edition.name for sheet in run.sheets))
    if order.seed is not None and not editions[0].startswith("shuffled") and not order.table_size:
        note(Problem("idle_seed"))
    if order.gap and per_page == 1:
        note(Problem("idle_gap"))
    if paper.is_a_card:
        note(Problem("card_margin"))
    if run.side == "both" and not order.print_shop:
        note(Problem("print_both_sides", edge=order.duplex.replace("-", " ")))
    if run.is_stacked and per_page > 1:
        note(Problem("cut_as_stack"))
    return Printed((*files, *seating), sheets, pages, per_page, paper.name, editions, seating)


class _Beside:
    """An event's chart and results file. They are checked before the sheets are written."""

    def __init__(
        self, sheets: Output, run: SheetRun, seats: Sequence[Seat], order: SheetOrder, look: Look
    ) -> None:
        from qwixx_tools.jobs.results_file import ResultsFile
        from qwixx_tools.pdf.seating import draw_seating

        self.again = (
            pairs_meeting_again(seats)
            if order.table_size and not any(one.table for one in order.listed)
            else 0
        )
        self.target = sheets.beside("-seating")
        results = sheets.path.with_name(f"{sheets.path.stem}-results.csv")
        self.results = ResultsFile(results, run.sheets, run.rules)
        paper = choose_paper(order.paper)
        # Sheets may be printed on cards, but a wall needs a page.
        paper = paper if paper.width >= PAPERS["a4"].width else choose_paper(None)
        self.chart = draw_seating(seats, order.title, paper, look._replace(note=ignore_note))
        self.target.files(self.chart.pages)

    def write(self, note: Note) -> tuple[Path, ...]:
        files = self.target.write(self.chart.finish(), self.chart.pages, note)
        self.results.write(note)
        if self.again:
            note(Problem("meet_again", pairs=counted(self.again, "pair")))
        if self.results.holds_results:
            note(Problem("results_kept").at(str(self.results.path)))
        if names := self.results.newcomers:
            note(Problem("results_lack_players", names=names[:10]).at(str(self.results.path)))
            if self.results.lacks:
                note(Problem("results_lack", games=self.results.lacks).at(str(self.results.path)))
            return tuple(files)
        return *files, self.results.path


def _pad(order: SheetOrder) -> Sequence[Edition]:
    edition = order.edition
    return (edition,) if isinstance(edition, Edition) else load_pad(edition, order.seed)


def _plan(
    order: SheetOrder, pad: Sequence[Edition], seats: Sequence[Seat], theme: Theme, as_image: bool
) -> tuple[SheetRun, Paper]:
    check_names(order.players, order.title)
    check_choice("duplex edge", order.duplex, ("long-edge", "short-edge"))
    if order.print_shop and order.per_page not in (None, 1):
        raise InputError(Problem("print_shop_alone"))
    geometry = geometry_of(pad[0], theme.geometry)
    # An image or a print shop's page is one sheet, on no more paper than it needs.
    alone = order.print_shop or (as_image and order.per_page in (None, 1))
    snug = alone and not order.paper
    paper = smallest_paper(geometry, theme) if snug else choose_paper(order.paper)
    grid = choose_grid(paper, 1 if alone else order.per_page, geometry, theme, order.gap)
    players = order.players or [one.player for one in order.listed]
    sheets = (len(players) or grid.per_page) if order.sheets is None else order.sheets
    run = SheetRun(
        deal_to_seats(pad, seats, order.sheets)
        if seats
        else deal(pad, players, sheets, order.games),
        grid,
        choose_rules(order.rules),
        order.title,
        _sides(order.back, order.side),
        order.duplex,
        order.print_shop,
        order.markers,
    )
    return run, paper


def _sides(back: str | None, side: Side) -> Side:
    check_choice("side", side, ("both", "fronts", "backs"))
    if back is not None:
        check_choice("back", back, ("rules",))
        return side
    if side == "backs":
        raise InputError(Problem("no_backs"))
    return "fronts"
