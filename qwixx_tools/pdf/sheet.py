"""One blank scoresheet, drawn at its geometry's own size."""

from qwixx_tools.layout.geometry import fitting_size, table_weights
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.bands import BOX_RADIUS, Bands, draw_badge, draw_outline
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.sheet_head import SheetHead
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.boxes import Badge
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.triangular import points_for

_PANEL_RADIUS = 2.4
_ABOVE_THE_TAG = 0.8


class SheetArt(Bands):
    """Draws an edition's sheet: all that its copies share. Its `head` adds what is on one alone."""

    def __init__(
        self, document: Document, edition: Edition, rules: Rules, markers: bool = False
    ) -> None:
        super().__init__(document, edition)
        self.rules = rules
        self.head = SheetHead(document, edition, rules, markers)

    def blank(self) -> None:
        self.pen.stamp((self.edition, self.rules, self.head.markers), self._draw)

    def _draw(self) -> None:
        self.head.draw()
        self.body()
        self._footer()

    def body(self) -> None:
        """The sheet without its head and foot."""
        self.head.bracket()
        self.rows()
        self._legend()
        counting = self.geometry.tables[0][0].union(self.geometry.sums["total"]).inset(-1)
        self.pen.rect(counting, self.theme.panel, radius=_PANEL_RADIUS)
        for area, counts in self.geometry.tables:
            self.points_table(area, counts)
        self._penalties()
        self._sums()

    def _legend(self) -> None:
        area, legends = self.geometry.legend, self.edition.face.legends
        if area is None:
            return
        for legend, strip in zip(legends, area.rows(len(legends)), strict=True):
            for (symbol, text), cell in zip(legend, strip.columns(5, 0.8), strict=False):
                picture, words = cell.split_x(4.4, 0.6)
                spot = Rect.around(*picture.center, 4.3)
                draw_badge(self.document, Badge(symbol, "", symbol), spot)
                self.text.paragraph(self.say.words(text), words, self.small_type(), middle=True)

    def points_table(self, area: Rect, counts: range) -> None:
        theme, metrics = self.theme, self.metrics
        labels, cells = area.split_x(metrics.label_width - 1)
        for key, line in zip(("crosses", "points"), labels.inset(0.7, 0.5).rows(2), strict=True):
            self.text.line(self.say(f"sheet.{key}"), line, self.small_type(key == "points"))
        fitting = (fitting_size(cells.width, tier) for _, tier in self.geometry.tables)
        size = max(
            min(metrics.table_size, area.height * 1.25, *fitting), self.small_type().least or 0
        )
        weights = table_weights(counts)
        if fitting_size(cells.width / len(counts), counts[-1:]) >= size:
            weights = [1] * len(counts)
        for count, cell in zip(counts, cells.columns(weights, 0.6), strict=True):
            if theme.panel == WHITE:
                rule = cell.inset(-0.3, 0.8)
                self.pen.line([(rule.x, rule.y), (rule.x, rule.bottom)], theme.soft_ink, 0.2)
            else:
                self.pen.rect(cell, WHITE, radius=1.3)
            crosses, points = cell.inset(0.3, 0.5).rows(2)
            self.text.line(str(count), crosses, Type(size, theme.soft_ink, False, "center"))
            style = Type(size, theme.ink, not theme.light, "center")
            self.text.line(str(points_for(count)), points, style)

    def _penalties(self) -> None:
        caption = self.say("sheet.penalties", points=self.edition.penalty_points)
        self.text.line(caption, self.geometry.penalty_caption.moved(0, -0.3), self.small_type(True))
        for box in self.geometry.penalties:
            self.pen.rect(box, WHITE, self.theme.ink, 0.3, BOX_RADIUS)

    def _sums(self) -> None:
        theme, previous = self.theme, None
        labels = {field.name: field.label for field in self.edition.face.sum_fields}
        for name, box in self.geometry.sums.items():
            if previous:
                sign = {"penalties": "−", "total": "="}.get(name, "+")
                between = box._replace(x=previous.right, width=box.x - previous.right)
                self.text.line(sign, between, Type(13, theme.ink, True, "center"))
            previous = box
            if name in theme.rows:
                self._color_sum(name, box)
                continue
            self.pen.rect(box, WHITE, theme.ink, 0.6 if name == "total" else 0.3, BOX_RADIUS)
            label = self.say.words(labels[name]) if name in labels else self.say(f"sums.{name}")
            self._caption(label, box, self.small_type(name == "total", "center"))

    def _caption(self, label: str, box: Rect, style: Type) -> None:
        """In a gap of the box's lower edge, which leaves all of the box for writing."""
        width = min(self.text.width(label, style) + 1.4, box.width - 2 * BOX_RADIUS)
        gap = Rect.around(box.center[0], box.bottom - 0.4, width, 0.9)
        self.pen.rect(gap, WHITE)
        self.text.line(label, gap.inset(0.3, 0), style)

    def _color_sum(self, name: str, box: Rect) -> None:
        palette = self.theme.rows[name]
        self.pen.rect(box, palette.band, radius=BOX_RADIUS)
        tab, space = box.split_x(3.9)
        space = space._replace(width=space.width + 0.6).moved(-0.6, 0)
        self.pen.rect(space.inset(0.6), WHITE, radius=1.15)
        draw_outline(self.document, box, palette, BOX_RADIUS)
        outline_room = 0.3 if palette.band == WHITE else 0
        shape = Rect.around(tab.center[0] + 0.2 + outline_room, box.center[1], 2.3)
        icons.draw_shape(self.pen, SHAPES[name], shape, palette.label)

    def _footer(self) -> None:
        end = self.say("sheet.end", **self.edition.figures(self.rules))
        lines = [*(self.say.words(reminder.text) for reminder in self.edition.reminders), end]
        area, style = self.geometry.footer, self.small_type(align="center")
        area = area._replace(height=area.height - _ABOVE_THE_TAG)
        for text, line in zip(lines, area.rows(len(lines)), strict=True):
            self.text.line(text, line, style)
