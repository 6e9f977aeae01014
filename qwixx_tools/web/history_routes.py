"""The routes over all games. They work in short stretches, between which taps are answered."""

import asyncio
import time
from collections.abc import Generator
from itertools import islice
from typing import TypeVar, get_args

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qwixx_tools.keeper import history, people, views
from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.web.changes import Changes
from qwixx_tools.web.requests import MergeRequest, parsed, visitor_of, words_for

_T = TypeVar("_T")
_STRETCH = 0.0005  # seconds
_ON_THE_FIRST_SCREEN = 20


class HistoryRoutes:
    def __init__(self, changes: Changes) -> None:
        self.changes, self.store = changes, changes.store

    def routes(self) -> list[Route]:
        return [
            Route("/api/games", self.open_games),
            Route("/api/history", self.standings),
            Route("/api/history/{shelf}", self.shelf),
            Route("/api/history.txt", self.transcripts),
            Route("/api/names", self.rename, methods=["POST"]),
        ]

    async def open_games(self, request: Request) -> Response:
        games = (g for g in reversed(self.store.games.values()) if not (g.ended or g.discarded))
        say = words_for(request)
        return JSONResponse([views.summary(g, say) for g in islice(games, _ON_THE_FIRST_SCREEN)])

    async def standings(self, request: Request) -> Response:
        view = history.history_view(self._games(), words_for(request))
        return JSONResponse(await _in_stretches(view))

    async def shelf(self, request: Request) -> Response:
        """With ?skip=N, those after the N newest."""
        shelf, skip = request.path_params["shelf"], request.query_params.get("skip", "0")[:9]
        if shelf not in get_args(history.Shelf) or not skip.isdecimal():
            raise InputError(Problem("gone"))
        view = history.shelf_view(self._games(), shelf, int(skip), words_for(request))
        return JSONResponse(await _in_stretches(view))

    async def transcripts(self, request: Request) -> Response:
        text = await _in_stretches(history.transcripts(self._games()))
        saved_as = {"content-disposition": 'attachment; filename="qwixx-games.txt"'}
        return Response(text, media_type="text/plain", headers=saved_as)

    async def rename(self, request: Request) -> Response:
        body = await parsed(request, MergeRequest)
        games, left = people.rename_everywhere(
            self._games(), body.old, body.new, visitor_of(request)
        )
        if games:
            self.changes.save(games, request, body)
        return JSONResponse({"changed": len(games), "left": left})

    def _games(self) -> list[KeptGame]:
        """As they are now, whatever changes while they are gone through."""
        return list(self.store.games.values())


async def _in_stretches(job: Generator[None, None, _T]) -> _T:
    """A thread would not do: it holds the interpreter for 5 ms each time a tap needs it."""
    try:
        while True:
            until = time.perf_counter() + _STRETCH
            while time.perf_counter() < until:
                next(job)
            await asyncio.sleep(0)
    except StopIteration as done:
        result: _T = done.value
        return result
