"""Simple players, each a few rules of thumb."""

from typing import NamedTuple

from qwixx_tools.rules.moves import Hand, Move
from qwixx_tools.rules.play import Position

_LOCK_IS_WORTH = 4  # skipped boxes
_HURRY = 2  # more boxes to skip when the end is near


class Style(NamedTuple):
    """Crosses whatever skips least, if it skips few enough."""

    most_skips: int = 1
    penalty_beyond: int = 4  # takes a penalty rather than skip more than this
    favors_two_rows: bool = False  # skips one box more in its two longest rows, and prefers them
    watches_locks: bool = False  # skips more freely once the next lock could end the game

    def choose(self, position: Position, seat: int, moves: list[Move], must: bool) -> Move | None:
        if not moves:
            return None
        hand = position.hands[seat]
        favorites = _longest_rows(hand) if self.favors_two_rows else ()

        def cost(move: Move) -> int:
            return move.skips - _LOCK_IS_WORTH * move.locks - (move.row in favorites)

        best = min(moves, key=cost)
        limit = self.most_skips + _HURRY * (self.watches_locks and _end_is_near(position))
        if must:
            last_penalty = hand.penalties + 1 >= hand.edition.penalties
            return best if last_penalty or cost(best) <= max(limit, self.penalty_beyond) else None
        return best if cost(best) <= limit else None


def _longest_rows(hand: Hand) -> list[str]:
    started = (name for name, crossed in hand.rows.items() if crossed and name not in hand.locked)
    return sorted(started, key=lambda name: -len(hand.rows[name]))[:2]


def _end_is_near(position: Position) -> bool:
    hand = position.hands[0]
    needed = hand.rules.crosses_before_lock(hand.edition)
    return len(position.closed) + 1 >= hand.rules.locks_to_end and any(
        len(crossed) >= needed and name not in position.closed
        for other in position.hands
        for name, crossed in other.rows.items()
    )
