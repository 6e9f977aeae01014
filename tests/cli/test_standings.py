import pytest

from tests.helpers import report, run, write


def season():
    write("club/march/a.txt", "player: Ann\ntotal: 70\nplayer: Bo\ntotal: 50")
    write("club/b.csv", "game,player,total\n1,ann ,61\n1,Bo,61\n2,Anne,10\n2,Bo,20")
    write("club/bad.txt", "game: Late\nplayer: Ann\nred: 12\nplayer: Bo")
    write("club/~$b.csv", b"\0")


def test_a_folder_is_a_season():
    season()
    result = run("standings club club/b.csv")
    assert result.exit_code == 1
    assert [line.split() for line in result.stdout.splitlines()[2:5]] == [
        ["1.", "Ann", "2", "2", "65.5", "70", "-"],
        ["2.", "Bo", "3", "2", "43.7", "61", "-"],
        ["3.", "Anne", "1", "0", "10.0", "10", "-"],
    ]
    assert "Left out: Late." in result.stdout
    assert '"Ann" and "Anne" count as two players' in result.stdout


def test_json_and_csv():
    season()
    data = report("standings club")
    assert data["editions"][0]["players"][1] == {
        "total": 131,
        "places": 50,
        "rank": 2,
        "player": "Bo",
        "games": 3,
        "wins": 2,
        "average": 43.67,
        "best": 61,
        "penalties": None,
    }
    assert (data["left_out"][0]["name"], data["similar_names"]) == ("Late", [["Ann", "Anne"]])
    result = run("standings club --format csv")
    assert result.stdout.splitlines()[1] == "classic,official,1,Ann,2,2,65.5,70,"
    assert "Left out: Late." in result.stderr


def test_alike_names_at_one_table_are_two_people():
    assert report("standings -", "game,Jan,Jana\n1,50,61")["similar_names"] == []


@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_game_beside_its_own_report_counts_once(form):
    write("club/a.txt", "Ann 70\nBo 50\n\nAnn 9\nBo 40")
    run(f"score club/a.txt -o club/a.{form}")
    assert report("standings club")["games"] == 2
    assert "passed over 2 games" in run("standings club").stderr
    assert "look like the same game" in run(f"standings club/a.txt club/a.{form}").stdout
    write("club/a.txt", "Ann 70\nBo 50")
    assert report("standings club")["games"] == 2
    result = run("standings club --strict")
    assert (result.exit_code, "may be an old version" in result.stdout) == (1, True)


def test_the_table_may_lie_in_the_seasons_folder():
    write("club/a.txt", "Ann 70\nBo 50")
    for name in ("table.csv", "table.txt") * 2:
        assert run(f"standings club -o club/{name}").exit_code == 0
    assert report("standings club")["games"] == 1
    assert "has no games" in run("standings club/table.csv").stderr


def test_a_warning_on_a_counted_game_is_shown():
    games = "Ann: red none, total 70, penalties 2\nBo: total 60"
    result = run("standings - --strict", games)
    assert result.exit_code == 1
    assert "Counted with a warning: " in result.stdout
    assert "no row is given, so the sheet counts as -10" in result.stdout
    assert [f["code"] for f in report("standings -", games)["warnings"]] == ["wrong-total"]
