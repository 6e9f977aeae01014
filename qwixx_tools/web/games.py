"""The routes that keep games. Each runs to its end before the next, so none needs a lock."""

import asyncio
import datetime
from collections.abc import Callable
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from qwixx_tools.formats.reports.transcripts import game_transcript
from qwixx_tools.formats.templates.editions import load_edition, load_pad
from qwixx_tools.layout.deal import deal
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.web import views
from qwixx_tools.web.asking import (
    Change,
    Discard,
    End,
    Join,
    Keep,
    Move,
    Paper,
    Start,
    asked,
    spot_named,
    words_for,
)
from qwixx_tools.web.store import Store
from qwixx_tools.web.tables import MOST_PLAYERS, Refusal, Seat, Table, Visitor

MOST_GAMES = 20_000

_LONGEST_WAIT = 20  # seconds; phones and routers drop a request that stays silent much longer


def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


class Games:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._changed: dict[int, asyncio.Event] = {}

    def table(self, request: Request) -> Table:
        if not (table := self.store.tables.get(request.path_params["game"])):
            raise Refusal(404, "refused.gone")
        return table

    async def open_games(self, request: Request) -> Response:
        tables = [table for table in self.store.tables.values() if not table.is_closed]
        return JSONResponse([views.summary(table, words_for(request)) for table in tables[:-21:-1]])

    async def watch(self, request: Request) -> Response:
        """With ?after=VERSION, the answer waits until there is something newer."""
        table = self.table(request)
        if request.query_params.get("after") == str(table.version):
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._changed.setdefault(table.id, asyncio.Event()).wait()
        return self._view(self.table(request), request)

    async def start(self, request: Request) -> Response:
        ask = await asked(request, Start)
        # A fresh shuffle is settled now, so that everyone who joins gets the same one.
        first, *letters = load_pad(ask.edition)
        table = self._new_table(
            request, ask.edition if letters else first.name, ask, ask.hide_totals
        )
        for name in ask.players:
            _sit_down(table, name, _visitor(request))
        return self._change(table, request, ask, lambda: None)

    async def join(self, request: Request) -> Response:
        ask, table = await asked(request, Join), self.table(request)
        return self._change(
            table, request, ask, lambda: _sit_down(table, ask.name, _visitor(request))
        )

    async def move(self, request: Request) -> Response:
        ask, table = await asked(request, Move), self.table(request)
        return self._change(table, request, ask, lambda: _make(ask, table, _visitor(request)))

    async def end(self, request: Request) -> Response:
        ask, table = await asked(request, End), self.table(request)

        def settle() -> None:
            table.require_host(_visitor(request))
            if table.on_paper or not table.seats:
                raise Refusal(409, "refused.ended" if table.seats else "refused.nobody")
            table.ended = ask.ended

        return self._change(table, request, ask, settle)

    async def discard(self, request: Request) -> Response:
        ask, table = await asked(request, Discard), self.table(request)

        def settle() -> None:
            table.require_host(_visitor(request))
            table.discarded = ask.discarded

        return self._change(table, request, ask, settle)

    async def check_paper(self, request: Request) -> Response:
        ask = await asked(request, Paper)
        result = self._paper_table(request, ask).result()
        return JSONResponse(views.result_view(result, words_for(request)))

    async def keep_paper(self, request: Request) -> Response:
        ask = await asked(request, Keep)
        table = self._paper_table(request, ask)
        if not all(seat.name for seat in table.seats):
            raise Refusal(400, "refused.no_name")
        return self._change(table, request, ask, lambda: None)

    async def history(self, request: Request) -> Response:
        return JSONResponse(views.history_view(self._ended(), words_for(request)))

    async def transcripts(self, request: Request) -> Response:
        text = "\n".join(game_transcript(table.result().game) for table in self._ended())
        saved_as = {"content-disposition": 'attachment; filename="qwixx-games.txt"'}
        return Response(text, media_type="text/plain", headers=saved_as)

    def _ended(self) -> list[Table]:
        return [
            table for table in self.store.tables.values() if table.ended and not table.discarded
        ]

    def _new_table(
        self, request: Request, pad: str, ask: Start | Paper, hide: bool = False
    ) -> Table:
        number, on_paper = max(self.store.tables, default=0) + 1, isinstance(ask, Paper)
        device, today = _visitor(request).device, datetime.date.today()
        return Table(number, today, pad, ask.rules, hide, on_paper, device, ended=on_paper)

    def _paper_table(self, request: Request, ask: Paper) -> Table:
        editions = [load_edition(sheet.edition, None) for sheet in ask.sheets]
        table = self._new_table(request, editions[0].name, ask)
        for number, (sheet, edition) in enumerate(zip(ask.sheets, editions, strict=True), 1):
            crosses = tuple(spot_named(edition, name) for name in dict.fromkeys(sheet.crossed))
            table.seats.append(Seat(number, sheet.name, edition, (), table.device, crosses))
        return table

    def _change(
        self, table: Table, request: Request, ask: Change, do: Callable[[], None]
    ) -> Response:
        """Do it once, however often the same request arrives."""
        name = f"{_visitor(request).device[:12]}:{ask.request}"
        if done := self.store.answered(name):
            return self._view(done, request)
        if table.id > MOST_GAMES:
            raise Refusal(409, "refused.too_many_games", most=MOST_GAMES)
        with self.store.changing(table, name):
            do()
        if waiting := self._changed.pop(table.id, None):
            waiting.set()
        return self._view(table, request)

    def _view(self, table: Table, request: Request) -> Response:
        return JSONResponse(views.table_view(table, _visitor(request), words_for(request)))


def _sit_down(table: Table, name: str, visitor: Visitor) -> None:
    if table.is_closed:
        raise Refusal(409, "refused.ended")
    if len(table.seats) >= MOST_PLAYERS:
        raise Refusal(409, "refused.full", most=MOST_PLAYERS)
    if not name:
        raise Refusal(400, "refused.no_name")
    if any(same_player(seat.name) == same_player(name) for seat in table.seats):
        raise Refusal(409, "refused.name_taken")
    number = max((seat.id for seat in table.seats), default=0) + 1
    slip = deal(load_pad(table.pad), [], number, None)[-1]
    table.seats.append(Seat(number, name, slip.edition, slip.lucky_numbers or (), visitor.device))


def _make(move: Move, table: Table, visitor: Visitor) -> None:
    seat = table.seat_to_change(move.seat, visitor)
    if move.action == "undo":
        seat.crosses = seat.crosses[:-1]
    elif move.action == "leave":
        if seat.crosses:
            raise Refusal(409, "refused.has_crosses")
        table.seats.remove(seat)
    else:
        if move.action == "mend":
            table.require_host(visitor)
        spot = spot_named(seat.edition, move.spot)
        seat.crosses = table.crossing(seat, spot, mending=move.action == "mend")
