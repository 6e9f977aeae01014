"""Moves, and the coach's advice on them, in a player's words. The handouts have the phrases."""

from collections.abc import Iterable

from qwixx_tools.play.advice import Advice
from qwixx_tools.play.moves import Move
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import LOCK, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.words.locales import Locale


def spot_name(say: Locale, spot: Spot, edition: Edition) -> str:
    """A box by its own color, and by its row where that differs."""
    row = edition.rows[spot.row]
    if spot.number == LOCK:
        return say("move.lock", row=row.name)
    color = row.box(spot.number).color
    key = "move.elsewhere" if row.has_lock and color != row.name else "move.box"
    name = say(key, color=color, row=row.name, number=spot.number)
    return say("move.second", box=name) if spot.second else name


def move_name(say: Locale, move: Move, edition: Edition) -> str:
    name = spot_name(say, move.spot, edition)
    return f"{name} {say.words(move.how)}" if move.how else name


def move_names(say: Locale, moves: Iterable[Move], edition: Edition) -> str:
    # Moves that force other crosses come once for each way that those can go.
    names = list(dict.fromkeys(move_name(say, move, edition) for move in moves))
    return say.format_field(names, "or") or say("move.nothing")


def verdict(say: Locale, move: Move, sheet: SheetInPlay) -> str:
    """What a move costs and brings, or why it is barred."""
    if not move.barred:
        cost = say("move.locks" if move.locks else "move.skips", skips=move.skips)
        forced = [spot_name(say, spot, sheet.edition) for spot in move.then]
        return say("move.then", cost=cost, boxes=forced) if forced else cost
    row = sheet.rows[move.row]
    if move.barred == "closed" and move.die not in (None, move.row):
        return say("barred.closed_either" if row.has_lock else "barred.die_gone")
    return say(
        f"barred.{move.barred}",
        needed=sheet.edition.crosses_to_lock,
        has=sheet.crosses_in(move.row),
        last=row.numbers[sheet.row(move.row).reached],
        rows=[move.die] if move.die and not sheet.edition.mixes_colors else row.counts_for,
        number=move.number,
    )


def way_name(advice: Advice, say: Locale) -> str:
    white, colored = [
        box and say("move.box", row=box[0], number=box[1]) for box in (advice.white, advice.colored)
    ]
    if white and colored:
        return say("coach.both", white=white, colored=colored)
    if white or colored:
        return say("coach.white" if white else "coach.colored", box=white or colored)
    return say("coach.takes_penalty" if advice.penalty else "coach.passes")


def reason(advice: Advice, say: Locale) -> str:
    return "; ".join(map(say.words, advice.reasons))


def chance_text(chance: float) -> str:
    """Never a certainty that only rounding has made."""
    if chance in (0, 1) or 0.005 <= chance < 0.995:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.5 else ">99%"


def cost_text(advice: Advice, say: Locale, has_equal: bool) -> str:
    if advice.is_best:
        return say("coach.equal" if has_equal else "coach.best")
    if advice.win_chance is None:
        return say("coach.points", points=advice.cost)
    if advice.cost < 0.005:
        return say("coach.close" if advice.win_chance else "coach.loses")
    return f"−{say.format_field(100 * advice.cost, 'decimal')}%"
