"""Tasks on a cross's risk: the probability that the next white sum is one that it skips."""

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.teaching.blocks import RowsPicture
from qwixx_tools.teaching.phrases import chance_of, ways_table
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.setter import TaskSetter, first, lettered, sentence
from qwixx_tools.teaching.topics.skips import cost, costed, jumps

WORKED = ([2, 3], [6, 7])  # skips whose risks a slide works out, so that no task may ask for them


def risk_of(s: TaskSetter, ways: int) -> str:
    """The youngest only count the ways. Fractions are not reduced, so that they compare."""
    return str(ways) if s.level == 1 else f"{ways}/{s.odds.rolls}"


def choose_either(s: TaskSetter) -> Task:
    """For a quiz, where neither the longer skip nor the shorter may be a sure guess."""
    return choose(s, misleads=s.dice.random() < 0.5)


def choose(s: TaskSetter, misleads: bool = True) -> Task:
    """It `misleads` if the safer cross skips more boxes."""

    def suits(sheet: SheetInPlay, spots: list[Spot]) -> bool:
        safer, other = sorted(spots, key=lambda spot: cost(s, sheet, spot))
        is_clear = cost(s, sheet, safer) < cost(s, sheet, other)
        is_clear &= all(sorted(sheet.skipped(spot)) not in WORKED for spot in spots)
        return is_clear and misleads == (len(sheet.skipped(safer)) > len(sheet.skipped(other)))

    sheet, spots = first(found for found in jumps(s, 2) if suits(*found))
    values = {
        "costs": "; ".join(costed(s, sheet, spot) for spot in spots),
        "risks": [f"**{risk_of(s, cost(s, sheet, spot))}**" for spot in spots],
        "box": s.box(min(spots, key=lambda spot: cost(s, sheet, spot))),
    }
    rows = [RowsPicture(sheet, [spot.row], [spot], strike=False) for spot in spots]
    table = [ways_table(s.say, s.odds)] if s.level == 1 else []
    answer = [] if misleads else [sentence(s.words("choose.plain", **values))]
    return s.task(s.at_level("choose"), values, [*rows, *table], answer=answer)


def bad_luck(s: TaskSetter) -> Task:
    return _after_the_roll(s, "bad_luck")


def good_luck(s: TaskSetter) -> Task:
    return _after_the_roll(s, "good_luck")


def judge(s: TaskSetter) -> Task:
    """The choice is good or bad by lot, and so is the luck."""
    chosen, passed = s.dice.sample(_rare_and_common(s), 2)
    taken, avoided = s.odds.ways(*chosen), s.odds.ways(*passed)
    key = "judge.yes" if taken < avoided else "judge.no"
    answer = s.words(key, taken=risk_of(s, taken), avoided=risk_of(s, avoided))
    values = {"chosen": chosen, "passed": passed, "rolled": s.dice.choice([*chosen, *passed])}
    return s.task("judge", {**values, **s.two_names()}, answer=[answer])


def _rare_and_common(s: TaskSetter) -> tuple[list[int], list[int]]:
    sums = s.odds.sums
    rare = s.dice.choice((sums[:3], sums[1:3], sums[-3:], sums[-3:-1]))
    middle = ([n, n + 1] for n in range(s.odds.likeliest - 2, s.odds.likeliest + 2))
    return list(rare), s.dice.choice([pair for pair in middle if pair not in WORKED])


def _after_the_roll(s: TaskSetter, kind: str) -> Task:
    """The next roll happens to be one of the rare numbers, and none of the common ones."""
    rare, common = _rare_and_common(s)
    values = {
        "rare": rare,
        "common": common,
        "rolled": s.dice.choice(rare),
        "low": risk_of(s, s.odds.ways(*rare)),
        "high": risk_of(s, s.odds.ways(*common)),
    }
    return s.task(kind, {**values, **s.two_names()})


def within_limit(s: TaskSetter) -> Task:
    limit, sums = s.dice.choice((8, 10, 12)), s.odds.sums
    runs = [sums[start : start + length] for length in (2, 3) for start in range(len(sums) - 2)]
    runs = [run for run in runs if list(run) not in WORKED]
    within = [run for run in runs if s.odds.ways(*run) <= limit]
    beyond = [run for run in runs if s.odds.ways(*run) > limit]
    skips = s.dice.sample([*s.dice.sample(within, 2), s.dice.choice(beyond)], 3)
    answers = (
        s.words(
            "within_limit.yes" if run in within else "within_limit.no",
            risk=risk_of(s, s.odds.ways(*run)),
        )
        for run in skips
    )
    return s.task(
        "within_limit",
        {"limit": risk_of(s, limit)},
        more=lettered(s.say.format_field(run, "and") for run in skips),
        answer=lettered(answers),
        lines=0,
    )


def win_rate(s: TaskSetter) -> Task:
    games, more = s.dice.choice((200, 400, 500)), s.dice.choice((20, 40, 60))
    percent = s.dice.choice((15, 30, 35, 45, 60))
    wins, expected = games * percent // 100, more * percent // 100
    values = {"wins": wins, "games": games, "more": more, "expected": expected}
    return s.task("win_rate", {**values, "chance": chance_of(s.say, wins, games)})
