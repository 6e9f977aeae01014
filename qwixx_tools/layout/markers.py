"""The four corner markers, and what they say about a sheet.

This is a stored format: docs/markers.md describes it, and no number here may ever change.
"""

from collections.abc import Mapping
from typing import NamedTuple

from qwixx_tools.layout.geometry import SIZES, Geometry
from qwixx_tools.layout.rect import Rect
from qwixx_tools.rules.basics import Rules

MODULES = 7  # five by five bits inside a black frame
IDS_PER_CORNER = 250

KINDS = range(3)
TAGGED = 1  # the kind of sheet that has a tag. In version 1 the kind told of the theme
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
    kind: int
    edition: int

    @property
    def has_tag(self) -> bool:
        return self.version > 1 and self.kind == TAGGED

    @property
    def ids(self) -> tuple[int, ...]:
        """The marker of each corner, clockwise from the top left."""
        fields = (self.version - 1, SIZES.index(self.size), _RULES.index(self.rules))
        value = 0
        for field, radix in zip((*fields, self.kind, self.edition), _RADICES, strict=True):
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
    edition, kind, rules, size, version = fields
    if check or value or kind not in KINDS:
        return None
    return Code(version + 1, SIZES[size], _RULES[rules], kind, edition)


def marker_areas(geometry: Geometry) -> list[Rect]:
    """In the very corners, clockwise from the top left."""
    side = geometry.metrics.marker
    right, bottom = geometry.width - side, geometry.height - side
    return [Rect(x, y, side, side) for x, y in ((0, 0), (right, 0), (right, bottom), (0, bottom))]
