"""Dates as people spell them. Day and month are never guessed."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import DateOrder
from qwixx_tools.reading.values import plain
from qwixx_tools.reading.vocabulary import lists_of
from qwixx_tools.text import quote

_TIME = re.compile(
    r"(?:t|,? (?:at |um )?)[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)? ?(?:[ap]m)? ?(?:z|utc|[+-][0-9:]+)?$"
)
_YEAR_FIRST = re.compile(r"([0-9]{4})([-/. ]?)([0-9]{1,2})\2([0-9]{1,2})")
_YEAR_LAST = re.compile(
    r"(?:[a-z]+[., ]+)?([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?\2 ?([0-9]{4}|[0-9]{2})"
)
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th|er|\.)?"
_WORD, _YEAR = r"([^\W\d_]{3,10})\.?", r"(?:,?[ -](?:de )?(?:(?:19|20)[0-9]{2}|(?<=-)[0-9]{2}))?"
# Each may find a date inside other text. Where it has a group, that must name a month.
_DATES = (
    r"\b[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}(?![0-9])",
    r"\b[0-3]?[0-9][-/.][0-3]?[0-9][-/.](?:19|20)?[0-9]{2}\b",
    rf"\b(?=({_DAY}[ -]?(?:de |of )?{_WORD}{_YEAR})(?!\w))",
    rf"\b(?=({_WORD} {_DAY}{_YEAR})(?!\w))",
    r"\b[0-3]?[0-9](?:/[0-3]?[0-9]\b|\.[01]?[0-9]\.)",
)
_SPREADSHEET_DAYS = range(36_526, 73_051)  # the years 2000 to 2099
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def _bare(text: str) -> str:
    return _TIME.sub("", plain(text[:100]))


def order_shown_by(texts: Iterable[str]) -> DateOrder | None:
    """The order that a file's own dates prove, as 25/12/2026 does."""
    orders: set[DateOrder] = set()
    for text in set(texts):
        if match := _YEAR_LAST.fullmatch(_bare(text)):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                orders.add("dmy" if first > 12 else "mdy")
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=4096)
def parse_date(text: str, order: DateOrder | None = None) -> datetime.date:
    value = _bare(text)
    if value.isascii() and value.isdigit() and int(value) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(value))
    parts = _in_digits(value, order, text) or _in_words(value)
    if not parts:
        raise InputError(f"Cannot read {quote(text)} as a date. Write it like 2026-03-06.")
    year, month, day = parts
    try:
        return datetime.date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        raise InputError(f"There is no day {quote(text)}. Write it like 2026-03-06.") from None


@lru_cache(maxsize=4096)
def day_of(text: str) -> str:
    """One spelling for each day, without the time. Empty if it is no date with a year."""
    try:
        return parse_date(text, "dmy").isoformat()
    except InputError:
        return ""


def is_unclear(text: str) -> bool:
    """Whether day and month could be either way round."""
    match = _YEAR_LAST.fullmatch(_bare(text))
    if not match or match[2] == ".":
        return False  # the countries that write dates with dots all put the day first
    first, second = int(match[1]), int(match[3])
    return first != second and max(first, second) <= 12


@lru_cache(maxsize=4096)
def date_in(text: str) -> str:
    """The first date in it, with or without a year."""
    for pattern in _DATES if any(map(str.isdigit, text)) else ():
        for match in re.finditer(pattern, text[:200]):
            if not match.groups():
                return match[0]
            if month_number(plain(match[2])):
                return match[1]
    return ""


def without_dates(text: str) -> str:
    """And without years and times of day."""
    text = text[:200]
    while date := date_in(text):
        text = text.replace(date, " ")
    return re.sub(r"\b(?:19|20)[0-9]{2}(?:[/-][0-9]{2,4})?\b|T?[0-9]{1,2}:[0-9:.]{2,}Z?", " ", text)


@lru_cache(maxsize=1024)
def month_number(word: str) -> int | None:
    found = {
        number
        for months in lists_of("months").values()
        for number, names in enumerate(months, 1)
        if len(word) >= 3 and any(name.startswith(word) for name in names.split())
    }
    return found.pop() if len(found) == 1 else None


def _in_digits(value: str, order: DateOrder | None, text: str) -> tuple[int, int, int] | None:
    if (match := _YEAR_FIRST.fullmatch(value)) and (match[2] or len(value) == 8):
        return int(match[1]), int(match[3]), int(match[4])
    if not (match := _YEAR_LAST.fullmatch(value)):
        return None
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if order is None and is_unclear(text):
        raise InputError(Problem("unclear_date", text=text))
    is_month_first = second > 12 or (order == "mdy" and first <= 12)
    return (year, first, second) if is_month_first else (year, second, first)


def _in_words(value: str) -> tuple[int, int, int] | None:
    # The last such word, as a weekday may look like a month: "mar. 3 feb 2026".
    months = [month for word in re.findall("[a-z]+", value) if (month := month_number(word))]
    numbers = re.findall("[0-9]+", value)
    if not months or len(numbers) != 2:
        return None
    year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return (int(year), months[-1], int(day)) if len(year) in (2, 4) and len(day) < 3 else None
