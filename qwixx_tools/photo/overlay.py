"""What was read, drawn on the straightened photo."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from qwixx_tools.bundled import font_file
from qwixx_tools.photo.reader import Seen
from qwixx_tools.pictures import image_bytes
from qwixx_tools.text import visible

_PER_MM = 6  # pixels
_CAPTION = 44
_CROSSED = "#111111"
_DOUBTFUL = "#ff00aa"


def draw_overlay(sheets: Sequence[tuple[str, Seen]], kind: str) -> bytes:
    """The captioned sheets, two abreast, as a PNG or a JPEG. Crosses are ringed."""
    tiles = [_tile(caption, seen) for caption, seen in sheets]
    across = min(len(tiles), 2)
    width, height = (max(tile.size[axis] for tile in tiles) for axis in (0, 1))
    picture = Image.new("RGB", (across * width, -(-len(tiles) // across) * height), "white")
    for index, tile in enumerate(tiles):
        picture.paste(tile, (index % across * width, index // across * height))
    return image_bytes(picture, kind, quality=88)


def _ringed(seen: Seen) -> Image.Image:
    """The whole photo, with a ring around this unreadable sheet."""
    assert seen.overview
    photo = Image.fromarray(seen.overview.pixels)
    (x, y), radius = seen.overview.inside(seen.center), 0.7 * np.hypot(*seen.down)
    radius *= seen.overview.zoom
    for color, width in (("white", 10), (_DOUBTFUL, 7)):
        ring = x - radius, y - radius, x + radius, y + radius
        ImageDraw.Draw(photo).ellipse(ring, None, color, width)
    return photo


def _tile(caption: str, seen: Seen) -> Image.Image:
    font = ImageFont.truetype(font_file(bold=True), 22)
    photo = _as_read(seen, font) if seen.guess else _ringed(seen)
    tile = Image.new("RGB", (photo.width, photo.height + _CAPTION), "white")
    tile.paste(photo)
    draw = ImageDraw.Draw(tile)
    draw.text((30, photo.height + 4), visible(caption), "black" if seen.guess else _DOUBTFUL, font)
    if seen.guess and seen.picture and seen.guess.doubts.keys() - seen.picture.boxes.keys():
        corner = photo.width - 30, photo.height + 4
        draw.text(corner, "Penalty boxes not found", _DOUBTFUL, font, "ra")
    return tile


def _as_read(seen: Seen, font: ImageFont.FreeTypeFont) -> Image.Image:
    assert seen.guess
    assert seen.picture
    pixels, whole, boxes, *_ = seen.picture
    size = round(whole.width * _PER_MM), round(whole.height * _PER_MM)
    photo = Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)
    draw = ImageDraw.Draw(photo)
    for spot, area in boxes.items():
        doubtful = spot in seen.guess.doubts
        if doubtful or spot in seen.guess.crossed:
            x, y, width, height = area.inset(-0.3).moved(-whole.x, -whole.y).scaled(_PER_MM)
            color = _DOUBTFUL if doubtful else _CROSSED
            right, bottom = x + width, y + height
            draw.rounded_rectangle((x - 2, y - 2, right + 2, bottom + 2), 12, None, "white", 7)
            draw.rounded_rectangle((x, y, right, bottom), 10, None, color, 4)
            draw.ellipse((x - 5, y - 9, x + 19, y + 15), color, "white", 2)
            draw.text((x + 7, y + 3), "?" if doubtful else "×", "white", font, "mm")
    return photo
