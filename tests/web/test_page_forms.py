"""Paper sheets and printing in a real browser: nothing typed is lost, and nothing is stale."""

import pytest
from playwright.sync_api import expect

from tests import paper
from tests.effort import thorough
from tests.keeper.test_jobs import NAMES, OUT_OF_ORDER
from tests.photo.drawing import RULEBOOK, marked, shop_pad, spots
from tests.web.pages import UPRIGHT, agree, box, cross, cut, expect_crosses, look, mend_line, press


@pytest.fixture
def page(phone, served):
    page = phone(UPRIGHT, url=f"{served.url}/#/paper")
    expect(box(page, "red:2")).to_be_visible()
    return page


def names(page):
    return [field.input_value() for field in page.get_by_label("Name").all()]


@thorough
def test_a_wrong_box_is_marked_and_a_draft_outlasts_reload_and_back(page):
    cross(page, "red:12", "red:2")
    page.get_by_label("Name").fill("Ann")
    expect(page.locator(".finding").first).to_contain_text("12 needs five crosses before it")
    expect(page.locator(".wrong")).to_have_attribute("data-spot", "red:12")
    expect(page.locator(".void")).to_have_attribute("data-spot", "red:12")
    expect(page.locator(".verdict")).to_contain_text("do not count. Ann has 1.")
    expect(page.locator(".sum")).to_have_text("1")
    look(page, "paper")
    page.reload()
    page.locator(".back").click()
    page.go_back()
    expect_crosses(page, "red:2", "red:12")
    assert names(page) == ["Ann"]


def test_counts_are_kept_once_at_the_first_click_and_can_be_mended(page, served):
    before = served.phone().ask("history")["counts"]["ended"]
    press(page, "Type counts instead")
    press(page, "Add a sheet")
    expect(page.locator(".counts input")).to_have_count(10)
    for field, count in zip(page.locator(".counts input").all(), "4387272350", strict=True):
        field.fill(count)
    expect(page.locator(".sum")).to_have_text(["70", "52"])
    look(page, "counts")
    held = []
    page.route("**/keep*", lambda route: held.append(route))
    for field, name in zip(page.get_by_label("Name").all(), ("Ann", "Bo"), strict=True):
        field.fill(name)
    page.get_by_role("button", name="Keep in the history").dblclick(delay=100)
    held[0].fetch()  # it arrives, and its answer does not
    cut(page, "**/keep*")
    page.reload()
    expect(page.locator(".notice.bad").first).to_be_visible()
    mend_line(page)
    expect(page.get_by_text("Ann wins.")).to_be_visible()
    assert served.phone().ask("history")["counts"]["ended"] == before + 1
    press(page, "Mend a sheet")
    page.locator("dialog").get_by_label("Green").fill("1")
    agree(page)
    expect(page.locator(".results .total")).to_have_text(["52", "35"])
    press(page, "Play again")
    expect(page.locator(".counts")).to_have_count(2)
    assert names(page) == ["Ann", "Bo"]


@thorough
def test_no_total_is_shown_that_the_crosses_have_outgrown(page):
    cross(page, "red:2", "red:3")
    expect(page.locator(".total")).to_have_text("3")
    cut(page)
    cross(page, "red:4", "red:5", "red:6")
    expect(page.locator(".sum")).to_have_text("…")
    expect(page.locator(".total")).to_have_count(0)
    mend_line(page)
    expect(page.locator(".total")).to_have_text("15")


@thorough
def test_editions_change_without_loss_and_a_removal_is_undone(page):
    cross(page, "red:2", "red:3")
    press(page, "Add a sheet")
    for field, name in zip(page.get_by_label("Name").all(), ("Ann", "Bo"), strict=True):
        field.fill(name)
    page.locator("[name=edition]").select_option("shuffled")
    expect(page.get_by_text("such as 42").first).to_be_visible()
    page.locator("[name=seed]").fill("42")
    expect(page.locator(".sum")).to_have_text(["3", "0"])
    page.locator("[name=edition]").select_option("steps")
    expect(page.locator("[name=letter]").last).to_have_value("steps-b")
    page.get_by_role("button", name="Remove").first.dblclick(delay=100)
    assert names(page) == ["Bo"]
    page.wait_for_timeout(700)
    press(page, "Put back")
    assert names(page) == ["Ann", "Bo"]
    expect(page.locator(".sum")).to_have_text(["3", "0"])


def test_a_photo_keeps_the_name_and_the_rules(page):
    page.get_by_label("Name").fill("Cy")
    page.locator("[name=rules]").select_option("casual")
    marked(RULEBOOK, covered=spots(red="10")).save("photo.jpg")
    page.locator("input[type=file]").set_input_files("photo.jpg")
    expect(page.get_by_text("Red 10: is it crossed?")).to_be_visible()
    expect(page.get_by_text("printed for: Official rules")).to_be_visible()
    expect(page.locator(".total")).to_have_text("70")
    look(page, "photo")
    press(page, "Keep in the history")
    page.reload()
    cross(page, "red:10")
    expect(page.locator(".total")).to_have_text("75")
    press(page, "Keep in the history")
    expect(page.locator(".tab")).to_contain_text("Cy")
    expect(page.get_by_text("Classic · Casual rules")).to_be_visible()


@thorough
def test_a_pad_from_the_shop_is_read_as_the_chosen_edition_and_shown_whole(page):
    shop_pad(spots(1, red="2 7"), "mixed-numbers").save("pad.jpg")
    page.locator("input[type=file]").set_input_files("pad.jpg")
    expect(page.get_by_text("It looks like “Mixed numbers”")).to_be_visible()
    page.locator("[name=edition]").select_option("mixed-numbers")
    page.locator("input[type=file]").set_input_files("pad.jpg")
    expect(page.locator(".total")).to_have_text("−2")
    expect(page.get_by_text("read as: Mixed numbers")).to_be_visible()
    # The name stands above the rows, so none of the picture may be cut off.
    assert page.locator(".photo img").bounding_box() == page.locator(".photo").bounding_box()
    look(page, "pad")


def test_the_print_form(phone, served):
    page = phone(url=f"{served.url}/#/print")
    page.get_by_label("Look").select_option("mono")
    page.get_by_label("Names").fill("R&D, Zoë")
    page.get_by_label("Games").fill("40")
    page.get_by_label("Sheets a page").select_option("4")
    page.get_by_label("Rules on the back").check()
    expect(page.get_by_text("Making the preview")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Pages: 40")).to_be_visible()
    expect(page.get_by_text("flip on the long edge")).to_be_visible()
    expect(page.locator(".preview")).to_have_count(2)
    expect(page.get_by_label("Look")).to_have_value("mono")
    page.evaluate("scrollTo(0, 0)")
    look(page, "print")
    with page.expect_download() as download:
        press(page, "Download the PDF")
    text = "".join(paper.texts(download.value.path()))
    assert ("R&D" in text, "Zoë" in text) == (True, True)
    page.get_by_label("What to print").select_option("worksheet")
    seed = page.get_by_label("Seed").input_value()
    page.reload()
    expect(page.get_by_label("Seed")).to_have_value(seed)
    cut(page)
    page.get_by_label("Seed").fill("7")
    expect(page.locator(".notice.bad")).to_have_text("No connection to the host's computer.")


@thorough
def test_the_unit_and_the_tallies_are_on_the_print_page(phone, served):
    page = phone(url=f"{served.url}/#/print")
    page.get_by_label("What to print").select_option("tallies")
    rolls = "\t".join(map(str, ("Foxes", 1, 2, 4, 3, 6, 7, 4, 4, 2, 2, 1)))
    page.get_by_label("A line for each group").fill(f"group,2,3,4,5,6,7,8,9,10,11,12\n{rolls}")
    expect(page.get_by_text("Groups, with their rolls: Foxes (36).")).to_be_visible()
    page.get_by_label("What to print").select_option("unit")
    page.get_by_label("Names").fill("Name\tLevel\nEd Fox\t1\nFlo Wu\t")
    page.get_by_label("Flo Wu").select_option("3")
    expect(page.get_by_text("Pages: 24")).to_be_visible(timeout=60_000)
    look(page, "unit")
    texts = []
    for part in ("key", "slides"):
        with page.expect_download(timeout=60_000) as download:
            press(page, f"Download the {part}")
        texts.append(paper.texts(download.value.path())[0])
    assert ("(1) Ed Fox (3) Flo Wu" in texts[0], "Lesson 1" in texts[1]) == (True, True)


def test_named_sheets_in_a_photo_go_to_their_players(page):
    for _ in range(3):
        press(page, "Add a sheet")
    for field, name in zip(page.get_by_label("Name").all(), NAMES, strict=True):
        field.fill(name)
    page.locator("input[type=file]").set_input_files(OUT_OF_ORDER)
    expect(page.locator(".sum")).to_have_text(["70", "48", "24", "32"])
    assert names(page) == NAMES
