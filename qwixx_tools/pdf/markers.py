"""Drawing the corner markers."""

from functools import cache

from qwixx_tools import bundled
from qwixx_tools.catalog.edition_numbers import number_of
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.markers import MODULES, Code, look_of, marker_areas
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf.document import Document
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

_BITS = MODULES - 2


@cache
def _patterns() -> list[str]:
    lines = bundled.text_of("markers.txt").splitlines()
    return " ".join(line for line in lines if not line.startswith("#")).split()


def draw_markers(document: Document, edition: Edition, rules: Rules) -> None:
    theme = document.theme
    geometry = geometry_of(edition, theme.geometry)
    code = Code(geometry.metrics.version, theme.geometry, rules, look_of(theme), number_of(edition))
    for marker, area in zip(code.ids, marker_areas(geometry), strict=True):
        bits = f"{int(_patterns()[marker], 16):0{_BITS**2}b}"
        lines = area.inset(area.width / MODULES).rows(_BITS)
        cells = [cell for line in lines for cell in line.columns(_BITS)]
        document.pen.rect(area, theme.ink)
        document.pen.rects((c for c, bit in zip(cells, bits, strict=True) if bit == "1"), WHITE)
