"""Explaining the game in two minutes: what to say, and three rolls to play together."""

from collections.abc import Callable
from random import Random

from qwixx_tools.layout.reminders import rule_values
from qwixx_tools.rules.edition import COLORS, Place
from qwixx_tools.rules.moves import Hand, Move, Roll, allowed
from qwixx_tools.rules.play import roll_dice
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    Dice,
    Heading,
    Lesson,
    Page,
    Panel,
    Rows,
    Text,
)
from qwixx_tools.teaching.phrases import box_name, subtitle

_FEW, _MANY = 3, 6  # crosses, to show how points grow
_TRIES = 3000


def teach_page(lesson: Lesson) -> Page:
    say = lesson.say
    values = rule_values(lesson.edition, lesson.rules)
    values |= {"few": _FEW, "few_score": points_for(_FEW)}
    values |= {"many": _MANY, "many_score": points_for(_MANY)}
    keys = ("aim", "order", "white", "colored", "penalty", f"lock_{lesson.rules}")
    script = [Text(f"**{n}.** {say(f'teach.{key}', **values)}") for n, key in enumerate(keys, 1)]
    if lesson.edition.mixes_colors:
        script.append(Text(say("reminders.mixed_colors")))

    dice, hand = Random(lesson.seed), Hand(lesson.edition, lesson.rules)
    blocks: list[Block] = [
        Panel([Heading(say("teach.say_heading")), Columns([script[:3], script[3:]])]),
        Text(say("teach.together")),
    ]
    for number, step in enumerate((_both_actions, _a_skip, _a_penalty), 1):
        roll, hand, moves, words = step(lesson, hand, dice)
        left: list[Block] = [
            Heading(say(f"teach.heading_{number}"), number),
            Dice(roll),
            Text(words),
        ]
        ringed = [Place(move.row, move.number) for move in moves]
        blocks.append(Columns([left, [Rows(hand, COLORS, ringed)]], [1, 1.15]))
    blocks.append(Text(say("teach.go")))
    return Page(say("teach.title"), subtitle(lesson), blocks)


Step = tuple[Roll, Hand, list[Move], str]


def _find(dice: Random, flaws: Callable[[Roll], int]) -> Roll:
    """The first roll that shows the point, or else the one that comes nearest."""
    rolls = []
    for _ in range(_TRIES):
        rolls.append(roll := roll_dice(dice))
        if not flaws(roll):
            return roll
    return min(rolls, key=flaws)


def _cheapest(moves: list[Move]) -> Move | None:
    return min(allowed(moves), key=lambda move: move.skips, default=None)


def _both_actions(lesson: Lesson, hand: Hand, dice: Random) -> Step:
    def pairs(roll: Roll) -> list[tuple[Move, Move]]:
        both = hand.both_moves(roll)
        return [(a, b) for a, b in both if a.skips + b.skips == 0 and a.number != b.number]

    roll = _find(dice, lambda roll: not pairs(roll))
    white, colored = pairs(roll)[0]
    face = roll.colored[colored.die or colored.row]
    words = lesson.say(
        "teach.roll_1",
        sum=roll.white_sum,
        first=box_name(lesson.say, white, hand),
        white=colored.number - face,
        die=colored.die,
        face=face,
        second=box_name(lesson.say, colored, hand),
    )
    return roll, hand.after(white).after(colored), [white, colored], words


def _a_skip(lesson: Lesson, hand: Hand, dice: Random) -> Step:
    def flaws(roll: Roll) -> int:
        move = _cheapest(hand.white_moves(roll))
        return abs(move.skips - 2) + 10 * (not move.skips) if move else 99

    roll = _find(dice, flaws)
    move = _cheapest(hand.white_moves(roll))
    assert move
    row = hand.edition.rows[move.row]
    lost = row.numbers[row.column[move.number] - move.skips : row.column[move.number]]
    words = lesson.say(
        "teach.roll_2", sum=roll.white_sum, box=box_name(lesson.say, move, hand), lost=lost
    )
    return roll, hand.after(move), [move], words


def _a_penalty(lesson: Lesson, hand: Hand, dice: Random) -> Step:
    def best(roll: Roll) -> Move | None:
        return _cheapest(hand.white_moves(roll) + hand.colored_moves(roll))

    roll = _find(dice, lambda roll: max(5 - move.skips, 0) if (move := best(roll)) else 99)
    move = best(roll)
    assert move
    words = lesson.say(
        "teach.roll_3",
        box=box_name(lesson.say, move, hand),
        skips=move.skips,
        points=hand.edition.penalty_points,
    )
    return roll, hand, [move], words
