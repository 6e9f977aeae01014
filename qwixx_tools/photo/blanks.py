"""What a sheet looked like before anyone wrote on it."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from qwixx_tools.catalog.edition_numbers import edition_numbered
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.layout.geometry import GEOMETRIES, Geometry, geometry_of
from qwixx_tools.layout.markers import Code
from qwixx_tools.layout.rect import Rect
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.images import render_pages
from qwixx_tools.pdf.markers import draw_markers
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.photo.arrays import Pixels
from qwixx_tools.photo.lighting import lit_evenly
from qwixx_tools.photo.loading import PDFIUM
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.words.locales import load_locale

SCALE = 4  # pixels a millimeter, in every straightened picture
BORDER = 5  # millimeters around the sheet

_THEMES = {"bands": "color", "outlines": "mono", "light": "low-ink"}


class Blank(NamedTuple):
    code: Code
    edition: Edition
    geometry: Geometry
    printed: Pixels
    pixels: Pixels  # the same, lit evenly as a photo is
    spots: dict[Spot, Rect]


def in_pixels(area: Rect) -> Rect:
    return Rect(*(value * SCALE for value in area.moved(BORDER, BORDER)))


def geometry_for(code: Code, own: Edition | None) -> Geometry:
    if code.version != GEOMETRIES[code.size].version:
        raise InputError(Problem("newer", part="layout"))
    return geometry_of(edition_numbered(code.edition, own), code.size)


def blank_for(code: Code, own: Edition | None) -> Blank:
    with PDFIUM:
        return _draw(code, own)


@lru_cache(maxsize=32)
def _draw(code: Code, own: Edition | None) -> Blank:
    geometry, edition = geometry_for(code, own), edition_numbered(code.edition, own)
    large_bands = (code.size, code.look) == ("large", "bands")
    theme = load_theme("large-print" if large_bands else _THEMES[code.look])
    document = Document("", Look(theme._replace(geometry=code.size), load_locale()))
    width, height = (int(side) + 1 + 2 * BORDER for side in (geometry.width, geometry.height))
    with document.page(width, height), document.pen.placed(BORDER, BORDER):
        SheetArt(document, edition, code.rules).blank()
        draw_markers(document, edition, code.rules)
    # Drawn finer and then reduced, as pdfium would thicken the thin lines.
    (page,) = render_pages(document.finish(), 3 * SCALE * 25.4 - 0.001)
    size = (width * SCALE, height * SCALE)
    pixels = cv2.resize(np.asarray(page), size, interpolation=cv2.INTER_AREA)
    return Blank(code, edition, geometry, pixels, lit_evenly(pixels, geometry), geometry.spots)
