"""The whole unit for one class: the pupils' leaves, the teacher's pages and the slides."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Block, HandoutSetting, Heading, Page, Slide, Text, TextTable
from qwixx_tools.teaching.phrases import key_title
from qwixx_tools.teaching.pupils import Pupil, groups_of, levels_of, roster
from qwixx_tools.teaching.tasks import TaskPage
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.teaching.unit.deciding import Deciding
from qwixx_tools.teaching.unit.lesson import Lesson
from qwixx_tools.teaching.unit.playing import Playing
from qwixx_tools.teaching.unit.rolling import Rolling
from qwixx_tools.version import __version__

_USUAL_GROUPS = 7  # for a master copy, whose class is not known
_LETTERS = "AB"  # of a lesson's leaves, with two pages each


class Leaf(NamedTuple):
    lesson: Lesson
    letter: str
    sides: Mapping[int, Sequence[Page]]  # by level


class Unit:
    def __init__(self, setting: HandoutSetting, pupils: Sequence[Pupil]) -> None:
        self.setting, self.say, self.pupils = setting, setting.say, pupils
        self.levels = levels_of(pupils)
        names = [*filter(None, groups_of(pupils))] or map(str, range(1, _USUAL_GROUPS + 1))
        groups = list(map(self.group_label, names))
        shared = TaskSetter(setting, 2, str(setting.seed))
        self.lessons = [kind(shared, groups) for kind in (Playing, Rolling, Deciding)]
        self.steps = [lesson.steps() for lesson in self.lessons]
        setters = {n: TaskSetter(setting, n, f"{setting.seed}:{n}") for n in self.levels}
        self.pages = [
            {level: lesson.pages(setter) for level, setter in setters.items()}
            for lesson in self.lessons
        ]

    def group_label(self, name: str) -> str:
        return self.say("labels.group", name=name) if 0 < len(name) < 3 else name

    def leaves(self) -> Iterator[Leaf]:
        """In the order of handing out."""
        for lesson, by_level in zip(self.lessons, self.pages, strict=True):
            for leaf, letter in enumerate(_LETTERS):
                indexes = 2 * leaf, 2 * leaf + 1
                sides = {
                    level: [pages[n].page(self._place(lesson, n)) for n in indexes]
                    for level, pages in by_level.items()
                }
                yield Leaf(lesson, letter, sides)

    def slides(self) -> list[Slide]:
        return [
            slide._replace(label=lesson.with_seed(lesson.label))
            for lesson, steps in zip(self.lessons, self.steps, strict=True)
            for step in steps
            for slide in step.slides
        ]

    def for_teacher(self, stacks: Sequence[range]) -> Iterator[Page]:
        """`stacks` are the pages of each leaf in the pupils' file."""
        yield self._overview(stacks)
        first_slide = 1
        for lesson, steps, by_level in zip(self.lessons, self.steps, self.pages, strict=True):
            yield lesson.plan(steps, first_slide, self.levels)
            yield from lesson.for_teacher()
            yield from self._keys(lesson, by_level)
            first_slide += sum(len(step.slides) for step in steps)

    def _place(self, lesson: Lesson, index: int) -> str:
        leaf = self.say("unit.leaf", lesson=lesson.number, letter=_LETTERS[index // 2])
        return lesson.with_seed(self.say("unit.place", leaf=leaf, page=index + 1))

    def _keys(self, lesson: Lesson, by_level: Mapping[int, Sequence[TaskPage]]) -> Iterator[Page]:
        say = self.say
        for index, pages in enumerate(zip(*by_level.values(), strict=True)):
            title, place = key_title(say, pages[0].title), self._place(lesson, index)
            is_shared = all(page == pages[0] for page in pages) and len(pages) > 1
            for level, page in zip(by_level, pages[:1] if is_shared else pages, strict=False):
                whose = say("unit.all_levels") if is_shared else say("labels.level", level=level)
                if page.tasks:
                    yield page.key(title, f"{place} · {whose}")

    def _overview(self, stacks: Sequence[range]) -> Page:
        say = self.say
        lines = [[say(f"unit.{key}") for key in ("stack", "pages", "when")]]
        for (lesson, letter, _), pages in zip(self.leaves(), stacks, strict=True):
            stack = say("unit.leaf", lesson=lesson.number, letter=letter)
            lines.append([stack, f"{pages[0]}–{pages[-1]}", lesson.words(f"leaf_{letter.lower()}")])
        blocks: list[Block] = [
            Text(say("unit.about")),
            Heading(say("unit.printing_heading")),
            Text(say("unit.printing" if self.pupils[0].name else "unit.copying")),
            TextTable(lines, [2, 1, 6], prose=True),
            Text(say("unit.again", seed=self.setting.seed, release=__version__)),
        ]
        if self.pupils[0].name:
            groups = {
                self.group_label(group): [f"({pupil.level}) {pupil.name}" for pupil in pupils]
                for group, pupils in groups_of(self.pupils).items()
            }
            blocks += [Heading(say("unit.groups_heading")), Text(say("unit.groups"))]
            blocks += roster(groups)
        labels = say(f"rules.{self.setting.rules}"), self.setting.seed_label
        return Page(say("unit.title"), " · ".join(labels), blocks)
