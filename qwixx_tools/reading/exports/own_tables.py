"""Our own tables, read back exactly: here a player may well be called "Total".

They are the CSV report, and the results file of an event, in which a line waits for each sheet.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from qwixx_tools.our_files import kind_of
from qwixx_tools.preview import Part
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import IDENTITY_KEYS, Draft
from qwixx_tools.reading.options import Setting
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.single_numbers import settle_single_numbers, singles_of
from qwixx_tools.reading.tables.cells import checked, content_of, has_digit, number_in
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line
from qwixx_tools.reading.tables.reader import games_in_table
from qwixx_tools.reading.tables.table import Table
from qwixx_tools.reading.vocabulary import ROW_KEYS, SETTING_KEYS
from qwixx_tools.rules.basics import COLORS, are_counts, are_points
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.words.doubts import doubts_in, spots_in

_OWN = {"game_number", "written_total", "detail"}
_KEYS = ("player", *SETTING_KEYS, *ROW_KEYS, "penalties")
_POINTS = [f"{part}_points" for part in (*COLORS, "bonus", "penalty")]
_SEAT_COLUMNS = ["game", "table", "player"]
_SCORES = (*COLORS, "penalties", "total")

Tables = dict[tuple[str, str], list[Line]]  # by game and table


def games_in_own_table(grid: Grid, account: Account) -> list[Draft]:
    """Nothing if it is some other table."""
    first = grid.lines[0].cells if grid.lines else []
    if kind_of(",".join(first).encode()) == "standings":
        raise InputError(Problem("only_standings"))
    for line in grid.lines[:HEADER_WITHIN]:
        if set(line.cells) >= _OWN:
            return _games_in_report(grid, line, account)
    return _games_in_results(grid, account) if first[:3] == _SEAT_COLUMNS else []


def _games_in_report(grid: Grid, header: Line, account: Account) -> list[Draft]:
    account.explained.append([Part("all of it", "", "a CSV report")])
    games: list[Draft] = []
    above = None
    for number, cells in grid.lines:
        is_filled = number > header.number and any(cells) and cells != header.cells
        if not is_filled or account.settings.ignores(None, f"line {number}"):
            continue
        row = defaultdict(str, zip(header.cells, cells, strict=False))
        labels = row["game_number"], row["game"], row["date"]
        if labels != above:
            game = Draft(number, values={key: row[key] for key in ("game", *IDENTITY_KEYS)})
            game.missing = max(int(number_in(row["missing_sheets"]) or 0), 0)
            game.doubts, above = doubts_in(row["doubts"]), labels
            games.append(game)
        games[-1].sheets.append(_sheet(row, number, header.cells, grid, account))
    return games


def _sheet(
    row: Mapping[str, str], line: int, header: list[str], grid: Grid, account: Account
) -> Draft:
    # Whoever adds a line by hand gives no detail, and types under "total".
    is_bare = row["detail"] == "total" if row["detail"] else not any(row[key] for key in ROW_KEYS)
    is_typed = row["detail"] in ("", "total") and row["total"] and not row["written_total"]
    columns = {key: key for key in _KEYS if key in header}
    columns["total"] = "total" if is_typed else "written_total"
    sheet = Draft(line, lines=dict.fromkeys(columns, line), unsure=spots_in(row["unsure"]))
    sheet.cells = lambda key: grid.address(header.index(columns.get(key, "detail")), line)
    for key, column in columns.items():
        sheet.values[key] = row[column]
        sheet.parsed(key, partial(checked, key))
    # With a total and no row, it would read as a sheet of which only the total is known.
    if not (is_bare and sheet.values["total"]):
        sheet.values["red"] = row["red"] or "none"
    # As we wrote them they add up, so one of them was changed.
    parts = ["written_total"] if is_bare else _POINTS
    can_add = row["total"] and set(parts) <= set(header) and any(row[key] for key in parts)
    if can_add and number_in(row["total"]) != sum(number_in(row[key]) or 0 for key in parts):
        problem = sheet.problem("totals_differ" if is_bare else "edited_total")
        account.ask_to_keep(f"line {line}", problem)
    return sheet


def _games_in_results(grid: Grid, account: Account) -> list[Draft]:
    """Nothing if it has gained a column of numbers."""
    table = Table(grid.within(""), account, lambda lines: range(1))
    for column in table.columns:
        if column.header in (*_SEAT_COLUMNS, *_SCORES, "edition", "rules"):
            column.role = column.header
        elif not column.said and any(map(has_digit, table.cells_of(column))):
            return []
    if not table.having("total"):
        return []
    table.shape = "line-a-sheet"
    # Its tables are in its columns, so an empty line parts nothing.
    lines = [line for line in table.lines_to_read() if line.filled]
    if not (games := games_in_table(table, lines)):
        raise InputError(Problem("no_results"))
    account.layout.clear()  # with other roles given, it would be a table like any other
    _settle_rows([sheet for game in games for sheet in game.sheets], account)
    scores = [column.index for column in table.having(*_SCORES)]
    tables: Tables = {}
    for line in (line for line in lines if line.cells[2]):
        tables.setdefault((line.cells[0], line.cells[1]), []).append(line)
    table_of = {line.number: seats for seats in tables.values() for line in seats}
    for game in games:
        game.values["event"] = PurePath(account.file or "").stem.removesuffix("-results")
        seats = table_of.get(game.line or 0, [])
        # A dash says that its player was away.
        done = {line.cells[2] for line in seats if any(line.cells[n] for n in scores)}
        for line in (line for line in seats if line.cells[2] not in done):
            game.missing += 1
            why = "no result; type - for one who was away"
            account.leave_out(table.place(line), line.cells[2], why)
    games[-1].doubts = tuple(_check_tables(tables, scores))
    return games


def _settle_rows(sheets: Sequence[Draft], account: Account) -> None:
    """The file asks for counts. A line that may be anything else is a question."""
    singles = {sheet: singles_of(sheet) for sheet in sheets}
    filled = [numbers for numbers in singles.values() if numbers]
    if filled and not all(map(are_counts, filled)) and all(map(are_points, filled)):
        account.ask(Problem("points_for_counts"), Setting("cells", "points"))
        kind = "points"
    else:
        kind = "counts"
    for sheet, numbers in singles.items():
        code = ""
        if not any(numbers) and (sheet.number == 0 or (numbers and sheet.number is None)):
            code = "zero" if sheet.text("penalties") in ("", "0") else ""
        elif sheet.number is None and len(numbers) < len(COLORS):
            is_listed = any(content_of(sheet.text(color)) == "marks" for color in COLORS)
            code = "" if is_listed else "unfinished_line"
        elif sheet.number is None and kind == "counts" and are_points(numbers):
            # Ten crosses in a row are rare, and ten points are not.
            in_points = max(numbers) >= 10 or sheet.text("penalties").startswith("-")
            code = "points_for_counts" if in_points else ""
        if code:
            account.ask_to_keep(sheet.place, sheet.problem(code))
    settle_single_numbers(sheets, account, kind)


def _check_tables(tables: Tables, scores: Sequence[int]) -> Iterator[Finding]:
    played = {
        key for key, lines in tables.items() for line in lines for n in scores if line.cells[n]
    }
    rounds = list(dict.fromkeys(game for game, _ in tables))
    # The games after the last one with a result are still to come.
    for game in rounds[: max((rounds.index(game) for game, _ in played), default=0) + 1]:
        names = [table for of_game, table in tables if of_game == game]
        sizes = {table: len({line.cells[2] for line in tables[game, table]}) for table in names}
        for table, size in sizes.items():
            if (game, table) not in played:
                yield warning("missing-table", game=game, table=table)
            elif len(tables) > 1 and (size == 1 or size > min(sizes.values()) + 1 > 2):
                yield warning("uneven-tables", game=game, table=table, size=str(size))
