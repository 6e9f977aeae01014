"""What makes a file less than plain. A check may raise a question, and never answers one.

So a check that is wrong costs a keystroke, and no score.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import date_in, month_number, without_dates
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import edition_in_title, names_a_game
from qwixx_tools.reading.questions import Question, Title, about_counted, about_left_out, asking
from qwixx_tools.reading.settings import Setting
from qwixx_tools.reading.sums import Totals, is_bare, says_sum, totals_of
from qwixx_tools.reading.tables.cells import content_of, has_digit, is_score, number_in
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.proposal import (
    LABEL_ROLES,
    NAME_ROLES,
    SHEET_A_LINE,
    Reading,
    sums_up,
)
from qwixx_tools.reading.tables.table import Column, Table
from qwixx_tools.reading.vocabulary import (
    ROW_KEYS,
    SCORE_KEYS,
    is_word,
    makes_g_unclear,
    says,
    spelling,
    words_in,
)
from qwixx_tools.rules.sheet import same_player

Questions = Iterator[Question]

_LARGEST_TABLE = 8  # players. The largest box has eight boards
_LARGEST_NOTE = 12  # names typed under each other, which say more than a list does
_TINY = 12  # no more than this may be a place, a count or a fee
_HIGHEST_TOTAL = 266  # in the classic game
_MOST_COMPARED = 300  # games


# A table's header and columns


def check_columns(table: Table, reading: Reading, has_shape: bool) -> Questions:
    """Where the user has given the shape, it says what the names and the totals are."""
    if not table.is_turned and (len(table.head) > 1 or not (table.head or has_shape)):
        problem = Problem("two_headers" if table.head else "no_header")
        yield Question(problem, (table.header_setting,), table.tab)
    for column in table.columns:
        if reading.roles[column.index].name:
            yield from _check_used_column(table, reading, column, has_shape)
        elif _may_hold_scores(table, reading, column):
            problem = Problem("unread_column", column=column)
            yield about_left_out(column.item, problem, table.tab)
    if not _fits_its_shape(table, reading):
        shapes = dict.fromkeys([reading.shape, "column-a-player", "column-a-game", "line-a-sheet"])
        yield asking("shape", shapes, Problem("unclear_shape"), table.tab)
    for line in table.titles:
        has_numbers = any(is_score(without_dates(text).strip()) for text in line.cells)
        if has_numbers or _holds_a_score(line.text):
            yield _ignoring(table, line, Problem("unread_line", text=line.text))


def _fits_its_shape(table: Table, reading: Reading) -> bool:
    totals, players = reading.columns("total"), reading.columns("player")
    owners = [reading.roles[index].owner for index in totals]
    are_distinct = len(set(map(spelling, owners))) == len(owners)
    are_games = [has_digit(owner) and names_a_game(owner) for owner in owners]
    if reading.shape == "column-a-player":
        is_labeled = bool(reading.columns("date", "game") or table.columns[0].label.kind)
        return is_labeled and len(totals) > 1 and are_distinct and not any(are_games)
    if reading.shape == "column-a-game":
        return len(players) < 2 and are_distinct and all(are_games)
    if reading.shape == "line-a-game":
        return len({table.columns[index].header for index in players}) == len(totals)
    return len(players) < 2 and bool(reading.columns(*NAME_ROLES, *ROW_KEYS))


def _check_used_column(
    table: Table, reading: Reading, column: Column, has_shape: bool
) -> Questions:
    role = reading.roles[column.index]
    answers = Setting("columns", column.item, role.name), Setting("ignore", column.item)
    # "Red lock" and "Last score" say more than a key does.
    says_more = reading.shape in SHEET_A_LINE and role.name in (*ROW_KEYS, "total") and role.owner
    headers = (one.header for one in table.columns)
    is_unclear_g = spelling(column.header) == "g" and any(map(makes_g_unclear, headers))
    is_guess = role.is_guess and not (has_shape and role.name in ("player", "game", "total"))
    if is_guess or says_more or is_unclear_g:
        yield Question(Problem("guessed_column", column=column, role=role.name), answers, table.tab)
    if (how := table.grid.unseen.get(column.place)) and column.content:
        yield Question(Problem("unseen", place=column.place, how=how), answers, table.tab)


def _may_hold_scores(table: Table, reading: Reading, column: Column) -> bool:
    """Of a column that is left out."""
    said = {reading.roles[one.index].name for one in table.columns if one.said}
    # Whoever has said which column is the player and which the score has no use for the rest.
    is_settled = said.intersection(NAME_ROLES) and said.intersection(SCORE_KEYS)
    if column.label.kind == "no_score" or (is_settled and reading.shape in SHEET_A_LINE):
        return False
    is_called_a_sum = column.content == "number" and (says_sum(column.header) or not column.header)
    if is_called_a_sum and sums_up(table, column, reading.columns("total")):
        return False
    has_marks = column.content and (column.label.kind in SCORE_KEYS or says(column.header, "lock"))
    has_digits = any(map(has_digit, table.cells_of(column)))
    return bool(has_digits or has_marks or _holds_a_score(column.header))


def check_splitting(
    table: Table, reading: Reading, games: Sequence[Draft], line_of: Mapping[Draft, Line]
) -> Questions:
    """A column that is left out, or the times beside the dates, would make two games of one."""
    for column in table.columns:
        role = reading.roles[column.index].name
        for game in games[:_MOST_COMPARED] if role in ("", "date") else ():
            times = Counter(line_of[sheet].cells[column.index] for sheet in game.sheets)
            if len(times) > 1 and min(times.values()) > 1 and "" not in times:
                problem = Problem("would_split", column=column)
                proposed = Setting("columns" if role else "ignore", column.item, role)
                splitting = Setting("columns", column.item, "game" if role else "table")
                yield Question(problem, (proposed, splitting), table.tab)
                break


# A table's lines


def check_lines(
    table: Table, reading: Reading, lines: Sequence[Line], line_of: Mapping[Draft, Line]
) -> Questions:
    scored = {line.number for line in line_of.values()}
    totals, labels = reading.columns("total"), reading.columns(*LABEL_ROLES)
    unused = [one for one in table.columns if not (reading.roles[one.index].name or one.said)]
    remarks = [one.index for one in unused if one.content == "text" and one.label.kind != "other"]
    for line in lines:
        for text in filter(None, (line.cells[index] for index in remarks)):
            if says(text, "called_off") or _holds_a_score(text):
                yield _keeping(table, line, Problem("telling_remark", text=text))
        for text in (line.cells[index] for index in totals):
            if content_of(text) == "text" and not (has_digit(text) or is_word(text, "absent")):
                yield _keeping(table, line, Problem("word_for_score", text=text))
            elif text.startswith("(") and is_score(text):
                yield _keeping(table, line, Problem("bracketed_total", text=text))
        if line.number in scored:
            if how := table.grid.unseen.get(table.place(line)):
                yield _keeping(table, line, Problem("unseen", place=table.place(line), how=how))
            continue
        words = [
            text
            for n, text in enumerate(line.cells)
            if text and not (n in labels and names_a_game(text))
        ]
        if any(_holds_a_score(text) and (len(words) == 1 or not is_score(text)) for text in words):
            yield _ignoring(table, line, Problem("unread_line", text=line.text))
        elif len(words) == 1 and says(words[0], "called_off"):
            yield _ignoring(table, line, Problem("called_off", text=line.text))


def check_labels(
    table: Table, reading: Reading, games: Sequence[Draft], line_of: Mapping[Draft, Line]
) -> Questions:
    """A label stands on each line of its game, or on the first alone."""
    players = {sheet.player for game in games for sheet in game.sheets}
    are_all_alone = len(players) > 1 and all(len(game.sheets) == 1 for game in games)
    for index in reading.columns(*LABEL_ROLES):
        column, role = table.columns[index], reading.roles[index].name
        if are_all_alone:
            answers = Setting("columns", column.item, role), Setting("ignore", column.item)
            yield Question(Problem("all_alone", column=column), answers, table.tab)
        problem = Problem("no_label", header=column.header)
        for game in games:
            lines = [line_of[sheet] for sheet in game.sheets if sheet.player]
            blank = [line for line in lines if not line.cells[index]]
            is_one_game = len({sheet.player for sheet in game.sheets}) == len(game.sheets)
            has_none = len(games) > 1 and not (game.values["game"] or game.values.get("date"))
            if blank and (has_none or (is_one_game and len(lines) - len(blank) > 1)):
                yield _keeping(table, blank[0], problem)


def _holds_a_score(text: str) -> bool:
    numbers = re.findall(r"(?<![\w.])[0-9]{2,3}(?![\w@])", without_dates(text))
    is_a_label = names_a_game(text) and words_in(text)
    return any(int(number) > _TINY for number in numbers) and not is_a_label


def _keeping(table: Table, line: Line, problem: Problem) -> Question:
    return about_counted(table.place(line), problem.at(None, table.line_number(line)), table.tab)


def _ignoring(table: Table, line: Line, problem: Problem) -> Question:
    placed = problem.at(None, table.line_number(line))
    return asking("ignore", [table.place(line)], placed, table.tab)


# Titles


def check_titles(titles: Sequence[Title], states_edition: bool) -> Questions:
    for place, text, tab in titles:
        if not states_edition and (edition := edition_in_title(text)):
            problem = Problem("edition_in_title", title=text, edition=edition)
            yield asking("keep", [place], problem, tab)
        elif says_sum(text):
            yield asking("keep", [place], Problem("not_a_game", label=text), tab)


# The games that result, from a table or from names with their numbers


def check_games(games: Sequence[Draft]) -> Questions:
    by_player: dict[str, list[Draft]] = {}
    for game in games:
        for sheet in game.sheets:
            by_player.setdefault(same_player(sheet.player), []).append(sheet)
    has_company = any(len(game.sheets) > 1 for game in games)
    for game in games:
        yield from _check_size(game, has_company)
        yield from _check_sheets(game, has_names=any(by_player))
    totals = [totals_of(game) for game in games[:_MOST_COMPARED]]
    for name, (first, *others) in by_player.items():
        played = [game for game in totals if name in game]
        if name and first.place and (code := _doubt_about(first, others, played)):
            problem = Problem(code, name=first.player).at(None, first.line)
            yield about_counted(f"player {first.player}", problem, first.tab)


def _check_size(game: Draft, has_company: bool) -> Questions:
    first, size = game.sheets[0], len(game.sheets)
    largest = _LARGEST_NOTE if first.is_unkeyed else _LARGEST_TABLE
    if size > largest and not says(game.values.get("game", ""), "table"):
        problem = Problem("large_game", players=size).at(None, game.line)
        yield asking("keep", ["large games"], problem, game.tab)
    # Where each player has a column, the others just sat out.
    if size == 1 and has_company and not first.place.startswith("column"):
        yield about_counted(game.place, Problem("lone_sheet").at(None, first.line), game.tab)


def _check_sheets(game: Draft, has_names: bool) -> Questions:
    gaps = [True, *(sheet.after_gap for sheet in game.sheets[1:]), True]
    capitalized = sum(sheet.player[:1].isupper() for sheet in game.sheets)
    for at, sheet in enumerate(game.sheets):
        item, code = sheet.place, ""
        is_like_a_day = month_number(spelling(sheet.player)) and sheet.number in range(1, 32)
        if not sheet.player and (is_bare(sheet) or has_names):
            code = "no_name"
        elif (sheet.number or 0) > _HIGHEST_TOTAL:
            item, code = f"line {sheet.line}", "huge_total"
        elif sheet.is_unkeyed and gaps[at] and gaps[at + 1] and not all(gaps):
            code = "stands_apart"
        elif sheet.is_unkeyed and is_like_a_day and gaps[at] and len(game.sheets) > 2:
            code = "" if game.has_heading else "day_or_total"
        elif sheet.is_unkeyed and sheet.player.islower() and capitalized > len(game.sheets) / 2:
            item, code = f"player {sheet.player}", "not_a_name"
        if code and sheet.place:
            problem = Problem(code, name=sheet.player, total=sheet.number).at(None, sheet.line)
            yield about_counted(item, problem, game.tab)


def _doubt_about(first: Draft, others: Sequence[Draft], played: Sequence[Totals]) -> str | None:
    """Why the player of these sheets may be something else."""
    name = first.player
    numbers = [sheet.number for sheet in (first, *others) if sheet.number is not None]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if not _is_like_a_name(name, first.is_unkeyed):
        return "not_a_name"
    # Beside a name, one poor score among better ones is just that.
    is_one_poor_score = len(played) == 1 and max(played[0].values()) > _TINY
    may_count_games = first.is_unkeyed and first.number in range(1, 6)  # "Rematch 2"
    if may_count_games or first.place.startswith("column"):
        is_one_poor_score = False
    are_tiny = bool(numbers) and all(0 <= number <= _TINY for number in numbers)
    if are_tiny and (is_bare(first) or first.is_unkeyed) and not is_one_poor_score:
        return "tiny_totals"
    if len(numbers) > 2 and min(steps) > 0 and numbers[-1] > 150:
        return "running_totals"
    if (len(numbers) > 2 and steps in ({0}, {1})) or _follows_from_others(name, played):
        return "follows_from_others"
    return None


def _is_like_a_name(name: str, is_typed: bool) -> bool:
    first, *rest = name.split()
    is_prose = first.istitle() and any(w.islower() and not is_word(w, "particle") for w in rest)
    is_a_label = date_in(name) or (has_digit(name) and says(name, "game", "period"))
    is_a_figure = number_in(name) is not None or re.search(r"[€$£%]|[0-9]{3}", name)
    return not ((is_prose and is_typed) or is_a_label or is_a_figure)


def _follows_from_others(name: str, played: Sequence[Totals]) -> bool:
    """In every game, it is worked out from the others in one and the same way."""
    # In one game, a player's total is often the sum of two others by chance.
    if len(played) < (1 if is_word(name, "names") else 2):
        return False
    player, fitting = same_player(name), []
    for game in played:
        others = {other: total for other, total in game.items() if other != player}
        if not 1 < len(others) <= 2 * _LARGEST_TABLE:
            return False
        ranked = sorted(others.values())
        figures: dict[object, float] = {
            "sum": sum(ranked),
            "highest": ranked[-1],
            "lowest": ranked[0],
        }
        if len(played) > 1:
            figures |= {"mean": sum(ranked) / len(ranked), "range": ranked[-1] - ranked[0]}
            figures |= {"lead": ranked[-1] - ranked[-2]}
            figures |= {(a, b): abs(others[a] - others[b]) for a, b in combinations(others, 2)}
        fitting.append({way for way, n in figures.items() if abs(n - abs(game[player])) <= 0.5})
        if not fitting[0] & fitting[-1]:
            return False
    return bool(set.intersection(*fitting))
