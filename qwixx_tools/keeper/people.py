"""Who sits at a game: joining, leaving, coming back on another device, and staying for the next."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from qwixx_tools.catalog.editions import load_pad
from qwixx_tools.keeper import bodies
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.spot_ids import spots_by_id
from qwixx_tools.layout.deal import deal
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import same_player


def join(game: KeptGame, body: bodies.Join, visitor: Visitor) -> KeptGame:
    return sit_down(game, body.name, visitor.device)


def sit_down(game: KeptGame, name: str, device: str) -> KeptGame:
    game.require_open()
    check_room(game, name)
    number = max((seat.id for seat in game.all_seats), default=0) + 1
    edition, lucky_numbers = _dealt(game, number)
    return game.with_seats(KeptSeat(number, name, edition, lucky_numbers, device))


def with_seed(pad: str) -> str:
    """A fresh shuffle gets its seed now, so that everyone who joins has the same one."""
    editions = load_pad(pad)
    return pad if len(editions) > 1 else editions[0].name


def deal_anew(game: KeptGame, pad: str) -> KeptGame:
    """From another pad. Paper sheets keep what is written on them."""
    game = replace(game, pad=pad)
    for seat in game.all_seats:
        edition, lucky_numbers = _dealt(game, seat.id)
        if seat.written and seat.written.rows and not seat.has_boxes and edition.needs_boxes:
            raise InputError(Problem("only_counts"))
        if not set(seat.crosses) <= set(spots_by_id(edition).values()):
            raise InputError(Problem("box_missing", name=seat.name))
        game = game.with_seats(
            seat._replace(edition=edition, lucky_numbers=() if game.on_paper else lucky_numbers)
        )
    return game


def _dealt(game: KeptGame, seat: int) -> tuple[Edition, tuple[int, ...]]:
    """Each round starts one further on, so that nobody keeps the same sheet all evening."""
    turn = seat if game.on_paper else seat + game.round - 1
    edition, lucky_numbers, *_ = deal(load_pad(game.pad), [], turn, None)[-1]
    return edition, lucky_numbers or ()


def leave(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor)
    game.require_open()
    if seat.crosses or seat.written:
        raise InputError(Problem("has_crosses"))
    return game.with_seats(seat._replace(removed=True, claimed_by=""))


def come_back(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor, even_if_removed=True)
    game.require_open()
    if seat.removed:
        check_room(game, seat.name)
    return game.with_seats(seat._replace(removed=False))


def rename(game: KeptGame, body: bodies.Rename, visitor: Visitor) -> KeptGame:
    if game.is_closed:
        game.require_host(visitor)
    # Undoing an earlier renaming must not undo this one.
    seat = game.seat_to_change(body.seat, visitor)._replace(former_names=())
    return with_name(game, seat, body.name)


def with_name(game: KeptGame, seat: KeptSeat, name: str) -> KeptGame:
    _check_name(name, (other for other in game.seats if other.id != seat.id))
    return game.with_seats(seat._replace(name=name))


def claim(game: KeptGame, body: bodies.SeatChange, visitor: Visitor) -> KeptGame:
    """A host takes the seat at once. Anyone else waits for permission."""
    seat = game.seat(body.seat)
    if seat.device == visitor.device or game.is_hosted_by(visitor):
        return game.with_seats(seat._replace(device=visitor.device, claimed_by=""))
    return game.with_seats(seat._replace(claimed_by=_first_to_ask(seat.claimed_by, visitor)))


def _first_to_ask(waiting: str, visitor: Visitor) -> str:
    """One request at a time, so that a Yes goes to the device that it was meant for."""
    if waiting not in ("", visitor.device):
        raise InputError(Problem("asked_already"))
    return visitor.device


def claim_id(claimed_by: str) -> str:
    """An answer names the claim that it is for, as that may have been withdrawn since."""
    return claimed_by[:8]


def answer_claim(game: KeptGame, body: bodies.AnswerClaim, visitor: Visitor) -> KeptGame:
    seat = game.seat_to_change(body.seat, visitor)
    if not body.claim or body.claim != claim_id(seat.claimed_by):
        return game
    device = seat.claimed_by if body.allow else seat.device
    return game.with_seats(seat._replace(device=device, claimed_by=""))


def claim_hosting(game: KeptGame, body: bodies.GameChange, visitor: Visitor) -> KeptGame:
    game.require_open()
    return replace(game, host_claimed_by=_first_to_ask(game.host_claimed_by, visitor))


def may_confirm_host(game: KeptGame, visitor: Visitor) -> bool:
    """Any other player may, as the host's own browser may be gone."""
    plays = any(seat.device == visitor.device for seat in game.seats)
    return visitor.device != game.host_claimed_by and (plays or game.is_hosted_by(visitor))


def answer_hosting(game: KeptGame, body: bodies.AnswerHosting, visitor: Visitor) -> KeptGame:
    """The sheets on the host's device move with the host."""
    if not may_confirm_host(game, visitor):
        raise InputError(Problem("host_only"))
    old, new = game.device, game.host_claimed_by
    if not body.claim or body.claim != claim_id(new):
        return game
    game = replace(game, host_claimed_by="")
    if not body.allow:
        return game
    moved = (seat._replace(device=new) for seat in game.all_seats if seat.device == old)
    return _without_claims_of(replace(game, device=new).with_seats(*moved), new)


def withdraw_claims(game: KeptGame, body: bodies.GameChange, visitor: Visitor) -> KeptGame:
    return _without_claims_of(game, visitor.device)


def _without_claims_of(game: KeptGame, device: str) -> KeptGame:
    if game.host_claimed_by == device:
        game = replace(game, host_claimed_by="")
    asked_for = (seat for seat in game.all_seats if seat.claimed_by == device)
    return game.with_seats(*(seat._replace(claimed_by="") for seat in asked_for))


def next_game(last: KeptGame, number: int) -> KeptGame:
    """The same people on the same devices, with the same edition, host, coach and dice."""
    game = KeptGame(
        number,
        datetime.date.today(),
        last.pad,
        last.rules,
        hide_totals=last.hide_totals,
        has_coach=last.has_coach,
        rolls=None if last.rolls is None else (),
        device=last.device,
        evening=last.evening,
        round=last.round + 1,
    )
    for seat in last.seats:
        game = sit_down(game, seat.name, seat.device)
    return game


def check_room(game: KeptGame, name: str) -> None:
    if len(game.seats) >= bodies.MOST_PLAYERS:
        raise InputError(Problem("full", most=bodies.MOST_PLAYERS))
    _check_name(name, game.seats)


def _check_name(name: str, others: Iterable[KeptSeat]) -> None:
    if not name:
        raise InputError(Problem("no_name"))
    if any(same_player(seat.name) == same_player(name) for seat in others):
        raise InputError(Problem("name_taken"))
