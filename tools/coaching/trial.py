"""Writes templates/trial.toml: how often each limit wins the short game of the unit's lesson 3."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from qwixx_tools import simulate
from qwixx_tools.play.bots import Turn, Way
from qwixx_tools.rules.basics import COLORS, Rules
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.topics.experiments import FEW, LIMITS, MANY, ROLLS

SEED = 1

_Box = tuple[str, int]


def risk(turn: Turn, box: _Box, white: _Box | None = None) -> int:
    """The ways to roll the numbers that `box` skips, once `white` is crossed."""
    color, number = box
    sheet = turn.sheet.sheet
    row = sheet.edition.rows[color].numbers
    crossed = list(sheet.rows[color].numbers)
    if white and white[0] == color:
        crossed.append(white[1])
    start = max(map(row.index, crossed), default=-1) + 1
    return Odds().ways(*row[start : row.index(number)])


def by_limit(turn: Turn, limit: int) -> Way:
    """The rule on the pupils' page."""

    def rank(box: _Box, white: _Box | None = None) -> tuple[int, int]:
        return risk(turn, box, white), COLORS.index(box[0])  # of equal risks, the higher row

    def safest(boxes: list[_Box | None], white: _Box | None = None) -> _Box | None:
        fitting = [box for box in boxes if box and risk(turn, box, white) <= limit]
        return min(fitting, key=lambda box: rank(box, white), default=None)

    white = safest([way.white for way in turn.ways if not way.colored])
    ways = [way for way in turn.ways if way.white == white] or turn.ways
    colored = safest([way.colored for way in ways], white)
    chosen = next(way for way in ways if way.colored == colored)
    single_crosses = [way for way in turn.ways if len(way.crosses) == 1]
    if chosen.penalty and single_crosses:
        return min(single_crosses, key=lambda way: rank(way.crosses[0]))
    return chosen


class ShortGamePlayer:
    """`simulate` plays to the end, so this notes its own total when the short game is over."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.start_game()

    def start_game(self) -> None:
        self.rolls, self.was_roller = 0, False
        self.total: int | None = None

    def __call__(self, turn: Turn) -> Way:
        is_roller = turn.colored is not None
        # A roller is asked again when another player's lock takes a die away.
        if not (is_roller and self.was_roller):
            self.rolls += 1
        self.was_roller = is_roller
        if self.rolls <= ROLLS:
            return by_limit(turn, self.limit)
        if self.total is None:
            self.total = turn.sheet.total
        return turn.ways[0]


def winners(rules: Rules, seed: int) -> Iterator[int]:
    """The limit that wins, game after game. Ties are left out."""
    players = {str(limit): ShortGamePlayer(limit) for limit in LIMITS}
    for result in simulate(players, games=2 * MANY, seed=seed, rules=rules):
        totals = {}
        for player, final in zip(players.values(), result.sheets, strict=True):
            totals[player.limit] = final.total if player.total is None else player.total
            player.start_game()
        best = [limit for limit, total in totals.items() if total == max(totals.values())]
        if len(best) == 1:
            yield best[0]


def main() -> None:
    lines = ["# Written by tools/coaching/trial.py: games won, for each limit."]
    for rules in Rules:
        won = list(islice(winners(rules, SEED), MANY))
        lines += ["", f"[{rules}]"]
        parts = {"first_few": won[:FEW], "next_few": won[FEW : 2 * FEW], "many": won}
        for name, games in parts.items():
            lines.append(f"{name} = {[games.count(limit) for limit in LIMITS]}")
    target = Path(__file__).parents[2] / "templates" / "trial.toml"
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
