"""One scoresheet at its geometry's own size, with the markers and tag for the photo reader."""

import re
from functools import cache, partial
from itertools import compress

from qwixx_tools import bundled
from qwixx_tools.catalog.edition_numbers import number_of
from qwixx_tools.layout import tags
from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.geometry import fitting_size, table_weights
from qwixx_tools.layout.markers import MODULES, TAGGED, Code, marker_areas
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE, contrast, mixed
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.bands import BOX_RADIUS, Bands, draw_badge, draw_outline
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.basics import Badge, Rules, points_for
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import FINAL

_NAME_SIZE = 15.5
_LOGO = 23.0  # millimeters wide
_PANEL_RADIUS = 2.4
_ABOVE_THE_TAG = 0.8
_BITS = MODULES - 2
_DASH = re.compile("1+")
_PLATE_END, _QUIET = 13.4, 4.4
_PALE = 0.2  # no paler, or a copier would lose them


@cache
def _patterns() -> list[str]:
    lines = bundled.text_of("markers.txt").splitlines()
    return " ".join(line for line in lines if not line.startswith("#")).split()


@cache
def _marker_ink(soft_ink: str) -> str:
    """Quiet beside the colors, unless the theme has no gray."""
    pale = soft_ink if soft_ink == "#000000" else mixed(soft_ink, WHITE, _PALE)
    return next((ink for ink in (pale, soft_ink) if contrast(ink, WHITE) > 4), "#000000")


class SheetArt(Bands):
    """Draws an edition's sheet. Without `markers`, its head takes their room too."""

    def __init__(
        self, document: Document, edition: Edition, rules: Rules, markers: bool = False
    ) -> None:
        super().__init__(document, edition)
        self.rules, self.markers = rules, markers
        # A theme that promises a type size gives up shrinking, and condenses instead.
        theme, size, head = self.theme, self.metrics.text_size, self.geometry.head
        self._least = size if theme.smallest_text else size * 0.8
        self._soft = Type(size, theme.soft_ink, least=self._least)
        self._bold = Type(size, theme.ink, True, least=self._least)
        self._name_type = Type(_NAME_SIZE, theme.ink, True, least=self._least)
        self._lock_needs = self.say(f"sheet.lock_{rules}", needed=edition.crosses_to_lock)
        self._table_word = self.say("sheet.table", number="").strip()
        self._game_word = self.say("sheet.game", number="").strip()
        self._seat_width = cache(self._measure_seat)

        self._logo_area, rest = (head if markers else head.inset(-head.x, 0)).split_x(_LOGO, 4)
        width = min(rest.width * 0.4, 18 + size * 2.6)
        beside, self._lucky_area = rest.split_x(rest.width - width - 2, 2)
        name = beside if edition.face.lucky_numbers else rest
        label_width = self.text.width(self.say("sheet.name"), self._soft)
        self._name_label, self._name_line = name.split_x(label_width, 1.2)

    def blank(self, has_tag: bool = False) -> None:
        """All that its copies share."""
        self.pen.stamp((self.edition, self.rules, self.markers), self._draw)
        if self.markers:
            self.pen.stamp((self, has_tag), lambda: self._markers(has_tag))

    def personalize(self, sheet: DealtSheet, title: str | None) -> None:
        """What is on one copy alone."""
        key = self.edition, self.markers
        if pair := sheet.lucky_numbers:
            self.pen.stamp((key, pair), lambda: self._lucky_numbers(pair))
        if title:
            self.pen.stamp((key, self.rules, title), lambda: self._event(title))
        room = self._name_line
        cards = {self._table_word: sheet.table.name, self._game_word: str(sheet.game or "")}
        if sheet.table.name == FINAL:
            cards = {"": self.say("standings.final")}
        for word, number in cards.items():
            if number:
                room, card = room.split_x(room.width - self._seat_width(word, number))
                self.pen.stamp((key, word, number, card), partial(self._seat, word, number, card))
        if sheet.player:
            self.text.line(sheet.player, room.inset(0.5, 0), self._name_type, users=True)
        if self.markers and self.geometry.tag and (tag := sheet.tag):
            self._tag(tag, self.geometry.tag)

    def _draw(self) -> None:
        self._logo()
        self.text.line(self.say("sheet.name"), self._name_label.moved(0, 0.9), self._soft)
        line = self._name_line
        self.pen.line([(line.x, 6.2), (line.right, 6.2)], self.theme.soft_ink, 0.2)
        title, rules, _ = self._strip()
        self.text.line(self.say.title(self.edition.title), title, self._bold)
        self.text.line(self.say(f"rules.{self.rules}"), rules, self._soft)
        self.body()
        self._footer()

    def body(self) -> None:
        """The sheet without its head and foot."""
        self._bracket()
        self.rows()
        self._legend()
        counting = self.geometry.tables[0][0].union(self.geometry.sums["total"]).inset(-1)
        self.pen.rect(counting, self.theme.panel, radius=_PANEL_RADIUS)
        for area, counts in self.geometry.tables:
            self._points_table(area, counts)
        self._penalties()
        self._sums()

    def _logo(self) -> None:
        """Its last two letters are crosses in their boxes."""
        theme, style = self.theme, Type(19, self.theme.ink, not self.theme.light)
        word, rest = self._logo_area.moved(0, -0.5).split_x(self.text.width("Qwi", style), 0.35)
        self.text.line("Qwixx", word.union(rest), style)
        self.pen.rect(Rect(word.right, 1, 9.3, 5), WHITE)
        for color in ("red", "blue"):
            tile, rest = rest.split_x(4.3, 0.35)
            tile, palette = Rect(tile.x, tile.center[1] - 2, 4.3, 4.3), theme.rows[color]
            outline = palette.outline if palette.is_pale else None
            self.pen.rect(tile, palette.band, outline, 0.35, 1.1)
            icons.draw_cross(self.pen, tile.inset(1.2), palette.label, 0.7)

    def _strip(self) -> tuple[Rect, Rect, Rect]:
        """Where the edition, the rules and the event stand, beside what a lock needs."""
        room = self.geometry.strip.inset(0.3, 0)
        room = room._replace(width=room.width - self.text.width(self._lock_needs, self._bold) - 4)
        title = self.text.width(self.say.title(self.edition.title), self._bold)
        rules = self.text.width(self.say(f"rules.{self.rules}"), self._soft)
        first, room = room.split_x(min(title, room.width * 0.45), 1.6)
        return first, *room.split_x(rules, 3)

    def _event(self, title: str) -> None:
        self.text.line(title, self._strip()[2], self._bold, users=True)

    def _measure_seat(self, word: str, number: str) -> float:
        figure = self.text.width(number, self._name_type)
        return self.text.width(word, self._soft) + min(max(figure, 2.5 * len(number)), 18) + 5.6

    def _seat(self, word: str, number: str, area: Rect) -> None:
        """A card over the end of the name line."""
        self.pen.rect(area.inset(-0.15, 0), WHITE)
        card = area.split_x(1.2)[1]._replace(height=6.3)
        self.pen.rect(card, self.theme.panel, self.theme.panel_outline, 0.2, BOX_RADIUS)
        left, right = card.inset(1.6, 0).split_x(self.text.width(word, self._soft), 1.1)
        self.text.line(word, left.moved(0, 0.9), self._soft)
        self.text.line(number, right, self._name_type)

    def _lucky_numbers(self, pair: tuple[int, int]) -> None:
        label, numbers = self._lucky_area.split_x(self._lucky_area.width - 15, 0.6)
        if label.width > 12:
            style = self._bold._replace(align="right")
            self.text.line(self.say("sheet.lucky"), label.inset(0.5, 0), style)
        for number, cell in zip(pair, numbers.columns(2), strict=True):
            self.pen.circle(Rect.around(*cell.center, 6.8), WHITE, self.theme.ink, 0.45)
            self.text.line(str(number), cell, Type(12, self.theme.ink, True, "center"))

    def _bracket(self) -> None:
        area = self.geometry.bracket
        top, foot = area.center[1], area.bottom - 0.35
        left, right = area.x + 0.2, area.right - 0.2
        corners = [(left, foot), (left, top), (right, top), (right, foot)]
        self.pen.line(corners, self.theme.ink, 0.35)
        beside = self.geometry.strip.inset(1.2, 0)
        self.text.line(self._lock_needs, beside, self._bold._replace(align="right"))

    def _legend(self) -> None:
        area, legends = self.geometry.legend, self.edition.face.legends
        if area is None:
            return
        for legend, strip in zip(legends, area.rows(len(legends)), strict=True):
            for (symbol, text), cell in zip(legend, strip.columns(5, 0.8), strict=False):
                picture, words = cell.split_x(4.4, 0.6)
                spot = Rect.around(*picture.center, 4.3)
                draw_badge(self.document, Badge(symbol, "", symbol), spot)
                self.text.paragraph(self.say.words(text), words, self._soft, middle=True)

    def _points_table(self, area: Rect, counts: range) -> None:
        theme, metrics = self.theme, self.metrics
        labels, cells = area.split_x(metrics.label_width - 1)
        crosses, points = labels.inset(0.7, 0.5).rows(2)
        self.text.line(self.say("sheet.crosses"), crosses, self._soft)
        self.text.line(self.say("sheet.points"), points, self._bold)
        fitting = (fitting_size(cells.width, tier) for _, tier in self.geometry.tables)
        size = max(min(metrics.table_size, area.height * 1.25, *fitting), self._least)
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
        self.text.line(caption, self.geometry.penalty_caption.moved(0, -0.3), self._bold)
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
            self._caption(label, box, self._bold if name == "total" else self._soft)

    def _caption(self, label: str, box: Rect, style: Type) -> None:
        """In a gap of the box's lower edge, which leaves all of the box for writing."""
        width = min(self.text.width(label, style) + 1.4, box.width - 2 * BOX_RADIUS)
        gap = Rect.around(box.center[0], box.bottom - 0.4, width, 0.9)
        self.pen.rect(gap, WHITE)
        self.text.line(label, gap.inset(0.3, 0), style._replace(align="center"))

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
        area, style = self.geometry.footer, self._soft._replace(align="center")
        area = area._replace(height=area.height - _ABOVE_THE_TAG)
        for text, line in zip(lines, area.rows(len(lines)), strict=True):
            self.text.line(text, line, style)

    def _markers(self, has_tag: bool) -> None:
        kind, ink = TAGGED if has_tag else 0, _marker_ink(self.theme.soft_ink)
        version, size = self.metrics.version, self.theme.geometry
        code = Code(version, size, self.rules, kind, number_of(self.edition))
        for marker, area in zip(code.ids, marker_areas(self.geometry), strict=True):
            bits = f"{int(_patterns()[marker], 16):0{_BITS**2}b}"
            lines = area.inset(area.width / MODULES).rows(_BITS)
            cells = [cell for line in lines for cell in line.columns(_BITS)]
            self.pen.rect(area, ink, radius=0.5)
            self.pen.rects(compress(cells, map(int, bits)), WHITE)
        if has_tag and self.geometry.tag:
            self._tag_plate(self.geometry.tag, ink)

    def _tag_plate(self, tag: Rect, ink: str) -> None:
        """Two ends, far enough from the dots that the reader never takes them for more."""
        plate = tag.inset(-_PLATE_END - _QUIET, 0)
        ends = plate.split_x(_PLATE_END)[0], plate.split_x(plate.width - _PLATE_END)[1]
        for end, radius in zip(ends, ((plate.height, 0), (0, plate.height)), strict=True):
            self.pen.rect(end, ink, radius=radius)
            if end is ends[0] and not self.theme.smallest_text:
                style = Type(5.8, WHITE, True, "center")
                self.text.line(self.say("sheet.tag"), end.inset(1, 0), style)
                continue
            places = end.inset(2, 0).columns(len(SHAPES))
            for shape, place in zip(SHAPES.values(), places, strict=True):
                icons.draw_shape(self.pen, shape, Rect.around(*place.center, 1.6), WHITE)

    def _tag(self, tag: tags.Tag, area: Rect) -> None:
        """Neighboring dots run together as dashes."""
        dots, step = f"{tag.dots:0{tags.DOTS}b}", area.width / tags.COLUMNS
        dashes = [
            (dash.start(), dash.end() - 1, row)
            for row in range(tags.ROWS)
            for dash in _DASH.finditer(dots[row * tags.COLUMNS :][: tags.COLUMNS])
        ]
        with self.pen.placed(area.x + step / 2, area.y + step / 2, step):
            self.pen.dashes(dashes, _marker_ink(self.theme.soft_ink), 0.86)
