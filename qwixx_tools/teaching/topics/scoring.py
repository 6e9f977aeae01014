"""Tasks on scoring, and on the pattern in the points table."""

from itertools import combinations_with_replacement, count

from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.triangular import are_points, crosses_within, points_for
from qwixx_tools.teaching.blocks import Block, Dots, TextTable
from qwixx_tools.teaching.exercises import NAMES
from qwixx_tools.teaching.phrases import (
    answer_cell,
    by_crosses,
    plus,
    points_table,
    sum_labels,
    sums_of,
    working,
)
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.mixed import game, mistake, score
from qwixx_tools.teaching.topics.setter import Papers, TaskSetter, UnsuitedError, first, need
from qwixx_tools.words.locales import capital

_LONG_ROW = 10  # crosses; tasks that name a count go no higher


def _points_table(s: TaskSetter) -> TextTable:
    need(s.edition.most_counted >= _LONG_ROW)
    return points_table(s.say, s.edition)


def _triangles(s: TaskSetter, sides: range, blank: int = 0) -> Dots:
    points = [*map(points_for, sides[: len(sides) - blank]), *"?" * blank]
    captions = (s.words("dots", crosses=n, score=p) for n, p in zip(sides, points, strict=True))
    return Dots(list(zip(sides, map(capital, captions), strict=True)), blank)


def winner(s: TaskSetter) -> Task:
    task = game(s)
    if s.level != 2 or s.edition.needs_boxes:
        return task
    table = points_table(s.say, s.edition)
    return task._replace(picture=[*task.picture, table], solved=[*task.solved, table])


def wrong_sum(s: TaskSetter) -> Task:
    return mistake(s, ("row_points", "lock_uncounted", "penalties_added"))


def best_row(s: TaskSetter) -> Task:
    for sheet in s.open_sheets(8, 16):
        points = {c: row.points or 0 for c, row in scored(sheet.sheet(), s.rules).rows.items()}
        low, _, second, high = sorted(COLORS, key=points.__getitem__)
        if points[low] and points[high] > points[second]:
            picture: list[Block] = [s.rows(sheet), points_table(s.say, s.edition)]
            values = {"most": points[high], "least": points[low]}
            return s.task(
                "best_row", {"row": high, "gap": points[high] - points[low], **values}, picture
            )
    raise UnsuitedError


def next_dots(s: TaskSetter) -> Task:
    side = s.dice.randint(5, 7)
    sides = range(side - 3, side + 1)
    values = {"side": side, "before": points_for(side - 1), "dots": points_for(side)}
    return s.task(
        "next_dots",
        values,
        [_triangles(s, sides, 1)],
        [_triangles(s, sides)],
        lines=1,
        is_wide=True,
    )


def fill_table(s: TaskSetter) -> Task:
    start = s.dice.randint(1, 3) if s.level == 1 else s.dice.randint(10, 12)
    counts = range(start, start + 8)
    gaps = [*sorted(s.dice.sample(counts[3:-1], 2)), counts[-1]]
    paper = by_crosses(s.say, counts, ("" if n in gaps else points_for(n) for n in counts))
    key = by_crosses(
        s.say, counts, (f"**{points_for(n)}**" if n in gaps else points_for(n) for n in counts)
    )
    sums = [f"{points_for(n - 1)} + {n} = **{points_for(n)}**" for n in gaps]
    return s.task("fill_table", {"sums": sums}, [paper._replace(height=1.5)], [key], is_wide=True)


def one_more(s: TaskSetter) -> Task:
    few, many = s.dice.randint(1, 3), s.dice.randint(5, _LONG_ROW - 1)
    table = _points_table(s)
    gains = [
        f"{points_for(n + 1)} − {points_for(n)} = **{points_for(n + 1) - points_for(n)}**"
        for n in (few, many)
    ]
    values = {"few": few, "many": many, "small": gains[0], "large": gains[1], **s.two_names()}
    return s.task("one_more", values, [table] if s.level == 1 else [], is_wide=True)


def from_points(s: TaskSetter) -> Task:
    counts = s.dice.sample(range(2, _LONG_ROW), len(COLORS))
    given = [["", *sum_labels(s.say, s.edition)[: len(COLORS)]]]
    given.append([s.say("sheet.points"), *(str(points_for(n)) for n in counts)])
    paper, key = (
        [TextTable([*given, [s.say("sheet.crosses"), *cells]], height=1.3), _points_table(s)]
        for cells in ([""] * len(counts), [f"**{n}**" for n in counts])
    )
    values = {"parts": plus(counts), "total": sum(counts)}
    return s.task("from_points", values, paper, key, lines=1, is_wide=True)


def long_or_short(s: TaskSetter) -> Task:
    half = s.dice.randint(3, 5)
    short = s.dice.randint(1, half - 2)
    long = 2 * half - short
    even, uneven = [points_for(half)] * 2, [points_for(long), points_for(short)]
    return s.task(
        "long_or_short",
        {
            "half": half,
            "long": long,
            "short": short,
            "even": f"{plus(even)} = {sum(even)}",
            "uneven": f"{plus(uneven)} = {sum(uneven)}",
            "gap": sum(uneven) - sum(even),
            **s.two_names(),
        },
        [_points_table(s)],
        is_wide=True,
    )


def take_penalties(s: TaskSetter) -> Task:
    each, most = s.edition.penalty_points, s.edition.penalties
    players = [
        (name, s.dice.randint(each * most + 1, each * most + 30), penalties)
        for name, penalties in zip(s.dice.sample(NAMES, 3), (1, most, -(-most // 2)), strict=True)
    ]
    head = ["", s.words("take_penalties.rows"), s.say("sums.penalties"), s.say("sums.total")]

    def table(is_key: bool) -> TextTable:
        lines = [
            [name, str(points), str(penalties), answer_cell(points - each * penalties, is_key)]
            for name, points, penalties in players
        ]
        return TextTable([head, *lines], height=1.4)

    sums = [f"{a} − {each * b} = **{a - each * b}**" for _, a, b in players]
    return s.task("take_penalties", {"sums": sums}, [table(False)], [table(True)])


def missing_row(s: TaskSetter) -> Task:
    result = s.score()
    sums = sums_of(result)
    row = first(color for color in s.dice.sample(COLORS, len(COLORS)) if sums[color] > 1)
    shown = sums | {"penalties": -sums["penalties"], row: "?"}
    cells = [s.say.format_field(figure, "signed") for figure in shown.values()]
    labels = sum_labels(s.say, s.edition)
    table = TextTable([["", *labels], [s.say("sheet.points"), *cells]], height=1.4)
    values = {"row": row, "right": sums[row], "crosses": crosses_within(sums[row])}
    return s.task("missing_row", {"working": working(result), **values}, [table], is_wide=True)


def catch_up(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    has = s.dice.randint(3, 6)
    gap = s.dice.randrange(has + 2, points_for(_LONG_ROW) - points_for(has))
    more = next(n for n in count() if points_for(has + n) - points_for(has) > gap)
    gains = range(has + 1, has + more + 1)
    values = {"has": has, "gap": gap, "count": more, "gains": plus(gains), "gain": sum(gains)}
    return s.task("catch_up", {**values, **s.two_names()}, lines=3)


def impossible(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    right = [points_for(n) for n in s.dice.sample(range(4, _LONG_ROW + 1), 4)]
    wrong = s.dice.sample([n for n in range(12, 55) if not are_points([n])], 2)
    table = ", ".join(str(points_for(n)) for n in range(1, _LONG_ROW + 1))
    values = {"numbers": sorted(right + wrong), "wrong": sorted(wrong), "table": table}
    return s.task("impossible", values, lines=3)


def spread(s: TaskSetter) -> Task:
    need(s.edition.most_counted >= _LONG_ROW)
    total, cap = s.dice.randint(13, 19), s.dice.randint(7, 9)
    ways = combinations_with_replacement(range(cap, -1, -1), len(COLORS))
    worst, *_, best = sorted(
        (rows for rows in ways if sum(rows) == total), key=lambda rows: sum(map(points_for, rows))
    )
    scores = {"high": sum(map(points_for, best)), "low": sum(map(points_for, worst))}
    return s.task(
        "spread", {"total": total, "cap": cap, "best": best, "worst": worst, **scores}, lines=3
    )


def formula(s: TaskSetter) -> Task:
    large = s.dice.choice((20, 30, 40, 50, 100))
    values = {"large": large, "next": large + 1, "score": points_for(large)}
    return s.task("formula", values, [_triangles(s, range(2, 6))], is_wide=True)


def two_rows(s: TaskSetter) -> Task:
    most, pairs = s.edition.most_counted, dict[int, list[tuple[int, int]]]()
    for pair in combinations_with_replacement(range(1, most + 1), 2):
        pairs.setdefault(sum(map(points_for, pair)), []).append(pair)
    totals = [total for total, found in pairs.items() if len(found) > 1]
    total = first(s.dice.sample(totals, len(totals)))
    found = [
        f"**{s.say.format_field(pair, 'and')}** ({plus(map(points_for, pair))})"
        for pair in pairs[total]
    ]
    table = points_table(s.say, s.edition)
    return s.task("two_rows", {"total": total, "pairs": "; ".join(found)}, [table], is_wide=True)


def squares(s: TaskSetter) -> Task:
    small, large = s.dice.randint(3, 5), s.dice.choice((15, 20, 25, 30, 40))
    sums = [
        f"{points_for(n - 1)} + {points_for(n)} = {points_for(n - 1) + points_for(n)}"
        for n in range(small, small + 3)
    ]
    return s.task(
        "squares",
        {
            "small": [small - 1, small],
            "large": [large - 1, large],
            "sums": sums,
            "side": large,
            "square": points_for(large - 1) + points_for(large),
        },
        [_points_table(s)],
        is_wide=True,
    )


# For each level, three worksheets.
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
    3: [
        (score, catch_up, formula),
        (winner, two_rows, squares),
        (missing_row, wrong_sum, spread),
    ],
}
