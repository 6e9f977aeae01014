"""Renaming a player in many games, which makes two spellings one player, and undoing that."""

from collections.abc import Iterable
from typing import NamedTuple

from qwixx_tools.keeper import bodies, people
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.games import KeptGame, Visitor
from qwixx_tools.keeper.imports import time_stamp
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.sheet import same_player


class Renamed(NamedTuple):
    games: list[KeptGame]
    left: int  # games of other hosts, or with both names at the table


class PastRenaming(NamedTuple):
    time: str
    old: str
    new: str
    games: int


def check_renaming(context: Context, body: bodies.Renaming) -> Json:
    games, key = list(context.store.games.values()), same_player(body.new)
    plan = _renamed(games, body.old, body.new, context.visitor)
    others = [] if key == same_player(body.old) else games
    theirs = sum(any(same_player(seat.name) == key for seat in game.seats) for game in others)
    return {"changed": len(plan.games), "left": plan.left, "games_of_new": theirs}


def rename_everywhere(context: Context, body: bodies.RenameEverywhere) -> Json:
    store = context.store
    games = store.evening_of(store.game(body.evening)) if body.evening else store.games.values()
    plan = _renamed(games, body.old, body.new, context.visitor, body.evening is not None)
    if plan.games:
        store.save(plan.games, context.request_id(body.request))
    return {"changed": len(plan.games), "left": plan.left}


def undo_renaming(context: Context, body: bodies.TakeBack) -> Json:
    changed = []
    for game in context.store.games.values():
        for seat in game.all_seats:
            if seat.former_names and seat.former_names[-1][0] == body.time:
                game.require_host(context.visitor)
                *others, (_, name) = seat.former_names
                as_before = seat._replace(name=name, former_names=tuple(others))
                changed.append(game.with_seats(as_before))
    if changed:
        context.store.save(changed, context.request_id(body.request))
    return {"changed": len(changed)}


def _renamed(
    games: Iterable[KeptGame], old: str, new: str, visitor: Visitor, in_an_evening: bool = False
) -> Renamed:
    """Within an evening, players may also rename their own sheets."""
    if not new:
        raise InputError(Problem("no_name"))
    changed, left, key, time = [], 0, same_player(old), time_stamp()
    for game in games:
        for seat in game.seats:
            if same_player(seat.name) != key or seat.name == new:
                continue
            try:
                if not (in_an_evening and seat.device == visitor.device):
                    game.require_host(visitor)
                seat = seat._replace(former_names=(*seat.former_names, (time, seat.name)))
                changed.append(people.with_name(game, seat, new))
            except InputError:
                left += 1
            break
    return Renamed(changed, left)


def past_renamings(games: Iterable[KeptGame]) -> list[PastRenaming]:
    """Those that can be undone, the latest first. One that a later one has built on cannot."""
    found: dict[str, PastRenaming] = {}
    built_on: set[str] = set()
    for seat in (seat for game in games for seat in game.all_seats if seat.former_names):
        *earlier, (time, old) = seat.former_names
        built_on.update(time for time, _ in earlier)
        count = found[time].games if time in found else 0
        found[time] = PastRenaming(time, old, seat.name, count + 1)
    return sorted((one for one in found.values() if one.time not in built_on), reverse=True)
