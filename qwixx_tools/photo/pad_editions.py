"""Whether a pad is of the edition that it is taken for, going by what is printed on it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from qwixx_tools.catalog.editions import edition_names, load_edition
from qwixx_tools.layout.rect import Rect
from qwixx_tools.photo.judge import A_LOCK, NUMBERS, BoxChances, printed_in
from qwixx_tools.photo.pads import Pad
from qwixx_tools.problems import Problem
from qwixx_tools.rules.boxes import COLORS, LOCK, PENALTIES, Spot
from qwixx_tools.rules.edition import Edition

_MOST_MISREAD = 0.22  # a row in another order is a little more
_MOST_MISCOLORED = 0.3
_LEAST_SPECIAL = 4
_WIDTHS = ("classic", "longo")
_BONUS_ROWS = (0, 2)  # the rows that they lie under


class Misfit(NamedTuple):
    """The boxes that plainly show something else than an edition has there."""

    numbers: float  # as a share
    colors: float
    specials: int  # as a count

    @property
    def is_slight(self) -> bool:
        return self.numbers < _MOST_MISREAD and self.colors < _MOST_MISCOLORED


def boxes_in_order(pad: Pad) -> list[Rect]:
    """The order of the verdicts."""
    return [*(box for row in (*pad.rows, *pad.bonus_rows) for box in row), *pad.penalties]


def spots_in_order(edition: Edition) -> Iterator[Spot]:
    for row in edition.color_rows:
        yield from (Spot(row.name, number) for number in (*row.numbers, LOCK))
    for row in edition.side_rows:
        yield from (Spot(row.name, number) for number in row.numbers)
    yield from (Spot(PENALTIES, number) for number in range(1, edition.penalties + 1))


def misfit_of(edition: Edition, spots: list[Spot], verdicts: BoxChances) -> Misfit:
    """`spots` are those of the first verdicts."""
    special, numbers, colors = np.array([printed_in(edition, spot) for spot in spots]).T
    lines = np.arange(len(spots))
    counts = (colors >= 0) & (numbers < NUMBERS) & (verdicts.hidden[lines] < 0.5)
    weights = counts * (1 - 0.8 * verdicts.crossed[lines]) + 1e-6  # a mark may cover its number
    misread = verdicts.numbers[lines, np.minimum(numbers, NUMBERS - 1)] < 0.03
    return Misfit(
        float(np.average(misread, weights=weights)),
        float(np.average(verdicts.colors[lines, colors] < 0.03, weights=weights)),
        int((verdicts.special[lines] > 0.7)[counts & (special == 0)].sum()),
    )


def row_widths(edition: Edition) -> set[int]:
    """Of this edition, and of those that a pad may be instead."""
    return {len(one.color_rows[0].boxes) for one in (edition, *map(load_edition, _WIDTHS))}


def is_like_a_pad(pad: Pad, verdicts: BoxChances) -> bool:
    """By its locks, or by its rows' colors."""
    rows = np.arange(sum(map(len, pad.rows))).reshape(len(COLORS), -1)
    in_color = verdicts.colors[rows, np.arange(len(COLORS))[:, None]].mean(1).min()
    return bool(pad.has_locks or verdicts.numbers[rows[:, -1], A_LOCK].sum() > 2 or in_color > 0.5)


def why_not(edition: Edition, pad: Pad, verdicts: BoxChances) -> Problem | None:
    own = _misfit(edition, pad, verdicts)
    if own and own.is_slight and own.specials < _LEAST_SPECIAL:
        return _unplaced(edition)
    built_in = [load_edition(name, None) for name in edition_names()]
    fits = [(found, other) for other in built_in if (found := _misfit(other, pad, verdicts))]
    best, likely = min(
        fits,
        key=lambda fit: (not fit[0].is_slight, fit[0].specials, sum(fit[0])),
        default=(None, edition),
    )
    if own and own.is_slight and not (best and 3 * best.specials <= own.specials):
        return _unplaced(edition)  # what looked special is a part of its design
    if best and best.is_slight:
        return Problem(
            "other_edition", edition=edition.name, likely=likely.name, title=likely.title
        )
    return Problem("fits_no_edition", edition=edition.name)


def _misfit(edition: Edition, pad: Pad, verdicts: BoxChances) -> Misfit | None:
    """None if it is of another build."""
    cells = _BONUS_ROWS if pad.bonus_rows else tuple(pad.other_cells)
    if len(edition.color_rows[0].boxes) + 1 != len(pad.rows[0]) or _cells_under(edition) != cells:
        return None
    return misfit_of(edition, list(spots_in_order(edition))[: sum(map(len, pad.rows))], verdicts)


def _cells_under(edition: Edition) -> tuple[int, ...]:
    under, index = set(), 0
    for row in edition.rows.values():
        index = COLORS.index(row.name) if row.has_lock else index
        if not row.has_lock or any(box.times > 1 for box in row.boxes):
            under.add(index)
    return tuple(sorted(under))


def _unplaced(edition: Edition) -> Problem | None:
    """Only bonus cells are known to stand where they do on every design."""
    has_bonus_rows = _cells_under(edition) == _BONUS_ROWS and all(
        row.counts_for for row in edition.side_rows
    )
    if edition.penalties == 4 and (has_bonus_rows or not _cells_under(edition)):
        return None
    return Problem("needs_markers", edition=edition.name)
