"""Finding a table's header, and which of the usual shapes it has.

Every shape is turned into the plainest one: a record of cells for each sheet.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from qwixx_tools.problems import InputError, Note, sentence
from qwixx_tools.reading.dates import looks_like_date
from qwixx_tools.reading.grid import HEADER_WITHIN, Cell, Grid, Line
from qwixx_tools.reading.table_columns import ColumnChooser
from qwixx_tools.reading.table_headers import (
    GAME_NUMBER,
    Column,
    column_of,
    is_summary,
    labels_games,
    may_name_a_player,
    names_a_game,
    numbered,
    sums_up_a_player,
)
from qwixx_tools.reading.values import parse_integer, plain
from qwixx_tools.reading.vocabulary import (
    NONE_WORDS,
    ROW_KEYS,
    SCORE_KEYS,
    SETTING_KEYS,
)
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.text import listing, quote

_MOST_SEATS = 60  # columns that are compared with each other
_SAT_OUT = NONE_WORDS | {"", "x", "n/a", "na", "abs", "absent", "away", "dnp"}


class Table(NamedTuple):
    grid: Grid
    columns: dict[str, Column]
    records: list[dict[str, Cell]]  # an empty record is an empty line

    @property
    def has_rows(self) -> bool:
        return any(key in ROW_KEYS for key in self.columns)

    @property
    def names_games(self) -> bool:
        return any("game" in record or "date" in record for record in self.records)


def find_table(grid: Grid, file: str | None, note: Note) -> Table | None:
    """The first line that works as a header decides. What stands above it is a title."""
    lines = [line for line in grid.lines if any(line.cells)]
    finder = _Finder(grid, file, note)
    shapes: Sequence[Callable[[Line], Table | None]] = (
        finder.line_a_sheet,
        finder.column_a_sheet,
        finder.two_columns_a_seat,
        finder.column_a_game,
        finder.column_a_player,
    )
    for shape in shapes:
        for header in lines[:HEADER_WITHIN]:
            if table := shape(header):
                return table
    return None


class _Finder:
    def __init__(self, grid: Grid, file: str | None, note: Note) -> None:
        self.grid, self.file, self.note = grid, file, note
        self.chooser = ColumnChooser(grid, file, note)

    def line_a_sheet(self, header: Line) -> Table | None:
        found = {column.key for column in map(column_of, header.cells) if column}
        scores = found.intersection((*ROW_KEYS, "total"))
        # With three keys it is a header, even if "-5" stands over the penalties.
        if not scores or len(found) < 2 + self._is_data(header):
            return None
        if scores == {"total"} and "player" not in found and self._totals_columns(header)[1:]:
            return None
        if scores == {"total"} and any(names_a_game(t) and not column_of(t) for t in header.cells):
            return None
        if self._has_initials(header):
            return None
        labels = [n for n, text in enumerate(header.cells) if labels_games(text, "date" in found)]
        joined = labels if labels[1:] or "game" not in found else []
        columns = self.chooser.choose(
            [self._cell(header, n) for n in range(len(header.cells)) if n not in joined]
        )
        places = {column.key: place.column for place, column in columns.items()}
        lines = list(self._below(header))
        records = [
            {key: Cell(line.cell(n), n, line.number) for key, n in places.items()}
            if any(line.cells)
            else {}
            for line in lines
        ]
        if joined:
            for record, label in zip(records, _joined(header, lines, joined), strict=True):
                if record:
                    record["game"] = label
        return Table(self.grid, {column.key: column for column in columns.values()}, records)

    def _has_initials(self, header: Line) -> bool:
        """In "date, A, B, C", the B is a player and not the blue row."""
        keys = {text: column.key for text in header.cells if (column := column_of(text))}
        rows = [text for text, key in keys.items() if key in ROW_KEYS]
        if "player" in keys.values() or not 0 < len(rows) < 3 or any(text[1:] for text in rows):
            return False
        return any(header.cell(n) not in keys for n in self._totals_columns(header))

    def two_columns_a_seat(self, header: Line) -> Table | None:
        """Totals only: a line for each game, under "Player 1, Score 1, Player 2, Score 2"."""
        stems = [numbered(text) for text in header.cells]
        names, totals = (
            [n for n, s in enumerate(stems) if s == key] for key in ("player", "total")
        )
        if not names or len(names) != len(totals):
            return None
        records = [
            {
                **self._game_of(line, header),
                "player": self._cell(line, name),
                "total": self._cell(line, total),
            }
            for line in self._below(header)
            for name, total in zip(names, totals, strict=True)
            if line.cell(name) or line.cell(total)
        ]
        return Table(self.grid, {"total": Column("total")}, records)

    def column_a_sheet(self, header: Line) -> Table | None:
        """Keys down the side, as on a score pad."""
        side = next(n for n, text in enumerate(header.cells) if text)
        lines = [line for line in self.grid.lines if line.number >= header.number]
        keys = [column.key for line in lines[:20] if (column := column_of(line.cell(side)))]
        corner = column_of(header.cell(side))
        if side and not corner:
            # The names may stand over the scores with nothing in the corner.
            side -= 1
            keys = [column.key for line in lines[:20] if (column := column_of(line.cell(side)))]
        elif not corner or corner.key in SCORE_KEYS:
            return None
        if sum(key in COLORS for key in set(keys)) < 2:
            return None
        labels = [Cell(line.cell(side), side, line.number) for line in lines if any(line.cells)]
        if not corner:
            labels[0] = labels[0]._replace(text="player")
        columns = self.chooser.choose(labels)
        by_number = {line.number: line for line in lines}
        records = [
            {
                column.key: Cell(by_number[place.line].cell(n), n, place.line)
                for place, column in columns.items()
            }
            for n in range(side + 1, max(len(line.cells) for line in lines))
        ]
        filled = [record for record in records if any(cell.text for cell in record.values())]
        return Table(self.grid, {column.key: column for column in columns.values()}, filled)

    def column_a_game(self, header: Line) -> Table | None:
        """Totals only: a line for each player and a column for each game."""
        players = [n for n, text in enumerate(header.cells) if column_of(text) == Column("player")]
        games = [n for n, text in enumerate(header.cells) if names_a_game(text)]
        worded = games[1:] and not any(header.cell(n).isdigit() for n in games)
        if not players and worded and games[0] and not column_of(header.cell(games[0] - 1)):
            players = [games[0] - 1]  # the names need no heading
        if not players or not games:
            return None
        body = [line for line in self._below(header) if not is_summary(line.cell(players[0]))]
        records = [
            {
                GAME_NUMBER: Cell(str(n), n, header.number),
                "date" if looks_like_date(header.cell(n)) else "game": self._cell(header, n),
                "player": self._cell(line, players[0]),
                "total": self._cell(line, n),
            }
            for n in games
            for line in body
            if _played(line.cell(n))
        ]
        return Table(self.grid, {"total": Column("total")}, records)

    def column_a_player(self, header: Line) -> Table | None:
        """Totals only: a line for each game and a column for each player."""
        settings = {column.key for text in header.cells if text[1:] and (column := column_of(text))}
        if self._is_data(header) or settings.intersection(ROW_KEYS) or self._lists_names(header):
            return None
        players = self._totals_columns(header)
        if len(players) < (1 if "game" in settings or "date" in settings else 2):
            return None
        names = listing(header.cell(n) for n in players[:10])
        self.note(sentence(f"{self.file}: read as one game a line, with the totals of {names}."))
        games = [line for line in self._below(header) if not self._sums_up(line, players)]
        records = [
            {
                **self._game_of(line, header),
                "player": self._cell(header, n)._replace(line=line.number),
                "total": self._cell(line, n),
            }
            for line in self._without_sum(games, players)
            for n in players
            if _played(line.cell(n))
        ]
        return Table(self.grid, {"total": Column("total")}, records)

    def _lists_names(self, header: Line) -> bool:
        """Under "Name" may stand "Game 1", and under "Players" how many there were."""
        columns = [n for n, text in enumerate(header.cells) if column_of(text) == Column("player")]
        body = self._sample(header)
        cells = (line.cell(n) for line in body for n in columns if line.cell(n))
        return not all(names_a_game(text) or is_summary(text) for text in cells)

    def _game_of(self, line: Line, header: Line) -> dict[str, Cell]:
        """What a line that holds a whole game says about that game."""
        cells = {GAME_NUMBER: Cell(str(line.number), 0, line.number)}
        for n, text in enumerate(header.cells):
            if (column := column_of(text)) and column.key in ("game", *SETTING_KEYS):
                cells[column.key] = self._cell(line, n)
        return cells

    def _without_sum(self, lines: list[Line], players: Sequence[int]) -> list[Line]:
        """A last line with no number or date that adds up all the others is no game."""
        *games, last = [line for line in lines if any(line.cells)] or [Line(0, [])]
        adds_up = all(
            parse_integer(last.cell(n)) == sum(parse_integer(game.cell(n)) or 0 for game in games)
            for n in players
        )
        if not games[1:] or re.search("[0-9]", "".join(last.cells[: players[0]])) or not adds_up:
            return lines
        self.note(
            sentence(f"{self.file}:{last.number}: passed over this line, the sum of those above.")
        )
        return games

    def _sums_up(self, line: Line, players: Sequence[int]) -> bool:
        # Here, Max and Min are no players.
        labels = line.cells[: players[0]]
        label = next(
            (t for t in labels if is_summary(t) or t.lower() in ("max", "min", "won")), None
        )
        if label:
            self.note(sentence(f"{self.file}:{line.number}: passed over the {quote(label)} line."))
        return bool(label)

    def _sample(self, header: Line) -> list[Line]:
        """Enough of the lines under a header to tell what its columns hold."""
        return list(islice((line for line in self.grid.lines if line.number > header.number), 200))

    def _totals_columns(self, header: Line) -> list[int]:
        """The named columns that hold mostly whole numbers."""
        body = self._sample(header)
        columns = []
        for n, text in enumerate(header.cells):
            if not may_name_a_player(text) or sums_up_a_player(text, header.cells[:_MOST_SEATS]):
                continue
            filled = [cell for line in body if _played(cell := line.cell(n))]
            words = [cell for cell in filled if parse_integer(cell) is None]
            # A player who is often "ill" still has a column, and a count of the lines is nobody's.
            numeric = len(words) < len(filled) and 2 * len(set(words)) <= len(filled)
            counts_lines = filled[2:] and filled == [str(i + 1) for i in range(len(filled))]
            if numeric and not counts_lines:
                columns.append(n)
        return columns

    @staticmethod
    def _is_data(line: Line) -> bool:
        return any(re.fullmatch(r"-?[0-9][0-9 ]*", text) for text in line.cells[1:])

    @staticmethod
    def _cell(line: Line, column: int) -> Cell:
        return Cell(line.cell(column), column, line.number)

    def _below(self, header: Line) -> Iterator[Line]:
        lines = [line for line in self.grid.lines if line.number > header.number]
        widths = [len(line.cells) for line in lines if any(line.cells)]
        # Some programs end every line of data with one more separator.
        width = len(header.cells) + (min(widths, default=0) > len(header.cells))
        for line in lines:
            filled = [text for text in line.cells if text]
            if filled == [text for text in header.cells if text]:
                continue
            if len(filled) == 1 and line.cells[0].startswith("# "):
                continue
            spilled = len(line.cells) > width or any(line.cells[len(header.cells) :])
            if filled and spilled and self.grid.separator in (",", ";"):
                raise InputError(
                    f"This line has {len(line.cells)} cells and the header has {len(header.cells)}."
                    f' Put quotes around a cell with "{self.grid.separator}" in it, or write its'
                    " numbers with spaces.",
                    self.file,
                    line.number,
                )
            yield line


def _joined(header: Line, lines: Sequence[Line], columns: Sequence[int]) -> Iterator[Cell]:
    """One label from several columns, each of which may be filled in only where it changes."""
    parts = dict.fromkeys(columns, "")
    for line in lines:
        given = {n: line.cell(n) for n in columns if line.cell(n)}
        for n, text in given.items():
            parts[n] = f"{header.cell(n)} {text}" if text.isdigit() else text
        label = ", ".join(filter(None, parts.values())) if given else ""
        yield Cell(label, columns[0], line.number)


def _played(total: str) -> bool:
    return bool(total) and plain(total) not in _SAT_OUT
