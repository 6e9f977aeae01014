"""Records and periods, against a count of their own."""

import datetime
from itertools import groupby
from random import Random

import pytest

from qwixx_tools import standings
from tests import paper
from tests.helpers import COLORS, report, run, triangle, write

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def seeded_games(seed):
    """Each is a date and, by player, the four counts of crosses. The file has them shuffled."""
    chance = Random(seed)
    days = chance.sample(range(700), 60)
    games = [
        (
            datetime.date(2025, 1, 1) + datetime.timedelta(day),
            {
                name: [chance.randint(3, 5) for _ in COLORS]
                for name in chance.sample(NAMES, chance.randint(2, 4))
            },
        )
        for day in days
    ]
    lines = [
        f"{date},{name},{','.join(f'{count}x' for count in counts)},0"
        for date, sheets in games
        for name, counts in sheets.items()
    ]
    write("book.csv", "\n".join(["date,player,red,yellow,green,blue,penalties", *lines]))
    return sorted(games, key=lambda game: game[0])


def totals_of(sheets):
    return {name: sum(map(triangle, counts)) for name, counts in sheets.items()}


@pytest.mark.parametrize("seed", range(3))
def test_a_players_record(seed):
    games = [sheets for date, sheets in seeded_games(seed) if "Bo" in sheets and date.year == 2026]
    tables = [totals_of(sheets) for sheets in games]
    record = report("standings book.csv --player bo --year 2026")["player"]
    own = [table["Bo"] for table in tables]
    assert (record["player"], record["games"], record["best"]) == ("Bo", len(own), max(own))
    assert record["wins"] == sum(table["Bo"] == max(table.values()) for table in tables)
    assert record["average"] == pytest.approx(sum(own) / len(own), abs=0.005)
    (edition,) = record["editions"]
    assert [game["total"] for game in edition["history"]] == own
    green = sum(triangle(sheets["Bo"][2]) for sheets in games) / len(games)
    assert edition["colors"]["green"] == pytest.approx(green, abs=0.005)
    assert {one["player"] for one in record["against"]} == set().union(*tables) - {"Bo"}
    for one in record["against"]:
        leads = [table["Bo"] - table[one["player"]] for table in tables if one["player"] in table]
        counts = [len(leads), sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)]
        assert [one["games"], one["ahead"], one["behind"]] == counts


@pytest.mark.parametrize("seed", range(3))
def test_the_books_records(seed):
    tables = [totals_of(sheets) for _, sheets in seeded_games(seed)]
    wins = ([t[name] == max(t.values()) for t in tables if name in t] for name in NAMES)
    ranked = [sorted(table.values()) for table in tables]
    records = report("standings book.csv")["editions"][0]["records"]
    assert {one["kind"]: one["figure"] for one in records} == {
        "best_game": max(totals[-1] for totals in ranked),
        "widest_win": max(totals[-1] - totals[-2] for totals in ranked),
        "longest_run": max(len([*run]) for own in wins for won, run in groupby(own) if won),
    }


def test_a_period_holds_both_its_ends():
    dates = [date for date, _ in seeded_games(0)]
    assert report(f"standings book.csv --since {dates[10]} --until {dates[19]}")["games"] == 10
    assert len(standings("book.csv", until=dates[4]).counted) == 5


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--year 2020", "No game lies in that period"),
        ("--year 2026 --since 2026-02-01", "either"),
        ("--since 2026-02-01 --until 2026-01-01", "end before that"),
        ("--since 3/4/2026", "--dates"),
        ("--player Anne", '"Ann"'),
    ],
)
def test_what_cannot_be_ranked(options, words):
    seeded_games(0)
    result = run(f"standings book.csv {options}")
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_game_with_no_date_is_said_to_be_left_out():
    write("a.txt", "game:\nAnn: 55\nBo: 61\ngame:\ndate: 2026-03-06\nAnn: 70\nBo: 62\n")
    assert "no date to place them: 1 game" in run("standings a.txt --year 2026").stderr


def test_a_season_has_a_column_an_evening():
    games = [("03-06", 70, 62), ("03-06", 50, 40), ("03-06", 1, 2), ("03-13", 5, 9)] * 2
    lines = (f"2026-{day},{ann + n},{bo + n}" for n, (day, ann, bo) in enumerate(games))
    write("a.csv", "\n".join(["date,Ann,Bo", *lines]))
    shown = " ".join(run("standings a.csv --pdf a.pdf").stdout.split())
    assert "Mar 6 Mar 13 Ann 4 0 Bo 2 2" in shown
    assert "Mar 6 Mar 13" in paper.texts("a.pdf")[0]
    run("standings a.csv --player Bo --pdf bo.pdf --lang de")
    assert "Ann 8 4 4" in paper.texts("bo.pdf")[0]
