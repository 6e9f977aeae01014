"""The games of each table on each worksheet. Its roles are applied with no judgment."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import date_in, day_of
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.games import games_in
from qwixx_tools.reading.labels import editions_in, mentions_qwixx, names_a_game, says_sum
from qwixx_tools.reading.options import MOST_SHEETS, SHEET_A_LINE, Setting, too_many_sheets
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.tables import checks
from qwixx_tools.reading.tables.cells import has_digit, number_in
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.tables.proposal import proposed_tables
from qwixx_tools.reading.tables.table import LABEL_ROLES, Column, Table
from qwixx_tools.reading.transcripts.lines import totals_in
from qwixx_tools.reading.values import as_penalty_points, marks_of
from qwixx_tools.reading.vocabulary import SCORE_KEYS, is_word, says
from qwixx_tools.text import tidy

_WHOLE_DATE = re.compile(r"[0-9]+([-./])[0-9]+\1[0-9]+")  # even one that does not exist
_DITTO = ('"', '""', "''", "〃", "„", "”")


def games_in_grids(grids: Sequence[Grid], account: Account) -> list[Draft]:
    games: list[Draft] = []
    for areas in worksheets_to_read(grids, account, _tabs_of_other_things(grids)):
        tab, part = areas[0].tab, Account(account.file, account.settings, account.options)
        tables = (table for area in areas for table in proposed_tables(area, part))
        found = [game for table in tables for game in _games(table)]
        has_names = any(sheet.player for game in found for sheet in game.sheets)
        is_settled = account.settings.answers(Setting("keep", f"worksheet {tab}"), None)
        is_settled = is_settled or any(one.role == "ignored" for one in part.left_out)
        if not tab or has_names or is_settled:
            account.add(part)
            account.titles += [(None, f"worksheet {tab}", tab)] if tab else []
            games += found
        else:
            (whole,) = (grid for grid in grids if grid.tab == tab)
            _leave_out_worksheet(whole, "unread_worksheet", account)
    if not games:
        raise InputError(Problem("no_table"))
    return games


def _tabs_of_other_things(grids: Sequence[Grid]) -> list[str]:
    """Such as "Summary", or "Tile Race" beside "Qwixx"."""
    tabs = [grid.tab for grid in grids if grid.tab and not is_word(grid.tab, "log")]
    aside = [tab for tab in tabs if says_sum(tab) or says(tab, "other", "called_off")]
    if any(map(mentions_qwixx, tabs)):
        aside += (tab for tab in tabs if not (mentions_qwixx(tab) or names_a_game(tab)))
    return aside


def worksheets_to_read(
    grids: Sequence[Grid], account: Account, aside: Sequence[str] = ()
) -> Iterator[list[Grid]]:
    """Of each, the ranges that were given, or else the whole."""
    for grid in grids:
        item = f"worksheet {grid.tab}"
        said = account.settings.about(None, item, grid.tab) if grid.tab else None
        if said and said.option == "ignore":
            account.leave_out(item, "", "ignored")
        elif said or not (grid.is_hidden or grid.tab in aside):
            yield [grid.within(area) for area in account.settings.values("range", grid.tab) or [""]]
        else:
            code = "hidden_worksheet" if grid.is_hidden else "worksheet_aside"
            _leave_out_worksheet(grid, code, account)


def _leave_out_worksheet(grid: Grid, code: str, account: Account) -> None:
    item = f"worksheet {grid.tab}"
    if any(has_digit(cell) for line in grid.lines for cell in line.cells):
        account.ask_to_ignore(item, Problem(code, tab=grid.tab))
    account.leave_out(item, "", "hidden" if grid.is_hidden else "not read")


def _games(table: Table) -> list[Draft]:
    scores = SCORE_KEYS if table.shape in SHEET_A_LINE else ("total",)
    if table.having(*scores, "scores"):
        return games_in_table(table, table.lines_to_read())
    if table.grid.area and any(has_digit(line.text) for line in table.lines):
        table.ask(Problem("no_table"), Setting("range", table.grid.area))
    return []


def games_in_table(table: Table, lines: Sequence[Line]) -> list[Draft]:
    """By the shape and the roles that it has been given."""
    account = table.account
    table.account_for(lines)
    account.titles += ((table.tab, table.place(line), line.text) for line in table.titles)
    for column in table.having(""):
        if any(map(has_digit, table.cells_of(column))):
            why = "ignored" if column.said else "no score"
            account.leave_out(column.place, column.header, why, table.tab)
    checks.check_header(table)
    applier = _Applier(table)
    labeled = applier.games(lines)
    checks.check_lines(table, lines, applier.line_of)
    checks.check_merged(table, lines)
    checks.check_editions(table, lines, applier.line_of)
    if applier.is_game_a_line:
        return labeled
    checks.check_labels(table, labeled, applier.line_of)
    games = [game for one in labeled for game in games_in(one, account)]
    checks.check_splitting(table, games, applier.line_of)
    return games


class _SheetColumns(NamedTuple):
    """The columns that give one sheet of each line."""

    scores: dict[str, Column]  # by role
    names: Sequence[Column] = ()
    player: Column | None = None  # whose header names the player
    game: Column | None = None  # or the game
    table: Column | None = None  # where that game has a column of tables to itself


def _sheet_columns(table: Table) -> list[_SheetColumns]:
    totals, names = table.having("total"), table.name_columns()
    if table.shape in SHEET_A_LINE:
        return [_SheetColumns({one.role: one for one in table.having(*SCORE_KEYS)}, names)]
    if table.shape == "line-a-game":
        players = table.having("player")
        return [_SheetColumns({"total": one}, players[n : n + 1]) for n, one in enumerate(totals)]
    if table.shape == "column-a-player":
        return [_SheetColumns({"total": one}, player=one) for one in totals]
    tables = table.having("table")
    own = dict(zip(totals, tables, strict=True)) if len(tables) == len(totals) > 1 else {}
    return [_SheetColumns({"total": one}, names, game=one, table=own.get(one)) for one in totals]


class _Applier:
    def __init__(self, table: Table) -> None:
        self.table, self.seats = table, _sheet_columns(table)
        own_tables = [seat.table for seat in self.seats]
        # Each with the text that holds for the line being read.
        self.labels = {one: "" for one in table.having(*LABEL_ROLES) if one not in own_tables}
        self.settings = dict.fromkeys(table.having("edition", "rules"), "")
        self.section = ""  # the latest heading
        self.packed = table.having("scores")  # as in "Ann 70, Bo 62"
        self.is_game_a_line = table.shape in ("column-a-player", "line-a-game")
        self.has_points = any(one.label.holds == "points" for one in table.having(*SCORE_KEYS))
        self.line_of: dict[Draft, Line] = {}

    def games(self, lines: Sequence[Line]) -> list[Draft]:
        if len(lines) * len(self.seats) > MOST_SHEETS:
            firsts = [column for seat in self.seats for column in list(seat.scores.values())[:1]]
            scores = (line.cells[column.index] for column in firsts for line in lines)
            if any(islice(filter(has_digit, scores), MOST_SHEETS, None)):
                raise too_many_sheets(None)
        games: dict[tuple[int, object], Draft] = {}
        after_gap = False
        for line in lines:
            self._take_labels(line)
            sheets = list(self._sheets(line))
            for seat, sheet in sheets:
                key = seat.game.index if seat.game else 0, self._game_key(line, seat)
                if key not in games:
                    games[key] = self._game(line, seat)
                games[key].sheets.append(sheet)
                sheet.after_gap = after_gap
            if not sheets:
                self.section = self._heading(line) or self.section
            # A heading or an empty line is a gap, and the line of somebody who sat out is not.
            after_gap = not sheets and (after_gap or len(line.filled) < 2)
        return [games[key] for key in sorted(games, key=lambda key: key[0])]

    def _take_labels(self, line: Line) -> None:
        """One that is left empty is that of the line above. Of a whole game, only the date is."""
        for column, above in self.labels.items():
            text = line.cells[column.index]
            if text in ("", *_DITTO):
                text = "" if self.is_game_a_line and not day_of(above) else above
            if text != above and not self.is_game_a_line:
                self.settings = dict.fromkeys(self.settings, "")
            self.labels[column] = text
        for column in self.settings:
            if line.cells[column.index] not in ("", *_DITTO):
                self.settings[column] = line.cells[column.index]

    def _heading(self, line: Line) -> str:
        """A game's label on a line of its own, and not in a column of labels."""
        if len(line.filled) != 1 or any(line.cells[column.index] for column in self.labels):
            return ""
        is_a_label = date_in(line.text) or says(line.text, "game", "period", "table")
        return line.text if is_a_label and names_a_game(line.text) else ""

    def _game_key(self, line: Line, seat: _SheetColumns) -> object:
        if self.is_game_a_line:
            return line.number
        table = seat.table and line.cells[seat.table.index]
        return self.section, table, *map(_comparable, self.labels.values())

    def _game(self, line: Line, seat: _SheetColumns) -> Draft:
        table = self.table
        game = Draft(table.line_number(line), seat.game.place if seat.game else "", table.tab)
        texts = self.labels | ({seat.table: line.cells[seat.table.index]} if seat.table else {})
        names = {}
        for column, text in texts.items():
            table.checked(text, line, column)
            if day_of(text) or (column.role == "date" and _WHOLE_DATE.fullmatch(text)):
                game.values["date"] = text
                game.cells = partial(self._address, line, {"date": column})
            elif text:
                names[column] = text
        above = [self.section] if self.section else []
        above += [seat.game.owner or seat.game.place] if seat.game else []
        for text in filter(day_of, above):
            game.values["date"] = text
        parts = [text for text in above if not day_of(text)]
        parts += (_as_part(*name, is_alone=len(names) + len(above) == 1) for name in names.items())
        titles = [text for column, text in names.items() if column.role != "table"]
        tables = [text for column, text in names.items() if column.role == "table"]
        game.values["game"], game.heading = ", ".join(parts), ", ".join(titles)
        if len(tables) == len(titles) == 1 and titles[0].isdecimal() and not above:
            game.values |= {"round": titles[0][:6], "table": tables[0]}
        if self.is_game_a_line:
            written = filter(None, (line.cells[column.index] for column in texts))
            game.place, game.heading = table.place(line), game.heading or next(written, "")
        for title in titles:
            if mentions_qwixx(title) and editions_in(title):
                game.values["edition"] = _edition(title)
        return game

    def _sheets(self, line: Line) -> Iterator[tuple[_SheetColumns, Draft]]:
        table, cells = self.table, line.cells
        for seat in self.seats:
            if any(has_digit(cells[column.index]) for column in seat.scores.values()):
                sheet = self._draft(line, seat.scores)
                name = " ".join(table.checked(cells[one.index], line, one) for one in seat.names)
                if seat.player:
                    name = seat.player.owner or seat.player.place
                    sheet.place, sheet.is_confirmed = seat.player.place, bool(seat.player.said)
                sheet.values["player"] = tidy(name)
                for column in seat.scores.values():
                    self._give_score(sheet, line, column)
                yield seat, sheet
        for column in self.packed:
            for name, total, _ in totals_in(cells[column.index]):
                sheet = self._draft(line, {"total": column})
                sheet.values["player"], sheet.values["total"], sheet.number = name, total, total
                yield _SheetColumns({}), sheet

    def _draft(self, line: Line, scores: dict[str, Column]) -> Draft:
        table = self.table
        sheet = Draft(table.line_number(line), table.place(line), table.tab)
        sheet.cells = partial(self._address, line, scores)
        if table.is_turned:
            sheet.lines = {key: table.line_number(line, one.index) for key, one in scores.items()}
        for column, text in self.settings.items():
            table.checked(text, line, column)
            sheet.values[column.role] = _edition(text) if column.role == "edition" else text
        self.line_of[sheet] = line
        return sheet

    def _address(self, line: Line, columns: dict[str, Column], key: str) -> str | None:
        return self.table.address(line, columns[key].index) if key in columns else None

    def _give_score(self, sheet: Draft, line: Line, column: Column) -> None:
        text = self.table.checked(line.cells[column.index], line, column)
        key, holds = column.role, column.label.holds
        if key == "total":
            sheet.number = number = number_in(text)
            is_whole = number is not None and number == int(number)
            sheet.values[key] = int(number or 0) if is_whole else text if has_digit(text) else ""
        elif key == "penalties":
            sheet.values[key] = as_penalty_points(text) if self.has_points else text
        else:
            sheet.values[key] = marks_of(text, holds, key) if holds else text


def _as_part(column: Column, text: str, is_alone: bool) -> str:
    """Of a game's name. Beside another label, each says what it counts: "game 2, table A"."""
    if column.role == "table":
        return text if says(text, "table") else f"table {text}"
    return f"{column.header.lower()} {text}".strip() if text.isdigit() and not is_alone else text


def _comparable(label: str) -> object:
    number = number_in(label)
    return day_of(label) or (tidy(label).casefold() if number is None else number)


def _edition(text: str) -> str:
    """As people call it: "Normal", "Qwixx Big Points"."""
    named = editions_in(text)
    return named[0] if len(named) == 1 else text
