"""A reading of a worksheet's tables of games, from their headers' words and what their cells hold.

It may be wrong. `checks` says whether it has to be shown.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from qwixx_tools.problems import Problem
from qwixx_tools.reading.labels import editions_in, label_of, mentions_qwixx, names_a_game, says_sum
from qwixx_tools.reading.options import SHEET_A_LINE, Setting
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.tables.cells import (
    content_of,
    has_digit,
    is_score,
    is_sum_or_mean,
    number_in,
)
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line, letters_of
from qwixx_tools.reading.tables.table import LABEL_ROLES, NAME_ROLES, SAMPLE, Column, Table
from qwixx_tools.reading.transcripts.lines import totals_in
from qwixx_tools.reading.vocabulary import ROW_KEYS, SCORE_KEYS, is_word, key_of, near_key, says
from qwixx_tools.rules.basics import COLORS


def proposed_tables(grid: Grid, account: Account) -> Iterator[Table]:
    shape, tab = account.settings.value("shape", grid.tab), grid.tab
    is_turned = shape == "column-a-sheet" if shape else _has_keys_down_the_side(grid.lines)
    is_told = grid.area or account.settings.value("header", tab)
    if not is_told and (areas := _several_ranges(grid.lines, is_turned)):
        account.layout += (Setting("range", area).within(tab) for area in areas)
        account.ask(Problem("several_tables"), Setting("range", areas[0]), tab=tab)
        for area in areas:
            yield from proposed_tables(grid.within(area), account)
    elif grid.lines:
        table = Table(grid, account, _first_column if is_turned else _find_header, is_turned)
        _give_roles(table, shape)
        yield table


# Where a table lies, and its header


def _find_header(lines: Sequence[Line]) -> range:
    """Of the lines above the first score, the one that stands over most of its cells."""
    head = lines[:HEADER_WITHIN]
    first = next((n for n, line in enumerate(head) if _holds_scores(line)), None)
    if first is None:
        wordiest = max(range(len(head)), key=lambda n: _known_words(head[n]), default=0)
        return range(wordiest, wordiest + 1)
    used = {n for line in head[first : first + 5] for n, text in enumerate(line.cells) if text}

    def fit(line: Line) -> tuple[int, int]:
        is_data = content_of(line.cells[min(used)]) == "date" and not _known_words(line)
        return 0 if is_data else sum(bool(line.cells[n]) for n in used), _known_words(line)

    best = max(range(first), key=lambda n: (*fit(head[n]), n), default=0)
    covered, known = fit(head[best])
    # Over no more than two columns, one known word will do.
    if not first or (covered < min(2, len(used)) and not (known and len(used) <= 2)):
        return range(0)
    headers = [head[best].cells[n] for n in sorted(used)]
    if len(set(headers)) < len(headers) or not all(headers[1:]):
        # Blanks or repeats in it may be told apart by the line above or below.
        for other in (best - 1, best + 1):
            if 0 <= other < first and any(head[other].cells[min(used) + 1 :]):
                return range(min(best, other), max(best, other) + 1)
    return range(best, best + 1)


def _first_column(lines: Sequence[Line]) -> range:
    """The header of a turned table."""
    ranks = [(_colors_in(line.cells) > 1, any(line.cells)) for line in lines]
    start = ranks.index(max(ranks)) if ranks else 0
    return range(start, start + 1)


def _has_keys_down_the_side(lines: Sequence[Line]) -> bool:
    head = lines[:HEADER_WITHIN]
    if any(_colors_in(line.cells) > 1 for line in head):
        return False
    sides = [[line.cell(column) for line in head] for column in range(3)]
    if any(_colors_in(side) > 2 for side in sides):
        return True
    keys = [[key for text in side if (key := key_of(text))] for side in sides]
    return any(len(names) == len(head) and {"player", "total"} <= set(names) for names in keys)


def _colors_in(cells: Sequence[str]) -> int:
    return len({label_of(text).kind for text in cells[:HEADER_WITHIN]} & set(COLORS))


def _known_words(line: Line) -> int:
    return sum(bool(label_of(text).kind) for text in line.filled if content_of(text) == "text")


def _holds_scores(line: Line) -> bool:
    """A header may count its games from 1, and a title may have a year."""
    scores = [text for text in line.cells if is_score(text) and text != "-5"]
    scores = [text for text in scores if not re.fullmatch("(19|20)[0-9]{2}", text)]
    counts_up = len(scores) > 1 and scores == [str(n) for n in range(1, len(scores) + 1)]
    counts_up = counts_up and not is_score(line.cells[0])
    has_packed = any(re.search(r"\w [0-9]+[,;] \w+ [0-9]+", text) for text in line.cells)
    return has_packed or (bool(scores) and not counts_up)


def _several_ranges(lines: Sequence[Line], is_turned: bool) -> list[str]:
    """Where tables that open alike stand under or beside each other, the range of each."""
    if is_turned:
        openings = [n for n, line in enumerate(lines) if _opening(line) == "red"]
        tops = [n - 1 for n in openings]  # the names stand above it
    else:
        openings = tops = _headers(lines)
    if not tops:
        return []
    cells, first = lines[openings[0]].cells, lines[openings[0]].filled[0]
    again = [n for n in range(cells.index(first) + 1, len(cells)) if cells[n] == first]
    lefts = [n for n in again if not any(line.cells[n - 1] for line in lines[tops[0] :])]
    if len(tops) == 1 and not lefts:
        return []
    starts = [lines[top].number for top in tops[1:]]
    down = zip([1, *starts], [*(start - 1 for start in starts), ""], strict=True)
    return [
        f"{letters_of(left)}{top}:{letters_of(beyond - 1)}{bottom}"
        for (top, bottom), (left, beyond) in product(down, pairwise([0, *lefts, len(cells)]))
    ]


def _headers(lines: Sequence[Line]) -> list[int]:
    """The first, and each later one that opens as it does but names other columns."""
    tops = [n for n in _find_header(lines)[-1:] if lines and lines[n].filled]
    for n in range(tops[0] + 1, len(lines)) if tops else ():
        line, above = lines[n], lines[tops[-1]]
        opens_alike = line.cells[0] == above.cells[0] and line.filled[:1] == above.filled[:1]
        is_new = opens_alike and len(line.filled) > 1 and line.cells != above.cells
        if is_new and not any(map(is_score, line.cells)):
            tops.append(n)
    return tops


def _opening(line: Line) -> str:
    return next((label_of(text).kind for text in line.filled), "")


# Its shape and its roles


def _give_roles(table: Table, shape: str | None) -> None:
    """What the user said comes first, then the headers, and last the cells."""
    used = [column for column in table.columns if column.content or column.header]
    # Whatever stands beyond an empty column is most likely another table.
    near = [one for n, one in enumerate(used) if one.index - used[0].index == n]
    near = near if len(near) > 1 else used
    has_rows = len({column.label.kind for column in used} & set(COLORS)) > 1
    for column in used:
        kind, owner, _ = column.label
        # "B" and "Mr Green" are rows only beside other rows.
        may_be_a_name = len(column.header) == 1 or (kind in COLORS and owner)
        if column.said and column.said.option != "ignore":
            role = column.said.role.partition(":")[0] or (kind if kind in SCORE_KEYS else "total")
            column.role = "table" if role == "group" else role
        elif column in near and not column.said and (has_rows or not may_be_a_name):
            column.role = _role_by_header(column)
    if shape in (None, "line-a-game"):
        _pair_names_with_totals(table)
    _find_names_or_labels(table, near, shape)
    table.shape = shape or _shape(table, _free(near, "number"))
    if table.shape in SHEET_A_LINE:
        _keep_one_of_each(table, near)
    elif table.shape != "line-a-game":
        _find_all_totals(table, near)


def sums_up(table: Table, column: Column) -> bool:
    """Whether each of its numbers is the sum or the mean of the totals in its line."""
    parts = table.having("total")
    for line in table.lines[:SAMPLE]:
        numbers = [n for part in parts if (n := number_in(line.cells[part.index])) is not None]
        own = number_in(line.cells[column.index])
        if numbers and own is not None and not is_sum_or_mean(own, numbers):
            return False
    return len(parts) > 1


def _role_by_header(column: Column) -> str:
    kind, owner, _ = column.label
    texts = column.sample if column.content == "text" else ()
    if column.content == "date" and kind in ("", "game", *NAME_ROLES):
        return "date"
    if kind == "game" and has_digit(owner):
        return "" if texts else "total"
    if kind in NAME_ROLES:
        if 2 * sum(says(text, "game", "period") and has_digit(text) for text in texts) > len(texts):
            return "game"
        is_about_others = column.index > 1 and owner and not has_digit(owner)  # "Who won"
        return "" if column.content == "number" or is_about_others else kind
    if kind in ("total", "") and texts and all(len(totals_in(text)) > 1 for text in texts):
        return "scores"
    if kind == "total" and texts and not any(map(has_digit, texts)):
        return ""  # a result in words
    if kind in (*SCORE_KEYS, *LABEL_ROLES, "edition", "rules"):
        return kind
    if texts and not kind and all(map(editions_in, texts)):
        return "edition"
    return "game" if any(mentions_qwixx(text) and editions_in(text) for text in texts) else ""


def _free(columns: Sequence[Column], *contents: str) -> list[Column]:
    """Those of which nothing says what they hold."""
    undecided = (one for one in columns if one.content in contents and not (one.role or one.said))
    return [one for one in undecided if one.label.kind not in ("no_score", "other", "sum")]


def _pair_names_with_totals(table: Table) -> None:
    """Each of several totals may have its player's name in the column before it."""
    before = [table.columns[column.index - 1] for column in table.having("total")]
    if len(before) > 1 and all(one.content == "text" and not one.said for one in before):
        for column in before:
            column.role, column.is_guess = "player", column.role != "player"


def _find_names_or_labels(table: Table, near: Sequence[Column], shape: str | None) -> None:
    """In the first column of text whose header says nothing."""
    texts = _free(near, "text")
    if table.having(*NAME_ROLES) or not texts:
        return
    column, has_scores = texts[0], bool(table.having(*SCORE_KEYS))
    is_first = all(one.label.kind == "no_score" for one in near if one.index < column.index)
    are_labels = 2 * sum(map(names_a_game, column.sample)) > len(column.sample)
    # A table often has nothing in its corner, and a pad anything.
    is_guess = not is_first or not table.head or bool(column.header)
    if shape == "column-a-player" or (shape is None and are_labels and not has_scores):
        column.role, column.is_guess = "game" if is_first else "", is_guess
    elif is_first or has_scores or not table.head:
        column.role, column.is_guess = "player", is_guess and not table.is_turned


def _shape(table: Table, free: Sequence[Column]) -> str:
    totals = table.having("total")
    if table.is_turned:
        return "column-a-sheet"
    if table.having("scores") or (len(table.having("player")) > 1 and len(totals) > 1):
        return "line-a-game"
    if table.having(*ROW_KEYS):
        return "line-a-sheet"
    if not table.having(*NAME_ROLES):
        is_nobodys = len(totals) == 1 and totals[0].owner == totals[0].header
        is_one_total = is_nobodys and len(free) < (2 if totals[0].label.kind else 1)
        return "line-a-sheet" if is_one_total else "column-a-player"
    headers = {column.header for column in totals}
    has_games = any(column.is_of_a_game for column in totals)
    has_twins = len(headers) < len(totals)
    has_only_their_sum = all(map(says_sum, headers)) and len(free) > 1
    return "column-a-game" if has_games or has_twins or has_only_their_sum else "line-a-sheet"


def _keep_one_of_each(table: Table, near: Sequence[Column]) -> None:
    """A sheet has one column for each row, one for its penalties and one for its total."""
    for column in _free(near, "number", "marks"):
        meant = key_of(near_key(column.header, 0.8) or "")
        if meant in SCORE_KEYS and not table.having(meant):
            column.role, column.is_guess = meant, True
    for key in SCORE_KEYS:
        rivals = table.having(key)
        if key == "total" and table.having(*ROW_KEYS, "penalties"):
            rivals.reverse()  # the points come before the penalties, and the total after
        for column in sorted(rivals, key=lambda column: not column.said)[1:]:
            column.role = ""
    if not table.having(*SCORE_KEYS) and (free := _free(near, "number")):
        free[-1].role, free[-1].is_guess = "total", True


def _find_all_totals(table: Table, near: Sequence[Column]) -> None:
    """Where each player has a column, or each game."""
    is_by_player = table.shape == "column-a-player"
    for column in table.having(*SCORE_KEYS):
        is_nobodys = says_sum(column.header) or (is_by_player and not column.label.owner)
        if not column.said and (column.role != "total" or is_nobodys):
            column.role = ""
    for column in near if is_by_player else ():
        is_open = column.content in ("number", "") and not column.said
        if column is near[0]:
            if not column.said and _counts_up(column):
                column.role, column.is_guess = "game", bool(column.header) and not column.label.kind
        elif is_open and is_word(column.header, "names") and not _counts_up(column):
            column.role = "total"  # Ronda is also a round, and Max also the highest
    has_its_games = not is_by_player and len(table.having("total")) > 1
    for column in () if has_its_games else _free(near, "number", ""):
        numbers = filter(None, map(number_in, column.sample))
        has_means = sum(number != int(number) for number in numbers) > 1
        is_a_sum = not column.header and sums_up(table, column)
        is_a_known_word = len(column.header) > 1 and column.label.kind not in ("", *COLORS)
        if not (has_means or is_a_sum or is_a_known_word):
            column.role = "total"
            column.is_guess = bool(column.content) and not (is_by_player and column.header)


def _counts_up(column: Column) -> bool:
    numbers = [number for text in column.sample if (number := number_in(text))]
    return bool(numbers) and numbers[0] == 1 and max(numbers) <= len(numbers)
