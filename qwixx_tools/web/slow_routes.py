"""The slow work, printing and reading photos, done one at a time beside the taps."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, repeat
from typing import TypeVar
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.extras import require
from qwixx_tools.files import MEGABYTE
from qwixx_tools.jobs.handouts import HandoutOrder, handout_pdfs, with_pasted_tallies
from qwixx_tools.jobs.output import page_png, pages_in
from qwixx_tools.jobs.pasting import answering
from qwixx_tools.jobs.printing import SheetOrder, sheets_pdf
from qwixx_tools.keeper.people import MOST_PLAYERS
from qwixx_tools.keeper.spot_ids import spot_id
from qwixx_tools.keeper.views import in_words
from qwixx_tools.league.seating import Seat
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.edition import Edition
from qwixx_tools.web.reading_words import reading_in_words
from qwixx_tools.web.requests import MOST_PRINTED, PrintRequest, body_of, parsed, words_for
from qwixx_tools.words.locales import Locale

LARGEST_PHOTO = 25 * MEGABYTE

_T = TypeVar("_T")
_MOST_WAITING = 6
_PREVIEW_DPI = 110
_PREVIEWS = ("preview", "back")


class SlowRoutes:
    def __init__(self) -> None:
        # One thread, as neither reportlab nor pdfium may run in two.
        self._worker = ThreadPoolExecutor(1)
        self._waiting = 0

    async def print(self, request: Request) -> Response:
        body = await parsed(request, PrintRequest)
        content, pages, notes = await self._run(lambda: _printed(body))
        kind = "image/png" if body.part in _PREVIEWS else "application/pdf"
        told = "\n".join(reading_in_words(note, words_for(request)) for note in notes)
        headers = {"x-notes": quote(told[:600]), "x-pages": str(pages)}
        return Response(content, media_type=kind, headers=headers)

    async def scan(self, request: Request) -> Response:
        """?edition=NAME says what sheets without markers are."""
        require("scan")
        photo = await body_of(request, LARGEST_PHOTO)
        named = request.query_params.get("edition", "")[:40]
        pads = load_edition(named, None) if named else None
        return JSONResponse(await self._run(lambda: _scanned(photo, pads, words_for(request))))

    async def _run(self, job: Callable[[], _T]) -> _T:
        if self._waiting >= _MOST_WAITING:
            raise InputError(Problem("busy"))
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(job))
        finally:
            self._waiting -= 1


def _printed(form: PrintRequest) -> tuple[bytes, int, list[Problem]]:
    """What was asked for, the pages of its PDF, and the notes."""
    answers = tuple(tuple(answer.items()) for answer in form.answers)
    pdfs, notes = _pdfs(_order(form), form.tallies, answers, form.accept)
    pdf = pdfs[min({"key": 1, "slides": 2}.get(form.part, 0), len(pdfs) - 1)]
    pages = pages_in(pdf)
    if form.part in _PREVIEWS:
        return page_png(pdf, int(form.part == "back" and pages > 1), _PREVIEW_DPI), pages, notes
    return pdf, pages, notes


def _order(form: PrintRequest) -> SheetOrder | HandoutOrder:
    names = tuple(name for name in form.players if name)
    # How many fill a page is known only later, when the count is checked again.
    if (sheets := (form.sheets or len(names)) * (form.games or 1)) > MOST_PRINTED:
        raise InputError(Problem("too_many_sheets", sheets=sheets, most=MOST_PRINTED))
    shared = form.model_dump(include={"edition", "rules", "theme", "lang", "paper", "seed"})
    if form.what == "sheets":
        counts = form.model_dump(include={"sheets", "games", "per_page", "title"})
        return SheetOrder(players=names, back="rules" if form.back else None, **counts, **shared)
    levels, tables = chain(form.levels, repeat(None)), chain(form.tables, repeat(None))
    players = (
        Seat(name, table=table or None, level=level)
        for name, level, table in zip(form.players, levels, tables, strict=False)
        if name
    )
    return HandoutOrder(
        kind=form.what,
        players=tuple(players),
        **form.model_dump(include={"level", "topic", "versions", "group"}),
        **shared,
    )


# The download follows its preview.
@lru_cache(maxsize=4)
def _pdfs(
    order: SheetOrder | HandoutOrder,
    tallies: str,
    answers: tuple[tuple[tuple[str, str], ...], ...],
    accept: bool,
) -> tuple[list[bytes], list[Problem]]:
    notes: list[Problem] = []
    if isinstance(order, SheetOrder):
        return [sheets_pdf(order, notes.append, MOST_PRINTED)], notes
    if order.kind == "tallies" and tallies.strip():
        options = answering([dict(answer) for answer in answers], accept, notes.append)
        order = with_pasted_tallies(order, tallies, options)
    pdfs = handout_pdfs(order, notes.append)
    # The form shows only what a handout uses, and the level of a pupil who has none.
    return pdfs, [note for note in notes if note.code not in ("idle_option", "no_level_given")]


def _scanned(photo: bytes, pads: Edition | None, say: Locale) -> list[Json]:
    from qwixx_tools.jobs.scanning import sheet_photos

    return [
        {"problem": in_words(sheet, say)}
        if isinstance(sheet, Problem)
        else {
            "edition": sheet.guess.edition.name,
            "rules": sheet.guess.rules,
            "size": sheet.size or "standard",
            "has_markers": sheet.size is not None,
            "crossed": sorted(map(spot_id, sheet.guess.crossed)),
            "doubts": [spot_id(spot) for spot in sheet.guess.doubts],
            "picture": f"data:image/jpeg;base64,{b64encode(sheet.jpeg).decode()}",
            "picture_area": sheet.area,
            "boxes": {spot_id(spot): box for spot, box in sheet.boxes.items()},
        }
        for sheet in sheet_photos(photo, pads, MOST_PLAYERS)
    ]
