"""Past games, their standings and their records."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.ranking import RankOrder, rank
from qwixx_tools.keeper.games import KeptGame, Visitor
from qwixx_tools.keeper.imports import past_imports, taken_back
from qwixx_tools.keeper.protocol import Context, Download, KeptName, Key
from qwixx_tools.keeper.renaming import past_renamings, renamed_back
from qwixx_tools.keeper.views import summary
from qwixx_tools.league.evenings import evenings_in
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.records import book_records, player_record
from qwixx_tools.league.standings import League, Period, Standings, reasons_to_leave_out
from qwixx_tools.problems import InputError
from qwixx_tools.reports.json_report import Json
from qwixx_tools.reports.standings_report import record_json
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.text import fold
from qwixx_tools.words.doubts import IN_DOUBT
from qwixx_tools.words.locales import Locale

_GAMES_ON_A_PAGE = 30
_GAMES_ON_THE_FIRST_SCREEN = 20
_MOST_EVENINGS = 60
_MOST_TO_UNDO = 10

Shelf = Literal["ended", "open", "discarded"]
Day = datetime.date | None  # one end of a period


def open_games(context: Context) -> list[Json]:
    games = (game for game in reversed(context.store.games.values()) if not game.is_closed)
    return [summary(game, context.say) for game in islice(games, _GAMES_ON_THE_FIRST_SCREEN)]


def history_view(context: Context, since: Day = None, until: Day = None) -> Json:
    shelves, games = _shelves(context, Period(since, until)), context.store.all_games()
    own = [game for game in games if game.is_hosted_by(context.visitor)]
    _, standings = _standings(tuple(shelves["ended"]), context.say, context.give_way)
    return standings | {
        "counts": {shelf: len(games) for shelf, games in shelves.items()},
        "last_day": _last_day(context),
        "undated": sum(game.is_in_history and not game.date for game in games),
        "imports": past_imports(own)[:_MOST_TO_UNDO],
        "renamings": past_renamings(own)[:_MOST_TO_UNDO],
    }


def undo_change(context: Context, visitor: Visitor, time: Key) -> Json:
    """Takes back the import or the renaming of that time."""
    games = [*taken_back(context.store, time, visitor), *renamed_back(context.store, time, visitor)]
    context.store.save(games)
    return {"changed": len(games)}


def player_view(context: Context, name: KeptName, since: Day = None, until: Day = None) -> Json:
    games = _shelves(context, Period(since, until))["ended"]
    table, _ = _standings(tuple(games), context.say, context.give_way)
    try:
        record = player_record(table, name)
    except InputError:
        return {"record": None, "last_day": _last_day(context)}
    view = record_json(record)
    for edition, figures in zip(record.editions, view["editions"], strict=True):
        figures["title"] = pad_label(edition.edition, edition.rules, context.say)
        figures["wins"] = edition.standing.wins
        figures["history"] = [(str(one.date or ""), one.total, one.won) for one in edition.history]
    return {"record": view, "last_day": _last_day(context)}


def _last_day(context: Context) -> str:
    games = context.store.all_games()
    return str(max((game.date for game in games if game.date and game.is_in_history), default=""))


# Cached, as taps in the games that are still on change nothing here.
@lru_cache(maxsize=4)
def _standings(
    games: tuple[KeptGame, ...], say: Locale, give_way: Callable[[], object]
) -> tuple[Standings, Json]:
    results = []
    for game in games:
        give_way()
        results.append(game.result)
    table = rank(results, RankOrder(), ReadOptions()).standings
    return table, {
        "leagues": [_league_view(table, league, say) for league in table.leagues],
        "champions": table.champions,
        "left_out": len(table.left_out),
        "similar": similar_names(table),
    }


def _league_view(table: Standings, league: League, say: Locale) -> Json:
    evenings = evenings_in(table.regular, league)[-_MOST_EVENINGS:]
    lines = [asdict(line) for line in league.players]
    for line in lines:
        line["average"] = say.format_field(line["average"], "decimal")
        line["by_evening"] = [evening.wins_of(line["player"]) for evening in evenings]
    records = book_records(table, league)
    return {
        "title": pad_label(league.edition, league.rules, say),
        "games": league.games,
        "evenings": [str(evening.date) for evening in evenings],
        "lines": lines,
        "records": [record._asdict() | {"date": str(record.date or "")} for record in records],
    }


def shelf_view(
    context: Context,
    shelf: Shelf,
    since: Day = None,
    until: Day = None,
    skip: Annotated[int, Field(ge=0, le=10**9)] = 0,
    search: Annotated[str, Field(max_length=100)] = "",
) -> Json:
    """The newest first."""
    games = _shelves(context, Period(since, until))[shelf][::-1]
    if words := fold(search).split():
        games = [game for game in games if _has_all(words, game, context.say)]
    page = games[skip : skip + _GAMES_ON_A_PAGE]
    return {"count": len(games), "games": [_card(game, context.say) for game in page]}


def _has_all(words: Sequence[str], game: KeptGame, say: Locale) -> bool:
    """Each starts a word of the names, the edition, the date or the game's own name."""
    texts = [pad_label(game.pad, game.rules, say), *(seat.name for seat in game.seats)]
    if game.date:
        texts += str(game.date), say.date(game.date).replace(",", "")
    if game.imported:
        texts += game.imported.name or "", game.imported.event or ""
    if game.ended and any(word.isdecimal() for word in words):
        texts += (str(sheet.total) for sheet in game.result.sheets)
    text = fold(f" {' '.join(texts)} ")
    return all((f" {word} " if word.isdecimal() else f" {word}") in text for word in words)


def download(context: Context) -> Download:
    texts = []
    for game in _shelves(context, Period())["ended"]:
        context.give_way()
        texts.append(game_transcript(game.result.game))
    return Download("qwixx-games.txt", "\n".join(texts).encode(), {})


def _shelves(context: Context, period: Period) -> dict[Shelf, list[KeptGame]]:
    """Each shelf's games, the oldest first. The period is that of the ended ones."""
    games = context.store.all_games()
    games.sort(key=lambda game: (game.date or datetime.date.min, game.place))
    return {
        "ended": [game for game in games if game.is_in_history and period.holds(game.date)],
        "open": [game for game in games if not game.is_closed],
        "discarded": [game for game in games if game.discarded],
    }


def _card(game: KeptGame, say: Locale) -> Json:
    card = summary(game, say) | {"name": game.imported and game.imported.name}
    if not game.ended:  # its totals may be hidden
        return card | {"left_out": False, "in_doubt": False, "ranking": []}
    result = game.result
    return card | {
        "left_out": bool(reasons_to_leave_out(result)),
        "in_doubt": any(finding.code in IN_DOUBT for finding in result.all_findings),
        "ranking": [(one.name, one.total, one.name in result.winners) for _, one in result.ranking],
    }
