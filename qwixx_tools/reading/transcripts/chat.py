"""What a chat does to a line, put back into a transcript's own words."""

import re

from qwixx_tools.problems import InputError
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.text import quote

_TIME = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[APap]\.? ?[Mm]\.?)?"
_STAMP = re.compile(
    rf"\[[0-9][0-9:./, APMapm-]{{3,30}}\]\s*|[0-9][0-9./-]{{5,9}},? {_TIME} - "
    r"|[0-9]{1,2}:[0-9]{2} (?:- )?(?=[^:]+: )"
)
# Some chats put the sender and the time on a line of their own.
_SENDER_LINE = re.compile(rf"([^0-9\[]+?)(?:, \[[0-9:./, APM-]+\]| [—-] [^—]*{_TIME}|  +{_TIME})")
_OF_ONESELF = re.compile(
    r"\b(?:i|my|me|mine|ich|meine?|ik|mijn|je|j|moi|mon|yo|mi)\b", re.IGNORECASE
)
_EMOJI = {"red": "🔴🟥❤", "yellow": "🟡🟨💛", "green": "🟢🟩💚", "blue": "🔵🟦💙"}
_COLOR_OF = {emoji: color for color, emojis in _EMOJI.items() for emoji in emojis}
_EMOJI_KEY = re.compile(rf"([{''.join(_COLOR_OF)}])\ufe0f?(?=\s*[:=]?\s*([0-9]|[^\W\d_]+))")
_COUNT_FIRST = re.compile(
    r"(^[-*•]?\s*|[,;/]\s+)?\b([0-9]+|no|none|keine|geen) +([^\W\d_]+(?: [^\W\d_]+)?)"
    r"(?=\s*(?:[,;/.!]|$))",
    re.IGNORECASE,
)


def message_in(line: str) -> tuple[str, str]:
    """The sender, if it is a line of a chat, and what they wrote."""
    if header := _SENDER_LINE.fullmatch(line):
        return "", header[1]
    if not (stamp := _STAMP.match(line)):
        return "", line
    sender, colon, text = line[stamp.end() :].partition(": ")
    is_keyed = bool(sender[1:]) and key_of(sender) is not None and sender.islower()
    return (sender, text) if colon and not is_keyed else ("", line[stamp.end() :])


def speaks_of_oneself(text: str) -> bool:
    return bool(_OF_ONESELF.search(text))


def in_plain_words(line: str) -> str:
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
