"""What the coach says: its advice on a roll, and its review of a game whose rolls are known."""

from collections.abc import Mapping, Sequence
from typing import Literal

from qwixx_tools.jobs.advising import (
    MOST_OPPONENTS,
    advice_for,
    can_coach,
    last_roll_advice,
    review_for,
)
from qwixx_tools.keeper.dice import played_rolls, roll_view
from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.keeper.protocol import Context, spot_id, spots_by_id
from qwixx_tools.play.advice import Advice, Reviewed
from qwixx_tools.play.game import PlayedRoll, Position
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem, ignore_note
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import Spot
from qwixx_tools.words.locales import Locale, load_locale
from qwixx_tools.words.moves import chance_text, cost_text, reason, way_name

_MISTAKES_SHOWN = 3
_WORTH_SHOWING = 0.005

Color = Literal["red", "yellow", "green", "blue"]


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


def plain_states(sheet: SheetInPlay) -> dict[str, str]:
    """Where the dice are known, the boxes need not hint at what those may allow."""
    plainer = {"forced": "open", "forced-first": "open", "same-roll": "closed"}
    states = {name: sheet.state(spot) for name, spot in spots_by_id(sheet.edition).items()}
    return {name: plainer.get(state, state) for name, state in states.items()}


def advice_view(
    context: Context,
    game: KeptGame,
    seat: int,
    white: tuple[int, int],
    colored: Mapping[Color, int] = {},
) -> Json:
    player = game.seat_to_change(seat, context.visitor)
    game.require_open()
    if not game.has_coach:
        raise InputError(Problem("no_coach"))
    others, say = list(game.position().sheets), load_locale(context.say.language, "handouts")
    mine = others.pop(game.seats.index(player))
    roll = Roll(white, {str(color): face for color, face in colored.items()})
    if game.position().is_over:
        ranked = last_roll_advice(mine, white)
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


def review_game(context: Context, game: KeptGame, seat: int) -> Json:
    if not may_be_reviewed(game):
        raise InputError(Problem("no_review"))
    start = Position.at_start([game.seats[0].edition], game.rules, len(game.seats))
    place, names = game.seats.index(game.seat(seat)), [player.name for player in game.seats]
    return review_view(start, list(played_rolls(game, start)), place, names, context.say)


def review_view(
    start: Position, rolls: Sequence[PlayedRoll], seat: int, names: Sequence[str], say: Locale
) -> Json:
    def mistake_view(one: Reviewed) -> Json:
        sheets, (roller, roll, *_) = one.before.sheets, rolls[one.number - 1]
        return {
            "number": one.number,
            "dice": roll_view(roll if roller == seat else roll._replace(colored={}), say),
            "totals": [(n, s.total, s.penalties) for n, s in zip(names, sheets, strict=True)],
            "states": plain_states(sheets[seat]),
            "played": way_view(one.played, sheets[seat], say),
            "best": way_view(one.best, sheets[seat], say),
        }

    reviewed, end = review_for(seat, start, rolls), rolls[-1].after
    if not reviewed:
        raise InputError(Problem("no_review"))
    lead = end.sheets[seat].total - max(other.total for other in end.others(seat))
    first = (reviewed[0].best.win_chance or 0) - reviewed[0].luck
    last = 1 if lead > 0 else 0 if lead else 0.5
    chances = [(one.number, one.played.win_chance) for one in reviewed if one.number < len(rolls)]
    costliest = sorted(reviewed, key=lambda one: -one.loss)[:_MISTAKES_SHOWN]
    return {
        "edition": start.sheets[seat].edition.name,
        "chances": [(0, first), *chances, (len(rolls), last)],
        "luck": sum(one.luck for one in reviewed),
        "loss": sum(one.loss for one in reviewed),
        "mistakes": [mistake_view(one) for one in costliest if one.loss >= _WORTH_SHOWING],
        "unjudged": len(rolls) - len(reviewed),
    }
