"""Starting a game or keeping one from paper, and what its host decides about the whole of it."""

import datetime
import time
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from qwixx_tools.catalog.editions import SHUFFLES, load_edition, load_pad
from qwixx_tools.jobs.days import check_not_ahead
from qwixx_tools.keeper.crosses import Figures, with_figures
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.people import dealt, sit_down
from qwixx_tools.keeper.protocol import (
    MOST_PLAYERS,
    Context,
    Key,
    Name,
    Pad,
    SpotId,
    spot_named,
    spots_by_id,
)
from qwixx_tools.keeper.views import result_view
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import Rules


class PaperSheet(Figures):
    name: Name = ""
    edition: Pad
    crossed: Annotated[tuple[SpotId, ...], Field(max_length=200)] = ()


Sheets = Annotated[list[PaperSheet], Field(min_length=1, max_length=MOST_PLAYERS)]
Players = Annotated[tuple[Name, ...], Field(max_length=MOST_PLAYERS)]


def start(
    context: Context, edition: Pad, rules: Rules, hide_totals: bool = False, players: Players = ()
) -> KeptGame:
    game = replace(_new_game(context, _with_seed(edition), rules), hide_totals=hide_totals)
    for name in players:
        game = sit_down(game, name, game.device)
    return game


def play_again(context: Context, game: KeptGame) -> KeptGame:
    """The same people on the same devices. Whoever taps second joins the game of the first."""
    game.require_player_or_host(context.visitor)
    game.require_ended()
    if later := [other for other in context.store.evening_of(game) if other.id > game.id]:
        return later[-1]
    new = replace(
        _new_game(context, game.pad, game.rules).following(game),
        device=game.device,
        hide_totals=game.hide_totals,
        has_coach=game.has_coach,
        rolls=None if game.rolls is None else (),
    )
    for seat in game.seats:
        new = sit_down(new, seat.name, seat.device)
    return new


def check_paper(context: Context, rules: Rules, sheets: Sheets) -> Json:
    return result_view(_paper_game(context, rules, sheets).result, context.say)


def keep_paper(
    context: Context,
    rules: Rules,
    sheets: Sheets,
    after: Key = "",  # the key of the evening's last game
    date: datetime.date | None = None,  # today
) -> KeptGame:
    game = _paper_game(context, rules, sheets)
    if not all(seat.name for seat in game.seats):
        raise InputError(Problem("no_name"))
    if date:
        game = set_date(game, context.visitor, date)
    for last in reversed(context.store.games.values()):
        if last.key == after and last.date == game.date:
            return game.following(last)
    return game


def _paper_game(context: Context, rules: Rules, sheets: Sheets) -> KeptGame:
    seats = []
    for number, sheet in enumerate(sheets, 1):
        edition = load_edition(sheet.edition, None)
        crossed = tuple(spot_named(edition, name) for name in dict.fromkeys(sheet.crossed))
        seat = KeptSeat(number, sheet.name, edition, (), context.visitor.device, crossed)
        seats.append(with_figures(seat, sheet))
    game = _new_game(context, seats[0].edition.name, rules)
    return replace(game, on_paper=True, ended=True, all_seats=tuple(seats))


def _new_game(context: Context, pad: str, rules: Rules) -> KeptGame:
    number = context.store.next_id()
    return KeptGame(number, datetime.date.today(), pad, rules, context.visitor.device, number)


def _with_seed(pad: str) -> str:
    """A fresh shuffle gets its seed now, so that everyone who joins has the same one."""
    editions = load_pad(pad)
    return pad if len(editions) > 1 else editions[0].name


def end(game: KeptGame, visitor: Visitor, ended: bool) -> KeptGame:
    game.require_host(visitor)
    if game.on_paper or not game.seats:
        raise InputError(Problem("ended" if game.seats else "nobody"))
    return replace(game, ended=ended, ended_at=time.time())


def discard(game: KeptGame, visitor: Visitor, discarded: bool) -> KeptGame:
    game.require_host(visitor)
    return replace(game, discarded=discarded, ended_at=time.time())


def allow_coach(game: KeptGame, visitor: Visitor, allowed: bool) -> KeptGame:
    game.require_host(visitor)
    return replace(game, has_coach=allowed)


def set_date(game: KeptGame, visitor: Visitor, date: datetime.date) -> KeptGame:
    game.require_host(visitor)
    if date.year < 2000:
        raise InputError(Problem("odd_year", year=date.year))
    check_not_ahead(date, datetime.date.today())
    return replace(game, date=date)


def set_edition(
    game: KeptGame, visitor: Visitor, rules: Rules, edition: Pad | None = None
) -> KeptGame:
    """Paper sheets keep what is written on them."""
    game.require_host(visitor)
    if not game.on_paper and any(seat.crosses for seat in game.all_seats):
        raise InputError(Problem("has_begun"))
    if game.on_paper and edition in SHUFFLES:
        raise InputError(Problem("shuffle_unnumbered"))
    if not edition:
        return replace(game, rules=rules)
    game = replace(game, rules=rules, pad=_with_seed(edition))
    for seat in game.all_seats:
        new, lucky_numbers = dealt(game, seat.id)
        if seat.written and seat.written.rows and not seat.has_boxes and new.needs_boxes:
            raise InputError(Problem("only_counts"))
        if not set(seat.crosses) <= set(spots_by_id(new).values()):
            raise InputError(Problem("box_missing", name=seat.name))
        game = game.with_seats(seat._replace(edition=new, lucky_numbers=lucky_numbers))
    return game
