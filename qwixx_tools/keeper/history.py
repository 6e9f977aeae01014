"""Past games and their standings."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.ranking import RankOrder, rank
from qwixx_tools.keeper.answers import Context, Download
from qwixx_tools.keeper.bodies import Body, Shelf, ShelfPage
from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.views import summary
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.standings import League, reasons_to_leave_out
from qwixx_tools.reports.json_report import Json
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.words.locales import Locale

_GAMES_ON_A_PAGE = 200
_GAMES_ON_THE_FIRST_SCREEN = 20


def open_games(context: Context, body: Body) -> list[Json]:
    games = (game for game in reversed(context.store.games.values()) if not game.is_closed)
    return [summary(game, context.say) for game in islice(games, _GAMES_ON_THE_FIRST_SCREEN)]


def history_view(context: Context, body: Body) -> Json:
    shelves = _shelves(context.store)
    leagues, similar = _leagues_and_similar_names(tuple(shelves["ended"]), context.give_way)
    return {
        "games": _page(shelves["ended"], 0, context.say),
        "counts": {shelf: len(games) for shelf, games in shelves.items()},
        "leagues": [_league_view(league, context.say) for league in leagues],
        "similar": similar,
    }


# Cached, as taps in the games that are still on change nothing here.
@lru_cache(maxsize=1)
def _leagues_and_similar_names(
    games: tuple[KeptGame, ...], give_way: Callable[[], object]
) -> tuple[Sequence[League], list[tuple[str, str]]]:
    results = []
    for game in games:
        give_way()
        results.append(game.result)
    table = rank(results, RankOrder(), ReadOptions()).standings
    return table.leagues, similar_names(table)


def shelf_view(context: Context, body: ShelfPage) -> list[Json]:
    return _page(_shelves(context.store)[body.shelf], body.skip, context.say)


def download(context: Context, body: Body) -> Download:
    texts = []
    for game in _shelves(context.store)["ended"]:
        context.give_way()
        texts.append(game_transcript(game.result.game))
    return Download("qwixx-games.txt", "\n".join(texts).encode(), {})


def _shelves(store: Store) -> dict[Shelf, list[KeptGame]]:
    """Each shelf's games, the oldest first."""
    games = list(store.games.values())  # a copy, as a server adds games meanwhile
    games.sort(key=lambda game: game.date)
    return {
        "ended": [game for game in games if game.ended and not game.discarded],
        "open": [game for game in games if not game.is_closed],
        "discarded": [game for game in games if game.discarded],
    }


def _page(games: Sequence[KeptGame], skip: int, say: Locale) -> list[Json]:
    """The newest first."""
    return [_card(game, say) for game in islice(reversed(games), skip, skip + _GAMES_ON_A_PAGE)]


def _card(game: KeptGame, say: Locale) -> Json:
    if not game.ended:  # its totals may be hidden
        return summary(game, say) | {"left_out": False, "ranking": []}
    return summary(game, say) | {
        "left_out": bool(reasons_to_leave_out(game.result)),
        "ranking": [(sheet.name, sheet.total) for _, sheet in game.result.ranking],
    }


def _league_view(league: League, say: Locale) -> Json:
    return {
        "title": pad_label(league.edition, league.rules, say),
        "lines": [
            (p.rank, p.player, p.games, p.wins, say.format_field(p.average, "decimal"), p.best)
            for p in league.players
        ],
    }
