"""For marking arithmetic: each sheet's name and sums as written, beside the right ones."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.icons import draw_shape
from qwixx_tools.rules.referee import SheetResult

_SCAN_SHARE = 0.56  # of the page's width


class Clipping(NamedTuple):
    """Each of its pictures is a JPEG, with its height as a share of its width."""

    player: str
    game: str
    result: SheetResult
    total_range: tuple[int, int] | None  # while it has doubts
    name: tuple[bytes, float]
    sums: tuple[bytes, float]


def add_marking(flow: Flow, clippings: Sequence[Clipping]) -> None:
    width = flow.body.width * _SCAN_SHARE
    flow.text.line(flow.say("marking.title"), flow.take(flow.size), flow.type(2.1, True))
    flow.paragraph(flow.say("marking.how"), flow.soft_type())
    for clipping in clippings:
        heights = [width * shape for _, shape in (clipping.name, clipping.sums)]
        area = flow.take(max(sum(heights), flow.size * 1.75) + 2, 1.5)
        flow.pen.line([(area.x, area.y), (area.right, area.y)], flow.theme.soft_ink, 0.2)
        scan, beside = area.split_y(1.5)[1].split_x(width, 4)
        for (jpeg, _), height in zip((clipping.name, clipping.sums), heights, strict=True):
            place, scan = scan.split_y(height, 0.5)
            flow.pen.picture(jpeg, place)
        _right_figures(flow, clipping, beside._replace(height=flow.size * 1.75))
    flow.end_page()


def _right_figures(flow: Flow, clipping: Clipping, area: Rect) -> None:
    say, result = flow.say, clipping.result
    head, sums = area.split_y(area.height * 0.3, area.height * 0.06)
    name, remark = head.columns([1.2, 1], 2)
    flow.text.line(clipping.player, name, flow.type(1.1, True), users=True)
    if clipping.total_range:
        low, high = clipping.total_range
        words, is_strong = say("marking.unsure", low=low, high=high), True
    else:
        words = clipping.game if result.legal else say("marking.illegal")
        is_strong = not result.legal
    flow.text.line(words, remark, flow.type(0.85, is_strong, "right"))
    figures = result.sum_line
    for (key, figure), cell in zip(figures.items(), sums.columns(len(figures)), strict=True):
        top, bottom = cell.split_y(cell.height * 0.35)
        if palette := flow.theme.rows.get(key):
            shape = Rect.around(*top.center, 2.8)
            draw_shape(flow.pen, SHAPES[key], shape, palette.band, palette.outline)
        else:
            sign = {"penalties": "−", "total": "="}.get(key, "+")
            flow.text.line(sign, top, flow.type(1.1, True, "center"))
        style = flow.type(1.7 if key == "total" else 1.4, key == "total", "center")
        flow.text.line(say.format_field(figure or 0, "signed"), bottom, style)
