import csv
import io
import os
import subprocess
import sys

import pytest

from tests.helpers import RULEBOOK, report, run, write

PROGRAM = [sys.executable, "-m", "qwixx_tools"]
WORKING = "10 + 6 + 36 + 28 - 10 = 70"


@pytest.mark.parametrize(
    "command",
    [
        "score ann.txt",
        "score -",
        "score --counts 4,3,8,7 --penalties 2",
        "score --red '2 3 6 8' --yellow 3,5,8 --green '11 10 8-6 3 2' --blue '12 10-7 5 3'"
        " --penalties 2",
    ],
)
def test_every_way_in_shows_the_working(command):
    write("ann.txt", RULEBOOK)
    result = run(command, RULEBOOK)
    assert (result.exit_code, result.stderr) == (0, "")
    assert WORKING in result.stdout


def test_the_json_report():
    head = "game: Friday 1\ndate: 2026-03-06\n"
    data = report("score -", head + RULEBOOK + "total: 70")
    assert data == report("validate -", head + RULEBOOK + "total: 70")
    (game,) = data.pop("games")
    (sheet,) = game.pop("sheets")
    rows = sheet.pop("rows")
    assert data == {"format": 1}
    assert game == {
        "name": "Friday 1",
        "date": "2026-03-06",
        "rules": "official",
        "legal": True,
        "winners": [],
        "leaders": ["Ann"],
        "findings": [],
    }
    assert sheet == {
        "player": "Ann",
        "edition": "classic",
        "detail": "boxes",
        "legal": True,
        "penalties": 2,
        "penalty_points": -10,
        "total": 70,
        "marked_total": 70,
        "written_total": 70,
        "findings": [],
    }
    assert list(rows) == ["red", "yellow", "green", "blue"]
    marked = [11, 10, 8, 7, 6, 3, 2]
    assert rows["green"] == {
        "marked": marked,
        "void": [],
        "locked": True,
        "crosses": 8,
        "points": 36,
    }


def test_what_is_unknown_is_null():
    counted = report("score --counts 4,3,8,11")["games"][0]["sheets"][0]
    assert counted["detail"] == "counts"
    assert counted["rows"]["green"] == {
        "marked": None,
        "void": [],
        "locked": None,
        "crosses": 8,
        "points": 36,
    }
    bare = report("score -", "total: 5")["games"][0]["sheets"][0]
    assert (bare["detail"], bare["penalties"], bare["rows"]["red"]["points"]) == (
        "total",
        None,
        None,
    )


def test_a_finding_in_text_and_json():
    write("a.txt", "player: Ann\nred: 2 3 6 9 12")
    assert run("validate a.txt").stdout.startswith("a.txt:2: error: Ann, red: 12 needs five")
    (finding,) = report("score a.txt")["games"][0]["sheets"][0]["findings"]
    assert finding.pop("message").startswith("Ann, red: 12 needs")
    assert finding == {
        "code": "early-lock",
        "severity": "error",
        "row": "red",
        "file": "a.txt",
        "line": 2,
    }


@pytest.mark.parametrize(
    ("command", "code"),
    [
        *[("good.txt", 0), ("warned.txt", 0), ("warned.txt --strict", 1), ("good.txt --strict", 0)],
        *[
            ("bad.txt", 1),
            ("bad.txt --rules casual", 0),
            ("bad.txt gone.txt", 2),
            ("binary.txt", 2),
        ],
        *[("good.txt --rules house", 2), ("good.txt --format xml", 2), (".", 2)],
    ],
)
@pytest.mark.parametrize("name", ["validate", "score"])
def test_exit_codes(name, command, code):
    write("good.txt", RULEBOOK)
    write("warned.txt", RULEBOOK + "total: 71")
    write("bad.txt", "red: 12")
    write("binary.txt", bytes(range(256)))
    assert run(f"{name} {command}").exit_code == code


@pytest.mark.parametrize(
    "options", ["--counts 1,2,3", "--counts 1,2,3,x", "--counts 1,2,3,4 --red 2", "a.txt --red 2"]
)
def test_wrong_usage_gets_one_message(options):
    result = run(f"score {options}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_other_files_are_still_reported():
    result = run(f"score gone.txt {write('ann.txt', RULEBOOK)}")
    assert (result.exit_code, WORKING in result.stdout) == (2, True)
    assert result.stderr.startswith("error: gone.txt: There is no such file")


def test_files_are_games_of_their_own_unless_seated_together():
    files = write("a.txt", RULEBOOK) + " " + write("b.txt", "player: Bo\nred: 7-12")
    assert [game["winners"] for game in report(f"score {files}")["games"]] == [[], []]
    text = run(f"score {files} --one-game").stdout
    assert text.endswith(
        "1.  Ann  70\n2.  Bo   28\nThe game ended with red and green locked. Ann wins.\n"
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "edition: big-points\nred: 2-12\nred-yellow: 2-6",
            "12 + 5 bonus = 17 crosses, capped at 15",
        ),
        ("edition: steps-a\nyellow: 2 6", "steps: 2 crossed: 3 points"),
        ("edition: bonus-b\nred: 6\nblue: 4", "octagon reward: 13 extra points"),
        ("edition: mixed-colors\nred: 2 5", "[2y]"),
        ("edition: double-a\nred: 2 2", "[2*]"),
    ],
)
def test_an_editions_extra_working(text, line):
    assert line in run("score -", text).stdout


def test_color_only_where_it_is_wanted(monkeypatch):
    assert run("score -", RULEBOOK).stdout.isascii()
    assert "\x1b" not in run("score -", RULEBOOK).stdout
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[31;7m[2]" in run("score -", RULEBOOK).stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("score -", RULEBOOK).stdout


@pytest.mark.parametrize("form", ["text", "csv", "json"])
@pytest.mark.parametrize("command", ["score", "standings"])
def test_names_cannot_steer_a_terminal(command, form):
    text = "game: \x1b]0;x\x07\nplayer: [red]A\x1b[2J\u202e\nred: 2\nplayer: B\x9b\npenalties: 4"
    result = run(f"{command} - --format {form}", text)
    assert "[red]A" in result.stdout
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


@pytest.mark.parametrize("command", ["score", "standings"])
def test_names_stay_text_in_a_spreadsheet(command):
    text = "".join(f"player: {start}SUM(A1)\npenalties: 1\n" for start in "+-=@")
    lines = list(csv.DictReader(io.StringIO(run(f"{command} - --format csv", text).stdout)))
    assert [line["player"][:2] for line in lines] == ["'+", "'-", "'=", "'@"]
    assert {line.get("total") or line["best"] for line in lines} == {"-5"}


def test_a_console_that_lacks_a_letter():
    write("a.txt", "player: Дима\nred: 2")
    environment = os.environ | {"PYTHONIOENCODING": "cp437", "FORCE_COLOR": "1"}
    done = subprocess.run([*PROGRAM, "score", "a.txt"], capture_output=True, env=environment)
    assert (done.returncode, done.stderr, b"Total" in done.stdout) == (0, b"", True)


def test_a_closed_pipe_is_no_error():
    write("a.txt", f"game: 1\n{RULEBOOK}" * 2000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "score", "a.txt"], **pipes) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_scoring_loads_no_drawing_library():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "qwixx_tools",
        "score",
        "--counts",
        "1,2,3,4",
    ]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "qwixx_tools.rules" in imports
    assert not any(name in imports for name in ("reportlab", "PIL", "calamine", "numpy", "coach"))


def test_a_player_without_boxes_takes_one_line():
    lines = "\n".join(f"Pat {letter} 4 3 8 7 2" for letter in "ABCDEFGHIJKL")
    shown = run("score - --cells counts", lines).stdout.splitlines()
    assert len(shown) == 15
    assert shown[2].endswith("Pat A   4x = 10  3x =  6  8x = 36  7x = 28   2x = -10     70")


def test_validate_gives_totals_and_takes_a_typed_sheet():
    assert run("validate -", RULEBOOK).stdout == "Ann 70\n1 sheet checked: legal.\n"
    assert run("validate --counts 4,3,8,7,2").stdout.startswith("Total 70\n")
    assert run(["validate", "--red", "2 12"]).exit_code == 1
