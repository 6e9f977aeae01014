"""A document as its name asks: one PDF, or a PNG for each page."""

import os
from pathlib import PurePath

from qwixx_tools.catalog.themes import DEFAULT_THEME, load_theme
from qwixx_tools.files import MEGABYTE, StrPath, read_bytes
from qwixx_tools.jobs.reporting import Style
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.fonts import Font, load_font
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.words.locales import load_locale

_DEFAULT_DPI = 200
_DPI = range(36, 601)
_MOST_IMAGES = 50
_LARGEST_FONT = 60 * MEGABYTE


def look_of(style: Style, note: Note, usual_theme: str = DEFAULT_THEME) -> Look:
    fonts = tuple(map(_font, style.fonts))
    return Look(load_theme(style.theme or usual_theme), load_locale(style.lang), fonts, note)


def _font(font: StrPath | NamedBytes) -> Font:
    if isinstance(font, NamedBytes):
        return load_font(font.name, font.data)
    return load_font(str(font), read_bytes(font, _LARGEST_FONT))


class Drawing:
    """Checked when it is made, so that a bad name is refused before any work is done."""

    def __init__(self, name: StrPath, dpi: int | None = None) -> None:
        self.name, suffix = os.fspath(name), PurePath(name).suffix.lower()
        self.is_image, self._dpi = suffix == ".png", _DEFAULT_DPI if dpi is None else dpi
        if suffix not in (".pdf", ".png"):
            raise InputError(Problem("wrong_suffix", suffixes=(".pdf", ".png")), self.name)
        if dpi is not None and not self.is_image:
            raise InputError(Problem("dpi_for_images"))
        if self._dpi not in _DPI:
            raise InputError(Problem("bad_dpi", least=_DPI[0], most=_DPI[-1], given=dpi))

    def beside(self, ending: str) -> "Drawing":
        return Drawing(self._ending_in(ending), self._dpi if self.is_image else None)

    def check_pages(self, pages: int) -> None:
        if self.is_image and pages > _MOST_IMAGES:
            raise InputError(Problem("many_images", pages=pages, most=_MOST_IMAGES))

    def files(self, document: Document, paper: str) -> list[NamedBytes]:
        self.check_pages(document.pages)
        pdf = document.finish()
        if not self.is_image:
            return [NamedBytes(self.name, pdf, document.pages, paper)]
        from qwixx_tools.pdf.images import png_bytes, render_pages

        files = []
        for number, image in enumerate(render_pages(pdf, self._dpi), 1):
            name = self._ending_in(f"-{number}") if document.pages > 1 else self.name
            files.append(NamedBytes(name, png_bytes(image, self._dpi), 1, paper))
        return files

    def _ending_in(self, ending: str) -> str:
        name = PurePath(self.name)
        return str(name.with_stem(name.stem + ending))


def page_png(pdf: bytes, index: int, dpi: int, most_pixels: int) -> bytes:
    """One page, turned so that it can be read, and with fewer `dpi` if it is too large."""
    from qwixx_tools.pdf.images import png_bytes, render_upright

    return png_bytes(*render_upright(pdf, index, dpi, most_pixels))
