"""Plays the games behind the strategy handout, and writes templates/strategy.toml.

    OPENBLAS_NUM_THREADS=1 python -m tools.coaching.handout

It takes about half an hour on two cores. Run it again whenever the networks are trained anew.
"""

from itertools import count, takewhile
from multiprocessing import Pool

import numpy as np

from qwixx_tools import bundled, load_edition
from qwixx_tools.coach.outlook import guess, kind_for
from qwixx_tools.coach.rows import RowModel, across, model_for
from qwixx_tools.coach.ways import NONE
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules.basics import Rules
from qwixx_tools.teaching.strategy import EARLY, FAVORED_SKIPS, GREEDY_SKIPS, MANY, RARE, Limits
from tools.coaching import thumb
from tools.coaching.games import Player, Turn, coach, play, wins, yardstick_player

SEED, GAMES, SAMPLE = 2026, 100_000, 200  # the tests play the sample again

_ON_THE_ENGINE = 20_000  # at most, as its games are slower
_TABLE_SEED, _TABLE_GAMES = 11, 6000
# Where the coach hardly minds, a player with fixed rules wins more often by crossing.
_TOSS_UP = 0.01


def _crosses(turn: Turn) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Each way's white and colored cross: its row or NONE, and the columns it jumps from and to."""
    ways, columns = turn.ways, np.argsort(turn.model.numbers)
    reached, lines = turn.model.passed[turn.tables.rows[ways.table, 0]], np.arange(len(ways.table))
    white = np.full(len(lines), NONE) if turn.is_second_look else ways.white_row
    white_to = columns[white, turn.dice.white.sum(1)[ways.table] - 2]
    row = ways.colored_row
    start = np.where(row == white, white_to + 1, reached[lines, row])
    return [
        (white, reached[lines, white], white_to),
        (row, start, columns[row, ways.colored_number - 2]),
    ]


def _is_late(turn: Turn) -> np.ndarray:
    return across(turn.model.crosses[turn.tables.rows[turn.ways.table, 0]]) >= EARLY


def limits(model: RowModel, tables: range, games: int = _TABLE_GAMES) -> Limits:
    """The longest jumps that the coach, on average, finds at least about as good as no cross."""
    counted, seen = np.r_[0, np.cumsum(~np.isin(model.numbers[0], RARE))], []

    def watched(turn: Turn) -> np.ndarray:
        worth, ways = coach(kind_for(turn.tables.rows.shape[1]))(turn), turn.ways
        if not turn.is_second_look:
            made = sum(row != NONE for row, _, _ in _crosses(turn))
            skips = sum(
                np.where(row == NONE, 0, counted[b] - counted[a]) for row, a, b in _crosses(turn)
            )
            gain = worth - worth[made == 0][ways.table]
            is_roller = np.full(len(worth), turn.dice.colored is not None)
            is_plain = (made == 1) & (ways.closed == turn.tables.closed[ways.table]).all(1)
            seen.append(np.c_[is_roller, _is_late(turn), skips, gain][is_plain])
        return worth

    for players in tables:
        seats = [watched, *[yardstick_player] * (players - 1)]
        for first in range(players):
            play(model, seats, games // players, _TABLE_SEED + first, first)
    cases = np.concatenate(seen)

    def most(is_roller: bool, is_late: bool) -> int:
        def is_liked(skips: int) -> bool:
            return cases[(cases[:, :3] == (is_roller, is_late, skips)).all(1), 3].mean() > -_TOSS_UP

        return max(takewhile(is_liked, count()))

    return Limits(*([most(is_roller, late) for late in (False, True)] for is_roller in (0, 1)))


def _greedy_early(turn: Turn) -> np.ndarray:
    taken = sum((row != NONE) & (b - a <= GREEDY_SKIPS) for row, a, b in _crosses(turn))
    return coach("duel")(turn) + taken * ~_is_late(turn)


def _two_rows(turn: Turn) -> np.ndarray:
    lengths = turn.model.crosses[turn.tables.rows[:, 0]] * ~turn.tables.closed
    is_favored = (np.argsort(np.argsort(-lengths, kind="stable")) < 2) & (lengths > 0)
    taken = sum(
        (row != NONE) & is_favored[turn.ways.table, row] & (b - a <= FAVORED_SKIPS)
        for row, a, b in _crosses(turn)
    )
    # It is not made to end a game that it would lose.
    return coach("duel")(turn) + taken * ~turn.model.is_over(turn.ways.closed, turn.ways.penalties)


def _no_penalties(turn: Turn) -> np.ndarray:
    return coach("duel")(turn) - 2 * turn.ways.penalties


def _never_looks(turn: Turn) -> np.ndarray:
    # For a fair trial it still plays to be ahead, which wins more often than playing for points.
    return guess(*turn[:4]).lead


COACHES: dict[str, Player] = {
    "coach": coach("duel"),
    "greedy_early": _greedy_early,
    "two_rows": _two_rows,
    "no_penalties": _no_penalties,
    "never_looks": _never_looks,
}


def shares(rules: Rules, printed: thumb.Thumb, games: int) -> dict[str, float]:
    """The coaches play the yardstick, and the printed rules play the simple player."""
    won = {
        name: wins(model_for(rules), [player, yardstick_player], games, SEED)
        for name, player in COACHES.items()
    }
    classic, games = load_edition("classic"), min(games, _ON_THE_ENGINE)
    return won | {"printed": thumb.wins(classic, rules, [printed, SkippingStyle()], games, SEED)}


def _section(rules: Rules) -> str:
    sizes = {"few": range(2, MANY), "many": range(MANY, 6)}
    found = {name: limits(model_for(rules), tables) for name, tables in sizes.items()}
    parts = {name: one._asdict() for name, one in found.items()}
    for name, games in (("wins", GAMES), ("sample", SAMPLE)):
        parts[name] = shares(rules, thumb.Thumb(**found), games)
    return "".join(
        f"\n[{rules}.{name}]\n" + "".join(f"{key} = {value}\n" for key, value in part.items())
        for name, part in parts.items()
    )


if __name__ == "__main__":
    head = f"# Written by tools/coaching/handout.py.\nseed = {SEED}\ngames = {GAMES}\n"
    with Pool(2) as pool:
        text = head + "".join(pool.map(_section, Rules))
    (bundled.folder() / "strategy.toml").write_text(text, encoding="utf-8")
