"""The names to print: typed after --players, or a class list as people save it."""

import re
from pathlib import Path

from qwixx_tools.files import MEGABYTE, StrPath, decode, read_bytes, shown_name
from qwixx_tools.problems import InputError, Note, Problem, sentence
from qwixx_tools.reading.grid import HEADER_WITHIN, Grid, Line, clean, read_delimited
from qwixx_tools.reading.options import is_workbook, split_lines
from qwixx_tools.reading.table_headers import is_summary
from qwixx_tools.reading.vocabulary import key_of, spelling
from qwixx_tools.text import listing, quote, tidy

_LARGEST_FILE = 10 * MEGABYTE
_HEADERS = {
    "first": "first name, firstname, given name, forename, first, vorname, voornaam, roepnaam,"
    " prenom",
    "infix": "tussenvoegsel",
    "last": "last name, lastname, surname, family name, last, nachname, familienname, achternaam,"
    " nom de famille, apellido, apellidos",
    "whole": "names, full name, student, students, student name, pupil, pupils, pupil name, child,"
    " member, participant, namen, schuler, schuelerin, schulerin, leerling, eleve, alumno, alumna,"
    " estudiante, learner, class list, roster, klassenliste",
}
_PARTS = {word: part for part, words in _HEADERS.items() for word in words.split(", ")}
_BULLET = re.compile(r"^(?:[0-9]{1,5}[.)]\s*(?![0-9])|[0-9]{1,3}\s+(?=[^\W\d])|[-*•–]\s+)")
_RULED = "-–—=_*`~. "  # what a line drawn in text is made of
# "Student's first name", "Name of pupil"
_PERSON = "(?:student|pupil|child|learner|player)"
_WHOSE = re.compile(rf"^(?:{_PERSON}(?: ?s)?|your) | of (?:the )?{_PERSON}$")
_CLASS = re.compile(r"(?:class|grade|year|period|klasse|klas|groep|classe|clase) [0-9]")


def gather_players(
    typed: str | None, file: StrPath | None, encoding: str | None, note: Note
) -> list[str]:
    if typed is not None and file is not None:
        raise InputError(Problem("players_twice"))
    if file is not None:
        return read_players(file, encoding, note)
    if names := [name for part in re.split(r"[,;\n]", typed or "") if (name := tidy(part))]:
        return names
    raise InputError(Problem("no_players"))


def read_players(path: StrPath, encoding: str | None, note: Note) -> list[str]:
    file, data = shown_name(path), read_bytes(path, _LARGEST_FILE)
    if is_workbook(data):
        from qwixx_tools.reading.workbooks import read_workbook

        grids = read_workbook(data, file, note) or [Grid([])]
        grid = next((grid for grid in grids if _header(grid)), grids[0])
        if grid.tab:
            note(sentence(f"{file}: took the names from the worksheet {quote(grid.tab)}."))
    else:
        lines = split_lines(decode(data, file, encoding, note), file)
        grid = _grid_of(lines, file, Path(file).suffix.lower() in (".csv", ".tsv"))
    names = [
        name
        for text in _without_footer(_names(grid, file, note), file, note)
        if (name := tidy(_BULLET.sub("", text).rstrip(",;"))).strip(_RULED)
    ]
    if not names:
        raise InputError('There is no name in it. Write one a line, or a "name" column.', file)
    if any("\0" in name for name in names):
        raise InputError(
            "A name is a formula with an error or no result. Mend it, and save the file.", file
        )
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
    # No name has two commas, so these lines hold several names each.
    if not delimited and not header and _is_running_list(lines):
        return Grid([Line(1, [clean(name) for line in lines for name in line.split(",")])])
    # A spreadsheet would have put quotes around "Lee, Ann", and never a space after a separator.
    by_hand = all(", " in line and '"' not in line for line in lines if "," in line)
    if table.separator == "," and by_hand and any("," in line for line in lines):
        return plain
    return table if delimited or any("\t" in line.strip() for line in lines) else plain


def _is_running_list(lines: list[str]) -> bool:
    commas = [line.strip(", ").count(",") for line in lines if line.strip()]
    has_data = any(re.search("[0-9@\t]", line) for line in lines)
    return not has_data and min(commas[:-1], default=0) > 1


def _header(grid: Grid) -> tuple[Line, dict[str, int]] | None:
    """The line that names the most parts of a name, and the column of each part."""
    found = [(line, _name_columns(line, grid)) for line in grid.lines[:HEADER_WITHIN]]
    best = max(found, key=lambda header: len(header[1]), default=None)
    return best if best and best[1] else None


def _name_columns(header: Line, grid: Grid) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        words = _WHOSE.sub("", spelling(cell))
        key = key_of(words)
        part = "whole" if key and key.name == "player" else _PARTS.get(words)
        # A "Student" column of numbers gives way to the "Name" beside it.
        if part and (part not in columns or not _holds_words(grid, header, columns[part])):
            columns[part] = column
    return columns


def _holds_words(grid: Grid, header: Line, column: int) -> bool:
    return any(_has_letter(line.cell(column)) for line in grid.lines if line.number > header.number)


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
            note(sentence(f"{file}: the names start under the heading on line {top.number}."))
        return [" ".join(line.cell(columns[part]) for part in parts) for line in body]

    body = [line for line in grid.lines if any(line.cells) and not line.cells[0].startswith("#")]
    if body[1:] and _is_title(body[0]):
        note(sentence(f"{file}:{body[0].number}: took {quote(body.pop(0).cells[0])} as a title."))
    worded = sorted({n for line in body for n, cell in enumerate(line.cells) if _has_letter(cell)})
    if len(body) == 1:
        return [body[0].cell(column) for column in worded]
    if len(worded) > 1:
        columns_seen = listing(grid.address(column, 1).rstrip("1") for column in worded[:5])
        problem = f"Columns {columns_seen} all hold text."
        raise InputError(f'{problem} Write "name" above the one with the names.', file)
    return [line.cell(worded[0] if worded else 0) for line in body]


def _without_footer(names: list[str], file: str, note: Note) -> list[str]:
    """A list may end with its own count: "Total: 28"."""
    *pupils, last = [name for name in names if name.strip()] or [""]
    if pupils and is_summary(re.sub(r"[\W0-9]+", " ", last).strip()):
        note(sentence(f"{file}: passed over the {quote(last.strip())} line."))
        return pupils
    return names


def _is_title(line: Line) -> bool:
    text = line.cells[0]
    return not any(line.cells[1:]) and (text.endswith(":") or bool(_CLASS.match(spelling(text))))


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))
