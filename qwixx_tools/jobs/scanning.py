"""Scoring from photos: their sheets seated and named, with the boxes that are still in doubt."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from qwixx_tools.files import read_bytes, shown_name, write_atomically
from qwixx_tools.jobs.collecting import Collected, Stack, Table
from qwixx_tools.jobs.scoring import Batch
from qwixx_tools.layout.rect import Rect
from qwixx_tools.league.seating import Seat
from qwixx_tools.photo.loading import LARGEST_FILE
from qwixx_tools.photo.reader import Seen, read_photo
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Source, sheet_with
from qwixx_tools.text import listing
from qwixx_tools.words.doubts import doubts_text

if TYPE_CHECKING:
    from qwixx_tools.pdf.marking import Clipping

_MOST_THREADS = 4  # each may hold a large photo


@dataclass
class ScannedSheet:
    file: str
    page: int | None
    name: str
    named: bool
    seen: Seen
    guess: BestGuess  # changes as its doubts are settled

    @property
    def place(self) -> str:
        return f"{self.file}, page {self.page}" if self.page else self.file

    @property
    def is_a_pad(self) -> bool:
        """With no markers to say what it is."""
        return self.seen.code is None


class _Table(NamedTuple):
    name: str
    sheets: list[ScannedSheet]
    missing: int


class Scan:
    """Named sheets find their tables. Otherwise a photo is a game, unless all are `together`."""

    def __init__(
        self,
        photos: Sequence[str],
        listed: Sequence[Seat],
        together: bool,
        options: ReadOptions,
        progress: Callable[[int, int], None],
        is_typed: bool = False,
    ) -> None:
        self.options, self.refused = options, list[Problem]()
        files = []
        for file, pages in self._read_all(photos, progress):
            if isinstance(pages, InputError):
                self.refused.append(pages.at(file).found)
                continue
            files.append(list(self._collected(file, pages)))
        stack = Stack(files, listed, options.note)
        tables = stack.tables(together, is_typed)
        self.refused += stack.refused
        self.mix_ups = stack.doubts
        self.tables = [table for table in map(self._readable, tables) if table.sheets]

    @property
    def sheets(self) -> list[ScannedSheet]:
        return [sheet for table in self.tables for sheet in table.sheets]

    @property
    def has_doubts(self) -> bool:
        return any(sheet.guess.doubts for sheet in self.sheets)

    @property
    def is_unsure(self) -> bool:
        return self.has_doubts or bool(self.mix_ups) or any(t.missing for t in self.tables)

    def assumptions(self) -> Iterator[Problem]:
        """Of each table with pads whose edition nobody has named."""
        for table in self.tables if not self.options.edition else ():
            if pads := [sheet for sheet in table.sheets if sheet.is_a_pad]:
                names = listing(pad.name for pad in pads)
                yield Problem("taken_as", names=names, edition=pads[0].guess.edition.name).at(
                    pads[0].file
                )

    def score(self) -> Batch:
        return Batch().score(map(self._game, self.tables))

    def transcripts(self, batch: Batch) -> list[str]:
        return [
            game_transcript(
                result.game,
                [doubts_text(s.guess) if s.guess.doubts else "" for s in table.sheets],
            )
            for result, table in zip(batch.results, self.tables, strict=True)
        ]

    def clippings(self, batch: Batch) -> list["Clipping"]:
        from qwixx_tools.pdf.marking import Clipping

        scored = ((result, sheet) for result in batch.results for sheet in result.sheets)
        return [
            Clipping(
                sheet.name,
                result.game.name or "",
                figures,
                sheet.guess.total_range() if sheet.guess.doubts else None,
                *(
                    (picture.jpeg(part), part.height / part.width)
                    for part in (picture.name, picture.sums)
                ),
            )
            for (result, figures), sheet in zip(scored, self.sheets, strict=True)
            if (picture := sheet.seen.picture)
        ]

    def write_overlay(self, path: Path) -> int:
        """Draw what was read, and say how many sheets that shows."""
        from qwixx_tools.photo.overlay import MOST_SHEETS, draw_overlay

        sheets = [
            (f"{Path(sheet.place).name}: {sheet.name}", sheet.seen._replace(guess=sheet.guess))
            for sheet in self.sheets
        ]
        if sheets:
            kind = "PNG" if path.suffix.lower() == ".png" else "JPEG"
            write_atomically(path, draw_overlay(sheets, kind))
        return min(len(sheets), MOST_SHEETS)

    def _read_all(
        self, photos: Sequence[str], progress: Callable[[int, int], None]
    ) -> Iterator[tuple[str, list[list[Seen]] | InputError]]:
        stopped = Event()

        def read_one(photo: str) -> list[list[Seen]] | InputError:
            try:
                pages = read_photo(read_bytes(photo, LARGEST_FILE), self.options.edition)
                return list(takewhile(lambda _: not stopped.is_set(), pages))
            except InputError as error:
                return error

        # OpenCV and NumPy let other threads run while they work.
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        try:
            for done, found in enumerate(pool.map(read_one, photos), 1):
                progress(done, len(photos))
                yield shown_name(photos[done - 1]), found
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)

    def _collected(self, file: str, pages: list[list[Seen]]) -> Iterator[Collected]:
        if empty := [number for number, page in enumerate(pages, 1) if not page]:
            self.options.note(Problem("empty_pages", pages=empty).at(file))
        for page, sheets in enumerate(pages, 1):
            for number, seen in enumerate(sheets, 1):
                yield Collected(file, page if pages[1:] else None, number * bool(sheets[1:]), seen)

    def _readable(self, table: Table) -> _Table:
        sheets = []
        for number, one in enumerate(table.sheets, 1):
            name, seen = one.player or f"Sheet {number}", one.seen
            if seen.guess:
                sheets.append(
                    ScannedSheet(one.file, one.page, name, bool(one.player), seen, seen.guess)
                )
            else:
                name += f" on page {one.page}" * bool(one.page)
                self.refused.append(
                    Problem("unread_sheet", name=name, problem=seen.problem).at(one.file)
                )
        # The others keep the numbers that they have in the photo.
        for sheet in sheets:
            sheet.named |= len(sheets) < len(table.sheets) and not sheet.seen.tag
        stated = (sheet.guess.rules for sheet in sheets if not sheet.is_a_pad)
        rules = next(stated, self.options.rules or Rules.OFFICIAL)
        for pad in (sheet for sheet in sheets if sheet.is_a_pad):
            pad.guess = pad.guess._replace(rules=rules).without_idle_doubts()
        return _Table(table.name, sheets, max(table.seats, len(table.sheets)) - len(sheets))

    def _game(self, seated: _Table) -> Game:
        table = seated.sheets
        file, rules, given = table[0].file, table[0].guess.rules, self.options
        if any(sheet.guess.rules != rules for sheet in table):
            given.note(Problem("both_rule_sets", rules=rules).at(file))
        elif given.rules not in (None, rules):
            given.note(Problem("rules_overruled", rules=rules, given=given.rules).at(file))
        if given.edition and all(sheet.guess.edition != given.edition for sheet in table):
            given.note(Problem("edition_overruled", given=given.edition.name).at(file))
        sheets = tuple(
            sheet_with(s.guess.edition, s.guess.crossed, s.name if s.named else None, s.file)
            for s in table
        )
        return Game(sheets, rules, seated.name, None, Source(file), missing=seated.missing)


class SheetPhoto(NamedTuple):
    """A straightened sheet, and where its boxes lie."""

    guess: BestGuess
    size: str | None  # of its geometry, if it has markers
    jpeg: bytes
    area: Rect
    boxes: Mapping[Spot, Rect]


def sheet_photos(photo: bytes, pads: Edition | None, most: int) -> Iterator[SheetPhoto | Problem]:
    for seen in islice(chain.from_iterable(read_photo(photo, pads)), most):
        if seen.guess and seen.picture:
            picture, size = seen.picture, seen.code.size if seen.code else None
            yield SheetPhoto(seen.guess, size, picture.jpeg(), picture.area, picture.boxes)
        elif seen.problem:
            yield seen.problem
