"""What an organizer gets wrong is counted with a warning, and never in silence."""

from pathlib import Path

import pytest

from qwixx_tools import parse_games
from qwixx_tools.jobs.typed_lines import sheets_in_line
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.referee import scored
from qwixx_tools.words.doubts import MISSING
from tests import paper
from tests.helpers import RULEBOOK, replaced, report, run, write
from tests.jobs.test_book import book_at

HEAD = "game,table,player,red,yellow,green,blue,penalties,total\n"
LINES = "".join(f"1,{1 + n // 4},P{n},{2 + n},4,5,7,1,\n" for n in range(8))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1,,Pia,,,,,,70", 'has no "table"'),
        ("1,2,Pia,,,,,,0", "may be a score, or an absence"),
        ("1,2,Pia,3,3,3,10,-10,", "look like points"),
        ("1,2,Pia,10,6,3,10,0,", "look like points"),
    ],
)
def test_a_slip_in_a_results_file(line, words):
    write(
        "r.csv",
        f"{HEAD}{LINES}1,3,Q,4,4,4,4,0,\n1,3,R,4,4,4,5,0,\n".replace("1,3,Q", f"{line}\n1,3,Q"),
    )
    assert words in run("standings r.csv").stderr
    assert run('standings r.csv --keep "line 10"').exit_code == 0


def test_a_forgotten_table_and_half_a_swap():
    later = LINES.replace("1,1,", "2,1,").replace("1,2,", "2,2,")
    write("r.csv", f"{HEAD}{LINES}1,3,Q,,,,,,\n1,3,R,,,,,,\n1,3,S,,,,,,\n")
    assert "Table 3 of game 1 has no result" in run("standings r.csv").stdout
    write("r.csv", Path("r.csv").read_text() + later.replace("2,1,P0", "2,2,P0"))
    shown = run("standings r.csv").stdout
    assert "Table 3 of game 1 has no result" in shown
    assert "Table 2 of game 2 has 5 in all" in shown


def test_a_copy_of_a_file_is_named_once():
    games = "".join(
        f"Game {n}\nAnn {70 + n * n}, Bo {62 - 3 * n}, Cy {33 + 7 * n}\n" for n in range(4)
    )
    shown = run(f"standings {write('a.txt', games)} {write('b.txt', games)}").stdout
    assert (shown.count("a.txt"), "share 4 games" in shown) == (1, True)


def test_saving_a_game_again_under_other_names_gets_a_note():
    notes = []
    book = book_at("season.txt", notes.append)
    book.add(parse_games(f"game: a\n{RULEBOOK}"))
    book.add(parse_games(f"game: b\n{RULEBOOK.replace('Ann', 'Bo')}"))
    assert [(note.code, note.line) for note in notes] == [("saved_before", 1)]


def test_an_empty_line_is_named_with_its_remedy():
    result = run(f"standings {write('r.csv', f'{HEAD}{LINES}1,2,Olga,,,,,,')}")
    assert 'line 10 "Olga" (no result; type -' in result.stderr


@pytest.mark.parametrize(
    ("one", "other", "repeats"),
    [
        ("Table 1\nAnn 70, Bo 62, Cy 33", "Game 1\nCy 33, Ann 70, Bo 62", 1),
        ("2026-03-06\nAnn 70, Bo 62, Cy 33", "2026-03-13\nAnn 70, Bo 62, Cy 33", 0),
        ("Game 1\nAnn 70, Bo 62", "Game 2\nAnn 70, Bo 62", 0),
        (RULEBOOK, RULEBOOK.replace("Ann", "Bo"), 1),
    ],
)
def test_a_game_that_is_there_twice(one, other, repeats):
    command = f"standings {write('a.txt', one)} {write('b.txt', other)} --strict"
    assert (len(report(command)["repeated_games"]), run(command).exit_code) == (repeats, repeats)


def test_the_sheets_can_be_printed_again_after_a_late_arrival():
    command = "print-sheets --players A,B,C,D --table-size 2 -o cup.pdf"
    run(command)
    filled = Path("cup-results.csv").read_bytes() + b"1,1,Pia,,,,,,70\r\n"
    write("cup-results.csv", filled)
    assert (run(command).exit_code, Path("cup-results.csv").read_bytes()) == (0, filled)


def players_in(command):
    (league,) = report(f"standings {command}")["editions"]
    return {line["player"]: (line["games"], line["wins"]) for line in league["players"]}


def test_a_later_date_in_the_column_shows_how_to_read_the_first():
    write("c.csv", "date,Ann,Bo\n11/01/2022,70,62\n25/01/2022,55,81\n")
    assert [game["date"] for game in report("score c.csv")["games"]] == ["2022-01-11", "2022-01-25"]


@pytest.mark.parametrize(
    "table",
    [
        "date,Ann,Bo,Cy\n2026-03-06,70,62,0\n2026-03-13,55,81,40",
        "name,game 1,game 2\nAnn,70,55\nBo,62,81\nCy,0,40",
    ],
)
def test_a_zero_may_be_an_absence(table):
    write("c.csv", table)
    assert run("standings c.csv").exit_code == 2
    assert run("standings c.csv --strict --keep zeros").exit_code == 0
    assert players_in("c.csv --keep zeros")["Cy"] == (2, 0)
    assert players_in("c.csv --ignore zeros") == {"Ann": (2, 1), "Bo": (2, 1), "Cy": (1, 0)}


@pytest.mark.parametrize(
    "game", ["Ann 70, Bo {}6, Cy 48", "Ann: red 4x, blue 7x\nBo: red 3x, blue {}x"]
)
def test_a_game_that_is_typed_again_with_a_slip_put_right(game):
    first, second = (f"game:\ndate: 2026-03-06\n{game.format(n)}\n" for n in (1, 6))
    notes = []
    book = book_at("season.txt", notes.append)
    book.add(parse_games(first))
    book.add(parse_games(second.replace("03-06", "03-13")))
    assert notes == []
    book.add(parse_games(second))
    assert [(note.code, note.line) for note in notes] == [("saved_before", 1)]
    assert "look like the same game" in run("standings season.txt --accept").stdout


def test_a_name_that_was_put_right_outlasts_another_scan():
    scan = "game: Game 1, table 1\nAnn: red 2 3 4 5\nBo: blue 12 11 10 9 8\n"
    write("ev.txt", scan.replace("Bo", "Paul") + scan)
    assert players_in("ev.txt") == {"Ann": (1, 0), "Paul": (1, 1)}
    assert "Paul's sheet is there again on line 6 as Bo's" in run("standings ev.txt").stdout


def test_an_evening_that_is_part_scanned_and_part_typed():
    scanned = "game: Game 1, table 1\nAnn: red 2 3 4\nBo: red 5\n"
    write(
        "ev.txt",
        scanned + f"game: Game 2, table 1\n# {MISSING} 1\nAnn: red 2 3 4 5\n",
    )
    lines = "1,1,Ann,\n1,1,Bo,\n1,2,Cy,41\n1,2,Di,52\n2,1,Ann,\n2,1,Cy,33\n2,2,Bo,64\n2,2,Di,25\n"
    write("r.csv", f"game,table,player,total\n{lines}")
    assert players_in("r.csv ev.txt") == {"Ann": (2, 1), "Bo": (2, 1), "Cy": (2, 1), "Di": (2, 1)}
    assert "has no result" not in run("standings r.csv ev.txt --pdf wall.pdf").stdout
    assert "Table 1 of game 1 has no result" in run("standings r.csv").stdout
    (text,) = paper.texts("wall.pdf")
    assert ("Game 1 Game 2" in text, "Game 3" in text, "Ann 6 10" in text) == (True, False, True)


def test_two_evenings_have_the_same_tables_and_stay_apart():
    for month, ann, bo in (("nov", "red 2 3 4", 4), ("dec", "red 2 3 4 5 6", 12)):
        scan = f"game: Game 1, table 1\n# {MISSING} 1\nAnn: {ann}\n"
        typed = f"game,table,player,total\n1,1,Ann,\n1,1,Bo,{bo}\n2,1,Ann,{bo}\n2,1,Bo,30\n"
        for folder, prefix in ((month, ""), ("flat", month)):
            Path(folder).mkdir(exist_ok=True)
            write(f"{folder}/{prefix}scan.txt", scan)
            write(f"{folder}/{prefix}results.csv", typed)
    files = "nov dec"
    assert players_in(files) == {"Ann": (4, 2), "Bo": (4, 2)}
    run(f"standings {files} --pdf wall.pdf")
    (text,) = paper.texts("wall.pdf")
    assert ("Game 1 Game 2 Game 1 Game 2" in text, "Ann 6 4 15 12" in text) == (True, True)
    # In one folder, nothing says which parts belong together.
    assert [w["code"] for w in report("standings flat")["warnings"]] == ["missing-sheet"] * 4


def test_a_line_at_the_foot_of_the_results_file():
    write("r.csv", f"{HEAD}{LINES}1,1,P0,,,,,,47\n")
    assert '"P0" comes again' in run("standings r.csv").stderr
    write("r.csv", f"{HEAD}1,1,Pia,,,,,,\n{LINES}1,1,Pia,,,,,,47\n")
    assert (report("standings r.csv")["warnings"], players_in("r.csv")["Pia"]) == ([], (1, 0))


@pytest.mark.parametrize(
    ("typed", "words"),
    [("Ann 70, Bo 62", "written_total differ"), (RULEBOOK, "not the sum of the points")],
)
def test_our_own_csv_after_some_typing_in_excel(typed, words):
    run(f"score {write('a.txt', typed)} --format csv -o r.csv")
    text = Path("r.csv").read_text("utf-8-sig").replace(";", ",")
    write("r.csv", text + "Later,,Cy,77\nLater,,Di,66\n")
    _, later = report("score r.csv --strict")["games"]
    assert [(s["player"], s["total"]) for s in later["sheets"]] == [("Cy", 77), ("Di", 66)]
    write("r.csv", text.replace("Ann,70", "Ann,90"))
    assert words in run("standings r.csv").stderr


@pytest.mark.parametrize("command", ["score", "standings"])
@pytest.mark.parametrize("file", ["r.csv", "r.txt", "r.json"])
def test_a_report_file_hides_no_warning(command, file):
    write("c.txt", "Ann: red 2 3, total 4\nBo: penalties 4")
    assert "the written total is 4" in run(f"{command} c.txt -o {file}").stderr


@pytest.mark.parametrize("between", [": ", " - ", " "])
def test_a_name_and_a_list_of_totals(between):
    write("w.txt", f"Ann Lee{between}64, 100, 33\nBo{between}67, 80, 43\n")
    assert players_in("w.txt --shape column-a-game") == {"Ann Lee": (3, 1), "Bo": (3, 2)}


def test_a_table_that_is_both_scanned_and_typed_with_a_slip():
    write("ev.txt", "game: Game 1, table 1\nAnn: red 2 3 4\nBo: red 5\nCy: blue 9 8\nDi: red 7\n")
    lines = "1,1,Ann,6\n1,1,Bo,11\n1,1,Cy,3\n1,1,Di,41\n"
    write("r.csv", f"game,table,player,total\n{lines}")
    assert "look like the same game" in run("standings ev.txt r.csv").stdout


def test_strict_is_content_where_another_file_has_the_missing_table():
    Path("scans").mkdir()
    write("scans/ev.txt", "game: Game 1, table 1\nAnn: total 70\nBo: total 62\n")
    write("r.csv", "game,table,player,total\n1,1,Ann,\n1,1,Bo,\n2,1,Ann,55\n2,1,Bo,81\n3,1,Ann,\n")
    assert run("standings r.csv --strict --pdf wall.pdf").exit_code == 1
    assert "1 (game 1, table 1)" in paper.texts("wall.pdf")[0]
    assert run("standings r.csv scans --strict").exit_code == 0


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Ann 10 6 36 28 10", 70),
        ("Bo 36+10+3+15-5", 59),
        ("Cy 10+6+3+6", 25),
        ("Di 10 6 3 6 0", 103),
        ("Ed 66", 66),
    ],
)
def test_the_prompt_tells_points_from_counts(line, total):
    likeliest, *_ = sheets_in_line(line, ReadOptions()).values()
    assert scored(likeliest, Rules.OFFICIAL).total == total


def test_score_points_out_a_copy_and_a_folder_may_hold_its_standings():
    Path("club").mkdir()
    write("club/a.txt", "Ann 70, Bo 62, Cy 48")
    assert "the same game" in run(f"score club {write('b.txt', 'Ann 70, Bo 62, Cy 48')}").stderr
    run("standings club/a.txt -o club/table.csv")
    assert players_in("club") == {"Ann": (1, 1), "Bo": (1, 0), "Cy": (1, 0)}


def test_two_totals_in_a_cell_are_named_as_the_cause():
    write("r.csv", "Date,Ann,Bo\n2026-01-02,92 / 51,58\n2026-01-09,37,97\n")
    assert '"92 / 51" looks like two totals' in run("standings r.csv").stderr


def test_an_average_rounds_as_in_a_spreadsheet():
    write("r.csv", "Game,Ann,Bo\n1,70,50\n2,60,45\n3,80,41\n4,67,61\n")
    shown = run("standings r.csv --pdf wall.pdf").stdout
    for text in (shown, paper.texts("wall.pdf")[0]):
        assert {"69.3", "49.3"} <= set(text.split())


def test_a_seat_in_a_results_file_is_no_sum_of_others():
    seats = ("1,1,Ann,77", "1,1,Bo,47", "1,1,?ukasz,30", "2,1,Ann,50", "2,1,Bo,60")
    write("r.csv", "\n".join(["game,table,player,total", *seats]))
    assert players_in("r.csv") == {"Ann": (2, 1), "Bo": (2, 1), "?ukasz": (1, 0)}


def test_an_empty_line_may_part_the_tables_of_every_game():
    write("r.csv", "Name,Game 1,Game 2\nA,68,95\nB,99,90\nC,44,85\n\nD,50,86\nE,63,87\nF,40,30\n")
    assert "another game starts here" in run("standings r.csv").stderr
    assert run("standings r.csv --strict --ignore gaps").exit_code == 0
    wins = {name: won for name, (_, won) in players_in("r.csv --keep gaps").items()}
    assert wins == {"A": 1, "B": 1, "C": 0, "D": 0, "E": 2, "F": 0}


@pytest.mark.parametrize("head", ["game,table,player,total", "game,room,name,score"])
def test_corrections_at_the_foot_are_no_new_game(head):
    lines = ("1,1,Ann,40", "1,1,Bo,47", "1,1,Cy,54", "2,1,Ann,50", "2,1,Bo,30", "2,1,Cy,20")
    write("r.csv", "\n".join([head, *lines, "1,1,Ann,60", "1,1,Bo,45"]))
    result = run("standings r.csv --strict")
    assert (result.exit_code, '"Ann" comes again' in result.stderr) == (2, True)


def test_an_empty_results_file_outlives_another_seating():
    command = "print-sheets --games 2 --table-size 3 -o cup.pdf --players A,B,C,D,E,F"
    run(command)
    first = Path("cup-results.csv").read_bytes()
    assert "seating has changed" not in run(command).stderr
    assert "seating has changed" in run(f"{command},G").stderr
    assert replaced()["cup-results.csv"] == first
