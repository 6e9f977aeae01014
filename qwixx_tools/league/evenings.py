"""The games of one evening side by side, and a season's evenings side by side."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from qwixx_tools.league.standings import Played, played_in, reasons_to_leave_out
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import same_player


@dataclass
class EveningLine:
    player: str
    games: list[Played | None] = field(default_factory=list)  # None where they did not count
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


def evenings_in(results: Iterable[GameResult], league: tuple[str, Rules]) -> list[Evening]:
    """The oldest first. None at all if a game has no date, as the columns would not add up."""
    by_date: dict[datetime.date, dict[str, list[Played]]] = {}
    for result in results:
        for played in played_in(result):
            if played.player and played.league == league:
                if result.game.date is None:
                    return []
                evening = by_date.setdefault(result.game.date, {})
                evening.setdefault(same_player(played.player), []).append(played)
    return [Evening(date, by_date[date]) for date in sorted(by_date)]
