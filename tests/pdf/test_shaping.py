"""Names in other scripts. `.ci/installed` also runs these with the newest libraries."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageChops
from reportlab.pdfbase.pdfmetrics import getFont

from qwixx_tools import print_sheets
from qwixx_tools.pdf.fonts import bundled_font, load_font
from qwixx_tools.pdf.shaping import CAN_SHAPE, _in_seen_order, shaped
from tests import paper
from tests.helpers import RULEBOOK, run, write
from tests.pdf.fonts import tiny_font

needs_harfbuzz = pytest.mark.skipif(not CAN_SHAPE, reason="uharfbuzz is not installed")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        # From the left, by the rules of Unicode's annex 9. A star marks what runs from the right.
        ("שרה כהן", ["*כהן", "* ", "*שרה"]),
        ("Sara שרה", ["Sara", " ", "*שרה"]),
        ("שרה (כהן)", ["*)", "*כהן", "*(", "* ", "*שרה"]),
        ("שרה (12)", ["*)", "12", "*(", "* ", "*שרה"]),
        ("שרה Sara (B)", ["Sara", " ", "(", "B", ")", "* ", "*שרה"]),
        ("Bo שרה (כהן)", ["Bo", " ", "*)", "*כהן", "*(", "* ", "*שרה"]),
        ("Bo שרה 12 כהן", ["Bo", " ", "*כהן", "* ", "12", "* ", "*שרה"]),
        ("שרה Ann Lee", ["Ann", " ", "Lee", "* ", "*שרה"]),
        ("ש\u05b8\u05c2רה", ["*ש\u05b8\u05c2רה"]),
        ("علی\u200cرضا 12", ["12", "* ", "*علی\u200cرضا"]),
        ("علی ۱۲", ["۱۲", "* ", "*علی"]),
        ("\u200fBo שרה", ["*שרה", "* ", "Bo"]),
        ("\u2067שרה\u2069 𐌰 2", ["*שרה", " ", "𐌰", " ", "2"]),
        ("שרה levels: 2", ["levels", ":", " ", "2", "* ", "*שרה"]),
        (" שרה,", [" ", "*שרה", ","]),
        ("क्\u200dषितिज शर्मा", ["क्\u200dषितिज", " ", "शर्मा"]),
        ("a) राम (4b)", ["a", ")", " ", "राम", " ", "(4", "b", ")"]),
    ],
)
def test_words_stand_in_the_order_of_their_script(text, words):
    stars = {"ltr": "", "rtl": "*"}
    assert [stars[word.direction] + word.text for word in _in_seen_order(text)] == words


def name_ink(font, name):
    """What a name in a font adds to the head of a sheet, as a picture."""
    print_sheets("named.pdf", players=[name], per_page=1, font=font, markers=False)
    print_sheets("blank.pdf", sheets=1, per_page=1, markers=False)
    added = ImageChops.difference(paper.render("named.pdf"), paper.render("blank.pdf"))
    return np.asarray(added.convert("L")) > 128


@needs_harfbuzz
def test_arabic_letters_join_and_run_from_the_right():
    # In this font, a lone beh is a short bar, and the first of a word is a tall one.
    ink = name_ink(tiny_font(), "بب")
    heights = ink.sum(0)[ink.any(0)]
    assert heights[-3] > 2.5 * heights[3]


@needs_harfbuzz
def test_a_non_joiner_parts_the_letters_that_it_stands_between():
    # From the left, the letters are lone, last and first: only the first is tall.
    ink = name_ink(tiny_font(), "بب\u200cب")
    thirds = np.array_split(ink.sum(0)[ink.any(0)], 3)
    left, middle, right = (np.median(third) for third in thirds)
    assert right > 2.5 * max(left, middle)


@needs_harfbuzz
def test_brackets_face_what_they_hold():
    font = shaped((load_font("bars.ttf", Path(tiny_font()).read_bytes()), bundled_font()), False)
    # The mark makes the second run from the left, where nothing is mirrored.
    assert font.outline("(ب)") == font.outline("\u200e(ب)")
    assert font.outline("(ب)") != font.outline("\u200e)ب(")


def test_two_fonts_that_call_themselves_alike_stay_two():
    data = Path(tiny_font()).read_bytes()
    one, other = (load_font("bars.ttf", data + padding) for padding in (b"", bytes(4)))
    assert getFont(one.name) is not getFont(other.name)


def test_a_variable_font_is_no_hairline():
    ink = name_ink(tiny_font(variable=True), "l")
    assert ink.any(0).sum() / ink.any(1).sum() > 0.2


def run_without_harfbuzz(*arguments):
    program = (
        "import sys; sys.modules['uharfbuzz'] = None; from qwixx_tools.cli.app import main; main()"
    )
    command = [sys.executable, "-X", "utf8", "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


def look_alike(one, other):
    difference = ImageChops.difference(paper.render(one, 200), paper.render(other, 200))
    return np.asarray(difference).max() < 64


def test_without_harfbuzz_crossed_digits_look_the_same():
    write("game.txt", RULEBOOK)
    run("score game.txt --pdf with.pdf")
    run_without_harfbuzz("score", "game.txt", "--pdf", "without.pdf")
    assert look_alike("with.pdf", "without.pdf")
    assert paper.texts("with.pdf") == paper.texts("without.pdf")


def test_without_harfbuzz_only_names_that_need_it_are_left_blank():
    options = ["print-sheets", "--no-markers", "--font", tiny_font(variable=True)]
    result = run_without_harfbuzz(*options, "--players", "ll,بب", "-o", "without.pdf")
    assert '"بب" was left blank' in result.stderr
    assert "uharfbuzz" in result.stderr
    run([*options, "--players", "ll", "--sheets", "2", "-o", "with.pdf"])
    assert look_alike("with.pdf", "without.pdf")
