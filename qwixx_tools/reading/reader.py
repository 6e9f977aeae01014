"""One way in for every kind of file: its content decides how it is read."""

from collections.abc import Sequence
from pathlib import Path

from qwixx_tools.files import STDIN, StrPath, decode, read_bytes, shown_name
from qwixx_tools.problems import InputError
from qwixx_tools.reading.drafts import Origin
from qwixx_tools.reading.grid import has_header, read_delimited
from qwixx_tools.reading.options import (
    LARGEST_FILE,
    MOST_SHEETS,
    ReadOptions,
    is_workbook,
    split_lines,
    too_many_sheets,
)
from qwixx_tools.reading.transcript import read_transcript
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import listing


def read_file(path: StrPath, options: ReadOptions) -> list[Game]:
    origin = Origin(shown_name(path), Path() if path == STDIN else Path(path).parent)
    return read_data(read_bytes(path, LARGEST_FILE), origin, options)


def read_data(data: bytes, origin: Origin, options: ReadOptions) -> list[Game]:
    # The rarer readers are imported when needed, to keep one transcript quick.
    if is_workbook(data):
        from qwixx_tools.reading.tables import read_tables
        from qwixx_tools.reading.workbooks import read_workbook

        return read_tables(read_workbook(data, origin.file, options.note), origin, options)
    text = decode(data, origin.file or "", options.encoding, options.note)
    return read_text(text, origin, options)


def read_text(text: str, origin: Origin, options: ReadOptions) -> list[Game]:
    if text.lstrip().startswith("{"):
        from qwixx_tools.reading.json_reports import read_report

        return read_report(text, origin, options)
    if text.count("\nplayer:") > MOST_SHEETS:  # the usual spelling, which needs no parsing
        raise too_many_sheets(origin.file)
    lines = split_lines(text, origin.file or "")
    if Path(origin.file or "").suffix.lower() in (".csv", ".tsv") or has_header(lines):
        from qwixx_tools.reading.tables import read_tables

        return read_tables([read_delimited(lines, origin.file)], origin, options)
    return read_transcript(lines, origin, options)


def one_game(games: Sequence[Game]) -> Game:
    """All the sheets at one table."""
    rules = sorted({game.rules for game in games})
    if len(rules) > 1:
        raise InputError(f"One game cannot be played under both {listing(rules)} rules.")
    return Game(
        tuple(sheet for game in games for sheet in game.sheets),
        games[0].rules,
        next((game.name for game in games if game.name), None),
        next((game.date for game in games if game.date), None),
        games[0].source,
    )
