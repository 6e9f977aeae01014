"""Lesson 2: predict, roll, pool and explain the sums of two dice."""

from functools import cached_property

from qwixx_tools.teaching.blocks import Block, Columns, DicePicture, Heading, Page, Panel, Text
from qwixx_tools.teaching.phrases import sum_chart, sum_grid
from qwixx_tools.teaching.tallies import pool_form, pool_table
from qwixx_tools.teaching.tasks import TaskPage
from qwixx_tools.teaching.topics import chance, mixed, two_dice
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.teaching.unit.lesson import Lesson, Step

_USING = {1: chance.chance_words, 2: chance.scale, 3: chance.given}
_EXIT = {
    1: (chance.second_die, chance.read_chart),
    2: (mixed.chance, chance.expect),
    3: (chance.scale, chance.experiment),
}
_EXAMPLE = 4  # a sum that no task on the page asks about
_MANY = 100  # times a group's rolls


class Rolling(Lesson):
    name, number = "rolling", 2

    def __init__(self, shared: TaskSetter, groups: list[str]) -> None:
        super().__init__(shared, groups)
        odds = shared.odds
        self.values |= {"likeliest": odds.likeliest, "most": odds.ways(odds.likeliest)}
        self.values |= {"times": len(groups) * odds.rolls, "many": _MANY * odds.rolls}
        self.values |= {"sums": len(odds.sums), "three": odds.roller_rolls}
        self.values |= {
            "example": _EXAMPLE,
            "ways": odds.ways(_EXAMPLE),
            "tenfold": 10 * odds.rolls,
        }
        self.values |= {"expected": odds.expected(_EXAMPLE, 10 * odds.rolls)}
        self.values |= {"colored": odds.colored_ways(odds.likeliest)}

    def pages(self, setter: TaskSetter) -> list[TaskPage]:
        s, groups = setter, len(self.groups)
        first = chance.likelier(s) if s.level == 1 else two_dice.compare(s, groups)
        tasks = [two_dice.fill_grid(s), two_dice.count_ways(s), first, _USING[s.level](s)]
        explaining = TaskPage(self.words("explain"), tasks)
        return [self._rolling, self._pooling, explaining, self.exit_ticket(s, _EXIT)]

    def for_teacher(self) -> list[Page]:
        return [pool_form(self.say, self.shared.odds, self.groups)]

    def steps(self) -> list[Step]:
        s, odds = self.shared, self.shared.odds
        two_ways = Columns(
            [[Panel([DicePicture([one], {"red": 3 - one}, is_large=True)])] for one in (1, 2)]
        )
        ways = {number: odds.ways(number) for number in odds.sums}
        runs: list[list[Block]] = [
            [Heading(self.words("simulated", count=times)), sum_chart(odds.tally(s.dice, times))]
            for times in (odds.rolls, _MANY * odds.rolls)
        ]
        pooling = [self.slide("pool", pool_table(self.say, odds, self.groups)), self.slide("shape")]
        explaining = [self.slide("same", two_ways), self.slide("grid", sum_grid(odds, False))]
        example = sum_grid(odds, marked=odds.pairs(_EXAMPLE))
        naming = [
            self.slide("seven", sum_grid(odds, marked=odds.pairs(odds.likeliest))),
            self.slide("probability", sum_grid(odds)),
            self.slide("probability_answer", example),
        ]
        scale = chance.scale_example(s)
        discussion = [
            self.slide("ways", sum_chart(ways, 12)),
            self.slide("closer", Columns(runs)),
            self.slide("scale", *scale.question[1:], *scale.picture),
            self.slide(
                "scale_answer",
                Columns([scale.question[1:], list(map(Text, scale.answer))]),
                *scale.solved,
            ),
        ]
        dice = DicePicture([3], {"red": 5}, is_large=True)
        return [
            Step("predict", 4, [self.opening(), self.slide("predict", dice)]),
            Step("roll", 6, [self.slide("roll")]),
            Step("pool", 9, pooling),
            Step("explain", 6, explaining),
            Step("name", 4, naming),
            Step("apply", 6, [self.slide("apply")]),
            Step("discuss", 5, discussion),
            self.exit_step(5),
        ]

    @cached_property
    def _rolling(self) -> TaskPage:
        kinds = (two_dice.predict, two_dice.roll, two_dice.surprise)
        return TaskPage(self.words("roll"), [kind(self.shared) for kind in kinds])

    @cached_property
    def _pooling(self) -> TaskPage:
        tasks = [kind(self.shared, len(self.groups)) for kind in (two_dice.pool, two_dice.draw)]
        return TaskPage(self.words("pool"), tasks)
