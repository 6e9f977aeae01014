"""Reading our own CSV report back, exactly: here a player may well be called "Total"."""

from functools import partial
from itertools import groupby

from qwixx_tools.our_files import kind_of
from qwixx_tools.preview import Part
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.identity import IDENTITY_KEYS
from qwixx_tools.reading.questions import Account, about_counted
from qwixx_tools.reading.tables.cells import checked, number_in
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line
from qwixx_tools.reading.vocabulary import ROW_KEYS, SETTING_KEYS
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.words.doubts import doubts_in, spots_in

_OWN = {"game_number", "written_total", "detail"}
_KEYS = ("player", *SETTING_KEYS, *ROW_KEYS, "penalties")
_POINTS = [f"{part}_points" for part in (*COLORS, "bonus", "penalty")]


def games_in_csv_report(grid: Grid, account: Account) -> list[Draft]:
    """Nothing if it is some other table."""
    if grid.lines and kind_of(",".join(grid.lines[0].cells).encode()) == "standings":
        raise InputError(Problem("only_standings"))
    header = next((line for line in grid.lines[:HEADER_WITHIN] if set(line.cells) >= _OWN), None)
    if not header:
        return []
    columns = {text: index for index, text in enumerate(header.cells)}

    def cell(line: Line, key: str) -> str:
        return line.cell(columns[key]) if key in columns else ""

    def sheet(line: Line) -> Draft:
        draft, places = Draft(line.number), {key: columns[key] for key in _KEYS if key in columns}
        # Whoever adds a line by hand gives no detail, and types under "total".
        detail = cell(line, "detail") or ("" if any(cell(line, k) for k in ROW_KEYS) else "total")
        is_typed = not cell(line, "written_total") and (
            detail == "total" or not cell(line, "detail")
        )
        places["total"] = columns["total" if is_typed and "total" in columns else "written_total"]
        draft.cells = lambda key: grid.address(places.get(key, 0), line.number)
        draft.unsure = spots_in(cell(line, "unsure"))
        draft.lines = dict.fromkeys(places, line.number)
        for key, column in places.items():
            draft.values[key] = line.cell(column)
            draft.parsed(key, partial(checked, key))
        # With a total and no row, it would read as a sheet of which only the total is known.
        if (detail != "total" or not draft.values["total"]) and not draft.values.get("red"):
            draft.give("red", "none")
        parts = ["written_total"] if detail == "total" else _POINTS
        if _disagree(cell(line, "total"), [cell(line, key) for key in parts if key in columns]):
            problem = Problem("totals_differ" if detail == "total" else "edited_total")
            account.ask([about_counted(f"line {line.number}", problem.at(None, line.number))])
        return draft

    body = (line for line in grid.lines if line.number > header.number and any(line.cells))
    body = (line for line in body if line.cells != header.cells)
    body = (line for line in body if not account.settings.ignores(None, f"line {line.number}"))
    account.explained.append([Part("all of it", "", "a CSV report")])
    games = []
    labels = ("game_number", "game", "date")
    for (_, name, _), lines in groupby(body, lambda line: [cell(line, key) for key in labels]):
        first, *others = lines
        game = Draft(first.number)
        game.sheets = [sheet(line) for line in (first, *others)]
        game.values = {"game": name, **{key: cell(first, key) for key in IDENTITY_KEYS}}
        game.missing = max(int(number_in(cell(first, "missing_sheets")) or 0), 0)
        game.doubts = doubts_in(cell(first, "doubts"))
        games.append(game)
    return games


def _disagree(total: str, parts: list[str]) -> bool:
    """As we wrote them they add up, so one of them was changed."""
    is_whole = len(parts) in (1, len(_POINTS)) and any(parts)
    return bool(total) and is_whole and number_in(total) != sum(number_in(p) or 0 for p in parts)
