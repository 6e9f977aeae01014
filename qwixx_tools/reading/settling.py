"""A plain file is read. Any other is shown first, or refused where nobody can be asked."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from qwixx_tools.preview import Outcome, Preview, shortened
from qwixx_tools.problems import InputError, Problem, Remedy, ignore_note
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.questions import Account
from qwixx_tools.reading.settings import KINDS_OF_PARTS, Setting, Settings, as_options, for_file
from qwixx_tools.reading.sources import Content

T = TypeVar("T")

_MOST_OTHER_READINGS = 2
_MOST_TRIED = 6
_MOST_QUESTIONS_SHOWN = 4


class Reader(NamedTuple, Generic[T]):
    """Of games, of a class list or of tallies."""

    read: Callable[[Content, Account, ReadOptions], T]
    outcome: Callable[[T], Outcome]


class _Attempt(Generic[T]):
    def __init__(
        self, reader: Reader[T], source: Content, settings: Settings, options: ReadOptions
    ) -> None:
        self.account = Account(source.file, settings)
        self.notes: list[Problem] = []
        self.result: T | InputError
        try:
            self.result = reader.read(
                source, self.account, options._replace(note=self.notes.append)
            )
        except InputError as error:
            self.result = error.at(source.file)


def settle(reader: Reader[T], source: Content, options: ReadOptions) -> T:
    guidance = options.guidance
    given = list(for_file(guidance.settings, source.file))
    given += [Setting("cells", options.cells)] if options.cells else []
    given += [Setting("dates", options.dates)] if options.dates else []
    remembered, change = _recall(source)
    settings, remember = [*remembered, *given], guidance.remember
    must_show, answered = change is not None, list[Setting]()
    while True:
        attempt = _Attempt(reader, source, Settings(settings, remembered), options)
        if not options.several_files and (idle := _naming_nothing(given, attempt)):
            raise InputError(idle, source.file)
        change = _naming_nothing(answered, attempt) or change
        if guidance.accept or not (attempt.account.questions or must_show):
            break
        problem = _as_problem(reader, source, attempt, change, options)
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
    _tell(attempt, options)
    if remember:
        from qwixx_tools.reading.remembered import keep

        in_force = [one for one in settings if one in attempt.account.settings.used]
        keep(source, [*in_force, *attempt.account.proposed], options.note)
    return attempt.result


def _recall(source: Content) -> tuple[list[Setting], Problem | None]:
    if source.memo is None or (data := source.memo.read()) is None:
        return [], None
    from qwixx_tools.reading.remembered import recall

    return recall(source, source.memo.name, data)


def _naming_nothing(given: Sequence[Setting], attempt: _Attempt[T]) -> Problem | None:
    if isinstance(attempt.result, InputError):
        return None  # a reading that failed has not come to every part
    for setting in given:
        names_a_part = setting.option in ("columns", "ignore", "keep")
        is_a_kind = setting.item.rpartition(":")[2] in KINDS_OF_PARTS
        if names_a_part and not is_a_kind and setting not in attempt.account.settings.used:
            return Problem("no_such_part", option=setting.option, text=setting.item)
    return None


def _as_problem(
    reader: Reader[T],
    source: Content,
    attempt: _Attempt[T],
    change: Problem | None,
    options: ReadOptions,
) -> Problem:
    account, result = attempt.account, attempt.result
    causes = [change] if change else []
    causes += (_in_tab(one.problem, one.tab) for one in account.questions[:_MOST_QUESTIONS_SHOWN])
    if (more := len(account.questions) - _MOST_QUESTIONS_SHOWN) > 0:
        causes.append(Problem("more_questions", count=more))
    remedies = []
    if isinstance(result, InputError):
        outcome = None
        # Where nothing could be read, the questions say why.
        if not causes or result.found.code not in ("no_sheet_typed", "no_table"):
            causes.insert(0, result.found)
    else:
        outcome = reader.outcome(result)
        remedies.append(Remedy(Problem("as_proposed"), _spelled(account.proposed, source, options)))
    remedies += _other_readings(reader, source, attempt, options)
    first, *others = causes or [Problem("as_changed")]
    problem = first.at(source.file, first.line).offering(remedies)
    return problem.showing(
        Preview(account.tables, [*dict.fromkeys(account.left_out)], outcome), others
    )


def _in_tab(problem: Problem, tab: str | None) -> Problem:
    return Problem("in_worksheet", tab=tab, problem=problem.at(None)) if tab else problem


def _other_readings(
    reader: Reader[T], source: Content, attempt: _Attempt[T], options: ReadOptions
) -> Iterator[Remedy]:
    """What other answers would give. Each is tried, so that its options are known to work."""
    questions, settings = attempt.account.questions, attempt.account.settings
    answers = [answer.within(one.tab) for one in questions for answer in one.answers[1:]]
    proposed, found = attempt.account.proposed, 0
    for answer in answers[:_MOST_TRIED] if source.is_small else ():
        changed = Settings([*settings.all, answer], settings.remembered)
        other = _Attempt(reader, source, changed, options._replace(note=ignore_note))
        if isinstance(other.result, InputError):
            continue
        confirming = [one.answers[0].within(one.tab) for one in other.account.questions]
        if any(one.option == "ignore" and one not in proposed for one in confirming):
            continue  # it would cost something else its place
        outcome = reader.outcome(other.result)
        shown = (
            [] if isinstance(attempt.result, InputError) else reader.outcome(attempt.result).groups
        )
        different = [group for group in outcome.groups if group not in shown] or outcome.groups
        meaning = Problem("would_give", summary=outcome.summary, first=different[0])
        yield Remedy(meaning, _spelled([answer, *confirming], source, options))
        found += 1
        if found >= _MOST_OTHER_READINGS and not answer.item.startswith("class "):
            return


def _spelled(settings: Sequence[Setting], source: Content, options: ReadOptions) -> dict[str, str]:
    name = Path(source.file).name if options.several_files and source.file else None
    return as_options(setting.within(name) for setting in settings)


def _tell(attempt: _Attempt[T], options: ReadOptions) -> None:
    account, explain = attempt.account, options.guidance.explain
    for note in attempt.notes:
        options.note(note)
    if explain:
        explain(f"How {account.file or 'the text'} was read:")
        for part in (part for explainer in account.explainers for part in explainer()):
            explain(f"  {part}: {part.role}")
        for part in account.left_out:
            explain(f"  {part}: left out ({part.role})")
    elif parts := [f"{part} ({part.role})" for part in account.left_out if part.role != "ignored"]:
        options.note(Problem("passed_over", parts=shortened(parts)).at(account.file))
