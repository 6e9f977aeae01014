"""Five tips, and what simulated games say about four of them."""

from collections.abc import Callable

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    Heading,
    Lesson,
    Page,
    Panel,
    Rows,
    Text,
)
from qwixx_tools.teaching.experiments import GAMES, PLAIN, PLAYERS, compare, totals_of
from qwixx_tools.teaching.phrases import subtitle

_RECKLESS = 4  # skipped boxes
_EVEN, _UNEVEN = (5, 5, 5, 5), (8, 8, 2, 2)

# Each tip, as the player who follows it and the player who does not.
TIPS = {
    "skip": (PLAIN, PLAIN._replace(most_skips=_RECKLESS)),
    "rows": (PLAIN._replace(favors_two_rows=True), PLAIN),
    "penalty": (PLAIN, PLAIN._replace(penalty_beyond=99)),
    "locks": (PLAIN._replace(watches_locks=True), PLAIN),
}


def strategy_page(lesson: Lesson, progress: Callable[[int, int], None] | None = None) -> Page:
    say = lesson.say
    totals = totals_of((style for pair in TIPS.values() for style in pair), lesson, GAMES, progress)
    results = {tip: compare(totals[one], totals[other]) for tip, (one, other) in TIPS.items()}
    values = {
        "little": PLAIN.most_skips,
        "much": _RECKLESS,
        "beyond": PLAIN.penalty_beyond,
        "points": lesson.edition.penalty_points,
        "crosses": sum(_EVEN),
        "even": "\u00a0+\u00a0".join(map(str, _EVEN)),
        "even_score": sum(map(points_for, _EVEN)),
        "uneven": "\u00a0+\u00a0".join(map(str, _UNEVEN)),
        "uneven_score": sum(map(points_for, _UNEVEN)),
    }
    top = max(max(result.following, result.ignoring) for result in results.values())
    blocks: list[Block] = [Text(say("strategy.intro"))]
    for number, (tip, result) in enumerate(results.items(), 1):
        bars = [
            (say(f"strategy.{tip}_{side}", **values), average, say.format_field(average, "decimal"))
            for side, average in (("with", result.following), ("without", result.ignoring))
        ]
        verdict = say(f"strategy.{result.verdict}", gain=abs(result.gain), margin=result.margin)
        advice: list[Block] = [
            Heading(say(f"strategy.{tip}_heading"), number),
            Text(say(f"strategy.{tip}", **values)),
        ]
        blocks.append(Columns([advice, [Panel([Bars(bars, top=top), Text(verdict, small=True)])]]))

    crossed = (Spot("yellow", lesson.edition.rows["yellow"].numbers[n]) for n in (1, 2, 5))
    picture = Rows(SheetInPlay.blank(lesson.edition, lesson.rules).after(*crossed), ["yellow"])
    heading = Heading(say("strategy.strike_heading"), len(TIPS) + 1)
    unmeasured = Text(say("strategy.unmeasured"), small=True)
    blocks.append(Columns([[heading, Text(say("strategy.strike"))], [picture, unmeasured]]))
    method = say("strategy.method", games=GAMES, others=PLAYERS - 1, seed=lesson.seed, **values)
    return Page(say("strategy.title"), subtitle(lesson), [*blocks, Text(method, small=True)])
