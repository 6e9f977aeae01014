"""Dates as people spell them. Day and month are never guessed."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem, Remedy, sentence
from qwixx_tools.reading.options import DateOrder
from qwixx_tools.reading.values import plain
from qwixx_tools.text import quote

_MONTHS = (
    "january januar januari janvier enero janner",
    "february februar februari fevrier febrero",
    "march marz maerz mrz maart mrt mars marzo",
    "april avril abril",
    "may mai mei mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august augustus aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
_DAYS = re.compile(
    "(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|(mon|diens|donners|frei|sams|sonn)tag"
    "|mittwoch|(maan|dins|woens|donder|vrij|zater|zon)dag|(lun|mar|mercre|jeu|vendre|same)di"
    "|dimanche|lunes|martes|miercoles|jueves|viernes|sabado|domingo"
)
_TIME = re.compile(
    r"(?:t|,? (?:at |um )?)[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)? ?(?:[ap]m)? ?(?:z|utc|[+-][0-9:]+)?$"
)
_YEAR_FIRST = re.compile(r"([0-9]{4})([-/. ]?)([0-9]{1,2})\2([0-9]{1,2})")
_YEAR_LAST = re.compile(
    r"(?:[a-z]+[., ]+)?([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?\2 ?([0-9]{4}|[0-9]{2})"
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


def parse_date(text: str, order: DateOrder | None = None) -> datetime.date:
    value = _bare(text)
    if value.isascii() and value.isdigit() and int(value) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(value))
    parts = _in_digits(value, order, text) or _in_words(value)
    if not parts:
        raise InputError(f"Cannot read {quote(text)} as a date. Write it like 2026-03-06.")
    year, month, day = parts
    try:
        return datetime.date(year + 2000 * (year < 100), month, day)
    except ValueError:
        raise InputError(f"There is no day {quote(text)}. Write it like 2026-03-06.") from None


@lru_cache(maxsize=1024)
def day_of(text: str) -> str:
    """One spelling for each day, without the time. What is unclear stays for `parse_date`."""
    try:
        return parse_date(text).isoformat()
    except InputError:
        return _bare(text) if has_time(text) else text


@lru_cache(maxsize=1024)
def is_a_day(text: str) -> bool:
    """A whole date, which can be read in only one way."""
    try:
        return bool(parse_date(text))
    except InputError:
        return False


def has_time(text: str) -> bool:
    return ":" in text and bool(_TIME.search(plain(text[:100])))


@lru_cache(maxsize=4096)
def looks_like_date(text: str) -> bool:
    """Also true for the half dates that a spreadsheet makes of a run, such as 06-Feb."""
    value = _bare(text)
    words = re.findall("[a-z]+", value)
    words = [w for w in words if not _DAYS.fullmatch(w) and w not in ("st", "nd", "rd", "th", "de")]
    numbers = [int(number) for number in re.findall("[0-9]+", value)]
    if len(words) == 1 and _month(words[0]) and any(not 31 < n < 1900 for n in numbers):
        return True
    if re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}\.", text):
        return True
    value = value if words else value.lstrip(" ,.abcdefghijklmnopqrstuvwxyz")
    with_year = r"[0-9]{4}[-/.][0-9]+[-/.][0-9]+|[0-9]+[-/.][0-9]+[-/.](?:[0-9]{4}|[2-9][0-9])"
    return bool(re.fullmatch(rf"{with_year}|[0-9]+/[0-9]+(?:/[0-9]+)?", value))


def names_a_day_or_month(text: str) -> bool:
    word, *rest = re.findall("[a-z]+", _bare(text)) or [""]
    return bool(_DAYS.fullmatch(word) or (_month(word) and not rest))


def _in_digits(value: str, order: DateOrder | None, text: str) -> tuple[int, int, int] | None:
    if (match := _YEAR_FIRST.fullmatch(value)) and (match[2] or len(value) == 8):
        return int(match[1]), int(match[3]), int(match[4])
    if not (match := _YEAR_LAST.fullmatch(value)):
        return None
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if first > 12 or second > 12 or first == second:
        order = "mdy" if second > 12 else "dmy"
    elif order is None and match[2] == ".":
        order = "dmy"  # the countries that write dates with dots all put the day first
    elif order is None:
        remedies = (
            Remedy(sentence(f"the {first} comes first"), {"dates": order})
            for order, first in (("dmy", "day"), ("mdy", "month"))
        )
        raise InputError(Problem("unclear_date", text=text).offering(remedies))
    return (year, second, first) if order == "dmy" else (year, first, second)


def _in_words(value: str) -> tuple[int, int, int] | None:
    # The last such word, as a weekday may look like a month: "mar. 3 feb 2026".
    months = [month for word in re.findall("[a-z]+", value) if (month := _month(word))]
    numbers = re.findall("[0-9]+", value)
    if not months or len(numbers) != 2:
        return None
    year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return (int(year), months[-1], int(day)) if len(year) in (2, 4) and len(day) < 3 else None


def _month(word: str) -> int | None:
    found = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(word) >= 3 and any(name.startswith(word) for name in names.split())
    ]
    return found[0] if len(found) == 1 else None
