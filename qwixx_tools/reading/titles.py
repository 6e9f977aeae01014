"""Lines without a key: titles above the sheets, and bare names above their rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from qwixx_tools.problems import Note, sentence
from qwixx_tools.reading.statements import (
    Statement,
    may_be_name,
    may_be_title,
    not_a_statement,
)
from qwixx_tools.reading.vocabulary import KEYS, SCORE_KEYS, SETTING_KEYS
from qwixx_tools.text import quote, where

_MOST_TITLES = 200


class Parsed(NamedTuple):
    number: int
    text: str
    after_gap: bool
    statements: list[Statement] | None  # None where the line has no key


def keyed_lines(lines: Iterable[Parsed], file: str | None, note: Note) -> Iterator[Parsed]:
    """The lines that state something. Titles get a note, and other lines an error."""
    lines = iter(lines)
    head = _through_first_score(lines)
    body: Iterable[Parsed] = lines
    if len(head) > 1 and _heads_rows(head[-2], head[-1]):
        # One such line may be a title, but when the next sheet has one too, they are names.
        named = _with_bare_names([*head[-2:], *lines])
        head, body = head[:-2] + named[:2], named[2:]
    titles = _count_titles(head)
    for line in head[:titles]:
        note(sentence(f"{where(file, line.number)}: took {quote(line.text)} as a title."))
    for line in chain(head[titles:], body):
        if line.statements is None:
            raise not_a_statement(line.text).at(file, line.number)
        if line.statements[0].key.name == "player" and _lists_players(line.statements):
            note(sentence(f"{where(file, line.number)}: passed over {quote(line.text)}."))
        else:
            yield line


def _through_first_score(lines: Iterator[Parsed]) -> list[Parsed]:
    head = []
    for line in islice(lines, _MOST_TITLES):
        head.append(line)
        if any(each.key.name in SCORE_KEYS and each.value for each in line.statements or ()):
            break
    return head


def _heads_rows(line: Parsed, following: Parsed) -> bool:
    if line.statements is not None or not following.statements or following.after_gap:
        return False
    return following.statements[0].key.name in SCORE_KEYS and bool(may_be_name(line.text))


def _with_bare_names(lines: list[Parsed]) -> list[Parsed]:
    heads = [n for n in range(len(lines) - 1) if _heads_rows(lines[n], lines[n + 1])]
    # A stray word inside a sheet must not split it: the next sheet starts like the first.
    heads = [
        n for n in heads if not n or lines[n].after_gap or _key(lines[n + 1]) == _key(lines[1])
    ]
    for n in heads if heads[1:] else ():
        name = Statement(KEYS["player"], may_be_name(lines[n].text) or "", "player", True)
        lines[n] = lines[n]._replace(statements=[name])
    return lines


def _key(line: Parsed) -> str | None:
    return line.statements[0].key.name if line.statements else None


def _count_titles(head: list[Parsed]) -> int:
    for count, line in enumerate(head):
        if line.statements is None:
            is_title = may_be_title(line.text)
        else:
            later = (each for after in head[count + 1 :] for each in after.statements or ())
            is_title = not line.statements[1:] and _only_sounds_keyed(line.statements[0], later)
        if not is_title:
            return count
    return len(head)


def _only_sounds_keyed(statement: Statement, later: Iterable[Statement]) -> bool:
    """ "Game night", "Player scores" and "Score" may be titles. What follows them decides."""
    key = statement.key.name
    following = next((each for each in later if each.key.name not in SETTING_KEYS), None)
    if statement.spelled_out or not following or following.key.name in SCORE_KEYS:
        return False
    if key == "total":
        return not statement.value
    if key not in ("game", "player") or re.match(r"#?[0-9]{1,3}\b", statement.value):
        return False
    # Someone who types "player:" would also have typed "game:".
    return following.spelled_out or following.key.name in ("game", key)


def _lists_players(statements: list[Statement]) -> bool:
    """ "Players: Ann, Bo" says who is there, and starts nobody's sheet."""
    _, value, word, _ = statements[0]
    plural = "players" in word.lower() and not statements[1:]
    return plural and bool(re.search(r"[,;&]| and |^[0-9]*$", value))
