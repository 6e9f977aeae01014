"""Dropped connections, restarts and sleeping phones, in a real browser."""

import re
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

from tests.effort import thorough
from tests.web.conftest import Served
from tests.web.pages import (
    UPRIGHT,
    agree,
    box,
    cross,
    cut,
    end_early,
    expect_crosses,
    join,
    look,
    mend_line,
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
    press(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("Green 9 was not crossed")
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
    expect(page.locator(".notice")).to_have_count(0)


@thorough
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


def test_a_slip_shows_at_once_without_a_connection(phone):
    page = phone()
    start(page, "Ann")
    cut(page)
    for spot, said in (("yellow:12", "needs 5 crosses"), ("red:11", ""), ("red:3", "Skipped")):
        box(page, spot).tap(force=True)
        expect(page.locator("#toast")).to_contain_text(said)
    expect(box(page, "red:3")).to_have_attribute("data-state", "passed")
    press(page, "Undo")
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


@pytest.mark.parametrize("path", ["**/api/setup*", "**/api/open-games*", "**/static/sheet.js"])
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
def test_a_phone_joins_by_the_link_and_wakes_from_a_freeze(phone, tmp_path):
    server = Served(tmp_path, lan=True)
    try:
        ann = phone(url=server.host_link)
        start(ann, "Ann")
        press(ann, "Invite")
        link = ann.get_by_label("Or send them this link").input_value()
        look(ann, "invite")
        agree(ann)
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


SEEN = (
    """[...document.querySelectorAll('.box[aria-pressed="true"]')].map((box) => box.dataset.spot)"""
)
ROWS = {"red": range(2, 12), "yellow": range(2, 12), "green": range(12, 2, -1)}


@pytest.mark.parametrize("seed", [1, 2])
@thorough
def test_a_wild_evening_ends_as_each_player_saw_it(phone, own_server, seed):
    chance, names = Random(seed), ["Ann", "Bo", "Cy"]
    pages = [phone(url=own_server.url) for _ in names]
    start(pages[0], "Ann")
    for page, name in zip(pages[1:], names[1:], strict=True):
        join(page, pages[0], name)
    # What each player means to have, kept by the rule alone: crosses go from left to right.
    meant, offline = {page: [] for page in pages}, set()

    def lose_answer(route):
        with suppress(Error):  # the server may be down as well
            route.fetch(timeout=2000)
        route.abort()

    def reconnect(page):
        mend_line(page)
        offline.discard(page)

    is_up = True
    for _ in range(70):
        page, luck = chance.choice(pages), chance.random()
        crosses, row = meant[page], chance.choice(list(ROWS))
        order = [f"{row}:{number}" for number in ROWS[row]]
        reached = max((order.index(spot) for spot in crosses if spot in order), default=-1)
        skipped = [spot for spot in order[: max(reached, 0)] if spot not in crosses]
        is_waiting = page in offline or not is_up
        if luck < 0.5 and (ahead := order[reached + 1 :][:3]):
            crosses.append(chance.choice(ahead))
            box(page, crosses[-1]).tap(force=True)
        elif luck < 0.6 and skipped and is_waiting:
            # It is refused at once, unless an Undo that is still on its way may have opened it.
            box(page, chance.choice(skipped)).tap(force=True)
            press(page, "Undo")
        elif luck < 0.72:
            press(page, "Undo")
            del crosses[-1:]
        elif luck < 0.87 and page in offline:
            reconnect(page)
        elif luck < 0.87:
            page.route(TAPS, chance.choice([lose_answer, lambda route: route.abort()]))
            offline.add(page)
        elif luck < 0.96 and is_up:
            page.reload()
            expect(box(page, "red:2")).to_be_visible()
        else:
            (own_server.kill if is_up else own_server.start)()
            is_up = not is_up
        assert sorted(page.evaluate(SEEN)) == sorted(crosses)
    if not is_up:
        own_server.start()
    host = own_server.phone()
    host.get(own_server.host_link)
    for page in pages:
        # One slip is left standing, and has to be owned up to.
        cut(page)
        box(page, "blue:5").tap(force=True)
        box(page, "blue:2").tap(force=True)
    page.wait_for_timeout(2100)  # a quicker refusal is only flashed up
    for seat, page in enumerate(pages, 1):
        reconnect(page)
        expect_crosses(page, *meant[page], "blue:5")
        assert sorted(host.crossed({"id": 1}, seat)) == sorted([*meant[page], "blue:5"])
        expect(page.locator("#news span")).to_have_text([re.compile("Blue 2 was not counted")])
