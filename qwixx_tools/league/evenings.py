"""Games side by side, for a column each: an evening's, an event's rounds, a season's evenings."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qwixx_tools.league.rounds import rounds_of
from qwixx_tools.league.standings import League, Played, played_in, reasons_to_leave_out
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player


@dataclass
class EveningLine:
    player: str
    games: list[Played | None]  # None where they did not count
    rank: int = 0

    @property
    def wins(self) -> int:
        return sum(played.won for played in self.games if played)

    @property
    def total(self) -> int:
        return sum(played.total for played in self.games if played)


def evening_table(results: Sequence[GameResult]) -> list[EveningLine]:
    """By wins, and then by the sum of the totals."""
    by_player: dict[str, EveningLine] = {}
    for number, result in enumerate(results):
        for played in () if reasons_to_leave_out(result) else played_in(result):
            if played.player:
                blank = EveningLine(played.player, [None] * len(results))
                by_player.setdefault(same_player(played.player), blank).games[number] = played
    lines = sorted(by_player.values(), key=lambda line: (-line.wins, -line.total))
    ranks: dict[tuple[int, int], int] = {}
    for place, line in enumerate(lines, 1):
        line.rank = ranks.setdefault((line.wins, line.total), place)
    return lines


class Evening(NamedTuple):
    date: datetime.date
    played: dict[str, list[Played]]  # by `same_player`

    def wins_of(self, player: str) -> int | None:
        """None for somebody who was away."""
        games = self.played.get(same_player(player))
        return sum(played.won for played in games) if games else None


def evenings_in(results: Iterable[GameResult], league: League) -> list[Evening]:
    """The oldest first. None at all if a game has no date, as the columns would not add up."""
    by_date: dict[datetime.date, dict[str, list[Played]]] = {}
    for result in results:
        for player, played in _by_player([result], league):
            if result.game.date is None:
                return []
            by_date.setdefault(result.game.date, {}).setdefault(player, []).append(played)
    return [Evening(date, by_date[date]) for date in sorted(by_date)]


class Round(NamedTuple):
    number: int | None
    date: datetime.date | None
    played: dict[str, Played]  # by `same_player`


def rounds_in(results: Sequence[GameResult], league: League, most: int) -> list[Round]:
    """Of a short event, and none of a long one."""
    rounds = []
    for games in rounds_of(results):
        if played := _by_player(games, league):
            rounds.append(Round(games[0].game.round, games[0].game.date, dict(played)))
            if len(rounds[-1].played) < len(played) or len(rounds) > most:
                return []
    if len({one.number for one in rounds} - {None}) == len(rounds):
        rounds.sort(key=lambda one: one.number or 0)
    return rounds


def _by_player(results: Iterable[GameResult], league: League) -> list[tuple[str, Played]]:
    sheets = (one for result in results for one in played_in(result) if one.league == league.key)
    return [(same_player(one.player), one) for one in sheets if one.player]
