"""Reading PDFs back: their text, their boxes and their pixels, in millimeters."""

from pathlib import Path

import numpy as np
import pdfplumber
import pypdfium2

MM = 72 / 25.4


def _open(path):
    return pypdfium2.PdfDocument(Path(path).read_bytes())


def texts(path):
    """The words of each page, with single spaces."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in _open(path)]


def page_size(path):
    return tuple(round(side / MM, 1) for side in _open(path)[0].get_size())


def render(path, dpi=100, page=0):
    return _open(path)[page].render(scale=dpi / 72).to_pil().convert("RGB")


def words(path, page=0):
    """Each word with its center, its type size in points and its color."""
    with pdfplumber.open(path) as pdf:
        found = pdf.pages[page].extract_words(extra_attrs=["size", "non_stroking_color"])
    return [
        {
            "text": word["text"],
            "x": (word["x0"] + word["x1"]) / 2 / MM,
            "y": (word["top"] + word["bottom"]) / 2 / MM,
            "size": word["size"],
            "color": word["non_stroking_color"],
        }
        for word in found
    ]


def shapes(path, page=0):
    with pdfplumber.open(path) as pdf:
        return [*pdf.pages[page].curves, *pdf.pages[page].rects, *pdf.pages[page].lines]


def margin(path, page=0, dpi=127):
    """How near ink comes to an edge of the paper, to within a pixel."""
    ink = np.asarray(render(path, dpi, page).convert("L")) < 250
    rows, columns = np.flatnonzero(ink.any(1)), np.flatnonzero(ink.any(0))
    gaps = (rows[0], columns[0], ink.shape[0] - 1 - rows[-1], ink.shape[1] - 1 - columns[-1])
    return (min(gaps) + 1) * 25.4 / dpi


def overlapping_text(path, page=0):
    """Pairs of separately placed texts whose ink boxes run into each other."""
    document = _open(path)
    boxes = []
    for item in document[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=8):
        box, holder = item.get_bounds(), item.container
        while holder:
            box, holder = holder.get_matrix().on_rect(*box), holder.container
        boxes.append(box)
    assert boxes
    left, bottom, right, top = np.array(boxes).T
    across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    down = np.minimum.outer(top, top) - np.maximum.outer(bottom, bottom)
    # A j may reach a little under the space before it.
    touching = np.triu((across > 0.06 * (top - bottom)[:, None]) & (down > 0.3), 1)
    return [(boxes[one], boxes[other]) for one, other in np.argwhere(touching)]


def luminance(pixels):
    """WCAG 2 relative luminance of 8-bit sRGB pixels."""
    value = np.asarray(pixels) / 255
    linear = np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def around(image, word, dpi, size=0.5):
    """The pixels of a word's middle, out to `size` times its type size each way."""
    reach = word["size"] / MM * size
    box = (word["x"] - reach, word["y"] - reach, word["x"] + reach, word["y"] + reach)
    return image.crop([round(edge * dpi / 25.4) for edge in box])
