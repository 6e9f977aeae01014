"""Every way to play one roll, the best first."""

from collections.abc import Callable, Sequence

import numpy as np

from qwixx_tools.coach.outlook import kind_for, network_for, outlook
from qwixx_tools.coach.reasons import reasons_for
from qwixx_tools.coach.rows import Array, RowModel, model_for
from qwixx_tools.coach.unseen import guess
from qwixx_tools.coach.ways import NONE, DiceArrays, Tables, Ways, ways_to_play
from qwixx_tools.play.advice import Advice
from qwixx_tools.play.game import Choices, Play
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import Note
from qwixx_tools.rules.boxes import COLORS

# Smaller differences are within the networks' own error, and nobody would notice them.
_EQUAL_CHANCE, _EQUAL_POINTS = 0.005, 0.25
_DECIDED = 0.02  # so near to a certain win or loss, points count too
_SUREST = 0.999  # while the result still hangs on the dice or on somebody's choice


def rank(
    choices: Choices,
    others: Sequence[SheetInPlay],
    unseen: int,
    note: Note,
    progress: Callable[[int, int], None] | None = None,
) -> list[Advice]:
    """The opponents are either `others`, or so many `unseen`, or none."""
    sheet, model = choices.sheet, model_for(choices.sheet.rules)
    blank = SheetInPlay.blank(sheet.edition, sheet.rules)
    tables, dice = compact([sheet, *others, *[blank] * unseen], choices, model)
    ways, chances = ways_to_play(model, tables, dice), None
    leads: dict[int, int] = {}  # at the end, for the ways with which it comes on this roll
    if others:
        kind = kind_for(1 + len(others))
        seen = outlook(model, tables, dice, ways, kind, network_for(model, kind))
        worth, totals = seen.worth, seen.total
        chances = np.where(seen.ends, seen.win, seen.win.clip(1 - _SUREST, _SUREST))
        leads = {line: int(seen.lead[line]) for line in np.flatnonzero(~seen.goes_on).tolist()}
    elif unseen:
        worth = totals = guess(model, tables, dice, ways).total
    else:
        from qwixx_tools.coach.cache import solved
        from qwixx_tools.coach.solitaire import expected_totals

        worth = totals = expected_totals(
            model, solved(model, note, progress), ways.rows, ways.penalties
        )

    lines = _lines(tables, ways, worth)
    plays = sorted(choices, key=lambda play: -worth[lines[key_of(play)]])
    best, ranked = lines[key_of(plays[0])], []
    for play in plays:
        line = lines[key_of(play)]
        points = float(totals[best] - totals[line])
        if chances is None:
            cost, is_best = points, points < _EQUAL_POINTS
        else:
            cost = max(float(chances[best] - chances[line]), 0)
            is_open = _DECIDED < chances[best] < 1 - _DECIDED
            is_as_sure = (chances[line] in (0, 1)) == (chances[best] in (0, 1))
            is_best = cost < _EQUAL_CHANCE and is_as_sure and (is_open or points < 2)
        white, colored = (move and (move.row, move.number) for move in play)
        chance = None if chances is None else float(chances[line])
        penalty = choices.is_roller and not any(play)
        reasons = reasons_for(play, choices, others, leads.get(line))
        total = float(totals[line])
        ranked.append(Advice(white, colored, penalty, total, chance, cost, bool(is_best), reasons))
    return ranked


def _lines(tables: Tables, ways: Ways, worth: Array) -> dict[tuple[int, ...], int]:
    """Where each way's figures are. Two rows that are alike on every sheet share theirs."""
    lines = {key: line for line, key in enumerate(keys_of(ways))}
    for one, other in ((0, 1), (2, 3)):
        if all((v[..., one] == v[..., other]).all() for v in (tables.rows, tables.closed)):
            twin = {one: other, other: one}
            for (white, colored, number), line in lines.items():
                mirrored = lines.get(
                    (twin.get(white, white), twin.get(colored, colored), number), line
                )
                lines[white, colored, number] = max(line, mirrored, key=lambda n: worth[n])
    return lines


def compact(
    sheets: Sequence[SheetInPlay], choices: Choices, model: RowModel
) -> tuple[Tables, DiceArrays]:
    tables = Tables(
        np.array([[model.states_of(sheet) for sheet in sheets]]),
        np.array([[sheet.penalties for sheet in sheets]]),
        np.array([[sheets[0].is_shut(color) for color in COLORS]]),
    )
    faces = np.array([[choices.roll.colored.get(color, 0) for color in COLORS]])
    return tables, DiceArrays(np.array([choices.roll.white]), faces if choices.is_roller else None)


def keys_of(ways: Ways) -> list[tuple[int, ...]]:
    return list(map(tuple, np.c_[ways.white_row, ways.colored_row, ways.colored_number].tolist()))


def key_of(play: Play) -> tuple[int, ...]:
    white, colored = (COLORS.index(move.row) if move else NONE for move in play)
    return white, colored, play.colored.number if play.colored else NONE
