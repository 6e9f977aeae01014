"""A day as somebody types it, at the prompt or in an option."""

import datetime
import re

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import date_in, day_of, parse_date
from qwixx_tools.reading.options import DateOrder

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}


def is_a_day(text: str) -> bool:
    """Not "May 12", which may as well be a score."""
    words = text.strip().lower()
    if words in _DAYS_AGO or words.removeprefix("last ") in _WEEKDAYS:
        return True
    has_year = re.search(r"[0-9]{4}|^[0-9]+[./][0-9]+[./][0-9]+$", words) and day_of(words)
    return bool(has_year) or (words[:1].isdigit() and date_in(words) == words)


def may_be_a_day(text: str) -> bool:
    return date_in(text) == text


def day_meant(text: str, order: DateOrder | None, today: datetime.date) -> datetime.date:
    """A weekday, or a date without its year, is the last one that has been."""
    words = text.strip().lower()
    if words in _DAYS_AGO:
        return today - datetime.timedelta(_DAYS_AGO[words])
    if (weekday := words.removeprefix("last ")) in _WEEKDAYS:
        days = (today.weekday() - _WEEKDAYS.index(weekday)) % 7
        return today - datetime.timedelta(days or (7 if weekday != words else 0))
    if day_of(text) or not date_in(words):
        return parse_date(text, order)
    joiner = "" if words.endswith(".") else "/" if "/" in words else " "
    date = parse_date(f"{words}{joiner}{today.year}", order)
    return date if date <= today else parse_date(f"{words}{joiner}{today.year - 1}", order)


def check_not_ahead(date: datetime.date, today: datetime.date) -> None:
    """A phone in another time zone may be one day on."""
    if date > today + datetime.timedelta(1):
        raise InputError(Problem("date_ahead", date=date))
