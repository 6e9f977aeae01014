"""Every later version is held to what each release did. freeze.py made the fixtures."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import ImageDraw

from tests import paper
from tests.effort import some
from tests.helpers import report, run, write
from tests.released.records import as_written, keys_in, outcome_of, read_lines
from tests.released.stored import games_in

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/commands.jsonl"))
DPI = 100


def frozen(kind, name, every=1):
    return pytest.mark.parametrize(
        ("release", "record"),
        [
            pytest.param(release, record, id=f"{release.name} {record[name]}")
            for release in RELEASES
            if (release / f"{kind}.jsonl").exists()
            for record in some(read_lines(release / f"{kind}.jsonl"), every)
        ],
    )


def sheets_in(report):
    return [[as_written(sheet) for sheet in game["sheets"]] for game in report["games"]]


@frozen("commands", "command")
def test_users_files_read_as_they_did_and_reports_keep_their_keys(release, record, monkeypatch):
    monkeypatch.chdir(release)
    now = outcome_of(record["command"].replace("score files/", "score --accept files/"))
    assert now["exit"] == record["exit"]
    if "text" in record:
        assert now["text"].startswith(record["text"].partition("\n")[0])
        return
    assert keys_in(record["json"]) <= keys_in(now["json"])
    if record["command"].startswith("score"):
        assert sheets_in(now["json"]) == sheets_in(record["json"])


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_stored_reports_read_back(release):
    shutil.copytree(release / "files", "files")
    records = [one for one in read_lines(release / "commands.jsonl") if "files/" in one["command"]]
    scores = [one for one in records if one["command"].startswith("score")]
    for as_json, as_csv in zip(scores[::2], scores[1::2], strict=True):
        if "json" in as_json:
            write("report.json", json.dumps(as_json["json"]))
            for file in ("report.json", write("report.csv", as_csv["text"])):
                now = report(f"score {file}")
                assert sheets_in(now) == sheets_in(as_json["json"])
                for game, again in zip(as_json["json"]["games"], now["games"], strict=True):
                    assert all(
                        again[key] == game[key] for key in ("name", "date", "rules", "winners")
                    )


@frozen("stored", "file")
def test_files_that_the_product_wrote(release, record, monkeypatch):
    monkeypatch.chdir(release / "stored")
    assert games_in(record["file"]) == record["games"]


@frozen("class-lists", "file")
def test_class_lists(release, record):
    file = (release / "files" / record["file"]).as_posix()
    assert run(f"print-sheets --players-file {file} --per-page 1 -o class.pdf").exit_code == 0
    pages = paper.texts("class.pdf")
    assert len(pages) == len(record["names"])
    assert all(page.endswith(name) for page, name in zip(pages, record["names"], strict=True))


@frozen("sheets", "file", every=4)
def test_printed_sheets_are_read(release, record):
    image = paper.render(release / "sheets" / record["file"], DPI)
    draw, expected = ImageDraw.Draw(image), {}
    # Every third number, which reaches each row and each column.
    for row, number, second, *box in record["boxes"]:
        if number and (number + len(row)) % 3 == 0:
            expected.setdefault(row, []).append(number)
            x, y, width, height = (value * DPI / 25.4 for value in box)
            left, right = x + width / 7, x + width * 6 / 7
            top, bottom = y + height / (5 if second else 7), y + height * 6 / 7
            draw.line((left, top, right, bottom), (20, 30, 110), 3)
            draw.line((right, top, left, bottom), (20, 30, 110), 3)
    image.save("sheet.png")
    own = record["edition"].endswith(".toml")
    option = f"--edition {(release / record['edition']).as_posix()}" * own
    (game,) = report(f"scan sheet.png {option}")["games"]
    (sheet,) = game["sheets"]
    assert (sheet["edition"], game["rules"]) == (Path(record["edition"]).stem, record["rules"])
    assert sheet["penalties"] == len(expected.pop("penalties"))
    assert {name: row["marked"] for name, row in sheet["rows"].items()} == expected


@frozen("events", "command")
def test_an_event_is_seated_alike_and_its_sheets_find_their_players(release, record):
    shutil.copytree(release / "files", "files")
    run(f"{record['command']} -o again.pdf")
    _, *lines = Path("again-results.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[:3] for line in lines] == record["seats"]

    paper.render("files/cup.pdf", 130).save("page.png")
    games = report("scan page.png --players-file files/club.txt")["games"]
    sheets = [sheet for game in games for sheet in game["sheets"]]
    found = [[str(sheet["game"]), str(sheet["table"]), sheet["player"]] for sheet in sheets]
    assert (len(found), [seat for seat in found if seat not in record["seats"]]) == (4, [])
