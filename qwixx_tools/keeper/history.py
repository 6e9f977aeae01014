"""Past games and their standings. Long jobs yield between games, so that taps need not wait."""

from collections.abc import Generator, Iterable, Sequence
from operator import attrgetter
from typing import Literal

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.keeper.views import summary
from qwixx_tools.league.lookalikes import similar_among
from qwixx_tools.league.standings import League, Ledger
from qwixx_tools.reports.json_report import Json
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.words.locales import Locale

Shelf = Literal["ended", "open", "discarded"]

_A_PAGE = 200


def shelved(games: Iterable[KeptGame]) -> Generator[None, None, dict[Shelf, list[KeptGame]]]:
    """Each shelf's games, the oldest first."""
    shelves: dict[Shelf, list[KeptGame]] = {"ended": [], "open": [], "discarded": []}
    for game in games:
        shelves["discarded" if game.discarded else "ended" if game.ended else "open"].append(game)
        yield
    for shelf in shelves.values():
        shelf.sort(key=attrgetter("date"))
    return shelves


def history_view(games: Iterable[KeptGame], say: Locale) -> Generator[None, None, Json]:
    shelves, ledger, tables = (yield from shelved(games)), Ledger(), dict[str, set[int]]()
    for game in shelves["ended"]:
        if not game.record.left_out:
            ledger.add(game.record.played)
            for played in game.record.played:
                tables.setdefault(same_player(played.player or ""), set()).add(game.id)
        yield
    leagues = ledger.leagues()
    players = {line.player for league in leagues for line in league.players}
    return {
        "games": (yield from _page(shelves["ended"], 0, say)),
        "counts": {shelf: len(games) for shelf, games in shelves.items()},
        "leagues": [_league_view(league, say) for league in leagues],
        "similar": similar_among(players, tables),
    }


def shelf_view(
    games: Iterable[KeptGame], shelf: Shelf, skip: int, say: Locale
) -> Generator[None, None, list[Json]]:
    return (yield from _page((yield from shelved(games))[shelf], skip, say))


def transcripts(games: Iterable[KeptGame]) -> Generator[None, None, str]:
    texts = []
    for game in (yield from shelved(games))["ended"]:
        texts.append(game_transcript(game.as_played()))
        yield
    return "\n".join(texts)


def _page(games: Sequence[KeptGame], skip: int, say: Locale) -> Generator[None, None, list[Json]]:
    """The newest first. A game that is still on does not give its totals away."""
    listed = []
    for game in games[::-1][skip : skip + _A_PAGE]:
        played = game.record.played if game.ended else ()
        ranking = [(one.player, one.total) for one in sorted(played, key=lambda one: -one.total)]
        left_out = game.ended and game.record.left_out
        listed.append(summary(game, say) | {"left_out": left_out, "ranking": ranking})
        yield
    return listed


def _league_view(league: League, say: Locale) -> Json:
    return {
        "title": pad_label(league.edition, league.rules, say),
        "lines": [
            (p.rank, p.player, p.games, p.wins, say.format_field(p.average, "decimal"), p.best)
            for p in league.players
        ],
    }
