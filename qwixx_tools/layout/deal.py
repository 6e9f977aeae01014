"""Who gets which sheet: names, game numbers, a pad's letters and lucky numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition

MOST_SHEETS = 20_000


class DealtSheet(NamedTuple):
    """One sheet to print."""

    edition: Edition
    lucky_numbers: tuple[int, int] | None = None
    player: str | None = None
    game: int | None = None


def deal(
    pad: Sequence[Edition], players: Sequence[str], sheets: int, games: int | None
) -> list[DealtSheet]:
    """`sheets` for each game, the first ones named. Games are numbered if `games` is given."""
    for option, count in (("sheets", sheets), ("games", 1 if games is None else games)):
        if count < 1:
            raise InputError(Problem("at_least_one", option=option, given=count))
    if sheets < len(players):
        raise InputError(Problem("few_sheets", names=len(players), sheets=sheets))
    if (total := sheets * (games or 1)) > MOST_SHEETS:
        raise InputError(Problem("many_to_print", sheets=total, most=MOST_SHEETS))
    blanks = [(edition, pair) for edition in pad for pair in edition.face.lucky_numbers or [None]]
    # Each game starts one further on, so that nobody keeps the same sheet all evening.
    return [
        DealtSheet(
            *blanks[(game + seat) % len(blanks)],
            players[seat] if seat < len(players) else None,
            game + 1 if games else None,
        )
        for game in range(games or 1)
        for seat in range(sheets)
    ]
