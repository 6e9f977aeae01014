"""A line of a transcript that is more, or less, than one key and its value."""

import re
from collections.abc import Sequence

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import date_in, day_of, without_dates
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import mentions_qwixx, names_a_game
from qwixx_tools.reading.questions import Title, about_left_out, asking
from qwixx_tools.reading.transcripts.reader import Transcript
from qwixx_tools.reading.transcripts.statements import (
    INVISIBLE,
    Statement,
    is_a_misspelled_key,
    name_statement,
    not_a_statement,
    statements_in,
)
from qwixx_tools.reading.transcripts.totals import Total, heading_in, sheet_in, totals_in
from qwixx_tools.reading.vocabulary import SCORE_KEYS, is_word, key_of, says
from qwixx_tools.rules.boxes import COLORS

_TIME = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[APap]\.? ?[Mm]\.?)?"
_CHAT_STAMP = re.compile(
    rf"^\[[0-9][0-9:./, APMapm-]{{3,30}}\]\s*|^[0-9][0-9./-]{{5,9}},? {_TIME} - "
)
_ORNAMENTS = " \t*_#:,-–—=•>"
_WORST_TOTAL = 20  # below zero, of four penalties


class LooseLine:
    def __init__(self, transcript: Transcript, number: int, text: str) -> None:
        self.transcript, self.account = transcript, transcript.account
        self.number, self.text, self.place = number, text, f"line {number}"
        above = transcript.sheet
        self.is_under_keys = above is not None and not above.place
        self.is_under_totals = above is not None and bool(above.place)

    def read(self) -> str:
        """Returns its role."""
        text = self.text = _CHAT_STAMP.sub("", typed := self.text)
        statements = statements_in(text) if self.is_under_keys else _statements_if_any(text)
        if text != typed and not statements:
            return self._leave_out("chat")  # of which only sheets with their keys are read
        may_be_heading = [one.key for one in statements] in ([], ["game"], ["total"])
        if may_be_heading and not self._is_a_player_called_so() and (found := heading_in(text)):
            return self._read_heading(*found)
        totals = totals_in(text)
        if totals and (not statements or self._stands_where_names_do(statements[0])):
            return self._read_totals(totals)
        if statements and not self._is_a_remark(statements):
            return self._read_statements(statements)
        is_among_rows = self._has_rows_below(self.number) or (
            self.is_under_keys and not self.transcript.after_gap
        )
        if not is_among_rows and not is_a_misspelled_key(text) and (values := sheet_in(text)):
            self._start_sheet(values.pop("player")).values.update(values)
            return "name and rows"
        return self._read_words()

    # What stands around it

    def _line_below(self, number: int) -> str:
        lines = self.transcript.lines[number : number + 5]
        below = (line.translate(INVISIBLE).strip() for line in lines)
        return next((line for line in below if line and not line.startswith("#")), "")

    def _has_rows_below(self, number: int) -> bool:
        below = self._line_below(number)
        return bool(re.search("[0-9:]", below)) and _first_key(below) in (*SCORE_KEYS, "edition")

    def _is_a_player_called_so(self) -> bool:
        """As "Ronda 81" is, where "Ronda 2" after "Ronda 1" is a heading."""
        totals = totals_in(self.text)
        if not totals or not is_word(totals[0].name, "names"):
            return False
        before = totals_in(self.transcript.games[-1].heading) if self.transcript.games else []
        return totals[0].total not in (1, *(one.total + 1 for one in before))

    def _stands_where_names_do(self, statement: Statement) -> bool:
        """Whether "Pen -5" is a player's line, and not a key of a sheet."""
        if statement.key == "game":
            return self._is_a_player_called_so()
        if statement.key not in SCORE_KEYS or self.is_under_keys:
            return False
        below = self._line_below(self.number)
        return self.is_under_totals or (bool(totals_in(below)) and not _statements_if_any(below))

    def _is_a_remark(self, statements: Sequence[Statement]) -> bool:
        """As "Game night", "Player scores" and "Players: Ann, Bo" are, though they have a key."""
        key, value, word, has_colon = statements[0]
        if len(statements) > 1:
            return False
        if word.lower() == "players":
            return bool(re.search(r"[,;&]| and |^[0-9]*$", value))
        if key in SCORE_KEYS:
            return not value and not self.is_under_keys and not self._has_rows_below(self.number)
        if key == "player":
            return not has_colon and not self._has_rows_below(self.number)
        return not has_colon and (key == "game" or not value)

    # Each kind of line

    def _read_statements(self, statements: list[Statement]) -> str:
        key, value, word, _ = statements[0]
        if key == "date" and self.is_under_totals:
            return self._read_heading(value, "")
        self.transcript.state(statements, self.number)
        if key == "player" and not word and self.transcript.sheet:
            self.transcript.sheet.is_unkeyed = True
        return ", ".join(statement.key for statement in statements)

    def _read_heading(self, heading: str, rest: str) -> str:
        totals = totals_in(rest)
        may_name_a_sheet = not names_a_game(heading) and self._has_rows_below(self.number)
        if (rest and not totals) or (may_name_a_sheet and ":" in heading):
            return self._leave_out("unread_line")
        self._start_game(heading)
        return f"heading, {self._read_totals(totals)}" if totals else "heading"

    def _start_game(self, heading: str) -> None:
        transcript, heading = self.transcript, heading.strip(_ORNAMENTS)
        date = date_in(heading)
        if date:
            transcript.day = date if day_of(date) else ""
        name = heading.replace(date, "").strip(f"{_ORNAMENTS}()") if day_of(date) else heading
        word, _, number = name.partition(" ")
        # A heading with no sheet under it passes on its settings.
        is_under_a_heading = transcript.games and not transcript.games[-1].sheets
        settings = transcript.games.pop().values if is_under_a_heading else {}
        game = transcript.start_game(self.number)
        game.values = settings | game.values
        game.values["game"] = number if key_of(word) == "game" and number.isdigit() else name
        # Words beside a date or a number say where or when, unless they speak against the game.
        is_beside = re.search("[0-9]", heading) and not says(name, "sum", "other", "called_off")
        game.heading = "" if is_beside and not names_a_game(heading) else heading
        game.has_heading = True
        if not says(game.heading, "sum"):
            self.account.titles.append(Title(self.place, heading))
        self.is_under_keys = transcript.after_gap = False

    def _start_sheet(self, name: str) -> Draft:
        transcript = self.transcript
        heading, transcript.heading = transcript.heading, ""
        is_the_files_title = not transcript.games and len(self.account.titles) < 2
        if heading and names_a_game(heading):
            self._start_game(heading)
            heading = ""
        sheet = transcript.start_sheet(self.number)
        sheet.values["player"], sheet.place, sheet.is_unkeyed = name.strip('"'), self.place, True
        is_telling = says(heading, "sum", "called_off") or mentions_qwixx(heading)
        if is_telling or not is_the_files_title:
            sheet.heading = heading
        return sheet

    def _read_totals(self, totals: Sequence[Total]) -> str:
        is_in_a_sheet = self.is_under_keys and not self.transcript.after_gap
        is_near_rows = self.is_under_keys or self._has_rows_below(self.number)
        if is_in_a_sheet or (is_near_rows and is_a_misspelled_key(self.text)):
            raise not_a_statement(self.text)
        self._ask_if_called_off()
        # A line with several totals stands apart from its neighbors.
        self.transcript.after_gap = self.transcript.after_gap or len(totals) > 1
        for name, total, between in totals:
            if between in ("-", "–", "—") and 0 < total <= _WORST_TOTAL:
                problem = Problem("dash_or_minus", name=name, total=total).at(None, self.number)
                self.account.ask([about_left_out("dashes", problem)])
                if self.account.settings.keeps(None, "dashes"):
                    total = -total
            sheet = self._start_sheet(name)
            sheet.typed["total"] = sheet.number = total
        self.transcript.after_gap = len(totals) > 1
        return "name and total" if len(totals) == 1 else "names and totals"

    def _read_words(self) -> str:
        """A name above its rows, a title, a remark, or else a line that cannot be read."""
        transcript, text, words = self.transcript, self.text, self.text.strip(_ORNAMENTS)
        has_rows_below = self._has_rows_below(self.number)
        if self.is_under_keys and re.fullmatch("[❌✗✘ ]+", text):
            return self._read_statements(statements_in(f"penalties: {text}"))
        is_a_row = is_a_misspelled_key(text) or re.fullmatch(r"(\w+\W+)?([0-9]{1,2}\W*){2,}", text)
        if has_rows_below or says(text, *COLORS):
            statements_in(text)  # which may know what is wrong with it
        if is_a_row and (self.is_under_keys or has_rows_below or is_a_misspelled_key(text)):
            raise not_a_statement(text)
        if re.search("[0-9]", without_dates(text)):
            return self._leave_out("unread_line")
        is_short = any(map(str.isalpha, words)) and len(words.split()) < 4
        if is_short and has_rows_below and not re.search("[0-9:]", words):
            if self._names_a_sheet():
                return self._read_statements([name_statement(words)])
            if self.is_under_keys:
                raise not_a_statement(text)
        is_among_sheets = self.is_under_keys and not (transcript.after_gap or names_a_game(words))
        if is_short and is_among_sheets and text.endswith(":"):
            return self._leave_out("name_alone")
        self._ask_if_called_off()
        is_on_top = transcript.sheet is None
        if is_short and names_a_game(words) and self.is_under_keys:
            self._start_game(words)
        elif (is_short and text[-1] not in "!.?" and (is_on_top or transcript.after_gap)) or (
            is_short and (text.endswith(":") or names_a_game(words))
        ):
            transcript.heading = words
        if is_on_top:
            self.account.titles.append(Title(self.place, text))
        transcript.after_gap = True
        return "title" if is_on_top else "remark"

    def _ask_if_called_off(self) -> None:
        if says(self.text, "called_off"):
            problem = Problem("called_off", text=self.text).at(None, self.number)
            self.account.ask([asking("keep", [self.place], problem)])

    def _names_a_sheet(self) -> bool:
        """One bare line above rows is a title. It takes two to be names."""
        above, lines = self.transcript.sheet, self.transcript.lines
        if above is not None:
            below = _statements_if_any(self._line_below(self.number))
            starts_over = any(one.key in (*above.lines, "red") for one in below)
            if self.transcript.after_gap:
                return bool(above.player)
            return above.is_unkeyed and starts_over
        later = range(self.number + 1, min(self.number + 15, len(lines)))
        bare = (n for n in later if re.fullmatch(r"\W*[^\W\d][^0-9:]*:?\W*", lines[n - 1]))
        names = (n for n in bare if _first_key(lines[n - 1]) not in SCORE_KEYS)
        return any(map(self._has_rows_below, names))

    def _leave_out(self, code: str) -> str:
        if self.account.settings.keeps(None, self.place):
            raise not_a_statement(self.text)
        problem = Problem(code, text=self.text).at(None, self.number)
        self.account.ask([asking("ignore", [self.place], problem)])
        self.account.leave_out(self.place, self.text, "not read")
        return ""


def _statements_if_any(text: str) -> list[Statement]:
    """Away from a sheet with keys, a line that only resembles one is no error."""
    try:
        return statements_in(text)
    except InputError:
        return []


def _first_key(text: str) -> str:
    return next((statement.key for statement in _statements_if_any(text.strip())), "")
