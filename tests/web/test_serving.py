"""What only a real server can show: restarts, waiting phones and files over HTTP."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.helpers import run


def test_a_tap_survives_a_kill_and_is_not_made_twice(served):
    ann = served.phone()
    game = ann.start("Ann")
    ann.tap(game, 1, "red:2")
    ann.tap(game, 1, "red:3", request="cross-once")
    ann.tap(game, 1, "red:3", "take-back")
    ann.tap(game, 1, "penalties:1")
    served.kill()
    served.start()
    assert ann.tap(game, 1, "red:3", request="cross-once")["id"] == game["id"]
    assert ann.crossed(game, 1) == ["red:2", "penalties:1"]


def test_taps_at_once_each_get_their_own_answer(served):
    phones = [served.phone() for _ in range(8)]
    games = [phone.start("Ann") for phone in phones]

    def play(phone, game):
        return [phone.tap(game, 1, f"red:{number}") for number in range(2, 8)][-1]

    with ThreadPoolExecutor(8) as pool:
        last = list(pool.map(play, phones, games))
    assert [(view["id"], view["seats"][0]["total"]) for view in last] == [
        (game["id"], 21) for game in games
    ]


def test_a_watcher_hears_of_a_change(served):
    ann = served.phone()
    game = ann.start("Ann")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(
            served.phone().get, f"/api/watch/{game['id']}?after={game['version']}"
        )
        ann.tap(game, 1, "blue:12")
        assert waiting.result(timeout=10).json()["seats"][0]["total"] == 1


def test_the_hosts_link_makes_a_host_of_every_game(served):
    game, laptop = served.phone().start("Ann"), served.phone()
    assert laptop.change("end", game, ended=True)["code"] == "host_only"
    laptop.get(served.host_link)
    assert laptop.change("end", game, ended=True)["ended"]


def test_two_taps_on_play_again_start_one_game_that_outlasts_a_restart(served):
    ann, bo = served.phone(), served.phone()
    game = ann.start("Ann", edition="steps")
    bo.change("join", game, name="Bo")
    assert bo.change("again", game)["code"] == "not_ended"
    ann.change("end", game, ended=True)
    first = bo.change("again", game)
    served.kill()
    served.start()
    second = ann.change("again", game)
    assert (first["key"], first["is_host"], second["round"]) == (second["key"], False, 2)
    assert [seat["mine"] for seat in second["seats"]] == [True, False]
    assert [seat["edition"] for seat in second["seats"]] == ["steps-b", "steps-c"]


def test_a_file_comes_with_its_name_and_notes(served):
    pdf = served.phone().ask("print", what="sheets", players=["美咲"])
    assert (pdf.name, pdf.content[:4]) == ("qwixx-sheets-classic.pdf", b"%PDF")
    assert pdf.details["files"] == [{"name": pdf.name, "part": "main", "pages": 1}]
    assert "美咲" in pdf.details["notes"][0]


def test_a_port_in_use_and_a_folder_in_use(served):
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        result = run(f"serve --data mine --port {taken.getsockname()[1]}")
    assert (result.exit_code, "is in use. Choose another with --port" in result.stderr) == (2, True)
    assert "is using it" in run(["serve", "--port", "0", "--data", str(served.data)]).stderr


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'as ".[web]"' in run("serve").stderr
