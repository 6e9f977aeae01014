"""The outlook when the others' sheets are unknown.

They are imagined as one's own before the move, with its rows in another order. That tells the
network how far the game has come. If they were copied from the sheet after the move, a pass would
seem to hold the others back too.
"""

from typing import NamedTuple

import numpy as np

from qwixx_tools.coach.outlook import kind_for, network_for, outlook
from qwixx_tools.coach.rows import Array, RowModel
from qwixx_tools.coach.ways import DiceArrays, Tables, Ways

# In each, every row stands in for another, or for itself.
_ORDERS = np.arange(4) ^ np.arange(4)[:, None]


class Guess(NamedTuple):
    """For each way."""

    total: Array
    lead: Array


def guess(model: RowModel, tables: Tables, dice: DiceArrays, ways: Ways) -> Guess:
    """Of `tables`, it reads only the first sheet, the closed rows and the number of seats."""
    players, mine, closed = tables.rows.shape[1], tables.rows[:, 0], tables.closed
    kind, penalties = kind_for(players), tables.penalties[:, :1].repeat(players, 1)
    sheets = [np.where(closed | closed[:, order], mine, mine[:, order]) for order in _ORDERS]
    guesses = []
    for first in range(len(sheets)):
        others = (sheets[(first + seat) % len(sheets)] for seat in range(1, players))
        imagined = Tables(np.stack([mine, *others], 1), penalties, closed)
        network = network_for(model, kind)
        seen = outlook(model, imagined, dice, ways, kind, network, others_have_played=True)
        guesses.append((seen.total, seen.lead))
    return Guess(*np.mean(guesses, 0))
