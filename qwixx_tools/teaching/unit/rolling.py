"""Lesson 2: predict, roll, pool and explain the sums of two dice."""

from random import Random
from typing import ClassVar

from qwixx_tools.teaching.blocks import Block, Columns, DicePicture, Heading, Panel, Slide
from qwixx_tools.teaching.phrases import sum_chart, sum_grid
from qwixx_tools.teaching.tallies import pool_table
from qwixx_tools.teaching.topics import chance, two_dice
from qwixx_tools.teaching.unit.lesson import Lesson, Step

_COUNTING = (two_dice.fill_grid, two_dice.count_ways)
_EXAMPLE = 4  # a sum that no task in class asks about
_MANY = 100  # times a group's rolls


class Rolling(Lesson):
    name, number = "rolling", 2
    front = (two_dice.predict, two_dice.roll, two_dice.pool)
    back: ClassVar = {
        1: (*_COUNTING, chance.likelier),
        2: (*_COUNTING, two_dice.compare),
        3: (*_COUNTING, two_dice.compare),
    }
    homework: ClassVar = {
        1: (chance.order_sums, chance.fair),
        2: (chance.likelier, chance.expect, chance.due),
        3: (chance.expect, chance.fair, chance.given),
    }
    exit_question: ClassVar = {1: chance.likelier, 2: chance.expect}

    def words(self, key: str, **values: object) -> str:
        odds = self.odds
        figures = {
            "rolls": odds.rolls,
            "sums": len(odds.sums),
            "likeliest": odds.likeliest,
            "most": odds.ways(odds.likeliest),
            "three": odds.roller_rolls,
            "colored": odds.colored_ways(odds.likeliest),
            "example": _EXAMPLE,
            "ways": odds.ways(_EXAMPLE),
            "times": 2 * odds.rolls,  # fewer than in any task
            "expected": odds.expected(_EXAMPLE, 2 * odds.rolls),
        }
        return super().words(key, **figures | values)

    def activities(self) -> list[Step]:
        odds, dice = self.odds, Random(self.setting.seed)
        predicting = self.slide("predict", DicePicture([3], {"red": 5}, is_large=True))
        pooling = [self.slide("pool", pool_table(self.say, odds, self.groups)), self.slide("shape")]
        two_ways = Columns(
            [[Panel([DicePicture([one], {"red": 3 - one}, is_large=True)])] for one in (1, 2)]
        )
        explaining = [self.slide("same", two_ways), self.slide("grid", sum_grid(odds, False))]
        naming = [
            self.slide("seven", sum_grid(odds, marked=odds.pairs(odds.likeliest))),
            self.slide("probability", sum_grid(odds)),
            self.slide("probability_answer", sum_grid(odds, marked=odds.pairs(_EXAMPLE))),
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
            Step("explain", 7, explaining),
            Step("name", 4, naming),
            Step("compare", 7, [self.slide("ways", ways), self.slide("closer", Columns(runs))]),
        ]
