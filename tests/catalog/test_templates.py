import json
import re
from string import Formatter

import pytest

from qwixx_tools import load_edition, print_sheets
from qwixx_tools.catalog.editions import edition_names, template_text
from qwixx_tools.catalog.themes import load_theme, theme_names
from qwixx_tools.pdf.fonts import bundled_font
from qwixx_tools.words.locales import languages, load_locale
from tests import paper
from tests.helpers import ROOT, codes, refusal, report, sheet, totals, write


@pytest.mark.parametrize("name", [*edition_names(), "shuffled-both-5", "shuffled-5"])
def test_every_built_in_edition_passes_as_a_users_own(name):
    built_in = load_edition(name)
    own = load_edition(write("copy.toml", template_text(built_in)))
    assert (own.rows, own.specials) == (built_in.rows, built_in.specials)
    assert (own.crosses_to_lock, own.most_counted) == (
        built_in.crosses_to_lock,
        built_in.most_counted,
    )


@pytest.mark.parametrize("name", theme_names())
def test_every_built_in_theme_passes_as_a_users_own(name):
    assert load_theme(ROOT / f"templates/themes/{name}.toml").rows == load_theme(name).rows


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *[("Big Points", "big-points"), ("mixed-colours", "mixed-colors"), ("Treppe B", "steps-b")],
        *[
            ("gemixxt-b", "mixed-numbers"),
            ("Qwixx Mixx A", "mixed-colors"),
            ("XChange", "x-change"),
        ],
    ],
)
def test_other_names(typed, name):
    assert load_edition(typed).name == name


@pytest.mark.parametrize(
    ("typed", "choice"),
    [("gemixxt", "mixed-colors or"), ("mixx", "mixed-numbers"), ("connected", "steps or chains")],
)
def test_a_name_for_several_editions_gets_the_choices(typed, choice):
    assert choice in refusal(load_edition, typed)


def test_a_house_rule_takes_three_lines():
    write("club/house.toml", 'extends = "classic"\npenalties = 3\ncrosses_to_lock = 4\n')
    assert sheet("red: 2-5 12", edition="club/house.toml").total == 21
    assert codes(sheet("penalties: 4", edition="club/house.toml")) == ["too-many-penalties"]
    for name in ("house.toml", "house"):
        assert totals(write("club/a.txt", f"edition: {name}\nplayer: A\nred: 2-5 12")) == [
            {"A": 21}
        ]
    print_sheets("house.pdf", edition="club/house.toml")
    assert re.search("Needs 4 crosses.* three penalties", paper.texts("house.pdf")[0])


def test_a_report_finds_its_template_again():
    write("club/classic.toml", "crosses_to_lock = 1")
    write("club/a.txt", "edition: classic.toml\nplayer: A\nred: 2 12")
    first = report("score club/a.txt")
    assert first["games"][0]["sheets"][0]["edition"] == "classic.toml"
    assert totals(write("a.json", json.dumps(first))) == [{"A": 6}]


def test_a_new_edition_combines_special_rules_without_new_code():
    write("base.toml", 'extends = "big-points"\n[steps]\nred = [2, 4]\n')
    write("mine.toml", 'extends = "base.toml"\ntitle = "<Mine>"\n[double_boxes]\nred = [4]\n')
    # Red counts 2, the double 4 and the bonus 2; yellow the bonus; and two steps score 3.
    assert sheet("red: 2 4; red-yellow: 2", edition="mine.toml").total == 10 + 1 + 3
    notes = []
    print_sheets("mine.pdf", edition="mine.toml", sheets=1, on_note=notes.append)
    (text,) = paper.texts("mine.pdf")
    assert all(part in text for part in ("<Mine>", "Bonus", "Steps", "×2", "120"))
    assert (notes, paper.overlapping_text("mine.pdf")) == ([], [])


def test_a_special_rule_can_be_switched_off():
    assert load_edition(write("a.toml", 'extends = "steps-a"\nsteps = false')).specials == ()


def test_every_mistake_is_listed_with_its_file_line_key_and_remedy():
    write(
        "my.toml",
        'penaltys = 3\ncrosses_to_lock = true\npenalty_points = 900\nbonus_rows = ["red-blue"]\n'
        "[rows]\nred = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11]\n[steps]\nblu = [3]\ngreen = [14]\n",
    )
    head, *lines = refusal(load_edition, "my.toml").split("\n  ")
    assert head == "my.toml: The template has 7 mistakes."
    expected = [
        'my.toml:1: penaltys: Unknown key "penaltys". Did you mean "penalties"?',
        "my.toml:2: crosses_to_lock: Write a whole number without quotes, not true.",
        "my.toml:3: penalty_points: Write a number that is at most 50, not 900.",
        'my.toml:4: bonus_rows: Unknown bonus row "red-blue".',
        "my.toml:6: rows.red: 11 is there twice. List it once.",
        'my.toml:8: steps.blu: Unknown key "blu". Did you mean "blue"?',
        "my.toml:9: steps.green: The green row has no 14. Name one of its boxes.",
    ]
    assert [
        line[: len(start)] for line, start in zip(sorted(lines), expected, strict=True)
    ] == expected


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ('extends = "my.toml"', "cycle"),
        ('extends = "clasic"', 'Did you mean "classic"?'),
        ('extends = "gone.toml"', "no such file"),
        ("penalties: 3", "not valid TOML"),
        ("title = “Mine”", "straight quotes"),
        ("#" * 200_000, "limit"),
        (f"[rows]\nred = {list(range(1, 31))}", "List at most 20"),
        ("[rows]\nred = [2, 3, 4, 5, 6]", "same length"),
        ("crosses_to_lock = 11", "at most 10"),
        ('[colors]\nred = "r y"', "2 colors for 11 boxes"),
        ('[colors]\nred = "pink"', '"pink" is no color'),
        ('bonus_rows = ["yellow-green"]', "numbers differ"),
        ('[chains]\npairs = [["red 6", "green 8"]]', "do not touch"),
        ('[chains]\npairs = [["red 12", "yellow 12"]]', "closes its row"),
        ('[chains]\npairs = [["red six", "yellow 6"]]', "is no box"),
        ('[rewards]\nstar = { boxes = ["red 2", "red 3"], gives = "points" }', "how many points"),
        ('[rewards]\nstar = { gives = "cake" }', "'two-crosses'"),
        ('[bar]\ncolors = "r y"', "earn a cell"),
        ("# nothing yet", "The template is empty"),
        ("swaps = [[5, 5]]", "two different numbers"),
        ("swaps = [[5]]", "List at least 2, not 1."),
        ("swaps = 5", "Write a list in [brackets], not 5."),
        ("steps = true", "Write a table of keys, not true."),
        ("second_crosses = 1", "Write true or false, not 1."),
        ("title = 7", "Write text in quotes, not 7."),
        (f'title = "{"x" * 31}"', "Shorten this to 30 characters."),
        ("penalties = 0", "at least 1, not 0."),
        ("penalties = 2.5", "a whole number without quotes, not 2.5."),
        ('[rewards]\nstar = { gives = "points" }', "rewards.star.boxes: This key is missing."),
        ("[double_boxes]\nred = [12]", "red 12 closes its row."),
    ],
)
def test_mistakes_in_an_edition(template, message):
    assert message in refusal(load_edition, write("my.toml", template))


def test_a_longer_cycle_is_spelled_out():
    write("a.toml", 'extends = "b.toml"')
    write("b.toml", 'extends = "a.toml"')
    assert "a.toml -> b.toml -> a.toml" in refusal(load_edition, "a.toml")


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ('inc = "#000000"', 'Did you mean "ink"?'),
        ('ink = "black"', "six hex digits"),
        ('[rows.yellow]\ndigit = "#ffdd00"', "rows.yellow.digit: #ffdd00 on #ffffff"),
        ("smallest_text = nan", "at most 44"),
        ('smallest_text = "9"', 'Write a number without quotes, not "9".'),
        ('geometry = "huge"', "'standard' or 'large'"),
    ],
)
def test_mistakes_in_a_theme(template, message):
    assert message in refusal(load_theme, write("my.toml", template))


def phrases(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from phrases(value, f"{prefix}{key}.")
        elif prefix != "titles.":
            yield prefix + key, " ".join(value) if isinstance(value, list) else value


def fields(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name}


@pytest.mark.parametrize("more", ["handouts", "lessons", "web"])
@pytest.mark.parametrize("language", languages())
def test_every_language_has_every_phrase_and_the_font_has_its_letters(language, more):
    english, other = (dict(phrases(load_locale(code, more).phrases)) for code in ("en", language))
    assert {k: fields(v) for k, v in other.items()} == {k: fields(v) for k, v in english.items()}
    text = "".join(other.values())
    assert bundled_font().lacks(text) == bundled_font(True).lacks(text) == []
