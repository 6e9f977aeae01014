"""What a terminal can show, and the few styles that reports use."""

from typing import NamedTuple

from qwixx_tools.text import visible

_CODES = {"red": "31", "yellow": "33", "green": "32", "blue": "94"}
_CODES |= {"bold": "1", "dim": "2", "reverse": "7"}
_SHAPES = {"red": "●", "yellow": "▲", "green": "■", "blue": "◆"}


class Terminal(NamedTuple):
    """Color and shapes only ever repeat what the plain text says."""

    color: bool = False
    shapes: bool = False

    def paint(self, text: str, *styles: str | None) -> str:
        if not self.color:
            return text
        codes = ";".join(_CODES[style] for style in styles if style in _CODES)
        return f"\x1b[{codes}m{text}\x1b[0m" if codes else text

    def heading(self, text: str) -> str:
        return self.paint(visible(text), "bold")

    def row_label(self, name: str, columns: int) -> str:
        shape = f"{_SHAPES.get(name, ' ')} " if self.shapes else ""
        return self.paint(shape + name.ljust(columns), name, "bold")
