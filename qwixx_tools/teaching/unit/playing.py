"""Lesson 1, play and notice: the game, its score, and the pattern in the points table."""

from functools import cached_property

from qwixx_tools.rules.boxes import COLORS, Place
from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    DicePicture,
    Heading,
    Page,
    Panel,
    RowsPicture,
    SheetPicture,
    Slide,
    Text,
    TextTable,
)
from qwixx_tools.teaching.phrases import points_table
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.teach_page import examples, teach_page
from qwixx_tools.teaching.topics import mixed, rules, scoring
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.teaching.unit.lesson import Lesson, Step

_PATTERN = {
    1: (scoring.next_dots, scoring.long_or_short),
    2: (scoring.fill_table, scoring.long_or_short),
    3: (scoring.formula, scoring.spread),
}
_EXIT = {
    1: (rules.lost_boxes, scoring.one_more),
    2: (mixed.choice, scoring.one_more),
    3: (mixed.choice, scoring.catch_up),
}
_EXAMPLE_CROSSES = 8  # in one row or in two


class Playing(Lesson):
    name, number = "playing", 1

    def __init__(self, shared: TaskSetter, groups: list[str]) -> None:
        super().__init__(shared, groups)
        half = _EXAMPLE_CROSSES // 2
        self.values |= {"eight": _EXAMPLE_CROSSES, "together": points_for(_EXAMPLE_CROSSES)}
        self.values |= {"half": half, "each": points_for(half), "apart": 2 * points_for(half)}
        self.values |= {"twenty": points_for(20)}

    def pages(self, setter: TaskSetter) -> list[TaskPage]:
        tasks = [self._steps_task, *(kind(setter) for kind in _PATTERN[setter.level])]
        pattern = TaskPage(self.words("pattern"), tasks)
        return [self._practice, self._game, pattern, self.exit_ticket(setter, _EXIT)]

    def for_teacher(self) -> list[Page]:
        # The usual script tells that long rows pay, which the class is to find out.
        own = {key: self.words(f"script.{key}") for key in ("title", "aim", "together")}
        return [teach_page(self.shared.setting, own)]

    def steps(self) -> list[Step]:
        s, brief = self.shared, self._in_brief()
        learning = [self.opening(), self.slide("rules", *brief[1:5]), *self._three_rolls()]
        learning += [
            self.slide("end", *brief[5:]),
            *self._lock_task.slides(self.words("slides.lock")),
        ]
        table = points_table(self.say, s.edition)
        discussion = [
            Slide(self._steps_task.answer[0], self._steps_task.solved),
            self.slide("dots", scoring.triangles(s, range(2, 6))),
            self.slide("long", table),
            self.slide(
                "long_answer",
                table._replace(marked=[(1, _EXAMPLE_CROSSES // 2), (1, _EXAMPLE_CROSSES)]),
            ),
        ]
        return [
            Step("learn", 12, learning),
            Step("play", 12, [self.slide("play", *brief[1:-1])]),
            Step("score", 5, mixed.score(s).slides(self.words("slides.score"))),
            Step("pattern", 7, [self.slide("pattern", table)]),
            Step("discuss", 4, discussion),
            self.exit_step(5),
        ]

    def _in_brief(self) -> list[Text]:
        keys = ("roll", "white", "color", "order", "penalty", f"lock_{self.shared.rules}", "end")
        base = (self.say(f"back.{key}", **self.values) for key in keys)
        return list(map(Text, (*base, self.words("scoring"))))

    def _three_rolls(self) -> list[Slide]:
        slides, before = [], self.shared.blank
        for number, (roll, sheet, moves, facts) in enumerate(examples(self.shared.setting), 1):
            ringed = RowsPicture(sheet, COLORS, [Place(move.row, move.number) for move in moves])
            slides.append(
                self.slide(f"roll_{number}", DicePicture(*roll), RowsPicture(before, COLORS))
            )
            slides.append(self.slide(f"answer_{number}", DicePicture(*roll), ringed, **facts))
            before = sheet
        return slides

    @cached_property
    def _practice(self) -> TaskPage:
        brief = self._in_brief()
        parts: list[Task | Block] = [
            Panel([Heading(self.say("back.title")), Columns([brief[:5], brief[5:]])]),
            Heading(self.words("practice_heading")),
            Text(self.words("practice")),
            RowsPicture(self.shared.blank, COLORS),
            self._lock_task,
        ]
        return TaskPage(self.words("learn"), parts)

    @cached_property
    def _lock_task(self) -> Task:
        return rules.may_lock(self.shared)

    @cached_property
    def _game(self) -> TaskPage:
        sheet = SheetPicture(Sheet(self.shared.edition, {}), self.shared.rules)
        return TaskPage(self.words("game"), [sheet, Heading(self.words("spare")), sheet])

    @cached_property
    def _steps_task(self) -> Task:
        table = points_table(self.say, self.shared.edition)
        counts = range(1, self.shared.edition.most_counted + 1)
        gains = [f"**+{points_for(n) - points_for(n - 1)}**" for n in counts]

        def with_gains(known: int) -> TextTable:
            line = [self.words("gain"), *gains[:known], *[""] * (len(gains) - known)]
            return table._replace(lines=[*table.lines, line], height=1.3)

        task = self.open_task("gains", with_gains(1))
        return task._replace(solved=[with_gains(len(gains))])
