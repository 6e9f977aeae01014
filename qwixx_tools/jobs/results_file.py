"""The results file that goes with an event's sheets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from qwixx_tools.files import MEGABYTE, decode, keep_a_copy, read_bytes, write_atomically
from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.reading.exports.results_files import SEAT_COLUMNS
from qwixx_tools.reading.options import split_lines
from qwixx_tools.reading.tables.grid import read_delimited
from qwixx_tools.reports.csv_report import csv_lines, for_excel
from qwixx_tools.rules.boxes import COLORS, PENALTIES
from qwixx_tools.rules.ruleset import Rules

_SETTINGS = ("edition", "rules")


class ResultsFile:
    """A line for each sheet, to be filled in. Checked before anything is written."""

    def __init__(self, path: Path, sheets: Sequence[DealtSheet], rules: Rules) -> None:
        self.path, self._lines = path, list(_form([s for s in sheets if s.player], rules))
        seats, has_results = _held(path) if path.exists() else ([], False)
        wanted = {(str(s.game), s.table.name, s.player) for s in sheets if s.player}
        # Somebody who came late may have been added by hand.
        players = {player for *_, player in wanted}
        known = {seat for seat in seats if seat[2] in players}
        if has_results and not (2 * len(known) > len(seats) and wanted >= known):
            raise InputError(Problem("holds_results"), str(path))
        self.holds_results, self._loses_seats = has_results, not wanted.issuperset(seats)
        self.newcomers = sorted(players - {player for *_, player in seats}) if has_results else []
        self.lacks = (
            sorted({int(game) for game, *_ in wanted} - {int(game) for game, *_ in seats})
            if has_results
            else []
        )

    def write(self, note: Note) -> None:
        if not self.holds_results:
            if self._loses_seats:
                keep_a_copy(self.path, note)
                note(Problem("other_seating"))
            write_atomically(self.path, for_excel("".join(self._lines)))


def _form(sheets: Sequence[DealtSheet], rules: Rules) -> Iterator[str]:
    can_count = not any(sheet.edition.needs_boxes for sheet in sheets)
    scores = [*COLORS, PENALTIES, "total"] if can_count else ["total"]
    is_usual = rules is Rules.OFFICIAL and all(sheet.edition.name == "classic" for sheet in sheets)
    lines = [[*SEAT_COLUMNS, *scores, *_SETTINGS * (not is_usual)]]
    for sheet in sheets:
        settings = [sheet.edition.file or sheet.edition.name, rules.value] * (not is_usual)
        lines.append(
            [str(sheet.game), sheet.table.name, sheet.player or "", *[""] * len(scores), *settings]
        )
    return csv_lines(lines)


def _held(path: Path) -> tuple[list[tuple[str, ...]], bool]:
    """Its seats, and whether it has anything more. What cannot be read may have."""
    try:
        text = decode(read_bytes(path, 10 * MEGABYTE), str(path)).text
        if not text.strip():
            return [], False
        header, *lines = (
            line
            for line in read_delimited(split_lines(text, str(path)), str(path)).lines
            if any(line.cells)
        )
    except ValueError:
        return [], True
    if tuple(header.cells[:3]) != SEAT_COLUMNS:
        return [], True
    more = (
        text
        for line in lines
        for column, text in enumerate(line.cells)
        if header.cell(column) not in (*SEAT_COLUMNS, *_SETTINGS)
    )
    return [tuple(map(line.cell, range(3))) for line in lines], any(more)
