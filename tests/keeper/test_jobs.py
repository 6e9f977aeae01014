"""The page gets from a job what the command line does."""

from pathlib import Path

from tests.helpers import ROOT, run

NAMES = ["Ann", "Bo", "Cy", "Di"]
# Printed for Ann, Bo, Cy and Di, who have 70, 48, 24 and 32. They lie as Di, Cy, Bo, Ann.
OUT_OF_ORDER = ROOT / "tests/photo/fixtures/named-sheets-out-of-order.jpg"


def test_an_event_has_the_command_lines_files(device):
    event = "--players Ann,Bo,Cy,Di --games 2 --table-size 2 --paper a4"
    run(f"print-sheets {event} -o qwixx-sheets-classic.pdf")
    form = {"what": "sheets", "players": NAMES, "games": 2, "table_size": 2, "paper": "a4"}
    files = [device().ask("print", file=number, **form) for number in range(3)]
    endings = [".pdf", "-seating.pdf", "-results.csv"]
    assert [file.name for file in files] == [f"qwixx-sheets-classic{ending}" for ending in endings]
    assert all(file.content == Path(file.name).read_bytes() for file in files)


def test_named_sheets_find_their_players(device):
    found = device().ask("scan", OUT_OF_ORDER.read_bytes(), players=NAMES)["sheets"]
    sheets = [{key: sheet[key] for key in ("name", "edition", "crossed")} for sheet in found]
    result = device().ask("check-paper", rules="official", sheets=sheets)
    totals = {sheet["name"]: sheet["total"] for sheet in result["sheets"]}
    assert totals == {"Ann": 70, "Bo": 48, "Cy": 24, "Di": 32}


def test_a_sheet_printed_for_somebody_else_gets_no_name(device):
    found = device().ask("scan", OUT_OF_ORDER.read_bytes(), players=["Ann", "Eve", "Flo", "Gus"])
    assert [sheet["name"] for sheet in found["sheets"]] == [None, None, None, "Ann"]
