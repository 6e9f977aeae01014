"""A table that was scanned again, or in parts, and saved to the same file each time."""

from collections.abc import Iterable
from dataclasses import replace

from qwixx_tools.league.rounds import names_a_table
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game, Sheet, same_player

_TELLING = 4  # crosses; with fewer, two sheets may be alike by chance


def put_together(results: Iterable[GameResult]) -> tuple[list[GameResult], list[GameResult]]:
    """The games, and those of them that were in several parts."""
    games, joined = list[GameResult](), set[int]()
    places: dict[object, list[int]] = {}
    for result in results:
        game = result.game
        is_scanned = names_a_table(game) and all(sheet.detail == "boxes" for sheet in game.sheets)
        earlier = (
            places.setdefault((game.source.file, game.name, game.date), []) if is_scanned else []
        )
        place = next((n for n in reversed(earlier) if _are_one(games[n].game, game)), None)
        if place is None:
            earlier.append(len(games))
            games.append(result)
        else:
            games[place] = score_game(_joined(games[place].game, game))
            joined.add(place)
    return games, [games[place] for place in sorted(joined)]


def _are_one(first: Game, second: Game) -> bool:
    if any(_is_again(one, other) for one in first.sheets for other in second.sheets):
        return True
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
    sheets = list(first.sheets)
    for sheet in second.sheets:
        alike = (n for n, old in enumerate(first.sheets) if _is_again(old, sheet) or old == sheet)
        if (place := next(alike, None)) is None:
            sheets.append(sheet)
        elif sheet.player:
            sheets[place] = sheet
    missing = max(_seats(first), _seats(second)) - len(sheets)
    return replace(first, sheets=tuple(sheets), missing=max(missing, 0))
