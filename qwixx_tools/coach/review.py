"""One player's game, roll by roll: what the dice gave, and what the moves lost."""

from collections.abc import Iterator, Sequence

import numpy as np

from qwixx_tools.coach.outlook import kind_for, network_for, outlook
from qwixx_tools.coach.ranking import advice_on, compact, weigh
from qwixx_tools.coach.rows import FACES, WHITE_CHANCES, WHITES, Array, model_for
from qwixx_tools.coach.ways import NONE, DiceArrays, ways_to_play
from qwixx_tools.play.advice import Reviewed
from qwixx_tools.play.game import Choices, Play, PlayedRoll, Position
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS


def review(position: Position, rolls: Sequence[PlayedRoll], seat: int) -> Iterator[Reviewed]:
    """Without the rolls that the seat's crosses do not follow from, as after a late tap."""
    for number, played in enumerate(rolls, 1):
        choices = Choices(position.sheets[seat], played.roll, played.roller == seat)
        others = position.others(seat)
        ways = weigh(choices, others)
        made = [way for way in ways if _was_made(way.play, choices, played, seat)]
        if made and _was_cut_short(position, played, seat):
            whites = [way.play.white for way in made]
            made = [way for way in ways if way.play.white in whites]
        if made:
            mine, best = (advice_on(way, ways[0], choices, others) for way in (made[0], ways[0]))
            yield Reviewed(number, position, mine, best, _luck(choices, others))
        position = played.after


def _was_made(play: Play, choices: Choices, played: PlayedRoll, seat: int) -> bool:
    spots = {move.spot for move in play if move}
    if choices.is_penalty(play):
        # Whoever ends the game with the white sum spares the roller a penalty.
        is_spared = played.after.is_over and not played.crosses[seat]
        spots = set() if is_spared else {choices.sheet.next_penalty}
    return spots == set(played.crosses[seat])


def _was_cut_short(before: Position, played: PlayedRoll, seat: int) -> bool:
    """Another's lock may have thwarted the roller's colored cross, so only the white is judged."""
    pairs = zip(before.others(seat), played.after.others(seat), strict=True)
    return played.roller == seat and any(old.locked != new.locked for old, new in pairs)


def _luck(choices: Choices, others: Sequence[SheetInPlay]) -> float:
    """Exact, without 27,000 rolls: a colored die's worth does not depend on the other three."""
    model, kind = model_for(choices.sheet.rules), kind_for(1 + len(others))
    table, _ = compact([choices.sheet, *others], choices, model)
    # A table for each pair of white dice and each face, which all the colored dice show.
    faces = FACES if choices.is_roller else np.zeros(1, int)
    rolls = np.array([(*white, *[face] * 4) for white in WHITES for face in faces])
    dice = DiceArrays(rolls[:, :2], rolls[:, 2:] if choices.is_roller else None)
    tables = table.where(np.zeros(len(rolls), int))
    ways = ways_to_play(model, tables, dice)
    # Many rolls offer the same crosses, which the network need see only once.
    sums = dice.white.sum(1)[ways.table]
    crosses = np.c_[sums, ways.white_row, ways.colored_row, ways.colored_number]
    _, firsts, which = np.unique(crosses, return_index=True, return_inverse=True, axis=0)
    seen = outlook(model, tables, dice, ways.where(firsts), kind, network_for(model, kind))
    win = seen.stated_win[which.ravel()]

    best = np.zeros((len(rolls), len(COLORS)))
    for row in range(len(COLORS)):
        needs_no_other_die = np.isin(ways.colored_row, (row, NONE))
        np.maximum.at(best[:, row], ways.table[needs_no_other_die], win[needs_no_other_die])
    by_white = best.reshape(len(WHITES), len(faces), len(COLORS))
    shown = [choices.roll.colored.get(color, 1) - 1 if choices.is_roller else 0 for color in COLORS]
    pair = WHITES.tolist().index(sorted(choices.roll.white))
    rolled = by_white[pair, shown, range(len(COLORS))].max()
    return float(rolled - WHITE_CHANCES @ _mean_of_best(by_white))


def _mean_of_best(by_white: Array) -> Array:
    """For each pair of white dice, over every way in which the four colored dice can fall."""
    red, yellow, green, blue = np.moveaxis(by_white, 2, 0)
    one, other = (
        np.maximum(first[:, :, None], second[:, None]).reshape(len(first), -1)
        for first, second in ((red, yellow), (green, blue))
    )
    return np.asarray(np.maximum(one[:, :, None], other[:, None]).mean((1, 2)))
