"""Telling a sum, a mean or a best score from one more player's numbers.

Evidence is counted in bits: each doubles the odds. Above zero a line or a column is taken to be
derived, and near zero that is in doubt.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median
from typing import NamedTuple

Numbers = Mapping[int, float]  # of a line by column, or of a column by line

UNLIKELY = -9.0  # that any one line is derived, with no sign of it
_MISMATCH = 6.0


class Evidence(NamedTuple):
    bits: float = UNLIKELY
    why: str = ""

    def plus(self, bits: float, why: str = "") -> "Evidence":
        return Evidence(self.bits + bits, self.why or why)

    @property
    def holds(self) -> bool:
        return self.bits > 0

    @property
    def in_doubt(self) -> bool:
        return -1.25 < self.bits < 2.5


class _Rule(NamedTuple):
    name: str
    prior: float  # how seldom people add it
    of: Callable[[Sequence[float]], float]
    is_rounded: bool = False


def _lead(values: Sequence[float]) -> float:
    best = sorted(values)[-2:]
    return best[-1] - best[0]


SUM_AND_MEAN = (_Rule("sum", -5.5, sum), _Rule("mean", -7, fmean, True))
STANDINGS = (*SUM_AND_MEAN, _Rule("highest", -9, max), _Rule("count", -7, len))
ALL_RULES = (
    *STANDINGS,
    _Rule("lowest", -10, min),
    _Rule("median", -11, median, True),
    _Rule("difference", -8, _lead),
    _Rule("difference", -8, lambda values: max(values) - min(values)),
    _Rule("difference", -9, lambda values: values[0] - values[-1]),
    _Rule("difference", -9, lambda values: values[-1] - values[0]),
)


def by_arithmetic(
    numbers: Numbers, spans: Iterable[Sequence[Numbers]], rules: Sequence[_Rule] = ALL_RULES
) -> Evidence:
    """The best case that `numbers` were worked out from the others in one of `spans`."""
    best = Evidence()
    for span in spans:
        sources = {key: [other[key] for other in span if key in other] for key in numbers}
        pairs = [(numbers[key], values) for key, values in sources.items() if values]
        for rule in rules if pairs else ():
            bits = rule.prior + sum(
                _surprise(number, rule.is_rounded)
                if _equals(number, rule.of(values), rule.is_rounded)
                else -_MISMATCH
                for number, values in pairs
            )
            best = max(best, Evidence(bits, f"their {rule.name}"))
    return best


def as_running_total(numbers: Numbers, other: Numbers) -> Evidence:
    sums = dict(zip(other, accumulate(other.values()), strict=True))
    first, *later = [key for key in numbers if key in sums] or [-1]
    if not later or numbers[first] != sums[first]:
        return Evidence()
    bits = sum(_surprise(numbers[k]) if numbers[k] == sums[k] else -_MISMATCH for k in later)
    return max(Evidence(), Evidence(bits - 2, "a running total"))


def by_pattern(values: Sequence[float], among_totals: bool, is_first: bool = True) -> Evidence:
    """What a column's own values say against their being somebody's totals."""
    steps = {later - earlier for earlier, later in pairwise(values)}
    signs = [Evidence(0)]
    if steps == {1}:
        bits = (
            4 * len(values) if values[0] in (0, 1) else (len(values) - 1) * (4 if is_first else 2)
        )
        signs.append(Evidence(bits, "a counter"))
    elif (
        among_totals and is_first and min(steps, default=0) > 0 and 0 < values[0] < values[-1] < 32
    ):
        signs.append(Evidence(2.6 * len(values), "days of a month"))
    if len(steps) == 1 and values[3:] and steps.isdisjoint((0, 1)):
        signs.append(Evidence(4 * len(values) - 8, "it changes by even steps"))
    if steps == {0}:
        signs.append(Evidence(4 * len(values) - 4, "a constant"))
    if among_totals and all(map(is_small, values)):
        signs.append(Evidence(2.2 * len(values) + max(signs).bits / 2, "too small for totals"))
    if values[5:] and all(value % 5 == 0 for value in values):
        signs.append(Evidence(4, "only round numbers"))
    if 2 * sum(not may_be_total(value) for value in values) > len(values):
        signs.append(Evidence(12, "no totals"))
    return max(signs)


def is_small(number: float) -> bool:
    """A place, a count or a day, more likely than a total."""
    return 0 <= number <= 12


def may_be_total(number: float) -> bool:
    """In any edition."""
    return number == int(number) and -30 <= number <= 550


def look_like_totals(values: Sequence[float]) -> bool:
    return (
        bool(values)
        and 12 < median(values) < 400
        and 2 * sum(map(may_be_total, values)) > len(values)
    )


def _surprise(number: float, is_rounded: bool = False) -> float:
    """How unlikely it is to hit this number by chance."""
    if number != int(number):
        return 11
    if is_small(number):
        return 2 - is_rounded if number else 0.7
    # A good game may come to two poor ones by chance.
    return 8.1 if number > 160 else 7.5 if number > 125 else 5.5


def _equals(number: float, result: float, is_rounded: bool) -> bool:
    if not is_rounded:
        return number == result
    return abs(number - result) < 0.06 or (number == int(number) and -0.51 < result - number < 0.8)
