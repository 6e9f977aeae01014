"""Fitting blocks onto a page, over several in large print, or onto a slide for a projector."""

from collections.abc import Iterator, Sequence
from functools import partial

from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.pdf.blocks import Measured, stack
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.flow import Flow, paper_for_sheets
from qwixx_tools.pdf.icons import draw_row_shapes
from qwixx_tools.pdf.typesetter import Type, runs
from qwixx_tools.teaching.blocks import Block, Columns, Heading, Lines, Page, Slide, in_one_column

_ZOOMS = [1.24 - step * 0.03 for step in range(22)]
_HEAD = 1.85  # the height of the title and subtitle, by the size of the type
_MOST_MORE_LINES = 3
_MOST_STRETCH = 5.0

_SCREEN = Paper("16:9", 384, 216)
_LARGEST_TYPE = 30  # points
_LONGER_LINES = (1, 1.2, 1.4)


class Handout:
    """A page laid out once, to be added as often as there are pupils."""

    def __init__(self, document: Document, page: Page, paper: Paper) -> None:
        self.page = page
        self.flow = Flow(document, paper_for_sheets(paper, document.theme))
        fitted = None if self.flow.large else self._fit(paper)
        self.pages = [fitted] if fitted else list(self._run_on())

    def add(self, name: str = "", tag: str = "", group: str = "") -> None:
        """`tag` stands under a name that cannot be printed, or that two pupils have."""
        flow = self.flow
        for number, content in enumerate(self.pages):
            area = flow.take(flow.body.height)
            if not number:
                head, area = area.split_y(flow.size * _HEAD)
                self._head(head, name, " · ".join(filter(None, (tag, group))))
            elif self.page.name_line:
                head, area = area.split_y(flow.running_head)
                self._running_head(head, name, tag)
            flow.pen.stamp((self, number), partial(content.draw, area))
            flow.end_page()

    def _fit(self, paper: Paper) -> Measured | None:
        """The largest type that fits. Room to spare goes to writing, and between the sections."""

        def spare(blocks: Sequence[Block]) -> float:
            body = flow.body
            return body.height - flow.size * _HEAD - stack(flow, blocks, body.width).height

        for zoom in _ZOOMS:
            flow = Flow(self.flow.document, paper, zoom)
            if spare(self.page.blocks) >= 0:
                roomy = (_longer(self.page.blocks, n) for n in range(_MOST_MORE_LINES, -1, -1))
                blocks = next(blocks for blocks in roomy if spare(blocks) >= 0)
                stretch = min(spare(blocks) / len(blocks), _MOST_STRETCH)
                self.flow = flow
                return stack(flow, blocks, flow.body.width, stretch)
        return None

    def _run_on(self) -> Iterator[Measured]:
        """Pages break between sections, and inside one only if no page could hold it."""
        flow, width = self.flow, self.flow.body.width
        room, page = flow.body.height - flow.size * _HEAD, list[Block]()
        later_room = flow.body.height - (flow.running_head if self.page.name_line else 0)
        was_split = False

        def fits(blocks: list[Block], height: float) -> bool:
            return stack(flow, blocks, width).height <= height

        for section in _sections(self.page.blocks):
            whole = fits(section, later_room)
            # Even then, a heading goes along with what it heads, and returns on the next page.
            parts = [section[:2], *([block] for block in section[2:])]
            if whole:
                # The room to write stood beside its picture, and now comes under it.
                parts = [sorted(section, key=lambda block: isinstance(block, Lines))]
            # Pictures that are filled in together, such as a sheet and its rolls, share a page.
            is_filled_in = self.page.name_line and Lines not in map(type, section)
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
    first, *rest = in_one_column(blocks)
    sections = [[first]]
    for block in rest:
        # A heading over other headings stays with the first of them.
        if isinstance(block, Heading) and not isinstance(sections[-1][-1], Heading):
            sections.append([])
        sections[-1].append(block)
    return sections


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
            _draw_slide(flow, slide, area)


def _draw_slide(flow: Flow, slide: Slide, area: Rect) -> None:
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
