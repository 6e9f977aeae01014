"""A file that is not plain is shown, and then accepted, changed or remembered."""

import re
import shlex
from pathlib import Path

import pytest

from qwixx_tools import InputError, read_games
from tests.helpers import questions, read_players, refusal, report, run, totals, write

MINUTES = "Datum,Ann,Bo,Minuten\n6.3.2026,70,62,25\n7.3.2026,55,81,95\n"
GAMES = [{"Ann": 70, "Bo": 62}, {"Ann": 55, "Bo": 81}]


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("qwixx_tools.cli.console.can_ask", lambda: True)


def scored(command):
    games = report(command)["games"]
    return [{sheet["player"]: sheet["total"] for sheet in game["sheets"]} for game in games]


@pytest.mark.parametrize(
    ("name", "text", "games"),
    [
        ("a.txt", "Jan 30\nOlivia 28", [{"Jan": 30, "Olivia": 28}]),
        (
            "a.csv",
            "date,Ann,Bo,Cy\n1.3.26,70,62,50\n2.3.26,55,81,55\n3.3.26,48,47,60\n4.3.26,90,33,65",
            [
                {"Ann": 70, "Bo": 62, "Cy": 50},
                {"Ann": 55, "Bo": 81, "Cy": 55},
                {"Ann": 48, "Bo": 47, "Cy": 60},
                {"Ann": 90, "Bo": 33, "Cy": 65},
            ],
        ),
    ],
)
def test_a_player_is_never_passed_over(name, text, games):
    assert totals(write(name, text)) == games


@pytest.mark.parametrize(
    "text",
    [
        MINUTES,
        "Datum;Ann;Bo;Differenz\n6.3.2026;70;62;8\n7.3.2026;55;81;26\n",
        "Player,Score,Win\nAnn,70,1\nBo,62,0\nAnn,55,0\nBo,81,1\n",
        "Ann,70\nBo,62\nAnn,55\nBo,81\n",
    ],
)
def test_a_refusal_spells_out_its_proposal_first(text):
    result = run(f"score {write('club.csv', text)}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Ann 70, Bo 62" in result.stderr
    options = re.findall("try: (.*)", result.stderr)[0]
    assert scored(f"score club.csv {options}") == scored("score club.csv --accept") == GAMES


def test_every_other_try_line_works_too():
    lines = re.findall("try: (.*)", run(f"score {write('club.csv', MINUTES)}").stderr)
    assert scored(f"score club.csv {lines[1]}")[1] == {"Ann": 55, "Bo": 81, "Minuten": 95}


def test_the_preview_is_data():
    with pytest.raises(InputError) as caught:
        read_games(write("club.csv", MINUTES))
    (table,), left_out, outcome = caught.value.preview
    roles = [(column.text, column.role) for column in table.columns]
    assert roles == [("Datum", "date"), ("Ann", "total"), ("Bo", "total"), ("Minuten", "")]
    assert table.lines[0].cells == ["6.3.2026", "70", "62", "25"]
    assert [part.text for part in left_out] == ["Minuten"]
    assert [dict(game.entries) for game in outcome.groups] == GAMES


@pytest.mark.parametrize(
    ("keys", "winner"),
    [("y", "Bo"), ("1\ny", "Minuten"), ("D=total\ny", "Minuten"), ("c\nignore C\ny", "Ann")],
)
def test_on_a_terminal_the_reading_is_accepted_or_changed(terminal, keys, winner):
    result = run(f"score {write('club.csv', MINUTES)}", f"{keys}\n")
    assert result.exit_code == 0
    assert re.findall(r"(?m)^1\. +(\w+)", result.stdout)[-1] == winner
    assert not Path("club.csv.qwixx.toml").exists()


@pytest.mark.parametrize("keys", ["n\n", "\n", ""])
def test_nothing_but_a_yes_accepts(terminal, keys):
    result = run(f"score {write('club.csv', MINUTES)}", keys)
    assert result.exit_code == 2
    assert "wins" not in result.stdout


def test_a_club_is_asked_once(terminal):
    run(f"score {write('club.csv', MINUTES)}", "r\n")
    write("club.csv", f"{MINUTES}8.3.2026,44,47,30\n")
    assert totals("club.csv") == [*GAMES, {"Ann": 44, "Bo": 47}]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (MINUTES.replace("Minuten", "Cy"), "memo_outdated"),
        (f"{MINUTES}8.3.2026,44,0,30\n", "zero"),
    ],
)
def test_a_remembered_reading_is_asked_about_when_the_file_outgrows_it(text, question):
    assert totals(write("club.csv", MINUTES), accept=True, remember=True) == GAMES
    assert question in questions(totals, write("club.csv", text))


def test_a_remembered_line_that_moves_costs_no_score():
    text = "game,Ann,Bo\n1,70,62\n2,55,81\nBest,70,81\n"
    totals(write("club.csv", text), ignore="line 4", remember=True)
    write("club.csv", text.replace("Best", "3,44,47\nBest"))
    assert totals("club.csv") == [*GAMES, {"Ann": 44, "Bo": 47}]
    write("club.csv", text.replace("Best,70,81", "3,44,47"))
    assert questions(totals, "club.csv") == ["memo_outdated"]


def test_an_option_outranks_what_is_remembered_and_is_remembered_whole():
    totals(write("club.csv", MINUTES), accept=True, remember=True)
    assert totals("club.csv", columns="total:Cy=D", remember=True)[0]["Cy"] == 25
    assert totals("club.csv")[0] == {"Ann": 70, "Bo": 62, "Cy": 25}


@pytest.mark.parametrize(("line", "question"), [("44,0,30", "zero"), ("70,62,25", "game_again")])
def test_one_answer_does_not_cover_the_next_case(line, question):
    text = f"game,Ann,Bo,Cy\n1,70,62,25\n2,55,81,95\n3,{line}\n"
    totals(write("club.csv", text), accept=True, remember=True)
    assert question in questions(totals, write("club.csv", f"{text}4,{line}\n"))


def test_giving_a_column_the_role_that_it_has_changes_nothing():
    assert totals(write("club.csv", MINUTES), columns="total=C", accept=True) == GAMES


def test_notes_under_days_and_above_their_sums():
    text = "March 6\nAnn 70\nBo 62\n\nMarch 13\nAnn 55, Bo 81\nTotal: Ann 125, Bo 143"
    assert totals(write("a.txt", text)) == GAMES


def test_a_word_among_names_is_asked_about():
    assert questions(totals, write("a.txt", "Mum 70\nDad 62\nbedtime 9")) == ["not_a_name"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBo\nCy\nDi\n\nOff sick today\nEd",
        "Mrs Smith\nAnn Lee\nBo Ng\nCy Roy",
        "Name\tStatus\nAnn\tactive\nBo\twithdrawn\nCy\tactive",
        "Ann, Bo\nCy, Di, Ed",
        "Ann, Bo\nCy",
    ],
)
def test_a_line_of_a_class_list_that_is_unlike_the_others(text):
    assert "not_a_pupil" in questions(read_players, write("class.txt", text))


def test_a_class_that_is_asked_for_replaces_the_remembered_one():
    write("a.csv", "Nombre,Apellido 1,Apellido 2,Class\nAna,Gil,Paz,4a\nAna,Gil,Ruiz,4b")
    assert read_players("a.csv", keep="class 4a", remember=True) == ["Ana Gil Paz"]
    assert read_players("a.csv", keep="class 4b") == ["Ana Gil Ruiz"]


def test_a_broken_memo_is_named():
    write("club.csv.qwixx.toml", "ignore = [")
    assert refusal(totals, write("club.csv", MINUTES)).startswith("club.csv.qwixx.toml")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "70,62\n55,81\n",
            "--header none --shape column-a-player --columns total:Ann=A,total:Bo=B",
        ),
        (
            "x,Ann,70,9\nx,Bo,62,9\ny,Ann,55,8\ny,Bo,81,7\n",
            "--header none --columns game=A,player=B,total=C",
        ),
        (
            "game,Ann,Bo,,Fees,Paid\n1,70,62,,20,14\n2,55,81,,30,17\n,,,,40,19\n",
            "--range A1:C3",
        ),
    ],
)
def test_options_settle_any_one_table(text, options):
    assert run(f"score {write('club.csv', text)}").exit_code == 2
    assert scored(f"score club.csv {options}") == GAMES


def test_an_option_that_names_nothing_is_refused():
    assert '"Minutes"' in refusal(totals, write("club.csv", MINUTES), ignore="Minuten,Minutes")


@pytest.mark.parametrize("shape", ["column-a-player", "column-a-game", "column-a-sheet"])
def test_a_shape_that_does_not_fit_is_no_crash(shape):
    write("a.csv", "Date,Opponent,My score,Their score\n2026-03-06,Bo,70,62\n2026-03-07,Cy,55,81")
    assert run(shlex.split(f"score a.csv --shape {shape}")).exit_code in (0, 2)


def test_a_range_beside_the_table_is_refused():
    assert "No header" in refusal(totals, write("club.csv", MINUTES), range="F1:H")


def test_explain_gives_every_cell_a_role():
    lines = run(f"validate {write('club.csv', MINUTES)} --accept --explain").stdout.splitlines()
    assert {'  B2 "70": total', '  D3 "95": unused', '  A3 "7.3.2026": date'} <= set(lines)


def test_a_table_of_too_many_sheets_is_refused():
    header = ",".join(["game", *(f"Ann{chr(97 + n // 10)}{chr(97 + n % 10)}" for n in range(99))])
    text = header + "\n" + f"1{',55' * 99}\n" * 2100
    assert "200,000 sheets" in refusal(totals, write("big.csv", text))


@pytest.mark.parametrize(
    ("name", "text", "question"),
    [
        ("a.csv", "Game,Ann,Bo\n1,70,62\n2,55,81\n3,40,51\n,125,143", "like_a_sum"),
        ("a.txt", "Ann 70\nBo 62\n\nAnn 55\nBo 81\n\nAnn 125\nBo 134", "like_a_sum"),
        ("a.txt", "Léa 70\nZoé 62\nRevanche 2\nMax 55\nEva 81", "tiny_totals"),
    ],
)
def test_a_sum_with_a_slip_and_a_numbered_heading_are_asked_about(name, text, question):
    assert question in questions(totals, write(name, text))
