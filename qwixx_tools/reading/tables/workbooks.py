"""XLSX and ODS workbooks as grids."""

import datetime
from collections.abc import Sequence
from io import BytesIO

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from qwixx_tools.problems import InputError
from qwixx_tools.reading.tables.grid import Grid, Line, clean
from qwixx_tools.reading.tables.workbook_survey import Gaps, survey


def read_workbook(data: bytes, file: str | None) -> list[Grid]:
    """One grid for each worksheet that is not empty."""
    try:
        surveyed = survey(data)
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        grids = []
        for sheet in workbook.sheets_metadata:
            # The list of merged ranges changes no cell, and asking for it fails on ODS.
            cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            if rows := cells.to_python(skip_empty_area=False):
                lines = _lines(rows, surveyed.gaps[sheet.name])
                is_hidden = sheet.visible != SheetVisibleEnum.Visible
                grids.append(Grid(lines, sheet.name, None, is_hidden, surveyed.unseen[sheet.name]))
    except InputError as problem:
        raise problem.at(file) from None
    except BaseException as problem:
        # A damaged archive fails in many ways, and a panic in calamine is no Exception.
        if isinstance(problem, KeyboardInterrupt | SystemExit):
            raise
        message = "This is not a workbook that can be read. Save it again as XLSX, ODS or CSV."
        raise InputError(message, file) from None
    return [grids[0]._replace(tab=None, is_hidden=False)] if len(grids) == 1 else grids


def _lines(rows: Sequence[Sequence[object]], gaps: Gaps) -> list[Line]:
    lines = [Line(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1)]
    for (row, column), cause in gaps.items():
        if row < len(lines):
            cells = lines[row].cells
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cause
    return lines


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return clean(cell)
    if isinstance(cell, float):
        return f"{cell:.12g}"
    if isinstance(cell, datetime.datetime) and cell.time() != datetime.time():
        return cell.isoformat(" ", "seconds")
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    return str(cell)
