import re
from functools import cache
from random import Random

import pytest

from qwixx_tools import __version__
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.teaching.blocks import Columns, TextTable
from qwixx_tools.teaching.pupils import Pupil
from qwixx_tools.teaching.unit import trial
from qwixx_tools.teaching.unit.unit import Unit
from tests.effort import how_many
from tests.helpers import COLORS, triangle
from tests.teaching import pupil
from tests.teaching.test_topics import setting
from tools.coaching.trial import average

CLASS = [Pupil(f"P{n}", 1 + n % 3, str(1 + n // 3)) for n in range(9)]
# Their answers are the pupils' own, or are checked by themselves below.
OPEN = {"Looking back", "Predict", "Roll and tally", "Look back", "Pool the results", "My rule"}
OPEN |= {"Draw the class's chart", "Count the ways", "What does each cross add?"}
OPEN |= {"Play by your rule", "The class's results", "You and the coach"}


@cache
def unit(seed, rules=Rules.OFFICIAL):
    return Unit(setting(seed, rule_set=rules), CLASS)


def tasks_of(made):
    pages = (page for by_level in made.pages for pages in by_level.values() for page in pages)
    return [task for page in pages for task in page.tasks]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("seed", range(how_many(2, 12)))
def test_every_key_by_counting(seed, rules):
    for task in tasks_of(unit(seed, rules)):
        if task.heading not in OPEN:
            pupil.check(task, rules is Rules.CASUAL)


def test_the_tables_in_the_keys():
    solved = {task.heading: task.solved for task in tasks_of(unit(0))}
    assert solved["What does each cross add?"][0].lines[2][1:] == [
        f"**+{n}**" for n in range(1, 13)
    ]
    expected = [3 * pupil.ways(n) for n in pupil.UP]
    assert solved["Pool the results"][0].lines[1][1:] == [f"{n}.0" for n in expected]
    assert solved["Draw the class's chart"][0].bars == expected


def played_by_hand(turns, first, second, uncounted=()):
    """The total by the steps on page 3."""
    rows, penalties = {color: [] for color in COLORS}, 0

    def cross(boxes, most):
        fitting = []
        for color, number in boxes:
            order, row = pupil.ORDER[color], rows[color]
            start, end = order.index(row[-1]) + 1 if row else 0, order.index(number)
            is_near = end < 10 and sum(n not in uncounted for n in order[start:end]) <= most
            if start <= end and (is_near or (end == 10 and len(row) >= 5)):
                fitting.append((end < 10, end - start, COLORS.index(color), color, number))
        for *_, color, number in sorted(fitting)[:1]:
            rows[color].append(number)
        return bool(fitting)

    def is_over():
        return penalties == 4 or sum(pupil.ORDER[c][-1] in row for c, row in rows.items()) > 1

    for roll, *_ in turns:
        white = [(color, sum(roll.white)) for color in COLORS]
        colored = [(color, face + w) for color, face in roll.colored.items() for w in roll.white]
        crossed = not is_over() and cross(white, first)
        if not is_over():
            crossed += cross(colored, first)
            penalties += bool(colored) and not crossed and not cross(white + colored, second)
    crosses = (len(row) + (pupil.ORDER[color][-1] in row) for color, row in rows.items())
    return sum(map(triangle, crosses)) - 5 * penalties


@pytest.mark.parametrize("seed", range(how_many(2, 12)))
def test_the_key_has_each_rules_total_and_a_middle_limit_wins(seed):
    turns = unit(seed).lessons[2].turns
    (table,) = next(t.solved for t in tasks_of(unit(seed)) if t.heading == "The class's results")
    totals = [[played_by_hand(turns, n, second) for n in range(6)] for second in (*range(6), 11)]
    assert [[int(t.replace("−", "-")) for t in line[1:]] for line in table.lines[1:]] == totals
    assert {n for n, total in enumerate(totals[-1]) if total == max(totals[-1])} <= {2, 3}


@pytest.mark.parametrize("seed", range(how_many(2, 12)))
def test_the_coachs_game_follows_the_printed_rule(seed):
    lesson = unit(seed).lessons[2]
    assert lesson.result.total == played_by_hand(lesson.turns, 1, 3, uncounted=(2, 3, 11, 12))
    assert 37 < lesson.result.total < 58  # a typical game: the average is near 48
    assert "skip at most one box. To avoid a penalty, skip at most three" in lesson.values["rule"]


@pytest.mark.parametrize("rules", Rules)
def test_the_stored_averages_are_those_of_these_rules(rules):
    averages = trial.load_averages(rules)
    # One game's total varies by about 17 points, and so the mean of 40 by about 3.
    assert average(rules, trial.coachs_rule(rules), 40) == pytest.approx(averages.coach, abs=7)
    assert average(rules, trial.pupils_rule(0, 11), 40) == pytest.approx(
        averages.by_skips["0"], abs=7
    )
    # What the plan says of the charts.
    by_skips, by_penalty = list(averages.by_skips.values()), list(averages.by_penalty.values())
    assert max(by_skips[0], by_skips[-1]) < max(by_skips) == pytest.approx(averages.coach, abs=1)
    assert max(by_penalty) - by_penalty[-1] < 0.5


def test_a_third_of_the_rolls_are_ones_own():
    rolls = trial.trial_rolls(Random(1))
    assert [bool(roll.colored) for roll in rolls] == [True, False, False] * 6
    blank = SheetInPlay.blank(setting().edition, Rules.OFFICIAL)
    assert len(list(trial.turns(blank, rolls, trial.pupils_rule(2, 4)))) == 18


def test_each_plan_fills_45_minutes_and_names_every_slide_once():
    made = unit(0)
    plans = [page for page in made.for_teacher([range(1, 2)] * 6) if "45 min" in page.subtitle]
    named = []
    for plan in plans:
        (table,) = (
            block.columns[0][0]
            for block in plan.blocks
            if isinstance(block, Columns) and isinstance(block.columns[0][0], TextTable)
        )
        spans = [[*map(int, line[0].split("–"))] for line in table.lines[1:]]
        assert [start for start, _ in spans] + [45] == [0] + [end for _, end in spans]
        for line in table.lines[1:]:
            first, *last = map(int, line[1].split("–"))
            named += range(first, max([first, *last]) + 1)
    assert (len(plans), named) == (3, list(range(1, len(made.slides()) + 1)))


def test_each_slide_says_which_unit_it_belongs_to():
    seed = f"Seed 1 (qwixx-tools {__version__})"
    assert all(slide.label.endswith(seed) for slide in unit(1).slides())


def test_a_slide_asks_one_question_at_most():
    assert max(slide.words.count("?") for slide in unit(0).slides()) == 1


def test_no_leaf_tells_what_is_still_to_be_found():
    leaves = [repr(leaf.sides) for leaf in unit(0).leaves()]
    assert not re.search(
        "triang|ong rows pay|one point more", leaves[0] + repr(unit(0).steps[0][:3])
    )
    assert not re.search("[Ww]ays|likely|grid|riangle", leaves[2])
    assert not re.search("Do not count|at most one box", "".join(leaves))
    assert not re.search("[Ll]evel", "".join(leaves))


def test_the_levels_have_other_kinds_of_task():
    for by_level in unit(0).pages:
        kinds = {
            frozenset(t.heading for p in pages for t in p.tasks) for pages in by_level.values()
        }
        assert len(kinds) == 3
