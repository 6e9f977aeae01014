"""Three phones, with double taps, lost answers, reloads and restarts in a seeded order."""

import re
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.keeper.protocol import spot_id, spots_by_id
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, Rules
from tests.effort import thorough
from tests.web.pages import box, double_tap, expect_crosses, join, mend_line, start

NAMES = ("Ann", "Bo", "Cy")
TAPS = re.compile("/api/(cross|take-back)")
# A touch goes by what was last painted, so it waits until the scrolling has been.
CENTER = """async (target) => {
  target.scrollIntoView({ block: "center" });
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
}"""
SEEN = "[...document.querySelectorAll('.box[aria-pressed=true]')].map((box) => box.dataset.spot)"


def lose_answer(route):
    with suppress(Error):  # the server may be down as well
        route.fetch(timeout=2000)
    route.abort()


class Player:
    """Knows the rules, and so what their own sheet should show."""

    def __init__(self, page, edition, chance):
        self.page, self.edition, self.chance = page, load_edition(edition), chance
        self.crosses, self.is_offline = [], False

    @property
    def sheet(self):
        return SheetInPlay.blank(self.edition, Rules.OFFICIAL).after(*self.crosses)

    @property
    def ids(self):
        return [spot_id(spot) for spot in self.crosses]

    def boxes(self, state):
        sheet, spots = self.sheet, spots_by_id(self.edition).values()
        return [s for s in spots if s.row in COLORS and sheet.state(s) == state]

    def tap(self, target):
        target.evaluate(CENTER)
        if self.chance.random() < 0.3:
            double_tap(self.page, target)
        else:
            target.tap(force=True)

    def cross(self, spot):
        self.tap(box(self.page, spot_id(spot)))
        self.crosses.append(spot)

    def cross_nearby(self):
        sheet = self.sheet
        near = [s for s in self.boxes("open") if len(sheet.skipped(s)) < 3]
        if near := [spot for spot in near if not sheet.would_lock(spot)]:
            self.cross(self.chance.choice(near))

    def undo(self):
        self.tap(self.page.get_by_role("button", name="Undo"))
        del self.crosses[-1:]

    def slip(self, spot):
        """It is refused at once, unless an Undo that is still on its way may have opened it."""
        box(self.page, spot_id(spot)).tap(force=True)
        if spot_id(spot) in self.page.evaluate(SEEN):
            self.page.get_by_role("button", name="Undo").tap()

    def disconnect(self):
        self.page.route(TAPS, self.chance.choice([lose_answer, lambda route: route.abort()]))
        self.is_offline = True

    def reconnect(self):
        mend_line(self.page)
        self.is_offline = False


class Evening:
    def __init__(self, server, players, chance):
        self.server, self.players, self.chance, self.is_up = server, players, chance, True
        self.forced_crosses = 0

    def step(self):
        player, luck = self.chance.choice(self.players), self.chance.random()
        is_waiting = player.is_offline or not self.is_up
        if luck < 0.5 and player.sheet.forced:
            self.make_forced_cross(player)
        elif luck < 0.5:
            player.cross_nearby()
        elif luck < 0.6 and is_waiting and player.boxes("passed"):
            player.slip(self.chance.choice(player.boxes("passed")))
        elif luck < 0.7:
            player.undo()
        elif luck < 0.87:
            (player.reconnect if player.is_offline else player.disconnect)()
        elif luck < 0.96 and self.is_up:
            player.page.reload()
            expect(box(player.page, "red:2")).to_be_visible()
        else:
            self.switch_server()
        assert sorted(player.page.evaluate(SEEN)) == sorted(player.ids)

    def switch_server(self):
        (self.server.kill if self.is_up else self.server.start)()
        self.is_up = not self.is_up

    def make_forced_cross(self, player):
        """Once the page shows it, for which it may need its connection."""
        spot = min(player.sheet.forced, key=spot_id)
        target = box(player.page, spot_id(spot))
        if target.get_attribute("data-state") != "forced":
            player.reconnect()
            if not self.is_up:
                self.switch_server()
        expect(target).to_have_attribute("data-state", "forced")
        player.cross(spot)
        self.forced_crosses += 1


@pytest.mark.parametrize(("edition", "seed"), [("classic", 1), ("bonus-a", 2), ("chains", 3)])
@thorough
def test_a_wild_evening_ends_as_each_player_saw_it(phone, own_server, edition, seed):
    chance, host = Random(seed), own_server.phone()
    pages = [phone(url=own_server.url) for _ in NAMES]
    start(pages[0], NAMES[0], edition)
    for page, name in zip(pages[1:], NAMES[1:], strict=True):
        join(page, pages[0], name)
    host.get(own_server.host_link)
    seats = zip(pages, host.view({"id": 1})["seats"], strict=True)
    players = [Player(page, seat["edition"], chance) for page, seat in seats]
    evening = Evening(own_server, players, chance)
    for _ in range(70):
        evening.step()
    assert (evening.forced_crosses > 0) == (edition != "classic")
    if not evening.is_up:
        evening.switch_server()
    for number, player in enumerate(players):
        while player.sheet.forced:
            evening.make_forced_cross(player)
        player.reconnect()
        expect_crosses(player.page, *player.ids)
        assert host.view({"id": 1})["seats"][number]["crosses"] == player.ids
        expect(player.page.locator("#news")).to_have_count(0)
