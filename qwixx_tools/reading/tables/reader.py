"""The games of each table on each worksheet."""

from collections.abc import Iterator, Sequence

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading import checks
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import mentions_qwixx, names_a_game
from qwixx_tools.reading.questions import Account, Title, about_left_out
from qwixx_tools.reading.seating import games_in
from qwixx_tools.reading.settings import Setting
from qwixx_tools.reading.sums import says_sum
from qwixx_tools.reading.tables.applying import Applier
from qwixx_tools.reading.tables.cells import has_digit
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.tables.proposal import SHEET_A_LINE, proposed_tables
from qwixx_tools.reading.tables.table import Table
from qwixx_tools.reading.vocabulary import SCORE_KEYS, is_word, says


def games_in_grids(grids: Sequence[Grid], account: Account) -> list[Draft]:
    games: list[Draft] = []
    for grid in worksheets_to_read(grids, account, _tabs_of_other_things(grids)):
        part = Account(account.file, account.settings, account.options)
        found = [game for table in proposed_tables(grid, part) for game in _games(table)]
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


def ranges_in(grid: Grid, account: Account) -> list[Grid]:
    """Those that were given, or else the whole worksheet."""
    return [grid.within(area) for area in account.settings.values("range", grid.tab) or [""]]


def _leave_out_worksheet(grid: Grid, code: str, account: Account) -> None:
    item = f"worksheet {grid.tab}"
    if any(has_digit(cell) for line in grid.lines for cell in line.cells):
        account.ask([about_left_out(item, Problem(code, tab=grid.tab))])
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
    account.titles += (Title(table.place(line), line.text, table.tab) for line in table.titles)
    for column in table.having(""):
        if any(map(has_digit, table.cells_of(column))):
            why = "ignored" if column.said else "no score"
            account.leave_out(column.place, column.header, why, table.tab)
    checks.check_columns(table)
    applier = Applier(table)
    labeled = applier.games(lines)
    checks.check_lines(table, lines, applier.line_of)
    if applier.is_game_a_line:
        return labeled
    checks.check_labels(table, labeled, applier.line_of)
    games = [game for one in labeled for game in games_in(one, account)]
    checks.check_splitting(table, games, applier.line_of)
    return games
