"""A plain file is read. Any other is shown first, or refused where nobody can be asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from qwixx_tools.preview import Outcome, Part, Preview, ShownTable, shortened
from qwixx_tools.problems import InputError, Problem, Remedy
from qwixx_tools.reading.options import ReadOptions, Setting, Settings, as_options, for_file
from qwixx_tools.reading.remembered import keep, recall
from qwixx_tools.reading.sources import Content

T = TypeVar("T")  # games, a class list or tallies
Read = Callable[[Content, "Account"], T]
Describe = Callable[[T], Outcome]

_MOST_OTHER_READINGS = 2
_MOST_TRIED = 6
_MOST_QUESTIONS_SHOWN = 4


class Doubt(NamedTuple):
    """What speaks against a line, a player or a game."""

    problem: Problem | None  # None where it is certain, so that nobody is asked
    left_out_as: str = ""  # empty where it is proposed to count all the same
    only: str = ""  # the place to ask about, where the answer must not hold for others of its name


class Account:
    """A reader fills it in as it goes."""

    def __init__(self, file: str | None, settings: Settings, options: ReadOptions) -> None:
        self.file, self.settings = file, settings
        self.questions: dict[Setting, Problem] = {}  # each under the answer that is proposed
        self.other_answers: list[Setting] = []
        self.layout: list[Setting] = []  # the shapes and roles, spelled out
        self.tables: list[ShownTable] = []
        self.titles: list[tuple[str | None, str, str]] = []  # worksheet, place and text of each
        self.left_out: list[Part] = []
        self.explained: list[Iterable[Part]] = []  # for --explain, and only gone through then
        self.notes: list[Problem] = []  # held back until this reading is the one that stands
        self.options = options._replace(note=self.notes.append)

    def ask(self, problem: Problem, *answers: Setting, tab: str | None = None) -> None:
        """Unless the user has settled it. Any of the answers would, and the first is proposed."""
        proposed, *others = (answer.within(tab) for answer in answers)
        if proposed not in self.questions and not self.settings.answers(answers[0], tab):
            in_tab = Problem("in_worksheet", tab=tab, problem=problem.at(None))
            self.questions[proposed] = in_tab if tab else problem
            self.other_answers += others

    def ask_to_keep(self, item: str, problem: Problem, tab: str | None = None) -> None:
        self.ask(problem, Setting("keep", item), Setting("ignore", item), tab=tab)

    def ask_to_ignore(self, item: str, problem: Problem, tab: str | None = None) -> None:
        self.ask(problem, Setting("ignore", item), Setting("keep", item), tab=tab)

    def admits(
        self, item: str, place: str, text: str, doubt: Doubt | None, tab: str | None
    ) -> bool:
        """Whether it counts: as the user said under any of its three names, or else as proposed."""
        if said := self.settings.about(tab, item, place, text):
            doubt = Doubt(None, "ignored") if said.option == "ignore" else None
        problem, left_out_as, only = doubt or Doubt(None)
        if problem:
            ask = self.ask_to_ignore if left_out_as else self.ask_to_keep
            ask(only or item, problem, tab)
        if left_out_as:
            self.leave_out(place, text, left_out_as, tab)
        return not left_out_as

    def leave_out(self, place: str, text: str, why: str, tab: str | None = None) -> None:
        self.left_out.append(Part(f"{tab}:{place}" if tab else place, text, why))

    def add(self, part: "Account") -> None:
        """That of one worksheet."""
        self.questions |= part.questions
        self.other_answers += part.other_answers
        self.layout += part.layout
        self.tables += part.tables
        self.titles += part.titles
        self.left_out += part.left_out
        self.explained += part.explained


def settle(read: Read[T], describe: Describe[T], source: Content, options: ReadOptions) -> T:
    guidance = options.guidance
    given = list(for_file(guidance.settings, source.file))
    given += [Setting("cells", options.cells)] if options.cells else []
    given += [Setting("dates", options.dates)] if options.dates else []
    remembered, change = recall(source)
    settings, remember = [*remembered, *given], guidance.remember
    must_show, answered = change is not None, list[Setting]()
    while True:
        attempt = _Attempt(read, source, Settings(settings, remembered), options)
        if not options.several_files and (idle := attempt.naming_nothing(given)):
            raise InputError(idle, source.file)
        change = attempt.naming_nothing(answered) or change
        if guidance.accept or not (attempt.account.questions or must_show):
            break
        problem = attempt.as_problem(change, describe)
        answer = guidance.ask(problem) if guidance.ask else None
        if answer is None:
            raise InputError(Problem("not_accepted").at(source.file) if guidance.ask else problem)
        if isinstance(answer, str):
            remember = remember or answer == "remember"
            break
        answered = list(for_file(answer, source.file))
        settings, must_show, change = [*settings, *answered], True, None
    if isinstance(attempt.result, InputError):
        raise attempt.result
    attempt.tell()
    if remember:
        in_force = [one for one in settings if one in attempt.account.settings.used]
        keep(source, [*in_force, *attempt.proposed], options.note)
    return attempt.result


class _Attempt(Generic[T]):
    """One reading of a file, with one choice of settings."""

    def __init__(
        self, read: Read[T], source: Content, settings: Settings, options: ReadOptions
    ) -> None:
        self.read, self.source, self.options = read, source, options
        self.account = Account(source.file, settings, options)
        self.result: T | InputError
        try:
            self.result = read(source, self.account)
        except InputError as error:
            self.result = error.at(source.file)
        # With these settings, the file reads the same with no question.
        self.proposed = [*self.account.layout, *self.account.questions]

    def naming_nothing(self, given: Sequence[Setting]) -> Problem | None:
        if isinstance(self.result, InputError):
            return None  # a reading that failed has not come to every part
        idle = next(filter(self.account.settings.names_nothing, given), None)
        return Problem("no_such_part", option=idle.option, text=idle.item) if idle else None

    def as_problem(self, change: Problem | None, describe: Describe[T]) -> Problem:
        account, outcome, remedies = self.account, None, []
        causes = [change] if change else []
        causes += list(account.questions.values())[:_MOST_QUESTIONS_SHOWN]
        if (more := len(account.questions) - _MOST_QUESTIONS_SHOWN) > 0:
            causes.append(Problem("more_questions", count=more))
        if not isinstance(self.result, InputError):
            outcome = describe(self.result)
            remedies.append(Remedy(Problem("as_proposed"), self._spelled(self.proposed)))
        # Where nothing could be read, the questions say why.
        elif not causes or self.result.found.code not in ("no_sheet_typed", "no_table"):
            causes.insert(0, self.result.found)
        remedies += self._other_readings(outcome, describe)
        first, *others = causes or [Problem("as_changed")]
        preview = Preview(account.tables, [*dict.fromkeys(account.left_out)], outcome)
        return first.at(account.file, first.line).offering(remedies).showing(preview, others)

    def _other_readings(self, own: Outcome | None, describe: Describe[T]) -> Iterator[Remedy]:
        """What other answers would give. Each is tried, so that its options are known to work."""
        settings, shown, found = self.account.settings, own.groups if own else (), 0
        for answer in self.account.other_answers[:_MOST_TRIED] if self.source.is_small else ():
            changed = Settings([*settings.all, answer], settings.remembered)
            other = _Attempt(self.read, self.source, changed, self.options)
            confirming = other.account.questions
            # It must not cost something else its place.
            is_costly = any(one.option == "ignore" for one in confirming.keys() - self.proposed)
            if is_costly or isinstance(other.result, InputError):
                continue
            summary, groups = describe(other.result)
            different = [group for group in groups if group not in shown] or groups
            meaning = Problem("would_give", summary=summary, first=different[0])
            yield Remedy(meaning, self._spelled([answer, *confirming]))
            found += 1
            if found >= _MOST_OTHER_READINGS and not answer.item.startswith("class "):
                return

    def _spelled(self, settings: Sequence[Setting]) -> dict[str, str]:
        name = Path(self.source.file or "").name if self.options.several_files else None
        return as_options(setting.within(name) for setting in settings)

    def tell(self) -> None:
        account, note = self.account, self.options.note
        for problem in account.notes:
            note(problem)
        if explain := self.options.guidance.explain:
            explain(f"How {account.file or 'the text'} was read:")
            for part in chain.from_iterable(account.explained):
                explain(f"  {part}: {part.role}")
            for part in account.left_out:
                explain(f"  {part}: left out ({part.role})")
        elif left_out := [one for one in account.left_out if one.role != "ignored"]:
            parts = shortened([f"{one} ({one.role})" for one in left_out])
            note(Problem("passed_over", parts=parts, left_out=left_out).at(account.file))
