"""The routes that keep games. Each runs to its end before the next, so none needs a lock."""

import asyncio
import datetime
from collections.abc import Callable
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from qwixx_tools.catalog.editions import load_edition, load_pad
from qwixx_tools.keeper import views
from qwixx_tools.keeper.games import KeptGame, Seat, Visitor
from qwixx_tools.keeper.spot_ids import spot_named
from qwixx_tools.keeper.store import Store
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.web.requests import (
    ChangeRequest,
    DiscardRequest,
    EndRequest,
    JoinRequest,
    KeepRequest,
    MoveRequest,
    PaperRequest,
    StartRequest,
    parsed,
    words_for,
)

MOST_GAMES = 20_000

_LONGEST_WAIT = 20  # seconds; phones and routers drop a request that stays silent much longer


def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


class GameRoutes:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._changed: dict[int, asyncio.Event] = {}

    def game(self, request: Request) -> KeptGame:
        if not (game := self.store.games.get(request.path_params["game"])):
            raise InputError(Problem("gone"))
        return game

    async def open_games(self, request: Request) -> Response:
        games = [game for game in self.store.games.values() if not game.is_closed]
        return JSONResponse([views.summary(game, words_for(request)) for game in games[:-21:-1]])

    async def watch(self, request: Request) -> Response:
        """With ?after=VERSION, the answer waits until there is something newer."""
        game = self.game(request)
        if request.query_params.get("after") == str(game.version):
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._changed.setdefault(game.id, asyncio.Event()).wait()
        return self._view(self.game(request), request)

    async def start(self, request: Request) -> Response:
        body = await parsed(request, StartRequest)
        # A fresh shuffle is settled now, so that everyone who joins gets the same one.
        first, *letters = load_pad(body.edition)
        game = self._new_game(
            request, body.edition if letters else first.name, body, body.hide_totals
        )
        for name in body.players:
            game.sit_down(name, _visitor(request))
        return self._change(game, request, body, lambda: None)

    async def join(self, request: Request) -> Response:
        body, game = await parsed(request, JoinRequest), self.game(request)
        return self._change(
            game, request, body, lambda: game.sit_down(body.name, _visitor(request))
        )

    async def move(self, request: Request) -> Response:
        body, game = await parsed(request, MoveRequest), self.game(request)
        return self._change(game, request, body, lambda: _make(body, game, _visitor(request)))

    async def end(self, request: Request) -> Response:
        body, game = await parsed(request, EndRequest), self.game(request)

        def settle() -> None:
            game.require_host(_visitor(request))
            if game.on_paper or not game.seats:
                raise InputError(Problem("ended" if game.seats else "nobody"))
            game.ended = body.ended

        return self._change(game, request, body, settle)

    async def discard(self, request: Request) -> Response:
        body, game = await parsed(request, DiscardRequest), self.game(request)

        def settle() -> None:
            game.require_host(_visitor(request))
            game.discarded = body.discarded

        return self._change(game, request, body, settle)

    async def check_paper(self, request: Request) -> Response:
        body = await parsed(request, PaperRequest)
        result = self._paper_game(request, body).result()
        return JSONResponse(views.result_view(result, words_for(request)))

    async def keep_paper(self, request: Request) -> Response:
        body = await parsed(request, KeepRequest)
        game = self._paper_game(request, body)
        if not all(seat.name for seat in game.seats):
            raise InputError(Problem("no_name"))
        return self._change(game, request, body, lambda: None)

    async def history(self, request: Request) -> Response:
        return JSONResponse(views.history_view(self._ended(), words_for(request)))

    async def transcripts(self, request: Request) -> Response:
        text = "\n".join(game_transcript(game.result().game) for game in self._ended())
        saved_as = {"content-disposition": 'attachment; filename="qwixx-games.txt"'}
        return Response(text, media_type="text/plain", headers=saved_as)

    def _ended(self) -> list[KeptGame]:
        return [game for game in self.store.games.values() if game.ended and not game.discarded]

    def _new_game(
        self, request: Request, pad: str, body: StartRequest | PaperRequest, hide: bool = False
    ) -> KeptGame:
        number, on_paper = max(self.store.games, default=0) + 1, isinstance(body, PaperRequest)
        device, today = _visitor(request).device, datetime.date.today()
        return KeptGame(number, today, pad, body.rules, hide, on_paper, device, ended=on_paper)

    def _paper_game(self, request: Request, body: PaperRequest) -> KeptGame:
        editions = [load_edition(sheet.edition, None) for sheet in body.sheets]
        game = self._new_game(request, editions[0].name, body)
        for number, (sheet, edition) in enumerate(zip(body.sheets, editions, strict=True), 1):
            crosses = tuple(spot_named(edition, name) for name in dict.fromkeys(sheet.crossed))
            game.seats.append(Seat(number, sheet.name, edition, (), game.device, crosses))
        return game

    def _change(
        self, game: KeptGame, request: Request, body: ChangeRequest, do: Callable[[], None]
    ) -> Response:
        """Do it once, however often the same request arrives."""
        name = f"{_visitor(request).device[:12]}:{body.request}"
        if done := self.store.answered(name):
            return self._view(done, request)
        if game.id > MOST_GAMES:
            raise InputError(Problem("too_many_games", most=MOST_GAMES))
        with self.store.changing(game, name):
            do()
        if waiting := self._changed.pop(game.id, None):
            waiting.set()
        return self._view(game, request)

    def _view(self, game: KeptGame, request: Request) -> Response:
        return JSONResponse(views.game_view(game, _visitor(request), words_for(request)))


def _make(move: MoveRequest, game: KeptGame, visitor: Visitor) -> None:
    seat = game.seat_to_change(move.seat, visitor)
    if move.action == "undo":
        seat.crosses = seat.crosses[:-1]
    elif move.action == "leave":
        game.leave(seat)
    elif move.action == "mend":
        game.require_host(visitor)
        game.mend(seat, spot_named(seat.edition, move.spot))
    else:
        game.cross(seat, spot_named(seat.edition, move.spot))
