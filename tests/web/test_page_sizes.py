"""Thumbs, eyes and other browsers."""

import re

from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    box,
    cross,
    look,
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
