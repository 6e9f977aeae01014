"""Files that the product writes and users keep, in the forms that a release's commands give."""

import os
import shutil
from pathlib import Path
from unittest.mock import patch

from tests.helpers import ROOT, report, run, write
from tests.released.records import as_written

_WRITERS = (
    "score ../files/mistakes.txt -o report.json",
    "score ../files/mistakes.txt -o report.txt",
    "score ../files/evening.txt -o evening.csv",
    "standings ../files/evening.txt -o standings.csv",
    "scan one-doubt.jpg --players Ann --save doubt.txt -o doubt.json",
    "print-sheets --players Ann,Bo,Cy,Di --games 2 --table-size 2 -o counts.pdf",
    "print-sheets --players Ann,Bo,Cy,Di --table-size 2 --edition steps --rules casual"
    " -o steps.pdf",
    "score ../files/mistakes.txt --save book.txt",
    "score ../files/evening.txt --save book.txt",
    "score minutes.csv --accept --remember",
    "simulate --players simple,random --games 2 --seed 1 -o simulated.csv",
    "print-sheets --after ../files/cup-results.csv --final 3 -o final.pdf",
)
_NOT_PLAIN = "Date,Ann,Bo,Minutes\n2026-03-06,70,62,25\n2026-03-13,55,81,30\n"
# What an organizer types into each line of a results file.
_FILLED_IN = {
    "counts-results.csv": ("4,3,8,7,2,", ",,,,,62", ",,,,,-", "1,2,3,4,0,"),
    "steps-results.csv": ("81", "-3", "55", "55"),
    "final-results.csv": (",,,,,70", ",,,,,81", ",,,,,62"),
}


def games_in(file):
    """What a file says, whatever the referee makes of it."""
    return [
        {
            **{key: game.get(key) for key in ("name", "date", "rules", "missing_sheets")},
            "sheets": [as_written(sheet) for sheet in game["sheets"]],
        }
        for game in report(f"score {file}")["games"]
    ]


def stored(folder):
    folder.mkdir()
    os.chdir(folder)
    shutil.copy(ROOT / "tests/photo/fixtures/one-doubt.jpg", ".")
    write("minutes.csv", _NOT_PLAIN)
    for command in _WRITERS:
        run(command)
    with patch("qwixx_tools.reports.csv_report._decimal_point", lambda: ","):
        run("score ../files/evening.txt -o semicolons.csv")
    shutil.copy("counts-results.csv", "empty-results.csv")
    for name, entries in _FILLED_IN.items():
        _fill_in(name, entries)
    for file in (*Path().glob("*.pdf"), Path("one-doubt.jpg")):
        file.unlink()
    holds_no_games = ("empty-results.csv", "report.txt", "standings.csv", "minutes.csv.qwixx.toml")
    names = sorted(file.name for file in Path().iterdir() if file.name not in holds_no_games)
    records = [{"file": name, "games": games_in(name)} for name in names]
    os.chdir(folder.parent)
    return records


def _fill_in(name, entries):
    lines = Path(name).read_text(encoding="utf-8-sig").splitlines()
    for number, entry in enumerate(entries, 1):
        cells, typed = lines[number].split(","), entry.split(",")
        cells[3 : 3 + len(typed)] = typed
        lines[number] = ",".join(cells)
    write(name, "\r\n".join([*lines, ""]).encode("utf-8-sig"))
