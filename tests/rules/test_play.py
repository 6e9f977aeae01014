from random import Random

import pytest

from qwixx_tools import load_edition, score_game
from qwixx_tools.rules.moves import Hand, Roll, allowed, check_playable
from qwixx_tools.rules.play import Position, play, roll_dice, take_turn
from qwixx_tools.rules.players import Style
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game
from tests.helpers import COLORS, refusal, write

FIVE = (2, 3, 4, 5, 6)


def hand(edition="classic", rules="official", penalties=0, **rows):
    rows = dict.fromkeys(COLORS, ()) | rows
    return Hand(load_edition(edition), Rules(rules), rows, penalties=penalties)


class Wants:
    """Crosses in these rows when it can, whatever that skips."""

    def __init__(self, *rows):
        self.rows = rows

    def choose(self, position, seat, moves, must):
        return next((move for move in moves if move.row in self.rows), None)


class Whim:
    def __init__(self, chance):
        self.chance = chance

    def choose(self, position, seat, moves, must):
        return self.chance.choice([*moves, None])


def test_the_rulebooks_position():
    mine = hand(red=(5, 7), yellow=(3, 4, 7, 8, 10), green=(12, 10, 6), blue=(10,))
    open_boxes = {color: set() for color in COLORS}
    for total in range(2, 13):
        for move in allowed(mine.white_moves(Roll((total // 2, total - total // 2), {}))):
            open_boxes[move.row].add(move.number)
    assert open_boxes == {
        "red": {8, 9, 10, 11},
        "yellow": {11, 12},
        "green": {5, 4, 3},
        "blue": {9, 8, 7, 6, 5, 4, 3},
    }


def test_skips_and_reasons():
    mine, roll = hand(red=(5,), yellow=(7,), blue=(10,)), Roll((4, 1), {"blue": 1, "green": 3})
    assert [(m.barred, m.skips) for m in mine.white_moves(roll, {"green"})] == [
        ("crossed", 0),
        ("passed", 0),
        ("closed", 0),
        (None, 4),
    ]
    assert [(m.row, m.number, m.barred) for m in mine.colored_moves(roll, {"green"})] == [
        ("blue", 2, "too-early"),
        ("blue", 5, None),
        ("green", 4, "closed"),
        ("green", 7, "closed"),
    ]


def test_the_white_sum_can_open_or_bar_the_colored_choice():
    roll = Roll((6, 1), {"red": 6})
    pairs = hand(red=FIVE[:4]).both_moves(roll)
    assert [(b.number, b.locks) for a, b in pairs if a.row == "red"] == [(12, True)]


def test_casual_players_may_always_cross_the_last_number():
    roll = Roll((6, 6), {})
    moves = [hand(rules="casual", red=FIVE[:n]).white_moves(roll)[0] for n in (3, 4)]
    assert [(move.barred, move.locks) for move in moves] == [(None, False), (None, True)]


def test_with_mixed_colors_a_die_crosses_its_color_in_any_row():
    mine, roll = hand("mixed-colors"), Roll((5, 5), {"red": 5})
    assert [(m.row, m.number, m.barred) for m in mine.colored_moves(roll)] == [("blue", 10, None)]
    assert not allowed(mine.colored_moves(roll, {"red"}))
    assert "blue" in [move.row for move in allowed(mine.white_moves(roll, {"red"}))]


def turn(hands, players, roll, closed=()):
    return take_turn(Position(tuple(hands), frozenset(closed)), players, 0, roll)


def test_only_a_roller_who_crossed_nothing_takes_a_penalty():
    roll = Roll((1, 2), {"red": 4})
    assert [h.penalties for h in turn([hand()] * 2, [Wants()] * 2, roll).hands] == [1, 0]
    after = turn([hand()] * 2, [Wants("red")] * 2, roll)
    assert [(h.rows["red"], h.penalties) for h in after.hands] == [((3, 5), 0), ((3,), 0)]


def test_several_lock_on_one_white_sum_and_the_die_leaves_at_once():
    hands = [hand(red=(2,)), hand(red=FIVE), hand(red=FIVE)]
    after = turn(hands, [Wants("red")] * 3, Roll((6, 6), {"red": 1}))
    assert [(h.locked, h.penalties) for h in after.hands] == [
        (set(), 1),
        ({"red"}, 0),
        ({"red"}, 0),
    ]


def test_the_second_lock_ends_the_roll():
    hands, players = [hand(), hand(red=FIVE)], [Wants(), Wants("red")]
    after = turn(hands, players, Roll((6, 6), {"blue": 6}), ["green"])
    assert (after.closed, after.hands[0]) == ({"red", "green"}, hands[0])


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("name", ["classic", "mixed-colors", "mixed-numbers", "shuffled-both-9"])
def test_the_referee_accepts_every_game_that_is_played(name, rules):
    chance, endings = Random(name + rules), set()
    kinds = [Style(1), Style(1, 9), Style(2, 3, True, True), Style(0, 6), Whim(chance)]
    for _ in range(300):
        players = chance.choices(kinds, k=chance.randint(2, 5))
        *_, end = play(load_edition(name), rules, players, chance)
        result = score_game(Game(tuple(hand.sheet() for hand in end.hands), rules))
        assert result.all_findings == []
        endings.add(bool(result.ending.locked))
    assert False in endings
    assert True in endings or rules is Rules.CASUAL


def test_a_seed_gives_the_same_game():
    games = [play(load_edition("classic"), Rules.OFFICIAL, [Style()] * 3, Random(5)) for _ in "ab"]
    assert list(games[0]) == list(games[1])


def test_the_turn_passes_to_the_left():
    positions = play(load_edition("classic"), Rules.OFFICIAL, [Wants()] * 3, Random(1), first=1)
    penalties = [[hand.penalties for hand in next(positions).hands] for _ in range(3)]
    assert penalties == [[0, 1, 0], [0, 1, 1], [1, 1, 1]]


def test_a_lock_with_a_colored_die_closes_the_row_and_takes_that_die_away():
    after = turn([hand(red=FIVE), hand()], [Wants("red"), Wants()], Roll((6, 1), {"red": 6}))
    assert after.closed == {"red"}
    assert list(roll_dice(Random(1), after.closed).colored) == ["yellow", "green", "blue"]


@pytest.mark.parametrize(
    "template",
    ['extends = "steps-a"', "last_numbers = 2", f"[rows]\nred = {list(range(3, 14))}"],
)
def test_only_plain_editions_can_be_played_out(template):
    assert "cannot be played" in refusal(check_playable, load_edition(write("a.toml", template)))
