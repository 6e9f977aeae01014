"""Measuring and drawing a handout's blocks."""

from collections.abc import Sequence

from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf import charts, pictures
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.marks import draw_label_disc
from qwixx_tools.pdf.pictures import Measured
from qwixx_tools.pdf.typesetter import runs
from qwixx_tools.teaching import blocks
from qwixx_tools.teaching.blocks import Block, Columns, Heading, Lines, Panel, Text, TextTable

_GUTTER = 6.0
_SECTION_GAP = 3.4
_PANEL_PADDING = 3.0


def _gap_before(block: Block, previous: Block | None) -> float:
    if previous is None:
        return 0
    if isinstance(previous, Heading):
        return 0.8
    return _SECTION_GAP if isinstance(block, Heading | Columns | Panel) else 1.6


def measure(flow: Flow, block: Block, width: float) -> Measured:
    match block:
        case Heading():
            return _heading(flow, block)
        case Text():
            return _text(flow, block, width)
        case TextTable():
            return _table(flow, block, width)
        case Lines():
            return _lines(flow, block)
        case Panel():
            return _panel(flow, block, width)
        case Columns():
            return _columns(flow, block, width)
        case blocks.DicePicture():
            return pictures.dice(flow, block, width)
        case blocks.RowsPicture():
            return pictures.rows(flow, block, width)
        case blocks.SheetPicture():
            return pictures.sheet(flow, block, width)
        case blocks.Names():
            return _names(flow, block)
        case blocks.Bars():
            return charts.bars(flow, block)
        case blocks.Squares():
            return charts.squares(flow, block)
        case blocks.Scale():
            return charts.scale(flow, block)
        case blocks.Dots():
            return charts.dots(flow, block, width)


def stack(flow: Flow, parts: Sequence[Block], width: float, stretch: float = 0) -> Measured:
    """Blocks under each other, with `stretch` more between those that stand apart."""
    placed, y = [], 0.0
    for block, previous in zip(parts, [None, *parts], strict=False):
        gap = _gap_before(block, previous)
        measured = measure(flow, block, width)
        y += gap
        if gap == _SECTION_GAP:
            y += stretch
        placed.append((y, measured))
        y += measured.height

    def draw(area: Rect) -> None:
        for top, measured in placed:
            measured.draw(Rect(area.x, area.y + top, width, measured.height))

    return Measured(y, draw)


def _heading(flow: Flow, block: Heading) -> Measured:
    style = flow.type(1.25, True)
    height = style.size * MM_PER_POINT * 1.35

    def draw(area: Rect) -> None:
        if block.number:
            tag, area = area.split_x(height, 1.6)
            draw_label_disc(flow.document, tag, str(block.number))
        flow.text.line(block.text, area, style)

    return Measured(height, draw)


def _text(flow: Flow, block: Text, width: float) -> Measured:
    words = block.text if block.users else runs(block.text)
    style = flow.type(0.9 if block.small else 1)
    height = flow.text.height(words, width, style)
    return Measured(height, lambda area: flow.text.paragraph(words, area, style))


def _lines(flow: Flow, block: Lines) -> Measured:
    def draw(area: Rect) -> None:
        for line in area.rows(block.lines):
            ends = [(line.x, line.bottom - 0.3), (line.right, line.bottom - 0.3)]
            flow.pen.line(ends, flow.theme.soft_ink, 0.2)

    return Measured(block.lines * flow.size * 0.75, draw)


def _names(flow: Flow, block: blocks.Names) -> Measured:
    def draw(area: Rect) -> None:
        label, *cells = area.columns([0.5] + [1] * max(len(block.names), 4), 2)
        flow.text.line(block.label, label, flow.type(1, True), users=True)
        for name, cell in zip(block.names, cells, strict=False):
            flow.text.line(name, cell, flow.type(), users=True)

    return Measured(flow.size * MM_PER_POINT * 1.2, draw)


def _panel(flow: Flow, block: Panel, width: float) -> Measured:
    inner, theme = stack(flow, block.blocks, width - 2 * _PANEL_PADDING), flow.theme

    def draw(area: Rect) -> None:
        flow.pen.rect(area, theme.panel, theme.panel_outline, 0.25, 2.2)
        inner.draw(area.inset(_PANEL_PADDING, _PANEL_PADDING * 0.8))

    return Measured(inner.height + 1.6 * _PANEL_PADDING, draw)


def _columns(flow: Flow, block: Columns, width: float) -> Measured:
    places = Rect(0, 0, width, 0).columns(block.widths or len(block.columns), _GUTTER)
    stacks = [stack(flow, parts, p.width) for parts, p in zip(block.columns, places, strict=True)]

    def draw(area: Rect) -> None:
        for column, place in zip(stacks, places, strict=True):
            column.draw(place.moved(area.x, area.y))

    return Measured(max(column.height for column in stacks), draw)


def _table(flow: Flow, block: TextTable, width: float) -> Measured:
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
                color = WHITE if marked else theme.ink
                look = flow.type(
                    0.95, label or marked or is_bold, "left" if wide else "center", color
                )
                words = words.strip("*") if is_bold else words
                flow.text.line(words, cell.inset(2 if wide else 0.6, 0), look, is_users)
            y += height

    return Measured(sum(heights), draw)
