"""Who gets which sheet: names, game numbers, a pad's letters and lucky numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.layout.tags import MOST_GAMES, MOST_SEATS, Tag, number_for
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition

MOST_SHEETS = 20_000
AT_ONE_TABLE = 5  # as many as the game is made for


class TableOnSheet(NamedTuple):
    """The table that a sheet is for. What is not known is empty or 0."""

    name: str = ""
    number: int = 0
    seats: int = 0


class DealtSheet(NamedTuple):
    """One sheet to print."""

    edition: Edition
    lucky_numbers: tuple[int, int] | None = None
    player: str | None = None
    game: int | None = None
    table: TableOnSheet = TableOnSheet()

    @property
    def tag(self) -> Tag | None:
        game, (_, table, seats) = self.game or 0, self.table
        if not self.player or game > MOST_GAMES:
            return None
        return Tag(number_for(self.player), game, table, seats if seats <= MOST_SEATS else 0)


def deal(
    pad: Sequence[Edition], players: Sequence[str], sheets: int, games: int | None
) -> list[DealtSheet]:
    """`sheets` for each game, the first ones named. Games are numbered if `games` is given."""
    check_counts(len(players), sheets, games)
    table = TableOnSheet(seats=len(players) if len(players) <= AT_ONE_TABLE else 0)
    seats = [(player, table) for player in players]
    return deal_to(pad, {game + 1 if games else None: seats for game in range(games or 1)}, sheets)


def check_counts(players: int, sheets: int, games: int | None) -> None:
    for option, count in (("sheets", sheets), ("games", 1 if games is None else games)):
        if count < 1:
            raise InputError(Problem("at_least_one", option=option, given=count))
    if sheets < players:
        raise InputError(Problem("few_sheets", names=players, sheets=sheets))
    if (total := sheets * (games or 1)) > MOST_SHEETS:
        raise InputError(Problem("many_to_print", sheets=total, most=MOST_SHEETS))


def deal_to(
    pad: Sequence[Edition],
    games: Mapping[int | None, Sequence[tuple[str, TableOnSheet]]],
    sheets: int,
) -> list[DealtSheet]:
    """A sheet for each seat of each game, and blank ones up to `sheets`."""
    blanks = [(edition, pair) for edition in pad for pair in edition.face.lucky_numbers or [None]]
    # Each game starts one further on, so that nobody keeps the same sheet all evening.
    return [
        DealtSheet(*blanks[(turn + place) % len(blanks)], player, game, table)
        for turn, (game, seats) in enumerate(games.items())
        for place, (player, table) in enumerate(
            [*seats, *[(None, TableOnSheet())] * (sheets - len(seats))]
        )
    ]
