"""What a club's records may hold twice by mistake: a player, or a game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, islice

from qwixx_tools.league.rounds import names_a_table, rounds_of
from qwixx_tools.league.standings import Standings
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import Game, same_player
from qwixx_tools.text import fold

_MOST_SHOWN = 20
_MOST_REPEATS = 1000
_LARGEST_TABLE = 12
_TELLING = 10  # crosses


def similar_names(standings: Standings) -> list[tuple[str, str]]:
    tables: dict[str, set[int]] = {}
    for number, games in enumerate(rounds_of(standings.counted)):
        for sheet in (sheet for result in games for sheet in result.game.sheets):
            tables.setdefault(same_player(sheet.player or ""), set()).add(number)
    return similar_among({player for player, _, _ in standings.wins}, tables)


def similar_among(players: Iterable[str], tables: Mapping[str, set[int]]) -> list[tuple[str, str]]:
    """Names that differ by one slip, an accent or a surname, and never sat at one table."""
    alike: dict[str, list[str]] = {}
    names = sorted(players)
    short = {fold(name) for name in names}
    for name in names:
        for form in _forms(name, short):
            alike.setdefault(form, []).append(name)
    pairs = {
        (one, other): None
        for group in alike.values()
        for one, other in combinations(group[:_MOST_SHOWN], 2)
        if tables[same_player(one)].isdisjoint(tables[same_player(other)])
    }
    return sorted(pairs)[:_MOST_SHOWN]


def _forms(name: str, all_names: set[str]) -> set[str]:
    """Two names one slip apart become the same when each loses at most one letter."""
    letters = re.sub(r"[\W_]", "", fold(name))
    forms = {letters[:n] + letters[n + 1 :] for n, c in enumerate(letters[:40]) if c.isalpha()}
    first_name = fold(name).partition(" ")[0]
    whole = {letters, first_name} if first_name in all_names else {letters}
    return {form for form in forms if len(form) > 2} | (whole - {""})


def repeated_games(results: Iterable[GameResult]) -> list[tuple[GameResult, GameResult]]:
    """As a transcript beside its report gives, or a game that was both typed and scanned."""
    return list(islice(repeats_among(results), _MOST_REPEATS))


def repeats_among(results: Iterable[GameResult]) -> Iterator[tuple[GameResult, GameResult]]:
    seen: dict[object, GameResult] = {}
    for result in results:
        earlier = [seen.setdefault(sign, result) for sign in _signs(result)]
        for first in earlier:
            dates = {first.game.date, result.game.date} - {None}
            if first is not result and len(dates) < 2:
                yield first, result
                break


def _signs(result: GameResult) -> Iterator[object]:
    """What two games would hardly share by chance."""
    game = result.game
    totals = frozenset((same_player(sheet.name), sheet.total) for sheet in result.sheets)
    if len(totals) > 1:
        yield game.name, game.date, totals
    if len(totals) > 2 or (len(totals) > 1 and game.date):
        yield totals, game.date if len(totals) == 2 else None
    # Typed again that day, with a slip put right.
    if game.date and 2 < len(totals) <= _LARGEST_TABLE:
        yield from ((game.date, name, totals - {(name, total)}) for name, total in totals)
    # One table of an event, both scanned and typed.
    if names_a_table(game) and len(totals) <= _LARGEST_TABLE:
        table = (game.name or "").casefold()
        yield from ((table, pair) for pair in combinations(sorted(totals), 2))
    for sheet in game.sheets if game.date else ():
        if sheet.player and sheet.detail in ("counts", "points") and sheet.rows:
            yield game.date, same_player(sheet.player), *sheet.rows.values(), sheet.penalties
    # The same crosses, though the names were put right.
    yield from _sheets_to_know(game)


def _sheets_to_know(game: Game) -> Iterator[object]:
    """Of each sheet with so many crosses that no other would have just those."""
    for rows in (sheet.rows or {} for sheet in game.sheets):
        if sum(len(marks.numbers) for marks in rows.values()) >= _TELLING:
            yield tuple((name, marks.numbers) for name, marks in rows.items() if marks.numbers)
