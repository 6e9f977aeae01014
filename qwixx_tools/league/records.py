"""One player's record, and the records of a whole book."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from qwixx_tools.league.rounds import is_one_event
from qwixx_tools.league.standings import League, Period, Standing, Standings, played_in
from qwixx_tools.problems import InputError, unknown_name
from qwixx_tools.rules.basics import COLORS, Rules
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.sheet import same_player


class Outing(NamedTuple):
    """One of a player's games."""

    date: datetime.date | None
    total: int
    won: bool


class Opponent(NamedTuple):
    """In their other games together, the two were level."""

    player: str
    games: int
    ahead: int
    behind: int


class EditionRecord(NamedTuple):
    """A player's games under one edition and rule set, whose totals compare."""

    edition: str
    rules: Rules
    standing: Standing
    history: list[Outing]
    colors: dict[str, float]  # average points, of the games whose rows are known
    games_with_rows: int


class PlayerRecord(NamedTuple):
    player: str
    outings: list[Outing]
    editions: list[EditionRecord]  # the most played first
    against: list[Opponent]  # the most met first
    period: Period

    @property
    def wins(self) -> int:
        return sum(outing.won for outing in self.outings)


class Record(NamedTuple):
    """The first to reach a figure holds it."""

    kind: Literal["best_game", "widest_win", "longest_run"]
    player: str
    figure: int
    date: datetime.date | None  # on which it was reached


def player_record(standings: Standings, name: str) -> PlayerRecord:
    key = same_player(name)
    names = {same_player(player): player for player, games, _ in standings.wins if games}
    if key not in names:
        raise InputError(unknown_name("player", name, list(names.values())[:30]))
    games = [
        (result, sheet)
        for result in _in_order(standings.regular)
        for sheet in result.sheets
        if same_player(sheet.sheet.player or "") == key
    ]
    editions = [
        _edition_record(league, line, games)
        for league in standings.leagues
        for line in league.lines
        if same_player(line.player) == key
    ]
    editions.sort(key=lambda one: -len(one.history))
    outings = [outing for one in editions for outing in one.history]
    return PlayerRecord(names[key], outings, editions, _opponents(games, names), standings.period)


def _edition_record(
    league: League, line: Standing, games: Sequence[tuple[GameResult, SheetResult]]
) -> EditionRecord:
    history, with_rows = [], []
    for result, sheet in games:
        if (sheet.sheet.edition.scores_as, result.game.rules) == league.key:
            history.append(Outing(result.game.date, sheet.total, sheet.name in result.winners))
            if sheet.sheet.rows is not None:
                with_rows.append(sheet.rows)
    known = COLORS if with_rows else ()
    colors = {color: fmean(rows[color].points or 0 for rows in with_rows) for color in known}
    return EditionRecord(league.edition, league.rules, line, history, colors, len(with_rows))


def _opponents(
    games: Iterable[tuple[GameResult, SheetResult]], names: dict[str, str]
) -> list[Opponent]:
    leads = defaultdict[str, list[int]](list)
    for result, own in games:
        for other in result.sheets:
            if other is not own and other.sheet.player:
                leads[names[same_player(other.name)]].append(own.total - other.total)
    opponents = (
        Opponent(name, len(own), sum(lead > 0 for lead in own), sum(lead < 0 for lead in own))
        for name, own in leads.items()
    )
    return sorted(opponents, key=lambda one: (-one.games, one.player))


def book_records(standings: Standings, league: League) -> list[Record]:
    best: dict[str, Record] = {}
    for record in _feats(standings.regular, league):
        if record.kind not in best or record.figure > best[record.kind].figure:
            best[record.kind] = record
    names = {same_player(line.player): line.player for line in league.lines}
    return [one._replace(player=names[same_player(one.player)]) for one in best.values()]


def _feats(results: Sequence[GameResult], league: League) -> Iterator[Record]:
    runs: dict[str, int] = {}
    for result in _in_order(results):
        game, date = played_in(result), result.game.date
        totals = sorted(played.total for played in game)
        for played in game:
            if not played.player or played.league != league.key:
                continue
            yield Record("best_game", played.player, played.total, date)
            if len(game) == 1:
                continue  # playing alone neither adds to a run nor ends it
            key = same_player(played.player)
            runs[key] = runs.get(key, 0) + 1 if played.won else 0
            if played.total > totals[-2]:
                yield Record("widest_win", played.player, played.total - totals[-2], date)
            if runs[key] > 1:
                yield Record("longest_run", played.player, runs[key], date)


def _in_order(results: Sequence[GameResult]) -> Sequence[GameResult]:
    """By round or by date. Where a date is missing, only the order of the files can tell."""
    if is_one_event(results):
        results = sorted(results, key=lambda result: result.game.round or 0)
    if any(result.game.date is None for result in results):
        return results
    return sorted(results, key=lambda result: result.game.date or datetime.date.min)
