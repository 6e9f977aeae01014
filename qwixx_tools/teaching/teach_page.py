"""Explaining the game in two minutes: what to say, and three rolls to play together."""

from collections.abc import Callable
from random import Random

from qwixx_tools.play.game import roll_dice
from qwixx_tools.play.moves import Move, Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS, Place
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
from qwixx_tools.teaching.phrases import subtitle
from qwixx_tools.words.moves import move_name

_FEW, _MANY = 3, 6  # crosses, to show how points grow
_TRIES = 3000


def teach_page(lesson: Lesson) -> Page:
    say = lesson.say
    values = lesson.edition.figures(lesson.rules)
    values |= {"few": _FEW, "few_score": points_for(_FEW)}
    values |= {"many": _MANY, "many_score": points_for(_MANY)}
    keys = ("aim", "order", "white", "colored", "penalty", f"lock_{lesson.rules}")
    script = [Text(f"**{n}.** {say(f'teach.{key}', **values)}") for n, key in enumerate(keys, 1)]
    if lesson.edition.mixes_colors:
        script.append(Text(say("reminders.mixed_colors")))

    dice, sheet = Random(lesson.seed), SheetInPlay.blank(lesson.edition, lesson.rules)
    blocks: list[Block] = [
        Panel([Heading(say("teach.say_heading")), Columns([script[:3], script[3:]])]),
        Text(say("teach.together")),
    ]
    for number, step in enumerate((_both_actions, _a_skip, _a_penalty), 1):
        roll, sheet, moves, words = step(lesson, sheet, dice)
        left: list[Block] = [
            Heading(say(f"teach.heading_{number}"), number),
            Dice(roll),
            Text(words),
        ]
        ringed = [Place(move.row, move.number) for move in moves]
        blocks.append(Columns([left, [Rows(sheet, COLORS, ringed)]], [1, 1.15]))
    blocks.append(Text(say("teach.go")))
    return Page(say("teach.title"), subtitle(lesson), blocks)


Step = tuple[Roll, SheetInPlay, list[Move], str]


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


def _without_skips(moves: list[Move]) -> list[Move]:
    return [move for move in allowed(moves) if not move.skips]


def _both_actions(lesson: Lesson, sheet: SheetInPlay, dice: Random) -> Step:
    def pairs(roll: Roll) -> list[tuple[Move, Move]]:
        return [
            (white, colored)
            for white in _without_skips(white_moves(sheet, roll))
            for colored in _without_skips(colored_moves(sheet.after(white.spot), roll))
            if white.number != colored.number
        ]

    roll = _find(dice, lambda roll: not pairs(roll))
    white, colored = pairs(roll)[0]
    face = roll.colored[colored.die or colored.row]
    words = lesson.say(
        "teach.roll_1",
        sum=roll.white_sum,
        first=move_name(lesson.say, white, sheet.edition),
        white=colored.number - face,
        die=colored.die,
        face=face,
        second=move_name(lesson.say, colored, sheet.edition),
    )
    return roll, sheet.after(white.spot, colored.spot), [white, colored], words


def _a_skip(lesson: Lesson, sheet: SheetInPlay, dice: Random) -> Step:
    def flaws(roll: Roll) -> int:
        move = _cheapest(white_moves(sheet, roll))
        return abs(move.skips - 2) + 10 * (not move.skips) if move else 99

    roll = _find(dice, flaws)
    move = _cheapest(white_moves(sheet, roll))
    assert move
    row = sheet.edition.rows[move.row]
    lost = row.numbers[row.column[move.number] - move.skips : row.column[move.number]]
    words = lesson.say(
        "teach.roll_2",
        sum=roll.white_sum,
        box=move_name(lesson.say, move, sheet.edition),
        lost=lost,
    )
    return roll, sheet.after(move.spot), [move], words


def _a_penalty(lesson: Lesson, sheet: SheetInPlay, dice: Random) -> Step:
    def best(roll: Roll) -> Move | None:
        return _cheapest(white_moves(sheet, roll) + colored_moves(sheet, roll))

    roll = _find(dice, lambda roll: max(5 - move.skips, 0) if (move := best(roll)) else 99)
    move = best(roll)
    assert move
    words = lesson.say(
        "teach.roll_3",
        box=move_name(lesson.say, move, sheet.edition),
        skips=move.skips,
        points=sheet.edition.penalty_points,
    )
    return roll, sheet, [move], words
