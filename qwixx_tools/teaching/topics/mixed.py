"""The mixed worksheet's five exercises, put into words. The topics use them too."""

from collections.abc import Collection
from typing import get_args

from qwixx_tools.play.moves import Move, allowed
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS, LOCK, Place
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching.blocks import Block, SheetPicture, Text, TextTable
from qwixx_tools.teaching.exercises import MistakeKind
from qwixx_tools.teaching.phrases import answer_cell, chance_of, plus, sum_labels, sums_of, working
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.setter import TaskSetter
from qwixx_tools.words.moves import move_name, move_names, verdict
from qwixx_tools.words.results import winner_line


def score(s: TaskSetter) -> Task:
    result = s.score()
    say, sheet = s.say, result.sheet
    counts = [result.rows[color].counted for color in COLORS]
    bonuses = (f" {say.words(b.label)}: {b.points}." for b in result.bonuses if b.points)
    waived = (f" {say.words(b.label)}." for b in result.bonuses if b.waives_penalties)
    how = say("worksheet.score_answer", counts=counts, count=sheet.penalties)
    return Task(
        say("worksheet.score_heading"),
        [Text(say("worksheet.score_easy" if s.level == 1 else "worksheet.score"))],
        ["".join((how, *bonuses, *waived)), f"**{working(result)}**"],
        [SheetPicture(sheet, s.rules)],
        [SheetPicture(sheet, s.rules, sums_of(result))],
        lines=3,
    )


def mistake(s: TaskSetter, among: Collection[MistakeKind] = get_args(MistakeKind)) -> Task:
    (kind, sheet, row, sums), say = s.mistake(among), s.say
    result = scored(sheet, s.rules)
    facts: dict[str, object] = {"total": result.total, "working": working(result)}
    if row:
        lasts = sheet.edition.rows[row].last_numbers
        last = say.format_field(lasts if kind == "bare_lock" else lasts[-1:], "or")
        facts |= {**result.findings[0].values, "last": last, "row": row, "written": sums.get(row)}
        facts |= {"crosses": result.rows[row].counted, "right": result.rows[row].points}
    name = f"{kind}_{s.rules}" if kind == "early_lock" else kind
    ringed = (row or "total") if sums else Place(row or "", LOCK)
    return Task(
        say("worksheet.mistake_heading"),
        [Text(say("worksheet.mistake"))],
        [say(f"worksheet.{name}", **facts)],
        [SheetPicture(sheet, s.rules, sums)],
        [SheetPicture(sheet, s.rules, sums, ringed)],
        lines=4,
    )


def choice(s: TaskSetter) -> Task:
    (sheet, roll, white, colored), say = s.choice(), s.say
    question = say("worksheet.choice" if roll.colored else "worksheet.choice_easy")
    boxes = [move_names(say, allowed(moves), s.edition) for moves in (white, colored)]
    answer = [say("worksheet.white_answer", sum=roll.white_sum, boxes=boxes[0])]
    if colored:
        answer.append(say("worksheet.colored_answer", boxes=boxes[1]))
    return Task(
        say("worksheet.choice_heading"),
        [Text(" ".join([question, *s.unseen(sheet, roll)])), s.shown(roll)],
        answer,
        [s.rows(sheet, strike=s.level == 1)],
        ringed_moves(s, sheet, white + colored),
        lines=0,
    )


def ringed_moves(s: TaskSetter, sheet: SheetInPlay, moves: list[Move]) -> list[Block]:
    """The boxes that may be crossed, and why not the others."""
    spots = list(dict.fromkeys(move.spot for move in allowed(moves)))
    barred = (move for move in moves if move.spot not in spots)
    reasons = {move_name(s.say, m, s.edition): verdict(s.say, m, sheet) for m in barred}
    listed = ", ".join(f"{box} ({reason})" for box, reason in reasons.items())
    words = s.say("worksheet.barred", boxes=listed or s.say("move.nothing"))
    return [s.rows(sheet, spots, s.level == 1), Text(words, small=True)]


def game(s: TaskSetter) -> Task:
    say, in_points = s.say, s.level == 1 or s.edition.needs_boxes
    result, labels = s.game(), sum_labels(say, s.edition)

    def table(is_key: bool) -> TextTable:
        lines = [["", *(labels if in_points else [*labels[: len(COLORS)], *labels[-2:]])]]
        for sheet in result.sheets:
            points = [*list(sums_of(sheet).values())[:-2], sheet.penalty_points]
            counts = [*(sheet.rows[color].counted for color in COLORS), sheet.sheet.penalties]
            figures = (*(points if in_points else counts), answer_cell(sheet.total, is_key))
            lines.append([sheet.name, *(say.format_field(figure, "signed") for figure in figures)])
        return TextTable(lines, [1, 1, 1.1, 1, 1, *[1.45] * (len(lines[0]) - 5)], 1.2)

    won = winner_line(result, say)
    sums = "; ".join(f"{sheet.name}: {working(sheet)}" for sheet in result.sheets)
    return Task(
        say("worksheet.game_heading"),
        [Text(say("worksheet.game_easy" if in_points else "worksheet.game"))],
        [f"**{won}** {sums}."],
        [table(False)],
        [table(True)],
        lines=1,
        is_wide=True,
    )


def chance(s: TaskSetter) -> Task:
    (kind, numbers, ways, rolls), say, odds = s.chance(), s.say, s.odds
    pairs = odds.pairs(numbers[0])
    answer = say(
        f"worksheet.{kind}_answer",
        pairs=", ".join(map(plus, pairs)),
        parts=plus(map(odds.ways, numbers)),
        faces=len(pairs),
        whites=ways // len(pairs),
        misses=(odds.sides - 1) ** 2,
        white_rolls=odds.rolls,
        ways=ways,
        rolls=rolls,
        chance=chance_of(say, ways, rolls),
    )
    question = Text(say(f"worksheet.{kind}", numbers=numbers, rolls=rolls))
    return Task(say("worksheet.chance_heading"), [question], [answer], lines=3)
