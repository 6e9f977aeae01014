"""An event whose list changes, up to its champion."""

import csv
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from qwixx_tools import print_sheets
from tests import paper
from tests.helpers import report, run, write

# The later in the alphabet, the more they score.
NAMES = "Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kim Lu Mo Ned Oz Pia Quin Ray".split()  # noqa: SIM905
STRENGTH = {name: 30 + 3 * n for n, name in enumerate([*NAMES, "Sam"])}


def lines_of(file):
    return list(csv.DictReader(Path(file).read_text(encoding="utf-8-sig").splitlines()))


def fill_in(file, up_to=99, score=STRENGTH.get):
    lines = lines_of(file)
    with Path(file).open("w", newline="") as stream:
        writer = csv.DictWriter(stream, lines[0])
        writer.writeheader()
        for line in lines:
            writer.writerow(
                line | {"total": score(line["player"]) if int(line["game"]) <= up_to else ""}
            )


def tables(*files):
    found = {}
    for line in (line for file in files for line in lines_of(file) if line["total"]):
        found.setdefault((line["game"], line["table"]), []).append(line["player"])
    return found


def best_first(*files):
    """By wins and then by strength, which is each one's average."""
    played = tables(*files).values()
    wins = Counter(max(table, key=STRENGTH.get) for table in played)
    names = {name for table in played for name in table}
    return sorted(names, key=lambda name: (-wins[name], -STRENGTH[name]))


@pytest.fixture
def cup():
    write("club.txt", "\n".join(NAMES))
    printed = run("print-sheets --players-file club.txt --games 4 --table-size 4 -o cup.pdf")
    assert "Seated by seed 1" in printed.stderr
    fill_in("cup-results.csv", up_to=2)


def test_from_a_changed_list_to_the_champion(cup):
    write("club.txt", "\n".join([*NAMES[1:], "Sam"]))
    more = run("print-sheets --after cup-results.csv --players-file club.txt --games 2 -o more.pdf")
    assert ("New in this event: Sam" in more.stderr, "list: Ann" in more.stderr) == (True, True)
    fill_in("more-results.csv")
    files = ["cup-results.csv", "more-results.csv"]
    assert sorted({game for game, _ in tables(*files)}) == ["1", "2", "3", "4"]
    met = Counter(pair for table in tables(*files).values() for pair in combinations(table, 2))
    assert set(met.values()) == {1}

    print_sheets("final.pdf", after=files, final=4)
    finalists, others = best_first(*files)[:4], best_first(*files)[4:]
    assert [line["player"] for line in lines_of("final-results.csv")] == finalists
    assert "Final" in paper.texts("final.pdf")[0]
    fill_in("final-results.csv", score=lambda name: 40 + finalists.index(name))

    command = f"standings {' '.join(files)} final-results.csv"
    standings = report(command)
    lines = standings["editions"][0]["players"]
    assert [line["player"] for line in lines] == [*reversed(finalists), *others]
    assert (standings["champions"], max(line["games"] for line in lines)) == ([finalists[-1]], 4)
    run(f"{command} --pdf wall.pdf")
    (poster,) = paper.texts("wall.pdf")
    assert f"Champion: {finalists[-1]}" in poster
    assert "Game 1 Game 2 Game 3 Game 4" in poster


def test_by_the_standings_the_leaders_share_a_table(cup):
    run("print-sheets --after cup-results.csv --seat-by standings -o next.pdf")
    lines = lines_of("next-results.csv")
    assert [line["player"] for line in lines] == best_first("cup-results.csv")
    assert {line["game"] for line in lines} == {"3"}
    assert list(Counter(line["table"] for line in lines).values()) == [4, 4, 4, 3, 3]


def test_an_event_with_no_result_yet_goes_on_after_its_last_game():
    run("print-sheets --players Ann,Bo,Cy,Di --games 2 --table-size 2")
    run("print-sheets --after output/qwixx-sheets-results.csv")
    assert {line["game"] for line in lines_of("output/qwixx-from-game-3-results.csv")} == {"3"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--final 4", "Name their file with --after"),
        ("--seat-by standings", "Name their file with --after"),
        ("--after cup-results.csv --final 1", "from 2 to 12"),
        ("--after cup-results.csv --seat-by standings --games 2", "seat only one"),
        ("--after cup-results.csv -o cup.pdf", "also an input"),
        ("--after club.txt", "error"),
        ("--players 4", "--sheets 4"),
    ],
)
def test_what_cannot_be_seated(cup, options, words):
    result = run(f"print-sheets {options}")
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert not Path("output").exists()


@pytest.mark.parametrize(
    ("lines", "words"), [("Ann,1\nBo,\nCy,1", "none for Bo"), ("Ann,1\nAnn,2\nCy,1", "initial")]
)
def test_an_event_does_not_go_on_with_tables_that_cannot_be_used(cup, lines, words):
    write("list.csv", f"name,table\n{lines}")
    result = run("print-sheets --after cup-results.csv --players-file list.csv --accept")
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert not Path("output").exists()


def test_no_final_is_seated_on_part_of_the_results(cup):
    run("print-sheets --after cup-results.csv -o more.pdf")
    fill_in("more-results.csv")
    assert "lacks game 1 and 2" in run("print-sheets --after more-results.csv --final 4").stderr
    fill_in("more-results.csv", score=lambda name: "" if name == "Ray" else STRENGTH[name])
    result = run("print-sheets --after cup-results.csv --after more-results.csv --final 4")
    assert "results are missing, wrong or in doubt: table 1 of game 3" in result.stderr


def test_a_tie_for_the_last_seat_is_the_organizers_to_break():
    lines = ["1,1,Ann,70", "1,1,Bo,50", "1,2,Cy,60", "1,2,Di,50"]
    write("r.csv", "\n".join(["game,table,player,total", *lines]))
    assert "Bo and Di are level" in run("print-sheets --after r.csv --final 3").stderr
    assert run("print-sheets --after r.csv --final 3 --players Ann,Cy,Di").exit_code == 0


@pytest.fixture
def three_games(cup):
    run("print-sheets --after cup-results.csv -o more.pdf")
    fill_in("more-results.csv")


def refusal_of_a_final(after="."):
    result = run(f"print-sheets --after {after} --final 4 -o final.pdf")
    assert (result.exit_code, Path("final.pdf").exists()) == (2, False)
    return result.stderr


def edit(file, old, new):
    Path(file).write_text(Path(file).read_text().replace(old, new))


def test_no_final_without_the_latest_results(three_games):
    assert "more-results.csv: This has results of the next" in refusal_of_a_final("cup-results.csv")


def test_no_final_on_a_copy_of_results(three_games):
    write("copy-results.csv", Path("more-results.csv").read_bytes())
    assert "has two results in game 3" in refusal_of_a_final()


def test_no_final_on_a_misspelled_name(three_games):
    edit("more-results.csv", "Ned", "Nde")
    assert '"Nde" and "Ned"' in refusal_of_a_final()


def test_a_slip_in_the_list_drops_nobody_from_the_final(three_games):
    result = run("print-sheets --after . --players Ned,Ráy --final 2 -o final.pdf")
    assert (result.exit_code, '"Ray" and "Ráy"' in result.stderr) == (2, True)


def test_no_final_for_somebody_who_may_have_left(cup):
    run("print-sheets --after cup-results.csv -o more.pdf")
    fill_in("more-results.csv", score=lambda name: "-" if name == "Ray" else 50)
    assert "Ray would be in the final" in refusal_of_a_final()


def test_a_stand_in_has_their_place_and_a_missing_game_is_named(three_games):
    run("print-sheets --after . --final 4 -o final.pdf")
    assert run("standings .").exit_code == 0
    fill_in("final-results.csv")
    edit("final-results.csv", "Ray", "Zed")
    standings = report("standings cup-results.csv final-results.csv")
    lines = standings["editions"][0]["players"]
    assert ([one["rank"] for one in lines[:5]], lines[0]["player"]) == ([1, 2, 3, 4, 5], "Zed")
    assert [one["code"] for one in standings["warnings"]] == ["missing-round"]
    assert run("standings cup-results.csv final-results.csv --pdf a.pdf").exit_code == 0


def test_an_event_keeps_its_edition_and_its_rules():
    run(
        "print-sheets --players Ann,Bo,Cy,Di --table-size 2 --edition steps --rules casual -o a.pdf"
    )
    fill_in("a-results.csv")
    assert run("print-sheets --after . --final 2 -o final.pdf").exit_code == 0
    (page,) = paper.texts("final.pdf")
    assert all(words in page for words in ("Steps A", "Steps B", "Casual"))


def test_scanned_games_count_for_a_folder_and_are_missed_beside_a_results_file():
    write("club.txt", "Ann\nBo\nCy\nDi")
    run("print-sheets --players-file club.txt --games 2 --table-size 4 -o cup.pdf")
    fill_in("cup-results.csv", up_to=1)
    # Di wins the first game, and Ann the second by more. Cy has the next best average.
    write("cup.txt", "game: Game 2, table 1\nround: 2\ntable: 1\nAnn: 99\nBo: 20\nCy: 30\nDi: 25\n")
    assert "cup.txt: This has results of the next" in refusal_of_a_final("cup-results.csv")
    run("print-sheets --after . --final 2 -o final.pdf")
    assert {line["player"] for line in lines_of("final-results.csv")} == {"Ann", "Di"}


def test_a_game_that_was_printed_anew_and_filled_in_twice_is_a_warning():
    head = "game,table,player,total\n"
    write("cup-results.csv", head + "1,1,Ann,42\n1,1,Bo,43\n2,1,Ann,62\n2,1,Bo,61\n")
    write("later-results.csv", head + "2,1,Ann,55\n2,1,Bo,66\n")
    write("other-results.csv", head + "1,1,Ann,30\n1,1,Bo,31\n2,1,Ann,55\n2,1,Bo,66\n")
    (found,) = report("standings cup-results.csv later-results.csv")["warnings"]
    assert found["code"] == "round-twice"
    assert run("standings cup-results.csv later-results.csv --strict --pdf a.pdf").exit_code == 1
    assert report("standings cup-results.csv other-results.csv")["warnings"] == []


@pytest.mark.parametrize(("later", "code"), [(2, "round-twice"), (4, "missing-round")])
def test_one_event_of_a_season_does_not_make_up_for_another(later, code):
    def results(name, *games):
        lines = (f"{n},1,Ann,{40 + n + len(name)}\n{n},1,Bo,{70 - n - len(name)}\n" for n in games)
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        write(name, "game,table,player,total\n" + "".join(lines))

    results("season/a/cup-results.csv", 1, 2)
    results("season/a/later-results.csv", later)
    results("season/may/cup-results.csv", *range(1, later))
    (found,) = report("standings season")["warnings"]
    assert (found["code"], Path(found["file"]).parent.name) == (code, "a")
