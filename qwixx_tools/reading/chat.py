"""What a chat does to a line, put back into a transcript's own words."""

import re

from qwixx_tools.problems import InputError
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.text import quote

_STAMP = re.compile(
    r"\[[0-9][0-9:./, APM-]{3,30}\]\s*|[0-9][0-9./-]{5,9},? [0-9]+:[0-9]+(?: ?[APap][Mm])? - "
)
_EMOJI = {"red": "🔴🟥❤", "yellow": "🟡🟨💛", "green": "🟢🟩💚", "blue": "🔵🟦💙"}
_COLOR_OF = {emoji: color for color, emojis in _EMOJI.items() for emoji in emojis}
_EMOJI_KEY = re.compile(rf"([{''.join(_COLOR_OF)}])\ufe0f?(?=\s*[:=]?\s*([0-9]|[^\W\d_]+))")
_COUNT_FIRST = re.compile(
    r"(^[-*•]?\s*|[,;/]\s+)?\b([0-9]+|no|none|keine|geen) +([^\W\d_]+(?: [^\W\d_]+)?)"
    r"(?=\s*(?:[,;/.!]|$))",
    re.IGNORECASE,
)


def in_plain_words(line: str) -> str:
    line = line[stamp.end() :] if (stamp := _STAMP.match(line)) else line
    if not line.isascii():
        line = _EMOJI_KEY.sub(_color_key, line)
    return _COUNT_FIRST.sub(_key_first, line)


def _color_key(match: re.Match[str]) -> str:
    """An emoji stands for its row, unless it only adorns the row's name: "red 🔴 2 3"."""
    color, before = _COLOR_OF[match[1]], match.string[: match.start()].split()[-1:]
    if any((key := key_of(word)) and key.name == color for word in (*before, match[2])):
        return " "
    return f" {color} " if match[2].isdigit() else match[0]


def _key_first(match: re.Match[str]) -> str:
    """In "blue 12, 2 penalties", the 2 is no box of the blue row."""
    opening, count, word = match.groups()
    key = key_of(word)
    if not key or key.name != "penalties":
        return match[0]
    if opening is None:
        raise InputError(
            f'In {quote(match[0])}, the {count} may belong to the row before. Write "{word}:"'
            " and then how many."
        )
    return f"{opening}{word}: {count if count.isdigit() else 0}"
