"""The rounds of a short event side by side, for a column each."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.league.rounds import rounds_of
from qwixx_tools.league.standings import League, Played, played_in
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player


class Round(NamedTuple):
    number: int | None
    date: datetime.date | None
    played: dict[str, Played]  # by `same_player`


def rounds_in(results: Sequence[GameResult], league: League, most: int) -> list[Round]:
    """Of a short event, and none of a long one."""
    rounds = []
    for games in rounds_of(results):
        played = [
            one
            for result in games
            for one in played_in(result)
            if one.player and one.league == (league.edition, league.rules)
        ]
        by_player = {same_player(one.player or ""): one for one in played}
        if played:
            rounds.append(Round(games[0].game.round, games[0].game.date, by_player))
        if len(by_player) < len(played) or len(rounds) > most:
            return []
    if len({one.number for one in rounds} - {None}) == len(rounds):
        rounds.sort(key=lambda one: one.number or 0)
    return rounds
