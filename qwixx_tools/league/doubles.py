"""Games that are there twice. Only what is certain is put together, and the rest is pointed out."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from pathlib import PurePath

from qwixx_tools.league.rounds import may_share_an_event
from qwixx_tools.rules.finding import warning
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game, Sheet, same_player

_COMPARED = 20  # earlier games at the same table
_MOST_REPEATS = 1000
_LARGEST_TABLE = 12
# With fewer crosses than these, two sheets may be alike by chance.
_TELLING_AT_ONE_TABLE = 4
_TELLING_ANYWHERE = 10


# What is certain


def without_reported(
    results: Sequence[GameResult], reports: Collection[str]
) -> tuple[list[GameResult], Counter[str]]:
    """Without the games that the files `reports` only repeat, and how many those are in each."""
    if not reports:
        return list(results), Counter()
    originals = Counter(outcome_of(r) for r in results if r.game.source.file not in reports)
    unmatched = {report: originals.copy() for report in reports}
    kept, repeated = [], Counter[str]()
    for result in results:
        file, outcome = result.game.source.file or "", outcome_of(result)
        if file in reports and unmatched[file][outcome]:
            unmatched[file][outcome] -= 1
            repeated[file] += 1
        else:
            kept.append(result)
    return [_as_stale(r) if r.game.source.file in repeated else r for r in kept], repeated


def outcome_of(result: GameResult) -> Hashable:
    return result.game.date, tuple(sorted(_scores(result)))


def _scores(result: GameResult) -> list[tuple[str, int]]:
    return [(same_player(sheet.name), sheet.total) for sheet in result.sheets]


def _as_stale(result: GameResult) -> GameResult:
    """What else such a report holds has most likely been corrected since."""
    doubt = warning("only-in-report", report=result.game.source.file)
    return score_game(replace(result.game, doubts=(*result.game.doubts, doubt)))


def put_together(results: Iterable[GameResult]) -> tuple[list[GameResult], list[GameResult]]:
    """The games, and those of them that were there again or in several parts."""
    results = list(results)
    games, joined = list[GameResult](), set[int]()
    by_id: dict[str, int] = {}
    by_table: dict[Hashable, list[int]] = {}
    times = Counter(reach for one in results if one.game.table for reach in _reaches(one.game))
    for result in results:
        game = result.game
        first = by_id.get(game.id or "")
        if first is not None and games[first].game == game:
            joined.add(first)
            continue
        earlier = []
        if game.table:
            *wider, own_file = _reaches(game)
            reach = next((reach for reach in wider if times[reach] <= 2), own_file)
            earlier = by_table.setdefault(reach, [])
        parts = (n for n in reversed(earlier[-_COMPARED:]) if _are_parts(games[n].game, game))
        if (place := next(parts, None)) is not None:
            games[place] = score_game(_joined(games[place].game, game))
            joined.add(place)
            continue
        if game.id:
            by_id.setdefault(game.id, len(games))
        earlier.append(len(games))
        games.append(result)
    games = _without_answered_doubts(games)
    return games, [games[place] for place in sorted(joined)]


def _reaches(game: Game) -> list[Hashable]:
    """How far to look for its other part. With a third in reach, it is not certain which."""
    table, file = (game.date, game.round, game.table), PurePath(game.source.file or "")
    return [table, (table, "folder", file.parent), (table, "file", file)]


def _without_answered_doubts(results: list[GameResult]) -> list[GameResult]:
    """A table that is empty in a results file may have been scanned. Each scan answers for one."""
    games = (result.game for result in results)
    scanned = Counter((str(g.round), g.table) for g in games if g.table and g.event is None)
    settled = []
    for result in results:
        doubts = []
        for doubt in result.game.doubts:
            table = str(doubt.values.get("game")), str(doubt.values.get("table"))
            if doubt.code == "missing-table" and scanned[table]:
                scanned[table] -= 1
            else:
                doubts.append(doubt)
        is_changed = len(doubts) < len(result.game.doubts)
        settled.append(
            score_game(replace(result.game, doubts=tuple(doubts))) if is_changed else result
        )
    return settled


def _are_parts(first: Game, second: Game) -> bool:
    if not may_share_an_event(first, second):
        return False
    if any(_is_again(one, other) for one in first.sheets for other in second.sheets):
        return first.source.file == second.source.file
    names = [same_player(s.player) for s in (*first.sheets, *second.sheets) if s.player]
    fills = len(second.sheets) <= first.missing and _seats(first) == _seats(second)
    return fills and len(set(names)) == len(names)


def _is_again(one: Sheet, other: Sheet) -> bool:
    is_telling = _crosses(one) >= _TELLING_AT_ONE_TABLE
    return is_telling and (one.rows, one.penalties) == (other.rows, other.penalties)


def _crosses(sheet: Sheet) -> int:
    return sum(len(marks.numbers) for marks in (sheet.rows or {}).values())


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
            line = str(sheet.source.line)
            doubts.append(warning("renamed-sheet", name=name, other=sheet.player, line=line))
    missing = max(_seats(first), _seats(second)) - len(sheets)
    # Whoever had no sheet in one part may have it in the other.
    doubts = [doubt for doubt in dict.fromkeys(doubts) if missing > 0 or doubt.code != "no-sheet"]
    return replace(first, sheets=tuple(sheets), missing=max(missing, 0), doubts=tuple(doubts))


# What is only likely


def repeated_games(results: Iterable[GameResult]) -> list[tuple[GameResult, GameResult]]:
    """As a game that was both typed and scanned gives, or one that was typed again."""
    return list(islice(repeats_among(results), _MOST_REPEATS))


def repeats_among(results: Iterable[GameResult]) -> Iterator[tuple[GameResult, GameResult]]:
    seen: dict[Hashable, GameResult] = {}
    for result in results:
        for first in [seen.setdefault(sign, result) for sign in _signs(result)]:
            dates = {first.game.date, result.game.date} - {None}
            if first is not result and len(dates) < 2:
                yield first, result
                break


def _signs(result: GameResult) -> Iterator[Hashable]:
    """What two games would hardly share by chance."""
    game, totals = result.game, frozenset(_scores(result))
    if game.id:
        yield game.id
    if len(totals) > 1:
        yield game.name, game.date, totals
    if len(totals) > 2 or (len(totals) > 1 and game.date):
        yield totals, game.date if len(totals) == 2 else None
    # Typed again that day, with a slip put right.
    if game.date and 2 < len(totals) <= _LARGEST_TABLE:
        yield from ((game.date, name, totals - {(name, total)}) for name, total in totals)
    # One table of an event, both scanned and typed.
    if game.table and len(totals) <= _LARGEST_TABLE:
        yield from ((game.round, game.table, pair) for pair in combinations(sorted(totals), 2))
    for sheet in game.sheets:
        rows = sheet.rows or {}
        if game.date and sheet.player and sheet.detail in ("counts", "points"):
            yield game.date, same_player(sheet.player), *rows.values(), sheet.penalties
        # The same crosses, though the names were put right.
        if _crosses(sheet) >= _TELLING_ANYWHERE:
            yield tuple((name, marks.numbers) for name, marks in rows.items() if marks.numbers)


def _is_nearly(one: GameResult, other: GameResult, of_one_file: bool) -> bool:
    """Whether one may be the other corrected: in its date, or in up to half of its sheets."""
    scores, others = set(_scores(one)), set(_scores(other))
    first, second = one.game, other.game
    is_one_table = first.table and (first.round, first.table) == (second.round, second.table)
    # Among all undated games, two may well share a total by chance.
    if None in (first.date, second.date) and not (of_one_file or is_one_table):
        return False
    if first.date != second.date:
        return scores == others and len(scores) > 1
    return 2 * len(scores & others) >= max(len(scores), len(others))


def versions_among(
    new: Sequence[GameResult], old: Sequence[GameResult], of_one_file: bool = False
) -> Iterator[tuple[int, int]]:
    """The places of each new game and of an old one that it nearly is."""
    by_score: dict[tuple[str, int], list[int]] = {}
    for place, result in enumerate(old):
        for score in _scores(result):
            by_score.setdefault(score, []).append(place)
    taken = set()
    for place, result in enumerate(new):
        near = (n for score in _scores(result) for n in by_score.get(score, ()) if n not in taken)
        found = next((n for n in near if _is_nearly(old[n], result, of_one_file)), None)
        if found is not None:
            taken.add(found)
            yield place, found
