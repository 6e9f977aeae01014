"""Explaining the game in two minutes: what to say, and three rolls to play together."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from qwixx_tools.play.game import roll_dice
from qwixx_tools.play.moves import Move, Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import Place
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    DicePicture,
    HandoutSetting,
    Heading,
    Page,
    Panel,
    RowsPicture,
    Text,
)
from qwixx_tools.teaching.phrases import reminder, subtitle
from qwixx_tools.words.moves import move_name

_FEW, _MANY = 3, 6  # crosses, to show how points grow
_TRIES = 3000
_NO_SKIP, _USELESS = 12, 99  # flaws that a roll may have as an example


class Example(NamedTuple):
    roll: Roll
    sheet: SheetInPlay  # afterward
    moves: list[Move]
    facts: dict[str, object]  # for its words


def examples(setting: HandoutSetting) -> Iterator[Example]:
    """Three rolls on one sheet: both steps, a skip, and a penalty to think about."""
    dice, sheet = Random(setting.seed), SheetInPlay.blank(setting.edition, setting.rules)
    for step in (_both_actions, _a_skip, _a_penalty):
        yield (example := step(setting, sheet, dice))
        sheet = example.sheet


def teach_page(setting: HandoutSetting) -> Page:
    say = setting.say
    values = setting.edition.figures(setting.rules)
    values |= {"few": _FEW, "few_score": points_for(_FEW)}
    values |= {"many": _MANY, "many_score": points_for(_MANY)}
    keys = ("aim", "order", "white", "colored", "penalty", f"lock_{setting.rules}")

    def words(key: str) -> str:
        return say(f"teach.{key}", **values)

    script = [Text(f"**{number}.** {words(key)}") for number, key in enumerate(keys, 1)]
    if setting.edition.mixes_colors and setting.edition.is_plain:
        script.append(Text(say("reminders.mixed_colors")))

    blocks: list[Block] = [
        Panel([Heading(say("teach.say_heading")), Columns([script[:3], script[3:]])]),
        Text(words("together")),
    ]
    for number, (roll, sheet, moves, facts) in enumerate(examples(setting), 1):
        left: list[Block] = [
            Heading(say(f"teach.heading_{number}"), number),
            DicePicture(*roll, setting.edition.die_sides),
            Text(say(f"teach.roll_{number}", **facts)),
        ]
        ringed = [Place(move.row, move.number) for move in moves]
        blocks.append(Columns([left, [RowsPicture(sheet, list(sheet.rows), ringed)]], [1, 1.15]))
    if more := reminder(setting):
        blocks += [Heading(say("teach.new_heading", title=say.title(setting.edition.title))), *more]
    blocks.append(Text(say("teach.go")))
    return Page(words("title"), subtitle(setting), blocks)


def _best_example_roll(sheet: SheetInPlay, dice: Random, flaws: Callable[[Roll], int]) -> Roll:
    """The first roll that shows the point, or else the one that comes nearest."""
    rolls = []
    for _ in range(_TRIES):
        rolls.append(roll := roll_dice(dice, sides=sheet.edition.die_sides))
        if not flaws(roll):
            return roll
    if flaws(best := min(rolls, key=flaws)) == _USELESS:
        raise InputError(Problem("no_tasks", edition=sheet.edition.name))
    return best


def _ordinary(moves: list[Move]) -> list[Move]:
    """The examples teach the base game, so they pass by what an expansion adds."""
    return [move for move in allowed(moves) if move.is_ordinary]


def _cheapest(moves: list[Move]) -> Move:
    return min(moves, key=lambda move: move.skips)


def _both_actions(setting: HandoutSetting, sheet: SheetInPlay, dice: Random) -> Example:
    def pairs(roll: Roll) -> list[tuple[Move, Move]]:
        return [
            (white, colored)
            for white in _ordinary(white_moves(sheet, roll))
            if not white.skips
            for colored in _ordinary(colored_moves(sheet.after(white.spot), roll))
            if not colored.skips and white.number != colored.number
        ]

    roll = _best_example_roll(sheet, dice, lambda roll: 0 if pairs(roll) else _USELESS)
    white, colored = pairs(roll)[0]
    face = roll.colored[colored.die or colored.row]
    facts = {
        "sum": roll.white_sum,
        "first": move_name(setting.say, white, sheet.edition),
        "white": colored.number - face,
        "die": colored.die,
        "face": face,
        "second": move_name(setting.say, colored, sheet.edition),
    }
    return Example(roll, sheet.after(white.spot, colored.spot), [white, colored], facts)


def _a_skip(setting: HandoutSetting, sheet: SheetInPlay, dice: Random) -> Example:
    def flaws(roll: Roll) -> int:
        moves = allowed(white_moves(sheet, roll))
        if not moves or not (move := _cheapest(moves)).is_ordinary:
            return _USELESS
        return abs(move.skips - 2) if move.skips else _NO_SKIP

    roll = _best_example_roll(sheet, dice, flaws)
    move = _cheapest(allowed(white_moves(sheet, roll)))
    box = move_name(setting.say, move, sheet.edition)
    facts = {"sum": roll.white_sum, "box": box, "lost": sheet.skipped(move.spot)}
    return Example(roll, sheet.after(move.spot), [move], facts)


def _a_penalty(setting: HandoutSetting, sheet: SheetInPlay, dice: Random) -> Example:
    # Thousands of rolls are tried, which share few pairs of dice.
    @cache
    def with_pair(white: int, color: str | None, face: int) -> list[Move]:
        if color is None:
            return allowed(white_moves(sheet, Roll((white, face), {})))
        return allowed(colored_moves(sheet, Roll((white, white), {color: face})))

    def moves(roll: Roll) -> list[Move]:
        (one, other), colored = roll
        pairs = ((white, *die) for die in colored.items() for white in sorted({one, other}))
        return with_pair(one, None, other) + [move for pair in pairs for move in with_pair(*pair)]

    def flaws(roll: Roll) -> int:
        found = moves(roll)
        return max(5 - _cheapest(found).skips, 0) if found else _USELESS

    move = _cheapest(moves(roll := _best_example_roll(sheet, dice, flaws)))
    box = move_name(setting.say, move, sheet.edition)
    facts = {"box": box, "skips": move.skips, "points": sheet.edition.penalty_points}
    return Example(roll, sheet, [move], facts)
