"""Saving each change once, however often it is asked for, and telling the phones that wait."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.views import game_view
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.web.requests import ChangeRequest, visitor_of, words_for

MOST_GAMES = 30_000

_LONGEST_WAIT = 20  # seconds; phones and routers drop a request that stays silent much longer


class Changes:
    """A change runs to its end before the next begins, so none needs a lock."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._changed: dict[int, asyncio.Event] = {}  # by evening, as each game shows the others

    def game(self, request: Request, key: str = "") -> KeptGame:
        game = self.store.games.get(request.path_params["game"])
        if key and (not game or game.key != key):
            raise InputError(Problem("other_game"))
        if not game:
            raise InputError(Problem("gone"))
        return game

    def make(
        self, request: Request, body: ChangeRequest, change: Callable[[], Sequence[KeptGame]]
    ) -> Response:
        """Answers with the first of the games that `change` gives."""
        if done := self.store.answered(_name(request, body)):
            return self.view(done, request)
        games = change()
        if games[0].id > MOST_GAMES:
            raise InputError(Problem("too_many_games", most=MOST_GAMES))
        self.save(games, request, body)
        return self.view(self.store.games[games[0].id], request)

    def save(self, games: Sequence[KeptGame], request: Request, body: ChangeRequest) -> None:
        self.store.save(games, _name(request, body))
        for game in games:
            if waiting := self._changed.pop(game.evening, None):
                waiting.set()

    async def wait_for(self, game: KeptGame) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                await self._changed.setdefault(game.evening, asyncio.Event()).wait()

    def view(self, game: KeptGame, request: Request) -> Response:
        evening = self.store.evening_of(game)
        return JSONResponse(game_view(game, evening, visitor_of(request), words_for(request)))


def _name(request: Request, body: ChangeRequest) -> str:
    return f"{visitor_of(request).device[:12]}:{body.request}"
