"""What makes a table less than plain: in its header, its columns and its lines.

A check may raise a question, and never answers one.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product

from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import without_dates
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import edition_in_title, editions_in, names_a_game, says_sum
from qwixx_tools.reading.options import SHEET_A_LINE, Setting
from qwixx_tools.reading.tables.cells import TINY, content_of, has_digit, is_score
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.proposal import sums_up
from qwixx_tools.reading.tables.table import LABEL_ROLES, NAME_ROLES, SAMPLE, Column, Table
from qwixx_tools.reading.vocabulary import (
    ROW_KEYS,
    SCORE_KEYS,
    is_word,
    makes_g_unclear,
    says,
    spelling,
    words_in,
)


def check_header(table: Table) -> None:
    has_shape = table.account.settings.gives_shape(table.tab)
    if not table.is_turned and (len(table.head) > 1 or not (table.head or has_shape)):
        table.ask(Problem("two_headers" if table.head else "no_header"), table.header_setting)
    for column in table.columns:
        if column.role and _is_a_guess(table, column, has_shape):
            _ask_of_role(table, column, "guessed_column", role=column.role)
        elif column.role and column.content and (how := table.grid.unseen.get(column.place)):
            _ask_of_role(table, column, "unseen", place=column.place, how=how)
        elif not column.role and _may_hold_scores(table, column):
            problem = Problem("unread_column", column=column)
            table.account.ask_to_ignore(column.item, problem, table.tab)
    if not _fits_its_shape(table):
        shapes = dict.fromkeys([table.shape, "column-a-player", "column-a-game", "line-a-sheet"])
        table.ask(Problem("unclear_shape"), *(Setting("shape", shape) for shape in shapes))
    for line in table.titles:
        has_numbers = any(is_score(without_dates(text).strip()) for text in line.cells)
        if has_numbers or _holds_a_score(line.text):
            _ask_of_remark(table, line, "unread_line")


def _fits_its_shape(table: Table) -> bool:
    players, owners = table.having("player"), [one.owner for one in table.having("total")]
    are_distinct = len(set(map(spelling, owners))) == len(owners)
    are_games = [column.is_of_a_game for column in table.having("total")]
    if table.shape == "column-a-player":
        is_labeled = bool(table.having("date", "game") or table.columns[0].label.kind)
        return is_labeled and len(owners) > 1 and are_distinct and not any(are_games)
    if table.shape == "column-a-game":
        return len(players) < 2 and are_distinct and all(are_games)
    if table.shape == "line-a-game":
        return len({column.header for column in players}) == len(owners)
    return len(players) < 2 and bool(table.having(*NAME_ROLES, *ROW_KEYS))


def _is_a_guess(table: Table, column: Column, has_shape: bool) -> bool:
    """Where the user has given the shape, it says what the names and the totals are."""
    if column.is_guess:
        return not (has_shape and column.role in ("player", "game", "total"))
    if spelling(column.header) == "g":
        return any(makes_g_unclear(one.header) for one in table.columns)
    # "Red lock" and "Last score" say more than a key does.
    is_a_score = table.shape in SHEET_A_LINE and column.role in (*ROW_KEYS, "total")
    return is_a_score and bool(column.label.owner)


def _may_hold_scores(table: Table, column: Column) -> bool:
    """Of a column that is left out."""
    said = {one.role for one in table.columns if one.said}
    # Whoever has said which column is the player and which the score has no use for the rest.
    is_settled = said.intersection(NAME_ROLES) and said.intersection(SCORE_KEYS)
    if column.label.kind == "no_score" or (is_settled and table.shape in SHEET_A_LINE):
        return False
    is_called_a_sum = column.content == "number" and (says_sum(column.header) or not column.header)
    if is_called_a_sum and sums_up(table, column):
        return False
    has_marks = column.content and (column.label.kind in SCORE_KEYS or says(column.header, "lock"))
    has_digits = any(map(has_digit, table.cells_of(column)))
    return bool(has_digits or has_marks or _holds_a_score(column.header))


def check_lines(table: Table, lines: Sequence[Line], line_of: Mapping[Draft, Line]) -> None:
    scored = {line.number for line in line_of.values()}
    totals, labels = table.having("total"), [one.index for one in table.having(*LABEL_ROLES)]
    remarks = [one for one in _unread_text_columns(table) if one.label.kind != "other"]
    for line in lines:
        for text in (line.cells[column.index] for column in remarks):
            if text and (says(text, "called_off") or _holds_a_score(text)):
                _ask_of_line(table, line, "telling_remark", text=text)
        for text in (line.cells[column.index] for column in totals):
            if content_of(text) == "text" and not (has_digit(text) or is_word(text, "absent")):
                _ask_of_line(table, line, "word_for_score", text=text)
            elif text.startswith("(") and is_score(text):
                _ask_of_line(table, line, "bracketed_total", text=text)
        if line.number in scored:
            if how := table.grid.unseen.get(table.place(line)):
                _ask_of_line(table, line, "unseen", place=table.place(line), how=how)
            continue
        filled = ((n, text) for n, text in enumerate(line.cells) if text)
        words = [text for n, text in filled if not (n in labels and names_a_game(text))]
        if any(_holds_a_score(text) and (len(words) == 1 or not is_score(text)) for text in words):
            _ask_of_remark(table, line, "unread_line")
        elif len(words) == 1 and says(words[0], "called_off"):
            _ask_of_remark(table, line, "called_off")


def check_merged(table: Table, lines: Sequence[Line]) -> None:
    """A merged cell shows across several players, but only the first one holds its value."""
    for line, column in product(lines if table.grid.merged else (), table.having(*SCORE_KEYS)):
        if has_digit(text := line.cells[column.index]) and table.is_merged(line, column.index):
            _ask_of_line(table, line, "merged_score", text=text)


def check_editions(table: Table, lines: Sequence[Line], line_of: Mapping[Draft, Line]) -> None:
    """Where nothing states the edition, a remark may be all that names it."""
    if table.having("edition") or table.account.options.edition:
        return
    scored = {line.number for line in line_of.values()}
    remarks = _unread_text_columns(table)
    for line in lines:
        if line.number not in scored:
            if _names_an_edition(line.text):
                _ask_of_remark(table, line, "edition_in_remark")
            continue
        for text in filter(_names_an_edition, (line.cells[one.index] for one in remarks)):
            _ask_of_line(table, line, "edition_in_remark", text=text)


def check_labels(table: Table, games: Sequence[Draft], line_of: Mapping[Draft, Line]) -> None:
    """A label stands on each line of its game, or on the first alone."""
    players = {sheet.player for game in games for sheet in game.sheets}
    for column in table.having(*LABEL_ROLES):
        if len(players) > 1 and all(len(game.sheets) == 1 for game in games):
            _ask_of_role(table, column, "all_alone")
        for game in games:
            lines = [line_of[sheet] for sheet in game.sheets if sheet.player]
            blank = [line for line in lines if not line.cells[column.index]]
            is_one_game = len({sheet.player for sheet in game.sheets}) == len(game.sheets)
            has_none = len(games) > 1 and not (game.text("game") or game.text("date"))
            if blank and (has_none or (is_one_game and len(lines) - len(blank) > 1)):
                _ask_of_line(table, blank[0], "no_label", header=column.header)


def check_splitting(table: Table, games: Sequence[Draft], line_of: Mapping[Draft, Line]) -> None:
    """A column that is left out, or the times beside the dates, would make two games of one."""
    for column, game in product(table.having("", "date"), games[:SAMPLE]):
        times = Counter(line_of[sheet].cells[column.index] for sheet in game.sheets)
        if len(times) > 1 and min(times.values()) > 1 and "" not in times:
            proposed = Setting("columns" if column.role else "ignore", column.item, column.role)
            splitting = Setting("columns", column.item, "game" if column.role else "table")
            table.ask(Problem("would_split", column=column), proposed, splitting)


def _unread_text_columns(table: Table) -> list[Column]:
    """Without those that the user has left out."""
    return [one for one in table.having("") if one.content == "text" and not one.said]


def _holds_a_score(text: str) -> bool:
    numbers = re.findall(r"(?<![\w.])[0-9]{2,3}(?![\w@])", without_dates(text))
    is_a_label = names_a_game(text) and words_in(text)
    return any(int(number) > TINY for number in numbers) and not is_a_label


def _names_an_edition(text: str) -> bool:
    return editions_in(text) not in ((), (DEFAULT_EDITION,)) or bool(edition_in_title(text))


def _ask_of_role(table: Table, column: Column, code: str, **values: object) -> None:
    answers = Setting("columns", column.item, column.role), Setting("ignore", column.item)
    table.ask(Problem(code, column=column, **values), *answers)


def _ask_of_line(table: Table, line: Line, code: str, **values: object) -> None:
    table.account.ask_to_keep(table.place(line), table.problem(line, code, **values), table.tab)


def _ask_of_remark(table: Table, line: Line, code: str) -> None:
    """Of a line that gives no sheet, and so cannot be kept."""
    table.ask(table.problem(line, code, text=line.text), Setting("ignore", table.place(line)))
