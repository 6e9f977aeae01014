import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from qwixx_tools.keeper.store import Store
from tests import paper
from tests.helpers import refusal, run, totals, write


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
    assert saved[-2:] == [{"Zoë # 1: red 2": 3, "<b>Bo</b>": 0}, {"Cy": 3}]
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
    assert 'pip install ".[web]"' in run("serve").stderr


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
