"""Printing, against the floor."""

from pathlib import Path

from benchmarks.harness import FLOOR, measure, show, show_ratio, tool


def run(folder: Path) -> None:
    floor, pages = measure(folder, 21, FLOOR, tool("print-sheets --sheets 400 -o pages.pdf"))
    show_ratio("100 pages / floor", pages, floor, 1.4)
    show("100 pages, size", (folder / "pages.pdf").stat().st_size / 1000, 150, "kB")

    names = "\n".join(f"Annabel Miller{number}" for number in range(10_000))
    (folder / "names.txt").write_text(names, encoding="utf-8")
    floor, named = measure(folder, 5, FLOOR, tool("print-sheets --players-file names.txt"))
    show_ratio("10,000 named sheets / floor", named, floor, 10)
    show("10,000 named sheets, memory", named.megabytes, 150, "MB")

    (folder / "club.txt").write_text("\n".join(names.split("\n")[:200]), encoding="utf-8")
    event = "print-sheets --players-file club.txt --games 6 --table-size"
    floor, fours, twelves = measure(folder, 5, FLOOR, tool(f"{event} 4"), tool(f"{event} 12"))
    show_ratio("Seating 200 for six games / floor", fours, floor, 10)
    show_ratio("The same at tables of twelve / floor", twelves, floor, 10)
