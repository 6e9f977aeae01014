"""The grid for a pasted text that is not plain."""

from playwright.sync_api import expect

from tests import paper
from tests.effort import thorough
from tests.keeper.test_pasting import TWO_CLASSES, TWO_TALLIES
from tests.web.pages import look, press


@thorough
def test_a_pasted_list_is_shown_changed_and_accepted(phone, served):
    page = phone({"width": 360, "height": 640}, url=f"{served.url}/#/print/sheets")
    result = page.locator(".reading .result:visible")

    def show(name):
        page.locator(".reading:visible").evaluate("(grid) => grid.scrollIntoView()")
        look(page, name)

    page.get_by_label("Names").fill("Lee\tAnn\t1\nFox\t<b>Bo</b>\t2")
    expect(result).to_have_text("Names (2): Lee Ann · Fox <b>Bo</b>")
    page.get_by_label("column B").select_option("first")
    expect(page.get_by_label("column A")).to_have_value("last")
    expect(result).to_have_text("Names (2): Ann Lee · <b>Bo</b> Fox")
    expect(page.locator(".page")).to_have_count(0)
    show("pasted-columns")

    page.get_by_label("Names").fill(TWO_CLASSES)
    expect(result).to_contain_text("Names (3)")
    show("pasted-classes")
    press(page, "Only 4a")
    expect(result).to_have_text("Names (2): Ann Lee · Cy Wu")
    press(page, "Read it this way")
    page.reload()
    expect(page.locator(".page")).to_have_count(1)
    look(page, "pasted-accepted")
    with page.expect_download() as download:
        press(page, "Download")
    text = "".join(paper.texts(download.value.path()))
    assert (text.count("Ann Lee"), text.count("Cy Wu"), text.count("Bo Fox")) == (1, 1, 0)

    page.goto(f"{served.url}/#/print/tallies")
    page.get_by_label("A line for each group").fill(TWO_TALLIES)
    expect(result).to_contain_text("Foxes (36) · Owls (36)")
    show("pasted-tallies")
    press(page, "Read it this way")
    expect(page.locator(".page")).to_have_count(1)

    page.goto(f"{served.url}/#/new")
    page.get_by_label("Players on this device").fill("Ann\tLee\nBo\tFox")
    press(page, "Read it this way")
    press(page, "Start the game")
    expect(page.locator(".tab .name")).to_have_text(["Ann Lee", "Bo Fox"])
