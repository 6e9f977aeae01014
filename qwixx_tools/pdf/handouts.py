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
from qwixx_tools.teaching.blocks import Block, Columns, Heading, Lines, Page, Panel

_ZOOMS = [1.24 - step * 0.03 for step in range(22)]
_MOST_MORE_LINES = 3
_MOST_STRETCH = 5.0


class Handout:
    """A page laid out once, to be added as often as there are pupils."""

    def __init__(self, document: Document, page: Page, paper: Paper) -> None:
        self.page = page
        self.flow = plain = Flow(document, paper_for_sheets(paper, document.theme))
        if not plain.large and (fitted := self._fit(paper)):
            self.pages = [fitted]
        else:
            self.flow = plain
            self.pages = list(self._run_on())

    def add(self, name: str = "", tag: str = "", group: str = "") -> None:
        """`tag` stands under a name that cannot be printed, or that two pupils have."""
        flow = self.flow
        for number, content in enumerate(self.pages):
            area = flow.take(flow.body.height)
            if not number:
                head, area = area.split_y(self._head_height())
                self._head(head, name, " · ".join(filter(None, (tag, group))))
            elif self.page.name_line:
                head, area = area.split_y(flow.running_head)
                self._running_head(head, name, tag)
            flow.pen.stamp((self, number), partial(content.draw, area))
            flow.end_page()

    def _head_height(self) -> float:
        return self.flow.size * 1.85

    def _fit(self, paper: Paper) -> Measured | None:
        """The largest type that fits. Room to spare goes to writing, and between the sections."""

        def spare(blocks: Sequence[Block]) -> float:
            body = self.flow.body
            return body.height - self._head_height() - stack(self.flow, blocks, body.width).height

        for zoom in _ZOOMS:
            self.flow = Flow(self.flow.document, paper, zoom)
            if spare(self.page.blocks) >= 0:
                roomy = (_longer(self.page.blocks, n) for n in range(_MOST_MORE_LINES, -1, -1))
                blocks = next(blocks for blocks in roomy if spare(blocks) >= 0)
                stretch = min(spare(blocks) / len(blocks), _MOST_STRETCH)
                return stack(self.flow, blocks, self.flow.body.width, stretch)
        return None

    def _run_on(self) -> Iterator[Measured]:
        """Pages break between sections, and inside one only if no page could hold it."""
        flow, width = self.flow, self.flow.body.width
        room, page = flow.body.height - self._head_height(), list[Block]()
        later_room = flow.body.height - (flow.running_head if self.page.name_line else 0)
        was_split = False

        def fits(blocks: list[Block], height: float) -> bool:
            return stack(flow, blocks, width).height <= height

        for section in _sections(self.page.blocks):
            whole = fits(section, later_room)
            # Even then, a heading goes along with what it heads, and returns on the next page.
            parts = [section] if whole else [section[:2], *([block] for block in section[2:])]
            # Pictures that are filled in together, such as a sheet and its rolls, share a page.
            is_filled_in = self.page.name_line and not isinstance(section[-1], Lines)
            if not whole and is_filled_in and fits([section[0], *section[2:]], later_room):
                parts = [section[:2], section[2:]]
            for number, part in enumerate(parts):
                # A question under another one's picture would seem to be about it.
                if (was_split and not number) or not fits(page + part, room):
                    yield stack(flow, page, width)
                    room, heads = later_room, []
                    if number > 0 and isinstance(section[0], Heading):
                        # On a worksheet, its question returns too if there is room.
                        heads = [section[:2], section[:1]] if self.page.name_line else [section[:1]]
                    page = next((head for head in heads if fits(head + part, room)), [])
                page += part
            was_split = not whole
        yield stack(flow, page, width)

    def _head(self, area: Rect, name: str, group: str) -> None:
        flow, text = self.flow, self.flow.text
        top, rest = area.split_y(flow.size * 0.95)
        words, corner = top.split_x(top.width * (0.58 if self.page.name_line else 0.82), 3)
        text.line(self.page.title, words, flow.type(2.2, True))
        details = rest._replace(height=flow.size * MM_PER_POINT * 1.5)
        small = flow.soft_type(0.9)
        text.line(self.page.subtitle, details, small)
        text.line(group, details, small._replace(align="right"), users=True)
        if not self.page.name_line:
            draw_row_shapes(flow.pen, corner, flow.theme)
            return
        self._name_line(corner.split_y(corner.height - flow.size * 0.55)[1].moved(0, -1), name)

    def _running_head(self, area: Rect, name: str, tag: str) -> None:
        """Loose pages in large print must find their way back to a pupil too."""
        words, corner = area.split_y(area.height - 1.5)[0].split_x(area.width * 0.58, 3)
        self.flow.text.line(self.page.title, words, self.flow.soft_type())
        self.flow.text.line(tag, words, self.flow.soft_type(align="right"))
        self._name_line(corner, name, 1)

    def _name_line(self, area: Rect, name: str, times: float = 1.4) -> None:
        flow, text = self.flow, self.flow.text
        caption, style = flow.say("sheet.name"), flow.type()
        label, line = area.split_x(text.width(caption, style), 1.5)
        flow.pen.line([(line.x, line.bottom), (line.right, line.bottom)], flow.theme.soft_ink, 0.22)
        text.line(caption, label, style)
        text.line(name, line.inset(1, 0), flow.type(times, True), users=True)


def _longer(blocks: Sequence[Block], more: int) -> list[Block]:
    """With `more` lines in each place to write."""

    def grown(block: Block) -> Block:
        if isinstance(block, Columns):
            return block._replace(columns=[_longer(column, more) for column in block.columns])
        return Lines(block.lines + more) if isinstance(block, Lines) else block

    return list(map(grown, blocks))


def _sections(blocks: Sequence[Block]) -> list[list[Block]]:
    sections: list[list[Block]] = []
    for block in _one_column(blocks):
        # A heading over other headings stays with the first of them.
        if not sections or (
            isinstance(block, Heading) and not isinstance(sections[-1][-1], Heading)
        ):
            sections.append([])
        sections[-1].append(block)
    # The room to write stood beside its picture, and now comes under it.
    return [sorted(section, key=lambda block: isinstance(block, Lines)) for section in sections]


def _one_column(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Columns):
            for column in block.columns:
                yield from _one_column(column)
        elif isinstance(block, Panel):
            yield from _one_column(block.blocks)
        else:
            yield block
