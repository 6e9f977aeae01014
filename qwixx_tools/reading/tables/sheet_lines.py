"""The plainest shape: a line is one sheet, and the header says what each column holds."""

from collections import defaultdict
from collections.abc import Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.derived import SUM_AND_MEAN, by_arithmetic, by_pattern
from qwixx_tools.reading.editions_named import mentions_qwixx
from qwixx_tools.reading.labels import Label, games_among, heads_a_summary
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.tables.cells import has_digit
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.layouts import Layout, SheetColumns
from qwixx_tools.reading.vocabulary import LOCK_WORDS, ROW_KEYS, key_of, near_key, spelling
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.triangular import are_counts, are_points, points_for

_MOST_RIVALS = 8
_SHOWS_MOST = {None: 0, "numbers": 0, "counts": 1, "points": 2}


def line_a_sheet(columns: Columns) -> Layout | None:
    numbered = [c for c in columns.all if c.label.key == "player" and c.is_numeric]
    names = columns.names or numbered[:1] or columns.unheaded_names[:1]
    scores: dict[str, Column] = {}
    layout = Layout("line-a-sheet", 0, [SheetColumns(scores, names)])
    _take_keyed(columns, scores, layout)
    if not scores.keys() & set(ROW_KEYS) and not columns.keyed("total"):
        _take_unheaded_rows(columns, scores, names)
    if scores.keys() & set(ROW_KEYS):
        _with_rows(columns, scores, layout)
    elif not _with_a_total(columns, scores, layout):
        return None
    if not names and len({c.label.key for c in columns.all if c.label.is_sure}) < 2:
        return None
    if not names and sum(c.is_numeric and not c.header for c in columns.all) > 1:
        return None
    if names and not columns.names:
        _check_unheaded_names(columns, layout)
    return layout


def look_like_rows(columns: Sequence[Column]) -> bool:
    """Four columns of counts or of points, perhaps with the penalties and the total after them."""
    values = [value for column in columns[:4] for value in column.values]
    if not 4 <= len(columns) <= 6 or any(games_among([column.header for column in columns])):
        return False
    return (
        bool(values)
        and (are_points(values) or are_counts(values))
        and all(map(_may_be_penalties, columns[4:-1]))
    )


def _take_keyed(columns: Columns, scores: dict[str, Column], layout: Layout) -> None:
    """Where a row has two columns, the one that shows more wins."""
    for key in (*ROW_KEYS, "penalties"):
        if not (found := sorted(columns.keyed(key), key=lambda c: _SHOWS_MOST[c.label.holds])):
            continue
        twins = [c for c in found if c.label.holds == found[0].label.holds]
        twins = [c for c in twins if spelling(c.header) == key] or twins
        scores[key] = twins[0]
        if twins[1:]:
            remedies = [
                remedy(f"{columns.describe(c)} is {key}", columns=f"{key}={columns.item(c)}")
                for c in twins
            ]
            places = list(map(columns.describe, twins))
            layout.question = Problem("both_name", places=places, key=key).offering(remedies)
    # German and Dutch have two colors that start with g.
    g = [c for c in columns.keyed("green") if spelling(c.header) == "g" and not c.is_given]
    if g[1:] or (g and any(known.g_is_unclear for c in columns.all if (known := key_of(c.header)))):
        missing = [key for key in ("yellow", "green") if key not in scores or scores[key] in g]
        given = ",".join(f"{key}={columns.item(c)}" for key, c in zip(missing, g, strict=False))
        layout.question = Problem("unclear_g").offering(
            [remedy("yellow comes first", columns=given)]
        )


def _take_unheaded_rows(
    columns: Columns, scores: dict[str, Column], names: Sequence[Column]
) -> None:
    """The order of the four makes no difference to a total."""
    run = [c for c in columns.all if c.is_numeric and names and c.index > names[-1].index]
    run = [column for column in run if not column.label.is_sure or column in scores.values()]
    if look_like_rows(run):
        scores |= zip(COLORS, run, strict=False)
        if run[4:] and _may_be_penalties(run[4]):
            scores["penalties"] = run[4]
        if run[4:] and run[-1] not in scores.values():
            scores["total"] = run[-1]


def _with_rows(columns: Columns, scores: dict[str, Column], layout: Layout) -> None:
    rows = [scores[key] for key in ROW_KEYS if key in scores]
    listed = any(not column.is_numeric and any(map(has_digit, column.texts)) for column in rows)
    # In "date, A, B, C" the B is a player, and so is Red in "date, Ann, Red".
    layout.weight = 20 if rows[2:] or listed or columns.names or rows[0].is_given else 4
    totals = columns.keyed("total")
    if totals := [c for c in totals if spelling(c.header) == "total"] or totals:
        scores["total"] = totals[0]
    for column in columns.all:
        if column in scores.values() or column.is_given or not any(map(has_digit, column.texts)):
            continue
        item, place = columns.item(column), columns.describe(column)
        key = _meant_key(column, scores)
        if key == "penalties" and _proves_penalties(column, scores):
            scores[key] = column
            column.label = Label(
                key, True, holds="points" if any(value > 4 for value in column.values) else None
            )
        elif key:
            remedies = [
                remedy(f"it is {key}", columns=f"{key}={item}"),
                remedy("it does not count", ignore=item),
            ]
            # Without a row that is only misspelled, every total would be wrong.
            sound = remedies[:1] if key in COLORS and near_key(column.header) else remedies
            layout.question = Problem("unknown_column", place=place, key=key).offering(sound)
        elif _is_for_locks(column) and not listed and "total" not in scores:
            layout.doubts.append(
                Problem("doubt_locks", place=place).offering([remedy(ignore=item)])
            )
    if penalties := scores.get("penalties"):
        said_points = any(column.label.holds == "points" for column in rows)
        in_fives = (
            all(value % 5 == 0 for value in penalties.values)
            and max(penalties.values, default=0) >= 10
        )
        if (said_points or in_fives) and not penalties.label.holds:
            penalties.label = penalties.label._replace(holds="points")


def _meant_key(column: Column, scores: dict[str, Column]) -> str | None:
    """A column is passed over only if it cannot be a row or the penalties that are missing."""
    missing = [key for key in (*COLORS, "penalties") if key not in scores]
    near = key_of(near_key(column.header, 0.75) or "")
    if named := [key for key in missing if key in (column.label.key, near and near.name)]:
        return named[0]
    if column.label.is_sure or column.label.key in scores:
        return None
    places = sorted(scores[key].index for key in COLORS if key in scores)
    if len(places) == 3 and places[0] - 1 <= column.index <= places[-1] + 1:
        return missing[0]
    follows = bool(places) and places[-1] < column.index <= places[-1] + 2
    if "penalties" in missing and follows and _may_be_penalties(column) and any(column.values):
        proven = "total" in scores and _adds_up(scores, None)
        return None if proven else "penalties"
    return None


def _is_for_locks(column: Column) -> bool:
    words = spelling(column.header).split()
    return any(word.removesuffix("s") in LOCK_WORDS and word[1:] for word in words)


def _may_be_penalties(column: Column) -> bool:
    return all(value in (0, 1, 2, 3, 4) or abs(value) in (5, 10, 15, 20) for value in column.values)


def _proves_penalties(column: Column, scores: dict[str, Column]) -> bool:
    all_minus = min(column.values, default=0) < 0 and max(column.values) <= 0
    return _may_be_penalties(column) and (
        all_minus or ("total" in scores and _adds_up(scores, column))
    )


def _adds_up(scores: dict[str, Column], penalties: Column | None) -> bool:
    """Whether single numbers give the written totals, as counts or as points."""
    agree = []
    for line, total in scores["total"].numbers.items():
        rows = [abs(int(scores[key].numbers.get(line, 0))) for key in COLORS if key in scores]
        cost = abs(penalties.numbers.get(line, 0)) if penalties else 0
        cost *= 5 if cost < 5 else 1
        agree.append(total + cost in (sum(rows), sum(map(points_for, rows))))
    return bool(agree) and all(agree)


def _with_a_total(columns: Columns, scores: dict[str, Column], layout: Layout) -> bool:
    names = layout.sheets[0].names
    numeric = [
        c for c in columns.all if c.is_numeric and c not in names and c not in scores.values()
    ]
    found = [
        c
        for c in columns.all
        if c.has_key("total") or (c in numeric and c.label.key in ("total", ""))
    ]
    merits = {column: _merit(column, found, names, "penalties" in scores) for column in found}
    if not merits or sum(column.is_given for column in found) > 1:
        return False
    best, *rest = sorted(merits, key=lambda column: -merits[column])
    if merits[best] <= 0 and not best.has_key("total") and not columns.hints.shape:
        return False
    scores["total"] = best
    is_keyed = bool(best.label.key) or mentions_qwixx(best.header)
    layout.weight = 5 + 5 * is_keyed + 10 * best.is_given - 3 * (not names) - (not columns.names)
    parts = [c.numbers for c in numeric if c.index < best.index and c.looks_like_totals]
    if (
        not best.is_given
        and by_arithmetic(best.numbers, [parts] * bool(parts[1:]), SUM_AND_MEAN).holds
    ):
        layout.weight -= 6
    if rivals := [column for column in rest if merits[column] > merits[best] - 2]:
        remedies = [
            remedy(f"{columns.describe(c)} is the total", columns=f"total={columns.item(c)}")
            for c in (best, *rivals)
            if not _has_other_names(columns, c, names)
        ]
        places = [columns.describe(column) for column in (best, *rivals)]
        layout.question = Problem("both_name", places=places, key="total").offering(remedies)
    elif not best.is_given:
        _doubt_the_total(columns, layout, best, rest)
    return True


def _has_other_names(columns: Columns, total: Column, names: Sequence[Column]) -> bool:
    """As in two lists side by side, where it holds the scores of other people."""
    between = (c for c in columns.keyed("player") if c not in names and c.index < total.index)
    return any(column.index > name.index for column in between for name in names[-1:])


def _merit(
    column: Column, all_found: list[Column], names: Sequence[Column], by_penalties: bool
) -> float:
    """As the column of the totals."""
    if column.is_given:
        return 100
    merit = (
        3 * column.label.is_sure + 2 * bool(column.label.key) + 7 * mentions_qwixx(column.header)
    )
    merit += 6 * column.looks_like_totals + 3 * (
        by_penalties and spelling(column.header) == "total"
    )
    # Points for a league, or a place.
    merit -= 4 * bool(column.values and by_pattern(column.values, False).bits > 4)
    players = names[0].cells if names else []
    return merit - 8 * any(
        _follows(column, other, players)
        for other in all_found[:_MOST_RIVALS]
        if other is not column
    )


def _follows(column: Column, other: Column, players: Sequence[str]) -> bool:
    """Whether it holds each player's sum of `other`, so far or in all."""
    sums: dict[str, float] = defaultdict(float)
    so_far = {}
    for line, value in other.numbers.items() if players else ():
        sums[players[line]] += value
        so_far[line] = sums[players[line]]
    in_all = {line: sums[players[line]] for line in so_far}
    return column.numbers != other.numbers and bool(so_far) and column.numbers in (so_far, in_all)


def _doubt_the_total(columns: Columns, layout: Layout, total: Column, others: list[Column]) -> None:
    as_read = remedy(columns=f"total={columns.item(total)}")
    tallies = [c for c in columns.all if c.is_numeric and c is not total and _counts_games(c)]
    is_unnamed = total.header and not (total.label.key or mentions_qwixx(total.header))
    if is_unnamed and others:
        doubt = Problem("doubt_kept", place=columns.describe(total), what="the totals")
        layout.doubts.append(doubt.offering([as_read]))
    elif tallies and not columns.keyed("game", "date"):
        layout.doubts.append(
            Problem("doubt_season", place=columns.describe(tallies[0])).offering([as_read])
        )
    elif not columns.keyed("game", "date") and not mentions_qwixx(total.header):
        for column in others:
            if column.looks_like_totals and not column.label.key and column.index > total.index:
                both = f"total={columns.item(total)},total={columns.item(column)}"
                doubt = Problem("doubt_dropped", place=columns.describe(column))
                layout.doubts.append(doubt.offering([as_read, remedy(columns=both)]))


def _counts_games(column: Column) -> bool:
    """As "Games" or "Wins" do in standings, whose totals are those of a season."""
    words = spelling(column.header).split()
    plural = any(word in ("games", "played", "spiele", "parties", "partidas") for word in words)
    tally = plural or (heads_a_summary(column.header) and not column.looks_like_totals)
    return tally and max(column.values, default=0) > 1


def _check_unheaded_names(columns: Columns, layout: Layout) -> None:
    first, *others = columns.unheaded_names or layout.sheets[0].names
    doubt = Problem("doubt_kept", place=columns.describe(first), what="the names")
    if _is_one_players_log(columns, first):
        # By its header alone, as each player's worksheet will have it.
        item = columns.hints.item(first.header)
        layout.doubts.append(
            doubt.offering([remedy(ignore=item), remedy(columns=f"player={item}")])
        )
    elif rivals := [
        c for c in others if len(set(c.texts)) == len(set(first.texts)) and not c.label.key
    ]:
        each = [f"player={columns.item(c)}" for c in (first, rivals[0])]
        layout.doubts.append(doubt.offering(remedy(columns=c) for c in (*each, ",".join(each))))


def _is_one_players_log(columns: Columns, names: Column) -> bool:
    """Where hardly two lines share a game, the words may as well say who won or where it was."""
    labels = [c for c in columns.all if c.has_key("game", "date") or c.is_dated]
    games = set(zip(*(label.cells for label in labels), strict=True))
    return bool(names.header) and 2 * len(games) > len(names.cells) + 1
