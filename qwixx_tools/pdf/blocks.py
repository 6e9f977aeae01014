"""Measuring and drawing a handout's blocks: its words and tables, its pictures and its charts."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import NamedTuple

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf import icons, marks
from qwixx_tools.pdf.bands import Bands
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Type, runs
from qwixx_tools.rules.basics import Spot
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import NO_MARKS
from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    DicePicture,
    Dots,
    Heading,
    Lines,
    Names,
    Panel,
    RowsPicture,
    Scale,
    SheetPicture,
    Squares,
    Text,
    TextTable,
)
from qwixx_tools.words.locales import capital

_GUTTER = 6.0
_SECTION_GAP = 3.4
_PANEL_PADDING = 3.0
_MOST_PIPS = 6
_CROWDED = 0.88  # on a page that needs smaller type than this, the sheets give way too
_USUAL_SHAPE = 0.73  # a sheet's height by its width; a taller one gives way sooner


class Measured(NamedTuple):
    height: float
    draw: Callable[[Rect], None]


@singledispatch
def _measure(block: Block, flow: Flow, width: float) -> Measured:
    """Each kind of block takes the width it may use, and gives its height and a way to draw it."""
    raise NotImplementedError


def stack(flow: Flow, parts: Sequence[Block], width: float, stretch: float = 0) -> Measured:
    """Blocks under each other, with `stretch` more between those that stand apart."""
    placed, y = [], 0.0
    for block, previous in zip(parts, [None, *parts], strict=False):
        if isinstance(previous, Heading):
            y += 0.8
        elif previous is not None:
            y += _SECTION_GAP + stretch if isinstance(block, Heading | Columns | Panel) else 1.6
        measured = _measure(block, flow, width)
        placed.append((y, measured))
        y += measured.height

    def draw(area: Rect) -> None:
        for top, measured in placed:
            measured.draw(Rect(area.x, area.y + top, width, measured.height))

    return Measured(y, draw)


@_measure.register
def _heading(block: Heading, flow: Flow, width: float) -> Measured:
    style = flow.type(1.25, True)
    height = style.size * MM_PER_POINT * 1.35

    def draw(area: Rect) -> None:
        if block.number:
            tag, area = area.split_x(height, 1.6)
            marks.draw_label_disc(flow.document, tag, str(block.number))
        flow.text.line(block.text, area, style)

    return Measured(height, draw)


@_measure.register
def _text(block: Text, flow: Flow, width: float) -> Measured:
    words = block.text if block.users else runs(block.text)
    style = flow.type(0.9 if block.small else 1)
    height = flow.text.height(words, width, style)
    return Measured(height, lambda area: flow.text.paragraph(words, area, style))


@_measure.register
def _lines(block: Lines, flow: Flow, width: float) -> Measured:
    def draw(area: Rect) -> None:
        for line in area.rows(block.lines):
            ends = [(line.x, line.bottom - 0.3), (line.right, line.bottom - 0.3)]
            flow.pen.line(ends, flow.theme.soft_ink, 0.2)

    return Measured(block.lines * flow.size * 0.75, draw)


@_measure.register
def _names(block: Names, flow: Flow, width: float) -> Measured:
    def draw(area: Rect) -> None:
        label, *cells = area.columns([0.5] + [1] * max(len(block.names), 4), 2)
        flow.text.line(block.label, label, flow.type(1, True), users=True)
        for name, cell in zip(block.names, cells, strict=False):
            flow.text.line(name, cell, flow.type(), users=True)

    return Measured(flow.size * MM_PER_POINT * 1.2, draw)


@_measure.register
def _panel(block: Panel, flow: Flow, width: float) -> Measured:
    inner, theme = stack(flow, block.blocks, width - 2 * _PANEL_PADDING), flow.theme

    def draw(area: Rect) -> None:
        flow.pen.rect(area, theme.panel, theme.panel_outline, 0.25, 2.2)
        inner.draw(area.inset(_PANEL_PADDING, _PANEL_PADDING * 0.8))

    return Measured(inner.height + 1.6 * _PANEL_PADDING, draw)


@_measure.register
def _columns(block: Columns, flow: Flow, width: float) -> Measured:
    places = Rect(0, 0, width, 0).columns(block.widths or len(block.columns), _GUTTER)
    stacks = [stack(flow, parts, p.width) for parts, p in zip(block.columns, places, strict=True)]

    def draw(area: Rect) -> None:
        for column, place in zip(stacks, places, strict=True):
            column.draw(place.moved(area.x, area.y))

    return Measured(max(column.height for column in stacks), draw)


@_measure.register
def _table(block: TextTable, flow: Flow, width: float) -> Measured:
    theme, style = flow.theme, flow.type(0.95)
    columns = Rect(0, 0, width, 0).columns(block.widths or len(block.lines[0]))
    line = style.size * MM_PER_POINT * 1.7
    heights = [line] + [
        flow.text.height(runs(cells[-1]), columns[-1].width - 4, style) + 3.6
        if block.prose
        else line * block.height
        for cells in block.lines[1:]
    ]

    def draw(area: Rect) -> None:
        y = area.y
        for row, (cells, height) in enumerate(zip(block.lines, heights, strict=True)):
            for column, (words, place) in enumerate(zip(cells, columns, strict=True)):
                cell = Rect(area.x + place.x, y, place.width, height)
                marked, label = (row, column) in block.marked, not row or not column
                fill = theme.ink if marked else theme.panel if label else WHITE
                flow.pen.rect(cell.inset(-0.08), fill, theme.soft_ink, 0.16)
                is_prose = block.prose and column == len(cells) - 1
                if is_prose and row:
                    flow.text.paragraph(runs(words), cell.inset(2, 1.8), style)
                    continue
                wide = is_prose or (not column and place.width > 2 * columns[-1].width)
                is_users = block.users and not column
                is_bold = not is_users and words.startswith("**")
                ink = WHITE if marked else theme.ink
                look = flow.type(
                    0.95, label or marked or is_bold, "left" if wide else "center", ink
                )
                words = words.strip("*") if is_bold else words
                flow.text.line(words, cell.inset(2 if wide else 0.6, 0), look, is_users)
            y += height

    return Measured(sum(heights), draw)


@_measure.register
def _dice(block: DicePicture, flow: Flow, width: float) -> Measured:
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


def _sheet_scale(flow: Flow, geometry: Geometry, width: float) -> float:
    tallness = max(geometry.height / geometry.width / _USUAL_SHAPE, 1)
    return width / geometry.width * min(flow.zoom / (_CROWDED * tallness), 1)


def _box(geometry: Geometry, spot: Spot) -> Rect:
    band = geometry.bands[spot.row]
    return (band.seconds if spot.second else band.boxes).get(spot.number) or band.lock or band.label


@_measure.register
def _rows(block: RowsPicture, flow: Flow, width: float) -> Measured:
    painter = Bands(flow.document, block.sheet.edition)
    in_play, geometry = block.sheet, painter.geometry
    names, scale = block.names or list(in_play.rows), _sheet_scale(flow, geometry, width)
    shown = geometry.bands[names[0]].area.union(geometry.bands[names[-1]].area).inset(0, -0.8)

    def blank() -> None:
        if not block.names:
            painter.rows()
        for name in block.names:
            painter.ground(in_play.rows[name])
            painter.boxes(in_play.rows[name])

    def draw(area: Rect) -> None:
        with flow.pen.placed(area.x, area.y - shown.y * scale, scale):
            flow.pen.stamp((in_play.edition, "rows", *block.names), blank)
            written = in_play.sheet().rows or {}
            for name in names:
                row, (numbers, locked, *_) = in_play.rows[name], written.get(name, NO_MARKS)
                marks.draw_row_marks(painter, row, numbers, locked, block.strike)
            for spot in block.ringed:
                marks.draw_ring(flow.document, _box(geometry, spot).inset(0.5))

    return Measured(shown.height * scale, draw)


@_measure.register
def _sheet(block: SheetPicture, flow: Flow, width: float) -> Measured:
    art = SheetArt(flow.document, block.sheet.edition, block.rules)
    geometry = art.geometry
    top, bottom = geometry.bracket.y, geometry.sums["total"].bottom + 1  # and its panel
    room = flow.body.height - flow.running_head
    scale = min(_sheet_scale(flow, geometry, width), room / (bottom - top))

    def draw(area: Rect) -> None:
        with flow.pen.placed(area.x, area.y - top * scale, scale):
            flow.pen.stamp((art.edition, art.rules, "body"), art.body)
            marks.draw_marks(art, scored(block.sheet, block.rules))
            marks.draw_sums(art, block.sums)
            if isinstance(block.ringed, Spot):
                marks.draw_ring(flow.document, _box(geometry, block.ringed))
            elif block.ringed:
                marks.draw_ring(flow.document, geometry.sums[block.ringed].inset(0.5))

    return Measured((bottom - top) * scale, draw)


def _bar(flow: Flow, area: Rect, is_filled: bool = True) -> None:
    palette = flow.theme.rows["blue"]
    fill = palette.outline if palette.band == WHITE and not flow.theme.light else palette.band
    if area.height > 0.3:
        flow.pen.rect(area, fill if is_filled else WHITE, palette.outline, 0.3, 0.7)


@_measure.register
def _bars(block: Bars, flow: Flow, width: float) -> Measured:
    top = max(block.top or max(value for _, value, _ in block.bars), 1)
    small, line = flow.type(0.88), flow.size * MM_PER_POINT * 1.3

    def upright(area: Rect) -> None:
        cells = area.columns(len(block.bars))
        for (label, value, words), cell in zip(block.bars, cells, strict=True):
            chart, foot = cell.split_y(cell.height - line)
            above, column = chart.split_y(chart.height - (chart.height - line) * value / top)
            _bar(flow, column.inset(cell.width * 0.1, 0))
            centered = small._replace(align="center")
            flow.text.line(words, above.split_y(above.height - line)[1], centered)
            flow.text.line(label, foot, centered._replace(bold=True))

    def lying(area: Rect) -> None:
        for index, strip in enumerate(area.rows(len(block.bars), 1)):
            label, value, words = block.bars[index]
            caption, track = strip.split_y(line * 0.95)
            flow.text.paragraph(label, caption, small)
            length = max((track.width - flow.size * 1.3) * value / top, 1)
            filled, rest = track.split_x(length, 1.5)
            _bar(flow, filled, index == 0)
            flow.text.line(words, rest, flow.type(bold=True))

    if block.upright:
        return Measured(line * block.height, upright)
    return Measured(len(block.bars) * (line * 1.8 + 1) - 1, lying)


@_measure.register
def _dots(block: Dots, flow: Flow, width: float) -> Measured:
    palette = flow.theme.rows["red"]
    tallest, line = max(side for side, _ in block.triangles), flow.size * MM_PER_POINT * 1.6
    pitch = min(width / len(block.triangles) / (tallest + 1), flow.size * 0.45)

    def triangle(side: int, middle: float, bottom: float) -> None:
        """As a staircase, so that two of them fit into a rectangle."""
        for level in range(1, side + 1):
            y = bottom - (side - level + 0.5) * pitch
            # The solid dots are what the last cross added.
            fill = palette.digit if level == side else WHITE
            for dot in range(level):
                spot = Rect.around(middle + (dot - (side - 1) / 2) * pitch, y, pitch * 0.8)
                flow.pen.circle(spot, fill, palette.digit, 0.25)

    def draw(area: Rect) -> None:
        cells = area.columns(len(block.triangles))
        for index, ((side, words), cell) in enumerate(zip(block.triangles, cells, strict=True)):
            picture, caption = cell.split_y(cell.height - line)
            if index < len(cells) - block.blank:
                triangle(side, cell.center[0], picture.bottom)
            flow.text.line(words, caption.inset(1, 0), flow.type(0.95, True, "center"))

    return Measured(tallest * pitch + line, draw)


@_measure.register
def _squares(block: Squares, flow: Flow, width: float) -> Measured:
    side = flow.size * 0.45

    def draw(area: Rect) -> None:
        numbers, rest = area.split_x(flow.size * 0.8, 1.5)
        paper, foot = rest.split_y(side / 2)[1].split_y(side * block.squares)
        for step in range(block.squares + 1):
            y = paper.bottom - step * side
            flow.pen.line([(paper.x, y), (paper.right, y)], flow.theme.soft_ink, 0.14)
            if block.is_numbered or not step:
                place = numbers._replace(y=y - 1, height=2)
                flow.text.line(str(step), place, flow.type(0.8, align="right"))
        columns = paper.columns(len(block.labels))
        for label, column in zip(block.labels, columns, strict=True):
            flow.pen.rect(column.inset(-0.07), None, flow.theme.soft_ink, 0.14)
            place = foot._replace(x=column.x, width=column.width)
            flow.text.line(label, place, flow.type(0.95, True, "center"))
        for value, column in zip(block.bars, columns, strict=False):
            bar = column.split_y(column.height - side * value)[1]
            _bar(flow, bar.inset(column.width * 0.2, 0))

    return Measured(side * (block.squares + 1.8), draw)


@_measure.register
def _scale(block: Scale, flow: Flow, width: float) -> Measured:
    line = flow.size * MM_PER_POINT * 1.4

    def draw(area: Rect) -> None:
        room = area.width / len(block.words)
        left, length, y = area.x + room / 2, area.width - room, area.y + 2 * line
        flow.pen.line([(left, y), (left + length, y)], flow.theme.ink, 0.6)
        for index, words in enumerate(block.words):
            x, tick = left + index * room, line * (0.12 if index % 2 else 0.3)
            flow.pen.line([(x, y - tick), (x, y + tick)], flow.theme.ink, 0.4)
            figure, style = ("0", "", "1/2", "", "1")[index], flow.type(1, True, "center")
            flow.text.line(figure, Rect.around(x, y + 0.9 * line, room), style)
            style = flow.type(0.9, align="center")
            flow.text.line(words, Rect.around(x, y + 1.8 * line, room), style)
        for label, value in block.marks:
            x = left + value * length
            flow.pen.line([(x, y - line), (x, y)], flow.theme.ink, 0.3)
            marks.draw_label_disc(flow.document, Rect.around(x, y - 1.2 * line, line), label)

    return Measured(4.4 * line, draw)
