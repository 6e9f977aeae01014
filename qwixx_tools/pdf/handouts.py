"""A handout's pages: made to fit one page, or in large print run on over several."""

from collections.abc import Iterator, Sequence
from functools import partial

from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.pdf.blocks import stack
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.flow import Flow, paper_for_sheets
from qwixx_tools.pdf.icons import draw_row_shapes
from qwixx_tools.pdf.pictures import Measured
from qwixx_tools.teaching.blocks import Block, Columns, Heading, Page, Panel

_ZOOMS = [1.12 - step * 0.03 for step in range(18)]
_MOST_STRETCH = 5.0


class Handout:
    """A page laid out once, to be added as often as there are pupils."""

    def __init__(self, document: Document, page: Page, paper: Paper) -> None:
        self.document, self.page = document, page
        self.flow = Flow(document, paper_for_sheets(paper, document.theme))
        self.pages = list(self._run_on()) if self.flow.large else [self._fit(paper)]

    def add(self, name: str | None = None) -> None:
        flow = self.flow
        for number, content in enumerate(self.pages):
            area = flow.take(flow.body.height)
            if not number:
                head, area = area.split_y(self._head_height())
                self._head(head, name)
            self.document.pen.stamp((self, number), partial(content.draw, area))
            flow.end_page()

    def _head_height(self) -> float:
        return self.flow.size * 1.85

    def _fit(self, paper: Paper) -> Measured:
        """The largest type that fits, with any room to spare shared out between the sections."""
        blocks = self.page.blocks
        for zoom in _ZOOMS:
            self.flow = flow = Flow(self.document, paper, zoom)
            spare = (
                flow.body.height - self._head_height() - stack(flow, blocks, flow.body.width).height
            )
            if spare >= 0:
                break
        return stack(flow, blocks, flow.body.width, min(spare / len(blocks), _MOST_STRETCH))

    def _run_on(self) -> Iterator[Measured]:
        """Pages break between sections, and inside one only if no page could hold it."""
        flow, width = self.flow, self.flow.body.width
        room, page = flow.body.height - self._head_height(), list[Block]()
        was_split = False

        def fits(blocks: list[Block], height: float) -> bool:
            return stack(flow, blocks, width).height <= height

        for section in _sections(self.page.blocks):
            whole = fits(section, flow.body.height)
            # Even then, a heading goes along with what it heads, and returns on the next page.
            parts = [section] if whole else [section[:2], *([block] for block in section[2:])]
            for number, part in enumerate(parts):
                # A question under another one's picture would seem to be about it.
                if (was_split and not number) or not fits(page + part, room):
                    yield stack(flow, page, width)
                    room, again = flow.body.height, number and isinstance(section[0], Heading)
                    # On a worksheet, so does its question.
                    heads = [section[: 1 + self.page.name_line], section[:1]] if again else []
                    page = next((head for head in heads if fits(head + part, room)), [])
                page += part
            was_split = not whole
        yield stack(flow, page, width)

    def _head(self, area: Rect, name: str | None) -> None:
        flow, document, text = self.flow, self.document, self.document.text
        top, rest = area.split_y(flow.size * 0.95)
        words, corner = top.split_x(top.width * (0.58 if self.page.name_line else 0.82), 3)
        text.line(self.page.title, words, flow.type(2.2, True))
        details = rest._replace(height=flow.size * MM_PER_POINT * 1.5)
        text.line(self.page.subtitle, details, flow.type(0.9)._replace(color=flow.theme.soft_ink))
        if not self.page.name_line:
            draw_row_shapes(document.pen, corner, flow.theme)
            return
        caption, style = document.say("sheet.name"), flow.type()
        label, line = corner.split_x(text.width(caption, style), 1.5)
        text.line(caption, label.moved(0, 2), style)
        foot = line.bottom - 1
        document.pen.line([(line.x, foot), (line.right, foot)], flow.theme.soft_ink, 0.22)
        text.line(name or "", line.inset(1, 0).moved(0, 0.6), flow.type(1.4, True), users=True)


def _sections(blocks: Sequence[Block]) -> list[list[Block]]:
    sections: list[list[Block]] = []
    for block in _one_column(blocks):
        if isinstance(block, Heading) or not sections:
            sections.append([])
        sections[-1].append(block)
    return sections


def _one_column(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Columns):
            for column in block.columns:
                yield from _one_column(column)
        elif isinstance(block, Panel):
            yield from _one_column(block.blocks)
        else:
            yield block
