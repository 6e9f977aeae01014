"""Each answer, against a count that knows nothing of the rules engine."""

import re
from itertools import product

import pytest

from qwixx_tools.rules.basics import Rules
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.worksheet import worksheet
from tests.effort import IS_THOROUGH, how_many
from tests.helpers import COLORS, triangle
from tests.teaching import pupil
from tests.teaching.pupil import ORDER
from tests.teaching.test_topics import setting


def row_points(sheet):
    return [triangle(len(sheet.rows[c].numbers) + sheet.rows[c].lock) for c in COLORS]


def total(sheet):
    return sum(row_points(sheet)) - 5 * sheet.penalties


def faults(sheet, sums, casual):
    """All that a pupil could point at on the paper."""
    found = []
    for color, points in zip(COLORS, row_points(sheet), strict=True):
        numbers, lock = sheet.rows[color][:2]
        has_last = ORDER[color][-1] in numbers
        earned = has_last and len(numbers) >= 6 - casual
        if (
            lock != earned
            or (has_last and not earned and not casual)
            or sums.get(color, points) != points
        ):
            found.append(color)
    if sums and sums["total"] != sum(sums[c] for c in COLORS) - 5 * sheet.penalties:
        found.append("total")
    locks = sum(sheet.rows[color].lock for color in COLORS)
    if locks + (sheet.penalties == 4) > 2 + 2 * casual:
        found.append("the end")
    return found


def may_cross(crossed, color, number, closed, casual):
    column = ORDER[color].index(number)
    to_the_right = all(ORDER[color].index(other) < column for other in crossed)
    return color not in closed and to_the_right and (column < 10 or casual or len(crossed) >= 5)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("level", [1, 2, 3])
def test_answers_over_many_seeds(level, rules):
    casual, slips = rules is Rules.CASUAL, set()
    for seed in range(how_many(6, 50)):
        tasks = worksheet(setting(seed, rule_set=rules), level, 0).tasks
        for task in tasks:
            pupil.check(task, casual, level=level)
        score, mistake, choice, *_ = tasks
        assert faults(score.picture[0].sheet, {}, casual) == []

        (planted,) = mistake.solved
        row = getattr(planted.ringed, "row", planted.ringed)
        assert faults(planted.sheet, planted.sums, casual) == [row]
        slips.add(re.sub("(?i)" + "|".join(COLORS), "", mistake.answer[0].split("**")[1]))

        dice, rows = choice.question[-1], choice.solved[0]
        boxes = {(color, sum(dice.white)) for color in COLORS}
        boxes |= {(c, face + white) for c, face in dice.colored.items() for white in dice.white}
        sheet = rows.sheet
        expected = {
            b for b in boxes if may_cross(sheet.row(b[0]).crossed, *b, sheet.closed, casual)
        }
        assert {spot[:2] for spot in rows.ringed} == expected
        assert set() < expected < boxes
    assert len(slips) == (2 if level == 1 else 4) or not IS_THOROUGH


@pytest.mark.parametrize("language", ["en", "de", "nl", "fr", "es"])
def test_every_kind_of_answer_has_its_words(language):
    for seed, level, rules in product(range(how_many(1, 4)), (1, 2, 3), Rules):
        lesson = setting(seed, "mixed-colors", rules, language)
        made = worksheet(lesson, level, 0)
        points = total(made.tasks[0].picture[0].sheet)
        assert f"= {points}**".replace("-", "−") in repr(made.key(lesson, level))
        assert "**" not in repr(made.paper())


def test_the_odds():
    odds = Odds()
    assert [odds.ways(n) for n in range(2, 13)] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert [odds.colored_ways(n) for n in range(2, 8)] == [11, 22, 33, 44, 55, 66]
