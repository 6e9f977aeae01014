"""A league table over many games."""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import Literal, NamedTuple

from qwixx_tools.league.doubles import put_together
from qwixx_tools.league.rounds import at_two_tables, is_one_event, misnumbered_rounds
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player

Figure = Literal["wins", "average", "total", "places"]
LeagueKey = tuple[str, Rules]  # an edition and a rule set

# What each ranks by, and what then breaks a tie.
ORDERS: dict[Figure, tuple[Figure, ...]] = {
    "wins": ("wins", "average"),
    "average": ("average", "wins"),
    "total": ("total", "wins", "average"),
    "places": ("places", "average"),
}


class Period(NamedTuple):
    """The days that count, both ends included. With neither, it is all time."""

    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def of_year(cls, year: int) -> "Period":
        return cls(datetime.date(year, 1, 1), datetime.date(year, 12, 31))

    def holds(self, date: datetime.date | None) -> bool:
        if date is None:
            return self == Period()
        return (self.since or date) <= date <= (self.until or date)


class Played(NamedTuple):
    """What standings need to know of one sheet."""

    player: str | None
    total: int
    won: bool
    penalties: int | None
    league: LeagueKey
    beaten: float | None  # the share of the others at the table, where a tie is half


@dataclass(frozen=True)
class Ranking:
    by: Figure = "wins"
    min_games: int = 1
    best: int | None = None  # only so many of each player's games count

    def counted_of(self, played: Sequence[Played]) -> list[Played]:
        def merit(one: Played) -> list[float]:
            beaten = -1 if one.beaten is None else one.beaten
            figures = {"wins": one.won, "average": one.total, "total": one.total, "places": beaten}
            return [figures[figure] for figure in ORDERS[self.by]]

        return nlargest(self.best or len(played), played, merit)

    def __post_init__(self) -> None:
        for option, count, least in (("min-games", self.min_games, 0), ("best", self.best, 1)):
            if count is not None and count < least:
                raise InputError(Problem("at_least_one", option=option, given=count))


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's line. `penalties` is None if none of their sheets shows any count."""

    rank: int | None  # None with too few games
    player: str
    games: int
    wins: int
    average: float
    best: int
    penalties: int | None
    total: int
    places: float | None  # the percentage of their tables that they beat; None if always alone
    final: int | None = None  # their total in the final that decided the top places


@dataclass(frozen=True, slots=True)
class League:
    """The games whose totals compare: one edition under one rule set."""

    edition: str
    rules: Rules
    games: int
    lines: tuple[Standing, ...]  # last come those with too few games for a rank

    @property
    def key(self) -> LeagueKey:
        return self.edition, self.rules

    @property
    def players(self) -> tuple[Standing, ...]:
        return tuple(line for line in self.lines if line.rank)

    @property
    def has_final(self) -> bool:
        return any(line.final is not None for line in self.players)


@dataclass(frozen=True, slots=True)
class Standings:
    leagues: tuple[League, ...]  # the most played first
    counted: tuple[GameResult, ...]
    regular: tuple[GameResult, ...]  # those of them that the figures come from
    left_out: tuple[tuple[GameResult, tuple[Finding, ...]], ...]  # with the reasons
    unnamed: int  # sheets that count for nobody
    ranking: Ranking
    overall: tuple[Standing, ...]  # over all editions, as places compare where totals do not
    clashes: tuple[Finding, ...]
    joined: tuple[GameResult, ...]  # from several scans of one table
    finals: tuple[GameResult, ...]  # among the counted, but in nobody's figures
    period: Period

    @property
    def champions(self) -> list[str]:
        """Of the last final."""
        return self.finals[-1].winners if self.finals else []

    @property
    def warnings(self) -> list[Finding]:
        """On games that count all the same."""
        return [*self.clashes, *(f for result in self.counted for f in result.all_findings)]

    @property
    def wins(self) -> list[tuple[str, int, int]]:
        """Player, games and wins over all editions, since wins compare where totals do not."""
        totals: dict[str, tuple[int, int]] = {}
        for line in (line for league in self.leagues for line in league.lines):
            games, wins = totals.get(line.player, (0, 0))
            totals[line.player] = games + line.games, wins + line.wins
        lines = [(player, games, wins) for player, (games, wins) in totals.items()]
        return sorted(lines, key=lambda line: (-line[2], line[1], line[0]))


def reasons_to_leave_out(result: GameResult) -> tuple[Finding, ...]:
    # A name twice at one table cannot be credited to anyone with certainty.
    return tuple(f for f in result.all_findings if f.severity == "error" or f.code == "same-name")


def played_in(result: GameResult) -> list[Played]:
    """A shared win is a win for each."""
    totals = sorted(sheet.total for sheet in result.sheets)
    opponents, played = len(totals) - 1, []
    for scored in result.sheets:
        sheet, total = scored.sheet, scored.total
        behind = bisect_left(totals, total)
        level = bisect_right(totals, total) - behind - 1
        beaten = (behind + level / 2) / opponents if opponents else None
        won = opponents > 0 and total == totals[-1]
        league = sheet.edition.scores_as, result.game.rules
        played.append(Played(sheet.player, total, won, sheet.penalties, league, beaten))
    return played


def _standing(player: str, games: Counter[Played], ranking: Ranking) -> Standing:
    """Not yet ranked."""
    counted = Counter(ranking.counted_of([*games.elements()])) if ranking.best else games
    total = sum(played.total for played in counted.elements())
    penalties = [n * one.penalties for one, n in games.items() if one.penalties is not None]
    contests = sum(one.beaten is not None for one in counted.elements())
    beaten = sum(one.beaten or 0 for one in counted.elements())
    return Standing(
        rank=None,
        player=player,
        games=games.total(),
        wins=sum(played.won for played in counted.elements()),
        average=total / counted.total(),
        best=max(played.total for played in games),
        penalties=sum(penalties) if penalties else None,
        total=total,
        # Rounded, so that equal shares tie in whatever order they were added.
        places=round(100 * beaten / contests, 8) if contests else None,
    )


def _ranked(lines: Iterable[Standing], ranking: Ranking) -> tuple[Standing, ...]:
    """Those with enough games, and then the others."""

    def merit(line: Standing) -> tuple[float, ...]:
        figures = (getattr(line, figure) for figure in ORDERS[ranking.by])
        return tuple(1 if figure is None else -figure for figure in figures)

    ranks: dict[tuple[float, ...], int] = {}
    ranked, others = list[Standing](), []
    for line in sorted(lines, key=merit):
        if line.games < ranking.min_games:
            others.append(line)
        else:
            ranked.append(replace(line, rank=ranks.setdefault(merit(line), len(ranked) + 1)))
    return *ranked, *others


class Ledger:
    """Adds up games. Equal outcomes are only counted, so a million take no more room than few."""

    def __init__(self, results: Iterable[GameResult] = ()) -> None:
        self._sheets = defaultdict[str, Counter[Played]](Counter)  # by `same_player`
        self._games = Counter[LeagueKey]()
        for result in results:
            self.add(result)

    def add(self, result: GameResult) -> None:
        game = [played for played in played_in(result) if played.player]
        for played in game:
            self._sheets[same_player(played.player or "")][played] += 1
        self._games.update({played.league: 1 for played in game})

    def leagues(self, ranking: Ranking) -> Iterator[League]:
        """The most played first."""
        for league, count in self._games.most_common():
            yield League(*league, count, self.overall(ranking, league))

    def overall(self, ranking: Ranking, only: LeagueKey | None = None) -> tuple[Standing, ...]:
        """One table of all editions and rule sets, or of `only` one."""
        lines = []
        for _, sheets in sorted(self._sheets.items()):
            # The first spelling stands, unless a later one has its capital.
            name = min((played.player or "" for played in sheets), key=str.islower)
            games = Counter({one: n for one, n in sheets.items() if only in (None, one.league)})
            if games:
                lines.append(_standing(name, games, ranking))
        return _ranked(lines, ranking)


def standings(
    results: Iterable[GameResult], ranking: Ranking | None = None, period: Period | None = None
) -> Standings:
    ranking, period, counted, left_out = ranking or Ranking(), period or Period(), [], []
    results, joined = put_together(one for one in results if period.holds(one.game.date))
    for result in results:
        if reasons := reasons_to_leave_out(result):
            left_out.append((result, reasons))
        else:
            counted.append(result)
    # A final on its own is just a game.
    regular = [result for result in counted if not result.game.is_final] or counted
    ledger = Ledger(regular)
    leagues = tuple(ledger.leagues(ranking))
    finals = [result for result in counted if result.game.is_final]
    if len(finals) == 1 == len(leagues) and is_one_event(regular):
        leagues = (_decided_by(finals[0], leagues[0]),)
    return Standings(
        leagues,
        tuple(counted),
        tuple(regular),
        tuple(left_out),
        unnamed=sum(not sheet.player for result in counted for sheet in result.game.sheets),
        ranking=ranking,
        overall=ledger.overall(ranking) if len(leagues) > 1 and ranking.by == "places" else (),
        clashes=(*at_two_tables(counted), *misnumbered_rounds(results)),
        joined=tuple(joined),
        finals=tuple(finals),
        period=period,
    )


def _decided_by(final: GameResult, league: League) -> League:
    """The finalists in the order of the final, and then the others as they stood."""
    others = {same_player(line.player): line for line in league.lines}
    lines = []
    for place, sheet in final.ranking:
        stand_in = Standing(None, sheet.name, 0, 0, 0.0, 0, None, 0, None)
        line = others.pop(same_player(sheet.name), stand_in)
        lines.append(replace(line, rank=place, final=sheet.total))
    places: dict[int, int] = {}
    for line in others.values():
        rank = line.rank and places.setdefault(line.rank, len(lines) + 1)
        lines.append(replace(line, rank=rank))
    return replace(league, lines=tuple(lines))
