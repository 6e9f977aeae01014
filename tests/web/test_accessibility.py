"""axe finds nothing serious on any screen. It comes with `npm ci`."""

import os

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.helpers import ROOT
from tests.web.pages import (
    LAPTOP,
    SMALL,
    agree,
    box,
    cross,
    end_early,
    networked,
    pick_from_menu,
    press,
    start,
)
from tests.web.test_practice import begin, play_to_the_end

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""

pytestmark = thorough


@pytest.fixture(params=[("light", SMALL), ("dark", LAPTOP)], ids=["light", "dark"])
def visitor(request, phone):
    if not AXE.exists():
        (pytest.fail if os.environ.get("QWIXX_REQUIRE_BROWSER") else pytest.skip)("Run npm ci.")
    scheme, size = request.param
    looks = {"color_scheme": scheme, "reduced_motion": "reduce"}
    return lambda **more: phone(size, script=AXE.read_text(encoding="utf-8"), **looks, **more)


def check(page, ready):
    expect(page.locator(ready).first).to_be_visible(timeout=60_000)
    expect(page.locator(".stale, [aria-busy=true]")).to_have_count(0, timeout=60_000)
    assert page.evaluate(SERIOUS) == []


@networked
def test_a_game_from_its_start_to_its_winner(visitor):
    page = visitor()
    start(page, "Ann, Bo")
    check(visitor(url=page.url), ".welcome")
    cross(page, *(f"red:{number}" for number in (2, 3, 4, 5, 7, 12)), "yellow:4", "penalties:1")
    box(page, "blue:2").tap(force=True)
    check(page, "#toast")
    press(page, "Menu")
    check(page, "dialog")
    press(page, "Allow the coach")
    press(page, "What would the coach do?")
    for die in ("White 1", "White 2"):
        page.get_by_role("radiogroup", name=die).get_by_label("4").check()
    check(page, "dialog")
    agree(page)
    check(page, ".way")
    pick_from_menu(page, "Invite")
    check(page, "dialog")
    press(page, "Close")
    end_early(page)
    press(page, "Play again")
    expect(page.locator(".in-play")).to_be_visible()
    end_early(page)
    check(page, ".ranking")


def test_every_other_screen(visitor, served):
    host, page = served.phone(), visitor(url=served.host_link)
    host.keep_paper({"name": "Ann", "edition": "classic", "counts": [4, 3, 8, 7, 2]})
    games = [host.start("Ann", edition=pad) for pad in ("bonus-a", "big-points", "mixed-colors")]
    screens = {
        "": ".open-games",
        "new": "form",
        "paper": "input",
        "history": "main a",
        "print": ".job",
        "print/going-on": ".example",
        **{f"game/{game['id']}": ".box" for game in games},
    }
    for address, ready in screens.items():
        page.goto(f"{served.url}/#/{address}")
        page.reload()
        check(page, ready)
    page.goto(f"{served.url}/#/print/worksheet")
    page.get_by_text("More options").click()
    page.get_by_label("Names").fill("Lee\tAnn\t1\nFox\tBo\t2")
    check(page, ".reading")
    press(page, "Read it this way")
    check(page, ".page")


@networked
def test_a_practice_game_and_its_review(visitor):
    page = visitor()
    page.locator('[href="#/practice"]').click()
    check(page, ".choosing")
    begin(page, is_guided=True)
    check(page, ".lit")
    play_to_the_end(page)
    check(page, ".mistake")
