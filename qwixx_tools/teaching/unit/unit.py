"""The whole unit for one class: the pupils' leaves, the teacher's pages and the slides."""

from collections.abc import Iterator, Mapping, Sequence

from qwixx_tools.league.seating import LEVELS
from qwixx_tools.teaching.blocks import Block, HandoutSetting, Heading, Page, Slide, Text, TextTable
from qwixx_tools.teaching.phrases import key_title
from qwixx_tools.teaching.pupils import Pupil, groups_of, levels_of, numbers_explained, roster
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.topics import chance, likelihood, risks
from qwixx_tools.teaching.topics.setter import Kind
from qwixx_tools.teaching.unit.deciding import Deciding
from qwixx_tools.teaching.unit.lesson import Lesson, fresh_task, version_of
from qwixx_tools.teaching.unit.playing import Playing
from qwixx_tools.teaching.unit.rolling import Rolling
from qwixx_tools.version import __version__

_USUAL_GROUPS = 7  # for a master copy, whose class is not known
_QUIZ: dict[int, Sequence[Kind]] = {
    1: (chance.chance_words, likelihood.bag, chance.shade, risks.choose_either),
    2: (likelihood.bag, chance.scale, chance.experiment, risks.choose_either, risks.judge),
    3: (
        likelihood.bag_backward,
        chance.experiment,
        chance.expect,
        risks.choose_either,
        risks.judge,
    ),
}


class Unit:
    def __init__(self, setting: HandoutSetting, pupils: Sequence[Pupil]) -> None:
        self.setting, self.say, self.pupils = setting, setting.say, pupils
        in_class = levels_of(pupils)
        # A pupil who joins a class later may be at any level, and needs its key too.
        self.levels = list(LEVELS) if pupils[0].name else in_class
        names = [*filter(None, groups_of(pupils))] or map(str, range(1, _USUAL_GROUPS + 1))
        groups = list(map(self.group_label, names))
        self.lessons = [kind(setting, in_class, groups) for kind in (Playing, Rolling, Deciding)]
        self.steps = [lesson.steps() for lesson in self.lessons]
        self.pages = [{n: lesson.pages[n] for n in self.levels} for lesson in self.lessons]
        self.quizzes = {level: self._quiz(level) for level in self.levels}

    def group_label(self, name: str) -> str:
        return self.say("labels.group", name=name) if 0 < len(name) < 3 else name

    def leaves(self) -> Iterator[dict[int, list[Page]]]:
        """For each lesson, both sides of each level's leaf."""
        for lesson, by_level in zip(self.lessons, self.pages, strict=True):
            yield {
                level: [page.page(self._place(lesson, side)) for side, page in enumerate(pages, 1)]
                for level, pages in by_level.items()
            }

    def slides(self) -> list[Slide]:
        return [
            slide._replace(label=f"{lesson.label} · {self.setting.seed_label}")
            for lesson, steps in zip(self.lessons, self.steps, strict=True)
            for step in steps
            for slide in step.slides
        ]

    def for_teacher(self, stacks: Sequence[range]) -> Iterator[Page]:
        """`stacks` are the pages of each lesson in the pupils' file."""
        yield self._overview(stacks)
        first_slide = 1
        for lesson, steps, by_level in zip(self.lessons, self.steps, self.pages, strict=True):
            yield lesson.plan(steps, first_slide, self.levels)
            yield from self._keys(lesson, by_level)
            first_slide += sum(len(step.slides) for step in steps)
        for level, quiz in self.quizzes.items():
            yield from self._quiz_and_key(level, quiz)

    def _quiz(self, level: int) -> list[Task]:
        seen = [task for lesson in self.lessons for task in lesson.tasks]
        return [fresh_task(self.setting, kind, level, "quiz", seen) for kind in _QUIZ[level]]

    def _quiz_and_key(self, level: int, quiz: Sequence[Task]) -> Iterator[Page]:
        """Each answer that the key has in bold is worth a point."""
        say, title = self.say, self.say("unit.quiz")
        points = ["".join(task.answer).count("**") // 2 for task in quiz]
        tasks = [
            task._replace(heading=say("unit.worth", heading=task.heading, count=count))
            for task, count in zip(quiz, points, strict=True)
        ]
        score, marking = (Text(say(f"unit.{k}", total=sum(points))) for k in ("score", "marking"))
        subtitle = f"{version_of(say, level)} · {self.setting.seed_label}"
        yield TaskPage(title, [score, *tasks]).page(subtitle)
        whose = say("labels.level", level=level)
        yield TaskPage(title, [marking, *tasks]).key(key_title(say, title), f"{subtitle} · {whose}")

    def _place(self, lesson: Lesson, side: int) -> str:
        """With the seed, by which a page is matched to its key."""
        place = self.say("unit.place", lesson=lesson.number, page=side)
        return f"{place} · {self.setting.seed_label}"

    def _keys(self, lesson: Lesson, by_level: Mapping[int, Sequence[TaskPage]]) -> Iterator[Page]:
        """Levels that have the same page share its key."""
        say = self.say
        for side, pages in enumerate(zip(*by_level.values(), strict=True), 1):
            for index, page in enumerate(pages):
                if page not in pages[:index]:
                    levels = [n for n, other in zip(by_level, pages, strict=True) if other == page]
                    whose = say("labels.level", level=say.format_field(levels, "and"))
                    subtitle = f"{self._place(lesson, side)} · {whose}"
                    yield page.key(key_title(say, page.title), subtitle)

    def _overview(self, stacks: Sequence[range]) -> Page:
        say, has_names = self.say, bool(self.pupils[0].name)
        lines = [[say("unit.pages"), say("unit.stack")]]
        for lesson, pages in zip(self.lessons, stacks, strict=True):
            lines.append([f"{pages[0]}–{pages[-1]}", lesson.label])
        blocks: list[Block] = [
            Text(say("unit.about")),
            Heading(say("unit.printing_heading")),
            Text(say("unit.printing" if has_names else "unit.copying")),
            TextTable(lines, [1, 6], prose=True),
            Text(say("unit.again", seed=self.setting.seed, release=__version__)),
        ]
        if has_names:
            groups = {
                self.group_label(group): [f"({one.level}) {one.listed(say)}" for one in pupils]
                for group, pupils in groups_of(self.pupils).items()
            }
            blocks += [Heading(say("unit.groups_heading")), Text(say("unit.groups"))]
            blocks += [*roster(groups), *numbers_explained(say, self.pupils)]
            blocks += [
                Heading(say("unit.late_heading")),
                Text(say("unit.late", seed=self.setting.seed)),
            ]
        labels = say(f"rules.{self.setting.rules}"), self.setting.seed_label
        return Page(say("unit.title"), " · ".join(labels), blocks)
