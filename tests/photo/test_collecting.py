"""An event from end to end: printed, marked, shuffled, scanned and ranked."""

import csv
import json
from hashlib import sha256
from pathlib import Path
from random import Random

import numpy as np
import pdfplumber
import pytest
from PIL import ImageDraw

from qwixx_tools.layout.tags import Tag, number_for
from qwixx_tools.photo.tags import _decoded
from tests import paper
from tests.effort import thorough
from tests.helpers import report, run, triangle, write
from tests.photo.drawing import cross_out, marked, on_table, pages_of, spots

NAMES = ["Ann Lee", "Bo", "Cy", "Di", "Ed", "Zoë"]
SCAN = "scan stack.pdf --players-file p.txt"


def played(name, game, is_first):
    """Its crosses and its total. The first of each table ends the game."""
    reds, blues = 1 + NAMES.index(name), game + 1
    rows = {"red": range(2, 2 + reds), "blue": range(12, 12 - blues, -1)}
    crossed = spots(4 * is_first, **{row: " ".join(map(str, ns)) for row, ns in rows.items()})
    return crossed, triangle(reds) + triangle(blues) - 20 * is_first


def event(games=1, options="--table-size 3"):
    """Each seat's marked sheet and its total, and the blank sheets."""
    write("p.txt", "\n".join(NAMES))
    run(f"print-sheets --players-file p.txt --games {games} --paper a6 -o ev.pdf {options}")
    seats = [("1", "", name) for name in NAMES]
    if Path("ev-results.csv").exists():
        seats = list(csv.reader(Path("ev-results.csv").read_text("utf-8-sig").splitlines()))[1:]
    sheets, totals, blanks = {}, {}, {}
    for n, ((game, table, name, *_), blank) in enumerate(
        zip(seats, pages_of("ev.pdf"), strict=True)
    ):
        crossed, total = played(name, int(game), n % 3 == 0)
        sheets[int(game), name], blanks[int(game), name] = cross_out(blank.copy(), crossed), blank
        totals.setdefault(f"Game {game}, table {table}", {})[name] = total
    return sheets, totals, blanks


def stack(images, name="stack.pdf"):
    first, *others = images
    first.save(name, save_all=True, append_images=others, resolution=150, quality=90)


def games_of(result):
    games = json.loads(result.stdout)["games"]
    return {game["name"]: {s["player"]: s["total"] for s in game["sheets"]} for game in games}


@thorough
def test_from_the_list_to_the_standings():
    sheets, totals, _ = event(games=2)
    chance = Random(1)
    images = [image.rotate(90 * chance.randrange(4), expand=True) for image in sheets.values()]
    chance.shuffle(images)
    stack(images[:8])
    on_table(*images[8:]).save("rest.jpg", quality=90)
    write("p.txt", "\n".join(reversed(NAMES)).replace("Lee", "LEE"))
    result = run(f"{SCAN} rest.jpg --format json --save ev.txt --pdf marking.pdf")
    assert result.exit_code == 0
    assert json.dumps(games_of(result)).replace("LEE", "Lee") == json.dumps(totals)
    lines = report("standings ev.txt --by total")["editions"][0]["players"]
    assert {line["player"].title(): (line["total"], line["wins"]) for line in lines} == {
        name: (
            sum(table.get(name, 0) for table in totals.values()),
            sum(table.get(name) == max(table.values()) for table in totals.values()),
        )
        for name in NAMES
    }
    with pdfplumber.open("marking.pdf") as pdf:
        assert sum(len(page.images) for page in pdf.pages) == 2 * len(sheets)
    # Bo has two red crosses, and in the first game two blue ones.
    assert "Bo Game 1, table" in (text := paper.texts("marking.pdf")[0])
    assert "3 0 0 3" in text.partition("Bo Game 1")[2][:40]


def test_without_the_list_tables_stay_apart():
    sheets, totals, _ = event()
    on_table(*sheets.values(), across=3).save("all.png")
    result = run("scan all.png --format json")
    found = json.loads(result.stdout)["games"]
    assert "give the same list with --players-file" in result.stderr
    assert {g["name"]: sorted(s["total"] for s in g["sheets"]) for g in found} == {
        name: sorted(table.values()) for name, table in totals.items()
    }
    assert {sheet["player"] for game in found for sheet in game["sheets"]} == {None}


def test_what_is_missing_twice_blank_or_unknown_is_named():
    sheets, totals, blanks = event()
    (first, (lost, twice, stranger)), (second, (_, away, _)) = (
        (k, list(t)) for k, t in totals.items()
    )
    del sheets[1, lost]
    sheets[1, away] = blanks[1, away]
    stack([*sheets.values(), sheets[1, twice].rotate(180)])
    write("p.txt", "\n".join(name for name in NAMES if name != stranger))
    result = run(f"{SCAN} --format json --save ev.txt")
    assert games_of(result) == {
        first: {twice: totals[first][twice], None: totals[first][stranger]},
        second: {name: total for name, total in totals[second].items() if name != away},
    }
    for words in (
        f"no sheet of {lost}",
        "counted once",
        "page 2 (game 1, table 1) was printed",
        f"no cross: stack.pdf, page 4 ({away}",
    ):
        assert words in result.stderr
    assert result.exit_code == 3
    warnings = report("standings ev.txt")["warnings"]
    assert [found["code"] for found in warnings].count("missing-sheet") == 1


def test_two_different_sheets_of_one_player_keep_their_game_out_of_the_standings():
    sheets, totals, blanks = event()
    names = list(totals["Game 1, table 1"])
    stack([*(sheets[1, name] for name in names), cross_out(blanks[1, names[1]], spots(green="9"))])
    result = run(f"{SCAN} --save ev.txt")
    assert (result.exit_code, "is there twice" in result.stdout) == (3, True)
    assert "Left out" in run("standings ev.txt").stdout


@thorough
def test_a_sheet_whose_tag_is_gone_gets_nobodys_name():
    sheets, totals, _ = event()
    images = list(sheets.values())
    width, height = images[1].size
    ImageDraw.Draw(images[1]).rectangle((width / 6, height * 0.9, width * 5 / 6, height), "white")
    stack(images)
    result = run(f"{SCAN} --format json")
    assert games_of(result)["stack.pdf, page 2"] == {
        None: list(totals["Game 1, table 1"].values())[1]
    }
    assert (result.exit_code, "page 2 is a spare" in result.stderr) == (3, True)


@thorough
def test_a_table_that_is_scanned_in_parts_and_again_counts_once():
    sheets, totals, _ = event()
    table = totals["Game 1, table 1"]
    first, *others = (sheets[1, name] for name in table)
    for pages in (others, [first], [first, *others]):
        stack(pages)
        run(f"{SCAN} --save ev.txt")
        lines = (found := report("standings ev.txt"))["editions"][0]["players"]
        assert (found["games"], bool(found["warnings"])) == (1, pages is others)
    assert {line["player"]: line["total"] for line in lines} == table


def test_a_late_sheet_misses_nobody_who_is_saved_but_another_event_does():
    sheets, totals, _ = event()
    late, lost, *_ = totals["Game 1, table 1"]
    stack([sheet for (_, name), sheet in sheets.items() if name not in (late, lost)])
    run(f"{SCAN} --save ev.txt")
    stack([sheets[1, late]])
    assert f"no sheet of {lost} in game 1" in run(f"{SCAN} --save ev.txt").stdout
    # The file has this player's game 1 now, so this may be another evening's.
    told = run(f"{SCAN} --save ev.txt").stdout.partition("no sheet of")[2]
    assert all(name in told for name in NAMES if name != late)


@thorough
def test_beside_a_spare_a_blank_sheet_is_no_sign_of_absence():
    sheets, totals, blanks = event()
    *others, name = totals["Game 1, table 1"]
    stack([*(sheets[1, other] for other in others), blanks[1, name], marked(spots(red="2 3"))])
    run(f"{SCAN} --save ev.txt")
    codes = [found["code"] for found in report("standings ev.txt")["warnings"]]
    assert codes == ["no-sheet", "missing-sheet", "whose-sheet"]
    run("standings ev.txt --pdf wall.pdf")
    assert "counted for nobody: 1 (stack.pdf, page 4)" in paper.texts("wall.pdf")[0]


@thorough
def test_a_class_without_tables_is_no_single_game():
    sheets, totals, _ = event(options="")
    stack(list(sheets.values())[::-1])
    found = report(SCAN)["games"]
    assert {g["sheets"][0]["player"]: g["sheets"][0]["total"] for g in found} == totals[
        "Game 1, table "
    ]
    assert all(game["legal"] for game in found)
    write(
        "p.csv",
        "name,table\n" + "".join(f"{name},{'AB'[n // 3]}\n" for n, name in enumerate(NAMES)),
    )
    seated = games_of(run("scan stack.pdf --players-file p.csv --format json"))
    assert list(map(list, seated.values())) == [NAMES[:3], NAMES[3:]]


def test_a_family_is_one_table_in_any_order_and_across_photos():
    run("print-sheets --players Ann,Bo --paper a6 -o ev.pdf")
    ann, bo = (
        cross_out(page, spots(red=red))
        for page, red in zip(pages_of("ev.pdf"), ("2", "2 3"), strict=True)
    )
    ann.save("a.png")
    bo.save("b.png")
    assert games_of(run("scan b.png a.png --players Ann,Bo --format json")) == {
        "b": {"Bo": 3, "Ann": 1}
    }
    on_table(bo, ann).save("t.png")
    assert games_of(run("scan t.png --players X,Y --format json")) == {"t": {"X": 3, "Y": 1}}


def test_the_tag_is_as_the_manual_gives_it():
    def hashed(text, bits):
        return int(sha256(text.encode()).hexdigest(), 16) >> (256 - bits)

    value, dots = (
        ((hashed("ann lee", 27) * 1024 + 2) * 512 + 7) * 16 + 4,
        hashed("qwixx tag 0", 128),
    )
    for bit in range(50):
        dots ^= hashed(f"qwixx tag {bit + 1}", 128) * (value >> bit & 1)
    assert Tag(number_for(" Ann  Lee"), 2, 7, 4).dots == dots


@pytest.mark.parametrize(
    ("lost", "flipped", "readable"), [(30, 0, True), (0, 5, True), (0, 25, False), (90, 0, False)]
)
def test_a_damaged_tag_is_read_right_or_not_at_all(lost, flipped, readable):
    chance, tag = np.random.default_rng(1), Tag(123_456, 3, 9, 4)
    for _ in range(20):
        leanings = np.array([2.0 * int(dot) - 1 for dot in f"{tag.dots:0128b}"]) * chance.uniform(
            0.8, 1, 128
        )
        leanings[chance.choice(128, flipped, replace=False)] *= -0.7
        leanings[chance.choice(128, lost, replace=False)] = 0
        value = _decoded(leanings)
        assert (value and Tag.of_value(value)) == (tag if readable else None)


@pytest.mark.parametrize("names", ["p.txt", "final-results.csv"])
def test_a_scanned_final_is_the_final_and_misses_nobody_who_is_not_in_it(names):
    write("p.txt", "\n".join(NAMES))
    lines = (f"1,{place // 3 + 1},{name},{60 - place}" for place, name in enumerate(NAMES))
    write("ev-results.csv", "\n".join(["game,table,player,total", *lines]))
    run("print-sheets --after ev-results.csv --final 2 --paper a6 -o final.pdf")
    crosses = spots(4, red="2"), spots(red="2 3")
    stack([cross_out(*pair) for pair in zip(pages_of("final.pdf"), crosses, strict=True)])
    result = run(f"scan stack.pdf --players-file {names} --format json")
    assert (result.exit_code, games_of(result)) == (0, {"Final": {"Ann Lee": -19, "Di": 3}})
