import re
from collections import Counter
from functools import cache
from itertools import islice
from random import Random

import pytest

from qwixx_tools import __version__, bundled
from qwixx_tools.rules.basics import Rules
from qwixx_tools.teaching.blocks import Columns, Heading, Text, TextTable
from qwixx_tools.teaching.pupils import Pupil
from qwixx_tools.teaching.topics.experiments import LIMITS
from qwixx_tools.teaching.unit import Unit
from qwixx_tools.words.locales import languages
from tests.effort import how_many
from tests.helpers import COLORS, triangle
from tests.teaching import pupil
from tests.teaching.glossary import english_heading
from tests.teaching.test_topics import setting
from tools.coaching.trial import SEED, winners

CLASS = [Pupil(f"P{n}", 1 + n % 3, str(1 + n // 3)) for n in range(9)]
# Their answers are the pupils' own, or are checked by themselves below.
OPEN = {"Play a short game", "Tomorrow", "Predict", "Roll and tally", "Pool the results"}
OPEN |= {"Count the ways", "Test a rule", "Our games"}


@cache
def unit(seed, rules=Rules.OFFICIAL, lang="en"):
    return Unit(setting(seed, rule_set=rules, lang=lang), CLASS)


def leaves(made):
    """For each lesson, both sides of each level's leaf."""
    return [
        {level: [page.paper() for page in pages] for level, pages in lesson.pages.items()}
        for lesson in made.lessons
    ]


def stored_wins(rules):
    return bundled.toml_of("trial.toml")[rules]


def tasks_of(made, level):
    pages = [page for lesson in made.lessons for page in lesson.pages[level]]
    return [*(task for page in pages for task in page.tasks), *made.quizzes[level]]


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("rules", Rules)
def test_every_key_by_counting(rules, lang):
    for seed in range(how_many(1, 12)):
        made = unit(seed + 20 * languages().index(lang), rules, lang)
        youngest = Unit(made.setting, [Pupil("", 1)])
        tasks = [(level, task) for level in (1, 2, 3) for task in tasks_of(made, level)]
        for lesson in (*made.lessons, *youngest.lessons):
            tasks += lesson.exit_tasks.items()
        for level, task in tasks:
            if english_heading(task.heading, lang) not in OPEN:
                pupil.check(task, rules is Rules.CASUAL, lang, level)


def asked(task):
    """Its lettered parts, or else all of it but the children's names."""
    texts = [part.text for part in pupil.flat(task.question) if isinstance(part, Text)]
    parts = {text[3:] for text in texts if text[1] == ")"}
    rows = (
        [(p.names, p.ringed, p.sheet.sheet()) for p in task.picture if hasattr(p, "ringed")]
        if task.heading == "Which cross is safer?"
        else []
    )
    return parts or {repr([re.sub(pupil.NAMES, "", " ".join(texts)), rows])}


def test_no_quiz_or_exit_question_repeats_a_task():
    for seed in (5125, 40, *range(how_many(4, 60))):
        made = unit(seed)
        pages = [page for lesson in made.lessons for leaf in lesson.pages.values() for page in leaf]
        seen = {part for page in pages for task in page.tasks for part in asked(task)}
        exits = [task for lesson in made.lessons for task in lesson.exit_tasks.values()]
        for tasks in (exits, [task for quiz in made.quizzes.values() for task in quiz]):
            parts = {part for task in tasks for part in asked(task)}
            assert not parts & seen, seed
            seen |= parts
        worked = re.search(r"In (\d+) rolls, expect", repr(made.slides()))[1]
        assert f"dice {worked} times" not in repr(seen)
        assert "skips 6 and 7" in repr(made.lessons[2].steps[0])
        assert not any(re.search("(^|else |skip )(6 and 7|2 and 3)", part) for part in seen)


def test_the_quiz_has_other_conclusions_with_other_seeds():
    dice, crosses, choices = set(), set(), set()
    for seed in range(12):
        *_, experiment, choose, judge = unit(seed).quizzes[2]
        paper = pupil.Paper(choose, False, "en", 2)
        safer, other = sorted(
            (paper.skipped(*box) for box in paper.ringed), key=lambda lost: pupil.ways(*lost)
        )
        assert ("skips more boxes" in choose.answer[0]) == (len(safer) > len(other))
        crosses.add(len(safer) > len(other))
        dice.add("Yes" in experiment.answer[0])
        choices.add("Yes" in judge.answer[0])
    assert dice == crosses == choices == {True, False}


def test_a_quizs_points_add_up():
    pages = [page for page in unit(0).for_teacher([range(1, 2)] * 3) if "Quiz" in page.title]
    for page, total in zip(pages, (10, 10, 15, 15, 13, 13), strict=True):
        headings = [part.text for part in pupil.flat(page.blocks) if isinstance(part, Heading)]
        points = [re.search(r"\((\w+) points?\)", heading)[1] for heading in headings]
        assert sum(pupil.WORDS.index(word) + 1 for word in points) == total
        assert pupil.numbers(page.blocks[0].text) == [total]


def test_the_youngest_in_a_mixed_class_have_an_exit_question_without_decimals():
    (easy, usual) = unit(0).lessons[0].steps[-1].slides[0].blocks[0].columns
    assert [bool(re.search(r"\d\.\d", repr(blocks))) for blocks in (easy, usual)] == [False, True]


def test_the_tables_in_the_keys():
    solved = {task.heading: task.solved for task in tasks_of(unit(0), 2)}
    ways = [pupil.ways(n) for n in pupil.UP]
    assert solved["Count the ways"][0].lines[1][1:] == [f"**{n}**" for n in ways]
    assert solved["Pool the results"][0].bars == ways


def played_by_hand(dice, limits, rolls):
    """The totals of one game by the rule on the page, under the official rules."""
    sheets = [{color: [] for color in COLORS} for _ in limits]
    penalties = [0] * len(limits)

    def locked():
        return {c for rows in sheets for c, row in rows.items() if pupil.ORDER[c][-1] in row}

    def cross(rows, boxes, limit, closed):
        risks = {}
        for color, number in boxes:
            order, row = pupil.ORDER[color], rows[color]
            start, end = order.index(row[-1]) + 1 if row else 0, order.index(number)
            if start <= end and (end < 10 or len(row) >= 5) and color not in closed:
                risks[color, number] = sum(6 - abs(n - 7) for n in order[start:end])
        safest = min(risks, key=lambda box: (risks[box], COLORS.index(box[0])), default=None)
        if safest is None or risks[safest] > limit:
            return False
        rows[safest[0]].append(safest[1])
        return True

    for roll in range(rolls):
        roller, whites, closed = roll % len(limits), dice.choices(pupil.DIE, k=2), locked()
        faces = {color: dice.choice(pupil.DIE) for color in COLORS}
        white = [(color, sum(whites)) for color in COLORS]
        colored = [(color, faces[color] + face) for color in COLORS for face in whites]
        crossed = [cross(rows, white, n, closed) for rows, n in zip(sheets, limits, strict=True)]
        has_crossed = cross(sheets[roller], colored, limits[roller], locked()) or crossed[roller]
        if not has_crossed and not cross(sheets[roller], white + colored, 36, locked()):
            penalties[roller] += 1
        if len(locked()) > 1:
            break
    return [
        sum(triangle(len(row) + (pupil.ORDER[c][-1] in row)) for c, row in rows.items()) - 5 * count
        for rows, count in zip(sheets, penalties, strict=True)
    ]


def test_the_printed_wins_are_those_of_the_printed_rule():
    (game,) = (task for task in tasks_of(unit(0), 1) if task.heading == "Test a rule")
    rolls, *limits = pupil.numbers(game.question[0].text)
    dice, wins = Random(1), Counter()
    while wins.total() < 1000:
        seated = dice.sample(limits, len(limits))
        totals = played_by_hand(dice, seated, rolls)
        if totals.count(max(totals)) == 1:
            wins[seated[totals.index(max(totals))]] += 1
    # Two such counts of 1,000 games differ by about 20.
    assert [wins[n] for n in limits] == pytest.approx(stored_wins(Rules.OFFICIAL)["many"], abs=60)


@pytest.mark.parametrize("rules", Rules)
def test_a_smaller_run_agrees_with_the_stored_wins(rules):
    stored, won = stored_wins(rules), list(islice(winners(rules, SEED), 20))
    assert [won[:10].count(limit) for limit in LIMITS] == stored["first_few"]
    assert [won[10:].count(limit) for limit in LIMITS] == stored["next_few"]
    # What the plan and the key say of them.
    assert max(stored["many"][0], stored["many"][-1]) < max(stored["many"])
    assert max(abs(a - b) for a, b in zip(stored["first_few"], stored["next_few"], strict=True)) > 1


def test_each_plan_fills_45_minutes_and_names_every_slide_once():
    made = unit(0)
    plans = [page for page in made.for_teacher([range(1, 2)] * 3) if "45 min" in page.subtitle]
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


@pytest.mark.parametrize("level", [1, 2, 3])
def test_numbers_run_on_through_a_lesson_that_ends_in_a_summary_and_homework(level):
    for leaf in leaves(unit(0)):
        parts = [part for page in leaf[level] for part in pupil.flat(page.blocks)]
        numbers = [part.number for part in parts if isinstance(part, Heading) and part.number]
        assert numbers == list(range(1, len(numbers) + 1))
        assert re.search("Summary.*For home.*number=.*number=", repr(leaf[level][1]))


def test_levels_two_and_three_use_the_subjects_words():
    for leaf in leaves(unit(0)):
        assert "probabilit" not in repr(leaf[1]).lower()
        for level in (2, 3):
            assert "probability" in repr(leaf[level])
            assert "relative frequency" in repr(leaf[level])


def test_no_leaf_tells_what_is_still_to_be_found():
    playing, rolling, deciding = leaves(unit(0))
    assert not re.search("/36|36 ways|riangle", repr(playing) + repr(rolling))
    assert not re.search("[Ww]ays|likely|grid", repr([pages[0] for pages in rolling.values()]))
    assert not re.search("[Ll]evel", repr([playing, rolling, deciding]))


def test_the_levels_have_other_kinds_of_task():
    for lesson in unit(0).lessons:
        kinds = {
            frozenset(t.heading for p in pages for t in p.tasks) for pages in lesson.pages.values()
        }
        assert len(kinds) == 3


def test_a_class_at_one_level_has_the_key_for_a_late_pupil_at_any():
    def keys(made):
        return [page for page in made.for_teacher([range(1, 2)] * 3) if "Level" in page.subtitle]

    assert keys(Unit(setting(0), [Pupil("Ann", 2, "1")])) == keys(unit(0))
