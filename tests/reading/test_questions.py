"""What cannot be told is asked about, and the options that are offered settle it."""

import json
import shlex

import openpyxl
import pytest

from qwixx_tools import parse_games, read_games
from qwixx_tools.cli import console
from tests.helpers import refusal, report, run, totals, write

COUNTS = "player,red,yellow,green,blue,X\nAnn,4,3,8,7,2\nBo,7,2,3,5,0"
ODD = "Kid,Ref,First go,Second go\nAnn,Di,70,31\nBo,Ed,62,48"


def sheets(command):
    return [{s["player"]: s["total"] for s in game["sheets"]} for game in report(command)["games"]]


def tries(command):
    result = run(command)
    assert result.exit_code == 2
    lines = result.stderr.splitlines()
    assert lines[-1].startswith("try: ")
    return [line.removeprefix("try: ") for line in lines if line.startswith("try: ")]


def test_one_try_answers_every_question():
    first, second = tries(f"score {write('a.csv', COUNTS)}")
    assert sheets(f"score a.csv {first}") == [{"Ann": 70, "Bo": 52}]
    assert sheets(f"score a.csv {second}") == [{"Ann": 80, "Bo": 52}]


def test_no_try_leads_to_nonsense():
    # 4 and 7 are not in the points table, and leaving out a misspelled row would cost its points.
    assert tries(f"score {write('a.csv', COUNTS)} --columns penalties=X") == ["--cells counts"]
    assert len(tries(f"score {write('b.csv', 'name,red,gren' + chr(10) + 'Ann,2 3,12 11')}")) == 1
    assert "try:" not in run("score -", "Ann: red 2 3\ngren 12 11").stderr


def test_a_try_for_one_file_leaves_the_others_alone():
    write("a.txt", "Ann 70\nBo 62\nthe pizza came to 46 in the end")
    write("b.txt", "Ann 50\nBo 51\nCy 99")
    assert sheets(f"score a.txt b.txt {tries('score a.txt b.txt')[0]}")[1]["Cy"] == 99


def test_a_terminal_offers_the_readings(monkeypatch):
    monkeypatch.setattr(console, "can_ask", lambda: True)
    result = run(f"score {write('a.csv', COUNTS)}", "9\n2\n")
    assert (result.exit_code, " 80\n2." in result.stdout) == (0, True)
    assert run("score a.csv", "\n").exit_code == 2


def test_a_doubt_is_in_the_report_with_what_settles_it():
    write("a.csv", "date,Smith,Best\n2026-03-06,70,92")
    (finding,) = report("score a.csv")["games"][0]["findings"]
    assert (finding["code"], finding["severity"]) == ("doubtful-reading", "warning")
    assert 'column C "Best"' in finding["message"]
    options = finding["message"].rstrip(".").partition("Settle it with ")[2].split(" or ")
    games = [report(f"score a.csv {option}")["games"][0] for option in options]
    assert [(len(game["sheets"]), game["findings"]) for game in games] == [(2, []), (1, [])]
    assert (run("score a.csv").exit_code, run("score a.csv --strict").exit_code) == (0, 1)


def test_a_doubt_shows_on_a_lone_sheet_too():
    assert "[doubtful-reading]" in run("score -", "red 4, yellow 3, green 8, blue 7").stdout


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ('--columns "player=Kid,total=Second go"', [{"Ann": 31, "Bo": 48}]),
        ("--columns player=B,total=C", [{"Di": 70, "Ed": 62}]),
        ("--columns first=A,last=B --columns total=C", [{"Ann Di": 70, "Bo Ed": 62}]),
        ("--columns player=A,total=C,total=D", [{"Ann": 70, "Bo": 62}, {"Ann": 31, "Bo": 48}]),
        ('--shape column-a-game --ignore "Ref,line 3"', [{"Ann": 70}, {"Ann": 31}]),
        ("--ignore B,D --ignore Ann", [{"Bo": 62}]),
        ("--shape column-a-player --ignore Bo", [{"First go": 70, "Second go": 31}]),
    ],
)
def test_any_table_can_be_settled(options, games):
    assert sheets(f"score {write('a.csv', ODD)} {options}") == games


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--ignore Nobody", "no such header"),
        ("--columns total=Points", "no such header"),
        ("--columns total", "takes pairs"),
        ("--columns totl=C", 'Did you mean "total"'),
        ("--shape wide", "Unknown shape"),
    ],
)
def test_an_option_that_fits_nothing_is_refused(options, words):
    write("a.csv", "player,total\nAnn,70")
    result = run(["score", "a.csv", *shlex.split(options)])
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_python_has_the_same_options():
    heard = []
    games = parse_games(
        ODD,
        columns={"player": "Kid", "total": "C"},
        ignore=["line 3"],
        explain=True,
        on_note=heard.append,
    )
    assert [sheet.written_total for sheet in games[0].sheets] == [70]
    assert '  C2 "70": score (total)' in heard
    assert "try: columns='penalties=column F', cells='counts'" in refusal(parse_games, COUNTS)


def test_explain_gives_every_filled_cell_or_line_a_role():
    write("a.csv", "Club night\nGame,Player,Score,Mood\n1,Ann,70,glad\n,Bo,62,\n,Cy,ill,\n,,132,")
    lines = run("validate a.csv --explain").stdout.splitlines()[1:-2]
    roles = [line.rpartition('": ')[2].partition(" (")[0] for line in lines]
    assert roles == [
        *("title", "header", "setting", "name", "score", "unused"),
        *("name", "score", "unused", "sum of others"),
    ]
    assert json.loads(run("score a.csv --explain --format json").stdout)["games"]


def test_worksheets_are_ignored_by_name():
    workbook = openpyxl.Workbook()
    workbook.active.title = "Game 1"
    for sheet, total in ((workbook.active, 70), (workbook.create_sheet("Game 2"), 50)):
        for row in (["Name", "Score"], ["Ann", total], ["Bo", 62]):
            sheet.append(row)
    workbook.save("a.xlsx")
    assert totals("a.xlsx", ignore="Game 1") == [{"Ann": 50, "Bo": 62}]
    assert totals("a.xlsx", ignore="Game 2:line 2") == [{"Ann": 70, "Bo": 62}, {"Bo": 62}]
    assert len(read_games("a.xlsx")) == 2


def doubts(command):
    findings = (finding for game in report(command)["games"] for finding in game["findings"])
    return [finding["message"] for finding in findings if finding["code"] == "doubtful-reading"]


@pytest.mark.parametrize(
    ("file", "text", "first", "words"),
    [
        ("a.txt", "Ann: total 70\nBo: total 62\nCy: total 132", ["Ann", "Bo", "Cy"], '"Cy"'),
        ("a.csv", "Name,Score\nAnn,55\nBo,56\nCy,111", ["Ann", "Bo", "Cy"], "Cy"),
        ("a.csv", "Name,Guess,Actual\nAnn,50,70\nBo,90,62", ["Ann", "Bo"], "Guess and Actual"),
        (
            "a.csv",
            "date,Ann,Bo\n2026-03-06,1,2\n2026-03-07,1,2\n2026-03-08,2,1",
            ["Ann", "Bo"],
            "places",
        ),
        ("a.txt", "Ann: 70\nBo:\nCy: 60\nDi: 55", ["Ann"], "a player with no score"),
        ("a.txt", "Ann: red 2-4-6, yellow 3-7, blue 12 11", ["Ann"], "3-7 was taken as a run"),
        ("a.txt", "[20:15] Ann: I got 70\n[20:17] Bo: home in 20", ["Ann", "Bo"], "home in 20"),
        ("a.csv", "game,name,total\n1,Ann,70\n11,Bo,62\n2,Ann,55\n2,Bo,81", ["Ann"], "its own"),
    ],
)
def test_a_reading_that_may_be_wrong_says_so(file, text, first, words):
    assert list(sheets(f"score {write(file, text)}")[0]) == first
    assert any(words in doubt for doubt in doubts(f"score {file}"))


@pytest.mark.parametrize(
    ("file", "text", "first"),
    [
        ("a.txt", "Ann 70\nBo 62\nNext meeting in room 104", {"Ann": 70, "Bo": 62}),
        ("a.csv", "Kid,First score,Second score\nAnn,70,55\nBo,62,81", {"Ann": 70, "Bo": 62}),
    ],
)
def test_neither_a_remark_nor_a_header_becomes_a_player(file, text, first):
    for option in tries(f"score {write(file, text)}"):
        assert sheets(f"score {file} {option}")[0] == first


def test_a_game_whose_numbers_cannot_be_read_is_not_passed_over():
    assert "7e1" in refusal(totals, write("a.csv", "Name,Game 1,Game 2\nAnn,7e1,55\nBo,6e1,81"))


def test_dashes_under_the_header_are_no_part_of_it():
    text = "date,Ann,Bo\n,-,-\n2026-03-06,70,62"
    assert totals(write("a.csv", text)) == [{"Ann": 70, "Bo": 62}]


def test_a_date_on_the_first_line_dates_the_game():
    assert str(parse_games("6 March 2026\nAnn 70\nBo 62")[0].date) == "2026-03-06"
