"""A handout's charts: bars, squared paper, the line from 0 to 1, and triangles of dots."""

from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.marks import draw_label_disc
from qwixx_tools.pdf.pictures import Measured
from qwixx_tools.teaching.blocks import Bars, Dots, Scale, Squares


def _bar(flow: Flow, area: Rect, is_filled: bool = True) -> None:
    palette = flow.theme.rows["blue"]
    fill = palette.outline if palette.band == WHITE and not flow.theme.light else palette.band
    if area.height > 0.3:
        flow.pen.rect(area, fill if is_filled else WHITE, palette.outline, 0.3, 0.7)


def bars(flow: Flow, block: Bars) -> Measured:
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


def dots(flow: Flow, block: Dots, width: float) -> Measured:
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


def squares(flow: Flow, block: Squares) -> Measured:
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


def scale(flow: Flow, block: Scale) -> Measured:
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
            draw_label_disc(flow.document, Rect.around(x, y - 1.2 * line, line), label)

    return Measured(4.4 * line, draw)
