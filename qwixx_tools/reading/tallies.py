"""A class's rolls: for each group, how often each sum came."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import log
from statistics import median
from typing import NamedTuple

from qwixx_tools.preview import Group, Outcome, shortened
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.class_lists import of_wanted_classes
from qwixx_tools.reading.labels import says_sum
from qwixx_tools.reading.options import ReadOptions, Setting
from qwixx_tools.reading.settling import Account, Doubt, settle
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.tables.cells import clean, content_of, has_digit, number_in
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line, read_delimited
from qwixx_tools.reading.tables.reader import worksheets_to_read
from qwixx_tools.reading.tables.table import Column, Table
from qwixx_tools.reading.vocabulary import is_word, says, words_for, words_in
from qwixx_tools.text import counted

Tallies = dict[str, dict[int, int]]

_MOST_GROUPS = 200
_UNLIKELY = 36  # a G statistic that fair dice pass less than once in a thousand tallies


class _Counts(NamedTuple):
    name: str
    counts: list[int]  # in the order of the sums
    stated: float | None  # its rolls in all, where the table has them
    place: str
    tab: str | None

    def is_admitted(self, account: Account, doubt: Doubt | None) -> bool:
        return account.admits(self.place, self.place, self.name, doubt, self.tab)


def read_tallies(source: Content, sums: range, options: ReadOptions) -> Tallies:
    return settle(partial(_read, sums), _outcome, source, options)


def _outcome(tallies: Tallies) -> Outcome:
    rolls = [(name, sum(counts.values())) for name, counts in tallies.items()]
    return Outcome(counted(len(tallies), "group"), [Group("rolls", rolls)])


def _read(sums: range, source: Content, account: Account) -> Tallies:
    tables = _tables(source, sums, account)
    groups: list[_Counts] = []
    for table in tables:
        for line in _counts_in(table, sums, with_tab=len(tables) > 1):
            if line.is_admitted(account, _doubt_about(line, groups, sums)):
                groups.append(line)
            if len(groups) > _MOST_GROUPS:
                raise InputError(Problem("many_groups", most=_MOST_GROUPS))
    groups = [line for line in groups if line.is_admitted(account, _doubt_of_size(line, groups))]
    if not groups:
        raise InputError(Problem("no_rolls"))
    tallies: Tallies = {}
    for number, (name, counts, *_) in enumerate(groups, 1):
        name = name or str(number)
        while name in tallies:
            name += "′"
        tallies[name] = dict(zip(sums, counts, strict=True))
    named = [f"{name} ({sum(counts.values())})" for name, counts in tallies.items()]
    notes = Problem("groups_read", groups=shortened(named)), *_slips_in(groups, sums)
    account.notes += (note.at(source.file) for note in notes)
    return tallies


def _tables(source: Content, sums: range, account: Account) -> list[Table]:
    grids = source.worksheets
    if not grids:
        lines = read_delimited(source.lines, source.file).lines
        grids = [Grid([_parted(line, len(sums)) for line in lines])]
    tables: list[Table] = []
    for areas in worksheets_to_read(grids, account):
        item = f"worksheet {areas[0].tab}"
        found = [table for area in areas if (table := _table(area, sums, account))]
        if not found and areas[0].tab:
            account.leave_out(item, "", "no tallies")
        if found and tables:
            account.ask_to_keep(item, Problem("second_class", place=item))
        tables += found
    if not tables:
        raise InputError(Problem("no_sums", header=",".join(map(str, ("group", *sums)))))
    return tables


def _parted(line: Line, counts: int) -> Line:
    """Typed and pasted lines may each have a separator of their own, or only spaces."""
    if len(line.cells) != 1:
        return line
    (text,) = line.cells
    for separator in "\t;,":
        if text.count(separator) >= counts - 1:
            return Line(line.number, list(map(clean, text.split(separator))))
    # A name ends at its last word, or at the number of "Group 2".
    match = re.fullmatch(r"(.*?\w)((?: +[-0-9]+){2,})", text)
    if not match:
        return line
    name, numbers = match[1], match[2].split()
    if len(numbers) > counts and says(name, "table", "other"):
        name += f" {numbers.pop(0)}"
    return Line(line.number, [name, *numbers])


def _sum_in(header: str) -> int | None:
    numbers = re.findall("[0-9]+", header[:50])
    return int(numbers[0]) if len(numbers) == 1 else None


def _table(grid: Grid, sums: range, account: Account) -> Table | None:
    """Its header names every sum."""

    def names_the_sums(cells: Iterable[str]) -> bool:
        return set(sums) <= set(map(_sum_in, cells))

    def find_header(lines: Sequence[Line]) -> range:
        found = (n for n, line in enumerate(lines[:HEADER_WITHIN]) if names_the_sums(line.cells))
        return next((range(n, n + 1) for n in found), range(0))

    if account.settings.value("header", grid.tab) == "none":
        return Table(grid, account, find_header)
    tables = (Table(grid, account, find_header, is_turned) for is_turned in (False, True))
    found = [table for table in tables if names_the_sums(one.header for one in table.columns)]
    # Twelve numbered groups look like the sums too, but they start at 1.
    return min(found, key=lambda table: "1" in table.head[-1].cells, default=None)


def _give_roles(table: Table, sums: range) -> list[Column]:
    """Each sum's column has that sum for its role. Those are returned in order."""
    if len(table.columns) < len(sums):
        raise InputError(Problem("short_line", sums=len(sums)))
    # The corner may hold a number too, as "Period 3" does.
    by_number = {_sum_in(column.header): column for column in table.columns}
    columns = [by_number[number] for number in sums] if table.head else table.columns[-len(sums) :]
    for number, column in zip(sums, columns, strict=True):
        column.role = str(number)
    others = [one for one in table.having("") if not (one.said and one.said.option == "ignore")]
    # The groups' names stand first, unless the user says otherwise or a class stands before them.
    others.sort(key=lambda one: (not one.said, _names_classes(one)))
    for column in (one for one in others if one.content):
        values = set(table.cells_of(column)) - {"0"}
        if column.header == "1":
            if values:
                raise InputError(Problem("no_such_sum", sum=1))
        elif says_sum(column.header) and column.index and column.content == "number":
            column.role = "total"
        elif not table.having("group"):
            column.role = "group"
        elif _names_classes(column) or column.label.kind == "no_score":
            continue
        elif any(map(has_digit, values)):
            table.ask(Problem("unread_column", column=column), Setting("ignore", column.item))
    return columns


def _names_classes(column: Column) -> bool:
    return says(column.header, "class") and column.label.kind != "table"


def _counts_in(table: Table, sums: range, with_tab: bool) -> Iterator[_Counts]:
    account, tab, table.shape = table.account, table.tab, "tallies"
    columns, lines = _give_roles(table, sums), of_wanted_classes(table, table.lines)
    table.account_for(lines)
    heading, has_counts = table.titles[-1].text if table.titles else "", False
    for line in lines:
        cells = {column.role: line.cells[column.index] for column in table.columns}
        name, texts = cells.get("group", ""), [line.cells[column.index] for column in columns]
        place, is_a_header = table.place(line), list(map(_sum_in, texts)) == list(sums)
        is_a_guess = says(name, "no_group") or any(re.search("[.,][0-9]*[1-9]", t) for t in texts)
        doubt = Doubt(Problem("not_a_group", name=name), "no group") if is_a_guess else None
        if not account.admits(place, place, name, doubt if any(texts) else None, tab):
            continue
        if is_a_header or not any(texts):
            heading = heading if is_a_header else name or heading
            if has_counts and (is_a_header or says(name, "class")):
                table.ask(Problem("second_class", place=place), Setting("ignore", "headers"))
            continue
        has_counts = True
        if all(texts[:-1]) and not texts[-1]:
            account.ask_to_keep(place, table.problem(line, "short_line", sums=len(sums)), tab)
        # In a copy of a pupil's own table, the line is called "Count".
        name = heading if is_word(name, "crosses") else name
        name = f"{tab} {name}".strip() if with_tab and tab else name
        counts = [_count(table, line, column) for column in columns]
        yield _Counts(name, counts, number_in(cells.get("total", "")), place, tab)


def _count(table: Table, line: Line, column: Column) -> int:
    text = table.checked(line.cells[column.index], line, column)
    number = number_in(text)
    if re.fullmatch("[Il|]+", text):
        return len(text)
    if content_of(text) and (number is None or number < 0 or number != int(number)):
        raise table.error_at(line, column.index, Problem("not_a_count", text=text))
    return int(number or 0)


def _ways(sums: range) -> list[int]:
    return [min(n + 1, len(sums) - n) for n in range(len(sums))]


def _doubt_about(line: _Counts, above: Sequence[_Counts], sums: range) -> Doubt | None:
    """A line of totals is left out unasked if they add up, and its label says so or it has none."""
    words = words_in(line.name)
    says_all = all(word in words_for("sum", "everyone", "filler") for word in words)
    runs = ([one.counts for one in above[start:]] for start in range(len(above) - 1))
    slips = [sum(map(int.__ne__, map(sum, zip(*run, strict=True)), line.counts)) for run in runs]
    if 0 in slips and says_all and not (words and has_digit(line.name)):
        return Doubt(None, "a sum")
    worked_out = [[line.counts[0] * ways for ways in _ways(sums)]]
    for other in above:
        products = [number * count for number, count in zip(sums, other.counts, strict=True)]
        worked_out += (other.counts, list(accumulate(other.counts)), products)
    is_a_total = min(slips, default=99) <= 2 < sum(line.counts) / 10 or bool(says_all and words)
    if is_a_total or line.counts in worked_out:
        return Doubt(Problem("not_a_group", name=line.name), "no group")
    is_twice = line.name and line.name in (other.name for other in above)
    return Doubt(Problem("group_twice", name=line.name)) if is_twice else None


def _doubt_of_size(line: _Counts, groups: Sequence[_Counts]) -> Doubt | None:
    """Last year's rolls, or percentages, would outweigh the class. Of two, either may be odd."""
    others = [sum(other.counts) for other in groups if other is not line]
    if not others or sum(line.counts) <= 2 * median(others):
        return None
    return Doubt(Problem("not_a_group", name=line.name), "no group" if len(others) > 1 else "")


def _slips_in(groups: Sequence[_Counts], sums: range) -> Iterator[Problem]:
    """In counting, which no reading can mend."""
    sizes, ways = [sum(group.counts) for group in groups], _ways(sums)
    for group, rolls in zip(groups, sizes, strict=True):
        if group.stated not in (None, rolls):
            yield Problem("wrong_rolls", name=group.name, stated=f"{group.stated:g}", rolls=rolls)
        terms = [
            2 * count * log(count * sum(ways) / (rolls * way)) if count else 0
            for count, way in zip(group.counts, ways, strict=True)
        ]
        if sum(terms) > _UNLIKELY:
            worst = terms.index(max(terms))
            yield Problem(
                "unlike_dice", name=group.name, sum=sums[worst], count=group.counts[worst]
            )
    usual = median(sizes)
    leeway = 0 if 2 * sizes.count(round(usual)) > len(sizes) else 0.4 * usual
    odd = [f"{g.name} ({n})" for g, n in zip(groups, sizes, strict=True) if abs(n - usual) > leeway]
    if odd and len(groups) > 2:
        yield Problem("odd_rolls", usual=round(usual), groups=odd[:10])
