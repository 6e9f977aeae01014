"""Who may ask the coach, and what it gives away."""


def test_the_host_decides_and_each_asks_only_for_their_own_sheet(device):
    ann, bo = device(), device()
    game = ann.start("Ann")
    bo.change("join", game, name="Bo")

    def ask(seat=2, **dice):
        return bo.ask(
            "advice", game=game["id"], game_key=game["key"], seat=seat, **{"white": [1, 1]} | dice
        )

    assert ask()["code"] == "no_coach"
    assert bo.change("coach", game, allowed=True)["code"] == "host_only"
    assert ann.change("coach", game, allowed=True)["has_coach"]
    assert {way["spots"][0] for way in ask()["ways"][:2]} == {"red:2", "yellow:2"}
    assert ask(seat=1)["code"] == "not_yours"
    assert "9" in ask(white=[1, 9])["message"]
    assert ask(colored={"red": 1})["code"] == "dice_lacking"
    ann.change("coach", game, allowed=False)
    assert ask()["code"] == "no_coach"


def test_hidden_totals_stay_hidden(device):
    ann = device()
    game = ann.start("Ann", "Bo", hide_totals=True)
    ann.change("coach", game, allowed=True)
    for spot in ("penalties:1", "penalties:2", "penalties:3"):
        ann.tap(game, 1, spot)
    dice = dict.fromkeys(("red", "yellow", "green", "blue"), 1)
    ways = ann.ask(
        "advice", game=game["id"], game_key=game["key"], seat=1, white=[1, 1], colored=dice
    )
    assert {way["chance"] for way in ways["ways"]} == {None}
    assert (["penalties:4"], "ends the game") in [(w["spots"], w["reason"]) for w in ways["ways"]]


def test_other_editions_are_not_offered_a_coach(device):
    assert not device().start("Ann", "Bo", edition="longo")["may_have_coach"]


def test_on_the_last_roll_the_most_points_are_best(device):
    ann = device()
    game = ann.start("Ann", "Bo")
    ann.change("coach", game, allowed=True)
    for number in range(1, 5):
        ann.tap(game, 1, f"penalties:{number}")
    for spot in ("yellow:2", "yellow:3", "red:2"):
        ann.tap(game, 2, spot)
    ways = ann.ask("advice", game=game["id"], game_key=game["key"], seat=2, white=[5, 6])["ways"]
    assert [way["spots"] for way in ways] == [
        ["yellow:11"],
        ["red:11"],
        ["green:11"],
        ["blue:11"],
        [],
    ]
    assert [way["cost"] for way in ways[:2]] == ["best", "−1.0 points"]
