"""Tasks on choosing a cross, a penalty or the end. Each says what counts as better.

A cross's risk is the probability that the next white sum is one that it skips.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from qwixx_tools.play.moves import Move, Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, Spot, points_for
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching.blocks import RowsPicture, SheetPicture
from qwixx_tools.teaching.setting import plus, sums_of, working
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.chance import compare_sums, in_two_rolls
from qwixx_tools.teaching.topics.rules import cross_in_turn
from qwixx_tools.teaching.topics.scoring import crosses_to_gain
from qwixx_tools.teaching.topics.setter import Papers, TaskSetter, ahead, need
from qwixx_tools.words.moves import spot_name

WORKED = ([2, 3], [6, 7])  # skips whose risks a slide works out, so that no task may ask for them

_PATIENT = 2  # boxes that a careful player in a task will skip


def risk_of(s: TaskSetter, ways: int) -> str:
    """The youngest only count the ways. Fractions are not reduced, so that they compare."""
    return str(ways) if s.level == 1 else f"{ways}/{s.odds.rolls}"


def costs(s: TaskSetter, sheet: SheetInPlay, spots: Sequence[Spot]) -> str:
    """red 6 skips 4 and 5: 3 + 4 = 7"""
    told = []
    for spot in spots:
        box, lost = spot_name(s.say, spot, s.edition), sheet.skipped(spot)
        ways = " = ".join(dict.fromkeys((plus(map(s.odds.ways, lost)), str(s.odds.ways(*lost)))))
        told.append(s.words("costs" if lost else "costs_nothing", box=box, lost=lost, sum=ways))
    return "; ".join(told)


def _is_for_good(sheet: SheetInPlay, spot: Spot) -> bool:
    """Whether all that it skips is lost, and nothing else follows from it."""
    boxes = map(sheet.rows[spot.row].box, (*sheet.skipped(spot), spot.number))
    return not any(box.any_order or box.closes for box in boxes) and not sheet.after(spot).owed


def _jumps(s: TaskSetter, rows: int) -> tuple[SheetInPlay, list[Spot]]:
    """A sheet, and in so many of its rows a box that skips a few others."""
    sheet, colors = s.sheet(3, 10), sorted(s.dice.sample(COLORS, rows), key=COLORS.index)
    spots = [s.pick(ahead(sheet, color)[1:5]) for color in colors]
    need(all(_is_for_good(sheet, spot) for spot in spots))
    return sheet, spots


def _best(s: TaskSetter, figures: Mapping[Spot, int], best: Callable[..., Spot]) -> dict[str, Any]:
    """Each box with the figure that it is judged by, and the one that is best by that."""
    names = {spot: spot_name(s.say, spot, s.edition) for spot in figures}
    counts = [f"{names[spot]} ({figure})" for spot, figure in figures.items()]
    return {"counts": counts, "box": names[best(figures, key=figures.get)]}


def count_skips(s: TaskSetter) -> Task:
    sheet, spots = _jumps(s, 3)
    skips = {spot: len(sheet.skipped(spot)) for spot in spots}
    need(len(set(skips.values())) == 3)
    return s.task("count_skips", **_best(s, skips, min)).beside(RowsPicture(sheet, ringed=spots))


def room_left(s: TaskSetter) -> Task:
    sheet, spots = _jumps(s, 3)
    room = {spot: len(sheet.after(spot).numbers_ahead(spot.row)) for spot in spots}
    need(len(set(room.values())) == 3)
    return s.task("room_left", **_best(s, room, max)).beside(RowsPicture(sheet, ringed=spots))


def longer_row(s: TaskSetter) -> Task:
    sheet = s.sheet(7, 16)
    spots = list(filter(None, map(sheet.next_box, s.dice.sample(COLORS, 2))))
    need(len(spots) == 2 and all(_is_for_good(sheet, spot) for spot in spots))
    gains = {spot: sheet.after(spot).total - sheet.total for spot in spots}
    is_by_table = all(gains[spot] == len(sheet.row(spot.row).crossed) + 1 for spot in spots)
    need(is_by_table and max(gains.values()) - min(gains.values()) > 1)
    task = s.task("longer_row", **_best(s, gains, max))
    return task.beside(RowsPicture(sheet, ringed=spots), s.points_table())


def best_white(s: TaskSetter) -> Task:
    return _least_loss(s, "best_white", white_moves, colored=0)


def best_color(s: TaskSetter) -> Task:
    return _least_loss(s, "best_color", colored_moves, colored=1 + s.level)


def cheapest(s: TaskSetter) -> Task:
    return _least_loss(s, "cheapest", white_moves, colored_moves, colored=2, by_ways=True)


def _least_loss(
    s: TaskSetter,
    kind: str,
    *steps: Callable[[SheetInPlay, Roll], list[Move]],
    colored: int,
    by_ways: bool = False,
) -> Task:
    """A roll with a few ordinary crosses, of which one gives up the fewest boxes or ways."""
    sheet = s.sheet(5, 18)
    roll = s.roll(sheet, colored)
    moves = [move for step in steps for move in allowed(step(sheet, roll))]
    need(all(move.is_ordinary and _is_for_good(sheet, move.spot) for move in moves))
    losses = {m.spot: s.odds.ways(*sheet.skipped(m.spot)) if by_ways else m.skips for m in moves}
    spots = sorted(losses, key=losses.__getitem__)
    need(2 < len(spots) < 6 and losses[spots[0]] < losses[spots[1]])
    need(losses[spots[0]] or not by_ways)
    values = {"costs": costs(s, sheet, spots), **_best(s, losses, min)}
    task = s.task(kind, lines=2 if by_ways else 1, **values)
    task = task.adding(*s.unseen(sheet, roll), s.shown(roll))
    return task.beside(RowsPicture(sheet), solved=[RowsPicture(sheet, ringed=spots[:1])])


def rare_or_common(s: TaskSetter) -> Task:
    return compare_sums(s, "rare_or_common", min, ties=0).above(s.ways_table())


def wait(s: TaskSetter) -> Task:
    sheet, (spot,) = _jumps(s, 1)
    lost = sheet.skipped(spot)
    need(1 < len(lost) < 4)
    ways = s.odds.ways(*lost)
    task = s.task("wait", lost=lost, once=s.chance_of(ways), **in_two_rolls(s, ways))
    return task.above(RowsPicture(sheet, [spot.row], [spot]))


def choose(s: TaskSetter, misleads: bool = True) -> Task:
    """It `misleads` if the safer cross skips more boxes."""
    sheet, spots = _jumps(s, 2)
    lost = {spot: sheet.skipped(spot) for spot in spots}
    ways = {spot: s.odds.ways(*lost[spot]) for spot in spots}
    safer, other = sorted(spots, key=ways.__getitem__)
    need(ways[safer] < ways[other] and misleads == (len(lost[safer]) > len(lost[other])))
    need(all(sorted(numbers) not in WORKED for numbers in lost.values()))
    risks = [f"**{risk_of(s, ways[spot])}**" for spot in spots]
    values = {"costs": costs(s, sheet, spots), "risks": risks, **_best(s, ways, min)}
    task = s.task("choose", "answer" if misleads else "plain", **values)
    rows = [RowsPicture(sheet, [spot.row], [spot]) for spot in spots]
    return task.beside(*rows, s.ways_table()) if s.level == 1 else task.beside(*rows)


def choose_either(s: TaskSetter) -> Task:
    """Neither the longer skip nor the shorter is a sure guess."""
    return choose(s, misleads=s.lots.random() < 0.5)


def bad_luck(s: TaskSetter) -> Task:
    return _after_the_roll(s, "bad_luck")


def good_luck(s: TaskSetter) -> Task:
    return _after_the_roll(s, "good_luck")


def _after_the_roll(s: TaskSetter, kind: str) -> Task:
    """The next roll happens to be one of the rare numbers, and none of the common ones."""
    rare, common = _rare_and_common(s)
    low, high = (risk_of(s, s.odds.ways(*skip)) for skip in (rare, common))
    return s.task(kind, rare=rare, common=common, rolled=s.dice.choice(rare), low=low, high=high)


def judge(s: TaskSetter) -> Task:
    """The choice is good or bad by lot, and so is the luck."""
    chosen, passed = s.dice.sample(_rare_and_common(s), 2)
    taken, avoided = s.odds.ways(*chosen), s.odds.ways(*passed)
    return s.task(
        "judge",
        "yes" if taken < avoided else "no",
        chosen=chosen,
        passed=passed,
        rolled=s.dice.choice([*chosen, *passed]),
        taken=risk_of(s, taken),
        avoided=risk_of(s, avoided),
    )


def _rare_and_common(s: TaskSetter) -> tuple[list[int], list[int]]:
    sums = s.odds.sums
    rare = s.dice.choice((sums[:3], sums[1:3], sums[-3:], sums[-3:-1]))
    middle = ([n, n + 1] for n in range(s.odds.likeliest - 2, s.odds.likeliest + 2))
    return list(rare), s.dice.choice([pair for pair in middle if pair not in WORKED])


def within_limit(s: TaskSetter) -> Task:
    limit, sums = s.lots.choice((8, 10, 12)), list(s.odds.sums)
    runs = [sums[start : start + length] for length in (2, 3) for start in range(len(sums) - 2)]
    skips = s.dice.sample([run for run in runs if run not in WORKED], 3)
    risks = [s.odds.ways(*skip) for skip in skips]
    need(sum(risk <= limit for risk in risks) == 2)
    words = s.wording("tasks.within_limit")
    answers = (words("yes" if risk <= limit else "no", risk=risk_of(s, risk)) for risk in risks)
    parts = (s.say.format_field(skip, "and") for skip in skips)
    return s.in_parts("within_limit", parts, answers, lines=0, limit=risk_of(s, limit))


def win_rate(s: TaskSetter) -> Task:
    games, more = s.dice.choice((200, 400, 500)), s.dice.choice((20, 40, 60))
    percent = s.dice.choice((15, 30, 35, 45, 60))
    wins, expected = games * percent // 100, more * percent // 100
    chance = s.chance_of(wins, games)
    return s.task("win_rate", wins=wins, games=games, more=more, expected=expected, chance=chance)


def follow_rule(s: TaskSetter) -> Task:
    return cross_in_turn(s, "follow_rule", 6 + 2 * s.level, _PATIENT, least_passed=3)


def end_now(s: TaskSetter) -> Task:
    sheet = s.sheet(10, 14) if s.level == 1 else s.sheet(15, 26)
    sheet, each = sheet._replace(penalties=s.edition.penalties - 1), s.edition.penalty_points
    now, then = scored(sheet.sheet(), s.rules), sheet.penalized().total
    need(now.total - then == each and then > each)
    # The other is behind now, and may or may not be after the penalty.
    theirs = then + s.dice.choice([n for n in range(-each + 1, each) if n] or [-1])
    answer = "wins" if then > theirs else "loses"
    task = s.task("end_now", answer, working=working(now), then=then, theirs=theirs)
    picture = SheetPicture(now.sheet, s.rules)
    return task.beside(picture, solved=[picture._replace(sums=sums_of(now))])


def break_even(s: TaskSetter) -> Task:
    need(s.scores_by_rows)
    has, each = s.dice.randint(1, 6), s.edition.penalty_points
    # The penalty must be made up for, and the one cross of the jump be beaten.
    more = len(crosses_to_gain(has, each + (has + 1) + 1))
    need(has + more <= s.edition.most_counted)
    jumped, waited = points_for(has + 1), points_for(has + more)
    nets = {"net": waited - each, "fewer": points_for(has + more - 1) - each}
    task = s.task("break_even", has=has, count=more, jumped=jumped, waited=waited, **nets)
    return task.above(s.points_table())


def _points(sheet: SheetInPlay, color: str) -> int:
    return scored(sheet.sheet(), sheet.rules).rows[color].points or 0


def lock_now(s: TaskSetter) -> Task:
    sheet, color = s.lone_row(s.edition.crosses_before_lock(s.rules), 8)
    last, has = s.pick(ahead(sheet, color)[-1:]), s.dice.randint(1, 3)
    now, then = _points(sheet, color), _points(sheet.after(last), color)
    gains = crosses_to_gain(has, then - now)
    need(has + len(gains) <= s.edition.most_counted)
    task = s.task(
        "lock_now",
        now=now,
        then=then,
        gain=then - now,
        has=has,
        count=len(gains),
        gains=plus(gains),
        sum=sum(gains),
    )
    return task.above(RowsPicture(sheet, [color], [last]))


def last_roll(s: TaskSetter) -> Task:
    sheet, color = s.lone_row(2, s.edition.crosses_before_lock(s.rules) - 1)
    spots = ahead(sheet, color)
    need(1 < len(spots) < 6)
    numbers = [spot.number for spot in spots]
    ways, gain = s.odds.ways(*numbers), sheet.after(spots[0]).total - sheet.total
    chance, average = s.chance_of(ways), s.one_decimal(Fraction(gain * ways, s.odds.rolls))
    task = s.task(
        "last_roll", numbers=numbers, ways=ways, gain=gain, chance=chance, average=average
    )
    return task.above(RowsPicture(sheet, [color]), solved=[RowsPicture(sheet, [color], spots)])


PAPERS: Papers = {
    1: [
        (count_skips, follow_rule, longer_row),
        (room_left, best_white, choose),
        (rare_or_common, best_color, end_now),
    ],
    2: [
        (best_white, follow_rule, longer_row),
        (best_color, break_even, end_now),
        (choose_either, judge, within_limit),
    ],
    3: [
        (cheapest, break_even, lock_now),
        (end_now, wait, last_roll),
        (choose_either, judge, win_rate),
    ],
}
