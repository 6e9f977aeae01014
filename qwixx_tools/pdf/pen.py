"""Lines and shapes in millimeters, with y running down the page as in `layout`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import channels

Point = tuple[float, float]
Radius = float | tuple[float, float]  # of all corners, or of the left and the right ones

_ARC = 0.4477  # where a Bézier curve's handles make a quarter circle
_FORM_REACH = 1000  # millimeters; a form clips what lies beyond its box


class Pen:
    """Writes path operators itself: reportlab's number formatting took most of a small job."""

    def __init__(self, canvas: Canvas, light: bool = False) -> None:
        self.canvas = canvas
        self._weight = 0.6 if light else 1
        self._forms: dict[Hashable, str] = {}

    def rect(
        self,
        area: Rect,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 0.25,
        radius: Radius = 0,
        dash: Sequence[float] = (),
    ) -> None:
        """A rectangle whose outline lies inside `area`."""
        inner = area.inset(width / 2) if stroke else area
        self._paint(_rounded(inner, radius), fill, stroke, width, dash)

    def rects(self, areas: Iterable[Rect], fill: str) -> None:
        """Filled as one shape, so that no seam shows where they touch."""
        self._paint(" ".join(_rounded(area.inset(-0.006), 0) for area in areas), fill, None, 0, ())

    def circle(
        self, area: Rect, fill: str | None = None, stroke: str | None = None, width: float = 0.25
    ) -> None:
        self.rect(area, fill, stroke, width, radius=max(area.width, area.height))

    def polygon(
        self,
        points: Iterable[Point],
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 0.25,
    ) -> None:
        self._paint(f"{_through(points)} h", fill, stroke, width, ())

    def line(
        self, points: Iterable[Point], stroke: str, width: float = 0.25, dash: Sequence[float] = ()
    ) -> None:
        self._paint(_through(points), None, stroke, width, dash)

    def dashes(self, dashes: Iterable[tuple[int, int, int]], stroke: str, width: float) -> None:
        """Level lines with round ends, each given as its left, its right and its y."""
        path = " ".join(map(_dash, dashes))
        self._paint(path, None, stroke, width / self._weight, ())

    def picture(self, jpeg: bytes, area: Rect) -> None:
        self.canvas.drawImage(
            ImageReader(BytesIO(jpeg)), area.x, -area.bottom, area.width, area.height
        )

    @contextmanager
    def clipped(self, area: Rect, radius: Radius = 0) -> Iterator[None]:
        self.canvas.addLiteral(f"q {_rounded(area, radius)} W n")
        yield
        self.canvas.addLiteral("Q")

    @contextmanager
    def placed(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        """Draw with the origin at (x, y). A negative scale turns the drawing upside down."""
        self.canvas.addLiteral(f"q {scale:.5f} 0 0 {scale:.5f} {x:.3f} {-y:.3f} cm")
        yield
        self.canvas.addLiteral("Q")

    def stamp(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw once for each key and reuse it, which keeps a thousand pages quick and small."""
        if key not in self._forms:
            self._forms[key] = name = f"s{len(self._forms)}"
            self.canvas.beginForm(name, -_FORM_REACH, -_FORM_REACH, _FORM_REACH, _FORM_REACH)
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._forms[key])

    def _paint(
        self, path: str, fill: str | None, stroke: str | None, width: float, dash: Sequence[float]
    ) -> None:
        style = f"{rgb(fill)} rg " if fill else ""
        if stroke:
            pattern = " ".join(f"{length:g}" for length in dash)
            style += f"{rgb(stroke)} RG {width * self._weight:.2f} w 1 J 1 j [{pattern}] 0 d "
        self.canvas.addLiteral(f"{style}{path} {'B' if fill and stroke else 'f' if fill else 'S'}")


@cache
def rgb(color: str) -> str:
    return " ".join(f"{value:.3g}" for value in channels(color))


def _through(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f} {-y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))


def _rounded(area: Rect, radius: Radius) -> str:
    left, top, right, bottom = area.x, -area.y, area.right, -area.bottom
    if not radius:
        return f"{left:.2f} {bottom:.2f} {area.width:.2f} {area.height:.2f} re"
    most = min(area.width, area.height) / 2
    q, r = (min(side, most) for side in (radius if isinstance(radius, tuple) else (radius,) * 2))
    g, h = q * _ARC, r * _ARC
    return (
        f"{left + q:.2f} {top:.2f} m {right - r:.2f} {top:.2f} l "
        f"{right - h:.2f} {top:.2f} {right:.2f} {top - h:.2f} {right:.2f} {top - r:.2f} c "
        f"{right:.2f} {bottom + r:.2f} l "
        f"{right:.2f} {bottom + h:.2f} {right - h:.2f} {bottom:.2f} {right - r:.2f} {bottom:.2f} c "
        f"{left + q:.2f} {bottom:.2f} l "
        f"{left + g:.2f} {bottom:.2f} {left:.2f} {bottom + g:.2f} {left:.2f} {bottom + q:.2f} c "
        f"{left:.2f} {top - q:.2f} l "
        f"{left:.2f} {top - g:.2f} {left + g:.2f} {top:.2f} {left + q:.2f} {top:.2f} c h"
    )


@cache
def _dash(dash: tuple[int, int, int]) -> str:
    """Thousands of tags are made of the same few hundred dashes."""
    left, right, y = dash
    return f"{left} {-y} m {right}.01 {-y} l"
