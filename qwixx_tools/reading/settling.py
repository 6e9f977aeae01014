"""A plain file is read. Any other is shown first, or refused where nobody can be asked."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from qwixx_tools.preview import Outcome, Preview, shortened
from qwixx_tools.problems import InputError, Problem, Remedy
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.questions import Account
from qwixx_tools.reading.remembered import keep, recall
from qwixx_tools.reading.settings import KINDS_OF_PARTS, Setting, Settings, as_options, for_file
from qwixx_tools.reading.sources import Content

T = TypeVar("T")

_MOST_OTHER_READINGS = 2
_MOST_TRIED = 6
_MOST_QUESTIONS_SHOWN = 4


class Reader(NamedTuple, Generic[T]):
    """Of games, of a class list or of tallies."""

    read: Callable[[Content, Account], T]
    outcome: Callable[[T], Outcome]


def settle(reader: Reader[T], source: Content, options: ReadOptions) -> T:
    guidance = options.guidance
    given = list(for_file(guidance.settings, source.file))
    given += [Setting("cells", options.cells)] if options.cells else []
    given += [Setting("dates", options.dates)] if options.dates else []
    remembered, change = recall(source)
    settings, remember = [*remembered, *given], guidance.remember
    must_show, answered = change is not None, list[Setting]()
    while True:
        attempt = _Attempt(reader, source, Settings(settings, remembered), options)
        if not options.several_files and (idle := attempt.naming_nothing(given)):
            raise InputError(idle, source.file)
        change = attempt.naming_nothing(answered) or change
        if guidance.accept or not (attempt.account.questions or must_show):
            break
        problem = attempt.as_problem(change)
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
        keep(source, [*in_force, *attempt.account.proposed], options.note)
    return attempt.result


class _Attempt(Generic[T]):
    """One reading of a file, with one choice of settings."""

    def __init__(
        self, reader: Reader[T], source: Content, settings: Settings, options: ReadOptions
    ) -> None:
        self.reader, self.source, self.options = reader, source, options
        self.account = Account(source.file, settings, options)
        self.result: T | InputError
        try:
            self.result = reader.read(source, self.account)
        except InputError as error:
            self.result = error.at(source.file)

    @cached_property
    def outcome(self) -> Outcome | None:
        return None if isinstance(self.result, InputError) else self.reader.outcome(self.result)

    def naming_nothing(self, given: Sequence[Setting]) -> Problem | None:
        if isinstance(self.result, InputError):
            return None  # a reading that failed has not come to every part
        for one in given:
            is_a_kind = one.item.rpartition(":")[2] in KINDS_OF_PARTS
            if one.names_a_part and not is_a_kind and one not in self.account.settings.used:
                return Problem("no_such_part", option=one.option, text=one.item)
        return None

    def as_problem(self, change: Problem | None) -> Problem:
        account, causes, remedies = self.account, [change] if change else [], []
        for problem, _, tab in account.questions[:_MOST_QUESTIONS_SHOWN]:
            in_tab = Problem("in_worksheet", tab=tab, problem=problem.at(None))
            causes.append(in_tab if tab else problem)
        if (more := len(account.questions) - _MOST_QUESTIONS_SHOWN) > 0:
            causes.append(Problem("more_questions", count=more))
        if not isinstance(self.result, InputError):
            remedies.append(Remedy(Problem("as_proposed"), self._spelled(account.proposed)))
        # Where nothing could be read, the questions say why.
        elif not causes or self.result.found.code not in ("no_sheet_typed", "no_table"):
            causes.insert(0, self.result.found)
        remedies += self._other_readings()
        first, *others = causes or [Problem("as_changed")]
        preview = Preview(account.tables, [*dict.fromkeys(account.left_out)], self.outcome)
        return first.at(account.file, first.line).offering(remedies).showing(preview, others)

    def _other_readings(self) -> Iterator[Remedy]:
        """What other answers would give. Each is tried, so that its options are known to work."""
        questions, settings = self.account.questions, self.account.settings
        answers = [answer.within(one.tab) for one in questions for answer in one.answers[1:]]
        proposed, found = self.account.proposed, 0
        shown = self.outcome.groups if self.outcome else ()
        for answer in answers[:_MOST_TRIED] if self.source.is_small else ():
            changed = Settings([*settings.all, answer], settings.remembered)
            other = _Attempt(self.reader, self.source, changed, self.options)
            confirming = other.account.first_answers
            if any(one.option == "ignore" and one not in proposed for one in confirming):
                continue  # it would cost something else its place
            if not (outcome := other.outcome):
                continue
            different = [group for group in outcome.groups if group not in shown] or outcome.groups
            meaning = Problem("would_give", summary=outcome.summary, first=different[0])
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
