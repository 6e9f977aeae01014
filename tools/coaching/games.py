"""Whole games, thousands at a time. A player is a function that says what each way is worth."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from qwixx_tools.coach.outlook import Kind, guess, network_for, outlook, yardstick
from qwixx_tools.coach.rows import RowModel
from qwixx_tools.coach.ways import DiceArrays, Tables, Ways, white_ways, with_colored


class Turn(NamedTuple):
    model: RowModel
    tables: Tables
    dice: DiceArrays
    ways: Ways
    games: np.ndarray  # which of all the games these tables are
    number: int
    is_second_look: bool = False  # the roller's, once the others' white crosses are known


Player = Callable[[Turn], np.ndarray]


def yardstick_player(turn: Turn) -> np.ndarray:
    return yardstick(turn.model, turn.tables, turn.ways)


def coach(kind: Kind) -> Player:
    def play(turn: Turn) -> np.ndarray:
        return seen_by_coach(turn, kind, network_for(turn.model, kind)).worth

    return play


def unseeing_coach(turn: Turn) -> np.ndarray:
    """As it advises a player who gives only the number of opponents."""
    return guess(*turn[:4]).total


def seen_by_coach(turn: Turn, kind: Kind, network: Sequence[np.ndarray]):
    return outlook(*turn[:4], kind, network, others_have_played=turn.is_second_look)


def play(model: RowModel, players: Sequence[Player], games: int, seed: int, first: int) -> Tables:
    """The finished games. One seed gives the same dice, whoever plays and whoever starts."""
    chance, shape = np.random.default_rng(seed), (games, len(players))
    ends = Tables(np.zeros((*shape, 4), int), np.zeros(shape, int), np.zeros((games, 4), bool))
    going, number = np.arange(games), 0
    while len(going):
        faces = chance.integers(1, 7, (games, 6))[going]
        tables = _take_turn(model, ends.where(going), players, faces, going, number, first)
        for values, now in zip(ends, tables, strict=True):
            values[going] = now
        going, number = going[~model.is_over(tables.closed, tables.penalties.max(1))], number + 1
    return ends


def _take_turn(
    model: RowModel,
    tables: Tables,
    players: Sequence[Player],
    faces: np.ndarray,
    games: np.ndarray,
    number: int,
    first: int,
) -> Tables:
    roller, roll = (first + number) % len(players), DiceArrays(faces[:, :2], faces[:, 2:])
    after = Tables(*(values.copy() for values in tables))
    for seat, player in enumerate(players):
        seen, dice = tables.seen_by(seat), roll if seat == roller else roll._replace(colored=None)
        ways = whites = white_ways(model, seen, dice)
        if seat == roller:
            ways = with_colored(model, whites, dice)
        best = ways.where(ways.best(player(Turn(model, seen, dice, ways, games, number))))
        white = whites.where(whites.white_row == best.white_row[whites.table])
        after.rows[:, seat], after.closed[:] = white.rows, after.closed | white.closed
        if seat == roller:
            settled = white
    seen = after.seen_by(roller)
    ways = with_colored(model, settled._replace(closed=after.closed), roll)
    second_look = Turn(model, seen, roll, ways, games, number, is_second_look=True)
    best = ways.where(ways.best(players[roller](second_look)))
    after.rows[:, roller], after.penalties[:, roller] = best.rows, best.penalties
    return after._replace(closed=best.closed)


def leads(model: RowModel, ends: Tables) -> np.ndarray:
    totals = model.totals(ends.rows, ends.penalties)
    return totals[:, 0] - totals[:, 1:].max(1)


def wins(model: RowModel, players: Sequence[Player], games: int, seed: int) -> float:
    """The share that the first player wins outright. Everyone starts once on the same dice."""
    each = games // len(players)
    ends = (play(model, players, each, seed, first) for first in range(len(players)))
    return float(np.mean([leads(model, tables) > 0 for tables in ends]))
