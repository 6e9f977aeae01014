import re
from pathlib import Path

import numpy as np
import pytest

from qwixx_tools import print_handout
from tests import paper
from tests.effort import some, thorough
from tests.helpers import refusal, replaced, run, write
from tests.pdf.test_handouts import LANGUAGES, tidy_pages

PLACE = r"Lesson (\d) · Page (\d).*?Name (\w+)|$"
CLASS = "name,level\nAnn,1\nBo,2\nCy,3\nDi,\nEd,2\n"


def test_a_unit_in_one_command():
    write("class.csv", CLASS)
    result = run("handout unit --players-file class.csv --seed 4 --paper letter -o u.pdf")
    assert "u.pdf, u-key.pdf and u-slides.pdf" in result.stdout
    assert "no level for Di, so they get level 2" in result.stderr
    pages, key = paper.texts("u.pdf"), paper.texts("u-key.pdf")
    places = [re.search(PLACE, text).groups() for text in pages]
    order = [name for *_, name in places[:10:2]]
    assert sorted(order) == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert places == [(lesson, side, name) for lesson in "123" for name in order for side in "12"]
    assert "Level" not in " ".join(pages)
    assert all(part in key[0] for part in ("(1) Ann", "(2) Di", "(3) Cy", "1–10", "21–30"))
    assert "7.SP.C.5" in next(text for text in key if text.startswith("Lesson 1"))
    quizzes = [text for text in key if text.startswith("Quiz")]
    assert (len(quizzes), "Level" in " ".join(quizzes)) == (3, False)
    assert b"DuplexFlipLongEdge" in Path("u.pdf").read_bytes()
    width, height = paper.page_size("u-slides.pdf")
    assert width / height == pytest.approx(16 / 9)

    for number in range(len(pages)):
        ink = np.asarray(paper.render("u.pdf", 20, number))
        assert (ink[..., 0] == ink[..., 2]).all()
        # No page is nearly empty.
        assert np.flatnonzero((ink[..., 0] < 250).any(1))[-1] > 0.66 * len(ink)


@pytest.mark.parametrize(
    ("lang", "theme", "level"),
    some(
        zip(LANGUAGES, ["color", "mono", "low-ink", "mono", "color"], [1, 3, 2, 2, 3], strict=True),
        3,
    ),
)
def test_one_leaf_a_lesson_and_a_plan_on_one_page(lang, theme, level):
    notes = []
    options = {"lang": lang, "theme": theme, "level": level, "paper": "letter", "seed": 2}
    pupils, key, slides = print_handout("unit", "u.pdf", on_note=notes.append, **options)
    assert notes == ["Print on both sides, and flip on the long edge."]
    # An overview; for each lesson its plan and two keys; and the quiz with its key.
    assert (len(paper.texts(pupils)), len(paper.texts(key))) == (6, 1 + 3 * 3 + 2)
    for file in (pupils, key, slides):
        tidy_pages(file)


def test_large_print_gives_each_pupil_whole_leaves():
    file, *_ = print_handout("unit", "u.pdf", theme="large-print", players=["Ann", "Bo"], seed=1)
    pages = paper.texts(file)
    names = [re.search("Name (Ann|Bo)", text)[1] for text in pages]
    assert names[::2] == names[1::2]
    # No title stands alone, and a sheet is on a page with its task.
    assert min(map(len, pages)) > 60
    assert all(re.search("short game|Test a rule", text) for text in pages if "Penalties" in text)


def test_large_print_on_letter_has_the_rolls_on_the_page_of_the_sheet():
    file, *_ = print_handout("unit", "u.pdf", theme="large-print", paper="letter", seed=1)
    assert "Roll 1 2 3" in next(text for text in paper.texts(file) if "Penalties" in text)


def test_a_name_that_cannot_be_printed_gets_a_number():
    write("class.csv", "name,level\nAnn,1\nBo 🎲,2\n李明,3\n王芳,1\nEd,2\n")
    notes = []
    options = {"players_file": "class.csv", "seed": 1, "on_note": notes.append}
    pages, key, _ = map(paper.texts, print_handout("unit", **options))
    for listed in ("(2) Bo", "(3) No. 3 ___", "(1) No. 4 ___", "No. 3 is name number 3"):
        assert listed in key[0]
    for owner in ("Name Bo", "No. 3", "No. 4"):
        assert sum(owner in text for text in pages) == 6
    assert len([note for note in notes if "🎲" in note]) == 1

    pages, key = map(paper.texts, print_handout("worksheet", players=["Ann", "李明"], seed=1))
    assert "No. 2" in pages[1]
    assert "Ann No. 2 ___" in key[-1]


def test_namesakes_and_a_lone_emoji_get_their_numbers():
    write("class.csv", "name,level\nAnn,2\nSam,1\n🦄,2\nSam,3\n")
    pages, key, _ = map(paper.texts, print_handout("unit", players_file="class.csv", seed=1))
    for listed in ("(2) Ann", "(1) No. 2 Sam", "(2) No. 3 ___", "(3) No. 4 Sam", "No. 2 is name"):
        assert listed in key[0]
    for tag in ("No. 2", "No. 4"):
        assert sum(tag in text and "Name Sam" in text for text in pages) == 6


def test_a_late_pupil_gets_the_pages_that_the_class_has():
    write("class.csv", CLASS)
    run("handout unit --players-file class.csv --seed 4 -o u.pdf")
    run("handout unit --players Leo --level 3 --seed 4 -o leo.pdf")
    late, whole_class = (
        [re.sub(r"Group \d|\s", "", text) for text in paper.texts(file)]
        for file in ("leo.pdf", "u.pdf")
    )
    assert [text.replace("Leo", "Cy") for text in late] == [t for t in whole_class if "Cy" in t]


@thorough
def test_a_unit_for_a_latecomer_does_not_cost_the_class_its_key():
    run("handout unit --players Ann,Bo --seed 4 -o u.pdf")
    key = Path("u-key.pdf").read_bytes()
    assert "Moved" not in run("handout unit --players Ann,Bo --seed 4 -o u.pdf").stderr
    assert "u-key.pdf" in run("handout unit --players Leo --seed 5 -o u.pdf").stderr
    assert replaced()["u-key.pdf"] == key


@pytest.mark.parametrize("seed", ["", "--seed 4"])
def test_a_worksheets_key_outlives_the_next_worksheet(seed):
    run("handout worksheet --topic chance -o w.pdf")
    key = Path("w-key.pdf").read_bytes()
    run(f"handout worksheet --topic rules {seed} -o w.pdf")
    assert replaced()["w-key.pdf"] == key


def test_who_had_which_paper_outlives_a_changed_list():
    command = "handout worksheet --players-file c.csv --versions 2 --seed 4 -o w.pdf"
    Path("c.csv").write_text("name,level\nAnn,2\nBo,2\n")
    run(command)
    key = Path("w-key.pdf").read_bytes()
    Path("c.csv").write_text("name,level\nAbe,2\nAnn,2\nBo,2\n")
    assert "Moved the earlier w.pdf and w-key.pdf" in run(command).stderr
    assert replaced()["w-key.pdf"] == key


def test_a_unit_is_for_one_class():
    assert "limit is 60" in refusal(print_handout, "unit", players=[f"P{n}" for n in range(61)])


def test_the_tallies_page():
    lines = [
        "group,2,3,4,5,6,7,8,9,10,11,12",
        "<Ann>,1,2,4,3,6,7,4,4,2,2,1",
        "2,0,1,1,1,1,2,2,1,0,0,0",
    ]
    write("rolls.csv", "\n".join(lines))
    (file,) = print_handout("tallies", "t.pdf", tallies="rolls.csv", accept=True)
    (text,) = paper.texts(file)
    assert "<Ann> 1 2 4 3 6 7 4 4 2 2 1 Expected in 36 1.0 2.0 3.0" in text
    # 45 rolls: 1.25 for each way.
    assert "Whole class 1 3 5 4 7 9 6 5 2 2 1 Expected in 45 1.3 2.5 3.8 5.0 6.3 7.5 6.3" in text
    tidy_pages(file)
    print_handout("tallies", "t.pdf", tallies="rolls.csv", accept=True, group="Group 2")
    assert "Group 2 0 1 1 1 1 2" in paper.texts(file)[0]
    assert "Unknown group" in refusal(
        print_handout, "tallies", tallies="rolls.csv", accept=True, group="7"
    )
    assert "tallies" in refusal(print_handout, "tallies")


@pytest.mark.parametrize("kind", ["worksheet", "odds"])
def test_a_level_column_is_followed_but_not_shown(kind):
    write("class.csv", CLASS)
    papers, key = map(paper.texts, print_handout(kind, players_file="class.csv", level=3, seed=1))
    assert "Level" not in " ".join(papers)
    assert [text.split("Level ")[1][0] for text in key[:3]] == list("123")
    assert "Level 1 Ann Level 2 Bo Ed Level 3 Cy Di" in key[3]
    assert papers[2].replace("Cy", "Di") == papers[3] != papers[1].replace("Bo", "Di")


@pytest.mark.parametrize(
    ("column", "cells", "levels", "note"),
    [
        ("Level (1-3)", ("Level 1", "3.0", "L1"), "13", "2 at level 1"),
        ("Niveau", ("1", "3", "4"), "123", "level 2 instead: Cy (4)"),
        ("level", ("A2", "B1", "1"), "2", "It was not used"),
        ("Grade level", ("3", "3", "3"), "2", "no level column"),
    ],
)
def test_levels_as_teachers_write_them(column, cells, levels, note):
    lines = map(",".join, zip(("name", "Ann", "Bo", "Cy"), (column, *cells), strict=True))
    notes, file = [], write("class.csv", "\n".join(lines))
    _, key = print_handout("odds", players_file=file, on_note=notes.append)
    keys = [text for text in paper.texts(key) if "Answer key" in text]
    assert "".join(text.split("Level ")[1][0] for text in keys) == levels
    assert note in " ".join(notes)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules --level 2 --seed 3 --topic chance", ["seed", "level", "topic"]),
        ("rules --edition shuffled --seed 3", []),
        ("teach --players Ann,Bo --versions 2", ["versions", "players"]),
        ("odds --edition longo --rules casual --level 1", ["edition", "rules"]),
        ("strategy --players-file none.csv --tallies none.csv", ["players-file", "tallies"]),
    ],
)
def test_an_option_that_is_not_used_gets_a_note(command, options):
    result = run(f"handout {command}")
    assert (result.exit_code, re.findall(r"note: --(\S+) makes no", result.stderr)) == (0, options)


def test_a_crossed_digit_stands_clear_of_its_cross():
    (file,) = print_handout("strategy", "s.pdf", theme="mono", paper="a4")
    # Some of these are crossed, and most are not.
    nines = [word for word in paper.words(file) if word["text"] == "9" and word["size"] > 9]
    image = paper.render(file, 600)
    inks = [
        (np.asarray(paper.around(image, w, 600, 0.22).convert("L")) < 128).mean() for w in nines
    ]
    assert len(inks) > 4
    assert max(inks) < 1.1 * np.median(inks)


def test_a_small_cross_survives_a_copier_that_drops_gray():
    file, *_ = print_handout("unit", "u.pdf", paper="letter", seed=1, level=1)
    image = paper.render(file, 300, 4)
    # In the first task's rows, one 4 is crossed and the other is not.
    plain, crossed = sorted(
        (np.asarray(paper.around(image, word, 300, 0.8).convert("L")) < 60).mean()
        for word in [word for word in paper.words(file, 4) if word["text"] == "4"][:2]
    )
    assert crossed > 1.5 * plain
