"""The transcript: what a person types from paper sheets."""

from collections.abc import Iterable, Iterator

from qwixx_tools.errors import InputError, where
from qwixx_tools.formats.files import Note
from qwixx_tools.formats.reading.drafts import Draft, Origin, finish
from qwixx_tools.formats.reading.options import MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.formats.reading.statements import (
    INVISIBLE,
    Statement,
    quoted_name,
    statements_in,
    without_comment,
)
from qwixx_tools.formats.reading.titles import Parsed, keyed_lines
from qwixx_tools.formats.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, UNSURE, unclear_g
from qwixx_tools.rules.sheet import Game


def read_transcript(lines: Iterable[str], origin: Origin, options: ReadOptions) -> list[Game]:
    reader = _Reader(origin)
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
                note(f"{where(file, number)}: a photo left this sheet in doubt. {remedy}")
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
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.head = Draft()
        self.games: list[Draft] = []
        self.sheet: Draft | None = None
        self.sheets = 0
        self.adrift: tuple[str, int] | None = None  # a setting set apart from the rows above it
        self.first_g: int | None = None
        self.g_is_unclear = False

    def read(self, line: Parsed) -> None:
        assert line.statements
        if line.after_gap or self.adrift:
            self._check_settings_stay_close(line.statements[0].key.name, line)
        for statement in line.statements:
            self._apply(statement, line.number)

    def close(self) -> None:
        if self.g_is_unclear and self.first_g:
            raise unclear_g(self.origin.file, self.first_g)
        for game in self.games:
            self._check_names_come_first(game)

    def _check_settings_stay_close(self, key: str, line: Parsed) -> None:
        """A date typed on top of the next game would silently go to the sheet before."""
        if line.after_gap:
            under_rows = self.sheet and any(name in self.sheet.values for name in SCORE_KEYS)
            self.adrift = (key, line.number) if under_rows and key in SETTING_KEYS else None
        elif self.adrift and key in ("game", "player"):
            setting, number = self.adrift
            owner = key if setting == "edition" else "game"
            raise InputError(
                f'The "{setting}:" on line {number} may belong to the sheet above it or to what'
                f' follows. Put it under the "{owner}:" that it is for.'
            )
        elif key not in SETTING_KEYS:
            self.adrift = None

    def _apply(self, statement: Statement, number: int) -> None:
        (key, g_is_unclear), value, word, _ = statement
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
