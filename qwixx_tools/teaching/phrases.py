"""Sentences and tables that several handouts need."""

from collections.abc import Iterable

from qwixx_tools.rules.edition import COLORS, Edition
from qwixx_tools.rules.moves import Hand, Move
from qwixx_tools.rules.referee import SheetResult
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import Lesson, Say, Table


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


def box_name(say: Say, move: Move, hand: Hand) -> str:
    """A box by its own color, and by its row where that differs."""
    color = hand.edition.rows[move.row].box(move.number).color
    key = "move.box" if color == move.row else "move.elsewhere"
    return say(key, color=color, row=move.row, number=move.number)


def box_names(say: Say, moves: Iterable[Move], hand: Hand) -> str:
    names = [box_name(say, move, hand) for move in moves]
    return say.format_field(names, "or") or say("move.nothing")


def verdict(say: Say, move: Move, hand: Hand) -> str:
    """What a move costs, or why it is barred."""
    if not move.barred:
        return say("move.locks" if move.locks else "move.skips", skips=move.skips)
    if move.barred == "closed" and move.die not in (None, move.row):
        return say("barred.closed_either")
    crossed, needed = hand.rows[move.row], hand.edition.crosses_to_lock
    last = crossed[-1] if crossed else None
    return say(f"barred.{move.barred}", needed=needed, has=len(crossed), last=last)


def points_table(say: Say, edition: Edition) -> Table:
    counts = range(1, edition.most_counted + 1)
    lines = [
        [say("sheet.crosses"), *map(str, counts)],
        [say("sheet.points"), *(str(points_for(count)) for count in counts)],
    ]
    return Table(lines, [2.6] + [1] * len(counts))
