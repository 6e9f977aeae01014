"""One blank scoresheet, drawn at its geometry's own size."""

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.bands import BOX_RADIUS, Bands, draw_outline
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Align, Run, Type
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.triangular import points_for

_PANEL_RADIUS = 1.6


class SheetArt:
    """Draws an edition's sheet: first what all its copies share, then what is on one alone."""

    def __init__(self, document: Document, edition: Edition, rules: Rules) -> None:
        self.document, self.edition, self.rules = document, edition, rules
        self.pen, self.text, self.theme = document.pen, document.text, document.theme
        self.say = document.say
        self.geometry = geometry_of(edition, self.theme.geometry)
        self.size = self.geometry.metrics.text_size
        # A theme that promises a type size gives up shrinking, and condenses instead.
        self.least = self.size if self.theme.smallest_text else self.size * 0.8
        label_width = self.text.width(self.say("sheet.name"), self._type())
        self.name_label, self.name_line = self.geometry.name_line.split_x(label_width, 1.2)

    def blank(self) -> None:
        self.pen.stamp((self.edition, self.rules), self._draw)

    def personalize(self, sheet: DealtSheet, title: str | None) -> None:
        if sheet.lucky_numbers:
            pair = sheet.lucky_numbers
            self.pen.stamp((self.edition, pair), lambda: self._lucky_numbers(pair))
        if title or sheet.game:
            key = (self.edition, title, sheet.game)
            self.pen.stamp(key, lambda: self._event(title, sheet.game))
        if sheet.player:
            style = Type(self.size + 6.5, self.theme.ink, True, least=self.least)
            area = self.name_line._replace(height=7.2).inset(0.5, 0)
            self.text.line(sheet.player, area, style, users=True)

    def _type(self, bold: bool = False, align: Align = "left") -> Type:
        color = self.theme.ink if bold else self.theme.soft_ink
        return Type(self.size, color, bold, align, self.least)

    def _draw(self) -> None:
        self._header()
        self.body()
        self._footer()

    def body(self) -> None:
        """The sheet without its head and foot."""
        self._bracket()
        Bands(self.document, self.edition, self.geometry).draw()
        self._legend()
        for area, counts in self.geometry.tables:
            self.points_table(area, counts)
        self._penalties()
        self._sums()

    def _header(self) -> None:
        geometry, theme = self.geometry, self.theme
        self.text.line(
            "Qwixx", geometry.logo.moved(0, -0.3), Type(18.5, theme.ink, not theme.light)
        )
        heading = geometry.heading.inset(0, 3.75 - self.size * 0.4)
        self.pen.line([(heading.x, 1.2), (heading.x, 6.3)], theme.soft_ink, 0.2)
        title, rules = heading.split_x(1.6)[1].rows(2)
        self.text.line(self.say.title(self.edition.title), title, self._type(True))
        self.text.line(self.say(f"rules.{self.rules}"), rules, self._type())
        self.text.line(self.say("sheet.name"), self.name_label.moved(0, 1.7), self._type())
        line = self.name_line
        self.pen.line([(line.x, 6.6), (line.right, 6.6)], theme.soft_ink, 0.22)

    def _event(self, title: str | None, game: int | None) -> None:
        area, style = self.geometry.event.inset(0.5, 0), self._type(True)
        if game:
            number = self.say("sheet.game", number=game)
            self.text.line(number, area, style)
            area = area.split_x(self.text.width(number, style), 2.5)[1]
        self.text.line(title or "", area, self._type(not game), users=True)

    def _lucky_numbers(self, pair: tuple[int, int]) -> None:
        area = self.geometry.lucky_numbers
        assert area
        label, numbers = area.split_x(area.width - 15, 0.6)
        if label.width > 12:
            self.text.line(self.say("sheet.lucky"), label.inset(0.5, 0), self._type(True, "right"))
        for number, cell in zip(pair, numbers.columns(2), strict=True):
            self.pen.circle(Rect.around(*cell.center, 6.8), WHITE, self.theme.ink, 0.45)
            self.text.line(str(number), cell, Type(12, self.theme.ink, True, "center"))

    def _bracket(self) -> None:
        area, needed = self.geometry.bracket, self.edition.crosses_to_lock
        top, foot = area.center[1], area.bottom - 0.35
        left, right = area.x + 0.2, area.right - 0.2
        self.pen.line(
            [(left, foot), (left, top), (right, top), (right, foot)], self.theme.ink, 0.35
        )
        reminder = self.say(f"sheet.lock_{self.rules}", needed=needed)
        style = self._type(True, "right")
        self.text.line(reminder, self.geometry.lock_reminder.moved(-1.2, 0), style)

    def _legend(self) -> None:
        area, legends = self.geometry.legend, self.edition.face.legends
        for legend, strip in zip(legends, area.rows(len(legends)) if area else (), strict=True):
            for (symbol, text), cell in zip(legend, strip.columns(5, 0.8), strict=False):
                picture, words = cell.split_x(4.4, 0.6)
                spot = Rect.around(*picture.center, 3.6)
                icons.draw_symbol(self.pen, symbol, spot, self.theme.ink)
                self.text.paragraph([Run(self.say.words(text))], words, self._type(), middle=True)

    def points_table(self, area: Rect, counts: range) -> None:
        theme, plain = self.theme, self.theme.panel == WHITE
        self.pen.rect(area, theme.panel, theme.soft_ink if plain else None, 0.2, _PANEL_RADIUS)
        labels, cells = area.inset(0.6, 0.8).split_x(self.geometry.metrics.label_width - 1.8)
        for key, line in zip(("crosses", "points"), labels.inset(1, 0).rows(2), strict=True):
            self.text.line(self.say(f"sheet.{key}"), line, self._type(key == "points"))
        # Where room is short, wider numbers get wider columns.
        tight = cells.width / len(counts) < self.size * 0.8
        weights = [0.42 + 0.29 * len(str(points_for(count))) if tight else 1 for count in counts]
        for count, cell in zip(counts, cells.columns(weights), strict=True):
            rule = [(cell.x, cell.y + 0.6), (cell.x, cell.bottom - 0.6)]
            self.pen.line(rule, theme.soft_ink if plain else WHITE, 0.15 if plain else 0.3)
            crosses, points = cell.inset(0.45, 0).rows(2)
            size = max(self.size, min(9.4, cells.width / sum(weights) * 1.9))
            self.text.line(str(count), crosses, Type(size, theme.soft_ink, False, "center"))
            self.text.line(
                str(points_for(count)), points, Type(size, theme.ink, not theme.light, "center")
            )

    def _penalties(self) -> None:
        caption = self.say("sheet.penalties", points=self.edition.penalty_points)
        self.text.line(caption, self.geometry.penalty_caption.moved(0, -0.3), self._type(True))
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
            self.pen.rect(box, WHITE, theme.ink, 0.6 if name == "total" else 0.3, _PANEL_RADIUS)
            caption = box.inset(1.2, 0.6)._replace(height=self.geometry.metrics.line)
            label = self.say.words(labels[name]) if name in labels else self.say(f"sums.{name}")
            self.text.line(label, caption, self._type(name == "total"))

    def _color_sum(self, name: str, box: Rect) -> None:
        palette = self.theme.rows[name]
        self.pen.rect(box, palette.band, radius=_PANEL_RADIUS)
        tab, space = box.split_x(3.9)
        self.pen.rect(
            space._replace(width=space.width + 0.6).moved(-0.6, 0).inset(0.6), WHITE, radius=1
        )
        draw_outline(self.document, box, palette, _PANEL_RADIUS)
        shape = Rect.around(tab.center[0] + 0.2 + 0.3 * (palette.band == WHITE), box.center[1], 2.3)
        icons.draw_shape(self.pen, SHAPES[name], shape, palette.label)

    def _footer(self) -> None:
        end = self.say("sheet.end", **self.edition.figures(self.rules))
        lines = [*(self.say.words(reminder.text) for reminder in self.edition.reminders), end]
        area, style = self.geometry.footer, self._type(align="center")
        block = Rect.around(*area.center, area.width, len(lines) * self.geometry.metrics.line)
        for text, line in zip(lines, block.rows(len(lines)), strict=True):
            self.text.line(text, line, style)
