"""A class pack and a unit, against the floor."""

from pathlib import Path

from benchmarks.harness import FLOOR, measure, show_ratio, tool


def run(folder: Path) -> None:
    lines = (f"Annabel Miller{number},{1 + number % 3}" for number in range(30))
    (folder / "class.csv").write_text("\n".join(["name,level", *lines]), encoding="utf-8")
    commands = (
        tool(f"handout {kind} --players-file class.csv --seed 1") for kind in ("class-pack", "unit")
    )
    floor, pack, unit = measure(folder, 9, FLOOR, *commands)
    show_ratio("Unit for 30, at three levels / floor", unit, floor, 10)
    show_ratio("Class pack for 30 / floor", pack, floor, 10)
