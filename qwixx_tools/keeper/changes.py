"""The commands that start and change games, and who may give them."""

import datetime
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from qwixx_tools.keeper import bodies, crosses, people, views
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.spot_ids import spot_named
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json

_Change = TypeVar("_Change", bound=bodies.Change)
_GameChange = TypeVar("_GameChange", bound=bodies.GameChange)


def saving(
    change: Callable[[Context, _Change], list[KeptGame]],
) -> Callable[[Context, _Change], Json]:
    """A command that saves the games that `change` gives, only once, and shows the first."""

    def run(context: Context, body: _Change) -> Json:
        store, request = context.store, context.request_id(body.request)
        if repeated := store.answered(request):
            return views.game_view(context, repeated)
        games = change(context, body)
        store.save(games, request)
        return views.game_view(context, store.game(games[0].id))

    return run


def editing(
    edit: Callable[[KeptGame, _GameChange, Visitor], KeptGame],
) -> Callable[[Context, _GameChange], Json]:
    """Like `saving`, for a change to the one game that the body names."""

    def change(context: Context, body: _GameChange) -> list[KeptGame]:
        game = context.store.game(body.game, body.game_key)
        # Phones wait at the evening's latest game, which shows this one's result too.
        later = [other for other in context.store.evening_of(game) if other.id > game.id]
        return [edit(game, body, context.visitor), *later[-1:]]

    return saving(change)


def start(context: Context, body: bodies.Start) -> list[KeptGame]:
    number, pad = context.store.next_id(), people.with_seed(body.edition)
    game = KeptGame(number, datetime.date.today(), pad, body.rules, context.visitor.device, number)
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
    if game.is_on_paper(seat):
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
    if not seat.has_boxes:
        raise InputError(Problem("only_counts"))
    return seat._replace(written=None)  # from now on its crosses are what counts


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
    # Undoing an earlier renaming must not undo this one.
    seat = game.seat_to_change(body.seat, visitor)._replace(former_names=())
    return game.with_seats(people.rename(game, seat, body.name))


def claim(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    return game.with_seats(people.claim(game, game.seat(body.seat), visitor))


def answer_claim(game: KeptGame, body: bodies.AnswerClaim, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor)
    return game.with_seats(people.answer_claim(seat, body.claim, body.allow))


def claim_hosting(game: KeptGame, body: bodies.GameChange, visitor: Visitor) -> KeptGame:
    return people.claim_hosting(game, visitor)


def answer_hosting(game: KeptGame, body: bodies.AnswerHosting, visitor: Visitor) -> KeptGame:
    if not people.may_confirm_host(game, visitor):
        raise InputError(Problem("host_only"))
    return people.answer_hosting(game, body.claim, body.allow)


def withdraw_claims(game: KeptGame, body: bodies.GameChange, visitor: Visitor) -> KeptGame:
    return people.withdraw_claims(game, visitor.device)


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
