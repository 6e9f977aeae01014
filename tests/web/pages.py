"""Using the page in a real browser. Set QWIXX_SCREENSHOTS to a folder to see it."""

import os

import pytest
from playwright.sync_api import expect

SIDEWAYS, UPRIGHT = {"width": 844, "height": 390}, {"width": 390, "height": 844}

SMALL, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 760}

# The page ignores a tap that comes too soon, and a test is faster than any finger. So each tap
# seems to come a second after the last, or after `tapGap` milliseconds where a test sets that.
UNHURRIED = """
  let clock = 0;
  window.tapGap = 1000;
  addEventListener("pointerdown", () => {
    clock = tapGap < 1000 ? clock + tapGap : Math.max(clock, performance.now()) + tapGap;
  }, true);
  Object.defineProperty(MouseEvent.prototype, "timeStamp", { get: () => clock });
"""

# For a test that needs several phones or watches the requests, which the site has none of.
networked = pytest.mark.networked

expect.set_options(timeout=45_000)


def look(page, name, whole=False):
    """Every screen fits the phone's width."""
    if folder := os.environ.get("QWIXX_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=whole)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def box(page, spot):
    return page.locator(f'[data-spot="{spot}"]')


def cross(page, *names):
    for name in names:
        box(page, name).tap()
        expect(box(page, name)).to_have_attribute("data-state", "crossed")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def pick_from_menu(page, name):
    press(page, "Menu")
    page.locator("dialog").get_by_role("button", name=name).click()
    expect(page.locator("dialog.menu")).to_have_count(0)


def double_tap(page, target, between=lambda: None, point=None):
    """The second tap lands on whatever is in that place once `between` has returned."""
    target.scroll_into_view_if_needed()
    area = target.bounding_box()
    point = point or (area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
    page.touchscreen.tap(*point)
    between()
    page.evaluate("tapGap = 300")
    page.touchscreen.tap(*point)
    page.evaluate("tapGap = 1000")


def start(page, players, edition="classic"):
    page.locator('[href="#/new"]').click()
    page.locator("[name=edition]").select_option(edition)
    page.locator("[name=players]").fill(players)
    look(page, "new")
    page.locator(".actions .primary").click()
    expect(box(page, "red:2")).to_be_visible()


def join(page, other, name):
    """`page` joins the game that `other` shows."""
    page.goto(other.url)
    page.locator("[name=player]").fill(name)
    press(page, "Join")
    expect(page.locator(".tab[aria-pressed=true]")).to_contain_text(name)


def agree(page):
    page.locator("dialog .confirm").click()
    expect(page.locator("dialog")).to_have_count(0)


def end_early(page):
    """Any blank sheet counts as a 0."""
    pick_from_menu(page, "End the game")
    page.locator("dialog .confirm").click()
    results, zero = page.locator(".results"), page.get_by_role("radio", name="Scored 0")
    expect(results.or_(zero)).to_be_visible()
    if zero.is_visible():
        zero.check()
        agree(page)
    expect(results).to_be_visible()


def expect_crosses(page, *spots):
    """Once all that was tapped has been answered."""
    expect(page.locator("[data-state=pending], [data-state=leaving]")).to_have_count(0)
    expect(page.locator("[data-state=crossed]")).to_have_count(len(spots))
    for spot in spots:
        expect(box(page, spot)).to_have_attribute("data-state", "crossed")


def cut(page, path="**/api/**"):
    page.route(path, lambda route: route.abort())


def mend_line(page):
    page.unroute_all(behavior="ignoreErrors")


def game_id(page):
    return int(page.url.rpartition("/")[2])
