"""A class pack, against the floor."""

from pathlib import Path

from benchmarks.harness import FLOOR, measure, show_ratio, tool


def run(folder: Path) -> None:
    names = "\n".join(f"Pupil Number {number}" for number in range(30))
    (folder / "class.txt").write_text(names, encoding="utf-8")
    command = tool("handout class-pack --players-file class.txt --seed 1")
    floor, pack = measure(folder, 9, FLOOR, command)
    show_ratio("Class pack for 30 / floor", pack, floor, 10)
