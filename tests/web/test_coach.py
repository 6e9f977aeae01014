"""Asking the coach from a phone."""

from playwright.sync_api import expect

from tests.effort import thorough
from tests.web.pages import (
    UPRIGHT,
    agree,
    box,
    cross,
    join,
    look,
    networked,
    pick_from_menu,
    press,
    start,
)


@networked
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


def ask_about(page, faces):
    press(page, "What would the coach do?")
    for die, face in faces.items():
        page.get_by_role("radiogroup", name=die).get_by_label(str(face)).check()
    page.locator("dialog .confirm").click()


@thorough
def test_the_coach_answers_the_last_roll_within_each_box_and_stays_for_the_next_game(phone):
    page = phone(UPRIGHT)
    start(page, "Ann, Bo")
    pick_from_menu(page, "Allow the coach")
    cross(page, *(f"penalties:{number}" for number in range(1, 5)))
    press(page, "Bo")
    cross(page, "red:2", "red:3")
    ask_about(page, {"White 1": 5, "White 2": 6})
    expect(page.locator(".way").first).to_contain_text("red 11 with white")
    inner, outer = (
        page.locator(f"[data-rank='1']{part}").bounding_box() for part in (" .rank", "")
    )
    for start_key, size_key in (("x", "width"), ("y", "height")):
        assert 0 <= inner[start_key] - outer[start_key] <= outer[size_key] - inner[size_key]
    press(page, "End the game")
    press(page, "Play again")
    expect(page.get_by_role("button", name="What would the coach do?")).to_be_visible()


@thorough
@networked
def test_solitaires_long_first_answer_is_announced(phone):
    page = phone(UPRIGHT)
    start(page, "Ann")
    pick_from_menu(page, "Allow the coach")
    page.route("**/api/advice*", lambda route: None)
    ask_about(page, dict.fromkeys(("White 1", "White 2", "Red", "Yellow", "Green", "Blue"), 1))
    expect(page.locator("dialog")).to_contain_text("takes about a minute")
