"""Lines without keys: names with their numbers, and headings."""

import re
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.reading.dates import date_in, without_dates
from qwixx_tools.reading.labels import names_a_game
from qwixx_tools.reading.values import POINT_WORDS
from qwixx_tools.reading.vocabulary import is_word, key_of, says, words_for
from qwixx_tools.rules.basics import COLORS

# A transcript with keys needs none of these patterns, so each is compiled only when it is used.
_LETTERS = r"[^\W\d_][^\s0-9:=,;()]*"
_NAME = rf"{_LETTERS}(?: {_LETTERS}){{0,5}}?(?:\s?#?[0-9]{{1,2}}(?=\s*[:=]))?"
_PLACE_WORDS = "|".join(words_for("no_score"))
_PLACE = rf"(?:#?[0-9]{{1,2}}(?:[.):=]|st|nd|rd|th|er?|\s)\s*(?:(?:{_PLACE_WORDS})\b:?\s*)?)?"
_BETWEEN = r"\s*[:=,;]\s*|\s*\.{2,}\s*|\s+[-–—]\s+|\s+|\s*(?=\()"
_UNIT = rf"(?:\s*(?:{'|'.join(POINT_WORDS)}|p)\b\.?)?"
_TOTAL = (
    rf"(?i)[^\w-]*(?:- )?{_PLACE}[^\w-]*({_NAME})({_BETWEEN})"
    rf"\(?([-−–+]?[0-9]{{1,3}}){_UNIT}\)?(?![\w(])[^\w,;/|&-]*(?:[,;/|&]|-\s|and\b)?"
)
# "Ann 70 (lucky)", "Bo 81 wins"
_REMARK = rf"(?<=[0-9]) (?:\([^0-9()]+\)|(?:{'|'.join(words_for('wins'))})!*$)"
_ROWS = (
    rf"(?:\W*{_PLACE}({_NAME})[\s:=–—-]+)?"
    r"((?:[0-9]{1,3}[\s,;+/]+){3}[0-9]{1,3})\b"
    r"(?:[\s,;+/]*([-−–]? ?[0-9]{1,2}|x+|no(?= ))\b(?: ([^\W\d]{3,}))?)?"
    r"(?:\s*[=,;\s]\s*(-?[0-9]{1,3}))?\s*"
)
_GAME = r"\W*([^\W\d]+\.? ?#?[0-9]{1,3}\b(?![./-][0-9])|[0-9]{1,3}(?:\.|\w{1,3}) ?[^\W\d]+)"
_WORST_TOTAL = 20  # below zero, of four penalties


class Total(NamedTuple):
    name: str
    total: int
    may_be_negative: bool  # the dash in "Ann - 5" may be a minus


@lru_cache(maxsize=4096)
def totals_in(text: str) -> list[Total]:
    """Every `Ann 70` of a text that holds nothing else."""
    totals, rest = [], re.sub(_REMARK, "", text).replace("**", "").strip()
    while match := re.match(_TOTAL, rest):
        total = int(re.sub("[−–]", "-", match[3]))
        may_be_negative = match[2].strip() in ("-", "–", "—") and 0 < total <= _WORST_TOTAL
        totals.append(Total(match[1].strip("*_. -–—"), total, may_be_negative))
        rest = rest[match.end() :]
    return [] if rest else totals


def sheet_in(text: str) -> dict[str, str]:
    """`Ann 4 3 8 7 2` by key: four counts or points, and perhaps the penalties and the total."""
    match = re.fullmatch(_ROWS, text)
    # In "4 3 8 7 2 penalties", the word only says what the place says.
    if not match or (match[4] and key_of(match[4]) != "penalties"):
        return {}
    name, rows, penalties, _, total = match.groups("")
    values = dict(zip(COLORS, re.findall("[0-9]+", rows), strict=True))
    return {"player": name, **values, "penalties": penalties.replace("no", "0"), "total": total}


def heading_in(text: str) -> tuple[str, str] | None:
    """A heading and what follows it, as in `Game 2: Ann 70` or `6 March 2026 at the lake`."""
    totals = totals_in(text)
    if len(totals) == 1 and is_word(totals[0].name, "only_months"):
        return text, ""
    end = _end_of_game(text) or (0 if totals else _end_of_date(text))
    if end and not re.search("[0-9]", without_dates(text[end:])):
        return text, ""
    if end and (more := heading_in(text[end:])):
        return text[: len(text) - len(more[1])], more[1]
    label, colon, rest = text.partition(":")
    is_a_label = colon and (not key_of(label) or says(label, "sum"))
    if not end and is_a_label and len(totals_in(rest)) > 1:
        end = 0 if re.search("[0-9]", label) else len(label)
    return (text[:end], text[end:]) if end else None


def _end_of_game(text: str) -> int:
    """Of "Game 2", "2. Spiel" or "R2" at its start. "May 12" and "Ann 3" are players."""
    match = re.match(_GAME, text)
    if not match or not names_a_game(match[1]):
        return 0
    is_short = re.fullmatch(r"[GRgr][0-9]", match[1])
    return match.end() if is_short or says(match[1], "game", "period", "table") else 0


def _end_of_date(text: str) -> int:
    date = date_in(text)
    end = text.index(date) + len(date)
    return 0 if re.search("[0-9]", without_dates(text[:end])) else end
