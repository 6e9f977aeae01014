"""What a cell holds, and what a spreadsheet may have done to it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import date_in, without_dates
from qwixx_tools.reading.values import parse_integer, plain, single_in, stripped
from qwixx_tools.reading.vocabulary import ROW_KEYS, words_for
from qwixx_tools.spreadsheet_text import FORMULA_ERRORS, needs_apostrophe
from qwixx_tools.text import quote

Content = Literal["", "number", "marks", "date", "text"]

# What a cell holds when it holds no usable text. No typed text has a NUL.
NO_RESULT = "\0formula"
FAILED = "\0error"

TINY = 12  # no more than this may be a place, a count or a fee

_DECIMAL = re.compile(r"-?[0-9]{1,9}[.,][0-9]{1,20}")
_WAS_A_LIST = re.compile(r"[0-9]+\.[0-9]+|[0-9]+,1|[0-9.]+[eE][+-]?[0-9]+")
_MARKS = re.compile(rf"[0-9][0-9 ,;+=-]*(?:\(?(?:{'|'.join(words_for('lock', 'crosses'))})\)? ?)*")
_STARRED = re.compile(r"[^\w(+−–$€£-]*(.*?)[^\w)%€$£?-]*")  # for the winner
_AS_TEXT = "Format the column as text and type it again, with spaces between the numbers."


def clean(cell: str) -> str:
    cell = stripped(cell)
    if cell in FORMULA_ERRORS:
        return FAILED
    if len(cell) > 4 and cell[:2] == cell[-2:] and cell[:2] in ("**", "__"):
        return cell[2:-2].strip()  # bold, in Markdown
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]  # how exports keep Excel from making a date of it
    return cell[1:] if cell.startswith("'") and needs_apostrophe(cell) else cell


@lru_cache(maxsize=1 << 14)
def number_in(text: str) -> float | None:
    if len(text) > 40 or not (match := _STARRED.fullmatch(text)):
        return None
    if (whole := parse_integer(match[1])) is not None:
        return whole
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


@lru_cache(maxsize=1 << 14)
def content_of(text: str) -> Content:
    if not text.strip("-–—/ "):
        return ""
    if text in (FAILED, NO_RESULT) or number_in(text) is not None:
        return "number"
    if date_in(text) and len(re.findall(r"\w+", without_dates(text))) < 3:
        return "date"
    return "marks" if _MARKS.fullmatch(plain(text[:200])) else "text"


def is_sum_or_mean(number: float, parts: Sequence[float]) -> bool:
    return bool(parts) and (number == sum(parts) or abs(number - sum(parts) / len(parts)) <= 0.5)


def is_score(text: str) -> bool:
    return content_of(text) in ("number", "marks")


@lru_cache(maxsize=1 << 14)
def has_digit(text: str) -> bool:
    """Without one, a cell for a score says that somebody sat out."""
    return text in (FAILED, NO_RESULT) or any(map(str.isdigit, text))


@lru_cache(maxsize=1 << 14)
def checked(key: str, text: str) -> str:
    if text == NO_RESULT:
        raise InputError("This formula has no stored result. Open the workbook and save it.")
    if text == FAILED:
        raise InputError("The formula here shows an error. Mend it, or type the value.")
    if key == "total" and re.fullmatch(r"[0-9]{2,3} ?[-–/+:] ?[0-9]{2,3}", text):
        raise InputError(Problem("two_totals", text=text))
    if key not in ROW_KEYS or single_in(text):
        return text
    if content_of(text) == "date" and not re.fullmatch(r"[0-9]+-[0-9]+-1?[0-9]", text):
        problem = f"{quote(text)} is a date: spreadsheets turn a run such as 2-6 into one."
        raise InputError(f"{problem} {_AS_TEXT}")
    if _WAS_A_LIST.fullmatch(text):
        problem = f"{quote(text)} is a decimal: spreadsheets turn a list such as 3,10 into 3.1."
        raise InputError(f"{problem} {_AS_TEXT}")
    return text
