from collections import Counter
from pathlib import Path

import pdfplumber
import pytest
import reportlab
from PIL import Image

from qwixx_tools import print_sheets
from qwixx_tools.pdf.shaping import CAN_SHAPE
from tests import paper
from tests.helpers import refusal, write

UP = [str(number) for number in range(2, 13)]


def printed(**options):
    print_sheets("out.pdf", **options)
    return "out.pdf"


def rows_of_digits(path):
    """The large digits, line by line as they lie on the page."""
    digits = [w for w in paper.words(path) if w["size"] > 16 and w["text"].isdigit()]
    lines = {}
    for word in sorted(digits, key=lambda word: word["x"]):
        lines.setdefault(round(word["y"]), []).append(word["text"])
    return [lines[y] for y in sorted(lines)]


def test_a_sheet_holds_everything():
    path = printed(sheets=1)
    assert rows_of_digits(path) == [UP, UP, UP[::-1], UP[::-1]]
    (text,) = paper.texts(path)
    for part in ("Name", "Red", "Yellow", "Green", "Blue", "Needs 5 crosses", "−5 each", "Total"):
        assert part in text
    assert "two colors are locked, or when someone has four penalties" in text
    assert "Official rules" in text
    small = [word for word in paper.words(path) if word["size"] < 10 and word["text"].isdigit()]
    table = {
        top["text"]: under["text"]
        for top in small
        for under in small
        if abs(top["x"] - under["x"]) < 0.1 and 2 < under["y"] - top["y"] < 6
    }
    assert table == {str(n): str(sum(range(n + 1))) for n in range(1, 13)}


def test_a_sheet_states_its_rule_set():
    (text,) = paper.texts(printed(rules="casual", sheets=1))
    assert all(
        part in text for part in ("Casual rules", "four colors are locked", "5 crosses in all")
    )


@pytest.mark.parametrize(("name", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_four_a_page_have_roomy_boxes_and_cut_guides(name, size):
    path = printed(paper=name)
    assert paper.page_size(path) == size
    assert rows_of_digits(path) == [UP * 2, UP * 2, UP[::-1] * 2, UP[::-1] * 2] * 2
    shapes = [s for s in paper.shapes(path) if s["width"] + s["height"] > 10]
    sizes = Counter(
        (round(s["width"] / paper.MM + edge, 1), round(s["height"] / paper.MM + edge, 1))
        for s in shapes
        # An outline lies inside its box, so half of it counts on each side.
        for edge in [0.21 * s["stroke"]]
    )
    (width, height), count = sizes.most_common(1)[0]
    assert (count, width >= 8.5, height >= 10) == (4 * 44, True, True)
    cuts = [s for s in shapes if s["dash"] and s["dash"][0]]
    assert {round(s["x0"] / paper.MM, 1) for s in cuts if s["width"] < 0.1} == {size[0] / 2}
    assert [s["top"] / paper.MM for s in cuts if s["height"] < 0.1] == pytest.approx(
        [size[1] / 2] * 2, abs=0.1
    )


def test_the_file_suits_a_printer():
    first = Path(printed(players=["Zoë"], back="rules")).read_bytes()
    assert Path(printed(players=["Zoë"], back="rules")).read_bytes() == first
    assert b"/PrintScaling /None" in first
    assert b"Helvetica" not in first
    assert b"/Subtype /Image" not in first
    assert first.count(b"/FontFile2") == first.count(b"/BaseFont") == 2
    with pdfplumber.open("out.pdf") as pdf:
        assert pdf.metadata["Title"] == "Qwixx scoresheets"


def test_a_part_filled_page_has_only_its_own_sheets_and_cuts():
    path = printed(sheets=5)
    assert [text.count("Qwixx") for text in paper.texts(path)] == [4, 1]
    cuts = [s for s in paper.shapes(path, 1) if s["dash"] and s["dash"][0]]
    assert len(cuts) == 2
    assert all(s["x1"] / paper.MM < 149 and s["bottom"] / paper.MM < 106 for s in cuts)


@pytest.mark.parametrize(
    ("options", "per_page"),
    [
        ({"paper": "a5"}, 2),
        ({"paper": "a6"}, 1),
        ({"edition": "longo"}, 2),
        ({"edition": "steps", "paper": "letter"}, 4),
        ({"theme": "large-print"}, 1),
        ({"per_page": 6}, 6),
    ],
)
def test_sheets_a_page(options, per_page):
    assert [text.count("Qwixx") for text in paper.texts(printed(**options))] == [per_page]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edition": "longo", "paper": "a6", "per_page": 6}, "Use per_page=1"),
        ({"theme": "large-print", "per_page": 4}, "Use per_page=1"),
        ({"theme": "large-print", "paper": "a6"}, 'Use paper="a4" per_page=1'),
        ({"per_page": 3}, "1, 2, 4 or 6"),
        ({"sheets": 0}, "at least 1"),
        ({"games": 0}, "at least 1"),
        ({"sheets": 10**12}, "limit is 20,000"),
        ({"players": ["A", "B"], "sheets": 1}, "2 players"),
        ({"paper": "leter"}, 'Did you mean "letter"?'),
        ({"lang": "it"}, "Unknown language"),
        ({"side": "backs"}, 'back="rules"'),
        ({"dpi": 300}, "for images"),
        ({"edition": "shuffled", "seed": 10_000}, "between 1 and 9999"),
    ],
)
def test_refusals(options, message):
    assert message in refusal(printed, **options)
    assert not Path("out.pdf").exists()


def test_pads_deal_their_letters_and_lucky_numbers():
    pages = paper.texts(printed(edition="chains", sheets=6, per_page=1))
    assert [text.split("Chains ")[1][0] for text in pages] == list("ABCDEA")
    pages = paper.texts(printed(edition="longo", sheets=10, per_page=1))
    pairs = [tuple(map(int, text.split("Lucky numbers")[1].split())) for text in pages]
    assert (pairs[0], len(set(pairs))) == ((5, 8), 10)
    assert {sum(8 - abs(number - 9) for number in pair) for pair in pairs} == {11}


def test_a_shuffled_sheet_carries_the_name_that_rebuilds_it():
    (name,) = print_sheets("fresh.pdf", edition="shuffled", sheets=1).editions
    assert name in paper.texts("fresh.pdf")[0]
    assert Path(printed(edition=name, sheets=1)).read_bytes() == Path("fresh.pdf").read_bytes()


def test_a_cut_stack_deals_game_by_game():
    path = printed(players=["Ann", "Bo", "Cy"], games=3, title="Cup")
    slips = []
    for page in range(3):
        words = paper.words(path, page)
        for name in (word for word in words if word["text"] in ("Ann", "Bo", "Cy")):
            slot = (name["y"] > 105, name["x"] > 148.5)
            here = [w["text"] for w in words if (w["y"] > 105, w["x"] > 148.5) == slot]
            assert "Cup" in here
            beside = (
                w
                for w in words
                if abs(w["y"] - name["y"]) < 0.5 and w["text"].isdigit() and w["x"] > name["x"]
            )
            slips.append((slot, page, min(beside, key=lambda w: w["x"])["text"] + name["text"]))
    expected = [f"{game}{name}" for game in "123" for name in ("Ann", "Bo", "Cy")]
    assert [label for *_, label in sorted(slips)] == expected


@pytest.mark.parametrize(
    "name",
    ["<Bob>", "R&D", "**x**", "{x}", "(a\\b)", "Łukasz Dvořák", "Ελένη", "Дмитрий", "Nguyễn"],
)
def test_names_stay_text(name):
    assert paper.texts(printed(players=[name], title=name))[0].count(name) == 2


def test_a_long_name_shrinks_and_an_endless_one_is_cut_with_a_note():
    notes, long = [], "Maximiliane Alexandra von Hohenzollern"
    assert long in paper.texts(printed(players=[long], on_note=notes.append))[0]
    assert (notes, paper.overlapping_text("out.pdf")) == ([], [])
    assert "…" in paper.texts(printed(players=[long * 4], on_note=notes.append))[0]
    assert "shortened" in notes[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Li 李", "李 (U+674E)"),
        ("שרה", "ש (U+05E9)" if CAN_SHAPE else "uharfbuzz"),
        ("A\x1b[2J", "U+001B"),
    ],
)
def test_what_cannot_be_printed_is_named_and_left_blank(name, cause):
    notes = []
    with_name = paper.texts(printed(players=[name], on_note=notes.append))
    assert with_name == [f"{text} Name code" for text in paper.texts(printed(sheets=1))]
    assert cause in notes[0]


@pytest.mark.parametrize("emoji", ["🎲", "👍🏽", "👩‍👩‍👧", "🇳🇱", "❤️"])
def test_an_emoji_is_left_out_of_a_name_or_a_title(emoji):
    notes = []
    with_emoji = printed(players=[f"Ann {emoji} Lee"], title=f"Cup{emoji}", on_note=notes.append)
    assert paper.texts(with_emoji) == paper.texts(printed(players=["Ann Lee"], title="Cup"))
    assert notes == [f"{emoji} was left out, as the font has no emoji."]


def test_a_gap_is_cut_away_between_the_sheets():
    cuts = [s for s in paper.shapes(printed(gap=10)) if s["dash"] and s["dash"][0]]
    assert sorted({round(s["x0"] / paper.MM, 1) for s in cuts if s["width"] < 0.1}) == [
        143.5,
        153.5,
    ]
    assert sorted({round(s["top"] / paper.MM) for s in cuts if s["height"] < 0.1}) == [100, 110]
    assert "from 0 to 50" in refusal(printed, gap=-1)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("6x8in", (203.2, 152.4)),
        ("200 × 150 MM", (200, 150)),
        ("10,5x14,8cm", (148, 105)),
        ("3x5in", (127, 76.2)),
    ],
)
def test_any_paper_size(name, size):
    assert paper.page_size(printed(paper=name, per_page=1)) == size
    assert paper.margin("out.pdf") >= 3


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("6x8", "one unit"),
        ("6inx8cm", "one unit"),
        ("1x1in", "from 50"),
        ("60x60mm", "would leave"),
    ],
)
def test_paper_sizes_that_will_not_do(name, message):
    assert message in refusal(printed, paper=name)


def test_without_markers_the_title_is_not_indented():
    path = printed(sheets=1, markers=False)
    with pdfplumber.open(path) as pdf:
        lefts = {word["text"]: word["x0"] for word in pdf.pages[0].extract_words()}
    assert lefts["Qwixx"] == pytest.approx(lefts["Classic"], abs=2)


def test_another_font_sets_the_names():
    vera = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
    with pdfplumber.open(printed(players=["Zz"], font=vera)) as pdf:
        assert "Vera" in next(c for c in pdf.pages[0].chars if c["text"] == "Z")["fontname"]
    assert "TrueType" in refusal(printed, font=write("bad.ttf", "no font"))


@pytest.mark.parametrize(
    ("per_page", "duplex", "lands"),
    [
        # Where the first sheet's back must be, as (right half, lower half, upside down).
        (4, "long-edge", (False, True, True)),
        (4, "short-edge", (True, False, False)),
        (6, "long-edge", (True, False, False)),
        (6, "short-edge", (False, True, True)),
    ],
)
def test_backs_land_behind_their_fronts(per_page, duplex, lands):
    path = printed(sheets=1, per_page=per_page, back="rules", duplex=duplex)
    width, height = paper.page_size(path)
    with pdfplumber.open(path) as pdf:
        letters = pdf.pages[1].chars
    places = {
        (c["x0"] / paper.MM > width / 2, c["top"] / paper.MM > height / 2, c["matrix"][0] < 0)
        for c in letters
    }
    assert places == {lands}
    assert min(abs(c[x] / paper.MM - width / 2) for c in letters for x in ("x0", "x1")) >= 5
    assert f"/DuplexFlip{duplex.title().replace('-', '')}".encode() in Path(path).read_bytes()


def test_fronts_or_backs_alone():
    for side, backs in (("both", [0, 4, 0, 1]), ("fronts", [0, 0]), ("backs", [4, 1])):
        pages = paper.texts(printed(sheets=5, back="rules", side=side, duplex="short-edge"))
        assert [text.count("in brief") for text in pages] == backs


def test_for_a_print_shop():
    with pdfplumber.open(printed(print_shop=True, sheets=2)) as pdf:
        assert len(pdf.pages) == 2
        attributes = pdf.pages[0].page_obj.attrs
    trim, bleed = (
        [round(v / paper.MM) for v in attributes[box]] for box in ("TrimBox", "BleedBox")
    )
    assert (trim, bleed) == ([15, 15, 15 + 148, 15 + 105], [12, 12, 18 + 148, 18 + 105])
    marks = [s for s in paper.shapes("out.pdf") if s["stroking_color"] == (0, 0, 0)]
    assert len([s for s in marks if round((s["width"] + s["height"]) / paper.MM) == 5]) >= 8


def test_images():
    print_sheets("sheet.png", dpi=127)
    with Image.open("sheet.png") as image:
        assert image.size == pytest.approx((148 * 5, 105 * 5), abs=1)
    files = print_sheets("named.png", players=["Ann", "Bo"], dpi=40).files
    assert [file.name for file in files if file.exists()] == ["named-1.png", "named-2.png"]
    assert "limit is 50" in refusal(print_sheets, "many.png", sheets=51)
