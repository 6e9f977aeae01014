"""Saving pictures so that they are known again as ours, and may be replaced."""

from io import BytesIO
from typing import Any

from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from qwixx_tools.files import MAKER


def image_bytes(image: Image, kind: str, **settings: Any) -> bytes:
    """As a PNG or a JPEG."""
    buffer, info = BytesIO(), PngInfo()
    info.add_text("Software", MAKER)
    image.save(buffer, kind, pnginfo=info, comment=MAKER, **settings)
    return buffer.getvalue()
