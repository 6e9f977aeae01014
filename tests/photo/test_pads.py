import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from qwixx_tools import print_sheets, scan
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.jobs.scanning import Photo, Scan
from qwixx_tools.photo.reader import read_picture
from qwixx_tools.rules.basics import Spot
from tests import paper
from tests.effort import thorough
from tests.helpers import report, run
from tests.photo.drawing import RULEBOOK, marked, on_table, scanned, shop_pad, spots
from tools.simulation.brush import font_families
from tools.simulation.clutter import draw_clutter

FIXTURES = Path(__file__).with_name("fixtures")
PINK = (255, 0, 170)
# Frames that lie as on no edition that we know.
STRANGE_FRAMES = spots(red="2 4 9", yellow="5 10", green="12 8 3", blue="9 7")


def scan_of(image):
    photo = Photo("a.png", "", [read_picture(np.asarray(image))])
    return Scan([photo], ScanOrder(), ReadOptions(), ())


@pytest.mark.parametrize(
    ("turn", "penalties_at", "tint"), [(0, 500, 45), (97, 0.1, 0), (200, 260, 80)]
)
def test_a_pad_is_read_any_way_up_and_the_report_says_as_what(turn, penalties_at, tint):
    pad = shop_pad(RULEBOOK, struck=spots(red="4 5 7"), penalties_at=penalties_at, tint=tint)
    result, (sheet,) = scanned(pad.rotate(turn, Image.Resampling.BICUBIC, True), "--players Ann")
    assert (result.exit_code, sheet["total"], sheet["has_markers"]) == (0, 70, False)
    told = run("scan photo.png --players Ann").stdout
    assert "found 1 sheet." in told
    assert "read as classic: Ann." in told


def test_pads_among_our_own_sheets_play_by_their_rules():
    # Under casual rules, the 12 may be the fifth cross.
    lock = spots(red="2 3 4 5 12 lock")
    ours = marked(spots(4), rules="casual"), marked(spots(1, blue="12"), markers=False)
    table = on_table(shop_pad(lock), ours[0], ours[1], shop_pad(spots(green="9 8")))
    result, sheets = scanned(table, "--players Ann,Bo,Cy,Di")
    assert (result.exit_code, [sheet["total"] for sheet in sheets]) == (0, [21, -20, -4, 3])


@pytest.mark.parametrize(
    ("edition", "total"),
    [
        ("mixed-colors", 3 + 3 - 5),
        ("mixed-numbers", 3 + 3 - 5),
        ("longo", 3 + 3 - 5),
        ("steps-a", 3 + 3 + 1 - 5),  # red 7 is a step
        ("steps-e", 3 + 3 + 3 - 5),  # red 2 and blue 9 are steps
        ("chains-b", 3 + 3 - 5),
        ("bonus-b", 3 + 3 - 5),
        ("double-b", 3 + 6 - 5),  # blue 8 counts twice
    ],
)
@thorough
def test_a_pad_is_read_as_what_it_is(edition, total):
    crossed = spots(1, red="2 7", blue="9 8")
    pads = [marked(crossed, edition=edition, markers=False)]
    pads += [] if edition == "longo" else [shop_pad(crossed, edition)]
    for pad in pads:
        _, (sheet,) = scanned(pad)
        assert (sheet["edition"], sheet["total"]) == (edition, total)
        assert len(sheet["doubts"]) <= 3


def test_a_bonus_cell_counts_for_both_its_rows():
    _, (sheet,) = scanned(shop_pad(spots(1, red="2 7", red_yellow="7", blue="9"), "big-points"))
    assert (sheet["edition"], sheet["total"]) == ("big-points", 6 + 1 + 1 - 5)


def test_printed_rings_and_symbols_are_no_crosses():
    rings = Image.open(FIXTURES / "blank-with-printed-rings.png")
    for pad, edition in ((rings, "chains-a"), (shop_pad(set(), "bonus-b"), "bonus-b")):
        for options in ("", f"--edition {edition}"):
            result, (sheet,) = scanned(pad, options)
            assert (result.exit_code, sheet["edition"], sheet["total"]) == (0, edition, 0)


@pytest.mark.parametrize("options", ["", "--edition steps-a"])
def test_each_pad_at_a_steps_table_has_its_own_letter(options):
    pads = (shop_pad(spots(red="5 7 11"), f"steps-{letter}") for letter in "abc")
    _, sheets = scanned(on_table(*pads), options)
    found = [(sheet["edition"], sheet["total"]) for sheet in sheets]
    assert found == [("steps-a", 6 + 1), ("steps-b", 6 + 3), ("steps-c", 6)]


@pytest.mark.parametrize(
    ("edition", "named"),
    [("classic", "big-points"), ("mixed-colors", "classic"), ("steps-b", "classic")],
)
@thorough
def test_a_pad_that_is_not_what_it_is_said_to_be_is_refused(edition, named):
    result, sheets = scanned(shop_pad(spots(red="2 7"), edition), f"--edition {named}")
    assert (result.exit_code, sheets, f"--edition {edition}" in result.stderr) == (2, [], True)


@pytest.mark.parametrize("edition", ["bonus-a", "double-a", "x-change"])
@thorough
def test_cells_whose_place_varies_need_markers(edition):
    result, sheets = scanned(marked(spots(red="2 7"), edition=edition, markers=False))
    assert (sheets, f"{edition} can be read only" in result.stderr) == ([], True)


def test_an_open_edition_goes_wherever_its_game_goes():
    pad = shop_pad(spots(red="3 7 11"), framed=STRANGE_FRAMES)
    result, (sheet,) = scanned(pad, "--players Ann --save a.txt")
    assert result.exit_code == 3
    assert {"classic", "steps-a", "steps-b"} <= set(sheet["possible_editions"])
    low, high = sheet["total_range"]
    assert low <= 6 < high == 15  # on double-b, red 3 and 11 count twice
    (game,) = report("score a.txt")["games"]
    assert [finding["code"] for finding in game["findings"]] == ["which-edition"]
    assert scanned(pad, "--edition steps-b")[1][0]["total"] == 6 + 1


def test_an_edition_that_makes_no_difference_is_not_asked_for():
    (sheet,) = scan_of(shop_pad(spots(2), framed=STRANGE_FRAMES)).sheets
    assert (len(sheet.seen.readings) > 1, sheet.questions) == (True, [])


def test_python_is_told_of_an_open_edition_in_its_own_terms():
    shop_pad(spots(red="3 7 11"), framed=STRANGE_FRAMES).save("a.png")
    notes = []
    scan("a.png", on_note=notes.append)
    assert any(note.endswith(". edition says which.") for note in notes)


def test_the_edition_and_the_penalties_are_one_question_each(monkeypatch):
    monkeypatch.setattr("qwixx_tools.cli.console.can_ask", lambda: True)
    shop_pad(spots(red="3 7 11"), framed=STRANGE_FRAMES, penalties_at=None).save("a.png")
    result = run("scan a.png --format json", "steps-b\n7\n2\n")
    (sheet,) = json.loads(result.stdout)["games"][0]["sheets"]
    assert (result.exit_code, sheet["edition"], sheet["total"]) == (0, "steps-b", 6 + 1 - 10)
    assert result.stderr.count("how many penalties?") == 2  # there are no seven


def test_a_gap_among_the_penalties_is_asked_about():
    (sheet,) = scan_of(shop_pad(spots(1, red="2 3 4") | {Spot("penalties", 3)})).sheets
    assert [(one.about, one.guess) for one in sheet.questions] == [("penalties", 2)]


def test_dice_hide_boxes():
    under = [Spot("red", 10), Spot("green", 5)]
    read = scan_of(shop_pad(RULEBOOK, dice=under))
    (sheet,) = read.sheets
    assert sheet.guess.crossed == RULEBOOK
    assert [question.spots[0] for question in sheet.questions] == under
    for question in sheet.questions:
        sheet.answer(question, question.spots[0].row == "red")
    assert (read.is_unsure, sheet.total_range()) == (False, (75, 75))


@pytest.mark.parametrize("dpi", [70, 100, 200])
@thorough
def test_every_pad_of_a_page_is_read(dpi):
    print_sheets("page.pdf", markers=False, per_page=4)
    page = paper.render("page.pdf", dpi, 0)
    assert [sheet["total"] for sheet in scanned(page)[1]] == [0] * 4


@thorough
def test_many_small_pads_are_all_read():
    _, sheets = scanned(on_table(*[shop_pad(RULEBOOK)] * 14, across=7))
    assert [sheet["total"] for sheet in sheets] == [70] * 14


def test_what_cannot_be_read_is_counted_and_ringed():
    pads = shop_pad(RULEBOOK), shop_pad(RULEBOOK, "shuffled-5")
    on_table(*pads).save("a.png")
    result = run("scan a.png --players Ann,Bo --overlay read.png")
    assert ("found 2 sheets" in result.stdout, "Bo cannot be read" in result.stderr) == (True, True)
    overlay = np.asarray(Image.open("read.png"))
    _, columns = np.nonzero((overlay[:250] == PINK).all(2))
    # The first of two tiles is the photo, with Bo's pad in its right half.
    assert 0.3 < columns.mean() / overlay.shape[1] < 0.45
    pads[1].save("b.png")
    assert run("scan b.png --overlay alone.png").exit_code == 2
    assert (np.asarray(Image.open("alone.png")) == PINK).all(2).any()


def test_rows_in_another_order_or_shuffled_fit_no_edition():
    inks = {"red": "#2358a8", "yellow": "#efb81c", "green": "#2d9a4e", "blue": "#d8343c"}
    shuffled = shop_pad(spots(red="2 7"), "shuffled-5")
    for pad in (shop_pad(RULEBOOK, inks=inks), shuffled):
        assert "fit no named edition" in scanned(pad)[0].stderr
    assert scanned(shuffled, "--edition shuffled-5")[1][0]["total"] == 3


def test_penalties_that_are_not_found_are_doubts():
    result, (sheet,) = scanned(shop_pad(spots(red="2 3 4"), penalties_at=None))
    assert (result.exit_code, sheet["total_range"], len(sheet["doubts"])) == (3, [-14, 6], 4)
    assert "unsure of the number of penalties (taken as 0)." in result.stderr


@pytest.mark.parametrize(
    "part", [(0, 0, 520, 538), (260, 0, 790, 538), (0, 150, 790, 538), (0, 0, 790, 280)]
)
@thorough
def test_part_of_a_pad_is_named_and_never_scored(part):
    result, sheets = scanned(
        on_table(shop_pad(RULEBOOK), shop_pad(RULEBOOK).crop(part)), "--players Ann,Bo"
    )
    assert ([sheet["player"] for sheet in sheets], "Bo cannot be read" in result.stderr) == (
        ["Ann"],
        True,
    )


def test_a_blurred_pad_is_refused():
    result, sheets = scanned(shop_pad(RULEBOOK).filter(ImageFilter.GaussianBlur(5.5)))
    assert (result.exit_code, sheets) == (2, [])


@thorough
def test_other_grids_of_boxes_are_no_pads():
    for seed in range(6):
        assert read_picture(draw_clutter(np.random.default_rng(seed), font_families(False))) == []


def test_pads_that_touch_are_two():
    one, other = shop_pad(RULEBOOK), shop_pad(spots(1, red="2 3"))
    both = Image.new("RGB", (2 * one.width - 60, one.height))
    both.paste(one, (-20, 0))
    both.paste(other.crop((40, 0, *other.size)), (one.width - 36, 0))
    assert [sheet["total"] for sheet in scanned(both)[1]] == [70, -2]


@pytest.mark.parametrize("part", [(0, 0, 240, 560), (0, 0, 790, 140)])
def test_a_pad_that_barely_shows_is_named(part):
    pad = shop_pad(RULEBOOK)
    result, sheets = scanned(on_table(pad, pad.crop(part)))
    assert ([sheet["total"] for sheet in sheets], result.exit_code) == ([70], 2)
    assert "cut off" in result.stderr


def test_our_own_mixed_colors_without_markers():
    sheet = marked(spots(1, red="2 5 9"), edition="mixed-colors", markers=False)
    assert [sheet["total"] for sheet in scanned(sheet)[1]] == [1]
