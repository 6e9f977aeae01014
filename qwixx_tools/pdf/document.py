"""The one place that makes a PDF: embedded fonts only, no scaling, and the same bytes each time."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from qwixx_tools.files import MAKER
from qwixx_tools.layout.paper import Edge
from qwixx_tools.layout.rect import MM_PER_POINT, Rect
from qwixx_tools.layout.theme import Theme
from qwixx_tools.pdf.fonts import Font, bundled_font
from qwixx_tools.pdf.pen import Pen
from qwixx_tools.pdf.typesetter import Typesetter
from qwixx_tools.problems import Note, ignore_note
from qwixx_tools.words.locales import Locale

_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}


class Look(NamedTuple):
    """What every printed thing is told: its colors, its language, and where notes go."""

    theme: Theme
    say: Locale
    fonts: tuple[Font, ...] = ()
    note: Note = ignore_note


class Document:
    def __init__(self, title: str, look: Look) -> None:
        self.theme, self.say = look.theme, look.say
        self.pages = 0
        self._buffer = BytesIO()
        self._canvas = canvas = Canvas(
            self._buffer,
            invariant=True,
            pageCompression=True,
            # Otherwise every page lists a Helvetica that is not embedded.
            initialFontName=bundled_font().name,  # type: ignore[arg-type]
            lang=look.say.language,
        )
        canvas.setTitle(title)
        canvas.setAuthor(MAKER)
        canvas.setCreator(MAKER)
        canvas.setSubject("Unofficial material for Qwixx, a game by Steffen Benndorf")
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.setViewerPreference("DisplayDocTitle", "true")
        self.pen = Pen(canvas, look.theme.light)
        self.text = Typesetter(canvas, look.note, look.fonts)

    def set_two_sided(self, edge: Edge) -> None:
        """Ask the print dialog for two-sided printing."""
        self._canvas.setViewerPreference("Duplex", _DUPLEX[edge])

    def trim_to(self, trim: Rect, bleed: float) -> None:
        """Tell a print shop where to cut. `trim` lies in the middle of the page."""
        for name, box in (("trim", trim), ("bleed", trim.inset(-bleed))):
            corners = (box.x, box.y, box.right, box.bottom)
            self._canvas.setCropBox(tuple(value / MM_PER_POINT for value in corners), name)

    @contextmanager
    def page(self, width: float, height: float) -> Iterator[None]:
        """A page on which one unit is a millimeter, counted from the top left."""
        self._canvas.setPageSize((width / MM_PER_POINT, height / MM_PER_POINT))
        with self.pen.placed(0, -height / MM_PER_POINT, 1 / MM_PER_POINT):
            yield
        self._canvas.showPage()
        self.pages += 1

    def finish(self) -> bytes:
        # ASCII85 makes every stream a quarter larger, and is slow without reportlab's C add-on.
        ascii85, rl_config.useA85 = rl_config.useA85, 0
        try:
            self._canvas.save()
        finally:
            rl_config.useA85 = ascii85
        return self._buffer.getvalue()


class Painter:
    """Draws on a document, and keeps its tools at hand."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.pen, self.text = document, document.pen, document.text
        self.theme, self.say = document.theme, document.say
