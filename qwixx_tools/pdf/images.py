"""Pages as pictures."""

from collections.abc import Generator
from contextlib import closing
from io import BytesIO
from typing import Any

import pypdfium2
from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from qwixx_tools.files import MAKER


def render_pages(pdf: bytes, dpi: float) -> Generator[Image, None, None]:
    document = pypdfium2.PdfDocument(pdf)
    try:
        for page in document:
            yield page.render(scale=dpi / 72).to_pil().convert("RGB")
    finally:
        document.close()


def count_pages(pdf: bytes) -> int:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return len(document)


def png_bytes(image: Image, dpi: float) -> bytes:
    return image_bytes(image, "PNG", dpi=(dpi, dpi))


def image_bytes(image: Image, kind: str, **settings: Any) -> bytes:
    """A PNG or a JPEG that says who made it."""
    buffer, info = BytesIO(), PngInfo()
    info.add_text("Software", MAKER)
    image.save(buffer, kind, pnginfo=info, comment=MAKER, **settings)
    return buffer.getvalue()
