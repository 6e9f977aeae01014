"""Pictures in RGB: from the worker's PPM or from pdfium, and into a PNG or a JPEG."""

import re
import struct
import zlib
from typing import Any, BinaryIO

from PIL import UnidentifiedImageError


class DecompressionBombError(Exception):
    pass


class Image:
    mode, format, has_transparency_data = "RGB", None, False

    def __init__(self, width: int, height: int, pixels: Any) -> None:
        self.width, self.height, self.size = width, height, (width, height)
        self.pixels, self.info = pixels, dict[str, object]()

    @property
    def __array_interface__(self) -> dict[str, object]:
        shape = self.height, self.width, 3
        return {"version": 3, "shape": shape, "typestr": "|u1", "data": self.pixels}

    def _as_it_is(self, *_: object) -> "Image":
        return self

    convert = draft = load = getexif = _as_it_is

    def crop(self, box: tuple[float, float, float, float]) -> "Image":
        import numpy as np

        left, top, right, bottom = (max(round(edge), 0) for edge in box)
        return fromarray(np.asarray(self)[top:bottom, left:right])

    def save(self, file: BinaryIO, kind: str, quality: int = 85, **_: object) -> None:
        file.write(self._png() if kind == "PNG" else self._jpeg(quality))

    def _png(self) -> bytes:
        length = 3 * self.width
        starts = range(0, len(self.pixels), length)
        lines = b"".join(b"\0" + self.pixels[start : start + length] for start in starts)
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines, 1), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
        )

    def _jpeg(self, quality: int) -> bytes:
        import js
        from pyodide.ffi import to_js

        rgba = bytearray(4 * self.width * self.height)
        for channel in range(3):
            rgba[channel::4] = self.pixels[channel::3]
        # The encoder ends by making one of Node's buffers.
        js.Buffer = js.Object.fromEntries(to_js([["from", js.Array.from_]]))
        picture = to_js({"width": self.width, "height": self.height, "data": rgba})
        return bytes(js.jpeg(picture, quality).data.to_py())


def open(file: BinaryIO, formats: object) -> Image:
    data = file.read()
    if not (header := re.match(rb"P6 (\d+) (\d+) 255\n", data)):
        raise UnidentifiedImageError
    return Image(int(header[1]), int(header[2]), memoryview(data)[header.end() :])


def fromarray(array: Any) -> Image:
    return Image(array.shape[1], array.shape[0], array.tobytes())


def frombuffer(
    mode: str, size: tuple[int, int], data: Any, _: str, order: str, stride: int, step: int
) -> Image:
    """As pdfium has it: in an `order` such as "BGRX", with lines of `stride` bytes."""
    (width, height), source = size, bytes(data)
    starts = range(0, height * stride, stride)
    packed = b"".join(source[start : start + width * len(order)] for start in starts)
    pixels = bytearray(3 * width * height)
    for channel, color in enumerate("RGB"):
        pixels[channel::3] = packed[order.index(color) :: len(order)]
    return Image(width, height, bytes(pixels))
