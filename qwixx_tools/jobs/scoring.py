"""Reading and scoring games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from qwixx_tools.catalog.editions import built_in_editions
from qwixx_tools.jobs.reporting import Form, ReportOrder, Reports
from qwixx_tools.jobs.results_file import holds_results
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.our_files import kind_of
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import LARGEST_FILE, MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.sources import Content
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import listing

if TYPE_CHECKING:
    from qwixx_tools.layout.paper import Paper
    from qwixx_tools.pdf.document import Document, Look

Scorable = Input | Game | GameResult


class Scored(NamedTuple):
    results: Sequence[GameResult]
    refused: Sequence[Problem]  # of whatever had to be left out
    files: Sequence[NamedBytes] = ()

    def report(self, form: Form, terminal: Terminal) -> Iterable[str]:
        editions = (sheet.edition for result in self.results for sheet in result.game.sheets)
        return games_report(self.results, editions, form, terminal)


def games_report(
    results: Iterable[GameResult], editions: Iterable[Edition], form: Form, terminal: Terminal
) -> Iterable[str]:
    """In pieces, as the `results` come."""
    if form == "json":
        from qwixx_tools.reports.json_report import json_report

        return json_report(results)
    if form == "csv":
        from qwixx_tools.reports.csv_report import csv_report

        return csv_report(results, editions)
    from qwixx_tools.reports.text_report import score_report

    return score_report(results, terminal)


def score(inputs: Sequence[Scorable], order: ReportOrder, options: ReadOptions) -> Scored:
    reports, batch = Reports(order, options.note), score_all(inputs, options, order.one_game)
    scored = Scored(batch.results, batch.refused)

    def draw(paper: "Paper", look: "Look") -> "Document":
        from qwixx_tools.pdf.results import draw_results

        return draw_results(batch.results, (), paper, look)

    return scored._replace(files=reports.files(scored.report, draw)) if batch.results else scored


def referee(game: Game) -> GameResult:
    return score_game(game, built_in_editions)


def games_in_file(file: Input, options: ReadOptions) -> list[Game]:
    return read_source(Content.of(file, options), options)


def games_in_text(text: str, options: ReadOptions) -> list[Game]:
    """The text itself cannot name a template file."""
    return read_source(Content(text), options)


@dataclass
class Batch:
    results: list[GameResult] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)
    # Found in a folder. Such a report may be its games' only record, but often repeats them.
    reports: set[str] = field(default_factory=set)


def score_all(inputs: Sequence[Scorable], options: ReadOptions, one_game: bool = False) -> Batch:
    """Every file is tried, whatever is wrong with the others."""
    options = options._replace(several_files=len(inputs) > 1)
    batch, games, sheets = Batch(), list[Game | GameResult](), 0
    for one in inputs:
        if not isinstance(one, Input):
            games.append(one)
            continue
        try:
            found = _games_found(one, options, batch)
        except InputError as error:
            batch.refused.append(error.found)
            continue
        games += found
        sheets += sum(len(game.sheets) for game in found)
        if sheets > MOST_SHEETS:
            raise too_many_sheets(None)
    if inputs and not (games or batch.refused):
        batch.refused.append(Problem("no_sheet_typed"))
    if one_game and games:
        games = [one_game_of([one if isinstance(one, Game) else one.game for one in games])]
    for game in games:
        try:
            batch.results.append(referee(game) if isinstance(game, Game) else game)
        except InputError as error:
            batch.refused.append(error.found)
    return batch


def _games_found(file: Input, options: ReadOptions, batch: Batch) -> list[Game]:
    """A folder may also hold standings, and the list of players."""
    if not file.is_from_folder:
        return games_in_file(file, options)
    from qwixx_tools.reading.class_lists import is_a_list_of_players

    kind = kind_of(file.read(LARGEST_FILE))
    if kind in ("text report", "standings"):
        options.note(Problem("report_passed_over").at(file.name))
        return []
    if kind == "results file" and not holds_results(file.read(LARGEST_FILE)):
        options.note(Problem("results_passed_over").at(file.name))
        return []
    if is_a_list_of_players(file, options):
        options.note(Problem("list_passed_over").at(file.name))
        return []
    if kind == "games":
        batch.reports.add(file.name)
    return games_in_file(file, options)


def one_game_of(games: Sequence[Game]) -> Game:
    """All the sheets at one table."""
    rules = sorted({game.rules for game in games})
    if len(rules) > 1:
        raise InputError(f"One game cannot be played under both {listing(rules)} rules.")
    return Game(
        tuple(sheet for game in games for sheet in game.sheets),
        games[0].rules,
        next((game.name for game in games if game.name), None),
        next((game.date for game in games if game.date), None),
        games[0].source,
        tuple(dict.fromkeys(doubt for game in games for doubt in game.doubts)),
        event=games[0].event,
        round=games[0].round,
        table=games[0].table,
    )
