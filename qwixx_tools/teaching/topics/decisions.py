"""Tasks on rules of thumb, penalties and the end. Each says what counts as better."""

from fractions import Fraction
from itertools import count

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import RowsPicture, SheetPicture
from qwixx_tools.teaching.phrases import (
    chance_of,
    one_decimal,
    plus,
    points_table,
    sums_of,
    working,
)
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics import risks, rules, skips
from qwixx_tools.teaching.topics.setter import (
    Papers,
    TaskSetter,
    UnsuitedError,
    ahead,
    first,
    need,
)

_PATIENT = 2  # boxes that a careful player in a task will skip


def end_now(s: TaskSetter) -> Task:
    most, each = s.edition.penalties, s.edition.penalty_points
    for played in s.open_sheets(*((10, 14) if s.level == 1 else (15, 26))):
        sheet = played._replace(penalties=most - 1)
        now, then = (scored(one.sheet(), s.rules) for one in (sheet, sheet.penalized()))
        if now.total - then.total == each and then.total > each:
            # The other is behind now, and may or may not be after the penalty.
            theirs = then.total + s.dice.choice([n for n in range(-each + 1, each) if n] or [-1])
            names = s.two_names()
            key = "end_now.wins" if then.total > theirs else "end_now.loses"
            return s.task(
                "end_now",
                {"theirs": theirs, **names},
                [SheetPicture(now.sheet, s.rules)],
                [SheetPicture(now.sheet, s.rules, sums_of(now))],
                answer=[s.words(key, working=working(now), then=then.total, theirs=theirs)],
            )
    raise UnsuitedError


def _points(sheet: SheetInPlay, color: str) -> int:
    return scored(sheet.sheet(), sheet.rules).rows[color].points or 0


def follow_rule(s: TaskSetter) -> Task:
    return rules.cross_in_turn(s, "follow_rule", 6 + 2 * s.level, _PATIENT, least_passed=3)


def break_even(s: TaskSetter) -> Task:
    has, each = s.dice.randint(1, 6), s.edition.penalty_points
    jumped = points_for(has + 1)
    more = next(n for n in count() if points_for(has + n) - each > jumped)
    need(has + more <= s.edition.most_counted)
    return s.task(
        "break_even",
        {
            "has": has,
            "jumped": jumped,
            "count": more,
            "waited": points_for(has + more),
            "net": points_for(has + more) - each,
            "fewer": points_for(has + more - 1) - each,
        },
        [points_table(s.say, s.edition)],
        is_wide=True,
    )


def lock_now(s: TaskSetter) -> Task:
    rows = s.lone_rows(s.edition.crosses_before_lock(s.rules), 8)
    sheet, color = first(found for found in rows if ahead(*found))
    last = ahead(sheet, color)[-1]
    now, then = _points(sheet, color), _points(sheet.after(last), color)
    has = s.dice.randint(1, 3)
    more = next(n for n in count() if points_for(has + n) - points_for(has) >= then - now)
    need(has + more <= s.edition.most_counted)
    return s.task(
        "lock_now",
        {
            "now": now,
            "then": then,
            "gain": then - now,
            "has": has,
            "count": more,
            "gains": plus(range(has + 1, has + more + 1)),
            "sum": points_for(has + more) - points_for(has),
        },
        [RowsPicture(sheet, [color], [last], strike=False)],
        is_wide=True,
    )


def last_roll(s: TaskSetter) -> Task:
    rows = s.lone_rows(2, s.edition.crosses_before_lock(s.rules) - 1)
    sheet, color = first(found for found in rows if 1 < len(ahead(*found)) < 6)
    spots = ahead(sheet, color)
    ways = s.odds.ways(*(spot.number for spot in spots))
    gain = _points(sheet.after(spots[0]), color) - _points(sheet, color)
    return s.task(
        "last_roll",
        {
            "numbers": [spot.number for spot in spots],
            "chance": chance_of(s.say, ways, s.odds.rolls),
            "gain": gain,
            "ways": ways,
            "average": one_decimal(s.say, Fraction(gain * ways, s.odds.rolls)),
        },
        [RowsPicture(sheet, [color], strike=False)],
        [RowsPicture(sheet, [color], spots, strike=False)],
        is_wide=True,
    )


# For each level, three worksheets.
PAPERS: Papers = {
    1: [
        (skips.count_skips, follow_rule, skips.longer_row),
        (skips.room_left, skips.best_white, risks.choose),
        (skips.rare_or_common, skips.best_color, end_now),
    ],
    2: [
        (skips.best_white, follow_rule, skips.longer_row),
        (skips.best_color, break_even, end_now),
        (risks.choose, risks.bad_luck, risks.within_limit),
    ],
    3: [
        (skips.cheapest, break_even, lock_now),
        (end_now, skips.wait, last_roll),
        (risks.choose, risks.bad_luck, risks.win_rate),
    ],
}
