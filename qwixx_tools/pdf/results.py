"""Games to look at: the ranking, each sheet with its mistakes ringed, and scanned sums to mark."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.layout.deal import DealtSheet
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES
from qwixx_tools.pdf import marks
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import Bar, Column, Flow, paper_for_sheets
from qwixx_tools.pdf.icons import draw_shape
from qwixx_tools.pdf.sheet import SheetArt
from qwixx_tools.pdf.typesetter import Run
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import COLORS, PENALTIES
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.words.findings import explain_beside
from qwixx_tools.words.results import game_title, outcome, sheet_name, verdict, working_lines

MOST_SHEETS = 2000

_SHEET_SHARE = 0.66  # of the page's width; the rest is for the notes
_SCAN_SHARE = 0.56


class Clipping(NamedTuple):
    """Each of its pictures is a JPEG, with its height as a share of its width."""

    player: str
    game: str
    result: SheetResult
    total_range: tuple[int, int] | None  # while it has doubts
    name: tuple[bytes, float]
    sums: tuple[bytes, float]


def draw_results(
    results: Sequence[GameResult], clippings: Sequence[Clipping], paper: Paper, look: Look
) -> Document:
    if sum(len(result.sheets) for result in results) > MOST_SHEETS:
        raise InputError(Problem("many_results", most=MOST_SHEETS))
    document = Document(look.say("results.document"), look)
    with Flow(document, paper_for_sheets(paper, look.theme)) as flow:
        if clippings:
            _marking(flow, clippings)
        for result in results:
            _game(flow, result)
    return document


def _game(flow: Flow, result: GameResult) -> None:
    say, game = flow.say, result.game
    # A sheet given as counts or totals is not pictured, as its rows would look empty.
    pictured = [one for one in result.sheets if one.sheet.detail == "boxes"]
    lines = 3 + len(result.sheets) + len(result.all_findings)
    needs = flow.body.height if pictured else lines * flow.size * 0.8
    flow.heading(game_title(game, say) or say("results.document"), needs, 2.1, bool(game.name))
    details = filter(None, (str(game.date or ""), say(f"rules.{game.rules}")))
    flow.paragraph(" · ".join(details), flow.soft_type())
    if len(game.sheets) > 1 or len(pictured) < len(game.sheets):
        _ranking(flow, result)
    for paragraph in verdict(result, say):
        flow.paragraph(paragraph, flow.type(1.1), 2.5)
    if len(game.sheets) > 1:
        flow.paragraph(outcome(result, say.language), flow.type(1.1, True), 2.5)
    for finding in result.findings:
        flow.paragraph(_explained(flow, finding), flow.type(), 1.5)
    for sheet in (one for one in result.sheets if one.sheet.detail != "boxes"):
        for finding in sheet.findings:
            name = Run(f"{sheet_name(result, sheet, say)}: ", True)
            flow.paragraph([name, *_explained(flow, finding)], flow.type(), 1.5)
    for sheet in pictured:
        _sheet(flow, result, sheet)
    if pictured:
        flow.end_page()


def _ranking(flow: Flow, result: GameResult) -> None:
    """With the crosses and points of each row, if a sheet that is not pictured has them."""
    say, (places, sheets) = flow.say, zip(*result.ranking, strict=True)
    columns = [
        Column("", 0.4, [f"{place}." for place in places]),
        Column(say("standings.player"), 3, [sheet_name(result, s, say) for s in sheets], "left"),
    ]
    has_counts = any(one.sheet.detail in ("counts", "points") for one in sheets)
    for row in (*COLORS, PENALTIES) if has_counts else ():
        label = say("sums.penalties") if row == PENALTIES else say.format_field(row, "Row")
        columns.append(Column(label, 1.4, [_count(flow, one, row) for one in sheets], "center"))
    bars = [
        Bar(one.total, say.format_field(one.total, "signed"), place if result.legal else None)
        for place, one in result.ranking
    ]
    columns.append(flow.bars(say("sums.total"), 1.8 if has_counts else 4, bars))
    flow.table(columns, flow.size * 0.7)


def _count(flow: Flow, sheet: SheetResult, row: str) -> str:
    if sheet.sheet.detail == "total":
        return ""
    if row == PENALTIES:
        return f"{sheet.penalties} ✗ → {flow.say.format_field(sheet.penalty_points, 'signed')}"
    return f"{sheet.rows[row].counted} ✗ → {sheet.rows[row].points}"


def _explained(flow: Flow, finding: Finding) -> list[Run]:
    label = flow.say(f"results.{finding.severity}")
    return [Run(f"{label}. ", True), Run(explain_beside(finding, flow.say))]


def _sheet(flow: Flow, result: GameResult, sheet: SheetResult) -> None:
    art = SheetArt(flow.document, sheet.sheet.edition, result.game.rules)
    geometry, width = art.geometry, flow.body.width * (1 if flow.large else _SHEET_SHARE)
    scale = min(width / geometry.width, flow.body.height / geometry.height)
    area = flow.take(geometry.height * scale, 5)
    with flow.pen.placed(area.x, area.y, scale):
        art.blank()
        art.personalize(DealtSheet(art.edition, player=sheet_name(result, sheet, flow.say)), None)
        marks.draw_verdict(art, sheet)
    beside = area.split_x(width, 5)[1].split_y(8 * scale)[1]
    has_dotted = bool(marks.dotted_boxes(geometry, sheet))
    _notes(flow, sheet, None if flow.large else beside, has_dotted)


def _notes(flow: Flow, sheet: SheetResult, beside: Rect | None, has_dotted: bool) -> None:
    """Beside the sheet while there is room, and then under it."""
    text, style = flow.text, flow.type(0.92)
    notes = [("", [Run(line)]) for line in working_lines(sheet, flow.say)]
    if has_dotted:
        notes.append(("", [Run(flow.say("verdict.dotted"), True)]))
    notes += [(str(n), _explained(flow, f)) for n, f in enumerate(sheet.findings, 1)]
    for tag, words in notes:
        indent, gap = (style.size * 0.65, 2.2) if tag else (0, 0.4)
        height = text.height(words, (beside or flow.body).width - indent, style)
        if beside and gap + height <= beside.height:
            area, beside = beside.split_y(gap)[1].split_y(height)
        else:
            area, beside = flow.take(text.height(words, flow.body.width - indent, style), gap), None
        if tag:
            disc = Rect(area.x, area.y - 0.3, indent * 0.8, indent * 0.8)
            marks.draw_label_disc(flow.document, disc, tag)
        text.paragraph(words, area.split_x(indent)[1], style)


def _marking(flow: Flow, clippings: Sequence[Clipping]) -> None:
    """Each sheet's name and sums as written, beside the right ones."""
    width = flow.body.width * _SCAN_SHARE
    flow.heading(flow.say("marking.title"), times=2.1)
    flow.paragraph(flow.say("marking.how"), flow.soft_type())
    for clipping in clippings:
        heights = [width * shape for _, shape in (clipping.name, clipping.sums)]
        area = flow.take(max(sum(heights), flow.size * 1.75) + 2, 1.5)
        flow.pen.line([(area.x, area.y), (area.right, area.y)], flow.theme.soft_ink, 0.2)
        scan, beside = area.split_y(1.5)[1].split_x(width, 4)
        for (jpeg, _), height in zip((clipping.name, clipping.sums), heights, strict=True):
            place, scan = scan.split_y(height, 0.5)
            flow.pen.picture(jpeg, place)
        _right_figures(flow, clipping, beside._replace(height=flow.size * 1.75))
    flow.end_page()


def _right_figures(flow: Flow, clipping: Clipping, area: Rect) -> None:
    say, result = flow.say, clipping.result
    head, sums = area.split_y(area.height * 0.3, area.height * 0.06)
    name, remark = head.columns([1.2, 1], 2)
    flow.text.line(clipping.player, name, flow.type(1.1, True), users=True)
    if clipping.total_range:
        low, high = clipping.total_range
        words, is_strong = say("marking.unsure", low=low, high=high), True
    else:
        words = clipping.game if result.legal else say("marking.illegal")
        is_strong = not result.legal
    flow.text.line(words, remark, flow.type(0.85, is_strong, "right"))
    figures = result.sum_line
    for (key, figure), cell in zip(figures.items(), sums.columns(len(figures)), strict=True):
        top, bottom = cell.split_y(cell.height * 0.35)
        if palette := flow.theme.rows.get(key):
            shape = Rect.around(*top.center, 2.8)
            draw_shape(flow.pen, SHAPES[key], shape, palette.band, palette.outline)
        else:
            sign = {"penalties": "−", "total": "="}.get(key, "+")
            flow.text.line(sign, top, flow.type(1.1, True, "center"))
        style = flow.type(1.7 if key == "total" else 1.4, key == "total", "center")
        flow.text.line(say.format_field(figure or 0, "signed"), bottom, style)
