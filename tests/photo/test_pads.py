import numpy as np
import pytest
from PIL import Image, ImageFilter

from qwixx_tools.photo.reader import read_picture
from tests.effort import thorough
from tests.helpers import run
from tests.photo.drawing import RULEBOOK, marked, on_table, scanned, shop_pad, spots
from tools.simulation.brush import font_families
from tools.simulation.clutter import draw_clutter


@pytest.mark.parametrize(
    ("turn", "penalties_at", "tint"), [(0, 500, 45), (97, 0.1, 0), (200, 260, 80)]
)
def test_a_pad_is_read_any_way_up_and_the_report_says_as_what(turn, penalties_at, tint):
    pad = shop_pad(RULEBOOK, struck=spots(red="4 5 7"), penalties_at=penalties_at, tint=tint)
    result, (sheet,) = scanned(pad.rotate(turn, Image.Resampling.BICUBIC, True), "--players Ann")
    assert (result.exit_code, sheet["total"], sheet["has_markers"]) == (0, 70, False)
    assert (
        "taken as classic, for lack of markers: Ann." in run("scan photo.png --players Ann").stdout
    )


def test_pads_among_our_own_sheets_play_by_their_rules():
    # Under casual rules, the 12 may be the fifth cross.
    lock = spots(red="2 3 4 5 12 lock")
    ours = marked(spots(4), rules="casual"), marked(spots(1, blue="12"), markers=False)
    table = on_table(shop_pad(lock), ours[0], ours[1], shop_pad(spots(green="9 8")))
    result, sheets = scanned(table, "--players Ann,Bo,Cy,Di")
    assert (result.exit_code, [sheet["total"] for sheet in sheets]) == (0, [21, -20, -4, 3])


@pytest.mark.parametrize("edition", ["mixed-colors", "mixed-numbers", "big-points"])
@thorough
def test_another_edition_is_refused_until_it_is_named(edition):
    crossed = spots(1, red="2 7", blue="9")
    crossed |= spots(red_yellow="7") if edition == "big-points" else set()
    result, sheets = scanned(shop_pad(crossed, edition))
    assert (result.exit_code, sheets, f"--edition {edition}" in result.stderr) == (2, [], True)
    # The bonus cell counts for red and for yellow.
    total = 6 + 1 + 1 - 5 if edition == "big-points" else 3 + 1 - 5
    assert scanned(shop_pad(crossed, edition), f"--edition {edition}")[1][0]["total"] == total
    assert "--edition classic" in scanned(shop_pad(crossed), f"--edition {edition}")[0].stderr


@pytest.mark.parametrize(
    "edition", ["longo", "steps-b", "bonus-a", "bonus-b", "double-a", "double-b"]
)
@thorough
def test_our_own_editions_without_markers_do_not_pass_for_classic(edition):
    result, sheets = scanned(marked(spots(red="2 7"), edition=edition, markers=False))
    assert (sheets, f"looks like {edition}" in result.stderr) == ([], True)


def test_rows_in_another_order_or_shuffled_fit_no_edition():
    inks = {"red": "#2358a8", "yellow": "#efb81c", "green": "#2d9a4e", "blue": "#d8343c"}
    shuffled = shop_pad(spots(red="2 7"), "shuffled-5")
    for pad in (shop_pad(RULEBOOK, inks=inks), shuffled):
        assert "fit neither classic nor" in scanned(pad)[0].stderr
    assert scanned(shuffled, "--edition shuffled-5")[1][0]["total"] == 3


def test_penalties_that_are_not_found_are_doubts():
    result, (sheet,) = scanned(shop_pad(spots(red="2 3 4"), penalties_at=None))
    assert (result.exit_code, sheet["total_range"], len(sheet["doubts"])) == (3, [-14, 6], 4)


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
    assert [sheet["total"] for sheet in scanned(sheet, "--edition mixed-colors")[1]] == [1]
