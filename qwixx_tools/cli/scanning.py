"""One call of `scan`: its photos, the questions about them, and what comes of it."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import typer

from qwixx_tools.cli import console
from qwixx_tools.cli.refereeing import Sitting, report
from qwixx_tools.errors import InputError
from qwixx_tools.formats.files import read_bytes, shown_name, write_atomically
from qwixx_tools.formats.reading.options import ReadOptions
from qwixx_tools.formats.reports.doubts import doubts_json, doubts_text, spot_name
from qwixx_tools.formats.reports.json_report import json_report
from qwixx_tools.formats.reports.transcripts import game_transcript
from qwixx_tools.formats.saving import Logbook
from qwixx_tools.formats.text import counted, visible
from qwixx_tools.photo.loading import LARGEST_FILE
from qwixx_tools.photo.reader import Seen, read_photo
from qwixx_tools.rules.sheet import Game, Source
from qwixx_tools.rules.spots import Reading, sheet_with

_MOST_THREADS = 4  # each may hold a large photo


@dataclass
class _Seat:
    file: str
    name: str
    named: bool
    seen: Seen
    reading: Reading


class Scan(Sitting):
    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self.options = options
        self.tables: list[list[_Seat]] = []

    @property
    def seats(self) -> list[_Seat]:
        return [seat for table in self.tables for seat in table]

    @property
    def has_doubts(self) -> bool:
        return any(seat.reading.doubts for seat in self.seats)

    def look_at(self, photos: Sequence[str], names: Sequence[str], together: bool) -> None:
        tables: list[list[tuple[str, Seen]]] = []
        for file, found in list(self._read_all(photos)):
            if isinstance(found, InputError):
                self.refuse(found.at(file))
                continue
            if not (together and tables):
                tables.append([])
            tables[-1] += [(file, seen) for seen in found]
        self.tables = [seats for table in tables if (seats := self._seat(table, names))]

    def _read_all(self, photos: Sequence[str]) -> Iterator[tuple[str, list[Seen] | InputError]]:
        def read_one(photo: str) -> list[Seen] | InputError:
            try:
                return read_photo(read_bytes(photo, LARGEST_FILE), self.options.edition)
            except InputError as problem:
                return problem

        # OpenCV and NumPy let other threads run while they work.
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        try:
            with console.progress_bar("Photos", worth=2) as advance:
                for done, found in enumerate(pool.map(read_one, photos), 1):
                    advance(done, len(photos))
                    yield shown_name(photos[done - 1]), found
        finally:
            pool.shutdown(cancel_futures=True)

    def _seat(self, table: list[tuple[str, Seen]], names: Sequence[str]) -> list[_Seat]:
        if names and len(names) != len(table):
            found = f"{counted(len(table), 'sheet')} and {counted(len(names), 'name')}"
            problem = f"There are {found}, so nobody was named. Is a sheet out of the picture?"
            self.refuse(InputError(problem, table[0][0]))
            names = ()
        seats = []
        for number, (file, seen) in enumerate(table, 1):
            name = names[number - 1] if names else f"Sheet {number}"
            if seen.reading:
                seats.append(_Seat(file, name, bool(names), seen, seen.reading))
            else:
                self.refuse(InputError(f"{name} cannot be read. {seen.problem}", file))
        # The others keep the numbers that they have in the photo.
        for seat in seats:
            seat.named |= len(seats) < len(table)
        return seats

    def ask(self) -> None:
        for seat in self.seats:
            for spot in list(seat.reading.doubts):
                if spot in seat.reading.doubts:
                    question = visible(f"{seat.file}, {seat.name}: is {spot_name(spot)} crossed?")
                    if (answer := console.ask(question)) is not None:
                        seat.reading = seat.reading.settled(spot, answer)

    def report(self, form: str) -> None:
        self.score(map(self._game, self.tables))
        if form == "json" and self.results:
            doubts = (doubts_json(seat.reading) for seat in self.seats)
            console.show_data(json_report(self.results, doubts))
        elif self.results:
            report(self.results, form)
        doubtful = [seat for seat in self.seats if seat.reading.doubts]
        say = console.show_line if form == "text" else console.tell
        for seat in doubtful:
            say(f"{seat.file}: doubt: {seat.name}: {doubts_text(seat.reading)}")
        if doubtful:
            say("Until those are settled, this is a best guess. Run it on a terminal to be asked.")

    def _game(self, table: list[_Seat]) -> Game:
        first, option = table[0], self.options
        rules = first.reading.rules
        if any(seat.reading.rules != rules for seat in table):
            console.note(f"{first.file}: the sheets state both rule sets. The first is {rules}.")
        elif option.rules not in (None, rules):
            console.note(
                f"{first.file}: the sheets' {rules} rules overrule --rules {option.rules}."
            )
        if option.edition and all(seat.reading.edition != option.edition for seat in table):
            console.note(f"{first.file}: the markers overrule --edition {option.edition.name}.")
        sheets = tuple(
            sheet_with(s.reading.edition, s.reading.crossed, s.name if s.named else None, s.file)
            for s in table
        )
        return Game(sheets, rules, Path(first.file).stem, None, Source(first.file))

    def draw(self, path: Path) -> None:
        from qwixx_tools.photo.overlay import MOST_SHEETS, draw_overlay

        sheets = [
            (f"{Path(seat.file).name}: {seat.name}", seat.seen._replace(reading=seat.reading))
            for seat in self.seats
        ]
        if sheets:
            kind = "PNG" if path.suffix.lower() == ".png" else "JPEG"
            write_atomically(path, draw_overlay(sheets, kind))
            console.tell(f"Drew {counted(min(len(sheets), MOST_SHEETS), 'sheet')} as read: {path}")

    def save(self, logbook: Logbook) -> None:
        games = [
            game_transcript(
                result.game,
                [doubts_text(seat.reading) if seat.reading.doubts else "" for seat in table],
            )
            for result, table in zip(self.results, self.tables, strict=True)
        ]
        added = logbook.add(games)
        known = f" ({len(games) - added} already there)" if added < len(games) else ""
        console.tell(f"Added {counted(added, 'game')}{known}: {logbook.path}")

    def close(self, strict: bool) -> NoReturn:
        if self.has_doubts and not self.refused:
            raise typer.Exit(console.IN_DOUBT)
        super().close(strict)
