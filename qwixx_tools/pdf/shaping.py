"""Text drawn as outlines, and laid out by HarfBuzz where letter after letter would garble it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

from bidi import get_display
from fontTools.pens.basePen import BasePen

from qwixx_tools.pdf.fonts import Font

try:
    import uharfbuzz

    CAN_SHAPE = True
except ImportError:  # as on Windows on Arm
    CAN_SHAPE = False

_REGULAR, _BOLD = 400, 650  # weights of a variable font, whose own default may be a hairline
_UNITS = 1000
_JOINERS = "\u200c\u200d"


class _Word(NamedTuple):
    """A word or what stands between two, in the order of its spelling."""

    text: str
    level: int  # of Unicode's bidirectional algorithm: an odd one runs from the right

    @property
    def direction(self) -> str:
        return "rtl" if self.level % 2 else "ltr"


class ShapedFont:
    """Takes each word from the first of `fonts` that has its letters."""

    def __init__(self, fonts: Sequence[Font], bold: bool) -> None:
        self.fonts, self.name = fonts, fonts[0].name
        self.weight = _BOLD if bold else _REGULAR
        self.outline = lru_cache(maxsize=2048)(self._outline)

    def width(self, text: str) -> float:
        """In multiples of the type size."""
        return self.outline(text)[1]

    def lacks(self, text: str) -> list[str]:
        unprintable = "".join(word for word in _words(text) if not self._font_for(word))
        return self.fonts[0].lacks(_without_joiners(unprintable))

    def _font_for(self, word: str) -> Font | None:
        return next((font for font in self.fonts if not font.lacks(_without_joiners(word))), None)

    def _outline(self, text: str) -> tuple[str, float]:
        """As a PDF path for type of size 1, with its width."""
        path = _Path(self.weight)
        add = path.add_shaped if CAN_SHAPE else path.add_letter_by_letter
        for word in _in_seen_order(text):
            add(word, self._font_for(word.text) or self.fonts[0])
        return " ".join(path.steps), path.x / _UNITS


shaped = cache(ShapedFont)


@cache
def _shaper(font: Font, weight: int) -> Any:
    shaper = uharfbuzz.Font(uharfbuzz.Face(font.data))
    shaper.scale = _UNITS, _UNITS
    shaper.set_variations({"wght": weight})
    return shaper


@cache
def _tables(font: Font) -> Any:
    from fontTools.ttLib import TTFont  # slow to load, and seldom needed

    return TTFont(BytesIO(font.data), lazy=True)


def _in_seen_order(text: str) -> list[_Word]:
    """Its words from the left. Their letters are never moved: that is for HarfBuzz to do."""
    words = []
    for level, run in groupby(zip(text, _levels(text), strict=True), lambda pair: pair[1]):
        words += [_Word(word, level) for word in _words("".join(letter for letter, _ in run))]
    return _reordered(words, 0)


def _reordered(words: Sequence[_Word], level: int) -> list[_Word]:
    """Rule L2 of the bidirectional algorithm, for words of this level and deeper ones."""
    parts = []
    for is_deeper, group in groupby(words, lambda word: word.level > level):
        if is_deeper:
            parts.append(_reordered(list(group), level + 1))
        else:
            parts += [[word] for word in group]
    if level % 2:
        parts.reverse()
    return [word for part in parts for word in part]


def _levels(text: str) -> Iterator[int]:
    """The embedding level of each letter."""
    # After a space, it goes on from a line in one of our languages, which all run from the left.
    base = "L" if text.startswith(" ") else None
    # python-bidi tells them only in this report, with one for each byte of UTF-8.
    report = str(get_display(text, base_dir=base, debug=True))
    levels = re.findall(r"\d+", report.rpartition("levels:")[2])
    start = 0
    for letter in text:
        yield int(levels[start])
        start += len(letter.encode())


def _without_joiners(word: str) -> str:
    return "".join(letter for letter in word if letter not in _JOINERS)


def _words(text: str) -> list[str]:
    """Words, spaces and other signs apart, since each may need another font."""
    # Marks of direction and the like have no picture.
    letters = (c for c in text if c in _JOINERS or unicodedata.category(c) != "Cf")
    return ["".join(word) for _, word in groupby(letters, _kind)]


def _kind(letter: str) -> str:
    if letter in _JOINERS or unicodedata.category(letter).startswith(("L", "M")):
        return "letter"
    return "space" if letter.isspace() else "sign"


class _Path(BasePen):  # type: ignore[misc]
    """A pen for HarfBuzz and fontTools alike."""

    def __init__(self, weight: int) -> None:
        super().__init__()
        self.steps: list[str] = []
        self.weight, self.x, self.origin, self.scale = weight, 0.0, 0j, 1.0

    def add_shaped(self, word: _Word, font: Font) -> None:
        shaper, letters = _shaper(font, self.weight), uharfbuzz.Buffer()
        letters.add_str(word.text)
        letters.direction = word.direction
        letters.guess_segment_properties()
        uharfbuzz.shape(shaper, letters)
        for glyph, place in zip(letters.glyph_infos, letters.glyph_positions, strict=True):
            self.origin = complex(self.x + place.x_offset, place.y_offset)
            shaper.draw_glyph_with_pen(glyph.codepoint, self)
            self.x += place.x_advance

    def add_letter_by_letter(self, word: _Word, font: Font) -> None:
        """The same without HarfBuzz, for text that needs no shaping."""
        tables = _tables(font)
        # The pen also finds the parts of an accented letter there.
        self.glyphSet = tables.getGlyphSet(location={"wght": self.weight})
        self.scale = _UNITS / tables["head"].unitsPerEm
        for letter in _without_joiners(word.text):
            glyph = self.glyphSet[tables.getBestCmap().get(ord(letter), ".notdef")]
            self.origin = complex(self.x)
            glyph.draw(self)
            self.x += glyph.width * self.scale

    def _step(self, operator: str, *points: tuple[float, float]) -> None:
        placed = ((self.origin + complex(*point) * self.scale) / _UNITS for point in points)
        self.steps += [*(f"{point.real:.3f} {point.imag:.3f}" for point in placed), operator]

    def _moveTo(self, point: tuple[float, float]) -> None:
        self._step("m", point)

    def _lineTo(self, point: tuple[float, float]) -> None:
        self._step("l", point)

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        self._step("c", *points)

    def _closePath(self) -> None:
        self.steps.append("h")
