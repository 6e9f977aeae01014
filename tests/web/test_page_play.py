"""Playing an evening in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    UPRIGHT,
    agree,
    box,
    cross,
    cut,
    double_tap,
    end_early,
    expect_crosses,
    game_id,
    join,
    look,
    mend_line,
    networked,
    pick_from_menu,
    press,
    start,
)


@networked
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
    expect(box(ann, "red:12")).to_have_attribute("data-state", "too-early")
    press(ann, "Undo")
    expect(box(ann, "blue:9")).to_have_attribute("data-state", "open")
    assert min(box(ann, "red:7").bounding_box()[side] for side in ("width", "height")) >= 44

    cross(bo, *(f"red:{n}" for n in range(4, 10)), "penalties:1")
    cross(ann, "red:9", "red:12")
    expect(box(bo, "red:10")).to_have_attribute("data-state", "closed")
    look(bo, "play-upright")
    press(bo, "I locked it on the same roll")
    expect(box(bo, "red:0")).to_have_attribute("data-state", "crossed")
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
    expect(bo.get_by_role("row", name="Ann 1 1 56.0 56")).to_be_visible()
    look(bo, "history")
    with bo.expect_download() as download:
        press(bo, "Download")
    assert download.value.suggested_filename == "qwixx-games.txt"
    assert "player: Ann" in download.value.path().read_text(encoding="utf-8")


COVERED = """[...document.querySelectorAll(".box")].filter((box) => {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return [top + 4, bottom - 4].some((y) => at(y)?.closest(".notices"));
}).length"""


@pytest.mark.parametrize(
    ("edition", "width", "height"),
    [
        ("big-points", 844, 390),
        ("classic", 667, 331),
        ("classic", 844, 390),
        ("classic", 360, 640),
    ],
)
@thorough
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
    pick_from_menu(page, "Mend a sheet")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    pick_from_menu(page, "Discard the game")
    page.locator("dialog .confirm").click()
    expect(page.locator("main")).to_contain_text("This game was discarded.")
    look(page, "discarded")
    press(page, "Bring it back")
    cross(page, "red:2")


def test_forced_crosses_by_keyboard_in_german(phone):
    page = phone(locale="de-DE")
    start(page, "Oma\nOpa", "chains")
    box(page, "red:2").focus()
    for key in ["ArrowRight"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("Jetzt ankreuzen: Gelb 6")).to_be_visible()
    expect(page.get_by_role("button", name="Rot 6, verkettet", pressed=True)).to_be_focused()
    look(page, "chains")


RED = [f"red:{n}" for n in (2, 3, 4, 5, 6, 12)]


@thorough
@networked
def test_the_white_sum_of_the_roll_that_locked(phone):
    ann, bo = phone(), phone()
    start(ann, "Ann")
    join(bo, ann, "Bo")
    cross(ann, *RED)
    expect(box(bo, "red:8")).to_have_attribute("data-state", "closed")
    box(bo, "red:8").tap(force=True)
    expect(bo.locator("dialog")).to_contain_text("white sum of that same roll")
    look(bo, "late")
    agree(bo)
    expect_crosses(bo, "red:8")


@thorough
@networked
def test_play_again_brings_every_phone_along(phone):
    ann, bo, cy = phone(), phone(UPRIGHT), phone()
    start(ann, "Ann")
    join(bo, ann, "Bo")
    join(cy, ann, "Cy")
    cross(ann, "red:2", "red:3")
    cross(bo, "blue:12")
    end_early(ann)
    expect(cy.locator(".results")).to_be_visible()
    cut(cy)
    first = game_id(ann)
    cy.reload()
    press(bo, "Play again")
    expect(ann).to_have_url(re.compile(f"game/{first + 1}$"))
    mend_line(cy)
    for page, name in ((ann, "Ann"), (bo, "Bo"), (cy, "Cy")):
        expect(page).to_have_url(re.compile(f"game/{first + 1}$"))
        expect(page.locator(".tab[aria-pressed=true]")).to_contain_text(name)
    cross(bo, "green:12")
    end_early(ann)
    lines = bo.locator("tbody tr")
    expect(lines).to_have_text(["1Ann1330", "2Bo1211", "3Cy0000"])
    look(bo, "evening")
    bo.go_back()
    expect(bo.get_by_role("link", name="To the next game")).to_be_visible()


@thorough
@networked
def test_an_evening_goes_on_after_a_discard_and_in_another_edition(phone):
    ann, bo = phone(), phone(UPRIGHT)
    start(ann, "Ann")
    join(bo, ann, "Bo")
    end_early(ann)
    first = game_id(ann)
    press(ann, "Play again")
    expect(bo).to_have_url(re.compile(f"game/{first + 1}$"))
    pick_from_menu(ann, "Discard the game")
    agree(ann)
    expect(bo.get_by_text("This game was discarded.")).to_be_visible()
    ann.go_back()
    press(ann, "Play again")
    expect(bo).to_have_url(re.compile(f"game/{first + 2}$"))
    pick_from_menu(ann, "Change the edition or rules")
    ann.locator("dialog [name=edition]").select_option("longo")
    look(ann, "edition")
    agree(ann)
    cross(bo, "green:16")
    expect(ann.locator(".tab b")).to_have_text(["0", "1"])
    press(ann, "Menu")
    expect(ann.get_by_role("button", name="Change the date")).to_be_visible()
    expect(ann.get_by_role("button", name="Change the edition or rules")).to_have_count(0)


@thorough
@networked
def test_somebody_takes_their_seat_with_the_hosts_consent(phone):
    ann, bo, other = phone(), phone(UPRIGHT), phone()
    start(ann, "Ann, Bo")
    bo.goto(ann.url)
    expect(bo.get_by_role("button", name="I am Bo")).to_be_visible()
    look(bo, "seats")
    press(bo, "I am Bo")
    expect(ann.locator(".notices")).to_contain_text("asks for the sheet of Bo")
    look(ann, "claim")
    press(ann, "Yes")
    cross(bo, "red:5")
    other.goto(ann.url)
    other.locator("[name=player]").fill("bo")
    press(other, "Join")
    agree(other)
    ann.locator(".notices").get_by_role("button", name="No").click()
    expect(other.locator("#toast")).to_contain_text("not given the sheet of Bo")
    expect(other.locator(".box")).to_have_count(0)


@thorough
@networked
def test_removing_a_player_moves_nobodys_sheet_and_can_be_undone(phone):
    ann, bo = phone(), phone()
    start(ann, "Ann\nBo\nCy")
    ann.locator(".tab", has_text="Bo").click()
    ann.reload()
    expect(ann.locator(".tab[aria-pressed=true]")).to_contain_text("Bo")
    press(ann, "Menu")
    double_tap(ann, ann.get_by_role("button", name="Remove Bo"))
    expect(ann.locator(".tab .name")).to_have_text(["Ann", "Cy"])
    expect(ann.locator(".tab b")).to_have_text(["0", "0"])
    press(ann, "Put back")
    expect(ann.locator(".tab .name")).to_have_text(["Ann", "Bo", "Cy"])
    ann.locator(".tab", has_text="Cy").click()
    pick_from_menu(ann, "Remove Cy")
    join(bo, ann, "Cy")
    expect(ann.locator(".tab")).to_have_count(3)
    cross(ann, "red:4")
    expect(bo.locator(".tab b")).to_have_text(["1", "0", "0"])


@thorough
def test_mending_a_game_that_has_ended(phone):
    page = phone(UPRIGHT)
    start(page, "Ann\nBo")
    cross(page, *RED)
    end_early(page)
    pick_from_menu(page, "Mend a sheet")
    box(page, "red:3").tap()
    expect(page.locator("dialog")).to_contain_text("the lock needs this cross")
    agree(page)
    expect(page.locator(".wrong")).to_have_attribute("data-spot", "red:12")
    look(page, "mending")
    cross(page, "red:9")
    press(page, "Done mending")
    pick_from_menu(page, "Rename Ann")
    page.locator("dialog input").fill("bo")
    page.locator("dialog .confirm").click()
    expect(page.locator("dialog")).to_contain_text("That name is taken")
    page.locator("dialog input").fill("Anna")
    agree(page)
    pick_from_menu(page, "Change the date")
    page.locator("dialog input").fill("2024-02-29")
    agree(page)
    expect(page.get_by_text("February 29, 2024")).to_be_visible()
    expect(page.locator(".results h3").first).to_have_text("1Anna28")


def test_another_players_move_takes_neither_focus_nor_a_click(phone, served):
    ann, bo = phone(UPRIGHT), served.phone()
    start(ann, "Ann")
    game, top = bo.ask("game", game=game_id(ann)), box(ann, "red:2").bounding_box()["y"]
    cross(ann, "red:2")
    box(ann, "red:2").focus()
    ann.keyboard.press("Tab")
    for name in ("Bo", "Grandma Josephine", "Christopher", "Maximiliane", "Bartholomew"):
        bo.change("join", game, name=name)
    expect(ann.locator(".tab")).to_have_count(6)
    expect(ann.get_by_role("button", name="Undo")).to_be_focused()
    assert box(ann, "red:2").bounding_box()["y"] == top
    ann.get_by_role("button", name="Undo").hover()
    ann.mouse.down()
    bo.tap(game, 2, "blue:9")
    expect(ann.locator(".tab b").nth(1)).to_have_text("1")
    ann.mouse.up()
    expect_crosses(ann)
