"""Slides for a projector: a question in large type, and its picture as large as it fits."""

from collections.abc import Sequence

from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.pdf.blocks import stack
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.icons import draw_row_shapes
from qwixx_tools.pdf.typesetter import Type, runs
from qwixx_tools.teaching.blocks import Slide

_SCREEN = Paper("16:9", 384, 216)
_LARGEST_TYPE = 30  # points
_LONGER_LINES = (1, 1.2, 1.4)


def add_slides(document: Document, slides: Sequence[Slide]) -> None:
    flow, theme = Flow(document, _SCREEN), document.theme
    area, foot = Rect(0, 0, _SCREEN.width, _SCREEN.height).inset(16, 10).split_y(184, 4)
    small = Type(15, theme.soft_ink)
    for number, slide in enumerate(slides, 1):
        with document.page(_SCREEN.width, _SCREEN.height):
            shapes, words = foot.split_x(30, 5)
            draw_row_shapes(document.pen, shapes, theme)
            document.text.line(slide.label, words, small)
            document.text.line(str(number), words, small._replace(align="right"))
            _draw(flow, slide, area)


def _draw(flow: Flow, slide: Slide, area: Rect) -> None:
    text, words = flow.text, runs(slide.words)
    if not slide.blocks:
        style = Type(54, flow.theme.ink, align="center", least=30)
        text.paragraph(words, area.inset(20, 0), style, middle=True)
        return
    style = Type(34, flow.theme.ink)
    top, rest = area.split_y(text.height(words, area.width, style), 7)
    text.paragraph(words, top, style)
    # A tall stack is set in longer lines, if that lets it be shown larger.
    layouts = []
    for times in _LONGER_LINES:
        width = times * area.width * flow.size / _LARGEST_TYPE
        content = stack(flow, slide.blocks, width)
        layouts.append((min(area.width / width, rest.height / content.height), width, content))
    scale, width, content = max(layouts, key=lambda layout: layout[0])
    place = Rect.around(*rest.center, width * scale, content.height * scale)
    with flow.pen.placed(place.x, place.y, scale):
        content.draw(Rect(0, 0, width, content.height))
