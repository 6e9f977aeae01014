"""A game to look at: the ranking, and each sheet as marked, with its mistakes ringed."""

from collections.abc import Sequence

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.pdf import marks
from qwixx_tools.pdf.document import Document, Look, Painter
from qwixx_tools.pdf.flow import Flow, paper_for_sheets
from qwixx_tools.pdf.marking import Clipping, add_marking
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Run
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.words.findings import explain_beside
from qwixx_tools.words.results import game_title, outcome, sheet_name, verdict, working_lines

MOST_SHEETS = 2000

_SHEET_SHARE = 0.66  # of the page's width; the rest is for the notes


def draw_results(
    results: Sequence[GameResult], clippings: Sequence[Clipping], paper: Paper, look: Look
) -> Document:
    if sum(len(result.sheets) for result in results) > MOST_SHEETS:
        raise InputError(Problem("many_results", most=MOST_SHEETS))
    document = Document(look.say("results.document"), look)
    with Flow(document, paper_for_sheets(paper, look.theme)) as flow:
        if clippings:
            add_marking(flow, clippings)
        for result in results:
            game = _Game(flow, result)
            if game.pictured or flow.room < game.height:
                flow.end_page()
            game.draw()
            if game.pictured:
                flow.end_page()
    return document


def _as_written(sheet: SheetResult) -> dict[str, int]:
    """A ring belongs around the player's own figure. The right one is in the note beside it."""
    figures = {name: marks.written_points for name, marks in (sheet.sheet.rows or {}).items()}
    figures["total"] = sheet.sheet.written_total
    return {name: figure for name, figure in figures.items() if figure is not None}


class _Game(Painter):
    def __init__(self, flow: Flow, result: GameResult) -> None:
        super().__init__(flow.document)
        self.flow, self.result = flow, result
        # A sheet given as counts or totals is not pictured, as its rows would look empty.
        self.pictured = [one for one in result.sheets if one.sheet.detail == "boxes"]
        self.counted = [one for one in result.sheets if one.sheet.detail in ("counts", "points")]

    @property
    def height(self) -> float:
        """Roughly, of a game with no sheet to picture."""
        lines = len(self.counted) + len(self.result.all_findings)
        return self.flow.size * (5.5 + 1.75 * (len(self.result.sheets) // 5) + 0.9 * lines)

    def draw(self) -> None:
        flow, game = self.flow, self.result.game
        title = game_title(game, self.say) or self.say("results.document")
        self.text.line(title, flow.take(flow.size, 9), flow.type(2.1, True), users=bool(game.name))
        details = filter(None, (str(game.date or ""), self.say(f"rules.{game.rules}")))
        flow.paragraph(" · ".join(details), flow.soft_type())
        if len(game.sheets) > 1 or not (self.pictured or self.counted):
            self._ranking()
        for paragraph in verdict(self.result, self.say):
            flow.paragraph(paragraph, flow.type(1.1), 2.5)
        if len(game.sheets) > 1:
            flow.paragraph(outcome(self.result, self.say.language), flow.type(1.1, True), 2.5)
        for finding in self.result.findings:
            flow.paragraph(self._explained(finding), flow.type(), 1.5)
        for index, sheet in enumerate(self.counted):
            self._counts(sheet, index)
        for sheet in (one for one in self.result.sheets if one.sheet.detail != "boxes"):
            for finding in sheet.findings:
                name = Run(f"{self._name(sheet)}: ", True)
                flow.paragraph([name, *self._explained(finding)], flow.type(), 1.5)
        for sheet in self.pictured:
            self._sheet(sheet)

    def _counts(self, sheet: SheetResult, index: int) -> None:
        """A line of a table: each row's crosses and points, the penalties and the total."""
        flow, say, widths = self.flow, self.say, [1.6, 1, 1, 1, 1, 1.1, 0.8]
        if not index:
            colors = [say.format_field(color, "Row") for color in COLORS]
            labels = ["", *colors, say("sums.penalties"), say("sums.total")]
            head = flow.take(flow.size * 0.6, 3).columns(widths, 1)
            for label, cell in zip(labels, head, strict=True):
                self.text.line(label, cell, flow.type(0.95, True, "center"))
        flow.stripe(area := flow.take(flow.size * 0.8), index)
        name, *cells, last = area.columns(widths, 1)
        self.text.line(self._name(sheet), name.inset(2, 0), flow.type(1.05, True), users=True)
        figures = [(sheet.rows[color].counted, sheet.rows[color].points) for color in COLORS]
        figures.append((sheet.penalties, sheet.penalty_points))
        for (crosses, points), cell in zip(figures, cells, strict=True):
            words = f"{crosses} ✗ → {say.format_field(points, 'signed')}"
            self.text.line(words, cell, flow.type(1, align="center"))
        total = say.format_field(sheet.total, "signed")
        self.text.line(total, last, flow.type(1.2, True, "center"))

    def _name(self, sheet: SheetResult) -> str:
        return sheet_name(self.result, sheet, self.say)

    def _ranking(self) -> None:
        flow, theme, ranking = self.flow, self.flow.theme, self.result.ranking
        across = min(max(len(ranking), 2), 5)
        for start in range(0, len(ranking), across):
            cards = flow.take(flow.size * 1.5, 2.5).columns(across, 2.5)
            for (place, sheet), card in zip(ranking[start:], cards, strict=False):
                won = place == 1 and self.result.legal
                self.pen.rect(card, theme.panel, theme.ink, 0.7 if won else 0.15, 2)
                top, bottom = card.inset(2.5, 1.2).rows(2)
                rank, name = top.split_x(self.text.width(f"{place}. ", flow.type(1.1, True)))
                self.text.line(f"{place}.", rank, flow.type(1.1, True))
                self.text.line(self._name(sheet), name, flow.type(1.1, True), users=True)
                total = self.say.format_field(sheet.total, "signed")
                self.text.line(total, bottom, flow.type(1.7, won, "right"))

    def _explained(self, finding: Finding) -> list[Run]:
        label = self.say(f"results.{finding.severity}")
        return [Run(f"{label}. ", True), Run(explain_beside(finding, self.say))]

    def _sheet(self, sheet: SheetResult) -> None:
        art = SheetArt(self.document, sheet.sheet.edition, self.result.game.rules)
        flow, geometry = self.flow, art.geometry
        width = flow.body.width * (1 if flow.large else _SHEET_SHARE)
        scale = min(width / geometry.width, flow.body.height / geometry.height)
        area = flow.take(geometry.height * scale, 5)
        with self.pen.placed(area.x, area.y, scale):
            art.blank()
            art.head.personalize(DealtSheet(art.edition, player=self._name(sheet)), None)
            marks.draw_verdict(art, sheet)
            marks.draw_sums(art, sheet.sum_line | _as_written(sheet))
            rings: dict[Rect, list[str]] = {}
            for number, finding in enumerate(sheet.findings, 1):
                for place in marks.places_of(finding, geometry, sheet.void_spots):
                    rings.setdefault(place, []).append(str(number))
            for place, numbers in rings.items():
                marks.draw_ring(
                    self.document, place, numbers[0] + ("+" if len(numbers) > 1 else "")
                )
        beside = area.split_x(width, 5)[1].split_y(8 * scale)[1]
        has_dotted = bool(marks.dotted_boxes(geometry, sheet))
        self._notes(sheet, None if flow.large else beside, has_dotted)

    def _notes(self, sheet: SheetResult, beside: Rect | None, has_dotted: bool) -> None:
        """Beside the sheet while there is room, and then under it."""
        flow, style = self.flow, self.flow.type(0.92)
        notes = [("", [Run(line)]) for line in working_lines(sheet, self.say)]
        if has_dotted:
            notes.append(("", [Run(self.say("verdict.dotted"), True)]))
        notes += [(str(n), self._explained(f)) for n, f in enumerate(sheet.findings, 1)]
        for tag, words in notes:
            indent, gap = (style.size * 0.65, 2.2) if tag else (0, 0.4)
            room = beside or flow.body
            if self.text.height(words, room.width - indent, style) > room.height - gap:
                beside = None
            height = self.text.height(words, (beside or flow.body).width - indent, style)
            if beside:
                area, beside = beside.split_y(gap)[1].split_y(height)
            else:
                area = flow.take(height, gap)
            if tag:
                disc = Rect(area.x, area.y - 0.3, indent * 0.8, indent * 0.8)
                marks.draw_label_disc(self.document, disc, tag)
            self.text.paragraph(words, area.split_x(indent)[1], style)
