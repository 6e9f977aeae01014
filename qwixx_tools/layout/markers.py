"""The four corner markers, and what they say about a sheet.

This is a stored format: docs/photos.md describes it, and no number here may ever change.
"""

from collections.abc import Mapping
from typing import NamedTuple

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE, Theme, contrast
from qwixx_tools.rules.ruleset import Rules

SIDE = 6.6  # millimeters
MODULES = 7  # five by five bits inside a black frame
IDS_PER_CORNER = 250

SIZES = ("standard", "large")
LOOKS = ("bands", "outlines", "light")
EDITIONS = 32_768

_RULES = (Rules.OFFICIAL, Rules.CASUAL)
_RADICES = (4, len(SIZES), len(_RULES), 4, EDITIONS)
_CHECK = 7  # a code is a multiple of this, which exposes most misreadings of three markers
_SPACE = IDS_PER_CORNER**3
_SCRAMBLE = 9_656_783  # so that alike codes differ in every corner


class Code(NamedTuple):
    version: int  # of the geometry
    size: str
    rules: Rules
    look: str
    edition: int

    @property
    def ids(self) -> tuple[int, ...]:
        """The marker of each corner, clockwise from the top left."""
        fields = (self.version - 1, SIZES.index(self.size), _RULES.index(self.rules))
        value = 0
        for field, radix in zip(
            (*fields, LOOKS.index(self.look), self.edition), _RADICES, strict=True
        ):
            value = value * radix + field
        value = value * _CHECK * _SCRAMBLE % _SPACE
        digits = [value // IDS_PER_CORNER**n % IDS_PER_CORNER for n in range(3)]
        digits.append(-sum(digits) % IDS_PER_CORNER)
        return tuple(corner * IDS_PER_CORNER + digit for corner, digit in enumerate(digits))


def decode(ids: Mapping[int, int]) -> Code | None:
    """The code that any three corners' markers spell, if they spell one."""
    digits = {corner: marker % IDS_PER_CORNER for corner, marker in ids.items()}
    missing = -sum(digits.values()) % IDS_PER_CORNER
    if len(digits) < 3 or (len(digits) == 4 and missing):
        return None
    scrambled = sum(digits.get(n, missing) * IDS_PER_CORNER**n for n in range(3))
    value, check = divmod(scrambled * pow(_SCRAMBLE, -1, _SPACE) % _SPACE, _CHECK)
    fields = []
    for radix in reversed(_RADICES):
        value, field = divmod(value, radix)
        fields.append(field)
    edition, look, rules, size, version = fields
    if check or value or look >= len(LOOKS):
        return None
    return Code(version + 1, SIZES[size], _RULES[rules], LOOKS[look], edition)


def look_of(theme: Theme) -> str:
    """Which of three kinds of sheet the reader should expect, whatever the exact colors."""
    if theme.light:
        return "light"
    dark_bands = sum(contrast(palette.band, WHITE) > 2 for palette in theme.rows.values())
    return "bands" if dark_bands > 1 else "outlines"


def marker_areas(geometry: Geometry) -> list[Rect]:
    """In the very corners, clockwise from the top left."""
    right, bottom = geometry.width - SIDE, geometry.height - SIDE
    return [Rect(x, y, SIDE, SIDE) for x, y in ((0, 0), (right, 0), (right, bottom), (0, bottom))]
