"""Tables of sheets, gathered into games."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from qwixx_tools.problems import InputError, sentence
from qwixx_tools.reading.dates import day_of, has_time, looks_like_date
from qwixx_tools.reading.drafts import Draft, Origin, finish
from qwixx_tools.reading.grid import Cell, Grid
from qwixx_tools.reading.options import MOST_SHEETS, Cells, ReadOptions, too_many_sheets
from qwixx_tools.reading.table_cells import cell_kind, cell_value
from qwixx_tools.reading.table_headers import (
    DETAIL,
    GAME_NUMBER,
    WRITTEN_TOTAL,
    is_summary,
    names_standings,
    numbered,
)
from qwixx_tools.reading.table_shapes import Table, find_table
from qwixx_tools.reading.values import parse_integer
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import Game, same_player
from qwixx_tools.text import quote, where

_LABELS = ("game", "date")

_DITTO = ('"', "''", "”", "“", "„", "〃", "ditto")

_cell_value = lru_cache(maxsize=1 << 14)(cell_value)


def read_tables(grids: Sequence[Grid], origin: Origin, options: ReadOptions) -> list[Game]:
    found = [find_table(grid, origin.file, options.note) for grid in grids]
    tables = [table for table in found if table]
    if not tables:
        raise InputError(
            "No header was found. Name the columns player, red, yellow, green, blue and"
            " penalties, or player and total.",
            origin.file,
        )
    tables = _without_summaries(tables)
    for grid in grids:
        if not any(table.grid is grid for table in tables):
            options.note(sentence(f"{origin.file}: passed over the worksheet {quote(grid.tab)}."))
    if sum(bool(record) for table in tables for record in table.records) > MOST_SHEETS:
        raise too_many_sheets(origin.file)
    games = [game for table in tables for game in _Gatherer(table, origin, options).games()]
    if not any(game.sheets for game in games):
        raise InputError("There is a header, but no sheet under it.", origin.file)
    return finish(games, Draft(), origin, options)


def _without_summaries(tables: list[Table]) -> list[Table]:
    """A worksheet of totals would count the games of the others a second time."""
    if with_rows := [table for table in tables if table.has_rows]:
        return with_rows
    tables = [table for table in tables if not names_standings(table.grid.tab or "")] or tables
    return [table for table in tables if table.names_games] or tables


def _as_heading(record: dict[str, Cell]) -> dict[str, Cell]:
    """ "Game 2" or a date, alone on its line, heads the lines below it and is no player."""
    name = record.get("player")
    if not name or name.text.isalpha() or DETAIL in record:
        return record
    if any(cell.text for cell in record.values() if cell is not name):
        return record
    if numbered(name.text) == "game":
        return {"game": name}
    is_date = looks_like_date(name.text) and len(re.findall("[0-9]+", name.text)) > 1
    return {"date": name} if is_date else record


@lru_cache(maxsize=64)
def _game_name(text: str) -> str:
    """Game 1 stays one game where a spreadsheet wrote it as 1.0."""
    number = parse_integer(text) if text[:1].isdigit() and text[-1:].isdigit() else None
    return text if number is None else str(number)


def _times_label_games(table: Table) -> bool:
    """A form stamps each line with a time of its own, and a game's sheets share theirs."""
    stamps, stamp = Counter[str](), ""
    for record in table.records:
        if "date" in record:
            stamp = record["date"].text or stamp
            stamps[stamp] += 1
    return all(count > 1 for stamp, count in stamps.items() if has_time(stamp))


class _Gatherer:
    def __init__(self, table: Table, origin: Origin, options: ReadOptions) -> None:
        self.table, self.file, self.note = table, origin.file, options.note
        self.kind = cell_kind(table, origin.file, options)
        said = [table.columns[color].holds for color in COLORS if color in table.columns]
        self.penalty_kind = "points" if "points" in said else self.kind
        self.by_time = _times_label_games(table)
        self.found: list[Draft] = []
        self.by_label: dict[tuple[str, ...], Draft] = {}
        self.seated: dict[int, set[str]] = {}
        self.label = ("", "", "")  # number, name and date of the game in hand

    def games(self) -> list[Draft]:
        game, after_gap, labeled_before = None, False, True
        since_gap = 0  # sheets of the game in hand that stand below an empty line in it
        for record in map(_as_heading, self.table.records):
            if not (sheet := self._sheet(record)):
                after_gap = True
                self._carry_label(record)
                game = None if self._label_of(record) != ("", "", "") else game
                continue
            label, player = self._label_of(record), same_player(sheet.values.get("player", ""))
            labeled = any(label[:2]) or (bool(label[2]) and "game" not in record)
            previous = self.label
            self._carry_label(record)
            # A label that returns after lines without one starts a game, as does a name that
            # returns after an empty line.
            again = game is not None and player in self.seated[id(game)] and after_gap
            if game is None or self.label != previous or again or (labeled and not labeled_before):
                game = self._game(sheet, player, fresh=self.label == previous)
                since_gap = 0
            elif since_gap and player in self.seated[id(game)] and not any(self.label[:2]):
                game, since_gap = self._split(game, since_gap), 0
            elif after_gap or since_gap:
                since_gap = 1 if after_gap else since_gap + 1
            self._seat(sheet, game)
            after_gap, labeled_before = False, labeled
        return [part for game in self.found for part in self._games_of_one_day(game)]

    def _games_of_one_day(self, game: Draft) -> list[Draft]:
        """Under a date alone, two or more names that come round again are the next game."""
        repeats = len(self.seated[id(game)]) < len(game.sheets)
        labeled = game.values["game"] or GAME_NUMBER in game.sheets[0].values
        if not repeats or labeled or not game.values["date"]:
            return [game]
        parts: list[Draft] = []
        names: set[str] = set()
        for sheet in game.sheets:
            player = same_player(sheet.values.get("player", ""))
            if not parts or (player and player in names):
                part, names = Draft(sheet.line), set()
                part.values, part.cells, part.lines = game.values, game.cells, game.lines
                parts.append(part)
            parts[-1].sheets.append(sheet)
            names.add(player)
        if len(parts) == 1 or any(len(part.sheets) < 2 for part in parts):
            return [game]
        self.note(
            sentence(
                f"{where(self.file, parts[1].line)}: took the names that return as a new game."
            )
        )
        return parts

    def _seat(self, sheet: Draft, game: Draft) -> None:
        game.sheets.append(sheet)
        if player := same_player(sheet.values.get("player", "")):
            self.seated[id(game)].add(player)

    def _split(self, game: Draft, count: int) -> Draft:
        """The last sheets opened the next game, which shows only now that a name returns."""
        moved, game.sheets = game.sheets[-count:], game.sheets[:-count]
        following = self._game(moved[0], "", fresh=True)
        for sheet in moved:
            self._seat(sheet, following)
        return following

    def _label_of(self, record: dict[str, Cell]) -> tuple[str, str, str]:
        texts = (record[key].text if key in record else "" for key in (GAME_NUMBER, *_LABELS))
        number, name, date = ("" if text in _DITTO else text for text in texts)
        if date and not (self.by_time and has_time(date)):
            date = day_of(date)
        return number, _game_name(name), date

    def _carry_label(self, record: dict[str, Cell]) -> None:
        """An empty game or date cell repeats the one above it."""
        number, name, date = self._label_of(record)
        old_number, old_name, old_date = self.label
        if DETAIL in record:
            self.label = number, name, date
        elif (number or old_number) != old_number or (date or old_date) != old_date:
            self.label = number, name, date or old_date
        else:
            self.label = old_number, name or old_name, old_date

    def _game(self, sheet: Draft, player: str, fresh: bool) -> Draft:
        """The game with the label in hand. A table sorted by player comes back to each."""
        game = self.by_label.get(self.label)
        if fresh or game is None or not player or player in self.seated[id(game)]:
            game = self.by_label[self.label] = Draft(sheet.line)
            game.values = {"game": self.label[1], "date": self.label[2]}
            game.values["edition"] = sheet.values.get("edition", "")
            game.cells, game.lines = sheet.cells, sheet.lines
            self.found.append(game)
            self.seated[id(game)] = set()
        return game

    def _sheet(self, record: dict[str, Cell]) -> Draft | None:
        filled = [k for k, cell in record.items() if k not in _LABELS and cell.text.strip("-–—")]
        # A sum that was filled down shows 0 on the lines that are still unused.
        if not filled or (
            filled == ["total"] and "player" in record and record["total"].text == "0"
        ):
            return None
        sheet = Draft(min(cell.line for key, cell in record.items() if key != GAME_NUMBER))
        place, player = where(self.file, sheet.line), record.get("player", Cell("", 0, 0)).text
        labels = (record[key].text for key in ("player", "game", "date") if key in record)
        if DETAIL not in record and is_summary(label := next(filter(None, labels), "")):
            self.note(sentence(f"{place}: passed over the {quote(label)} line."))
            return None
        sheet.total_only = not self.table.has_rows or (
            DETAIL in record and record[DETAIL].text == "total"
        )
        if not self.table.has_rows and not record["total"].text:
            self.note(sentence(f"{place}: passed over {quote(player)}, who has no total."))
            return None
        if filled == ["player"]:
            self.note(sentence(f"{place}: {quote(player)} has nothing but a name, and scores 0."))
        if WRITTEN_TOTAL in record:
            record = {**record, "total": record[WRITTEN_TOTAL]}
        sheet.cells = lambda key: self._address(record.get(key))
        for key, cell in record.items():
            if key in _LABELS and cell.text in _DITTO:
                continue
            try:
                sheet.values[key] = _cell_value(key, cell.text, self._kind(key))
            except InputError as problem:
                message = f"Cell {self._address(cell)}: {problem.problem}"
                raise InputError(message, self.file, cell.line) from None
            sheet.lines[key] = cell.line
        return sheet

    def _address(self, cell: Cell | None) -> str | None:
        return self.table.grid.address(cell.column, cell.line) if cell else None

    def _kind(self, key: str) -> Cells:
        column = self.table.columns.get(key)
        if column and column.holds:
            return column.holds
        if key == "penalties":
            return self.penalty_kind
        # Side rows have no points of their own.
        return "counts" if key in ROW_KEYS[len(COLORS) :] and self.kind == "points" else self.kind
