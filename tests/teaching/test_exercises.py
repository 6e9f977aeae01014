"""Each answer, against a count that knows nothing of the rules engine."""

from itertools import product
from random import Random

import pytest

from qwixx_tools import load_edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.teaching.blocks import HandoutSetting
from qwixx_tools.teaching.exercises import ExerciseMaker
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.worksheet import worksheet
from qwixx_tools.words.locales import load_locale
from tests.effort import IS_THOROUGH, how_many
from tests.helpers import COLORS, triangle
from tests.teaching.pupil import DIE, ORDER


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
        found.append(None)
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
        maker = ExerciseMaker(load_edition("classic"), rules, level, Random(seed))
        score, mistake, choice = maker.score(), maker.mistake(), maker.choice()
        game, chance = maker.game(), maker.chance()
        assert (score.total, faults(score.sheet, {}, casual)) == (total(score.sheet), [])

        assert faults(mistake.sheet, mistake.sums, casual) == [mistake.row]
        slips.add(mistake.kind)

        whites = choice.roll.white
        boxes = {(color, sum(whites)) for color in COLORS}
        boxes |= {(c, face + white) for c, face in choice.roll.colored.items() for white in whites}
        expected = {
            b
            for b in boxes
            if may_cross(choice.sheet.row(b[0]).crossed, *b, choice.sheet.closed, casual)
        }
        assert {m[:2] for m in choice.white + choice.colored if not m.barred} == expected
        assert set() < expected < boxes

        best = max(game.sheets, key=lambda sheet: total(sheet.sheet))
        assert (game.winners, best.total) == ([best.name], total(best.sheet))

        rolls = list(product(DIE, repeat=3 if level == 3 else 2))
        ways = sum(any(a + b in chance.numbers for b in others) for a, *others in rolls)
        assert (chance.ways, chance.rolls) == (ways, len(rolls))
    assert len(slips) == (2 if level == 1 else 4) or not IS_THOROUGH


@pytest.mark.parametrize("language", ["en", "de", "nl", "fr", "es"])
def test_every_kind_of_answer_has_its_words(language):
    for seed, level, rules in product(range(how_many(1, 4)), (1, 2, 3), Rules):
        setting = HandoutSetting(
            load_locale(language, "handouts", "lessons"), load_edition("mixed-colors"), rules, seed
        )
        made = worksheet(setting, level, 0)
        points = total(made.page.tasks[0].picture[0].sheet)
        assert f"= {points}**".replace("-", "−") in repr(made.key())
        assert "**" not in repr(made.paper())


def test_the_odds():
    odds = Odds()
    assert [odds.ways(n) for n in range(2, 13)] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert [odds.colored_ways(n) for n in range(2, 8)] == [11, 22, 33, 44, 55, 66]
    # Of the 216, some two of three dice show 1 in 3 * 5 + 1 ways.
    assert odds.roller_ways(2) == 16
