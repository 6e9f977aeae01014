"""Cutting a grid into blocks: tables beside or under each other, each with its header."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.labels import label_of, names_a_game
from qwixx_tools.reading.tables.blocks import SAMPLE, Block, filled, has_scores
from qwixx_tools.reading.tables.cells import has_digit, is_score, is_worded, number_in
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line
from qwixx_tools.reading.tables.pads import is_drawn, pads, side_with_keys, turned
from qwixx_tools.reading.vocabulary import ROW_KEYS


def blocks_in(grid: Grid, columns: list[int], file: str | None, may_turn: bool) -> Iterator[Block]:
    """From the left, and then from the top. Only `columns` are looked at."""
    for strip in _strips(grid.lines, columns):
        lines = [Line(line.number, [line.cell(n) for n in strip]) for line in grid.lines]
        lines = _without_underlines(lines)
        side = side_with_keys(lines) if may_turn else None
        if side is None:
            for block in _under_headers(grid, strip, lines):
                _check_widths(block, file)
                yield block
        elif is_drawn(lines, side):
            yield Block(grid, strip, titles=[line for line in lines if any(line.cells)])
        else:
            yield from (turned(grid, strip, pad, side, lines) for pad in pads(lines, side))


def _without_underlines(lines: list[Line]) -> list[Line]:
    """Dashes under a header, where units might stand, are no part of it."""
    return [
        Line(line.number, [""] * len(line.cells))
        if not "".join(line.cells).strip("-–—=_")
        else line
        for line in lines[:HEADER_WITHIN]
    ] + lines[HEADER_WITHIN:]


def _strips(lines: Sequence[Line], columns: list[int]) -> list[list[int]]:
    """An empty column parts two tables only if each has labels and numbers of its own."""
    sample = list(islice((line for line in lines if filled(line)[1:]), SAMPLE))
    texts = {n: [line.cell(n) for line in sample if line.cell(n)] for n in columns}
    strips: list[list[int]] = []
    for is_used, group in groupby(columns, lambda n: bool(texts[n])):
        part = list(group)
        own, before = ([texts[n] for n in some] for some in (part, strips[-1] if strips else []))
        if not strips or (is_used and _stands_alone(own, before)):
            strips.append([])
        strips[-1] += part
    return strips


def _stands_alone(own: list[list[str]], before: list[list[str]]) -> bool:
    def keys(columns: list[list[str]]) -> set[str]:
        return {label.key for texts in columns for t in texts[:3] if (label := label_of(t)).is_sure}

    if not all(any(map(is_score, chain(*part))) for part in (own, before)):
        return False
    if keys(own).intersection((*ROW_KEYS, "penalties")) and not keys(before) >= keys(own):
        return False
    first, *rest = own
    are_small = bool(first[1:]) and all(t.isdigit() and len(t) < 3 for t in first[1:])
    if rest and keys([first]) <= {"other"} and are_small:
        first, *rest = rest  # places, before the names
    if not any(is_score(text) for texts in rest for text in texts) or keys([first[:1]]) == {
        "other"
    }:
        return False
    return "game" in keys([first]) or 2 * sum(map(is_score, first)) < len(first)


def _under_headers(grid: Grid, columns: list[int], lines: list[Line]) -> Iterator[Block]:
    used = [index for index, line in enumerate(lines) if any(line.cells)]
    starts = _headers(lines, used)
    if not starts or sum(has_scores(line) for line in lines[: starts[0]]) > 1:
        starts.insert(0, -1)
    tops = [0, *(_top_of(lines, start) for start in starts[1:]), len(lines)]
    for start, (top, end) in zip(starts, pairwise(tops), strict=True):
        block = Block(grid, columns, lines=lines[start + 1 : end])
        if start >= 0:
            block.header, above = lines[start], lines[top:start]
            if above and _is_over(above[-1], block.header):
                block.upper = above.pop()
            block.titles = [line for line in above if any(line.cells)]
        if block.header or any(any(line.cells) for line in block.lines):
            yield block


def _headers(lines: list[Line], used: list[int]) -> list[int]:
    def strength(at: int) -> int:
        return _strength(lines[used[at]], [lines[index] for index in used[at + 1 : at + 9]])

    def lowest(at: int) -> int:
        """Of headers on top of each other."""
        while at + 1 < len(used):
            fills_gaps = used[at + 1] == used[at] + 1 and _is_over(
                lines[used[at]], lines[used[at + 1]]
            )
            if strength(at + 1) < (2 if fills_gaps else max(strength(at), 2)):
                break
            at += 1
        return at

    strengths = [strength(at) for at in range(min(len(used), HEADER_WITHIN))]
    if not any(strengths):
        return []
    at = lowest(next(n for n, found in enumerate(strengths) if found >= 0.6 * max(strengths)))
    starts = [used[at]]
    while (at := at + 1) < len(used):
        line, current = lines[used[at]], lines[starts[-1]]
        if line.cells != current.cells and not has_scores(line) and filled(line)[1:]:
            set_off = used[at - 1] < used[at] - 1 or not filled(lines[used[at - 1]])[1:]
            below = lines[used[min(at + 1, len(used) - 1)]]
            near = [lines[index] for index in used[max(at - 30, 0) : at + 30]]
            if (
                _heads_anew(line, current, below, set_off)
                and not _recurs(line, near)
                and strength(at)
            ):
                starts.append(used[at := lowest(at)])
    return starts


def _strength(line: Line, below: list[Line]) -> int:
    """The keys in a line, and the words in it that stand over numbers."""
    texts = filled(line)
    keys = {label.key for text in texts if (label := label_of(text)).is_sure and text[1:]}
    rows = [other for other in below if has_scores(other)]
    # What was jotted to the right of a table's header has nothing under it.
    width = max((n + 1 for row in rows for n, text in enumerate(row.cells) if text), default=None)
    numbers = [number_in(text) for text in line.cells[:width] if is_score(text)]
    # "Player, 1, 2, 3" numbers its games, and "-5" may stand over the penalties.
    counts_up = all(a is not None and b == a + 1 for a, b in pairwise(numbers))
    only_keys = all(is_score(text) or label_of(text).key for text in texts)
    numbered = counts_up and only_keys and ("player" in keys or (not line.cells[0] and numbers[2:]))
    if numbers and len(keys) < 3 and not numbered:
        return 0
    over = sum(
        2 * sum(is_score(row.cells[n]) for row in rows)
        >= sum(bool(row.cells[n]) for row in rows)
        > 0
        for n, text in enumerate(line.cells)
        if text
    )
    is_title = not texts[1:] and (bool(line.cells[0]) or not keys)
    # A title whose date was split off like a cell leaves most scores with nothing above them.
    is_title |= (
        not keys and bool(rows) and 2 * over < min(sum(map(is_score, r.cells)) for r in rows)
    )
    return over + len(keys) if (over or len(keys) > 1) and not is_title else 0


def _heads_anew(line: Line, current: Line, below: Line, set_off: bool) -> bool:
    """And does not just say "Cy, absent" or "Winner, Ann, Bo"."""
    over = [text for text, under in zip(line.cells, below.cells, strict=True) if is_score(under)][
        not line.cells[0] or not any(map(is_worded, below.cells)) :
    ]
    if not over or not all(map(_may_head, over)) or len(set(filled(line))) < 2:
        return False
    shared = any(text and text == old for text, old in zip(line.cells, current.cells, strict=True))
    keyed = sum(label_of(text).is_sure or names_a_game(text) for text in line.cells if text[1:])
    return shared or keyed > 1 or (set_off and (keyed > 0 or len(set(over)) > 1))


def _may_head(text: str) -> bool:
    return any(map(str.isalnum, text))


def _recurs(line: Line, near: list[Line]) -> bool:
    """Whether its words stand in lines of scores as well, as names and games do."""
    scored = [other for other in near if has_scores(other)]
    return any(
        text and other.cells[n] == text for n, text in enumerate(line.cells) for other in scored
    )


def _top_of(lines: list[Line], header: int) -> int:
    """Where the titles above a later header begin."""
    top = header - _is_over(lines[header - 1], lines[header])
    while top and not any(lines[top - 1].cells):
        top -= 1
    return top - (len(filled(lines[top - 1])) == 1 and not has_scores(lines[top - 1]))


def _is_over(upper: Line, header: Line) -> bool:
    """A header's cell may span several of the line under it, or stand for a gap in that."""
    labels, cells = filled(header), list(zip(upper.cells, header.cells, strict=True))
    interlock = any(a and not b for a, b in cells) and any(b and not a for a, b in cells)
    repeats = len(set(labels)) < len(labels)
    is_a_setting = any(text.endswith(":") for text in upper.cells)
    return (
        len(filled(upper)) > 1
        and (repeats or interlock)
        and not (has_scores(upper) or is_a_setting)
    )


def _check_widths(block: Block, file: str | None) -> None:
    """A comma inside a cell without quotes would shift all that follows it."""
    grid, separator = block.grid, block.grid.separator
    if not block.header or not block.lines or separator not in (",", ";"):
        return
    first, last = block.header.number, block.lines[-1].number
    header, *lines = (
        line for line in grid.lines if first <= line.number <= last and any(line.cells)
    )
    width = len(header.cells)
    # Some programs end every line of data with one more separator.
    slack = min((len(line.cells) for line in lines), default=0) > width
    for line in lines:
        spilled = len(line.cells) > width + slack or any(line.cells[width:])
        if spilled and any(map(has_digit, line.cells)) and not line.cells[0].startswith("# "):
            problem = Problem("long_line", cells=len(line.cells), width=width, separator=separator)
            raise InputError(problem, file, line.number)
