"""Saving a change only once, and the commands that start and end games."""

import datetime
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from qwixx_tools.keeper import bodies, people, views
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.games import KeptGame, Visitor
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
    game.require_player_or_host(visitor)
    if not game.ended:
        raise InputError(Problem("not_ended"))
    latest = max([game, *store.evening_of(game)], key=lambda other: other.id)
    if latest.id > game.id:
        return [latest]
    # Each game at which a phone may wait gets a new version, so that none misses this.
    return [people.next_game(game, store.next_id()), game, *store.discarded_after(game)]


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
