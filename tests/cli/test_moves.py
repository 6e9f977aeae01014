import pytest

from tests.helpers import report, run

TABLE = "Ann: red 2 3 4 5, blue 10\nBo: green 7-2, yellow 2"


def test_json_has_each_choice_and_each_pair():
    assert report("moves - --player ann --white 6,1 --closed yellow", TABLE)["game_over"]
    data = report("moves - --player ann --white 6,1 --red 6", TABLE)
    white = [(move["skips"], move["barred"]) for move in data["white"]]
    assert white == [(1, None), (5, None), (0, "closed"), (2, None)]
    assert [(m["number"], m["barred"]) for m in data["colored"]] == [(7, None), (12, "too-early")]
    assert ("red", 12, True) in [(a["row"], b["number"], b["locks"]) for a, b in data["both"]]


def test_a_color_that_others_locked_is_barred():
    assert (
        "yellow 7  no   that row is locked" in run("moves - --white 6,1 --closed Y", "r: 2").stdout
    )


@pytest.mark.parametrize(
    ("options", "text", "code"),
    [
        ("--white 7,1", "red: 2", 2),
        ("--white 1,1 --red 0", "red: 2", 2),
        ("--white 1,1 --closed pink", "red: 2", 2),
        ("--white 1,1", TABLE, 2),
        ("--white 1,1", "red: 4x", 2),
        ("--white 1,1 --edition longo", "red: 2", 2),
        ("--white 1,1", "red: 3 2", 1),
    ],
)
def test_exit_codes(options, text, code):
    assert run(f"moves - {options}", text).exit_code == code


def test_a_mixed_box_is_named_by_its_own_color():
    # The red row of this sheet opens with a yellow 2.
    text = run("moves - --edition mixed-colors --white 1,1", "red:").stdout
    assert "yellow 2 in the red row" in text
