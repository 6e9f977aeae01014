"""A league table over many games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import same_player


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's line. `penalties` is None if none of their sheets shows any count."""

    rank: int
    player: str
    games: int
    wins: int
    average: float
    best: int
    penalties: int | None


@dataclass(frozen=True, slots=True)
class League:
    """The games whose totals compare: one edition under one rule set."""

    edition: str
    rules: Rules
    games: int
    players: tuple[Standing, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    leagues: tuple[League, ...]  # the most played first
    counted: tuple[GameResult, ...]
    left_out: tuple[tuple[GameResult, tuple[Finding, ...]], ...]  # with the reasons
    unnamed: int  # sheets that count for nobody

    @property
    def warnings(self) -> list[Finding]:
        """On games that count all the same."""
        return [finding for result in self.counted for finding in result.all_findings]

    @property
    def wins(self) -> list[tuple[str, int, int]]:
        """Player, games and wins over all editions, since wins compare where totals do not."""
        totals: dict[str, tuple[int, int]] = {}
        for line in (line for league in self.leagues for line in league.players):
            games, wins = totals.get(line.player, (0, 0))
            totals[line.player] = games + line.games, wins + line.wins
        lines = [(player, games, wins) for player, (games, wins) in totals.items()]
        return sorted(lines, key=lambda line: (-line[2], line[1], line[0]))


class Played(NamedTuple):
    """What standings need to know of one sheet."""

    player: str | None
    total: int
    won: bool
    penalties: int | None
    league: tuple[str, Rules]


def reasons_to_leave_out(result: GameResult) -> tuple[Finding, ...]:
    # A name twice at one table cannot be credited to anyone with certainty.
    return tuple(f for f in result.all_findings if f.severity == "error" or f.code == "same-name")


def played_in(result: GameResult) -> tuple[Played, ...]:
    """A shared win is a win for each."""
    best = max(sheet.total for sheet in result.sheets) if result.sheets[1:] else None
    return tuple(
        Played(
            scored.sheet.player,
            scored.total,
            scored.total == best,
            scored.sheet.penalties,
            (scored.sheet.edition.scores_as, result.game.rules),
        )
        for scored in result.sheets
    )


@dataclass(slots=True)
class _Sums:
    games: int = 0
    wins: int = 0
    total: int = 0
    best: int | None = None
    penalties: int | None = None

    def add(self, played: Played) -> None:
        self.games += 1
        self.wins += played.won
        self.total += played.total
        self.best = played.total if self.best is None else max(self.best, played.total)
        if played.penalties is not None:
            self.penalties = (self.penalties or 0) + played.penalties

    @property
    def merit(self) -> tuple[int, float]:
        return self.wins, self.total / self.games


class Ledger:
    """Standings that are added up a game at a time."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._sums: dict[tuple[str, Rules], dict[str, _Sums]] = {}
        self._games = Counter[tuple[str, Rules]]()

    def add(self, game: Sequence[Played]) -> None:
        for played in game:
            if name := played.player:
                key = same_player(name)
                # The first spelling stands, unless a later one has its capital.
                if key not in self._names or (self._names[key].islower() and not name.islower()):
                    self._names[key] = name
                self._sums.setdefault(played.league, {}).setdefault(key, _Sums()).add(played)
        self._games.update({played.league for played in game if played.player})

    def leagues(self) -> tuple[League, ...]:
        """The most played first."""
        return tuple(
            League(*league, self._games[league], tuple(self._ranked(self._sums[league])))
            for league in sorted(self._sums, key=lambda league: -self._games[league])
        )

    def _ranked(self, players: dict[str, _Sums]) -> Iterator[Standing]:
        ranks: dict[tuple[int, float], int] = {}
        order = sorted(players, key=lambda key: (*(-n for n in players[key].merit), key))
        for place, key in enumerate(order, 1):
            sums = players[key]
            rank = ranks.setdefault(sums.merit, place)
            yield Standing(
                rank, self._names[key], sums.games, *sums.merit, sums.best or 0, sums.penalties
            )


def standings(results: Iterable[GameResult]) -> Standings:
    """Players ranked by wins, then by average. A shared win is a win for each."""
    ledger, counted, left_out = Ledger(), [], []
    for result in results:
        if reasons := reasons_to_leave_out(result):
            left_out.append((result, reasons))
        else:
            counted.append(result)
            ledger.add(played_in(result))
    unnamed = sum(not sheet.player for result in counted for sheet in result.game.sheets)
    return Standings(ledger.leagues(), tuple(counted), tuple(left_out), unnamed)
