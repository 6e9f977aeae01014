"""Games that were played side by side, at the tables of one round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import FINAL, Game, same_player


def game_name(round_number: int | None, table: str | None) -> str:
    """For people to read: "Game 2, table 1"."""
    if table == FINAL:
        return FINAL
    if not table:
        return f"Game {round_number}" if round_number else ""
    return f"Game {round_number}, table {table}" if round_number else f"Table {table}"


def may_share_an_event(one: Game, other: Game) -> bool:
    """A scanned sheet does not say which event it is of."""
    return one.event == other.event or None in (one.event, other.event)


def rounds_of(results: Sequence[GameResult]) -> list[list[GameResult]]:
    """A game that names no table is a round of its own."""
    rounds: list[list[GameResult]] = []
    by_number: dict[object, list[list[GameResult]]] = {}
    for result in results:
        game = result.game
        if game.table is None:
            rounds.append([result])
            continue
        earlier = by_number.setdefault((game.date, game.round), [])
        latest = next((r for r in reversed(earlier) if may_share_an_event(r[0].game, game)), None)
        if latest and _has_room_for(latest, game):
            latest.append(result)
        else:
            rounds.append([result])
            earlier.append(rounds[-1])
    return rounds


def _has_room_for(beside: Sequence[GameResult], game: Game) -> bool:
    """A round may be part scanned and part typed, but then nobody is in both files."""
    games = [result.game for result in beside]
    if any(other.table == game.table or not may_share_an_event(other, game) for other in games):
        return False
    elsewhere = (other for other in games if other.source.file != game.source.file)
    seated = {same_player(s.player) for other in elsewhere for s in other.sheets if s.player}
    return seated.isdisjoint(same_player(sheet.player) for sheet in game.sheets if sheet.player)


def at_two_tables(results: Sequence[GameResult]) -> Iterator[Finding]:
    for games in rounds_of([result for result in results if result.game.table]):
        seated: dict[str, Game] = {}
        for game in (result.game for result in games):
            for sheet in game.sheets:
                first = seated.setdefault(same_player(sheet.player or ""), game)
                if sheet.player and first is not game:
                    one, other = (g.name or game_name(g.round, g.table) for g in (first, game))
                    found = warning("two-tables", name=sheet.player, one=one, other=other)
                    yield replace(found, file=sheet.source.file, line=sheet.source.line)


def is_one_event(results: Sequence[GameResult]) -> bool:
    """In a season of events, each has its game 1 at table 1."""
    tables = {(result.game.round, result.game.table) for result in results}
    return len(tables) == len(results) and all(table for _, table in tables)


def misnumbered_rounds(results: Sequence[GameResult]) -> Iterator[Finding]:
    """In a season, each folder is looked at by itself, as one event could make up for another."""
    if not any(result.game.table for result in results):
        return
    folders: dict[PurePath, list[GameResult]] = {}
    for result in results:
        folders.setdefault(PurePath(result.game.source.file or "").parent, []).append(result)
    for games in [results] if is_one_event(results) else folders.values():
        yield from _missing_rounds(games)
        yield from _rounds_twice(games)


def _missing_rounds(results: Sequence[GameResult]) -> Iterator[Finding]:
    """Between two files of one event, as where a third was forgotten."""
    if is_one_event(results):
        games = {result.game.round or 0: result.game for result in results}
        for before, after in pairwise(sorted(games)):
            file = games[after].source.file
            if before and after > before + 1 and games[before].source.file != file:
                yield replace(warning("missing-round", game=before + 1), file=file)


def _rounds_twice(results: Sequence[GameResult]) -> Iterator[Finding]:
    """However many events there are, each game 2 follows a game 1 of its own."""
    numbered = [result for result in results if result.game.table and result.game.round]
    firsts = [games[0].game for games in rounds_of(numbered)]
    times = Counter(game.round or 0 for game in firsts)
    for number, game in {game.round or 0: game for game in firsts}.items():
        if times[number] > times[number - 1] > 0:
            yield replace(warning("round-twice", game=number), file=game.source.file)
