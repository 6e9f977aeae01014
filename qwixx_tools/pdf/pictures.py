"""A handout's pictures: dice, rows and sheets.

Each takes the width it may use and gives back its height and a way to draw it.
"""

from collections.abc import Callable
from typing import NamedTuple

from qwixx_tools.layout.geometry import Band, Geometry
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf import icons, marks
from qwixx_tools.pdf.bands import Bands
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.boxes import Place, Spot
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import NO_MARKS
from qwixx_tools.teaching.blocks import DicePicture, RowsPicture, SheetPicture
from qwixx_tools.words.locales import capital

_MOST_PIPS = 6
_CROWDED = 0.88  # on a page that needs smaller type than this, the sheets give way too
_USUAL_SHAPE = 0.73  # a sheet's height by its width; a taller one gives way sooner


class Measured(NamedTuple):
    height: float
    draw: Callable[[Rect], None]


def dice(flow: Flow, block: DicePicture, width: float) -> Measured:
    theme = flow.theme
    faces = [*((None, face) for face in block.white), *block.colored.items()]
    pitch = min(width / max(len(faces), 2), flow.size * (2.8 if block.is_large else 1.55))
    indent = (width - len(faces) * pitch) / 2 if block.is_large else 0
    side, style = pitch * 0.66, flow.type(0.75, align="center")
    caption = style.size * MM_PER_POINT * 1.5

    def draw(area: Rect) -> None:
        for index, (color, face) in enumerate(faces):
            cell = Rect(area.x + indent + index * pitch, area.y + 0.5, pitch, side)
            die = Rect.around(*cell.center, side)
            palette = theme.rows[color] if color else None
            fill, edge = (palette.band, palette.outline) if palette else (WHITE, theme.ink)
            flow.pen.rect(die, fill, edge, 0.35, side * 0.2)
            ink = palette.label if palette else theme.ink
            if block.sides > _MOST_PIPS:
                flow.text.line(str(face), die, Type(side * 2.2, ink, True, "center"))
            else:
                icons.draw_pips(flow.pen, die, face, ink)
            name = capital(flow.say.row(color) if color else flow.say("move.white"))
            flow.text.line(name, Rect(cell.x, die.bottom, pitch, caption).inset(0.2, 0), style)

    return Measured(side + caption + 0.5, draw)


def _scale(flow: Flow, geometry: Geometry, width: float) -> float:
    tallness = max(geometry.height / geometry.width / _USUAL_SHAPE, 1)
    return width / geometry.width * min(flow.zoom / (_CROWDED * tallness), 1)


def _box(band: Band, place: Place | Spot) -> Rect:
    if isinstance(place, Spot) and place.second:
        return band.seconds[place.number]
    return band.boxes.get(place.number) or band.lock or band.label


def rows(flow: Flow, block: RowsPicture, width: float) -> Measured:
    painter = Bands(flow.document, block.sheet.edition)
    in_play, geometry = block.sheet, painter.geometry
    bands = [geometry.bands[name] for name in block.names]
    shown, scale = bands[0].area.union(bands[-1].area).inset(0, -0.8), _scale(flow, geometry, width)

    def blank() -> None:
        if len(bands) == len(in_play.rows):
            painter.rows()
            return
        for name in block.names:
            painter.ground(in_play.rows[name])
            painter.boxes(in_play.rows[name])

    def draw(area: Rect) -> None:
        with flow.pen.placed(area.x, area.y - shown.y * scale, scale):
            flow.pen.stamp((in_play.edition, "rows", *block.names), blank)
            written = in_play.sheet().rows or {}
            for name in block.names:
                row, (numbers, locked, *_) = in_play.rows[name], written.get(name, NO_MARKS)
                marks.draw_row_marks(painter, row, numbers, locked, block.strike)
            for place in block.ringed:
                marks.draw_ring(flow.document, _box(geometry.bands[place.row], place).inset(0.5))

    return Measured(shown.height * scale, draw)


def sheet(flow: Flow, block: SheetPicture, width: float) -> Measured:
    art = SheetArt(flow.document, block.sheet.edition, block.rules)
    geometry = art.geometry
    top, bottom = geometry.bracket.y, geometry.sums["total"].bottom + 1  # and its panel
    scale = min(
        _scale(flow, geometry, width), (flow.body.height - flow.running_head) / (bottom - top)
    )

    def draw(area: Rect) -> None:
        with flow.pen.placed(area.x, area.y - top * scale, scale):
            flow.pen.stamp((art.edition, art.rules, "body"), art.body)
            marks.draw_marks(art, scored(block.sheet, block.rules))
            marks.draw_sums(art, block.sums)
            if isinstance(block.ringed, Place):
                marks.draw_ring(flow.document, _box(geometry.bands[block.ringed.row], block.ringed))
            elif block.ringed:
                marks.draw_ring(flow.document, geometry.sums[block.ringed].inset(0.5))

    return Measured((bottom - top) * scale, draw)
