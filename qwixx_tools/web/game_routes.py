"""The routes that start, watch and change one game."""

import datetime
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qwixx_tools.catalog.editions import load_edition, load_pad
from qwixx_tools.keeper import crosses, people, views
from qwixx_tools.keeper.coaching import advice_view
from qwixx_tools.keeper.games import KeptGame, Seat, Visitor
from qwixx_tools.keeper.spot_ids import spot_named
from qwixx_tools.play.moves import Roll
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.web import requests
from qwixx_tools.web.changes import Changes
from qwixx_tools.web.requests import parsed, visitor_of, words_for

_B = TypeVar("_B", bound=requests.ChangeRequest)


class GameRoutes:
    def __init__(self, changes: Changes) -> None:
        self.changes, self.store = changes, changes.store

    def routes(self) -> list[Route]:
        game = "/api/games/{game:int}"
        return [
            Route(f"{game}/moves", self._edit(requests.MoveRequest, _move), methods=["POST"]),
            Route(game, self.watch),
            *(
                Route(path, endpoint, methods=["POST"])
                for path, endpoint in {
                    f"{game}/players": self._edit(requests.JoinRequest, _join),
                    f"{game}/name": self._edit(requests.RenameRequest, _rename),
                    f"{game}/claim": self._edit(requests.SeatRequest, _claim),
                    f"{game}/answer": self._edit(requests.AnswerRequest, _answer),
                    f"{game}/counts": self._edit(requests.CountsRequest, _count),
                    f"{game}/date": self._edit(requests.DateRequest, _date),
                    f"{game}/edition": self._edit(requests.EditionRequest, _edition),
                    f"{game}/end": self._edit(requests.EndRequest, _end),
                    f"{game}/discard": self._edit(requests.DiscardRequest, _discard),
                    f"{game}/coach": self._edit(requests.CoachRequest, _coach),
                    f"{game}/advice": self.advice,
                    f"{game}/again": self.again,
                    "/api/games": self.start,
                    "/api/paper": self.check_paper,
                    "/api/paper/keep": self.keep_paper,
                }.items()
            ),
        ]

    async def watch(self, request: Request) -> Response:
        """With ?after=VERSION, the answer waits until there is something newer."""
        game = self.changes.game(request)
        if request.query_params.get("after") == str(game.version):
            await self.changes.wait_for(game)
        return self.changes.view(self.changes.game(request), request)

    async def start(self, request: Request) -> Response:
        body = await parsed(request, requests.StartRequest)

        def started() -> list[KeptGame]:
            game = self._new_game(request, _settled(body.edition), body.rules)
            for name in body.players:
                game = people.sit_down(game, name, game.device)
            return [replace(game, hide_totals=body.hide_totals)]

        return self.changes.make(request, body, started)

    async def again(self, request: Request) -> Response:
        """Whoever taps second joins the game that the first has started."""
        body, visitor = await parsed(request, requests.ChangeRequest), visitor_of(request)

        def following() -> list[KeptGame]:
            game = self.changes.game(request, body.game_key)
            if all(seat.device != visitor.device for seat in game.seats):
                game.require_host(visitor)
            if not game.ended:
                raise InputError(Problem("not_ended"))
            later = [other for other in self.store.evening_of(game) if other.id > game.id]
            # Each game at which a phone may wait gets a new version, so that none misses this.
            waited_at = [game, *self.store.discarded_after(game)]
            return later[-1:] or [people.next_game(game, self.store.next_id()), *waited_at]

        return self.changes.make(request, body, following)

    async def advice(self, request: Request) -> Response:
        body = await parsed(request, requests.AdviceRequest)
        game = self.changes.game(request, body.game_key)
        seat, roll = (
            game.seat_to_change(body.seat, visitor_of(request)),
            Roll(body.white, {str(c): face for c, face in body.colored.items()}),
        )
        # Solitaire has to be solved the first time, and other tables must not wait for that.
        return JSONResponse(
            await run_in_threadpool(advice_view, game, seat, roll, words_for(request))
        )

    async def check_paper(self, request: Request) -> Response:
        body = await parsed(request, requests.PaperRequest)
        result = self._paper_game(request, body).result()
        return JSONResponse(views.result_view(result, words_for(request)))

    async def keep_paper(self, request: Request) -> Response:
        body = await parsed(request, requests.KeepRequest)

        def kept() -> list[KeptGame]:
            game = self._paper_game(request, body)
            if not all(seat.name for seat in game.seats):
                raise InputError(Problem("no_name"))
            earlier = reversed(self.store.games.values()) if body.after else ()
            last = next((other for other in earlier if other.key == body.after), None)
            return [replace(game, evening=last.evening, round=last.round + 1) if last else game]

        return self.changes.make(request, body, kept)

    def _edit(
        self, model: type[_B], change: Callable[[KeptGame, _B, Visitor], KeptGame]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            body = await parsed(request, model)
            game = self.changes.game(request, body.game_key)
            return self.changes.make(
                request, body, lambda: [change(game, body, visitor_of(request))]
            )

        return endpoint

    def _new_game(self, request: Request, pad: str, rules: Rules) -> KeptGame:
        number, device = self.store.next_id(), visitor_of(request).device
        return KeptGame(number, datetime.date.today(), pad, rules, False, False, device, number)

    def _paper_game(self, request: Request, body: requests.PaperRequest) -> KeptGame:
        seats = []
        for number, sheet in enumerate(body.sheets, 1):
            edition, device = load_edition(sheet.edition, None), visitor_of(request).device
            crossed = tuple(spot_named(edition, name) for name in dict.fromkeys(sheet.crossed))
            seat = Seat(number, sheet.name, edition, (), device, crossed)
            seats.append(_counted(seat, sheet.counts) if sheet.counts else seat)
        game = self._new_game(request, seats[0].edition.name, body.rules)
        return replace(game, on_paper=True, ended=True, all_seats=tuple(seats))


def _move(game: KeptGame, move: requests.MoveRequest, visitor: Visitor) -> KeptGame:
    action = move.action
    seat = game.seat_to_change(move.seat, visitor, even_if_removed=action == "return")
    was_in_time = move.seen_locks is not None and action in ("cross", "take-back")
    if action not in ("mend-in", "mend-out") and (game.on_paper or not was_in_time):
        game.require_open()
    if action == "undo":
        return game.with_seats(seat._replace(crosses=seat.crosses[:-1]))
    if action == "leave":
        return game.with_seats(people.leave(seat))
    if action == "return":
        return game.with_seats(people.come_back(game, seat))
    if action.startswith("mend"):
        game.require_host(visitor)
    spot = spot_named(seat.edition, move.spot)
    if action == "cross":
        return game.with_seats(crosses.cross(game, seat, spot, move.seen_locks))
    if action == "take-back" or (action == "mend" and spot in seat.crosses):
        return game.with_seats(crosses.without(seat, spot))
    if seat.counts:
        raise InputError(Problem("only_counts"))
    if action == "mend-out":
        return game.with_seats(crosses.mend_out(game, seat, spot, move.anyway))
    return game.with_seats(crosses.mend_in(game, seat, spot))


def _join(game: KeptGame, body: requests.JoinRequest, visitor: Visitor) -> KeptGame:
    return people.sit_down(game, body.name, visitor.device)


def _rename(game: KeptGame, body: requests.RenameRequest, visitor: Visitor) -> KeptGame:
    if game.is_closed:
        game.require_host(visitor)
    return game.with_seats(people.rename(game, game.seat_to_change(body.seat, visitor), body.name))


def _claim(game: KeptGame, body: requests.SeatRequest, visitor: Visitor) -> KeptGame:
    return game.with_seats(people.claim(game, game.seat(body.seat), visitor))


def _answer(game: KeptGame, body: requests.AnswerRequest, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor)
    return game.with_seats(people.answer_claim(seat, body.claim, body.allow))


def _count(game: KeptGame, body: requests.CountsRequest, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if not (seat := game.seat(body.seat)).counts:
        raise InputError(Problem("only_boxes"))
    return game.with_seats(_counted(seat, body.counts))


def _counted(seat: Seat, counts: requests.Counts) -> Seat:
    if seat.edition.needs_boxes:
        raise InputError(Problem("only_boxes"))
    return seat._replace(crosses=(), counts=counts)


def _date(game: KeptGame, body: requests.DateRequest, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if not 2000 <= body.date.year <= datetime.date.today().year + 1:
        raise InputError(Problem("odd_year", year=body.date.year))
    return replace(game, date=body.date)


def _settled(pad: str) -> str:
    """A fresh shuffle gets its seed now, so that everyone who joins has the same one."""
    first, *letters = load_pad(pad)
    return pad if letters else first.name


def _edition(game: KeptGame, body: requests.EditionRequest, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    if not game.on_paper and any(seat.crosses for seat in game.all_seats):
        raise InputError(Problem("has_begun"))
    game = replace(game, rules=body.rules)
    return people.deal_anew(game, _settled(body.edition)) if body.edition else game


def _end(game: KeptGame, body: requests.EndRequest, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    return game.with_end(body.ended)


def _coach(game: KeptGame, body: requests.CoachRequest, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    return replace(game, has_coach=body.allowed)


def _discard(game: KeptGame, body: requests.DiscardRequest, visitor: Visitor) -> KeptGame:
    game.require_host(visitor)
    return replace(game, discarded=body.discarded, ended_at=time.time())
