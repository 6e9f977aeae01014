"""The one error that bad input raises, and the helpers that word it."""

from collections.abc import Iterable
from typing import Self

_LONGEST_QUOTE = 40


class Message(str):
    """English text that the web page can word anew, from `key` under its [problems]."""

    key: str
    values: dict[str, object]

    def __new__(cls, text: str, key: str = "", /, **values: object) -> Self:
        message = super().__new__(cls, text)
        message.key, message.values = key, values
        return message


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what would mend it."""

    def __init__(self, problem: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = where(self.file, self.line)
        return f"{place}: {self.problem}" if place else self.problem

    def at(self, file: str | None, line: int | None = None) -> "InputError":
        """The same error with a place, unless it already names a file of its own."""
        return self if self.file else InputError(self.problem, file, self.line or line)


def where(file: str | None, line: int | None) -> str:
    """A place as editors link it: `friday.txt:7`."""
    if file and line:
        return f"{file}:{line}"
    return file or (f"line {line}" if line else "")


def quote(text: object) -> str:
    """Users' text inside a message, cut short so that one bad line cannot flood the screen."""
    shown = str(text)
    return f'"{shown[:_LONGEST_QUOTE]}..."' if len(shown) > _LONGEST_QUOTE else f'"{shown}"'


def listing(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import get_close_matches

    matches = get_close_matches(word.casefold()[:_LONGEST_QUOTE], list(choices), 1, cutoff)
    return matches[0] if matches else None


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """The message for a name that is none of `choices`, with a suggestion where one is near."""
    choices = list(choices)
    guess = nearest(word, choices)
    hint = f' Did you mean "{guess}"?' if guess else ""
    return f"Unknown {kind} {quote(word)}.{hint} Choose from {listing(choices, 'or')}."
