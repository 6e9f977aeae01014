"""Scoring from photos: their sheets seated and named, with the boxes that are still in doubt."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, islice, takewhile
from pathlib import Path
from threading import Event
from typing import NamedTuple

from PIL import Image

from qwixx_tools.api.scoring import Batch
from qwixx_tools.files import read_bytes, shown_name, write_atomically
from qwixx_tools.layout.rect import Rect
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
from qwixx_tools.text import counted, listing
from qwixx_tools.words.doubts import doubts_text

_MOST_THREADS = 4  # each may hold a large photo


@dataclass
class ScannedSheet:
    file: str
    name: str
    named: bool
    seen: Seen
    guess: BestGuess  # changes as its doubts are settled

    @property
    def is_a_pad(self) -> bool:
        """With no markers to say what it is."""
        return self.seen.code is None


class Scan:
    """Each photo is a game, unless all are `together`."""

    def __init__(
        self,
        photos: Sequence[str],
        names: Sequence[str],
        together: bool,
        options: ReadOptions,
        progress: Callable[[int, int], None],
    ) -> None:
        self.options, self.refused = options, list[Problem]()
        tables: list[list[tuple[str, Seen]]] = []
        for file, found in self._read_all(photos, progress):
            if isinstance(found, InputError):
                self.refused.append(found.at(file).found)
                continue
            if not (together and tables):
                tables.append([])
            tables[-1] += [(file, seen) for seen in found]
        self.tables = [sheets for table in tables if (sheets := self._name(table, names))]

    @property
    def sheets(self) -> list[ScannedSheet]:
        return [sheet for table in self.tables for sheet in table]

    @property
    def has_doubts(self) -> bool:
        return any(sheet.guess.doubts for sheet in self.sheets)

    def assumptions(self) -> Iterator[Problem]:
        """Of each table with pads whose edition nobody has named."""
        for table in self.tables if not self.options.edition else ():
            if pads := [sheet for sheet in table if sheet.is_a_pad]:
                names = listing(pad.name for pad in pads)
                yield Problem("taken_as", names=names, edition=pads[0].guess.edition.name).at(
                    pads[0].file
                )

    def score(self) -> Batch:
        return Batch().score(map(self._game, self.tables))

    def transcripts(self, batch: Batch) -> list[str]:
        return [
            game_transcript(
                result.game, [doubts_text(s.guess) if s.guess.doubts else "" for s in table]
            )
            for result, table in zip(batch.results, self.tables, strict=True)
        ]

    def write_overlay(self, path: Path) -> int:
        """Draw what was read, and say how many sheets that shows."""
        from qwixx_tools.photo.overlay import MOST_SHEETS, draw_overlay

        sheets = [
            (f"{Path(sheet.file).name}: {sheet.name}", sheet.seen._replace(guess=sheet.guess))
            for sheet in self.sheets
        ]
        if sheets:
            kind = "PNG" if path.suffix.lower() == ".png" else "JPEG"
            write_atomically(path, draw_overlay(sheets, kind))
        return min(len(sheets), MOST_SHEETS)

    def _read_all(
        self, photos: Sequence[str], progress: Callable[[int, int], None]
    ) -> Iterator[tuple[str, list[Seen] | InputError]]:
        stopped = Event()

        def read_one(photo: str) -> list[Seen] | InputError:
            try:
                pages = read_photo(read_bytes(photo, LARGEST_FILE), self.options.edition)
                wanted = takewhile(lambda _: not stopped.is_set(), pages)
                return [sheet for page in wanted for sheet in page]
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

    def _name(self, table: list[tuple[str, Seen]], names: Sequence[str]) -> list[ScannedSheet]:
        if names and len(names) != len(table):
            found = {"sheets": counted(len(table), "sheet"), "names": counted(len(names), "name")}
            self.refused.append(Problem("names_do_not_fit", **found).at(table[0][0]))
            names = ()
        sheets = []
        for number, (file, seen) in enumerate(table, 1):
            name = names[number - 1] if names else f"Sheet {number}"
            if seen.guess:
                sheets.append(ScannedSheet(file, name, bool(names), seen, seen.guess))
            else:
                self.refused.append(
                    Problem("unread_sheet", name=name, problem=seen.problem).at(file)
                )
        # The others keep the numbers that they have in the photo.
        for sheet in sheets:
            sheet.named |= len(sheets) < len(table)
        stated = (sheet.guess.rules for sheet in sheets if not sheet.is_a_pad)
        rules = next(stated, self.options.rules or Rules.OFFICIAL)
        for pad in (sheet for sheet in sheets if sheet.is_a_pad):
            pad.guess = pad.guess._replace(rules=rules).without_idle_doubts()
        return sheets

    def _game(self, table: list[ScannedSheet]) -> Game:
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
        return Game(sheets, rules, Path(file).stem, None, Source(file))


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
            (pixels, area, boxes), jpeg = seen.picture, BytesIO()
            Image.fromarray(pixels).save(jpeg, "JPEG", quality=85)
            yield SheetPhoto(
                seen.guess, seen.code.size if seen.code else None, jpeg.getvalue(), area, boxes
            )
        elif seen.problem:
            yield seen.problem
