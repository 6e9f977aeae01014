"""Adding up a sheet as it is marked, without repeats, stray numbers and unearned locks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.board import Board, Bonus
from qwixx_tools.rules.boxes import Row
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.row import lendable, reach, tally
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import NO_MARKS, Marks, Sheet
from qwixx_tools.rules.triangular import points_for


@dataclass(frozen=True, slots=True)
class RowScore:
    """The working for one row. What the transcript leaves unknown is None."""

    marked: tuple[int, ...] | None  # as transcribed
    locked: bool | None
    crosses: int | None  # the row's own, the lock included
    points: int | None
    bonus_crosses: int = 0
    counted: int | None = None  # what is looked up in the table, after the edition's cap
    void: tuple[int, ...] = ()  # those of `marked` that do not count
    void_lock: bool = False  # its lock is crossed, and does not count

    @property
    def standing(self) -> tuple[int, ...]:
        """Those of `marked` that count."""
        return tuple((Counter(self.marked) - Counter(self.void)).elements())


_UNKNOWN = RowScore(None, None, None, None)


@dataclass(frozen=True, slots=True)
class Score:
    rows: Mapping[str, RowScore]
    bonuses: tuple[Bonus, ...]
    penalty_points: int | None
    total: int


def read_board(sheet: Sheet, rules: Rules) -> Board:
    edition, rows = sheet.edition, sheet.rows or {}
    tallies = {}
    for name, row in edition.rows.items():
        if name in rows or row.has_lock or row.counts_for:
            marks = rows.get(name, NO_MARKS)
            lent = _hidden_crosses(edition, name, rows) if edition.side_rows else 0
            tallies[name] = tally(edition, rules, name, marks, lent)
    return Board(edition.rows, rules, tallies)


def _hidden_crosses(edition: Edition, name: str, rows: Mapping[str, Marks]) -> int:
    """How many of a row's crosses may really lie in side rows.

    Points always include them. A count does unless the side row is listed on its own.
    """
    detail = rows.get(name, NO_MARKS).detail
    if detail == "boxes":
        return 0
    sides = (side for side in edition.side_rows if detail == "points" or side.name not in rows)
    return lendable(sides, name)


def add_up(sheet: Sheet, board: Board) -> Score:
    edition = sheet.edition
    # There are only so many penalty boxes.
    penalty_points = -edition.penalty_points * min(sheet.penalties or 0, edition.penalties)
    if sheet.rows is None:
        known = None if sheet.penalties is None or edition.needs_boxes else penalty_points
        return Score(dict.fromkeys(edition.rows, _UNKNOWN), (), known, sheet.written_total or 0)

    rows = {}
    for name, row in edition.rows.items():
        marks = sheet.rows.get(name, NO_MARKS)
        rows[name] = _score_row(edition, board, row, marks) if name in board.tallies else _UNKNOWN
    points = {row.name: rows[row.name].points or 0 for row in edition.color_rows}
    bonuses = _bonuses(sheet, board, points) if edition.specials else ()
    if any(bonus.waives_penalties for bonus in bonuses):
        penalty_points = 0
    total = sum(points.values()) + sum(bonus.points for bonus in bonuses) + penalty_points
    return Score(rows, bonuses, penalty_points, total)


def _score_row(edition: Edition, board: Board, row: Row, marks: Marks) -> RowScore:
    own = board.tallies[row.name]
    if not row.has_lock:
        return RowScore(_marked(marks), False, own.crosses, 0)
    lent = sum(
        board.tallies[side.name].crosses
        for side in edition.side_rows
        if row.name in side.counts_for and marks.points is None
    )
    return _look_up(marks, own.locked, own.crosses, lent, edition.most_counted)


@lru_cache(maxsize=1 << 15)
def _look_up(marks: Marks, locked: bool | None, crosses: int, lent: int, cap: int) -> RowScore:
    counted = min(crosses + lent, cap)
    points = points_for(counted) if marks.points is None else min(marks.points, points_for(cap))
    return RowScore(_marked(marks), locked, crosses, points, lent, counted)


def _marked(marks: Marks) -> tuple[int, ...] | None:
    return marks.numbers if marks.detail == "boxes" else None


def _bonuses(sheet: Sheet, board: Board, points: Mapping[str, int]) -> tuple[Bonus, ...]:
    tallies = [board.tallies[name] for name in points]
    if sheet.edition.needs_boxes and any(row.boxes is None for row in tallies):
        problem = Problem("needs_boxes", edition=sheet.edition.name)
        raise InputError(problem, sheet.source.file, sheet.source.line)
    specials = sheet.edition.specials
    return tuple(bonus for special in specials for bonus in special.bonuses(board, points))


@lru_cache(maxsize=64)
def possible_totals(edition: Edition, rules: Rules) -> frozenset[int]:
    """Every total that cannot be ruled out without seeing the rows."""
    several = any(special.closes_several_rows for special in edition.specials)
    most_locks = len(edition.color_rows) if several else rules.locks_to_end
    sums = {(0, 0)}  # the points and the locks of the rows so far
    for row in edition.color_rows:
        can = reach(edition, rules, row, lendable(edition.side_rows, row.name))
        options = {
            (points_for(min(crosses, edition.most_counted)), lock)
            for lock, counts in ((0, can.open), (1, can.locked))
            for crosses in counts
        }
        sums = {
            (points + row_points, locks + lock)
            for points, locks in sums
            for row_points, lock in options
            if locks + lock <= most_locks
        }
    totals = {
        points - edition.penalty_points * penalties
        for points, locks in sums
        for penalties in range(edition.penalties + 1)
        # A game ends by locks or by penalties, never by both.
        if locks < rules.locks_to_end or penalties < edition.penalties
    }
    best_row = points_for(edition.most_counted)
    if bonus := sum(special.most_bonus(best_row) for special in edition.specials):
        return frozenset(range(min(totals), max(totals) + bonus + 1))
    return frozenset(totals)
