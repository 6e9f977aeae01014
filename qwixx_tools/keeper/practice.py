"""A practice game, rebuilt from what its browser has kept, and shown after this roll's taps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from qwixx_tools import extras
from qwixx_tools.jobs.advising import can_coach, check_dice, ranked_plays
from qwixx_tools.jobs.simulating import computer_player, pad_for, result_of
from qwixx_tools.keeper.coaching import plain_states, review_view, way_view
from qwixx_tools.keeper.dice import roll_view
from qwixx_tools.keeper.protocol import Context, Form, Index, Key, Pad, SpotId, spot_id, spot_named
from qwixx_tools.keeper.views import result_view
from qwixx_tools.play.game import Choices, Play, PlayedRoll, Position, roll_dice, take_turn
from qwixx_tools.play.moves import Move, Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import COLORS, LOCK, Rules, Spot
from qwixx_tools.rules.referee import scored
from qwixx_tools.words.locales import Locale

PERSON = 0  # the seat
_OPPONENTS = ("Ada", "Bo", "Cy", "Di")
# In chances of winning. Where little is left, a third of that is a real mistake too.
_REAL_MISTAKE, _LEAST_MISTAKE = 0.06, 0.01

Tap = Spot | None  # None is a pass
Step = Literal["white", "colored", "rest"]  # the rest of a cross that takes several taps


class PastRoll(Form):
    """The others' crosses are kept too, so a game opens the same when the coach has changed."""

    dice: Annotated[list[Annotated[int, Field(ge=0, le=20)]], Field(min_length=6, max_length=6)]
    crosses: Annotated[list[Annotated[list[SpotId], Field(max_length=60)]], Field(max_length=5)]


class Practice(Form):
    """A whole practice game, which only its browser keeps. The person has the first seat."""

    edition: Pad
    rules: Rules
    opponents: Annotated[int, Field(ge=1, le=4)]
    strength: Literal["beginner", "yardstick", "coach"]
    seed: Index
    first: Annotated[int, Field(ge=0, le=4)] = 0  # the seat that rolls first
    rolls: Annotated[tuple[PastRoll, ...], Field(max_length=400)] = ()
    taps: Annotated[tuple[SpotId | None, ...], Field(max_length=60)] = ()  # this roll; null passes
    has_tutor: bool = False
    is_guided: bool = False
    told: Annotated[tuple[Key, ...], Field(max_length=30)] = ()  # what the guide has said


class _PracticeGame:
    def __init__(self, kept: Practice, say: Locale) -> None:
        self.kept, self.say, self.taps = kept, say, kept.taps
        self.names = [say("practice.you"), *_OPPONENTS[: kept.opponents]]
        pad = pad_for(kept.edition, kept.seed)
        self.start = self.position = Position.at_start(pad, kept.rules, len(self.names), kept.seed)
        self.edition = self.start.sheets[PERSON].edition
        self.has_coach = can_coach(self.edition) and extras.has("coach")
        self.rolls: list[PlayedRoll] = []
        for past in kept.rolls:
            roll = Roll.of_faces(past.dice)
            check_dice(pad[0], roll)
            if len(past.crosses) != len(self.names):
                raise InputError(Problem("bad_request", detail="a roll lacks a player"))
            crosses = tuple(
                tuple(spot_named(sheet.edition, name) for name in names)
                for sheet, names in zip(self.start.sheets, past.crosses, strict=True)
            )
            self.add(PlayedRoll(self.roller, roll, crosses, self.position.after(crosses)))

    def add(self, played: PlayedRoll) -> None:
        self.rolls.append(played)
        self.position = played.after

    @property
    def roller(self) -> int:
        return (self.kept.first + len(self.rolls)) % len(self.names)

    @property
    def roll(self) -> Roll:
        """A reload cannot change it."""
        dice = Random(f"{self.kept.seed}:{len(self.rolls)}")
        return roll_dice(dice, self.position.closed, self.edition.die_sides)


@dataclass
class Asked(Exception):
    """The roll waits for the person's next tap."""

    step: Step
    choices: Choices
    white: Move | None  # once it is chosen
    begun: tuple[Spot, ...]  # of a cross that takes several taps
    offered: list[Spot]

    @property
    def is_penalty_to_pass(self) -> bool:
        if not self.choices.is_roller or self.white or self.step == "rest":
            return False
        return self.step == "colored" or not self.choices.colored_after(None)


class Person:
    """A `Player` who replays the taps made on this roll, and raises `Asked` when they run out."""

    def __init__(self, taps: Iterable[Tap]) -> None:
        self._taps = iter(taps)
        self.plan = Play()  # what they chose before seeing the others' crosses

    def choose(self, position: Position, seat: int, choices: Choices) -> Play:
        if choices.is_second_look:
            if self.plan in choices:
                return self.plan
            white = self.plan.white
            return Play(white, self._pick("colored", choices.colored_after(white), choices, white))
        moves = list(filter(None, choices.whites))
        # Where nothing fits, one tap still lets the person see the roll.
        is_passed_over = not moves and choices.colored_after(None)
        white = None if is_passed_over else self._pick("white", moves, choices, None)
        moves = choices.colored_after(white)
        self.plan = Play(white, self._pick("colored", moves, choices, white) if moves else None)
        return self.plan

    def _pick(
        self, step: Step, moves: list[Move], choices: Choices, white: Move | None
    ) -> Move | None:
        """Taps narrow the moves down. Crosses that leave no choice are made unasked."""
        begun: tuple[Spot, ...] = ()
        while True:
            offered = list(dict.fromkeys(_taps_for(move)[len(begun)] for move in moves))
            try:
                tap = offered[0] if begun and len(offered) == 1 else next(self._taps)
            except StopIteration:
                raise Asked("rest" if begun else step, choices, white, begun, offered) from None
            if tap is None and not begun:
                return None
            if tap not in offered:
                raise InputError(Problem("not_rolled"))
            begun = (*begun, tap)
            moves = [move for move in moves if _taps_for(move)[: len(begun)] == begun]
            for move in moves:
                if _taps_for(move) == begun:
                    return move


def _taps_for(move: Move) -> tuple[Spot, ...]:
    return tuple(spot for spot in move.spots if spot.number != LOCK)


def practice_view(
    context: Context, form: Practice, anyway: bool = False, wants_hint: bool = False
) -> Json:
    """`anyway` goes on whatever the tutor says."""
    game, say = _PracticeGame(form, context.say), context.say
    pad = [sheet.edition for sheet in game.start.sheets]
    while not game.position.is_over:
        taps = [None if name is None else spot_named(game.edition, name) for name in game.taps]
        person = Person(taps)
        others = [computer_player(form.strength, pad, Random())] * form.opponents
        try:
            played = take_turn(game.position, [person, *others], game.roller, game.roll)
        except Asked as asked:
            return _asking(game, asked, wants_hint)
        if form.has_tutor and not anyway and (objection := _objection(game, person.plan)):
            return objection
        game.add(played)
        game.taps = ()
    result = result_view(result_of(game.position, game.names), say)
    locked = [color for color in COLORS if color in game.position.closed]
    by_locks = len(locked) >= form.rules.locks_to_end
    how = "results.ended_locks" if by_locks else "practice.by_penalties"
    result["outcome"] = say(how, rows=locked)
    return _table(game, game.position.sheets[PERSON]) | {"taps": [], "result": result}


def review_practice(context: Context, form: Practice) -> Json:
    game = _PracticeGame(form, context.say)
    if not game.position.is_over:
        raise InputError(Problem("no_review"))
    return review_view(game.start, game.rolls, PERSON, game.names, context.say)


def _table(game: _PracticeGame, mine: SheetInPlay) -> Json:
    sheets = (mine, *game.position.others(PERSON))
    last = game.rolls[-1].crosses if game.rolls else [()] * len(sheets)
    seats = [
        _seat_view(sheet, spots) | {"id": seat, "name": game.names[seat]}
        for seat, (sheet, spots) in enumerate(zip(sheets, last, strict=True))
    ]
    rolls = [
        {"dice": one.roll.faces, "crosses": [[*map(spot_id, spots)] for spots in one.crosses]}
        for one in game.rolls
    ]
    view = {"rolls": rolls, "taps": game.taps, "seats": seats, "has_coach": game.has_coach}
    if game.position.is_over:
        return view
    return view | {"dice": roll_view(game.roll, game.say), "is_mine": game.roller == PERSON}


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


def _asking(game: _PracticeGame, asked: Asked, wants_hint: bool) -> Json:
    sheet, say = asked.choices.after(asked.white).after(*asked.begun), game.say
    view = _table(game, sheet) | {
        "step": asked.step,
        "offered": list(map(spot_id, asked.offered)),
        "prompt": _prompt(game, asked, say),
        "pass": None if asked.step == "rest" else say(f"practice.{_pass_label(asked)}"),
        "penalty": spot_id(sheet.next_penalty) if asked.is_penalty_to_pass else None,
        "lesson": _next_lesson(game, asked, say) if game.kept.is_guided else None,
    }
    if wants_hint and game.has_coach:
        ranked = ranked_plays(asked.choices, game.position.others(PERSON))
        left = [play for play in ranked if asked.step == "white" or play.white == asked.white]
        view["hint"] = way_view(ranked[left[0]], asked.choices.sheet, say)
    return view


def _prompt(game: _PracticeGame, asked: Asked, say: Locale) -> str:
    if asked.choices.is_second_look:
        return say("practice.die_gone")
    if asked.step != "white":
        return say(f"practice.{asked.step}")
    whose = "your_roll" if game.roller == PERSON else "roll_of"
    what = "white" if asked.offered else "nothing" if game.roller == PERSON else "no_white"
    values = {"name": game.names[game.roller], "sum": game.roll.white_sum}
    return " ".join(say(f"practice.{key}", **values) for key in (whose, what))


def _pass_label(asked: Asked) -> str:
    if asked.is_penalty_to_pass:
        return "take_penalty"
    if asked.step == "white" and asked.choices.is_roller:
        return "skip_white"
    return "pass" if asked.offered and asked.step == "white" else "next"


def _objection(game: _PracticeGame, play: Play) -> Json | None:
    """The tutor's, before the others' crosses are shown."""
    if not game.has_coach:
        return None
    sheet = game.position.sheets[PERSON]
    choices = Choices(sheet, game.roll, game.roller == PERSON)
    ranked = ranked_plays(choices, game.position.others(PERSON))
    mine, best = ranked[play], next(iter(ranked.values()))
    if mine.cost < max(min(_REAL_MISTAKE, (best.win_chance or 0) / 3), _LEAST_MISTAKE):
        return None
    tutor = {"played": way_view(mine, sheet, game.say), "best": way_view(best, sheet, game.say)}
    return _table(game, choices.outcome(play)) | {"tutor": tutor}


def _next_lesson(game: _PracticeGame, asked: Asked, say: Locale) -> tuple[str, str] | None:
    """Its name and its sentence. The guide says each rule once, when it first matters."""
    edition, rules, choices = game.edition, game.kept.rules, asked.choices
    changes = {f"change {n}": say.words(change.text) for n, change in enumerate(edition.changes)}
    matters = {  # the most pressing first
        "white": asked.step == "white" and asked.offered,
        "colored": asked.step == "colored",
        "penalty": asked.is_penalty_to_pass,
        "others": not choices.is_roller,
        "locking": any(move and move.locks for play in choices for move in play),
        "closed": choices.sheet.closed,
        **dict.fromkeys(changes, True),
        "skipping": asked.offered,
        "points": True,
        "last_number": max(map(choices.sheet.crosses_in, COLORS)) > 2,
        "end": True,
    }
    for name, matters_now in matters.items():
        if matters_now and name not in game.kept.told:
            return name, changes.get(name) or say(
                f"guide.{name}",
                needed=edition.crosses_before_lock(rules),
                locks=rules.locks_to_end,
                penalties=edition.penalties,
                points=edition.penalty_points,
            )
    return None
