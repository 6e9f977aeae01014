"""One line of a transcript, with all that it could mean when taken alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.derived import may_be_total
from qwixx_tools.reading.editions_named import editions_in
from qwixx_tools.reading.labels import label_of, names_a_game
from qwixx_tools.reading.names import Pair, is_like_a_name, pairs_in, person_in, without_rank
from qwixx_tools.reading.plans import Role
from qwixx_tools.reading.transcripts.chat import message_in, speaks_of_oneself
from qwixx_tools.reading.transcripts.statements import Statement, name_statement, statements_in
from qwixx_tools.reading.vocabulary import KEYS, SCORE_KEYS, SETTING_KEYS, key_of
from qwixx_tools.rules.boxes import COLORS

# "Game 1: Ann 70, Bo 62", and "second game Ann 70, Bo 62".
_HEADED = (
    re.compile(r"(.{1,80}?)(?::(?![0-9])| [–—-] )\s*(.+)"),
    re.compile(r"(\w+ (?:game|round|Spiel|Runde|spel|partie|partida)) ([A-ZÀ-Þ].+)"),
    re.compile(r"([0-9]{1,2}/[0-9]{1,2}(?:/[0-9]{2,4})?) ([A-ZÀ-Þ].+)"),
    re.compile(r"([a-zß-ÿ ]{1,30}[0-9]{0,2}) ([A-ZÀ-Þ].+)"),
)
_PENALTY_MARKS = re.compile(r"(?:[❌✗✖xX]\ufe0f? ?){1,6}|[-−–](?:5|10|15|20)")
_NUMBERS = re.compile(
    r"([^\W\d_][^\d:=]{0,40}?)[\s:=]+([0-9]{1,3}(?:[\s,;+/=−-]+[0-9]{1,3}){3,5})\.?"
)


@dataclass(slots=True)
class TextLine:
    number: int
    text: str
    after_gap: bool
    statements: Sequence[Statement] = ()
    pairs: Sequence[Pair] = ()  # names with a total
    heading: str = ""  # starts a game, with whatever else the line holds
    sender: str = ""
    error: InputError | None = None  # why it is no statement
    role: Role = "score"
    doubt: Problem | None = None
    missing: int = 0  # sheets of its game

    @property
    def key(self) -> str | None:
        return self.statements[0].key.name if self.statements else None

    @property
    def has_score(self) -> bool:
        scores = (each for each in self.statements if each.key.name in SCORE_KEYS and each.value)
        return bool(self.pairs) or any(scores)

    @property
    def has_unkeyed_rows(self) -> bool:
        return len(self.statements) > len(COLORS) and not self.statements[1].word

    @property
    def has_bare_name(self) -> bool:
        """A name without "player:" before it."""
        if self.statements:
            return self.key == "player" and not self.statements[0].word
        return bool(self.pairs)


def parsed(number: int, text: str, after_gap: bool) -> TextLine:
    sender, message = message_in(text)
    line = _alone(TextLine(number, message, after_gap, sender=sender))
    names = [pair.name for pair in line.pairs if not key_of(pair.name)]
    names += [line.statements[0].value] if line.key == "player" else []
    if not sender or line.heading or (names and all(map(_is_somebody_else, names))):
        return line
    # Then it is the sender's own score, or just talk.
    own = _alone(TextLine(number, f"{sender}: {message}", after_gap, sender=sender))
    if own.has_score and (own.key == "player" or [pair.name for pair in own.pairs] == [sender]):
        return own
    talk = TextLine(number, message, after_gap, sender=sender, error=line.error)
    numbers = re.findall(r"-?[0-9]+(?:[:.,/][0-9]+)?", message)
    is_claim = speaks_of_oneself(message) or len(message.split()) < 4
    if is_claim and len(numbers) == 1 and numbers[0].isdigit() and 12 < int(numbers[0][:9]) < 300:
        words = re.sub("[0-9]+", "", message)
        is_plain = label_of(words).key == "total"
        verb = "" if is_plain else "wrote" if speaks_of_oneself(message) else words
        talk.pairs = [Pair(sender, int(numbers[0]), is_plain, ":", verb)]
    return talk


def sheet_in_numbers(text: str) -> list[Statement] | None:
    """As in "Ann 4 3 8 7 2": the four rows, then perhaps the penalties and the total."""
    match = _NUMBERS.fullmatch(without_rank(text))
    if not match or key_of(match[1]) or not is_like_a_name(name := match[1].strip(" *-–")):
        return None
    numbers = re.findall(r"(?:(?<=[\s,;0-9])[-−] ?)?[0-9]+", match[2])
    rows, rest = numbers[: len(COLORS)], numbers[len(COLORS) :]
    if not all(map(str.isdigit, rows)):
        return None
    only_total = len(rest) == 1 and ("=" in match[2] or (rest[0].isdigit() and int(rest[0]) > 20))
    keys = (*COLORS, *["penalties"] * (not only_total), "total")
    values = zip(keys, numbers, strict=False)
    return [name_statement(name), *(Statement(KEYS[key], text, "", True) for key, text in values)]


def _is_somebody_else(name: str) -> bool:
    return not name[:1].islower() and not speaks_of_oneself(name)


def _alone(line: TextLine) -> TextLine:
    if _PENALTY_MARKS.fullmatch(line.text):
        line.statements = [Statement(KEYS["penalties"], line.text, "", False)]
        return line
    for pattern in _HEADED:
        headed = pattern.fullmatch(line.text)
        if headed and (pairs := _entries_under(*headed.groups())):
            line.heading, line.pairs = headed[1].strip("*_ "), pairs
            return line
    try:
        statements = statements_in(line.text)
    except InputError as error:
        statements, line.error = None, error
    pairs = _people_in(line.text)
    if pairs[1:] and not (statements and any(key_of(pair.name) for pair in pairs)):
        statements = None
    # One key and a number stays both for now: "Ronda 70" may be a game or a player.
    line.pairs = pairs if not statements or not (statements[1:] or pairs[1:]) else ()
    line.statements = statements or _edition_stated(line.text)
    if statements == [] and not line.pairs:
        line.role = "title"  # a rule, or an ornament
    return line


def _people_in(text: str) -> list[Pair]:
    people = [person_in(pair) for pair in pairs_in(text)]
    is_mixed = len({person.name.islower() for person in people if person}) > 1
    # "Minutes 19 January 2024"
    is_dated = people[1:] and any(person and person.total > 1000 for person in people[-1:])
    return list(filter(None, people)) if all(people) and not (is_mixed or is_dated) else []


def _entries_under(label: str, rest: str) -> list[Pair]:
    pairs, key = _people_in(rest), key_of(label)
    if not all(may_be_total(pair.total) for pair in pairs) or (
        key and key.name in ("player", *SETTING_KEYS)
    ):
        return []
    if pairs[1:]:
        is_entry = bool(pairs_in(label)) and not names_a_game(label)
        keys = [key_of(pair.name) for pair in pairs]
        rows = [
            pair for pair, key in zip(pairs, keys, strict=True) if key and key.name in SCORE_KEYS
        ]
        is_sheet = all(keys) or any(pair.name.islower() for pair in rows) or rows[1:]
        return [] if is_entry or is_sheet else pairs
    is_numbered = names_a_game(label) and not label.isdigit()
    return pairs if is_numbered and pairs and pairs[0].is_keyed else []


def _edition_stated(text: str) -> list[Statement]:
    """Under any word: "Version: Longo"."""
    word, colon, value = text.partition(":")
    names = editions_in(value.strip()) if colon and " " not in word else ()
    is_other = len(names) == 1 and "qwixx" not in (value.strip().lower(), word.lower())
    return [Statement(KEYS["edition"], names[0], word, True)] if is_other else []
