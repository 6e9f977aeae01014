"""The unit's three lessons. Each is its kinds of task by level, and its steps with their slides."""

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from string import ascii_uppercase
from typing import ClassVar, NamedTuple

from qwixx_tools.league.seating import LEVELS
from qwixx_tools.rules.basics import Spot
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    DicePicture,
    Heading,
    Panel,
    RowsPicture,
    Slide,
    Text,
    in_one_column,
)
from qwixx_tools.teaching.setting import HandoutSetting, sum_chart
from qwixx_tools.teaching.tallies import pool_table
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.teach_page import examples
from qwixx_tools.teaching.topics import chance, decisions, experiments
from qwixx_tools.teaching.topics.setter import Kind, TaskSetter, need

_EXAMPLE = 4  # a sum that no task in class asks about
_MANY = 100  # times a group's rolls


class Step(NamedTuple):
    name: str
    minutes: int
    slides: Sequence[Slide]


def set_task(
    setting: HandoutSetting, kind: Kind, level: int, place: str, seen: Iterable[Task] = ()
) -> Task:
    """One that no task in `seen` gives away.

    In one `place`, a kind has the same numbers at every level, to be discussed together.
    """
    taken = {mark for task in seen for mark in _marks_of(task)}

    def unseen(setter: TaskSetter) -> Task:
        task = kind(setter)
        need(taken.isdisjoint(_marks_of(task)))
        return task

    return TaskSetter(setting, level, f"{setting.seed}:{place}:{kind.__name__}").make(unseen)


def _marks_of(task: Task) -> list[tuple[str, ...]]:
    """What a pupil would know it by: each lettered part, or else its numbers and its answer's."""
    texts = [block.text for block in in_one_column(task.question) if isinstance(block, Text)]
    if parts := [text.split()[1:] for text in texts if re.match(r"[a-z]\)", text)]:
        return [("part", *sorted(words)) for words in parts]
    sides = {"question": texts, "answer": task.answer}
    numbers = {side: re.findall("[0-9]+", " ".join(said)) for side, said in sides.items()}
    return [(side, *sorted(found)) for side, found in numbers.items() if found]


def version_of(setting: HandoutSetting, level: int) -> str:
    """A letter, since pupils are not shown their levels."""
    return setting.say("labels.version", version=ascii_uppercase[level - 1])


class Lesson:
    """A pupil's pages depend on the seed and the level alone, so a late pupil's fit the key."""

    name: ClassVar[str]  # of its phrases
    number: ClassVar[int]
    front: ClassVar[Sequence[Kind]]
    back: ClassVar[Mapping[int, Sequence[Kind]]]  # by level, as are the next two
    homework: ClassVar[Mapping[int, Sequence[Kind]]]
    exit_question: ClassVar[Mapping[int, Kind]]

    def __init__(
        self, setting: HandoutSetting, levels: Sequence[int], groups: Sequence[str]
    ) -> None:
        self.setting, self.say, self.odds, self.groups = setting, setting.say, setting.odds, groups
        self.words = setting.wording(self.name, **self.figures())
        self.label = self.say("unit.lesson", number=self.number, title=self.words("title"))
        self.levels, self.slide_level = levels, min(max(levels), 2)
        self.pages = {level: self._pages(level) for level in LEVELS}
        pages = [page for leaf in self.pages.values() for page in leaf]
        self.tasks = [task for page in pages for task in page.tasks]  # at every level

    def conclude(self, seen: Sequence[Task]) -> list[Task]:
        """Sets the steps, and gives every level's exit question, which repeats nothing `seen`."""
        exits = {
            level: set_task(self.setting, kind, level, f"{self.name} exit", seen)
            for level, kind in self.exit_question.items()
        }
        # The youngest get their own exit question where the others' is of another kind.
        has_own = 1 in self.levels and self.exit_question[1] is not self.exit_question[2]
        shown = (1, self.slide_level) if has_own else (self.slide_level,)
        self.exit_tasks = {level: exits[level] for level in shown}
        summary = Slide(f"**{self.say('unit.summary')}**", [self._summary(self.slide_level)])
        self.steps = [*self.activities(), Step("summary", 3, [summary]), self._exit()]
        return list(exits.values())

    def figures(self) -> dict[str, object]:
        """What its phrases name, besides the figures of the game."""
        return {}

    def reference(self, level: int) -> list[Block]:
        """What stands above the first task."""
        return []

    def activities(self) -> list[Step]:
        raise NotImplementedError

    def slide(self, key: str, *blocks: Block, **values: object) -> Slide:
        return Slide(self.words(f"slides.{key}", **values), blocks)

    def slides_of(self, kind: Kind) -> list[Slide]:
        return set_task(self.setting, kind, self.slide_level, self.name).slides()

    def _pages(self, level: int) -> list[TaskPage]:
        def rows(kinds: Sequence[Kind]) -> list[list[Task]]:
            return [[set_task(self.setting, kind, level, self.name)] for kind in kinds]

        def subtitle(page: int) -> str:
            """With the seed, by which a page is matched to its key."""
            place = self.say("unit.place", lesson=self.number, page=page)
            return f"{place} · {self.setting.seed_label}"

        back: list[list[Task] | Block] = [
            *rows(self.back[level]),
            Panel([Heading(self.say("unit.summary")), self._summary(level)]),
            Heading(self.say("unit.homework")),
            # Any table or grid that the homework needs is on the leaf already.
            [task._replace(picture=(), solved=()) for (task,) in rows(self.homework[level])],
        ]
        return [
            TaskPage(self.words("title"), subtitle(1), [*self.reference(level), *rows(self.front)]),
            TaskPage(self.words("back_title"), subtitle(2), back, len(self.front) + 1),
        ]

    def _summary(self, level: int) -> Text:
        return self.words.text("summary_easy" if level == 1 else "summary")

    def _exit(self) -> Step:
        blocks = self.exit_tasks[self.slide_level].question
        if len(self.exit_tasks) > 1:
            versions = self.exit_tasks.items()
            columns = [
                [Heading(version_of(self.setting, n)), *task.question] for n, task in versions
            ]
            blocks = [Columns(columns)]
        return Step("exit", 4, [Slide(self.say("unit.exit_slide"), blocks)])


class Playing(Lesson):
    """A short game, and its events between impossible and certain."""

    name, number = "playing", 1
    front = (experiments.short_game, experiments.look_back)
    back = dict.fromkeys(LEVELS, (chance.next_roll, chance.second_die))
    homework: ClassVar = {
        1: (chance.chance_words, chance.bag, chance.own_events),
        2: (chance.meaning, chance.bag, chance.own_events),
        3: (chance.meaning, chance.bag, chance.bag_backward),
    }
    exit_question: ClassVar = {1: chance.chance_words, 2: chance.meaning}

    def reference(self, level: int) -> list[Block]:
        rules = self._rules()
        return [Panel([Columns([rules[:4], rules[4:]])])]

    def activities(self) -> list[Step]:
        rules = self._rules()
        warm_up = self.slide("warm_up", DicePicture([6, 6], is_large=True))
        learning, before = [self.slide("rules", *rules[1:5])], self.setting.blank
        for number, (dice, rows, facts) in enumerate(examples(self.setting), 1):
            learning.append(self.slide(f"roll_{number}", dice, RowsPicture(before, strike=True)))
            learning.append(self.slide(f"answer_{number}", dice, rows, **facts))
            before = rows.sheet
        playing = self.slide("play", *rules[1:5], rules[-1], turns=experiments.SHORT_GAME)
        return [
            Step("warm_up", 3, [Slide(f"**{self.label}**"), warm_up]),
            Step("learn", 8, learning),
            Step("play", 12, [playing]),
            Step("look_back", 4, self.slides_of(experiments.look_back)[:1]),
            Step("place", 6, self.slides_of(chance.next_roll)),
            Step("measure", 5, self.slides_of(chance.second_die)),
        ]

    def _rules(self) -> list[Text]:
        keys = ("roll", "white", "color", "order", "penalty", f"lock_{self.setting.rules}")
        return [*map(self.setting.wording("back").text, keys), self.words.text("scoring")]


class Rolling(Lesson):
    """Predict, roll, pool and explain the sums of two dice."""

    name, number = "rolling", 2
    front = (experiments.predict, experiments.roll, experiments.pool)
    back: ClassVar = {
        1: (experiments.fill_grid, experiments.count_ways, chance.likelier),
        2: (experiments.fill_grid, experiments.count_ways, experiments.compare),
        3: (experiments.fill_grid, experiments.count_ways, experiments.compare),
    }
    homework: ClassVar = {
        1: (chance.order_sums, chance.fair),
        2: (chance.likelier, chance.expect, chance.due),
        3: (chance.expect, chance.fair, chance.given),
    }
    exit_question: ClassVar = {1: chance.likelier, 2: chance.expect}

    def figures(self) -> dict[str, object]:
        odds, times = self.odds, 2 * self.odds.rolls  # fewer than in any task
        return {
            "sums": len(odds.sums),
            "three": odds.sides**3,
            "colored": odds.colored_ways(odds.likeliest),
            "example": _EXAMPLE,
            "ways": odds.ways(_EXAMPLE),
            "times": times,
            "expected": odds.expected(_EXAMPLE, times),
        }

    def activities(self) -> list[Step]:
        odds, grid, dice = self.odds, self.setting.sum_grid, Random(self.setting.seed)
        predicting = self.slide("predict", DicePicture([3], {"red": 5}, is_large=True))
        pooling = [self.slide("pool", pool_table(self.setting, self.groups)), self.slide("shape")]
        both_ways = (DicePicture([one], {"red": 3 - one}, is_large=True) for one in (1, 2))
        same = self.slide("same", Columns([[Panel([roll])] for roll in both_ways]))
        naming = [
            self.slide("seven", grid(marked=odds.pairs(odds.likeliest))),
            self.slide("probability", grid()),
            self.slide("probability_answer", grid(marked=odds.pairs(_EXAMPLE))),
        ]
        runs: list[list[Block]] = [
            [Heading(self.words("simulated", count=times)), sum_chart(odds.tally(dice, times))]
            for times in (odds.rolls, _MANY * odds.rolls)
        ]
        ways = sum_chart({number: odds.ways(number) for number in odds.sums}, 12)
        return [
            Step("predict", 4, [Slide(f"**{self.label}**"), predicting]),
            Step("roll", 6, [self.slide("roll")]),
            Step("pool", 10, pooling),
            Step("explain", 7, [same, self.slide("grid", grid(is_filled=False))]),
            Step("name", 4, naming),
            Step("compare", 7, [self.slide("ways", ways), self.slide("closer", Columns(runs))]),
        ]


class Deciding(Lesson):
    """Choosing a cross by its risk, and testing a rule on one game and on many."""

    name, number = "deciding", 3
    front = (decisions.choose, decisions.bad_luck, experiments.limit_game)
    back = dict.fromkeys(LEVELS, (experiments.class_wins, experiments.many_games))
    homework: ClassVar = {
        1: (decisions.within_limit, decisions.rare_or_common),
        2: (decisions.within_limit, decisions.win_rate, chance.fair),
        3: (decisions.within_limit, decisions.win_rate, chance.twice),
    }
    exit_question = dict.fromkeys((1, 2), decisions.good_luck)

    def reference(self, level: int) -> list[Block]:
        # The youngest have this table in their first task.
        return [] if level == 1 else [self.setting.ways_table()]

    def activities(self) -> list[Step]:
        s, ways = TaskSetter(self.setting, self.slide_level, ""), self.setting.ways_table()
        # Both crosses skip two boxes: the rarest, and two of the likeliest.
        sheet = s.blank.after(*(Spot("yellow", number) for number in (2, 3, 4, 5)))
        rare, common = decisions.WORKED
        spots = [Spot("red", rare[-1] + 1), Spot("yellow", common[-1] + 1)]
        rows = RowsPicture(sheet, ["red", "yellow"], spots)
        answer = self.slide("worse_answer", rows, ways, costs=decisions.costs(s, sheet, spots))
        playing = self.slide("play", *experiments.limit_rule(s), ways, turns=experiments.ROLLS)
        ours = self.slides_of(experiments.class_wins)[0]
        return [
            Step("warm_up", 3, [Slide(f"**{self.label}**"), self.slide("worse", rows), answer]),
            Step("choose", 4, self.slides_of(decisions.choose)),
            Step("luck", 4, self.slides_of(decisions.bad_luck)),
            Step("play", 20, [playing]),
            Step("compare", 7, [ours, *self.slides_of(experiments.many_games)]),
        ]
