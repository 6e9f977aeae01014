"""A good player with a fixed rule, which docs/coach.md states. It plays every edition."""

from qwixx_tools.play.game import Choices, Play, Position
from qwixx_tools.play.moves import ways_to_roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS

NEXT_BOX, PENALTY, CROSSES, SKIP = 0.4909, 0.8692, 0.01846, 0.0560


class Yardstick:
    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        def merit(play: Play) -> tuple[int, float]:
            after = choices.outcome(play)
            if after.shows_the_end:
                best_other = max((other.total for other in position.others(seat)), default=0)
                if after.total != best_other:
                    return (2, after.total) if after.total > best_other else (-1, _worth(after))
            elif after.locked != position.sheets[seat].locked:
                return 1, after.total
            return 0, _worth(after)

        return max(choices, key=merit)


def _worth(sheet: SheetInPlay) -> float:
    worth, sides = -PENALTY * sheet.penalties, sheet.edition.die_sides
    for color in COLORS:
        crosses, row = sheet.crosses_in(color), sheet.row(color)
        worth += CROSSES * crosses**2
        if not sheet.is_shut(color):
            chance = ways_to_roll(sheet.numbers_ahead(color)[:1], sides) / sides**2
            skipped = row.reached + 1 - len(set(row.crossed))
            worth += NEXT_BOX * chance * (crosses + 1) - SKIP * skipped
    return worth
