"""Standings on one page, with a chart, for the club's wall."""

from collections.abc import Sequence

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.league.standings import League, Standing, Standings
from qwixx_tools.pdf import icons
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.typesetter import Align, Run, Type
from qwixx_tools.reports.standings_report import game_label
from qwixx_tools.text import listing

_TALLEST_LINE = 19.0
_HEADING_LINES = 2.4  # a league's heading and column labels, in lines
_WIDTHS = (0.5, 3.2, 1.5, 1.5, 6, 1.5, 1.9)  # rank, player, games, wins, chart, best, penalties
_LARGE_WIDTHS = (0.7, 3.2, 1.8, 1.9, 3.6, 1.9, 2.5)


def draw_standings(standings: Standings, title: str | None, paper: Paper, look: Look) -> Document:
    document = Document(title or look.say("standings.document"), look)
    with Flow(document, paper) as flow:
        _Poster(flow).draw(standings, title)
    return document


def _share(lines: int, leagues: Sequence[League]) -> list[int]:
    """How many players of each league fit on the page. Every league shows its leaders first."""
    shown = [0] * len(leagues)
    room = float(lines)
    for place in range(lines):
        for index, league in enumerate(leagues[:lines]):
            cost = 1 + _HEADING_LINES * (place == 0)
            if shown[index] == place < len(league.players) and cost <= room:
                shown[index] += 1
                room -= cost
    return shown


class _Poster:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.theme, self.say = flow, flow.theme, flow.document.say
        self.pen, self.text = flow.document.pen, flow.document.text

    def draw(self, standings: Standings, title: str | None) -> None:
        flow, leagues = self.flow, standings.leagues
        self._heading(standings, title)
        foot = flow.size * 1.5
        room = flow.room - foot - 3
        shown = _share(int(room / (flow.size * 0.5)), leagues)
        lines = sum(count + _HEADING_LINES for count in shown if count)
        height = min(room / max(lines, 1), _TALLEST_LINE)
        for league, count in zip(leagues, shown, strict=True):
            if count:
                self._league(league, count, height)

        remarks = []
        if hidden := sum(len(league.players) for league in leagues) - sum(shown):
            remarks.append(self.say("standings.more", count=hidden))
        if games := [game_label(result)[-30:] for result, _ in standings.left_out]:
            names = listing([*games[:3], "…"] if games[3:] else games, self.say("and"))
            remarks.append(self.say("standings.left_out", games=f"{len(games)} ({names})"))
        style = flow.type(0.9)._replace(color=self.theme.soft_ink)
        self.text.paragraph([Run(" · ".join(remarks))], flow.take(foot, 2.9), style)

    def _heading(self, standings: Standings, title: str | None) -> None:
        flow = self.flow
        words, shapes = flow.take(15).split_x(flow.body.width - 36, 4)
        heading = title or self.say("standings.document")
        style = Type(30, self.theme.ink, True, least=16)
        self.text.line(heading, words, style, users=bool(title))
        icons.draw_row_shapes(self.pen, shapes, self.theme)
        details = [self.say("standings.games_counted", count=len(standings.counted))]
        if dates := sorted({r.game.date for r in standings.counted if r.game.date}):
            details.append(" – ".join(dict.fromkeys((str(dates[0]), str(dates[-1])))))
        flow.paragraph(
            [Run(" · ".join(details))], flow.type(1.2)._replace(color=self.theme.soft_ink)
        )

    def _league(self, league: League, count: int, height: float) -> None:
        flow, say = self.flow, self.say
        times = min(height / flow.size * 1.7, 1.55)
        heading = flow.take(height * (_HEADING_LINES - 1.1), height * 0.3)
        label = pad_label(league.edition, league.rules, say)
        self.text.line(label, heading.moved(0, height * 0.15), flow.type(times * 1.1, True))
        labels = self._cells(flow.take(height * 0.8))
        small = flow.type(min(times, 0.95))._replace(color=self.theme.soft_ink)
        keys = ("player", "games", "wins", "average", "best", "penalties")
        for key, cell in zip(keys, labels[1:], strict=True):
            align: Align = "left" if key in ("player", "average") else "right"
            self.text.line(say(f"standings.{key}"), cell, small._replace(align=align))
        players = league.players[:count]
        top = max(1, *(line.average for line in players))
        for index, line in enumerate(players):
            self._line(line, flow.take(height), times, top, striped=not index % 2)

    def _cells(self, area: Rect) -> tuple[Rect, ...]:
        widths = _LARGE_WIDTHS if self.flow.large else _WIDTHS
        cells = list(area.inset(2, 0).columns(widths, 1.5))
        cells[4] = cells[4].split_x(5)[1]
        return tuple(cells)

    def _line(self, line: Standing, area: Rect, times: float, top: float, striped: bool) -> None:
        flow, theme, leads = self.flow, self.theme, line.rank == 1
        if theme.panel == WHITE:
            self.pen.line([(area.x, area.y), (area.right, area.y)], theme.soft_ink, 0.15)
        elif striped:
            self.pen.rect(area, theme.panel, radius=1.5)
        rank, name, games, wins, chart, best, penalties = self._cells(area)
        self.text.line(line.player, name.inset(1, 0), flow.type(times, True), users=True)
        known = "–" if line.penalties is None else line.penalties
        for figure, cell in ((line.rank, rank), (line.games, games), (line.best, best)):
            self.text.line(str(figure), cell, flow.type(times, False, "right"))
        self.text.line(str(line.wins), wins, flow.type(times, True, "right"))
        self.text.line(str(known), penalties, flow.type(times, False, "right"))

        style = flow.type(times)
        label_width = self.text.width("−000.0", style)
        length = max(line.average / top * (chart.width - label_width), 0.6)
        bar, label = chart.inset(0, area.height * 0.24).split_x(length, 1.5)
        palette = theme.rows["yellow" if leads else "blue"]
        fill = theme.ink if leads and palette.band == WHITE else palette.band
        self.pen.rect(bar, fill, palette.outline, 0.3, 1)
        self.text.line(self.say.format_field(line.average, "decimal"), label, style)
