"""The bundled typeface, a user's own, and whether either can print a piece of text."""

import unicodedata
from functools import cache
from hashlib import sha256
from io import BytesIO

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from qwixx_tools.bundled import font_file
from qwixx_tools.problems import InputError, Problem

CAP_HEIGHT = 0.66  # of the bundled typeface, as a share of its size

# Scripts whose letters join or change places: Indic, Tibetan, Myanmar, Khmer and Mongolian.
_SHAPED = ((0x0900, 0x0DFF), (0x0F00, 0x109F), (0x1780, 0x18AF))
_OWN = "own-"


class Font:
    def __init__(self, name: str, data: bytes) -> None:
        # Left to itself, reportlab embeds all of ASCII whether it is used or not.
        font = TTFont(name, BytesIO(data), asciiReadable=False)
        if name.startswith(_OWN):
            # reportlab takes two fonts that call themselves alike for one.
            font.face.name += f"-{name}".encode()
        registerFont(font)
        self.name, self.data = name, data
        self.is_variable = "fvar" in font.face.table
        self._glyphs: dict[int, int] = font.face.charToGlyph
        self._widths: dict[int, float] = font.face.charWidths

    def width(self, text: str) -> float:
        """In multiples of the type size."""
        return sum(self._widths.get(ord(letter), 0) for letter in text) / 1000

    def lacks(self, text: str) -> list[str]:
        """reportlab would print these as boxes, without a word."""
        return [letter for letter in dict.fromkeys(text) if not self._glyphs.get(ord(letter))]


@cache
def bundled_font(bold: bool = False) -> Font:
    return Font(font_file(bold).stem, font_file(bold).read_bytes())


def load_font(name: str, data: bytes) -> Font:
    try:
        return Font(f"{_OWN}{sha256(data).hexdigest()[:12]}", data)
    except Exception as problem:  # reportlab's parser fails in many ways on a damaged font
        postscript = data.startswith(b"OTTO") or "postscript" in str(problem).lower()
        raise InputError(Problem("postscript_font" if postscript else "bad_font"), name) from None


def needs_shaping(text: str) -> bool:
    """Whether letter after letter from the left would come out reversed or garbled."""
    return not text.isascii() and any(
        unicodedata.bidirectional(letter) in ("R", "AL")
        or unicodedata.combining(letter)
        or any(low <= ord(letter) <= high for low, high in _SHAPED)
        for letter in text
    )
