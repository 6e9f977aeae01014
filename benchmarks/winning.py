"""How often the coach and the handout's rules win, and whether the stated chances hold."""

from pathlib import Path

import numpy as np

from benchmarks.harness import show_share
from qwixx_tools import load_edition
from qwixx_tools.coach.outlook import kind_for, network_for
from qwixx_tools.coach.rows import RowModel, model_for
from qwixx_tools.play.styles import SkippingStyle, Yardstick
from qwixx_tools.rules.basics import Rules
from qwixx_tools.teaching.strategy import load_strategy
from tools.coaching import thumb
from tools.coaching.games import (
    Turn,
    leads,
    play,
    seen_by_coach,
    unseeing_coach,
    yardstick_player,
)
from tools.coaching.games import wins as compact_wins

_SEED = 2026  # it played no part in training or tuning
_DUELS, _TABLES, _ON_THE_ENGINE = 20_000, 6000, 2000
_STATED = np.arange(1, 10) / 10


def run(folder: Path) -> None:
    for rules in Rules:
        for players in range(2, 6):
            _coach(model_for(rules), players)
    for rules in Rules:
        _printed_rules(rules)


def _coach(rules: RowModel, players: int) -> None:
    kind, games = kind_for(players), _DUELS if players == 2 else _TABLES
    others, stated, came, won = [yardstick_player] * (players - 1), [], [], []
    asked: list[np.ndarray] = []

    def heard(turn: Turn) -> np.ndarray:
        seen = seen_by_coach(turn, kind, network_for(rules, kind))
        if not turn.is_second_look:
            asked.append(turn.games)
            stated.append(seen.win[turn.ways.best(seen.worth)])
        return seen.worth

    for first in range(players):
        lead = leads(rules, play(rules, [heard, *others], games // players, _SEED, first))
        won.append(lead > 0)
        came.append(lead[np.concatenate(asked)] > 0)
        asked.clear()
    what = f"Coach wins, {rules.rules}, {players} players"
    blind = compact_wins(rules, [unseeing_coach, *others], _TABLES, _SEED)
    least = 0.63 if players == 2 else 1 / players
    show_share(what, np.mean(won), least, f"{games:,} games; {blind:.1%} with their sheets unseen")
    stated, came = np.concatenate(stated), np.concatenate(came)
    shares = {chance: came[abs(stated - chance) < 0.025].mean() for chance in _STATED}
    verdict = "met" if 0.65 <= shares[0.7] <= 0.75 else "MISSED"
    listed = ", ".join(f"{chance:.0%}: {share:.1%}" for chance, share in shares.items())
    print(f"  stated and won: {listed}; target 65 to 75 at 70 {verdict}", flush=True)


def _printed_rules(rules: Rules) -> None:
    strategy, classic = load_strategy(rules), load_edition("classic")
    printed = thumb.Thumb(strategy.few, strategy.many)
    won = thumb.wins(classic, rules, [printed, SkippingStyle()], _DUELS, _SEED)
    show_share(f"Printed rules, {rules}, against the simple player", won, 0.58, f"{_DUELS:,} games")
    if rules is not Rules.OFFICIAL:
        return
    for name in ("mixed-numbers", "mixed-colors"):
        won = thumb.wins(
            load_edition(name), rules, [printed, SkippingStyle()], _ON_THE_ENGINE, _SEED
        )
        show_share(f"  on {name}", won, 0.58, f"{_ON_THE_ENGINE:,} games")
    for players, games in ((2, 2 * _ON_THE_ENGINE), (4, _ON_THE_ENGINE)):
        seats = [printed, *[Yardstick()] * (players - 1)]
        won, what = thumb.wins(classic, rules, seats, games, _SEED), f"{players} players"
        show_share(f"  against the yardstick, {what}", won, 1 / players, f"{games:,} games")
