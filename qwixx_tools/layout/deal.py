"""Who gets which sheet: names, game numbers, a pad's letters and lucky numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.errors import InputError, Message
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.specials.lucky_numbers import LuckyNumbers

MOST_SHEETS = 20_000


class Slip(NamedTuple):
    """One sheet to print."""

    edition: Edition
    lucky_numbers: tuple[int, int] | None = None
    player: str | None = None
    game: int | None = None


def deal(
    pad: Sequence[Edition], players: Sequence[str], sheets: int, games: int | None
) -> list[Slip]:
    """`sheets` for each game, the first ones named. Games are numbered if `games` is given."""
    for option, count in (("--sheets", sheets), ("--games", 1 if games is None else games)):
        if count < 1:
            raise InputError(f"{option} must be at least 1, not {count}.")
    if sheets < len(players):
        problem = f"{len(players)} players need more than {sheets} sheets."
        remedy = "Leave out --sheets, or use --games to repeat them."
        raise InputError(Message(f"{problem} {remedy}", "few_sheets", names=len(players)))
    if (total := sheets * (games or 1)) > MOST_SHEETS:
        raise InputError(f"That is {total:,} sheets, and the limit is {MOST_SHEETS:,} a file.")
    hands = [(edition, pair) for edition in pad for pair in _lucky_pairs(edition)]
    # Each game starts one further on, so that nobody keeps the same hand all evening.
    return [
        Slip(
            *hands[(game + seat) % len(hands)],
            players[seat] if seat < len(players) else None,
            game + 1 if games else None,
        )
        for game in range(games or 1)
        for seat in range(sheets)
    ]


def _lucky_pairs(edition: Edition) -> Sequence[tuple[int, int] | None]:
    lucky = edition.special(LuckyNumbers)
    return lucky.pairs if lucky else [None]
