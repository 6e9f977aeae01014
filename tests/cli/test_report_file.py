import csv
import json
from pathlib import Path

import pytest

from tests import paper
from tests.helpers import replaced, report, run, write

GAMES = "game,player,total\n1.5,Zoë,70\n1.5,Bo,62\n2,Zoë,51\n2,Bo,80\n"


@pytest.fixture(autouse=True)
def _games():
    write("games.csv", GAMES)


def cells(file, separator=","):
    data = Path(file).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines(), delimiter=separator))


def test_a_csv_file_is_marked_for_excel_and_standard_output_is_not():
    result = run("score games.csv -o out.csv")
    assert (result.exit_code, result.stdout) == (0, "")
    assert [line["player"] for line in cells("out.csv")] == ["Zoë", "Bo"] * 2
    assert run("score games.csv --format csv").stdout_bytes.startswith(b"game,date")


def test_where_a_comma_is_the_decimal_point(monkeypatch):
    monkeypatch.setattr("locale.setlocale", lambda *_: "C")
    monkeypatch.setattr("locale.localeconv", lambda: {"decimal_point": ","})
    run("standings games.csv -o table.csv")
    run("score games.csv -o out.csv")
    assert {line["average"] for line in cells("table.csv", ";")} == {"60,5", "71,0"}
    assert cells("out.csv", ";")[0]["game"] == "1.5"
    again = report("score out.csv")["games"]
    assert [sheet["total"] for game in again for sheet in game["sheets"]] == [70, 62, 51, 80]
    assert run("standings games.csv -o table.csv").exit_code == 0


@pytest.mark.parametrize("command", ["score", "standings"])
def test_the_name_says_the_format_and_a_report_may_be_written_again(command):
    for name in ("out.csv", "out.json", "out.txt", "out.pdf") * 2:
        assert run(f"{command} games.csv -o {name}").exit_code == 0
    assert json.loads(Path("out.json").read_bytes()) == report(f"{command} games.csv")
    assert "Zoë" in Path("out.txt").read_text(encoding="utf-8")
    assert "Zoë" in paper.texts("out.pdf")[0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("games.csv -o games.csv", "also an input"),
        ("games.csv -o season.csv", "none of our reports"),
        ("games.csv -o season.txt", "none of our reports"),
        (". -o new.csv", "a folder that is read"),
        ("games.csv -o out.xlsx", "must end in .csv, .json, .txt, .pdf or .png"),
        ("games.csv -o out.csv --format json", "cannot hold --format json"),
    ],
)
def test_nothing_is_lost(options, words):
    files = [write(name, GAMES) for name in ("games.csv", "season.csv", "season.txt")]
    result = run(f"score {options}")
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == dict.fromkeys(
        files, GAMES
    )


def test_a_pdf_of_counts_and_totals_shows_no_rows():
    write("counts.txt", "Ann 4 3 8 7 2\nBo 5 5 13 2 0\n")
    run("score games.csv counts.txt --cells counts --pdf out.pdf")
    (page,) = paper.texts("out.pdf")
    assert "Needs 5 crosses" not in page
    assert "Ann 4 ✗ → 10 3 ✗ → 6 8 ✗ → 36 7 ✗ → 28 2 ✗ → −10 70" in page
    assert all(part in page for part in ("1. Zoë 70", "1. Bo 80", "Bo: Mistake."))
    assert paper.overlapping_text("out.pdf") == []


def test_a_text_report_beside_its_games_is_not_read_again():
    write("club/games.csv", GAMES)
    run("score club/games.csv -o club/report.txt")
    assert report("standings club")["games"] == 2


@pytest.mark.parametrize("name", ["table.csv", "table.txt", "table.json"])
def test_a_report_that_lacks_a_refused_file_leaves_the_whole_one(name):
    write("more.txt", "Zoë 30\nBo 44\n")
    run(f"standings games.csv more.txt -o {name}")
    whole = Path(name).read_bytes()
    write("more.txt", "red: what\n")
    assert "without 1 file" in run(f"standings games.csv more.txt -o {name}").stderr
    assert replaced()[name] == whole
