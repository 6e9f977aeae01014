"""What the three lessons have in common: four pages a pupil, steps with slides, and a plan."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Block, Columns, Heading, Page, Panel, Slide, Text, TextTable
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.topics.setter import Kind, TaskSetter


class Step(NamedTuple):
    name: str
    minutes: int
    slides: Sequence[Slide]


class Lesson:
    name: str  # of its phrases
    number: int

    def __init__(self, shared: TaskSetter, groups: Sequence[str]) -> None:
        """`shared` sets the tasks that the whole class does, whatever their levels."""
        self.shared, self.groups, self.say = shared, groups, shared.say
        self.values: dict[str, object] = {**shared.edition.figures(shared.rules)}
        self.values |= {"groups": len(groups), "rolls": shared.odds.rolls}

    def pages(self, setter: TaskSetter) -> list[TaskPage]:
        """The two sides of two leaves, at the setter's level."""
        raise NotImplementedError

    def steps(self) -> list[Step]:
        raise NotImplementedError

    def for_teacher(self) -> list[Page]:
        """What the plan needs beside the keys."""
        return []

    def words(self, key: str, **values: object) -> str:
        return self.say(f"{self.name}.{key}", **self.values | values)

    @property
    def label(self) -> str:
        return self.say("unit.lesson", number=self.number, title=self.words("title"))

    def with_seed(self, text: str) -> str:
        """By which a page or a slide is matched to its key, and a lost key is made again."""
        return f"{text} · {self.shared.setting.seed_label}"

    def slide(self, key: str, *blocks: Block, **values: object) -> Slide:
        return Slide(self.words(f"slides.{key}", **values), blocks)

    def opening(self) -> Slide:
        return Slide(f"**{self.label}**")

    def exit_step(self, minutes: int) -> Step:
        return Step("exit", minutes, [Slide(self.say("unit.exit_slide"))])

    def exit_ticket(self, setter: TaskSetter, kinds: Mapping[int, Sequence[Kind]]) -> TaskPage:
        tasks = [kind(setter) for kind in kinds[setter.level]]
        return TaskPage(self.say("unit.exit"), [*tasks, self.open_task("looking_back")])

    def open_task(self, key: str, *picture: Block, lines: int = 2, **values: object) -> Task:
        """In this lesson's own words."""
        heading, question, answer = (
            self.words(f"{key}.{part}", **values) for part in ("heading", "question", "answer")
        )
        return Task(heading, [Text(question)], [answer], picture, (), lines, is_wide=True)

    def plan(self, steps: Sequence[Step], first_slide: int, levels: Sequence[int]) -> Page:
        say = self.say

        def section(key: str, *more: Block) -> list[Block]:
            return [Heading(say(f"unit.{key}")), Text(self.words(key)), *more]

        lines = [[say("plan.minutes"), say("unit.slides"), say("plan.what")]]
        ends = accumulate(step.minutes for step in steps)
        lasts = accumulate((len(step.slides) for step in steps), initial=first_slide - 1)
        for step, end, last in zip(steps, ends, list(lasts)[1:], strict=True):
            slides = "–".join(dict.fromkeys(map(str, (last - len(step.slides) + 1, last))))
            lines.append([f"{end - step.minutes}–{end}", slides, self.words(f"steps.{step.name}")])
        met = (
            say(
                "labels.pair",
                label=f"**{say('labels.level', level=level)}**",
                text=self.words(f"standards_{level}"),
            )
            for level in levels
        )
        standards = Text(" ".join((say("unit.standards"), *met)), small=True)
        blocks: list[Block] = [
            Columns([section("goals"), section("materials")]),
            standards,
            Columns([[TextTable(lines, [1, 1, 9.5], prose=True)]]),
            Columns([section("mistakes"), section("vocabulary")]),
            Panel([Columns([section("help"), section("extension")])]),
        ]
        minutes = sum(step.minutes for step in steps)
        return Page(self.label, say("unit.plan", minutes=minutes), blocks)
