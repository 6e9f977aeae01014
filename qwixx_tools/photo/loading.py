"""Photos and scans as pixels."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from io import BytesIO
from threading import Lock
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from qwixx_tools.files import MEGABYTE
from qwixx_tools.photo.arrays import Pixels
from qwixx_tools.problems import InputError, Problem

LARGEST_FILE = 100 * MEGABYTE
MOST_PIXELS = 110_000_000
MOST_PAGES = 100

_PDFIUM = Lock()  # it may not run in two threads at once

_LONGEST_SIDE = 4200  # more shows nothing more
_PAGE_SIDE = 2400
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF"]

_TOO_LARGE = Problem("many_pixels", most=MOST_PIXELS // 1_000_000)


def pictures_in(data: bytes) -> Iterator[Pixels]:
    """A photo, upright, or each page of a PDF or a TIFF."""
    is_a_pdf = b"%PDF-" in data[:1024] and not data.startswith(b"\xff\xd8")
    return _pages(data) if is_a_pdf else _images(data)


def _images(data: bytes) -> Iterator[Pixels]:
    formats = _FORMATS
    if data[4:8] == b"ftyp":
        if not find_spec("pillow_heif"):
            raise InputError(Problem("no_heic"))
        from pillow_heif import register_heif_opener

        register_heif_opener()
        formats = ["HEIF"]
    with _decoding():
        image = Image.open(BytesIO(data), formats=formats)
        # The further pictures in other formats are previews and depth maps.
        pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    for page in _page_numbers(pages):
        with _decoding():
            if page:
                image.seek(page)
            is_a_preview = page and image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1
            pixels = None if is_a_preview else _upright(image)
        if pixels is not None:
            yield pixels


def _upright(image: Image.Image) -> Pixels:
    if image.width * image.height > MOST_PIXELS:
        raise InputError(_TOO_LARGE)
    shrink = min(_LONGEST_SIDE / max(image.size), 1)
    image.draft("RGB", (int(image.width * shrink) + 1, int(image.height * shrink) + 1))
    image.load()
    # Pillow would write all the tags anew, and fail on any that a camera has mistyped.
    image.getexif()
    image.info.pop("exif", None)
    ImageOps.exif_transpose(image, in_place=True)
    return np.asarray(_as_rgb(image))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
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
    if max(image.size) > _LONGEST_SIDE:
        image = ImageOps.contain(image, (_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    return image


def _pages(data: bytes) -> Iterator[Pixels]:
    with _opened(data) as document:
        count = len(document)
    for number in _page_numbers(count):
        with _opened(data) as document:
            page = document[number]
            scale = _PAGE_SIDE / max(page.get_size())
            pixels = np.array(page.render(scale=scale).to_pil().convert("RGB"))
        yield pixels


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    """For one page at a time, so that other threads get their turn."""
    from pypdfium2 import PdfDocument, PdfiumError

    try:
        with _PDFIUM, closing(PdfDocument(pdf)) as document:
            yield document
    except (PdfiumError, ValueError):
        raise InputError(Problem("damaged_pdf")) from None


def _page_numbers(count: int) -> range:
    if count > MOST_PAGES:
        raise InputError(Problem("many_pages", most=MOST_PAGES))
    return range(count)
