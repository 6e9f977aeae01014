"""Asking the coach from a phone."""

from playwright.sync_api import expect

from tests.web.pages import (
    UPRIGHT,
    agree,
    box,
    cross,
    join,
    look,
    pick_from_menu,
    press,
    start,
)


def test_the_ranking_shows_on_the_sheet_until_it_is_played(phone):
    ann, bo = phone(), phone(UPRIGHT)
    start(ann, "Ann")
    join(bo, ann, "Bo")
    expect(bo.get_by_role("button", name="coach")).to_have_count(0)
    pick_from_menu(ann, "Allow the coach")
    cross(bo, "red:2", "red:3", "red:4")
    for page, name in ((ann, "coach"), (bo, "coach-upright")):
        press(page, "What would the coach do?")
        page.locator("dialog .confirm").click()
        expect(page.get_by_text("Tap what each die shows.")).to_be_visible()
        page.get_by_label("It is my roll").check()
        faces = {"White 1": 4, "White 2": 1, "Red": 5, "Yellow": 6, "Green": 1, "Blue": 1}
        for die, face in faces.items():
            page.get_by_role("radiogroup", name=die).get_by_label(str(face)).check()
        look(page, f"{name}-dice")
        agree(page)
        expect(page.locator(".way").first).to_be_in_viewport()
        look(page, name)
    expect(bo.locator(".way").first).to_contain_text("red 5 with white, then red 6")
    for spot in ("red:5", "red:6"):
        expect(box(bo, spot)).to_have_attribute("data-rank", "1")
    cross(ann, "yellow:5")
    expect(bo.get_by_text("may be out of date")).to_be_visible()
    cross(bo, "red:5")
    expect(box(bo, "red:6")).to_have_attribute("data-rank", "1")
    expect(bo.locator(".way").filter(has_not_text="red 5 with white")).to_have_count(0)
    look(bo, "coach-half-played")
    cross(bo, "red:6")
    expect(bo.locator(".way")).to_have_count(0)
