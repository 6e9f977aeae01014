"""Games from files in History: whole, only once, and out again."""

from contextlib import closing
from pathlib import Path

import pytest

from qwixx_tools import parse_games
from qwixx_tools.desktop.history import store_to_write
from qwixx_tools.keeper.store import Store
from tests.helpers import ROOT, report, run, write

OLD = b"date,Ann,Bo\n2025-03-06,70,62\n2025-03-06,64,48\n2026-03-13,55,81\n"
UNTIDY = """\
game: Friday
date: 2026-03-06
round: 2
event: Cup
table: 3
# sheets missing from this table: 1
player: Ann
red: 2 3 6 8 = 10
green: 11 10 8-6 3 2 lock
total: 50
player: Bo
red: 5 7 6 6 13
# unsure of red 5. Check the paper, and delete this line.
player: Cy
red: 15 points
blue: 4x
player:
total: -3
game:
rules: casual
player: Di
edition: double-a
red: 2 2 5
"""


@pytest.fixture
def host(device):
    return device(is_host=True)


def imported(device, data, name="old.csv", **body):
    return device.change("import", upload=data, name=name, **body)["added"]


def wins(device, **days):
    (league,) = device.ask("history", **days)["leagues"]
    return {line["player"]: line["wins"] for line in league["lines"]}


def test_twice_adds_nothing_whatever_has_changed_since(host):
    assert imported(host, OLD) == 3
    host.change("rename-everywhere", old="Bo", new="Bob")
    host.change("figures", host.ask("game", game=1), seat=1, total=17)
    host.change("discard", host.ask("game", game=2), discarded=True)
    assert imported(host, OLD) == imported(host, OLD, "copy.csv") == 0
    assert imported(host, OLD + b"2026-04-01,90,20\n") == 1
    assert wins(host) == {"Bob": 2, "Ann": 1, "Bo": 0}


def test_two_games_that_are_alike_are_two(host):
    game = b"game:\ndate: 2026-03-06\nplayer: Ann\ntotal: 70\nplayer: Bo\ntotal: 62\n"
    assert [imported(host, game * times, "a.txt") for times in (1, 2, 2)] == [1, 1, 0]


def test_historys_own_download_adds_nothing(host):
    imported(host, OLD)
    game = host.start("Ann", "Bo")
    host.tap(game, 1, "red:5")
    host.change("end", game, ended=True)
    text = host.ask("download-history").content
    without_ids = b"\n".join(line for line in text.splitlines() if not line.startswith(b"id:"))
    assert imported(host, without_ids, "older.txt") == 0
    host.change("rename-everywhere", old="Ann", new="Anna")
    assert imported(host, text, "qwixx-games.txt") == 0


def test_all_that_a_file_says_is_kept(host):
    assert imported(host, UNTIDY.encode(), "a.txt") == 2
    with closing(Store(Path("games.sqlite3"), as_copy=True)) as copy:
        kept = [game.as_played() for game in copy.games.values()]
    for game, original in zip(kept, parse_games(UNTIDY), strict=True):
        for key in ("sheets", "date", "rules", "event", "round", "table", "missing"):
            assert getattr(game, key) == getattr(original, key)
        assert [one.unsure for one in game.sheets] == [one.unsure for one in original.sheets]
    assert host.crossed({"id": 2}, 1) == ["red:2", "red:2+", "red:5"]
    friday, _ = host.ask("shelf", shelf="ended")["games"]
    assert (friday["name"], friday["in_doubt"], friday["left_out"]) == ("Friday", True, True)


def test_a_game_that_was_corrected_in_its_file_takes_its_own_place(host):
    imported(host, OLD)
    corrected = OLD.replace(b"55,81", b"95,81")
    check = host.ask("check-import", corrected, name="old.csv")
    assert (check["added"], check["corrected"], check["known"]) == (1, 1, 2)
    imported(host, corrected)
    assert wins(host) == {"Ann": 3, "Bo": 0}
    host.change("undo-change", time=host.ask("history")["imports"][0]["time"])
    assert wins(host) == {"Ann": 2, "Bo": 1}


def test_a_corrected_date_and_a_deleted_game(host):
    imported(host, OLD)
    changed = OLD.replace(b"03-13", b"03-14").replace(b"2025-03-06,64,48\n", b"")
    check = host.ask("check-import", changed, name="old.csv")
    assert (check["corrected"], check["known"], check["absent"]) == (1, 1, 1)


def test_an_import_is_taken_back_by_its_host_and_can_come_again(host, device):
    imported(host, OLD)
    (past,) = host.ask("history")["imports"]
    assert (past["file"], past["games"], device().ask("history")["imports"]) == ("old.csv", 3, [])
    assert device().change("undo-change", time=past["time"])["code"] == "host_only"
    host.change("undo-change", time=past["time"])
    assert host.ask("history")["leagues"] == []
    assert imported(host, OLD) == 3


def test_a_file_that_is_not_plain_is_shown_and_its_roles_changed(host):
    data = b"Date,Ann,Bo,Minutes\n2026-03-06,70,62,25\n2026-03-13,55,81,30\n"
    question = host.ask("check-import", data, name="a.csv")["question"]
    roles = [column["role"] for column in question["tables"][0]["columns"]]
    assert (roles, question["result"]["players"]) == (["date", "total", "total", ""], ["Ann", "Bo"])
    assert "message" in host.change("import", upload=data, name="a.csv")
    imported(host, data, answers=[{"columns": "total=D"}], accept=True)
    assert list(wins(host)) == ["Bo", "Ann", "Minutes"]


@pytest.mark.parametrize(
    ("data", "code"),
    [(b"date,Ann,Bo\n2099-03-06,70,62\n", "date_ahead"), (b"Dear all", "no_sheet_typed")],
)
def test_what_history_cannot_take(host, data, code):
    assert host.ask("check-import", data, name="a.csv")["code"] == code


def test_the_command_line_imports_and_ranks_history():
    write("old.csv", OLD)
    assert "added 3 games" in run("import old.csv --data club").stdout
    assert "added 0 games. Already in History: 3" in run("import old.csv --data club").stdout
    with store_to_write(Path("club/games.sqlite3")):
        assert report("standings --data club") == report("standings old.csv")
        assert "Use its page" in run("import old.csv --data club").stderr
    assert "Took back 3 games of old.csv" in run("import --undo --data club").stdout
    assert "no finished game" in run("standings --data club").stderr


def test_standings_with_no_file_reads_history_unless_games_are_piped(monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *names: Path("data"))
    run(f"import {write('old.csv', OLD)}")
    assert report("standings")["games"] == 3
    assert report("standings", "Ann 70\nBo 62\n")["games"] == 1


def test_one_unreadable_file_stops_the_whole_import():
    result = run(f"import {write('old.csv', OLD)} missing.csv --data club")
    assert (result.exit_code, Path("club").exists()) == (2, False)


def test_a_released_data_folder_is_ranked_and_left_as_it_is():
    folder = ROOT / "tests/released/0.2.0"
    before = (folder / "evening.sqlite3").read_bytes()
    write("club/games.sqlite3", before)
    assert report("standings --data club --player Bo")["player"]["best"] == 52
    assert Path("club/games.sqlite3").read_bytes() == before
    run(f"import {write('old.csv', OLD)} --data club")
    assert report("standings --data club --player Bo")["player"]["games"] == 4


RUN = "date,Ann,Bo\n2026-03-06,70,62\n2026-03-06,40,81\n2026-03-13,66,50\n2026-03-13,64,51\n"
CUP = "game,table,player,total\n1,1,Ann,70\n1,1,Bo,62\n1,1,Cy,50\n"


@pytest.mark.parametrize("text", [RUN, CUP, "Ann,Bo\n70,62\n40,81\n66,50\n"])
def test_after_two_corrections_history_reads_like_the_file(text):
    for total in ("70", "71", "72"):
        write("a.csv", text.replace("70", total))
        run("import a.csv --data club --accept")
    wanted = report("standings a.csv --player Ann --accept")
    assert report("standings --data club --player Ann") == wanted


def test_a_correction_keeps_a_merge_and_its_undoing(host):
    imported(host, OLD)
    host.change("rename-everywhere", old="Bo", new="Bob")
    imported(host, OLD.replace(b"55,81", b"95,81"))
    assert wins(host) == {"Ann": 3, "Bob": 0}
    host.change("undo-change", time=host.ask("history")["renamings"][0]["time"])
    assert wins(host) == {"Ann": 3, "Bo": 0}


def test_a_download_that_differs_is_pointed_out_and_a_namesake_lacks_nothing(host):
    imported(host, OLD)
    edited = host.ask("download-history").content.replace(b"total: 55", b"total: 99")
    assert host.ask("check-import", edited, name="a.txt")["differing"] == 1
    other = host.ask("check-import", b"date,Cy,Di\n2026-05-01,20,30\n", name="old.csv")
    assert (other["added"], other["absent"]) == (1, 0)


def test_historys_download_adds_to_a_book_only_what_that_lacks(host):
    write("old.csv", OLD)
    run("score old.csv --save family.txt")
    imported(host, OLD + b"2026-04-01,90,20\n")
    write("history.txt", host.ask("download-history").content)
    assert "Added 1 game" in run("score history.txt --save family.txt").stderr


def test_two_files_of_one_name_in_one_call_do_not_correct_each_other():
    for folder, total in (("A", 62), ("B", 40)):
        Path(folder).mkdir()
        write(f"{folder}/scores.csv", f"Date,Ann,Bo\n2026-03-06,70,{total}\n")
    run("import A B --data club")
    assert report("standings --data club")["games"] == 2


def test_an_undated_game_that_may_be_a_correction_is_pointed_out():
    for total in (62, 72):
        write("a.txt", f"Game 1\nAnn 70, Bo {total}, Cy 50\n")
        result = run("import a.txt --data club")
    assert "No longer in this file, and still in History: 1" in result.stdout
