"""Pasted class lists and tallies go through the reader of files."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests import paper
from tests.effort import thorough
from tests.web.pages import look, press

TWO_CLASSES = "Name\tClass\nAnn Lee\t4a\nBo Fox\t4b\nCy Wu\t4a"
SUMS = "2,3,4,5,6,7,8,9,10,11,12"
FOXES, OWLS = "Foxes,1,2,4,3,6,7,4,4,2,2,1", "Owls,0,3,2,5,4,5,7,3,4,1,2"  # 36 rolls each
TWO_TALLIES = f"class,group,{SUMS}\n4a,{FOXES}\n4b,{OWLS}"


def read(served, text, kind="names", lang="en", **more):
    form = {"kind": kind, "text": text} | more
    return served.phone().post("/api/read", params={"lang": lang}, json=form).json()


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
def test_a_plain_list_is_read(served, text, expected):
    assert names(read(served, text)) == expected


def test_a_table_is_no_level(served):
    assert read(served, "Name\tTable\tLevel\nAnn\t1\t3\nBo\t2\t")["pupils"] == [
        {"name": "Ann", "level": 3, "table": "1", "game": None},
        {"name": "Bo", "level": None, "table": "2", "game": None},
    ]


def test_a_changed_role_is_shown_before_it_is_accepted(served):
    text, answers = "Ann\t1\nBo\t2", [{"columns": "player=column A,table=column B"}]
    assert roles(read(served, text)["question"]) == ["player", "level"]
    assert roles(read(served, text, answers=answers)["question"]) == ["player", "table"]
    pupils = read(served, text, answers=answers, accept=True)["pupils"]
    assert [(one["table"], one["level"]) for one in pupils] == [("1", None), ("2", None)]


def test_a_later_answer_holds(served):
    answers = [{"ignore": "column B"}, {"columns": "first=column A,last=column B"}]
    assert names(read(served, "A\tLee\nB\tFox", answers=answers, accept=True)) == ["A Lee", "B Fox"]


def test_a_reading_that_gives_nothing_can_still_be_changed(served):
    question = read(served, "Ann\t1\nBo\t2", answers=[{"ignore": "column A"}])["question"]
    assert (question["result"], roles(question)) == (None, ["", ""])
    assert question["causes"][0].startswith("No name was found.")


def test_two_classes_are_a_question(served):
    question = read(served, TWO_CLASSES)["question"]
    assert names(question["result"]) == ["Ann Lee", "Bo Fox", "Cy Wu"]
    others = question["other_readings"]
    assert [(one["class"], names(one["result"])) for one in others] == [
        ("4a", ["Ann Lee", "Cy Wu"]),
        ("4b", ["Bo Fox"]),
    ]
    assert names(read(served, TWO_CLASSES, answers=[others[1]["answer"]], accept=True)) == [
        "Bo Fox"
    ]


def test_tallies_of_two_classes_are_printed_only_once_accepted(served):
    question = read(served, TWO_TALLIES, "tallies")["question"]
    assert question["result"]["groups"] == [
        {"name": "Foxes", "rolls": 36},
        {"name": "Owls", "rolls": 36},
    ]
    form = {"what": "tallies", "part": "pdf", "tallies": TWO_TALLIES}
    assert served.phone().post("/api/print", json=form).json()["code"] == "second_class"
    form |= {"answers": [{"ignore": "line 2"}], "accept": True}
    notes = served.phone().post("/api/print", json=form).headers["x-notes"]
    assert unquote(notes) == "Groups, with their rolls: Owls (36)."


def test_the_tables_of_a_list_seat_a_class_pack(served):
    form = {"what": "class-pack", "part": "pdf", "players": ["Ann", "Bo", "Cy", "Di"]}
    pdf = served.phone().post("/api/print", json=form | {"tables": ["Oak", "Elm", "Oak", "Elm"]})
    Path("pack.pdf").write_bytes(pdf.content)
    assert "Elm" in "".join(paper.texts("pack.pdf"))
    pdf = served.phone().post("/api/print?lang=de", json=form | {"tables": ["Oak", "Elm", "Oak"]})
    assert "nicht verwendet. Für Di fehlt der Tisch." in unquote(pdf.headers["x-notes"])


def test_the_reader_speaks_the_visitors_language(served):
    (cause,) = read(served, TWO_TALLIES, "tallies", "de")["question"]["causes"]
    assert cause.endswith("mehrerer Klassen: siehe Spalte A.")
    assert read(served, "Klasse 4a\nAnn\nBo", lang="de")["notes"] == [
        'Weggelassen: Zeile 1 "Klasse 4a".'
    ]
    assert "Anführungszeichen" in read(served, f'x,{SUMS}\n"a\nb', "tallies", "de")["message"]


@pytest.mark.parametrize("slip", [{"kind": "games"}, {"answers": [{"font": "a.ttf"}]}])
def test_only_known_kinds_and_options_are_taken(served, slip):
    assert read(served, "Ann", **slip)["code"] == "bad_request"


@thorough
def test_a_pasted_list_is_shown_changed_and_accepted(phone, served):
    page = phone({"width": 360, "height": 640}, url=f"{served.url}/#/print")
    result = page.locator(".reading .result:visible")

    def show(name):
        page.locator(".reading:visible").evaluate("(grid) => grid.scrollIntoView()")
        look(page, name)

    page.get_by_label("Names").fill("Lee\tAnn\t1\nFox\t<b>Bo</b>\t2")
    expect(result).to_have_text("Names (2): Lee Ann · Fox <b>Bo</b>")
    page.get_by_label("column B").select_option("first")
    expect(page.get_by_label("column A")).to_have_value("last")
    expect(result).to_have_text("Names (2): Ann Lee · <b>Bo</b> Fox")
    expect(page.locator(".preview")).to_have_count(0)
    show("pasted-columns")

    page.get_by_label("Names").fill(TWO_CLASSES)
    expect(result).to_contain_text("Names (3)")
    show("pasted-classes")
    press(page, "Only 4a")
    expect(result).to_have_text("Names (2): Ann Lee · Cy Wu")
    press(page, "Read it this way")
    page.reload()
    expect(page.locator(".preview")).to_have_count(1)
    look(page, "pasted-accepted")
    with page.expect_download() as download:
        press(page, "Download the PDF")
    text = "".join(paper.texts(download.value.path()))
    assert (text.count("Ann Lee"), text.count("Cy Wu"), text.count("Bo Fox")) == (1, 1, 0)

    page.get_by_label("What to print").select_option("tallies")
    page.get_by_label("A line for each group").fill(TWO_TALLIES)
    expect(result).to_contain_text("Foxes (36) · Owls (36)")
    show("pasted-tallies")
    press(page, "Read it this way")
    expect(page.locator(".preview")).to_have_count(1)

    page.goto(f"{served.url}/#/new")
    page.get_by_label("Players on this device").fill("Ann\tLee\nBo\tFox")
    press(page, "Read it this way")
    press(page, "Start the game")
    expect(page.locator(".tab .name")).to_have_text(["Ann Lee", "Bo Fox"])
