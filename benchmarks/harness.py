"""Timing whole processes side by side."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

_HERE = Path(__file__).parent

BARE = [sys.executable, str(_HERE / "bare.py")]
FLOOR = [sys.executable, str(_HERE / "floor.py")]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def tool(arguments: str) -> list[str]:
    return [sys.executable, "-m", "qwixx_tools", *arguments.split()]


def measure(folder: Path, rounds: int, *commands: list[str]) -> list[Cost]:
    """Median time and peak memory. The commands take turns, so that drift hits all alike."""
    runs = [[run_once(command, folder) for command in commands] for _ in range(rounds + 1)]
    return [
        Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*runs[1:], strict=True)  # the first round only warms the caches
    ]


def run_once(command: list[str], folder: Path) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3):  # a broken rule or a doubt is still a full run
        raise RuntimeError(f"{command} exited with {process.returncode}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * unit / 1e6)


def show(what: str, figure: float, most: float, unit: str, detail: str = "") -> None:
    verdict = "met" if figure <= most else "MISSED"
    print(f"{what:52} {figure:8.2f} {unit:2}  target {most:<5g} {verdict:6}  {detail}", flush=True)


def show_share(what: str, share: float, least: float, detail: str = "") -> None:
    verdict = "met" if share >= least else "MISSED"
    print(f"{what:52} {share:11.1%}  target {least:<5.0%} {verdict:6}  {detail}", flush=True)


def show_ratio(what: str, cost: Cost, baseline: Cost, most: float) -> None:
    detail = f"{cost.seconds:.3f} s against {baseline.seconds:.3f} s"
    show(what, cost.seconds / baseline.seconds, most, "x", detail)
