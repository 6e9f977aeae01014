"""The transcript: what a person types from paper sheets."""

from collections.abc import Iterable, Iterator

from qwixx_tools.problems import InputError, Note, sentence
from qwixx_tools.reading.drafts import Draft, Origin, finish
from qwixx_tools.reading.options import MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.reading.statements import (
    INVISIBLE,
    Statement,
    quoted_name,
    statements_in,
    without_comment,
)
from qwixx_tools.reading.titles import Parsed, keyed_lines
from qwixx_tools.reading.values import as_penalty_points
from qwixx_tools.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, says_points, unclear_g
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import where
from qwixx_tools.words.doubts import UNSURE


def read_transcript(lines: Iterable[str], origin: Origin, options: ReadOptions) -> list[Game]:
    reader = _Reader(origin, options.note)
    for line in keyed_lines(_parsed(lines, origin.file, options.note), origin.file, options.note):
        try:
            reader.read(line)
        except InputError as problem:
            raise problem.at(origin.file, line.number) from None
    reader.close()
    return finish(reader.games, reader.head, origin, options)


def _parsed(lines: Iterable[str], file: str | None, note: Note) -> Iterator[Parsed]:
    after_gap = False
    for number, line in enumerate(lines, 1):
        if not line.isascii():
            line = line.translate(INVISIBLE)
        if '"' in line and (statement := quoted_name(line)):
            yield Parsed(number, line, after_gap, [statement])
            after_gap = False
            continue
        if "#" in line:
            if line.startswith(f"# {UNSURE}"):
                remedy = "Check those boxes against the paper, then delete this comment."
                note(sentence(f"{where(file, number)}: a photo left this sheet in doubt. {remedy}"))
            if not (line := without_comment(line)):
                continue
        line = line.strip()
        try:
            statements = statements_in(line) if line else []
        except InputError as problem:
            raise problem.at(file, number) from None
        if statements != []:
            yield Parsed(number, line, after_gap, statements)
        after_gap = statements == []


class _Reader:
    def __init__(self, origin: Origin, note: Note) -> None:
        self.origin, self.note = origin, note
        self.head = Draft()
        self.games: list[Draft] = []
        self.sheet: Draft | None = None
        self.sheets = 0
        self.trailing: list[Parsed] = []  # the settings typed since the sheet's last row
        self.first_g: int | None = None
        self.g_is_unclear = False

    def read(self, line: Parsed) -> None:
        assert line.statements
        key = line.statements[0].key.name
        if key in SETTING_KEYS and not line.statements[1:]:
            if self.sheet and any(name in self.sheet.values for name in SCORE_KEYS):
                self.trailing.append(line)
        elif self.trailing:
            if key in ("game", "player"):
                self._check_trailing(key, line.after_gap)
            self.trailing = []
        for statement in line.statements:
            self._apply(statement, line.number)

    def close(self) -> None:
        if self.g_is_unclear and self.first_g:
            raise unclear_g(self.origin.file, self.first_g)
        for game in self.games:
            self._check_names_come_first(game)

    def _check_trailing(self, next_key: str, gap_below: bool) -> None:
        """A date typed on top of the next game would silently go to the sheet before."""
        gap_above = False
        for line in self.trailing:
            assert line.statements
            setting, gap_above = line.statements[0].key.name, gap_above or line.after_gap
            given_before = setting in self.head.values or setting in self.games[-1].values
            owner = next_key if setting == "edition" else "game"
            remedy = f'Put it under the "{owner}:" that it is for.'
            if (gap_above and not gap_below) or (given_before and setting == "date"):
                raise InputError(
                    f'The "{setting}:" on line {line.number} may belong to the sheet above it or'
                    f" to what follows. {remedy}"
                )
            if given_before and (gap_above or not gap_below):
                place = where(self.origin.file, line.number)
                self.note(
                    sentence(f'{place}: took this "{setting}:" for the sheet above it. {remedy}')
                )

    def _apply(self, statement: Statement, number: int) -> None:
        (key, g_is_unclear), value, word, _ = statement
        if g_is_unclear:
            self.g_is_unclear = True
        elif key == "green" and not self.first_g and word.strip(" *-•").lower() == "g":
            self.first_g = number
        if key == "penalties" and says_points(word):
            value = as_penalty_points(value)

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
