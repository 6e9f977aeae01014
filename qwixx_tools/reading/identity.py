"""Which event, round and table a game is of. Where a file does not state that, its name may."""

import re
from collections.abc import Mapping

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.vocabulary import is_word, says, words_in
from qwixx_tools.text import tidy

IDENTITY_KEYS = ("id", "event", "round", "table")

_TABLE = re.compile(
    r"\b(?:table|tisch|tafel|mesa)(?: ?(?:no|nr)\b\.?)? ?#?((?<= )[^,;/()]+|\d+)", re.IGNORECASE
)


def identity_in(values: Mapping[str, str]) -> dict[str, str]:
    stated = {key: tidy(values[key]) for key in IDENTITY_KEYS if values.get(key)}
    if stated.keys() & {"round", "table"}:
        return stated
    return _in_name(values.get("game", "")) | stated


def parse_round(text: str) -> int | None:
    if text and not re.fullmatch("[0-9]{1,6}", text):
        raise InputError(Problem("bad_round", text=text))
    return int(text) if text else None


def _in_name(name: str) -> dict[str, str]:
    """As "Game 2" and "Friday, round 2, table 1" say it."""
    if name.isdecimal():
        return {"round": name} if len(name) < 3 and name.isascii() else {}
    found, rest = {}, _TABLE.sub("", name, count=1)
    words = [word for word in words_in(rest) if not is_word(word, "game", "ordinal")]
    numbers = re.findall("[0-9]+", rest)
    # "Photo 2" and "6 March" count no rounds.
    if len(numbers) == 1 and len(numbers[0]) < 3 and (says(rest, "game") or not words):
        found["round"] = numbers.pop()
    if table := _TABLE.search(name):
        found["table"] = table[1].strip()
        if words or numbers:
            found["event"] = " ".join([*words, *numbers]).capitalize()
    return found
