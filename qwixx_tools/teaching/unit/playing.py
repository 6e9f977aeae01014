"""Lesson 1: a short game, and its events between impossible and certain."""

from fractions import Fraction
from typing import ClassVar

from qwixx_tools.rules.boxes import COLORS, Place
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    DicePicture,
    Panel,
    RowsPicture,
    Slide,
    Text,
    TextTable,
)
from qwixx_tools.teaching.phrases import rounded
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.teach_page import examples
from qwixx_tools.teaching.topics import chance, likelihood
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.teaching.unit.lesson import Lesson, Step, blank_sheet

_ROLLS = 12  # so groups of two, three and four all take equal turns
_COMMON, _RARE = (6, 7, 8), (2, 11, 12)


def short_game(s: TaskSetter) -> Task:
    numbers = [s.words("short_game.roll"), *map(str, range(1, _ROLLS + 1))]
    sums = [s.say("chance.sum"), *[""] * _ROLLS]
    log = TextTable([numbers, sums], [2.2] + [1] * _ROLLS, height=1.2)
    return s.task("short_game", {"turns": _ROLLS}, [log, blank_sheet(s)], lines=0, is_wide=True)


def look_back(s: TaskSetter) -> Task:
    often, seldom = (Fraction(_ROLLS * s.odds.ways(*n), s.odds.rolls) for n in (_COMMON, _RARE))
    values = {"turns": _ROLLS, "common": _COMMON, "rare": _RARE}
    return s.task(
        s.at_level("look_back"), {**values, "often": rounded(often), "seldom": rounded(seldom)}
    )


class Playing(Lesson):
    name, number = "playing", 1
    front = (short_game, look_back)
    back = dict.fromkeys((1, 2, 3), (chance.next_roll, chance.second_die))
    homework: ClassVar = {
        1: (chance.chance_words, likelihood.bag, likelihood.own_events),
        2: (likelihood.meaning, likelihood.bag, likelihood.own_events),
        3: (likelihood.meaning, likelihood.bag, likelihood.bag_backward),
    }
    exit_question: ClassVar = {1: chance.chance_words, 2: likelihood.meaning}

    def reference(self, level: int) -> list[Block]:
        rules = self._rules()
        return [Panel([Columns([rules[:4], rules[4:]])])]

    def activities(self) -> list[Step]:
        rules = self._rules()
        warm_up = self.slide("warm_up", DicePicture([6, 6], is_large=True))
        return [
            Step("warm_up", 3, [Slide(f"**{self.label}**"), warm_up]),
            Step("learn", 8, [self.slide("rules", *rules[1:5]), *self._three_rolls()]),
            Step("play", 12, [self.slide("play", *rules[1:5], rules[-1], turns=_ROLLS)]),
            Step("look_back", 4, self.task(look_back).slides()[:1]),
            Step("place", 6, self.task(chance.next_roll).slides()),
            Step("measure", 5, self.task(chance.second_die).slides()),
        ]

    def _rules(self) -> list[Text]:
        figures = self.setting.edition.figures(self.setting.rules)
        keys = ("roll", "white", "color", "order", "penalty", f"lock_{self.setting.rules}")
        rules = [self.say(f"back.{key}", **figures) for key in keys]
        return [Text(rule) for rule in (*rules, self.words("scoring"))]

    def _three_rolls(self) -> list[Slide]:
        slides, before = [], TaskSetter(self.setting, self.slide_level, "").blank
        for number, (roll, sheet, moves, facts) in enumerate(examples(self.setting), 1):
            dice = DicePicture(*roll)
            ringed = RowsPicture(sheet, COLORS, [Place(move.row, move.number) for move in moves])
            slides.append(self.slide(f"roll_{number}", dice, RowsPicture(before, COLORS)))
            slides.append(self.slide(f"answer_{number}", dice, ringed, **facts))
            before = sheet
        return slides
