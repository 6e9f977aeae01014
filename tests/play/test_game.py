from random import Random

import pytest

from qwixx_tools import load_edition, score_game
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.play.game import Choices, Play, Position, play_game, roll_dice, take_turn
from qwixx_tools.play.moves import Move, Roll
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.sheet import Game
from tests.effort import IS_THOROUGH, how_many
from tests.helpers import EVERYTHING, write
from tests.play.test_moves import FIVE, hand

HOUSE_RULES = {
    "eager.toml": 'extends = "x-change"\nswaps = [[7, 12], [6, 2], [8, 12]]\ncrosses_to_lock = 2',
    "framed.toml": 'crosses_to_lock = 2\n[bar]\ncolors = "r y g b r y g b"\n'
    "boxes = { red = [11, 12], yellow = [10, 12], green = [2, 3], blue = [2, 4] }",
    "short.toml": "crosses_to_lock = 2\nlast_numbers = 2\npenalties = 2\n[rows]\n"
    + "".join(f"{row} = [5, 6, 7, 8, 9]\n" for row in ("red", "yellow", "green", "blue")),
}


class Wants:
    """Crosses in these rows when it can, whatever that skips."""

    def __init__(self, *rows):
        self.rows = rows

    def choose(self, position, seat, choices):
        wanted = [play for play in choices if all(m.row in self.rows for m in play if m)]
        return max(wanted or [Play(choices.whites[0])], key=lambda play: sum(map(bool, play)))


class Whim:
    """Any play at all, but mostly one that skips little, so that rows get locked."""

    def __init__(self, chance):
        self.chance = chance

    def choose(self, position, seat, choices):
        plays = list(choices)
        weights = [sum(20 * 0.2**move.skips for move in play if move) + 0.02 for play in plays]
        worst = [max((move.skips for move in play if move), default=1) for play in plays]
        return self.chance.choices(
            plays, [w * 0.3**s for w, s in zip(weights, worst, strict=True)]
        )[0]


def turn(sheets, players, roll, closed=()):
    return take_turn(Position.of(s.with_closed(closed) for s in sheets), players, 0, roll).after


def test_only_a_roller_who_crossed_nothing_takes_a_penalty():
    roll = Roll((1, 2), {"red": 4})
    assert [s.penalties for s in turn([hand()] * 2, [Wants()] * 2, roll).sheets] == [1, 0]
    after = turn([hand()] * 2, [Wants("red")] * 2, roll)
    assert [(s.row("red").crossed, s.penalties) for s in after.sheets] == [((3, 5), 0), ((3,), 0)]


def test_several_lock_on_one_white_sum_and_the_die_leaves_at_once():
    sheets = [hand(red=(2,)), hand(red=FIVE), hand(red=FIVE)]
    after = turn(sheets, [Wants("red")] * 3, Roll((6, 6), {"red": 1}))
    assert [(s.locked, s.penalties) for s in after.sheets] == [
        (set(), 1),
        ({"red"}, 0),
        ({"red"}, 0),
    ]


def test_a_roller_whose_die_is_taken_away_may_use_another():
    players, roll = [Wants("red", "green"), Wants("red")], Roll((6, 6), {"red": 1, "green": 1})
    mine = turn([hand(green=(11,)), hand(red=FIVE)], players, roll).sheets[0]
    assert (mine.row("red").crossed, mine.row("green").crossed, mine.penalties) == ((), (11, 7), 0)


def test_the_second_lock_ends_the_roll():
    players = [Wants(), Wants("red")]
    after = turn([hand(), hand(red=FIVE)], players, Roll((6, 6), {"blue": 6}), ["green"])
    assert (after.closed, after.sheets[0].sheet()) == ({"red", "green"}, hand().sheet())


def test_every_way_to_play_a_roll():
    # A white 7 goes in any row or none, and red 8 or 9 can follow each of those, or not.
    roll = Roll((3, 4), {"red": 5})
    assert len(set(Choices(hand(), roll, is_roller=True))) == 5 * 3
    assert len(set(Choices(hand(), roll, is_roller=False))) == 5


def test_a_player_cannot_make_up_a_move():
    class Cheat:
        def choose(self, position, seat, choices):
            return Play(Move("red", 12, None, 0, True))

    with pytest.raises(ValueError, match="not allowed"):
        turn([hand()], [Cheat()], Roll((6, 6), {}))


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("name", [*edition_names(), "shuffled-both-9", EVERYTHING, *HOUSE_RULES])
def test_the_referee_accepts_every_game_that_is_played(name, rules):
    edition = load_edition(write(name, HOUSE_RULES[name]) if name in HOUSE_RULES else name)
    chance, locks = Random(edition.name + rules), 0
    kinds = [SkippingStyle(1, 9), SkippingStyle(2, 3, True), Whim(chance), Whim(chance)]
    for _ in range(how_many(2, 25)):
        players = chance.choices(kinds, k=chance.randint(2, 4))
        *_, end = play_game(edition, rules, players, chance)
        result = score_game(Game(tuple(sheet.sheet() for sheet in end.sheets), rules))
        assert {finding.code for finding in result.all_findings} <= {"many-locks"}
        assert result.legal
        assert not any(sheet.owed for sheet in end.sheets)
        locks += len(end.closed)
    assert locks or not IS_THOROUGH


def test_longo_is_played_with_eight_sided_dice_and_lucky_numbers():
    longo, seen = load_edition("longo"), set()

    class Watcher(Wants):
        def choose(self, position, seat, choices):
            seen.update(choices.roll.white, (move.rule for move in choices.whites if move))
            return super().choose(position, seat, choices)

    for seed in range(10):
        list(play_game(longo, Rules.OFFICIAL, [Watcher()] * 2, Random(seed)))
    assert seen == {*range(1, 9), None, "lucky_numbers"}


def test_a_seed_gives_the_same_game():
    games = [
        play_game(load_edition("classic"), Rules.OFFICIAL, [SkippingStyle()] * 3, Random(5))
        for _ in "ab"
    ]
    assert list(games[0]) == list(games[1])


def test_the_turn_passes_to_the_left():
    positions = play_game(
        load_edition("classic"), Rules.OFFICIAL, [Wants()] * 3, Random(1), first=1
    )
    penalties = [[sheet.penalties for sheet in next(positions).sheets] for _ in range(3)]
    assert penalties == [[0, 1, 0], [0, 1, 1], [1, 1, 1]]


def test_a_lock_with_a_colored_die_closes_the_row_and_takes_that_die_away():
    after = turn([hand(red=FIVE), hand()], [Wants("red"), Wants()], Roll((6, 1), {"red": 6}))
    assert after.closed == {"red"}
    assert list(roll_dice(Random(1), after.closed).colored) == ["yellow", "green", "blue"]
