"""What stands above the rows: the logo, the edition, and whose sheet it is."""

from functools import lru_cache, partial

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE, Theme
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.bands import BOX_RADIUS
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Align, Type
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import FINAL

_NAME_SIZE = 15.5
_LOGO = 23.0  # millimeters wide


def small_type(theme: Theme, size: float, bold: bool = False, align: Align = "left") -> Type:
    """A theme that promises a type size gives up shrinking, and condenses instead."""
    least = size if theme.smallest_text else size * 0.8
    return Type(size, theme.ink if bold else theme.soft_ink, bold, align, least)


class SheetHead:
    """Without `markers`, it takes their room too."""

    def __init__(self, document: Document, edition: Edition, rules: Rules, markers: bool) -> None:
        self.edition, self.rules, self.say = edition, rules, document.say
        self.pen, self.text, self.theme = document.pen, document.text, document.theme
        self.geometry = geometry_of(edition, self.theme.geometry)
        self.size = self.geometry.metrics.text_size
        self._type = partial(small_type, self.theme, self.size)
        self.least = self._type().least
        self.markers, head = markers, self.geometry.head
        self.logo, rest = (head if markers else head.inset(-head.x, 0)).split_x(_LOGO, 4)
        self.lucky_numbers = None
        if edition.face.lucky_numbers:
            width = min(rest.width * 0.4, 18 + self.size * 2.6)
            rest, self.lucky_numbers = rest.split_x(rest.width - width - 2, 2)
        label_width = self.text.width(self.say("sheet.name"), self._type())
        self.name_label, self.name_line = rest.split_x(label_width, 1.2)
        self._seat_width = lru_cache(maxsize=None)(self._measure_seat)

    def draw(self) -> None:
        self._logo()
        self.text.line(self.say("sheet.name"), self.name_label.moved(0, 0.9), self._type())
        line = self.name_line
        self.pen.line([(line.x, 6.2), (line.right, 6.2)], self.theme.soft_ink, 0.2)
        title, rules, _ = self._strip()
        self.text.line(self.say.title(self.edition.title), title, self._type(True))
        self.text.line(self.say(f"rules.{self.rules}"), rules, self._type())

    def bracket(self) -> None:
        area = self.geometry.bracket
        top, foot = area.center[1], area.bottom - 0.35
        left, right = area.x + 0.2, area.right - 0.2
        self.pen.line(
            [(left, foot), (left, top), (right, top), (right, foot)], self.theme.ink, 0.35
        )
        self.text.line(
            self._lock_needs, self.geometry.strip.inset(1.2, 0), self._type(True, "right")
        )

    def personalize(self, sheet: DealtSheet, title: str | None) -> None:
        key = self.edition, self.markers
        if pair := sheet.lucky_numbers:
            self.pen.stamp((key, pair), lambda: self._lucky_numbers(pair))
        if title:
            self.pen.stamp((key, self.rules, title), lambda: self._event(title))
        room = self.name_line
        cards = {"table": sheet.table.name, "game": str(sheet.game or "")}
        if sheet.table.name == FINAL:
            cards = {"": self.say("standings.final")}
        for what, number in cards.items():
            if number:
                room, card = room.split_x(room.width - self._seat_width(what, number))
                self.pen.stamp((key, what, number, card), partial(self._seat, what, number, card))
        if sheet.player:
            style = Type(_NAME_SIZE, self.theme.ink, True, least=self.least)
            self.text.line(sheet.player, room.inset(0.5, 0), style, users=True)

    def _logo(self) -> None:
        """Its last two letters are crosses in their boxes."""
        theme, style = self.theme, Type(19, self.theme.ink, not self.theme.light)
        word, rest = self.logo.moved(0, -0.5).split_x(self.text.width("Qwi", style), 0.35)
        self.text.line("Qwixx", word.union(rest), style)
        self.pen.rect(Rect(word.right, 1, 9.3, 5), WHITE)
        for color in ("red", "blue"):
            tile, rest = rest.split_x(4.3, 0.35)
            tile, palette = Rect(tile.x, tile.center[1] - 2, 4.3, 4.3), theme.rows[color]
            self.pen.rect(
                tile, palette.band, palette.outline if palette.is_pale else None, 0.35, 1.1
            )
            icons.draw_cross(self.pen, tile.inset(1.2), palette.label, 0.7)

    def _strip(self) -> tuple[Rect, Rect, Rect]:
        """Where the edition, the rules and the event stand, beside what a lock needs."""
        room = self.geometry.strip.inset(0.3, 0)
        room = room._replace(
            width=room.width - self.text.width(self._lock_needs, self._type(True)) - 4
        )
        title = self.text.width(self.say.title(self.edition.title), self._type(True))
        rules = self.text.width(self.say(f"rules.{self.rules}"), self._type())
        first, room = room.split_x(min(title, room.width * 0.45), 1.6)
        return first, *room.split_x(rules, 3)

    @property
    def _lock_needs(self) -> str:
        return self.say(f"sheet.lock_{self.rules}", needed=self.edition.crosses_to_lock)

    def _event(self, title: str) -> None:
        self.text.line(title, self._strip()[2], self._type(True), users=True)

    def _seat_parts(self, what: str, number: str) -> list[tuple[str, Type]]:
        word = self.say(f"sheet.{what}", number="").strip() if what else ""
        return [
            (word, self._type()),
            (number, Type(_NAME_SIZE, self.theme.ink, True, least=self.least)),
        ]

    def _measure_seat(self, what: str, number: str) -> float:
        word, figure = (self.text.width(*part) for part in self._seat_parts(what, number))
        return word + min(max(figure, 2.5 * len(number)), 18) + 5.6

    def _seat(self, what: str, number: str, area: Rect) -> None:
        """A card over the end of the name line."""
        theme, (word, figure) = self.theme, self._seat_parts(what, number)
        self.pen.rect(area.inset(-0.15, 0), WHITE)
        card = area.split_x(1.2)[1]._replace(height=6.3)
        self.pen.rect(card, theme.panel, theme.panel_outline, 0.2, BOX_RADIUS)
        left, right = card.inset(1.6, 0).split_x(self.text.width(*word), 1.1)
        self.text.line(word[0], left.moved(0, 0.9), word[1])
        self.text.line(figure[0], right, figure[1])

    def _lucky_numbers(self, pair: tuple[int, int]) -> None:
        area = self.lucky_numbers
        assert area
        label, numbers = area.split_x(area.width - 15, 0.6)
        if label.width > 12:
            self.text.line(self.say("sheet.lucky"), label.inset(0.5, 0), self._type(True, "right"))
        for number, cell in zip(pair, numbers.columns(2), strict=True):
            self.pen.circle(Rect.around(*cell.center, 6.8), WHITE, self.theme.ink, 0.45)
            self.text.line(str(number), cell, Type(12, self.theme.ink, True, "center"))
