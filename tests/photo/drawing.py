"""Sheets marked with plain strokes, as a flatbed scanner would see them."""

import json

from PIL import Image, ImageColor, ImageDraw, ImageFont

from qwixx_tools import load_edition, print_sheets
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.layout.fit import choose_grid, smallest_paper
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.rect import Rect
from qwixx_tools.rules.basics import LOCK, PENALTIES, Spot
from tests import paper
from tests.helpers import run

PER_MM = 6


def spots(penalties=0, **rows):
    """`red="2 3 lock"`. A number given twice also has its small box crossed."""
    found = {Spot(PENALTIES, n + 1) for n in range(penalties)}
    for row, text in rows.items():
        for word in text.split():
            spot = Spot(row.replace("_", "-"), LOCK if word == "lock" else int(word))
            found.add(spot._replace(second=spot in found))
    return found


RULEBOOK = spots(
    2, red="2 3 6 8", yellow="3 5 8", green="11 10 8 7 6 3 2 lock", blue="12 10 9 8 7 5 3"
)


def marked(crossed, struck=(), erased=(), covered=(), edition="classic", theme="color", **options):
    print_sheets("blank.png", edition=edition, theme=theme, dpi=round(PER_MM * 25.4), **options)
    image = Image.open("blank.png").convert("RGB")
    return cross_out(image, crossed, struck, erased, covered, edition, theme)


def pages_of(path):
    return [paper.render(path, PER_MM * 25.4, page) for page in range(len(paper.texts(path)))]


def cross_out(image, crossed, struck=(), erased=(), covered=(), edition="classic", theme="color"):
    """On a sheet that is alone on the smallest paper that holds it."""
    look = load_theme(theme)
    geometry = geometry_of(load_edition(edition), look.geometry)
    grid = choose_grid(smallest_paper(geometry, look), 1, geometry, look)
    place, zoom = grid.place(0, geometry), image.width / grid.width
    draw = ImageDraw.Draw(image, "RGBA")
    for spot, area in geometry.spots.items():
        box = Rect(*(v * grid.scale(geometry) for v in area)).moved(place.x, place.y)
        x, y, width, height = (v * zoom for v in box.inset(box.width / 7, box.height / 7))
        if spot in crossed or spot in erased:
            ink = (20, 30, 110, 220 if spot in crossed else 22)
            draw.line((x, y, x + width, y + height), ink, 3)
            draw.line((x + width, y + 1, x - 1, y + height), ink, 3)
        if spot in struck:
            draw.line(
                (x - 5, y + height / 2 + 2, x + width + 5, y + height / 2), (20, 30, 110, 220), 3
            )
        if spot in covered:
            draw.ellipse((x - 17, y - 17, x + width + 17, y + height + 17), (205, 150, 125))
    return image


def on_table(*images, across=2):
    width, height = (max(image.size[axis] for image in images) + 60 for axis in (0, 1))
    rows = -(-len(images) // across)
    table = Image.new("RGB", (width * min(across, len(images)), height * rows), (120, 90, 60))
    for n, image in enumerate(images):
        table.paste(image, (30 + n % across * width, 30 + n // across * height))
    return table


_INKS = {"red": "#d8343c", "yellow": "#efb81c", "green": "#2d9a4e", "blue": "#2358a8"}


def shop_pad(
    crossed, edition="classic", struck=(), penalties_at=500, tint=45, inks=_INKS, dice=(), framed=()
):
    """A design of these tests' own, which shares no code with those that trained the reader."""
    rows = load_edition(edition).rows.values()
    image = Image.new(
        "RGB", (790, 250 + sum(72 if row.has_lock else 46 for row in rows)), "#f4f2ee"
    )
    draw, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(31)
    draw.text((30, 18), "Kitchen table dice", "#333", font)
    places, y = {}, 70
    for row in rows:
        if row.has_lock:
            draw.rounded_rectangle((24, y, 766, y + 66), 6, inks[row.name])
        for column, box in enumerate([*row.boxes, *[None] * row.has_lock]):
            x, ink = (
                52 + 58 * column,
                ImageColor.getrgb(
                    inks[(box and box.color) or row.name if row.has_lock else row.counts_for[0]]
                ),
            )
            if not row.has_lock:
                area = x + 6, y, x + 46, y + 40
                draw.ellipse(area, "white", ink, 4)
            elif box:
                area = x, y + 7, x + 52, y + 59
                draw.rectangle((x - 3, y, x + 55, y + 66), ink)
                for fill in ("white", (*ink, tint)):
                    draw.rounded_rectangle(area, 7, fill)
            else:
                area = x + 10, y + 9, x + 58, y + 57
                draw.ellipse(area, "white")
                draw.rectangle((x + 23, y + 31, x + 45, y + 47), ink)
                draw.arc((x + 26, y + 18, x + 42, y + 42), 180, 0, ink, 3)
            middle = (area[0] + area[2]) / 2, (area[1] + area[3]) / 2
            small = font if row.has_lock else ImageFont.load_default(20)
            draw.text(middle, str(box.number) if box else "", ink, small, "mm", stroke_width=0.6)
            places[Spot(row.name, box.number if box else LOCK)] = area
        y += 72 if row.has_lock else 46
    for row in rows:
        for box in row.boxes:
            if box.badges or Spot(row.name, box.number) in framed:
                _draw_sign(draw, box, places[Spot(row.name, box.number)])
    draw.text((40, y + 90), "Score:  ___ + ___ + ___ + ___ - ___ = ____", "#333", font)
    for number in range(1, 5) if penalties_at else ():
        x = penalties_at + 44 * number
        places[Spot(PENALTIES, number)] = area = x, y + 20, x + 36, y + 56
        draw.rounded_rectangle(area, 5, "white", "#555", 2)
    for spot, (left, top, right, bottom) in places.items():
        if spot in crossed:
            draw.line((left + 5, top + 7, right - 4, bottom - 3), (60, 60, 70, 190), 3)
            draw.line((right - 6, top + 4, left + 3, bottom - 6), (60, 60, 70, 190), 3)
        if spot in struck:
            draw.line((left - 2, top + 28, right + 2, top + 25), (60, 60, 70, 190), 3)
    for spot in dice:
        left, top, *_ = places[spot]
        draw.rounded_rectangle((left - 10, top - 10, left + 62, top + 62), 12, "#fbfbf6", "#999", 2)
        for x, y in ((7, 7), (45, 7), (26, 26), (7, 45), (45, 45)):
            draw.circle((left + x, top + y), 7, "#111")
    return image


def _draw_sign(draw, box, area):
    left, top, right, bottom = area
    if box.frame == "round":
        draw.ellipse((left - 2, top - 2, right + 2, bottom + 2), None, "black", 3)
    elif box.frame or not box.badges:
        draw.rounded_rectangle((left - 1, top - 1, right + 1, bottom + 1), 7, None, "black", 4)
    elif box.worth > 1:
        draw.text((right - 2, bottom), "x2", "black", ImageFont.load_default(16), "rd")
    else:
        corners = {"circle": 30, "diamond": 4, "square": 4, "octagon": 8}.get(box.badges[0].icon, 5)
        turn = 45 if box.badges[0].icon == "diamond" else 0
        draw.regular_polygon((left + 26, top + 26, 27), corners, turn, None, "#222", 2)


def scanned(image, options="", name="photo.png", **saving):
    image.save(name, **saving)
    result = run(f"scan {name} --format json {options}")
    games = json.loads(result.stdout)["games"] if result.stdout else []
    return result, [sheet for game in games for sheet in game["sheets"]]
