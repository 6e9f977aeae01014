"""How files are to be read, and other arguments that name one of a few things."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from qwixx_tools.catalog.editions import load_edition, load_pad
from qwixx_tools.files import StrPath
from qwixx_tools.problems import InputError, Note, Problem, Terms, unknown_name
from qwixx_tools.reading.options import (
    LARGEST_FILE,
    OPTIONS,
    ROLES,
    Answer,
    Cells,
    DateOrder,
    Guidance,
    ReadOptions,
    Setting,
    settings_in,
)
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition

# The readers' terms, for the front ends.
__all__ = ["LARGEST_FILE", "OPTIONS", "ROLES", "Answer", "ReadOptions"]

OnNote = Callable[[str], None]
Progress = Callable[[int, int], None]  # steps done, and steps in all
Texts = str | Iterable[str] | None

_LONGEST_TEXT = 200


def unheard(note: str) -> None:
    """For callers that do not want to hear how their input was taken."""


def as_text(on_note: OnNote) -> Note:
    return lambda note: on_note(note.describe(Terms.ARGUMENTS))


# Each generated method costs start-up time, and nothing compares or prints these.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Layout:
    """What a user says about the layout of any file, and how a program hears about it."""

    accept: bool = False
    remember: bool = False
    explain: bool = False
    encoding: str | None = None
    columns: Texts | Mapping[str, str] = None
    ignore: Texts = None
    keep: Texts = None
    shape: Texts = None
    header: Texts | int = None
    range: Texts = None
    on_note: OnNote = unheard

    def read_options(self) -> ReadOptions:
        names = ("columns", "ignore", "keep", "shape", "header", "range")
        settings = settings_of({name: getattr(self, name) for name in names})
        explain = self.on_note if self.explain else None
        guidance = Guidance(settings, self.encoding, self.accept, self.remember, explain)
        return ReadOptions(note=as_text(self.on_note), guidance=guidance)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Reading(Layout):
    """For a file of games."""

    edition: Edition | StrPath | None = None
    rules: str | None = None
    any_order: bool = False
    cells: Cells | None = None
    dates: DateOrder | None = None

    def read_options(self) -> ReadOptions:
        check_choice("kind of cell", self.cells, ("numbers", "counts", "points"))
        check_choice("date order", self.dates, ("dmy", "mdy"))
        options = with_fallbacks(super().read_options(), self.edition, self.rules)
        return options._replace(any_order=self.any_order, cells=self.cells, dates=self.dates)


def with_fallbacks(
    options: ReadOptions, edition: Edition | StrPath | None, rules: str | None
) -> ReadOptions:
    """For sheets and games that state none."""
    return options._replace(
        edition=None if edition is None else choose_edition(edition),
        rules=None if rules is None else choose_rules(rules),
    )


def settings_of(options: Mapping[str, Texts | int]) -> tuple[Setting, ...]:
    # Of two that name the same thing the later holds, so `ignore` comes last.
    settings: list[Setting] = []
    for option in sorted(options, key=lambda option: option == "ignore"):
        given = options[option] or ()
        if isinstance(given, Mapping):
            given = map("=".join, given.items())
        texts = [str(given)] if isinstance(given, str | int) else filter(None, given)
        settings += settings_in(option, texts)
    return tuple(settings)


def answering(answers: Sequence[Mapping[str, str]], accept: bool, note: Note) -> ReadOptions:
    """For a front end that cannot wait for an answer: replays those so far, each a few options.

    Until it is accepted, a text that is not plain raises its question, with them in its preview.
    """
    waiting = [setting for answer in answers for setting in settings_of(answer)]

    def ask(problem: Problem) -> Answer:
        if waiting:
            settings = waiting.copy()
            waiting.clear()
            return settings
        if accept:
            return "accept"
        raise InputError(problem)

    return ReadOptions(note=note, guidance=Guidance(ask=ask))


def check_choice(kind: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(unknown_name(kind, value, choices))


def choose_rules(name: str) -> Rules:
    check_choice("rule set", name.lower(), tuple(Rules))
    return Rules(name.lower())


def choose_edition(edition: Edition | StrPath) -> Edition:
    return edition if isinstance(edition, Edition) else load_edition(edition)


def choose_pad(edition: Edition | StrPath, seed: int | None) -> Sequence[Edition]:
    return (edition,) if isinstance(edition, Edition) else load_pad(edition, seed)


def check_lengths(texts: Iterable[str]) -> None:
    if any(len(text) > _LONGEST_TEXT for text in texts):
        raise InputError(Problem("long_text", most=_LONGEST_TEXT))
