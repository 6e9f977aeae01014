"""Sentences and tables that several handouts need."""

from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import SheetResult
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import Lesson, Table
from qwixx_tools.words.locales import Locale


def sums_of(result: SheetResult) -> dict[str, int]:
    rows = {color: result.rows[color].points or 0 for color in COLORS}
    return rows | {"penalties": -(result.penalty_points or 0), "total": result.total}


def working(result: SheetResult) -> str:
    """10 + 6 + 36 + 28 − 10 = 70"""
    *rows, penalties, total = sums_of(result).values()
    return f"{' + '.join(map(str, rows))} − {penalties} = {total}".replace("-", "−")


def subtitle(lesson: Lesson, *more: str) -> str:
    say = lesson.say
    return " · ".join((say.title(lesson.edition.title), say(f"rules.{lesson.rules}"), *more))


def points_table(say: Locale, edition: Edition) -> Table:
    counts = range(1, edition.most_counted + 1)
    lines = [
        [say("sheet.crosses"), *map(str, counts)],
        [say("sheet.points"), *(str(points_for(count)) for count in counts)],
    ]
    return Table(lines, [2.6] + [1] * len(counts))
