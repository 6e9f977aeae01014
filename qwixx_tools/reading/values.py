"""What follows a key: a row's marks, the penalties, a total, a rule set."""

import re
import unicodedata
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem, unknown_name
from qwixx_tools.reading.options import Cells
from qwixx_tools.reading.vocabulary import words_for
from qwixx_tools.rules.basics import COLORS, Row, Rules, points_for
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import NO_MARKS, Marks
from qwixx_tools.text import fold, quote

LOCK_WORDS, NONE_WORDS = words_for("lock"), words_for("none")
CROSS_WORDS, POINT_WORDS = words_for("crosses"), words_for("points")

_MOST_MARKS = 100
_USUAL_PENALTY = 5
_TYPED = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("×✕✖✗✘❌", "x")
    | dict.fromkeys("🔒🔐", " lock ")
    | dict.fromkeys("\ufe0f\u20e3\"'“”„‘’", "")
    | {"、": ","}
)
_INVISIBLE = str.maketrans(
    dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | {"：": ":", "＝": "="}
)
_LOCK = re.compile(rf"(?<![a-z])(?:{'|'.join(LOCK_WORDS)})(?![a-z])")
_SEPARATORS = re.compile(r"[\s,;+&()\[\]|]+")
_ASIDE = re.compile(r"\s*[0-9][^(\[]*([(\[] ?[0-9]+ ?[)\]])")
_COUNT = re.compile(rf"([0-9]{{1,4}}) ?(?:{'|'.join(CROSS_WORDS)})")
_POINTS = re.compile(rf"([0-9]{{1,4}}) ?(?:{'|'.join(POINT_WORDS)})")
_CLAIM = rf"([0-9]{{1,3}})(?: ?(?:{'|'.join(POINT_WORDS)}))?"
_AFTER_A_SIGN = re.compile(rf"([^=>→]+?) ?(?:=>?|->|→) ?{_CLAIM}")
_IN_BRACKETS = re.compile(rf"([^(\[]+?) ?[(\[] ?{_CLAIM} ?[)\]]")
# Not at the end of "9 -5" or "9 -10", which may be penalties.
_DASH = re.compile(r"(?<=[0-9])(?! -+[0-9]*[05]$) ?-+ ?(?=[0-9])")
_RUN = re.compile(r"[0-9]{1,3}(?:-[0-9]{1,3})*")
_SINGLE = re.compile(r"([0-9]{1,4})(?:[.,]0{1,2})?(\D*)")
_INTEGER = re.compile(rf"([+-]?) ?([0-9]{{1,6}})(?:[.,]0{{1,2}})? ?({'|'.join(POINT_WORDS)})?")


def stripped(text: str) -> str:
    """A line or a cell without what cannot be seen in it."""
    return (text if text.isascii() else text.translate(_INVISIBLE)).strip()


def plain(text: str) -> str:
    """A value without what phones and word processors do to it."""
    if not text.isascii():
        # NFKC would turn a raised or circled digit into part of the number before it.
        text = "".join("?" if unicodedata.category(c) == "No" else c for c in text)
    return " ".join(fold(text.translate(_TYPED)).split()).rstrip(".,;! ")


def parse_row(edition: Edition, name: str, value: str | Marks, any_order: bool) -> Marks:
    if not (row := edition.rows.get(name)):
        raise InputError(Problem("no_such_row", edition=edition.name, row=name))
    marks = _parse_marks(edition, name, value) if isinstance(value, str) else value
    if len(marks.numbers) > _MOST_MARKS:
        raise InputError(Problem("many_marks", row=name, most=_MOST_MARKS))
    if not any_order:
        return marks
    numbers = sorted(marks.numbers, key=lambda number: row.column.get(number, -1))
    return marks._replace(numbers=tuple(numbers))


@lru_cache(maxsize=1 << 15)
def _parse_marks(edition: Edition, name: str, text: str) -> Marks:
    """`2 3 6-8 12 lock`, `4x`, `10 points` or `none`, perhaps with `= 10` or `(10)` after it."""
    row = edition.rows[name]
    text = plain(text)
    if claim := _AFTER_A_SIGN.fullmatch(text) or _IN_BRACKETS.fullmatch(text):
        marks = _parse_marks(edition, name, claim[1])
        return marks._replace(written_points=int(claim[2]))
    # "small-5" is the small box under the 5, whether or not that is crossed.
    for box in row.boxes:
        if box.times > 1 and (lone := re.search(rf"\bsmall-{box.number}\b", text)):
            marks = _parse_marks(edition, name, text[: lone.start()] + text[lone.end() :])
            if box.number in marks.numbers:
                at = marks.numbers.index(box.number)
                numbers = [*marks.numbers[:at], box.number, *marks.numbers[at:]]
                return marks._replace(numbers=tuple(numbers))
            return marks._replace(lone_seconds=(box.number, *marks.lone_seconds))
    typed, locks = _LOCK.subn(" ", text)
    if aside := _ASIDE.match(typed):  # it may be a box, a count or the row's points
        raise InputError(Problem("not_marks", word=aside[1], row=name))
    # Runs are joined first, so that none reaches across a comma.
    value = _SEPARATORS.sub(" ", _DASH.sub("-", typed)).strip()
    if value in NONE_WORDS or value in ("", "0"):
        return Marks(lock=True) if locks else NO_MARKS
    if match := _COUNT.fullmatch(value):
        return Marks(lock=bool(locks), crosses=int(match[1]))
    if (match := _POINTS.fullmatch(value)) and row.has_lock:
        return Marks(lock=bool(locks), points=int(match[1]))
    numbers = [number for word in value.split() for number in _numbers_in(word, row)]
    if run := re.search(r"([0-9]+) -+ ([0-9]+)$", typed):
        crosses = numbers.index(int(run[1])) + (2 if locks else 1)
        if int(run[2]) == points_for(crosses):
            raise InputError(Problem("run_or_points", row=name, first=run[1], last=run[2]))
    return Marks(tuple(numbers), bool(locks))


def _numbers_in(word: str, row: Row) -> list[int]:
    """Two numbers with a dash are a run of neighboring boxes; more are only a list."""
    if not _RUN.fullmatch(word):
        raise InputError(Problem("not_marks", word=word, row=row.name))
    numbers = [int(part) for part in word.split("-")]
    if len(numbers) != 2 or not all(number in row.column for number in numbers):
        return numbers
    start, stop = (row.column[number] for number in numbers)
    step = 1 if start <= stop else -1
    return [row.numbers[column] for column in range(start, stop + step, step)]


@lru_cache(maxsize=4096)
def single_in(text: str) -> tuple[int, bool] | None:
    """One number, and whether a lock follows it."""
    if not (match := _SINGLE.fullmatch(text)):
        return None
    rest = plain(match[2]).strip(" ()+")
    return (int(match[1]), bool(rest)) if not rest or rest in LOCK_WORDS else None


def marks_of(text: str, kind: Cells, key: str) -> Marks | str:
    """As `kind` says where it is a single number, and else as it is."""
    if not (single := single_in(text)):
        return text
    number, lock = single
    if kind == "numbers":
        return Marks((number,) if number else (), lock)
    # Side rows have no points of their own.
    in_points = kind == "points" and key in COLORS
    return Marks(lock=lock, points=number) if in_points else Marks(lock=lock, crosses=number)


@lru_cache(maxsize=256)
def parse_penalties(given: str | int, each: int) -> int:
    """`2`, `xx`, `2x`, or `-10` for what they cost together, where one penalty costs `each`."""
    number = given if isinstance(given, int) else _penalty_number(given, each)
    if number < 0 and number % each:
        raise InputError(Problem("odd_penalties", each=each, points=number))
    return number if number >= 0 else -number // each


def _penalty_number(text: str, each: int) -> int:
    value = plain(text)
    if value in NONE_WORDS or re.fullmatch(r"x[x ,]*", value):
        return value.count("x")
    if match := _COUNT.fullmatch(value):
        return int(match[1])
    if not (match := _INTEGER.fullmatch(value)):
        raise InputError(f"Cannot read {quote(text)} as penalties. Write 2, xx or -{2 * each}.")
    sign, number, unit = match.groups()
    return -int(number) if sign == "-" or unit else int(number)


def as_penalty_points(text: str) -> str | int:
    """Where points are asked for, 10 is two penalties even without its minus, and so is 2."""
    points = parse_integer(text)
    return -abs(points) if points and not points % _USUAL_PENALTY else text


@lru_cache(maxsize=1024)
def parse_integer(text: str) -> int | None:
    # Accounting formats write -14 as (14) or 14-.
    match = _INTEGER.fullmatch(re.sub(r"^\((.*)\)$|^([0-9]+)-$", r"-\1\2", plain(text)))
    return int(match[1] + match[2]) if match else None


def parse_total(text: str) -> int | None:
    total = parse_integer(text)
    if total is None and plain(text) not in NONE_WORDS:
        raise InputError(f"Cannot read {quote(text)} as a total. Write a whole number.")
    return total


def parse_rules(text: str) -> Rules:
    """A rule set by name, or as a sheet prints it in any language."""
    value = plain(text)
    if value in tuple(Rules):
        return Rules(value)
    from qwixx_tools.words.locales import languages, load_locale

    for rules in Rules:
        if any(value == plain(load_locale(lang)(f"rules.{rules}")) for lang in languages()):
            return rules
    raise InputError(unknown_name("rule set", text, Rules))
