"""Whether the review is honest: luck averages zero, and weaker players lose more."""

import os
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, stdev

from benchmarks.one_review import reviewed_game

GAMES = 400  # for each style

_STYLES = ("coach", "yardstick", "simple", "beginner", "random")
_TABLES = (2, 2, 2, 3, 5)


def _figures(style: str, seed: int) -> tuple[float, float, bool]:
    rolls, won = reviewed_game(style, _TABLES[seed // 30 % len(_TABLES)], seed)
    return sum(roll.luck for roll in rolls), sum(roll.loss for roll in rolls), won


def _with_margin(values: list[float]) -> str:
    """Of 95%."""
    return f"{mean(values):+7.1%} ±{1.96 * stdev(values) / len(values) ** 0.5:.1%}"


def run(folder: Path) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the processes already fill the cores
    all_luck = []
    with get_context("spawn").Pool() as pool:
        for style in _STYLES:
            games = pool.starmap(_figures, [(style, seed) for seed in range(GAMES)])
            luck, loss, won = map(list, zip(*games, strict=True))
            all_luck += luck
            figures = f"wins {mean(won):6.1%}  luck {_with_margin(luck)}  loss {_with_margin(loss)}"
            print(f"{style:10} {figures}", flush=True)
    print(f"Luck over {len(all_luck)} games: {_with_margin(all_luck)}")
