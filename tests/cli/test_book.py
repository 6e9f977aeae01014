"""A family's book, kept at the prompt over several evenings."""

import datetime
from pathlib import Path

import pytest

from qwixx_tools import read_games
from qwixx_tools.cli import console
from qwixx_tools.jobs.days import day_meant, is_a_day
from tests.helpers import replaced, report, run, totals, write

TODAY = datetime.date.today()
YESTERDAY = TODAY - datetime.timedelta(1)


@pytest.fixture(autouse=True)
def _terminal(monkeypatch):
    monkeypatch.setattr(console, "can_ask", lambda: True)


def evening(lines):
    return run("score --save family.txt", lines.replace("/", "\n") + "\n")


def dates():
    return [game.date for game in read_games("family.txt")]


def test_three_evenings():
    first = evening("2026-03-06/Lena 70/Tom 62//Lena 50/Tom 81//Lena 40/Tom 66//")
    assert "Tom wins the evening." in first.stdout
    evening("yesterday/Lena 90/Tom 30/Gran 45/Lena 60//Tom 59/Gran 20//")
    # Tom's 59 was 69, which wins that game.
    last = evening("Tom 69//2/Lena 55/Tom 44/Gran 56//")
    assert dates() == [datetime.date(2026, 3, 6)] * 3 + [YESTERDAY] * 2 + [TODAY]
    assert totals("family.txt")[4] == {"Lena": 60, "Tom": 69, "Gran": 20}
    running = [line.split()[1:4] for line in last.stdout.splitlines()[-3:]]
    assert running == [["Tom", "6", "3"], ["Lena", "6", "2"], ["Gran", "3", "1"]]
    assert len(evening("Lena 1/Tom 2/Gran 3//").stdout.splitlines()) <= 15


def test_a_game_of_another_day_is_opened_by_its_number():
    evening("6 March 2026/Lena 70/Tom 62//Lena 50/Tom 81//")
    evening("6.3.2026/game 2/Lena 85//Gran 12//")
    assert totals("family.txt") == [{"Lena": 70, "Tom": 62}, {"Lena": 85, "Tom": 81, "Gran": 12}]


@pytest.mark.parametrize(("answer", "date"), [("1", YESTERDAY), ("2", TODAY)])
def test_a_date_after_the_games_is_asked_about(answer, date):
    evening(f"Lena 70/Tom 62/yesterday//{answer}/Lena 5/Tom 6//")
    assert dates() == [date, YESTERDAY]


def test_a_month_and_a_day_are_asked_about():
    evening("March 6/1/Lena 70/Tom 62//")
    assert [(date.month, date.day) for date in dates()] == [(3, 6)]


def test_a_game_that_is_emptied_leaves_a_copy():
    shown = evening("Lena 70/Tom 62//game 1/Tom 60///Lena 55/Tom 88//game 2/undo Tom/undo Lena//")
    assert ("is gone" in shown.stderr, b"88" in replaced()["family.txt"]) == (True, True)


def test_a_file_that_was_corrected_since_is_not_added_again():
    write("old.csv", "date,Ann,Bo\n2026-03-06,85,81\n")
    run("score old.csv --save family.txt")
    write("old.csv", "date,Ann,Bo\n2026-03-06,86,81\n")
    assert "nearly the one at family.txt:1" in run("score old.csv --save family.txt").stderr
    assert "Added 1 game" in run("score old.csv --save family.txt --accept").stderr


def test_a_list_of_names_is_no_book():
    write("family.txt", "Ann\nBo\n")
    assert (evening("Ann 70/Bo 62//").exit_code, Path("family.txt").read_text()) == (2, "Ann\nBo\n")


def test_a_number_sign_in_a_name_costs_no_score():
    write("a.txt", "Bo 30\nJo #2 95\n")
    assert "Jo #2" in run("standings a.txt", "n\n").output


def test_a_date_ahead_is_refused():
    assert "still to come" in evening(f"{TODAY.year + 1}-06-01/Lena 70/Tom 62//").stderr
    assert dates() == [TODAY]


def test_what_was_typed_is_kept_when_the_input_ends():
    evening("Lena 70/Tom 62//Lena 5/Tom 6")
    assert totals("family.txt") == [{"Lena": 70, "Tom": 62}, {"Lena": 5, "Tom": 6}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_correction_leaves_the_rest_and_a_copy(encoding):
    second = "game: Two\r\ndate: 2026-03-06\r\nZoë: 50 # tired\r\n# at Gran's\r\nTom: 81\r\n"
    first = "# Our games\r\ngame: One\r\ndate: 2026-03-06\r\nZoë: 70 # lucky\r\nTom: 62\r\n\r\n"
    before = (first + second).encode(encoding)
    write("family.txt", before)
    evening("Tom 18//2/")
    text = Path("family.txt").read_bytes().decode(encoding)
    assert (text.startswith(first), "# tired\r\n# at Gran's" in text) == (True, True)
    assert totals("family.txt") == [{"Zoë": 70, "Tom": 62}, {"Zoë": 50, "Tom": 18}]
    assert replaced()["family.txt"] == before


def test_a_correction_changes_no_game_that_took_its_settings():
    head = "date: 2026-03-06\nedition: big-points\nrules: casual\n"
    write("family.txt", f"{head}game: 1\nAnn: 70\nBo: 62\ngame: 2\nAnn: 50\nBo: 81\n")
    second = read_games("family.txt")[1]
    evening("Bo 75//1/")
    first, after = read_games("family.txt")
    assert (after, first.rules, first.sheets[1].edition.name) == (second, "casual", "big-points")
    assert totals("family.txt")[0] == {"Ann": 70, "Bo": 75}


def test_a_file_is_added_once():
    write("old.csv", "date,Ann,Bo\n2026-03-06,70,62\n2026-03-13,55,81\n")
    assert "Added 2 games" in run("score old.csv --save family.txt").stderr
    assert "Added 0 games" in run("score old.csv --save family.txt").stderr
    assert report("standings family.txt")["games"] == 2
    assert run("score family.txt --save family.txt").exit_code == 2
    assert run("score old.csv --save family.txt -o family.txt").exit_code == 2


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("yesterday", "2027-01-01"),
        ("Saturday", "2027-01-02"),
        ("last Saturday", "2026-12-26"),
        ("Monday", "2026-12-28"),
        ("30 Dec", "2026-12-30"),
        ("1 Jan", "2027-01-01"),
        ("30.12.", "2026-12-30"),
        ("30/12", "2026-12-30"),
        ("March 6, 2026", "2026-03-06"),
    ],
)
def test_days_as_people_type_them(text, day):
    assert is_a_day(text)
    assert str(day_meant(text, None, today=datetime.date(2027, 1, 2))) == day


@pytest.mark.parametrize("text", ["May 12", "Jan 30", "Jan 4 3 8 7", "70", "4 3 8 7", "June 10 10"])
def test_a_score_is_no_day(text):
    assert not is_a_day(text)
