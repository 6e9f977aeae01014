"""Games through the keeper alone, with no server."""

import subprocess
import sys

import pytest

from qwixx_tools.keeper.commands import Keeper
from qwixx_tools.keeper.store import Store
from tests import paper
from tests.helpers import ROOT, run, totals, write
from tests.keeper.devices import Device


def test_a_game_from_its_start_to_the_standings(tmp_path, monkeypatch):
    monkeypatch.delattr("threading.Thread.start")
    store = Store(tmp_path / "games.sqlite3")
    keeper = Keeper(store)
    ann, bo = Device(keeper), Device(keeper, language="de")
    game = ann.start("Ann")
    assert bo.ask("open-games")[0]["id"] == game["id"]
    bo.change("join", game, name="Bo")
    for number in (2, 3, 4, 5, 6, 12):
        ann.tap(game, 1, f"red:{number}")
    for number in (1, 2, 3, 4):
        view = bo.tap(game, 2, f"penalties:{number}")
    assert view["can_end"]
    assert "Ann wins" in ann.change("end", game, ended=True)["result"]["outcome"]
    store.close()

    store = Store(tmp_path / "games.sqlite3")
    (league,) = Device(Keeper(store)).ask("history")["leagues"]
    store.close()
    assert [(one["player"], one["wins"], one["best"]) for one in league["lines"]] == [
        ("Ann", 1, 28),
        ("Bo", 0, -20),
    ]


def test_the_keeper_loads_no_web_framework():
    check = "import sys, qwixx_tools.keeper.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).split()
    assert not {"starlette", "uvicorn", "asyncio"} & set(loaded)


def test_what_the_keeper_does_not_know_is_refused(device):
    assert device().ask("undo")["code"] == "bad_request"
    assert device().ask("game", game=1)["code"] == "gone"


def test_a_player_changes_only_their_own_sheet_and_the_host_any(device):
    starter, bo, laptop = device(), device(), device(is_host=True)
    game = starter.start("Ann")
    bo.change("join", game, name="Bo")
    assert bo.tap(game, 1, "red:2")["code"] == "not_yours"
    assert bo.change("mend-in", game, seat=2, spot="red:2")["code"] == "host_only"
    assert bo.change("end", game, ended=True)["code"] == "host_only"
    assert bo.change("join", game, name=" ann")["code"] == "name_taken"
    for spot in ("red:2", "red:9"):
        bo.tap(game, 2, spot)
    assert "left to right" in bo.tap(game, 2, "red:5")["message"]
    starter.change("mend-in", game, seat=2, spot="red:5")
    laptop.change("mend-out", game, seat=2, spot="red:2")
    assert bo.crossed(game, 2) == ["red:5", "red:9"]
    assert laptop.change("end", game, ended=True)["result"]["sheets"][1]["total"] == 3
    assert bo.change("join", game, name="Cy")["code"] == "ended"


def test_a_game_may_have_nobody_yet_and_nobody_left(device):
    ann = device()
    game = ann.start()
    assert (game["seats"], game["can_end"]) == ([], False)
    ann.change("join", game, name="Ann")
    assert ann.change("leave", game, seat=1)["seats"] == []


def test_only_the_host_takes_a_used_sheet_out_and_only_after_the_end(device):
    ann, bo = device(), device()
    game = ann.start("Ann")
    bo.change("join", game, name="Bo")
    bo.tap(game, 2, "red:2")
    assert {one.change("leave", game, seat=2)["code"] for one in (ann, bo)} == {"has_crosses"}
    ann.change("end", game, ended=True)
    assert bo.change("leave", game, seat=2)["code"] == "host_only"
    ann.change("leave", game, seat=2)
    assert bo.change("return", game, seat=2)["code"] == "host_only"
    assert ann.change("leave", game, seat=1)["code"] == "last_sheet"


@pytest.mark.parametrize(
    "slip",
    [{"game_key": None}, {"request": "short"}, {"ended": 1}, {"visitor": "host"}, {"form": {}}],
)
def test_a_body_holds_just_what_its_command_takes(device, slip):
    ann = device()
    assert ann.change("end", ann.start("Ann"), **{"ended": True} | slip)["code"] == "bad_request"


def test_hidden_totals_are_not_even_sent(device):
    ann = device()
    game = ann.start("Ann", hide_totals=True)
    assert not {"total", "points"} & set(ann.tap(game, 1, "red:2")["seats"][0])
    assert ann.ask("shelf", shelf="open", skip=0)["games"][0]["ranking"] == []
    assert ann.change("end", game, ended=True)["seats"][0]["total"] == 1


def test_pads_are_dealt(device):
    ann = device()
    assert [s["edition"] for s in ann.start("A", "B", edition="steps")["seats"]] == [
        "steps-a",
        "steps-b",
    ]
    assert len({s["edition"] for s in ann.start("A", "B", edition="shuffled")["seats"]}) == 1
    assert (
        len({str(s["lucky_numbers"]) for s in ann.start("A", "B", edition="longo")["seats"]}) == 2
    )


def test_history_downloads_as_a_transcript(device):
    ann = device()
    game = ann.start("Zoë # 1: red 2", "<b>Bo</b>", edition="bonus-a")
    for spot in ("red:3", "bar:1", "red:4"):
        ann.tap(game, 1, spot)
    ann.change("end", game, ended=True)
    ann.keep_paper({"name": "Cy", "edition": "classic", "crossed": ["red:12", "red:2"]})
    download = ann.ask("download-history")
    assert totals(write(download.name, download.content)) == [
        {"Zoë # 1: red 2": 3, "<b>Bo</b>": 0},
        {"Cy": 1},
    ]
    assert [game["left_out"] for game in ann.ask("shelf", shelf="ended")["games"]] == [True, False]


@pytest.mark.parametrize("what", ["sheets", "rules", "teach", "odds", "worksheet", "class-pack"])
def test_printing(device, what):
    names = ["<Ann>", "Bo"] if what in ("sheets", "worksheet", "class-pack") else []
    form = {"what": what, "players": names, "lang": "de"}
    pdf = device().ask("print", **form)
    text = paper.texts(write(pdf.name, pdf.content))[0]
    assert ("Qwixx" in text, "<Ann>" in text) == (True, bool(names))
    assert device().ask("print", page=1, **form).content[1:4] == b"PNG"


def test_the_host_can_discard_a_game_and_bring_it_back(device):
    ann, bo = device(), device()
    game = ann.start("False start")

    def listed():
        return [
            each["id"] for each in ann.ask("open-games") + ann.ask("shelf", shelf="ended")["games"]
        ]

    assert bo.change("discard", game, discarded=True)["code"] == "host_only"
    ann.change("discard", game, discarded=True)
    assert (listed(), bo.change("join", game, name="Bo")["code"]) == ([], "ended")
    ann.change("discard", game, discarded=False)
    assert listed() == [game["id"]]
    ann.change("end", game, ended=True)
    ann.change("discard", game, discarded=True)
    assert (listed(), ann.ask("download-history").content) == ([], b"")


def test_a_game_cannot_end_while_a_cross_is_owed(device):
    ann = device()
    game = ann.start("Ann", "Bo", edition="bonus-b")
    for seat, spot in [(1, "yellow:11"), (1, "green:9"), *((2, f"penalties:{n}") for n in "1234")]:
        game = ann.tap(game, seat, spot)
    assert (game["can_end"], game["seats"][0]["owed"]) == (False, [["red:2", "blue:12"]])
    assert not ann.tap(game, 1, "red:2")["can_end"]
    assert ann.tap(game, 1, "red:3")["can_end"]


def test_a_mistake_on_paper_is_one_in_the_download_too(device):
    ann = device()
    kept = ann.keep_paper({"name": "Cy", "edition": "double-a", "crossed": ["red:2", "red:5+"]})
    assert kept["seats"][0]["wrong"] == kept["seats"][0]["void"] == ["red:5+"]
    assert ann.tap(kept, 1, "red:7")["code"] == "ended"
    assert ann.ask("shelf", shelf="ended")["games"][0]["left_out"]
    result = run(f"score {write('games.txt', ann.ask('download-history').content)}")
    assert (result.exit_code, "small box under 5" in result.stdout) == (1, True)


def test_only_what_a_player_could_not_see_is_overlooked(device):
    ann = device()
    game = ann.start("Ann", "Bo")
    for number in (2, 3, 4, 5, 6, 12):
        ann.tap(game, 1, f"red:{number}")
    codes = [ann.tap(game, 2, "red:8", seen_locks=seen).get("code") for seen in (["red"], [], [])]
    assert codes == ["barred", None, None]
    assert ann.tap(game, 2, "red:5")["code"] == "barred"
    assert ann.tap(game, 2, "red:9", game_key="another")["code"] == "other_game"
    assert ann.crossed(game, 2) == ["red:8"]


def test_mending_a_penalty_away_leaves_the_others_in_turn(device):
    ann = device()
    game = ann.start("Ann")
    for spot in ("penalties:1", "penalties:2"):
        ann.tap(game, 1, spot)
    assert ann.change("mend-out", game, seat=1, spot="penalties:1")["seats"][0]["total"] == -5
    assert ann.tap(game, 1, "penalties:2")["seats"][0]["crosses"] == ["penalties:1", "penalties:2"]


def test_guests_can_mend_nothing(device):
    ann, bo = device(), device()
    game = ann.start("Only Ann")
    asked = bo.change("claim", game, seat=1)["seats"][0]
    claim = ann.view(game)["seats"][0]["claim"]
    assert (asked["is_asked_for"], asked["claim"], "states" in asked) == (True, "", False)
    for command, body in {
        "answer-claim": {"seat": 1, "claim": claim, "allow": True},
        "rename": {"seat": 1, "name": "Bo"},
        "date": {"date": "2026-01-01"},
        "again": {},
    }.items():
        assert bo.change(command, game, **body)["code"] in ("host_only", "not_yours")
    assert bo.change("rename-everywhere", old="only ann", new="Bo") == {"changed": 0, "left": 1}


def test_the_standings_follow_a_mended_game(device):
    host = device()
    game = host.keep_paper({"name": "Ann", "edition": "classic", "crossed": ["red:2"]})
    assert host.ask("history")["leagues"][0]["lines"][0]["best"] == 1
    host.change("mend-in", game, seat=1, spot="red:3")
    assert host.ask("history")["leagues"][0]["lines"][0]["best"] == 3


def test_two_names_at_one_table_are_not_merged(device):
    ann = device()
    for players in (("Jan", "Jana"), ("Jana",)):
        ann.start(*players)
    assert ann.change("rename-everywhere", old="jana", new="Jan") == {"changed": 1, "left": 1}


def test_a_phone_at_a_discarded_game_does_not_miss_the_next(device):
    ann = device()
    first = ann.start("Ann")
    ann.change("end", first, ended=True)
    second = ann.change("again", first)
    seen = ann.change("discard", second, discarded=True)
    third = ann.change("again", first)
    now = ann.view(second)
    assert (now["version"] > seen["version"], now["next"]) == (True, third["id"])


def test_a_paper_game_can_change_its_edition_if_its_crosses_fit(device):
    host = device()
    crossed = [f"red:{number}" for number in (2, 3, 4, 5, 6, 12)]
    game = host.keep_paper({"name": "Ann", "edition": "longo", "crossed": crossed})
    changed = host.change("edition", game, edition="classic", rules="official")
    # The 12 now brings the lock: seven crosses for six.
    assert (game["seats"][0]["total"], changed["seats"][0]["total"]) == (21, 28)
    host.change("edition", game, edition="longo", rules="official")
    host.change("mend-in", game, seat=1, spot="red:14")
    assert (
        host.change("edition", game, edition="classic", rules="official")["code"] == "box_missing"
    )
