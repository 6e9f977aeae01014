"""All text reaches paper through here, so none is parsed as markup or printed as boxes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Final, Literal, NamedTuple, TypeAlias

from reportlab.pdfgen.canvas import Canvas

from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.pdf.fonts import CAP_HEIGHT, Font, bundled_font, needs_shaping
from qwixx_tools.pdf.pen import rgb
from qwixx_tools.problems import Note, Problem
from qwixx_tools.text import quote, tidy, visible

if TYPE_CHECKING:
    from qwixx_tools.pdf.shaping import ShapedFont

_AnyFont: TypeAlias = "Font | ShapedFont"
Align = Literal["left", "center", "right"]

LEADING = 1.25
_HALO = 0.17  # of the type size
_MOST_NOTES = 20
_INVISIBLE_TEXT: Final = 3
_NARROWEST = 0.8  # text that may shrink no further is condensed this much before it is cut
_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}
# A pictograph or a keycap's frame, with the skin tones, joiners and selectors that go with it.
_EMOJI = re.compile(
    "[\u203c\u2049\u20e3\u2300-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]"
    "[\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]*"
)


class Type(NamedTuple):
    """How text looks. Sizes are points; it shrinks as far as `least` to fit."""

    size: float
    color: str
    bold: bool = False
    align: Align = "left"
    least: float | None = None


class Run(NamedTuple):
    """A stretch of a paragraph in one weight."""

    text: str
    bold: bool = False


Paragraph = str | Sequence[Run]  # a plain string is one run


class _Word(NamedTuple):
    text: str  # with the space before it
    font: _AnyFont


def runs(markup: str) -> list[Run]:
    """Our own phrases, with **bold** parts. Users' text stays a plain string instead."""
    return [Run(part, bool(n % 2)) for n, part in enumerate(markup.split("**")) if part]


class Typesetter:
    def __init__(self, canvas: Canvas, note: Note, own_fonts: Sequence[Font] = ()) -> None:
        self._canvas = canvas
        self._own_fonts = own_fonts
        self._note = note
        self._noted: set[str] = set()
        # A page is measured again for each type size that is tried.
        self._font_for = lru_cache(maxsize=8192)(self._choose_font)

    def width(self, text: str, style: Type) -> float:
        return bundled_font(style.bold).width(text) * style.size * MM_PER_POINT

    def can_print(self, text: str) -> bool:
        """Whether `line` would show a user's text, or leave its place blank."""
        return self._font_for(self._without_emoji(tidy(text)), True, True) is not None

    def line(self, text: str, area: Rect, style: Type, users: bool = False) -> None:
        """One line, its capitals centered on the height of `area`.

        Text marked as `users` is set in their own font, if they gave one.
        """
        text = self._without_emoji(tidy(text))
        if not text or not (font := self._font_for(text, style.bold, users)):
            return
        room, ems = area.width / MM_PER_POINT, font.width(text)
        size = max(min(style.size, room / max(ems, 0.01)), style.least or style.size)
        if ems * size * _NARROWEST > room:
            self.tell(Problem("shortened", name=visible(quote(text))))
            dots = "..." if font.lacks("…") else "…"
            while text and font.width(text + dots) * size * _NARROWEST > room:
                text = text[:-1]
            text += dots
            ems = font.width(text)
        natural = ems * size * MM_PER_POINT
        width = min(natural, area.width)
        x = area.x + (area.width - width) * _SHARE[style.align]
        y = area.center[1] + size * MM_PER_POINT * CAP_HEIGHT / 2
        self._draw(text, font, size, style.color, x, y, width / natural if natural else 1)

    def haloed(self, digits: str, area: Rect, style: Type) -> None:
        """Over a centered `line` that was drawn on: the same again, with white around it.

        As outlines, or the digits would be found and read aloud twice.
        """
        from qwixx_tools.pdf.shaping import shaped

        path, ems = shaped((bundled_font(style.bold),), style.bold).outline(digits)
        em = style.size * MM_PER_POINT
        width = min(ems * em, area.width)
        x, y = area.center[0] - width / 2, area.center[1] + em * CAP_HEIGHT / 2
        self._canvas.addLiteral(
            f"q {width / ems:.4f} 0 0 {em:.4f} {x:.3f} {-y:.3f} cm "
            f"1 1 1 RG {_HALO} w 1 j [] 0 d {path} S {rgb(style.color)} rg {path} f Q"
        )

    def height(self, text: Paragraph, width: float, style: Type) -> float:
        lines = self._wrap(self._words(text, style), width, style.size)
        return len(lines) * style.size * MM_PER_POINT * LEADING

    def paragraph(self, text: Paragraph, area: Rect, style: Type, middle: bool = False) -> None:
        """Wrapped text, from the top of `area` or in its `middle`."""
        words, size, least = self._words(text, style), style.size, style.least or style.size
        while True:
            lines, step = self._wrap(words, area.width, size), size * MM_PER_POINT * LEADING
            room = int(area.height / step + 0.2)
            if len(lines) <= room or size <= least:
                break
            size = max(size - 0.2, least)
        if len(lines) > room:
            start = text if isinstance(text, str) else text[0].text
            self.tell(Problem("shortened", name=visible(quote(start))))
            lines = lines[:room]
        y = area.y + (area.height - len(lines) * step) / 2 if middle else area.y
        y += (step + size * MM_PER_POINT * CAP_HEIGHT) / 2
        for number, line in enumerate(lines):
            self._draw_words(line, area, y + number * step, style._replace(size=size))

    def _draw_words(self, words: Sequence[_Word], area: Rect, y: float, style: Type) -> None:
        pieces = [
            ("".join(word.text for word in stretch), font)
            for font, stretch in groupby(words, lambda word: word.font)
        ]
        widths = [font.width(text) * style.size * MM_PER_POINT for text, font in pieces]
        squeeze = min(1, area.width / max(sum(widths), 0.01))
        x = area.x + (area.width - sum(widths) * squeeze) * _SHARE[style.align]
        for (text, font), width in zip(pieces, widths, strict=True):
            self._draw(text, font, style.size, style.color, x, y, squeeze)
            x += width * squeeze

    def _words(self, text: Paragraph, style: Type) -> list[_Word]:
        words, space = [], ""
        for run in [Run(text)] if isinstance(text, str) else text:
            printable = self._without_emoji(unicodedata.normalize("NFC", run.text))
            for word in re.split(r"([ \t\r\n]+)", printable):
                if word.isspace():
                    space = " "
                elif word:
                    font = self._font_for(word, run.bold or style.bold, False)
                    words.append(_Word(space + (word if font else "…"), font or bundled_font()))
                    space = ""
        return words

    @staticmethod
    def _wrap(words: Sequence[_Word], width: float, size: float) -> list[list[_Word]]:
        room, used = width / (size * MM_PER_POINT), 0.0
        lines: list[list[_Word]] = []
        for word in words:
            used += word.font.width(word.text)
            if not lines or (word.text.startswith(" ") and used > room):
                word = _Word(word.text.removeprefix(" "), word.font)
                lines.append([])
                used = word.font.width(word.text)
            lines[-1].append(word)
        return lines

    def _without_emoji(self, text: str) -> str:
        """Less any emoji that no font has, unless they are all that it says."""
        if text.isascii():
            return text
        fonts = [bundled_font(), *self._own_fonts]

        def kept(emoji: re.Match[str]) -> str:
            return "" if all(font.lacks(emoji[0]) for font in fonts) else emoji[0]

        rest = _EMOJI.sub(kept, text)
        if rest == text or not rest.strip():
            return text
        lost = (emoji for emoji in _EMOJI.findall(text) if emoji not in rest)
        self.tell(Problem("no_emoji", emoji="".join(lost)))
        return tidy(rest)

    def _choose_font(self, text: str, bold: bool, users: bool) -> "_AnyFont | None":
        own, bundled = self._own_fonts, bundled_font(bold)
        fonts = [*own, bundled] if users else [bundled, *own]
        font: _AnyFont | None = next((font for font in fonts if not font.lacks(text)), None)
        if needs_shaping(text) or (isinstance(font, Font) and font.is_variable):
            from qwixx_tools.pdf.shaping import CAN_SHAPE, shaped

            if needs_shaping(text) and not CAN_SHAPE:
                self.tell(Problem("no_shaping", name=visible(quote(text))))
                return None
            font = shaped(tuple(fonts), bold)
        if not (missing := (font or fonts[0]).lacks(text)):
            return font
        lacking = [f"{visible(c)} (U+{ord(c):04X})" for c in missing[:8]]
        self.tell(Problem("left_blank", name=visible(quote(text)), letters=lacking))
        return None

    def tell(self, note: Problem) -> None:
        """Pass on a note, once."""
        if repr(note) not in self._noted:
            self._noted.add(repr(note))
            if len(self._noted) <= _MOST_NOTES:
                self._note(note)
            elif len(self._noted) == _MOST_NOTES + 1:
                self._note(Problem("more_text"))

    def _draw(
        self, text: str, font: _AnyFont, size: float, color: str, x: float, y: float, squeeze: float
    ) -> None:
        writer = self._canvas.beginText()
        writer.setFont(font.name, size * MM_PER_POINT)
        writer.setTextTransform(squeeze, 0, 0, 1, x, -y)
        self._canvas.addLiteral(f"{rgb(color)} rg")
        if isinstance(font, Font):
            writer.textLine(text)
        else:
            em, (path, _) = size * MM_PER_POINT, font.outline(text)
            self._canvas.addLiteral(
                f"q {em * squeeze:.4f} 0 0 {em:.4f} {x:.3f} {-y:.3f} cm {path} f Q"
            )
            # Over the outlines, to be searched and read aloud.
            writer.setTextRenderMode(_INVISIBLE_TEXT)
            writer.textLine(text)
            writer.setTextRenderMode(0)
        self._canvas.drawText(writer)
