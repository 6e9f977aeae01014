"""The words on paper, in each language."""

import datetime
from collections.abc import Sequence
from functools import cache
from string import Formatter
from typing import Any, Literal

from qwixx_tools import bundled
from qwixx_tools.bundled import Toml
from qwixx_tools.problems import InputError, unknown_name
from qwixx_tools.rules.basics import LOCK, PENALTIES, Row, Spot
from qwixx_tools.rules.phrase import Words
from qwixx_tools.text import listing, tenths

DEFAULT_LANGUAGE = "en"

More = Literal["handouts", "lessons", "web"]

_KIND = "locales"


class Locale(Formatter):
    """Looks up phrases and fills them in. templates/locales/en.toml explains the fields."""

    def __init__(self, language: str, phrases: Toml) -> None:
        self.language = language
        self.phrases = phrases

    def __call__(self, key: str, /, **values: object) -> str:
        return self.format(self.unfilled(key), **values)

    def unfilled(self, key: str) -> str:
        phrase: Any = self.phrases
        for part in key.split("."):
            phrase = phrase[part]
        return str(phrase)

    def words(self, words: Words) -> str:
        return words if isinstance(words, str) else self(words.key, **dict(words.values))

    def row_label(self, row: Row) -> str:
        return self.words(row.label) or capital(self.row(row.name))

    def row(self, name: str) -> str:
        return "-".join(self.phrases["rows"].get(part, part) for part in name.split("-"))

    def spot(self, spot: Spot) -> str:
        if spot.row == PENALTIES:
            return self("verdict.penalty_box", number=spot.number)
        if spot.number == LOCK:
            return self("verdict.the_lock", row=spot.row)
        box = f"{self.row(spot.row)} {spot.number}"
        return self("verdict.second_cross", box=box) if spot.second else box

    def day(self, date: datetime.date) -> str:
        """Without its year."""
        month = self.phrases["dates"]["months"][date.month - 1]
        return self("dates.day", day=date.day, month=month)

    def date(self, date: datetime.date) -> str:
        return self("dates.with_year", date=self.day(date), year=date.year)

    def title(self, title: str) -> str:
        """An edition's title, with any letter after it kept."""
        titles: dict[str, str] = self.phrases["titles"]
        stem, _, letter = title.rpartition(" ")
        if len(letter) == 1 and stem in titles:
            return f"{titles[stem]} {letter}"
        return titles.get(title, title)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "word":
            words: list[str] = self.phrases["numbers"]
            return words[value] if 0 <= value < len(words) else str(value)
        if format_spec == "decimal":
            return tenths(value).replace(".", self.phrases["decimal"]).replace("-", "−")
        if format_spec == "signed":
            return str(value).replace("-", "−")
        if format_spec == "Row":
            return capital(self.row(value))
        if format_spec == "row":
            return self.row(value)
        if format_spec in ("rows", "rows_or"):
            joiner = "or" if format_spec == "rows_or" else "and"
            return listing(map(self.row, value), self.phrases[joiner])
        if format_spec == "spots":
            return listing(map(self.spot, value), self.phrases["and"])
        if format_spec == "spans":
            spans = (f"{self.row(row)} {_span(numbers)}" for row, numbers in value)
            return listing(spans, self.phrases["and"])
        if format_spec in ("and", "or"):
            return listing(value, self.phrases[format_spec])
        if forms := self.phrases["units"].get(format_spec):
            return str(forms[min(value, 2)].format(self.format_field(value, "word")))
        return format(value, format_spec)


def _span(numbers: Sequence[int]) -> str:
    is_a_run = len(numbers) > 1 and abs(numbers[-1] - numbers[0]) == len(numbers) - 1
    return f"{numbers[0]}–{numbers[-1]}" if is_a_run else ", ".join(map(str, numbers))


def languages() -> list[str]:
    return sorted(bundled.names_in(_KIND), key=lambda name: name != DEFAULT_LANGUAGE)


def language_code(name: str) -> str:
    """`de` from `de`, `DE` or `de-AT`."""
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    if code not in languages():
        raise InputError(unknown_name("language", name, languages()))
    return code


@cache
def load_locale(language: str = DEFAULT_LANGUAGE, *more: More) -> Locale:
    """The sheet's phrases, with those of `more` folders of templates laid over them."""
    code = language_code(language)
    phrases = bundled.toml_of(_KIND, f"{code}.toml")
    for folder in more:
        phrases = bundled.merge(phrases, bundled.toml_of(folder, f"{code}.toml"))
    return Locale(code, phrases)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
