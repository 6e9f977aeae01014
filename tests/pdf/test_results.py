from pathlib import Path

import numpy as np
import pytest

from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.pdf.marks import dotted_boxes, places_of
from tests import paper
from tests.helpers import ROOT, run, sheet, write

EXAMPLE = ROOT / "templates/transcripts/example.txt"


def test_the_sheets_are_drawn_as_marked():
    write("a.txt", "player: <Ann>\nred: 3 5\npenalties: 1\nplayer: Bo\nred: 2 12")
    assert run("score a.txt --pdf a.pdf").exit_code == 1
    (text,) = paper.texts("a.pdf")
    assert "1. Bo 1 2. <Ann> −2" in text
    assert "do not count. Bo has 1, and leads even so." in text
    assert "A dotted cross does not count." in text
    assert "Mistake. Red: 12 needs five crosses before it" in text

    digits = [w for w in paper.words("a.pdf") if w["size"] > 15 and w["text"].isdigit()]
    red = sorted(
        (w for w in digits if w["color"][0] > 0.7 > w["color"][1] * 4), key=lambda w: w["y"]
    )
    strokes = paper.shapes("a.pdf")

    def over(word, test):
        return sum(
            s["x0"] < word["x"] * paper.MM < s["x1"]
            and s["top"] - 4 < word["y"] * paper.MM < s["bottom"] + 4
            and s["width"] < 40
            and test(s)
            for s in strokes
        )

    def crossed(shape):
        return len(shape["pts"]) == 2 and shape["height"] > 5

    def struck(shape):
        return len(shape["pts"]) == 2 and shape["height"] < 0.1

    def ringed(shape):
        return shape["width"] > 26 and not shape["fill"]

    ann, bo = red[:11], red[11:]
    assert {w["text"] for w in ann if over(w, crossed) == 2} == {"3", "5"}
    assert {w["text"] for w in ann if over(w, struck)} == {"2", "4"}
    assert [w["text"] for w in ann + bo if over(w, ringed)] == ["12"]


@pytest.mark.parametrize(
    "options", ["--lang de --theme mono", "--paper a6 --lang fr", "--theme large-print --lang es"]
)
def test_results_and_standings_stay_on_the_page(options):
    for command in ("score", "standings"):
        Path("out.pdf").unlink(missing_ok=True)
        result = run(f"{command} {EXAMPLE.as_posix()} --pdf out.pdf {options}")
        assert (result.exit_code, result.stderr.count("note:")) == (0, int("a6" in options))
        assert paper.margin("out.pdf") >= 6
        assert paper.overlapping_text("out.pdf") == []


def test_counts_stand_in_the_ranking():
    write("a.txt", "player: Ann\ntotal: 9\nplayer: Bo\nred: 5x\npenalties: 1")
    run("score a.txt --pdf a.pdf")
    (text,) = paper.texts("a.pdf")
    assert "1. Bo 5 ✗ → 15 0 ✗ → 0 0 ✗ → 0 0 ✗ → 0 1 ✗ → −5 10 2. Ann 9" in text


def test_the_chart_is_drawn_to_scale():
    write("a.csv", "game,Ann,Bo,Cy\n1,80,40,20")
    run("standings a.csv --by average --pdf wall.pdf --title 'R&D club'")
    assert "R&D club" in paper.texts("wall.pdf")[0]
    bars = [s["width"] for s in paper.shapes("wall.pdf") if s["stroke"] and s["height"] > 22]
    assert np.divide(bars, bars[0]) == pytest.approx([1, 0.5, 0.25], abs=0.01)


def test_a_large_club_still_gets_one_page_and_is_told():
    lines = "".join(f"{n % 9},Player {n},{n % 50},{'longo' * (n % 9 == 0)}\n" for n in range(90))
    write("a.csv", "game,player,total,edition\n" + lines)
    run("standings a.csv --pdf wall.pdf --accept")
    (text,) = paper.texts("wall.pdf")
    assert f"not shown: {90 - text.count('Player ') + 2}" in text
    assert "Longo" in text
    assert paper.overlapping_text("wall.pdf") == []


@pytest.mark.parametrize(
    ("text", "dotted"),
    [
        ("red: 2 3 3 4", 0),
        ("red: 0 3 13", 0),
        ("red: 2; penalties: 6", 0),
        ("red: 5 7 6", 1),
        ("red: 2 3 12 lock", 2),
        ("red: 7-12; yellow: 7-12; penalties: 4", 1),
        ("edition: double-a; yellow: 5 5 5", 0),
        ("edition: double-a; yellow: 5 7 5", 1),
        ("edition: double-a; yellow: 7 small-5", 1),
        ("edition: double-a; yellow: 7 5 5", 2),
    ],
)
def test_dotted_crosses_are_explained_only_where_there_are_some(text, dotted):
    result = sheet(text)
    assert len(dotted_boxes(geometry_of(result.sheet.edition), result)) == dotted
    write("a.txt", text.replace("; ", "\n"))
    assert run("score a.txt --pdf a.pdf").exit_code == 1
    assert ("A dotted cross" in paper.texts("a.pdf")[0]) == bool(dotted)


def test_a_void_second_cross_is_ringed_and_not_the_first():
    result = sheet("yellow: 5 7 5", edition="double-a")
    geometry = geometry_of(result.sheet.edition)
    ringed = places_of(result.findings[0], geometry, result.void_spots)
    assert list(ringed) == [geometry.bands["yellow"].seconds[5]]
