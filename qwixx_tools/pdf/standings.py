"""Standings on one page, with a chart, for the club's wall."""

from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.evenings import Evening, Round, evenings_in, rounds_in
from qwixx_tools.league.records import book_records
from qwixx_tools.league.standings import ORDERS, League, Played, Standing, Standings
from qwixx_tools.pdf.cards import Card, cards_height, draw_cards
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.typesetter import Align, Type
from qwixx_tools.reports.standings_remarks import game_label
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.words.doubts import IN_DOUBT
from qwixx_tools.words.locales import Locale
from qwixx_tools.words.standings import day_labels, days_text, ranking_text

_TALLEST_LINE = 19.0
_HEADING_LINES = 2.4  # a league's heading and column labels, in lines
_CARD_GAP = 6.0
_GAMES_FOR_RECORDS = 5
_PLAYERS_BESIDE_RECORDS = 24
_WIDTHS = {"rank": 0.6, "player": 3.4, "games": 1.5, "wins": 1.4, "average": 1.8, "best": 1.4}
_WIDTHS |= {"penalties": 1.9, "chart": 5, "round": 1.35, "evening": 1.35, "final": 1.4}
_INDENTS = {"player": 1.5, "chart": 4}  # of the columns that start at the left


class _Column(NamedTuple):
    key: str
    label: str
    games: Round | Evening | None = None


def draw_standings(
    standings: Standings, unread: Sequence[str], title: str | None, paper: Paper, look: Look
) -> Document:
    """`unread` names what was refused, and so is left out as well."""
    document = Document(title or look.say("standings.document"), look)
    with _Poster(document, paper, standings) as poster:
        poster.draw(title, unread)
    return document


def _share(lines: int, leagues: Sequence[League]) -> list[int]:
    """How many players of each league fit on the page. Every league shows its leaders first."""
    shown = [0] * len(leagues)
    room = float(lines)
    for place in range(lines):
        for index, league in enumerate(leagues[:lines]):
            cost = 1 if place else 1 + _HEADING_LINES
            if shown[index] == place < len(league.lines) and cost <= room:
                shown[index] += 1
                room -= cost
    return shown


def _round_labels(rounds: Sequence[Round], can_count: bool, say: Locale) -> list[str]:
    """Where a game is left out, counting would give the later ones the wrong numbers."""
    numbers, dates = [one.number for one in rounds], [one.date for one in rounds if one.date]
    if len(set(numbers) - {None}) < len(rounds) == len(set(dates)):
        return day_labels(dates, say)
    if None not in numbers:
        return [say("sheet.game", number=number) for number in numbers]
    return [say("sheet.game", number=n if can_count else "") for n in range(1, len(rounds) + 1)]


def _in_doubt(result: GameResult) -> list[str]:
    """The game itself, or the tables without a result that it speaks of."""
    empty = [doubt.values for doubt in result.game.doubts if doubt.code == "missing-table"]
    labels = ["game {game}, table {table}".format_map(table) for table in empty]
    has_own = sum(finding.code in IN_DOUBT for finding in result.all_findings) > len(empty)
    return [game_label(result), *labels] if has_own else labels


class _Poster(Flow):
    def __init__(self, document: Document, paper: Paper, standings: Standings) -> None:
        super().__init__(document, paper)
        self.standings, self.by = standings, standings.ranking.by

    def draw(self, title: str | None, unread: Sequence[str]) -> None:
        leagues = self.standings.leagues
        self._heading(title)
        self._cautions(unread)
        style = self.soft_type(0.9)
        columns = [self._columns(league) for league in leagues]
        keys = {column.key for own in columns for column in own}
        legends = {"round": "won", "evening": "by_evening", "final": "final_decides"}
        remarks = [ranking_text(self.standings.ranking, self.say)]
        remarks += (self.say(f"standings.{text}") for key, text in legends.items() if key in keys)
        foot = self.text.height(" ".join(remarks), self.body.width, style) + self.size * 0.9
        records = self._records()
        room = self.room - foot - 3 - (cards_height(self) + _CARD_GAP if records else 0)
        shown = _share(int(room / (self.size * 0.5)), leagues)
        lines = sum(count + _HEADING_LINES for count in shown if count)
        height = min(room / max(lines, 1), _TALLEST_LINE)
        for league, own, count in zip(leagues, columns, shown, strict=True):
            if count:
                self._league(league, own, count, height)
        if records:
            draw_cards(self, records, _CARD_GAP)
        if hidden := sum(len(league.lines) for league in leagues) - sum(shown):
            remarks.append(self.say("standings.more", count=hidden))
        self.text.paragraph(" ".join(remarks), self.take(foot, 2.9), style)

    def _records(self) -> list[Card]:
        """Of the most played edition, unless the page is needed for the players."""
        leagues, say = self.standings.leagues, self.say
        if not leagues or leagues[0].games < _GAMES_FOR_RECORDS:
            return []
        if sum(len(league.lines) for league in leagues) > _PLAYERS_BESIDE_RECORDS:
            return []
        return [
            Card(
                say(f"standings.{record.kind}"),
                say.format_field(record.figure, "signed"),
                f"{record.player} · {say.date(record.date)}" if record.date else record.player,
            )
            for record in book_records(self.standings, leagues[0])
        ]

    def _heading(self, title: str | None) -> None:
        counted = [r for r in self.standings.regular if any(s.player for s in r.game.sheets)]
        self.heading(title or self.say("standings.document"), users=bool(title))
        details = [self.say("standings.games_counted", count=len(counted))]
        if dates := sorted({r.game.date for r in counted if r.game.date}):
            details.append(days_text(dates[0], dates[-1], self.say))
        self.paragraph(" · ".join(details), self.soft_type(1.2))
        if champions := self.standings.champions:
            banner, palette = self.take(self.size * 1.6, 3), self.theme.rows["yellow"]
            self.pen.rect(banner, palette.band, palette.outline, 0.3, 3)
            style = self.type(2.2, True, "center", palette.label)
            words = self.say("standings.champion", names=champions)
            self.text.line(words, banner.inset(4, 0), style, users=True)

    def _cautions(self, unread: Sequence[str]) -> None:
        """Above the table, as they may change it."""
        standings, palette = self.standings, self.theme.rows["red"]
        left_out = [game_label(result) for result, _ in standings.left_out] + [*unread]
        in_doubt = [
            str(clash.values.get("other") or self.say("sheet.game", number=clash.values["game"]))
            for clash in standings.clashes
        ]
        in_doubt += (label for result in standings.counted for label in _in_doubt(result))
        in_doubt += (game_label(again) for _, again in repeated_games(standings.counted))
        unnamed = [game_label(r) for r in standings.counted for s in r.game.sheets if not s.player]
        in_doubt = list(dict.fromkeys(in_doubt))
        cautions = {"left_out": left_out, "unnamed": unnamed, "in_doubt": in_doubt}
        for key, games in cautions.items():
            if games:
                names = "; ".join(game[-40:] for game in games[:4])
                if len(games) > 4:
                    names += "; …"
                words = self.say(f"standings.{key}", games=f"{len(games)} ({names})")
                style = self.type(1.25, True, color=palette.digit)
                box = self.take(self.text.height(words, self.body.width - 8, style) + 5, 3)
                self.pen.rect(box, None, palette.outline, 0.8, 2)
                self.text.paragraph(words, box.inset(4, 2.4), style, middle=True)

    def _columns(self, league: League) -> list[_Column]:
        def figure(key: str) -> _Column:
            return _Column(key, self.say(f"standings.{key}"))

        games, keys = self._game_columns(league), dict.fromkeys((*ORDERS[self.by], "wins"))
        others: list[str] = [key for key in keys if key != self.by]
        if games:
            others = others[:1]
        else:
            others = [*others[:1], "best"] if self.large else [*others[:2], "best", "penalties"]
        if league.has_final:
            others.append("final")
        chart = _Column("chart", self.say(f"standings.{self.by}"))
        middle = games or [figure("games")]
        return [_Column("rank", ""), figure("player"), *middle, chart, *map(figure, others)]

    def _game_columns(self, league: League) -> list[_Column]:
        """Each game of a short event, or else each evening of a season."""
        standings = self.standings
        if rounds := rounds_in(standings.regular, league, 4 if self.large else 6):
            labels = _round_labels(rounds, not standings.left_out, self.say)
            return [_Column("round", *pair) for pair in zip(labels, rounds, strict=True)]
        evenings = evenings_in(standings.regular, (league.edition, league.rules))
        if not 1 < len(evenings) <= (4 if self.large else 10):
            return []
        labels = day_labels([one.date for one in evenings], self.say)
        return [_Column("evening", *pair) for pair in zip(labels, evenings, strict=True)]

    def _league(self, league: League, columns: list[_Column], count: int, height: float) -> None:
        rounds = [one.games for one in columns if isinstance(one.games, Round)]
        has_games = any(column.games for column in columns)
        times = min(height / self.size * 1.7, 1.35 if has_games else 1.55)
        heading = self.take(height * (_HEADING_LINES - 1.1), height * 0.3)
        label = pad_label(league.edition, league.rules, self.say)
        self.text.line(label, heading.moved(0, height * 0.15), self.type(times * 1.1, True))
        small = self.soft_type(min(times, 0.95))
        for (key, label, games), cell in self._cells(self.take(height * 0.8), columns):
            align: Align = "center" if games else "left" if key in _INDENTS else "right"
            style = small._replace(align=align, bold=key == "chart")
            self.text.line(label, cell, style)
        players = league.lines[:count]
        top = 100 if self.by == "places" else max(1, *(getattr(line, self.by) for line in players))
        for index, line in enumerate(players):
            self.stripe(area := self.take(height), index)
            own = (one.played.get(same_player(line.player)) for one in rounds)
            counted = self.standings.ranking.counted_of([played for played in own if played])
            in_a_game = self.type(times * 0.9, False, "center")
            for (key, _, games), cell in self._cells(area, columns):
                if key == "player":
                    self.text.line(line.player, cell, self.type(times, True), users=True)
                elif key == "chart":
                    self._bar(line, cell, self.type(times, True), top)
                elif isinstance(games, Round):
                    played = games.played.get(same_player(line.player))
                    self._result(played, any(played is one for one in counted), cell, in_a_game)
                elif games:
                    wins = games.wins_of(line.player)
                    self.text.line("–" if wins is None else str(wins), cell, in_a_game)
                else:
                    style = self.type(times, key == "final", "right")
                    self.text.line(self._figure(line, key), cell, style)

    def _cells(self, area: Rect, columns: Sequence[_Column]) -> list[tuple[_Column, Rect]]:
        widths = _WIDTHS | {"chart": 3.5} if self.large else _WIDTHS
        cells = area.inset(2, 0).columns([widths[column.key] for column in columns], 1.5)
        return [
            (column, cell.split_x(_INDENTS.get(column.key, 0))[1])
            for column, cell in zip(columns, cells, strict=True)
        ]

    def _figure(self, line: Standing, key: str) -> str:
        if (figure := getattr(line, key)) is None:
            return "" if key == "final" else "–"
        kind = "decimal" if isinstance(figure, float) else "signed"
        text = self.say.format_field(figure, kind)
        return f"{text}%" if key == "places" else text

    def _result(self, played: Played | None, counts: bool, area: Rect, style: Type) -> None:
        if played and not counts:
            self.text.line(f"({self.say.format_field(played.total, 'signed')})", area, style)
            return
        if played and played.won:
            size = min(area.width, style.size * 0.9), min(area.height - 0.6, style.size * 0.55)
            self.pen.circle(Rect.around(*area.center, *size), WHITE, self.theme.ink, 0.3)
        figure = self.say.format_field(played.total, "signed") if played else "–"
        self.text.line(figure, area, style._replace(bold=bool(played and played.won)))

    def _bar(self, line: Standing, area: Rect, style: Type, top: float) -> None:
        theme, leads = self.theme, line.rank == 1
        widest_figure = "000.0%" if self.by == "places" else "−000.0"
        room = area.width - self.text.width(widest_figure, style) - 1.5
        length = max((getattr(line, self.by) or 0) / top * room, 0.6)
        bar, label = area.inset(0, area.height * 0.24).split_x(length, 1.5)
        palette = theme.rows["yellow" if leads else "blue"]
        fill = theme.ink if leads and palette.band == WHITE else palette.band
        self.pen.rect(bar, fill if line.rank else WHITE, palette.outline, 0.3, 1)
        self.text.line(self._figure(line, self.by), label, style)
