"""Stands in for OpenCV's Python package with its JavaScript build, as far as photo/ uses it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any

import js
import numpy as np
from pyodide.ffi import to_js

_CV = js.opencv
_DEPTHS = {"uint8": "CV_8U", "int32": "CV_32S", "float32": "CV_32F", "float64": "CV_64F"}
_TYPES = {getattr(_CV, depth): kind for kind, depth in _DEPTHS.items()}

BORDER_CONSTANT, BORDER_REPLICATE = _CV.BORDER_CONSTANT, _CV.BORDER_REPLICATE
INTER_AREA, INTER_CUBIC, INTER_LINEAR = _CV.INTER_AREA, _CV.INTER_CUBIC, _CV.INTER_LINEAR
COLOR_RGB2GRAY = _CV.COLOR_RGB2GRAY

_OUT = object()  # where a function takes the matrix for its result


def _matrix(array: np.ndarray) -> Any:
    rows, columns, channels = (*array.shape, 1)[:3]
    matrix = _CV.Mat.new(rows, columns, getattr(_CV, f"{_DEPTHS[array.dtype.name]}C{channels}"))
    matrix.data.assign(np.ascontiguousarray(array).view(np.uint8).ravel())
    return matrix


def _array(matrix: Any) -> np.ndarray:
    values = np.frombuffer(matrix.data.to_memoryview(), _TYPES[matrix.depth()])
    shape = matrix.rows, matrix.cols, matrix.channels()
    return values.reshape(shape if shape[2] > 1 else shape[:2])


@contextmanager
def _freeing() -> Iterator[Callable[[Any], Any]]:
    """JavaScript does not free OpenCV's objects by itself."""
    with ExitStack() as stack:

        def own(thing: Any) -> Any:
            stack.callback(thing.delete)
            return thing

        yield own


def _call(name: str, *arguments: Any) -> Any:
    """Arrays go in as matrices, and pairs as sizes."""
    with _freeing() as own:
        out = own(_CV.Mat.new())

        def converted(argument: Any) -> Any:
            if isinstance(argument, np.ndarray):
                return own(_matrix(argument))
            if isinstance(argument, tuple):
                return _CV.Size.new(*map(int, argument))
            if argument is _OUT:
                return out
            return argument.item() if isinstance(argument, np.generic) else argument

        result = getattr(_CV, name)(*map(converted, arguments))
        if any(argument is _OUT for argument in arguments):
            return _array(out)
        return _array(own(result)) if hasattr(result, "rows") else result


def _points(points: np.ndarray) -> np.ndarray:
    return np.asarray(points, np.float32).reshape(-1, 1, 2)


def cvtColor(picture: np.ndarray, code: int) -> np.ndarray:
    return _call("cvtColor", picture, _OUT, code)


def blur(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return _call("blur", picture, _OUT, size)


def GaussianBlur(picture: np.ndarray, size: tuple[int, int], sigma: float) -> np.ndarray:
    return _call("GaussianBlur", picture, _OUT, size, sigma)


def dilate(picture: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    return _call("dilate", picture, _OUT, kernel)


def transform(picture: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return _call("transform", picture, _OUT, matrix)


def copyMakeBorder(picture: np.ndarray, *widths_and_kind: int) -> np.ndarray:
    return _call("copyMakeBorder", picture, _OUT, *widths_and_kind)


def addWeighted(*pictures_and_weights: Any) -> np.ndarray:
    return _call("addWeighted", *pictures_and_weights, _OUT)


def resize(
    picture: np.ndarray,
    size: tuple[int, int] | None,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = INTER_LINEAR,
) -> np.ndarray:
    return _call("resize", picture, _OUT, size or (0, 0), fx, fy, interpolation)


def remap(
    picture: np.ndarray, x: np.ndarray, y: np.ndarray, how: int, borderMode: int
) -> np.ndarray:
    return _call("remap", picture, _OUT, x, y, how, borderMode)


def contourArea(points: np.ndarray) -> float:
    return _call("contourArea", _points(points))


def convexHull(points: np.ndarray) -> np.ndarray:
    return _call("convexHull", _points(points), _OUT)


def pointPolygonTest(outline: np.ndarray, point: Sequence[float], measures: bool) -> float:
    return _call("pointPolygonTest", _points(outline), _CV.Point.new(*point), measures)


def findHomography(source: np.ndarray, target: np.ndarray) -> tuple[np.ndarray | None, None]:
    matrix = _call("findHomography", _points(source), _points(target))
    return matrix if matrix.size else None, None


class _MarkerDetector:
    def __init__(self, dictionary: int, settings: SimpleNamespace) -> None:
        self._dictionary, self._settings = dictionary, vars(settings)

    def detectMarkers(self, picture: np.ndarray) -> tuple[list[np.ndarray], np.ndarray, None]:
        with _freeing() as own:
            settings = own(_CV.aruco_DetectorParameters.new())
            for name, value in self._settings.items():
                setattr(settings, name, value)
            dictionary = own(_CV.getPredefinedDictionary(self._dictionary))
            refining = own(_CV.aruco_RefineParameters.new(10, 3, True))
            detector = own(_CV.aruco_ArucoDetector.new(dictionary, settings, refining))
            shapes, ids = own(_CV.MatVector.new()), own(_CV.Mat.new())
            detector.detectMarkers(own(_matrix(picture)), shapes, ids, own(_CV.MatVector.new()))
            found = [_array(own(shapes.get(index))) for index in range(shapes.size())]
            return found, _array(ids) if found else np.empty(0), None


class _Network:
    def __init__(self, model: np.ndarray) -> None:
        self._run = js.networks.load(to_js(model.tobytes()))

    def setInput(self, inputs: np.ndarray) -> None:
        self._inputs = np.ascontiguousarray(inputs, np.float32)

    def forward(self) -> np.ndarray:
        result = self._run(to_js(self._inputs.ravel()), to_js(self._inputs.shape))
        return np.array(result.numbers.to_memoryview()).reshape(result.shape.to_py())


aruco = SimpleNamespace(
    ArucoDetector=_MarkerDetector,
    DICT_5X5_1000=_CV.DICT_5X5_1000,
    DetectorParameters=SimpleNamespace,
    getPredefinedDictionary=lambda number: number,
)
dnn = SimpleNamespace(readNetFromONNX=_Network)
