"""The games of each table on each worksheet."""

from collections.abc import Iterator, Sequence

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading import checks
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import mentions_qwixx, names_a_game
from qwixx_tools.reading.questions import Account, Title, about_left_out, asking
from qwixx_tools.reading.seating import games_in
from qwixx_tools.reading.settings import Setting
from qwixx_tools.reading.sums import says_sum
from qwixx_tools.reading.tables.applying import Applier
from qwixx_tools.reading.tables.cells import has_digit
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.tables.headers import (
    find_header,
    first_column,
    has_keys_down_the_side,
    several_ranges,
)
from qwixx_tools.reading.tables.proposal import propose
from qwixx_tools.reading.tables.table import Table
from qwixx_tools.reading.vocabulary import is_word, says


def games_in_grids(grids: Sequence[Grid], account: Account) -> list[Draft]:
    games: list[Draft] = []
    for grid in worksheets_to_read(grids, account, _tabs_of_other_things(grids)):
        part = Account(account.file, account.settings, account.options)
        found = [game for table in _tables(grid, part) for game in _games(table, part)]
        has_names = any(sheet.player for game in found for sheet in game.sheets)
        is_settled = account.settings.settles(None, f"worksheet {grid.tab}")
        is_settled = is_settled or any(one.role == "ignored" for one in part.left_out)
        if not grid.tab or has_names or is_settled:
            account.add(part)
            account.titles += [Title(f"worksheet {grid.tab}", grid.tab)] if grid.tab else []
            games += found
        else:
            _leave_out_worksheet(grid, "unread_worksheet", account)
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
) -> Iterator[Grid]:
    for grid in grids:
        item = f"worksheet {grid.tab}"
        said = account.settings.about(None, item, grid.tab) if grid.tab else None
        if said and said.option == "ignore":
            account.leave_out(item, "", "ignored")
        elif said or not (grid.is_hidden or grid.tab in aside):
            yield grid
        else:
            code = "hidden_worksheet" if grid.is_hidden else "worksheet_aside"
            _leave_out_worksheet(grid, code, account)


def _leave_out_worksheet(grid: Grid, code: str, account: Account) -> None:
    item = f"worksheet {grid.tab}"
    if any(has_digit(cell) for line in grid.lines for cell in line.cells):
        account.ask([about_left_out(item, Problem(code, tab=grid.tab))])
    account.leave_out(item, "", "hidden" if grid.is_hidden else "not read")


def _tables(grid: Grid, account: Account) -> Iterator[Table]:
    settings = account.settings
    shape, areas = settings.value("shape", grid.tab), settings.values("range", grid.tab)

    def is_turned(table: Table) -> bool:
        return shape == "column-a-sheet" if shape else has_keys_down_the_side(table.lines)

    whole = Table(grid, None)
    if not areas and not settings.value("header", grid.tab):
        areas = [area.lower() for area in several_ranges(grid, is_turned(whole))]
        account.layout += (Setting("range", area.upper()).within(grid.tab) for area in areas)
        for area in areas[:1]:
            account.ask([asking("range", [area.upper()], Problem("several_tables"), grid.tab)])
    for table in [Table(grid, area) for area in areas] or [whole]:
        if is_turned(table):
            table = Table(grid, table.area, is_turned=True)
        if table.lines:
            table.find_columns(settings, first_column if table.is_turned else find_header)
            yield table


def _games(table: Table, account: Account) -> list[Draft]:
    reading = propose(table, account.settings)
    applier = Applier(table, reading)
    if not any(seat.scores for seat in applier.seats) and not applier.packed_columns:
        if table.area and any(has_digit(line.text) for line in table.lines):
            account.ask([asking("range", [table.area], Problem("no_table"), table.tab)])
        return []
    account.titles += (Title(table.place(line), line.text, table.tab) for line in table.titles)
    roles = [role.name for role in reading.roles]
    lines = lines_to_read(table, account)
    table.account_for(account, reading.shape, roles, lines)
    for column in table.columns:
        if not roles[column.index] and any(map(has_digit, table.cells_of(column))):
            why = "ignored" if column.said else "no score"
            account.leave_out(column.place, column.header, why, table.tab)
    account.ask(checks.check_columns(table, reading, account.settings.gives_shape(table.tab)))
    labeled = applier.games(lines)
    account.ask(checks.check_lines(table, reading, lines, applier.line_of))
    if applier.is_game_a_line:
        return labeled
    account.ask(checks.check_labels(table, reading, labeled, applier.line_of))
    games = [game for one in labeled for game in games_in(one, account)]
    account.ask(checks.check_splitting(table, reading, games, applier.line_of))
    return games


def lines_to_read(table: Table, account: Account) -> list[Line]:
    """A line that is left out leaves no gap, but a header that comes again does."""
    header, lines = table.head[-1].cells if table.head else None, []
    for line in table.lines:
        place = table.place(line)
        if line.cells == header:
            problem = Problem("header_again").at(None, table.line_number(line))
            account.ask([asking("ignore", ["headers"], problem, table.tab)])
            lines.append(Line(line.number, [""] * table.width))
        elif account.settings.ignores(table.tab, place):
            account.leave_out(place, line.text, "ignored", table.tab)
        else:
            lines.append(line)
    return lines
