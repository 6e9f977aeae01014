"""What one line of a transcript says: keys with values, names with their numbers, or a heading."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import date_in, without_dates
from qwixx_tools.reading.labels import names_a_game
from qwixx_tools.reading.values import LOCK_WORDS, NONE_WORDS, POINT_WORDS
from qwixx_tools.reading.vocabulary import (
    ROW_KEYS,
    SCORE_KEYS,
    is_word,
    key_of,
    near_key,
    says,
    words_for,
)
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.text import fold

# Most files need none of these patterns, so each is compiled only when it is first used.
_WORD = r"[^\W\d_]+"
_BULLET = r"^(?:[^\w#]|_|[0-9]{1,3}(?:[.)]|st|nd|rd|th)\s)*"
_COLON = r"[*_]*\s*[:=](?!\\)[*_]*"  # but "G:\Qwixx" is a folder
_SEAT = r" ?#?[0-9]{1,2} ?[:=](?=\s*[^\W\d])(?!.*[0-9])"  # "Player 1: Ann"
_COUNT_FIRST = (
    rf"(?i)(^|[,;/]\s+)([0-9]+|no|none|keine|geen) +({_WORD}(?: {_WORD})?)\s*(?![^,;/.!])"
)
_EDGES = " \t,;|/·•"
_NUMBER_AHEAD = r"\s*[0-9–—−-]"
_VALUE_WORDS = "|".join(LOCK_WORDS | NONE_WORDS | {"x+", "small"})
# "P1:" is a pupil's code, and not one penalty.
_VALUE_AHEAD = rf"(?![0-9]+:)\s*(?:[0-9–—−🔒,;-]|(?:{_VALUE_WORDS})\b|[{_EDGES}]*$)"
_EMOJI = {"red": "🔴🟥❤", "yellow": "🟡🟨💛", "green": "🟢🟩💚", "blue": "🔵🟦💙"}
_COLOR_OF = {emoji: color for color, emojis in _EMOJI.items() for emoji in emojis}
_EMOJI_KEY = rf"([{''.join(_COLOR_OF)}])\ufe0f?(?=\s*[:=]?\s*([0-9]|{_WORD}))"


class Statement(NamedTuple):
    key: str
    value: str
    word: str = ""  # the key as it was typed. Empty for a name that stood without one
    has_colon: bool = True  # or an equals sign, so it is certainly no title


def without_comment(line: str) -> str:
    """ "Friday #2" is a name, and "2 3 #note" and "Ann # note" have comments."""
    if _quoted_name(line):
        return line
    key = key_of(re.split(r"[:=\s]", line.strip(), maxsplit=1)[0])
    is_a_name = key in ("game", "player") if key else re.match("[^0-9#]*#[0-9]", line)
    comment = r"\s#(?:\s|$)" if is_a_name else r"(?<=[\s0-9])#"
    return re.split(rf"^\s*#|{comment}", line, maxsplit=1)[0]


def _quoted_name(line: str) -> Statement | None:
    """In quotes, a game's or a player's name may hold anything."""
    match = '"' in line and re.fullmatch(r'\s*(\w+)\s*:\s*"(.*)"\s*', line)
    if match and (key := key_of(match[1])) in ("game", "player"):
        return Statement(key, match[2], match[1])
    return None


@lru_cache(maxsize=1 << 14)  # a season has the same lines again and again
def plain_statement(line: str) -> Statement | None:
    """One key, a colon and its value, as nearly every line is."""
    word, colon, value = line.partition(":")
    key = key_of(word)
    if key in SCORE_KEYS:
        is_one_value = not value.removesuffix("lock").strip(" \t0123456789,-x")
    else:
        is_one_value = value.lstrip().count(" ") < 2 and set(value).isdisjoint(":=*,;\t")
    # Ronda may be a player, though it is also Spanish for "round".
    is_plain = colon and key and is_one_value and not is_word(word, "names")
    return _quoted_name(line) or (Statement(key, value.strip(), word) if is_plain else None)


@lru_cache(maxsize=4096)
def statements_in(line: str) -> list[Statement]:
    """What a line states, which may be nothing."""
    if plain := plain_statement(line):
        return [plain]
    line = _in_plain_words(line)
    # "Ann: red 2 3"
    label, rest = re.split(f"{_COLON}|$", line, maxsplit=1)
    between, rows = _cut_at_keys(rest.strip())
    if rows and rows[0].key in SCORE_KEYS and not between and _is_a_name(label, line):
        return [name_statement(label), *rows] if rows[0].value or len(rows) > 1 else []
    # "Ann red 2 3 blue 12", or no name at all
    name, statements = _cut_at_keys(line)
    if name:
        return [name_statement(name), *statements] if _are_a_sheet(statements) else []
    if not statements or statements[0].key in SCORE_KEYS:
        return statements
    # It opens with a player, a game or a setting, whose value may hold what looks like a key.
    if _end_a_value(statements[1:], statements[0].key, line):
        return statements
    first = _cut_at_keys(line, most=1)[1][0]
    # "Game night", "Date" and "Players: Ann, Bo" are titles.
    is_a_list = first.word.lower() == "players" and re.search(r"[,;&]| and |^[0-9]*$", first.value)
    is_a_title = not first.has_colon and (first.key == "game" or not first.value)
    return [] if is_a_list or is_a_title else [first]


def name_statement(name: str) -> Statement:
    return Statement("player", name.strip(_EDGES + ':=–—-*_"'))


def _is_a_name(label: str, line: str) -> bool:
    """In "B: total 60", B is a player. In "r: y: 3 5", red is an empty row."""
    word = label.rstrip(" #0123456789")
    is_an_empty_row = re.match(r"(?i)(r\W+y|y\W+g|g\W+b|b\W+p) ?[:=]", line)
    is_an_initial = len(word) == 1 and not is_an_empty_row
    return is_an_initial or not key_of(word) or is_word(label, "names")


def _are_a_sheet(statements: list[Statement]) -> bool:
    """A name may hold a color ("Mr Green 2"), so it takes more than one key to end it."""
    return len(statements) > 1 and any(one.key in (*ROW_KEYS, "penalties") for one in statements)


def _end_a_value(later: list[Statement], key: str, line: str) -> bool:
    """As the red does in "player: Ann red 2 3" and "player: Bo, red 4"."""
    if _are_a_sheet(later) or any(one.has_colon for one in later):
        return True
    if key != "player" or not later:
        return False
    last = later[-1]
    is_set_off = last.key not in ROW_KEYS or re.search(rf"[,;]\s*{last.word}", line)
    return len(re.findall("[0-9]+", last.value)) >= (1 if is_set_off and len(last.word) > 1 else 2)


def _cut_at_keys(line: str, most: int | None = None) -> tuple[str, list[Statement]]:
    """What stands before the first key, and each key with what follows it."""
    keys: list[tuple[int, int, Statement]] = []
    position = 0
    for word in re.finditer(rf"(?=({_WORD}[ /_–—-]+{_WORD})?){_WORD}", line):
        typed = word[1] if word[1] and key_of(word[1]) else word[0]
        if word.start() < position or not (key := key_of(typed)):
            continue
        after = line[word.start() + len(typed) :]
        is_in_a_name = word.start() > 0 and all(one.key == "player" for _, _, one in keys)
        if is_in_a_name and len(typed) == 1 and re.match(rf" ?[:=,;–—-] *{_WORD}", after):
            continue  # the initial in "Anna B, red 2 3"
        colon = re.match(f"{_COLON}|{_SEAT}" if key == "player" else _COLON, after)
        if colon or _needs_no_colon(key, after, opens_line=word.start() == 0):
            position = word.start() + len(typed) + (colon.end() if colon else 0)
            keys.append((word.start(), position, Statement(key, "", typed, bool(colon))))
    keys = keys[:most]
    starts = [*(start for start, _, _ in keys), len(line)]
    return line[: starts[0]], [
        _with_value(statement, line[end:following])
        for (_, end, statement), following in zip(keys, starts[1:], strict=True)
    ]


def _needs_no_colon(key: str, after: str, opens_line: bool) -> bool:
    if key not in SCORE_KEYS:
        return opens_line and not after[:1].strip()
    # In "10 points", the word is the number's unit and no key.
    may_be_a_unit = key == "total" and not opens_line
    return bool(re.match(_NUMBER_AHEAD if may_be_a_unit else _VALUE_AHEAD, fold(after[:40])))


def _with_value(statement: Statement, text: str) -> Statement:
    text = text.strip(_EDGES) if statement.key in SCORE_KEYS else text.strip().rstrip(_EDGES)
    # "red - 2 3", but not "penalties - 10", where the dash may be a minus.
    if not statement.has_colon and statement.key not in ("penalties", "total"):
        text = re.sub(r"^[–—-]\s+(?=\S)", "", text)
    return statement._replace(value=text)


def _in_plain_words(line: str) -> str:
    line = re.sub(_EMOJI_KEY, _color_key, unicodedata.normalize("NFC", line))
    return re.sub(_COUNT_FIRST, _key_first, re.sub(_BULLET, "", line))


def _color_key(match: re.Match[str]) -> str:
    """An emoji stands for its row, unless it only adorns the row's name: "red 🔴 2 3"."""
    color, before = _COLOR_OF[match[1]], match.string[: match.start()].split()[-1:]
    if color in map(key_of, (*before, match[2])):
        return " "
    return f" {color} " if match[2].isdigit() else match[0]


def _key_first(match: re.Match[str]) -> str:
    """In "blue 12, 2 penalties", the 2 is no box of the blue row."""
    opening, count, word = match.groups()
    if key_of(word) != "penalties":
        return match[0]
    return f"{opening}{word}: {count if count.isdigit() else 0}"


def checked(statements: list[Statement]) -> list[Statement]:
    """Of a line that is taken for keys. Refuses what could mean two things."""
    for _, value, word, has_colon in statements:
        if not word and (is_a_misspelled_key(value) or re.search(r":|[0-9]\W+[0-9]", value)):
            raise not_a_statement(value)
        if not has_colon and re.match(r"[–—-]\s+[0-9]", value):
            raise InputError(Problem("dash_after_key", word=word, value=value))
    for before, (key, value, _, has_colon) in pairwise(statements):
        if key == "penalties" and not (value or has_colon) and before.value[-1:].isdigit():
            raise InputError(Problem("count_before_key"))
    return statements


def is_a_misspelled_key(line: str) -> bool:
    """As "gren 12 11" and "playr: Ann" are: never a title, and never a name."""
    match = re.match(rf"({_WORD})(\s*[:=]|\s+[0-9]{{1,2}}\b)", re.sub(_BULLET, "", line))
    return match is not None and not key_of(match[1]) and near_key(match[1], 0.8) is not None


def not_a_statement(line: str) -> InputError:
    match = re.fullmatch(rf"({_WORD})\s*[:=\s]\s*(.*)", re.sub(_BULLET, "", line))
    if not match:
        return InputError(Problem("no_key", text=line))
    word, value = match.groups()
    if re.fullmatch("-?[0-9]+", value) and not near_key(word, 0.8):
        return InputError(Problem("total_among_keys", name=word, total=value))
    guess = near_key(word)
    hint = f'Did you mean "{guess}"?' if guess else 'Start a comment with "#".'
    return InputError(Problem("unknown_key", word=word, hint=hint))


# Lines without keys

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
