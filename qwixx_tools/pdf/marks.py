"""Crosses, struck numbers and sums, drawn onto a sheet as a player would."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from qwixx_tools.layout.geometry import Geometry
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.pdf.bands import Bands
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.icons import draw_cross
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.play.sheet import RowInPlay
from qwixx_tools.rules.basics import COLORS, Box, Row, Spot
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import SheetResult


def _cross_area(box: Rect) -> Rect:
    return Rect.around(*box.center, min(box.width, box.height * 1.4) * 0.8, box.height * 0.8)


def _cross(bands: Bands, box: Rect) -> None:
    """Solid and heavy, as a copier drops gray and thin lines from a small picture."""
    width = min(1.2, box.height * 0.11) * (1.5 if bands.theme.light else 1)
    draw_cross(bands.pen, _cross_area(box), bands.theme.ink, width)


def _cross_number(bands: Bands, row: Row, box: Box) -> None:
    """The cross passes behind the number, which must stay legible in black and white too."""
    _cross(bands, bands.geometry.bands[row.name].boxes[box.number])
    if row.has_lock or row.counts_for:
        place, style = bands.digits(row, box)
        bands.pen.circle(Rect.around(*place.center, style.size * 0.17), WHITE)  # between two digits
        bands.text.haloed(str(box.number), place, style)


def draw_row_marks(
    bands: Bands,
    row: Row,
    marked: Sequence[int],
    lock: bool,
    strike: bool = True,
    void: Sequence[int] = (),
) -> None:
    band = bands.geometry.bands[row.name]
    progress = RowInPlay.as_written(row, marked)
    for column, (number, box) in enumerate(band.boxes.items()):
        if number in marked:
            key = bands.edition, "crossed", row.name, number
            bands.pen.stamp(key, partial(_cross_number, bands, row, row.box(number)))
        elif strike and progress.has_passed(column) and number not in void:
            line = [(box.x + 0.6, box.center[1]), (box.right - 0.6, box.center[1])]
            bands.pen.line(line, bands.theme.soft_ink, 0.4)
        if number in band.seconds and marked.count(number) > 1:
            _cross(bands, band.seconds[number])
    if lock and band.lock:
        _cross(bands, band.lock)


def draw_marks(bands: Bands, result: SheetResult) -> None:
    """Every cross alike, so that a pupil can look for the mistake."""
    sheet = result.sheet
    for name, marks in (sheet.rows or {}).items():
        lock = marks.lock or bool(result.rows[name].locked)
        draw_row_marks(bands, sheet.edition.rows[name], marks.numbers, lock, strike=False)
    for box in bands.geometry.penalties[: sheet.penalties or 0]:
        _cross(bands, box)


def draw_verdict(bands: Bands, result: SheetResult) -> None:
    """Like `draw_marks`, but a cross that does not count is dotted, and findings are ringed."""
    rows = bands.edition.rows
    for name, row in result.rows.items():
        draw_row_marks(bands, rows[name], row.standing, bool(row.locked), void=row.void)
    for box in bands.geometry.penalties[: result.penalties]:
        _cross(bands, box)
    for box in dotted_boxes(bands.geometry, result):
        draw_cross(bands.pen, _cross_area(box), bands.theme.ink, 0.8, dash=(0.01, 1.3))
    # A ring belongs around the player's own figure. The right one is in the note beside it.
    written = {name: marks.written_points for name, marks in (result.sheet.rows or {}).items()}
    written["total"] = result.sheet.written_total
    draw_sums(bands, result.sum_line | {key: n for key, n in written.items() if n is not None})
    rings: dict[Rect, list[int]] = {}
    for number, finding in enumerate(result.findings, 1):
        for place in places_of(finding, bands.geometry, result.void_spots):
            rings.setdefault(place, []).append(number)
    for place, (first, *others) in rings.items():
        draw_ring(bands.document, place, f"{first}+" if others else str(first))


def dotted_boxes(geometry: Geometry, result: SheetResult) -> list[Rect]:
    void = result.void_spots
    return [box for spot, box in geometry.spots.items() if spot in void]


def draw_sums(bands: Bands, figures: Mapping[str, int | None]) -> None:
    for name, box in bands.geometry.sums.items():
        if (figure := figures.get(name)) is not None:
            # Clear of a color's tab, or of a caption.
            space = box.split_x(3.4)[1] if name in COLORS else box.split_y(box.height - 1.6)[0]
            style = Type(15, bands.theme.ink, True, "center", 10)
            bands.text.line(str(figure).replace("-", "−"), space.inset(0.8, 0), style)


def places_of(finding: Finding, geometry: Geometry, void: Collection[Spot] = ()) -> Iterator[Rect]:
    """What to ring on the sheet for a finding."""
    rows = finding.values.get("rows")
    if finding.row:
        band, number = geometry.bands[finding.row], finding.values.get("number")
        about_lock = finding.code == "lock-without-last-number" or finding.case == "casual"
        if finding.code == "wrong-row-points":
            yield geometry.sums[finding.row]
        elif about_lock and band.lock:
            yield band.lock
        elif not isinstance(number, int) or number not in band.boxes:
            yield band.label
        elif Spot(finding.row, number, True) in void:
            # A ring around the number alone would hide the dotted cross under it.
            small, both = band.seconds[number], Spot(finding.row, number) in void
            yield small.union(band.boxes[number]) if both else small
        else:
            yield band.boxes[number]
    elif finding.key == "penalties":
        yield geometry.penalties[0].union(geometry.penalties[-1])
    elif finding.key == "total":
        yield geometry.sums["total"]
    elif isinstance(rows, list):
        yield from (lock for row in rows if (lock := geometry.bands[row].lock))
    else:
        sides = (band for band in geometry.bands.values() if not band.lock)
        yield from (list(band.boxes.values())[-1] for band in sides)


def draw_ring(document: Document, area: Rect, label: str = "") -> None:
    """A heavy ring, perhaps with a label. Black and white, so that it shows on every band."""
    pen, ink = document.pen, document.theme.ink
    pen.circle(area.inset(-2.1), None, WHITE, 1.9)
    pen.circle(area.inset(-1.7), None, ink, 1.05)
    if label:
        draw_label_disc(document, Rect.around(area.x - 0.6, area.y - 0.6, 5.6), label)


def draw_label_disc(document: Document, area: Rect, label: str) -> None:
    document.pen.circle(area, document.theme.ink, WHITE, 0.3)
    size = area.height * 1.95
    document.text.line(label, area.inset(0.5, 0), Type(size, WHITE, True, "center", size / 2))
