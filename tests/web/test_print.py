"""The Print screens in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from qwixx_tools.jobs.orders import HANDOUTS
from tests import paper
from tests.effort import thorough
from tests.helpers import run
from tests.pdf.fonts import tiny_font
from tests.web.pages import LAPTOP, SMALL, agree, cut, look, networked, press

CLASS = "Name\tLevel\nEd Fox\t1\nFlo Wu\t2\nGus Day\t2"


@pytest.fixture
def job(phone, home):
    return lambda name, size=LAPTOP, **more: phone(size, url=f"{home}/#/print/{name}", **more)


def download(page, name="Download"):
    """Under the name that it was given."""
    with page.expect_download(timeout=60_000) as saving:
        page.get_by_role("button", name=name, exact=True).click()
    saving.value.save_as(saving.value.suggested_filename)
    return Path(saving.value.suggested_filename)


def text_of(file):
    return " ".join(paper.texts(file))


def settled(page):
    expect(page.locator(".preview:not(.stale) :is(.page, pre)")).to_be_visible(timeout=60_000)


def go_to(page, name):
    page.get_by_role("link", name="Back").click()
    page.locator(f'[href="#/print/{name}"]').click()
    expect(page.locator(".preview")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "button", "width", "word"),
    [("en-US", "Get the page", 215.9, "Penalties"), ("de", "Seite holen", 210, "Fehlwürfe")],
)
def test_one_tap_gives_a_page_for_the_browsers_region(job, locale, button, width, word):
    page = job("", SMALL, locale=locale)
    expect(page.get_by_role("button", name=button)).to_be_in_viewport()
    look(page, f"print-{locale}")
    file = download(page, button)
    assert (file.name, min(paper.page_size(file))) == ("qwixx-sheets-classic.pdf", width)
    assert (len(paper.texts(file)), word in text_of(file)) == (1, True)


def test_every_job_has_its_picture_and_its_line(job):
    page = job("", {"width": 1280, "height": 1400})
    cards = page.locator("a.job")
    expect(cards).to_have_count(len(HANDOUTS) + 4)
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth > 0)")
    assert all(line.strip() for line in cards.locator("b, .soft").all_text_contents())


def test_sheets_with_names_and_backs_outlast_a_reload_and_spoil_no_other_job(job):
    page = job("sheets", SMALL)
    expect(page.get_by_label("Level")).to_have_count(0)
    page.get_by_label("Black and white").check()
    page.get_by_label("Names").fill("R&D, Zoë")
    page.get_by_label("Games").fill("6")
    page.get_by_label("Rules on the back").check()
    page.reload()
    expect(page.get_by_text("Page 1 of 6")).to_be_visible()
    expect(page.get_by_text("flip on the long edge")).to_be_visible()
    look(page, "print-sheets")
    assert all(name in text_of(download(page)) for name in ("R&D", "Zoë"))
    expect(page.locator("#toast")).to_contain_text("flip on the long edge")
    go_to(page, "worksheet")
    expect(page.get_by_label("Names")).to_be_empty()
    expect(page.get_by_label("Color", exact=True)).to_be_checked()
    expect(page.get_by_label("Games")).to_have_count(0)
    go_to(page, "sheets")
    press(page, "Reset")
    agree(page)
    expect(page.get_by_label("Names")).to_be_empty()
    expect(page.get_by_label("Rules on the back")).not_to_be_checked()


@networked
def test_a_preview_says_when_there_is_no_connection(job):
    page = job("sheets", SMALL)
    settled(page)
    cut(page)
    page.get_by_label("Games").fill("7")
    expect(page.locator(".status")).to_have_text("No connection to the host's computer.")


@thorough
def test_a_set_lasts_for_a_day_and_an_earlier_one_can_be_had_again(job):
    page = job("worksheet")
    expect(page.get_by_label("seed")).to_be_hidden()
    first = download(page)
    assert re.fullmatch(r"qwixx-worksheet-classic-level-2-set-\d+\.pdf", first.name)
    page.reload()
    assert download(page) == first
    press(page, "New set")
    second = download(page)
    assert text_of(second) != text_of(first)
    page.add_init_script("const now = Date.now; Date.now = () => now() + 24 * 3600 * 1000")
    page.reload()
    assert download(page) != second
    press(page, "Back to set")
    assert download(page, "Download: Key").name == f"{second.stem}-key.pdf"


@thorough
def test_a_level_set_by_hand_outlasts_a_reload_and_stays_with_its_class(job):
    page = job("worksheet")
    page.get_by_label("Names").fill(CLASS)
    page.get_by_label("Ed Fox").last.select_option("3")
    key = download(page, "Download: Key").read_bytes()
    page.reload()
    expect(page.get_by_label("Ed Fox").last).to_have_value("3")
    assert download(page, "Download: Key").read_bytes() == key
    page.get_by_label("Names").fill(f"{CLASS}\nHal Late\t2")
    expect(page.get_by_role("combobox", name="Hal Late")).to_be_visible()
    expect(page.get_by_role("combobox", name="Ed Fox")).to_have_value("3")
    page.get_by_label("Names").fill("Name\tLevel\nEd Fox\t1\nIda New\t2\nJo New\t2")
    expect(page.get_by_role("combobox", name="Ed Fox")).to_have_value("1")


@thorough
@networked
def test_previews_that_go_stale_are_never_asked_for(job):
    page, held = job("worksheet"), []
    page.get_by_label("Names").fill(CLASS)
    settled(page)
    page.route("**/api/print*", lambda route: held.append(route))
    for name in ("Ed Fox", "Flo Wu", "Gus Day"):
        for level in "13":
            page.get_by_role("combobox", name=name).select_option(level)
            page.wait_for_timeout(350)  # long enough for each to ask for its preview
    assert len(held) == 1
    asked = []
    page.on("request", lambda request: "/api/print" in request.url and asked.append(request))
    page.unroute_all(behavior="ignoreErrors")
    settled(page)
    assert len(asked) == 1


@thorough
def test_the_language_follows_the_pages_even_after_one_was_picked(job):
    page = job("rules")
    page.get_by_text("More options").click()
    page.get_by_label("Language").select_option("fr")
    assert "Comment jouer" in text_of(download(page))
    page.goto(page.url.partition("#")[0] + "#/")
    page.locator("header select").select_option("nl")
    page.get_by_role("link", name="Afdrukken").click()
    page.locator('[href="#/print/rules"]').click()
    assert "Zo speel je" in text_of(download(page, "Downloaden"))


@thorough
def test_an_event_shows_every_file_and_goes_on_to_its_final(job):
    page = job("event")
    page.get_by_label("Names").fill("Ann, Bo, Cy, Di, Ed, Flo")
    page.get_by_label("Players a table").fill("3")
    page.get_by_label("Games").fill("1")
    page.get_by_label("Title").fill("Club night")
    page.get_by_label("Seating", exact=True).check()
    settled(page)
    look(page, "print-seating")
    page.get_by_label("Results", exact=True).check()
    expect(page.locator("pre")).to_contain_text("Flo")
    look(page, "print-results")
    assert "Club night" in text_of(download(page, "Download: Seating"))
    results = download(page, "Download: Results")
    assert results.name == "qwixx-sheets-club-night-classic-results.csv"

    go_to(page, "going-on")
    header, *lines = results.read_text(encoding="utf-8-sig").splitlines()
    totals = {"Ann": 90, "Bo": 80, "Cy": 70, "Di": 60, "Ed": 50, "Flo": 40}
    filled = [line + str(totals[re.search("|".join(totals), line)[0]]) for line in lines]
    results.write_text("\n".join([header, *filled]), encoding="utf-8")
    page.get_by_label("Add a results file").set_input_files(results)
    page.get_by_label("A final").check()
    page.get_by_label("Finalists").fill("2")
    page.get_by_label("Rank by").select_option("total")
    expect(page.get_by_text("The finalists are Ann and Bo.")).to_be_visible()
    look(page, "print-final")
    final = download(page)
    assert (final.name, "Cy" in text_of(final)) == ("qwixx-sheets-classic-final.pdf", False)


@thorough
def test_a_font_of_ones_own_prints_a_name_that_ours_cannot(job):
    page = job("sheets")
    page.get_by_label("Names").fill("بب")
    expect(page.get_by_text("was left blank")).to_be_visible()
    page.get_by_text("More options").click()
    font = tiny_font()
    page.get_by_label("Add a font").set_input_files(font)
    expect(page.get_by_text("was left blank")).to_have_count(0)
    run(f"print-sheets --players بب --font {font} --paper letter -o wanted.pdf")
    assert download(page).read_bytes() == Path("wanted.pdf").read_bytes()
    assert download(page, "Save this page as a PNG").name == "qwixx-sheets-classic-1.png"


@thorough
def test_the_tallies_and_every_page_of_the_unit(job):
    page = job("tallies")
    rolls = "\t".join(map(str, ("Foxes", 1, 2, 4, 3, 6, 7, 4, 4, 2, 2, 1)))
    page.get_by_label("A line for each group").fill(f"group,2,3,4,5,6,7,8,9,10,11,12\n{rolls}")
    expect(page.get_by_text("Groups, with their rolls: Foxes (36).")).to_be_visible()
    go_to(page, "unit")
    page.get_by_label("Names").fill("Name\tLevel\nEd Fox\t1\nFlo Wu\t")
    page.get_by_role("combobox", name="Flo Wu").select_option("3")
    expect(page.get_by_text("Page 1 of 12")).to_be_visible(timeout=60_000)
    settled(page)
    page.get_by_role("slider").fill("12")
    page.get_by_text("More options").click()
    assert download(page, "Save this page as a PNG").name.endswith("-12.png")
    assert "(1) Ed Fox (3) Flo Wu" in text_of(download(page, "Download: Key"))
    assert "Lesson 1" in text_of(download(page, "Download: Slides"))
