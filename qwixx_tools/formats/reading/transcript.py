"""The transcript: what a person types from paper sheets."""

from collections.abc import Iterable, Iterator

from qwixx_tools.errors import InputError, quote, where
from qwixx_tools.formats.reading.drafts import Draft, Origin, finish
from qwixx_tools.formats.reading.options import MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.formats.reading.statements import (
    INVISIBLE,
    Statement,
    may_be_title,
    not_a_statement,
    statements_in,
    without_comment,
)
from qwixx_tools.formats.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, unclear_g
from qwixx_tools.rules.sheet import Game


def read_transcript(lines: Iterable[str], origin: Origin, options: ReadOptions) -> list[Game]:
    reader = _Reader(origin, options)
    for number, line in _meaningful(lines):
        try:
            reader.read(line, number)
        except InputError as problem:
            raise problem.at(origin.file, number) from None
    reader.close()
    return finish(reader.games, reader.head, origin, options)


def _meaningful(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if not line.isascii():
            line = line.translate(INVISIBLE)
        if "#" in line:
            line = without_comment(line)
        if line := line.strip():
            yield number, line


class _Reader:
    def __init__(self, origin: Origin, options: ReadOptions) -> None:
        self.origin, self.options = origin, options
        self.head = Draft()
        self.games: list[Draft] = []
        self.sheet: Draft | None = None
        self.sheets = 0
        self.started = False  # titles stand only above the first statement
        self.maybe_title: tuple[Statement, int, str] | None = None
        self.first_g: int | None = None
        self.g_is_unclear = False

    def read(self, line: str, number: int) -> None:
        statements = statements_in(line)
        if statements is None:
            if self.started or not may_be_title(line):
                raise not_a_statement(line)
            self._note_title(line, number)
            return
        if not self.started and len(statements) == 1 and self._hold(statements[0], number, line):
            return
        for statement in statements:
            if self.maybe_title:
                self._settle_title(statement)
            self._apply(statement, number)

    def close(self) -> None:
        if self.maybe_title:
            self._settle_title(None)
        if self.g_is_unclear and self.first_g:
            raise unclear_g(self.origin.file, self.first_g)
        for game in self.games:
            self._check_names_come_first(game)

    def _hold(self, statement: Statement, number: int, line: str) -> bool:
        """ "Game night" and "Player scores" may be titles. What follows them decides."""
        if statement.spelled_out or statement.key.name not in ("game", "player"):
            return False
        if self.maybe_title:
            return False
        self.maybe_title = statement, number, line
        return True

    def _settle_title(self, following: Statement | None) -> None:
        assert self.maybe_title
        (statement, number, line), self.maybe_title = self.maybe_title, None
        if following and self._is_title(statement, following):
            self._note_title(line, number)
        else:
            self._apply(statement, number)

    @staticmethod
    def _is_title(held: Statement, following: Statement) -> bool:
        if following.key.name in SCORE_KEYS:
            return False
        # Someone who types "edition:" would also have typed "game:".
        return following.spelled_out or following.key.name in ("game", held.key.name)

    def _note_title(self, line: str, number: int) -> None:
        self.options.note(f"{where(self.origin.file, number)}: took {quote(line)} as a title.")

    def _apply(self, statement: Statement, number: int) -> None:
        (key, g_is_unclear), value, word, _ = statement
        self.started = True
        if g_is_unclear:
            self.g_is_unclear = True
        elif key == "green" and not self.first_g and word.strip(" *-•").lower() == "g":
            self.first_g = number

        draft = self.sheet
        if key == "game":
            draft, self.sheet = Draft(number), None
            self.games.append(draft)
        elif key == "player" or (draft is None and key not in SETTING_KEYS):
            draft = self._start_sheet(number)
        elif draft is None:
            draft = self.games[-1] if self.games else self.head
        if key in draft.values:
            raise InputError(
                f"{key} is given twice, here and on line {draft.lines[key]}. Remove one, or start"
                ' the next sheet with "player:" or the next game with "game:".'
            )
        draft.values[key] = value
        draft.lines[key] = number

    def _start_sheet(self, number: int) -> Draft:
        self.sheets += 1
        if self.sheets > MOST_SHEETS:
            raise too_many_sheets(self.origin.file)
        if not self.games:
            self.games.append(Draft(number))
        self.sheet = Draft(number)
        self.games[-1].sheets.append(self.sheet)
        return self.sheet

    def _check_names_come_first(self, game: Draft) -> None:
        """Names typed under their rows would each take the next player's crosses."""
        if len(game.sheets) > 1 and "player" not in game.sheets[0].values:
            last = game.sheets[-1]
            if not any(last.values.get(key) for key in SCORE_KEYS):
                problem = "Rows come before the first name, and this last name has none."
                remedy = 'Put each "player:" above its rows.'
                raise InputError(f"{problem} {remedy}", self.origin.file, last.line)
