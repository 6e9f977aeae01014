"""A league table over many games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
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


class _Played(NamedTuple):
    game: int
    sheet: SheetResult
    won: bool


def standings(results: Iterable[GameResult]) -> Standings:
    """Players ranked by wins, then by average. A shared win is a win for each."""
    names: dict[str, str] = {}
    leagues: dict[tuple[str, Rules], dict[str, list[_Played]]] = {}
    counted, left_out, unnamed = [], [], 0
    for number, result in enumerate(results):
        # A name twice at one table cannot be credited to anyone with certainty.
        reasons = [f for f in result.all_findings if f.severity == "error" or f.code == "same-name"]
        if reasons:
            left_out.append((result, tuple(reasons)))
            continue
        counted.append(result)
        best = max(sheet.total for sheet in result.sheets) if result.sheets[1:] else None
        for sheet in result.sheets:
            if not (name := sheet.sheet.player):
                unnamed += 1
                continue
            key = same_player(name)
            # The first spelling stands, unless a later one has its capital.
            if key not in names or (names[key].islower() and not name.islower()):
                names[key] = name
            league = leagues.setdefault((sheet.sheet.edition.scores_as, result.game.rules), {})
            league.setdefault(key, []).append(_Played(number, sheet, sheet.total == best))
    tables = [_league(*kind, players, names) for kind, players in leagues.items()]
    tables.sort(key=lambda league: -league.games)
    return Standings(tuple(tables), tuple(counted), tuple(left_out), unnamed)


def _league(
    edition: str, rules: Rules, players: dict[str, list[_Played]], names: dict[str, str]
) -> League:
    ranks: dict[tuple[int, float], int] = {}
    lines = []
    merits = {key: _merit(played) for key, played in players.items()}
    order = sorted(players, key=lambda key: (-merits[key][0], -merits[key][1], key))
    for place, key in enumerate(order, 1):
        sheets = [played.sheet for played in players[key]]
        known = [sheet.sheet.penalties for sheet in sheets if sheet.sheet.penalties is not None]
        rank, best = ranks.setdefault(merits[key], place), max(sheet.total for sheet in sheets)
        penalties = sum(known) if known else None
        lines.append(Standing(rank, names[key], len(sheets), *merits[key], best, penalties))
    games = {played.game for sheets in players.values() for played in sheets}
    return League(edition, rules, len(games), tuple(lines))


def _merit(games: Sequence[_Played]) -> tuple[int, float]:
    return sum(game.won for game in games), sum(game.sheet.total for game in games) / len(games)
