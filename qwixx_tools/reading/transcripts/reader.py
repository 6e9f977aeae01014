"""A transcript: each line has a key, or is a heading, a name with its numbers, or a remark."""

import re
from collections.abc import Iterator, Sequence

from qwixx_tools.preview import Part
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.identity import IDENTITY_KEYS
from qwixx_tools.reading.options import MOST_SHEETS, too_many_sheets
from qwixx_tools.reading.questions import Account
from qwixx_tools.reading.transcripts.statements import (
    INVISIBLE,
    Statement,
    plain_statement,
    quoted_name,
    without_comment,
)
from qwixx_tools.reading.values import as_penalty_points
from qwixx_tools.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, makes_g_unclear, says_points
from qwixx_tools.words.doubts import DOUBT, MISSING, UNSURE, doubts_in, spots_in

_IDENTITY = re.compile(rf'\s*({"|".join(IDENTITY_KEYS)}):\s*(?:"(.*)"|(.*?))\s*', re.IGNORECASE)


class Transcript:
    """Reads the lines that have a plain key, and hands the others to `loose_lines`."""

    def __init__(self, lines: Sequence[str], account: Account) -> None:
        self.lines, self.account = lines, account
        self.head, self.games = Draft(), list[Draft]()
        self.roles: dict[int, str] = {}  # of the lines that have no plain key
        self.sheet: Draft | None = None
        self.after_gap = self.has_loose_lines = False
        self.heading = ""  # the words above the next sheet
        self.day = ""  # of the latest heading that has one
        self._sheets = 0
        self._trailing: list[tuple[int, str, bool]] = []  # settings typed under a sheet's rows
        self._first_g: int | None = None
        self._g_is_unclear = False

    def read(self) -> None:
        self.account.explained.append(self._parts())
        has_settings = bool(self.account.settings.all)
        for number, text in enumerate(self.lines, 1):
            if has_settings and text and self.account.settings.ignores(None, f"line {number}"):
                self.roles[number] = ""
                self.account.leave_out(f"line {number}", text, "ignored")
                continue
            try:
                self._read_line(number, text if text.isascii() else text.translate(INVISIBLE))
            except InputError as error:
                raise error.at(self.account.file, number) from None
        if self._g_is_unclear and self._first_g:
            raise InputError(Problem("unclear_g"), self.account.file, self._first_g)
        for game in self.games:
            self._check_names_come_first(game)
            name = game.values.get("game", "")
            if not game.sheets and re.search(r"[^\W\d]\W+[0-9]{2,3}\b.*[^\W\d]\W+[0-9]", name):
                raise InputError(Problem("unread_line", text=name), self.account.file, game.line)

    def _read_line(self, number: int, text: str) -> None:
        if self.sheet is None and self._read_identity(number, text):
            return
        statement = quoted_name(text) if '"' in text else None
        if "#" in text and not statement:
            if text.lstrip().startswith("#"):
                self._read_comment(number, text.strip())
                return
            text = without_comment(text)
        if not (text := text.strip()):
            self.after_gap = True
            return
        statement = statement or plain_statement(text)
        if statement and not self._may_be_a_total(statement):
            self.state([statement], number)
        else:
            from qwixx_tools.reading.transcripts.loose_lines import LooseLine

            self.has_loose_lines = True
            self.roles[number] = LooseLine(self, number, text).read()

    def _read_identity(self, number: int, text: str) -> bool:
        """Only right under `game:`. Anywhere else, `round: 2` starts a game."""
        match = _IDENTITY.fullmatch(text)
        if not (match and self.games and "game" in self.games[-1].lines):
            return False
        game, key = self.games[-1], match[1].lower()
        value = match[3] if match[2] is None else match[2]
        if key in game.lines or (key == "round" and not value.isdecimal()):
            return False
        game.values[key], game.lines[key], self.roles[number] = value, number, key
        return True

    def _may_be_a_total(self, statement: Statement) -> bool:
        """Among names with their totals, even "Total: 132" and "Ronda: 81" are not keys."""
        if self.sheet is not None and self.sheet.place:
            return True
        return statement.key == "game" and statement.word.lower() != "game"

    def _read_comment(self, number: int, text: str) -> None:
        self.roles[number] = "comment"
        if text.startswith(f"# {UNSURE}") and self.sheet:
            self.sheet.unsure = spots_in(text)
        elif text.startswith(f'# {DOUBT} {{"code"') and self.games:
            self.games[-1].doubts += doubts_in(text.removeprefix(f"# {DOUBT}"))
        elif (missing := re.fullmatch(f"# {MISSING} ([0-9]{{1,2}})", text)) and self.games:
            self.games[-1].missing = int(missing[1])
        elif re.fullmatch(r"#+ .{1,40}", text) and (self.sheet is None or self.sheet.place):
            # In Markdown, it heads the totals under it.
            self.heading, self.after_gap = text.lstrip("# "), True

    def state(self, statements: Sequence[Statement], number: int) -> None:
        key = statements[0].key
        if key in SETTING_KEYS and len(statements) == 1:
            if self.sheet and any(name in self.sheet.lines for name in SCORE_KEYS):
                self._trailing.append((number, key, self.after_gap))
        elif self._trailing:
            if key in ("game", "player"):
                self._check_trailing(key)
            self._trailing = []
        for statement in statements:
            self._apply(statement, number)
        self.after_gap = False

    def _apply(self, statement: Statement, number: int) -> None:
        key, value, word, _ = statement
        if makes_g_unclear(word):
            self._g_is_unclear = True
        elif key == "green" and not self._first_g and word.strip(" *-•").lower() == "g":
            self._first_g = number
        draft = self.sheet
        if key == "game":
            draft = self.start_game(number)
        elif key == "player" or (draft is None and key not in SETTING_KEYS):
            draft = self.start_sheet(number)
        elif draft is None:
            draft = self.games[-1] if self.games else self.head
        if key in draft.lines:
            raise InputError(Problem("key_twice", key=key, line=draft.lines[key]))
        if key == "penalties" and says_points(word):
            draft.give(key, as_penalty_points(value))
        else:
            draft.values[key] = value
        draft.lines[key] = number

    def start_game(self, number: int) -> Draft:
        game, self.sheet, self.heading = Draft(number), None, ""
        if self.day:
            game.values["date"] = self.day
        self.games.append(game)
        return game

    def start_sheet(self, number: int) -> Draft:
        self._sheets += 1
        if self._sheets > MOST_SHEETS:
            raise too_many_sheets(self.account.file)
        if not self.games:
            self.games.append(Draft(number))
        self.sheet = Draft(number)
        self.sheet.after_gap, self.after_gap = self.after_gap, False
        self.games[-1].sheets.append(self.sheet)
        return self.sheet

    def _check_trailing(self, next_key: str) -> None:
        """A date typed on top of the next game would silently go to the sheet before."""
        gap_above, gap_below = False, self.after_gap
        for number, setting, after_gap in self._trailing:
            gap_above = gap_above or after_gap
            given_before = setting in self.head.values or setting in self.games[-1].values
            values = {"key": setting, "line": number}
            values["owner"] = next_key if setting == "edition" else "game"
            if (gap_above and not gap_below) or (given_before and setting == "date"):
                raise InputError(Problem("whose_setting", **values))
            if given_before and (gap_above or not gap_below):
                note = Problem("setting_went_up", **values).at(self.account.file, number)
                self.account.notes.append(note)

    def _check_names_come_first(self, game: Draft) -> None:
        """Names typed under their rows would each take the next player's crosses."""
        if len(game.sheets) > 1 and "player" not in game.sheets[0].values:
            last = game.sheets[-1]
            if not last.typed and not any(last.values.get(key) for key in SCORE_KEYS):
                raise InputError(Problem("names_under_rows"), self.account.file, last.line)

    def _parts(self) -> Iterator[Part]:
        for number, text in enumerate(self.lines, 1):
            statement = quoted_name(text) or plain_statement(without_comment(text).strip())
            role = self.roles.get(number, statement.key if statement else "")
            if role:
                yield Part(f"line {number}", text.strip(), role)
