"""History in a real browser."""

import datetime
from random import Random

import pytest
from playwright.sync_api import expect

from tests.effort import thorough
from tests.helpers import write
from tests.web.pages import LAPTOP, SMALL, agree, cross, look, pick_from_menu, press, start

YESTERDAY = datetime.date.today() - datetime.timedelta(1)


@pytest.fixture
def page(request, phone, transport):
    """With nothing in its History."""
    if transport == "site":
        return phone(SMALL)
    return phone(SMALL, url=request.getfixturevalue("own_server").host_link)


def go(page, screen):
    page.evaluate(f"location.hash = '#/{screen}'")


def expect_standings(page, *lines):
    """Each is a name, its wins and its games."""
    rows = page.locator(".league > .card tbody tr")
    for column, texts in enumerate(zip(*(line.split() for line in lines), strict=True), 2):
        expect(rows.locator(f"td:nth-child({column})")).to_have_text(list(texts))


def import_file(page, name, text):
    go(page, "import")
    page.locator("input[type=file]").set_input_files(write(name, text))


def type_totals(page, totals):
    for place, (name, total) in enumerate(totals.items()):
        if page.locator(".paper-sheet").count() <= place:
            press(page, "Add a sheet")
        sheet = page.locator(".paper-sheet").nth(place)
        sheet.get_by_label("Name").fill(name)
        sheet.get_by_label("Total").fill(str(total))


def test_a_familys_three_evenings(page):
    # The first is in a spreadsheet.
    import_file(
        page, "old.csv", "Date,Lena,Tom,Minutes\n2025-03-06,70,62,25\n2025-03-06,90,81,30\n"
    )
    page.get_by_label("column D").select_option("total")
    expect(page.locator(".result")).to_contain_text("of Lena, Tom, Minutes")
    page.get_by_label("column D").select_option("")
    expect(page.locator(".result")).not_to_contain_text("Minutes")
    look(page, "import-grid")
    press(page, "Read it this way")
    expect(page.locator(".contents")).to_contain_text("Games: 2, of Lena, Tom")
    look(page, "import")
    press(page, "Add to History")
    expect_standings(page, "Lena 2 2", "Tom 0 2")

    # The second was on paper. Gran's name is down, but she was away.
    go(page, "paper")
    page.get_by_label("Date", exact=True).fill(str(YESTERDAY))
    page.get_by_role("radio", name="Total").check()
    type_totals(page, {"Lena": 40, "Tom": 66, "Gran": ""})
    look(page, "paper-totals")
    press(page, "Keep in the history")
    look(page, "blank-sheet")
    agree(page)
    expect(page.locator(".results .total")).to_have_text(["66", "40"])
    pick_from_menu(page, "Add a sheet")
    page.locator("dialog").get_by_label("Name").fill("Sam")
    page.locator("dialog").get_by_role("spinbutton").fill("71")
    look(page, "add-sheet")
    agree(page)
    expect(page.locator(".results .total")).to_have_text(["71", "66", "40"])
    look(page, "kept-totals")

    # The third is tapped, and Tom's name is put right in its second game.
    go(page, "")
    start(page, "Tmo, Lena")
    cross(page, "red:2")
    pick_from_menu(page, "End the game")
    agree_twice(page, "Scored 0")
    press(page, "Play again")
    pick_from_menu(page, "Rename Tmo")
    page.locator("dialog").get_by_label("Name").fill("Tom")
    agree(page)
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["Tom", "Lena"])

    go(page, "history")
    expect_standings(page, "Lena 2 4", "Sam 1 1", "Tom 1 4")
    page.get_by_role("radio", name="This evening").check()
    expect_standings(page, "Tom 1 1", "Lena 0 1")
    page.get_by_role("radio", name="All time").check()
    page.get_by_label("Search").fill("sam")
    expect(page.locator(".game-card .won")).to_have_text(["Sam 71"])
    page.get_by_role("link", name="Lena", exact=True).click()
    expect(page.locator(".tiles strong")).to_have_text(["4", "2", "50.0", "90"])
    expect(page.locator(".opponent").first).to_contain_text("2 ahead, 2 behind, of 4")


def agree_twice(page, blank):
    """To ending early, and then to what the blank sheet means."""
    page.locator("dialog .confirm").click()
    page.get_by_role("radio", name=blank).check()
    agree(page)


def season():
    chance, lines = Random(1), ["date,game,player,red,yellow,green,blue,penalties"]
    for number in range(36):
        date = datetime.date(2025, 10, 3) + datetime.timedelta(number // 3 * 14)
        players = Random(number // 3).sample(["Ann", "Bo", "Cy", "Grandma Josephine", "Ed"], 4)
        for name in players:
            counts = ",".join(f"{chance.randint(3, 8)}x" for _ in range(4))
            lines.append(f"{date},{number + 1},{name},{counts},{chance.randint(0, 2)}")
    return "\n".join([*lines, "2026-03-20,37,Anne,5x,5x,5x,5x,0"])


@thorough
def test_a_season_a_merge_and_their_undoing(page):
    import_file(page, "club.csv", season())
    press(page, "Read it this way")
    press(page, "Add to History")
    expect(page.locator(".game-card")).to_have_count(30)
    look(page, "history", whole=True)
    press(page, "Show more")
    expect(page.locator(".game-card")).to_have_count(37)
    page.get_by_role("button", name="Both are Ann", exact=True).click()
    expect(page.locator("dialog")).to_contain_text("Anne becomes Ann. Games that change: 1.")
    agree(page)
    names = page.locator(".league > .card .player-link")
    expect(names).to_have_count(5)
    page.get_by_role("link", name="Ann", exact=True).click()
    expect(page.locator(".chart")).to_be_visible()
    look(page, "player", whole=True)
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    look(page, "player-laptop")
    page.go_back()
    page.get_by_text("Undo an import").click()
    look(page, "history-laptop")
    for left in (6, 0):
        press(page, "Undo")
        agree(page)
        expect(names).to_have_count(left)
