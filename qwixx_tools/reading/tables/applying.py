"""From a table and its reading to drafts of games, with no judgment of its own."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from qwixx_tools.problems import InputError
from qwixx_tools.reading.dates import date_in, day_of
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import editions_in, mentions_qwixx, names_a_game
from qwixx_tools.reading.options import MOST_SHEETS, too_many_sheets
from qwixx_tools.reading.single_numbers import marks_of
from qwixx_tools.reading.tables.cells import checked, has_digit, number_in
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.proposal import LABEL_ROLES, SHEET_A_LINE, Reading
from qwixx_tools.reading.tables.table import Table
from qwixx_tools.reading.transcripts.totals import totals_in
from qwixx_tools.reading.values import as_penalty_points
from qwixx_tools.reading.vocabulary import SCORE_KEYS, says
from qwixx_tools.text import tidy

_WHOLE_DATE = re.compile(r"[0-9]+([-./])[0-9]+\1[0-9]+")  # even one that does not exist
_DITTO = ('"', '""', "''", "〃", "„", "”")


class SheetColumns(NamedTuple):
    """The columns that give one sheet of each line."""

    scores: dict[str, int]
    names: Sequence[int] = ()
    player: str = ""  # where the header names the player
    game: str = ""  # or the game
    table: int | None = None  # the column of that game's tables


def _seats_of(table: Table, reading: Reading) -> list[SheetColumns]:
    roles, totals = reading.roles, reading.columns("total")
    names = name_columns([role.name for role in roles])
    if reading.shape in SHEET_A_LINE:
        return [SheetColumns({roles[n].name: n for n in reading.columns(*SCORE_KEYS)}, names)]
    if reading.shape == "line-a-game":
        players = reading.columns("player")
        return [SheetColumns({"total": n}, players[at : at + 1]) for at, n in enumerate(totals)]
    owners = [roles[n].owner or table.columns[n].place for n in totals]
    if reading.shape == "column-a-player":
        return [
            SheetColumns({"total": n}, player=owner)
            for n, owner in zip(totals, owners, strict=True)
        ]
    tables = reading.columns("table")
    own_tables = tables if len(tables) == len(totals) > 1 else [None] * len(totals)
    seats = zip(totals, owners, own_tables, strict=True)
    return [SheetColumns({"total": n}, names, game=owner, table=at) for n, owner, at in seats]


def name_columns(roles: Sequence[str]) -> list[int]:
    """The columns that make up a name, in their order."""
    first, infix, last, whole = (
        [index for index, role in enumerate(roles) if role == wanted]
        for wanted in ("first", "infix", "last", "player")
    )
    # Beside a first name, "Name" is the last name.
    if first or last:
        return [*(first or whole[:1]), *infix, *(last or whole[:1])]
    return whole[:1]


class Applier:
    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.seats = _seats_of(table, reading)
        own_tables = [seat.table for seat in self.seats]
        self.label_columns = [n for n in reading.columns(*LABEL_ROLES) if n not in own_tables]
        self.setting_columns = reading.columns("edition", "rules")
        self.packed_columns = reading.columns("scores")
        self.is_game_a_line = reading.shape in ("column-a-player", "line-a-game")
        self.has_points = any(role.holds == "points" for role in reading.roles)
        self.line_of: dict[Draft, Line] = {}

    def games(self, lines: Sequence[Line]) -> list[Draft]:
        """A label that is left empty is that of the line above."""
        self._check_size(lines)
        games: dict[object, Draft] = {}
        columns: dict[Draft, int] = {}  # of the games that have one each
        labels = dict.fromkeys([*self.label_columns, *self.setting_columns], "")
        section, after_gap = "", False
        for line in lines:
            own = {n: line.cells[n] for n in labels if line.cells[n] not in ("", *_DITTO)}
            if self.is_game_a_line:
                labels = {n: text if day_of(text) else "" for n, text in labels.items()}
            elif any(own.get(n, labels[n]) != labels[n] for n in self.label_columns):
                labels |= dict.fromkeys(self.setting_columns, "")
            labels |= own
            sheets = list(self._sheets(line, labels))
            if not sheets:
                heading = self._heading(line)
                section = heading or section
                # A heading or an empty line is a gap, and the line of somebody who sat out is not.
                after_gap = after_gap or len(line.filled) < 2
            for seat, sheet in sheets:
                sheet.after_gap = after_gap
                key = self._game_key(line, seat, labels, section)
                if key not in games:
                    games[key] = self._game(line, seat, labels, section)
                    columns[games[key]] = seat.scores["total"] if seat.game else 0
                games[key].sheets.append(sheet)
            after_gap = after_gap and not sheets
        return sorted(columns, key=lambda game: columns[game])

    def _check_size(self, lines: Sequence[Line]) -> None:
        sheets = 0
        for seat in self.seats if len(lines) * len(self.seats) > MOST_SHEETS else ():
            for column in list(seat.scores.values())[:1]:
                sheets += sum(has_digit(line.cells[column]) for line in lines)
            if sheets > MOST_SHEETS:
                raise too_many_sheets(None)

    def _heading(self, line: Line) -> str:
        """A game's label on a line of its own, and not in a column of labels."""
        filled = [n for n, text in enumerate(line.cells) if text]
        if len(filled) != 1 or filled[0] in self.label_columns:
            return ""
        text = line.cells[filled[0]]
        is_a_label = date_in(text) or says(text, "game", "period", "table")
        return text if is_a_label and names_a_game(text) else ""

    def _game_key(
        self, line: Line, seat: SheetColumns, labels: dict[int, str], section: str
    ) -> object:
        if self.is_game_a_line:
            return line.number
        texts = [_comparable(labels[n]) for n in self.label_columns]
        table = "" if seat.table is None else line.cells[seat.table]
        return section, seat.game and seat.scores["total"], table, *texts

    def _game(self, line: Line, seat: SheetColumns, labels: dict[int, str], section: str) -> Draft:
        table, roles = self.table, self.reading.roles
        game = Draft(table.line_number(line), tab=table.tab)
        texts = {column: labels[column] for column in self.label_columns}
        if seat.table is not None:
            texts[seat.table] = line.cells[seat.table]
        names = {}
        for column, text in texts.items():
            self._checked("game", text, line, column)
            if day_of(text) or (roles[column].name == "date" and _WHOLE_DATE.fullmatch(text)):
                game.values["date"] = text
                game.cells = partial(self._address, line, {"date": column})
            elif text:
                names[column] = text
        above = [text for text in (section, seat.game) if text]
        for text in filter(day_of, above):
            game.values["date"] = text
        parts = [text for text in above if not day_of(text)]
        for column, text in names.items():
            # Beside another label, each says what it counts: "game 2, table A".
            word = "table" if roles[column].name == "table" else table.columns[column].header
            is_alone = len(names) == 1 and not above and word != "table"
            is_bare = not says(text, "table") if word == "table" else text.isdigit()
            parts.append(f"{word.lower()} {text}".strip() if is_bare and not is_alone else text)
        game.values["game"] = ", ".join(parts)
        titles = [text for column, text in names.items() if roles[column].name != "table"]
        game.heading = ", ".join(titles)
        tables = [text for column, text in names.items() if roles[column].name == "table"]
        if len(tables) == len(titles) == 1 and titles[0].isdecimal() and not above:
            game.values |= {"round": titles[0][:6], "table": tables[0]}
        if self.is_game_a_line:
            game.place = table.place(line)
            game.heading = game.heading or next((line.cells[n] for n in texts if line.cells[n]), "")
        elif seat.game:
            game.place = table.columns[seat.scores["total"]].place
        for title in titles:
            if mentions_qwixx(title) and editions_in(title):
                game.values["edition"] = _edition(title)
        return game

    def _sheets(self, line: Line, labels: dict[int, str]) -> Iterator[tuple[SheetColumns, Draft]]:
        table, cells = self.table, line.cells
        for seat in self.seats:
            if any(has_digit(cells[column]) for column in seat.scores.values()):
                sheet = self._draft(line, labels, seat.scores)
                names = (self._checked("player", cells[n], line, n) for n in seat.names)
                sheet.values["player"] = tidy(seat.player or " ".join(names))
                if seat.player:
                    totals = table.columns[seat.scores["total"]]
                    sheet.place, sheet.is_confirmed = totals.place, bool(totals.said)
                for key, column in seat.scores.items():
                    self._give_score(sheet, key, line, column)
                yield seat, sheet
        for column in self.packed_columns:
            for name, total, _ in totals_in(cells[column]):
                sheet = self._draft(line, labels, {"total": column})
                sheet.values["player"], sheet.typed["total"], sheet.number = name, total, total
                yield SheetColumns({}), sheet

    def _draft(self, line: Line, labels: dict[int, str], scores: dict[str, int]) -> Draft:
        table, roles = self.table, self.reading.roles
        sheet = Draft(table.line_number(line), table.place(line), table.tab)
        sheet.cells = partial(self._address, line, scores)
        if table.is_turned:
            sheet.lines = {key: table.line_number(line, n) for key, n in scores.items()}
        for column in self.setting_columns:
            key = roles[column].name
            text = self._checked(key, labels[column], line, column)
            sheet.give(key, _edition(text) if key == "edition" else text)
        self.line_of[sheet] = line
        return sheet

    def _address(self, line: Line, columns: dict[str, int], key: str) -> str | None:
        return self.table.address(line, columns[key]) if key in columns else None

    def _checked(self, key: str, text: str, line: Line, column: int) -> str:
        try:
            return checked(key, text)
        except InputError as error:
            raise self.table.error_at(line, column, error) from None

    def _give_score(self, sheet: Draft, key: str, line: Line, column: int) -> None:
        text = self._checked(key, line.cells[column], line, column)
        holds = self.reading.roles[column].holds
        if key == "total":
            sheet.number = number = number_in(text)
            is_whole = number is not None and number == int(number)
            sheet.give(key, int(number or 0) if is_whole else text if has_digit(text) else "")
        elif key == "penalties":
            sheet.give(key, as_penalty_points(text) if self.has_points else text)
        else:
            sheet.give(key, marks_of(text, holds, key) if holds else text)


def _comparable(label: str) -> object:
    number = number_in(label)
    return day_of(label) or (tidy(label).casefold() if number is None else number)


def _edition(text: str) -> str:
    """As people call it: "Normal", "Qwixx Big Points"."""
    named = editions_in(text)
    return named[0] if len(named) == 1 else text
