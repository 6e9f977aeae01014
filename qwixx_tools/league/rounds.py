"""Games that were played side by side, as "Game 2, table 1" and "Game 2, table 3" were."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import Game, same_player

_TABLE = re.compile(
    r"\b(?:table|tisch|tafel|mesa)(?: ?(?:no|nr)\b\.?)? ?#?((?<= )[^,;/()]+|\d+)", re.IGNORECASE
)


def game_name(game: int, table: str) -> str:
    """Of a game whose sheets say where they were played."""
    parts = [f"game {game}"] * bool(game) + [f"table {table}"] * bool(table)
    name = ", ".join(parts)
    return name[:1].upper() + name[1:]


def names_a_table(game: Game) -> bool:
    return bool(_TABLE.search(game.name or ""))


def empty_table_in(doubt: Finding) -> str:
    """The name of the table that has no result, if the doubt is about one."""
    is_empty = doubt.code == "missing-table"
    return "game {game}, table {table}".format_map(doubt.values) if is_empty else ""


def evenings(results: Iterable[GameResult]) -> Callable[[Game], Path]:
    """What tells one evening's "Game 1, table 1" from the next one's: their folders, if need be."""
    folders: dict[tuple[object, ...], Path] = {}
    for game in (result.game for result in results if names_a_table(result.game)):
        folder, round_name = _folder(game), _round_name(game)
        for sheet in (sheet for sheet in game.sheets if sheet.player):
            seat = game.date, *round_name, same_player(sheet.player or "")
            if folders.setdefault(seat, folder) != folder:
                return _folder
    return lambda game: Path()


def _folder(game: Game) -> Path:
    return Path(game.source.file or "").parent


def _round_name(game: Game) -> list[str]:
    return re.findall(r"\w+", _TABLE.sub("", game.name or "", count=1).casefold())


def round_number(result: GameResult) -> int | None:
    """As its name gives it."""
    numbers = re.findall(r"[0-9]+", _TABLE.sub("", result.game.name or ""))
    return int(numbers[0]) if len(numbers) == 1 and len(numbers[0]) < 3 else None


def rounds_of(results: Sequence[GameResult]) -> list[list[GameResult]]:
    """A game that names no table is a round of its own. So is one whose table has played."""
    rounds: list[list[GameResult]] = []
    latest: dict[object, tuple[list[GameResult], set[str]]] = {}
    evening_of = evenings(results)
    for result in results:
        game = result.game
        if not (match := _TABLE.search(game.name or "")):
            rounds.append([result])
            continue
        key, table = (evening_of(game), game.date, *_round_name(game)), match[1].strip().casefold()
        if key not in latest or table in latest[key][1] or _is_another_day(game, latest[key][0]):
            latest[key] = [], set()
            rounds.append(latest[key][0])
        latest[key][0].append(result)
        latest[key][1].add(table)
    return rounds


def _is_another_day(game: Game, beside: Iterable[GameResult]) -> bool:
    """A round may be part scanned and part typed, but then nobody is in both files."""
    elsewhere = (other.game for other in beside if other.game.source.file != game.source.file)
    seated = {same_player(s.player) for other in elsewhere for s in other.sheets if s.player}
    return any(same_player(sheet.player or "") in seated for sheet in game.sheets)


def at_two_tables(results: Sequence[GameResult]) -> Iterator[Finding]:
    for games in rounds_of(results):
        seated: dict[str, GameResult] = {}
        for result in games if games[1:] else ():
            for sheet in (sheet for sheet in result.game.sheets if sheet.player):
                first = seated.setdefault(same_player(sheet.player or ""), result)
                if first is not result:
                    found = warning(
                        "two-tables", name=sheet.player, one=first.game.name, other=result.game.name
                    )
                    yield replace(found, file=sheet.source.file, line=sheet.source.line)
