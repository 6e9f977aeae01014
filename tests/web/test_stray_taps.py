"""No cross that nobody chose."""

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    SMALL,
    agree,
    box,
    cross,
    double_tap,
    end_early,
    expect_crosses,
    game_id,
    look,
    networked,
    pick_from_menu,
    press,
    start,
)

PLACES = "[...document.querySelectorAll('.box')].map((box) => box.getBoundingClientRect().toJSON())"
WHAT_LIES_AT = "([x, y]) => document.elementFromPoint(x, y).closest('.box')?.dataset.spot"


@pytest.fixture
def page(phone):
    page = phone(SMALL)
    start(page, "Ann")
    return page


def button(page, name):
    return page.get_by_role("button", name=name).last


def is_within(point, place):
    x, y = point
    return place["left"] + 8 < x < place["right"] - 8 and place["top"] + 8 < y < place["bottom"] - 8


@pytest.fixture
def places(page):
    return page.evaluate(PLACES)


def double_tap_onto_a_box(page, target, places):
    """On a part of `target` that gives way to a box. `places` are where the boxes will be."""
    area = target.bounding_box()
    points = (
        [area["x"] + area["width"] * across / 10, area["y"] + area["height"] * down / 10]
        for across in range(2, 9)
        for down in range(2, 9)
    )
    point = next(point for point in points if any(is_within(point, place) for place in places))
    double_tap(page, target, lambda: page.wait_for_function(WHAT_LIES_AT, arg=point), point)
    expect(page.locator("#toast")).to_have_count(0)
    cross(page, "blue:12")
    expect_crosses(page, "blue:12")


def test_play_again(page, places):
    end_early(page)
    double_tap_onto_a_box(page, button(page, "Play again"), places)


@thorough
@networked
def test_join(phone, page, places):
    guest = phone(SMALL, url=page.url)
    guest.get_by_label("Your name").fill("Bo")
    double_tap_onto_a_box(guest, button(guest, "Join"), places)


@thorough
@pytest.mark.parametrize(("item", "name"), [("End the game", "Cancel"), ("Invite", "Close")])
@networked
def test_a_dialogs_button(page, places, item, name):
    pick_from_menu(page, item)
    double_tap_onto_a_box(page, button(page, name), places)


def test_undo_takes_one_cross_and_after_a_refused_tap_the_last(page):
    cross(page, "red:2", "red:3", "red:5")
    double_tap(page, button(page, "Undo"))
    expect_crosses(page, "red:2", "red:3")
    box(page, "red:12").tap(force=True)
    expect(page.locator("#toast")).to_contain_text("needs 5 crosses")
    press(page, "Undo")
    expect_crosses(page, "red:2")


def test_two_quick_taps_on_neighbors_both_count(page):
    two, three = (box(page, spot).bounding_box() for spot in ("red:2", "red:3"))
    page.touchscreen.tap(two["x"] + two["width"] - 8, two["y"] + 20)
    page.evaluate("tapGap = 150")
    page.touchscreen.tap(three["x"] + 8, three["y"] + 20)
    expect_crosses(page, "red:2", "red:3")


TAP_AS_IT_APPEARS = """new MutationObserver((_, observer) => {
  const box = location.hash.endsWith("/%d") && document.querySelector(".in-play .box");
  if (!box) return;
  observer.disconnect();
  const tap = new MouseEvent("click", { bubbles: true, detail: 1 });
  Object.defineProperty(tap, "timeStamp", { value: performance.now() });
  box.dispatchEvent(tap);
  window.hasTapped = true;
}).observe(document.body, { childList: true, subtree: true })"""


@thorough
def test_a_sheet_that_another_phone_brings_up_ignores_a_finger_on_its_way(page, served):
    host = served.phone()
    host.get(served.host_link)
    game = host.ask("game", game=game_id(page))
    end_early(page)
    page.evaluate(TAP_AS_IT_APPEARS % (game["id"] + 1))
    host.change("again", game)
    page.wait_for_function("() => window.hasTapped")
    cross(page, "blue:12")
    expect_crosses(page, "blue:12")


@thorough
@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_a_toast_covers_no_box_moves_none_and_passes_no_tap_on(phone, size):
    page = phone({"width": size[0], "height": size[1]})
    start(page, "Ann")
    before = page.evaluate(PLACES)
    box(page, "red:12").tap(force=True)
    toast = page.locator("#toast").bounding_box()
    assert page.evaluate(PLACES) == before
    assert toast["y"] + toast["height"] <= size[1]
    for place in before:
        assert place["bottom"] <= toast["y"] or place["left"] >= toast["x"] + toast["width"]
    page.locator("#toast").tap()
    cross(page, "blue:12")
    expect_crosses(page, "blue:12")


@thorough
def test_a_double_tap_on_a_menu_item_does_not_answer_its_question(page):
    press(page, "Menu")
    question = page.locator("dialog.question")
    double_tap(page, button(page, "Discard the game"), lambda: expect(question).to_be_visible())
    agree(page)
    expect(page.get_by_text("This game was discarded.")).to_be_visible()


@thorough
@pytest.mark.parametrize("locale", ["en", "de", "es", "fr", "nl"])
def test_the_busiest_moment_leaves_every_box_and_the_first_notice_in_sight(phone, served, locale):
    host = served.phone()
    game = host.start("Ann", "Bo")
    host.change("coach", game, allowed=True)
    for seat in (1, 2):
        for number in range(2, 7):
            host.tap(game, seat, f"red:{number}")
    for spot in ("red:12", *(f"penalties:{number}" for number in range(1, 5))):
        host.tap(game, 2, spot)
    page = phone(SMALL, locale, f"{served.host_link}#/game/{game['id']}")
    for count in (2, 1):  # the offer to lock too, and then the end of the game
        expect(page.locator(".notice")).to_have_count(count)
        last_button = page.locator(".notice").first.get_by_role("button").last
        expect(last_button).to_be_in_viewport(ratio=0.99)
        look(page, f"busy-{locale}-{count}")
        lowest = max(place["bottom"] for place in page.evaluate(PLACES))
        assert lowest <= page.locator(".dock").bounding_box()["y"]
        last_button.tap()
