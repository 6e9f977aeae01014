"""Looking at History, and putting it right."""

import datetime

import pytest

GAMES = b"""date,Ann,Bo,Cy
2025-12-30,70,62,48
2026-03-06,55,81,
2026-03-06,64,60,59
2026-03-13,30,,77
"""


@pytest.fixture
def host(device):
    host = device(is_host=True)
    host.change("import", upload=GAMES, name="games.csv")
    return host


def total(name, points):
    return {"name": name, "edition": "classic", "total": points}


def lines(device, **days):
    return {one["player"]: one for one in device.ask("history", **days)["leagues"][0]["lines"]}


def test_a_period_and_its_evenings(host):
    view = host.ask("history", since="2026-01-01", until="2026-12-31")
    assert view["last_day"] == "2026-03-13"
    (league,) = view["leagues"]
    assert league["evenings"] == ["2026-03-06", "2026-03-13"]
    by_evening = {line["player"]: line["by_evening"] for line in league["lines"]}
    assert by_evening == {"Ann": [1, 0], "Bo": [1, None], "Cy": [0, 1]}
    records = {one["kind"]: (one["player"], one["figure"]) for one in league["records"]}
    assert records == {"best_game": ("Bo", 81), "widest_win": ("Cy", 47)}


def test_a_players_record(host):
    record = host.ask("player", name="ann", until="2026-03-06")["record"]
    assert (record["games"], record["wins"], record["average"]) == (3, 2, 63)
    assert record["against"][0] == {"player": "Bo", "games": 3, "ahead": 2, "behind": 1}
    assert host.ask("player", name="Bo", since="2026-03-07")["record"] is None


@pytest.mark.parametrize(
    ("search", "ids"),
    [("cy", [4, 3, 1]), ("bo mar", [3, 2]), ("81", [2]), ("2025", [1]), ("x", [])],
)
def test_search(host, search, ids):
    assert [game["id"] for game in host.ask("shelf", shelf="ended", search=search)["games"]] == ids


def test_a_paper_game_may_be_totals_of_another_day(device):
    ann, sheets = device(), [total("Ann", 70), total("Bo", -5)]
    game = ann.change("keep-paper", rules="official", sheets=sheets, date="2026-03-06")
    assert (game["date"], game["result"]["outcome"]) == ("2026-03-06", "Ann wins.")
    ahead = str(datetime.date.today() + datetime.timedelta(40))
    assert ann.change("date", game, date=ahead)["code"] == "date_ahead"
    assert (
        ann.change("keep-paper", rules="official", sheets=sheets, date=ahead)["code"]
        == "date_ahead"
    )


def test_a_kept_game_gains_and_loses_a_sheet(device):
    ann = device()
    game = ann.start("Ann", "Bo")
    ann.tap(game, 1, "red:5")
    assert ann.change("add-sheet", game, name="Cy", total=9)["code"] == "not_ended"
    ann.change("end", game, ended=True)
    ann.change("add-sheet", game, name="Cy", counts=[2, 0, 0, 3, 0])
    assert ann.change("leave", game, seat=2)["set_aside"] == [[2, "Bo"]]
    assert {name: line["best"] for name, line in lines(ann).items()} == {"Cy": 3 + 6, "Ann": 1}
    assert device().change("leave", game, seat=1)["code"] == "host_only"
    assert ann.change("add-sheet", game, name="ann", total=9)["code"] == "name_taken"
    ann.change("return", game, seat=2)
    assert lines(ann)["Bo"]["best"] == 0


def test_no_layout_is_invented_for_a_paper_game(device):
    ann = device()
    game = ann.keep_paper({"name": "Ann", "edition": "classic", "crossed": ["red:2"]})
    assert (
        ann.change("edition", game, edition="shuffled", rules="official")["code"]
        == "shuffle_unnumbered"
    )
    assert (
        ann.change("edition", game, edition="shuffled-7", rules="official")["pad"] == "shuffled-7"
    )


def test_a_merge_says_what_it_touches_and_can_be_undone(host):
    host.keep_paper(total("Cy", 40), total("Bob", 50))
    host.keep_paper(total("Bo", 40), total("Bob", 50))
    before = lines(host)
    check = host.ask("check-renaming", old="Bob", new="Bo")
    assert (check, lines(host)) == ({"changed": 1, "left": 1, "games_of_new": 4}, before)
    host.change("rename-everywhere", old="Bob", new="Bo")
    assert lines(host)["Bo"]["games"] == 5
    host.change("rename-everywhere", old="Bo", new="Robert")
    for names in (("Bo", "Robert"), ("Bob", "Bo")):
        (past,) = host.ask("history")["renamings"]
        assert (past["old"], past["new"]) == names
        host.change("undo-change", time=past["time"])
    assert lines(host) == before


def test_a_player_renames_their_sheets_of_one_evening(host, device):
    ann, bo = device(), device()
    first = ann.start("Ann")
    bo.change("join", first, name="Bo")
    ann.change("end", first, ended=True)
    second = ann.change("again", first)
    bo.change("rename-everywhere", old="Bo", new="Bob", evening=second["id"])
    evening = ann.change("end", second, ended=True)["evening"]
    assert sorted(line["name"] for line in evening["lines"]) == ["Ann", "Bob"]
    assert lines(host)["Bo"]["games"] == 3
