"""A class's tallies, from a file or from pasted text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from qwixx_tools.files import MEGABYTE, StrPath, decode, read_bytes, shown_name
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.options import ReadOptions, is_workbook, split_lines
from qwixx_tools.reading.plans import Part, Plan, account_for
from qwixx_tools.reading.tables.accounting import without_ignored
from qwixx_tools.reading.tables.grid import Grid, Line, clean, read_delimited
from qwixx_tools.reading.tallies.checks import check_all_there, slips_in, worked_out, wrong_total
from qwixx_tools.reading.tallies.table import Group, table_in

MOST_LINES = 200

_Tallies = dict[str, dict[int, int]]

_LARGEST_FILE = 10 * MEGABYTE
_MOST_NAMED = 12


def tallies_in_file(path: StrPath, sums: range, options: ReadOptions) -> _Tallies:
    file, data = shown_name(path), read_bytes(path, _LARGEST_FILE)
    if not is_workbook(data):
        text = decode(data, file, options.encoding, options.note).text
        return tallies_in_text(text, sums, options, file)
    from qwixx_tools.reading.tables.workbooks import read_workbook

    return _read(read_workbook(data, file, options.note), file, sums, options)


def tallies_in_text(
    text: str, sums: range, options: ReadOptions, file: str | None = None
) -> _Tallies:
    lines = read_delimited(split_lines(text, file or ""), file).lines
    return _read([Grid([_parted(line, len(sums)) for line in lines])], file, sums, options)


def _parted(line: Line, counts: int) -> Line:
    """Typed and pasted lines may each have a separator of their own, or only spaces."""
    if len(line.cells) != 1:
        return line
    (text,) = line.cells
    for separator in "\t;,":
        if text.count(separator) >= counts - 1:
            return Line(line.number, list(map(clean, text.split(separator))))
    words = text.split()
    # A name may have spaces and a number in it, so the counts are taken from the right.
    if len(words) > counts and all(re.fullmatch("[-0-9]+", word) for word in words[-counts:]):
        name = words[:-counts]
        is_numbered = name[-1].isdecimal() and len(name) > 1
        # "Foxes 1 2 ..." with twelve numbers may as well have a count too many.
        if not is_numbered or re.fullmatch("(?i)gr\\w+|table|team|tisch", name[-2]):
            return Line(line.number, [" ".join(name), *words[-counts:]])
    # A heading such as "Group 2" has a number too, but not one after another.
    has_counts = any(one.isdecimal() and other.isdecimal() for one, other in pairwise(words))
    return Line(line.number, words) if has_counts else line


def _read(grids: Sequence[Grid], file: str | None, sums: range, options: ReadOptions) -> _Tallies:
    hints, plan, parts = Hints(options, file), Plan(), list[Part]()
    try:
        lines = list(_lines(grids, sums, hints, plan, parts))
    except InputError as error:
        raise error.at(file) from None
    groups: list[Group] = []
    derived: list[Group] = []
    for index, line in enumerate(lines):
        how = None if line.is_kept else worked_out(line, groups, lines[index + 1 :])
        rolls = f"{sum(line.counts.values())} rolls"
        parts.append(line.part._replace(role="unused" if how else "score", detail=how or rolls))
        (derived if how else groups).append(line)
    if not groups:
        raise InputError(Problem("no_rolls"), file)
    for line in derived:
        check_all_there(line, groups, file)
    hints.check_all_used()
    plan.left_out += (part for part in parts if part.role in ("title", "unused"))
    plan.listers.append(lambda: parts)
    account_for(plan, file, options)
    tallies: _Tallies = {}
    for name, counts, *_ in groups:
        while name in tallies:
            name += "′"
        tallies[name] = counts
    named = [f"{name} ({sum(counts.values())})" for name, counts in tallies.items()]
    notes = [
        Problem(
            "groups_read", groups=", ".join(named[:_MOST_NAMED] + ["…"] * bool(named[_MOST_NAMED:]))
        ),
        *filter(None, (wrong_total(line, groups) for line in derived)),
        *slips_in(groups),
    ]
    for note in notes:
        options.note(note.at(file))
    return tallies


def _lines(
    grids: Sequence[Grid], sums: range, hints: Hints, plan: Plan, parts: list[Part]
) -> Iterator[Group]:
    """Of every worksheet. What is not a line of counts goes into `parts`."""
    grids = [grid for grid in grids if hints.keeps(None, grid.tab or "")] or grids
    tables = [table_in(*without_ignored(grid, hints, plan), sums, hints) for grid in grids]
    if not any(tables):
        raise InputError(Problem("no_sums", header=",".join(map(str, ("group", *sums)))))
    count = 0
    for grid, table in zip(grids, tables, strict=True):
        if not table:
            is_ignored = hints.ignores(None, grid.tab or "")
            parts += [Part("the worksheet", grid.tab or "", "unused")] * (not is_ignored)
            continue
        for group in table.groups():
            if (count := count + 1) > MOST_LINES:
                raise InputError(Problem("many_groups", most=MOST_LINES))
            tab = grid.tab if sum(map(bool, tables)) > 1 else None
            yield group._replace(name=" ".join(filter(None, (tab, group.name))) or str(count))
        parts += table.parts
