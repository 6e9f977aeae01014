import shutil
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from qwixx_tools.keeper.store import Store
from tests import paper
from tests.helpers import ROOT, refusal, run, totals, write


def test_a_tap_survives_a_kill_and_is_not_made_twice(served):
    ann = served.phone()
    game = ann.start("Ann")
    for spot in ("red:2", "red:3"):
        assert ann.tap(game, 1, spot).status_code == 200
    assert ann.tap(game, 1, action="undo", request="undo-once").status_code == 200
    assert ann.tap(game, 1, "penalties:1", request="cross-once").status_code == 200
    served.kill()
    served.start()
    assert ann.tap(game, 1, action="undo", request="undo-once").status_code == 200
    assert ann.tap(game, 1, "penalties:1", request="cross-once").status_code == 200
    assert ann.crossed(game, 1) == ["red:2", "penalties:1"]


def test_a_player_changes_only_their_own_sheet_and_the_host_any(served):
    starter, bo, laptop = served.phone(), served.phone(), served.phone()
    laptop.get(served.host_link)
    game = starter.start("Ann")
    bo.change(f"games/{game['id']}/players", name="Bo")
    assert bo.tap(game, 1, "red:2").status_code == 403
    assert bo.tap(game, 2, "red:2", "mend").status_code == 403
    assert bo.change(f"games/{game['id']}/end", ended=True).status_code == 403
    assert bo.change(f"games/{game['id']}/players", name=" ann").status_code == 409
    for spot in ("red:2", "red:9"):
        bo.tap(game, 2, spot)
    assert "left to right" in bo.tap(game, 2, "red:5").json()["message"]
    assert starter.tap(game, 2, "red:5", "mend").status_code == 200
    assert laptop.tap(game, 2, "red:2", "mend").status_code == 200
    assert bo.crossed(game, 2) == ["red:5", "red:9"]
    assert (
        laptop.change(f"games/{game['id']}/end", ended=True).json()["result"]["sheets"][1]["total"]
        == 3
    )
    assert bo.tap(game, 2, "red:10").status_code == 409


def test_hidden_totals_are_not_even_sent(served):
    ann = served.phone()
    game = ann.start("Ann", hide_totals=True)
    assert not {"total", "points"} & set(ann.tap(game, 1, "red:2").json()["seats"][0])
    assert ann.change(f"games/{game['id']}/end", ended=True).json()["seats"][0]["total"] == 1


def test_a_watcher_hears_of_a_change(served):
    ann = served.phone()
    game = ann.start("Ann")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(
            served.phone().get, f"/api/games/{game['id']}?after={game['version']}"
        )
        ann.tap(game, 1, "blue:12")
        assert waiting.result().json()["seats"][0]["total"] == 1


def test_pads_are_dealt(served):
    ann = served.phone()
    assert [s["edition"] for s in ann.start("A", "B", edition="steps")["seats"]] == [
        "steps-a",
        "steps-b",
    ]
    assert len({s["edition"] for s in ann.start("A", "B", edition="shuffled")["seats"]}) == 1
    assert (
        len({str(s["lucky_numbers"]) for s in ann.start("A", "B", edition="longo")["seats"]}) == 2
    )


def test_history_downloads_as_a_transcript(served):
    ann = served.phone()
    game = ann.start("Zoë # 1: red 2", "<b>Bo</b>", edition="bonus-a")
    for spot in ("red:3", "bar:1", "red:4"):
        ann.tap(game, 1, spot)
    ann.change(f"games/{game['id']}/end", ended=True)
    sheet = {"name": "Cy", "edition": "classic", "crossed": ["red:12", "red:2"]}
    ann.change("paper/keep", rules="official", sheets=[sheet])
    saved = totals(write("games.txt", ann.get("/api/history.txt").content))
    assert saved[-2:] == [{"Zoë # 1: red 2": 3, "<b>Bo</b>": 0}, {"Cy": 1}]
    assert [game["left_out"] for game in ann.get("/api/history").json()["games"][:2]] == [
        True,
        False,
    ]


@pytest.mark.parametrize("what", ["sheets", "rules", "teach", "odds", "worksheet", "class-pack"])
def test_printing(served, what):
    names = ["<Ann>", "Bo"] * (what in ("sheets", "worksheet", "class-pack"))
    form = {"what": what, "players": names, "lang": "de"}
    pdf = served.phone().post("/api/print", json=form | {"part": "pdf"})
    text = paper.texts(write("a.pdf", pdf.content))[0]
    assert ("Qwixx" in text, "<Ann>" in text) == (True, bool(names))
    assert served.phone().post("/api/print", json=form | {"part": "preview"}).content[1:4] == b"PNG"


def test_a_port_in_use_and_a_folder_in_use(served):
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        result = run(f"serve --data mine --port {taken.getsockname()[1]}")
    assert (result.exit_code, "is in use. Choose another with --port" in result.stderr) == (2, True)
    assert "is using it" in refusal(Store, served.data / "games.sqlite3")


def test_a_newer_or_foreign_file_is_left_alone():
    with closing(sqlite3.connect("new.sqlite3")) as new:
        new.execute("PRAGMA user_version = 99")
    assert "newer" in refusal(Store, Path("new.sqlite3"))
    assert "not a database" in refusal(Store, Path(write("notes.sqlite3", "my notes " * 50)))
    assert Path("notes.sqlite3").read_text() == "my notes " * 50


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'as ".[web]"' in run("serve").stderr


def test_the_host_can_discard_a_game_and_bring_it_back(served):
    ann, bo = served.phone(), served.phone()
    game = ann.start("False start")
    path = f"games/{game['id']}"

    def listed():
        games = ann.get("/api/games").json() + ann.get("/api/history").json()["games"]
        return game["id"] in [each["id"] for each in games]

    assert bo.change(f"{path}/discard", discarded=True).status_code == 403
    ann.change(f"{path}/discard", discarded=True)
    assert (listed(), ann.tap(game, 1, "red:2").status_code) == (False, 409)
    ann.change(f"{path}/discard", discarded=False)
    assert (listed(), ann.tap(game, 1, "red:2").status_code) == (True, 200)
    ann.change(f"{path}/end", ended=True)
    ann.change(f"{path}/discard", discarded=True)
    served.kill()
    served.start()
    assert not listed()
    assert "False start" not in ann.get("/api/history.txt").text


def test_a_game_cannot_end_while_a_cross_is_owed(served):
    phone = served.phone()
    start = {"edition": "bonus-b", "rules": "official", "players": ["Ann", "Bo"]}
    path = (
        f"/api/games/{phone.post('/api/games', json=start | {'request': 'start-it'}).json()['id']}"
    )

    def tap(seat, spot):
        move = {"request": f"tap-{seat}-{spot}", "seat": seat, "action": "cross", "spot": spot}
        return phone.post(f"{path}/moves", json=move).json()

    for seat, spot in [(1, "yellow:11"), (1, "green:9"), *((2, f"penalties:{n}") for n in "1234")]:
        game = tap(seat, spot)
    assert (game["can_end"], game["seats"][0]["owed"]) == (False, [["red:2", "blue:12"]])
    assert not tap(1, "red:2")["can_end"]
    assert tap(1, "red:3")["can_end"]


def test_a_mistake_on_paper_is_one_in_the_download_too(own_server):
    ann = own_server.phone()
    sheet = {"name": "Cy", "edition": "double-a", "crossed": ["red:2", "red:5+"]}
    kept = ann.change("paper/keep", rules="official", sheets=[sheet]).json()
    assert kept["seats"][0]["wrong"] == ["red:5+"]
    assert ann.get("/api/history").json()["games"][0]["left_out"]
    result = run(f"score {write('games.txt', ann.get('/api/history.txt').content)}")
    assert (result.exit_code, "small box under 5" in result.stdout) == (1, True)


def test_only_what_a_player_could_not_see_is_overlooked(served):
    ann = served.phone()
    game = ann.start("Ann", "Bo")
    for number in (2, 3, 4, 5, 6, 12):
        ann.tap(game, 1, f"red:{number}")
    tries = [{}, {"seen_locks": ["red"]}, {"seen_locks": []}, {"seen_locks": []}]
    assert [ann.tap(game, 2, "red:8", **seen).status_code for seen in tries] == [409, 409, 200, 200]
    assert ann.tap(game, 2, "red:5", seen_locks=[]).status_code == 409
    assert ann.tap(game, 2, "red:9", seen_locks=[], game_key="another").status_code == 409
    assert ann.crossed(game, 2) == ["red:8"]


def test_mending_a_penalty_away_leaves_the_others_in_turn(served):
    ann = served.phone()
    game = ann.start("Ann")
    for spot, action in (("1", "cross"), ("2", "cross"), ("1", "mend-out"), ("2", "cross")):
        seat = ann.tap(game, 1, f"penalties:{spot}", action).json()["seats"][0]
    assert seat["crosses"] == ["penalties:1", "penalties:2"]


def test_guests_can_mend_nothing(served):
    ann, bo = served.phone(), served.phone()
    path = f"games/{ann.start('Only Ann')['id']}"
    asked = bo.change(f"{path}/claim", seat=1).json()["seats"][0]
    claim = ann.get(f"/api/{path}").json()["seats"][0]["claim"]
    assert (asked["is_asked_for"], asked["claim"], "states" in asked) == (True, "", False)
    for route, details in {
        "answer": {"seat": 1, "claim": claim, "allow": True},
        "name": {"seat": 1, "name": "Bo"},
        "date": {"date": "2026-01-01"},
        "again": {},
    }.items():
        assert bo.change(f"{path}/{route}", **details).status_code == 403
    assert bo.change("names", old="only ann", new="Bo").json() == {"changed": 0, "left": 1}


def test_two_names_at_one_table_are_not_merged(served):
    ann = served.phone()
    for players in (("Jan", "Jana"), ("Jana",)):
        ann.start(*players)
    assert ann.change("names", old="jana", new="Jan").json() == {"changed": 1, "left": 1}


def test_a_phone_at_a_discarded_game_does_not_miss_the_next(served):
    ann = served.phone()
    first = f"games/{ann.start('Ann')['id']}"
    ann.change(f"{first}/end", ended=True)
    second = f"games/{ann.change(f'{first}/again').json()['id']}"
    seen = ann.change(f"{second}/discard", discarded=True).json()
    third = ann.change(f"{first}/again").json()
    now = ann.get(f"/api/{second}").json()
    assert (now["version"] > seen["version"], now["next"]) == (True, third["id"])


def test_two_taps_on_play_again_start_one_game_that_outlasts_a_restart(served):
    ann, bo = served.phone(), served.phone()
    path = f"games/{ann.start('Ann', edition='steps')['id']}"
    bo.change(f"{path}/players", name="Bo")
    assert bo.change(f"{path}/again").status_code == 409
    ann.change(f"{path}/end", ended=True)
    first = bo.change(f"{path}/again").json()
    served.kill()
    served.start()
    second = ann.change(f"{path}/again").json()
    assert (first["key"], first["is_host"], second["round"]) == (second["key"], False, 2)
    assert [seat["mine"] for seat in second["seats"]] == [True, False]
    assert [seat["edition"] for seat in second["seats"]] == ["steps-b", "steps-c"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE sheets SET crosses = '[[\"red\", 2'",
        "UPDATE sheets SET crosses = '[[\"pink\", 2, false]]'",
        "UPDATE games SET date = 'soon'",
        "DROP TABLE secrets",
        None,
    ],
)
def test_a_damaged_file_is_refused_and_left_as_it_is(damage):
    file = Path(shutil.copy(ROOT / "tests/released/0.1.0/games.sqlite3", "."))
    if damage:
        with closing(sqlite3.connect(file)) as games, games:
            games.execute(damage)
    else:
        file.write_bytes(file.read_bytes()[:-5000] + b"\xff" * 5000)
    before = file.read_bytes()
    result = run("serve --data . --port 0")
    assert (result.exit_code, "It was left as it is" in result.stderr) == (2, True)
    assert file.read_bytes() == before


def test_a_paper_game_can_change_its_edition_if_its_crosses_fit(served):
    host = served.phone()
    sheet = {
        "name": "Ann",
        "edition": "longo",
        "crossed": [f"red:{n}" for n in (2, 3, 4, 5, 6, 12)],
    }
    game = host.change("paper/keep", rules="official", sheets=[sheet]).json()
    path = f"games/{game['id']}"
    changed = host.change(f"{path}/edition", edition="classic", rules="official").json()
    # The 12 now brings the lock: seven crosses for six.
    assert (game["seats"][0]["total"], changed["seats"][0]["total"]) == (21, 28)
    host.change(f"{path}/edition", edition="longo", rules="official")
    host.change(f"{path}/moves", seat=1, action="mend-in", spot="red:14")
    refused = host.change(f"{path}/edition", edition="classic", rules="official")
    assert (refused.status_code, refused.json()["code"]) == (409, "box_missing")
