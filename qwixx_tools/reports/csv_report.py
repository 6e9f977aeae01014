"""Results for a spreadsheet: a line a sheet, which `score` can read back."""

import csv
import locale
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import SimpleNamespace

from qwixx_tools.reports.transcripts import marks_text
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.sheet import NO_MARKS
from qwixx_tools.spreadsheet_text import needs_apostrophe
from qwixx_tools.text import visible
from qwixx_tools.words.doubts import doubts_text, spots_text

Field = str | int | float | None

_WITH_DECIMALS = ("average", "places")


def csv_lines(rows: Iterable[Iterable[Field]]) -> Iterator[str]:
    line_of = _line_maker(",", "\n")
    return (line_of(map(_cell, row)) for row in rows)


def for_excel(lines: Iterable[str]) -> Iterator[bytes]:
    """CSV that opens on a double click: marked as UTF-8, and with this region's separator."""
    rows, point = csv.reader(lines), _decimal_point()
    headers, line_of = next(rows), _line_maker(_list_separator(point), "\r\n")
    yield line_of(headers).encode("utf_8_sig", "backslashreplace")
    for cells in rows:
        yield line_of(
            cell.replace(".", point) if header in _WITH_DECIMALS else cell
            for header, cell in zip(headers, cells, strict=True)
        ).encode(errors="backslashreplace")


def _line_maker(separator: str, end: str) -> Callable[[Iterable[Field]], str]:
    """`writerow` gives back whatever its file's `write` does, which here is the line."""
    return csv.writer(SimpleNamespace(write=str), delimiter=separator, lineterminator=end).writerow


def _list_separator(point: str) -> str:
    """On Windows it does not follow from the decimal mark: Switzerland has 2.5 and semicolons."""
    if sys.platform == "win32":
        import winreg

        place = winreg.HKEY_CURRENT_USER, r"Control Panel\International"
        with suppress(OSError), winreg.OpenKey(*place) as key:
            if (separator := winreg.QueryValueEx(key, "sList")[0]) in (",", ";", "\t", "|"):
                return str(separator)
    return ";" if point == "," else ","


def _decimal_point() -> str:
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return str(locale.localeconv()["decimal_point"])
    except locale.Error:
        return "."
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def _cell(field: Field) -> Field:
    if isinstance(field, str):
        return f"'{visible(field)}" if needs_apostrophe(field) else visible(field)
    return str(field).lower() if isinstance(field, bool) else field


def csv_report(results: Iterable[GameResult], editions: Iterable[Edition]) -> Iterator[str]:
    """Each side row of the `editions` gets a column."""
    return csv_lines(_rows(results, editions))


def _rows(results: Iterable[GameResult], editions: Iterable[Edition]) -> Iterator[list[Field]]:
    sides = list(dict.fromkeys(row.name for edition in editions for row in edition.side_rows))
    yield [
        *("game", "date", "player", "total", "rank", "winner", "legal", "findings"),
        *COLORS,
        "penalties",
        *(f"{color}_points" for color in COLORS),
        *("bonus_points", "penalty_points", "written_total"),
        *("edition", "rules", "detail", "game_number"),
        *sides,
        *("id", "event", "round", "table", "missing_sheets", "doubts", "unsure"),
    ]
    for number, result in enumerate(results, 1):
        game, won = result.game, bool(result.winners)
        ranks = {id(sheet): rank for rank, sheet in result.ranking}
        for scored in result.sheets:
            sheet, rank = scored.sheet, ranks[id(scored)]
            codes = dict.fromkeys(finding.code for finding in (*scored.findings, *result.findings))
            yield [
                *(game.name, str(game.date or ""), sheet.player, scored.total, rank),
                *(won and rank == 1, scored.legal, " ".join(codes)),
                *(_marks(scored, color) for color in COLORS),
                sheet.penalties,
                *(scored.rows[color].points for color in COLORS),
                None if sheet.rows is None else sum(bonus.points for bonus in scored.bonuses),
                *(scored.penalty_points, sheet.written_total),
                *(sheet.edition.file or sheet.edition.name, game.rules.value, sheet.detail, number),
                *(_marks(scored, side) for side in sides),
                *(game.id, game.event, game.round, game.table, game.missing or None),
                *(doubts_text(game.doubts), spots_text(sheet.unsure)),
            ]


def _marks(scored: SheetResult, name: str) -> str:
    marks = (scored.sheet.rows or {}).get(name)
    return "" if marks is None or (marks == NO_MARKS and name in COLORS) else marks_text(marks)
