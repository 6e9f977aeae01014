"""One player's record on a page: the figures, a chart over time, and each opponent."""

from collections.abc import Sequence

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.league.records import EditionRecord, Opponent, Outing, PlayerRecord
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import Card, Column, Flow
from qwixx_tools.words.standings import figure_text, period_text

_MOST_IN_THE_CHART = 100  # games
_MOST_OPPONENTS = 40
_GRID = 20  # points between the chart's lines


def draw_record(record: PlayerRecord, title: str | None, paper: Paper, look: Look) -> Document:
    document = Document(title or record.player, look)
    with Flow(document, paper) as flow:
        flow.title(f"{title}: {record.player}" if title else record.player, users=True)
        if period := period_text(record.period, look.say):
            flow.paragraph(period, flow.soft_type(1.2))
        for edition in record.editions:
            _edition(flow, edition)
        if record.against:
            _head_to_head(flow, record.against[:_MOST_OPPONENTS])
    return document


def _edition(flow: Flow, record: EditionRecord) -> None:
    say, line = flow.say, record.standing
    flow.heading(pad_label(record.edition, record.rules, say), flow.size * 3.3)
    fields = ("games", "wins", "average", "best")
    flow.figures([Card(say(f"standings.{one}"), figure_text(line, one, say)) for one in fields])
    if len(record.history) > 2:
        flow.heading(f"{say('standings.over_time')}. {say('standings.won')}", 60)
        _chart(flow, record.history[-_MOST_IN_THE_CHART:], flow.take(58, 2))
    if record.colors:
        known = say("standings.with_rows", count=record.games_with_rows)
        flow.heading(f"{say('standings.by_color')}. {known}", flow.size * 3.3)
        cards = [
            Card(say.format_field(color, "Row"), say.format_field(mean, "decimal"))
            for color, mean in record.colors.items()
        ]
        flow.figures(cards)


def _chart(flow: Flow, history: Sequence[Outing], area: Rect) -> None:
    pen, text, theme, say = flow.pen, flow.text, flow.theme, flow.say
    totals = [outing.total for outing in history]
    low, high = min(totals) // _GRID * _GRID, (max(totals) // _GRID + 1) * _GRID
    plot, foot = area.split_x(flow.size * 1.1)[1].split_y(area.height - flow.size * 0.7)

    def y_of(total: float) -> float:
        return plot.bottom - (total - low) / (high - low) * plot.height

    for level in range(low, high + 1, _GRID if high - low <= 6 * _GRID else 2 * _GRID):
        pen.line([(plot.x, y_of(level)), (plot.right, y_of(level))], theme.soft_ink, 0.1)
        beside = Rect(area.x, y_of(level) - 3, plot.x - area.x - 2, 6)
        text.line(say.format_field(level, "signed"), beside, flow.soft_type(0.9, "right"))
    step = (plot.width - 6) / (len(history) - 1)
    points = [(plot.x + 3 + n * step, y_of(total)) for n, total in enumerate(totals)]
    color = theme.rows["blue"].digit
    pen.line(points, color, 0.5)
    for outing, point in zip(history, points, strict=True):
        if outing.won:
            pen.circle(Rect.around(*point, min(3.6, step * 1.5)), WHITE, theme.ink, 0.4)
        pen.circle(Rect.around(*point, min(1.6, step * 0.7)), color)
    if (first := history[0].date) and (last := history[-1].date):
        text.line(say.date(first), foot, flow.soft_type(0.9))
        text.line(say.date(last), foot, flow.soft_type(0.9, "right"))


def _head_to_head(flow: Flow, opponents: Sequence[Opponent]) -> None:
    columns = [Column(flow.say("standings.opponent"), 3, [one.player for one in opponents], "left")]
    for key in ("games", "ahead", "behind"):
        figures = [str(getattr(one, key)) for one in opponents]
        columns.append(Column(flow.say(f"standings.{key}"), 1, figures))
    flow.heading(flow.say("standings.head_to_head"), flow.size * 2.4)
    flow.table(columns, flow.size * 0.8)
