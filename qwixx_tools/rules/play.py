"""A whole game, played by simple players with seeded dice."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, Protocol

from qwixx_tools.rules.edition import COLORS, Edition
from qwixx_tools.rules.moves import FACES, Hand, Move, Roll, allowed, is_over
from qwixx_tools.rules.ruleset import Rules


class Position(NamedTuple):
    hands: tuple[Hand, ...]
    closed: frozenset[str] = frozenset()


class Player(Protocol):
    def choose(self, position: Position, seat: int, moves: list[Move], must: bool) -> Move | None:
        """One of `moves`, or none. With `must`, passing costs a penalty."""


def roll_dice(dice: Random, closed: frozenset[str] = frozenset()) -> Roll:
    # All six are always drawn, so that two games on one seed see the same rolls.
    one, other, *faces = dice.choices(FACES, k=6)
    colored = {
        color: face for color, face in zip(COLORS, faces, strict=True) if color not in closed
    }
    return Roll((one, other), colored)


def play(
    edition: Edition, rules: Rules, players: Sequence[Player], dice: Random, first: int = 0
) -> Iterator[Position]:
    """The position after each roll. The last one is the finished game."""
    position, roller = Position((Hand(edition, rules),) * len(players)), first
    while not is_over(position.hands, position.closed):
        position = take_turn(position, players, roller, roll_dice(dice, position.closed))
        yield position
        roller = (roller + 1) % len(players)


def take_turn(position: Position, players: Sequence[Player], roller: int, roll: Roll) -> Position:
    # Everyone decides on the white sum at once, so several may lock the same color.
    hands = list(position.hands)
    for seat, (player, hand) in enumerate(zip(players, position.hands, strict=True)):
        moves = allowed(hand.white_moves(roll, position.closed))
        must = seat == roller and _is_last_resort(moves, hand, roll, position.closed)
        if move := player.choose(position, seat, moves, must):
            hands[seat] = hand.after(move)
    closed = position.closed.union(*(hand.locked for hand in hands))
    if is_over(hands, closed):
        return Position(tuple(hands), closed)

    hand = hands[roller]
    must = hand is position.hands[roller]
    moves = allowed(hand.colored_moves(roll, closed))
    if move := players[roller].choose(Position(tuple(hands), closed), roller, moves, must):
        hands[roller] = hand.after(move)
    elif must:
        hands[roller] = hand.penalized()
    return Position(tuple(hands), closed | hands[roller].locked)


def _is_last_resort(white: list[Move], hand: Hand, roll: Roll, closed: frozenset[str]) -> bool:
    """Whether the white sum is the roller's cheapest way around a penalty."""
    colored = allowed(hand.colored_moves(roll, closed))
    return any(all(move.skips < other.skips for other in colored) for move in white)
