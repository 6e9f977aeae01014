"""A table that was scanned again into one file, or whose sheets came in parts."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from qwixx_tools.league.rounds import empty_table_in, evenings, names_a_table
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game, Sheet, same_player

_COMPARED = 20  # earlier games of the same name
_TELLING = 4  # crosses; with fewer, two sheets may be alike by chance


def put_together(results: Iterable[GameResult]) -> tuple[list[GameResult], list[GameResult]]:
    """The games, and those of them that were in several parts."""
    games, joined = list[GameResult](), set[int]()
    places: dict[object, list[int]] = {}
    results = list(results)
    table_of = partial(_table, evenings(results))
    times = Counter(table_of(result.game) for result in results if names_a_table(result.game))
    for result in results:
        game = result.game
        table = table_of(game) if names_a_table(game) else ()
        # With a third of that name, a part in another file may be of another evening.
        file = game.source.file if times[table] > 2 else None
        earlier = places.setdefault((table, file), []) if times[table] > 1 else []
        place = next(
            (n for n in reversed(earlier[-_COMPARED:]) if _are_one(games[n].game, game)), None
        )
        if place is None:
            earlier.append(len(games))
            games.append(result)
        else:
            games[place] = score_game(_joined(games[place].game, game))
            joined.add(place)
    games = _without_answered_doubts(games, table_of)
    return games, [games[place] for place in sorted(joined)]


def _table(evening_of: Callable[[Game], object], game: Game) -> tuple[object, ...]:
    return evening_of(game), game.date, (game.name or "").casefold()


def _without_answered_doubts(
    games: list[GameResult], table_of: Callable[[Game], object]
) -> list[GameResult]:
    """A table that is empty in the results file may have been scanned."""
    tables = {table_of(result.game) for result in games if names_a_table(result.game)}

    def is_answered(doubt: Finding, game: Game) -> bool:
        return table_of(replace(game, name=empty_table_in(doubt))) in tables

    def settled(result: GameResult) -> GameResult:
        game = result.game
        doubts = tuple(doubt for doubt in game.doubts if not is_answered(doubt, game))
        return result if doubts == game.doubts else score_game(replace(game, doubts=doubts))

    return list(map(settled, games))


def _are_one(first: Game, second: Game) -> bool:
    if any(_is_again(one, other) for one in first.sheets for other in second.sheets):
        return first.source.file == second.source.file
    names = [same_player(s.player) for s in (*first.sheets, *second.sheets) if s.player]
    fills = len(second.sheets) <= first.missing and _seats(first) == _seats(second)
    return fills and len(set(names)) == len(names)


def _is_again(one: Sheet, other: Sheet) -> bool:
    crosses = sum(len(marks.numbers) for marks in (one.rows or {}).values())
    return crosses >= _TELLING and (one.rows, one.penalties) == (other.rows, other.penalties)


def _seats(game: Game) -> int:
    return len(game.sheets) + game.missing


def _joined(first: Game, second: Game) -> Game:
    """A player with two different sheets keeps both, so that somebody has a look."""
    sheets, doubts = list(first.sheets), [*first.doubts, *second.doubts]
    for sheet in second.sheets:
        alike = (n for n, old in enumerate(first.sheets) if _is_again(old, sheet) or old == sheet)
        if (place := next(alike, None)) is None:
            sheets.append(sheet)
        elif not (name := sheets[place].player):
            sheets[place] = sheet
        elif sheet.player and same_player(sheet.player) != same_player(name):
            # A scan always gives the printed name, so the other was put right by hand.
            line = sheet.source.line
            doubts.append(warning("renamed-sheet", name=name, other=sheet.player, line=line))
    missing = max(_seats(first), _seats(second)) - len(sheets)
    return replace(
        first, sheets=tuple(sheets), missing=max(missing, 0), doubts=tuple(dict.fromkeys(doubts))
    )
