"""Tasks on what the rules allow."""

from dataclasses import replace
from itertools import product

from qwixx_tools.play.moves import Move, Roll, allowed, both_moves, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, LOCK, Spot, points_for
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import Marks
from qwixx_tools.teaching.blocks import RowsPicture, SheetPicture, Text, TextTable
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.setter import Papers, TaskSetter, ahead, need
from qwixx_tools.words.moves import move_name, move_names, verdict

# Each story of a turn, and whether it ends in a penalty.
_STORIES = {
    "passed": "yes",
    "stuck": "yes",
    "white": "no_crossed",
    "colored": "no_crossed",
    "watched": "no_other",
    "other_stuck": "no_other",
}


def wrong_lock(s: TaskSetter) -> Task:
    played, needed = s.finished_sheet(), s.edition.crosses_before_lock(s.rules)
    # A further lock on a sheet that has ended the game would be a second fault.
    ended_by_penalties = played.penalties >= s.edition.penalties
    need(len(played.locked) + ended_by_penalties < s.rules.locks_to_end)
    is_bare = s.level > 1 and s.lots.random() < 0.5
    # The oldest get the near miss: one cross short.
    too_few = range(needed - 1 if s.level == 3 else 1, needed)
    counts = {color: played.crosses_in(color) for color in COLORS}
    row = s.pick([c for c, has in counts.items() if (has > needed if is_bare else has in too_few)])
    crossed, lasts = played.row(row).crossed, s.edition.rows[row].last_numbers
    marks, sheet = Marks(crossed if is_bare else (*crossed, lasts[-1]), lock=True), played.sheet()
    sheet = replace(sheet, rows={**(sheet.rows or {}), row: marks})
    findings = scored(sheet, s.rules).findings
    # A special rule may see a second fault in the added cross.
    need(set(lasts).isdisjoint(crossed) and len(findings) == 1)
    last = s.say.format_field(lasts if is_bare else lasts[-1:], "or")
    fault = "bare_lock" if is_bare else f"early_lock_{s.rules}"
    task = s.task("mistake", fault, lines=4, **{**findings[0].values, "row": row, "last": last})
    picture = SheetPicture(sheet, s.rules)
    return task.beside(picture, solved=[picture._replace(ringed=Spot(row, LOCK))])


def choice(s: TaskSetter) -> Task:
    """The oldest have all the dice, and a color that is locked."""
    sheet = s.sheet(8, may_have_locks=True) if s.level == 3 else s.sheet(5, 11)
    s.wish(s.level < 3 or len(sheet.closed) == 1)
    roll = s.roll(sheet, colored=2 * (s.level - 1))
    return _circling(s, "choice", sheet, roll, colored_moves(sheet, roll))


def other_rolls(s: TaskSetter) -> Task:
    """The colored dice are there to tempt."""
    sheet = s.sheet(6, may_have_locks=True)
    roll = s.roll(sheet)
    need(any(move.number != roll.white_sum for move in allowed(colored_moves(sheet, roll))))
    return _circling(s, "other_rolls", sheet, roll, [])


def _circling(
    s: TaskSetter, kind: str, sheet: SheetInPlay, roll: Roll, colored: list[Move]
) -> Task:
    """Some boxes are open, and the key says why the others are not."""
    white = white_moves(sheet, roll)
    s.wish(all(0 < len(allowed(moves)) < len(moves) for moves in (white, colored) if moves))
    spots = list(dict.fromkeys(move.spot for move in allowed(white + colored)))
    barred = (move for move in white + colored if move.spot not in spots)
    reasons = {move_name(s.say, m, s.edition): verdict(s.say, m, sheet) for m in barred}
    listed = ", ".join(f"{box} ({reason})" for box, reason in reasons.items())
    why_not = Text(s.words("barred", boxes=listed or s.say("move.nothing")), small=True)
    boxes, more = (move_names(s.say, allowed(moves), s.edition) for moves in (white, colored))
    task = s.task(kind, lines=0, sum=roll.white_sum, boxes=boxes)
    if colored:
        task = task.also_answering(s.words("choice.colored", boxes=more))
    task = task.adding(*s.unseen(sheet, roll), s.shown(roll))
    rows = RowsPicture(sheet, strike=s.level == 1)
    return task.beside(rows, solved=[rows._replace(ringed=spots), why_not])


def lost_boxes(s: TaskSetter) -> Task:
    rows = s.edition.color_rows
    need(not s.edition.side_rows and not any(box.any_order for row in rows for box in row.boxes))
    sheet = s.sheet(7, 12)
    lost = [sum(sheet.state(Spot(row.name, n)) == "passed" for n in row.numbers) for row in rows]
    need(4 <= sum(lost) <= 12)
    task = s.task("lost_boxes", lines=1, counts=lost, total=sum(lost))
    return task.beside(RowsPicture(sheet), solved=[RowsPicture(sheet, strike=True)])


def color_sums(s: TaskSetter) -> Task:
    roll = s.roll(s.blank)
    need(roll.white[0] != roll.white[1])
    lines = [["", *(s.words("color_sums.with", face=face) for face in roll.white)]]
    for color, face in roll.colored.items():
        lines.append([s.say.format_field(color, "Row"), *(f"**{face + w}**" for w in roll.white)])
    task = s.task("color_sums", lines=1, sum=roll.white_sum).adding(s.shown(roll))
    return task.beside(TextTable(lines, height=1.4))


def in_order(s: TaskSetter) -> Task:
    return cross_in_turn(s, "in_order", 4 + 2 * s.level, len(s.odds.sums), least_passed=2)


def cross_in_turn(s: TaskSetter, kind: str, rolls: int, most: int, least_passed: int) -> Task:
    """White sums for an empty row, where a cross may skip at `most` so many boxes."""
    need(s.edition.is_plain)
    sheet, color, sums = s.blank, s.dice.choice(COLORS), s.odds.roll(s.dice, rolls)
    # The row's last number would bring a further rule.
    need(set(sums) <= set(sheet.rows[color].numbers[:-1]))
    for spot in (Spot(color, number) for number in sums):
        if sheet.state(spot) == "open" and len(sheet.skipped(spot)) <= most:
            sheet = sheet.after(spot)
    crossed = sheet.row(color).crossed
    need(2 + s.level <= len(crossed) <= rolls - least_passed)
    task = s.task(kind, lines=1, sums=sums, most=most, crossed=crossed, count=rolls - len(crossed))
    solved = RowsPicture(sheet, [color], strike=True)
    return task.above(RowsPicture(s.blank, [color]), solved=[solved])


def may_lock(s: TaskSetter) -> Task:
    needed = s.edition.crosses_before_lock(s.rules)
    sheet = s.sheet(needed)
    short = {color: max(needed - sheet.crosses_in(color), 0) for color in COLORS}
    lasts = [Spot(row.name, number) for row in s.edition.color_rows for number in row.last_numbers]
    need({0, 1} <= set(short.values()) and not any(map(sheet.has, lasts)))
    ready = [color for color in COLORS if not short[color]]
    others = [f"{s.say.row(color)} **{n}**" for color, n in short.items() if n]
    solved = RowsPicture(sheet, ringed=[spot for spot in lasts if spot.row in ready])
    task = s.task("may_lock", rows=ready, before=needed, short=others)
    return task.beside(RowsPicture(sheet), solved=[solved])


def penalty_or_not(s: TaskSetter) -> Task:
    words, stories = s.wording("tasks.penalty_or_not"), s.dice.sample(list(_STORIES), 5)
    answers = (words(_STORIES[story]) for story in stories)
    return s.in_parts("penalty_or_not", map(words, stories), answers, lines=1)


def game_over(s: TaskSetter) -> Task:
    words, most, to_end = s.wording("tasks.game_over"), s.edition.penalties, s.rules.locks_to_end
    need(to_end > 1 and most > 1)
    colors = s.dice.sample(COLORS, to_end)
    # Each game that is over has one beside it that only looks so.
    games = [
        (colors, [1, 0, most - 1], "by_locks"),
        ([*colors[1:], colors[-1]], [most - 1, 1, 0], "goes_on"),
        (colors[:1], [most - 1, most - 1, 1], "goes_on"),
        ([], [0, most, 1], "by_penalties"),
    ]
    s.dice.shuffle(games)
    lines = [["", words("locks"), words("penalties")]]
    for letter, (locks, penalties, _) in zip("abcd", games, strict=True):
        counts = ", ".join(map(str, s.dice.sample(penalties, len(penalties))))
        lines.append([letter, ", ".join(map(s.say.row, locks)) or "–", counts])
    task = s.in_parts("game_over", [], (words(answer) for *_, answer in games), lines=2)
    return task.above(TextTable(lines, [0.4, 3, 2.6]))


def two_crosses(s: TaskSetter) -> Task:
    need(s.edition.is_plain)
    sheet = s.sheet(6)
    roll = s.roll(sheet)
    pairs = [pair for pair in both_moves(sheet, roll) if pair[0].row == pair[1].row]
    single = allowed(white_moves(sheet, roll)), allowed(colored_moves(sheet, roll))
    # A pair that would do in the other order makes it a question of the rules.
    tempting = sum(a.row == b.row and a.spot != b.spot for a, b in product(*single))
    need(0 < len(pairs) < min(tempting, 4))
    named = [[move_name(s.say, move, s.edition) for move in pair] for pair in pairs]
    ways = "; ".join(s.words("two_crosses.pair", white=a, colored=b) for a, b in named)
    return s.task("two_crosses", ways=ways).adding(s.shown(roll)).beside(RowsPicture(sheet))


def which_die(s: TaskSetter) -> Task:
    sheet, color = s.sheet(10), s.dice.choice(COLORS)
    roll = s.roll(sheet, colored=0)
    moves = {f: allowed(colored_moves(sheet, Roll(roll.white, {color: f}))) for f in s.odds.faces}
    faces = [face for face, found in moves.items() if found]
    need(1 < len(faces) < len(moves) - 1 and roll.white[0] != roll.white[1])
    spots = list(dict.fromkeys(move.spot for found in moves.values() for move in found))
    task = s.task("which_die", lines=1, row=color, faces=faces).adding(s.shown(roll))
    return task.beside(RowsPicture(sheet), solved=[RowsPicture(sheet, ringed=spots)])


def dead_sums(s: TaskSetter) -> Task:
    sheet = s.sheet(14, may_have_locks=True)
    rolls = (Roll(s.odds.pairs(number)[0], {}) for number in s.odds.sums)
    dead = [roll.white_sum for roll in rolls if not allowed(white_moves(sheet, roll))]
    need(2 <= len(dead) <= len(s.odds.sums) - 4)
    return s.task("dead_sums", numbers=dead).adding(*s.unseen(sheet)).beside(RowsPicture(sheet))


def _at_best(sheet: SheetInPlay, color: str) -> SheetInPlay:
    while spots := ahead(sheet, color):
        sheet = sheet.after(spots[0])
    return sheet


def still_lockable(s: TaskSetter) -> Task:
    need(s.edition.is_plain)
    sheet, before = s.sheet(8), s.edition.crosses_before_lock(s.rules)
    rows = [color for color in COLORS if color in _at_best(sheet, color).locked]
    need(1 < len(rows) < len(COLORS))
    lost = [color for color in COLORS if color not in rows]
    return s.task("still_lockable", rows=rows, lost=lost, before=before).beside(RowsPicture(sheet))


def best_case(s: TaskSetter) -> Task:
    sheet, color = s.lone_row(2, 4)
    best = _at_best(sheet, color)
    need(3 < len(ahead(sheet, color)) < 7 and color in best.locked)
    crosses = min(best.crosses_in(color), s.edition.most_counted)
    task = s.task("best_case", crosses=crosses, score=points_for(crosses))
    return task.above(RowsPicture(sheet, [color]), solved=[RowsPicture(best, [color])])


PAPERS: Papers = {
    1: [
        (lost_boxes, choice, penalty_or_not),
        (color_sums, in_order, may_lock),
        (other_rolls, game_over, wrong_lock),
    ],
    2: [
        (in_order, choice, game_over),
        (penalty_or_not, may_lock, two_crosses),
        (other_rolls, wrong_lock, which_die),
    ],
    3: [
        (choice, best_case, dead_sums),
        (game_over, still_lockable, two_crosses),
        (other_rolls, wrong_lock, which_die),
    ],
}
