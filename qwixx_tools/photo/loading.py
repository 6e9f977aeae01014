"""Photos and scans as pixels."""

import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from io import BytesIO
from threading import Lock

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from qwixx_tools.files import MEGABYTE
from qwixx_tools.photo.arrays import Pixels
from qwixx_tools.problems import InputError, Problem

LARGEST_FILE = 100 * MEGABYTE
MOST_PIXELS = 110_000_000
MOST_PAGES = 100

PDFIUM = Lock()  # neither pdfium nor reportlab may run in two threads at once

_LONGEST_SIDE = 4200  # more shows nothing more
_PAGE_SIDE = 2400
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF"]

_TOO_LARGE = Problem("many_pixels", most=MOST_PIXELS // 1_000_000)


def pictures_in(data: bytes) -> Iterator[Pixels]:
    """A photo, upright, or each page of a PDF."""
    if b"%PDF-" in data[:1024] and not data.startswith(b"\xff\xd8"):
        yield from _pages(data)
    else:
        yield _photo(data)


def _photo(data: bytes) -> Pixels:
    formats = _FORMATS
    if data[4:8] == b"ftyp":
        if not find_spec("pillow_heif"):
            raise InputError(Problem("no_heic"))
        from pillow_heif import register_heif_opener

        register_heif_opener()
        formats = ["HEIF"]
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=formats)
            if image.width * image.height > MOST_PIXELS:
                raise InputError(_TOO_LARGE)
            shrink = min(_LONGEST_SIDE / max(image.size), 1)
            image.draft("RGB", (int(image.width * shrink) + 1, int(image.height * shrink) + 1))
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(_as_rgb(image))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError(Problem("no_picture")) from None
    except Exception:  # decoders fail in many ways on a damaged file
        raise InputError(Problem("damaged")) from None


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    return image


def _pages(data: bytes) -> Iterator[Pixels]:
    import pypdfium2

    try:
        with PDFIUM:
            document = pypdfium2.PdfDocument(data)
            count = len(document)
        try:
            if count > MOST_PAGES:
                raise InputError(Problem("many_pages", most=MOST_PAGES))
            for number in range(count):
                with PDFIUM:
                    page = document[number]
                    bitmap = page.render(scale=_PAGE_SIDE / max(page.get_size()))
                    pixels = np.array(bitmap.to_pil().convert("RGB"))
                    bitmap.close()
                    page.close()
                yield pixels
        finally:
            with PDFIUM:
                document.close()
    except (pypdfium2.PdfiumError, ValueError) as problem:
        if isinstance(problem, InputError):
            raise
        raise InputError(Problem("damaged_pdf")) from None
