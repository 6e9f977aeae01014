"""What a cell holds, and what a spreadsheet may have done to it."""

import re
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import looks_like_date
from qwixx_tools.reading.single_numbers import single_in
from qwixx_tools.reading.tables.grid import FAILED, NO_RESULT
from qwixx_tools.reading.values import parse_integer, plain
from qwixx_tools.reading.vocabulary import CROSS_WORDS, LOCK_WORDS, ROW_KEYS
from qwixx_tools.text import quote

_DECIMAL = re.compile(r"-?[0-9]{1,9}[.,][0-9]{1,20}")
_WAS_A_LIST = re.compile(r"[0-9]+\.[0-9]+|[0-9]+,1|[0-9.]+[eE][+-]?[0-9]+")
_MARKS = re.compile(rf"[0-9][0-9 ,;+-]*(?:\(?(?:{'|'.join(LOCK_WORDS | CROSS_WORDS)})\)? ?)*")
# A star or a cup for the winner, or a remark or a place in brackets.
_REMARK = r"\((?:[^0-9()]+|[1-9](?:st|nd|rd|th|er|re|e|[.º]))\)"
_ADORNED = re.compile(rf"[^\w(+−–-]*(.*?[0-9].*?)(?:\s*{_REMARK}|[^\w)%€$£?-])*")
_DAY_AND_MONTH = re.compile(r"0[0-9]-[0-9]{2}|[0-9]{2}-0[0-9]|(?:1[7-9]|[23][0-9])-1[0-2]")
_AS_TEXT = "Format the column as text and type it again, with spaces between the numbers."


@lru_cache(maxsize=1 << 14)
def number_in(text: str) -> float | None:
    if not text or len(text) > 40 or not (match := _ADORNED.fullmatch(text)):
        return None
    if (whole := parse_integer(match[1])) is not None and not looks_like_date(text):
        return whole
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


@lru_cache(maxsize=1 << 14)
def is_score(text: str) -> bool:
    """A number, or a row's marks."""
    if text in (FAILED, NO_RESULT) or number_in(text) is not None:
        return True
    if not text[:1].isdigit() or looks_like_date(text) or _DAY_AND_MONTH.fullmatch(text):
        return False
    return bool(_MARKS.fullmatch(plain(text[:200])))


@lru_cache(maxsize=1 << 14)
def has_digit(text: str) -> bool:
    """Without one, a cell for a score says that somebody sat out."""
    return text in (FAILED, NO_RESULT) or any(map(str.isdigit, text))


def holds_two_totals(text: str) -> bool:
    """As "92 / 51" does for two games, and "86-42" for two players."""
    match = re.fullmatch(r"([0-9]{2,3})(?: ?[-–/+] ?| : )([0-9]{2,3})", text)
    return match is not None and min(map(int, match.groups())) > 12


def is_worded(text: str) -> bool:
    return any(map(str.isalpha, text)) and not is_score(text) and not looks_like_date(text)


@lru_cache(maxsize=1 << 14)
def checked(key: str, text: str) -> str:
    if text == NO_RESULT:
        raise InputError("This formula has no stored result. Open the workbook and save it.")
    if text == FAILED:
        raise InputError("The formula here shows an error. Mend it, or type the value.")
    if key == "total" and holds_two_totals(text):
        raise InputError(Problem("two_totals", text=text))
    if key not in ROW_KEYS or single_in(text):
        return text
    if looks_like_date(text):
        problem = f"{quote(text)} is a date: spreadsheets turn a run such as 2-6 into one."
        raise InputError(f"{problem} {_AS_TEXT}")
    if _WAS_A_LIST.fullmatch(text):
        problem = f"{quote(text)} is a decimal: spreadsheets turn a list such as 3,10 into 3.1."
        raise InputError(f"{problem} {_AS_TEXT}")
    return text
