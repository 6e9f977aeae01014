"""What the three lessons have in common: one leaf a pupil, steps with slides, and a plan."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import ClassVar, NamedTuple

from qwixx_tools.league.seating import LEVELS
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
from qwixx_tools.teaching.topics.setter import TRIES, Kind, TaskSetter, first
from qwixx_tools.words.locales import Locale

_SUMMARY_MINUTES, _EXIT_MINUTES = 3, 4


class Step(NamedTuple):
    name: str
    minutes: int
    slides: Sequence[Slide]


def set_task(setting: HandoutSetting, kind: Kind, level: int, place: str) -> Task:
    """In one `place`, a kind has the same numbers at every level, to be discussed together."""
    return kind(TaskSetter(setting, level, f"{setting.seed}:{place}:{kind.__name__}"))


def fresh_task(
    setting: HandoutSetting, kind: Kind, level: int, place: str, seen: Iterable[Task]
) -> Task:
    """One that no task in `seen` gives away."""
    taken = {mark for task in seen for mark in _marks_of(task)}
    drawn = (set_task(setting, kind, level, f"{place} {attempt}") for attempt in TRIES)
    return first(task for task in drawn if taken.isdisjoint(_marks_of(task)))


def _marks_of(task: Task) -> list[tuple[str, ...]]:
    """What a pupil would know it by: each lettered part, or else its numbers and its answer's."""
    texts = list(_texts_in(task.question))
    if parts := [text.split()[1:] for text in texts if re.match(r"[a-z]\)", text)]:
        return [("part", *sorted(words)) for words in parts]
    sides = {"question": texts, "answer": task.answer}
    numbers = {side: re.findall("[0-9]+", " ".join(said)) for side, said in sides.items()}
    return [(side, *sorted(found)) for side, found in numbers.items() if found]


def _texts_in(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Columns):
            yield from _texts_in(part for column in block.columns for part in column)
        elif isinstance(block, Text):
            yield block.text


def version_of(say: Locale, level: int) -> str:
    """A letter, since pupils are not shown their levels."""
    return say("labels.version", version=ascii_uppercase[level - 1])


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

    def __init__(
        self, setting: HandoutSetting, levels: Sequence[int], groups: Sequence[str]
    ) -> None:
        self.setting, self.say, self.odds = setting, setting.say, Odds()
        self.slide_level, self.groups = min(max(levels), 2), groups
        self.pages = {level: self._pages(level) for level in LEVELS}
        on_pages = [task for pages in self.pages.values() for page in pages for task in page.tasks]
        exits = {
            level: fresh_task(setting, kind, level, f"{self.name} exit", on_pages)
            for level, kind in self.exit_question.items()
        }
        self.tasks = [*on_pages, *exits.values()]  # whichever levels the class has
        # The youngest get their own exit question where the others' is of another kind.
        is_split = 1 in levels and len(set(self.exit_question.values())) > 1
        self.exit_tasks = {
            n: exits[n] for n in (1 if is_split else self.slide_level, self.slide_level)
        }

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

    def _pages(self, level: int) -> list[TaskPage]:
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
        is_split = len(self.exit_tasks) > 1
        questions = [
            [*[Heading(version_of(self.say, level))] * is_split, *task.question]
            for level, task in self.exit_tasks.items()
        ]
        closing = Slide(
            self.say("unit.exit_slide"), [Columns(questions)] if is_split else questions[0]
        )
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
            answers = [" ".join(task.answer) for task in self.exit_tasks.values()]
            if len(answers) > 1:
                answers = [self.say("unit.two_exits", easy=answers[0], usual=answers[1])]
            return self.say("unit.exit", answer=answers[0])
        return self.words(f"steps.{step.name}")

    def _summary(self, level: int) -> Text:
        return Text(self.words("summary_easy" if level == 1 else "summary"))
