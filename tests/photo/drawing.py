"""Sheets marked with plain strokes, as a flatbed scanner would see them."""

from PIL import Image, ImageDraw

from qwixx_tools import load_edition, print_sheets
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.layout.fit import choose_grid, smallest_paper
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.rect import Rect
from qwixx_tools.rules.boxes import LOCK, PENALTIES, Spot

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
