"""Giving each of a block's cells its role, for the notes and for --explain."""

from collections.abc import Iterator
from functools import partial

from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.plans import Part, Plan, Role
from qwixx_tools.reading.tables.blocks import Block, filled, is_a_results_file
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.game_columns import GameColumns
from qwixx_tools.reading.tables.gathering import Gatherer
from qwixx_tools.reading.tables.grid import FAILED, NO_RESULT, Grid, Line, letters_of
from qwixx_tools.reading.tables.layouts import Layout
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.reading.tables.results_files import has_no_result

ColumnRoles = dict[Column, tuple[Role, str]]

_LEFT_OUT = ("unused", "sum of others")


def account_for_block(gatherer: Gatherer, plan: Plan) -> None:
    lines, block = gatherer.lines, gatherer.block
    roles = _column_roles(lines.columns, gatherer.layout, gatherer.about)
    for column, (role, why) in roles.items():
        if role in _LEFT_OUT and column.texts:
            place = block.in_tab(block.column_place(column.index))
            plan.left_out.append(Part(place, column.header, role, why))
    for line, verdict in zip(block.lines, lines.verdicts, strict=True):
        if is_a_results_file(block) and has_no_result(line, lines) and line.cells[2]:
            continue
        if verdict.role and verdict.role in _LEFT_OUT and line.number not in block.emptied:
            plan.left_out.append(line_part(block, line, verdict.role, verdict.detail))
    for line, column in gatherer.absent:
        place, text = block.address(line, column.index), line.cells[column.index]
        plan.left_out.append(Part(place, text, "unused", "no score"))
    absent = {(line.number, column) for line, column in gatherer.absent}
    plan.listers.append(partial(_parts, lines, roles, absent))


def without_ignored(grid: Grid, hints: Hints, plan: Plan) -> tuple[Grid, list[int]]:
    """The grid's lines, and the numbers of its columns, that --ignore leaves."""
    columns = list(range(max((len(line.cells) for line in grid.lines), default=0)))
    if not hints.ignores_any:
        return grid, columns
    if hints.ignores(None, grid.tab or ""):
        parts, grid, columns = [Part("the worksheet", grid.tab or "", "ignored")], Grid([]), []
    else:
        texts = {text.upper() for line in grid.lines[:50] for text in line.cells}
        letters = {n: letters_of(n) for n in columns}
        gone = [
            n
            for n, letter in letters.items()
            if hints.ignores(grid.tab, f"column {letter}", letter * (letter not in texts))
        ]
        lines = {
            line.number for line in grid.lines if hints.ignores(grid.tab, f"line {line.number}")
        }
        parts = [Part(f"column {letters[n]}", "", "ignored") for n in gone]
        parts += [Part(f"line {number}", "", "ignored") for number in sorted(lines)]
        grid = grid._replace(lines=[line for line in grid.lines if line.number not in lines])
        columns = [n for n in columns if n not in gone]
    plan.listers.append(lambda: parts)
    return grid, columns


def _column_roles(columns: Columns, layout: Layout, about: GameColumns) -> ColumnRoles:
    roles: ColumnRoles = dict.fromkeys(columns.all, ("unused", ""))
    roles |= dict.fromkeys(columns.ignored, ("ignored", ""))
    for column, case in layout.strays.items():
        is_derived = case.why.startswith(("their", "a running", "headed"))
        roles[column] = ("sum of others", case.why) if is_derived else ("unused", "")
    roles |= dict.fromkeys((*about.labels, *layout.table_columns), ("setting", "game"))
    roles |= {
        c: ("setting", key) for key in ("date", "edition", "rules") if (c := getattr(about, key))
    }
    roles |= dict.fromkeys(layout.name_columns, ("name", ""))
    roles |= dict.fromkeys(layout.packed, ("score", "names and totals"))
    for sheet in layout.sheets:
        owner = f" of {(sheet.player or sheet.game).strip()}" * bool(sheet.player or sheet.game)
        roles |= {column: ("score", key + owner) for key, column in sheet.scores.items()}
    return roles


def _parts(lines: Lines, roles: ColumnRoles, absent: set[tuple[int, Column]]) -> Iterator[Part]:
    block, shape = lines.block, "column-a-sheet" if lines.block.turned else lines.layout.shape
    yield from head_parts(block, shape)
    for line, (role, why, _) in zip(block.lines, lines.verdicts, strict=True):
        if role == "score":
            for column in sorted(roles, key=lambda column: column.index):
                if text := line.cells[column.index]:
                    is_absent = (line.number, column) in absent
                    yield Part(
                        block.address(line, column.index),
                        text,
                        *(("unused", "no score") if is_absent else roles[column]),
                    )
        elif role and line.number not in block.emptied:
            yield line_part(block, line, role, why)


def head_parts(block: Block, shape: str) -> Iterator[Part]:
    for line in block.titles:
        yield Part(block.in_tab(f"line {line.number}"), ", ".join(filled(line)), "title")
    for line in filter(None, (block.upper, block.header)):
        yield line_part(block, line, "header", shape)


def line_part(block: Block, line: Line, role: Role, why: str = "") -> Part:
    texts = ("=…" if text in (FAILED, NO_RESULT) else text for text in filled(line))
    return Part(block.in_tab(block.line_place(line)), ", ".join(texts), role, why)
