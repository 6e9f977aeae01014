"""The experiment with two dice, step by step: predict, roll, pool and explain."""

from math import ceil

from qwixx_tools.teaching.blocks import Squares, Text
from qwixx_tools.teaching.phrases import by_sum, one_decimal, sum_grid
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.setter import TaskSetter

_SQUARES = 14


def predict(s: TaskSetter) -> Task:
    table = by_sum(s.say, s.odds, [s.say("chance.prediction")], height=1.8)
    return s.task("predict", {}, [table], is_wide=True)


def roll(s: TaskSetter) -> Task:
    counter = Text(" · ".join(str(n) for n in range(1, s.odds.rolls + 1)))
    tally = by_sum(s.say, s.odds, [s.say("chance.tally")], [s.say("chance.count")], height=3)
    return s.task("roll", {}, [tally], more=[counter], lines=0, is_wide=True)


def surprise(s: TaskSetter) -> Task:
    return s.task("surprise", {})


def pool(s: TaskSetter, groups: int) -> Task:
    odds, times = s.odds, groups * s.odds.rolls
    expected = [odds.expected(number, times) for number in odds.sums]
    lines = [s.say("chance.my_group")], [s.say("chance.whole_class")]
    line = [s.say("chance.expected"), *(one_decimal(s.say, value) for value in expected)]
    tables = [by_sum(s.say, odds, *lines, height=1.6)], [by_sum(s.say, odds, line)]
    return s.task("pool", {"groups": groups, "times": times}, *tables, lines=0, is_wide=True)


def draw(s: TaskSetter, groups: int) -> Task:
    expected = [float(s.odds.expected(n, groups * s.odds.rolls)) for n in s.odds.sums]
    # Room for a count that lies three standard deviations above the highest expected one.
    tallest = max(expected) + 3 * max(expected) ** 0.5
    step = next(step for step in (1, 2, 5, 10, 20, 50) if step * (_SQUARES + 4) >= tallest)
    paper = Squares(list(map(str, s.odds.sums)), step, ceil(tallest / step))
    return s.task("draw", {}, [paper], [paper._replace(bars=expected)], is_wide=True)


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


def compare(s: TaskSetter, groups: int) -> Task:
    odds, times = s.odds, groups * s.odds.rolls
    number = odds.likeliest if s.level < 3 else odds.likeliest + 2
    ways, expected = odds.ways(number), odds.expected(number, times)
    reach = 2 * float(expected * (odds.rolls - ways) / odds.rolls) ** 0.5
    usual = {"low": max(round(expected - reach), 0), "high": round(expected + reach)}
    return s.task(
        "compare", {"number": number, "ways": ways, "times": times, "expected": expected, **usual}
    )
