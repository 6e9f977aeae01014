"""Scoring from photos: their games, what is still in doubt about them, and their reports."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from qwixx_tools.jobs.collecting import Stack
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.jobs.reporting import Draw, Form, Scored
from qwixx_tools.jobs.scanned_sheets import Question, ScannedSheet, ScannedTable
from qwixx_tools.jobs.scoring import referee
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.photo.loading import LARGEST_FILE
from qwixx_tools.photo.reader import Seen, read_photo
from qwixx_tools.problems import InputError, Problem, Terms
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reports.json_report import json_report
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import warning
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import Game, Source
from qwixx_tools.text import counted, listing, visible
from qwixx_tools.words.doubts import guess_text

_OVERLAYS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
_MOST_IN_OVERLAY = 40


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


def scan(photos: Sequence[Input], order: ScanOrder, options: ReadOptions) -> "Scan":
    return Scan((read_photo_file(photo, options.edition) for photo in photos), order, options, ())


class Scan(Scored):
    def __init__(
        self, photos: Iterable[Photo], order: ScanOrder, options: ReadOptions, saved: Sequence[Game]
    ) -> None:
        """The order is checked before the first of `photos` is asked for."""
        super().__init__(order, options.note)
        self._options, self._overlay = options, order.overlay
        if order.overlay is not None and PurePath(order.overlay).suffix.lower() not in _OVERLAYS:
            raise InputError(Problem("wrong_suffix", suffixes=_OVERLAYS), os.fspath(order.overlay))
        photos = list(photos)
        self._photos = {photo.name: photo for photo in photos}
        stack = Stack([list(self._sheets_in(one)) for one in photos], order, saved, options.note)
        self.refused = [photo.problem for photo in photos if photo.problem] + stack.refused
        self._mix_ups, self._tables = stack.mix_ups, [t for t in stack.tables if t.readable]
        for table in stack.tables:
            self._name_sheets(table)
        for table in self._tables:
            self._settle_rules(table.readable)
        self.all_sheets = [sheet for table in stack.tables for sheet in table.sheets]
        self.sheets = [sheet for sheet in self.all_sheets if sheet.seen.readings]
        unread = [sheet for sheet in self.all_sheets if sheet.seen.problem]
        self.in_overlay = [*unread, *self.sheets][:_MOST_IN_OVERLAY] if order.overlay else []
        self.results = [self._result(table) for table in self._tables]

    def ask(self, answer_to: Callable[[ScannedSheet, Question], str | int | None]) -> None:
        """Every question that is open, and then scores anew. None leaves one open."""
        for sheet in self.sheets:
            left_open: list[Question] = []
            while question := next((one for one in sheet.questions if one not in left_open), None):
                if (answer := answer_to(sheet, question)) is None:
                    left_open.append(question)
                else:
                    sheet.answer(question, answer)
        self.results = [self._result(table) for table in self._tables]

    @property
    def has_questions(self) -> bool:
        return any(sheet.questions for sheet in self.sheets)

    @property
    def is_unsure(self) -> bool:
        return self.has_questions or bool(self._mix_ups) or any(t.missing for t in self._tables)

    def remarks(self, terms: Terms = Terms.FLAGS) -> Iterator[str]:
        """What was found, and what is still in doubt."""
        for file, photo in self._photos.items():
            if count := sum(map(len, photo.pages)):
                yield f"{file}: found {counted(count, 'sheet')}."
        pads = defaultdict[tuple[str, str], list[str]](list)
        for sheet in self.sheets:
            if sheet.is_a_pad and sheet.guess.edition != self._options.edition:
                pads[sheet.file, sheet.guess.edition.name].append(sheet.name)
        for (file, edition), names in pads.items():
            yield f"{file}: read as {edition}: {listing(names)}."
        yield from (f"doubt: {mix_up.describe(terms)}" for mix_up in self._mix_ups)
        for sheet in self.sheets:
            if editions := sheet.open_editions:
                low, high = sheet.total_range()
                problem = Problem("which_edition", editions=editions, low=low, high=high)
                yield f"{sheet.place}: doubt: {sheet.name}: {problem.describe(terms)}"
            if sheet.guess.doubts:
                yield f"{sheet.place}: doubt: {sheet.name}: {guess_text(sheet.guess)}"
        if self.has_questions:
            yield "Until those are settled, this is a best guess. Run it on a terminal to be asked."

    def report(self, form: Form, terminal: Terminal) -> Iterator[str]:
        if form == "json":
            yield from json_report(self.results, (sheet.facts() for sheet in self.sheets))
        else:
            yield from super().report(form, terminal)
        if form == "text":
            yield from (f"{visible(remark)}\n" for remark in self.remarks())

    def files(self) -> list[NamedBytes]:
        return [*super().files(), *self.overlay()]

    def overlay(self) -> list[NamedBytes]:
        """If it was asked for, and has something to show."""
        if not (self._overlay and self.in_overlay):
            return []
        from qwixx_tools.photo.overlay import draw_overlay

        sheets = [(_caption(sheet), sheet.seen) for sheet in self.in_overlay]
        kind = _OVERLAYS[PurePath(self._overlay).suffix.lower()]
        return [NamedBytes(os.fspath(self._overlay), draw_overlay(sheets, kind))]

    def _sheets_in(self, photo: Photo) -> Iterator[ScannedSheet]:
        if empty := [number for number, page in enumerate(photo.pages, 1) if not page]:
            self._options.note(Problem("empty_pages", pages=empty).at(photo.name))
        for page, sheets in enumerate(photo.pages, 1):
            own_page = page if len(photo.pages) > 1 else None
            for number, seen in enumerate(sheets, 1):
                yield ScannedSheet(seen, photo.name, own_page, number if len(sheets) > 1 else 0)

    def _name_sheets(self, table: ScannedTable) -> None:
        for number, sheet in enumerate(table.sheets, 1):
            sheet.name = sheet.player or f"Sheet {number}"
            if sheet.seen.problem:
                sheet.name += f" on page {sheet.page}" if sheet.page else ""
                problem = Problem("unread_sheet", name=sheet.name, problem=sheet.seen.problem)
                self.refused.append(problem.at(sheet.file))
            elif table.readable != table.sheets and not sheet.seen.tag:
                sheet.player = sheet.name  # so that it keeps the number that it has in the photo

    def _settle_rules(self, table: list[ScannedSheet]) -> None:
        """Markers overrule the options, and pads play by the rules of their table."""
        file, given = table[0].file, self._options
        stated = [sheet.guess.rules for sheet in table if not sheet.is_a_pad]
        rules = stated[0] if stated else given.rules or Rules.OFFICIAL
        for pad in (sheet for sheet in table if sheet.is_a_pad):
            pad.fit_to_table(table, rules)
        if len(set(stated)) > 1:
            given.note(Problem("both_rule_sets", rules=rules).at(file))
        elif given.rules not in (None, rules):
            given.note(Problem("rules_overruled", rules=rules, given=given.rules).at(file))
        if given.edition and not any(s.is_a_pad or s.guess.edition == given.edition for s in table):
            given.note(Problem("edition_overruled", given=given.edition.name).at(file))

    def _result(self, table: ScannedTable) -> GameResult:
        sheets, first, doubts = table.readable, table.sheets[0], list(table.doubts)
        for sheet in sheets:
            if editions := ", ".join(sheet.open_editions):
                doubts.append(warning("which-edition", name=sheet.name, editions=editions))
        # The same picture gives the same id, whatever its file is called.
        place = f"{self._photos[first.file].digest} {first.page} {first.number}"
        game = Game(
            tuple(sheet.sheet() for sheet in sheets),
            sheets[0].guess.rules,
            table.name,
            source=Source(sheets[0].file),
            doubts=tuple(doubts),
            missing=table.missing,
            id=sha256(place.encode()).hexdigest()[:16],
            round=table.round,
            table=table.label,
        )
        return referee(game)

    def _drawer(self) -> Draw:
        from qwixx_tools.pdf.results import Clipping, draw_results

        clippings = []
        for table, result in zip(self._tables, self.results, strict=True):
            for sheet, figures in zip(table.readable, result.sheets, strict=True):
                picture = sheet.seen.picture
                assert picture, "a sheet that was read has its picture"
                name, sums = (
                    (picture.jpeg(part), part.height / part.width)
                    for part in (picture.name, picture.sums)
                )
                totals = sheet.total_range() if sheet.questions else None
                clippings.append(Clipping(sheet.name, table.name, figures, totals, name, sums))
        return partial(draw_results, self.results, clippings)


def _caption(sheet: ScannedSheet) -> str:
    if sheet.seen.problem:
        return f"{PurePath(sheet.file).name}: {sheet.name} cannot be read"
    edition = f" ({sheet.guess.edition.name})" if sheet.is_a_pad else ""
    return f"{PurePath(sheet.place).name}: {sheet.name}{edition}"
