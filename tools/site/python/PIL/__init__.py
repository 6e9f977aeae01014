"""Stands in for Pillow, which has no wheel for browsers, as far as the page's commands use it."""

from types import SimpleNamespace

# The browser has already turned a photo upright, and nothing is drawn on one here.
ImageOps = SimpleNamespace(exif_transpose=lambda image, in_place: None)
ExifTags = ImageDraw = None


class UnidentifiedImageError(OSError):
    pass
