"""Scoring from photos: their sheets seated and named, with the boxes that are still in doubt."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from qwixx_tools.files import StrPath
from qwixx_tools.jobs.collecting import Collected, CollectedTable, Stack
from qwixx_tools.jobs.names import as_seats
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.jobs.reporting import Form, Reports
from qwixx_tools.jobs.scoring import Scored, referee
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.photo.loading import LARGEST_FILE
from qwixx_tools.photo.reader import Seen, read_photo
from qwixx_tools.problems import InputError, Problem, Terms
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reports.json_report import Json, doubts_json, json_report
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Sheet, Source, sheet_with
from qwixx_tools.text import listing, visible
from qwixx_tools.words.doubts import guess_text

if TYPE_CHECKING:
    from qwixx_tools.layout.paper import Paper
    from qwixx_tools.pdf.document import Document, Look

_OVERLAYS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


class Photo(NamedTuple):
    name: str
    digest: str  # of its bytes
    pages: Sequence[Sequence[Seen]]
    problem: Problem | None = None


def read_photo_file(
    photo: Input, pads: Edition | None, is_stopped: Callable[[], bool] = lambda: False
) -> Photo:
    try:
        data = photo.read(LARGEST_FILE)
        pages = list(takewhile(lambda _: not is_stopped(), read_photo(data, pads)))
    except InputError as error:
        return Photo(photo.name, "", (), error.at(photo.name).found)
    return Photo(photo.name, sha256(data).hexdigest(), pages)


def scan(
    photos: Sequence[Input],
    order: ScanOrder,
    options: ReadOptions,
    settle: Callable[["Scan"], None] | None = None,
    read_all: Callable[[Sequence[Input]], Sequence[Photo]] | None = None,
) -> "Scanned":
    """`settle` may answer doubts before the games are scored, and `read_all` may use threads."""
    reports = Reports(order, options.note)
    if order.overlay is not None and PurePath(order.overlay).suffix.lower() not in _OVERLAYS:
        raise InputError(Problem("wrong_suffix", suffixes=_OVERLAYS), os.fspath(order.overlay))
    found = read_all(photos) if read_all else [read_photo_file(p, options.edition) for p in photos]
    stack = Scan(found, order, options)
    if settle:
        settle(stack)
    scanned = Scanned(stack, [referee(game) for game in stack.games()])
    if not scanned.results:
        return scanned
    overlay = [stack.overlay(order.overlay)] if order.overlay else []
    return scanned._replace(files=[*reports.files(scanned.report, scanned.draw), *overlay])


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

    def sheet(self) -> Sheet:
        player = self.name if self.named else None
        sheet = sheet_with(self.guess.edition, self.guess.crossed, player, self.file)
        return replace(sheet, unsure=tuple(self.guess.doubts))

    def facts(self) -> Json:
        """What only a scan's JSON has."""
        facts = doubts_json(self.guess) | {"file": self.file, "page": self.page or 1}
        if tag := self.seen.tag:
            facts |= {"game": tag.game or None, "table": tag.table or None}
        return facts | ({"has_markers": False} if self.is_a_pad else {})


class ScannedTable(NamedTuple):
    collected: CollectedTable
    sheets: list[ScannedSheet]  # those that could be read
    missing: int


class Scan:
    """Named sheets find their tables. Otherwise a photo is a game, unless all are one game."""

    def __init__(self, photos: Sequence[Photo], order: ScanOrder, options: ReadOptions) -> None:
        self.options = options
        self.refused = [photo.problem for photo in photos if photo.problem]
        self._digests = {photo.name: photo.digest for photo in photos}
        files = [list(self._collected(photo)) for photo in photos]
        stack = Stack(files, as_seats(order.players), options.note)
        tables = stack.tables(order.one_game, all(isinstance(one, str) for one in order.players))
        self.refused += stack.refused
        self.mix_ups = stack.mix_ups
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

    @property
    def lacks_names(self) -> bool:
        return any(problem.code == "names_do_not_fit" for problem in self.refused)

    def remarks(self) -> Iterator[str]:
        """What was assumed, and what is still in doubt."""
        for table in self.tables:
            pads = [sheet for sheet in table.sheets if sheet.is_a_pad]
            if pads and not self.options.edition:
                names, edition = listing(pad.name for pad in pads), pads[0].guess.edition.name
                assumed = Problem("taken_as", names=names, edition=edition).at(pads[0].file)
                yield assumed.describe(Terms.FLAGS)
        for mix_up in self.mix_ups:
            yield f"doubt: {mix_up.problem.describe(Terms.FLAGS)}"
        for sheet in self.sheets:
            if sheet.guess.doubts:
                yield f"{sheet.place}: doubt: {sheet.name}: {guess_text(sheet.guess)}"
        if self.has_doubts:
            yield "Until those are settled, this is a best guess. Run it on a terminal to be asked."

    def games(self) -> list[Game]:
        doubts: dict[int, list[Finding]] = {}
        for mix_up in self.mix_ups:
            own = (n for n, one in enumerate(self.tables) if mix_up.is_about(one.collected))
            doubts.setdefault(next(own, 0), []).append(mix_up.finding)
        return [self._game(table, doubts.get(n, ())) for n, table in enumerate(self.tables)]

    def overlay(self, name: StrPath) -> NamedBytes:
        """A picture of what was read."""
        from qwixx_tools.photo.overlay import draw_overlay

        sheets = [
            (f"{PurePath(one.place).name}: {one.name}", one.seen._replace(guess=one.guess))
            for one in self.sheets
        ]
        kind = _OVERLAYS[PurePath(name).suffix.lower()]
        return NamedBytes(os.fspath(name), draw_overlay(sheets, kind))

    @property
    def sheets_in_overlay(self) -> int:
        from qwixx_tools.photo.overlay import MOST_SHEETS

        return min(len(self.sheets), MOST_SHEETS)

    def _collected(self, photo: Photo) -> Iterator[Collected]:
        if empty := [number for number, page in enumerate(photo.pages, 1) if not page]:
            self.options.note(Problem("empty_pages", pages=empty).at(photo.name))
        for page, sheets in enumerate(photo.pages, 1):
            for number, seen in enumerate(sheets, 1):
                own_page = page if len(photo.pages) > 1 else None
                yield Collected(photo.name, own_page, number if len(sheets) > 1 else 0, seen)

    def _readable(self, table: CollectedTable) -> ScannedTable:
        sheets = []
        for number, one in enumerate(table.sheets, 1):
            name, seen = one.player or f"Sheet {number}", one.seen
            if seen.guess:
                sheets.append(
                    ScannedSheet(one.file, one.page, name, bool(one.player), seen, seen.guess)
                )
            else:
                if one.page:
                    name += f" on page {one.page}"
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
        return ScannedTable(table, sheets, max(table.seats, len(table.sheets)) - len(sheets))

    def _game(self, seated: ScannedTable, doubts: Sequence[Finding]) -> Game:
        table = seated.sheets
        file, rules, given = table[0].file, table[0].guess.rules, self.options
        if any(sheet.guess.rules != rules for sheet in table):
            given.note(Problem("both_rule_sets", rules=rules).at(file))
        elif given.rules not in (None, rules):
            given.note(Problem("rules_overruled", rules=rules, given=given.rules).at(file))
        if given.edition and all(sheet.guess.edition != given.edition for sheet in table):
            given.note(Problem("edition_overruled", given=given.edition.name).at(file))
        collected = seated.collected
        first = collected.sheets[0]
        # The same picture gives the same id, whatever its file is called.
        place = f"{self._digests[first.file]} {first.page} {first.number}"
        return Game(
            tuple(sheet.sheet() for sheet in table),
            rules,
            collected.name,
            source=Source(file),
            doubts=tuple(doubts),
            missing=seated.missing,
            id=sha256(place.encode()).hexdigest()[:16],
            round=collected.round,
            table=collected.label,
        )


class Scanned(NamedTuple):
    scan: Scan
    results: Sequence[GameResult]
    files: Sequence[NamedBytes] = ()

    @property
    def refused(self) -> Sequence[Problem]:
        return self.scan.refused

    def report(self, form: Form, terminal: Terminal) -> Iterator[str]:
        if form == "json":
            yield from json_report(self.results, (sheet.facts() for sheet in self.scan.sheets))
        else:
            yield from Scored(self.results, ()).report(form, terminal)
        if form == "text":
            yield from (f"{visible(remark)}\n" for remark in self.scan.remarks())

    def draw(self, paper: "Paper", look: "Look") -> "Document":
        from qwixx_tools.pdf.marking import Clipping
        from qwixx_tools.pdf.results import draw_results

        clippings = []
        scored = ((result.game, sheet) for result in self.results for sheet in result.sheets)
        for (game, figures), sheet in zip(scored, self.scan.sheets, strict=True):
            if picture := sheet.seen.picture:
                totals = sheet.guess.total_range() if sheet.guess.doubts else None
                name, sums = (
                    (picture.jpeg(part), part.height / part.width)
                    for part in (picture.name, picture.sums)
                )
                clippings.append(Clipping(sheet.name, game.name or "", figures, totals, name, sums))
        return draw_results(self.results, clippings, paper, look)
