"""Standings over many games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple, get_args

from qwixx_tools.jobs.choices import ReadOptions, check_choice
from qwixx_tools.jobs.reporting import Form, ReportOrder, Reports
from qwixx_tools.jobs.scoring import Scorable, score_all
from qwixx_tools.league.doubles import without_reported
from qwixx_tools.league.standings import Figure, Ranking, Standings, standings
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.problems import Problem
from qwixx_tools.reports import standings_report
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.text import counted, where

if TYPE_CHECKING:
    from qwixx_tools.layout.paper import Paper
    from qwixx_tools.pdf.document import Document, Look


@dataclass(frozen=True, kw_only=True)
class RankOrder(ReportOrder):
    usual_name = "qwixx-standings.pdf"
    reports_games = False

    by: Figure = "wins"
    min_games: int = 1
    best: int | None = None
    title: str | None = None


class Ranked(NamedTuple):
    standings: Standings
    refused: Sequence[Problem]
    files: Sequence[NamedBytes] = ()

    @property
    def has_games(self) -> bool:
        return bool(self.standings.counted or self.standings.left_out)

    def report(self, form: Form, terminal: Terminal) -> Iterable[str]:
        if form == "json":
            return [standings_report.standings_json(self.standings)]
        if form == "csv":
            return standings_report.standings_csv(self.standings)
        return (f"{line}\n" for line in standings_report.standings_text(self.standings, terminal))


def rank(inputs: Sequence[Scorable], order: RankOrder, options: ReadOptions) -> Ranked:
    check_choice("ranking", order.by, get_args(Figure))
    ranking, reports = Ranking(order.by, order.min_games, order.best), Reports(order, options.note)
    batch = score_all(inputs, options, order.one_game)
    results, repeated = without_reported(batch.results, batch.reports)
    for report, count in sorted(repeated.items()):
        options.note(Problem("report_repeats", games=counted(count, "game")).at(report))
    ranked = Ranked(standings(results, ranking), batch.refused)

    def draw(paper: "Paper", look: "Look") -> "Document":
        from qwixx_tools.pdf.standings import draw_standings

        unread = [where(PurePath(one.file or "").name, one.line) for one in batch.refused]
        return draw_standings(ranked.standings, unread, order.title, paper, look)

    return ranked._replace(files=reports.files(ranked.report, draw)) if results else ranked
