import pytest

from qwixx_tools import InputError
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.league.seating import Seat
from qwixx_tools.reading.class_lists import read_list
from qwixx_tools.reading.sources import Content
from tests.helpers import options_of, read_players, refusal, write
from tests.reading.test_tables import xlsx

CLASS = ["Ann Lee", "Zoë Ng"]


def names(path):
    return read_players(path)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "Ann Lee\nZoë Ng"),
        ("a.txt", "\r\n Ann  Lee \r\n\r\nZoe\u0308 Ng\r\n"),
        ("a.txt", "# class 4b\n1. Ann Lee\n2. Zoë Ng"),
        ("a.txt", "Names:\n- Ann Lee\n- Zoë Ng"),
        ("a.txt", "Name\n-------\nAnn Lee\nZoë Ng\n======="),
        ("a.txt", "1\tAnn Lee\n2\tZoë Ng"),
        ("a.txt", "Ann Lee, Zoë Ng"),
        ("a.csv", "Ann Lee\nZoë Ng"),
        ("a.csv", "name\nAnn Lee\nZoë Ng"),
        ("a.csv", "Class 4b;;\n;;\nNo;Name;Email\n1;Ann Lee;a@b.example\n2;Zoë Ng;\n;;"),
        ("a.csv", "Last name,First name,Grade\nLee,Ann,4\nNg,Zoë,4"),
        ("a.csv", "Name;Vorname\nLee;Ann\nNg;Zoë"),
        ("a.txt", "Class 4b\n\n1.Ann Lee\n2 Zoë Ng"),
        ("a.txt", "Math club:\nAnn Lee,\nZoë Ng"),
        ("a.csv", "ID,Student First Name,Student's last name\n1,Ann,Lee\n2,Zoë,Ng"),
        ("a.csv", "Name of pupil,Class\nAnn Lee,4b\nZoë Ng,4b"),
        ("a.csv", "Student,Name\n1001,Ann Lee\n1002,Zoë Ng"),
        ("a.csv", "Name:,Class 4b\n\nFirst name,Last name\nAnn,Lee\nZoë,Ng"),
        ("a.csv", "First name,Last name\nAnn,Lee\nZoë,Ng\n,\n,Total: 2"),
        ("a.csv", "1,Ann Lee\n2,Zoë Ng"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_class_lists(file, text, encoding):
    assert names(write(file, text.encode(encoding))) == CLASS


def test_a_workbook():
    assert names(xlsx([["4b"], [], ["No", "Student"], [1, "Ann Lee"], [2, "Zoë Ng"]])) == CLASS


def test_a_comma_in_a_plain_list_is_part_of_the_name():
    assert names(write("a.txt", "Lee, Ann\nNg, Zoë")) == ["Lee, Ann", "Ng, Zoë"]


def test_names_may_run_on_over_several_lines():
    assert names(write("a.txt", "Ann, Bo, Cy,\nDi, Ed")) == ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_refusals():
    assert 'Write "name" above' in refusal(names, write("a.csv", "Ann,Lee\nZoë,Ng"))
    assert "no name" in refusal(names, write("a.csv", "name\n\n"))


@pytest.mark.parametrize(
    "text",
    ["Boys,Girls\nBo,Ann\nCy,Di\nEd,", "Table 1,Table 2\nBo,Di\nCy,Ed\nAnn,"],
)
def test_lists_side_by_side_are_asked_about(text):
    with pytest.raises(InputError) as refused:
        names(write("a.csv", text))
    assert refused.value.preview.outcome
    assert sorted(read_players("a.csv", columns="player=A,player=B", header=1)) == [
        "Ann",
        "Bo",
        "Cy",
        "Di",
        "Ed",
    ]


def test_a_numbered_namesake_is_no_count():
    names = ["Ann", "Bo", "Cy", "Di", "Lena (1)", "Lena (2)"]
    assert read_players(write("a.txt", "\n".join(names))) == names


def test_a_long_name_is_no_title():
    names = ["María del Carmen García de la Torre", "Ann Lee", "Bo Ng", "Jan van der Berg de Vries"]
    assert read_players(write("class.txt", "\n".join(names))) == names


def asked(path):
    with pytest.raises(InputError) as refused:
        names(path)
    return refused.value.found


def test_first_and_last_names_without_a_header_are_shown():
    write("a.txt", "Ann\tLee\nZoë\tNg")
    assert asked("a.txt").code == "which_names"
    assert read_players("a.txt", accept=True) == CLASS


def test_two_classes_are_a_question():
    write("a.csv", "Name,Class\nAnn,4a\nBo,4b\nCy,4a")
    tries = [remedy.options for remedy in asked("a.csv").remedies]
    assert [read_players("a.csv", **options) for options in tries] == [
        ["Ann", "Bo", "Cy"],
        ["Ann", "Cy"],
        ["Bo"],
    ]
    assert asked(write("a.txt", "Class 4a\nAnn\nCy\n\nClass 4b\nBo")).code == "not_a_pupil"
    assert asked(xlsx([["Name"], ["Ann"]], [["Name"], ["Bo"]])).code == "second_list"


def test_tables_are_not_levels():
    write("a.csv", "name,table\nAnn,1\nBo,2")
    options = options_of()
    listed = read_list(Content.of(input_at("a.csv"), options), options)
    assert listed == [Seat("Ann", table="1"), Seat("Bo", table="2")]


def test_groups_may_be_tables():
    write("c.csv", "Name,Group\nAnn,1\nBo,1\nCy,2\nDi,2")
    assert asked("c.csv").remedies[1].options == {"columns": "table=Group"}


@pytest.mark.parametrize("title", ["Autumn Cup players", "Qwixx night", "Herbstturnier 2026"])
def test_an_events_title_is_no_player(title):
    assert names(write("p.txt", f"{title}\nAnn\nBo\nCy\n")) == ["Ann", "Bo", "Cy"]


def test_an_empty_line_makes_no_heading_of_a_full_one():
    write("class.csv", "name,level\nAnn Lee,1\n,\nBo Li,2\nCy Young,3\nDi Ross,2\n")
    assert read_players("class.csv") == ["Ann Lee", "Bo Li", "Cy Young", "Di Ross"]


@pytest.mark.parametrize("emoji", ["🦄", "⚽", "⭐", "❤️", "👩‍🚀"])
def test_an_emoji_is_a_pupil_and_a_line_of_dashes_is_none(emoji):
    lines = ["Ann", "-----", emoji, "———", "Bo", "─────", "➖➖➖", "Cy"]
    assert read_players(write("a.txt", "\n".join(lines))) == ["Ann", emoji, "Bo", "Cy"]
