"""The rows of a sheet, with the frames, badges and links that the edition gives their boxes."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from qwixx_tools.layout.geometry import Band, Geometry
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES, WHITE, Palette
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.rules.boxes import Badge, Box, Row
from qwixx_tools.rules.edition import Edition

BOX_RADIUS = 1.3
BOX_LINE = 0.22

_BAND_RADIUS = 2.1
_BADGE = 2.3
_DASHES = {"dashed": (1.8, 1.3), "dotted": (0, 1.05)}
_ICON_ORDER = {"stairs": 0, "arrow": 1, None: 3}


def draw_outline(document: Document, area: Rect, palette: Palette, radius: float) -> None:
    """A color's own kind of line, which tells it apart where there is no color."""
    pen, color = document.pen, palette.outline
    if palette.line == "double":
        pen.rect(area, None, color, 0.2, radius)
        pen.rect(area.inset(0.48), None, color, 0.2, radius - 0.45)
    else:
        width = 0.55 if palette.band == WHITE or palette.line != "solid" else 0.3
        pen.rect(area, None, color, width, radius, _DASHES.get(palette.line, ()))


class Bands:
    def __init__(self, document: Document, edition: Edition, geometry: Geometry) -> None:
        self.document, self.edition, self.geometry = document, edition, geometry
        self.pen, self.text, self.theme = document.pen, document.text, document.theme
        self.metrics = geometry.metrics
        self.zoom = geometry.zoom

    def draw(self) -> None:
        for row in self.edition.color_rows:
            self.ground(row)
        for ends in self.edition.face.links:
            self._link(*(self.geometry.bands[row].boxes[number] for row, number in ends))
        for row in self.edition.rows.values():
            self.boxes(row)

    def ground(self, row: Row) -> None:
        """A colored row's band and label."""
        band, palette = self.geometry.bands[row.name], self.theme.rows[row.name]
        self.pen.rect(band.area, palette.band, radius=_BAND_RADIUS)
        for color, stretch in groupby(row.boxes, key=lambda box: box.color):
            if color and color != row.name:
                cells = [band.boxes[box.number] for box in stretch]
                area = cells[0].union(cells[-1]).inset(-0.35, 0)
                area = area._replace(y=band.area.y, height=band.area.height).inset(0, 0.1)
                self.pen.rect(area, self.theme.rows[color].band)
        draw_outline(self.document, band.area, palette, _BAND_RADIUS)

        label, arrow = band.label.inset(1, 0).split_x(band.label.width - 3.6, 0.1)
        x, y = label.center
        icons.draw_shape(
            self.pen,
            SHAPES[row.name],
            Rect.around(x, y - 1.9 * self.zoom, 4 * self.zoom),
            palette.label,
        )
        name = self.document.say.row_label(row)
        self._small(name, Rect.around(x, y + 2.7 * self.zoom, label.width, 3), palette.label)
        icons.draw_chevron(self.pen, Rect.around(arrow.x + 0.8, y, 1.2, 2.8), palette.label, 0.55)

    def boxes(self, row: Row) -> None:
        band = self.geometry.bands[row.name]
        if band.lock is None:
            self._side_row(row, band)
            return
        for box in row.boxes:
            self._number_box(row, box, band)
        palette = self.theme.rows[row.name]
        self.pen.rect(band.lock, WHITE, palette.outline, BOX_LINE, radius=band.lock.width)
        icons.draw_lock(
            self.pen,
            Rect.around(*band.lock.center, 4.8 * self.zoom**0.6).moved(0, -0.2),
            palette.digit,
        )

    def _link(self, one: Rect, other: Rect) -> None:
        between = abs(one.y - other.y) - one.height
        link = Rect.around(
            *one.union(other).center, 1.6 if self.theme.light else 3.4, between + 3.2
        )
        self.pen.rect(link, self.theme.ink, WHITE, 0.4)

    def _number_box(self, row: Row, box: Box, band: Band) -> None:
        area = band.boxes[box.number]
        palette = self.theme.rows[box.color or row.name]
        radius = 0.47 * min(area.width, area.height) if box.frame == "round" else BOX_RADIUS
        if box.frame:
            self.pen.rect(
                area.inset(-0.3), WHITE, self.theme.ink, 0.55 if self.theme.light else 0.7, radius
            )
        else:
            self.pen.rect(area, WHITE, palette.outline, BOX_LINE, radius)

        badges = list(self._badges(box, palette))
        digits = Type(self.geometry.digit_size, palette.digit, not self.theme.light, "center")
        self.text.line(
            str(box.number), area.moved(0, -1.2 * self.zoom if badges else 0).inset(0.4), digits
        )
        size = _BADGE * self.zoom * (0.8 if self.theme.light else 1)
        pitch = min(size + 0.6, (area.width - 1.4) / max(len(badges), 1))
        for index, badge in enumerate(badges):
            x = area.center[0] + (index - (len(badges) - 1) / 2) * pitch
            badge(Rect.around(x, area.bottom - 2.1 * self.zoom, min(size, pitch - 0.2)))
        if second := band.seconds.get(box.number):
            self.pen.rect(second, WHITE, palette.outline, BOX_LINE, 1)

    def _badges(self, box: Box, palette: Palette) -> Iterator[Callable[[Rect], None]]:
        if self.edition.mixes_colors and box.color:
            yield partial(icons.draw_shape, self.pen, SHAPES[box.color], fill=palette.digit)
        for badge in sorted(box.badges, key=lambda badge: _ICON_ORDER.get(badge.icon, 2)):
            if badge.icon or badge.text:
                yield partial(self._badge, badge)

    def _badge(self, badge: Badge, area: Rect) -> None:
        if badge.icon is None:
            self._small(badge.text, area.inset(-0.7, 0), self.theme.ink)
        elif badge.icon == "stairs":
            icons.draw_stairs(self.pen, area, self.theme.ink)
        elif badge.icon == "arrow":
            icons.draw_down_arrow(self.pen, area, self.theme.ink)
        else:
            icons.draw_symbol(self.pen, badge.icon, area.inset(-0.3), self.theme.ink)

    def _side_row(self, row: Row, band: Band) -> None:
        name = self.document.say.row_label(row)
        label, arrow = band.label.inset(1, 0).split_x(band.label.width - 3.6, 0.1)
        self._small(name, label, self.theme.ink)
        point = Rect.around(arrow.x + 0.8, label.center[1], 1.2, 2.8)
        icons.draw_chevron(self.pen, point, self.theme.ink, 0.45)
        for box in row.boxes:
            area = band.boxes[box.number]
            if row.counts_for:
                self._bonus_cell(box, area, row.counts_for)
            elif box.color:
                palette = self.theme.rows[box.color]
                self.pen.rect(area, palette.band, palette.outline, BOX_LINE, BOX_RADIUS)
                self.pen.rect(area.inset(0.9), WHITE, radius=0.7)
                shape = Rect.around(*area.center, 3.2)
                icons.draw_shape(self.pen, SHAPES[box.color], shape, palette.digit)
            else:
                self._labeled_cell(area, box.label or str(box.number))

    def _bonus_cell(self, box: Box, area: Rect, colors: tuple[str, ...]) -> None:
        """Ringed in the color above it and the color below it."""
        large = area.height > 9
        radius, ring = (4, 0.45 if area.width < 10 else 0.75) if large else (area.height, 0.75)
        for half, color in zip(area.rows(2), colors, strict=True):
            palette = self.theme.rows[color]
            with self.pen.clipped(half):
                self.pen.rect(area, palette.band, palette.outline, BOX_LINE, radius)
        self.pen.rect(area.inset(ring), WHITE, radius=radius - ring)
        size = self.geometry.digit_size if large else 13
        digits = Type(size, self.theme.ink, not self.theme.light, "center")
        self.text.line(str(box.number), area.inset(0.7), digits)

    def _labeled_cell(self, area: Rect, label: str) -> None:
        left, top, right, bottom = area.x + 0.2, area.y + 0.2, area.right - 0.2, area.bottom - 0.2
        middle, cut = area.center[1], 1.5
        corners = [(left, middle), (left + cut, top), (right - cut, top), (right, middle)]
        corners += [(right - cut, bottom), (left + cut, bottom)]
        self.pen.polygon(corners, WHITE, self.theme.ink, 0.35)
        style = Type(self.metrics.text_size + 4, self.theme.ink, True, "center", 9.4)
        self.text.line(label, area.inset(1.1, 0), style)

    def _small(self, text: str, area: Rect, color: str) -> None:
        self.text.line(text, area, Type(self.metrics.text_size, color, True, "center"))
