"""What one reading of a file comes to: its questions, and an account of every part."""

from collections.abc import Iterable
from typing import NamedTuple

from qwixx_tools.preview import Part, ShownTable
from qwixx_tools.problems import Problem
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.settings import Setting, Settings


class Question(NamedTuple):
    """A reason to show the reading before it is used."""

    problem: Problem
    answers: tuple[Setting, ...]  # any of them settles it, and the first is what is proposed
    tab: str | None = None


def about_counted(item: str, problem: Problem, tab: str | None = None) -> Question:
    return Question(problem, (Setting("keep", item), Setting("ignore", item)), tab)


def about_left_out(item: str, problem: Problem, tab: str | None = None) -> Question:
    return Question(problem, (Setting("ignore", item), Setting("keep", item)), tab)


def asking(
    option: str, values: Iterable[str], problem: Problem, tab: str | None = None
) -> Question:
    return Question(problem, tuple(Setting(option, value) for value in values), tab)


class Doubt(NamedTuple):
    """What speaks against a line, a player or a game."""

    problem: Problem | None  # None where it is certain, so that nobody is asked
    left_out_as: str = ""  # empty where it is proposed to count all the same
    only: str = ""  # the place to ask about, where the answer must not hold for others of its name


class Title(NamedTuple):
    """A title, a heading or a worksheet's name. Its words may speak against the scores under it."""

    place: str
    text: str
    tab: str | None = None


class Account:
    """A reader fills it in as it goes."""

    def __init__(self, file: str | None, settings: Settings, options: ReadOptions) -> None:
        self.file, self.settings = file, settings
        self.questions: list[Question] = []
        self.layout: list[Setting] = []  # the shapes and roles, spelled out
        self.tables: list[ShownTable] = []
        self.titles: list[Title] = []
        self.left_out: list[Part] = []
        self.explained: list[Iterable[Part]] = []  # for --explain, and only gone through then
        self.notes: list[Problem] = []  # held back until this reading is the one that stands
        self.options = options._replace(note=self.notes.append)
        self._asked: set[tuple[str | None, Setting]] = set()

    def ask(self, questions: Iterable[Question]) -> None:
        """Those that the user has not settled, each once."""
        for question in questions:
            proposed = question.answers[0]
            if (question.tab, proposed) not in self._asked and not self._is_settled(question):
                self._asked.add((question.tab, proposed))
                self.questions.append(question)

    def _is_settled(self, question: Question) -> bool:
        option, item, _ = proposed = question.answers[0]
        if proposed.names_a_part:
            return self.settings.settles(question.tab, item, item.removeprefix("player "))
        return self.settings.value(option, question.tab) is not None

    def admits(
        self, item: str, place: str, text: str, doubt: Doubt | None, tab: str | None
    ) -> bool:
        """Whether it counts: as the user said under any of its three names, or else as proposed."""
        if said := self.settings.about(tab, item, place, text):
            doubt = Doubt(None, "ignored") if said.option == "ignore" else None
        if doubt is None:
            return True
        problem, left_out_as, only = doubt
        if problem:
            about = about_left_out if left_out_as else about_counted
            self.ask([about(only or item, problem, tab)])
        if left_out_as:
            self.leave_out(place, text, left_out_as, tab)
        return not left_out_as

    def add(self, part: "Account") -> None:
        """That of one worksheet."""
        self.ask(part.questions)
        self.layout += part.layout
        self.tables += part.tables
        self.titles += part.titles
        self.left_out += part.left_out
        self.explained += part.explained

    def leave_out(self, place: str, text: str, why: str, tab: str | None = None) -> None:
        self.left_out.append(Part(f"{tab}:{place}" if tab else place, text, why))

    @property
    def first_answers(self) -> list[Setting]:
        return [question.answers[0].within(question.tab) for question in self.questions]

    @property
    def proposed(self) -> list[Setting]:
        """With these settings, the file reads the same with no question."""
        return [*self.layout, *self.first_answers]
