"""What a user says about the files to read, and the limits on them.

Options, a remembered reading and an answer to a question are all the same `Setting`s.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from qwixx_tools.files import MEGABYTE
from qwixx_tools.problems import InputError, Note, Problem, ignore_note, unknown_name
from qwixx_tools.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, key_of
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.text import fold, tidy

Cells = Literal["numbers", "counts", "points"]
DateOrder = Literal["dmy", "mdy"]

LARGEST_FILE = 100 * MEGABYTE
LONGEST_LINE = 10_000
LONGEST_NAME = 200
MOST_LINES = 3_000_000
MOST_SHEETS = 200_000
MOST_TABLE_LINES = 210_000  # with room for titles and headers
MOST_CELLS = 5_000_000

SHEET_A_LINE = ("line-a-sheet", "block-a-game", "column-a-sheet")  # the last once it is turned
SHAPES = (*SHEET_A_LINE, "column-a-player", "column-a-game", "line-a-game")
ROLES = (
    *("player", "first", "infix", "last", "game", "table", "group", "level", "scores"),
    *SETTING_KEYS,
    *SCORE_KEYS,
)
OPTIONS = ("range", "header", "shape", "columns", "ignore", "keep", "cells", "dates")

# What `keep` and `ignore` can name besides a part of the file.
_KINDS_OF_PARTS = ("zeros", "repeats", "gaps", "headers", "dashes", "runs", "large games")

_CHOICES = {"shape": SHAPES, "cells": get_args(Cells), "dates": get_args(DateOrder)}
_LINES = re.compile(r"(?:(.*):)?(?:line|row)s? ?([0-9]{1,7})(?: ?- ?([0-9]{1,7}))?")
_FILE = re.compile(r"([^:]+\.(?:txt|csv|tsv|xlsx|ods|json|qwixx|md)):(.*)", re.IGNORECASE)


class Setting(NamedTuple):
    """One item of an option. It may start with `FILE:` or `WORKSHEET:`."""

    option: str
    item: str
    role: str = ""  # what `columns` gives that item, perhaps with an owner: "total:Ann"

    @property
    def names_a_part(self) -> bool:
        return self.option in ("columns", "ignore", "keep")

    @property
    def text(self) -> str:
        item = self.item.replace(",", " ")
        return f"{self.role.replace(',', ' ')}={item}" if self.role else item

    def within(self, name: str | None) -> "Setting":
        """For only that file or worksheet."""
        is_for_all = not name or self.option in ("cells", "dates")
        return self if is_for_all else self._replace(item=f"{name}:{self.item}")


# To a question: take what is shown, take and remember it, try it with these changes, or stop.
Answer = Literal["accept", "remember"] | Sequence[Setting] | None


class Guidance(NamedTuple):
    """What a user says about a file's layout, and how they hear about it."""

    settings: tuple[Setting, ...] = ()
    encoding: str | None = None
    accept: bool = False
    remember: bool = False
    explain: Callable[[str], None] | None = None  # hears how each part of a file was taken
    ask: Callable[[Problem], Answer] | None = None  # shows a person the question and its preview


NO_GUIDANCE = Guidance()


class ReadOptions(NamedTuple):
    edition: Edition | None = None  # a fallback, like `rules`
    rules: Rules | None = None
    any_order: bool = False
    cells: Cells | None = None
    dates: DateOrder | None = None
    note: Note = ignore_note
    guidance: Guidance = NO_GUIDANCE
    several_files: bool = False


def too_many_sheets(file: str | None) -> InputError:
    return InputError(f"There are more than {MOST_SHEETS:,} sheets. Split them up.", file)


def split_lines(text: str, file: str) -> list[str]:
    """The lines of a text file, however they end, within the limits."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    # Word processors break lines with the last three.
    for ending in "\r\v\u2028\u2029":
        text = text.replace(ending, "\n")
    if text.count("\n") > MOST_LINES:
        raise InputError(f"There are more than {MOST_LINES:,} lines. Split the file.", file)
    lines = text.split("\n")
    if max(map(len, lines)) > LONGEST_LINE:
        number = next(n for n, line in enumerate(lines, 1) if len(line) > LONGEST_LINE)
        raise InputError(f"This line has more than {LONGEST_LINE:,} characters.", file, number)
    return lines


def settings_in(option: str, texts: Iterable[str]) -> Iterator[Setting]:
    for text in texts:
        if option == "columns":
            yield from map(_column_setting, re.split(r",(?=[^,=]+=)", text))
            continue
        for item in filter(None, map(str.strip, text.split(","))):
            value = item.rpartition(":")[2].strip()
            if option in _CHOICES and value.lower() not in _CHOICES[option]:
                raise InputError(unknown_name(option, value, _CHOICES[option]))
            yield Setting(option, item)


def _column_setting(text: str) -> Setting:
    role, equals, column = (part.strip() for part in text.partition("="))
    if not (equals and column):
        raise InputError(Problem("bad_columns", text=text))
    word, colon, owner = role.partition(":")
    name = key_of(word) or word.lower()
    if name not in ROLES:
        raise InputError(unknown_name("kind of column", word, ROLES))
    return Setting("columns", column, f"{name}{colon}{owner}")


def as_options(settings: Iterable[Setting]) -> dict[str, str]:
    """The text of each option, as `settings_in` reads it."""
    settings = list(dict.fromkeys(settings))
    items = {name: [one.text for one in settings if one.option == name] for name in OPTIONS}
    return {name: ",".join(texts) for name, texts in items.items() if texts}


def for_file(settings: Iterable[Setting], file: str | None) -> Iterator[Setting]:
    """Without those that name another file."""
    for setting in settings:
        if not (match := _FILE.fullmatch(setting.item)):
            yield setting
        elif _comparable(Path(match[1]).name) == _comparable(Path(file or "").name):
            yield setting._replace(item=match[2])


def lines_named(item: str) -> tuple[str | None, range] | None:
    """The worksheet and the numbers, if it is "line 7" or "lines 7-9"."""
    match = _LINES.fullmatch(_comparable(item))
    return match and (match[1], range(int(match[2]), int(match[3] or match[2]) + 1))


def _comparable(text: str) -> str:
    return re.sub(" ?: ?", ":", fold(tidy(text.replace(",", " ")))).rstrip(":")


class Settings:
    """All that holds for one file. Of two that name the same thing, the later one holds."""

    def __init__(self, settings: Sequence[Setting], remembered: Sequence[Setting] = ()) -> None:
        self.all, self.remembered = settings, remembered
        self.used: set[Setting] = set()
        self._naming = [
            (setting, _comparable(setting.item), lines_named(setting.item))
            for setting in settings
            if setting.names_a_part
        ]
        self._aliases: set[tuple[str | None, str]] = set()

    def about(self, tab: str | None, *names: str) -> Setting | None:
        """What was said of the column, line, player, game or worksheet with these names."""
        if not self._naming:
            return None
        plain = [_comparable(name) for name in names if name]
        forms = {*plain, *(_comparable(f"{tab}:{name}") for name in plain)}
        numbers = [named[1].start for name in plain if (named := lines_named(name))]
        tabs, found = (None, _comparable(tab or "")), None
        for setting, form, lines in self._naming:
            if form in forms or (
                lines and lines[0] in tabs and any(n in lines[1] for n in numbers)
            ):
                self.used.add(found := setting)
        if found:
            self._aliases.update((tab, name) for name in plain)
        return found

    def ignores(self, tab: str | None, *names: str) -> bool:
        setting = self.about(tab, *names)
        return setting is not None and setting.option == "ignore"

    def keeps(self, tab: str | None, *names: str) -> bool:
        setting = self.about(tab, *names)
        return setting is not None and setting.option == "keep"

    def answers(self, proposed: Setting, tab: str | None) -> bool:
        """Whether anything was said of its option, or of its part under any of its names."""
        if not proposed.names_a_part:
            return self.value(proposed.option, tab) is not None
        names = proposed.item, proposed.item.removeprefix("player ")
        known = any((tab, _comparable(name)) in self._aliases for name in names)
        return self.about(tab, *names) is not None or known

    def names_nothing(self, one: Setting) -> bool:
        """Once the file has been read."""
        is_a_kind = one.item.rpartition(":")[2] in _KINDS_OF_PARTS
        return one.names_a_part and not is_a_kind and one not in self.used

    def values(self, option: str, tab: str | None = None) -> list[str]:
        """Of an option that names no part."""
        found = []
        for setting in (one for one in self.all if one.option == option):
            # A range has a colon of its own.
            has_tab = setting.item.count(":") > (1 if option == "range" else 0)
            *for_tab, value = setting.item.split(":", 1 if has_tab else 0)
            if not for_tab or _comparable(for_tab[0]) == _comparable(tab or ""):
                self.used.add(setting)
                found.append(value.strip().lower())
        return found

    def gives_shape(self, tab: str | None) -> bool:
        """For this run. A remembered one says nothing of the lines that are new since."""
        return self.fresh().value("shape", tab) is not None

    def fresh(self) -> "Settings":
        return Settings([one for one in self.all if one not in self.remembered])

    def value(self, option: str, tab: str | None = None) -> str | None:
        return next(reversed(self.values(option, tab)), None)
