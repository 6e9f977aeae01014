"""Every way to play one roll, the best first."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from qwixx_tools.coach.outlook import guess, kind_for, network_for, outlook
from qwixx_tools.coach.reasons import reasons_for
from qwixx_tools.coach.rows import Array, RowModel, model_for
from qwixx_tools.coach.ways import NONE, DiceArrays, Tables, Ways, ways_to_play
from qwixx_tools.play.advice import Advice
from qwixx_tools.play.game import Choices, Play, Position
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import Note, ignore_note
from qwixx_tools.rules.basics import COLORS

# Smaller differences are within the networks' own error, and nobody would notice them.
_EQUAL_CHANCE, _EQUAL_POINTS = 0.005, 0.25
_DECIDED = 0.02  # so near to a certain win or loss, points count too
_MOST_REASONS = 3


class Weighed(NamedTuple):
    play: Play
    total: float
    chance: float | None
    lead: int | None  # at the end, if that comes on this roll


class Coach:
    """A player for the engine of play. Alone, it needs solitaire solved."""

    def __init__(self, note: Note = ignore_note) -> None:
        self._note = note

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        plays = list(choices)
        if len(plays) == 1:
            return plays[0]
        return weigh(choices, position.others(seat), 0, self._note)[0].play


def weigh(
    choices: Choices,
    others: Sequence[SheetInPlay],
    unseen: int = 0,
    note: Note = ignore_note,
    progress: Callable[[int, int], None] | None = None,
) -> list[Weighed]:
    """The opponents are either `others`, or so many `unseen`, or none."""
    sheet, model = choices.sheet, model_for(choices.sheet.rules)
    blank = SheetInPlay.blank(sheet.edition, sheet.rules)
    tables, dice = compact([sheet, *others, *[blank] * unseen], choices, model)
    ways, chances = ways_to_play(model, tables, dice), None
    leads: dict[int, int] = {}
    if others:
        kind = kind_for(1 + len(others))
        network = network_for(model, kind)
        seen = outlook(model, tables, dice, ways, kind, network, choices.is_second_look)
        worth, totals, chances = seen.worth, seen.total, seen.stated_win
        leads = {line: int(seen.lead[line]) for line in np.flatnonzero(~seen.goes_on).tolist()}
    elif unseen:
        worth = totals = guess(model, tables, dice, ways).total
    else:
        from qwixx_tools.coach.solitaire import expected_totals, solved

        solution = solved(model, note, progress)
        worth = totals = expected_totals(model, solution, ways.rows, ways.penalties)
    lines, weighed = _lines(tables, ways, worth), []
    for play in sorted(choices, key=lambda play: -worth[lines[key_of(play)]]):
        line = lines[key_of(play)]
        chance = None if chances is None else float(chances[line])
        weighed.append(Weighed(play, float(totals[line]), chance, leads.get(line)))
    return weighed


def advice_on(
    way: Weighed, best: Weighed, choices: Choices, others: Sequence[SheetInPlay]
) -> Advice:
    points = best.total - way.total
    if way.chance is None or best.chance is None:
        cost, is_best = points, points < _EQUAL_POINTS
    else:
        cost = max(best.chance - way.chance, 0)
        is_open = _DECIDED < best.chance < 1 - _DECIDED
        is_as_sure = (way.chance in (0, 1)) == (best.chance in (0, 1))
        is_best = cost < _EQUAL_CHANCE and is_as_sure and (is_open or points < 2)
    white, colored = way.play.boxes
    better = None if is_best else best.play
    reasons = tuple(islice(reasons_for(way.play, better, choices, others, way.lead), _MOST_REASONS))
    penalty = choices.is_penalty(way.play)
    return Advice(white, colored, penalty, way.total, way.chance, cost, is_best, reasons)


def _lines(tables: Tables, ways: Ways, worth: Array) -> dict[tuple[int, ...], int]:
    """Where each way's figures are. Two rows that are alike on every sheet share theirs."""
    lines = {key: line for line, key in enumerate(keys_of(ways))}
    for one, other in ((0, 1), (2, 3)):
        if all((v[..., one] == v[..., other]).all() for v in (tables.rows, tables.closed)):
            twin = {one: other, other: one}
            for (white, colored, number), line in lines.items():
                mirror_image = twin.get(white, white), twin.get(colored, colored), number
                mirrored = lines.get(mirror_image, line)
                lines[white, colored, number] = max(line, mirrored, key=lambda n: worth[n])
    return lines


def compact(
    sheets: Sequence[SheetInPlay], choices: Choices, model: RowModel
) -> tuple[Tables, DiceArrays]:
    # At a second look, the white cross was made before another player locked its row too.
    made = {move.row for move in choices.whites if move}
    tables = Tables(
        np.array([[model.states_of(sheet) for sheet in sheets]]),
        np.array([[sheet.penalties for sheet in sheets]]),
        np.array([[sheets[0].is_shut(color) and color not in made for color in COLORS]]),
    )
    faces = np.array([[choices.roll.colored.get(color, 0) for color in COLORS]])
    return tables, DiceArrays(np.array([choices.roll.white]), faces if choices.is_roller else None)


def keys_of(ways: Ways) -> list[tuple[int, ...]]:
    return list(map(tuple, np.c_[ways.white_row, ways.colored_row, ways.colored_number].tolist()))


def key_of(play: Play) -> tuple[int, ...]:
    white, colored = (COLORS.index(move.row) if move else NONE for move in play)
    return white, colored, play.colored.number if play.colored else NONE
