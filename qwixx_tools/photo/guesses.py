"""From the judge's chances to a sheet's crosses, and the boxes that are to be asked about."""

from collections.abc import Sequence

import numpy as np

from qwixx_tools.photo.arrays import Points
from qwixx_tools.photo.judge import NUMBERS, BoxChances, printed_in
from qwixx_tools.rules.boxes import COLORS, PENALTIES, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

# A box is in doubt unless it is this likely crossed, or this likely not.
_SURE = 0.98
_SURE_ON_A_PAD = 0.99
_SURE_OVER_PRINT = 0.997  # in a pad's bonus cell or over its sign, where a mark shows least
_SURE_OF_A_BLANK = 0.75

_HIDDEN, _GRAZED = 0.3, 0.005
_MOST_DOUBTS = 12


def best_guess(
    edition: Edition, rules: Rules, spots: Sequence[Spot], verdicts: BoxChances, is_a_pad: bool
) -> BestGuess | None:
    """None if too much is in doubt. Spots beyond the verdicts are boxes that were not found."""
    judged, unseen = spots[: len(verdicts.crossed)], spots[len(verdicts.crossed) :]
    has_sign, numbers, _ = np.array([printed_in(edition, spot) for spot in judged]).T
    chances = np.where(has_sign, verdicts.crossed_over_sign, verdicts.crossed)
    chances = np.where(verdicts.hidden < 0.5, chances, 0.5)
    certainty, has_marks = np.maximum(chances, 1 - chances), chances.max() > 0.5
    # With no mark to compare, any smudge might be the faintest of pencils.
    in_doubt = (certainty < (_SURE if has_marks else _SURE_OF_A_BLANK)) | (
        verdicts.hidden > _HIDDEN
    )
    if in_doubt.sum() > _MOST_DOUBTS:
        return None

    # Where something lies on a sheet, it also grazes boxes that still look whole.
    if verdicts.hidden.max() > 0.9:
        in_doubt |= verdicts.hidden > _GRAZED
    if is_a_pad and has_marks:
        is_a_cell = [spot.row not in (*COLORS, PENALTIES) for spot in judged]
        is_over_print = np.logical_or(has_sign, is_a_cell)
        in_doubt |= certainty < np.where(is_over_print, _SURE_OVER_PRINT, _SURE_ON_A_PAD)
        in_doubt |= _shows_another_number(numbers, verdicts)
    # Players take their penalties in order, so a gap tells of a misread box.
    are_penalties = np.array([spot.row == PENALTIES for spot in judged])
    taken = chances[are_penalties & ~in_doubt] > 0.5
    if (taken[1:] & ~taken[:-1]).any():
        in_doubt |= are_penalties

    crossed = frozenset(judged[n] for n in np.flatnonzero(chances > 0.5).tolist())
    doubts = {judged[n]: float(chances[n]) for n in np.flatnonzero(in_doubt).tolist()}
    doubts |= dict.fromkeys(unseen, 0.5)
    return BestGuess(edition, rules, crossed, doubts).without_idle_doubts()


def _shows_another_number(numbers: Points, verdicts: BoxChances) -> Points:
    """Such a box may have been taken for its neighbor."""
    own = verdicts.numbers[np.arange(len(numbers)), np.minimum(numbers, NUMBERS - 1)]
    is_known = (numbers > 0) & (numbers < NUMBERS)
    return np.asarray(is_known & (own < 0.01) & (verdicts.numbers.max(1) > 0.8))
