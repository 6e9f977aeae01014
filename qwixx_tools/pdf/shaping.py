"""Text that letter after letter would garble, laid out by HarfBuzz and drawn as outlines."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, groupby
from typing import Any

import uharfbuzz
from bidi import get_display

from qwixx_tools.pdf.fonts import Font

_WEIGHTS = {False: 400, True: 650}  # for a variable font, whose own default may be a hairline
_UNITS = 1000


class ShapedFont:
    """Takes each word from the first of `fonts` that has its letters."""

    def __init__(self, fonts: Sequence[Font], bold: bool) -> None:
        self.fonts, self.bold = fonts, bold
        self.name = fonts[0].name
        self.outline = lru_cache(maxsize=2048)(self._outline)

    def width(self, text: str) -> float:
        """In multiples of the type size."""
        return self.outline(text)[1]

    def lacks(self, text: str) -> list[str]:
        words = (word for word, _ in _in_seen_order(text) if not self._font_for(word))
        return [
            *dict.fromkeys(
                letter for word in words for letter in self._lacking(self.fonts[0], word)
            )
        ]

    @staticmethod
    def _lacking(font: Font, word: str) -> list[str]:
        # Joiners and marks of direction have no picture.
        return [letter for letter in font.lacks(word) if unicodedata.category(letter) != "Cf"]

    def _font_for(self, word: str) -> Font | None:
        return next((font for font in self.fonts if not self._lacking(font, word)), None)

    def _outline(self, text: str) -> tuple[str, float]:
        """As a PDF path for type of size 1, with its width."""
        path, x = _Path(), 0
        for word, direction in _in_seen_order(text):
            font, letters = (
                _shaper(self._font_for(word) or self.fonts[0], self.bold),
                uharfbuzz.Buffer(),
            )
            letters.add_str(word)
            letters.guess_segment_properties()
            letters.direction = direction
            uharfbuzz.shape(font, letters)
            for glyph, place in zip(letters.glyph_infos, letters.glyph_positions, strict=True):
                path.origin = complex(x + place.x_offset, place.y_offset)
                font.draw_glyph_with_pen(glyph.codepoint, path)
                x += place.x_advance
        return " ".join(path.steps), x / _UNITS


@cache
def shaped(fonts: tuple[Font, ...], bold: bool) -> ShapedFont:
    return ShapedFont(fonts, bold)


@cache
def _shaper(font: Font, bold: bool) -> Any:
    shaper = uharfbuzz.Font(uharfbuzz.Face(font.data))
    shaper.scale = _UNITS, _UNITS
    shaper.set_variations({"wght": _WEIGHTS[bold]})
    return shaper


def _in_seen_order(text: str) -> Iterator[tuple[str, str]]:
    """Its words and what stands between them, from the left, each in the order of its spelling."""
    # The library drops joiners, which Persian and Indic words need. Marks keep their places.
    stand_ins = {"\u200c": "\ufe00", "\u200d": "\ufe01"}
    plain = "".join(
        stand_ins.get(c, c) for c in text if c in stand_ins or unicodedata.category(c) != "Cf"
    )
    restore = str.maketrans({mark: joiner for joiner, mark in stand_ins.items()})
    for _, letters in groupby(
        _facing(str(get_display(plain))), lambda c: unicodedata.category(c)[0] in "LM"
    ):
        word = "".join(letters).translate(restore)
        if any(unicodedata.bidirectional(c) in ("R", "AL") and c.isalpha() for c in word):
            yield word[::-1], "rtl"
        else:
            yield from ((part, "ltr") for part in re.findall(r"\s+|\S+", word))


def _facing(text: str) -> str:
    """The library moves brackets without turning them."""
    for pair in ("()", "[]"):
        turns = cycle(pair)
        text = "".join(next(turns) if letter in pair else letter for letter in text)
    return text


class _Path:
    """A pen as fontTools defines it, which is what HarfBuzz draws with."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.origin = self._last = 0j

    def _step(self, operator: str, *points: complex) -> None:
        self._last = points[-1]
        placed = ((self.origin + point) / _UNITS for point in points)
        self.steps += [*(f"{point.real:.3f} {point.imag:.3f}" for point in placed), operator]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._step("m", complex(*point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self._step("l", complex(*point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._step("c", *(complex(*point) for point in points))

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        handle, end = (complex(*point) for point in points)
        self._step("c", (self._last + 2 * handle) / 3, (end + 2 * handle) / 3, end)

    def closePath(self) -> None:
        self.steps.append("h")
