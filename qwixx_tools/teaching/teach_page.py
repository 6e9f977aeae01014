"""Explaining the game in two minutes: what to say, and three rolls to play together."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from qwixx_tools.play.game import roll_dice
from qwixx_tools.play.moves import Move, Roll, open_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import points_for
from qwixx_tools.teaching.blocks import Block, Columns, DicePicture, Page, Panel, RowsPicture, Text
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.words.moves import move_name

_FEW, _MANY = 3, 6  # crosses, to show how points grow
_TRIES = 3000
_LONG_SKIP = 5
_NO_SKIP, _USELESS = 12, 99  # flaws that a roll may have as an example

_Point = tuple[int, list[Move]]  # a roll's flaws, and the moves that it would show


class Example(NamedTuple):
    dice: DicePicture
    rows: RowsPicture  # afterward
    facts: dict[str, object]  # for its words


def teach_page(setting: HandoutSetting) -> Page:
    say, edition = setting.say, setting.edition
    scores = {"few_score": points_for(_FEW), "many_score": points_for(_MANY)}
    words = setting.wording("teach", few=_FEW, many=_MANY, title=say.title(edition.title), **scores)
    keys = ("aim", "order", "white", "colored", "penalty", f"lock_{setting.rules}")
    script = [Text(f"**{number}.** {words(key)}") for number, key in enumerate(keys, 1)]
    if edition.mixes_colors and edition.is_plain:
        script.append(Text(say("reminders.mixed_colors")))
    blocks: list[Block] = [
        Panel([words.heading("say"), Columns([script[:3], script[3:]])]),
        words.text("together"),
    ]
    for number, (dice, rows, facts) in enumerate(examples(setting), 1):
        key = f"roll_{number}"
        left: list[Block] = [words.heading(key, number), dice, words.text(key, **facts)]
        blocks.append(Columns([left, [rows]], [1, 1.15]))
    if more := setting.reminder():
        blocks += [words.heading("new"), *more]
    return Page(words("title"), setting.subtitle(), [*blocks, words.text("go")])


def examples(setting: HandoutSetting) -> Iterator[Example]:
    """Three rolls on one sheet: both steps, a skip, and a penalty to think about."""
    dice, sheet = Random(setting.seed), setting.blank
    for point in (_both_steps, _a_skip, _a_penalty):
        roll, moves = _best_roll(sheet, dice, point)
        first, last = moves[0], moves[-1]
        face = roll.colored.get(last.die or "", 0)
        box, second = (move_name(setting.say, move, sheet.edition) for move in (first, last))
        facts = {"box": box, "skips": first.skips, "lost": sheet.skipped(first.spot)}
        facts |= {"second": second, "die": last.die, "face": face, "white": last.number - face}
        spots = [move.spot for move in moves]
        if point is not _a_penalty:
            sheet = sheet.after(*spots)
        rows = RowsPicture(sheet, ringed=spots, strike=True)
        yield Example(DicePicture(*roll, setting.odds.sides), rows, facts | {"sum": roll.white_sum})


def _best_roll(
    sheet: SheetInPlay, dice: Random, point: Callable[[SheetInPlay, Roll], _Point]
) -> tuple[Roll, list[Move]]:
    """The first that shows the point, or else the one that comes nearest."""
    tried = []
    for _ in range(_TRIES):
        roll = roll_dice(dice, sides=sheet.edition.die_sides)
        flaws, moves = point(sheet, roll)
        tried.append((flaws, roll, moves))
        if not flaws:
            break
    flaws, roll, moves = min(tried, key=lambda one: one[0])
    if flaws == _USELESS:
        raise InputError(Problem("no_tasks", edition=sheet.edition.name))
    return roll, moves


def _both_steps(sheet: SheetInPlay, roll: Roll) -> _Point:
    """The examples teach the base game, so they pass by what an expansion adds."""
    for white in open_moves(sheet, roll, is_colored=False):
        if white.is_ordinary and not white.skips:
            for colored in open_moves(sheet.after(white.spot), roll, is_colored=True):
                if colored.is_ordinary and not colored.skips and white.number != colored.number:
                    return 0, [white, colored]
    return _USELESS, []


def _a_skip(sheet: SheetInPlay, roll: Roll) -> _Point:
    move = _cheapest(_with_two_dice(sheet, roll.white[0], None, roll.white[1]))
    if not move or not move.is_ordinary:
        return _USELESS, []
    return abs(move.skips - 2) if move.skips else _NO_SKIP, [move]


def _a_penalty(sheet: SheetInPlay, roll: Roll) -> _Point:
    moves = list(_with_two_dice(sheet, roll.white[0], None, roll.white[1]))
    for (color, face), white in product(roll.colored.items(), sorted(set(roll.white))):
        moves += _with_two_dice(sheet, white, color, face)
    move = _cheapest(moves)
    return (max(_LONG_SKIP - move.skips, 0), [move]) if move else (_USELESS, [])


@lru_cache(maxsize=256)
def _with_two_dice(sheet: SheetInPlay, white: int, color: str | None, face: int) -> list[Move]:
    """Thousands of rolls are tried, which share few pairs of dice."""
    if color is None:
        return open_moves(sheet, Roll((white, face), {}), is_colored=False)
    return open_moves(sheet, Roll((white, white), {color: face}), is_colored=True)


def _cheapest(moves: list[Move]) -> Move | None:
    return min(moves, key=lambda move: move.skips, default=None)
