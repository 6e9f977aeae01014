"""What is answered is on the disk, and what is refused is nowhere."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from qwixx_tools.keeper import commands
from qwixx_tools.keeper.commands import Call, Keeper
from qwixx_tools.keeper.store import Store
from tests.helpers import ROOT, refusal, run, write


def crossing(device, game, spot):
    body = {"request": f"cross-{spot}", "game": game["id"], "game_key": game["key"], "seat": 1}
    return Call("cross", json.dumps(body | {"spot": spot, "seen_locks": []}), device.visitor, "en")


def on_the_disk():
    """The games of a copy of the files, as a crash would leave them."""
    for suffix in ("", "-wal"):
        shutil.copy(f"games.sqlite3{suffix}", f"copy.sqlite3{suffix}")
    with closing(Store(Path("copy.sqlite3"))) as copy:
        return copy.games


def test_commits_wait_for_the_drive(store):
    settings = [
        store._db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
    ]
    assert settings == [(2,), (1,)]


def test_changes_share_a_commit_and_are_told_only_after_it(store, device):
    ann, statements, told = device(), [], []
    game = ann.start("Ann")
    store._db.set_trace_callback(statements.append)
    keeper = Keeper(store, lambda game: told.append(on_the_disk()[game.id] == game))
    spots = ("red:5", "red:3", "red:5", "blue:9")
    answers = keeper.answer_together([crossing(ann, game, spot) for spot in spots])
    assert (statements.count("COMMIT"), told) == (1, [True])
    assert answers[1].code == "barred"
    assert answers[2] == answers[0]  # the same request again
    assert answers[3]["seats"][0]["crosses"] == ["red:5", "blue:9"]


def test_a_failed_commit_leaves_memory_and_file_as_they_were(store, device):
    ann = device()
    game = ann.start("Ann")
    ann.change("end", game, ended=True)
    again = json.dumps({"request": "play-again", "game": game["id"], "game_key": game["key"]})
    calls = [crossing(ann, game, "red:5"), Call("again", again, ann.visitor, "en")]
    before, view = dict(store.games), ann.view(game)

    def no_commit(action, statement, *_):
        is_commit = (action, statement) == (sqlite3.SQLITE_TRANSACTION, "COMMIT")
        return sqlite3.SQLITE_DENY if is_commit else sqlite3.SQLITE_OK

    store._db.set_authorizer(no_commit)
    refused = ann.keeper.answer_together(calls)
    assert [(one.code, one.is_temporary) for one in refused] == [("not_saved", True)] * 2
    assert store.games == before == on_the_disk()
    assert ann.view(game) == view

    store._db.set_authorizer(None)
    crossed, following = ann.keeper.answer_together(calls)
    assert (crossed["seats"][0]["crosses"], following["id"]) == (["red:5"], 2)
    assert store.games == on_the_disk()


def test_a_bug_in_one_command_costs_no_other(device, monkeypatch, caplog):
    ann = device()
    game = ann.start("Ann")

    def broken(game, seat: int, spot: str, seen_locks: list[str]):
        return 1 / 0

    monkeypatch.setitem(commands.COMMANDS, "broken", commands.Command("change", broken))
    call = crossing(ann, game, "red:5")
    failed, _ = ann.keeper.answer_together([call._replace(name="broken"), call])
    assert (failed.code, ann.crossed(game, 1)) == ("failed", ["red:5"])
    assert "ZeroDivisionError" in caplog.text


def test_a_newer_or_foreign_file_is_left_alone():
    with closing(sqlite3.connect("new.sqlite3")) as new:
        new.execute("PRAGMA user_version = 99")
    assert "newer" in refusal(Store, Path("new.sqlite3"))
    assert "not a database" in refusal(Store, Path(write("notes.sqlite3", "my notes " * 50)))
    assert Path("notes.sqlite3").read_text() == "my notes " * 50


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
