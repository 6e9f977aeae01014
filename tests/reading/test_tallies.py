from itertools import accumulate

import openpyxl
import pytest

from qwixx_tools import InputError
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.tallies import read_tallies
from tests.helpers import options_of, questions, refusal, write

SUMS = range(2, 13)
FOXES, OWLS = [1, 2, 4, 3, 6, 7, 4, 4, 2, 2, 1], [0, 3, 2, 5, 4, 5, 7, 3, 4, 1, 2]
BOTH = [a + b for a, b in zip(FOXES, OWLS, strict=True)]
TABLE = [["group", *SUMS], ["Foxes", *FOXES], ["Owls", *OWLS]]


def text(lines, separator=","):
    return "".join(separator.join(map(str, line)) + "\n" for line in lines)


def read(content, name="rolls.csv", **options):
    notes = []
    file = write(name, content) if content is not None else name
    given = options_of(notes.append, **options)
    tallies = read_tallies(Content.of(input_at(file), given), SUMS, given)
    return {group: [*counts.values()] for group, counts in tallies.items()}, [
        n.code for n in notes if n.code != "groups_read"
    ]


@pytest.mark.parametrize(
    "content",
    [
        text(TABLE),
        text(TABLE, ";"),
        text(TABLE, "\t").encode("utf-16"),
        text(TABLE, " "),
        text(zip(*TABLE, strict=True)),
        text(TABLE[:1]) + text(TABLE[1:2], "\t") + text(TABLE[2:], " "),
        text([["Period 3", *(f"How many {n}s?" for n in SUMS)], *TABLE[1:]]),
        text(line[::-1] for line in TABLE),
        text([["Team", *(f"Sum {n}" for n in SUMS)], *TABLE[1:]]),
        text([["", *SUMS, "Total"], *([*line, 36] for line in TABLE[1:])]),
        text([["group", 1, *SUMS], *([name, 0, *counts] for name, *counts in TABLE[1:])]),
        text([*TABLE[:2], [], ["Owls", "", *OWLS[1:]]]),
        text([*TABLE[:2], ["Owls", "-", "III", *OWLS[2:]]]),
    ],
)
def test_the_same_table_however_it_is_kept(content):
    assert read(content) == ({"Foxes": FOXES, "Owls": OWLS}, [])


def test_a_header_that_is_given_must_name_every_sum():
    assert "No line names all the sums" in refusal(read, text(TABLE), header="2")


@pytest.mark.parametrize("label", ["Total", "Whole class", ""])
def test_a_line_that_adds_up_the_groups_is_left_out(label):
    assert read(text([*TABLE, [label, *BOTH]])) == ({"Foxes": FOXES, "Owls": OWLS}, ["passed_over"])


@pytest.mark.parametrize(
    "line",
    [
        ["Total", *BOTH[:-1], 9],
        ["Year 6", *BOTH[:-1], 9],
        ["Our guess", *[3] * 11],
        ["Model", *(2 * (6 - abs(n - 7)) for n in SUMS)],
        ["Mean", *(n / 2 for n in BOTH)],
        ["Average", *((n + 1) // 2 for n in BOTH)],
        ["Frequency", *OWLS],
        ["So far", *accumulate(OWLS)],
        ["fx", *(n * count for n, count in zip(SUMS, OWLS, strict=True))],
        ["Last year", 10, 21, 33, 40, 52, 61, 49, 38, 30, 19, 9],
        ["We think", *[3] * 11],
    ],
)
def test_a_line_that_may_be_no_group_is_asked_about(line):
    assert questions(read, text([*TABLE, line])) == ["not_a_group"]
    assert read(None, accept=True) == ({"Foxes": FOXES, "Owls": OWLS}, ["passed_over"])


def test_a_workbook_with_a_title_and_another_worksheet():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Rolls")
    for line in (["Period 3"], [], *TABLE):
        sheet.append(line)
    book.save("rolls.xlsx")
    assert read(None, "rolls.xlsx") == ({"Foxes": FOXES, "Owls": OWLS}, ["passed_over"])


def test_a_worksheet_for_each_group_and_one_that_adds_them_up():
    book = openpyxl.Workbook()
    for name, counts in (("Foxes", FOXES), ("Owls", OWLS), ("Both", BOTH)):
        sheet = book.create_sheet(name)
        for line in (["Sum", "Count"], *zip(SUMS, counts, strict=True)):
            sheet.append(line)
    book.save("rolls.xlsx")
    assert "second_class" in questions(read, None, "rolls.xlsx")
    assert read(None, "rolls.xlsx", accept=True)[0] == {"Foxes": FOXES, "Owls": OWLS}
    assert list(read(None, "rolls.xlsx", ignore="Foxes,Both")[0].values()) == [OWLS]


def test_teams_may_have_any_name_and_a_subtotal():
    lines = [TABLE[0], ["Total Legends", *FOXES], ["The Predictors", *OWLS], ["Front", *BOTH]]
    tallies, _ = read(text([*lines, ["Mean Girls", *FOXES[::-1]]]), accept=True)
    assert list(tallies) == ["Total Legends", "The Predictors", "Mean Girls"]


def test_twelve_numbered_groups_are_not_the_sums():
    lines = [["", *SUMS], *([n, n, *FOXES[1:]] for n in range(1, 13))]
    for form in (lines, zip(*lines, strict=True)):
        assert read(text(form))[0] == {str(n): [n, *FOXES[1:]] for n in range(1, 13)}


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ([["group", *SUMS, "total"], ["Foxes", *FOXES, 35]], "wrong_rolls"),
        ([*TABLE, ["Bats", 11, *FOXES[1:]]], "odd_rolls"),
        ([*TABLE[:2], ["Owls", *OWLS[:5], 40, *OWLS[6:]]], "unlike_dice"),
    ],
)
def test_a_likely_slip_gets_a_note(lines, note):
    assert note in read(text(lines))[1]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (TABLE[1:], "No line names all the sums"),
        (TABLE[:1], "No group's counts"),
        ([*TABLE, ["Bats", *FOXES[1:]]], "rolls.csv:4: This line has fewer than 11"),
        ([*TABLE, ["Bats", *FOXES, 3]], "whether column M"),
        ([*TABLE, ["Bats", "two", *FOXES[1:]]], 'Cell B4: "two" is not a count'),
        ([*TABLE[:2], ["Whole class", *BOTH]], '"Whole class" may be worked out'),
        ([*TABLE, ["Bats", -1, *FOXES[1:]]], "not a count"),
        ([*TABLE, ["Bats", "#REF!", *FOXES[1:]]], "shows an error"),
        ([["group", 1, *SUMS], ["Foxes", 2, *FOXES]], "cannot make 1"),
    ],
)
def test_refusals(lines, words):
    with pytest.raises(InputError) as caught:
        read(text(lines))
    assert words in str(caught.value)


def test_the_options_of_other_tables():
    content = text([*TABLE, ["Best Guess", *FOXES[::-1]]])
    assert list(read(content, ignore=("Owls",), keep=("line 4",))[0]) == ["Foxes", "Best Guess"]
    assert read(content, accept=True)[0] == {"Foxes": FOXES, "Owls": OWLS}


@pytest.mark.parametrize("names", [("Foxes", "Owls"), ("Group 1", "Group 2")])
def test_a_copy_of_the_pupils_table_under_each_groups_name(names):
    lines, groups = [], dict(zip(names, (FOXES, OWLS), strict=True))
    for name, counts in groups.items():
        lines += [[name], ["Sum", *SUMS], ["Prediction", *[3] * 11], ["Count", *counts], []]
    assert read(text(lines), accept=True)[0] == groups


def test_a_recount_is_not_pooled_in_silence():
    assert questions(read, text([*TABLE, ["Foxes", 2, 1, *FOXES[2:]]])) == ["group_twice"]


def test_an_answer_about_one_line_does_not_cover_its_namesake():
    content = text([*TABLE, ["Foxes", 2, 1, *FOXES[2:]], ["Foxes", *OWLS]])
    assert questions(read, content, keep="line 4") == ["not_a_group"]


def test_two_classes_in_one_table_are_a_question():
    lines = [["class", *TABLE[0]], ["7a", *TABLE[1]], ["7b", *TABLE[2]]]
    assert questions(read, text(lines)) == ["several_classes"]
    assert read(None, keep="class 7a")[0] == {"Foxes": FOXES}
