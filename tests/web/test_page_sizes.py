"""Thumbs, eyes and other browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    SMALL,
    agree,
    box,
    cross,
    cut,
    look,
    mend_line,
    networked,
    pick_from_menu,
    start,
)

SMALLEST = """() => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetWidth);
  const sides = seen("button, a, input").flatMap((e) => [e.offsetWidth, e.offsetHeight]);
  const texts = seen("body *").filter((e) => [...e.childNodes].some((node) => node.data?.trim()));
  const sizes = texts.map((e) => parseFloat(getComputedStyle(e).fontSize));
  return [Math.min(...sides), Math.min(...sizes)];
}"""


@thorough
def test_every_edition_suits_a_thumb_on_a_small_phone(phone, served):
    host, page = served.phone(), phone({"width": 360, "height": 640}, url=served.host_link)
    for edition, _ in host.ask("setup")["pads"]:
        game = host.start(edition, edition=edition)
        page.goto(f"{served.url}/#/game/{game['id']}")
        expect(page.locator(".tab")).to_contain_text(edition)
        side, text = page.evaluate(SMALLEST)
        assert (side >= 40, text >= 12) == (True, True), (edition, side, text)
        cross(page, page.locator(".box").first.get_attribute("data-spot"))
        look(page, edition)


def test_the_classic_sheet_fits_sideways_with_its_penalties(phone):
    page = phone({"width": 844, "height": 340})
    start(page, "Ann")
    last = box(page, "penalties:4").bounding_box()
    assert last["y"] + last["height"] <= 340


def test_dark_mode(phone):
    page = phone(color_scheme="dark")
    shades = "['backgroundColor', 'color'].map((key) => getComputedStyle(document.body)[key])"
    ground, ink = (max(map(int, re.findall(r"\d+", color))) for color in page.evaluate(shades))
    assert ground < 50 < 200 < ink


def test_an_older_browser_plays_and_one_too_old_is_told(phone, served):
    lacking = ("AbortSignal.timeout", "Array.prototype.findLast", "Array.prototype.at")
    page = phone(script=";".join(f"delete {name}" for name in (*lacking, "window.structuredClone")))
    start(page, "Ann")
    cross(page, "red:2")
    styles = served.phone().get("/static/sheet/sheet.css").text
    assert styles.count("-webkit-mask:") == styles.count(" mask:") > 0
    old = phone(locale="de-DE", script="delete window.HTMLDialogElement")
    expect(old.get_by_text("Dieser Browser ist zu alt")).to_be_visible()


def test_a_browser_that_may_store_nothing(phone):
    refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    page = phone(script=refuse)
    start(page, "Ann")
    cross(page, "red:2")


@thorough
def test_sideways_every_box_has_40_pixels_and_all_are_in_sight(phone, served):
    host, page = served.phone(), phone({"width": 800, "height": 360}, url=served.host_link)
    for edition, _ in host.ask("setup")["pads"]:
        game = host.start(edition, edition=edition)
        page.goto(f"{served.url}/#/game/{game['id']}")
        expect(page.locator(".tab")).to_contain_text(edition)
        # Eight lines of 40 pixels are more than this screen holds.
        boxes = page.locator(".box:not(.second)")
        places = boxes.evaluate_all("(all) => all.map((box) => box.getBoundingClientRect())")
        assert min(min(place["width"], place["height"]) for place in places) >= 39.9, edition
        assert max(place["bottom"] for place in places) <= 360, edition


@pytest.mark.parametrize("size", [SMALL, {"width": 640, "height": 360}])
def test_ones_own_tab_undo_and_the_end_are_in_sight(phone, served, size):
    host, page = served.phone(), phone(size, url=served.host_link)
    game = host.start(
        "Maximiliane", "Christopher", "Josephine", "Bartholomew", edition="big-points"
    )
    page.goto(f"{served.url}/#/game/{game['id']}")
    pick_from_menu(page, "Add a player")
    page.locator("dialog input").fill("Eve")
    agree(page)
    cross(page, *(f"penalties:{number}" for number in range(1, 5)))
    for top in (0, 9999):
        page.evaluate(f"scrollTo(0, {top})")
        for name in ("Eve", "Undo", "End the game"):
            if top == 0 or size == SMALL:
                expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)
    look(page, f"five-{size['width']}")


def test_in_the_dark_yellow_stays_yellow_and_a_crossed_digit_can_be_read(phone):
    page = phone(color_scheme="dark")
    start(page, "Ann")
    cross(page, "yellow:5")
    band = page.locator(".row", has=box(page, "yellow:5"))
    expect(band).to_have_css("background-color", "rgb(255, 205, 31)")
    expect(box(page, "yellow:5")).to_have_css("color", "rgb(148, 96, 0)")
    expect(box(page, "yellow:5")).to_have_css("background-color", "rgb(244, 245, 248)")


@pytest.mark.parametrize(("wish", "motion"), [("no-preference", "draw"), ("reduce", "none")])
def test_a_cross_is_drawn_unless_motion_is_unwanted(phone, wish, motion):
    page = phone(reduced_motion=wish)
    start(page, "Ann")
    cross(page, "red:2")
    expect(page.locator(".cross path").first).to_have_css("animation-name", motion)


def test_the_page_works_from_a_subfolder_and_loads_each_screen_when_it_is_shown(phone, served):
    page, asked = phone(url="about:blank"), []

    def from_the_subfolder(route):
        asked.append(route.request.url.removeprefix(served.url))
        route.continue_(url=route.request.url.replace("/games/qwixx/", "/"))

    page.route(f"{served.url}/**", from_the_subfolder)
    page.goto(f"{served.url}/games/qwixx/")
    expect(page.locator(".tile")).to_have_count(5)
    assert not [path for path in asked if re.search("static/(game|print|sheet|paper)/", path)]
    start(page, "Ann")
    cross(page, "red:2")
    assert [path for path in asked if not path.startswith("/games/qwixx/")] == []
    mend_line(page)


@thorough
@networked
def test_a_screen_that_did_not_arrive_comes_by_itself(phone):
    page = phone()
    cut(page, "**/static/print/**")
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    mend_line(page)
    expect(page.get_by_role("button", name="Get the page")).to_be_visible()
