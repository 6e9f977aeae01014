"""The results file that goes with an event's sheets: a line for each, to be filled in."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from qwixx_tools.files import MEGABYTE, decode
from qwixx_tools.league.seating import Seat
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.reading.options import split_lines
from qwixx_tools.rules.basics import COLORS, PENALTIES, Rules

if TYPE_CHECKING:
    from qwixx_tools.layout.deal import DealtSheet

_SEAT_COLUMNS = ("game", "table", "player")
_SETTINGS = ("edition", "rules")
_LARGEST = 10 * MEGABYTE

_Line = dict[str, str]  # the cells that are filled in, by their headers


def results_name(sheets_name: str) -> str:
    name = PurePath(sheets_name)
    return str(name.with_name(f"{name.stem}-results.csv"))


def results_file(
    name: str, sheets: Sequence["DealtSheet"], rules: Rules, earlier: Input | None, note: Note
) -> list[NamedBytes]:
    """None, where the `earlier` one of that name holds results of this seating."""
    from qwixx_tools.reports.csv_report import csv_lines, for_excel

    named = [sheet for sheet in sheets if sheet.player]
    data = earlier.read(_LARGEST) if earlier else b""
    seats = [tuple(line.get(key, "") for key in _SEAT_COLUMNS) for line in _lines_in(data) or ()]
    wanted = {(str(sheet.game), sheet.table.name, sheet.player or "") for sheet in named}
    if not holds_results(data):
        if not wanted.issuperset(seats):
            note(Problem("other_seating"))
        return [NamedBytes(name, b"".join(for_excel(csv_lines(_lines(named, rules)))))]
    # Somebody who came late may have been added by hand.
    players = {player for _, _, player in wanted}
    known = {seat for seat in seats if seat[2] in players}
    if not (2 * len(known) > len(seats) and wanted >= known):
        raise InputError(Problem("holds_results"), name)
    note(Problem("results_kept").at(name))
    if newcomers := sorted(players - {player for _, _, player in seats}):
        note(Problem("results_lack_players", names=newcomers[:10]).at(name))
    if games := sorted({game for game, _, _ in wanted} - {game for game, _, _ in seats}, key=int):
        note(Problem("results_lack", games=games).at(name))
    return []


def holds_results(data: bytes) -> bool:
    """What cannot be read may hold some."""
    lines = _lines_in(data)
    return lines is None or any(line.keys() - {*_SEAT_COLUMNS, *_SETTINGS} for line in lines)


def seats_in(file: Input) -> list[Seat]:
    """Without those who were away. Any other file than a results file has none."""
    seats = []
    for line in _lines_in(file.read(_LARGEST)) or ():
        scores = {line[key] for key in (*COLORS, "total") if key in line}
        is_away = scores and scores <= {"-", "–", "—"}
        if "player" in line and line.get("game", "").isdecimal() and not is_away:
            seats.append(Seat(line["player"], int(line["game"]), line.get("table", "")))
    return seats


def _lines(sheets: Sequence["DealtSheet"], rules: Rules) -> Iterator[list[str]]:
    can_count = not any(sheet.edition.needs_boxes for sheet in sheets)
    scores = [*COLORS, PENALTIES, "total"] if can_count else ["total"]
    is_usual = rules is Rules.OFFICIAL and all(sheet.edition.name == "classic" for sheet in sheets)
    yield [*_SEAT_COLUMNS, *scores, *(() if is_usual else _SETTINGS)]
    for sheet in sheets:
        settings = [] if is_usual else [sheet.edition.file or sheet.edition.name, rules.value]
        seat = str(sheet.game), sheet.table.name, sheet.player or ""
        yield [*seat, *[""] * len(scores), *settings]


def _lines_in(data: bytes) -> list[_Line] | None:
    """None if it is no results file."""
    from qwixx_tools.reading.tables.grid import read_delimited

    if not data.strip():
        return []
    try:
        grid = read_delimited(split_lines(decode(data, "").text, ""), None)
        header, *lines = (line for line in grid.lines if any(line.cells))
    except ValueError:
        return None
    if tuple(header.cells[:3]) != _SEAT_COLUMNS:
        return None
    return [{header.cell(n): text for n, text in enumerate(cells) if text} for _, cells in lines]
