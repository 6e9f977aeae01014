"""The probability unit for one class: its lessons, the slides, and all that the teacher gets."""

from collections.abc import Iterator, Sequence

from qwixx_tools.league.seating import LEVELS
from qwixx_tools.teaching.blocks import Block, Columns, Heading, Page, Panel, Slide, Text, TextTable
from qwixx_tools.teaching.lessons import Deciding, Lesson, Playing, Rolling, set_task, version_of
from qwixx_tools.teaching.pupils import Pupil, levels_of, roster
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.topics import chance
from qwixx_tools.teaching.topics.decisions import choose_either, judge
from qwixx_tools.teaching.topics.setter import Kind
from qwixx_tools.version import __version__

_USUAL_GROUPS = 7  # for a master copy, whose class is not known
_QUIZ: dict[int, Sequence[Kind]] = {
    1: (chance.chance_words, chance.bag, chance.shade, choose_either),
    2: (chance.bag, chance.scale, chance.experiment, choose_either, judge),
    3: (chance.bag_backward, chance.experiment, chance.expect, choose_either, judge),
}


class Unit:
    def __init__(self, setting: HandoutSetting, pupils: Sequence[Pupil]) -> None:
        self.setting, self.say, self.pupils = setting, setting.say, pupils
        self.words = setting.wording("unit", seed=setting.seed, release=__version__)
        in_class = levels_of(pupils)
        # A pupil who joins a class later may be at any level, and needs its key too.
        self.levels = list(LEVELS) if pupils[0].name else in_class
        self.groups: dict[str, list[Pupil]] = {}
        for pupil in pupils:
            self.groups.setdefault(setting.group_label(pupil.group), []).append(pupil)
        usual = [setting.group_label(str(n)) for n in range(1, _USUAL_GROUPS + 1)]
        groups = list(filter(None, self.groups)) or usual
        self.lessons = [kind(setting, in_class, groups) for kind in (Playing, Rolling, Deciding)]
        seen = [task for lesson in self.lessons for task in lesson.tasks]
        exits = [task for lesson in self.lessons for task in lesson.conclude(seen)]
        self.quizzes = {
            level: [set_task(setting, kind, level, "quiz", seen + exits) for kind in _QUIZ[level]]
            for level in self.levels
        }

    def slides(self) -> list[Slide]:
        return [
            slide._replace(label=f"{lesson.label} · {self.setting.seed_label}")
            for lesson in self.lessons
            for step in lesson.steps
            for slide in step.slides
        ]

    def for_teacher(self, stacks: Sequence[range]) -> Iterator[Page]:
        """`stacks` are the pages of each lesson in the pupils' file."""
        yield self._overview(stacks)
        first_slide = 1
        for lesson in self.lessons:
            yield self._plan(lesson, first_slide)
            yield from self._keys(lesson)
            first_slide += sum(len(step.slides) for step in lesson.steps)
        for level, quiz in self.quizzes.items():
            yield from self._quiz_and_key(level, quiz)

    def _overview(self, stacks: Sequence[range]) -> Page:
        words, has_names = self.words, bool(self.pupils[0].name)
        lines = [[words("pages"), words("stack")]]
        for lesson, pages in zip(self.lessons, stacks, strict=True):
            lines.append([f"{pages[0]}–{pages[-1]}", lesson.label])
        blocks: list[Block] = [
            words.text("about"),
            words.heading("printing"),
            words.text("printing" if has_names else "copying"),
            TextTable(lines, [1, 6], prose=True),
            words.text("again"),
        ]
        if has_names:
            groups = roster(self.say, self.groups, with_levels=True)
            blocks += [*words.section("groups"), *groups, *words.section("late")]
        subtitle = f"{self.say(f'rules.{self.setting.rules}')} · {self.setting.seed_label}"
        return Page(words("title"), subtitle, blocks)

    def _plan(self, lesson: Lesson, first_slide: int) -> Page:
        def sections(*keys: str) -> Columns:
            return Columns([[Heading(self.words(key)), lesson.words.text(key)] for key in keys])

        answers = [" ".join(task.answer) for task in lesson.exit_tasks.values()]
        if len(answers) > 1:
            answers = [self.words("two_exits", easy=answers[0], usual=answers[1])]
        closing = self.words("exit", answer=answers[0])
        lines = [[self.say("plan.minutes"), self.words("slides"), self.say("plan.what")]]
        minute, slide = 0, first_slide
        for name, minutes, slides in lesson.steps:
            last = slide + len(slides) - 1
            shown = f"{slide}–{last}" if last > slide else str(slide)
            what = closing if name == "exit" else lesson.words(f"steps.{name}")
            lines.append([f"{minute}–{minute + minutes}", shown, what])
            minute, slide = minute + minutes, last + 1
        standards = [self.words("standards"), lesson.words("standards")]
        if 1 in self.levels:
            standards.append(lesson.words("standards_easy"))
        blocks: list[Block] = [
            sections("goals", "materials"),
            Text(" ".join(standards), small=True),
            Columns([[TextTable(lines, [1, 1, 9.5], prose=True)]]),
            sections("mistakes", "vocabulary"),
            Panel([sections("help", "extension")]),
        ]
        return Page(lesson.label, self.words("plan", minutes=minute), blocks)

    def _keys(self, lesson: Lesson) -> Iterator[Page]:
        """Levels that have the same page share its key."""
        for pages in zip(*(lesson.pages[level] for level in self.levels), strict=True):
            for index, page in enumerate(pages):
                if page not in pages[:index]:
                    levels = (n for n in self.levels if page in lesson.pages[n])
                    yield page.key(self.setting, *levels)

    def _quiz_and_key(self, level: int, quiz: Sequence[Task]) -> Iterator[Page]:
        """Each answer that the key has in bold is worth a point."""
        points = ["".join(task.answer).count("**") // 2 for task in quiz]
        rows = [
            [task._replace(heading=self.words("worth", heading=task.heading, count=count))]
            for task, count in zip(quiz, points, strict=True)
        ]
        score, marking = (self.words.text(key, total=sum(points)) for key in ("score", "marking"))
        subtitle = f"{version_of(self.setting, level)} · {self.setting.seed_label}"
        yield TaskPage(self.words("quiz"), subtitle, [score, *rows]).paper()
        yield TaskPage(self.words("quiz"), subtitle, [marking, *rows]).key(self.setting, level)
