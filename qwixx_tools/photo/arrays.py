"""Names for the arrays that this package passes around."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs cannot follow element types, so these only say what an array is for.
Pixels = NDArray[Any]  # rows, columns and perhaps RGB
Points = NDArray[Any]  # (x, y) in the last axis
Matrix = NDArray[Any]
