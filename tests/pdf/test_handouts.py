from pathlib import Path

import pytest

from qwixx_tools import __version__, print_handout
from qwixx_tools.catalog.editions import edition_names
from tests import paper
from tests.effort import IS_THOROUGH, some
from tests.helpers import COLORS, refusal, run, write

KINDS = ["rules", "teach", "strategy", "odds", "worksheet"]
LANGUAGES = ["en", "de", "nl", "fr", "es"]


def tidy_pages(file):
    count = len(paper.texts(file))
    for page in some(range(count), 1 + count // 6):
        assert paper.margin(file, page) >= 6
        assert paper.overlapping_text(file, page) == []


def clean(kind, **options):
    """The files of a handout, once each page has been found tidy."""
    notes = []
    for earlier in Path().glob("out*.pdf"):
        earlier.unlink()
    files = print_handout(kind, "out.pdf", on_note=notes.append, **{"seed": 3} | options)
    assert [note for note in notes if "makes no difference" not in note] == []
    for file in files:
        tidy_pages(file)
    return files


def text_of(kind, **options):
    (text,) = paper.texts(print_handout(kind, "out.pdf", **options)[0])
    return text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_one_page_in_every_language_and_on_every_paper(kind, lang):
    for index, name in enumerate(["a4", "letter", "a5"]):
        if not IS_THOROUGH and index != (KINDS.index(kind) + LANGUAGES.index(lang)) % 3:
            continue
        theme = ["color", "mono", "low-ink"][(index + LANGUAGES.index(lang)) % 3]
        options = {"rules": ["official", "casual"][index % 2], "level": index + 1}
        for file in clean(kind, lang=lang, paper=name, theme=theme, **options):
            assert len(paper.texts(file)) == 1


@pytest.mark.parametrize("kind", some(KINDS, 4))
def test_large_print_runs_on_in_large_type(kind):
    for file in clean(kind, theme="large-print", lang="de", paper="letter"):
        pages = range(len(paper.texts(file)))
        assert min(word["size"] for page in pages for word in paper.words(file, page)) >= 14


@pytest.mark.parametrize("edition", [name for name in edition_names() if name[-2:] not in "-c-d-e"])
def test_the_rules_say_what_an_edition_changes(edition):
    (file,) = clean("rules", edition=edition, lang="de", paper="letter")
    (text,) = paper.texts(file)
    assert ("anders ist" in text) == (edition != "classic")


def test_the_rules_follow_the_rule_set():
    official, casual = text_of("rules"), text_of("rules", rules="casual")
    for part in (
        "first to roll a 6",
        "five crosses before it",
        "7 crosses, 28 points",
        "two colors",
    ):
        assert (part in official, part in casual) == (True, False)
    assert all(part in casual for part in ("highest roll", "6 crosses, 21 points", "four colors"))
    assert "10 + 6 + 36 + 28 − 10 = 70" in official
    assert "at most 15 crosses, for 120 points" in text_of("rules", edition="longo")


def test_short_rows_keep_the_usual_dice():
    rows = "".join(f"{color} = [5, 6, 7, 8, 9]\n" for color in COLORS)
    text = text_of("rules", edition=write("short.toml", f"crosses_to_lock = 2\n[rows]\n{rows}"))
    assert ("from 5 to 9" in text, "sides" in text) == (True, False)


def test_the_odds_are_in_the_key_alone():
    (page,), (key,) = map(paper.texts, clean("odds"))
    assert ["1 2 3 4 5 6 5 4 3 2 1" in text for text in (page, key)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("teach", {"edition": "bonus-a"}),
        ("worksheet", {"edition": "double-a"}),
        ("worksheet", {"edition": "longo", "topic": "chance"}),
        ("worksheet", {"edition": "big-points", "topic": "rules", "level": 3}),
    ],
)
def test_an_expansion_on_one_page(kind, options):
    for file in clean(kind, lang="de", paper="letter", **options):
        assert len(paper.texts(file)) == 1


@pytest.mark.parametrize("edition", ["classic", "mixed-numbers", "mixed-colors", "shuffled"])
def test_strategy_says_where_its_figures_come_from(edition):
    text = " ".join(text_of("strategy", edition=edition, seed=8).split())
    assert "100000 games from seed 2026" in text
    assert ("from the classic sheet" in text) == (edition != "classic")


def test_a_worksheet_and_its_key():
    files = clean("worksheet", versions=3, seed=77)
    assert [file.name for file in files] == ["out.pdf", "out-key.pdf"]
    papers, keys = map(paper.texts, files)
    for letter, sheet, key in zip("ABC", papers, keys, strict=True):
        assert f"Version {letter} · Seed 77 (qwixx-tools {__version__})" in sheet
        assert f"Version {letter} · Seed 77" in key
        assert (" wins." in sheet, " wins." in key) == (False, True)
    assert len({text.split("Seed")[1] for text in papers}) == 3
    first = Path("out.pdf").read_bytes()
    assert clean("worksheet", versions=3, seed=77)[0].read_bytes() == first


def test_a_class_pack_in_one_command():
    write("class.csv", "name\n" + "".join(f"Pupil {n}x\n" for n in range(28)))
    result = run("handout class-pack --players-file class.csv")
    assert result.exit_code == 0
    pack, key = (paper.texts(f"output/qwixx-class-pack{end}.pdf") for end in ("", "-key"))
    # Named sheets, spares, rules, tally forms and worksheets.
    assert len(pack) == 7 + 7 + 7 + 7 + 28
    assert [sum(title in text for text in pack) for title in ("How to play", "Tally form")] == [
        7,
        7,
    ]
    assert "Pooling form" in key[2]
    assert all(" ".join(pack).count(f"Pupil {n}x") == 2 for n in range(28))
    assert [text.split("Version ")[1][0] for text in pack[28:32]] == list("ABAB")
    assert ("45 minutes" in key[0], "7 × 4" in key[0], len(key)) == (True, True, 6)
    colors = {word["color"] for word in paper.words("output/qwixx-class-pack.pdf", 28)}
    assert colors <= {(0, 0, 0), (1, 1, 1)}


@pytest.mark.parametrize("lang", some(LANGUAGES, 3))
def test_the_lesson_plan_is_one_page(lang):
    _, key = clean("class-pack", players=["Ann", "Bo"], versions=1, lang=lang, paper="letter")
    assert len(paper.texts(key)) == 4


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("strategy", {"edition": "longo"}, "is not made for"),
        ("worksheet", {"topic": "odds"}, "Unknown topic"),
        ("worksheet", {"level": 4}, "1, 2 or 3"),
        ("worksheet", {"versions": 0}, "between 1 and 26"),
        ("class-pack", {}, "at least two names"),
        ("rules", {"theme": "large-print", "paper": "a6"}, 'paper="a4"'),
        ("rule", {}, 'Did you mean "rules"?'),
    ],
)
def test_refusals(kind, options, message):
    assert message in refusal(print_handout, kind, **options)


def test_a_key_never_overwrites_another_kind_of_file():
    write("out-key.pdf", "mine")
    assert "none of our reports" in refusal(print_handout, "worksheet", "out.pdf")
    assert not Path("out.pdf").exists()


def test_a_large_print_picture_stands_under_its_own_heading():
    pages = paper.texts(clean("worksheet", theme="large-print", paper="a4")[0])
    pictured = [text for text in pages if "Needs 5 crosses" in text]
    headings = [("Score this sheet" in text, "Find the mistake" in text) for text in pictured]
    assert headings == [(True, False), (False, True)]


def test_in_large_print_a_question_and_its_room_to_write_share_a_page():
    pages = paper.texts(clean("worksheet", theme="large-print", paper="a4")[0])
    for heading in ("Score this sheet", "Find the mistake"):
        assert ["Needs 5 crosses" in text for text in pages if heading in text] == [False, True]


def test_an_editions_own_lock_rule_stands_beside_the_classic_one():
    text = " ".join(text_of("rules", edition="double-a").split())
    assert "The pictures show the classic game" in text
    assert "Is the last number one of the seven?" in text


def test_tiny_paper_gets_a_note():
    notes = []
    print_handout("rules", "out.pdf", paper="a6", on_note=notes.append)
    assert notes == ['On A6 the text is very small. Use paper="a5" or larger.']


def worksheets_text(**options):
    pages = paper.texts(print_handout("worksheet", "out.pdf", seed=7, **options)[0])
    return " ".join(" ".join(pages).split())


@pytest.mark.parametrize("edition", ["bonus-b", "steps-a"])
def test_a_bonus_rules_out_tasks_that_count_only_the_rows(edition):
    options = {"topic": "scoring", "level": 3, "versions": 3}
    for heading in ("Best and worst", "Catching up"):
        assert heading in worksheets_text(**options)
        assert heading not in worksheets_text(edition=edition, **options)


@pytest.mark.parametrize(
    ("edition", "rule"),
    [
        ("longo", "A last number needs six crosses before it."),
        ("double-b", "A last number needs seven crosses before it."),
        ("mixed-colors", "Lock and score by row, not by color."),
    ],
)
def test_a_worksheet_states_the_rules_that_its_key_relies_on(edition, rule):
    assert rule in worksheets_text(edition=edition, topic="rules")


def test_a_class_pack_asks_for_an_initial_where_results_would_merge_two_pupils():
    pupils = ["Anna", "Bo", "Cy", "anna"]
    assert "Add an initial" in refusal(print_handout, "class-pack", "out.pdf", players=pupils)


def test_a_name_that_cannot_be_printed_gets_a_line_on_the_seating_chart():
    run("print-sheets --players Ann,Bo,Cy,美咲 --table-size 2 -o cup.pdf")
    assert paper.texts("cup-seating.pdf")[0].count("_" * 12) == 1
