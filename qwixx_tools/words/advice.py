"""The coach's advice in a player's words. The phrases stand with those of the handouts."""

from qwixx_tools.play.advice import Advice
from qwixx_tools.words.locales import Locale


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
