"""What a sheet carries for the photo reader: the corner markers, and a named sheet's tag."""

import re
from functools import cache

from qwixx_tools import bundled
from qwixx_tools.catalog.edition_numbers import number_of
from qwixx_tools.layout import tags
from qwixx_tools.layout.markers import MODULES, TAGGED, Code, marker_areas
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE, contrast, mixed
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Type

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


def draw_markers(art: SheetArt, has_tag: bool) -> None:
    kind, ink = TAGGED if has_tag else 0, _ink(art.theme.soft_ink)
    code = Code(art.metrics.version, art.theme.geometry, art.rules, kind, number_of(art.edition))
    for marker, area in zip(code.ids, marker_areas(art.geometry), strict=True):
        bits = f"{int(_patterns()[marker], 16):0{_BITS**2}b}"
        lines = area.inset(area.width / MODULES).rows(_BITS)
        cells = [cell for line in lines for cell in line.columns(_BITS)]
        art.pen.rect(area, ink, radius=0.5)
        art.pen.rects((cell for cell, bit in zip(cells, bits, strict=True) if bit == "1"), WHITE)
    if has_tag and art.geometry.tag:
        _draw_tag_plate(art, art.geometry.tag, ink)


def _draw_tag_plate(art: SheetArt, tag: Rect, ink: str) -> None:
    """Two ends, far enough from the dots that the reader never takes them for more."""
    plate = tag.inset(-_PLATE_END - _QUIET, 0)
    ends = plate.split_x(_PLATE_END)[0], plate.split_x(plate.width - _PLATE_END)[1]
    for end, radius in zip(ends, ((plate.height, 0), (0, plate.height)), strict=True):
        art.pen.rect(end, ink, radius=radius)
        if end is ends[0] and not art.theme.smallest_text:
            art.text.line(art.say("sheet.tag"), end.inset(1, 0), Type(5.8, WHITE, True, "center"))
            continue
        for shape, place in zip(SHAPES.values(), end.inset(2, 0).columns(len(SHAPES)), strict=True):
            icons.draw_shape(art.pen, shape, Rect.around(*place.center, 1.6), WHITE)


def draw_tag(art: SheetArt, tag: tags.Tag, area: Rect) -> None:
    """Neighboring dots run together as dashes."""
    dots, step = f"{tag.dots:0{tags.DOTS}b}", area.width / tags.COLUMNS
    dashes = [
        (dash.start(), dash.end() - 1, row)
        for row in range(tags.ROWS)
        for dash in _DASH.finditer(dots[row * tags.COLUMNS :][: tags.COLUMNS])
    ]
    with art.pen.placed(area.x + step / 2, area.y + step / 2, step):
        art.pen.dashes(dashes, _ink(art.theme.soft_ink), 0.86)
