"""What a table's cells mean, and what a spreadsheet may have done to them."""

import re
from collections.abc import Iterator

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import looks_like_date
from qwixx_tools.reading.grid import FAILED, NO_RESULT
from qwixx_tools.reading.options import Cells, ReadOptions
from qwixx_tools.reading.table_headers import DETAIL
from qwixx_tools.reading.table_shapes import Table
from qwixx_tools.reading.values import as_penalty_points, parse_integer, plain
from qwixx_tools.reading.vocabulary import LOCK_WORDS, ROW_KEYS
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.triangular import crosses_within, points_for
from qwixx_tools.text import quote

_SINGLE = re.compile(r"([0-9]{1,4})(?:[.,]0{1,2})?(\D*)")
_SEVERAL = re.compile(r"[0-9]\D+[0-9]")
_DECIMAL = re.compile(r"[0-9]+\.[0-9]+|[0-9]+,1|[0-9.]+[eE][+-]?[0-9]+")
_AS_TEXT = "Format the column as text and type it again, with spaces between the numbers."


def cell_kind(table: Table, file: str | None, options: ReadOptions) -> Cells:
    """What one number in a row cell stands for, where the header does not say."""
    if DETAIL in table.columns:
        return "numbers"
    unsaid = [key for key in COLORS if key in table.columns and not table.columns[key].holds]
    texts = {record[key].text for record in table.records if record for key in unsaid}
    singles = [int(match[1]) for text in texts if (match := _bare_number(text))]
    lists = sum(bool(_SEVERAL.search(t)) and not _bare_number(t) and not _mangled(t) for t in texts)
    # One odd cell must not change what --cells said of all the others.
    if lists > (len(singles) if options.cells else 0):
        if options.cells not in (None, "numbers"):
            options.note(Problem("cells_overruled", given=options.cells).at(file))
        return "numbers"
    if options.cells or not any(singles) or any(map(_mangled, texts)):
        return options.cells or "numbers"
    likely = _likely(table, singles)
    raise InputError(Problem("unclear_cells", number=max(singles), likely=likely), file)


def _bare_number(text: str) -> re.Match[str] | None:
    """One number, with nothing but perhaps a lock after it."""
    match = _SINGLE.fullmatch(text)
    rest = plain(match[2] or "").strip(" ()+") if match else ""
    return match if not rest or rest in LOCK_WORDS else None


def _likely(table: Table, singles: list[int]) -> Cells:
    by_total = list(_kinds_that_add_up(table))
    if by_total:
        return max(by_total, key=by_total.count)
    if all(points_for(crosses_within(number)) == number for number in singles):
        return "points"
    return "counts" if max(singles) <= 16 else "points"


def _kinds_that_add_up(table: Table) -> Iterator[Cells]:
    for record in table.records[:50]:
        numbers = {key: parse_integer(cell.text) or 0 for key, cell in record.items()}
        rows = [numbers.get(color, 0) for color in COLORS]
        sums: dict[Cells, int] = {"points": sum(rows), "counts": sum(map(points_for, rows))}
        for kind, points in sums.items():
            if numbers.get("total") and points - numbers["total"] in (0, 5, 10, 15, 20):
                yield kind


def _mangled(text: str) -> bool:
    return looks_like_date(text) or bool(_DECIMAL.fullmatch(text) and not _SINGLE.fullmatch(text))


def cell_value(key: str, text: str, kind: Cells) -> str:
    """A cell as a transcript would spell it."""
    if text == NO_RESULT:
        raise InputError("This formula has no stored result. Open the workbook and save it.")
    if text == FAILED:
        raise InputError("The formula here shows an error. Mend it, or type the value.")
    if key == "penalties":
        return as_penalty_points(text) if kind == "points" else text
    if key not in ROW_KEYS:
        return text
    if match := _bare_number(text):
        unit = {"numbers": "", "counts": "x", "points": " points"}[kind]
        return f"{match[1]}{unit} {match[2] or ''}"
    if looks_like_date(text):
        problem = f"{quote(text)} is a date: spreadsheets turn a run such as 2-6 into one."
        raise InputError(f"{problem} {_AS_TEXT}")
    if _DECIMAL.fullmatch(text):
        problem = f"{quote(text)} is a decimal: spreadsheets turn a list such as 3,10 into 3.1."
        raise InputError(f"{problem} {_AS_TEXT}")
    return text
