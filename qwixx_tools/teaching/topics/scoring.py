"""Tasks on scoring, and on the pattern in the points table."""

from itertools import combinations_with_replacement, count

from qwixx_tools.rules.basics import COLORS, are_points, crosses_within, points_for
from qwixx_tools.rules.referee import SheetResult, score_game, scored
from qwixx_tools.rules.sheet import Game
from qwixx_tools.teaching.blocks import Dots, RowsPicture, SheetPicture, TextTable
from qwixx_tools.teaching.setting import plus, sums_of, working
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.setter import NAMES, Papers, TaskSetter, need
from qwixx_tools.words.locales import capital
from qwixx_tools.words.results import winner_line

_LONG_ROW = 10  # crosses; tasks that name a count go no higher
_SLIPS = {
    1: ("row_points",),
    2: ("row_points", "penalties_added"),
    3: ("lock_uncounted", "penalties_added"),
}


def _sheet_to_score(s: TaskSetter) -> SheetResult:
    played = s.finished_sheet()
    if s.level == 1:
        s.wish(all(played.row(color).crossed for color in COLORS) and played.total > 0)
    else:
        s.wish(played.penalties and (s.level == 2 or played.locked))
    return scored(played.sheet(), s.rules)


def _sum_labels(s: TaskSetter) -> list[str]:
    own = [s.say.words(field.label) for field in s.edition.face.sum_fields]
    colors = [s.say.format_field(color, "Row") for color in COLORS]
    return [*colors, *own, s.say("sums.penalties"), s.say("sums.total")]


def _triangles(s: TaskSetter, sides: range, blank: int = 0) -> Dots:
    points = [*map(points_for, sides[: len(sides) - blank]), *"?" * blank]
    captions = (s.words("dots", crosses=n, score=p) for n, p in zip(sides, points, strict=True))
    return Dots(list(zip(sides, map(capital, captions), strict=True)), blank)


def _added(*crosses: int) -> str:
    """The points of such rows: 6 + 10 = 16"""
    return f"{plus(map(points_for, crosses))} = {sum(map(points_for, crosses))}"


def score(s: TaskSetter) -> Task:
    result = _sheet_to_score(s)
    sheet, counts = result.sheet, [result.rows[color].counted for color in COLORS]
    bonuses = [f" {s.say.words(b.label)}: {b.points}." for b in result.bonuses if b.points]
    bonuses += [f" {s.say.words(b.label)}." for b in result.bonuses if b.waives_penalties]
    task = s.task("score", lines=3, counts=counts, count=sheet.penalties, bonuses="".join(bonuses))
    task = task.also_answering(f"**{working(result)}**")
    picture = SheetPicture(sheet, s.rules)
    return task.beside(picture, solved=[picture._replace(sums=sums_of(result))])


def game(s: TaskSetter) -> Task:
    """A close game with one winner."""
    names = sorted(s.dice.sample(NAMES, 2 if s.level == 1 else 3))
    sheets = (played.sheet(name) for played, name in zip(s.finished_game(), names, strict=False))
    result = score_game(Game(tuple(sheets), s.rules))
    (_, first), (_, second), *_ = result.ranking
    s.wish(0 < first.total - second.total <= 12 and second.total > 0)
    in_points, labels = s.level == 1 or s.edition.needs_boxes, _sum_labels(s)
    lines = [["", *(labels if in_points else [*labels[: len(COLORS)], *labels[-2:]])]]
    for sheet in result.sheets:
        points = [*list(sums_of(sheet).values())[:-2], sheet.penalty_points]
        counts = [*(sheet.rows[color].counted for color in COLORS), sheet.sheet.penalties]
        figures = (*(points if in_points else counts), f"**{sheet.total}**")
        lines.append([sheet.name, *(s.say.format_field(figure, "signed") for figure in figures)])
    sums = "; ".join(f"{sheet.name}: {working(sheet)}" for sheet in result.sheets)
    kind = "game_easy" if in_points else "game"
    task = s.task(kind, lines=1, won=winner_line(result, s.say), sums=sums)
    return task.above(TextTable(lines, [1, 1, 1.1, 1, 1, *[1.45] * (len(lines[0]) - 5)], 1.2))


def winner(s: TaskSetter) -> Task:
    """For a paper with no sheet on it to look up the points."""
    task = game(s)
    needs_table = s.level == 2 and not s.edition.needs_boxes
    return task.above(*task.solved, s.points_table()) if needs_table else task


def wrong_sum(s: TaskSetter) -> Task:
    slip, played = s.lots.choice(_SLIPS[s.level]), s.finished_sheet()
    result, is_lock = scored(played.sheet(), s.rules), slip == "lock_uncounted"
    sums, values = sums_of(result), {}
    if slip == "penalties_added":
        box, error = "total", 2 * sums["penalties"]
    else:
        box = s.pick([color for color in COLORS if (color in played.locked) == is_lock])
        row = result.rows[box]
        crosses = row.counted or 0
        # Past the end of the points table, a cross more or less makes no difference.
        need(len(played.row(box).crossed) > 1 and crosses == (row.crosses or 0) + row.bonus_crosses)
        error = points_for(crosses + (-1 if is_lock else s.dice.choice((-1, 1)))) - sums[box]
        sums[box] += error
        values = {"row": box, "crosses": crosses, "right": row.points, "written": sums[box]}
    need(error)
    # The total follows from what is written, so that only one thing is wrong.
    sums["total"] += error
    picture = SheetPicture(result.sheet, s.rules, sums)
    task = s.task("mistake", slip, lines=4, working=working(result), **values)
    return task.beside(picture, solved=[picture._replace(ringed=box)])


def best_row(s: TaskSetter) -> Task:
    sheet = s.sheet(8, 16)
    points = sums_of(scored(sheet.sheet(), s.rules))
    least, _, second, most = sorted(points[color] for color in COLORS)
    need(least and most > second)
    row = max(COLORS, key=points.__getitem__)
    task = s.task("best_row", row=row, most=most, least=least, gap=most - least)
    return task.beside(RowsPicture(sheet), s.points_table())


def next_dots(s: TaskSetter) -> Task:
    side = s.dice.randint(5, 7)
    sides, before = range(side - 3, side + 1), points_for(side - 1)
    task = s.task("next_dots", lines=1, side=side, before=before, dots=before + side)
    return task.above(_triangles(s, sides, blank=1), solved=[_triangles(s, sides)])


def fill_table(s: TaskSetter) -> Task:
    start = s.dice.randint(1, 3) if s.level == 1 else s.dice.randint(10, 12)
    counts = range(start, start + 8)
    gaps = [*sorted(s.dice.sample(counts[3:-1], 2)), counts[-1]]
    points = (f"**{points_for(n)}**" if n in gaps else points_for(n) for n in counts)
    sums = [f"{points_for(n - 1)} + {n} = **{points_for(n)}**" for n in gaps]
    return s.task("fill_table", sums=sums).above(s.by_crosses(counts, points)._replace(height=1.5))


def one_more(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    few, many = s.dice.randint(1, 3), s.dice.randint(5, _LONG_ROW - 1)
    small, large = (f"{points_for(n + 1)} − {points_for(n)} = **{n + 1}**" for n in (few, many))
    task = s.task("one_more", few=few, many=many, small=small, large=large)
    return task.above(s.points_table()) if s.level == 1 else task


def from_points(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    counts = s.dice.sample(range(2, _LONG_ROW), len(COLORS))
    lines = [
        ["", *_sum_labels(s)[: len(COLORS)]],
        [s.say("sheet.points"), *(str(points_for(n)) for n in counts)],
        [s.say("sheet.crosses"), *(f"**{n}**" for n in counts)],
    ]
    task = s.task("from_points", lines=1, parts=plus(counts), total=sum(counts))
    return task.above(TextTable(lines, height=1.3), s.points_table())


def long_or_short(s: TaskSetter) -> Task:
    need(s.scores_by_rows)
    need(s.edition.most_counted >= _LONG_ROW)
    half = s.dice.randint(3, 5)
    short = s.dice.randint(1, half - 2)
    long = 2 * half - short
    gap = points_for(long) + points_for(short) - 2 * points_for(half)
    even, uneven = _added(half, half), _added(long, short)
    task = s.task(
        "long_or_short", half=half, long=long, short=short, gap=gap, even=even, uneven=uneven
    )
    return task.above(s.points_table())


def take_penalties(s: TaskSetter) -> Task:
    each, most = s.edition.penalty_points, s.edition.penalties
    lines, sums = [["", s.words("take_penalties.rows"), *_sum_labels(s)[-2:]]], []
    for name, penalties in zip(s.dice.sample(NAMES, 3), (1, most, (most + 1) // 2), strict=True):
        points = each * most + s.dice.randint(1, 30)
        total = f"**{points - each * penalties}**"
        lines.append([name, str(points), str(penalties), total])
        sums.append(f"{points} − {each * penalties} = {total}")
    return s.task("take_penalties", sums=sums).beside(TextTable(lines, height=1.4))


def missing_row(s: TaskSetter) -> Task:
    result = _sheet_to_score(s)
    sums = sums_of(result)
    row = s.pick([color for color in COLORS if sums[color] > 1])
    shown = sums | {"penalties": -sums["penalties"], row: "?"}
    cells = [s.say.format_field(figure, "signed") for figure in shown.values()]
    crosses = crosses_within(sums[row])
    task = s.task("missing_row", row=row, right=sums[row], crosses=crosses, working=working(result))
    lines = [["", *_sum_labels(s)], [s.say("sheet.points"), *cells]]
    return task.above(TextTable(lines, height=1.4))


def crosses_to_gain(has: int, points: int) -> range:
    """What each further cross adds to a row that `has` so many, until it has gained `points`."""
    last = next(n for n in count(has) if points_for(n) - points_for(has) >= points)
    return range(has + 1, last + 1)


def catch_up(s: TaskSetter) -> Task:
    need(s.scores_by_rows)
    need(s.edition.most_counted >= _LONG_ROW)
    has = s.dice.randint(3, 6)
    gap = s.dice.randrange(has + 2, points_for(_LONG_ROW) - points_for(has))
    gains = crosses_to_gain(has, gap + 1)
    values = {"count": len(gains), "gains": plus(gains), "gain": sum(gains)}
    return s.task("catch_up", lines=3, has=has, gap=gap, **values)


def impossible(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    right = [points_for(n) for n in s.dice.sample(range(4, _LONG_ROW + 1), 4)]
    wrong = sorted(s.dice.sample([n for n in range(12, 55) if not are_points([n])], 2))
    table = ", ".join(str(points_for(n)) for n in range(1, _LONG_ROW + 1))
    return s.task("impossible", lines=3, numbers=sorted(right + wrong), wrong=wrong, table=table)


def spread(s: TaskSetter) -> Task:
    need(s.scores_by_rows)
    need(s.edition.most_counted >= _LONG_ROW)
    total, cap = s.dice.randint(13, 19), s.dice.randint(7, 9)
    ways = combinations_with_replacement(range(cap, -1, -1), len(COLORS))
    scores = [(sum(map(points_for, rows)), rows) for rows in ways if sum(rows) == total]
    (low, worst), (high, best) = min(scores), max(scores)
    values = {"low": low, "worst": worst, "high": high, "best": best}
    return s.task("spread", lines=3, total=total, cap=cap, **values)


def formula(s: TaskSetter) -> Task:
    large = s.dice.choice((20, 30, 40, 50, 100))
    task = s.task("formula", large=large, next=large + 1, score=points_for(large))
    return task.above(_triangles(s, range(2, 6)))


def two_rows(s: TaskSetter) -> Task:
    pairs = list(combinations_with_replacement(range(1, s.edition.most_counted + 1), 2))
    total = sum(map(points_for, s.dice.choice(pairs)))
    found = [
        f"**{s.say.format_field(pair, 'and')}** ({plus(map(points_for, pair))})"
        for pair in pairs
        if sum(map(points_for, pair)) == total
    ]
    need(len(found) > 1)
    return s.task("two_rows", total=total, pairs="; ".join(found)).above(s.points_table())


def squares(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    start, side = s.dice.randint(3, 5), s.dice.choice((15, 20, 25, 30, 40))
    sums = [_added(n - 1, n) for n in range(start, start + 3)]
    small, large = [start - 1, start], [side - 1, side]
    task = s.task("squares", small=small, large=large, sums=sums, side=side, square=side**2)
    return task.above(s.points_table())


PAPERS: Papers = {
    1: [
        (best_row, next_dots, winner),
        (score, take_penalties, fill_table),
        (from_points, one_more, long_or_short),
    ],
    2: [
        (score, fill_table, catch_up),
        (winner, impossible, long_or_short),
        (one_more, wrong_sum, missing_row),
    ],
    3: [(score, catch_up, formula), (winner, two_rows, squares), (missing_row, wrong_sum, spread)],
}
