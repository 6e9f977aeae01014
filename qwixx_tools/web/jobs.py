"""The slow work, printing and reading photos, done one at a time beside the taps."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from urllib.parse import quote

from PIL import Image
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from qwixx_tools.api.handouts import print_handout
from qwixx_tools.api.printing import print_sheets
from qwixx_tools.extras import require
from qwixx_tools.formats.files import MEGABYTE
from qwixx_tools.formats.reports.json_report import Json
from qwixx_tools.formats.templates.locales import Locale
from qwixx_tools.pdf.images import png_bytes, render_pages
from qwixx_tools.web.asking import MOST_PRINTED, Print, asked, body_of, spot_id, words_for
from qwixx_tools.web.tables import MOST_PLAYERS, Refusal
from qwixx_tools.web.views import in_words

LARGEST_PHOTO = 25 * MEGABYTE

_T = TypeVar("_T")
_MOST_WAITING = 6
_PREVIEW_DPI = 110


class Jobs:
    def __init__(self) -> None:
        # One thread, as neither reportlab nor pdfium may run in two.
        self._worker = ThreadPoolExecutor(1)
        self._waiting = 0

    async def print(self, request: Request) -> Response:
        ask = await asked(request, Print)
        content, notes = await self._run(lambda: _printed(ask))
        kind = "image/png" if ask.part == "preview" else "application/pdf"
        told = " ".join(in_words(note, words_for(request)) for note in notes)
        return Response(content, media_type=kind, headers={"x-notes": quote(told[:600])})

    async def scan(self, request: Request) -> Response:
        require("scan")
        photo = await body_of(request, LARGEST_PHOTO)
        return JSONResponse(await self._run(lambda: _scanned(photo, words_for(request))))

    async def _run(self, job: Callable[[], _T]) -> _T:
        if self._waiting >= _MOST_WAITING:
            raise Refusal(429, "refused.busy")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(job))
        finally:
            self._waiting -= 1


def _printed(ask: Print) -> tuple[bytes, list[str]]:
    pdfs, notes = _pdfs(ask.model_copy(update={"part": "pdf"}).model_dump_json())
    if ask.part != "preview":
        return pdfs[-1 if ask.part == "key" else 0], notes
    pages = render_pages(pdfs[0], _PREVIEW_DPI)
    try:
        return png_bytes(next(pages), _PREVIEW_DPI), notes
    finally:
        pages.close()


# The download follows its preview.
@lru_cache(maxsize=4)
def _pdfs(form: str) -> tuple[list[bytes], list[str]]:
    ask, notes = Print.model_validate_json(form), list[str]()
    names = [name for name in ask.players if name]
    if max(ask.sheets or 6, len(names)) * (ask.games or 1) > MOST_PRINTED:
        raise Refusal(413, "refused.too_many_sheets", most=MOST_PRINTED)
    shared = ask.model_dump(include={"edition", "rules", "theme", "lang", "paper", "seed"})
    shared |= {"players": names, "on_note": notes.append}
    with TemporaryDirectory() as folder:
        file = Path(folder, "out.pdf")
        if ask.what == "sheets":
            counts = ask.model_dump(include={"sheets", "games", "per_page", "title"})
            print_sheets(file, back="rules" if ask.back else None, **counts, **shared)
            return [file.read_bytes()], notes
        files = print_handout(ask.what, file, level=ask.level, versions=ask.versions, **shared)
        return [written.read_bytes() for written in files], notes


def _scanned(photo: bytes, say: Locale) -> list[Json]:
    from qwixx_tools.photo.blanks import BORDER, SCALE
    from qwixx_tools.photo.reader import read_photo

    sheets: list[Json] = []
    for seen in read_photo(photo)[:MOST_PLAYERS]:
        if not seen.reading or not seen.blank or seen.pixels is None:
            sheets.append({"problem": in_words(seen.problem or "", say)})
            continue
        picture, jpeg = Image.fromarray(seen.pixels), BytesIO()
        picture.save(jpeg, "JPEG", quality=85)
        sheets.append(
            {
                "edition": seen.reading.edition.name,
                "rules": seen.reading.rules,
                "size": seen.blank.code.size,
                "crossed": sorted(map(spot_id, seen.reading.crossed)),
                "doubts": [spot_id(spot) for spot in seen.reading.doubts],
                "picture": f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}",
                "picture_area": (-BORDER, -BORDER, picture.width / SCALE, picture.height / SCALE),
            }
        )
    return sheets
