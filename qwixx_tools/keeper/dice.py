"""Dice on the screen, for a table that has none."""

from collections.abc import Iterator
from dataclasses import replace
from random import SystemRandom

from qwixx_tools.catalog.editions import load_pad
from qwixx_tools.keeper.games import KeptGame, KeptRoll, Visitor
from qwixx_tools.play.game import PlayedRoll, Position, roll_dice
from qwixx_tools.play.moves import Roll
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale, capital

_MOST_KEPT = 1000  # rolls


def set_dice(game: KeptGame, visitor: Visitor, on_screen: bool) -> KeptGame:
    game.require_host(visitor)
    game.require_open()
    return replace(game, rolls=(game.rolls or ()) if on_screen else None)


def roll(game: KeptGame, visitor: Visitor, seen: int) -> KeptGame:
    """After `seen` rolls, so that two phones that tap at once roll only once."""
    game.require_player_or_host(visitor)
    game.require_open()
    if game.rolls is None or seen != len(game.rolls):
        return game
    if len(game.rolls) >= _MOST_KEPT:
        raise InputError(Problem("many_rolls", most=_MOST_KEPT))
    closed = game.position().closed if game.seats else frozenset()
    dice = roll_dice(SystemRandom(), closed, load_pad(game.pad)[0].die_sides)
    counts = tuple((seat.id, len(seat.crosses)) for seat in game.seats)
    return replace(game, rolls=(*game.rolls, KeptRoll(dice.faces, _next_roller(game), counts)))


def _next_roller(game: KeptGame) -> int | None:
    """Each game of an evening is begun by the next player."""
    seats = [seat.id for seat in game.seats]
    if not seats:
        return None
    if not game.rolls or (last := game.rolls[-1].roller) is None:
        return seats[(game.round - 1) % len(seats)]
    return next((seat for seat in seats if seat > last), seats[0])


def played_rolls(game: KeptGame, position: Position) -> Iterator[PlayedRoll]:
    """A cross belongs to the roll that was on the screen when it came."""
    seats, rolls = [seat.id for seat in game.seats], game.rolls or ()
    ends = [dict(one.crosses_before) for one in rolls[1:]]
    ends.append({seat.id: len(seat.crosses) for seat in game.seats})
    made = dict.fromkeys(seats, 0)
    for kept, end in zip(rolls, ends, strict=False):
        if position.is_over:
            return
        crosses = []
        for seat in game.seats:
            crosses.append(seat.crosses[made[seat.id] : end.get(seat.id, 0)])
            made[seat.id] += len(crosses[-1])
        position = position.after(crosses)
        roller = seats.index(kept.roller) if kept.roller in seats else -1
        yield PlayedRoll(roller, Roll.of_faces(kept.faces), tuple(crosses), position)


def dice_view(game: KeptGame, say: Locale) -> Json | None:
    if game.rolls is None:
        return None
    if not game.rolls:
        return {"number": 0, "dice": [], "roller": None}
    faces, roller, _ = game.rolls[-1]
    name = next((seat.name for seat in game.seats if seat.id == roller), None)
    return {"number": len(game.rolls), "dice": roll_view(Roll.of_faces(faces), say), "roller": name}


def roll_view(dice: Roll, say: Locale) -> list[Json]:
    whites = [{"color": "white", "name": say("page.white_die"), "face": n} for n in dice.white]
    return whites + [
        {"color": color, "name": capital(say.row(color)), "face": face}
        for color, face in dice.colored.items()
    ]
