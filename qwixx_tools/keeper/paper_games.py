"""Games that were played on paper, and putting any kept game right."""

import datetime
from dataclasses import replace

from qwixx_tools.catalog.editions import SHUFFLES, load_edition
from qwixx_tools.jobs.days import check_not_ahead
from qwixx_tools.keeper import bodies, people, views
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor, Written
from qwixx_tools.keeper.spot_ids import spot_named
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import Marks


def check_paper(context: Context, body: bodies.PaperGame) -> Json:
    return views.result_view(_paper_game(context, body).result, context.say)


def keep_paper(context: Context, body: bodies.KeepPaper) -> list[KeptGame]:
    game = _paper_game(context, body)
    if not all(seat.name for seat in game.seats):
        raise InputError(Problem("no_name"))
    if body.date:
        game = _dated(game, body.date)
    if body.after:
        for last in reversed(context.store.games.values()):
            if last.key == body.after and last.date == game.date:
                return [replace(game, evening=last.evening, round=last.round + 1)]
    return [game]


def _paper_game(context: Context, body: bodies.PaperGame) -> KeptGame:
    device, number = context.visitor.device, context.store.next_id()
    seats = tuple(_seat(sheet, place, device) for place, sheet in enumerate(body.sheets, 1))
    game = KeptGame(
        number, datetime.date.today(), seats[0].edition.name, body.rules, device, number
    )
    return replace(game, on_paper=True, ended=True, all_seats=seats)


def _seat(sheet: bodies.PaperSheet, number: int, device: str) -> KeptSeat:
    edition = load_edition(sheet.edition, None)
    crossed = tuple(spot_named(edition, name) for name in dict.fromkeys(sheet.crossed))
    return _with_figures(KeptSeat(number, sheet.name, edition, (), device, crossed), sheet)


def _with_figures(seat: KeptSeat, given: bodies.Figures) -> KeptSeat:
    if given.total is not None:
        return seat._replace(crosses=(), written=Written(None, total=given.total))
    if given.counts is None:
        return seat
    if seat.edition.needs_boxes:
        raise InputError(Problem("only_boxes"))
    *counts, penalties = given.counts
    rows = {color: Marks(crosses=count) for color, count in zip(COLORS, counts, strict=True)}
    return seat._replace(crosses=(), written=Written(rows, penalties))


def set_figures(game: KeptGame, body: bodies.SetFigures, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    seat = game.seat(body.seat)
    if seat.has_boxes:
        raise InputError(Problem("only_boxes"))
    return game.with_seats(_with_figures(seat, body))


def add_sheet(game: KeptGame, body: bodies.AddSheet, visitor: Visitor) -> KeptGame:
    _require_kept(game, visitor)
    people.check_room(game, body.name)
    if body.total is None and body.counts is None:
        raise InputError(Problem("no_figures"))
    last = game.all_seats[-1]
    seat = KeptSeat(last.id + 1, body.name, last.edition, (), game.device)
    if game.imported and game.imported.missing:
        game = replace(game, imported=game.imported._replace(missing=game.imported.missing - 1))
    return game.with_seats(_with_figures(seat, body))


def set_aside(game: KeptGame, body: bodies.SetAside, visitor: Visitor) -> KeptGame:
    """The sheet stays in the store, so that it can be put back."""
    _require_kept(game, visitor)
    seat = game.seat(body.seat, even_if_removed=True)
    if body.removed and game.seats == [seat]:
        raise InputError(Problem("last_sheet"))
    if seat.removed and not body.removed:
        people.check_room(game, seat.name)
    return game.with_seats(seat._replace(removed=body.removed))


def _require_kept(game: KeptGame, visitor: Visitor) -> None:
    game.require_host(visitor)
    if not game.ended:
        raise InputError(Problem("not_ended"))


def set_date(game: KeptGame, body: bodies.SetDate, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    return _dated(game, body.date)


def _dated(game: KeptGame, date: datetime.date) -> KeptGame:
    if date.year < 2000:
        raise InputError(Problem("odd_year", year=date.year))
    check_not_ahead(date, datetime.date.today())
    return replace(game, date=date)


def set_edition(game: KeptGame, body: bodies.SetEdition, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if not game.on_paper and any(seat.crosses for seat in game.all_seats):
        raise InputError(Problem("has_begun"))
    if game.on_paper and body.edition in SHUFFLES:
        raise InputError(Problem("shuffle_unnumbered"))
    game = replace(game, rules=body.rules)
    return people.deal_anew(game, people.with_seed(body.edition)) if body.edition else game
