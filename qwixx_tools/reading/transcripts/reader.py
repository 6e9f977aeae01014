"""A transcript: each line has a key, or is a heading, a name with its numbers, or a remark."""

import re
from collections import Counter
from collections.abc import Sequence

from qwixx_tools.preview import Part
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import date_in, day_of, without_dates
from qwixx_tools.reading.drafts import IDENTITY_KEYS, Draft, Value
from qwixx_tools.reading.labels import mentions_qwixx, names_a_game
from qwixx_tools.reading.options import MOST_SHEETS, Setting, too_many_sheets
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.transcripts.lines import (
    Statement,
    Total,
    checked,
    heading_in,
    is_a_misspelled_key,
    name_statement,
    not_a_statement,
    plain_statement,
    sheet_in,
    statements_in,
    totals_in,
    without_comment,
)
from qwixx_tools.reading.values import as_penalty_points, stripped
from qwixx_tools.reading.vocabulary import (
    SCORE_KEYS,
    SETTING_KEYS,
    is_word,
    key_of,
    makes_g_unclear,
    says,
    says_points,
)
from qwixx_tools.words.doubts import DOUBT, MISSING, UNSURE, doubts_in, spots_in

_IDENTITY = re.compile(rf'({"|".join(IDENTITY_KEYS)}):\s*("?)(.*?)\2', re.IGNORECASE)
_TIME = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[APap]\.? ?[Mm]\.?)?"
_CHAT_STAMP = rf"^\[[0-9][0-9:./, APMapm-]{{3,30}}\]\s*|^[0-9][0-9./-]{{5,9}},? {_TIME} - "
_ORNAMENTS = " \t*_#:,-–—=•>"
_LONGEST_SHEET = 15  # lines


class Transcript:
    """Each method that reads a line gives its role."""

    def __init__(self, lines: Sequence[str], account: Account) -> None:
        self.lines, self.account = lines, account
        self.head, self.games = Draft(), list[Draft]()
        self.has_loose_lines = False  # some line is more, or less, than one key and its value
        self._number = self._sheets = 0
        self._sheet: Draft | None = None
        self._after_gap = False
        self._heading = ""  # the words above the next sheet
        self._of_the_day: dict[str, Value] = {}  # settings that hold until a heading has a new date
        self._key_lines: dict[str, int] = {}  # where each word first stands as a key

    def read(self) -> None:
        _check_size(self.lines)
        account, roles = self.account, []
        for typed in self.lines:
            self._number += 1
            if typed and account.settings.all and account.settings.ignores(None, self._place):
                account.leave_out(self._place, typed, "ignored")
                roles.append("")
                continue
            try:
                roles.append(self._read_line(stripped(typed)))
            except InputError as error:
                raise error.at(account.file, self._number) from None
        lines = enumerate(zip(self.lines, roles, strict=True), 1)
        account.explained.append(
            Part(f"line {number}", text.strip(), role) for number, (text, role) in lines if role
        )
        self._check_the_whole()

    def _check_the_whole(self) -> None:
        file, g_line = self.account.file, self._key_lines.get("g") or self._key_lines.get("G")
        if g_line and any(map(makes_g_unclear, self._key_lines)):
            raise InputError(Problem("unclear_g"), file, g_line)
        for game in self.games:
            name, sheets = game.text("game"), game.sheets
            if not sheets and re.search(r"[^\W\d]\W+[0-9]{2,3}\b.*[^\W\d]\W+[0-9]", name):
                raise InputError(Problem("unread_line", text=name), file, game.line)
            # Names typed under their rows would each take the next player's crosses.
            if len(sheets) > 1 and "player" not in sheets[0].values and not _has_scores(sheets[-1]):
                raise InputError(Problem("names_under_rows"), file, sheets[-1].line)

    # What stands around the line

    @property
    def _place(self) -> str:
        return f"line {self._number}"

    @property
    def _is_under_keys(self) -> bool:
        return self._sheet is not None and not self._sheet.place

    @property
    def _is_under_totals(self) -> bool:
        return self._sheet is not None and bool(self._sheet.place)

    @property
    def _is_in_a_sheet(self) -> bool:
        return self._is_under_keys and not self._after_gap

    def _line_below(self, number: int | None = None) -> str:
        start = number or self._number
        below = map(stripped, self.lines[start : start + 5])
        return next((line for line in below if line and not line.startswith("#")), "")

    def _has_rows_below(self, number: int | None = None) -> bool:
        below = self._line_below(number)
        return bool(re.search("[0-9:]", below)) and _first_key(below) in (*SCORE_KEYS, "edition")

    # Which kind of line it is

    def _read_line(self, text: str) -> str:
        if not text:
            self._after_gap = True
            return ""
        if text[0] == "#":
            return self._read_comment(text)
        if self._sheet is None and (key := self._read_identity(text)):
            return key
        text = without_comment(text).strip() if "#" in text else text
        # Among names with their totals, even "Total: 132" is no key.
        if (plain := plain_statement(text)) and not self._is_under_totals:
            return self._read_statement(plain)
        self.has_loose_lines = True
        message = re.sub(_CHAT_STAMP, "", text)
        if message != text and not statements_in(message):
            return self._leave_out("chat", message)  # of which only sheets with keys are read
        return self._read_loose_line(message)

    def _read_loose_line(self, text: str) -> str:
        if self._is_under_keys and re.fullmatch("[❌✗✘ ]+", text):
            text = f"penalties: {text}"
        statements, totals = statements_in(text), totals_in(text)
        keys = [statement.key for statement in statements]
        if keys in ([], ["game"]) and totals and self._is_called_like_a_game(totals[0]):
            return self._read_totals(totals, text)
        if keys in ([], ["game"], ["total"]) and (found := heading_in(text)):
            return self._read_heading(*found)
        if keys == ["date"] and self._is_under_totals:
            return self._read_heading(statements[0].value, "")
        if totals and (not keys or (keys[0] in SCORE_KEYS and self._is_among_totals())):
            return self._read_totals(totals, text)
        if statements and not self._is_a_remark(statements):
            return ", ".join(map(self._read_statement, checked(statements)))
        is_near_rows = self._is_in_a_sheet or self._has_rows_below() or is_a_misspelled_key(text)
        if not is_near_rows and (values := sheet_in(text)).get("player"):
            self._start_short_sheet(values["player"]).values.update(values)
            return "name and rows"
        return self._read_words(text)

    def _is_called_like_a_game(self, one: Total) -> bool:
        """As the player in "Ronda 81" is, where "Ronda 2" after "Ronda 1" is a heading."""
        before = totals_in(self.games[-1].heading) if self.games else []
        next_numbers = (1, *(heading.total + 1 for heading in before))
        return is_word(one.name, "names") and one.total not in next_numbers

    def _is_among_totals(self) -> bool:
        """There, "Pen -5" is a player's line, and not a key of a sheet."""
        below = self._line_below()
        is_above_totals = bool(totals_in(below)) and not (statements_in(below) or heading_in(below))
        return self._is_under_totals or (self._sheet is None and is_above_totals)

    def _is_a_remark(self, statements: Sequence[Statement]) -> bool:
        """As "Player scores" and "Red" are, away from any rows."""
        key, value, _, has_colon = statements[0]
        if len(statements) > 1 or self._has_rows_below():
            return False
        is_an_empty_row = key in SCORE_KEYS and not value
        return (key == "player" and not has_colon) or (is_an_empty_row and not self._is_under_keys)

    # Lines with keys

    def _read_identity(self, text: str) -> str:
        """Only right under `game:`. Anywhere else, `round: 2` starts a game."""
        match = _IDENTITY.fullmatch(text)
        if not (match and self.games and "game" in self.games[-1].lines):
            return ""
        game, key, value = self.games[-1], match[1].lower(), match[3]
        if key in game.lines or (key == "round" and not value.isdecimal()):
            return ""
        game.values[key], game.lines[key] = value, self._number
        return key

    def _read_comment(self, text: str) -> str:
        if text.startswith(f"# {UNSURE}") and self._sheet:
            self._sheet.unsure = spots_in(text)
        elif text.startswith(f'# {DOUBT} {{"code"') and self.games:
            self.games[-1].doubts += doubts_in(text.removeprefix(f"# {DOUBT}"))
        elif (missing := re.fullmatch(f"# {MISSING} ([0-9]{{1,2}})", text)) and self.games:
            self.games[-1].missing = int(missing[1])
        elif re.fullmatch(r"#+ .{1,40}", text) and not self._is_under_keys:
            # In Markdown, it heads the totals under it.
            self._heading, self._after_gap = text.lstrip("# "), True
        return "comment"

    def _read_statement(self, statement: Statement) -> str:
        key, value, word, _ = statement
        self._key_lines.setdefault(word, self._number)
        draft = self._sheet
        if key == "game":
            draft = self._start_game()
        elif key == "player" or (draft is None and key not in SETTING_KEYS):
            draft = self._start_sheet()
            draft.is_unkeyed = not word
        elif draft is None:
            draft = self.games[-1] if self.games else self.head
        elif key in SETTING_KEYS and _has_scores(draft):
            self._ask_whose_setting(key, draft)
        if key in draft.lines:
            raise InputError(Problem("key_twice", key=key, line=draft.lines[key]))
        is_in_points = key == "penalties" and says_points(word)
        draft.values[key] = as_penalty_points(value) if is_in_points else value
        draft.lines[key], self._after_gap = self._number, False
        return key

    def _ask_whose_setting(self, key: str, sheet: Draft) -> None:
        """A date typed on top of the next game would silently go to the sheet before."""
        below = self._line_below()
        is_beside_rows = self._number in sheet.lines.values()
        if is_beside_rows or not below or _first_key(below) in SCORE_KEYS:
            return
        is_on_top = self._after_gap and self.lines[self._number].strip()
        if is_on_top or key in self.head.values or key in self.games[-1].values:
            owner = "player" if key == "edition" and _first_key(below) == "player" else "game"
            self._ask("keep", Problem("whose_setting", key=key, line=self._number, owner=owner))

    # Lines without keys

    def _read_heading(self, heading: str, rest: str) -> str:
        totals = totals_in(rest)
        may_name_a_sheet = ":" in heading and not names_a_game(heading) and self._has_rows_below()
        if (rest and not totals) or may_name_a_sheet:
            return self._leave_out("unread_line", heading + rest)
        self._start_game_under(heading.strip(_ORNAMENTS))
        return f"heading, {self._read_totals(totals, heading + rest)}" if totals else "heading"

    def _read_totals(self, totals: Sequence[Total], text: str) -> str:
        is_near_rows = self._is_under_keys or self._has_rows_below()
        if self._is_in_a_sheet or (is_near_rows and is_a_misspelled_key(text)):
            raise not_a_statement(text)
        self._ask_if_called_off(text)
        # A line with several totals stands apart from its neighbors.
        self._after_gap = self._after_gap or len(totals) > 1
        for name, total, may_be_negative in totals:
            if may_be_negative:
                problem = Problem("dash_or_minus", name=name, total=total).at(None, self._number)
                self.account.ask_to_ignore("dashes", problem)
                if self.account.settings.keeps(None, "dashes"):
                    total = -total
            sheet = self._start_short_sheet(name)
            sheet.values["total"] = sheet.number = total
        self._after_gap = len(totals) > 1
        return "name and total" if len(totals) == 1 else "names and totals"

    def _read_words(self, text: str) -> str:
        """A name above its rows, a title, a remark, or else a line that cannot be read."""
        words, has_rows_below = text.strip(_ORNAMENTS), self._has_rows_below()
        is_like_a_row = re.fullmatch(r"(\w+\W+)?([0-9]{1,2}\W*){2,}", text)
        if is_a_misspelled_key(text) or (is_like_a_row and (self._is_under_keys or has_rows_below)):
            raise not_a_statement(text)
        if re.search("[0-9]", without_dates(text)):
            return self._leave_out("unread_line", text)
        is_short = any(map(str.isalpha, words)) and len(words.split()) < 4
        is_a_heading = is_short and names_a_game(words)
        if is_short and has_rows_below and not re.search("[0-9:]", words):
            if self._names_a_sheet():
                return self._read_statement(name_statement(words))
            if self._is_under_keys:
                raise not_a_statement(text)
        if is_short and self._is_in_a_sheet and text.endswith(":") and not is_a_heading:
            return self._leave_out("name_alone", text)
        self._ask_if_called_off(text)
        role = "title" if self._sheet is None else "remark"
        if self._sheet is None:
            self.account.titles.append((None, self._place, text))
        stands_apart = (self._sheet is None or self._after_gap) and text[-1] not in "!.?"
        if is_a_heading and self._is_under_keys:
            self._start_game_under(words)
        elif is_a_heading or (is_short and (stands_apart or text.endswith(":"))):
            self._heading = words
        self._after_gap = True
        return role

    def _names_a_sheet(self) -> bool:
        """One bare line above rows is a title. It takes two to be names."""
        if above := self._sheet:
            below = statements_in(self._line_below())
            starts_over = any(one.key in (*above.lines, "red") for one in below)
            return bool(above.player) if self._after_gap else above.is_unkeyed and starts_over
        later = self.lines[self._number : self._number + _LONGEST_SHEET]
        return any(
            re.fullmatch(r"\W*[^\W\d][^0-9:]*:?\W*", line)
            and _first_key(line) not in SCORE_KEYS
            and self._has_rows_below(number)
            for number, line in enumerate(later, self._number + 1)
        )

    def _ask_if_called_off(self, text: str) -> None:
        if says(text, "called_off"):
            self._ask("keep", Problem("called_off", text=text))

    def _leave_out(self, code: str, text: str) -> str:
        if self.account.settings.keeps(None, self._place):
            raise not_a_statement(text)
        self._ask("ignore", Problem(code, text=text))
        self.account.leave_out(self._place, text, "not read")
        return ""

    def _ask(self, proposed: str, problem: Problem) -> None:
        self.account.ask(problem.at(None, self._number), Setting(proposed, self._place))

    # Games and sheets

    def _start_game(self, has_heading: bool = False) -> Draft:
        # A heading with no sheet under it passes on its settings.
        above = self.games[-1] if self.games else None
        if above and not above.sheets and (has_heading or above.has_heading):
            self._of_the_day |= {
                key: above.values[key] for key in SETTING_KEYS & above.lines.keys()
            }
        game, self._sheet, self._heading = Draft(self._number), None, ""
        game.values, game.has_heading = dict(self._of_the_day), has_heading
        self.games.append(game)
        return game

    def _start_game_under(self, heading: str) -> None:
        date, name = date_in(heading), heading
        if date:
            self._of_the_day = {}
        game = self._start_game(has_heading=True)
        if day_of(date):
            game.values["date"] = self._of_the_day["date"] = date
            name = heading.replace(date, "").strip(f"{_ORNAMENTS}()")
        word, _, number = name.partition(" ")
        game.values["game"] = number if key_of(word) == "game" and number.isdigit() else name
        # Words beside a date or a number say where or when, unless they speak against the game.
        is_beside = re.search("[0-9]", heading) and not says(name, "sum", "other", "called_off")
        game.heading = "" if is_beside and not names_a_game(heading) else heading
        if not says(game.heading, "sum"):
            self.account.titles.append((None, self._place, heading))
        self._after_gap = False

    def _start_sheet(self) -> Draft:
        self._sheets += 1
        if self._sheets > MOST_SHEETS:
            raise too_many_sheets(self.account.file)
        if not self.games:
            self.games.append(Draft(self._number))
        self._sheet = Draft(self._number)
        self._sheet.after_gap, self._after_gap = self._after_gap, False
        self.games[-1].sheets.append(self._sheet)
        return self._sheet

    def _start_short_sheet(self, name: str) -> Draft:
        """One that has no keys, and so may turn out to be something else."""
        heading, self._heading = self._heading, ""
        is_the_files_title = not self.games and len(self.account.titles) < 2
        is_telling = says(heading, "sum", "called_off") or mentions_qwixx(heading)
        if heading and names_a_game(heading):
            self._start_game_under(heading)
            heading = ""
        sheet = self._start_sheet()
        sheet.values["player"], sheet.place, sheet.is_unkeyed = name.strip('"'), self._place, True
        sheet.heading = heading if is_telling or not is_the_files_title else ""
        return sheet


def _check_size(lines: Sequence[str]) -> None:
    """Counts the lines that open with a name, which takes far less time than reading them."""
    if len(lines) > MOST_SHEETS:
        openings = Counter(line.partition(" ")[0] for line in lines if line[:1].isalpha())
        names = [word for word in openings if key_of(word) in ("", "player")]
        if sum(openings[word] for word in names) > MOST_SHEETS:
            raise too_many_sheets(None)


def _first_key(line: str) -> str:
    return next((statement.key for statement in statements_in(line.strip())), "")


def _has_scores(sheet: Draft) -> bool:
    return sheet.number is not None or any(map(sheet.values.get, SCORE_KEYS))
