"""Finding the keys and values in one line of a transcript."""

import re
from typing import NamedTuple

from qwixx_tools.problems import InputError
from qwixx_tools.reading.names import name_in
from qwixx_tools.reading.transcripts.chat import in_plain_words
from qwixx_tools.reading.vocabulary import (
    KEYS,
    LOCK_WORDS,
    NONE_WORDS,
    ROW_KEYS,
    SCORE_KEYS,
    Key,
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

_BULLET = re.compile(r"(?:[^\w#]|_|[0-9]{1,3}[.)]\s)*")
_SEPARATOR = re.compile(r"[*_]*\s*[:=][*_]*")
_SEAT = re.compile(r" ?#?[0-9]{1,2} ?[:=](?=\s*[^\W\d])(?!.*[0-9])")  # "Player 1: Ann"
_WORDS = re.compile(r"[^\W\d_]+(?:[ /_–—-]+[^\W\d_]+)?")
_WORD = re.compile(r"[^\W\d_]+")
_VALUE_AHEAD = re.compile(r"\s*(?:[0-9–—−🔒-]|[xX]+\b)")
_NUMBERS_ONLY = re.compile(r"[\s0-9,;xX–—−🔒-]*[0-9][\s0-9,;xX–—−🔒-]*(?:lock\w*)?")
_EDGES = " \t,;|/·•"


class Statement(NamedTuple):
    key: Key
    value: str
    word: str  # the key as it was typed, if it was
    spelled_out: bool  # with a colon or an equals sign, so certainly not a title


class _Found(NamedTuple):
    start: int
    end: int
    key: Key
    word: str
    spelled_out: bool


def without_comment(line: str) -> str:
    """ "Friday #2" is a name, and "2 3 #note" and "Ann # note" have comments."""
    if line.lstrip().startswith("#"):
        return ""
    key = key_of(re.split(r"[:=\s]", line.strip(), maxsplit=1)[0])
    names = key and key.name in ("game", "player")
    return re.split(r"\s#(?:\s|$)" if names else r"#(?<=[\s0-9]#)", line, maxsplit=1)[0]


def quoted_name(line: str) -> Statement | None:
    """In quotes, a game's or a player's name may hold anything."""
    match = re.fullmatch(r'\s*(\w+)\s*:\s*"(.*)"\s*', line)
    key = key_of(match[1]) if match else None
    if match and key and key.name in ("game", "player"):
        return Statement(key, match[2], match[1], True)
    return None


def plain_statement(line: str) -> Statement | None:
    """One key, a colon and its value, as nearly every line is."""
    word, colon, value = line.partition(":")
    if colon and (key := key_of(word)) and _is_one_value(key, value):
        return Statement(key, value.strip(), word, True)
    return None


def name_statement(name: str) -> Statement:
    """A name that stood without a key."""
    return Statement(KEYS["player"], name_in(name), "", True)


def statements_in(line: str) -> list[Statement] | None:
    """What a line states, or None if it is no statement."""
    if plain := plain_statement(line):
        return [plain]
    whole = in_plain_words(line)
    line = _without_bullet(whole)
    if not line:
        return []
    first = _key_at(line, 0, opening=True)
    found = _later_keys(line, first)
    if first and found and _is_initial(line, first, found[0]):
        first = None
    if first:
        found.insert(0, first)
    elif not found:
        return None
    ends = [later.start for later in found[1:]] + [len(line)]
    statements = [
        Statement(key.key, _value(line[key.end : end], key), key.word, key.spelled_out)
        for key, end in zip(found, ends, strict=True)
    ]
    if not first:
        name = whole[: len(whole) - len(line) + found[0].start]
        statements.insert(0, _player_before(re.sub(r"^[-*•·–—>]\s+", "", name)))
    return statements


def _is_initial(line: str, first: _Found, following: _Found) -> bool:
    """In "B: total 60", B is a player and not an empty blue row."""
    if first.word[1:] or not first.spelled_out or line[first.end : following.start].strip():
        return False
    if following.key.name not in SCORE_KEYS:
        return False
    starts_over = SCORE_KEYS.index(following.key.name) <= SCORE_KEYS.index(first.key.name)
    return starts_over or not following.spelled_out or bool(following.word[1:])


def _without_bullet(line: str) -> str:
    match = _BULLET.match(line)
    return line[match.end() :] if match else line


def _is_one_value(key: Key, value: str) -> bool:
    if key.name in SCORE_KEYS:
        return not value.removesuffix("lock").strip(" \t0123456789,-x")
    return value.lstrip().count(" ") < 2 and not any(mark in value for mark in ":=*,;\t")


def _value(text: str, key: _Found) -> str:
    text = text.strip(_EDGES) if key.key.name in SCORE_KEYS else text.strip().rstrip(_EDGES)
    # "red - 2 3", but not "penalties - 10", where the dash may be a minus.
    if not key.spelled_out and key.key.name not in ("penalties", "total"):
        text = re.sub(r"^[–—-]\s+(?=\S)", "", text)
    elif not key.spelled_out and re.match(r"[–—-]\s+[0-9]", text):
        raise InputError(f'The dash in {quote(text)} may be a minus. Write "{key.word}:" instead.')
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
        if key.name == "player" and (seat := _SEAT.match(line, match.end())):
            return _Found(start, seat.end(), key, match[0], True)
        # "Anna B: red 2" and "Red Baron: red 2" open with a name.
        if opening and key.name not in SCORE_KEYS and rest[:1] in ("", " ", "\t"):
            return _Found(start, match.end(), key, match[0], False)
        if key.name in SCORE_KEYS and _starts_value(rest):
            return _Found(start, match.end(), key, match[0], False)
    return None


def _starts_value(rest: str) -> bool:
    word = _WORD.match(rest.lstrip())
    if word and fold(word[0]) in NONE_WORDS | LOCK_WORDS:
        return True
    rest = rest.lstrip()
    return bool(_VALUE_AHEAD.match(rest)) or not rest.strip(_EDGES) or rest.startswith((",", ";"))


def _later_keys(line: str, first: _Found | None) -> list[_Found]:
    """The further keys of a whole sheet on one line."""
    found: list[_Found] = []
    position = first.end if first else 0
    for word in _WORD.finditer(line, position):
        if word.start() >= position and (key := _key_at(line, word.start())):
            # "10 points" is a value.
            unit = KEYS.get(fold(key.word)) == KEYS["points"] and not key.spelled_out
            if not (unit and not re.match(r"\s*[0-9–—−-]", line[key.end :])):
                found.append(key)
                position = key.end
    if first and first.key.name in SCORE_KEYS:
        return found
    # In "Anna B: red 2 3", the B belongs to the name.
    while len(found) > 1 and len(found[0].word) == 1:
        if line[found[0].end : found[1].start].strip(_EDGES + "–—-"):
            break
        del found[0]
    return found if found and _ends_name(line, first, found) else []


def _ends_name(line: str, first: _Found | None, found: list[_Found]) -> bool:
    """A name may hold a color ("Mr Green 2"), so it takes more than one bare key to end it."""
    if found[1:] and any(key.key.name in (*ROW_KEYS, "penalties") for key in found):
        return True
    before, after = line[: found[0].start].rstrip(), line[found[0].end :]
    if not first:
        return before.endswith(":") and bool(after.strip(_EDGES))
    if any(key.spelled_out for key in found):
        return True
    numbers = len(re.findall("[0-9]+", after))
    set_off = before.endswith((",", ";")) or found[0].key.name not in ROW_KEYS
    return first.key.name == "player" and numbers >= (1 if set_off and found[0].word[1:] else 2)


def _player_before(text: str) -> Statement:
    """The name that opens a sheet on one line: `Ann: red 2 3, ...`."""
    name = text.strip(_EDGES + ":–—-")
    if looks_like_row(name) or ":" in name:
        raise not_a_statement(name)
    return name_statement(name)


def looks_like_row(line: str) -> bool:
    """A near-key followed by numbers, or bare numbers: never a title, and never a name."""
    line = _without_bullet(line)
    word = _WORDS.match(line)
    rest = line[word.end() :] if word else line
    if not _NUMBERS_ONLY.fullmatch(rest.lstrip(" :=")[:200]):
        return False
    numbers = re.findall("[0-9]+", rest)
    small = all(len(number) < 3 for number in numbers)
    return bool(word and near_key(word[0])) or (small and len(numbers) > 1)


def may_be_title(line: str) -> bool:
    line = _without_bullet(line)
    if looks_like_row(line):
        return False
    label, *rest = re.split(r"[:=]", line, maxsplit=1)
    if not rest or fold(label).startswith("qwixx"):
        return True
    # One word and a colon is a key, known or not.
    return len(label.split()) > 1 and not near_key(label, 0.8) and not looks_like_row(rest[0])


def may_be_name(line: str) -> str | None:
    """The name in a line that holds nothing else: "Ann", "*Ann*", "Ann:"."""
    name = _without_bullet(line).rstrip("*_: ")
    return name if re.fullmatch(r"[^\d:=]{1,40}", name) and len(name.split()) < 4 else None


def not_a_statement(line: str) -> InputError:
    line = _without_bullet(line)
    label, *rest = re.split(r"[:=]|\s(?:[-–—] )?(?=-?[0-9])", line, maxsplit=1)
    word = _WORD.match(line)
    if word and (key := key_of(word[0])) and key.name in SCORE_KEYS:
        return InputError(f'Cannot read {quote(line)}. Write it like "{word[0]}: 2".')
    if label.split()[1:] and not label.istitle() and not near_key(label) and word:
        return InputError(f'Cannot read {quote(line)}. If it is a remark, start it with "#".')
    total = re.fullmatch(r"\s*(-?[0-9]+)(\s*\(.*\))?", rest[0]) if word and rest else None
    if total and not near_key(label, 0.8):
        example = f"{label.strip()[:30]}: total {total[1][:6]}"
        may_be_a_row = not total[2] and 0 <= int(total[1][:6]) <= 16
        cause = unknown_key(label) if may_be_a_row else f"Cannot read {quote(line)}."
        advice = "" if may_be_a_row else ' A line "game:" above it starts another game.'
        return InputError(f'{cause} For a player\'s total, write "{example}".{advice}')
    if word and rest and (near_key(label) or (rest[0].strip() and not label.split()[1:])):
        return InputError(unknown_key(label))
    if not word and len(re.findall(r"[^\W\d]{3,}", line)) > 1:
        return InputError(f'Cannot read {quote(line)}. If it is a remark, start it with "#".')
    if not word and any(int(number) > 16 for number in re.findall("[0-9]{1,4}", line)):
        return InputError(f'{quote(line)} starts with no name. Write totals like "Ann 70, Bo 62".')
    example = f"player: {label.strip()[:30]}" if word else f"red: {line[:30]}"
    return InputError(
        f'{quote(line)} has no key. Write it like "{example}", or start a comment with "#".'
    )
