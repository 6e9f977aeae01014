"""Every way to play a roll, for many tables at once. Tests hold it to the engine of play."""

from typing import NamedTuple

import numpy as np

from qwixx_tools.coach.rows import BARRED, Array, RowModel

NONE = -1
_ROWS = np.arange(4)


class Tables(NamedTuple):
    """Each array has a line for each table. Whoever is to choose sits first."""

    rows: Array  # by seat and row
    penalties: Array  # by seat
    closed: Array  # by row

    def where(self, chosen: Array) -> "Tables":
        return Tables(*(values[chosen] for values in self))

    def seen_by(self, seat: int) -> "Tables":
        return Tables(np.roll(self.rows, -seat, 1), np.roll(self.penalties, -seat, 1), self.closed)


class DiceArrays(NamedTuple):
    white: Array  # two for each table
    colored: Array | None  # four, with 0 for a die that is not there; None unless it is the roller


class Ways(NamedTuple):
    """Each array has a line for each way, table by table, with the sheet as it would then be."""

    table: Array
    white_row: Array
    colored_row: Array
    colored_number: Array
    rows: Array
    penalties: Array
    closed: Array

    def where(self, chosen: Array) -> "Ways":
        return Ways(*(values[chosen] for values in self))

    def best(self, worth: Array) -> Array:
        """Which is worth most at each table. The first, if several are."""
        starts = np.flatnonzero(np.diff(self.table, prepend=-1))
        tops = np.flatnonzero(worth == np.maximum.reduceat(worth, starts)[self.table])
        return tops[np.diff(self.table[tops], prepend=-1) > 0]


def ways_to_play(model: RowModel, tables: Tables, dice: DiceArrays) -> Ways:
    whites = white_ways(model, tables, dice)
    return whites if dice.colored is None else with_colored(model, whites, dice)


def white_ways(model: RowModel, tables: Tables, dice: DiceArrays) -> Ways:
    mine, number = tables.rows[:, 0], dice.white[:, :1] + dice.white[:, 1:]
    after = np.where(tables.closed, BARRED, model.after[_ROWS, mine, number])
    table, choice = np.nonzero(np.c_[np.ones(len(mine), bool), after != BARRED])
    none = np.full(len(table), NONE)
    ways = Ways(
        table, choice - 1, none, none, mine[table], tables.penalties[table, 0], tables.closed[table]
    )
    _cross(model, ways, choice - 1, after[table, choice - 1])
    return ways


def with_colored(model: RowModel, whites: Ways, dice: DiceArrays) -> Ways:
    """What the roller may add to each, or else the penalty."""
    assert dice.colored is not None
    white, faces = dice.white[whites.table], dice.colored[whites.table]
    numbers = faces[:, :, None] + white[:, None]
    is_over = model.is_over(whites.closed, whites.penalties)
    after = model.after[_ROWS[:, None], whites.rows[:, :, None], numbers]
    after[whites.closed | (faces == 0) | is_over[:, None]] = BARRED
    after[white[:, 0] == white[:, 1], :, 1] = BARRED  # it would be the same cross
    after, numbers = after.reshape(len(faces), -1), numbers.reshape(len(faces), -1)
    way, choice = np.nonzero(np.c_[np.ones(len(faces), bool), after != BARRED])
    row, ways = (choice - 1) // 2, whites.where(way)
    _cross(model, ways, row, after[way, choice - 1])
    crosses_nothing = (row == NONE) & (ways.white_row == NONE) & ~is_over[way]
    number = np.where(row == NONE, NONE, numbers[way, choice - 1])
    return ways._replace(
        colored_row=row, colored_number=number, penalties=ways.penalties + crosses_nothing
    )


def _cross(model: RowModel, ways: Ways, row: Array, state: Array) -> None:
    (crossing,) = np.nonzero(row != NONE)
    ways.rows[crossing, row[crossing]] = state[crossing]
    ways.closed[crossing, row[crossing]] = model.locked[state[crossing]]
