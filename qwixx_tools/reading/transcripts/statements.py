"""Finding the keys and values in one line of a transcript."""

import re
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.values import LOCK_WORDS, NONE_WORDS
from qwixx_tools.reading.vocabulary import (
    ROW_KEYS,
    SCORE_KEYS,
    is_word,
    key_of,
    near_key,
    unknown_key,
)
from qwixx_tools.text import fold, quote

INVISIBLE = str.maketrans(
    dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | {"：": ":", "＝": "="}
)

_BULLET = re.compile(r"^(?:[^\w#]|_|[0-9]{1,3}[.)]\s)*")
_PLACE = re.compile(r"^(?:[-*•·–—>]|[0-9]{1,3}(?:[.)]|st|nd|rd|th))\s+")
_SEPARATOR = re.compile(r"[*_]*\s*[:=][*_]*")
_SEAT = re.compile(r" ?#?[0-9]{1,2} ?[:=](?=\s*[^\W\d])(?!.*[0-9])")  # "Player 1: Ann"
_WORDS = re.compile(r"[^\W\d_]+(?:[ /_–—-]+[^\W\d_]+)?")
_WORD = re.compile(r"[^\W\d_]+")
_VALUE_AHEAD = re.compile(r"\s*(?:[0-9–—−🔒-]|[xX]+\b)")
_EDGES = " \t,;|/·•"
_EMOJI = {"red": "🔴🟥❤", "yellow": "🟡🟨💛", "green": "🟢🟩💚", "blue": "🔵🟦💙"}
_COLOR_OF = {emoji: color for color, emojis in _EMOJI.items() for emoji in emojis}
_EMOJI_KEY = re.compile(rf"([{''.join(_COLOR_OF)}])\ufe0f?(?=\s*[:=]?\s*([0-9]|[^\W\d_]+))")
_COUNT_FIRST = re.compile(
    r"(^[-*•]?\s*|[,;/]\s+)?\b([0-9]+|no|none|keine|geen) +([^\W\d_]+(?: [^\W\d_]+)?)"
    r"(?=\s*(?:[,;/.!]|$))",
    re.IGNORECASE,
)


class Statement(NamedTuple):
    key: str
    value: str
    word: str  # the key as it was typed, if it was
    spelled_out: bool  # with a colon or an equals sign, so certainly not a title


class _Found(NamedTuple):
    start: int
    end: int
    key: str
    word: str
    spelled_out: bool


def without_comment(line: str) -> str:
    """ "Friday #2" is a name, and "2 3 #note" and "Ann # note" have comments."""
    if line.lstrip().startswith("#"):
        return ""
    key = key_of(re.split(r"[:=\s]", line.strip(), maxsplit=1)[0])
    is_a_name = key in ("game", "player") if key else re.match("[^0-9#]*#[0-9]", line)
    return re.split(r"\s#(?:\s|$)" if is_a_name else r"#(?<=[\s0-9]#)", line, maxsplit=1)[0]


def quoted_name(line: str) -> Statement | None:
    """In quotes, a game's or a player's name may hold anything."""
    match = re.fullmatch(r'\s*(\w+)\s*:\s*"(.*)"\s*', line)
    if match and (key := key_of(match[1])) in ("game", "player"):
        return Statement(key, match[2], match[1], True)
    return None


@lru_cache(maxsize=1 << 14)  # a season has the same lines again and again
def plain_statement(line: str) -> Statement | None:
    """One key, a colon and its value, as nearly every line is."""
    word, colon, value = line.partition(":")
    if colon and (key := key_of(word)) and _is_one_value(key, value):
        return Statement(key, value.strip(), word, True)
    return None


def name_statement(name: str) -> Statement:
    """A name that stood without a key."""
    return Statement("player", name.strip(' *_"'), "", True)


def statements_in(line: str) -> list[Statement]:
    """What a line states, which may be nothing."""
    name, colon, rest = line.partition(":")
    # Ronda is a player, though it is also Spanish for "round".
    if colon and is_word(name, "names") and _key_at(rest.strip(), 0):
        return [name_statement(name), *statements_in(rest.strip())]
    if plain := plain_statement(line):
        return [plain]
    whole = _in_plain_words(line)
    line = _BULLET.sub("", whole)
    # "P1:" is a pupil's code, and not one penalty.
    first = None if re.match(r"\w[0-9]+:", line) else _key_at(line, 0, opening=True)
    found = _later_keys(line, first)
    if first and found and _is_initial(line, first, found[0]):
        first = None
    if first:
        found.insert(0, first)
    elif not found:
        return []
    ends = [later.start for later in found[1:]] + [len(line)]
    statements = [
        Statement(one.key, _value(line[one.end : end], one), one.word, one.spelled_out)
        for one, end in zip(found, ends, strict=True)
    ]
    if not first:
        name = whole[: len(whole) - len(line) + found[0].start]
        statements.insert(0, _player_before(_PLACE.sub("", name)))
    return statements


def _is_initial(line: str, first: _Found, following: _Found) -> bool:
    """In "B: total 60", B is a player and not an empty blue row."""
    if len(first.word) > 1 or not first.spelled_out or line[first.end : following.start].strip():
        return False
    if following.key not in SCORE_KEYS:
        return False
    starts_over = SCORE_KEYS.index(following.key) <= SCORE_KEYS.index(first.key)
    return starts_over or not following.spelled_out or len(following.word) > 1


def _is_one_value(key: str, value: str) -> bool:
    if key in SCORE_KEYS:
        return not value.removesuffix("lock").strip(" \t0123456789,-x")
    return value.lstrip().count(" ") < 2 and not any(mark in value for mark in ":=*,;\t")


def _value(text: str, found: _Found) -> str:
    text = text.strip(_EDGES) if found.key in SCORE_KEYS else text.strip().rstrip(_EDGES)
    # "red - 2 3", but not "penalties - 10", where the dash may be a minus.
    if not found.spelled_out and found.key not in ("penalties", "total"):
        text = re.sub(r"^[–—-]\s+(?=\S)", "", text)
    elif not found.spelled_out and re.match(r"[–—-]\s+[0-9]", text):
        raise InputError(
            f'The dash in {quote(text)} may be a minus. Write "{found.word}:" instead.'
        )
    return text


def _key_at(line: str, start: int, opening: bool = False) -> _Found | None:
    """The key that starts here, where one does. Inside a line it needs a value to show it."""
    for pattern in (_WORDS, _WORD):
        match = pattern.match(line, start)
        if not match or not (key := key_of(match[0])):
            continue
        if separator := _SEPARATOR.match(line, match.end()):
            return _Found(start, separator.end(), key, match[0], True)
        rest = line[match.end() : match.end() + 40]
        if key == "player" and (seat := _SEAT.match(line, match.end())):
            return _Found(start, seat.end(), key, match[0], True)
        # "Anna B: red 2" and "Red Baron: red 2" open with a name.
        if opening and key not in SCORE_KEYS and rest[:1] in ("", " ", "\t"):
            return _Found(start, match.end(), key, match[0], False)
        if key in SCORE_KEYS and _starts_value(rest):
            return _Found(start, match.end(), key, match[0], False)
    return None


def _starts_value(rest: str) -> bool:
    word = _WORD.match(rest.lstrip())
    if word and fold(word[0]) in NONE_WORDS | LOCK_WORDS | {"small"}:
        return True
    rest = rest.lstrip()
    return bool(_VALUE_AHEAD.match(rest)) or not rest.strip(_EDGES) or rest.startswith((",", ";"))


def _later_keys(line: str, first: _Found | None) -> list[_Found]:
    """The further keys of a whole sheet on one line."""
    found: list[_Found] = []
    position = first.end if first else len(re.findall(r"^\w[0-9]+:|^", line)[0])
    for word in _WORD.finditer(line, position):
        if word.start() >= position and (later := _key_at(line, word.start())):
            # In "10 points" and "10 Punkte", the word is the number's unit and no key.
            may_be_a_unit = later.key == "total" and not later.spelled_out
            if not may_be_a_unit or re.match(r"\s*[0-9–—−-]", line[later.end :]):
                found.append(later)
                position = later.end
    if first and first.key in SCORE_KEYS:
        return found
    # In "Anna B: red 2 3", the B belongs to the name.
    while len(found) > 1 and len(found[0].word) == 1:
        if line[found[0].end : found[1].start].strip(_EDGES + "–—-"):
            break
        del found[0]
    return found if found and _ends_name(line, first, found) else []


def _ends_name(line: str, first: _Found | None, found: list[_Found]) -> bool:
    """A name may hold a color ("Mr Green 2"), so it takes more than one bare key to end it."""
    if len(found) > 1 and any(one.key in (*ROW_KEYS, "penalties") for one in found):
        return True
    before, after = line[: found[0].start].rstrip(), line[found[0].end :]
    if not first:
        return before.endswith(":") and bool(after.strip(_EDGES))
    if any(one.spelled_out for one in found):
        return True
    numbers = len(re.findall("[0-9]+", after))
    set_off = before.endswith((",", ";")) or found[0].key not in ROW_KEYS
    return first.key == "player" and numbers >= (1 if set_off and len(found[0].word) > 1 else 2)


def _player_before(text: str) -> Statement:
    """The name that opens a sheet on one line: `Ann: red 2 3, ...`."""
    name = text.strip(_EDGES + ":–—-")
    if is_a_misspelled_key(name) or re.search(r":|[0-9]\W+[0-9]", name):
        raise not_a_statement(name)
    return name_statement(name)


def is_a_misspelled_key(line: str) -> bool:
    """As "gren 12 11" and "playr: Ann" are: never a title, and never a name."""
    match = re.match(r"([^\W\d_]+)(\s*[:=]|\s+[0-9]{1,2}\b)", _BULLET.sub("", line))
    return match is not None and not key_of(match[1]) and near_key(match[1], 0.8) is not None


def not_a_statement(line: str) -> InputError:
    line = _BULLET.sub("", line)
    label, *rest = re.split(r"[:=]|\s(?=-?[0-9])", line, maxsplit=1)
    if rest and re.fullmatch(r"\s*-?[0-9]+", rest[0]) and not near_key(label, 0.8):
        return InputError(Problem("total_among_keys", name=label.strip(), total=rest[0].strip()))
    if rest and _WORD.fullmatch(label.strip()):
        return InputError(unknown_key(label))
    return InputError(Problem("no_key", text=line))


def _in_plain_words(line: str) -> str:
    if not line.isascii():
        line = _EMOJI_KEY.sub(_color_key, line)
    return _COUNT_FIRST.sub(_key_first, line)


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
    if opening is None:
        raise InputError(
            f'In {quote(match[0])}, the {count} may belong to the row before. Write "{word}:"'
            " and then how many."
        )
    return f"{opening}{word}: {count if count.isdigit() else 0}"
