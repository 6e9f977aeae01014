"""The two rows of dots at the foot of a named sheet: whose it is, and for which game and table.

This is a stored format: docs/markers.md describes it, and no number here may ever change.
"""

from functools import cache, reduce
from hashlib import sha256
from operator import xor
from typing import NamedTuple

from qwixx_tools.rules.sheet import same_player

ROWS, COLUMNS = 2, 64
DOTS = ROWS * COLUMNS

_FIELD_BITS = (27, 10, 9, 4)

BITS = sum(_FIELD_BITS)
MOST_GAMES, MOST_TABLES, MOST_SEATS = (2**bits - 1 for bits in _FIELD_BITS[1:])


class Tag(NamedTuple):
    """A 0 stands for what was not known when the sheet was printed."""

    player: int  # see `number_for`
    game: int
    table: int
    seats: int  # at that table

    @classmethod
    def of_value(cls, value: int) -> "Tag":
        fields = []
        for bits in reversed(_FIELD_BITS):
            value, field = divmod(value, 2**bits)
            fields.append(field)
        return cls(*reversed(fields))

    @property
    def dots(self) -> int:
        """A bit for each dot. The highest is the top left one."""
        value = 0
        for field, bits in zip(self, _FIELD_BITS, strict=True):
            value = value << bits | field
        base, *flips = patterns()
        return reduce(xor, (flip for n, flip in enumerate(flips) if value >> n & 1), base)


def number_for(player: str) -> int:
    """It comes from the name alone, so the list may be sorted or added to after printing."""
    return _hashed(same_player(player), _FIELD_BITS[0])


@cache
def patterns() -> list[int]:
    """The dots of the value 0, and then those that each bit flips.

    Being random, any two tags differ in about half of their dots, and a part tells the whole.
    """
    return [_hashed(f"qwixx tag {n}", DOTS) for n in range(BITS + 1)]


def _hashed(text: str, bits: int) -> int:
    return int.from_bytes(sha256(text.encode(errors="replace")).digest()) >> 256 - bits
