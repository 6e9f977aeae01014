"""Reading and scoring games."""

from collections.abc import Sequence

from qwixx_tools.catalog.editions import built_in_editions
from qwixx_tools.jobs.reporting import ReportOrder, Scored
from qwixx_tools.jobs.results_file import holds_results
from qwixx_tools.named_bytes import Input
from qwixx_tools.our_files import kind_of
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import LARGEST_FILE, MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.sources import Content
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import listing

Scorable = Input | Game | GameResult


def score(inputs: Sequence[Scorable], order: ReportOrder, options: ReadOptions) -> Scored:
    scored = Scored(order, options.note)
    scored.results, scored.refused, _ = score_all(inputs, options, order.one_game)
    return scored


def referee(game: Game) -> GameResult:
    return score_game(game, built_in_editions)


def games_in_file(file: Input, options: ReadOptions) -> list[Game]:
    return read_source(Content.of(file, options), options)


def games_in_text(text: str, options: ReadOptions) -> list[Game]:
    """The text itself cannot name a template file."""
    return read_source(Content(text), options)


def score_all(
    inputs: Sequence[Scorable], options: ReadOptions, one_game: bool
) -> tuple[list[GameResult], list[Problem], set[str]]:
    """The results, what was refused, and which of the files found in folders are our reports.

    Every file is tried, whatever is wrong with the others.
    """
    options = options._replace(several_files=len(inputs) > 1)
    games, refused, reports, sheets = list[Game | GameResult](), list[Problem](), set[str](), 0
    for one in inputs:
        if not isinstance(one, Input):
            games.append(one)
            continue
        try:
            found = _games_found(one, options, reports)
        except InputError as error:
            refused.append(error.found)
            continue
        games += found
        sheets += sum(len(game.sheets) for game in found)
        if sheets > MOST_SHEETS:
            raise too_many_sheets(None)
    if inputs and not (games or refused):
        refused.append(Problem("no_sheet_typed"))
    if one_game and games:
        games = [one_game_of([one if isinstance(one, Game) else one.game for one in games])]
    results = []
    for game in games:
        try:
            results.append(referee(game) if isinstance(game, Game) else game)
        except InputError as error:
            refused.append(error.found)
    return results, refused, reports


def _games_found(file: Input, options: ReadOptions, reports: set[str]) -> list[Game]:
    """A folder may also hold standings, and the list of players."""
    if not file.is_from_folder:
        return games_in_file(file, options)
    from qwixx_tools.reading.class_lists import is_a_list_of_players

    kind = kind_of(file.read(LARGEST_FILE))
    if kind == "games":  # it may be their only record, but often repeats them
        reports.add(file.name)
    if kind in ("text report", "standings"):
        options.note(Problem("report_passed_over").at(file.name))
    elif kind == "results file" and not holds_results(file.read(LARGEST_FILE)):
        options.note(Problem("results_passed_over").at(file.name))
    elif is_a_list_of_players(file, options):
        options.note(Problem("list_passed_over").at(file.name))
    else:
        return games_in_file(file, options)
    return []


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
