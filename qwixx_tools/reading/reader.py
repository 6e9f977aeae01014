"""One way in for every kind of file: its content decides how it is read."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from qwixx_tools.files import STDIN, StrPath, decode, read_bytes, shown_name
from qwixx_tools.problems import InputError, ignore_note
from qwixx_tools.reading.dashes import settle_dashes
from qwixx_tools.reading.drafts import Draft, Origin, finish
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.options import (
    LARGEST_FILE,
    MOST_SHEETS,
    ReadOptions,
    is_workbook,
    split_lines,
    too_many_sheets,
)
from qwixx_tools.reading.plans import Plan, account_for
from qwixx_tools.reading.questions import read_or_ask
from qwixx_tools.reading.single_numbers import settle_single_numbers
from qwixx_tools.reading.transcripts.reader import is_plainly_keyed, plan_transcript
from qwixx_tools.reading.vocabulary import ROW_KEYS, key_of
from qwixx_tools.rules.referee import score_game
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import counted

# The rarer readers are imported when needed, to keep one transcript quick.
Planner = Callable[[Hints, ReadOptions], Plan]

_GAMES_TRIED = 20


def read_file(path: StrPath, options: ReadOptions) -> list[Game]:
    origin = Origin(shown_name(path), Path() if path == STDIN else Path(path).parent)
    data = read_bytes(path, LARGEST_FILE)
    if not is_workbook(data):
        text = decode(data, origin.file or "", options.encoding, options.note).text
        del data
        return read_text(text, origin, options)
    from qwixx_tools.reading.tables.reader import plan_tables
    from qwixx_tools.reading.tables.workbooks import read_workbook

    grids = read_workbook(data, origin.file, options.note)
    return _read(
        lambda hints, given: plan_tables(grids, origin.file, hints, given), origin, options
    )


def read_text(text: str, origin: Origin, options: ReadOptions) -> list[Game]:
    if text.lstrip().startswith("{"):
        data = _json(text, origin.file)
        return _read(lambda hints, given: _plan_json(data, origin), origin, options)
    if text.count("\nplayer:") > MOST_SHEETS:  # the usual spelling, which needs no parsing
        raise too_many_sheets(origin.file)
    lines = split_lines(text, origin.file or "")
    return _read(lambda hints, given: _plan_text(lines, origin, hints, given), origin, options)


def _read(planner: Planner, origin: Origin, options: ReadOptions) -> list[Game]:
    def read(given: ReadOptions) -> list[Game]:
        hints = Hints(given, origin.file)
        plan = planner(hints, given)
        settle_dashes(plan)
        if plan.is_inferred:
            from qwixx_tools.reading.summaries import (
                doubt_places,
                drop_derived_players,
                drop_other_games,
                drop_summaries,
            )

            drop_other_games(plan, hints)
            drop_derived_players(plan, hints)
            drop_summaries(plan, hints, lambda game: totals_of(game, plan.head, given))
            doubt_places(plan, hints)
        hints.check_all_used()
        games = finish(plan.games, plan.head, origin, given)
        account_for(plan, origin.file, given)
        return games

    def totals_of(game: Draft, head: Draft, given: ReadOptions) -> list[int]:
        quiet = given._replace(note=ignore_note, dates=given.dates or "dmy")
        undated = Draft(game.line)
        undated.sheets, undated.values = game.sheets, {**game.values, "date": ""}
        return [
            sheet.total for sheet in score_game(finish([undated], head, origin, quiet)[0]).sheets
        ]

    return read_or_ask(read, _outcome, options)


def _outcome(games: list[Game]) -> str | None:
    results = [score_game(game) for game in games[:_GAMES_TRIED]]
    sheets = [sheet for result in results for sheet in result.sheets]
    if 2 * sum(sheet.legal for sheet in sheets) < len(sheets):
        return None
    shown = [f"{sheet.name} {sheet.total}" for sheet in results[0].sheets[:5]]
    first = ", ".join(shown + ["..."] * bool(results[0].sheets[5:]))
    return f"{first} in the first of {counted(len(games), 'game')}" if games[1:] else first


def _plan_text(lines: list[str], origin: Origin, hints: Hints, options: ReadOptions) -> Plan:
    """As a table or as a transcript: first what it looks like, and if that fails the other."""

    def as_transcript() -> Plan:
        plan = plan_transcript(lines, origin.file, hints, options)
        settle_single_numbers(plan, origin.file, options, typed=True)
        return plan

    delimited = Path(origin.file or "").suffix.lower() in (".csv", ".tsv")
    if (is_plainly_keyed(lines) and not (delimited or options.columns)) or not any(lines):
        return as_transcript()
    from qwixx_tools.reading.tables.grid import has_header, read_delimited, read_typed
    from qwixx_tools.reading.tables.reader import plan_tables

    def as_table() -> Plan:
        grid = read_delimited(lines, origin.file) if delimited else read_typed(lines, origin.file)
        return plan_tables([grid], origin.file, hints, options)

    is_table = delimited or options.columns or hints.shape or has_header(lines)
    first, second = (as_table, as_transcript) if is_table else (as_transcript, as_table)
    try:
        return first()
    except InputError as error:
        if error.found.code not in ("no_table", "two_totals", "unread_line", "no_sheet_typed"):
            raise
        refusal = error
    if not is_table and (_has_keys(lines) or sum(map(bool, lines)) < 2):
        raise refusal
    try:
        plan = second()
    except InputError as error:
        raise (error if error.found.code == "unclear_cells" else refusal) from None
    # A second guess must account for everything, and a transcript knows "Ann 70, Bo 62" better.
    in_doubt = not is_table and (plan.has_packed_cells or any(game.doubts for game in plan.games))
    if not plan.games or in_doubt or any(part.role == "unused" for part in plan.left_out):
        raise refusal
    return plan


def _has_keys(lines: list[str]) -> bool:
    words = (re.split(r"[\s:=]", line.strip(), maxsplit=1)[0] for line in lines[:200])
    return any((key := key_of(word)) and key.name in ROW_KEYS and word[1:] for word in words)


def _json(text: str, file: str | None) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as problem:
        raise InputError(f"This is not valid JSON: {problem.msg}.", file, problem.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("This JSON is nested too deep or has a huge number.", file) from None


def _plan_json(data: object, origin: Origin) -> Plan:
    if isinstance(data, dict) and "plays" in data:
        from qwixx_tools.reading.exports.bg_stats import plan_bg_stats

        return plan_bg_stats(data, origin.file)
    from qwixx_tools.reading.exports.json_reports import plan_report

    return plan_report(data, origin)
