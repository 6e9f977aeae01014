from dataclasses import replace
from fractions import Fraction

import pytest

from qwixx_tools import load_edition
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching.blocks import SheetPicture
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.teach_page import examples
from qwixx_tools.teaching.topics import chance, rules, scoring
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.teaching.worksheet import TOPICS, odds_page, worksheet
from qwixx_tools.words.locales import languages, load_locale
from tests.effort import how_many, some
from tests.helpers import EVERYTHING, write
from tests.teaching import pupil

EXPANSIONS = ["big-points", "bonus-a", "bonus-b", "chains-a", "double-a", "double-b"]
EXPANSIONS += ["longo", "steps-a", "x-change", EVERYTHING]


def setting(seed=1, edition="classic", rule_set=Rules.OFFICIAL, lang="en"):
    return HandoutSetting(
        load_locale(lang, "handouts", "lessons"), load_edition(edition), rule_set, seed
    )


@pytest.mark.parametrize("rule_set", Rules)
@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_key_by_counting(level, rule_set):
    kinds = [kind for papers in TOPICS.values() for paper in papers[level] for kind in paper]
    for seed in range(how_many(4, 40)):
        setter = TaskSetter(setting(rule_set=rule_set), level, str(seed))
        for kind in kinds:
            pupil.check(setter.make(kind), rule_set is Rules.CASUAL, level=level)


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("topic", TOPICS)
def test_three_worksheets_in_a_row_share_no_kind(topic, level):
    versions = [worksheet(setting(4), level, version, topic) for version in range(3)]
    seeds = [versions[0], *(worksheet(setting(seed), level, 0, topic) for seed in (5, 6))]
    for papers in (versions, seeds):
        assert len({task.heading for paper in papers for task in paper.tasks}) == 9


@pytest.mark.parametrize("topic", TOPICS)
def test_the_levels_differ_in_kind(topic):
    one, two, three = ({k for paper in TOPICS[topic][n] for k in paper} for n in (1, 2, 3))
    assert min(len(one - two), len(three - two)) >= 2


@pytest.mark.parametrize("lang", languages())
def test_every_kind_has_its_words(lang):
    for level in (1, 2, 3):
        setter = TaskSetter(setting(lang=lang), level, "1")
        for papers in TOPICS.values():
            for task in (setter.make(kind) for paper in papers[level] for kind in paper):
                assert all(text.count("**") % 2 == 0 and "{" not in text for text in task.answer)


@pytest.mark.parametrize(
    ("ways", "rolls", "words"),
    [
        (9, 36, "**9/36 = 1/4 = 25%**"),
        (27, 216, "**27/216 = 1/8 = 12.5%**"),
        (6, 36, "**6/36 = 1/6**, about 17%"),
        (55, 216, "**55/216**, about 25%"),
    ],
)
def test_only_a_rounded_chance_is_about(ways, rolls, words):
    assert setting().chance_of(ways, rolls) == words


def test_a_half_rounds_up():
    assert setting(lang="de").one_decimal(Fraction(5, 4)) == "1,3"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_odds_page_shows_no_answer_and_has_a_key(level):
    predict, grid, ways, last = odds_page(setting(), level).tasks
    for task in (predict, grid, ways):
        assert {cell for line in task.picture[0].lines[1:] for cell in line[1:]} == {""}
    assert ways.solved[0].lines[1][1:] == [f"**{pupil.ways(n)}**" for n in range(2, 13)]
    pupil.check(grid, False)
    pupil.check(last, False)


@pytest.mark.parametrize("edition", some(EXPANSIONS, 12))
def test_expansions_have_worksheets_and_examples(edition):
    lesson = setting(3, edition)
    for level, topic in zip((1, 2, 3, 2, 3), (*TOPICS, None), strict=True):
        tasks = worksheet(lesson, level, 0, topic).tasks
        assert len({task.heading for task in tasks}) == (3 if topic else 5)
    first, second, third = examples(lesson)
    assert (len(first.rows.ringed), second.facts["skips"] > 0) == (2, True)
    assert third.rows.sheet == second.rows.sheet


@pytest.mark.parametrize("edition", EXPANSIONS[:-1])
def test_a_planted_mistake_is_the_only_one(edition):
    for seed in range(3):
        setter = TaskSetter(setting(edition=edition), 1 + seed, str(seed))
        for kind in (rules.wrong_lock, scoring.wrong_sum):
            (picture,) = setter.make(kind).picture
            assert isinstance(picture, SheetPicture)
            written = replace(picture.sheet, written_total=picture.sums.get("total"))
            assert len(scored(written, Rules.OFFICIAL).findings) == 1


@pytest.mark.parametrize("rule", ["penalties = 1", "crosses_to_lock = 10", "most_counted = 3"])
def test_a_house_rule_that_spoils_the_best_material_still_gets_a_whole_worksheet(rule):
    house = setting(edition=write("house.toml", rule))
    assert len(worksheet(house, 3, 0).tasks) == 5


def test_steps_are_in_the_working():
    task = TaskSetter(setting(edition="steps-a"), 2, "1").make(scoring.score)
    sheet = task.picture[0].sheet
    steps = sum(
        bool(sheet.edition.rows[row].box(number).badges)
        for row, marks in sheet.rows.items()
        for number in marks.numbers
    )
    *rows, fifth, penalties, total = pupil.numbers(task.answer[-1].replace("− ", ""))
    assert (len(rows), fifth, total) == (4, sum(range(steps + 1)), sum(rows) + fifth - penalties)


def test_a_short_points_table_leaves_out_the_slips_that_it_hides():
    house = setting(5, write("house.toml", "most_counted = 1\npenalty_points = 1\npenalties = 1"))
    assert all(worksheet(house, 3, version, "scoring").tasks for version in range(3))


def test_longo_counts_with_its_own_dice():
    task = TaskSetter(setting(edition="longo"), 2, "1").make(chance.due)
    number = pupil.numbers(task.question[0].text)[0]
    ways = sum(1 <= number - face <= 8 for face in range(1, 9))
    assert f"**{ways}/64" in task.answer[0]
