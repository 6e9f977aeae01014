"""What stands above the rows: the logo, the edition, and whose sheet it is."""

from functools import lru_cache, partial

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.bands import BOX_RADIUS, SheetPainter
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import FINAL

_NAME_SIZE = 15.5
_LOGO = 23.0  # millimeters wide


class SheetHead(SheetPainter):
    """Without `markers`, it takes their room too."""

    def __init__(self, document: Document, edition: Edition, rules: Rules, markers: bool) -> None:
        super().__init__(document, edition)
        self.rules, self.markers, head = rules, markers, self.geometry.head
        self._soft, self._bold = self.small_type(), self.small_type(True)
        self._name_type = Type(_NAME_SIZE, self.theme.ink, True, least=self._soft.least)
        self._lock_needs = self.say(f"sheet.lock_{rules}", needed=edition.crosses_to_lock)
        self.logo, rest = (head if markers else head.inset(-head.x, 0)).split_x(_LOGO, 4)
        self.lucky_numbers = None
        if edition.face.lucky_numbers:
            width = min(rest.width * 0.4, 18 + self.metrics.text_size * 2.6)
            rest, self.lucky_numbers = rest.split_x(rest.width - width - 2, 2)
        label_width = self.text.width(self.say("sheet.name"), self._soft)
        self.name_label, self.name_line = rest.split_x(label_width, 1.2)
        self._table_word = self.say("sheet.table", number="").strip()
        self._game_word = self.say("sheet.game", number="").strip()
        self._seat_width = lru_cache(maxsize=None)(self._measure_seat)

    def draw(self) -> None:
        self._logo()
        self.text.line(self.say("sheet.name"), self.name_label.moved(0, 0.9), self._soft)
        line = self.name_line
        self.pen.line([(line.x, 6.2), (line.right, 6.2)], self.theme.soft_ink, 0.2)
        title, rules, _ = self._strip()
        self.text.line(self.say.title(self.edition.title), title, self._bold)
        self.text.line(self.say(f"rules.{self.rules}"), rules, self._soft)

    def bracket(self) -> None:
        area = self.geometry.bracket
        top, foot = area.center[1], area.bottom - 0.35
        left, right = area.x + 0.2, area.right - 0.2
        corners = [(left, foot), (left, top), (right, top), (right, foot)]
        self.pen.line(corners, self.theme.ink, 0.35)
        beside = self.geometry.strip.inset(1.2, 0)
        self.text.line(self._lock_needs, beside, self.small_type(True, "right"))

    def personalize(self, sheet: DealtSheet, title: str | None) -> None:
        key = self.edition, self.markers
        if pair := sheet.lucky_numbers:
            self.pen.stamp((key, pair), lambda: self._lucky_numbers(pair))
        if title:
            self.pen.stamp((key, self.rules, title), lambda: self._event(title))
        room = self.name_line
        cards = {self._table_word: sheet.table.name, self._game_word: str(sheet.game or "")}
        if sheet.table.name == FINAL:
            cards = {"": self.say("standings.final")}
        for word, number in cards.items():
            if number:
                room, card = room.split_x(room.width - self._seat_width(word, number))
                self.pen.stamp((key, word, number, card), partial(self._seat, word, number, card))
        if sheet.player:
            self.text.line(sheet.player, room.inset(0.5, 0), self._name_type, users=True)

    def _logo(self) -> None:
        """Its last two letters are crosses in their boxes."""
        theme, style = self.theme, Type(19, self.theme.ink, not self.theme.light)
        word, rest = self.logo.moved(0, -0.5).split_x(self.text.width("Qwi", style), 0.35)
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
        area = self.lucky_numbers
        assert area
        label, numbers = area.split_x(area.width - 15, 0.6)
        if label.width > 12:
            self.text.line(
                self.say("sheet.lucky"), label.inset(0.5, 0), self._bold._replace(align="right")
            )
        for number, cell in zip(pair, numbers.columns(2), strict=True):
            self.pen.circle(Rect.around(*cell.center, 6.8), WHITE, self.theme.ink, 0.45)
            self.text.line(str(number), cell, Type(12, self.theme.ink, True, "center"))
