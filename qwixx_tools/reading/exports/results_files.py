"""The results file of an event, in which a line is waiting for each sheet."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.checks import check_labels, check_lines
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.questions import Account, about_counted, asking
from qwixx_tools.reading.seating import games_in
from qwixx_tools.reading.single_numbers import settle_single_numbers, singles_of
from qwixx_tools.reading.tables.applying import Applier
from qwixx_tools.reading.tables.cells import content_of, has_digit
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.tables.proposal import Reading, Role
from qwixx_tools.reading.tables.reader import lines_to_read
from qwixx_tools.reading.tables.table import Table
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.triangular import are_counts, are_points

SEAT_COLUMNS = ("game", "table", "player")

_OWN_COLUMNS = (*SEAT_COLUMNS, *COLORS, "penalties", "total", "edition", "rules")

Tables = dict[tuple[str, str], list[Line]]  # by game and table


def games_in_results_file(grid: Grid, account: Account) -> list[Draft]:
    """Nothing if it is some other table, or has gained a column of numbers."""
    if not grid.lines or tuple(grid.lines[0].cells[:3]) != SEAT_COLUMNS:
        return []
    table = Table(grid, None)
    table.find_columns(account.settings, lambda lines: range(1))
    names = [one.header if one.header in _OWN_COLUMNS else "" for one in table.columns]
    added = [one for one in table.columns if not (names[one.index] or one.said)]
    if "total" not in names or any(
        has_digit(text) for one in added for text in table.cells_of(one)
    ):
        return []
    reading = Reading("line-a-sheet", [Role(name) for name in names])
    scores = reading.columns(*COLORS, "penalties", "total")
    lines = lines_to_read(table, account)
    table.account_for(account, reading.shape, names, lines)
    account.layout.clear()  # with other roles given, it would be a table like any other
    applier = Applier(table, reading)
    labeled = applier.games(lines)
    if not labeled:
        raise InputError(Problem("no_results"))
    account.ask(check_lines(table, reading, lines, applier.line_of))
    account.ask(check_labels(table, reading, labeled, applier.line_of))
    for sheet in applier.line_of:
        sheet.after_gap = False  # its tables are in its columns
    games = [game for one in labeled for game in games_in(one, account)]
    _settle_rows([sheet for game in games for sheet in game.sheets], account)
    tables: Tables = {}
    for line in (line for line in lines if line.cells[2]):
        tables.setdefault((line.cells[0], line.cells[1]), []).append(line)
    table_of = {line.number: key for key, seats in tables.items() for line in seats}
    for game in games:
        game.values["event"] = PurePath(account.file or "").stem.removesuffix("-results")
        seats = tables.get(table_of.get(game.line or 0, ("", "")), [])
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
