"""Taking shadows and color casts out of a straightened sheet."""

import cv2
import numpy as np

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.photo.arrays import Pixels


def lit_evenly(pixels: Pixels, geometry: Geometry) -> Pixels:
    """Each pixel by the paper's own brightness nearby, so that paper is 1."""
    pixels = pixels.astype(np.float32)
    small = cv2.blur(pixels, (3, 3))[1::2, 1::2]
    # Closing fills in the print and keeps the edge of a shadow where it is.
    span = round(geometry.box.height * 0.57) * 2 + 1
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((span, span), np.uint8))
    paper = cv2.resize(cv2.blur(paper, (3, 3)), pixels.shape[1::-1])
    return np.asarray(np.minimum(pixels / np.maximum(paper, 8), 1.2))
