"""Scoring from photos: their sheets seated and named, with the boxes that are still in doubt."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, NamedTuple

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
from qwixx_tools.rules.boxes import PENALTIES, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding, warning
from qwixx_tools.rules.referee import GameResult, scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Sheet, Source, sheet_with
from qwixx_tools.text import counted, listing, visible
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
    overlay = [stack.overlay(order.overlay)] if order.overlay and stack.sheets_in_overlay else []
    if not scanned.results:
        return scanned._replace(files=overlay)
    return scanned._replace(files=[*reports.files(scanned.report, scanned.draw), *overlay])


class Question(NamedTuple):
    """What a photo leaves open about one sheet."""

    about: Literal["edition", "penalties", "box"]
    choices: tuple[str | int, ...]  # names of editions, counts of penalties, or whether crossed
    guess: str | int
    spots: tuple[Spot, ...] = ()  # the boxes to look at


@dataclass
class ScannedSheet:
    file: str
    page: int | None
    name: str
    named: bool
    seen: Seen
    guess: BestGuess  # changes as its doubts are settled
    others: Sequence[BestGuess] = ()  # the same, as each other edition that it may be

    @property
    def place(self) -> str:
        return f"{self.file}, page {self.page}" if self.page else self.file

    @property
    def is_a_pad(self) -> bool:
        """With no markers to say what it is."""
        return self.seen.code is None

    @property
    def open_editions(self) -> list[str]:
        """Those that it may be, the likeliest first, or none if they would all score alike."""
        readings = (self.guess, *self.others)
        if not self.others or len({_totals(reading) for reading in readings}) == 1:
            return []
        return [reading.edition.name for reading in readings]

    @property
    def questions(self) -> list[Question]:
        """Those that are open. An answer may settle others, or raise new ones."""
        guess, questions = self.guess, []
        if editions := self.open_editions:
            questions.append(Question("edition", tuple(editions), guess.edition.name))
        penalties = [spot for spot in guess.doubts if spot.row == PENALTIES]
        as_one = penalties if len(penalties) > 1 else []
        questions += [
            Question("box", (True, False), spot in guess.crossed, (spot,))
            for spot in guess.doubts
            if spot not in as_one
        ]
        if as_one:
            counts = range(guess.edition.penalties + 1)
            boxes = tuple(Spot(PENALTIES, number) for number in counts[1:])
            taken = len(guess.crossed.intersection(boxes))
            questions.append(Question("penalties", tuple(counts), taken, boxes))
        return questions

    def answer(self, question: Question, choice: str | int) -> None:
        """`choice` is one of the question's."""
        readings = [self.guess, *self.others]
        if question.about == "edition":
            readings = [reading for reading in readings if reading.edition.name == choice]
        for spot in question.spots:
            crossed = bool(choice) if question.about == "box" else spot.number <= int(choice)
            readings = [reading.settled(spot, crossed) for reading in readings]
        self.guess, *self.others = readings

    def total_range(self) -> tuple[int, int]:
        """The lowest and the highest total that its open questions allow."""
        readings = (self.guess, *self.others)
        lows, highs = zip(*(reading.total_range() for reading in readings), strict=True)
        return min(lows), max(highs)

    def sheet(self) -> Sheet:
        player = self.name if self.named else None
        sheet = sheet_with(self.guess.edition, self.guess.crossed, player, self.file)
        return replace(sheet, unsure=tuple(self.guess.doubts))

    def facts(self) -> Json:
        """What only a scan's JSON has."""
        facts = doubts_json(self.guess) | {"file": self.file, "page": self.page or 1}
        if editions := self.open_editions:
            facts |= {"possible_editions": editions, "total_range": list(self.total_range())}
        if tag := self.seen.tag:
            facts |= {"game": tag.game or None, "table": tag.table or None}
        return facts | ({"has_markers": False} if self.is_a_pad else {})


def _totals(guess: BestGuess) -> tuple[int, int, int]:
    return scored(sheet_with(guess.edition, guess.crossed), guess.rules).total, *guess.total_range()


def _fit_to_table(pad: ScannedSheet, table: Sequence[ScannedSheet], rules: Rules) -> None:
    """A table plays one kind of pad, and where that has letters, each player has another."""
    known = [sheet.guess.edition for sheet in table if not sheet.others]
    families = {edition.family for edition in known}
    readings = sorted(
        (pad.guess, *pad.others),
        key=lambda reading: (reading.edition.family not in families, reading.edition in known),
    )
    pad.guess, *pad.others = (one._replace(rules=rules).without_idle_doubts() for one in readings)


class ScannedTable(NamedTuple):
    collected: CollectedTable
    sheets: list[ScannedSheet]  # those that could be read
    missing: int


class Scan:
    """Named sheets find their tables. Otherwise a photo is a game, unless all are one game."""

    def __init__(self, photos: Sequence[Photo], order: ScanOrder, options: ReadOptions) -> None:
        self.options = options
        self.refused = [photo.problem for photo in photos if photo.problem]
        self.unread = list[tuple[str, Collected]]()  # each with its name
        self.found = {photo.name: sum(map(len, photo.pages)) for photo in photos if photo.pages}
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
    def questions(self) -> list[tuple[ScannedSheet, Question]]:
        return [(sheet, question) for sheet in self.sheets for question in sheet.questions]

    @property
    def has_doubts(self) -> bool:
        return bool(self.questions)

    @property
    def is_unsure(self) -> bool:
        return self.has_doubts or bool(self.mix_ups) or any(t.missing for t in self.tables)

    @property
    def lacks_names(self) -> bool:
        return any(problem.code == "names_do_not_fit" for problem in self.refused)

    def remarks(self) -> Iterator[str]:
        """What was found, and what is still in doubt."""
        for file, count in self.found.items():
            yield (
                Problem("sheets_found", sheets=counted(count, "sheet"))
                .at(file)
                .describe(Terms.FLAGS)
            )
        pads: dict[tuple[str, str], list[str]] = {}
        for sheet in self.sheets:
            if sheet.is_a_pad and sheet.guess.edition != self.options.edition:
                pads.setdefault((sheet.file, sheet.guess.edition.name), []).append(sheet.name)
        for (file, edition), names in pads.items():
            told = Problem("read_as", names=listing(names), edition=edition).at(file)
            yield told.describe(Terms.FLAGS)
        for mix_up in self.mix_ups:
            yield f"doubt: {mix_up.problem.describe(Terms.FLAGS)}"
        for sheet in self.sheets:
            if editions := sheet.open_editions:
                low, high = sheet.total_range()
                problem = Problem("which_edition", editions=editions, low=low, high=high)
                yield f"{sheet.place}: doubt: {sheet.name}: {problem.describe(Terms.FLAGS)}"
            if sheet.guess.doubts:
                yield f"{sheet.place}: doubt: {sheet.name}: {guess_text(sheet.guess)}"
        if self.has_doubts:
            yield "Until those are settled, this is a best guess. Run it on a terminal to be asked."

    def games(self) -> list[Game]:
        doubts: dict[int, list[Finding]] = {}
        for mix_up in self.mix_ups:
            own = (n for n, one in enumerate(self.tables) if mix_up.is_about(one.collected))
            doubts.setdefault(next(own, 0), []).append(mix_up.finding)
        for n, table in enumerate(self.tables):
            for sheet in table.sheets:
                if editions := sheet.open_editions:
                    doubt = warning("which-edition", name=sheet.name, editions=", ".join(editions))
                    doubts.setdefault(n, []).append(doubt)
        return [self._game(table, doubts.get(n, ())) for n, table in enumerate(self.tables)]

    def overlay(self, name: StrPath) -> NamedBytes:
        """A picture of what was read, after what could not be."""
        from qwixx_tools.photo.overlay import draw_overlay

        sheets = [
            (f"{PurePath(one.file).name}: {name} cannot be read", one.seen)
            for name, one in self.unread
        ]
        for sheet in self.sheets:
            edition = f" ({sheet.guess.edition.name})" if sheet.is_a_pad else ""
            caption = f"{PurePath(sheet.place).name}: {sheet.name}{edition}"
            sheets.append((caption, sheet.seen._replace(guess=sheet.guess)))
        kind = _OVERLAYS[PurePath(name).suffix.lower()]
        return NamedBytes(os.fspath(name), draw_overlay(sheets, kind))

    @property
    def sheets_in_overlay(self) -> int:
        from qwixx_tools.photo.overlay import MOST_SHEETS

        return min(len(self.unread) + len(self.sheets), MOST_SHEETS)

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
                named = bool(one.player)
                sheets.append(
                    ScannedSheet(one.file, one.page, name, named, seen, seen.guess, seen.others)
                )
            else:
                if one.page:
                    name += f" on page {one.page}"
                self.unread.append((name, one))
                self.refused.append(
                    Problem("unread_sheet", name=name, problem=seen.problem).at(one.file)
                )
        # The others keep the numbers that they have in the photo.
        for sheet in sheets:
            sheet.named |= len(sheets) < len(table.sheets) and not sheet.seen.tag
        stated = (sheet.guess.rules for sheet in sheets if not sheet.is_a_pad)
        rules = next(stated, self.options.rules or Rules.OFFICIAL)
        for pad in (sheet for sheet in sheets if sheet.is_a_pad):
            _fit_to_table(pad, sheets, rules)
        return ScannedTable(table, sheets, max(table.seats, len(table.sheets)) - len(sheets))

    def _game(self, seated: ScannedTable, doubts: Sequence[Finding]) -> Game:
        table = seated.sheets
        file, rules, given = table[0].file, table[0].guess.rules, self.options
        if any(sheet.guess.rules != rules for sheet in table):
            given.note(Problem("both_rule_sets", rules=rules).at(file))
        elif given.rules not in (None, rules):
            given.note(Problem("rules_overruled", rules=rules, given=given.rules).at(file))
        is_overruled = all(not s.is_a_pad and s.guess.edition != given.edition for s in table)
        if given.edition and is_overruled:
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
        from qwixx_tools.pdf.results import Clipping, draw_results

        clippings = []
        results = ((result.game, sheet) for result in self.results for sheet in result.sheets)
        for (game, figures), sheet in zip(results, self.scan.sheets, strict=True):
            if picture := sheet.seen.picture:
                totals = sheet.total_range() if sheet.questions else None
                name, sums = (
                    (picture.jpeg(part), part.height / part.width)
                    for part in (picture.name, picture.sums)
                )
                clippings.append(Clipping(sheet.name, game.name or "", figures, totals, name, sums))
        return draw_results(self.results, clippings, paper, look)
