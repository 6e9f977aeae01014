"""Standings over many games."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import get_args

from qwixx_tools.jobs.choices import ReadOptions, check_choice
from qwixx_tools.jobs.days import day_meant
from qwixx_tools.jobs.reporting import Draw, Form, ReportOrder, Scored
from qwixx_tools.jobs.scoring import Scorable, score_all
from qwixx_tools.league.doubles import without_reported
from qwixx_tools.league.records import PlayerRecord, player_record
from qwixx_tools.league.standings import Figure, Period, Ranking, standings
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.reports import standings_report
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.text import counted, where


@dataclass(frozen=True, kw_only=True)
class RankOrder(ReportOrder):
    usual_name = "qwixx-standings.pdf"
    reports_games = False

    by: Figure = "wins"
    min_games: int = 1
    best: int | None = None
    since: datetime.date | str | None = None
    until: datetime.date | str | None = None
    year: int | None = None
    player: str | None = None
    title: str | None = None


class Ranked(Scored):
    """Its results are those of the period, whether they count or not."""

    def __init__(self, order: RankOrder, note: Note) -> None:
        super().__init__(order, note)
        self.standings, self._title = standings([]), order.title
        self.record: PlayerRecord | None = None  # of the player who was asked for

    def report(self, form: Form, terminal: Terminal) -> Iterable[str]:
        table, record = self.standings, self.record
        if form == "json":
            return [standings_report.standings_json(table, record)]
        if form == "csv":
            return standings_report.standings_csv(table, record)
        if record:
            lines = standings_report.player_text(record, terminal)
        else:
            lines = standings_report.standings_text(table, terminal)
        return (f"{line}\n" for line in lines)

    def _drawer(self) -> Draw:
        from qwixx_tools.pdf.record import draw_record
        from qwixx_tools.pdf.standings import draw_standings

        if self.record:
            return partial(draw_record, self.record, self._title)
        unread = [where(PurePath(one.file or "").name, one.line) for one in self.refused]
        return partial(draw_standings, self.standings, unread, self._title)


def rank(inputs: Sequence[Scorable], order: RankOrder, options: ReadOptions) -> Ranked:
    check_choice("ranking", order.by, get_args(Figure))
    ranking, ranked = Ranking(order.by, order.min_games, order.best), Ranked(order, options.note)
    period = _period(order, options)
    results, ranked.refused, reports = score_all(inputs, options, order.one_game)
    results, repeated = without_reported(results, reports)
    for report, count in sorted(repeated.items()):
        options.note(Problem("report_repeats", games=counted(count, "game")).at(report))
    _check_period(period, [result.game.date for result in results], options.note)
    ranked.standings = table = standings(results, ranking, period)
    ranked.results = [*table.counted, *(result for result, _ in table.left_out)]
    if order.player and table.leagues:
        ranked.record = player_record(table, order.player)
    return ranked


def _period(order: RankOrder, options: ReadOptions) -> Period:
    if order.year is not None:
        if order.since or order.until:
            raise InputError(Problem("year_and_range"))
        if not 1900 < order.year <= datetime.MAXYEAR:
            raise InputError(Problem("odd_year", year=order.year))
        return Period.of_year(order.year)
    since, until = (_day(given, options) for given in (order.since, order.until))
    if since and until and since > until:
        raise InputError(Problem("backward_period", since=since, until=until))
    return Period(since, until)


def _day(given: datetime.date | str | None, options: ReadOptions) -> datetime.date | None:
    if isinstance(given, str):
        return day_meant(given, options.dates, datetime.date.today())
    return given.date() if isinstance(given, datetime.datetime) else given


def _check_period(period: Period, dates: Sequence[datetime.date | None], note: Note) -> None:
    if period == Period() or not dates:
        return
    if undated := dates.count(None):
        note(Problem("undated_games", games=counted(undated, "game")))
    if not any(map(period.holds, dates)):
        known = sorted(filter(None, dates))
        if not known:
            raise InputError(Problem("no_dates"))
        raise InputError(Problem("empty_period", first=known[0], last=known[-1]))
