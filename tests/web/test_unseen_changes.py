"""Nothing changes unseen: forced crosses offline, late taps, claims and declined locks."""

import re

from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    SMALL,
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

LATER = ("yellow:2", "yellow:3", "green:12", "blue:12")


def tap(page, *spots):
    for spot in spots:
        box(page, spot).tap(force=True)
        expect(box(page, spot)).to_have_attribute("data-state", "pending")


@networked
def test_forced_crosses_show_without_a_connection(phone):
    page = phone()
    start(page, "Ann", "bonus-a")
    cut(page)
    tap(page, "red:3")
    for spot, name in (("bar:1", "Bar 1"), ("red:4", "Red 4")):
        expect(box(page, spot)).to_have_attribute("data-state", "forced")
        expect(page.locator(".notice").first).to_contain_text(f"Now cross: {name}")
        tap(page, spot)
    tap(page, *LATER)
    expect(page.locator(".notice")).to_have_text([re.compile("has not got through")])
    mend_line(page)
    expect_crosses(page, "red:3", "bar:1", "red:4", *LATER)


@thorough
@networked
def test_taps_that_were_made_past_a_forced_cross_wait_for_it(phone):
    page = phone(SMALL)
    start(page, "Ann", "bonus-a")
    cut(page)
    tap(page, "red:2", "red:3")
    expect(page.get_by_text("forces a cross. It shows once you are connected")).to_be_visible()
    look(page, "forced-unknown")
    tap(page, *LATER)
    mend_line(page)
    expect(page.get_by_text("Later taps that wait for it: 4")).to_be_visible()
    page.reload()
    for spot in ("bar:1", "red:4"):
        expect(box(page, spot)).to_have_attribute("data-state", "forced")
        cross(page, spot)
    expect_crosses(page, "red:2", "red:3", "bar:1", "red:4", *LATER)
    expect(page.locator("#news")).to_have_count(0)


@networked
def test_everybody_hears_of_late_taps_that_change_the_last_winner(phone):
    ann, bo = phone(), phone(SMALL)
    start(ann, "Ann")
    join(bo, ann, "Bo")
    cross(ann, "red:2")
    cut(bo)
    tap(bo, "blue:12", "blue:11")
    end_early(ann)
    expect(ann.locator(".outcome h2")).to_have_text("Ann")
    press(ann, "Play again")
    cross(ann, "green:12")
    mend_line(bo)
    news = "The result of game 1 has changed: Bo 3 · Ann 1"
    for page in (ann, bo):
        expect(page.locator("#news")).to_contain_text(news)
    look(ann, "late-winner")
    ann.reload()
    expect(ann.locator("#news")).to_be_in_viewport()
    press(ann, "OK")
    ann.reload()
    cross(ann, "green:11")
    expect(ann.locator("#news")).to_have_count(0)


@thorough
@networked
def test_a_seat_goes_to_the_device_that_asked_first_unless_it_withdraws(phone):
    ann = phone()
    start(ann, "Ann, Bo")
    first, second = phone(SMALL, url=ann.url), phone(url=ann.url)
    press(first, "I am Bo")
    expect(ann.get_by_text("asks for the sheet of Bo")).to_be_visible()
    look(first, "claim-waiting")
    press(first, "Withdraw")
    expect(ann.locator(".notice")).to_have_count(0)
    press(first, "I am Bo")
    expect(ann.get_by_text("asks for the sheet of Bo")).to_be_visible()
    press(second, "I am Bo")
    expect(second.locator("#toast")).to_contain_text("Another device has asked")
    press(ann, "Yes")
    cross(first, "red:2")
    expect(second.locator(".box")).to_have_count(0)


@thorough
@networked
def test_a_host_returns_in_another_browser_and_ends_her_game(phone):
    lost, bo = phone(), phone()
    start(lost, "Ann")
    join(bo, lost, "Bo")
    cross(lost, "red:2")
    lost.close()
    ann = phone(SMALL, url=bo.url)
    press(ann, "I am the host")
    press(bo, "Yes")
    expect_crosses(ann, "red:2")
    end_early(ann)
    expect(bo.locator(".outcome h2")).to_have_text("Ann")


@thorough
@networked
def test_a_declined_lock_stays_declined_until_the_row_is_locked_anew(phone):
    ann, bo = phone(), phone()
    start(ann, "Ann")
    join(bo, ann, "Bo")
    five = [f"red:{number}" for number in range(2, 7)]
    cross(bo, *five)
    cross(ann, *five, "red:12")
    bo.get_by_role("button", name="No", exact=True).click()
    bo.reload()
    expect(box(bo, "red:12")).to_have_attribute("data-state", "closed")
    expect(bo.locator(".notice")).to_have_count(0)
    press(ann, "Undo")
    expect(box(bo, "red:12")).to_have_attribute("data-state", "open")
    cross(ann, "red:12")
    expect(bo.get_by_text("Red 12 too?")).to_be_visible()
