"""The review of a game whose rolls are known, for one of its players."""

from collections.abc import Sequence

from qwixx_tools.jobs.advising import review_for
from qwixx_tools.jobs.practicing import PERSON
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.bodies import Practice, SeenSeat
from qwixx_tools.keeper.coaching import may_be_reviewed, way_view
from qwixx_tools.keeper.dice import played_rolls, roll_view
from qwixx_tools.keeper.practice_game import PracticeGame
from qwixx_tools.keeper.spot_ids import plain_states
from qwixx_tools.play.game import PlayedRoll, Position
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale

_MISTAKES_SHOWN = 3
_WORTH_SHOWING = 0.005


def of_practice(context: Context, body: Practice) -> Json:
    game = PracticeGame.of(body)
    if not game.position.is_over:
        raise InputError(Problem("no_review"))
    return _view(game.start, game.rolls, PERSON, game.names(context.say), context.say)


def of_game(context: Context, body: SeenSeat) -> Json:
    game = context.store.game(body.game, body.game_key)
    if not may_be_reviewed(game):
        raise InputError(Problem("no_review"))
    start = Position.at_start([game.seats[0].edition], game.rules, len(game.seats))
    seat, names = game.seats.index(game.seat(body.seat)), [seat.name for seat in game.seats]
    return _view(start, list(played_rolls(game, start)), seat, names, context.say)


def _view(
    start: Position, rolls: Sequence[PlayedRoll], seat: int, names: Sequence[str], say: Locale
) -> Json:
    reviewed, end = review_for(seat, start, rolls), rolls[-1].after
    lead = end.sheets[seat].total - max(other.total for other in end.others(seat))
    if not reviewed:
        raise InputError(Problem("no_review"))
    first = (reviewed[0].best.win_chance or 0) - reviewed[0].luck
    last = 1 if lead > 0 else 0 if lead else 0.5
    luck, loss = sum(one.luck for one in reviewed), sum(one.loss for one in reviewed)
    chances = [(one.number, one.played.win_chance) for one in reviewed if one.number < len(rolls)]
    mistakes = []
    for one in sorted(reviewed, key=lambda one: -one.loss)[:_MISTAKES_SHOWN]:
        sheet, (roller, roll, *_) = one.before.sheets[seat], rolls[one.number - 1]
        mistake = {
            "number": one.number,
            "dice": roll_view(roll if roller == seat else roll._replace(colored={}), say),
            "totals": [
                (n, s.total, s.penalties) for n, s in zip(names, one.before.sheets, strict=True)
            ],
            "states": plain_states(sheet),
            "played": way_view(one.played, sheet, say),
            "best": way_view(one.best, sheet, say),
        }
        if one.loss >= _WORTH_SHOWING:
            mistakes.append(mistake)
    return {
        "edition": start.sheets[seat].edition.name,
        "chances": [(0, first), *chances, (len(rolls), last)],
        "luck": luck,
        "loss": loss,
        "mistakes": mistakes,
        "unjudged": len(rolls) - len(reviewed),
    }
