"""Practice against computer players, and dice on the screen."""

import json

from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    SIDEWAYS,
    SMALL,
    UPRIGHT,
    box,
    end_early,
    join,
    look,
    networked,
    pick_from_menu,
    press,
    start,
)

SEVEN_FIRST = 2  # a seed whose first white sum is 7
# A new game draws two numbers, its seed and who begins. Each game needs a seed of its own.
KNOWN_DICE = """
  const draw = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (numbers) =>
    numbers.length === 2 ? [localStorage.practice ? 8 : 7, 0] : draw(numbers);
"""


def begin(page, **changes):
    """With dice that are known."""
    game = {"edition": "classic", "rules": "official", "opponents": 1, "strength": "beginner"}
    game |= {"seed": 7, "first": 0, "rolls": [], "taps": [], "told": []}
    game |= {"has_tutor": False, "is_guided": False} | changes
    kept = json.dumps({"game": game, "isOver": False})
    page.evaluate("kept => localStorage.setItem('practice', kept)", kept)
    page.evaluate("location.hash = '#/play'")
    settle(page)


def settle(page):
    expect(page.locator(".practice[aria-busy=false]")).to_be_visible()


def tap(page, target):
    before = page.evaluate("localStorage.practice")
    target.tap()
    page.wait_for_function("before => localStorage.practice !== before", arg=before)
    settle(page)


def play_to_the_end(page):
    """Crosses whatever is lit, which is a poor way to play."""
    while page.locator(".in-play").count():
        lit = page.locator(".lit")
        tap(page, lit.last if lit.count() else page.locator(".pass"))


def test_a_game_is_played_to_its_review_and_stays_out_of_the_standings(phone):
    page = phone(UPRIGHT, script=KNOWN_DICE)
    page.locator('[href="#/practice"]').click()
    page.get_by_label("Stop me after a real mistake").uncheck()
    look(page, "practice-choosing")
    press(page, "Start the game")
    expect(page.locator(".lesson")).to_be_visible()
    look(page, "practice-first-roll")
    tap(page, page.locator(".lit").first)
    before = page.locator(".sheet").inner_html(), page.locator(".dice").get_attribute("aria-label")
    page.reload()
    settle(page)
    after = page.locator(".sheet").inner_html(), page.locator(".dice").get_attribute("aria-label")
    assert after[1] == before[1]
    assert after[0].count('"crossed"') == before[0].count('"crossed"') == 1
    play_to_the_end(page)
    expect(page.locator(".line-chart")).to_have_count(1)
    expect(page.locator(".mistake")).to_have_count(3)
    look(page, "practice-review", whole=True)
    press(page, "Play again")
    settle(page)
    expect(page.locator(".lesson")).to_have_count(0)
    play_to_the_end(page)
    expect(page.get_by_text("Your last 2 games average")).to_be_visible()
    page.evaluate("location.hash = '#/history'")
    expect(page.get_by_text("No game has been finished yet.")).to_be_visible()


@thorough
def test_the_tutor_offers_to_think_again_and_shows_the_better_move(phone):
    page = phone(SIDEWAYS)
    begin(page, has_tutor=True, first=1, seed=SEVEN_FIRST)
    look(page, "practice-sideways")
    box(page, "red:2").tap(force=True)
    expect(page.locator("#toast")).to_contain_text("The dice do not allow")
    tap(page, box(page, "red:7"))
    expect(page.locator(".prompt")).to_contain_text("gives up red 2–6")
    look(page, "practice-tutor")
    tap(page, page.get_by_role("button", name="Show me"))
    expect(page.locator(".lesson")).to_contain_text("The coach: pass")
    expect(page.locator("[data-state=crossed]")).to_have_count(0)
    tap(page, box(page, "red:7"))
    tap(page, page.get_by_role("button", name="Keep it"))
    expect(box(page, "red:7")).to_have_attribute("data-state", "crossed")


@thorough
@networked
def test_a_table_shares_the_dice_on_the_screen_and_gets_a_review(phone):
    ann, bo = phone(), phone(UPRIGHT)
    start(ann, "Ann")
    join(bo, ann, "Bo")
    pick_from_menu(ann, "Roll dice on the screen")
    for page, roller in ((bo, "Ann"), (ann, "Bo")):
        press(page, "Roll")
        for other in (ann, bo):
            expect(other.locator(".roller")).to_have_text(roller)
    assert len({page.locator(".dice").get_attribute("aria-label") for page in (ann, bo)}) == 1
    box(bo, "penalties:1").tap()
    expect(ann.locator(".tab", has_text="Bo")).to_contain_text("−5")
    look(ann, "dice-sideways")
    look(bo, "dice-upright")
    end_early(ann)
    bo.get_by_role("link", name="Review for Bo").click()
    expect(bo.locator(".ledger-end")).to_have_text("At the end0%")


@thorough
@networked
def test_every_box_and_every_player_is_in_sight_on_a_small_phone(phone):
    for edition in ("classic", "big-points", "double-a", "x-change", "bonus-a", "longo"):
        page = phone(SMALL)
        begin(page, edition=edition, opponents=4)
        look(page, f"practice-{edition}")
        lowest, dock = (page.locator(part).last.bounding_box() for part in (".row", ".dock"))
        assert lowest["y"] + lowest["height"] <= dock["y"]
        expect(page.locator(".tab").last).to_be_in_viewport(ratio=0.95)


@networked
def test_a_second_tab_follows_the_game(phone):
    page = phone(UPRIGHT)
    begin(page, first=1, seed=SEVEN_FIRST)
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    tap(other, box(other, "red:7"))
    expect(box(page, "red:7")).to_have_attribute("data-state", "crossed")
