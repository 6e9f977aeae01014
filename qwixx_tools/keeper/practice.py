"""A practice game as the page shows it, after the taps that were made on this roll."""

from collections.abc import Sequence

from qwixx_tools import extras
from qwixx_tools.jobs.advising import can_coach, ranked_plays
from qwixx_tools.jobs.practicing import PERSON, Asked, play_roll
from qwixx_tools.jobs.simulating import result_of
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.bodies import PracticeStep
from qwixx_tools.keeper.coaching import way_view
from qwixx_tools.keeper.dice import roll_view
from qwixx_tools.keeper.guide import next_lesson
from qwixx_tools.keeper.practice_game import PracticeGame
from qwixx_tools.keeper.spot_ids import plain_states, spot_id, spot_named
from qwixx_tools.keeper.views import result_view
from qwixx_tools.play.game import Choices, Play
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.boxes import COLORS, Spot
from qwixx_tools.rules.referee import scored
from qwixx_tools.words.locales import Locale

# In chances of winning. Where little is left, a third of that is a real mistake too.
_REAL_MISTAKE, _LEAST_MISTAKE = 0.06, 0.01


def practice_view(context: Context, body: PracticeStep) -> Json:
    game, say, kept_taps = PracticeGame.of(body), context.say, body.taps
    edition = game.start.sheets[PERSON].edition
    taps = [None if name is None else spot_named(edition, name) for name in body.taps]
    while not game.position.is_over:
        outcome = play_roll(game.position, game.opponents(), game.roller, game.roll, taps)
        if isinstance(outcome, Asked):
            return _asking(game, outcome, body, say) | {"taps": kept_taps}
        played, plan = outcome
        if body.has_tutor and not body.anyway and (view := _objection(game, plan, say)):
            return view | {"taps": kept_taps}
        game, taps, kept_taps = game.after(played), [], []
    result = result_view(result_of(game.position, game.names(say)), say)
    locked = [color for color in COLORS if color in game.position.closed]
    by_locks = len(locked) >= body.rules.locks_to_end
    result["outcome"] = say(
        "results.ended_locks" if by_locks else "practice.by_penalties", rows=locked
    )
    return _table(game, game.position.sheets[PERSON], say) | {"taps": [], "result": result}


def _table(game: PracticeGame, mine: SheetInPlay, say: Locale) -> Json:
    names, sheets = game.names(say), (mine, *game.position.others(PERSON))
    last = game.rolls[-1].crosses if game.rolls else [()] * len(names)
    seats = [
        _seat_view(sheet, spots) | {"id": seat, "name": names[seat]}
        for seat, (sheet, spots) in enumerate(zip(sheets, last, strict=True))
    ]
    return {"rolls": game.rolls_to_keep(), "seats": seats, "has_coach": _has_coach(game)}


def _has_coach(game: PracticeGame) -> bool:
    return can_coach(game.start.sheets[PERSON].edition) and extras.has("coach")


def _seat_view(sheet: SheetInPlay, latest: Sequence[Spot]) -> Json:
    result = scored(sheet.sheet(), sheet.rules).as_marked
    return {
        "edition": sheet.edition.name,
        "lucky_numbers": sheet.lucky_numbers,
        "states": plain_states(sheet),
        "total": result.total,
        "points": {color: result.rows[color].points for color in COLORS},
        "locked": sorted(sheet.locked),
        "latest": list(map(spot_id, latest)),
    }


def _roll(game: PracticeGame, say: Locale) -> Json:
    return {"dice": roll_view(game.roll, say), "is_mine": game.roller == PERSON}


def _asking(game: PracticeGame, asked: Asked, body: PracticeStep, say: Locale) -> Json:
    sheet = asked.choices.after(asked.white).after(*asked.begun)
    view = _table(game, sheet, say) | _roll(game, say)
    view |= {
        "step": asked.step,
        "offered": list(map(spot_id, asked.offered)),
        "prompt": _prompt(game, asked, say),
        "pass": None if asked.step == "rest" else say(f"practice.{_pass_label(asked)}"),
        "penalty": spot_id(sheet.next_penalty) if asked.is_penalty_to_pass else None,
        "lesson": next_lesson(asked, body.told, say) if body.is_guided else None,
    }
    if body.wants_hint and _has_coach(game):
        view["hint"] = _hint(game, asked, say)
    return view


def _prompt(game: PracticeGame, asked: Asked, say: Locale) -> str:
    if asked.choices.is_second_look:
        return say("practice.die_gone")
    if asked.step != "white":
        return say(f"practice.{asked.step}")
    whose = say("practice.your_roll")
    if game.roller != PERSON:
        whose = say("practice.roll_of", name=game.names(say)[game.roller])
    what = "white" if asked.offered else "nothing" if game.roller == PERSON else "no_white"
    return f"{whose} {say(f'practice.{what}', sum=game.roll.white_sum)}"


def _pass_label(asked: Asked) -> str:
    if asked.is_penalty_to_pass:
        return "take_penalty"
    if asked.step == "white" and asked.choices.is_roller:
        return "skip_white"
    return "pass" if asked.offered and asked.step == "white" else "next"


def _hint(game: PracticeGame, asked: Asked, say: Locale) -> Json:
    """The best of the plays that are left."""
    ranked = ranked_plays(asked.choices, game.position.others(PERSON))
    best = next(play for play in ranked if asked.step == "white" or play.white == asked.white)
    return way_view(ranked[best], asked.choices.sheet, say)


def _objection(game: PracticeGame, play: Play, say: Locale) -> Json | None:
    """The tutor's, before the others' crosses are shown."""
    if not _has_coach(game):
        return None
    sheet = game.position.sheets[PERSON]
    choices = Choices(sheet, game.roll, game.roller == PERSON)
    ranked = ranked_plays(choices, game.position.others(PERSON))
    mine, best = ranked[play], next(iter(ranked.values()))
    if mine.cost < max(min(_REAL_MISTAKE, (best.win_chance or 0) / 3), _LEAST_MISTAKE):
        return None
    tutor = {"played": way_view(mine, sheet, say), "best": way_view(best, sheet, say)}
    return _table(game, choices.outcome(play), say) | _roll(game, say) | {"tutor": tutor}
