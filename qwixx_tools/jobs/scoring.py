"""Reading and scoring sheets."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Self, SupportsIndex

from qwixx_tools.catalog.editions import DEFAULT_EDITION, built_in_editions
from qwixx_tools.files import STDIN, StrPath
from qwixx_tools.jobs.choices import choose_edition
from qwixx_tools.problems import InputError, Note, Problem, unknown_name
from qwixx_tools.reading.drafts import one_sheet
from qwixx_tools.reading.folders import (
    each_once,
    files_in,
    is_a_list_of_players,
    is_a_report_of_games,
)
from qwixx_tools.reading.options import (
    MOST_SHEETS,
    ReadOptions,
    too_many_sheets,
)
from qwixx_tools.reading.reader import read_file, read_source
from qwixx_tools.reading.sources import Source
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import warning
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game, Marks
from qwixx_tools.text import counted, listing

RowInput = str | Iterable[int]


def referee(game: Game) -> GameResult:
    return score_game(game, built_in_editions)


@dataclass
class Batch:
    """The results of one call, and the problems of whatever in it had to be left out."""

    results: list[GameResult] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)

    def score(self, games: Iterable[Game]) -> Self:
        for game in games:
            try:
                self.results.append(referee(game))
            except InputError as error:
                self.refused.append(error.found)
        return self


def games_in_file(path: StrPath, options: ReadOptions) -> list[Game]:
    return read_file(path, options)


def games_in_text(text: str, options: ReadOptions) -> list[Game]:
    """The text itself cannot name a template file."""
    return read_source(Source(text), options)


def find_files(names: Sequence[str], note: Note, once: bool = False) -> list[str]:
    """Files as they are given, and for each folder the files of games in it."""
    files = files_in(names, note)
    return each_once(files) if once else files


def without_reported(
    results: Sequence[GameResult], found: Iterable[str], note: Note
) -> list[GameResult]:
    """Without the games that a report, `found` in a folder, only repeats from the other files."""
    reports = set(filter(is_a_report_of_games, found))
    if not reports:
        return list(results)
    originals = Counter(_outcome(r) for r in results if r.game.source.file not in reports)
    unmatched = {report: originals.copy() for report in reports}
    kept = []
    for result in results:
        left = unmatched.get(result.game.source.file or "")
        if left and left[outcome := _outcome(result)]:
            left[outcome] -= 1
        else:
            kept.append(result)
    repeated = {report: originals.total() - left.total() for report, left in unmatched.items()}
    for report in sorted(filter(repeated.__getitem__, reports)):
        note(Problem("report_repeats", games=counted(repeated[report], "game")).at(report))
    return [_as_stale(r) if repeated.get(r.game.source.file or "") else r for r in kept]


def _as_stale(result: GameResult) -> GameResult:
    """What else such a report holds has most likely been corrected since."""
    doubt = warning("only-in-report", report=result.game.source.file)
    return referee(replace(result.game, doubts=(*result.game.doubts, doubt)))


def _outcome(result: GameResult) -> Hashable:
    return result.game.date, tuple((sheet.name, sheet.total) for sheet in result.sheets)


def score_files(
    files: Sequence[str], options: ReadOptions, together: bool = False, named: Sequence[str] = ()
) -> Batch:
    """Every file is tried, whatever is wrong with the others.

    Those that were not `named` were found in a folder, where a list of players may lie too.
    """
    options = options._replace(several_files=len(files) > 1)
    batch, games, sheets = Batch(), list[Game](), 0
    for file in files:
        try:
            if file not in named and file != STDIN and is_a_list_of_players(file, options):
                options.note(Problem("list_passed_over").at(file))
                continue
            found = read_file(file, options)
        except InputError as error:
            batch.refused.append(error.found)
            continue
        games += found
        sheets += sum(len(game.sheets) for game in found)
        if sheets > MOST_SHEETS:
            raise too_many_sheets(None)
    return batch.score([one_game_of(games)] if together and games else games)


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
    )


def game_of_one(
    rows: Sequence[RowInput | Marks | None],
    penalties: int | str | None,
    options: ReadOptions,
    side_rows: Mapping[str, RowInput] | None = None,
    player: str | None = None,
) -> Game:
    """One sheet that comes from no file. `rows` are red, yellow, green and blue."""
    named = dict(zip(COLORS, rows, strict=True))
    for name, row in (side_rows or {}).items():
        if name not in ROW_KEYS[len(COLORS) :]:
            raise InputError(unknown_name("side row", name, ROW_KEYS[len(COLORS) :]))
        named[name] = row
    edition = options.edition or choose_edition(DEFAULT_EDITION)
    values: dict[str, str | Marks | int] = {"player": player or ""}
    values |= {
        name: _marks("" if row is None else row, name, edition) for name, row in named.items()
    }
    if penalties is not None:
        typed = isinstance(penalties, str)
        values["penalties"] = penalties if typed else _whole(penalties, "penalties")
    return one_sheet(values, options)


def _marks(given: RowInput | Marks, name: str, edition: Edition) -> str | Marks:
    if isinstance(given, str | Marks):
        return given
    numbers = [_whole(number, name) for number in given]
    if isinstance(given, Set) and (row := edition.rows.get(name)):
        numbers.sort(key=lambda number: row.column.get(number, -1))
    return Marks(tuple(numbers)) if numbers else ""


def _whole(value: object, key: str) -> int:
    if isinstance(value, SupportsIndex) or (isinstance(value, str) and value.strip().isdecimal()):
        return int(value)
    raise InputError(Problem("not_a_number", key=key, value=value))
