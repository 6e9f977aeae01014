"""The experiment with two dice, step by step: predict, roll, pool and explain."""

from qwixx_tools.teaching.blocks import Squares, Text
from qwixx_tools.teaching.phrases import by_sum, chance_of, sum_grid
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.setter import TaskSetter

_SQUARES = 10


def predict(s: TaskSetter) -> Task:
    table = by_sum(s.say, s.odds, [s.say("chance.prediction")], height=1.4)
    return s.task("predict", {}, [table], lines=1, is_wide=True)


def roll(s: TaskSetter) -> Task:
    counter = Text(" · ".join(str(n) for n in range(1, s.odds.rolls + 1)))
    tally = by_sum(s.say, s.odds, [s.say("chance.tally")], [s.say("chance.count")], height=2)
    return s.task("roll", {}, [tally], more=[counter], lines=0, is_wide=True)


def pool(s: TaskSetter) -> Task:
    """The scale counts in groups, so one page suits any class, and a bar is as high as its ways."""
    odds = s.odds
    table = by_sum(s.say, odds, [s.say("chance.whole_class")], height=1.4)
    paper = Squares(list(map(str, odds.sums)), _SQUARES, is_numbered=False)
    expected = paper._replace(bars=[odds.ways(number) for number in odds.sums])
    return s.task("pool", {}, [table, paper], [expected], lines=1, is_wide=True)


def fill_grid(s: TaskSetter) -> Task:
    odds = s.odds
    return s.task(
        "fill_grid",
        {"likeliest": odds.likeliest, "most": odds.ways(odds.likeliest)},
        [sum_grid(odds, is_filled=False)],
        [sum_grid(odds, marked=odds.pairs(odds.likeliest))],
        lines=1,
    )


def count_ways(s: TaskSetter) -> Task:
    odds, label = s.odds, s.say("chance.ways")
    paper = by_sum(s.say, odds, [label], height=1.4)
    key = by_sum(s.say, odds, [label, *(f"**{odds.ways(n)}**" for n in odds.sums)])
    values = {"likeliest": odds.likeliest, "rarest": [odds.sums[0], odds.sums[-1]]}
    return s.task("count_ways", values, [paper], [key], lines=1, is_wide=True)


def compare(s: TaskSetter) -> Task:
    odds = s.odds
    numbers = [odds.likeliest] if s.level < 3 else [odds.likeliest + 2, odds.likeliest + 3]
    chance = chance_of(s.say, odds.ways(*numbers), odds.rolls)
    return s.task("compare", {"numbers": numbers, "chance": chance})
