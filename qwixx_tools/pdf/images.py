"""Pages as pictures."""

from collections.abc import Generator

import pypdfium2
from PIL.Image import Image

from qwixx_tools.pictures import image_bytes


def render_pages(pdf: bytes, dpi: float) -> Generator[Image, None, None]:
    document = pypdfium2.PdfDocument(pdf)
    try:
        for page in document:
            yield page.render(scale=dpi / 72).to_pil().convert("RGB")
    finally:
        document.close()


def png_bytes(image: Image, dpi: float) -> bytes:
    return image_bytes(image, "PNG", dpi=(dpi, dpi))
