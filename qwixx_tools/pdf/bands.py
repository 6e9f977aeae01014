"""The rows of a sheet, with the frames, badges and links that the edition gives their boxes."""

from itertools import groupby

from qwixx_tools.layout.geometry import Band, geometry_of
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE, Palette, contrast, mixed
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.document import Document, Painter
from qwixx_tools.pdf.pen import Radius
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.basics import Badge, Box, Row
from qwixx_tools.rules.edition import Edition

BOX_RADIUS = 1.7
BOX_LINE = 0.22

_BAND_RADIUS = 2.4
_SHAPE = 2.3
_BADGE = 4.1
_TINTS = (0.3, 0.22, 0.15, 0.08, 0)  # the deepest that leaves its digits legible is taken
_DASHES = {"dashed": (1.8, 1.3), "dotted": (0, 1.05)}


def draw_outline(document: Document, area: Rect, palette: Palette, radius: Radius) -> None:
    """A color's own kind of line, which tells it apart where there is no color."""
    pen, color = document.pen, palette.outline
    if palette.line == "double":
        left, right = radius if isinstance(radius, tuple) else (radius, radius)
        pen.rect(area, None, color, 0.2, radius)
        pen.rect(area.inset(0.48), None, color, 0.2, (left - 0.45, right - 0.45))
    elif palette.band == WHITE or palette.line != "solid":
        pen.rect(area, None, color, 0.55, radius, _DASHES.get(palette.line, ()))
    elif palette.is_pale:
        pen.rect(area, None, color, 0.55 if document.theme.light else BOX_LINE, radius)


def draw_badge(document: Document, badge: Badge, plate: Rect) -> None:
    pen, theme, size = document.pen, document.theme, plate.height
    fill, ink = (WHITE, theme.ink) if theme.light else (theme.ink, WHITE)
    pen.circle(plate, fill, ink, 0.2)
    icon = plate.inset(size * 0.2)
    if badge.icon is None:
        style = Type(size * 2.45, ink, True, "center", 5)
        document.text.line(badge.text, plate.inset(0.4, 0), style)
    elif badge.icon == "stairs":
        icons.draw_symbol(pen, "stairs", icon.inset(size * 0.06).moved(-0.15, -0.15), ink)
    elif badge.icon == "arrow":
        icons.draw_down_arrow(pen, icon.inset(size * 0.03), ink)
    else:
        icons.draw_symbol(pen, badge.icon, icon, ink)


def _visible_badges(box: Box) -> list[Badge]:
    return [badge for badge in box.badges if badge.icon or badge.text]


def _shade(palette: Palette) -> str:
    """A band's own color, a little deeper."""
    return mixed(palette.band, "#e07800" if palette.is_pale else palette.outline, 0.45)


class Bands(Painter):
    """Draws the rows of an edition's sheet."""

    def __init__(self, document: Document, edition: Edition) -> None:
        super().__init__(document)
        self.edition, self.geometry = edition, geometry_of(edition, self.theme.geometry)
        self.metrics, self.zoom = self.geometry.metrics, self.geometry.zoom

    def rows(self) -> None:
        for row in self.edition.color_rows:
            self.ground(row)
        for ends in self.edition.face.links:
            self._link(*(self.geometry.bands[row].boxes[number] for row, number in ends))
        for row in self.edition.rows.values():
            self.boxes(row)

    def ground(self, row: Row) -> None:
        """A colored row's band and label."""
        band, palette = self.geometry.bands[row.name], self.theme.rows[row.name]
        first = self.theme.rows[row.boxes[0].color or row.name]
        area, start = band.area, band.boxes[row.numbers[0]].x
        assert band.lock
        radius = _BAND_RADIUS, self.metrics.box_height / 2 + 1
        with self.pen.clipped(area, radius):
            self.pen.rect(area, palette.band)
            for color, stretch in groupby(row.boxes, key=lambda box: box.color or row.name):
                cells = [band.boxes[box.number].inset(-0.35, 0) for box in stretch]
                left = cells[0].x if cells[0].x > start else 0
                if color != row.name:
                    part = Rect(left, area.y, cells[-1].right - left, area.height)
                    self.pen.rect(part, self.theme.rows[color].band)
            if self._is_filled(palette):
                closing = min(band.boxes[number].x for number in row.last_numbers) - 0.8
                self.pen.rect(area.split_x(closing)[1], _shade(palette))
            self._arrow(area._replace(width=start), first)
        draw_outline(self.document, area, palette, radius)

        label = band.label.inset(1, 0)
        label = label._replace(width=label.width - (0.6 if band.label.x else 2.2))
        (x, y), size = label.center, 3.8 * self.zoom
        shape = Rect.around(x, y - 1.9 * self.zoom, size)
        icons.draw_shape(self.pen, SHAPES[row.name], shape, palette.label)
        self._name(row, Rect.around(x, y + 2.5 * self.zoom, label.width, 3), palette.label)

    def _is_filled(self, palette: Palette) -> bool:
        return palette.band != WHITE and not self.theme.light

    def _arrow(self, area: Rect, palette: Palette) -> None:
        """A row starts with a point, which shows the way."""
        y, tip = area.center[1], area.right - 0.9
        if self._is_filled(palette):
            edge = [(tip - 2.6, area.y), (tip, y), (tip - 2.6, area.bottom)]
            self.pen.polygon([(0, area.y), *edge, (0, area.bottom)], _shade(palette))
        else:
            icons.draw_chevron(self.pen, Rect(tip - 1.4, y - 1.4, 1.2, 2.8), palette.label, 0.55)

    def boxes(self, row: Row) -> None:
        band = self.geometry.bands[row.name]
        if band.lock is None:
            self._side_row(row, band)
            return
        for box in row.boxes:
            self._number_box(row, box, band)
        palette = self.theme.rows[row.name]
        self._box(band.lock, palette, band.lock.width)
        lock = Rect.around(*band.lock.center, band.lock.width * 0.53).moved(0, -0.2)
        icons.draw_lock(self.pen, lock, palette.digit)
        for box in row.boxes:
            self._badges(box, band.boxes[box.number])

    def _box(self, area: Rect, palette: Palette, radius: float, fill: str = WHITE) -> None:
        self.pen.rect(area, fill, palette.outline if palette.is_pale else None, BOX_LINE, radius)

    def _link(self, one: Rect, other: Rect) -> None:
        between = abs(one.y - other.y) - one.height
        width = 1.6 if self.theme.light else 3.4
        link = Rect.around(*one.union(other).center, width, between + 3.2)
        self.pen.rect(link, self.theme.ink, WHITE, 0.4)

    def _number_box(self, row: Row, box: Box, band: Band) -> None:
        area, color = band.boxes[box.number], box.color or row.name
        palette, (fill, ink) = self.theme.rows[color], self._fill_and_ink(row, box)
        radius = 0.47 * min(area.width, area.height) if box.frame == "round" else BOX_RADIUS
        if box.frame:
            width = 0.55 if self.theme.light else 0.7
            self.pen.rect(area.inset(-0.3), fill, self.theme.ink, width, radius + 0.3)
        else:
            self._box(area, palette, radius, fill)

        self.text.line(str(box.number), *self.digits(row, box))
        if self._shows_its_color(box):
            size = _SHAPE * self.zoom * (0.8 if self.theme.light else 1)
            x = area.x + 0.6 + size / 2 if _visible_badges(box) else area.center[0]
            spot = Rect.around(x, area.bottom - 2.1 * self.zoom, size)
            icons.draw_shape(self.pen, SHAPES[color], spot, ink)
        if second := band.seconds.get(box.number):
            self._box(second, palette, 1.3, fill)

    def digits(self, row: Row, box: Box) -> tuple[Rect, Type]:
        """Where a box's number stands, and how it looks."""
        area, size = self.geometry.bands[row.name].boxes[box.number], self.geometry.digit_size
        style = Type(size, self.theme.ink, not self.theme.light, "center")
        if not row.has_lock:
            return area.inset(0.7), style._replace(size=size if area.height > 9 else 13)
        if self._shows_its_color(box) or _visible_badges(box):
            area = area.moved(0, -1.1 * self.zoom)
        return area.inset(0.4), style._replace(color=self._fill_and_ink(row, box)[1])

    def _shows_its_color(self, box: Box) -> bool:
        """By a tint and a shape."""
        return bool(self.edition.mixes_colors and box.color)

    def _fill_and_ink(self, row: Row, box: Box) -> tuple[str, str]:
        palette = self.theme.rows[box.color or row.name]
        if not self._shows_its_color(box):
            return WHITE, palette.digit
        if not self._is_filled(palette):
            return palette.band, palette.digit
        least = min(contrast(palette.digit, WHITE), 7)
        depth = 1.5 if palette.is_pale else 1
        tints = (mixed(WHITE, palette.band, share * depth) for share in _TINTS)
        ink = mixed(palette.digit, "#000000", 0.25)
        return next(tint for tint in tints if contrast(ink, tint) >= least), ink

    def _badges(self, box: Box, area: Rect) -> None:
        """On the lower edge, between the legs of a cross."""
        badges = _visible_badges(box)
        size = min(_BADGE * self.zoom**0.5, area.width / max(len(badges), 1))
        for index, badge in enumerate(badges):
            x = area.center[0] + (index - (len(badges) - 1) / 2) * size
            width = size * (1.4 if badge.text and len(badges) == 1 else 1)
            plate = Rect.around(x, area.bottom + 1.6 - size / 2, width, size)
            draw_badge(self.document, badge, plate)

    def _side_row(self, row: Row, band: Band) -> None:
        label = band.label.inset(1, 0)
        self._name(row, label._replace(width=label.width - 2.2), self.theme.ink)
        point = Rect.around(band.boxes[row.numbers[0]].x - 1.7, label.center[1], 1.2, 2.8)
        icons.draw_chevron(self.pen, point, self.theme.ink, 0.45)
        for box in row.boxes:
            area = band.boxes[box.number]
            if row.counts_for:
                self._bonus_cell(area, row.counts_for)
                self.text.line(str(box.number), *self.digits(row, box))
            elif box.color:
                palette = self.theme.rows[box.color]
                self.pen.rect(area, palette.band, palette.outline, BOX_LINE, BOX_RADIUS)
                self.pen.rect(area.inset(0.9), WHITE, radius=0.7)
                shape = Rect.around(*area.center, 3.2)
                icons.draw_shape(self.pen, SHAPES[box.color], shape, palette.digit)
            else:
                self._labeled_cell(area, box.label or str(box.number))

    def _bonus_cell(self, area: Rect, colors: tuple[str, ...]) -> None:
        """Ringed in the color above it and the color below it."""
        large = area.height > 9
        radius, ring = (4, 0.45 if area.width < 10 else 0.75) if large else (area.height, 0.75)
        for half, color in zip(area.rows(2), colors, strict=True):
            palette = self.theme.rows[color]
            with self.pen.clipped(half):
                self.pen.rect(area, palette.band, palette.outline, BOX_LINE, radius)
        self.pen.rect(area.inset(ring), WHITE, radius=radius - ring)

    def _labeled_cell(self, area: Rect, label: str) -> None:
        left, top, right, bottom = area.x + 0.2, area.y + 0.2, area.right - 0.2, area.bottom - 0.2
        middle, cut = area.center[1], 1.5
        corners = [(left, middle), (left + cut, top), (right - cut, top), (right, middle)]
        corners += [(right - cut, bottom), (left + cut, bottom)]
        self.pen.polygon(corners, WHITE, self.theme.ink, 0.35)
        style = Type(self.metrics.text_size + 4, self.theme.ink, True, "center", 9.4)
        self.text.line(label, area.inset(1.1, 0), style)

    def _name(self, row: Row, area: Rect, color: str) -> None:
        style = Type(self.metrics.text_size, color, True, "center")
        self.text.line(self.say.row_label(row), area, style)
