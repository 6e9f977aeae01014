"""Seating an event, its results file, and ranking it."""

import csv
from pathlib import Path

import pytest

from tests import paper
from tests.helpers import report, run, triangle, write

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Zoë"]
PRINT = "print-sheets --players-file p.txt --games 2 --table-size 3 -o ev.pdf"
RESULTS = "ev-results.csv"


@pytest.fixture
def form():
    write("p.txt", "\n".join(NAMES))
    assert run(PRINT).exit_code == 0
    return lines_of(RESULTS)


def lines_of(file):
    return list(csv.DictReader(Path(file).read_text(encoding="utf-8-sig").splitlines()))


def seats_of(file):
    return [(line["game"], line["table"], line["player"]) for line in lines_of(file)]


def save(lines, separator=","):
    write(
        RESULTS,
        "\n".join(
            separator.join(map(str, line))
            for line in [lines[0], *(line.values() for line in lines)]
        ),
    )


def ranked(command):
    (league,) = report(f"standings {command}")["editions"]
    return [(line["rank"], line["player"]) for line in league["players"]]


def test_the_cut_piles_the_chart_and_the_results_file_agree(form):
    assert list(form[0])[:3] == ["game", "table", "player"]
    slips = []
    for page in range(5):
        words = paper.words("ev.pdf", page)
        for name in (word for word in words if word["text"] in NAMES):
            slot = (name["y"] > 105, name["x"] > 148.5)
            head = [w for w in words if abs(w["y"] - name["y"]) < 1 and (w["x"] > 148.5) == slot[1]]
            figures = sorted((w for w in head if w["text"].isdigit()), key=lambda w: w["x"])
            assert min(word["size"] for word in [name, *figures]) > 14
            slips.append((slot, page, (*(w["text"] for w in figures), name["text"])))
    seats = seats_of(RESULTS)
    assert [seat for *_, seat in sorted(slips)] == seats == sorted(seats)
    tables, by_name = paper.texts("ev-seating.pdf")
    for start in range(0, 18, 3):
        assert " ".join(["Table", seats[start][1], *(s[2] for s in seats[start:][:3])]) in tables
    assert " ".join(["Ann", *(table for _, table, name in seats if name == "Ann")]) in by_name


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_half_filled_file_takes_counts_beside_totals(form, separator):
    expected = {}
    for n, line in enumerate(form[:8]):
        counts = [2 + n, 5, 4, 7]
        expected[line["player"]] = 40 + n if n % 3 == 0 else sum(map(triangle, counts)) - 5
        scores = zip(("red", "yellow", "green", "blue", "penalties"), (*counts, 1), strict=True)
        line |= {"total": 40 + n} if n % 3 == 0 else dict(scores)
    save(form, separator)
    table = report(f"standings {RESULTS}")
    assert {p["player"]: p["best"] for p in table["editions"][0]["players"]} == expected
    assert [found["code"] for found in table["warnings"]] == ["missing-sheet"]
    write("report.json", run(f"score {RESULTS} --format json").stdout)
    assert [found["code"] for found in report("standings report.json")["warnings"]] == [
        "missing-sheet"
    ]
    form[8]["total"] = "-"
    save(form, separator)
    assert report(f"standings {RESULTS}")["warnings"] == []


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        ("10,6,10,3,0,29", "wrong-total"),
        ("62,,,,,", "not-on-sheet"),
    ],
)
def test_a_slip_in_one_line_touches_no_other(slip, code):
    lines = ["game,table,player,red,yellow,green,blue,penalties,total", "1,1,Ann,6,3,7,3,0,"]
    write(RESULTS, "\n".join([*lines, "1,1,Bo,4,4,4,4,4,", f"1,2,Cy,{slip}", "1,2,Di,,,,,,-"]))
    first, second = report(f"score {RESULTS} --accept")["games"]
    assert ([sheet["total"] for sheet in first["sheets"]], first["findings"]) == ([61, 20], [])
    assert code in [found["code"] for found in second["findings"] + second["sheets"][0]["findings"]]


@pytest.mark.parametrize("slip", ["8,4,5,,,", ",,,,2,"])
def test_a_line_that_is_half_filled_in_is_a_question(slip):
    write(RESULTS, f"game,table,player,red,yellow,green,blue,penalties,total\n1,2,Cy,{slip}")
    result = run(f"score {RESULTS}")
    assert (result.exit_code, "Not all four rows" in result.stderr) == (2, True)


def test_the_list_of_players_may_lie_in_the_events_folder():
    write("cup/results.csv", "game,table,player,total\n1,1,Ann,70\n1,1,Bo,62")
    write("cup/club.txt", "1. Ann\n2. Bo")
    write("cup/tables.csv", "name,table\nAnn,1\nBo,1")
    assert (run("standings cup").exit_code, report("standings cup")["games"]) == (0, 1)
    assert run("standings cup/club.txt").exit_code == 2


def test_results_are_never_replaced(form):
    assert run(f"{PRINT} --seed 2").exit_code == 0
    assert lines_of(RESULTS) != form
    form[0]["total"] = 70
    save(form, ";")
    held, sheets = Path(RESULTS).read_bytes(), Path("ev.pdf").read_bytes()
    refused = run(f"{PRINT} --seed 3")
    assert (refused.exit_code, Path("ev.pdf").read_bytes()) == (2, sheets)
    assert "holds results" in refused.stderr
    assert run(PRINT).exit_code == 0  # lost sheets can be printed again
    assert Path(RESULTS).read_bytes() == held
    write(RESULTS, "my own notes")
    assert (run(PRINT).exit_code, Path(RESULTS).read_text()) == (2, "my own notes")


def test_the_file_states_another_edition_and_keeps_names_as_text():
    run("print-sheets --players '=Ann,Bo' --table-size 2 --edition steps --rules casual -o ev.pdf")
    lines = lines_of(RESULTS)
    assert [list(line.values())[2:] for line in lines] == [
        ["'=Ann", "", "steps-a", "casual"],
        ["Bo", "", "steps-b", "casual"],
    ]
    save([line | {"total": 70 - n} for n, line in enumerate(lines)])
    assert ranked(RESULTS) == [(1, "=Ann"), (2, "Bo")]


@pytest.mark.parametrize(
    ("listed", "options", "expected"),
    [
        ("Name,Table\nAnn,Table 2\nBo,1\nCy,2\nDi,1", "", "1 1 Bo,1 1 Di,1 2 Ann,1 2 Cy"),
        (
            "Name;Tisch\nAnn;Rot\nBo;Rot",
            "--games 2 --table-size 4",
            "1 Rot Ann,1 Rot Bo,2 Rot Ann,2 Rot Bo",
        ),
        (
            "game,table,player\n2,1,Ann\n2,1,Cy\n1,1,Ann\n1,1,Bo",
            "",
            "1 1 Ann,1 1 Bo,2 1 Ann,2 1 Cy",
        ),
        ("Name,Group\nAnn,B\nBo,B", "--columns table=Group", "1 B Ann,1 B Bo"),
        ("Name,Game\nAnn,Chess\nBo,Go", "--table-size 2", "1 1 Ann,1 1 Bo"),
    ],
)
def test_a_lists_own_tables_and_games(listed, options, expected):
    write("class.csv", listed)
    assert run(f"print-sheets --players-file class.csv -o ev.pdf {options}").exit_code == 0
    assert ",".join(map(" ".join, seats_of(RESULTS))) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--table-size 4", "at least two names"),
        ("--players A,B --table-size 1", "from 2 to 12"),
        ("--players Ann,ann,Bo --table-size 3", "Add an initial"),
        ("--players-file gaps.csv --table-size 3", "none for Bo"),
        ("--players A,B --table-size 2 --games 0", "at least 1"),
    ],
)
def test_what_cannot_be_seated(options, message):
    write("gaps.csv", "name,table\nAnn,1\nBo,\nCy,1")
    result = run(f"print-sheets {options}")
    assert (result.exit_code, Path("output").exists()) == (2, False)
    assert message in result.stderr


def test_the_class_pack_seats_its_pupils():
    run(f"handout class-pack --players {','.join(NAMES)} --seed 1 -o pack.pdf")
    assert "".join(paper.texts("pack.pdf")[:3]).count("Table") == 9
    chart = paper.texts("pack-key.pdf")[-1]
    assert (chart.count("Table"), [name for name in NAMES if name not in chart]) == (3, [])


SEASON = """\
game,Ann,Bo,Cy,Di,Ed
1,60,50,40,30,20
2,20,90,95,,
3,61,60,,,
4,10,70,,70,
5,,,,,100
"""


@pytest.mark.parametrize(
    ("options", "order"),
    [
        # Wins: Ann 2, Bo 1, Cy 1, Di 1. Averages: 37.75, 67.5, 67.5, 50 and 60.
        ("", "1 Ann, 2 Bo, 2 Cy, 4 Di, 5 Ed"),
        ("--by average", "1 Bo, 1 Cy, 3 Ed, 4 Di, 5 Ann"),
        ("--by total", "1 Bo, 2 Ann, 3 Cy, 4 Ed, 5 Di"),
        # Ann (1 + 0 + 1 + 0)/4, Bo (3/4 + 1/2 + 0 + 3/4)/4, Cy (1/2 + 1)/2, Di (1/4 + 3/4)/2.
        ("--by places", "1 Cy, 2 Bo, 3 Di, 4 Ann, 5 Ed"),
        ("--by places --min-games 3", "1 Bo, 2 Ann"),
        ("--by places --best 2", "1 Ann, 2 Cy, 3 Bo, 4 Di, 5 Ed"),
        ("--by total --best 2", "1 Bo, 2 Cy, 3 Ann, 4 Ed, 5 Di"),
        ("--by average --best 1", "1 Ed, 2 Cy, 3 Bo, 4 Di, 5 Ann"),
    ],
)
def test_ways_to_rank(options, order):
    write("season.csv", SEASON)
    assert ", ".join(f"{rank} {name}" for rank, name in ranked(f"season.csv {options}")) == order


def test_the_report_states_the_order_and_lists_the_unranked():
    write("season.csv", SEASON)
    text = run("standings season.csv --by places --min-games 3").stdout
    assert "Ranked by Places; ties go by Average" in text
    assert [line.split()[:2] for line in text.splitlines() if "75.0%" in line] == [["-", "Cy"]]
    assert run("standings season.csv --best 0").exit_code == 2


def test_the_poster_of_a_short_event():
    lines = ["game,table,player,total", "1,1,Ann,70", "1,1,Bo,999", "2,1,Ann,51", "2,1,Bo,62"]
    write("r.csv", "\n".join([*lines, "3,1,Ann,83", "3,1,Bo,44"]))
    run("standings r.csv --by total --pdf wall.pdf")
    (text,) = paper.texts("wall.pdf")
    assert "Game 2 Game 3 Total Wins 1 Ann 51 83 134 1 2 Bo 62 44 106 1" in text
    run("standings r.csv --by total --best 1 --pdf best.pdf")
    assert "Ann (51) 83 83" in paper.texts("best.pdf")[0]
    warning = next(word for word in paper.words("wall.pdf") if word["text"] == "Left")
    assert (warning["y"] < 50, warning["size"] > 12) == (True, True)


def test_two_tables_without_names_are_called_by_their_numbers():
    game = "game:\nround: 1\ntable: {}\nplayer: Ann\ntotal: 50\nplayer: {}\ntotal: 60\n"
    write("cup.txt", game.format(1, "Bo") + game.format(2, "Cy"))
    result = run("standings cup.txt --pdf wall.pdf")
    assert result.exit_code == 0
    assert "“Game 1, table 1” and “Game 1, table 2”" in result.stdout


def test_two_tables_in_one_round_are_a_warning():
    evening = "1,1,Ann,70\n1,1,Bo,60\n1,2,Cy,50\n1,2,{},40\n"
    write("slip.csv", "game,table,player,total\n" + evening.format("ann"))
    (found,) = report("standings slip.csv")["warnings"]
    assert (found["code"], found["line"]) == ("two-tables", 5)
    assert run("standings slip.csv --strict").exit_code == 1
    game = "game: Game 1, table {}\nplayer: {}\ntotal: 50\nplayer: {}\ntotal: 60\n"
    tables = [(1, "Ann", "Bo"), (2, "Cy", "Di"), (1, "Ann", "Cy"), (2, "Bo", "Di")]
    write("two-evenings.txt", "".join(game.format(*table) for table in tables))
    assert report("standings two-evenings.txt")["warnings"] == []


def test_a_substitute_who_has_no_line_is_named():
    command = "print-sheets --table-size 4 -o cup.pdf --players Ann,Bo,Cy,"
    run(f"{command}Otto")
    path = Path("cup-results.csv")
    path.write_bytes(path.read_bytes().replace(b"Ann,,,,,,", b"Ann,,,,,,70"))
    assert "no lines for Pia" in run(f"{command}Pia").stderr
