"""What makes a file less than plain. A check may raise a question, and never answers one.

So a check that is wrong costs a keystroke, and no score.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import date_in, month_number, without_dates
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.labels import edition_in_title, names_a_game
from qwixx_tools.reading.questions import Question, Title, about_counted, about_left_out, asking
from qwixx_tools.reading.settings import Setting
from qwixx_tools.reading.sums import Totals, is_bare, says_sum, totals_of
from qwixx_tools.reading.tables.cells import content_of, has_digit, is_score, number_in
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.proposal import SHEET_A_LINE, sums_up
from qwixx_tools.reading.tables.table import LABEL_ROLES, NAME_ROLES, Column, Table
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


def check_columns(table: Table) -> None:
    has_shape = table.account.settings.gives_shape(table.tab)
    if not table.is_turned and (len(table.head) > 1 or not (table.head or has_shape)):
        table.ask(Problem("two_headers" if table.head else "no_header"), table.header_setting)
    for column in table.columns:
        if column.role and _is_a_guess(table, column, has_shape):
            _ask_of_role(table, column, Problem("guessed_column", column=column, role=column.role))
        elif column.role and column.content and (how := table.grid.unseen.get(column.place)):
            _ask_of_role(table, column, Problem("unseen", place=column.place, how=how))
        elif not column.role and _may_hold_scores(table, column):
            problem = Problem("unread_column", column=column)
            table.account.ask([about_left_out(column.item, problem, table.tab)])
    if not _fits_its_shape(table):
        shapes = dict.fromkeys([table.shape, "column-a-player", "column-a-game", "line-a-sheet"])
        table.ask(Problem("unclear_shape"), *(Setting("shape", shape) for shape in shapes))
    for line in table.titles:
        has_numbers = any(is_score(without_dates(text).strip()) for text in line.cells)
        if has_numbers or _holds_a_score(line.text):
            _ask_of_line(table, line, Problem("unread_line", text=line.text), "ignore")


def _fits_its_shape(table: Table) -> bool:
    players, owners = table.having("player"), [one.owner for one in table.having("total")]
    are_distinct = len(set(map(spelling, owners))) == len(owners)
    are_games = [has_digit(owner) and names_a_game(owner) for owner in owners]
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


def _ask_of_role(table: Table, column: Column, problem: Problem) -> None:
    table.ask(problem, Setting("columns", column.item, column.role), Setting("ignore", column.item))


# A table's lines


def check_lines(table: Table, lines: Sequence[Line], line_of: Mapping[Draft, Line]) -> None:
    scored = {line.number for line in line_of.values()}
    totals, labels = table.having("total"), [one.index for one in table.having(*LABEL_ROLES)]
    unused = [one for one in table.having("") if not one.said and one.label.kind != "other"]
    remarks = [one for one in unused if one.content == "text"]
    for line in lines:
        for text in (line.cells[column.index] for column in remarks):
            if text and (says(text, "called_off") or _holds_a_score(text)):
                _ask_of_line(table, line, Problem("telling_remark", text=text))
        for text in (line.cells[column.index] for column in totals):
            if content_of(text) == "text" and not (has_digit(text) or is_word(text, "absent")):
                _ask_of_line(table, line, Problem("word_for_score", text=text))
            elif text.startswith("(") and is_score(text):
                _ask_of_line(table, line, Problem("bracketed_total", text=text))
        if line.number in scored:
            if how := table.grid.unseen.get(table.place(line)):
                _ask_of_line(table, line, Problem("unseen", place=table.place(line), how=how))
            continue
        filled = ((n, text) for n, text in enumerate(line.cells) if text)
        words = [text for n, text in filled if not (n in labels and names_a_game(text))]
        if any(_holds_a_score(text) and (len(words) == 1 or not is_score(text)) for text in words):
            _ask_of_line(table, line, Problem("unread_line", text=line.text), "ignore")
        elif len(words) == 1 and says(words[0], "called_off"):
            _ask_of_line(table, line, Problem("called_off", text=line.text), "ignore")


def check_labels(table: Table, games: Sequence[Draft], line_of: Mapping[Draft, Line]) -> None:
    """A label stands on each line of its game, or on the first alone."""
    players = {sheet.player for game in games for sheet in game.sheets}
    for column in table.having(*LABEL_ROLES):
        if len(players) > 1 and all(len(game.sheets) == 1 for game in games):
            _ask_of_role(table, column, Problem("all_alone", column=column))
        for game in games:
            lines = [line_of[sheet] for sheet in game.sheets if sheet.player]
            blank = [line for line in lines if not line.cells[column.index]]
            is_one_game = len({sheet.player for sheet in game.sheets}) == len(game.sheets)
            has_none = len(games) > 1 and not (game.values["game"] or game.values.get("date"))
            if blank and (has_none or (is_one_game and len(lines) - len(blank) > 1)):
                _ask_of_line(table, blank[0], Problem("no_label", header=column.header))


def check_splitting(table: Table, games: Sequence[Draft], line_of: Mapping[Draft, Line]) -> None:
    """A column that is left out, or the times beside the dates, would make two games of one."""
    for column, game in product(table.having("", "date"), games[:_MOST_COMPARED]):
        times = Counter(line_of[sheet].cells[column.index] for sheet in game.sheets)
        if len(times) > 1 and min(times.values()) > 1 and "" not in times:
            proposed = Setting("columns" if column.role else "ignore", column.item, column.role)
            splitting = Setting("columns", column.item, "game" if column.role else "table")
            table.ask(Problem("would_split", column=column), proposed, splitting)


def _holds_a_score(text: str) -> bool:
    numbers = re.findall(r"(?<![\w.])[0-9]{2,3}(?![\w@])", without_dates(text))
    is_a_label = names_a_game(text) and words_in(text)
    return any(int(number) > _TINY for number in numbers) and not is_a_label


def _ask_of_line(table: Table, line: Line, problem: Problem, only_answer: str = "") -> None:
    options = [only_answer] if only_answer else ["keep", "ignore"]
    answers = (Setting(option, table.place(line)) for option in options)
    table.ask(problem.at(None, table.line_number(line)), *answers)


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
    ways = _ways_to_work_out(same_player(name), played[0])
    if len(played) == 1:
        ways &= {"sum", "highest", "lowest"}
    for game in played[1:]:
        ways = ways and ways & _ways_to_work_out(same_player(name), game)
    return bool(ways)


def _ways_to_work_out(player: str, game: Totals) -> set[object]:
    others = {other: total for other, total in game.items() if other != player}
    if not 1 < len(others) <= 2 * _LARGEST_TABLE:
        return set()
    *_, second, highest = ranked = sorted(others.values())
    figures: dict[object, float] = {"sum": sum(ranked), "mean": sum(ranked) / len(ranked)}
    figures |= {"highest": highest, "lowest": ranked[0]}
    figures |= {"range": highest - ranked[0], "lead": highest - second}
    figures |= {(a, b): abs(others[a] - others[b]) for a, b in combinations(others, 2)}
    return {way for way, figure in figures.items() if abs(figure - abs(game[player])) <= 0.5}
