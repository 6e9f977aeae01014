"""Pads such as a publisher or a fan might design. Each seed is another design; none is a copy."""

import colorsys

import numpy as np

from qwixx_tools.layout.rect import Rect
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Box, Row, Spot
from qwixx_tools.rules.edition import Edition
from tools.simulation.brush import BLACK, WHITE, Brush, Face, mixed, pick_face
from tools.simulation.printer import Page, Place
from tools.simulation.signs import Signs

_HUES = {"red": (-16, 10), "yellow": (38, 56), "green": (90, 160), "blue": (198, 238)}
_BRIGHTNESS = {"red": 0.72, "yellow": 0.9, "green": 0.48, "blue": 0.45}  # the least
_WORDS = ("Points", "Crosses", "Total", "Name", "Missed: -5", "5 first", "Dice night", "Score", "x")


def draw_pad(edition: Edition, chance: np.random.Generator, families: list[list[str]]) -> Page:
    pad = _Pad(edition, chance, families)
    width, height = pad.width, pad.draw()
    pixels = pad.brush.pixels[: int(height / pad.room * len(pad.brush.pixels))]
    boxes = dict(sorted(pad.boxes.items(), key=lambda item: item[0].row == PENALTIES))
    return Page(pixels, [Place(boxes, [], Rect(0, 0, width, height))])


class _Pad:
    """Lengths are drawn at random as shares of the pitch, from one box to the next."""

    def __init__(self, edition: Edition, chance: np.random.Generator, families: list[list[str]]):
        self.edition, self.chance, self.boxes = edition, chance, dict[Spot, Rect]()
        self.pitch = chance.uniform(8.5, 11.5)
        self.face, self.small_face = (pick_face(chance, families) for _ in range(2))
        self.size = self.pitch - self.length(0.02, 0.2), self.length(0.8, 1.25)
        self.roundness = chance.choice([0, 0.1, 0.2, 0.3, 0.5], p=[0.13, 0.3, 0.35, 0.15, 0.07])
        if self.roundness == 0.5:
            self.size = self.size[0], self.size[0]
        self._pick_colors()

        self.margin = self.length(0.1, 0.9)
        self.lead = self.length(0.15, 0.9) if self.often(0.85) else self.length(1, 1.7)
        self.last_apart = self.or_zero(self.length(0, 0.18), 0.35)
        self.lock_apart = self.or_zero(self.length(0, 0.3), 0.75)
        columns = len(edition.color_rows[0].boxes) + 1
        band_width = self.lead + columns * self.pitch + self.last_apart + self.lock_apart
        self.band_width = band_width + self.length(0, 0.3)
        self.width, self.room = self.band_width + 2 * self.margin, 22 * self.pitch
        self.brush = Brush(self.width, self.room, self.paper)
        self.signs = Signs(self.brush, chance, self.face, self.roundness)

    def often(self, share: float) -> bool:
        return bool(self.chance.random() < share)

    def or_zero(self, value: float, share: float) -> float:
        """`value` on this share of pads, and 0 on the others."""
        return value if self.often(share) else 0

    def length(self, least: float, most: float) -> float:
        return self.chance.uniform(least, most) * self.pitch

    def _pick_colors(self) -> None:
        chance = self.chance
        strength = chance.uniform(0.7, 1) if self.often(0.75) else chance.uniform(0.4, 0.7)
        self.colors = {}
        for name, hues in _HUES.items():
            hsv = chance.uniform(*hues) / 360 % 1, strength, chance.uniform(_BRIGHTNESS[name], 1)
            self.colors[name] = 255 * np.array(colorsys.hsv_to_rgb(*hsv)) * chance.uniform(0.95, 1)
        is_tinted, tint = self.often(0.5), chance.uniform(0, 45) + chance.uniform(0, 12, 3)
        self.paper = WHITE - tint if is_tinted else WHITE
        self.style = chance.choice(["bands", "outlines", "solid"], p=[0.87, 0.07, 0.06])
        self.tint = self.or_zero(chance.uniform(0.08, 0.4), 0.65)
        self.digit_shade = chance.choice([0, chance.uniform(0.1, 0.5), 1], p=[0.62, 0.23, 0.15])
        self.line_shade = chance.choice([None, 0, 0.3, 1], p=[0.45, 0.3, 0.15, 0.1])
        self.digit_height = chance.uniform(0.36, 0.62)
        self.dark = mixed(BLACK, WHITE, chance.uniform(0, 0.45))

    def draw(self) -> float:
        """From the top down. Gives the height."""
        y = self._head(self.length(0.1, 0.7))
        if self.often(0.03):  # as on some screens and printables
            side, strip = self.length(0.5, 0.9), Rect(self.margin, y, self.band_width, self.pitch)
            self._penalties(strip, (4 * side + 3, side), 1, 1, is_alone=True)
            y = strip.bottom + self.length(0.15, 0.5)
        top = y
        pad, gap = self.length(0.04, 0.24), self.or_zero(self.length(0.04, 0.24), 0.88)
        band_look = self.chance.choice([0, 0.1, 0.25]), self.chance.integers(4)
        lock_look = self.length(0.66, 0.92), self.often(0.8), self.chance.integers(1 << 30)
        cell_look = self.length(0.58, 0.88), self.often(0.55)
        for row in self.edition.rows.values():
            height = self.size[1] + 2 * pad if row.has_lock else cell_look[0] + 0.3
            area = Rect(self.margin, y, self.band_width, height)
            if row.has_lock:
                if row.boxes[0].times > 1:
                    height += self._second_boxes(row, area, cell_look[0] * 0.65)
                self._band(row, area, *band_look)
                self._lock(row, area, *lock_look)
            elif row.counts_for:
                self._bonus_cells(row, area, *cell_look)
            else:
                self._other_cells(row, area, cell_look[0])
            y += height + gap
        for upper, lower in self.edition.face.links:
            ends = sorted(
                (self.boxes[Spot(*upper)], self.boxes[Spot(*lower)]), key=lambda box: box.y
            )
            self.signs.link(*ends, self.colors[upper.row])
        if self.often(0.4):
            left = self.cell(len(self.edition.color_rows[0].boxes) - 1, top).x - 0.4
            frame = Rect(left, top - 3, self.margin + self.band_width - left - 0.4, y - top + 3.5)
            self.brush.box(frame, 0.1, None, self.dark, 0.2)
            self._words(frame._replace(height=2.6).inset(1, 0.5))
        return self._foot(y + self.length(0.05, 0.45)) + self.length(0.1, 0.7)

    def cell(self, column: int, middle: float) -> Rect:
        row = self.edition.color_rows[0]
        x = self.margin + self.lead + (column + 0.5) * self.pitch
        if column >= len(row.boxes) - len(row.last_numbers):
            x += self.last_apart
        if column == len(row.boxes):
            x += self.lock_apart
        return Rect.around(x, middle, *self.size)

    def _words(self, area: Rect) -> None:
        self.brush.text(str(self.chance.choice(_WORDS)), area, self.small_face, self.dark)

    def _head(self, y: float) -> float:
        if self.often(0.3):
            return y
        area = Rect(self.margin, y, self.band_width, self.length(0.5, 1.5))
        if self.often(0.35):
            self.brush.box(area, 0.1, self.chance.uniform(0, 255, 3))
        title, rest = area.inset(1, area.height / 5).split_x(area.width / 4, 2)
        self._words(title)
        dice, name = rest.columns(2, 3)
        if self.often(0.3):
            for die in dice.columns(6, 1):
                color = [WHITE, *self.colors.values()][self.chance.integers(5)]
                self.brush.box(Rect.around(*die.center, min(die[2:])), 0.25, color, self.dark)
                self.brush.box(Rect.around(*die.center, 1.3), 0.5, BLACK)
        if self.often(0.5):
            field = name if self.often(0.6) else name.moved(0, name.height)._replace(height=0)
            self.brush.box(field, 0.2, WHITE, self.dark)
        return area.bottom + self.length(0.05, 0.4)

    def _band(self, row: Row, area: Rect, roundness: float, arrow: int) -> None:
        brush, has_band = self.brush, self.style != "outlines"
        ground = self.colors[row.name] if has_band else mixed(WHITE, self.colors[row.name], 0.1)
        brush.box(area, roundness, ground, None if has_band else self.colors[row.name], 0.4)
        cells = [self.cell(column, area.center[1]) for column in range(len(row.boxes))]
        for box, cell in zip(row.boxes, cells, strict=True):
            if has_band and box.color != row.name:
                behind = Rect.around(*cell.center, self.pitch + 0.1, area.height)
                brush.box(behind, 0, self.colors[box.color])
        tip = Rect.around(area.x + self.lead * 0.2 * (arrow - 1), area.center[1], self.pitch * 0.55)
        if arrow and tip.right < cells[0].x:
            brush.polygon(tip, 3, 0, WHITE if arrow == 3 else BLACK, WHITE)
        for box, cell in zip(row.boxes, cells, strict=True):
            self.brush.box(cell, self.roundness, *self._inks(box.color)[:2])
        # A ring may reach over the boxes beside it.
        for box, cell in zip(row.boxes, cells, strict=True):
            self._number(box, cell)
            self.boxes[Spot(row.name, box.number)] = cell

    def _inks(self, name: str) -> tuple[np.ndarray, np.ndarray | None, np.ndarray]:
        """Of a box in this color: its fill, its outline and its digits."""
        color = self.colors[name]
        digits = mixed(color, BLACK, self.digit_shade)
        if self.style == "solid":
            return mixed(color, WHITE, 0.35), WHITE, BLACK if self.digit_shade else WHITE
        shade = (self.line_shade or 0) if self.style == "outlines" else self.line_shade
        line = None if shade is None else mixed(color, BLACK, shade)
        return mixed(WHITE, color, self.tint), line, digits

    def _number(self, box: Box, cell: Rect) -> None:
        fill, _, ink = self._inks(box.color)
        digits = Rect.around(*cell.center, cell.width * 0.8, cell.height * self.digit_height)
        if box.badges:
            digits = self.signs.draw(box, cell, digits, fill, ink)
        self.brush.text(str(box.number), digits, self.face, ink)

    def _lock(self, row: Row, band: Rect, side: float, is_round: bool, seed: int) -> None:
        brush, cell = self.brush, self.cell(len(row.boxes), band.center[1])
        fill, line, ink = self._inks(row.name)
        look = np.random.default_rng(seed)  # the same in every row
        area = Rect.around(*cell.center, min(side, band.height - 0.6)) if is_round else cell
        if self.lock_apart > 1 and look.random() < 0.6:
            brush.box(Rect.around(area.x - 1, area.center[1], 2.4, 0.7), 0, self.dark)
        brush.box(area, 0.5 if is_round else self.roundness, fill, line)
        self.boxes[Spot(row.name, LOCK)] = area

        unit = min(area[2:]) * look.uniform(0.19, 0.3)
        turn = look.uniform(-0.7, 0.7) * look.integers(2)
        spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * unit
        arc = np.linspace(0, np.pi * look.choice([0.8, 1]), 9)
        bow = np.r_[[(0.6, 0)], np.c_[0.6 * np.cos(arc), -0.55 - 0.65 * np.sin(arc)]]
        bow = np.r_[bow, [(-0.6, 0)]] if arc[-1] > 3 else bow
        if look.random() < 0.3:
            ink = self.dark
        brush.shape(
            np.r_[bow, bow[::-1]] @ spin + area.center, None, ink, unit * look.uniform(0.2, 0.35)
        )
        body = np.array([(-1, -0.15), (1, -0.15), (1, 1.15), (-1, 1.15)]) * look.uniform(
            (0.7, 0.8), 1.15
        )
        is_solid = look.random() < 0.8
        brush.shape(body @ spin + area.center, ink if is_solid else fill, ink, 0.35)
        hole = np.array([(-0.1, 0.2), (0.1, 0.2), (0.14, 0.8), (-0.14, 0.8)]) * look.integers(2)
        brush.shape(hole @ spin + area.center, fill if is_solid else ink)
        if look.random() < 0.4:
            eye = np.array([0, 0.3]) @ spin + area.center
            brush.box(Rect.around(*eye, unit * 0.55), 0.5, fill if is_solid else ink)

    def _bonus_cells(self, row: Row, area: Rect, side: float, is_filled: bool) -> None:
        upper, lower = (self.colors[name] for name in row.counts_for)
        half = np.c_[np.cos(arc := np.linspace(0, np.pi, 12)), np.sin(arc)] * side / 2
        for column, number in enumerate(row.numbers):
            cell = Rect.around(*self.cell(column, area.center[1]).center, side)
            self.brush.shape(cell.center - half, upper)
            self.brush.shape(cell.center + half, lower)
            if not is_filled:
                self.brush.box(cell.inset(0.6), 0.5, WHITE)
            digits = cell.inset(side * 0.16, side * 0.24)
            self.brush.text(str(number), digits, self.face, WHITE if is_filled else self.dark)
            self.boxes[Spot(row.name, number)] = cell

    def _second_boxes(self, row: Row, band: Rect, side: float) -> float:
        """Gives the room that they take under the band."""
        strip = Rect(band.x, band.bottom - 1, band.width, side + 1.6)
        self.brush.box(strip, 0, self.colors[row.name])
        for column, box in enumerate(row.boxes):
            if box.times > 1:
                cell = Rect.around(*self.cell(column, band.bottom + side / 2).center, side)
                self.brush.box(cell, self.roundness, *self._inks(row.name)[:2])
                self.boxes[Spot(row.name, box.number, True)] = cell
        return side + 0.6

    def _other_cells(self, row: Row, area: Rect, side: float) -> None:
        """A bar of colors, or swaps."""
        places = area.inset(self.length(0.2, 1.2), 0).columns(len(row.boxes))
        for box, place in zip(row.boxes, places, strict=True):
            cell = Rect.around(*place.center, min(side, place.width - 0.5))
            if box.color:
                self.brush.box(cell, self.roundness, self.colors[box.color], self.dark)
            else:
                self.brush.polygon(cell.inset(-1, -0.2), 4, 0, WHITE, self.dark)
                self.brush.text(
                    box.label.replace("↔", "/"), cell.inset(1, side / 3), self.face, self.dark
                )
            self.boxes[Spot(row.name, box.number)] = cell

    def _foot(self, y: float) -> float:
        """The points table, the penalties and the sum line, in any arrangement."""
        side, gap = self.length(0.42, 0.95), self.length(0.03, 0.25)
        in_a_square = self.often(0.05)
        across, down = (2, 2) if in_a_square else (4, 1)
        group = (
            across * (side + gap) - gap,
            down * (side * self.chance.uniform(0.92, 1.22) + gap) - gap,
        )
        strips = [strip for strip, share in (("table", 0.88), ("sums", 0.85)) if self.often(share)]
        beside = strips[0] if strips and self.often(0.72) else self.chance.choice([*strips, "own"])
        if Spot(PENALTIES, 1) in self.boxes:
            beside = None
        elif beside == "own":
            strips.insert(self.chance.integers(min(len(strips), 1) + 1), "own")
        for strip in strips:
            height = max(self.length(0.85, 1.35), group[1] + 0.5 if strip == beside else 0)
            area = Rect(self.margin, y, self.band_width, height)
            if self.often(0.5 if strip == "sums" else 0.1):
                self.brush.box(
                    area.inset(-self.margin, -0.8), 0, self.paper * self.chance.uniform(0.7, 0.93)
                )
            if strip == beside:
                area = self._penalties(area, group, down, gap, is_alone=strip == "own")
            if strip == "table":
                self._points_table(area)
            elif strip == "sums":
                self._sum_line(area)
            y += height + self.length(0.1, 0.4)
        return y

    def _penalties(self, strip: Rect, size: tuple, lines: int, gap: float, is_alone: bool) -> Rect:
        """Gives what is left of the strip."""
        slack, on_the_right = self.length(0, 0.8), self.often(0.75)
        x = strip.right - size[0] - slack if on_the_right else strip.x + slack
        x = self.chance.uniform(strip.x, strip.right - size[0]) if is_alone else x
        group = Rect(x, strip.bottom - size[1] - 0.2, *size)
        caption = Rect(x, strip.y, size[0], min(group.y - strip.y - 0.8, 3))
        if caption.height > 1.4 and self.often(0.4):
            die, caption = caption.split_x(size[0] / 2.5)
            self.brush.box(Rect.around(*die.center, die.height * 1.3), 0.3, self.paper * 0.7)
            self.brush.text("X", die, self.face, self.colors["red"])
        if caption.height > 1.4 or is_alone:
            self._words(caption if caption.height > 1.4 else Rect(x - 24, group.y + 1, 22, 2.6))
        roundness = self.chance.choice([0, 0.15, 0.3, 0.5], p=[0.2, 0.4, 0.27, 0.13])
        fill = mixed(WHITE, self.chance.uniform(90, 220, 3), self.or_zero(0.3, 0.15))
        line = mixed(self.dark, WHITE, self.chance.uniform(0, 0.35))
        width = self.chance.uniform(0.12, 0.5)
        inside = self.chance.choice(["", "-5", "pattern"], p=[0.86, 0.08, 0.06])
        boxes = [box for row in group.rows(lines, gap) for box in row.columns(4 // lines, gap)]
        for number, box in enumerate(boxes, 1):
            self.brush.box(box, roundness, fill, line, width)
            if inside == "-5":
                place = box.inset(box.width / 4.5, box.height / 3.4)
                self.brush.text("-5", place, self.face, mixed(line, WHITE, 0.5))
            elif inside == "pattern" and number == 4:  # the one that ends the game
                self._pattern(box.inset(box.width / 7))
            self.boxes[Spot(PENALTIES, number)] = box
        rest = strip.width - size[0] - slack - self.length(0.15, 0.9)
        return strip._replace(width=rest).moved(0 if on_the_right else strip.width - rest, 0)

    def _pattern(self, area: Rect) -> None:
        count, gray = self.chance.integers(3, 7), WHITE * self.chance.uniform(0.7, 0.9)
        for down, line in enumerate(area.rows(count)):
            for square in line.columns(int(count))[down % 2 :: 2]:
                self.brush.box(square, 0, gray)

    def _points_table(self, area: Rect) -> None:
        label, table = area.split_x(self.length(0.6, 1.7), 0.5)
        for line in label.rows(2):
            self._words(line.inset(0.4, line.height * 0.3))
        roundness, gap = self.chance.uniform(0, 0.35), self.or_zero(self.length(0.02, 0.14), 0.8)
        line = self.dark if self.often(0.8) else None
        times = self.chance.choice(["x", ""], p=[0.7, 0.3])
        for count, cell in enumerate(table.columns(self.edition.most_counted, gap), 1):
            self.brush.box(cell, roundness, WHITE, line, 0.18)
            texts = f"{count}{times}", str(count * (count + 1) // 2)
            for text, part in zip(texts, cell.rows(2), strict=True):
                self.brush.text(
                    text, part.inset(0.6, part.height * 0.24), self.small_face, self.dark
                )
            self.brush.box(Rect.around(*cell.center, cell.width * 0.7, 0), 0, None, self.dark, 0.1)

    def _sum_line(self, area: Rect) -> None:
        label, rest = area.inset(0, area.height * self.chance.uniform(0, 0.14)).split_x(
            self.length(0.3, 1.6)
        )
        self._words(label.inset(0.5, label.height * 0.36))
        gap, tint = min(self.length(0.3, 0.9), rest.width / 14), self.or_zero(self.tint, 0.6)
        fields = rest.columns([1, 1, 1, 1, 1, self.chance.uniform(1.1, 2.6)], gap)
        colors = [self.colors[name] for name in COLORS] + [self.dark] * 2
        is_filled_in = self.often(0.5)
        for field, color, sign in zip(fields, colors, "+++-= ", strict=True):
            self.brush.box(field, min(self.roundness, 0.3), mixed(WHITE, color, tint), color, 0.4)
            after = Rect.around(
                field.right + gap / 2, field.center[1], gap * 0.7, 0.4 if sign == "-" else 1.8
            )
            self.brush.text(sign, after, self.small_face, self.dark)
            if is_filled_in:
                written = Face(self.small_face.file, 0.9)
                place = field.inset(1, field.height / 4)
                self.brush.text(str(self.chance.integers(80)), place, written, WHITE * 0.45)
