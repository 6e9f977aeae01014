"""What an answer from the coach costs, and solitaire solved in full."""

import os
import time
from pathlib import Path
from statistics import median

import numpy as np

import qwixx_tools as qwixx
from benchmarks.harness import BARE, measure, run_once, show, show_ratio, tool
from qwixx_tools.coach.rows import model_for
from qwixx_tools.coach.solitaire import expected_totals, solved
from qwixx_tools.problems import ignore_note
from qwixx_tools.rules.basics import Rules

PUBLISHED_MEAN = 115.4831

_SHEETS = ["Ann: red 2 3 5, blue 12 10", *(f"{name}: green 11 9" for name in ("Bo", "Cy", "Di"))]
_DICE = {"red": 3, "yellow": 2, "green": 6, "blue": 5}


def run(folder: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = os.environ["HOME"] = str(folder)  # so that it starts unsolved
    roll = "--advise --white 4,1 " + " ".join(f"--{die} {face}" for die, face in _DICE.items())
    for name, sheets in (("alone", _SHEETS[:1]), ("table", _SHEETS)):
        (folder / f"{name}.txt").write_text("\n".join(sheets), encoding="utf-8")
    alone = tool(f"moves alone.txt --opponents 0 {roll}")
    first = run_once(alone, folder)
    show("Solitaire solved on first use", first.seconds, 60, "s")
    show("  its memory", first.megabytes, 1000, "MB")
    rules = model_for(Rules.OFFICIAL)
    blank = np.zeros((1, 4), int), np.zeros(1, int)
    (mean,) = expected_totals(rules, solved(rules, ignore_note, None), *blank)
    verdict = "met" if abs(mean - PUBLISHED_MEAN) < 0.00005 else "MISSED"
    print(f"{'  its mean':52} {mean:.5f}    target {PUBLISHED_MEAN} {verdict}")

    table = tool(f"moves table.txt --player Ann {roll}")
    bare, *costs = measure(folder, 11, BARE, table, alone)
    for (name, opponents), cost in zip((("table", None), ("alone", 0)), costs, strict=True):
        show_ratio(f"Advice, {name} / bare command", cost, bare, 3)
        (game,) = qwixx.read_games(folder / f"{name}.txt")
        show("  from Python", median(_time(game, opponents) for _ in range(101)), 10, "ms")
    networks = Path(qwixx.__file__).parent.glob("coach/networks/*")
    show("The networks", sum(file.stat().st_size for file in networks) / 1e6, 3, "MB")


def _time(game: qwixx.Game, opponents: int | None) -> float:
    start = time.perf_counter()
    qwixx.advise(game, "Ann", white=(4, 1), colored=_DICE, opponents=opponents)
    return 1000 * (time.perf_counter() - start)
