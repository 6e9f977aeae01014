"""What is wrong with input, or worth a note: a code with its place and values.

Each front end words it in its own terms. templates/problems.toml holds the English.
"""

import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from enum import Enum
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from qwixx_tools import bundled
from qwixx_tools.preview import Preview
from qwixx_tools.text import listing, nearest, quote, where

_OPTION = re.compile(r"`--([^` ]+)(?: ([^`]+))?`")


class Terms(Enum):
    """How a front end speaks of an option."""

    FLAGS = "flags"  # --per-page 2
    ARGUMENTS = "arguments"  # per_page=2
    WORDS = "words"  # per page 2

    def apply(self, phrase: str) -> str:
        """To a phrase that is not yet filled in, so that users' text is left alone."""
        return _OPTION.sub(lambda option: self._option(*option.groups()), phrase)

    def options(self, options: Mapping[str, str]) -> str:
        """Ready to be pasted."""
        if self is Terms.ARGUMENTS:
            return ", ".join(f"{name}={value!r}" for name, value in options.items())
        return " ".join(f"--{name} {_for_shell(value)}" for name, value in options.items())

    def _option(self, name: str, value: str | None) -> str:
        if self is Terms.ARGUMENTS:
            given = value and (value.replace("}", ":literal}") if "{" in value else f'"{value}"')
            return "=".join(filter(None, (name.replace("-", "_"), given)))
        name = f"--{name}" if self is Terms.FLAGS else name.replace("-", " ")
        return f"{name} {value}" if value else name


def _for_shell(value: str) -> str:
    # Windows knows only double quotes, and they do for other shells unless these are inside.
    if shlex.quote(value) != value or "," in value:
        return shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
    return value


class Remedy(NamedTuple):
    """Options that settle a problem, and what they would mean."""

    meaning: "Problem"
    options: Mapping[str, str]


class Problem:
    def __init__(self, code: str, /, **values: object) -> None:
        self.code, self.values = code, values
        self.file: str | None = None
        self.line: int | None = None
        self.remedies: tuple[Remedy, ...] = ()  # the likeliest first
        # Of a file that is not plain: how it would be read, and what else is unclear about it.
        self.preview: Preview | None = None
        self.others: tuple[Problem, ...] = ()

    def __repr__(self) -> str:
        return f"Problem({self.code!r}, **{self.values!r})"

    def at(self, file: str | None, line: int | None = None) -> "Problem":
        placed = copy(self)
        placed.file, placed.line = file, line
        return placed

    def offering(self, remedies: Iterable[Remedy]) -> "Problem":
        offer = copy(self)
        offer.remedies = tuple(remedies)
        return offer

    def showing(self, preview: Preview, others: Iterable["Problem"]) -> "Problem":
        shown = copy(self)
        shown.preview, shown.others = preview, tuple(others)
        return shown

    def details(self, terms: Terms) -> list[str]:
        """The lines under its cause."""
        lines = [f"also: {other.at(None, other.line).describe(terms)}" for other in self.others]
        return lines + list(self.preview.lines() if self.preview else ())

    def tries(self, terms: Terms) -> list[str]:
        """Two lines for each remedy."""
        return [
            line
            for meaning, options in self.remedies
            for line in (meaning.cause(terms), f"try: {terms.options(options)}")
        ]

    def cause(self, terms: Terms) -> str:
        """What is wrong and what would mend it."""
        phrase = _phrases()[self.code]
        if not isinstance(phrase, str):
            phrase = phrase.get(terms.value, phrase["default"])
        return _ProblemFormatter(terms).format(terms.apply(phrase), **self.values)

    def describe(self, terms: Terms) -> str:
        """The place, and then the cause."""
        return ": ".join(filter(None, (where(self.file, self.line), self.cause(terms))))


Note = Callable[[Problem], None]


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what would mend it."""

    def __init__(
        self, problem: Problem | str, file: str | None = None, line: int | None = None
    ) -> None:
        found = sentence(problem) if isinstance(problem, str) else problem
        self.found = found.at(file, line) if file or line else found
        self.problem = found.cause(Terms.ARGUMENTS)
        self.file, self.line = self.found.file, self.found.line
        self.preview = found.preview
        super().__init__(self.problem)

    def __str__(self) -> str:
        found, terms = self.found, Terms.ARGUMENTS
        return "\n".join([found.describe(terms), *found.details(terms), *found.tries(terms)])

    def at(self, file: str | None, line: int | None = None) -> "InputError":
        """The same error with a place, unless it already names a file of its own."""
        return self if self.file else InputError(self.found, file, self.line or line)


def ignore_note(note: Problem) -> None:
    """For callers that do not want to hear how their input was taken."""


def sentence(text: str) -> Problem:
    """A problem that is already in words, and names no option."""
    return Problem("sentence", text=text)


def unknown_name(kind: str, word: str, choices: Iterable[str]) -> Problem:
    """A name that is none of `choices`, with a suggestion where one is near."""
    choices = list(choices)
    if guess := nearest(word, choices):
        return Problem("misspelled", kind=kind, word=word, guess=guess, choices=choices)
    return Problem("unknown", kind=kind, word=word, choices=choices)


@cache
def _phrases() -> bundled.Toml:
    return {**bundled.toml_of("web", "en.toml")["problems"], **bundled.toml_of("problems.toml")}


class _ProblemFormatter(Formatter):
    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Problem):
            return value.describe(self.terms)
        if format_spec == "literal":
            return f'"{value}"' if isinstance(value, str) else str(value)
        if format_spec in ("and", "or"):
            return listing((self.format_field(one, "") for one in value), format_spec)
        return quote(value) if format_spec == "quoted" else format(value, format_spec)
