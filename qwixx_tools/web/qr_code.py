"""A QR code on a terminal."""

from collections.abc import Iterator
from itertools import zip_longest

import segno

_DARK, _LIGHT, _RESET = "\x1b[40m", "\x1b[107m", "\x1b[0m"
_WHITE_ON_BLACK = "\x1b[97;40m"
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}  # by upper and lower; 1 is dark


def qr_lines(link: str, color: bool, blocks: bool) -> Iterator[str]:
    """With `color`, it is dark on light whatever the terminal's own colors are."""
    rows = [list(row) for row in segno.make(link).matrix_iter(border=2)]
    if blocks:
        for pair in zip_longest(rows[::2], rows[1::2], fillvalue=[1] * len(rows)):
            line = "".join(_BLOCKS[cells] for cells in zip(*pair, strict=True))
            yield f"{_WHITE_ON_BLACK}{line}{_RESET}\n" if color else f"{line}\n"
    elif color:
        for row in rows:
            yield "".join(f"{_DARK if dark else _LIGHT}  " for dark in row) + f"{_RESET}\n"
