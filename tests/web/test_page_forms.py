"""Paper sheets in a real browser: nothing typed is lost, and nothing is stale."""

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.keeper.test_jobs import NAMES, OUT_OF_ORDER
from tests.photo.drawing import RULEBOOK, marked, on_table, shop_pad, spots
from tests.photo.test_pads import STRANGE_FRAMES
from tests.web.pages import (
    UPRIGHT,
    agree,
    box,
    cross,
    cut,
    double_tap,
    expect_crosses,
    look,
    mend_line,
    networked,
    pick_from_menu,
    press,
)
from tests.web.site import ask


@pytest.fixture
def page(phone, home):
    page = phone(UPRIGHT, url=f"{home}/#/paper")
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
    page.get_by_role("radio", name="Counts").check()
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
    pick_from_menu(page, "Mend a sheet")
    page.locator("dialog").get_by_label("Green").fill("1")
    agree(page)
    expect(page.locator(".results .total")).to_have_text(["52", "35"])
    press(page, "Play again")
    expect(page.locator(".counts")).to_have_count(2)
    assert names(page) == ["Ann", "Bo"]


@thorough
@networked
def test_no_total_is_shown_that_the_crosses_have_outgrown(page):
    cross(page, "red:2", "red:3")
    expect(page.locator(".sum")).to_have_text("3")
    cut(page)
    cross(page, "red:4", "red:5", "red:6")
    expect(page.locator(".sum")).to_have_text("…")
    mend_line(page)
    expect(page.locator(".sum")).to_have_text("15")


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
    double_tap(page, page.get_by_role("button", name="Remove").first)
    assert names(page) == ["Bo"]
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
    expect(page.locator(".sum")).to_have_text("…")
    expect(page.locator(".doubt .cut-out")).to_be_visible()
    look(page, "photo", whole=True)
    press(page, "Keep in the history")
    page.reload()
    cross(page, "red:10")
    expect(page.locator(".sum")).to_have_text("75")
    press(page, "Keep in the history")
    expect(page.locator(".tab")).to_contain_text("Cy")
    expect(page.locator(".facts")).to_contain_text("Classic · Casual rules")


@thorough
def test_a_pad_from_the_shop_is_read_as_what_it_is_and_shown_whole(page):
    shop_pad(spots(1, red="2 7"), "mixed-numbers").save("pad.jpg")
    page.locator("input[type=file]").set_input_files("pad.jpg")
    expect(page.locator(".sum")).to_have_text("−2")
    expect(page.get_by_text("read as: Mixed numbers")).to_be_visible()
    expect(page.locator("[name=edition]")).to_have_value("mixed-numbers")
    # The name stands above the rows, so none of the picture may be cut off.
    assert page.locator(".photo img").bounding_box() == page.locator(".photo").bounding_box()
    look(page, "pad")


def test_a_pads_edition_and_its_penalties_are_one_question_each(page):
    shop_pad(spots(red="3 7 11"), framed=STRANGE_FRAMES, penalties_at=None).save("pad.png")
    page.locator("input[type=file]").set_input_files("pad.png")
    expect(page.locator(".doubt")).to_contain_text("Which is it?")
    look(page, "which-edition", whole=True)
    press(page, "Steps B")
    expect(page.locator(".doubt")).to_contain_text("How many penalties")
    expect(page.locator(".sum")).to_have_text("…")
    look(page, "how-many-penalties", whole=True)
    page.locator(".doubt").get_by_role("button", name="2").click()
    expect(page.locator(".sum")).to_have_text("−3")  # 6 for red, 1 for a step, and −10


def test_named_sheets_in_a_photo_go_to_their_players(page):
    for _ in range(3):
        press(page, "Add a sheet")
    for field, name in zip(page.get_by_label("Name").all(), NAMES, strict=True):
        field.fill(name)
    page.locator("input[type=file]").set_input_files(OUT_OF_ORDER)
    expect(page.locator(".sum")).to_have_text(["70", "48", "24", "32"])
    assert names(page) == NAMES
    press(page, "Keep in the history")
    expect(page.locator(".tab")).to_have_count(4)
    # From then on, History knows the names.
    page.evaluate("location.hash = '#/paper'")
    page.locator(".paper input[type=file]").set_input_files(OUT_OF_ORDER)
    expect(page.locator(".sum")).to_have_count(4)
    totals = dict(zip(names(page), page.locator(".sum").all(), strict=True))
    expect(totals[NAMES[0]]).to_have_text("70")


def test_a_photo_knows_the_names_that_were_last_printed(page):
    page.evaluate("location.hash = '#/print/sheets'")
    page.get_by_label("Names").fill(", ".join(NAMES))
    page.go_back()
    page.locator(".paper input[type=file]").set_input_files(OUT_OF_ORDER)
    expect(page.locator(".sum")).to_have_count(4)
    assert sorted(names(page)) == NAMES


def test_two_tabs_share_one_draft_and_keep_it_once(page):
    before = ask(page, "history")["counts"]["ended"]
    other = page.context.new_page()
    other.goto(page.url)
    cross(page, "red:2")
    cross(other, "red:3")
    page.get_by_label("Name").fill("Ann")
    for tab in (page, other):
        expect_crosses(tab, "red:2", "red:3")
    press(page, "Keep in the history")
    expect(page.locator(".results .total")).to_have_text("3")
    other.wait_for_function(
        "location.hash != '#/paper' || !document.querySelector('[data-state=crossed]')"
    )
    assert ask(page, "history")["counts"]["ended"] == before + 1


@networked
def test_a_retake_replaces_its_sheets_and_a_tap_gives_one_to_a_player(page):
    page.get_by_label("Name").fill("Ann")
    press(page, "Add a sheet")
    page.get_by_label("Name").last.fill("Bo")
    held = []
    page.route("**/scan*", lambda route: held.append(route))
    marked(spots(red="2 3")).save("first.jpg")
    page.locator("input[type=file]").set_input_files("first.jpg")
    press(page, "Keep in the history")
    expect(page.locator("#toast")).to_have_text("Reading the photo…")
    held[0].continue_()
    mend_line(page)
    expect(page.locator(".sum")).to_have_text(["3", "0"])
    marked(RULEBOOK).save("second.jpg")
    page.get_by_label("Retake the photo").set_input_files("second.jpg")
    expect(page.locator(".sum")).to_have_text(["70", "0"])
    page.get_by_label("More sheets").set_input_files("second.jpg")
    expect(page.get_by_text("Sheets read: 1")).to_be_visible()
    page.locator(".give").get_by_role("button", name="Bo").click()
    expect(page.locator(".sum")).to_have_text(["70", "0"])
    assert names(page) == ["Bo", "Ann"]


def test_an_unreadable_sheet_keeps_its_player_and_can_be_retaken_alone(page):
    page.get_by_label("Name").fill("Mum")
    press(page, "Add a sheet")
    page.get_by_label("Name").last.fill("Dad")
    mums, dads = marked(spots(red="2 3")), marked(RULEBOOK)
    both = on_table(mums, dads)
    both.crop((both.width // 6, 0, both.width, both.height)).save("cut.jpg")
    page.locator("input[type=file]").set_input_files("cut.jpg")
    expect(page.locator(".sum")).to_have_text(["…", "70"])
    page.reload()
    press(page, "Keep in the history")
    expect(page.locator(".paper-sheet").first).to_contain_text("could not be read")
    look(page, "paper-unread", whole=True)
    mums.save("mums.jpg")
    page.get_by_label("Retake the photo").set_input_files("mums.jpg")
    expect(page.locator(".sum")).to_have_text(["3", "70"])
    assert names(page) == ["Mum", "Dad"]


@networked
def test_a_retake_that_might_be_anybodys_replaces_nobodys_sheet(page):
    page.get_by_label("Name").fill("Mum")
    press(page, "Add a sheet")
    page.get_by_label("Name").last.fill("Dad")
    mums = marked(spots(red="2 3 4 5 7", yellow="2 4 6 9", blue="11 6 4"))
    on_table(mums, marked(RULEBOOK)).save("both.jpg")
    page.locator("input[type=file]").set_input_files("both.jpg")
    expect(page.locator(".sum").last).to_have_text("70")
    before = page.locator(".paper-sheet").first.locator(".sheet").inner_html()
    marked(spots(green="12 9 5 4", yellow="7 10 11", red="9 10 11")).save("other.jpg")
    page.get_by_label("Retake the photo").set_input_files("other.jpg")
    expect(page.locator(".sum")).to_have_count(3)
    assert page.locator(".paper-sheet").first.locator(".sheet").inner_html() == before
    assert names(page) == ["Mum", "Dad", ""]
