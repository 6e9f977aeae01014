"""The commands that start and change games, and who may give them."""

import datetime
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from qwixx_tools.catalog.editions import load_edition, load_pad
from qwixx_tools.keeper import bodies, crosses, people, views
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.spot_ids import spot_named
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.ruleset import Rules

MOST_GAMES = 30_000

_Change = TypeVar("_Change", bound=bodies.Change)
_GameChange = TypeVar("_GameChange", bound=bodies.GameChange)


def saving(
    change: Callable[[Context, _Change], list[KeptGame]],
) -> Callable[[Context, _Change], Json]:
    """A command that saves the games that `change` gives, only once, and shows the first."""

    def run(context: Context, body: _Change) -> Json:
        store, request = context.store, _request_id(context, body)
        if repeated := store.answered(request):
            return views.game_view(context, repeated)
        games = change(context, body)
        if games[0].id > MOST_GAMES:
            raise InputError(Problem("too_many_games", most=MOST_GAMES))
        store.save(games, request)
        return views.game_view(context, store.game(games[0].id))

    return run


def editing(
    edit: Callable[[KeptGame, _GameChange, Visitor], KeptGame],
) -> Callable[[Context, _GameChange], Json]:
    """Like `saving`, for a change to the one game that the body names."""

    def change(context: Context, body: _GameChange) -> list[KeptGame]:
        return [edit(context.store.game(body.game, body.game_key), body, context.visitor)]

    return saving(change)


def _request_id(context: Context, body: bodies.Change) -> str:
    return f"{context.visitor.device[:12]}:{body.request}"


def start(context: Context, body: bodies.Start) -> list[KeptGame]:
    game = _new_game(context, _with_seed(body.edition), body.rules)
    for name in body.players:
        game = people.sit_down(game, name, game.device)
    return [replace(game, hide_totals=body.hide_totals)]


def play_again(context: Context, body: bodies.GameChange) -> list[KeptGame]:
    """Whoever taps second joins the game that the first has started."""
    store, visitor = context.store, context.visitor
    game = store.game(body.game, body.game_key)
    if all(seat.device != visitor.device for seat in game.seats):
        game.require_host(visitor)
    if not game.ended:
        raise InputError(Problem("not_ended"))
    latest = max([game, *store.evening_of(game)], key=lambda other: other.id)
    if latest.id > game.id:
        return [latest]
    # Each game at which a phone may wait gets a new version, so that none misses this.
    return [people.next_game(game, store.next_id()), game, *store.discarded_after(game)]


def check_paper(context: Context, body: bodies.PaperGame) -> Json:
    return views.result_view(_paper_game(context, body).result, context.say)


def keep_paper(context: Context, body: bodies.KeepPaper) -> list[KeptGame]:
    game = _paper_game(context, body)
    if not all(seat.name for seat in game.seats):
        raise InputError(Problem("no_name"))
    if body.after:
        for last in reversed(context.store.games.values()):
            if last.key == body.after:
                return [replace(game, evening=last.evening, round=last.round + 1)]
    return [game]


def rename_everywhere(context: Context, body: bodies.RenameEverywhere) -> Json:
    store = context.store
    renamed = people.rename_everywhere(store.games.values(), body.old, body.new, context.visitor)
    if renamed.games:
        store.save(renamed.games, _request_id(context, body))
    return {"changed": len(renamed.games), "left": renamed.left}


def _new_game(context: Context, pad: str, rules: Rules) -> KeptGame:
    number = context.store.next_id()
    return KeptGame(number, datetime.date.today(), pad, rules, context.visitor.device, number)


def _paper_game(context: Context, body: bodies.PaperGame) -> KeptGame:
    seats = []
    for number, sheet in enumerate(body.sheets, 1):
        edition = load_edition(sheet.edition, None)
        crossed = tuple(spot_named(edition, name) for name in dict.fromkeys(sheet.crossed))
        seat = KeptSeat(number, sheet.name, edition, (), context.visitor.device, crossed)
        seats.append(_with_counts(seat, sheet.counts) if sheet.counts else seat)
    game = _new_game(context, seats[0].edition.name, body.rules)
    return replace(game, on_paper=True, ended=True, all_seats=tuple(seats))


def _with_counts(seat: KeptSeat, counts: bodies.Counts) -> KeptSeat:
    if seat.edition.needs_boxes:
        raise InputError(Problem("only_boxes"))
    return seat._replace(crosses=(), counts=counts)


def _with_seed(pad: str) -> str:
    """A fresh shuffle gets its seed now, so that everyone who joins has the same one."""
    editions = load_pad(pad)
    return pad if len(editions) > 1 else editions[0].name


def cross(game: KeptGame, body: bodies.Tap, visitor: Visitor) -> KeptGame:
    seat = _seat_to_tap(game, body, visitor)
    spot = spot_named(seat.edition, body.spot)
    return game.with_seats(crosses.cross(game, seat, spot, body.seen_locks))


def take_back(game: KeptGame, body: bodies.Tap, visitor: Visitor) -> KeptGame:
    seat = _seat_to_tap(game, body, visitor)
    return game.with_seats(crosses.without(seat, spot_named(seat.edition, body.spot)))


def _seat_to_tap(game: KeptGame, body: bodies.Tap, visitor: Visitor) -> KeptSeat:
    """A tap that arrives after the end still counts, as the page sends none that is made later."""
    seat = game.seat_to_change(body.seat, visitor)
    if game.on_paper:
        raise InputError(Problem("ended"))
    return seat


def mend_in(game: KeptGame, body: bodies.Mend, visitor: Visitor) -> KeptGame:
    seat = _seat_to_mend(game, body, visitor)
    return game.with_seats(crosses.mend_in(game, seat, spot_named(seat.edition, body.spot)))


def mend_out(game: KeptGame, body: bodies.MendOut, visitor: Visitor) -> KeptGame:
    seat = _seat_to_mend(game, body, visitor)
    spot = spot_named(seat.edition, body.spot)
    return game.with_seats(crosses.mend_out(game, seat, spot, body.anyway))


def _seat_to_mend(game: KeptGame, body: bodies.Mend, visitor: Visitor) -> KeptSeat:
    game.require_host(visitor)
    seat = game.seat(body.seat)
    if seat.counts:
        raise InputError(Problem("only_counts"))
    return seat


def join(game: KeptGame, body: bodies.Join, visitor: Visitor) -> KeptGame:
    return people.sit_down(game, body.name, visitor.device)


def leave(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor)
    game.require_open()
    return game.with_seats(people.leave(seat))


def come_back(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor, even_if_removed=True)
    game.require_open()
    return game.with_seats(people.come_back(game, seat))


def rename(game: KeptGame, body: bodies.Rename, visitor: Visitor) -> KeptGame:
    if game.is_closed:
        game.require_host(visitor)
    return game.with_seats(people.rename(game, game.seat_to_change(body.seat, visitor), body.name))


def claim(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    return game.with_seats(people.claim(game, game.seat(body.seat), visitor))


def answer_claim(game: KeptGame, body: bodies.AnswerClaim, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor)
    return game.with_seats(people.answer_claim(seat, body.claim, body.allow))


def set_counts(game: KeptGame, body: bodies.SetCounts, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    seat = game.seat(body.seat)
    if not seat.counts:
        raise InputError(Problem("only_boxes"))
    return game.with_seats(_with_counts(seat, body.counts))


def set_date(game: KeptGame, body: bodies.SetDate, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if not 2000 <= body.date.year <= datetime.date.today().year + 1:
        raise InputError(Problem("odd_year", year=body.date.year))
    return replace(game, date=body.date)


def set_edition(game: KeptGame, body: bodies.SetEdition, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if not game.on_paper and any(seat.crosses for seat in game.all_seats):
        raise InputError(Problem("has_begun"))
    game = replace(game, rules=body.rules)
    return people.deal_anew(game, _with_seed(body.edition)) if body.edition else game


def end(game: KeptGame, body: bodies.End, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if game.on_paper or not game.seats:
        raise InputError(Problem("ended" if game.seats else "nobody"))
    return replace(game, ended=body.ended, ended_at=time.time())


def allow_coach(game: KeptGame, body: bodies.AllowCoach, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    return replace(game, has_coach=body.allowed)


def discard(game: KeptGame, body: bodies.Discard, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    return replace(game, discarded=body.discarded, ended_at=time.time())
