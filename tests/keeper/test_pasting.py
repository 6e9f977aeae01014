"""Pasted class lists and tallies go through the reader of files."""

from pathlib import Path

import pytest

from tests import paper

TWO_CLASSES = "Name\tClass\nAnn Lee\t4a\nBo Fox\t4b\nCy Wu\t4a"
SUMS = "2,3,4,5,6,7,8,9,10,11,12"
FOXES, OWLS = "Foxes,1,2,4,3,6,7,4,4,2,2,1", "Owls,0,3,2,5,4,5,7,3,4,1,2"  # 36 rolls each
TWO_TALLIES = f"class,group,{SUMS}\n4a,{FOXES}\n4b,{OWLS}"


def read(device, text, kind="names", lang="en", **more):
    form = {"kind": kind, "text": text} | more
    return device(language=lang).ask("read", **form)


def names(reading):
    return [pupil["name"] for pupil in reading["pupils"]]


def roles(question):
    return [column["role"] for column in question["tables"][0]["columns"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("Ann, Bo 2; Child,\n", ["Ann", "Bo 2", "Child"]),
        ("Lee, Ann\nFox, Bo", ["Lee, Ann", "Fox, Bo"]),
        ("First name\tLast name\nAnn\tLee\nBo\tFox", ["Ann Lee", "Bo Fox"]),
        (" ,\n", []),
    ],
)
def test_a_plain_list_is_read(device, text, expected):
    assert names(read(device, text)) == expected


def test_a_table_is_no_level(device):
    assert read(device, "Name\tTable\tLevel\nAnn\t1\t3\nBo\t2\t")["pupils"] == [
        {"name": "Ann", "level": 3, "table": "1"},
        {"name": "Bo", "level": None, "table": "2"},
    ]


def test_a_changed_role_is_shown_before_it_is_accepted(device):
    text, answers = "Ann\t1\nBo\t2", [{"columns": "player=column A,table=column B"}]
    assert roles(read(device, text)["question"]) == ["player", "level"]
    assert roles(read(device, text, answers=answers)["question"]) == ["player", "table"]
    pupils = read(device, text, answers=answers, accept=True)["pupils"]
    assert [(one["table"], one["level"]) for one in pupils] == [("1", None), ("2", None)]


def test_a_later_answer_holds(device):
    answers = [{"ignore": "column B"}, {"columns": "first=column A,last=column B"}]
    assert names(read(device, "A\tLee\nB\tFox", answers=answers, accept=True)) == ["A Lee", "B Fox"]


def test_a_reading_that_gives_nothing_can_still_be_changed(device):
    question = read(device, "Ann\t1\nBo\t2", answers=[{"ignore": "column A"}])["question"]
    assert (question["result"], roles(question)) == (None, ["", ""])
    assert question["causes"][0].startswith("No name was found.")


def test_two_classes_are_a_question(device):
    question = read(device, TWO_CLASSES)["question"]
    assert names(question["result"]) == ["Ann Lee", "Bo Fox", "Cy Wu"]
    others = question["other_readings"]
    assert [(one["class"], names(one["result"])) for one in others] == [
        ("4a", ["Ann Lee", "Cy Wu"]),
        ("4b", ["Bo Fox"]),
    ]
    assert names(read(device, TWO_CLASSES, answers=[others[1]["answer"]], accept=True)) == [
        "Bo Fox"
    ]


def test_tallies_of_two_classes_are_printed_only_once_accepted(device):
    question = read(device, TWO_TALLIES, "tallies")["question"]
    assert question["result"]["groups"] == [
        {"name": "Foxes", "rolls": 36},
        {"name": "Owls", "rolls": 36},
    ]
    form = {"what": "tallies", "tallies": TWO_TALLIES}
    assert device().ask("print", **form)["code"] == "several_classes"
    form |= {"answers": [{"ignore": "line 2"}], "accept": True}
    notes = device().ask("print", **form).details["notes"]
    assert notes == ["Groups, with their rolls: Owls (36)."]


def test_the_tables_of_a_list_seat_a_class_pack(device):
    form = {"what": "class-pack", "players": ["Ann", "Bo", "Cy", "Di"]}
    pdf = device().ask("print", **form | {"tables": ["Oak", "Elm", "Oak", "Elm"]})
    Path("pack.pdf").write_bytes(pdf.content)
    assert "Elm" in "".join(paper.texts("pack.pdf"))
    pdf = device(language="de").ask("print", **form | {"tables": ["Oak", "Elm", "Oak"]})
    assert "nicht verwendet. Für Di fehlt der Tisch." in " ".join(pdf.details["notes"])


def test_the_reader_speaks_the_visitors_language(device):
    (cause,) = read(device, TWO_TALLIES, "tallies", "de")["question"]["causes"]
    assert cause.endswith("mehrere Klassen oder Gruppen: 4a und 4b.")
    assert read(device, "Klasse 4a\nAnn\nBo", lang="de")["notes"] == [
        'Weggelassen: Zeile 1 "Klasse 4a".'
    ]
    assert "Anführungszeichen" in read(device, f'x,{SUMS}\n"a\nb', "tallies", "de")["message"]


@pytest.mark.parametrize("slip", [{"kind": "games"}, {"answers": [{"font": "a.ttf"}]}])
def test_only_known_kinds_and_options_are_taken(device, slip):
    assert read(device, "Ann", **slip)["code"] == "bad_request"
