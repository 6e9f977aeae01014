"""The page in a real browser, at a phone's size. Set QWIXX_SCREENSHOTS to a folder to see it."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests import paper
from tests.photo.drawing import RULEBOOK, marked, spots

SIDEWAYS, UPRIGHT = {"width": 844, "height": 390}, {"width": 390, "height": 844}

expect.set_options(timeout=20_000)


@pytest.fixture
def phone(browser, served):
    contexts, errors = [], []

    def new(viewport=SIDEWAYS, locale="en-US"):
        contexts.append(browser.new_context(viewport=viewport, locale=locale, has_touch=True))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(served.url)
        return page

    yield new
    for context in contexts:
        context.close()
    assert errors == []


def look(page, name):
    """Every screen fits the phone's width."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("QWIXX_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def box(page, spot):
    return page.locator(f'[data-spot="{spot}"]')


def cross(page, *names):
    for name in names:
        box(page, name).tap()
        expect(box(page, name)).to_have_attribute("data-state", "crossed")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def start(page, players, edition="classic"):
    page.locator('[href="#/new"]').click()
    page.locator("[name=edition]").select_option(edition)
    page.locator("[name=players]").fill(players)
    look(page, "new")
    page.locator("button.primary").click()
    expect(box(page, "red:2")).to_be_visible()


def test_two_phones_play_a_game_to_its_end(phone):
    ann = phone()
    start(ann, "Ann")
    bo = phone(UPRIGHT)
    expect(bo.get_by_text("Games in progress")).to_be_visible()
    look(bo, "home")
    bo.get_by_role("link", name="Ann").first.click()
    bo.locator("[name=player]").fill("<b>Bo</b>")
    look(bo, "join")
    press(bo, "Join")
    expect(ann.locator(".tab").nth(1)).to_contain_text("<b>Bo</b>")

    cross(ann, "red:2", "red:3", "red:5", "red:6", "blue:9")
    expect(box(ann, "red:4")).to_have_attribute("data-state", "passed")
    box(ann, "red:12").tap(force=True)
    expect(ann.locator("#toast")).to_have_text("The last number needs 5 crosses before it.")
    press(ann, "Undo")
    expect(box(ann, "blue:9")).to_have_attribute("data-state", "open")
    assert min(box(ann, "red:7").bounding_box()[side] for side in ("width", "height")) >= 44
    assert box(bo, "red:7").bounding_box()["width"] >= 24

    cross(bo, *(f"red:{n}" for n in range(4, 10)), "penalties:1")
    cross(ann, "red:9", "red:12")
    expect(box(bo, "red:10")).to_have_attribute("data-state", "closed")
    look(bo, "play-upright")
    press(bo, "I locked it on the same roll")
    expect(box(bo, "red:0")).to_have_attribute("data-state", "crossed")
    expect(ann.locator("#toast")).to_be_empty()
    look(ann, "play")

    cross(ann, *(f"green:{n}" for n in (12, 11, 10, 9, 8, 2)))
    expect(bo.get_by_text("the host will end the game")).to_be_visible()
    press(ann, "End the game")
    for page in (ann, bo):
        expect(page.get_by_text("red and green locked. Ann wins.")).to_be_visible()
        expect(page.locator(".results .total")).to_have_text(["56", "31"])
    look(ann, "result")
    bo.locator(".back").click()
    bo.get_by_role("link", name="History").click()
    expect(bo.get_by_role("row", name="1 Ann 1 1 56.0 56")).to_be_visible()
    look(bo, "history")


COVERED = """[...document.querySelectorAll(".box")].filter((box) => {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return [top + 4, bottom - 4].some((y) => at(y)?.closest(".notices"));
}).length"""


@pytest.mark.parametrize(
    ("edition", "width", "height"),
    [("big-points", 844, 390), ("classic", 667, 331), ("classic", 844, 390), ("classic", 360, 560)],
)
def test_the_offer_to_lock_too_covers_no_box_and_lapses(phone, edition, width, height):
    page = phone({"width": width, "height": height})
    start(page, "Ann\nBo", edition)
    five = [f"red:{n}" for n in range(2, 7)]
    cross(page, *five)
    press(page, "Bo")
    cross(page, *five, "red:12")
    press(page, "Ann")
    expect(page.locator(".notice")).to_contain_text("Red 12 too?")
    page.evaluate("scrollTo(0, 0)")
    look(page, f"offer-{edition}-{width}")
    assert page.evaluate(COVERED) == 0
    cross(page, "blue:11")
    expect(page.locator(".notice")).to_have_count(0)
    expect(box(page, "red:12")).to_have_attribute("data-state", "closed")


def test_mending_has_no_undo_and_a_game_can_be_discarded(phone):
    page = phone()
    start(page, "Ann")
    press(page, "Mend a sheet")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(page, "Discard the game")
    page.locator("dialog .primary").click()
    expect(page.locator(".notice")).to_contain_text("This game was discarded.")
    look(page, "discarded")
    press(page, "Bring it back")
    press(page, "Done mending")
    cross(page, "red:2")


def test_a_tap_that_did_not_get_through_is_shown_and_not_lost(phone, served):
    ann = phone()
    start(ann, "Ann")
    ann.route("**/moves*", lambda route: route.abort())
    box(ann, "red:5").tap()
    expect(ann.get_by_text("has not got through")).to_be_visible()
    look(ann, "not-sent")
    ann.reload()
    expect(box(ann, "red:5")).to_have_attribute("data-state", "pending")
    served.kill()
    ann.unroute("**/moves*")
    served.start()
    expect(box(ann, "red:5")).to_have_attribute("data-state", "crossed")
    expect(ann.locator(".notice")).to_have_count(0)


def test_forced_crosses_by_keyboard_in_german(phone):
    page = phone(locale="de-DE")
    start(page, "Oma\nOpa", "chains")
    box(page, "red:2").focus()
    for key in ["ArrowRight"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("Jetzt ankreuzen: Gelb 6")).to_be_visible()
    expect(page.get_by_role("button", name="Rot 6, verkettet", pressed=True)).to_be_focused()
    look(page, "chains")


@pytest.mark.parametrize(
    "edition", ["big-points", "bonus-a", "bonus-b", "double-a", "longo", "mixed-colors", "x-change"]
)
def test_other_editions(phone, edition):
    page = phone()
    start(page, "Ann", edition)
    cross(page, "red:2", "red:6")
    expect(page.locator(".tab b")).to_have_text("3")
    look(page, edition)


def test_a_paper_sheet_in_any_order_and_from_a_photo(phone):
    page = phone(UPRIGHT)
    page.get_by_role("link", name="Score a paper sheet").click()
    cross(page, "red:12", "red:2")
    expect(page.locator(".finding")).to_contain_text("12 needs five crosses before it")
    look(page, "paper")
    press(page, "Remove")

    marked(RULEBOOK, covered=spots(red="10")).save("photo.jpg")
    page.locator("input[type=file]").set_input_files("photo.jpg")
    expect(page.get_by_text("Red 10: is it crossed?")).to_be_visible()
    expect(page.locator(".total")).to_have_text("70")
    look(page, "photo")
    cross(page, "red:10")
    expect(page.locator(".total")).to_have_text("75")
    page.get_by_label("Name").fill("Cy")
    page.get_by_label("Name").blur()
    expect(page.locator(".results h3")).to_contain_text("Cy")
    press(page, "Keep in the history")
    expect(page).to_have_url(re.compile("#/game/"))


def test_printing_with_a_preview(phone):
    page = phone()
    page.get_by_role("link", name="Print").click()
    page.get_by_label("Look").select_option("mono")
    page.get_by_label("Names").fill("R&D\nZoë")
    expect(page.locator(".preview:not(.stale)")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    look(page, "print")
    with page.expect_download() as download:
        press(page, "Download the PDF")
    (text,) = paper.texts(download.value.path())
    assert ("R&D" in text, "Zoë" in text, text.count("Qwixx")) == (True, True, 2)
