"""The columns that say which game a line belongs to, and what was played."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import day_of, has_time
from qwixx_tools.reading.editions_named import editions_in, is_qwixx, mentions_qwixx
from qwixx_tools.reading.labels import names_a_game, says_summary
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.tables.blocks import Block
from qwixx_tools.reading.tables.cells import is_worded
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.layouts import Layout

DITTO = ('"', "''", "”", "“", "„", "〃", "ditto")


class GameColumns(NamedTuple):
    labels: list[Column]
    date: Column | None
    edition: Column | None
    rules: Column | None

    @property
    def parting(self) -> list[Column]:
        return [*filter(None, [self.date]), *self.labels]


def of_other_games(block: Block, columns: Columns) -> list[Line]:
    """In a log of many titles, the lines that are not Qwixx."""
    for column in columns.all:
        texts = [line.cells[column.index] for line in block.lines]
        titles = {text for text in texts if is_worded(text)}
        is_sparse = 2 * len(column.texts) < len(column.cells) and not column.has_key("game")
        if column.has_key("other", "player") or is_sparse or not any(map(is_qwixx, titles)):
            continue
        foreign = {
            t for t in titles if not (mentions_qwixx(t) or editions_in(t) or names_a_game(t))
        }
        foreign = {title for title in foreign if says_summary(title) < 20}
        title, lines = "", []
        for line, text in zip(block.lines, texts, strict=True):
            title = title if not text or text in DITTO else text
            if (
                title in foreign
                and any(line.cells)
                and line.cells != (block.header and block.header.cells)
            ):
                lines.append(line)
        return [
            line
            for line in lines
            if not columns.hints.keeps(
                columns.tab, block.line_place(line), line.cells[column.index]
            )
        ]
    return []


def game_columns(columns: Columns, layout: Layout) -> GameColumns:
    taken = {*layout.score_columns, *layout.name_columns, *layout.table_columns}
    free = [column for column in columns.all if column not in taken]
    names = [] if layout.is_a_game_a_line else layout.sheets[0].names or layout.name_columns[:1]
    dates = [c for c in free if c.has_key("date")]
    dates += [
        c
        for c in free
        if c.is_dated and not c.is_given and not c.has_key("game") and not _is_personal(c, names)
    ]
    # Where a line is a whole game, only its name is of use.
    kinds = ["game"] if layout.is_a_game_a_line else ["game", "table", *["period"] * (not dates)]
    labels = [c for c in free if c.has_key(*kinds)]
    editions = [c for c in free if c.has_key("edition")] + [c for c in free if _holds_editions(c)]
    rules = [c for c in free if c.has_key("rules")]
    found = GameColumns(labels, *(some[0] if some else None for some in (dates, editions, rules)))
    if names:
        spare = [c for c in free if c not in (*labels, *found[1:]) and c.texts]
        _add_unheaded_label(columns, layout, found, spare, names)
    return found


def _players(names: Sequence[Column]) -> list[str]:
    """Line by line. Two may share a first name or a surname."""
    return [" ".join(parts).strip() for parts in zip(*(c.cells for c in names), strict=True)]


def _is_personal(column: Column, names: Sequence[Column]) -> bool:
    """As a birthday is: no two players share one, and each has only one."""
    if not names:
        return False
    days, players = {text[:10] for text in column.texts}, _players(names)
    return len(days) == len(set(zip(players, column.cells, strict=True))) == len(set(players))


def _holds_editions(column: Column) -> bool:
    if not column.is_worded or (column.label.is_sure and column.label.key != "game"):
        return False
    named = [editions_in(text) for text in column.texts]
    other = any(names and "classic" not in names for names in named)
    return other and (
        all(named) or (2 * sum(map(bool, named)) > len(named) and not column.label.key)
    )


def _add_unheaded_label(
    columns: Columns,
    layout: Layout,
    found: GameColumns,
    spare: list[Column],
    names: Sequence[Column],
) -> None:
    """Whatever it is called, a column tells games apart if it keeps each name to once a game."""
    players, first = _players(names), names[0].index
    # A form stamps each line with a time of its own.
    by_day = found.date and 1 in Counter(filter(has_time, found.date.texts)).values()

    def text_of(column: Column, line: int) -> str:
        text = column.cells[line]
        return day_of(text) if by_day and text and column is found.date else text

    def tables(by: Sequence[Column]) -> list[list[str]]:
        groups: dict[tuple[str, ...], list[str]] = {}
        label = ("",) * len(by)
        for line, name in enumerate(players):
            label = tuple(text_of(c, line) or old for c, old in zip(by, label, strict=True))
            groups.setdefault(label, []).extend([name] * bool(name))
        return list(groups.values())

    def repeats(groups: list[list[str]]) -> bool:
        return any(len(set(group)) < len(group) for group in groups)

    before = tables(found.parting)
    for column in spare:
        after = tables([*found.parting, column])
        sizes = Counter(map(len, after))
        if len(after) == len(before) or 4 * sizes[1] > len(after) or repeats(after):
            continue
        runs = sum(a != b for a, b in zip(column.texts, column.texts[1:], strict=False)) + 1
        in_runs = runs <= len(after)
        # A remark that says "second game" on one day must not part a game on another.
        is_sparse = len(column.texts) < len(column.cells)
        if is_sparse and any(len(set(g)) == len(g) < 6 and g not in after for g in before):
            continue
        if repeats(before) and (in_runs or column.index < first or not column.label.is_sure):
            found.labels.append(column)
            return
        if column.label.key == "table" and not sizes[1]:  # "Which table were you on?"
            found.labels.append(column)
            return
        own = len(set(zip(players, column.cells, strict=True))) > len(set(players))
        large = max(map(len, before)) > 5
        stands_like_one = column.index < first or (large and own)
        # More players than a game holds, in groups of a table's size.
        seats_them = large and max(sizes) < 6 and not sizes[1]
        if (
            (seats_them or (in_runs and stands_like_one))
            and not column.label.is_sure
            and layout.shape == "line-a-sheet"
        ):
            given = ",".join(f"game={columns.item(c)}" for c in (*found.labels, column))
            remedies = [remedy(columns=given), remedy(ignore=columns.item(column))]
            doubt = Problem("doubt_label", place=columns.describe(column))
            layout.doubts.append(doubt.offering(remedies))
            return
