"""Lesson 3: choosing a cross by its risk, and testing a rule on one game and on many."""

from typing import ClassVar

from qwixx_tools.rules.boxes import Spot
from qwixx_tools.teaching.blocks import Block, Columns, RowsPicture, Slide, Text, TextTable
from qwixx_tools.teaching.phrases import chance_of, ways_table
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics import chance, risks, skips
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.teaching.unit import trial
from qwixx_tools.teaching.unit.lesson import Lesson, Step, blank_sheet

_RULE = ("white", "colored", "stuck", "tie")


def _limits(s: TaskSetter) -> list[str]:
    return [risks.risk_of(s, limit) for limit in trial.LIMITS]


def _by_limit(s: TaskSetter, lines: list[list[str]]) -> TextTable:
    header = [s.words("class_wins.limit"), *_limits(s)]
    return TextTable([header, *lines], [2.4] + [1] * len(trial.LIMITS))


def limit_game(s: TaskSetter) -> Task:
    rule = [Text(s.words(f"limit_game.{step}")) for step in ("mine", *_RULE)]
    counter = Text(" · ".join(str(n) for n in range(1, trial.ROLLS + 1)))
    playing = Columns([[*rule, counter], [blank_sheet(s)]], [1, 2.3])
    return s.task(
        "limit_game", {"turns": trial.ROLLS, "limits": _limits(s)}, more=[playing], lines=0
    )


def class_wins(s: TaskSetter) -> Task:
    """Small groups leave limits out, so wins alone would not compare."""
    blanks = [""] * len(trial.LIMITS)
    table = _by_limit(s, [[s.words(f"class_wins.{key}"), *blanks] for key in ("played", "won")])
    return s.task("class_wins", {}, [table], lines=1, is_wide=True)


def many_games(s: TaskSetter) -> Task:
    wins, few = trial.load_wins(s.rules), trial.FEW
    spans = (1, few), (few + 1, 2 * few), (1, trial.MANY)
    lines = [
        [s.words("class_wins.won_in", first=first, last=last), *map(str, counts)]
        for (first, last), counts in zip(spans, wins, strict=True)
    ]
    most = max(wins.many)
    values = {
        "few": few,
        "many": trial.MANY,
        "best": _limits(s)[wins.many.index(most)],
        "lost": trial.MANY - most,
        "chances": "; ".join(chance_of(s.say, count, trial.MANY) for count in wins.many),
    }
    return s.task(s.at_level("many_games"), values, [_by_limit(s, lines)], lines=3, is_wide=True)


class Deciding(Lesson):
    name, number = "deciding", 3
    front = (risks.choose, risks.bad_luck, limit_game)
    back = dict.fromkeys((1, 2, 3), (class_wins, many_games))
    homework: ClassVar = {
        1: (risks.within_limit, skips.rare_or_common),
        2: (risks.within_limit, risks.win_rate, chance.fair),
        3: (risks.within_limit, risks.win_rate, chance.twice),
    }
    exit_question = dict.fromkeys((1, 2), risks.good_luck)

    def reference(self, level: int) -> list[Block]:
        # The youngest have this table in their first task.
        return [] if level == 1 else [ways_table(self.say, self.odds)]

    def activities(self) -> list[Step]:
        s = TaskSetter(self.setting, self.slide_level, "")
        ways = ways_table(self.say, self.odds)
        # Both crosses skip two boxes: the rarest, and two of the likeliest.
        sheet = s.blank.after(*(Spot("yellow", number) for number in (2, 3, 4, 5)))
        spots = [
            Spot(row, skip[-1] + 1)
            for row, skip in zip(("red", "yellow"), risks.WORKED, strict=True)
        ]
        rows = RowsPicture(sheet, ["red", "yellow"], spots, strike=False)
        costs = "; ".join(skips.costed(s, sheet, spot) for spot in spots)
        warm_up = [
            Slide(f"**{self.label}**"),
            self.slide("worse", rows),
            self.slide("worse_answer", rows, ways, costs=costs),
        ]
        rule = [Text(s.words(f"limit_game.{step}")) for step in _RULE]
        playing = self.slide("play", *rule, ways, turns=trial.ROLLS)
        results = [self.task(class_wins).slides()[0], *self.task(many_games).slides()]
        return [
            Step("warm_up", 3, warm_up),
            Step("choose", 4, self.task(risks.choose).slides()),
            Step("luck", 4, self.task(risks.bad_luck).slides()),
            Step("play", 20, [playing]),
            Step("compare", 7, results),
        ]
