"""What the coach would do with a seat's sheet, where the host allows asking."""

from qwixx_tools.jobs.advising import MOST_OPPONENTS, advice_for, can_coach, last_roll_advice
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.bodies import Dice
from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.keeper.spot_ids import spot_id
from qwixx_tools.play.advice import Advice
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem, ignore_note
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.words.locales import Locale, load_locale
from qwixx_tools.words.moves import chance_text, cost_text, reason, way_name


def may_have_coach(game: KeptGame) -> bool:
    return _is_known(game) and not game.is_closed


def may_be_reviewed(game: KeptGame) -> bool:
    """Only if the dice were on the screen from the first cross on."""
    if not (game.ended and game.rolls and len(game.seats) > 1 and _is_known(game)):
        return False
    is_whole = not any(count for _, count in game.rolls[0].crosses_before)
    return is_whole and game.result.legal and not any(map(game.is_on_paper, game.seats))


def _is_known(game: KeptGame) -> bool:
    is_classic = all(can_coach(seat.edition) for seat in game.seats)
    return is_classic and 0 < len(game.seats) <= MOST_OPPONENTS + 1


def way_view(advice: Advice, sheet: SheetInPlay, say: Locale, has_equal: bool = False) -> Json:
    """`sheet` is as it was before the play."""
    say = load_locale(say.language, "handouts")
    spots = [Spot(*box) for box in (advice.white, advice.colored) if box]
    if advice.penalty:
        spots.append(sheet.next_penalty)
    return {
        "spots": [spot_id(spot) for spot in spots],
        "name": way_name(advice, say),
        "cost": cost_text(advice, say, has_equal),
        "reason": reason(advice, say),
        "chance": None if advice.win_chance is None else chance_text(advice.win_chance),
    }


def advice_view(context: Context, body: Dice) -> Json:
    game = context.store.game(body.game, body.game_key)
    seat = game.seat_to_change(body.seat, context.visitor)
    game.require_open()
    if not game.has_coach:
        raise InputError(Problem("no_coach"))
    others, say = list(game.position().sheets), load_locale(context.say.language, "handouts")
    mine = others.pop(game.seats.index(seat))
    roll = Roll(body.white, {str(color): face for color, face in body.colored.items()})
    if game.position().is_over:
        ranked = last_roll_advice(mine, body.white)
    else:
        ranked = advice_for(mine, others, 0, roll, ignore_note)
    has_equal = sum(advice.is_best for advice in ranked) > 1
    ways = []
    for place, advice in enumerate(ranked, 1):
        way = way_view(advice, mine, say, has_equal) | {"rank": 1 if advice.is_best else place}
        if game.hide_totals:
            # A chance of winning or a lead would give the totals away.
            way["chance"] = None
            if any(words.key.startswith("coach.ends") for words in advice.reasons):
                way["reason"] = say("coach.ends")
        ways.append(way)
    return {"ways": ways}
