"""Asking the coach about a roll, or about a whole game."""

import sys
from collections.abc import Callable, Sequence

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.extras import require
from qwixx_tools.play.advice import Advice, Reviewed
from qwixx_tools.play.game import Choices, Play, PlayedRoll, Position
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.phrase import phrase

MOST_OPPONENTS = 4

Progress = Callable[[int, int], None]


def can_coach(edition: Edition) -> bool:
    """A template may have any name, so its content decides. It cannot weigh a house rule."""
    classic = load_edition(DEFAULT_EDITION)
    facts = ("color_rows", "crosses_to_lock", "most_counted", "penalties", "penalty_points")
    return not (edition.specials or edition.reminder) and all(
        getattr(edition, fact) == getattr(classic, fact) for fact in facts
    )


def advice_for(
    sheet: SheetInPlay,
    others: Sequence[SheetInPlay],
    unseen: int,
    roll: Roll,
    note: Note,
    progress: Progress | None = None,
) -> list[Advice]:
    """`sheet` knows the closed colors. It is the roller's if `roll` has colored dice."""
    check_editions([one.edition for one in (sheet, *others)])
    check_dice(sheet.edition, roll)
    if (count := len(others) + unseen) > MOST_OPPONENTS:
        raise InputError(Problem("many_to_coach", most=MOST_OPPONENTS, count=count))
    if any(one.shows_the_end for one in (sheet, *others)):
        return []
    if not (others or unseen) and (not roll.colored or sheet.closed - sheet.locked):
        raise InputError(Problem("solitaire_closed" if roll.colored else "solitaire_rolls"))
    if not (others or unseen) and sys.platform == "emscripten":
        raise InputError(Problem("no_solver"))
    lacking = [color for color in COLORS if color not in roll.colored and not sheet.is_shut(color)]
    if roll.colored and lacking:
        raise InputError(Problem("dice_lacking", colors=lacking))
    choices = Choices(sheet, roll, bool(roll.colored))
    return list(ranked_plays(choices, others, unseen, note, progress).values())


def ranked_plays(
    choices: Choices,
    others: Sequence[SheetInPlay],
    unseen: int = 0,
    note: Note = ignore_note,
    progress: Progress | None = None,
) -> dict[Play, Advice]:
    """The best first."""
    require("coach")
    from qwixx_tools.coach.ranking import advice_on, weigh

    ways = weigh(choices, others, unseen, note, progress)
    return {way.play: advice_on(way, ways[0], choices, others) for way in ways}


def review_for(seat: int, start: Position, rolls: Sequence[PlayedRoll]) -> list[Reviewed]:
    check_editions([sheet.edition for sheet in start.sheets])
    require("coach")
    from qwixx_tools.coach.review import review

    return list(review(start, rolls, seat))


def last_roll_advice(sheet: SheetInPlay, white: tuple[int, int]) -> list[Advice]:
    """Somebody has ended the game. The white sum is all that is left, and only points count."""
    roll = Roll(white, {})
    check_dice(sheet.edition, roll)
    choices = Choices(sheet, roll, is_roller=False)
    totals = {
        move and (move.row, move.number): choices.after(move).total for move in choices.whites
    }
    best = max(totals.values())
    return [
        Advice(box, None, False, total, None, best - total, total == best, (phrase("coach.last"),))
        for box, total in sorted(totals.items(), key=lambda entry: -entry[1])
    ]


def check_dice(edition: Edition, roll: Roll) -> None:
    sides = edition.die_sides
    for face in (*roll.white, *roll.colored.values()):
        if face not in range(1, sides + 1):
            raise InputError(Problem("bad_die", edition=edition.name, sides=sides, face=face))


def check_editions(editions: Sequence[Edition]) -> None:
    for edition in editions:
        if not can_coach(edition):
            raise InputError(Problem("only_classic", edition=edition.name))
