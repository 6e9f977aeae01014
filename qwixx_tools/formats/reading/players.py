"""The names to print: typed after --players, or a class list as people save it."""

import re
from pathlib import Path

from qwixx_tools.errors import InputError, listing, quote
from qwixx_tools.formats.files import MEGABYTE, Note, StrPath, decode, read_bytes, shown_name
from qwixx_tools.formats.reading.grid import HEADER_WITHIN, Grid, Line, clean, read_delimited
from qwixx_tools.formats.reading.options import is_workbook, split_lines
from qwixx_tools.formats.reading.vocabulary import key_of, spelling
from qwixx_tools.formats.text import tidy

_LARGEST_FILE = 10 * MEGABYTE
_HEADERS = {
    "first": "first name, firstname, given name, forename, first, vorname, voornaam, roepnaam,"
    " prenom",
    "infix": "tussenvoegsel",
    "last": "last name, lastname, surname, family name, last, nachname, familienname, achternaam,"
    " nom de famille, apellido, apellidos",
    "whole": "names, full name, student, students, student name, pupil, pupils, pupil name, child,"
    " member, participant, namen, schuler, schuelerin, schulerin, leerling, eleve, alumno, alumna,"
    " estudiante",
}
_PARTS = {word: part for part, words in _HEADERS.items() for word in words.split(", ")}
_BULLET = re.compile(r"^(?:[0-9]{1,5}[.)]|[-*•–])\s+")


def gather_players(
    typed: str | None, file: StrPath | None, encoding: str | None, note: Note
) -> list[str]:
    if typed is not None and file is not None:
        raise InputError("Give either --players or --players-file, not both.")
    if file is not None:
        return read_players(file, encoding, note)
    if names := [name for part in re.split(r"[,;\n]", typed or "") if (name := tidy(part))]:
        return names
    raise InputError('--players has no name in it. Write it like --players "Ann,Bo".')


def read_players(path: StrPath, encoding: str | None, note: Note) -> list[str]:
    file, data = shown_name(path), read_bytes(path, _LARGEST_FILE)
    if is_workbook(data):
        from qwixx_tools.formats.reading.workbooks import read_workbook

        grids = read_workbook(data, file, note) or [Grid([])]
        grid = next((grid for grid in grids if _header(grid)), grids[0])
        if grid.tab:
            note(f"{file}: took the names from the worksheet {quote(grid.tab)}.")
    else:
        lines = split_lines(decode(data, file, encoding, note), file)
        grid = _grid_of(lines, file, Path(file).suffix.lower() in (".csv", ".tsv"))
    names = [name for text in _names(grid, file, note) if (name := tidy(_BULLET.sub("", text)))]
    if not names:
        raise InputError('There is no name in it. Write one a line, or a "name" column.', file)
    if any("\0" in name for name in names):
        raise InputError("A name is a formula with no result. Open the file and save it.", file)
    return names


def _grid_of(lines: list[str], file: str, delimited: bool) -> Grid:
    """In a plain list, a comma is part of a name: "Lee, Ann"."""
    plain = Grid([Line(n, [clean(line)]) for n, line in enumerate(lines, 1)])
    try:
        table = read_delimited(lines, file)
    except InputError:
        if delimited:
            raise
        return plain
    header = _header(table)
    if (header and len(header[0].cells) > 1) or sum(map(bool, map(str.strip, lines))) == 1:
        return table
    # A spreadsheet would have put quotes around "Lee, Ann", and never a space after a separator.
    by_hand = all(", " in line and '"' not in line for line in lines if "," in line)
    if table.separator == "," and by_hand and any("," in line for line in lines):
        return plain
    return table if delimited or any("\t" in line.strip() for line in lines) else plain


def _header(grid: Grid) -> tuple[Line, dict[str, int]] | None:
    """The line that names the columns, and the column of each part of a name."""
    for line in grid.lines[:HEADER_WITHIN]:
        columns: dict[str, int] = {}
        for column, cell in enumerate(line.cells):
            key = key_of(cell)
            part = "whole" if key and key.name == "player" else _PARTS.get(spelling(cell))
            if part:
                columns.setdefault(part, column)
        if columns:
            return line, columns
    return None


def _names(grid: Grid, file: str, note: Note) -> list[str]:
    if header := _header(grid):
        top, columns = header
        # Beside a first name, "Name" is the last name; beside a last name, the first.
        parts = [part for part in ("first", "whole", "infix", "last") if part in columns]
        if {"first", "last"} <= set(parts):
            parts = [part for part in parts if part != "whole"]
        body = [line for line in grid.lines if line.number > top.number and line.cells != top.cells]
        above = [line for line in grid.lines if line.number < top.number and any(line.cells)]
        if above:
            note(f"{file}: the names start under the heading on line {top.number}.")
        return [" ".join(line.cell(columns[part]) for part in parts) for line in body]

    body = [line for line in grid.lines if any(line.cells) and not line.cells[0].startswith("#")]
    worded = sorted({n for line in body for n, cell in enumerate(line.cells) if _has_letter(cell)})
    if len(body) == 1:
        return [body[0].cell(column) for column in worded]
    if len(worded) > 1:
        columns_seen = listing(grid.address(column, 1).rstrip("1") for column in worded[:5])
        problem = f"Columns {columns_seen} all hold text."
        raise InputError(f'{problem} Write "name" above the one with the names.', file)
    return [line.cell(worded[0] if worded else 0) for line in body]


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))
