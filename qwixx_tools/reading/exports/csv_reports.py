"""Reading our own CSV report back, exactly: here a player may well be called "Total"."""

from itertools import groupby

from qwixx_tools.problems import InputError
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.plans import Part, Plan
from qwixx_tools.reading.tables.cells import checked
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line
from qwixx_tools.reading.vocabulary import ROW_KEYS, SETTING_KEYS

_OWN = {"game_number", "written_total", "detail"}
_KEYS = ("player", *SETTING_KEYS, *ROW_KEYS, "penalties")


def plan_csv_report(grid: Grid, file: str | None) -> Plan | None:
    """None if it is some other table."""
    header = next((line for line in grid.lines[:HEADER_WITHIN] if set(line.cells) >= _OWN), None)
    if not header:
        return None
    columns = {text: index for index, text in enumerate(header.cells)}
    columns["total"] = columns["written_total"]

    def cell(line: Line, key: str) -> str:
        return line.cell(columns[key]) if key in columns else ""

    def sheet(line: Line) -> Draft:
        draft, keys = Draft(line.number), [key for key in (*_KEYS, "total") if key in columns]
        draft.cells = lambda key: grid.address(columns.get(key, 0), line.number)
        draft.lines = dict.fromkeys(keys, line.number)
        for key in keys:
            try:
                draft.give(key, checked(key, cell(line, key)))
            except InputError as error:
                raise draft.placed(error, key, file) from None
        # With a total and no row, it would read as a sheet of which only the total is known.
        if cell(line, "detail") != "total" and not draft.values.get("red"):
            draft.give("red", "none")
        return draft

    body = (line for line in grid.lines if line.number > header.number and any(line.cells))
    body = (line for line in body if line.cells != header.cells)
    plan = Plan(listers=[lambda: [Part("all of it", "", "score", "a CSV report")]])
    labels = ("game_number", "game", "date")
    for (_, name, _), lines in groupby(body, lambda line: [cell(line, key) for key in labels]):
        sheets = list(map(sheet, lines))
        plan.games.append(game := Draft(sheets[0].line))
        game.sheets, game.values = sheets, {"game": name}
    return plan
