"""Reading one row: its crosses, its lock, and what is wrong with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.rules.basics import Row, Rules, crosses_within, points_for
from qwixx_tools.rules.board import Tally
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding, error
from qwixx_tools.rules.sheet import Marks

_LAST_AND_LOCK = 2
_FEWEST_BACKWARD = 3


class Reach(NamedTuple):
    """The counts that a row can show, open and locked."""

    open: range
    locked: range


def most_crosses(rows: Mapping[str, Row], name: str) -> int:
    """A full colored row, with its lock and all that side rows can add."""
    return room_in(rows[name]) + _LAST_AND_LOCK + lendable(rows.values(), name)


def lendable(rows: Iterable[Row], name: str) -> int:
    """The crosses that side rows among `rows` can add to the row `name`."""
    return sum(room_in(side) for side in rows if name in side.counts_for)


def room_in(row: Row) -> int:
    """The crosses that fit before the last numbers."""
    return sum(box.worth * box.times for box in row.boxes if not box.closes)


def reach(edition: Edition, rules: Rules, row: Row, lent: int) -> Reach:
    """What `row` can count, with up to `lent` crosses of side rows among them."""
    most_open = room_in(row) + lent
    if not row.has_lock:
        return Reach(range(most_open + 1), range(0))
    fewest_locked = edition.crosses_before_lock(rules) + _LAST_AND_LOCK
    return Reach(range(most_open + 1), range(fewest_locked, most_open + _LAST_AND_LOCK + 1))


# A season repeats the same rows many times over.
@lru_cache(maxsize=1 << 15)
def tally(edition: Edition, rules: Rules, name: str, marks: Marks, lent: int = 0) -> Tally:
    """Read a row. A count or points may include up to `lent` crosses of side rows."""
    row = edition.rows[name]
    if marks.detail == "boxes":
        return _tally_boxes(edition, rules, row, marks)
    return _tally_count(edition, row, marks, reach(edition, rules, row, lent))


def _tally_boxes(edition: Edition, rules: Rules, row: Row, marks: Marks) -> Tally:
    crossed: list[int] = []
    for number in marks.numbers:
        if number in row.column and crossed.count(number) < row.box(number).times:
            crossed.append(number)
    findings = list(_check_boxes_exist(row, marks.numbers))
    if runs_backward(row, marks.numbers):
        findings.append(error("left-to-right", row.name, "backward", first=row.numbers[0]))
        crossed.reverse()
    else:
        findings += check_order(row, crossed)
    locked, lock_findings = _read_lock(edition, rules, row, crossed, marks.lock)
    findings += (error("second-without-first", row.name, number=n) for n in marks.lone_seconds)
    crosses = sum(row.box(number).worth for number in crossed)
    if locked:
        crosses += 1
    return Tally(frozenset(crossed), crosses, locked, (*findings, *lock_findings))


def _check_boxes_exist(row: Row, numbers: Sequence[int]) -> Iterator[Finding]:
    for number, times in Counter(numbers).items():
        if number not in row.column:
            low, high = min(row.numbers), max(row.numbers)
            yield error("not-on-sheet", row.name, number=number, low=low, high=high)
        elif times > (box := row.box(number)).times:
            case = "second" if box.times > 1 else "double" if box.worth > 1 else "default"
            yield error("crossed-twice", row.name, case, number=number, times=times)


def runs_backward(row: Row, numbers: Sequence[int]) -> bool:
    """Whether the row was typed from its far end. Two numbers are too few to show that."""
    on_sheet = [number for number in numbers if number in row.column]
    columns = [row.column[number] for number in on_sheet]
    if len(set(columns)) < _FEWEST_BACKWARD or columns != sorted(columns, reverse=True):
        return False
    return any(check_order(row, on_sheet))


def check_order(row: Row, crossed: Sequence[int]) -> Iterator[Finding]:
    # A row only ever moves on to the right.
    rightmost = -1
    for number in crossed:
        column = row.column[number]
        if row.boxes[column].any_order:
            continue
        if column < rightmost:
            yield error("left-to-right", row.name, number=number, after=row.numbers[rightmost])
        rightmost = max(rightmost, column)


def _crosses_before(row: Row, crossed: Sequence[int], last: int) -> int:
    """The crosses that count toward the lock when the last number `last` is crossed."""
    # A forced cross may land in a closed row, but then it came too late to help close it.
    late = {number for number in crossed[crossed.index(last) :] if row.box(number).any_order}
    boxes = (row.box(number) for number in crossed if number not in late)
    return sum(box.worth for box in boxes if not box.closes)


def _read_lock(
    edition: Edition, rules: Rules, row: Row, crossed: Sequence[int], typed: bool
) -> tuple[bool, list[Finding]]:
    lasts = [number for number in row.last_numbers if number in crossed]
    if not lasts:
        if not typed:
            return False, []
        if not row.has_lock:
            return False, [error("not-on-sheet", row.name, "lock")]
        return False, [error("lock-without-last-number", row.name, numbers=row.last_numbers)]

    needed = edition.crosses_before_lock(rules)
    before = _crosses_before(row, crossed, lasts[0])
    # Casual players may cross a last number that earns nothing, and it counts toward the next.
    unearned = min(max(needed - before, 0), len(lasts) - 1) if rules is Rules.CASUAL else 0
    before, lasts = before + unearned, lasts[unearned:]
    locked = before >= needed

    name, first = row.name, lasts[0]
    findings = []
    if not locked and rules is Rules.OFFICIAL:
        findings.append(error("early-lock", name, number=first, needed=needed, has=before))
    elif not locked and typed:
        needed, has = needed + 1, before + 1  # they count the last number too
        findings.append(error("early-lock", name, "casual", number=first, needed=needed, has=has))
    if len(lasts) > 1:
        findings.append(error("closed-twice", name, number=lasts[1], first=first))
    return locked, findings


def _tally_count(edition: Edition, row: Row, marks: Marks, can: Reach) -> Tally:
    findings = []
    most = max(can.open.stop, can.locked.stop) - 1
    if marks.points is None:
        crosses = min(marks.crosses or 0, most)
        if crosses != marks.crosses:
            findings.append(error("not-on-sheet", row.name, "count", has=marks.crosses, most=most))
    else:
        most = min(most, edition.most_counted)
        crosses = min(crosses_within(marks.points), most)
        findings += _check_points(row, marks.points, crosses, most)

    # A count at the top of the table may stand for any higher one.
    may_be_locked = crosses in can.locked or (crosses >= edition.most_counted and bool(can.locked))
    if marks.lock and not may_be_locked and not findings:
        early = error("early-lock", row.name, "count", needed=can.locked.start, has=crosses)
        findings.append(early if row.has_lock else error("not-on-sheet", row.name, "lock"))
    locked = None if may_be_locked else False
    if not findings and (marks.lock or crosses not in can.open):
        locked = True
    return Tally(None if crosses else frozenset(), crosses, locked, tuple(findings))


def _check_points(row: Row, points: int, crosses: int, most: int) -> Iterator[Finding]:
    if points > points_for(most):
        yield error("not-on-sheet", row.name, "points", points=points, most=points_for(most))
    elif points != points_for(crosses):
        below, above = points_for(crosses), points_for(crosses + 1)
        yield error("not-in-table", row.name, points=points, below=below, above=above)
