"""What many games cost, and what one review does."""

import sys
from pathlib import Path

from benchmarks.harness import BARE, measure, run_once, show, show_ratio, tool

_REVIEW = [sys.executable, str(Path(__file__).with_name("one_review.py"))]


def run(folder: Path) -> None:
    simulate = "simulate --players simple,simple --seed 1 --games"
    bare, games, review = measure(folder, 5, BARE, tool(f"{simulate} 1000"), _REVIEW)
    show_ratio("1,000 games of two simple players / bare command", games, bare, 15)
    show_ratio("A whole review / bare command", review, bare, 5)
    few, many = (run_once(tool(f"{simulate} {n} -o {n}.json"), folder) for n in (2000, 20_000))
    detail = f"{many.megabytes:.0f} MB against {few.megabytes:.0f} MB"
    show("Memory, writing 20,000 games / 2,000", many.megabytes / few.megabytes, 1.1, "x", detail)
