import pytest

from qwixx_tools.catalog.editions import edition_names
from tests.helpers import COLORS, report, run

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
        ("--white 1,1 --red 7", "red: 2", 2),
        ("--white 8,1 --red 7 --edition longo", "red: 2", 0),
        ("--white 9,1 --edition longo", "red: 2", 2),
        ("--white 1,1 --lucky 5,8", "red: 2", 2),
        ("--white 1,1 --lucky 5,17 --edition longo", "red: 2", 2),
        ("--white 1,1", "red: 3 2", 1),
    ],
)
def test_exit_codes(options, text, code):
    assert run(f"moves - {options}", text).exit_code == code


def test_a_mixed_box_is_named_by_its_own_color():
    # The red row of this sheet opens with a yellow 2.
    text = run("moves - --edition mixed-colors --white 1,1", "red:").stdout
    assert "yellow 2 in the red row" in text


@pytest.mark.parametrize("name", edition_names())
def test_every_edition_has_its_moves(name):
    data = report(f"moves - --edition {name} --white 3,4 --red 1", "red:")
    assert {move["row"] for move in data["white"] if move["allowed"]} >= set(COLORS)


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ("longo --white 4,4 --lucky 5,8", "r: 2\ny: 2\ng: 16", "blue 16 as a lucky number"),
        ("longo --white 4,4", "r: 2", "Give the sheet's own with --lucky"),
        ("x-change --white 4,4", "r: 2", "red 5 by swap 1 (8↔5)"),
        ("x-change --white 4,4", "r: 2", "lists no swaps"),
        (
            "longo --white 4,1 --lucky 5,8 --closed blue",
            "r: 2\ny: 2\ng: 16",
            "number  no   that row",
        ),
        ("bonus-b --white 3,4 --blue 1", "r: 2-5 11\ny: 2-4 7 11", "blue 7: the game is over"),
        ("big-points --white 4,1 --red 1", "r: 5", "red-yellow 5 with the red die"),
        ("big-points --white 4,4", "r: 2", "needs the 8 crossed in red or yellow"),
        ("double-a --white 1,1", "r: 2", "red 2, second cross"),
        ("bonus-a --white 1,2", "r: 2", "and brings bar 1 and red 4"),
        ("bonus-a --white 2,3", "r: 3 4\nbar: 1", "and brings bar 2 and yellow 6"),
        ("bonus-a --white 2,3", "r: 3 4", 'depend on the "bar" row'),
        ("chains-a --white 2,2", "r: 6\ny: 6", "If yellow 6 was crossed only as the other end"),
        ("classic --white 2,2 --player Ann", "Ann: red 2\nBo: red 8x", "whether red is locked"),
    ],
)
def test_what_special_rules_add(options, text, words):
    assert words in run(f"moves - --edition {options}", text).output


def test_json_names_what_comes_with_a_move():
    (move, *_) = report("moves - --edition bonus-a --white 1,2", "r: 2")["white"]
    assert move["then"] == [{"row": "bar", "box": 1}, {"row": "red", "box": 4}]
    swapped = report("moves - --edition x-change --white 4,4", "r: 2")["white"][4]
    assert (swapped["rule"], swapped["first"]) == ("swaps", {"row": "swaps", "box": 1})


def test_another_players_last_penalty_ends_the_game():
    assert report("moves - --player Ann --white 1,2", "Ann: red 2\nBo: penalties 4")["game_over"]
