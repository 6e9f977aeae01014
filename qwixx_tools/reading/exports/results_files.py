"""The results file of an event, in which a line is waiting for each sheet."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.questions import Account, about_counted, asking
from qwixx_tools.reading.single_numbers import settle_single_numbers, singles_of
from qwixx_tools.reading.tables.cells import content_of, has_digit
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.tables.reader import games_in_table
from qwixx_tools.reading.tables.table import Table
from qwixx_tools.rules.basics import COLORS, are_counts, are_points
from qwixx_tools.rules.finding import Finding, warning

_SEAT_COLUMNS = ("game", "table", "player")
_SCORES = (*COLORS, "penalties", "total")

Tables = dict[tuple[str, str], list[Line]]  # by game and table


def games_in_results_file(grid: Grid, account: Account) -> list[Draft]:
    """Nothing if it is some other table, or has gained a column of numbers."""
    if not grid.lines or tuple(grid.lines[0].cells[:3]) != _SEAT_COLUMNS:
        return []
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
        account.ask([asking("cells", ["points"], Problem("points_for_counts"))])
        kind = "points"
    else:
        kind = "counts"
    for sheet, numbers in singles.items():
        code = ""
        if not any(numbers) and (sheet.number == 0 or (numbers and sheet.number is None)):
            code = "zero" if sheet.values.get("penalties", "") in ("", "0") else ""
        elif sheet.number is None and len(numbers) < len(COLORS):
            is_listed = any(content_of(sheet.values.get(color, "")) == "marks" for color in COLORS)
            code = "" if is_listed else "unfinished_line"
        elif sheet.number is None and kind == "counts" and are_points(numbers):
            # Ten crosses in a row are rare, and ten points are not.
            in_points = max(numbers) >= 10 or sheet.values.get("penalties", "").startswith("-")
            code = "points_for_counts" if in_points else ""
        if code:
            problem = Problem(code, name=sheet.player).at(None, sheet.line)
            account.ask([about_counted(sheet.place, problem)])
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
