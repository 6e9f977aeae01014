"""What stands of a sheet that breaks a rule. Every figure is worked out by hand."""

from dataclasses import replace
from random import Random

import pytest

from qwixx_tools import explain, load_edition, score_game, verdict
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.play.game import play_game
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import NO_MARKS, Game, Marks
from tests.effort import how_many
from tests.helpers import EVERYTHING, codes, game, report, run, sheet, table, write

# Tom has 10 in red without his 12, and 15 + 28 + 0 = 43 more.
ARGUMENT = """\
Tom: red 2 4 6 9 12, yellow 3 5 6 8 9, green 12-6, total 64
Ann: red 2-6 12, yellow 4, blue 12-8 2
"""


def test_the_argument_is_settled():
    result = game(ARGUMENT)
    tom, ann = result.sheets
    assert (tom.total, tom.marked_total, ann.total, ann.marked_total) == (53, 58, 57, 57)
    red = tom.rows["red"]
    assert (red.marked, red.void, red.crosses, red.points) == ((2, 4, 6, 9, 12), (12,), 4, 10)
    assert (result.leaders, result.winners) == (["Ann"], [])
    assert verdict(result) == (
        "Tom wrote 64. Red 12 needs five crosses before it, so it and its lock do not count."
        " Tom has 53, and Ann leads with 57."
    )


@pytest.mark.parametrize("command", ["score", "validate"])
def test_the_commands_give_the_verdict(command):
    write("a.txt", ARGUMENT)
    result = run(f"{command} a.txt")
    assert (result.exit_code, "Tom has 53, and Ann leads with 57." in result.stdout) == (1, True)
    (data,) = report(f"{command} a.txt")["games"]
    tom = data["sheets"][0]
    assert (data["leaders"], data["winners"]) == (["Ann"], [])
    assert (tom["total"], tom["marked_total"], tom["rows"]["red"]["void"]) == (53, 58, [12])
    assert tom["findings"][-1]["slip"] == "void-counted"


def test_the_drawing_shows_what_is_void():
    drawn = run(["score", "--red", "2 4 6 9 12 lock"]).stdout
    assert "[9] 10  11 ~12~ ~lock~      4     10" in drawn


@pytest.mark.parametrize(
    ("row", "boxes"),
    [("5 7 5", "[5~]   6   [7]"), ("7 5 5", "~5~~   6   [7]"), ("7 small-5", " 5~    6   [7]")],
)
def test_the_drawing_shows_a_void_second_cross(row, boxes):
    drawn = run(["score", "--edition", "double-a", "--yellow", row]).stdout
    assert boxes in drawn
    assert "does not count (in place of *, a second cross)" in drawn


@pytest.mark.parametrize(
    ("edition", "text", "void", "total", "words"),
    [
        ("classic", "red: 5 7 6", {"red": (6,)}, 3, "rules out red 6"),
        ("classic", "red: 5 5", {"red": (5,)}, 1, "Listing red 5 again"),
        ("classic", "red: 2 13", {"red": (13,)}, 1, "no box for red 13"),
        ("classic", "red: 0 3 4", {"red": (0,)}, 3, "no box for red 0."),
        # Without the 3 there are only four before the 12.
        ("classic", "red: 2 4 3 6 9 12", {"red": (3, 12)}, 10, "Red 12 needs five"),
        # A void cross skips nothing.
        ("classic", "red: 2 3 4 5 12 6", {"red": (12,)}, 15, "Red 12 needs five"),
        ("classic", "red: 2-6 12 7", {"red": (7,)}, 28, "rules out red 7"),
        ("classic", "red: 2 3 lock", {}, 3, "rules out the red lock"),
        ("classic", "rules: casual; red: 2 3 12 lock", {}, 6, "red lock needs five crosses"),
        ("classic", "red: 6x lock", {}, 10, "too few crosses to be locked"),
        ("classic", "rules: casual; red: 5x lock", {}, 10, "too few crosses to be locked"),
        ("classic", "red: 11 points", {}, 10, "only as far as the points table"),
        ("classic", "penalties: 6", {}, -20, "Only four penalties"),
        # 15 + 36 + 45: the shortest row gives up its lock.
        (
            "classic",
            "red: 2-6 12; yellow: 2-7 12; green: 12-6 2",
            {"red": (12,)},
            96,
            "the least is taken off: red 12 and its lock.",
        ),
        (
            "classic",
            "red: 7x lock; yellow: 8x lock; green: 9x lock",
            {},
            96,
            "the last number in red and its lock.",
        ),
        ("classic", "red: 7-12; yellow: 7-12; penalties: 4", {}, 41, "the last penalty"),
        ("longo", "red: 2-7 15 16", {"red": (16,)}, 36, "closes only once"),
        ("double-a", "red: 2 2 2 3", {"red": (2,)}, 6, "Listing red 2 again"),
        ("double-a", "red: 2 small-5", {}, 1, "the one under red 5"),
        ("double-a", "yellow: 5 7 5", {"yellow": (5,)}, 3, "out the second cross on yellow 5."),
        ("double-a", "yellow: 7 5 5", {"yellow": (5, 5)}, 1, "yellow 5 and the second cross on"),
        ("double-b", "red: 4 3", {"red": (3,)}, 1, "rules out red 3"),
        # The bonus cell rested on the void 5, and counted for both rows.
        (
            "big-points",
            "red: 7 5; red-yellow: 5 7",
            {"red": (5,), "red-yellow": (5,)},
            3 + 1,
            "rules out red-yellow 5",
        ),
        ("big-points", "red: 3; red-yellow: 9 3", {"red-yellow": (9,)}, 3 + 1, "red-yellow 9"),
        ("big-points", "red: 1x; red-yellow: 3x", {}, 3 + 1, "part of red-yellow"),
        # Red 6 has no other end, and the lock rested on it.
        ("chains-a", "red: 2-6 12", {"red": (6, 12)}, 10, "rules out red 6. Red 12 needs"),
        # Red 7 is a step, and would add 1.
        ("steps-a", "red: 8 7", {"red": (7,)}, 1, "“Steps” falls from 1 to 0"),
        ("bonus-b", "red: 7 6; blue: 4", {"red": (6,)}, 2, "lost too: “13 extra points”"),
        ("bonus-b", "yellow: 4 3; green: 5; penalties: 2", {"yellow": (3,)}, -8, "cost nothing"),
        ("bonus-a", "red: 4 3", {"red": (3,)}, 1, "which free crosses came of that"),
    ],
)
def test_what_is_void(edition, text, void, total, words):
    result = table(text, edition=edition)
    (one,) = result.sheets
    assert {name: row.void for name, row in one.rows.items() if row.void} == void
    assert (one.total, one.legal) == (total, False)
    assert words in verdict(result)
    for language in ("de", "nl", "fr", "es"):
        assert verdict(result, language).endswith(f"{total}.")


def test_a_cell_of_the_bar_goes_with_its_framed_box():
    result = table("red: 4 3; bar: 1", "penalties: 4", edition="bonus-a")
    assert result.sheets[0].rows["bar"].void == (1,)


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ("red: 2", "P1 has 3, and leads even so."),
        ("red: 2 3", "P1 has 3, and shares the lead with P2."),
        ("red: 2 3 4", "P1 has 3, and P2 leads with 6."),
    ],
)
def test_who_leads(other, words):
    assert verdict(table("red: 2 5 4", other)).endswith(words)


def test_an_impossible_total_is_not_said_to_lead():
    assert verdict(table("red: 2 5 4", "total: 300")).endswith("P1 has 3.")


def test_the_findings_agree_with_the_verdict():
    assert codes(sheet("red: 2 3 12 4 5 6")) == ["early-lock"]
    assert codes(sheet("red: 2-6 15 16", edition="longo")) == ["early-lock", "early-lock"]


@pytest.mark.parametrize("row", ["5 small-7", "none small-7"])
@pytest.mark.parametrize("file", ["b.json", "b.csv"])
def test_a_lone_second_cross_outlasts_a_report(row, file):
    run(f"score {write('a.txt', f'yellow: {row}')} --edition double-a -o {file}")
    assert "second-without-first" in run(f"validate {file}").stdout


def test_a_legal_game_needs_no_verdict():
    assert verdict(table("red: 2 3", "penalties: 4")) == ""


def test_a_row_typed_backward_loses_no_cross():
    result = sheet("green: 2 3 6 7 8 10 11; blue: 3 5 7")
    assert [(f.code, f.row) for f in result.findings] == [
        ("left-to-right", "green"),
        ("left-to-right", "blue"),
    ]
    assert (result.total, result.void, result.rows["green"].locked) == (36 + 6, (), True)
    assert sheet("blue: 3 5").rows["blue"].void == (5,)
    assert sheet("blue: 3 5 4 7").rows["blue"].void == (5, 4, 7)


def test_a_row_that_only_starts_backward_names_the_cross_that_is_out_of_turn():
    # The 9 is the end of a chain, and may come before the 8. The 7 may not come after it.
    result = sheet("red: 9; yellow: 9 8 7 10", edition="chains-b")
    (finding,) = result.findings
    assert (finding.code, finding.values) == ("left-to-right", {"number": 7, "after": 8})
    assert (result.legal, result.rows["yellow"].void, result.total) == (False, (7,), 1 + 6)


@pytest.mark.parametrize("row", ["2 4 6 9 = 15", "2 4 6 9 (15)", "2 4 6 9 -> 15 points", "4x = 15"])
def test_points_beside_a_row_are_checked(row):
    write("a.txt", f"player: Tom\nred {row}\npenalties 4\nplayer: Ann\nred 2 3 (3)")
    for file in ("a.txt", "b.json", "b.csv"):
        (data,) = report(f"score {file}")["games"]
        tom, ann = data["sheets"]
        assert (tom["total"], ann["total"], ann["findings"]) == (-10, 3, [])
        ((code, severity),) = [(f["code"], f["severity"]) for f in tom["findings"]]
        assert (code, severity, data["winners"]) == ("wrong-row-points", "warning", ["Ann"])
        run("score a.txt -o b.json")
        run("score a.txt -o b.csv")


def test_points_beside_a_row_include_its_bonus_crosses():
    assert codes(sheet("red: 3 5 = 6; red-yellow: 3", edition="big-points")) == []


def test_another_edition_is_named_once():
    result = table("red: 2 13 14; green: 16 15", "blue: 14 9; penalties: 4")
    naming = [explain(f) for f in result.all_findings if "Longo" in explain(f)]
    assert len(naming) == 1
    assert '"edition: longo"' in naming[0]
    assert list(sheet("red: 10 6 2 8").findings[0].legal_in) == ["mixed-numbers"]
    assert list(sheet("red: 2 2 5 5").findings[0].legal_in) == ["double-a"]
    for text in ("red: 2 4 6 9 12", "red: 2 17", "green: 3 5 7"):
        assert not any(finding.legal_in for finding in sheet(text).findings)


def is_backward(row, numbers):
    columns = [row.column[number] for number in numbers if number in row.column]
    return len(set(columns)) > 2 and columns == sorted(columns, reverse=True)


def spoiled(played, rules, chance):
    """With crosses that cannot count, whatever else is on the sheet."""
    rows, edition = dict(played.rows), played.edition
    for row in edition.rows.values():
        marks = rows.get(row.name, NO_MARKS)
        in_turn = [n for n in marks.numbers if not row.box(n).any_order]
        reached = max((row.column[n] for n in in_turn), default=0)
        skipped = [b.number for b in row.boxes[:reached] if not b.any_order]
        extra = [99, *(n for n in skipped if n not in marks.numbers)]
        extra += [n for n in marks.numbers if row.box(n).times == 1]
        crosses = sum(row.box(n).worth for n in marks.numbers)
        if row.has_lock and rules is Rules.OFFICIAL and crosses < edition.crosses_to_lock - 3:
            extra += row.last_numbers
        numbers = (*marks.numbers, *chance.sample(extra, chance.randint(0, min(2, len(extra)))))
        if numbers and not is_backward(row, numbers):
            rows[row.name] = marks._replace(numbers=numbers)
    return replace(played, rows=rows)


def scrambled(played, chance):
    """With any crosses at all, anywhere."""
    rows = dict(played.rows)
    for row in played.edition.rows.values():
        if row.has_lock or row.counts_for:
            numbers = list(rows.get(row.name, NO_MARKS).numbers)
            for number in chance.sample(row.numbers, chance.randint(0, 3)):
                if number not in numbers:
                    numbers.insert(chance.randint(0, len(numbers)), number)
            rows[row.name] = Marks(tuple(numbers), row.has_lock and chance.random() < 0.2)
    # A bar that lacks a cell is a cross too few, which no void cross can mend.
    rows.pop("bar", None)
    return replace(played, rows=rows, penalties=chance.randint(0, 5))


def remainder(result):
    """The sheet again, from nothing but its result."""
    rows = {}
    for name in result.sheet.rows:
        row, numbers = result.rows[name], list(reversed(result.rows[name].marked))
        for number in row.void:
            numbers.remove(number)
        if not any(f.case == "backward" and f.row == name for f in result.findings):
            numbers.reverse()
        rows[name] = Marks(tuple(numbers), bool(row.locked))
    return replace(result.sheet, rows=rows, penalties=result.penalties)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("name", [*edition_names(), "shuffled-both-9", EVERYTHING])
def test_a_legal_remainder_always_stands(name, rules):
    edition = load_edition(name)
    chance, spoilt = Random(edition.name + rules), 0
    for _ in range(how_many(2, 15)):
        *_, end = play_game(
            edition, rules, [SkippingStyle(1, 9), SkippingStyle(2, 3, True)], chance
        )
        played = Game(tuple(one.sheet() for one in end.sheets), rules)
        for legal in score_game(played).sheets:
            assert (legal.total, legal.void) == (legal.marked_total, ())
            with_void = scored(spoiled(legal.sheet, rules, chance), rules)
            assert with_void.total == legal.total, with_void.sheet.rows
            spoilt += len(with_void.void)
            for result in (with_void, scored(scrambled(legal.sheet, chance), rules)):
                assert not (result.void and result.legal), result.sheet.rows
                again = scored(remainder(result), rules)
                assert (again.legal, again.total) == (True, result.total), result.sheet.rows
    assert spoilt
