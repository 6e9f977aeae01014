"""Standings on one page, with a chart, for the club's wall."""

from collections.abc import Iterator, Sequence
from functools import partial

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import WHITE
from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.evenings import Round, evenings_in, rounds_in
from qwixx_tools.league.records import book_records
from qwixx_tools.league.standings import ORDERS, League, Standings
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.flow import HEADING, Bar, Card, Cell, Column, Flow
from qwixx_tools.pdf.typesetter import Type
from qwixx_tools.reports.standings_remarks import game_label
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.words.doubts import IN_DOUBT
from qwixx_tools.words.locales import Locale
from qwixx_tools.words.standings import day_labels, days_text, figure_text, ranking_text

_TALLEST_LINE = 17.0
_ROOMY = 28  # lines, up to which the headings are large
_GAMES_FOR_RECORDS = 5
_PLAYERS_BESIDE_RECORDS = 24
_WIDTHS = {"games": 1.5, "average": 1.8, "penalties": 1.9}


def draw_standings(
    standings: Standings, unread: Sequence[str], title: str | None, paper: Paper, look: Look
) -> Document:
    """`unread` names what was refused, and so is left out as well."""
    document = Document(title or look.say("standings.document"), look)
    with _Poster(document, paper, standings) as poster:
        poster.draw(title, unread)
    return document


def _share(room: float, heading: float, leagues: Sequence[League]) -> list[int]:
    """How many players of each league fit, measured in lines. Each shows its leaders first."""
    shown = [0] * len(leagues)
    for place in range(int(room)):
        for index, league in enumerate(leagues):
            cost = 1 if place else 2 + heading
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
        self.standings = standings
        self.remarks = [ranking_text(standings.ranking, self.say)]  # for the foot of the page

    def draw(self, title: str | None, unread: Sequence[str]) -> None:
        leagues = self.standings.leagues
        self._heading(title)
        self._cautions(unread)
        tables, records = [self._columns(league) for league in leagues], self._records()
        style = self.soft_type(0.9)
        foot = self.text.height(self._foot(), self.body.width, style) + self.size * 0.9
        room = self.room - foot - 3 - (self.size * 3 + 3 if records else 0)
        times = 1 if sum(len(league.lines) + 3 for league in leagues) > _ROOMY else 1.5
        lowest, heading = self.size * 0.48, self.size * times * HEADING
        shown = _share(room / lowest, heading / lowest, leagues)
        counts = [count + 1 for count in shown if count]  # with the labels
        height = min((room - heading * len(counts)) / max(sum(counts), 1), _TALLEST_LINE)
        for league, columns, count in zip(leagues, tables, shown, strict=True):
            if count:
                self.heading(pad_label(league.edition, league.rules, self.say), times=times)
                self.table([one._replace(cells=one.cells[:count]) for one in columns], height)
        if records:
            self.figures(records)
        if hidden := sum(len(league.lines) for league in leagues) - sum(shown):
            self.remarks.append(self.say("standings.more", count=hidden))
        self.text.paragraph(self._foot(), self.take(foot, 2.9), style)

    def _foot(self) -> str:
        return " ".join(dict.fromkeys(self.remarks))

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
        self.title(title or self.say("standings.document"), users=bool(title))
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

    def _columns(self, league: League) -> list[Column]:
        say, by, lines = self.say, self.standings.ranking.by, league.lines

        def column(key: str) -> Column:
            figures = [figure_text(line, key, say) for line in lines]
            label, width = say(f"standings.{key}"), _WIDTHS.get(key, 1.4)
            return Column(label, width, figures, bold=key == "final")

        games = self._rounds(league) or self._evenings(league)
        keys: list[str] = [key for key in dict.fromkeys((*ORDERS[by], "wins")) if key != by]
        if games:
            keys = keys[:1]
        else:
            keys = [*keys[:1], "best"] if self.large else [*keys, "best", "penalties"]
        if league.has_final:
            keys.append("final")
            self.remarks.append(say("standings.final_decides"))
        bars = [Bar(getattr(one, by) or 0, figure_text(one, by, say), one.rank) for one in lines]
        top = 100 if by == "places" else 1
        return [
            Column("", 0.7, [figure_text(line, "rank", say) for line in lines]),
            Column(say("standings.player"), 4.4, [line.player for line in lines], "left"),
            *(games or [column("games")]),
            self.bars(say(f"standings.{by}"), 3.5 if self.large else 4.5, bars, top),
            *map(column, keys),
        ]

    def _rounds(self, league: League) -> list[Column]:
        """Each game of a short event."""
        if not (rounds := rounds_in(self.standings.regular, league, 4 if self.large else 6)):
            return []
        self.remarks.append(self.say("standings.won"))
        labels = _round_labels(rounds, not self.standings.left_out, self.say)
        results = zip(*(self._results(line.player, rounds) for line in league.lines), strict=True)
        return [
            Column(label, 1.5, cells, "center")
            for label, cells in zip(labels, results, strict=True)
        ]

    def _results(self, player: str, rounds: Sequence[Round]) -> Iterator[Cell]:
        """A win is ringed, and a game that does not count is in brackets."""
        games = [one.played.get(same_player(player)) for one in rounds]
        counted = self.standings.ranking.counted_of([played for played in games if played])
        for played in games:
            total = self.say.format_field(played.total, "signed") if played else "–"
            if played and not any(played is one for one in counted):
                yield f"({total})"
            else:
                yield partial(self._ringed, total) if played and played.won else total

    def _ringed(self, total: str, area: Rect, style: Type) -> None:
        size = min(area.width, style.size * 0.9), min(area.height - 0.6, style.size * 0.55)
        self.pen.circle(Rect.around(*area.center, *size), WHITE, self.theme.ink, 0.3)
        self.text.line(total, area.inset(1, 0), style._replace(bold=True))

    def _evenings(self, league: League) -> list[Column]:
        """The wins on each evening of a season."""
        evenings = evenings_in(self.standings.regular, league)
        if not 1 < len(evenings) <= (4 if self.large else 10):
            return []
        self.remarks.append(self.say("standings.by_evening"))
        columns, labels = [], day_labels([one.date for one in evenings], self.say)
        for label, evening in zip(labels, evenings, strict=True):
            wins = (evening.wins_of(line.player) for line in league.lines)
            cells = ["–" if count is None else str(count) for count in wins]
            columns.append(Column(label, 1.35, cells, "center"))
        return columns
