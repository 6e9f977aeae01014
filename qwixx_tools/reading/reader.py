"""One way in for every file of games: its content decides how it is read."""

import json
import re
from collections.abc import Sequence
from typing import cast

from qwixx_tools.preview import Group, Outcome, Part, shortened
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import is_unclear, order_shown_by
from qwixx_tools.reading.drafts import IDENTITY_KEYS, Draft, finish
from qwixx_tools.reading.options import DateOrder, ReadOptions, Setting
from qwixx_tools.reading.settling import Account, settle
from qwixx_tools.reading.single_numbers import settle_rows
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
    return settle(_read, _outcome, source, options)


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
    from qwixx_tools.reading.exports.own_tables import games_in_own_table
    from qwixx_tools.reading.games import real_games
    from qwixx_tools.reading.tables.reader import games_in_grids

    grids = source.grids
    has_roles = any(one.option in ("columns", "shape") for one in account.settings.all)
    if len(grids) == 1 and not has_roles and (own := games_in_own_table(grids[0], account)):
        return own
    games = real_games(Draft(), games_in_grids(grids, account), account)
    settle_rows(games, account)
    return games


def _games_in_transcript(source: Content, account: Account) -> tuple[Draft, list[Draft]]:
    transcript = Transcript(source.lines, account)
    transcript.read()
    games = [game for game in transcript.games if game.sheets]
    if transcript.has_loose_lines:
        from qwixx_tools.reading.games import games_in, real_games

        parted: list[Draft] = []
        for game in games:
            # With "game:" above them, sheets with keys are one game whatever else they look like.
            is_stated = "game" in game.lines and not any(sheet.place for sheet in game.sheets)
            is_unkeyed = any(sheet.is_unkeyed for sheet in game.sheets)
            parted += games_in(game, account) if is_unkeyed and not is_stated else [game]
        games = real_games(transcript.head, parted, account)
    settle_rows(games, account)
    return transcript.head, games


def _date_order(drafts: Sequence[Draft], account: Account) -> DateOrder | None:
    parts = (part for draft in drafts for part in (draft, *draft.sheets))
    dates = dict.fromkeys(date for part in parts if (date := part.text("date")))
    order = cast(DateOrder | None, account.settings.value("dates")) or order_shown_by(dates)
    if order is None and (unclear := next(filter(is_unclear, dates), None)):
        answers = Setting("dates", "dmy"), Setting("dates", "mdy")
        account.ask(Problem("unclear_date", text=unclear), *answers)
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
