"""Standings on one page, with a chart, for the club's wall."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.rounds import rounds_of
from qwixx_tools.league.standings import ORDERS, League, Played, Standing, Standings, played_in
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.typesetter import Align, Run, Type
from qwixx_tools.reports.standings_report import game_label, ranking_text
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.words.doubts import GAME_DOUBTS
from qwixx_tools.words.locales import Locale

_TALLEST_LINE = 19.0
_HEADING_LINES = 2.4  # a league's heading and column labels, in lines
_MOST_ROUNDS = 6  # that each get a column
_WIDTHS = {"rank": 0.6, "player": 3.4, "games": 1.5, "wins": 1.4, "average": 1.8, "best": 1.4}
_WIDTHS |= {"penalties": 1.9, "chart": 5, "round": 1.35}
_ALIGN: dict[str, Align] = {"player": "left", "chart": "left", "round": "center"}
_INDENTS = {"player": 1.5, "chart": 4}
_IN_DOUBT = ("missing-sheet", "unsure-boxes", *GAME_DOUBTS)


class _Round(NamedTuple):
    label: str
    played: dict[str, Played]  # by player


def draw_standings(
    standings: Standings, unread: Sequence[str], title: str | None, paper: Paper, look: Look
) -> Document:
    """`unread` names what was refused, and so is left out as well."""
    document = Document(title or look.say("standings.document"), look)
    with Flow(document, paper) as flow:
        _Poster(flow, standings, unread).draw(title)
    return document


def _share(lines: int, leagues: Sequence[League]) -> list[int]:
    """How many players of each league fit on the page. Every league shows its leaders first."""
    shown = [0] * len(leagues)
    room = float(lines)
    for place in range(lines):
        for index, league in enumerate(leagues[:lines]):
            cost = 1 if place else 1 + _HEADING_LINES
            if shown[index] == place < len(_lines(league)) and cost <= room:
                shown[index] += 1
                room -= cost
    return shown


def _lines(league: League) -> tuple[Standing, ...]:
    return *league.players, *league.unranked


def _rounds(standings: Standings, league: League, most: int, say: Locale) -> list[_Round]:
    """Of a short event, and none of a long one."""
    rounds = []
    for games in rounds_of(standings.counted):
        played = [
            one
            for result in games
            for one in played_in(result)
            if one.player and one.league == (league.edition, league.rules)
        ]
        by_player = {same_player(one.player or ""): one for one in played}
        if played:
            rounds.append((games[0].game, by_player))
        if len(by_player) < len(played) or len(rounds) > most:
            return []
    # Where a game is left out, counting would give the later ones the wrong numbers.
    numbers = [first.round for first, _ in rounds]
    dates = [f"{first.date:%m-%d}" if first.date else "" for first, _ in rounds]
    if len(set(numbers) - {None}) < len(rounds) == len(set(dates) - {""}):
        labels = dates
    elif None not in numbers:
        if len(set(numbers)) == len(rounds):
            rounds.sort(key=lambda one: one[0].round or 0)
        labels = [say("sheet.game", number=first.round) for first, _ in rounds]
    else:
        labels = [
            say("sheet.game", number="" if standings.left_out else n + 1)
            for n in range(len(rounds))
        ]
    return [_Round(label, played) for label, (_, played) in zip(labels, rounds, strict=True)]


def _in_doubt(result: GameResult) -> list[str]:
    """The game itself, or the tables without a result that it speaks of."""
    empty = [doubt.values for doubt in result.game.doubts if doubt.code == "missing-table"]
    labels = ["game {game}, table {table}".format_map(table) for table in empty]
    has_own = sum(finding.code in _IN_DOUBT for finding in result.all_findings) > len(empty)
    return [game_label(result), *labels] if has_own else labels


class _Poster:
    def __init__(self, flow: Flow, standings: Standings, unread: Sequence[str]) -> None:
        self.flow, self.theme, self.say = flow, flow.theme, flow.document.say
        self.pen, self.text = flow.document.pen, flow.document.text
        self.standings, self.unread, self.by = standings, unread, standings.ranking.by

    def draw(self, title: str | None) -> None:
        flow, leagues = self.flow, self.standings.leagues
        self._heading(title)
        self._cautions()
        style = flow.type(0.9)._replace(color=self.theme.soft_ink)
        remarks = [ranking_text(self.standings.ranking, self.say)]
        foot = self.text.height([Run(remarks[0])], flow.body.width, style) + flow.size * 0.9
        room = flow.room - foot - 3
        shown = _share(int(room / (flow.size * 0.5)), leagues)
        lines = sum(count + _HEADING_LINES for count in shown if count)
        height = min(room / max(lines, 1), _TALLEST_LINE)
        has_rings = False
        for league, count in zip(leagues, shown, strict=True):
            if count:
                rounds = _rounds(self.standings, league, _MOST_ROUNDS - 2 * flow.large, self.say)
                self._league(league, rounds, count, height)
                has_rings |= bool(rounds)

        remarks += [self.say("standings.won")] * has_rings
        if hidden := sum(len(_lines(league)) for league in leagues) - sum(shown):
            remarks.append(self.say("standings.more", count=hidden))
        self.text.paragraph([Run(" ".join(remarks))], flow.take(foot, 2.9), style)

    def _heading(self, title: str | None) -> None:
        flow = self.flow
        counted = [r for r in self.standings.counted if any(s.player for s in r.game.sheets)]
        flow.heading(title or self.say("standings.document"), users=bool(title))
        details = [self.say("standings.games_counted", count=len(counted))]
        if dates := sorted({r.game.date for r in counted if r.game.date}):
            details.append(" – ".join(dict.fromkeys((str(dates[0]), str(dates[-1])))))
        flow.paragraph(
            [Run(" · ".join(details))], flow.type(1.2)._replace(color=self.theme.soft_ink)
        )

    def _cautions(self) -> None:
        """Above the table, as they may change it."""
        flow, standings, palette = self.flow, self.standings, self.theme.rows["red"]
        left_out = [game_label(result) for result, _ in standings.left_out] + [*self.unread]
        in_doubt = [str(clash.values["other"]) for clash in standings.clashes]
        in_doubt += (label for result in standings.counted for label in _in_doubt(result))
        in_doubt += (game_label(again) for _, again in repeated_games(standings.counted))
        unnamed = [game_label(r) for r in standings.counted for s in r.game.sheets if not s.player]
        cautions = {
            "left_out": left_out,
            "unnamed": unnamed,
            "in_doubt": [*dict.fromkeys(in_doubt)],
        }
        for key, games in cautions.items():
            if games:
                names = "; ".join([*(game[-40:] for game in games[:4]), *["…"] * bool(games[4:])])
                words = [Run(self.say(f"standings.{key}", games=f"{len(games)} ({names})"), True)]
                style = flow.type(1.25)._replace(color=palette.digit)
                box = flow.take(self.text.height(words, flow.body.width - 8, style) + 5, 3)
                self.pen.rect(box, None, palette.outline, 0.8, 2)
                self.text.paragraph(words, box.inset(4, 2.4), style, middle=True)

    def _league(self, league: League, rounds: Sequence[_Round], count: int, height: float) -> None:
        flow, say = self.flow, self.say
        times = min(height / flow.size * 1.7, 1.55 - 0.2 * bool(rounds))
        heading = flow.take(height * (_HEADING_LINES - 1.1), height * 0.3)
        label = pad_label(league.edition, league.rules, say)
        self.text.line(label, heading.moved(0, height * 0.15), flow.type(times * 1.1, True))
        others = [key for key in dict.fromkeys((*ORDERS[self.by], "wins")) if key != self.by][
            : 1 if rounds or flow.large else 2
        ]
        columns = ["rank", "player", *(["round"] * len(rounds) or ["games"]), "chart", *others]
        columns += [] if rounds else ["best", "penalties"][: 2 - flow.large]
        small, labeled = (
            flow.type(min(times, 0.95))._replace(color=self.theme.soft_ink),
            iter(rounds),
        )
        for key, cell in self._cells(flow.take(height * 0.8), columns)[1:]:
            name = self.by if key == "chart" else key
            label = next(labeled).label if key == "round" else say(f"standings.{name}")
            self.text.line(
                label, cell, small._replace(align=_ALIGN.get(key, "right"), bold=key == "chart")
            )
        players = _lines(league)[:count]
        top = 100 if self.by == "places" else max(1, *(getattr(line, self.by) for line in players))
        for index, line in enumerate(players):
            flow.stripe(area := flow.take(height), index)
            games = [one.played.get(same_player(line.player)) for one in rounds]
            counted = self.standings.ranking.counted_of([played for played in games if played])
            results = ((played, any(played is one for one in counted)) for played in games)
            for key, cell in self._cells(area, columns):
                if key == "player":
                    self.text.line(line.player, cell, flow.type(times, True), users=True)
                elif key == "chart":
                    self._bar(line, cell, flow.type(times, True), top)
                elif key == "round":
                    self._result(*next(results), cell, flow.type(times * 0.9, False, "center"))
                else:
                    self.text.line(self._figure(line, key), cell, flow.type(times, False, "right"))

    def _cells(self, area: Rect, columns: Sequence[str]) -> list[tuple[str, Rect]]:
        widths = [
            _WIDTHS[key] * (0.7 if key == "chart" and self.flow.large else 1) for key in columns
        ]
        cells = zip(columns, area.inset(2, 0).columns(widths, 1.5), strict=True)
        return [(key, cell.split_x(_INDENTS.get(key, 0))[1]) for key, cell in cells]

    def _figure(self, line: Standing, key: str) -> str:
        if (figure := getattr(line, key)) is None:
            return "–"
        kind = "decimal" if isinstance(figure, float) else "signed"
        return self.say.format_field(figure, kind) + "%" * (key == "places")

    def _result(self, played: Played | None, counts: bool, area: Rect, style: Type) -> None:
        if played and not counts:
            self.text.line(f"({self.say.format_field(played.total, 'signed')})", area, style)
            return
        if played and played.won:
            ring = Rect.around(
                *area.center,
                min(area.width, style.size * 0.9),
                min(area.height - 0.6, style.size * 0.55),
            )
            self.pen.circle(ring, WHITE, self.theme.ink, 0.3)
        figure = self.say.format_field(played.total, "signed") if played else "–"
        self.text.line(figure, area, style._replace(bold=bool(played and played.won)))

    def _bar(self, line: Standing, area: Rect, style: Type, top: float) -> None:
        theme, leads = self.theme, line.rank == 1
        room = (
            area.width - self.text.width("000.0%" if self.by == "places" else "−000.0", style) - 1.5
        )
        length = max((getattr(line, self.by) or 0) / top * room, 0.6)
        bar, label = area.inset(0, area.height * 0.24).split_x(length, 1.5)
        palette = theme.rows["yellow" if leads else "blue"]
        fill = theme.ink if leads and palette.band == WHITE else palette.band
        self.pen.rect(bar, fill if line.rank else WHITE, palette.outline, 0.3, 1)
        self.text.line(self._figure(line, self.by), label, style)
