"""Asking the coach from a phone."""

from playwright.sync_api import expect

from tests.web.pages import UPRIGHT, agree, box, cross, join, look, press, start


def test_the_host_decides_and_each_asks_only_for_their_own_sheet(served):
    ann, bo = served.phone(), served.phone()
    game = ann.start("Ann")
    path = f"games/{game['id']}"
    bo.change(f"{path}/players", name="Bo")

    def ask(seat=2, **dice):
        return bo.change(f"{path}/advice", seat=seat, **{"white": [1, 1]} | dice)

    assert ask().json()["code"] == "no_coach"
    assert bo.change(f"{path}/coach", allowed=True).is_client_error
    assert ann.change(f"{path}/coach", allowed=True).json()["has_coach"]
    assert {way["spots"][0] for way in ask().json()["ways"][:2]} == {"red:2", "yellow:2"}
    assert ask(seat=1).is_client_error
    assert ask(white=[0, 9]).is_client_error
    assert ask(colored={"red": 1}).json()["code"] == "dice_lacking"
    ann.change(f"{path}/coach", allowed=False)
    assert ask().json()["code"] == "no_coach"


def test_hidden_totals_stay_hidden(served):
    ann = served.phone()
    game = ann.start("Ann", "Bo", hide_totals=True)
    ann.change(f"games/{game['id']}/coach", allowed=True)
    for spot in ("penalties:1", "penalties:2", "penalties:3"):
        ann.tap(game, 1, spot)
    dice = dict.fromkeys(("red", "yellow", "green", "blue"), 1)
    ways = ann.change(f"games/{game['id']}/advice", seat=1, white=[1, 1], colored=dice).json()
    assert {way["chance"] for way in ways["ways"]} == {None}
    assert (["penalties:4"], "ends the game") in [(w["spots"], w["reason"]) for w in ways["ways"]]


def test_other_editions_are_not_offered_a_coach(served):
    assert not served.phone().start("Ann", "Bo", edition="longo")["may_have_coach"]


def test_the_ranking_shows_on_the_sheet_until_it_is_played(phone):
    ann, bo = phone(), phone(UPRIGHT)
    start(ann, "Ann")
    join(bo, ann, "Bo")
    expect(bo.get_by_role("button", name="coach")).to_have_count(0)
    press(ann, "Allow the coach")
    cross(bo, "red:2", "red:3", "red:4")
    for page, name in ((ann, "coach"), (bo, "coach-upright")):
        press(page, "What would the coach do?")
        page.locator("dialog .primary").click()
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
