"""Renaming a player in many games, which makes two spellings one player, and undoing that."""

from collections.abc import Iterable, Iterator

from qwixx_tools.keeper.games import KeptGame, Visitor
from qwixx_tools.keeper.imports import time_stamp
from qwixx_tools.keeper.people import with_player
from qwixx_tools.keeper.protocol import Context, KeptName, Name
from qwixx_tools.keeper.store import Store
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.sheet import same_player


def check_renaming(context: Context, old: KeptName, new: Name) -> Json:
    games, key = context.store.all_games(), same_player(new)
    changed, left = _renamed(games, old, new, context.visitor)
    others = [] if key == same_player(old) else games
    theirs = sum(any(same_player(seat.name) == key for seat in game.seats) for game in others)
    return {"changed": len(changed), "left": left, "games_of_new": theirs}


def rename_everywhere(context: Context, old: KeptName, new: Name, evening: int = 0) -> Json:
    """With a game as `evening`, only in the games of its evening."""
    store = context.store
    games = store.evening_of(store.game(evening)) if evening else store.all_games()
    changed, left = _renamed(games, old, new, context.visitor, in_an_evening=bool(evening))
    store.save(changed)
    return {"changed": len(changed), "left": left}


def _renamed(
    games: Iterable[KeptGame], old: str, new: str, visitor: Visitor, in_an_evening: bool = False
) -> tuple[list[KeptGame], int]:
    """And how many are left as they are: those of other hosts, or with both names at the table.

    Within an evening, players may also rename their own sheets.
    """
    if not new:
        raise InputError(Problem("no_name"))
    changed, left, key, time = [], 0, same_player(old), time_stamp()
    for game in games:
        for seat in game.seats:
            if same_player(seat.name) != key or seat.name == new:
                continue
            renamed = seat._replace(name=new, former_names=(*seat.former_names, (time, seat.name)))
            try:
                if not (in_an_evening and seat.device == visitor.device):
                    game.require_host(visitor)
                changed.append(with_player(game, renamed))
            except InputError:
                left += 1
            break
    return changed, left


def renamed_back(store: Store, time: str, visitor: Visitor) -> Iterator[KeptGame]:
    for game in store.games.values():
        for seat in game.all_seats:
            if seat.former_names and seat.former_names[-1][0] == time:
                game.require_host(visitor)
                *others, (_, name) = seat.former_names
                yield game.with_seats(seat._replace(name=name, former_names=tuple(others)))


def past_renamings(games: Iterable[KeptGame]) -> list[Json]:
    """Those that can be undone, the latest first. One that a later one has built on cannot."""
    seats = [seat for game in games for seat in game.all_seats if seat.former_names]
    built_on = {time for seat in seats for time, _ in seat.former_names[:-1]}
    found: dict[str, Json] = {}
    for seat in seats:
        time, old = seat.former_names[-1]
        count = found[time]["games"] if time in found else 0
        found[time] = {"time": time, "old": old, "new": seat.name, "games": count + 1}
    return [found[time] for time in sorted(found.keys() - built_on, reverse=True)]
