"""How a game is likely to end after each way to play: exactly if it is over, else by a network.

`python -m tools.coaching.training` trains the networks.
"""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from qwixx_tools.coach.rows import BARRED, CHANCES, Array, RowModel, across
from qwixx_tools.coach.ways import NONE, DiceArrays, Tables, Ways, white_ways
from qwixx_tools.play.styles import CROSSES, NEXT_BOX, PENALTY, SKIP

# Against one, or against several.
Kind = Literal["duel", "table"]

POINTS = 30  # the unit in which a network gives totals and leads

_HORIZONS = (3, 8, 18)  # rolls
_A_POINT = 0.0001  # in chances of winning, so that points settle what is as good as decided
_CERTAINTY = 0.03  # more than points can make up for
_SUREST = 0.999  # while the result still hangs on the dice or on somebody's choice

# In each, every row stands in for another, or for itself.
_ORDERS = np.arange(4) ^ np.arange(4)[:, None]


class Outlook(NamedTuple):
    """For each way."""

    win: Array  # a shared win counts half
    total: Array
    lead: Array  # over the best of the others, at the end
    goes_on: Array
    ends: Array  # by its own doing, so that `win` is certain
    inputs: Array  # what the network was shown, of those after which the game goes on
    total_now: Array
    lead_now: Array

    @property
    def stated_win(self) -> Array:
        return np.where(self.ends, self.win, self.win.clip(1 - _SUREST, _SUREST))

    @property
    def worth(self) -> Array:
        certain = _CERTAINTY * self.ends * (2 * self.win - 1)
        return np.asarray(self.win + certain + _A_POINT * self.total)


def kind_for(players: int) -> Kind:
    return "duel" if players == 2 else "table"


def network_file(model: RowModel, kind: Kind) -> Path:
    return Path(__file__).with_name("networks") / f"{model.rules}-{kind}.npz"


@cache
def network_for(model: RowModel, kind: Kind) -> list[Array]:
    """Each layer's weights, and then its biases."""
    with np.load(network_file(model, kind)) as stored:
        return list(stored.values())


def outlook(
    model: RowModel,
    tables: Tables,
    dice: DiceArrays,
    ways: Ways,
    kind: Kind,
    network: Sequence[Array],
    others_have_played: bool = False,
) -> Outlook:
    ends = model.is_over(ways.closed, ways.penalties)
    reply = None if others_have_played else yardstick
    after = _tables_after(model, tables, dice, ways, reply)
    if reply and ends.any():
        # An ending wins only if it stands whatever the others do with the white sum.
        worst = _tables_after(model, tables, dice, ways.where(ends), _points)
        for values, theirs in zip(after, worst, strict=True):
            values[ends] = theirs
    totals = model.totals(after.rows, after.penalties)
    total_now, lead_now = totals[:, 0], totals[:, 0] - totals[:, 1:].max(1)
    goes_on = ~model.is_over(after.closed, after.penalties[:, 0])
    inputs = _inputs(model, after.where(goes_on), totals[goes_on], dice.colored is not None, kind)
    values = inputs
    for layer in range(0, len(network), 2):
        values = (np.maximum(values, 0) if layer else values) @ network[layer] + network[layer + 1]
    win, total, lead = (np.sign(lead_now) + 1) / 2, total_now.astype(float), lead_now.astype(float)
    win[goes_on] = 1 / (1 + np.exp(-values[:, 0].clip(-30, 30)))
    total[goes_on] += POINTS * values[:, 1]
    lead[goes_on] += POINTS * values[:, 2]
    return Outlook(win, total, lead, goes_on, ends, inputs, total_now, lead_now)


def _points(model: RowModel, tables: Tables, ways: Ways) -> Array:
    return model.totals(ways.rows, ways.penalties)


def _tables_after(
    model: RowModel,
    tables: Tables,
    dice: DiceArrays,
    ways: Ways,
    reply: Callable[[RowModel, Tables, Ways], Array] | None,
) -> Tables:
    """With the white crosses that `reply` finds best for the others."""
    rows, closed = tables.rows.copy(), tables.closed.copy()
    if reply:
        for seat in range(1, rows.shape[1]):
            theirs = white_ways(model, seen := tables.seen_by(seat), dice)
            best = theirs.best(reply(model, seen, theirs))
            rows[:, seat], closed = theirs.rows[best], closed | theirs.closed[best]
    after = Tables(rows, tables.penalties, closed).where(ways.table)
    mine, penalties = ways.rows.copy(), ways.penalties.copy()
    # Their lock takes a die away, or ends the game before the colored dice count.
    (affected,) = np.nonzero((closed != tables.closed).any(1)[ways.table])
    if dice.colored is not None and len(affected):
        whites = white_ways(model, tables, dice)
        lines = np.searchsorted(
            whites.table * 5 + whites.white_row, (ways.table * 5 + ways.white_row)[affected]
        )
        white, row = whites.where(lines), ways.colored_row[affected]
        is_over = model.is_over(white.closed | after.closed[affected], white.penalties)
        is_lost = is_over | ((row != NONE) & after.closed[affected, row])
        mine[affected[is_lost]] = white.rows[is_lost]
        takes_penalty = (white.white_row == NONE) & ~is_over
        penalties[affected[is_lost]] = (white.penalties + takes_penalty)[is_lost]
    after.rows[:, 0], after.penalties[:, 0] = mine, penalties
    return after._replace(closed=after.closed | model.locked[mine])


@cache
def _traits(model: RowModel) -> Array:
    """Of each state of an open row. The last line, all zeros, is for a closed one."""
    chances, steps = CHANCES[model.numbers[0]], model.by_column
    is_open = steps != BARRED
    worth, locking = model.points.astype(float), model.locked.astype(float)
    traits = []
    # What this row alone would still gain from so many rolls, and how likely it is to be locked.
    for rolls in range(1, _HORIZONS[-1] + 1):
        takes = is_open & (worth[steps] > worth[:, None])
        worth = np.where(takes, worth[steps], worth[:, None]) @ chances
        stays = locking[:, None]
        locking = np.where(is_open, np.maximum(locking[steps], stays), stays) @ chances
        if rolls in _HORIZONS:
            traits += [(worth - model.points) / (4 + rolls), locking * 40 / (4 + rolls)]
    may_lock = (is_open & model.locked[steps]).any(1)
    traits += [np.ones(model.count), model.crosses / 4, model.passed / 6, may_lock]
    traits += [np.append(chances, 0)[model.passed] * 7, is_open @ chances * 1.5]
    return np.pad(np.stack(traits, 1), ((0, 1), (0, 0))).astype(np.float32)


def _inputs(model: RowModel, tables: Tables, totals: Array, was_roller: bool, kind: Kind) -> Array:
    (count, players), traits = totals.shape, _traits(model)
    lines = np.arange(count)[:, None]
    rows = np.where(tables.closed[:, None], BARRED, tables.rows)
    # Red and yellow are alike, as are green and blue, and the two pairs.
    progress = (model.passed * 16 + model.crosses)[rows[:, 0]]
    keys = np.where(tables.closed, -1, progress).reshape(-1, 2, 2)
    flipped = np.repeat(keys[:, :, 0] < keys[:, :, 1], 2, 1)
    higher = np.maximum(keys[:, :, 0], keys[:, :, 1])
    order = (np.arange(4) ^ flipped)[lines, np.arange(4) ^ 2 * (higher[:, :1] < higher[:, 1:])]
    boxes = np.eye(5, 4, dtype=np.float32)

    def sheet(seat: Array | int) -> list[Array]:
        its_rows = traits.take(rows[lines, seat, order], 0).reshape(count, 4 * traits.shape[1])
        return [its_rows, boxes[tables.penalties[lines, seat].ravel()]]

    parts = sheet(0)
    facts = [np.full(count, was_roller), across(tables.closed.view(np.int8))]
    if kind == "table":
        facts += [np.full(count, players == n) for n in (3, 4, 5)]
    hopes = totals + (4 + _HORIZONS[1]) * across(traits[:, 2][rows])
    rivals = np.argsort(-hopes[:, 1:], 1) + 1
    parts += sheet(rivals[:, :1])
    lead = totals[:, :1] - totals[lines, rivals[:, :1]]
    for seat, side in ((0, 1), (rivals[:, :1], -1)):
        # Who would lead after a lock, in each row that is near one.
        crosses = np.append(model.crosses, 0)[rows[lines, seat, order]]
        lead_after_lock = (side * lead + 2 * crosses + 3).astype(np.float32)
        parts.append(np.where(crosses > 3, np.tanh(lead_after_lock / 4), 0))
    if kind == "table":
        rest = [sheet(rivals[:, n : n + 1]) for n in range(1, players - 1)]
        parts += [np.max(values, 0) for values in zip(*rest, strict=True)]
    for rival in rivals.T[[0, 1, -1] if kind == "table" else [0]]:
        lead, hope = (values[:, 0] - values[lines[:, 0], rival] for values in (totals, hopes))
        facts += [lead / 20, np.tanh(lead / 8), np.tanh(lead / 2), hope / 15]
        # What a fourth penalty or a lock would have to make up for.
        facts += [np.tanh((lead - 5) / 3), np.tanh((lead + 5) / 3)]
    return np.concatenate([*parts, np.array(facts, np.float32).T], 1)


def yardstick(model: RowModel, tables: Tables, ways: Ways) -> Array:
    """What each way is worth to the yardstick, whom the coach expects at the table."""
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


class Guess(NamedTuple):
    """For each way."""

    total: Array
    lead: Array


def guess(model: RowModel, tables: Tables, dice: DiceArrays, ways: Ways) -> Guess:
    """The outlook from only the first sheet of `tables`, the closed rows and the number of seats.

    The others' sheets are imagined as one's own before the move, with its rows in another order.
    That tells the network how far the game has come. If they were copied from the sheet after the
    move, a pass would seem to hold the others back too.
    """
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
