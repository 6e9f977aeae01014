"""Dropped connections, restarts and sleeping phones, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.conftest import Served
from tests.web.pages import (
    UPRIGHT,
    box,
    cross,
    cut,
    end_early,
    expect_crosses,
    join,
    look,
    mend_line,
    networked,
    press,
    start,
)

RED = [f"red:{n}" for n in (2, 3, 4, 5, 6, 12)]
TAPS = re.compile("/api/(cross|take-back)")
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@thorough
def test_undo_takes_back_what_the_player_saw(phone, served):
    page = phone()
    start(page, "Ann")
    cross(page, "red:2", "green:11", "green:8")
    served.kill()
    box(page, "green:9").tap(force=True)
    expect(page.locator("#toast")).to_contain_text("Skipped")
    box(page, "green:7").tap()
    expect(page.get_by_text("has not got through").first).to_be_visible()
    expect(page.locator(".tab b")).to_have_text("…")
    look(page, "not-sent")
    press(page, "Undo")
    expect(box(page, "green:7")).to_have_attribute("aria-pressed", "false")
    served.start()
    expect_crosses(page, "red:2", "green:11", "green:8")
    cut(page, TAPS)
    press(page, "Undo")
    box(page, "blue:5").tap()
    page.reload()
    expect(box(page, "green:8")).to_have_attribute("data-state", "leaving")
    mend_line(page)
    expect_crosses(page, "red:2", "green:11", "blue:5")
    expect(page.locator(".notice.bad")).to_have_count(0)


@thorough
@networked
def test_a_late_tap_counts_or_is_named_on_any_screen(phone):
    ann, bo = phone(), phone(UPRIGHT)
    start(ann, "Ann")
    join(bo, ann, "Bo")
    cut(bo)
    for spot in ("red:8", "red:12"):
        box(bo, spot).tap(force=True)
    bo.locator(".back").click()
    expect(bo.get_by_text("Taps still waiting on this device: 2")).to_be_visible()
    cross(ann, *RED)
    end_early(ann)
    bo.wait_for_timeout(2100)  # a quicker refusal is only flashed up
    mend_line(bo)
    expect(ann.locator(".results .total")).to_have_text(["28", "1"])
    bo.reload()
    expect(bo.locator("#news")).to_contain_text("Game 1 · Bo: Red 12 was not counted. The last")
    look(bo, "not-counted")
    press(bo, "OK")
    expect(bo.locator(".notice")).to_have_count(0)


@networked
def test_a_slip_shows_at_once_without_a_connection(phone):
    page = phone()
    start(page, "Ann")
    cut(page)
    for spot, said in (("yellow:12", "needs 5 crosses"), ("red:11", ""), ("red:3", "Skipped")):
        box(page, spot).tap(force=True)
        expect(page.locator(".notices")).to_contain_text(said)
    expect(box(page, "red:3")).to_have_attribute("data-state", "passed")
    press(page, "Undo")
    box(page, "red:3").tap(force=True)
    mend_line(page)
    expect_crosses(page, "red:3")


@thorough
def test_taps_wait_for_their_own_data_folder(phone, own_server, tmp_path):
    page, first = phone(url=own_server.url), own_server.data
    start(page, "Ann")
    own_server.kill()
    box(page, "red:5").tap()
    own_server.data = tmp_path / "other"
    own_server.start()
    host = own_server.phone()
    host.cookies.update({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
    other = host.start("Di")
    expect(page.locator(".notices")).to_contain_text("another data folder")
    page.locator(".back").click()
    expect(page.get_by_text("waiting for it: Ann: Red 5")).to_be_visible()
    assert (other["id"], host.crossed(other, 1)) == (1, [])
    own_server.kill()
    own_server.data = first
    own_server.start()
    page.go_back()
    expect_crosses(page, "red:5")


@pytest.mark.parametrize("path", ["**/api/setup*", "**/api/open-games*", "**/static/home/home.js"])
@thorough
def test_the_first_screen_comes_back_by_itself(phone, served, path):
    served.phone().start("Waiting")
    page = phone()
    cut(page, path)
    page.reload()
    expect(page.get_by_text("to the host's computer")).to_be_visible()
    mend_line(page)
    expect(page.get_by_role("link", name="Waiting").first).to_be_visible()


def test_no_connection_is_held_for_a_hidden_tab_or_a_past_game(phone, served):
    ann, page = served.phone(), phone()
    game, held = ann.start("Ann"), set()
    page.on("request", lambda request: "after=" in request.url and held.add(request))
    for event in ("requestfinished", "requestfailed"):
        page.on(event, lambda request: held.discard(request))
    sheets = [{"name": "Cy", "edition": "classic", "crossed": []}]
    past = ann.change("keep-paper", rules="official", sheets=sheets)
    for each, hidden, connections in ((past, False, 0), (game, False, 1), (game, True, 0)):
        page.goto(f"{served.url}/#/game/{each['id']}")
        expect(page.locator(".tab")).to_contain_text(each["players"][0])
        page.evaluate(HIDE, hidden)
        page.wait_for_timeout(600)
        assert len(held) == connections
    ann.tap(game, 1, "red:2")
    page.evaluate(HIDE, False)
    expect(page.locator(".tab b")).to_have_text("1")


@thorough
@networked
def test_a_phone_joins_by_the_link_and_wakes_from_a_freeze(phone, tmp_path):
    server = Served(tmp_path, lan=True)
    try:
        ann = phone(url=server.host_link)
        start(ann, "Ann")
        press(ann, "Invite")
        link = ann.get_by_label("Or send them this link").input_value()
        look(ann, "invite")
        press(ann, "Close")
        bo = phone(UPRIGHT, "de-DE", server.url)
        expect(bo.get_by_text("Scanne den QR-Code")).to_be_visible()
        look(bo, "shut-out")
        bo.goto(link)
        bo.locator("[name=player]").fill("Bo")
        bo.keyboard.press("Enter")
        cross(bo, "red:8")
        control = bo.context.new_cdp_session(bo)
        control.send("Page.setWebLifecycleState", {"state": "frozen"})
        server.kill()
        server.start()
        cross(ann, *RED)
        control.send("Page.setWebLifecycleState", {"state": "active"})
        bo.bring_to_front()
        expect(box(bo, "red:9")).to_have_attribute("data-state", "closed")
        cross(bo, "blue:12")
    finally:
        server.kill()
