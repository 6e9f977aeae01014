"""From the judge's chances to a sheet's crosses, and the boxes that are to be asked about."""

from collections.abc import Sequence

import numpy as np

from qwixx_tools.photo.arrays import Points
from qwixx_tools.photo.judge import NUMBERS, BoxChances, printed_in
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition

# A box is in doubt unless it is this likely crossed, or this likely not.
_SURE = 0.98
_SURE_ON_A_PAD = 0.99
# In a pad's bonus cell or over its sign, where a mark shows least, and all over a pad whose other
# doubts tell of a poor picture.
_SUREST = 0.997
_DOUBTS_OF_A_POOR_PICTURE = 2
_SURE_OF_A_BLANK = 0.75

_HIDDEN, _PERHAPS_HIDDEN, _GRAZED = 0.3, 0.03, 0.003
_NUMBERS_IN_PENALTIES = 0.5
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
    in_doubt = certainty < (_SURE if has_marks else _SURE_OF_A_BLANK)
    in_doubt |= verdicts.hidden > _HIDDEN
    if in_doubt.sum() > _MOST_DOUBTS:
        return None

    # Where something lies on a sheet, it also grazes boxes that still look whole.
    in_doubt |= verdicts.hidden > (_GRAZED if verdicts.hidden.max() > 0.1 else _PERHAPS_HIDDEN)
    if is_a_pad and has_marks:
        is_a_cell = [spot.row not in (*COLORS, PENALTIES) for spot in judged]
        is_over_print = np.logical_or(has_sign, is_a_cell)
        in_doubt |= certainty < np.where(is_over_print, _SUREST, _SURE_ON_A_PAD)
        if in_doubt.sum() >= _DOUBTS_OF_A_POOR_PICTURE:
            in_doubt |= certainty < _SUREST
        in_doubt |= _shows_another_number(numbers, verdicts)
    # Players take their penalties in order, so a gap tells of a misread box.
    are_penalties = np.array([spot.row == PENALTIES for spot in judged])
    taken = chances[are_penalties & ~in_doubt] > 0.5
    # So does a number in them, as in a points table that was taken for them.
    with_numbers = 1 - verdicts.numbers[are_penalties, 0] if is_a_pad else np.zeros(1)
    if (taken[1:] & ~taken[:-1]).any() or with_numbers.sum() > _NUMBERS_IN_PENALTIES:
        in_doubt |= are_penalties

    crossed = frozenset(judged[n] for n in np.flatnonzero(chances > 0.5).tolist())
    odd = _around_stray_locks(edition, crossed)
    in_doubt |= np.logical_and([spot in odd for spot in judged], certainty < _SUREST)
    doubts = {judged[n]: float(chances[n]) for n in np.flatnonzero(in_doubt).tolist()}
    doubts |= dict.fromkeys(unseen, 0.5)
    return BestGuess(edition, rules, crossed, doubts).without_idle_doubts()


def _around_stray_locks(edition: Edition, crossed: frozenset[Spot]) -> set[Spot]:
    """A lock without its last number is more often misread than played, so it must be plain."""
    spots = set()
    for row in edition.color_rows:
        lock, lasts = Spot(row.name, LOCK), {Spot(row.name, n) for n in row.last_numbers}
        if lock in crossed and not lasts & crossed:
            spots |= {lock, *lasts}
    return spots


def _shows_another_number(numbers: Points, verdicts: BoxChances) -> Points:
    """Such a box may have been taken for its neighbor."""
    own = verdicts.numbers[np.arange(len(numbers)), np.minimum(numbers, NUMBERS - 1)]
    is_known = (numbers > 0) & (numbers < NUMBERS)
    return np.asarray(is_known & (own < 0.01) & (verdicts.numbers.max(1) > 0.8))
