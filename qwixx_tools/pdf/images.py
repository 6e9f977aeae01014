"""Pages as pictures."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from math import degrees, sqrt

import pypdfium2
from PIL.Image import Image

from qwixx_tools.pictures import image_bytes


def render_pages(pdf: bytes, dpi: float) -> Generator[Image, None, None]:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            yield page.render(scale=dpi / 72).to_pil().convert("RGB")


def render_upright(pdf: bytes, index: int, dpi: float, most_pixels: int) -> tuple[Image, float]:
    """A page with most of its text the right way up, and the resolution that it got."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[index]
        width, height = page.get_size()
        scale = min(dpi / 72, sqrt(most_pixels / (width * height)))
        image = page.render(scale=scale, rotation=-_angle_of_text(page) % 360).to_pil()
        return image.convert("RGB"), scale * 72


def _angle_of_text(page: pypdfium2.PdfPage) -> int:
    """Clockwise, in degrees."""
    text = page.get_textpage()
    angles = (pypdfium2.raw.FPDFText_GetCharAngle(text, n) for n in range(text.count_chars()))
    quarters = Counter(round(degrees(angle) / 90) % 4 for angle in angles)
    return 90 * max(quarters, key=lambda quarter: quarters[quarter], default=0)


def png_bytes(image: Image, dpi: float) -> bytes:
    return image_bytes(image, "PNG", dpi=(dpi, dpi))
