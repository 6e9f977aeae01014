"""A handout's pictures: dice, rows, sheets, charts and dots.

Each takes the width it may use and gives back its height and a way to draw it.
"""

from collections.abc import Callable
from typing import NamedTuple

from qwixx_tools.layout.geometry import Band, geometry_of
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf import icons, marks
from qwixx_tools.pdf.bands import Bands
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Run
from qwixx_tools.rules.boxes import Place
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching.blocks import Bars, Dice, Dots, Rows, SheetPicture
from qwixx_tools.words.locales import capital


class Measured(NamedTuple):
    height: float
    draw: Callable[[Rect], None]


def dice(flow: Flow, block: Dice, width: float) -> Measured:
    document, theme = flow.document, flow.theme
    faces = [*((None, face) for face in block.roll.white), *block.roll.colored.items()]
    pitch = min(width / 6, flow.size * 1.55)
    side, style = pitch * 0.66, flow.type(0.75, align="center")
    caption = style.size * MM_PER_POINT * 1.5

    def draw(area: Rect) -> None:
        for index, (color, face) in enumerate(faces):
            cell = Rect(area.x + index * pitch, area.y + 0.5, pitch, side)
            die = Rect.around(*cell.center, side)
            palette = theme.rows[color] if color else None
            fill, edge = (palette.band, palette.outline) if palette else (WHITE, theme.ink)
            document.pen.rect(die, fill, edge, 0.35, side * 0.2)
            icons.draw_pips(document.pen, die, face, palette.label if palette else theme.ink)
            name = capital(document.say.row(color) if color else document.say("move.white"))
            document.text.line(name, Rect(cell.x, die.bottom, pitch, caption).inset(0.2, 0), style)

    return Measured(side + caption + 0.5, draw)


def _box(band: Band, place: Place) -> Rect:
    return band.boxes.get(place.number) or band.lock or band.label


def rows(flow: Flow, block: Rows, width: float) -> Measured:
    document, in_play = flow.document, block.sheet
    geometry = geometry_of(in_play.edition, flow.theme.geometry)
    bands = [geometry.bands[name] for name in block.names]
    shown, scale = bands[0].area.union(bands[-1].area).inset(0, -0.8), width / geometry.width
    painter = Bands(document, in_play.edition, geometry)

    def blank() -> None:
        for name in block.names:
            painter.ground(in_play.rows[name])
            painter.boxes(in_play.rows[name])

    def draw(area: Rect) -> None:
        with document.pen.placed(area.x, area.y - shown.y * scale, scale):
            document.pen.stamp((in_play.edition, "rows", *block.names), blank)
            for name, band in zip(block.names, bands, strict=True):
                row, locked = in_play.rows[name], name in in_play.locked
                marks.draw_row_marks(
                    document, row, band, in_play.row(name).crossed, locked, block.strike
                )
            for place in block.ringed:
                marks.draw_ring(document, _box(geometry.bands[place.row], place).inset(0.5))

    return Measured(shown.height * scale, draw)


def sheet(flow: Flow, block: SheetPicture, width: float) -> Measured:
    document = flow.document
    art = SheetArt(document, block.sheet.edition, block.rules)
    geometry = art.geometry
    top, bottom = geometry.bracket.y, geometry.sums["total"].bottom + 1  # and its panel
    scale = min(width / geometry.width, flow.body.height / (bottom - top))

    def draw(area: Rect) -> None:
        with document.pen.placed(area.x, area.y - top * scale, scale):
            document.pen.stamp((art.edition, art.rules, "body"), art.body)
            marks.draw_marks(document, geometry, scored(block.sheet, block.rules), strike=False)
            marks.draw_sums(document, geometry, block.sums)
            if isinstance(block.ringed, Place):
                marks.draw_ring(document, _box(geometry.bands[block.ringed.row], block.ringed))
            elif block.ringed:
                marks.draw_ring(document, geometry.sums[block.ringed].inset(0.5))

    return Measured((bottom - top) * scale, draw)


def bars(flow: Flow, block: Bars, width: float) -> Measured:
    document, theme = flow.document, flow.theme
    top = max(block.top or max(value for _, value, _ in block.bars), 1)
    small, line = flow.type(0.88), flow.size * MM_PER_POINT * 1.3

    def bar(area: Rect, strong: bool) -> None:
        palette = theme.rows["blue"]
        fill = palette.outline if palette.band == WHITE and not theme.light else palette.band
        document.pen.rect(area, fill if strong else WHITE, palette.outline, 0.3, 0.7)

    def upright(area: Rect) -> None:
        for (label, value, words), cell in zip(
            block.bars, area.columns(len(block.bars)), strict=True
        ):
            chart, foot = cell.split_y(cell.height - line)
            above, column = chart.split_y(chart.height - (chart.height - line) * value / top)
            bar(column.inset(cell.width * 0.1, 0), True)
            centered = small._replace(align="center")
            document.text.line(words, above.split_y(above.height - line)[1], centered)
            document.text.line(label, foot, centered._replace(bold=True))

    def lying(area: Rect) -> None:
        for index, strip in enumerate(area.rows(len(block.bars), 1)):
            label, value, words = block.bars[index]
            caption, track = strip.split_y(line * 0.95)
            document.text.paragraph([Run(label)], caption, small)
            length = max((track.width - flow.size * 1.3) * value / top, 1)
            filled, rest = track.split_x(length, 1.5)
            bar(filled, index == 0)
            document.text.line(words, rest, flow.type(bold=True))

    if block.upright:
        return Measured(line * 8, upright)
    return Measured(len(block.bars) * (line * 1.8 + 1) - 1, lying)


def dots(flow: Flow, block: Dots, width: float) -> Measured:
    document, palette = flow.document, flow.theme.rows["red"]
    tallest, line = max(side for side, _ in block.triangles), flow.size * MM_PER_POINT * 1.6
    pitch = min(width / len(block.triangles) / (tallest + 1), flow.size * 0.3)

    def draw(area: Rect) -> None:
        for (side, words), cell in zip(
            block.triangles, area.columns(len(block.triangles)), strict=True
        ):
            picture, caption = cell.split_y(cell.height - line)
            for level in range(1, side + 1):
                y = picture.bottom - (side - level + 0.5) * pitch * 0.9
                for dot in range(level):
                    spot = Rect.around(
                        cell.center[0] + (dot - (level - 1) / 2) * pitch, y, pitch * 0.8
                    )
                    # The solid dots are what the last cross added.
                    fill = palette.digit if level == side else WHITE
                    document.pen.circle(spot, fill, palette.digit, 0.25)
            document.text.line(words, caption, flow.type(0.95, True, "center"))

    return Measured(tallest * pitch * 0.9 + line, draw)
