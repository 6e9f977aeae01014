"""Scoring, against a bare Typer command."""

import random
from pathlib import Path

from benchmarks.harness import BARE, measure, show, show_ratio, tool

_ROWS = {"red": range(2, 13), "yellow": range(2, 13)}
_ROWS |= {"green": range(12, 1, -1), "blue": range(12, 1, -1)}


def season(sheets: int) -> str:
    """Finished games for four, with every row drawn afresh."""
    chance, lines = random.Random(1), []
    for number in range(sheets):
        if number % 4 == 0:
            lines.append(f"game: {number // 4 + 1}")
        lines.append(f"player: Player {number % 40}")
        for index, (color, numbers) in enumerate(_ROWS.items()):
            locks = index == number % 4 < 2
            columns = sorted(chance.sample(range(10), chance.randint(5 if locks else 1, 9)))
            marked = [numbers[column] for column in columns + [10] * locks]
            lines.append(f"{color}: {' '.join(map(str, marked))}")
        lines.append(f"penalties: {chance.randint(0, 3)}")
    return "\n".join(lines)


def run(folder: Path) -> None:
    for sheets in (1, 10_000, 100_000):
        (folder / f"{sheets}.txt").write_text(season(sheets), encoding="utf-8")
    bare, one = measure(folder, 21, BARE, tool("score 1.txt"))
    show_ratio("Score one sheet / bare", one, bare, 1.3)
    bare, many, most = measure(folder, 3, BARE, tool("score 10000.txt"), tool("score 100000.txt"))
    show_ratio("Score 10,000 sheets / bare", many, bare, 7)
    show_ratio("Score 100,000 sheets / 10,000", most, many, 11)
    show("Score 100,000 sheets, memory", most.megabytes, 500, "MB")
