"""Who sits at a game: joining, leaving, and coming back on another device."""

from dataclasses import replace

from qwixx_tools.catalog.editions import load_pad
from qwixx_tools.keeper.crosses import Figures, with_figures
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.protocol import MOST_PLAYERS, Key, Name
from qwixx_tools.layout.deal import deal
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import same_player


def join(game: KeptGame, visitor: Visitor, name: Name) -> KeptGame:
    game.require_open()
    return sit_down(game, name, visitor.device)


def sit_down(game: KeptGame, name: str, device: str) -> KeptGame:
    number = max((seat.id for seat in game.all_seats), default=0) + 1
    return with_player(game, KeptSeat(number, name, *dealt(game, number), device))


def dealt(game: KeptGame, seat: int) -> tuple[Edition, tuple[int, ...]]:
    """Each round starts one further on, so that nobody keeps the same sheet all evening."""
    turn = seat if game.on_paper else seat + game.round - 1
    edition, lucky_numbers, *_ = deal(load_pad(game.pad), [], turn, None)[-1]
    return edition, lucky_numbers if lucky_numbers and not game.on_paper else ()


def with_player(game: KeptGame, player: KeptSeat) -> KeptGame:
    """Who is new, back again or renamed."""
    others = [seat for seat in game.seats if seat.id != player.id]
    if others == game.seats and len(others) >= MOST_PLAYERS:
        raise InputError(Problem("full", most=MOST_PLAYERS))
    if not player.name:
        raise InputError(Problem("no_name"))
    if any(same_player(seat.name) == same_player(player.name) for seat in others):
        raise InputError(Problem("name_taken"))
    return game.with_seats(player)


def add_sheet(game: KeptGame, visitor: Visitor, name: Name, form: Figures) -> KeptGame:
    """Of a player who was forgotten."""
    game.require_host(visitor)
    game.require_ended()
    if form.total is None and form.counts is None:
        raise InputError(Problem("no_figures"))
    if game.imported and game.imported.missing:
        game = replace(game, imported=game.imported._replace(missing=game.imported.missing - 1))
    last = game.all_seats[-1]
    player = KeptSeat(last.id + 1, name, last.edition, (), game.device)
    return with_player(game, with_figures(player, form))


def leave(game: KeptGame, visitor: Visitor, seat: int) -> KeptGame:
    """The sheet stays in the store, so that it can be put back."""
    player = _player_to_change(game, visitor, seat)
    if game.ended and game.seats == [player]:
        raise InputError(Problem("last_sheet"))
    if not game.ended and (player.crosses or player.written):
        raise InputError(Problem("has_crosses"))
    return game.with_seats(player._replace(removed=True, claimed_by=""))


def come_back(game: KeptGame, visitor: Visitor, seat: int) -> KeptGame:
    player = _player_to_change(game, visitor, seat, even_if_removed=True)
    return with_player(game, player._replace(removed=False))


def rename(game: KeptGame, visitor: Visitor, seat: int, name: Name) -> KeptGame:
    # Undoing an earlier renaming must not undo this one.
    player = _player_to_change(game, visitor, seat)._replace(name=name, former_names=())
    return with_player(game, player)


def _player_to_change(
    game: KeptGame, visitor: Visitor, seat: int, even_if_removed: bool = False
) -> KeptSeat:
    """Once a game is closed, only its host says who played."""
    if game.is_closed:
        game.require_host(visitor)
    return game.seat_to_change(seat, visitor, even_if_removed)


def claim_seat(game: KeptGame, visitor: Visitor, seat: int) -> KeptGame:
    """A host takes the seat at once. Anyone else waits for permission."""
    player = game.seat(seat)
    if game.may_change(player, visitor):
        return game.with_seats(player._replace(device=visitor.device, claimed_by=""))
    return game.with_seats(player._replace(claimed_by=_first_to_ask(player.claimed_by, visitor)))


def claim_hosting(game: KeptGame, visitor: Visitor) -> KeptGame:
    game.require_open()
    return replace(game, host_claimed_by=_first_to_ask(game.host_claimed_by, visitor))


def _first_to_ask(waiting: str, visitor: Visitor) -> str:
    """One request at a time, so that a Yes goes to the device that it was meant for."""
    if waiting not in ("", visitor.device):
        raise InputError(Problem("asked_already"))
    return visitor.device


def claim_id(claimed_by: str) -> str:
    """An answer names the claim that it is for, as that may have been withdrawn since."""
    return claimed_by[:8]


def answer_claim(game: KeptGame, visitor: Visitor, seat: int, claim: Key, allow: bool) -> KeptGame:
    player = game.seat_to_change(seat, visitor)
    if not claim or claim != claim_id(player.claimed_by):
        return game
    device = player.claimed_by if allow else player.device
    return game.with_seats(player._replace(device=device, claimed_by=""))


def may_confirm_host(game: KeptGame, visitor: Visitor) -> bool:
    """Any other player may, as the host's own browser may be gone."""
    return visitor.device != game.host_claimed_by and game.has_player_or_host(visitor)


def answer_hosting(game: KeptGame, visitor: Visitor, claim: Key, allow: bool) -> KeptGame:
    """The sheets on the host's device move with the host."""
    if not may_confirm_host(game, visitor):
        raise InputError(Problem("host_only"))
    old, new = game.device, game.host_claimed_by
    if not claim or claim != claim_id(new):
        return game
    if not allow:
        return replace(game, host_claimed_by="")
    moved = (seat._replace(device=new) for seat in game.all_seats if seat.device == old)
    return withdraw_claims(replace(game, device=new).with_seats(*moved), Visitor(new, False))


def withdraw_claims(game: KeptGame, visitor: Visitor) -> KeptGame:
    if game.host_claimed_by == visitor.device:
        game = replace(game, host_claimed_by="")
    asked_for = (seat for seat in game.all_seats if seat.claimed_by == visitor.device)
    return game.with_seats(*(seat._replace(claimed_by="") for seat in asked_for))
