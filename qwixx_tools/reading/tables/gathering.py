"""From a block's lines to sheets, and from sheets to games."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import day_of, has_time, is_a_day, looks_like_date
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.editions_named import editions_in, is_qwixx
from qwixx_tools.reading.labels import heads_guests, names_a_game
from qwixx_tools.reading.names import name_in, pairs_in
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.seating import games_in, player_of
from qwixx_tools.reading.single_numbers import marks_of
from qwixx_tools.reading.tables.blocks import filled, is_a_results_file
from qwixx_tools.reading.tables.cells import checked, has_digit, number_in
from qwixx_tools.reading.tables.columns import Column
from qwixx_tools.reading.tables.game_columns import DITTO, GameColumns
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.layouts import SheetColumns
from qwixx_tools.reading.tables.lines import HEADING, Lines
from qwixx_tools.reading.values import as_penalty_points, parse_integer
from qwixx_tools.reading.vocabulary import ROW_KEYS


class Gatherer:
    def __init__(self, lines: Lines, about: GameColumns, file: str | None) -> None:
        self.lines, self.about, self.file = lines, about, file
        self.block, self.layout, self.hints = lines.block, lines.layout, lines.columns.hints
        self.found: list[tuple[tuple[int, int], Draft]] = []  # each with its place in the order
        self.open: dict[Hashable, tuple[Draft, set[str]]] = {}
        self.order: dict[Hashable, int] = {}
        self.section, self.heading, self.date = 0, "", ""
        self.as_written: dict[str, str] = {}  # 25/01/2026 shows how to read 11/01/2026
        self.parts = dict.fromkeys(about.labels, "")
        self.by_time = self._times_part_games()
        self.absent: list[tuple[Line, Column]] = []  # cells that have a word for a score

    def games(self) -> list[Draft]:
        after_gap, was_labeled, previous = False, True, None
        doubts: list[tuple[int, Problem]] = []
        for n, (line, verdict) in enumerate(
            zip(self.block.lines, self.lines.verdicts, strict=True)
        ):
            doubts += [(len(self.found), verdict.doubt)] if verdict.doubt else []
            if verdict is HEADING:
                self._start_section(filled(line)[0].strip("#*: "))
            elif verdict.role == "setting":
                self._carry_label(line)
                if (self.section, self.date, *self.parts.values()) == previous:
                    self.open = {}
                was_labeled = True
            elif verdict.role == "score":
                is_labeled = self._carry_label(line)
                label = (self.section, self.date, *self.parts.values())
                # A label that is given again, after lines that had none, starts a game.
                if self.layout.is_a_game_a_line or (
                    is_labeled and not was_labeled and label == previous
                ):
                    self.open = {}
                for seat, sheet in self._sheets(n, line):
                    sheet.after_gap = after_gap
                    self._seat(sheet, line, label, seat, returns=label != previous)
                after_gap, was_labeled, previous = False, is_labeled, label
                continue
            elif verdict.role in ("unused", "name") and self.lines.names[n]:
                self._carry_label(line)
                continue
            after_gap = after_gap or verdict.role in (None, "header", "sum of others")
        for count, doubt in doubts:
            for _, game in (
                self.found
                if self.layout.shape == "column-a-game"
                else self.found[max(count - 1, 0) : count + 1]
            ):
                game.doubts += (doubt,)
        ordered = [game for _, game in sorted(self.found, key=lambda found: found[0])]
        games = [part for game in ordered for part in self._parted(game)]
        if not is_a_results_file(self.block):
            self._doubt_a_lone_sheet(games)
        return games

    def _times_part_games(self) -> bool:
        """A form stamps each line with a time of its own, and a game's sheets share theirs."""
        stamps, stamp = Counter[str](), ""
        for n in self.lines.scored if self.about.date else ():
            stamp = self._text(self.block.lines[n], self.about.date) or stamp
            stamps[stamp] += 1
        return all(count > 1 for stamp, count in stamps.items() if has_time(stamp))

    def _start_section(self, heading: str) -> None:
        self.section, self.heading = self.section + 1, heading
        self.parts = dict.fromkeys(self.parts, "")
        self.date = heading if is_a_day(heading) else self.date

    def _text(self, line: Line, column: Column | None) -> str:
        text = line.cells[column.index] if column else ""
        try:
            return "" if text in DITTO else checked("game", text)
        except InputError as error:
            raise self._placed(error, line, column) from None

    def _placed(self, error: InputError, line: Line, column: Column | None) -> InputError:
        index = column.index if column else 0
        problem = Problem("in_cell", cell=self.block.address(line, index), problem=error.found)
        return InputError(problem, self.file, self.block.line_number(line, index))

    def _carry_label(self, line: Line) -> bool:
        """An empty game or date cell repeats the one above. Says whether the line has a label."""
        written = self._text(line, self.about.date)
        date = day_of(written) if written and not (self.by_time and has_time(written)) else written
        self.as_written.setdefault(date, written)
        given = {c: _game_name(text) for c in self.parts if (text := self._text(line, c))}
        if (date and date != self.date) or self.layout.is_a_game_a_line:
            self.parts = dict.fromkeys(self.parts, "")
        self.date = date or self.date
        self.parts |= given
        return bool(given) or (bool(date) and not self.parts)

    def _sheets(self, n: int, line: Line) -> Iterator[tuple[int, Draft]]:
        """Each with the number of its game, where a line has a part in several."""
        for seat, columns in enumerate(self.layout.sheets):
            if self.lines.has_scores(line, columns.scores):
                own = " ".join(filter(None, (self._text(line, c) for c in columns.names)))
                carried = "" if self.layout.is_a_game_a_line else self.lines.names[n]
                name = _guest(line, columns) or columns.player or own or carried
                sheet = self._sheet(line, columns, name)
                if name or not columns.names or sheet.typed != {"total": 0}:
                    yield (seat + 1) * bool(columns.game), sheet
            else:
                self.absent += [
                    (line, c) for c in columns.scores.values() if line.cells[c.index].strip("-–— 0")
                ]
        for column in self.layout.packed:
            text = line.cells[column.index]
            if has_digit(text) and not pairs_in(text):
                raise self._placed(InputError(Problem("not_pairs", text=text)), line, column)
            for pair in pairs_in(text):
                sheet = self._sheet(line, SheetColumns({}), pair.name)
                sheet.give("total", pair.total)
                yield 0, sheet

    def _sheet(self, line: Line, columns: SheetColumns, name: str) -> Draft:
        places = dict(columns.scores)
        places |= {key: c for key in ("edition", "rules") if (c := getattr(self.about, key))}
        first = min((column.index for column in (*places.values(), *columns.names)), default=0)
        sheet = Draft(self.block.line_number(line, first))
        sheet.cells = partial(self._address, line, places)
        sheet.give("player", name_in(name))
        for key, column in places.items():
            sheet.lines[key] = self.block.line_number(line, column.index)
            try:
                text, holds = checked(key, line.cells[column.index]), column.label.holds
            except InputError as error:
                raise self._placed(error, line, column) from None
            if key == "total" and (number := number_in(text)) is not None and number == int(number):
                sheet.give(key, int(number))
            elif key == "edition":
                sheet.give(key, _edition(text, column, has_rows=any(k in ROW_KEYS for k in places)))
            elif key == "penalties" and holds == "points":
                sheet.give(key, as_penalty_points(text))
            else:
                sheet.give(key, marks_of(text, holds, key) if holds and key in ROW_KEYS else text)
        return sheet

    def _address(self, line: Line, places: dict[str, Column], key: str) -> str | None:
        return self.block.address(line, places[key].index) if key in places else None

    def _seat(self, sheet: Draft, line: Line, label: Hashable, seat: int, returns: bool) -> None:
        """At the game with this label. A table sorted by player comes back to each."""
        table = self._table(line, seat)
        game, seated = self.open.get((label, seat, table), (None, set()))
        player = player_of(sheet)
        if game is None or (returns and (not player or player in seated)):
            game, seated = self.open[label, seat, table] = self._game(sheet, line, seat), set()
            place = self.order.setdefault(label, len(self.order)) if seat else len(self.found)
            self.found.append(((place, seat), game))
        game.sheets.append(sheet)
        seated.add(player)

    def _table(self, line: Line, seat: int) -> str:
        """Where each game has a column for who sat where."""
        return _game_name(self._text(line, self.layout.sheets[seat - 1].table)) if seat else ""

    def _game(self, sheet: Draft, line: Line, seat: int) -> Draft:
        game, date = Draft(sheet.line), self.date
        keyed = [column for column in self.parts if column.has_key("game")]
        names = [
            f"{column.header} {text}" if text.isdigit() and list(self.parts) != keyed[:1] else text
            for column, text in self.parts.items()
            if text and (column.label.is_sure or column.is_given)
        ]
        if not self.about.labels and names_a_game(self.heading) and not is_a_day(self.heading):
            names.append(self.heading)
        if seat and self.block.header:
            own = self.layout.sheets[seat - 1].game
            date = own if is_a_day(own) else date
            names += [own] * (date != own)
            if table := self._table(line, seat):
                names.append(
                    table if names_a_game(table) and not table.isdigit() else f"table {table}"
                )
        is_stated = self.about.date is not None and self.about.date.has_key("date")
        # A date that nobody asked for, or one without a year, only tells games apart.
        if not is_a_day(date) and (not is_stated or not _must_be_a_day(date)):
            names, date = [date] * (is_stated and bool(date)) + names, ""
        game.values = {
            "game": ", ".join(names),
            "date": self.as_written.get(date, date),
            "edition": sheet.values.get("edition", ""),
        }
        places = {"date": self.about.date} if self.about.date else {}
        game.cells = partial(self._address, line, places)
        game.lines = {
            key: self.block.line_number(line, column.index) for key, column in places.items()
        }
        game.heading = self.heading or self.block.heading
        game.stands_apart = "line" if self.heading and not any(self.parts.values()) else None
        # So does "All" among games that are numbered.
        if names and not date and not any(map(names_a_game, names)) and not is_qwixx(names[0]):
            game.heading, game.stands_apart = game.values["game"], "line"
        return game

    def _parted(self, game: Draft) -> list[Draft]:
        if self.layout.is_a_game_a_line:
            # Formulas show 0 on the lines that are still unused.
            zeros = [sheet for sheet in game.sheets if sheet.typed == {"total": 0}]
            return [] if len(zeros) == len(game.sheets) > 1 else [game]
        self._doubt_a_nameless_sheet(game)
        name = game.values["game"]
        by_column = any(column.has_key("game", "table") for column in self.parts)
        by_column = by_column and bool(name) and not is_qwixx(name)
        by_heading = bool(self.layout.sheets[0].game) or (bool(self.heading) and names_a_game(name))
        return games_in(game, self.hints, by_column or by_heading, self.layout.shape)

    def _doubt_a_lone_sheet(self, games: list[Draft]) -> None:
        """A slip in one line's game or date would take that player out of the game."""
        lone = [at for at, game in enumerate(games) if not game.sheets[1:]]
        if self.layout.shape != "line-a-sheet" or not games[2:] or 2 * len(lone) > len(games) + 1:
            return
        for at in lone:
            (sheet,) = games[at].sheets
            beside = [
                game
                for game in games[max(at - 1, 0) : at + 2]
                if player_of(sheet) not in map(player_of, game.sheets)
            ]
            if beside and not self.hints.keeps(self.block.grid.tab, f"line {sheet.line}"):
                keep = remedy(keep=self.hints.item(f"line {sheet.line}", self.block.grid.tab))
                for game in (games[at], *beside):
                    game.doubts += (Problem("doubt_alone", line=sheet.line).offering([keep]),)

    def _doubt_a_nameless_sheet(self, game: Draft) -> None:
        nameless = [sheet for sheet in game.sheets if not player_of(sheet)]
        if 0 < len(nameless) < len(game.sheets) and not self.block.turned:
            line, tab = nameless[0].line, self.block.grid.tab
            if not self.hints.keeps(tab, f"line {line}"):
                item = self.hints.item(f"line {line}", tab)
                remedies = [remedy(keep=item), remedy(ignore=item)]
                game.doubts += (Problem("doubt_nameless", line=line).offering(remedies),)


def _guest(line: Line, columns: SheetColumns) -> str:
    """Under "Guest", a cell may say who that was: 77 (Eve)."""
    if not (heads_guests(columns.player) and (column := columns.scores.get("total"))):
        return ""
    return line.cells[column.index].partition("(")[2].rstrip(") ")


@lru_cache(maxsize=64)
def _game_name(text: str) -> str:
    """Game 1 stays one game where a spreadsheet wrote it as 1.0."""
    number = parse_integer(text) if text[:1].isdigit() and text[-1:].isdigit() else None
    return text if number is None else str(number)


def _must_be_a_day(text: str) -> bool:
    """It has a year, so it is a date that has to be read or asked about."""
    digits = sum(map(str.isdigit, text))
    return looks_like_date(day_of(text)) and (digits > 4 or text.count("/") > 1)


def _edition(text: str, column: Column, has_rows: bool) -> str:
    """The sheets of one pad differ in their rows, and not in what a total may be."""
    names = editions_in(text)
    if not column.has_key("edition") and is_qwixx(text) and names == ("classic",):
        return ""
    return names[0] if names and not (names[1:] and has_rows) else text
