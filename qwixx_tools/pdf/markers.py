"""What a sheet carries for the photo reader: the corner markers, and a named sheet's tag."""

import re
from functools import cache

from qwixx_tools import bundled
from qwixx_tools.catalog.edition_numbers import number_of
from qwixx_tools.layout import tags
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.markers import MODULES, TAGGED, Code, marker_areas
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE, contrast, mixed
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

_BITS = MODULES - 2
_DASH = re.compile("1+")
_PLATE_END, _QUIET = 13.4, 4.4
_PALE = 0.2  # no paler, or a copier would lose them


@cache
def _patterns() -> list[str]:
    lines = bundled.text_of("markers.txt").splitlines()
    return " ".join(line for line in lines if not line.startswith("#")).split()


@cache
def _ink(soft_ink: str) -> str:
    """Quiet beside the colors, unless the theme has no gray."""
    pale = soft_ink if soft_ink == "#000000" else mixed(soft_ink, WHITE, _PALE)
    return next((ink for ink in (pale, soft_ink) if contrast(ink, WHITE) > 4), "#000000")


def draw_markers(document: Document, edition: Edition, rules: Rules, has_tag: bool) -> None:
    theme = document.theme
    geometry = geometry_of(edition, theme.geometry)
    kind = TAGGED if has_tag else 0
    code = Code(geometry.metrics.version, theme.geometry, rules, kind, number_of(edition))
    for marker, area in zip(code.ids, marker_areas(geometry), strict=True):
        bits = f"{int(_patterns()[marker], 16):0{_BITS**2}b}"
        lines = area.inset(area.width / MODULES).rows(_BITS)
        cells = [cell for line in lines for cell in line.columns(_BITS)]
        document.pen.rect(area, _ink(theme.soft_ink), radius=0.5)
        document.pen.rects((c for c, bit in zip(cells, bits, strict=True) if bit == "1"), WHITE)
    if has_tag and geometry.tag:
        _draw_tag_plate(document, geometry.tag)


def _draw_tag_plate(document: Document, tag: Rect) -> None:
    """Two ends, far enough from the dots that the reader never takes them for more."""
    theme, ink = document.theme, _ink(document.theme.soft_ink)
    plate = tag.inset(-_PLATE_END - _QUIET, 0)
    ends = plate.split_x(_PLATE_END)[0], plate.split_x(plate.width - _PLATE_END)[1]
    for end, radius in zip(ends, ((plate.height, 0), (0, plate.height)), strict=True):
        document.pen.rect(end, ink, radius=radius)
        if end is ends[0] and not theme.smallest_text:
            style = Type(5.8, WHITE, True, "center")
            document.text.line(document.say("sheet.tag"), end.inset(1, 0), style)
            continue
        for shape, place in zip(SHAPES.values(), end.inset(2, 0).columns(len(SHAPES)), strict=True):
            icons.draw_shape(document.pen, shape, Rect.around(*place.center, 1.6), WHITE)


def draw_tag(document: Document, tag: tags.Tag, area: Rect) -> None:
    """Neighboring dots run together as dashes."""
    dots, step = f"{tag.dots:0{tags.DOTS}b}", area.width / tags.COLUMNS
    dashes = [
        (left, end - 1, row)
        for row, start in enumerate(range(0, tags.DOTS, tags.COLUMNS))
        for left, end in map(re.Match.span, _DASH.finditer(dots[start : start + tags.COLUMNS]))
    ]
    with document.pen.placed(area.x + step / 2, area.y + step / 2, step):
        document.pen.dashes(dashes, _ink(document.theme.soft_ink), 0.86)
