"""Printing blank sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import get_args

from qwixx_tools.catalog.editions import DEFAULT_EDITION, editions_called
from qwixx_tools.jobs.choices import check_choice, check_lengths, choose_pad, choose_rules
from qwixx_tools.jobs.drawings import Drawing, look_of
from qwixx_tools.jobs.events import EventSoFar, deal_to_seats, seats_for
from qwixx_tools.jobs.orders import Back, Printed, SheetOrder, as_seats
from qwixx_tools.jobs.results_file import results_file, results_name
from qwixx_tools.layout.deal import deal
from qwixx_tools.layout.fit import PageGrid, choose_grid, smallest_paper
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import PAPERS, Edge, Paper, Side, choose_paper
from qwixx_tools.layout.theme import Theme
from qwixx_tools.league.seating import Seat
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.sheet_pages import Progress, SheetRun, draw_sheets
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition


def print_sheets(
    order: SheetOrder,
    note: Note,
    progress: Progress | None = None,
    results: Input | None = None,
    most: int | None = None,
    after: EventSoFar | None = None,
) -> tuple[Printed, list[NamedBytes]]:
    """`results` is the results file of an earlier printing under this name.

    `after` is the event to go on with, as `going_on.event_in` reads it.
    """
    order = _as_before(order, after)
    pad, look = choose_pad(order.edition or DEFAULT_EDITION, order.seed), look_of(order, note)
    drawing = Drawing(order.output or usual_name(order, after), order.dpi)
    rules, side = choose_rules(order.rules or Rules.OFFICIAL), _sides(order)
    check_lengths([order.title or ""])
    paper, grid = _page(order, pad[0], look.theme, drawing.is_image)
    if seats := _seats(order, after, note):
        sheets = deal_to_seats(pad, seats, order.sheets)
    else:
        players = [one.player for one in as_seats(order.players)]
        count = (len(players) or grid.per_page) if order.sheets is None else order.sheets
        sheets = deal(pad, players, count, order.games)
    if most and len(sheets) > most:
        raise InputError(Problem("too_many_sheets", sheets=len(sheets), most=most))
    pages = ceil(len(sheets) / grid.per_page) * (2 if side == "both" else 1)
    drawing.check_pages(pages)
    seating: list[NamedBytes] = []
    if seats and seats[0].table:
        seating += _chart(drawing.beside("-seating"), seats, order, look)
        seating += results_file(results_name(drawing.name), sheets, rules, results, note)
    run = SheetRun(
        sheets, grid, rules, order.title, side, order.duplex, order.print_shop, order.markers
    )
    files = [*drawing.files(draw_sheets(run, look, progress), paper.name), *seating]
    for advice in _advice(order, run, paper, after):
        note(advice)
    editions = tuple(dict.fromkeys(sheet.edition.name for sheet in sheets))
    names, beside = (tuple(Path(file.name) for file in some) for some in (files, seating))
    return Printed(names, len(sheets), pages, grid.per_page, paper.name, editions, beside), files


def _as_before(order: SheetOrder, after: EventSoFar | None) -> SheetOrder:
    """An event keeps its edition and its rules, unless others are asked for."""
    if not (after and after.last_sheet):
        return order
    edition, rules = after.last_sheet
    has_letters = len(editions_called(edition.family)) > 1 and not edition.file
    pad = edition.family if has_letters else edition
    return replace(order, edition=order.edition or pad, rules=order.rules or rules.value)


def usual_name(order: SheetOrder, after: EventSoFar | None) -> str:
    """Each part of an event needs a results file of its own."""
    if after is None:
        return "qwixx-sheets.pdf"
    return "qwixx-final.pdf" if order.final else f"qwixx-from-game-{after.last_game + 1}.pdf"


def _seats(order: SheetOrder, after: EventSoFar | None, note: Note) -> list[Seat]:
    if after:
        from qwixx_tools.jobs.going_on import next_seats

        return next_seats(order, after, note)
    if order.final is not None or order.seat_by != "lot":
        raise InputError(Problem("needs_after"))
    return seats_for(as_seats(order.players), order.table_size, order.games, order.seed, note)


def _chart(
    drawing: Drawing, seats: Sequence[Seat], order: SheetOrder, look: Look
) -> list[NamedBytes]:
    from qwixx_tools.pdf.seating import add_seating

    paper = choose_paper(order.paper)
    if paper.width < PAPERS["a4"].width:
        paper = choose_paper(None)  # sheets may be printed on cards, but a wall needs a page
    chart = Document(look.say("seating.document"), look._replace(note=ignore_note))
    add_seating(chart, paper, seats, order.title)
    return drawing.files(chart, paper.name)


def _advice(
    order: SheetOrder, run: SheetRun, paper: Paper, after: EventSoFar | None
) -> Iterator[Problem]:
    if after and after.last_sheet:
        edition, rules = after.last_sheet
        if (edition.scores_as, rules) != (run.sheets[0].edition.scores_as, run.rules):
            yield Problem("other_sheets_before", edition=edition.scores_as, rules=rules)
    is_shuffled = run.sheets[0].edition.name.startswith("shuffled")
    if order.seed is not None and not (is_shuffled or run.sheets[0].table.name):
        yield Problem("idle_seed")
    if order.gap and run.grid.per_page == 1:
        yield Problem("idle_gap")
    if paper.is_a_card:
        yield Problem("card_margin")
    if run.side == "both" and not order.print_shop:
        yield Problem("flip_long") if order.duplex == "long-edge" else Problem("flip_short")
    if run.is_stacked and 1 < run.grid.per_page < len(run.sheets):
        yield Problem("cut_as_stack")


def _page(
    order: SheetOrder, edition: Edition, theme: Theme, is_image: bool
) -> tuple[Paper, PageGrid]:
    if order.print_shop and order.per_page not in (None, 1):
        raise InputError(Problem("print_shop_alone"))
    geometry = geometry_of(edition, theme.geometry)
    # An image or a print shop's page is one sheet, on no more paper than it needs.
    alone = order.print_shop or (is_image and order.per_page in (None, 1))
    snug = alone and not order.paper
    paper = smallest_paper(geometry, theme) if snug else choose_paper(order.paper)
    return paper, choose_grid(paper, 1 if alone else order.per_page, geometry, theme, order.gap)


def _sides(order: SheetOrder) -> Side:
    check_choice("duplex edge", order.duplex, get_args(Edge))
    check_choice("side", order.side, get_args(Side))
    check_choice("back", order.back, get_args(Back))
    if order.side == "backs" and not order.back:
        raise InputError(Problem("no_backs"))
    return order.side if order.back else "fronts"
