"""Users' text made comparable or harmless, and the small parts of English messages."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

_HIDDEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_LONGEST_QUOTE = 40
_PLAIN_LETTERS = str.maketrans("łøđðıæœþ", "loddiaot")
_JOINERS = "\u200c\u200d"  # part of ordinary Persian, Indic and emoji spelling


def fold(text: str) -> str:
    """A word without case or accents, for looking it up: Grün and GRUN are one."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def alphabetical(name: str) -> str:
    """To sort by. Some letters have no accent that could be taken off."""
    return fold(name).translate(_PLAIN_LETTERS)


def tidy(text: str) -> str:
    """A name with one spelling of each accent and single spaces."""
    return " ".join((text if text.isascii() else unicodedata.normalize("NFC", text)).split())


def visible(text: str) -> str:
    """Text with control characters spelled out, so that none can steer a terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in _HIDDEN and letter not in _JOINERS
        else letter
        for letter in text
    )


def width(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(rows: Sequence[Sequence[str]], aligns: str) -> list[str]:
    """Lines of columns, each aligned left (<) or right (>). The last of `aligns` goes on."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, columns: int, align: str) -> str:
        gap = " " * (columns - width(cell))
        return cell + gap if align == "<" else gap + cell

    aligns = aligns.ljust(len(widths), aligns[-1])
    return ["  ".join(map(padded, row, widths, aligns)).rstrip() for row in rows]


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def tenths(value: float) -> str:
    """69.25 is 69.3, as at school and in a spreadsheet. Python would round it to even."""
    return f"{value + math.copysign(1e-9, value):.1f}"


def file_range(files: Sequence[Path]) -> str:
    return f"{files[0]} to {files[-1].name}" if len(files) > 1 else str(files[0])


def where(file: str | None, line: int | None) -> str:
    """A place as editors link it: `friday.txt:7`."""
    if file and line:
        return f"{file}:{line}"
    return file or (f"line {line}" if line else "")


def quote(text: object) -> str:
    """Users' text inside a message, cut short so that one bad line cannot flood the screen."""
    shown = str(text)
    return f'"{shown[:_LONGEST_QUOTE]}..."' if len(shown) > _LONGEST_QUOTE else f'"{shown}"'


def listing(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:_LONGEST_QUOTE], list(spellings), 1, cutoff)
    return spellings[matches[0]] if matches else None
