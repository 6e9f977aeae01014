"""Which edition a pad is, going by what is printed on it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qwixx_tools.catalog.editions import built_in_editions
from qwixx_tools.photo.arrays import Points
from qwixx_tools.photo.judge import A_LOCK, NUMBERS, BoxChances, printed_in
from qwixx_tools.photo.pads import BONUS_ROWS, Pad
from qwixx_tools.problems import Problem
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Spot
from qwixx_tools.rules.edition import Edition

_MOST_MISREAD = 0.22  # a row in another order is a little more
_MOST_MISCOLORED = 0.3
_FEWEST_STRAY_SIGNS = 4  # that tell of an edition which we do not know
# How far an edition's signs or colors stand out from the other boxes, in standard errors.
_FAINT, _PLAIN = 3.5, 6


class Misfit(NamedTuple):
    """The boxes that plainly show something else than an edition has there."""

    numbers: float  # as a share
    colors: float

    @property
    def is_slight(self) -> bool:
        return self.numbers < _MOST_MISREAD and self.colors < _MOST_MISCOLORED


def spots_in_order(edition: Edition) -> Iterator[Spot]:
    """As a pad has its boxes."""
    for row in edition.color_rows:
        yield from (Spot(row.name, number) for number in (*row.numbers, LOCK))
    for row in edition.side_rows:
        yield from (Spot(row.name, number) for number in row.numbers)
    yield from (Spot(PENALTIES, number) for number in range(1, edition.penalties + 1))


def misfit_of(edition: Edition, spots: list[Spot], verdicts: BoxChances) -> Misfit:
    """`spots` are those of the first verdicts."""
    _, numbers, colors = np.array([printed_in(edition, spot) for spot in spots]).T
    lines = np.arange(len(spots))
    counts = (colors >= 0) & (numbers < NUMBERS) & (verdicts.hidden[lines] < 0.5)
    weights = counts * (1 - 0.8 * verdicts.crossed[lines]) + 1e-6  # a mark may cover its number
    misread = verdicts.numbers[lines, np.minimum(numbers, NUMBERS - 1)] < 0.03
    return Misfit(
        float(np.average(misread, weights=weights)),
        float(np.average(verdicts.colors[lines, colors] < 0.03, weights=weights)),
    )


def is_like_a_pad(pad: Pad, verdicts: BoxChances) -> bool:
    """By its locks, or by its rows' colors."""
    rows = np.arange(sum(map(len, pad.rows))).reshape(len(COLORS), -1)
    in_color = verdicts.colors[rows, np.arange(len(COLORS))[:, None]].mean(1).min()
    return bool(pad.has_locks or verdicts.numbers[rows[:, -1], A_LOCK].sum() > 2 or in_color > 0.5)


def editions_of(pad: Pad, verdicts: BoxChances, named: Edition | None) -> list[Edition] | Problem:
    """What it may be, the likeliest first. `named` is what the user says that it is."""
    known = [named, *built_in_editions()] if named else built_in_editions()
    misfits = {one: found for one in known if (found := _misfit(one, pad, verdicts))}
    fitting = [edition for edition, misfit in misfits.items() if misfit.is_slight]
    if not fitting:
        return Problem("fits_no_edition")
    fitting.sort(key=lambda edition: sum(misfits[edition]))
    same_numbers = [edition for edition in misfits if _numbers(edition) == _numbers(fitting[0])]
    alike = [edition for edition in fitting if edition in same_numbers]
    if not fitting[0].mixes_colors:
        # Pale boxes seem to have their row's color, and still lean to their own.
        mixed = [one for one in same_numbers if _color_contrast(one, verdicts) > _FAINT]
        is_plain = any(_color_contrast(one, verdicts) > _PLAIN for one in mixed)
        alike = mixed if is_plain else [*mixed, *(one for one in alike if one not in mixed)]
    likely = _by_signs(alike, verdicts)
    if named:
        # Each player has another letter, so one letter's name stands for them all.
        relatives = [edition for edition in likely if edition.family == named.family]
        if named in likely or (named in fitting and not _signs(likely[0]).any()):
            likely = [named]
        elif relatives:
            likely = relatives
        else:
            name, title = likely[0].name, likely[0].title
            return Problem("other_edition", edition=named.name, likely=name, title=title)
    if not _can_be_placed(likely[0]):
        return Problem("needs_markers", edition=likely[0].name)
    return list(filter(_can_be_placed, likely))


def _by_signs(editions: Sequence[Edition], verdicts: BoxChances) -> list[Edition]:
    """These have the same numbers. A sign may be faint, but no chance lays out all of a set."""
    plain = [edition for edition in editions if not _signs(edition).any()]
    signed = [edition for edition in editions if _signs(edition).any()]
    if not signed:
        return plain
    count = len(_signs(editions[0]))
    chances, in_view = verdicts.sign[:count].clip(1e-4, 0.999), verdicts.hidden[:count] < 0.5
    odds = np.log(chances / (1 - chances))[in_view]
    contrasts = {edition: _contrast(odds, _signs(edition)[in_view]) for edition in signed}
    signed.sort(key=lambda edition: -contrasts[edition])
    best = contrasts[signed[0]]
    likely = [edition for edition in signed if contrasts[edition] > max(_FAINT, 0.8 * best)]
    shown = np.median(odds[_signs(signed[0])[in_view]]) > 0 if likely else False
    if best < _PLAIN and not shown:
        likely = [*plain, *likely]
    elif not (best >= _PLAIN and shown):
        likely += plain
    likely = likely or signed
    # A design may ring every number, and that is no sign.
    are_clear = odds > max(1, np.median(odds) + 3)
    if (are_clear & ~_signs(likely[0])[in_view]).sum() >= _FEWEST_STRAY_SIGNS:
        return list(dict.fromkeys([*likely, *plain, *signed]))
    return likely


def _color_contrast(edition: Edition, verdicts: BoxChances) -> float:
    """How well the changes of color along the rows are this edition's."""
    if not edition.mixes_colors:
        return 0
    colors = np.array([printed_in(edition, spot)[2] for spot in _row_spots(edition)])
    odds = np.log(verdicts.colors[: len(colors)] + 1e-9).reshape(len(COLORS), -1, len(COLORS))
    odds = odds - odds.mean(2, keepdims=True)
    odds = odds - odds.mean(1, keepdims=True)
    return _contrast(odds.ravel(), np.eye(len(COLORS), dtype=bool)[colors].ravel())


def _contrast(odds: Points, is_chosen: Points) -> float:
    chosen, others = odds[is_chosen], odds[~is_chosen]
    if len(chosen) < 2 or len(others) < 2:
        return 0
    spread = np.r_[chosen - chosen.mean(), others - others.mean()].std() + 0.3
    error = spread * (1 / len(chosen) + 1 / len(others)) ** 0.5
    return float((chosen.mean() - others.mean()) / error)


def _row_spots(edition: Edition) -> list[Spot]:
    return [spot for spot in spots_in_order(edition) if spot.row in COLORS]


def _signs(edition: Edition) -> Points:
    """Whether each box of the four rows has one."""
    return np.array([printed_in(edition, spot)[0] for spot in _row_spots(edition)])


def _numbers(edition: Edition) -> list[tuple[int, ...]]:
    return [row.numbers for row in edition.color_rows]


def _misfit(edition: Edition, pad: Pad, verdicts: BoxChances) -> Misfit | None:
    """None if it is of another build."""
    if len(edition.color_rows[0].boxes) + 1 != len(pad.rows[0]):
        return None
    # A line of cells may be overlooked, if the edition has signs to be known by.
    if _cells_under(edition) != pad.cells_under and (pad.cells_under or not _signs(edition).any()):
        return None
    return misfit_of(edition, _row_spots(edition), verdicts)


def _cells_under(edition: Edition) -> tuple[int, ...]:
    under, index = set(), 0
    for row in edition.rows.values():
        index = COLORS.index(row.name) if row.has_lock else index
        if not row.has_lock or any(box.times > 1 for box in row.boxes):
            under.add(index)
    return tuple(sorted(under))


def _can_be_placed(edition: Edition) -> bool:
    """Only bonus cells are known to stand where they do on every design."""
    cells, are_bonus = _cells_under(edition), all(row.counts_for for row in edition.side_rows)
    return edition.penalties == 4 and (not cells or (cells == BONUS_ROWS and are_bonus))
