"""Which lines were worked out from others, and which counts no dice would give."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import log
from statistics import median

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.labels import heads_a_summary
from qwixx_tools.reading.tallies.table import Group
from qwixx_tools.reading.vocabulary import spelling

_EVERYONE = re.compile(
    r"class|klasse|klas|classe|clase|alle?|everyone|everybody|pooled|combined|zusammen|samen"
    r"|tous|todos|grand|the|whole|our|of|for|groups|rolls|ganze|hele|toute|toda|la"
)
_SLIPS = 2  # cells in which a line of totals may be wrong, and still be known for one
_UNLIKELY = 36  # a G statistic that fair dice pass less than once in a thousand tallies


def _ideal(sums: int) -> list[int]:
    return [min(n + 1, sums - n) for n in range(sums)]


def _says_everyone(name: str) -> bool:
    """ "Class total" does, and the team "Total Legends" does not."""
    words = spelling(name).split()
    return bool(words) and all(_EVERYONE.fullmatch(w) or heads_a_summary(w) for w in words)


def _slips(counts: Sequence[int], others: Sequence[Group]) -> list[int]:
    """The places at which `counts` are not the sum of the others'."""
    columns = zip(*(other.counts.values() for other in others), strict=True)
    return [n for n, column in enumerate(columns) if sum(column) != counts[n]]


def worked_out(group: Group, above: Sequence[Group], below: Sequence[Group]) -> str | None:
    """How a line follows from the others, if it does. `above` holds only real groups."""
    counts, ideal = list(group.counts.values()), _ideal(len(group.counts))
    if counts == list(group.counts):
        return "the sums again"
    # One pupil's 36 rolls fall exactly so about once in a million times.
    if counts == [counts[0] * ways for ways in ideal] and (above or below):
        return "the expected counts"
    for other in above:
        theirs = list(other.counts.values())
        if counts == theirs and sum(counts) > 15:
            return f"the same as {other.name}"
        if counts in (list(accumulate(theirs)), [n * count for n, count in other.counts.items()]):
            return f"worked out from {other.name}"
    runs = [above[start:] for start in range(len(above) - 1)]
    runs += [below[:end] for end in range(2, len(below) + 1)] if not above else []
    if any(len(_slips(counts, run)) <= _SLIPS * (sum(counts) > 30) for run in runs):
        return "the total of other lines"
    return "headed as a total" if _says_everyone(group.name) and (above or below) else None


def check_all_there(line: Group, groups: Sequence[Group], file: str | None) -> None:
    """A pupil's own table has one group and the class. The group alone is not the whole class."""
    rolls, given = sum(line.counts.values()), sum(sum(g.counts.values()) for g in groups)
    if _says_everyone(line.name) and rolls > 1.5 * given:
        raise InputError(Problem("groups_missing", name=line.name, rolls=rolls, given=given), file)


def wrong_total(line: Group, groups: Sequence[Group]) -> Problem | None:
    """Of a line that is nearly the total of all the groups."""
    slips = _slips(list(line.counts.values()), groups)
    is_total = sum(line.counts.values()) > 0.75 * sum(sum(g.counts.values()) for g in groups)
    if slips and groups[1:] and is_total and (len(slips) <= _SLIPS or _says_everyone(line.name)):
        return Problem("wrong_pool", name=line.name, sums=[list(line.counts)[n] for n in slips])
    return None


def slips_in(groups: Sequence[Group]) -> Iterator[Problem]:
    sizes = [sum(group.counts.values()) for group in groups]
    for group, rolls in zip(groups, sizes, strict=True):
        if group.stated not in (None, rolls):
            yield Problem("wrong_rolls", name=group.name, stated=f"{group.stated:g}", rolls=rolls)
        ideal = _ideal(len(group.counts))
        terms = {
            number: 2 * count * log(count * sum(ideal) / (rolls * ways))
            for (number, count), ways in zip(group.counts.items(), ideal, strict=True)
            if count
        }
        if sum(terms.values()) > _UNLIKELY:
            worst = max(terms, key=terms.__getitem__)
            yield Problem("unlike_dice", name=group.name, sum=worst, count=group.counts[worst])
    for name, times in Counter(group.name for group in groups).items():
        if times > 1:
            yield Problem("group_twice", name=name, times=times)
    usual = median(sizes)
    is_set = 2 * sizes.count(round(usual)) > len(sizes)
    leeway = 0 if is_set else 0.4 * usual
    odd = [f"{g.name} ({n})" for g, n in zip(groups, sizes, strict=True) if abs(n - usual) > leeway]
    if odd and len(groups) > 2:
        yield Problem("odd_rolls", usual=round(usual), groups=odd[:10])
