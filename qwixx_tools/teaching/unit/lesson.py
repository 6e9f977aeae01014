"""What the three lessons have in common: one leaf a pupil, steps with slides, and a plan."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    HandoutSetting,
    Heading,
    Page,
    Panel,
    SheetPicture,
    Slide,
    Text,
    TextTable,
)
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.tasks import SideBySide, Task, TaskPage
from qwixx_tools.teaching.topics.setter import Kind, TaskSetter

_SUMMARY_MINUTES, _EXIT_MINUTES = 3, 4


class Step(NamedTuple):
    name: str
    minutes: int
    slides: Sequence[Slide]


def set_task(setting: HandoutSetting, kind: Kind, level: int, place: str) -> Task:
    """In one `place`, a kind has the same numbers at every level, to be discussed together."""
    return kind(TaskSetter(setting, level, f"{setting.seed}:{place}:{kind.__name__}"))


def blank_sheet(s: TaskSetter) -> SheetPicture:
    return SheetPicture(Sheet(s.edition, {}), s.rules)


class Lesson:
    """A pupil's pages depend on the seed and the level alone, so a late pupil's fit the key."""

    name: ClassVar[str]  # of its phrases
    number: ClassVar[int]
    front: ClassVar[Sequence[Kind]]
    back: ClassVar[Mapping[int, Sequence[Kind]]]  # by level, as are the next two
    homework: ClassVar[Mapping[int, Sequence[Kind]]]
    exit_question: ClassVar[Mapping[int, Kind]]

    def __init__(self, setting: HandoutSetting, slide_level: int, groups: Sequence[str]) -> None:
        self.setting, self.say, self.odds = setting, setting.say, Odds()
        self.slide_level, self.groups = slide_level, groups
        self.exit_task = set_task(
            setting, self.exit_question[slide_level], slide_level, f"{self.name} exit"
        )

    def reference(self, level: int) -> list[Block]:
        """What stands above the first task."""
        return []

    def activities(self) -> list[Step]:
        raise NotImplementedError

    def words(self, key: str, **values: object) -> str:
        figures = self.setting.edition.figures(self.setting.rules)
        return self.say(f"{self.name}.{key}", **figures | values)

    @property
    def label(self) -> str:
        return self.say("unit.lesson", number=self.number, title=self.words("title"))

    def task(self, kind: Kind, level: int | None = None) -> Task:
        return set_task(self.setting, kind, level or self.slide_level, self.name)

    def slide(self, key: str, *blocks: Block, **values: object) -> Slide:
        return Slide(self.words(f"slides.{key}", **values), blocks)

    def pages(self, level: int) -> list[TaskPage]:
        front = [self.task(kind, level) for kind in self.front]
        # Any table or grid that the homework needs is on the leaf already.
        homework = [self.task(kind, level)._replace(picture=()) for kind in self.homework[level]]
        back: list[Task | SideBySide | Block] = [
            *(self.task(kind, level) for kind in self.back[level]),
            Panel([Heading(self.say("unit.summary")), self._summary(level)]),
            Heading(self.say("unit.homework")),
            SideBySide(homework),
        ]
        return [
            TaskPage(self.words("title"), [*self.reference(level), *front]),
            TaskPage(self.words("back_title"), back, first_number=len(front) + 1),
        ]

    def steps(self) -> list[Step]:
        summary = Slide(f"**{self.say('unit.summary')}**", [self._summary(self.slide_level)])
        closing = Slide(self.say("unit.exit_slide"), self.exit_task.question)
        return [
            *self.activities(),
            Step("summary", _SUMMARY_MINUTES, [summary]),
            Step("exit", _EXIT_MINUTES, [closing]),
        ]

    def plan(self, steps: Sequence[Step], first_slide: int, levels: Sequence[int]) -> Page:
        say = self.say

        def section(key: str) -> list[Block]:
            return [Heading(say(f"unit.{key}")), Text(self.words(key))]

        lines = [[say("plan.minutes"), say("unit.slides"), say("plan.what")]]
        minute, slide = 0, first_slide
        for step in steps:
            last = slide + len(step.slides) - 1
            slides = f"{slide}–{last}" if last > slide else str(slide)
            lines.append([f"{minute}–{minute + step.minutes}", slides, self._what_happens(step)])
            minute, slide = minute + step.minutes, last + 1
        standards = [say("unit.standards"), self.words("standards")]
        if 1 in levels:
            standards.append(self.words("standards_easy"))
        blocks: list[Block] = [
            Columns([section("goals"), section("materials")]),
            Text(" ".join(standards), small=True),
            Columns([[TextTable(lines, [1, 1, 9.5], prose=True)]]),
            Columns([section("mistakes"), section("vocabulary")]),
            Panel([Columns([section("help"), section("extension")])]),
        ]
        return Page(self.label, say("unit.plan", minutes=minute), blocks)

    def _what_happens(self, step: Step) -> str:
        if step.name == "exit":
            return self.say("unit.exit", answer=" ".join(self.exit_task.answer))
        return self.words(f"steps.{step.name}")

    def _summary(self, level: int) -> Text:
        return Text(self.words("summary_easy" if level == 1 else "summary"))
