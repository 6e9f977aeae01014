"""What an organizer gets wrong is counted with a warning, and never in silence."""

from pathlib import Path

import pytest

from qwixx_tools.api.logbook import Logbook
from qwixx_tools.reading.options import ReadOptions
from tests.helpers import RULEBOOK, report, run, write

HEAD = "game,table,player,red,yellow,green,blue,penalties,total\n"
LINES = "".join(f"1,{1 + n // 4},P{n},{2 + n},4,5,7,1,\n" for n in range(8))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1,,Pia,,,,,,70", "Line 10 has no table"),
        ("1,5,Pia,,,,,,70", "Line 10 was taken as a game of its own"),
        ("1,2,Pia,3,3,3,10,-10,", "looks like points"),
    ],
)
def test_a_slip_in_a_results_file(line, words):
    write(
        "r.csv",
        f"{HEAD}{LINES}1,3,Q,4,4,4,4,0,\n1,3,R,4,4,4,5,0,\n".replace("1,3,Q", f"{line}\n1,3,Q"),
    )
    assert words in run("standings r.csv").stdout
    assert words not in run('standings r.csv --keep "line 10"').stdout


def test_a_total_of_nought_counts_with_a_warning():
    write("r.csv", f"{HEAD}1,1,Ann,,,,,,40\n1,1,Bo,,,,,,0\n2,1,Ann,,,,,,0\n2,1,Bo,,,,,,0\n")
    table = report("standings r.csv")
    assert [(p["player"], p["games"]) for p in table["editions"][0]["players"]] == [
        ("Ann", 1),
        ("Bo", 1),
    ]
    assert "Line 3 was taken for a score of 0" in table["warnings"][0]["message"]


def test_a_forgotten_table_and_half_a_swap():
    later = LINES.replace("1,1,", "2,1,").replace("1,2,", "2,2,")
    write("r.csv", f"{HEAD}{LINES}1,3,Q,,,,,,\n1,3,R,,,,,,\n1,3,S,,,,,,\n")
    assert run("standings r.csv").stdout.count("warning") == 0
    write("r.csv", Path("r.csv").read_text() + later.replace("2,1,P0", "2,2,P0"))
    shown = run("standings r.csv").stdout
    assert "Table 3 of game 1 has no result" in shown
    assert "Table 2 has 5 lines here, and another only 3" in shown


def test_a_copy_of_a_file_is_named_once():
    games = "".join(f"Game {n}\nAnn 7{n}, Bo 62, Cy 3\n" for n in range(4))
    shown = run(f"standings {write('a.txt', games)} {write('b.txt', games)}").stdout
    assert (shown.count("a.txt"), "share 4 games" in shown) == (1, True)


def test_saving_a_game_again_under_other_names_gets_a_note():
    notes = []
    logbook = Logbook("season.txt", (), ReadOptions(note=notes.append))
    logbook.add([f"game: a\n{RULEBOOK}"])
    logbook.add([f"game: b\n{RULEBOOK.replace('Ann', 'Bo')}"])
    assert [(note.code, note.line) for note in notes] == [("saved_before", 1)]


def test_an_empty_line_is_named_with_its_remedy():
    result = run(f"standings {write('r.csv', f'{HEAD}{LINES}1,2,Olga,,,,,,')}")
    assert 'line 10 "Olga": no result; type -' in result.stderr


@pytest.mark.parametrize(
    ("one", "other", "repeats"),
    [
        ("Table 1\nAnn 70, Bo 62, Cy 3", "Game 1\nCy 3, Ann 70, Bo 62", 1),
        ("2026-03-06\nAnn 70, Bo 62, Cy 3", "2026-03-13\nAnn 70, Bo 62, Cy 3", 0),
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
