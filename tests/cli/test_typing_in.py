from pathlib import Path

import pytest

from qwixx_tools.cli import console
from tests.helpers import replaced, report, run, totals


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(console, "can_ask", lambda: True)


def typed(lines, options=""):
    return run(f"score {options}", lines.replace("/", "\n") + "\n")


def test_each_total_shows_at_once_and_a_slip_is_retyped(terminal):
    result = typed("Ann 4 3 8 7 2/Bo 26/bo 62//what?/Cy: red 2 3, blue 12/Di 99/undo///season")
    for shown in ("Ann: 70", "Bo: 26", "bo: 62 (was 26)", "Type a name and a total", "Cy: 4"):
        assert shown in result.stderr
    assert (result.exit_code, "Ann wins." in result.stdout) == (0, True)
    assert totals("season.txt") == [{"Ann": 70, "bo": 62, "Cy": 4}]


@pytest.mark.parametrize("name", ["Ronda", "Red", "May", "Total Eclipse", "Mary Ann", "Table", "B"])
def test_any_name_will_do(terminal, name):
    shown = typed(f"{name} 77/{name} 4 3 8 7//{name}: red 5/").stderr
    assert all(f"{name}: {total}" in shown for total in (77, 80, 1))


def test_a_broken_rule_is_said_at_once(terminal):
    result = run("score", "Ann 13 3 8 7\n")
    assert "holds at most twelve crosses" in result.stderr
    assert (result.exit_code, list(Path().iterdir())) == (1, [])


def test_counts_given_twice_are_two_sheets():
    for options in (
        "--counts 4,3,8,7,2 --counts 7,2,3,5",
        "--counts 4,3,8,7 --penalties 2 --counts 7,2,3,5 --penalties 0",
    ):
        (game,) = report(f"score {options}")["games"]
        assert [sheet["total"] for sheet in game["sheets"]] == [70, 52]
    assert run("score --counts 4,3,8,7 --counts 7,2,3,5 --penalties 2").exit_code == 2
    assert run("score --red 2 --red 3").exit_code == 2


def test_a_heading_is_no_player_and_a_no_is_no_file(terminal):
    result = run("score", "Ann 70\nTotal 70\nDi - 5\n2\n\n\nno thanks\n")
    assert ("no player's line" in result.stderr, "  Di: 5" in result.stderr) == (True, True)
    assert ("Total 70" in result.stdout, list(Path().iterdir())) == (False, [])


def test_a_file_of_counts_can_be_added_to(terminal):
    Path("old.txt").write_text("Ann 4 3 8 7 2\nBo 7 2 3 5 0\n")
    typed("Cy 50///old.txt")
    games = report("score old.txt --cells counts")["games"]
    assert [[sheet["total"] for sheet in game["sheets"]] for game in games] == [[70, 52], [50]]


@pytest.mark.parametrize(
    ("lines", "games"),
    [
        ("Ann 70/Bo 62/Game 2/Bo 50/Ann 40", [{"Ann": 70, "Bo": 62}, {"Bo": 50, "Ann": 40}]),
        ("game 1/Ann 70/Bo 62//Bo 50/Ann 40", [{"Ann": 70, "Bo": 62}, {"Bo": 50, "Ann": 40}]),
        ("Ann 70/Bo 62/Ann 40//Bo 50", [{"Ann": 70, "Bo": 62}, {"Ann": 40, "Bo": 50}]),
        ("Ann 70/Bo 62/Ann 40/Bo 50/2", [{"Ann": 40, "Bo": 62}]),
        ("Ann 70/Bo 62/Bo 50/1/Ann 9", [{"Ann": 70, "Bo": 62}, {"Bo": 50, "Ann": 9}]),
        ("Ann 70/Ob 62/Cy 9/undo ob/Bo 62", [{"Ann": 70, "Cy": 9, "Bo": 62}]),
        ("Ann 70/game/Bo 62/undo Bo", [{"Ann": 70}]),
        (
            "Tom 58/Joe 30/oops Tom 52/1/2/Tom B 9/young Joe 7/2",
            [{"Tom": 52, "Joe": 30, "Tom B": 9, "young Joe": 7}],
        ),
        ("Ann 4 3 8 7 2 penalties/Bo 7 2 3 5 no penalties", [{"Ann": 70, "Bo": 52}]),
        ("Ann 15 6 36 10 5/Bo 6 10 10 6 0/", [{"Ann": 62, "Bo": 32}]),
        ("Ann 54/Tom 16//Tom 61///1", [{"Ann": 54, "Tom": 61}]),
        ("Ann 54/Tom 16//Tom 61//2", [{"Ann": 54, "Tom": 16}, {"Tom": 61}]),
        ("Mum 50/Dad 40//Gran 90//1", [{"Mum": 50, "Dad": 40, "Gran": 90}]),
        ("Sue 700/Mum 50/Sue 70/", [{"Sue": 70, "Mum": 50}]),
        (
            "Mum 50/Dad 40//Mum 20/Dad 9/game 1/Dad 60//Mum 51//game 2/Dad 30/",
            [{"Mum": 51, "Dad": 60}, {"Mum": 20, "Dad": 30}],
        ),
        ("Mum 5/Dad 4//Mum 2/Dad 9/game 1/undo Mum/undo Dad/", [{"Mum": 2, "Dad": 9}]),
        ("Mum 50, Dad 40; Lena -3", [{"Mum": 50, "Dad": 40, "Lena": -3}]),
        ("Mum 5/Dad 4//Mum got 7/1/Dda 9/1", [{"Mum": 5, "Dad": 4}, {"Mum": 7, "Dad": 9}]),
        ("Mum 5/Dad 4//undo/Dad 40/", [{"Mum": 5, "Dad": 40}]),
        ("Jan 30/2/Bo 9//Jan 12/Bo 8", [{"Jan": 30, "Bo": 9}, {"Jan": 12, "Bo": 8}]),
        ("Ann −5/Bo –10", [{"Ann": -5, "Bo": -10}]),
        ("Ann - 70/Bo - 5/1/Cy - 5/2", [{"Ann": 70, "Bo": -5, "Cy": 5}]),
    ],
)
@pytest.mark.parametrize("has_book", [False, True])
def test_no_line_replaces_a_score_unasked(terminal, lines, games, has_book):
    if has_book:
        typed(f"{lines}/done", "--save games.txt")
    else:
        typed(f"{lines}/done/yes/")
    assert totals("games.txt") == games


@pytest.mark.parametrize(
    ("line", "answer", "total"),
    [
        ("Tom 6 10 10 6 0", "", 21 + 55 + 55 + 21),
        ("Tom 6 10 10 6 0", "points\n2", 6 + 10 + 10 + 6),
        ("Tom: red 5, yellow 3, green 8, blue 4, penalties 1", "2", 4 - 5),
        ("Tom red 5 yellow 3 green 8 blue 4 penalties 1", "", 15 + 6 + 36 + 10 - 5),
    ],
)
def test_a_line_with_two_readings_is_asked_about(terminal, line, answer, total):
    shown = run("score", f"{line}\n{answer}\n").stderr
    kind = ", from the rows' points" if "points" in answer else ""
    assert ("What are these" in shown, f"  Tom: {total}{kind}\n" in shown) == (True, True)


def test_the_drawing_of_a_typed_game_is_not_lost_to_the_next(terminal):
    run("score --pdf night.pdf", "Ann 70\n")
    first = Path("night.pdf").read_bytes()
    run("score --pdf night.pdf", "Ann 40\n")
    assert replaced()["night.pdf"] == first


def test_a_file_may_have_a_number_in_its_name(terminal):
    typed("Ann 70///Friday 12")
    typed("Bo 62///Friday 12")
    assert totals("Friday 12.txt") == [{"Ann": 70}, {"Bo": 62}]


def test_typed_games_show_their_winners_though_a_report_is_written(terminal):
    shown = run("score -o r.csv", "Ann 70\nBo 62\ngame\nAnn 5\nBo 9\n\n\n").stdout
    assert "Ann wins the evening." in shown
    assert totals("r.csv") == [{"Ann": 70, "Bo": 62}, {"Ann": 5, "Bo": 9}]


def test_one_number_for_each_row_may_be_counts():
    rows = "score --red 5 --yellow 3 --blue 4"
    assert "try: --cells counts" in run(rows).stderr
    assert run(f"{rows} --strict --cells numbers").exit_code == 0
    for options, total in (
        (f"{rows} --cells counts", 15 + 6 + 10),
        ("score --red 15 --blue 28 --penalties 10 --cells points", 15 + 28 - 10),
    ):
        assert report(options)["games"][0]["sheets"][0]["total"] == total
    assert "--counts" in run("score Ann 5 3 8 4").stderr


def test_a_file_is_scored_though_a_stray_number_follows_its_name():
    Path("night.txt").write_text("Ann 70\nBo 52\n")
    result = run("score night.txt 2")
    assert result.exit_code == 2
    assert "Ann wins." in result.stdout


def test_the_prompts_lines_in_a_file_are_never_single_boxes():
    Path("n.txt").write_text("Ann 5 3 8 4 1\nJo 3 6 3 5 4\n")
    result = run("score n.txt")
    assert (result.exit_code, "Ann 62, Jo 28" in result.stderr) == (2, True)


@pytest.mark.parametrize("line", ["Ann 4 3 8 7 2", "Ann: 10 + 6 + 36 + 28 - 10 = 70"])
def test_short_lines_and_saved_games_share_a_file(terminal, line):
    Path("n.txt").write_text(f"{line}\n")
    typed("Cy: red 2 3 6///n.txt")
    with Path("n.txt").open("a") as file:
        file.write(f"\nGame 3\n{line}\nBo 55\n")
    assert totals("n.txt", accept=True) == [{"Ann": 70}, {"Cy": 6}, {"Ann": 70, "Bo": 55}]


@pytest.mark.parametrize("row", ["Purple 2 3 6 8 9", "\nPurple 2 3 6 8 9\nblue: 12 11"])
def test_a_row_under_a_wrong_name_is_no_player(row):
    Path("n.txt").write_text(f"player: Ann\nred: 2 3\n{row}\n")
    assert run("score n.txt").exit_code == 2


def test_ctrl_c_still_offers_to_save(terminal, monkeypatch):
    answers = iter(["Ann 70", None, "kept"])

    def prompt(question):
        if (answer := next(answers)) is None:
            raise KeyboardInterrupt
        return answer

    monkeypatch.setattr(console, "read_line", prompt)
    run("score")
    assert totals("kept.txt") == [{"Ann": 70}]


def test_one_early_end_does_not_make_every_games_counts_boxes():
    sheets = ("red 5, yellow 4, green 7, penalties 4", "red 3, yellow 6, green 5, penalties 0")
    Path("n.txt").write_text("Game 1\nAnn: {0}\nBo: {1}\nGame 2\nAnn: {1}\nBo: {1}".format(*sheets))
    assert "try: --cells counts" in run("score n.txt").stderr


@pytest.mark.parametrize("line", ["Maria 15+10+36+28", "Maria 89", "Maria 5 4 8 7 0"])
def test_the_first_games_date_is_no_title(line):
    Path("n.txt").write_text(f"2027-01-02\n{line}\nJo 66\n\nGame 2\nplayer: Cy\nred: 2 3\n")
    first, _ = report("score n.txt --accept")["games"]
    assert (first["date"], first["sheets"][0]["total"]) == ("2027-01-02", 89)


def test_a_text_report_is_neither_lost_nor_added_to(terminal):
    typed("Mum 50/Dad 60///no", "-o eve.txt")
    assert "is a report" in typed("Mum 50/Dad 60///eve.txt").stderr
    first = Path("eve.txt").read_bytes()
    run("score -o eve.txt", "Mum 51\nDad 61\n\n\n")
    assert replaced()["eve.txt"] == first


def test_undo_shows_what_stands(terminal):
    assert "Game 1 now: Ann 70, Bo 6." in run("score", "Ann 70\nBo 6\nBo 62\n\nundo\n\n\n").stderr


def test_undo_says_when_the_player_is_in_another_game(terminal):
    assert '"Ann" is not in game 2' in run("score", "Ann 70\ngame\nBo 6\nundo Ann\n\n\n").stderr


def test_one_enter_too_many_does_not_cost_the_evening(terminal):
    run("score", "Ann 70\nBo 6\ngame\nAnn 7\nBo 60\n\n\n\n\neve\n")
    assert totals("eve.txt") == [{"Ann": 70, "Bo": 6}, {"Ann": 7, "Bo": 60}]


@pytest.mark.parametrize(
    ("options", "edition"),
    [("", "longo"), ("--counts 4,3,8,7", "longo"), ("--edition classic", "classic")],
)
def test_the_head_of_a_book_holds_for_what_is_typed(terminal, options, edition):
    Path("book.txt").write_text("edition: longo\nrules: casual\n\nAnn 170, Bo 162\n")
    typed("Ann 150/Bo 140//", f"--save book.txt {options}")
    _, added = report("score book.txt")["games"]
    assert (added["rules"], added["sheets"][0]["edition"]) == ("casual", edition)


def test_a_book_moves_with_the_template_beside_it():
    Path("club").mkdir()
    Path("club/house.toml").write_text("penalty_points = 10\n")
    Path("club/book.txt").write_text("edition: house\n")
    run("score --counts 4,3,8,7 --penalties 2 --save club/book.txt")
    Path("club").rename("moved")
    assert totals("moved/book.txt") == [{"Sheet 1": 10 + 6 + 36 + 28 - 20}]
