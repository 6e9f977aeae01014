"""Where a document goes: one PDF, or a PNG for each page."""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path

from qwixx_tools.files import (
    StrPath,
    check_output,
    is_file,
    is_folder,
    is_foreign,
    keep_a_copy,
    write_atomically,
)
from qwixx_tools.problems import InputError, Note, Problem

DEFAULT_DPI = 200

_DPI = range(36, 601)
_MOST_IMAGES = 50
_TITLE = re.compile(rb"/Title \((?:\\.|[^\\)])*\) /Trapped")


class Output:
    """Checked when it is made, so that a bad name is refused before any work is done."""

    def __init__(
        self,
        path: StrPath | None,
        default_name: str,
        inputs: Iterable[StrPath | None] = (),
        dpi: int | None = None,
    ) -> None:
        name = "output/" if path is None else os.fspath(path)
        folder = name.endswith(("/", os.sep)) or is_folder(name)
        self.path = Path(name, default_name) if folder else Path(name)
        self.is_image = self.path.suffix.lower() == ".png"
        self._inputs = [file for file in inputs if file]
        self._dpi = DEFAULT_DPI if dpi is None else dpi
        check_output(self.path, (".pdf", ".png"), self._inputs)
        if dpi is not None and not self.is_image:
            raise InputError(Problem("dpi_for_images"))
        if self._dpi not in _DPI:
            raise InputError(Problem("bad_dpi", least=_DPI[0], most=_DPI[-1], given=dpi))

    def beside(self, ending: str) -> "Output":
        """A second file whose name is this one's with `ending` added."""
        dpi = self._dpi if self.is_image else None
        return Output(self.path.with_stem(self.path.stem + ending), "", self._inputs, dpi)

    def files(self, pages: int) -> list[Path]:
        if not self.is_image or pages == 1:
            return [self.path]
        if pages > _MOST_IMAGES:
            raise InputError(Problem("many_images", pages=pages, most=_MOST_IMAGES))
        files = [self.path.with_stem(f"{self.path.stem}-{n}") for n in range(1, pages + 1)]
        for file in files:
            check_output(file, (".png",), self._inputs)
        return files

    def keep_unless_alike(self, pdf: bytes, note: Note) -> bool:
        """For what cannot simply be made again, such as the key to pages that are handed out."""
        is_ours = not self.is_image and is_file(self.path) and not is_foreign(self.path)
        if differs := is_ours and self.path.read_bytes() not in (pdf, b""):
            keep_a_copy(self.path, note)
        return differs

    def holds_another_kind(self, pdf: bytes) -> bool:
        """Sheets, say, where standings are to go."""
        old = self.path.read_bytes() if is_file(self.path) and not self.is_image else pdf
        return _TITLE.findall(old) != _TITLE.findall(pdf)

    def write(self, pdf: bytes, pages: int, note: Note) -> list[Path]:
        files = self.files(pages)
        # A slip in the name must not cost a scan, and a program may rely on replacing any PDF.
        for file in filter(is_foreign, files):
            keep_a_copy(file, note)
        if self.is_image:
            from qwixx_tools.pdf.images import png_bytes, render_pages

            for file, image in zip(files, render_pages(pdf, self._dpi), strict=True):
                write_atomically(file, png_bytes(image, self._dpi))
        else:
            write_atomically(self.path, pdf)
        return files


def page_png(pdf: bytes, index: int, dpi: int) -> bytes:
    from qwixx_tools.pdf.images import png_bytes, render_pages

    with closing(render_pages(pdf, dpi)) as pages:
        return png_bytes(next(islice(pages, index, None)), dpi)


def pages_in(pdf: bytes) -> int:
    from qwixx_tools.pdf.images import count_pages

    return count_pages(pdf)
