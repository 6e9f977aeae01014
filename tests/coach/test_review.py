"""The review, and the players that the engine of play shares with the coach."""

from itertools import product
from random import Random

import numpy as np
import pytest

import qwixx_tools as qwixx
from qwixx_tools.coach.outlook import yardstick
from qwixx_tools.coach.ranking import Coach, compact, key_of, keys_of, weigh
from qwixx_tools.coach.rows import model_for
from qwixx_tools.coach.ways import ways_to_play
from qwixx_tools.jobs.advising import review_for
from qwixx_tools.play.game import Choices, Position, play_rolls, roll_dice, take_turn
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.play.styles import BEGINNER, Yardstick
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.words.locales import languages, load_locale
from qwixx_tools.words.moves import reason
from tests.coach.positions import CLASSIC, positions
from tests.effort import how_many
from tests.helpers import run, write


def sheet_with(**rows):
    spots = (Spot(row, number) for row, numbers in rows.items() for number in numbers)
    return SheetInPlay.blank(CLASSIC, Rules.OFFICIAL).after(*spots)


@pytest.mark.parametrize("is_roller", [True, False])
def test_luck_is_the_best_play_less_its_mean_over_every_roll(is_roller):
    # With red locked, three colored dice are left. Two of those cannot be used any more.
    mine = sheet_with(yellow=[2, 3], green=[12, 3], blue=[11, 3])
    position = Position.of([mine, sheet_with(red=[2, 3, 4, 5, 6, 12], blue=[12])])

    def best_chance(roll):
        ways = weigh(Choices(position.sheets[0], roll, is_roller), position.others(0))
        return max(way.chance for way in ways)

    faces = product(range(1, 7), repeat=3)
    rolls = [Roll((a, b), {"yellow": c, "green": 6, "blue": 6}) for a, b, c in faces]
    mean = np.mean([best_chance(roll) for roll in rolls])
    for roll in rolls[::53]:
        played = take_turn(position, [Yardstick()] * 2, 0 if is_roller else 1, roll)
        (reviewed,) = review_for(0, position, [played])
        assert reviewed.luck == pytest.approx(best_chance(roll) - mean, abs=1e-5)


@pytest.mark.parametrize("rules", Rules)
def test_the_coach_loses_nothing_by_its_own_measure_and_a_beginner_does(rules):
    for seed in range(how_many(1, 6)):
        start = Position.at_start([CLASSIC], rules, 3)
        rolls = list(play_rolls(start, [Coach(), BEGINNER, Yardstick()], Random(seed), seed % 3))
        coach, beginner = (review_for(seat, start, rolls) for seat in (0, 1))
        assert len(coach) == len(beginner) == len(rolls)
        assert sum(roll.loss for roll in coach) == 0 < sum(roll.loss for roll in beginner)


def test_crosses_that_the_dice_did_not_allow_are_not_judged():
    start = Position.at_start([CLASSIC], Rules.OFFICIAL, 2)
    played = take_turn(start, [BEGINNER] * 2, 1, Roll((1, 1), {}))
    assert review_for(0, start, [played._replace(roll=Roll((3, 3), {}))]) == []


@pytest.mark.parametrize("rules", Rules)
def test_the_yardstick_plays_alike_on_the_engine_and_on_arrays(rules):
    model = model_for(rules)
    for position, chance in positions(rules, how_many(3, 30)):
        roll = roll_dice(chance, position.closed)
        choices = Choices(position.sheets[0], roll, chance.random() < 0.5)
        tables, dice = compact(position.sheets, choices, model)
        ways = ways_to_play(model, tables, dice)
        worth = dict(zip(keys_of(ways), yardstick(model, tables, ways), strict=True))
        play = Yardstick().choose(position, 0, choices)
        assert worth[key_of(play)] == pytest.approx(max(worth.values()))


def test_a_lesser_play_says_what_it_gives_up_and_how_often_that_comes():
    mine = qwixx.score_sheet(red=[2, 3, 4], yellow=[2], blue=[12, 10])
    ranked = qwixx.advise(mine, white=(4, 1), opponents=1)
    said = {one.white: reason(one, load_locale("en", "handouts")) for one in ranked}
    assert ranked[0].white == ("red", 5)
    # Two dice show 3 in two ways, 4 in three, and 5 in four.
    assert said["yellow", 5] == "+2 now; gives up yellow 3–4, which white shows in 5 of 36 rolls"
    assert said[None] == "misses red 5, which white shows again in only 4 of 36 rolls"
    for language in languages():
        assert all("36" in reason(one, load_locale(language, "handouts")) for one in ranked[1:])


def test_advice_on_a_scored_sheet_keeps_its_rules():
    mine = qwixx.score_sheet(red=[2, 3], rules="casual")
    assert ("red", 12) in [one.white for one in qwixx.advise(mine, white=(6, 6), opponents=1)]


def test_the_command_shows_the_best_five_and_the_pass_unless_asked_for_all():
    write("two.txt", "Ann: red 2\nBo: red 3")
    ask = "moves two.txt --player Ann --advise --white 4,1 --red 3 --yellow 2 --green 6 --blue 5"
    few, every = (
        [line for line in run(command).stdout.splitlines() if line.strip()[:1].isdigit()]
        for command in (ask, f"{ask} --all")
    )
    assert len(few) == 6 < len(every)
    assert "take a penalty" in few[-1]


def test_a_bot_can_ask_the_coach_with_or_without_the_others_sheets():
    def asking(turn):
        dice = {"white": turn.white, "colored": turn.colored}
        alone = qwixx.advise(turn.sheet, **dice, opponents=1, closed=turn.closed)
        ranked = qwixx.advise([turn.sheet, *turn.others], "Me", **dice)
        assert len(alone) == len(ranked)
        ways = {(way.white, way.colored): way for way in turn.ways}
        offered = (ways.get((one.white, one.colored)) for one in ranked)
        return next(filter(None, offered), turn.ways[0])

    games = qwixx.simulate({"Me": asking, "Bo": "yardstick"}, games=how_many(2, 6), seed=2)
    assert all(game.legal for game in games)
