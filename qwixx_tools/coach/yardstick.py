"""The yardstick, whom the coach expects at the table, for many classic tables at once."""

import numpy as np

from qwixx_tools.coach.rows import CHANCES, Array, RowModel, across
from qwixx_tools.coach.ways import Tables, Ways
from qwixx_tools.play.yardstick import CROSSES, NEXT_BOX, PENALTY, SKIP


def yardstick(model: RowModel, tables: Tables, ways: Ways) -> Array:
    """What each way is worth to it."""
    next_box = np.append(CHANCES[model.numbers[0]], 0)[model.passed]
    while_open = NEXT_BOX * next_box * (model.crosses + 1) - SKIP * model.skipped
    of_rows = while_open[ways.rows] * ~ways.closed + (CROSSES * model.crosses**2)[ways.rows]
    worth = across(of_rows) - PENALTY * ways.penalties
    # End the game when ahead and never when behind, and otherwise lock whenever possible.
    others = model.totals(tables.rows[:, 1:], tables.penalties[:, 1:]).max(1)[ways.table]
    total = model.totals(ways.rows, ways.penalties)
    ends = model.is_over(ways.closed, ways.penalties)
    new_locks = model.locked[ways.rows] & ~model.locked[tables.rows[:, 0]][ways.table]
    locks = across(new_locks.view(np.int8)) > 0
    cases = [ends & (total > others), ends & (total < others), locks & ~ends]
    return np.select(cases, [20_000 + total, worth - 10_000, 10_000 + total], worth)
