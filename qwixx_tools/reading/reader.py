"""One way in for every file of games: its content decides how it is read."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import cast

from qwixx_tools.preview import Group, Outcome, Part, shortened
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import is_unclear, order_shown_by
from qwixx_tools.reading.drafts import Draft, finish
from qwixx_tools.reading.identity import IDENTITY_KEYS
from qwixx_tools.reading.options import MOST_SHEETS, DateOrder, ReadOptions, too_many_sheets
from qwixx_tools.reading.questions import Account, asking
from qwixx_tools.reading.settling import Reader, settle
from qwixx_tools.reading.single_numbers import settle_dashes, settle_single_numbers
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.transcripts.reader import Transcript
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.rules.referee import score_game
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import counted

# The rarer readers are imported when they are needed, to keep one transcript quick.

_GAMES_SHOWN = 4
_OPENING = 200  # lines


def read_source(source: Content, options: ReadOptions) -> list[Game]:
    return settle(Reader(_read, _outcome), source, options)


def _read(source: Content, account: Account) -> list[Game]:
    head = Draft()
    if re.match(r'\s*(?:\{|\[\s*[\[{"]|<[?\w])', source.text):
        games = _games_in_export(source, account)
    elif _is_a_table(source, account):
        games = _games_in_table(source, account)
    else:
        head, games = _games_in_transcript(source, account)
    order = _date_order([head, *games], account)
    return finish(games, head, source, account.options._replace(dates=order))


def _games_in_export(source: Content, account: Account) -> list[Draft]:
    """Of JSON or XML that a program wrote."""
    if source.text.lstrip().startswith("<"):
        from qwixx_tools.reading.exports.play_logs import games_in_bgg

        return games_in_bgg(source.text, account)
    try:
        data = json.loads(source.text)
    except json.JSONDecodeError as problem:
        raise InputError(f"This is not valid JSON: {problem.msg}.", None, problem.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("This JSON is nested too deep or has a huge number.") from None
    if isinstance(data, dict) and "plays" in data:
        from qwixx_tools.reading.exports.play_logs import games_in_bg_stats

        return games_in_bg_stats(data, account)
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(Problem("unknown_export", kind="JSON"))
    from qwixx_tools.reading.exports.json_reports import games_in_report

    account.explained.append([Part("all of it", "", "a JSON report")])
    return games_in_report(data, source.folder)


def _is_a_table(source: Content, account: Account) -> bool:
    options = {setting.option for setting in account.settings.all}
    if source.worksheets is not None or options & {"columns", "shape", "header", "range"}:
        return True
    lines = [line for line in source.lines[:_OPENING] if line.strip() and line[0] != "#"]
    keys = (line.partition(":")[0] if ":" in line else "" for line in lines)
    if all(key_of(key) or key in IDENTITY_KEYS for key in keys):
        return False
    from qwixx_tools.reading.tables.grid import has_header, is_names_with_lists

    has_separators = any(re.search("[,;\t|]", line) for line in lines)
    return (
        (source.is_delimited and has_separators) or has_header(lines) or is_names_with_lists(lines)
    )


def _games_in_table(source: Content, account: Account) -> list[Draft]:
    from qwixx_tools.reading.exports.csv_reports import games_in_csv_report
    from qwixx_tools.reading.exports.results_files import games_in_results_file
    from qwixx_tools.reading.tables.reader import games_in_grids

    has_roles = any(one.option in ("columns", "shape") for one in account.settings.all)
    if len(source.grids) == 1 and not has_roles:
        (grid,) = source.grids
        if own := games_in_csv_report(grid, account) or games_in_results_file(grid, account):
            return own
    return _checked(Draft(), games_in_grids(source.grids, account), account)


def _games_in_transcript(source: Content, account: Account) -> tuple[Draft, list[Draft]]:
    _check_size(source)
    transcript = Transcript(source.lines, account)
    transcript.read()
    games = [game for game in transcript.games if game.sheets]
    if not transcript.has_loose_lines:
        _settle_rows(games, account)
        return transcript.head, games
    from qwixx_tools.reading.seating import games_in

    parted = []
    for game in games:
        # With "game:" above them, sheets with keys are one game whatever else they look like.
        is_stated = "game" in game.lines and not any(sheet.place for sheet in game.sheets)
        is_unkeyed = any(sheet.is_unkeyed for sheet in game.sheets)
        parted += games_in(game, account) if is_unkeyed and not is_stated else [game]
    return transcript.head, _checked(transcript.head, parted, account)


def _check_size(source: Content) -> None:
    """Counts the lines that open with a name, which takes far less time than reading them."""
    if len(source.lines) > MOST_SHEETS:
        openings = Counter(line.partition(" ")[0] for line in source.lines if line[:1].isalpha())
        names = [word for word in openings if key_of(word) in ("", "player")]
        if sum(openings[word] for word in names) > MOST_SHEETS:
            raise too_many_sheets(source.file)


def _checked(head: Draft, games: list[Draft], account: Account) -> list[Draft]:
    from qwixx_tools.reading.checks import check_games, check_titles
    from qwixx_tools.reading.sums import real_games

    games = real_games(games, account)
    account.ask(check_games([game for game in games if game.place]))
    drafts = (draft for game in games for draft in (head, game, *game.sheets))
    states_edition = account.options.edition or any(draft.values.get("edition") for draft in drafts)
    account.ask(check_titles(account.titles, bool(states_edition)))
    _settle_rows(games, account)
    return games


def _settle_rows(games: Sequence[Draft], account: Account) -> None:
    sheets = [sheet for game in games for sheet in game.sheets]
    settle_dashes(sheets, account)
    # "Ann 4 3 8 7" is counts or points, even in a file whose other sheets list their boxes.
    short_lines = [sheet for sheet in sheets if sheet.is_unkeyed and sheet.place]
    others = [sheet for sheet in sheets if not (sheet.is_unkeyed and sheet.place)]
    for alike in (short_lines, others):
        settle_single_numbers(alike, account)


def _date_order(drafts: Sequence[Draft], account: Account) -> DateOrder | None:
    parts = (part for draft in drafts for part in (draft, *draft.sheets))
    dates = dict.fromkeys(date for part in parts if (date := part.values.get("date")))
    order = cast(DateOrder | None, account.settings.value("dates")) or order_shown_by(dates)
    if order is None and (unclear := next(filter(is_unclear, dates), None)):
        account.ask([asking("dates", ("dmy", "mdy"), Problem("unclear_date", text=unclear))])
        return "dmy"
    return order


def _outcome(games: list[Game]) -> Outcome:
    groups = []
    for game in games[:_GAMES_SHOWN]:
        title = ", ".join(filter(None, (game.name, str(game.date or ""))))
        try:
            totals = [(sheet.name, sheet.total) for sheet in score_game(game).sheets]
            groups.append(Group(title, totals))
        except InputError:
            groups.append(Group(title, [(sheet.player or "?", None) for sheet in game.sheets]))
    players = dict.fromkeys(sheet.player for game in games for sheet in game.sheets if sheet.player)
    of_whom = f" of {shortened(list(players))}" if players else ""
    return Outcome(counted(len(games), "game") + of_whom, groups)
