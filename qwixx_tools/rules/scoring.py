"""Adding up a sheet as it is marked, without repeats, stray numbers and unearned locks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import COLORS, Rules, points_for
from qwixx_tools.rules.board import Board, Bonus
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.row import lendable, reach, tally
from qwixx_tools.rules.sheet import Marks, Sheet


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
            marks, hidden = sheet.marks(name), 0
            # Points include the crosses of side rows. A count does, unless those are listed.
            if marks.points is not None:
                hidden = lendable(edition.side_rows, name)
            elif marks.crosses is not None:
                hidden = lendable((s for s in edition.side_rows if s.name not in rows), name)
            tallies[name] = tally(edition, rules, name, marks, hidden)
    return Board(edition.rows, rules, tallies)


def add_up(sheet: Sheet, board: Board) -> Score:
    edition = sheet.edition
    # There are only so many penalty boxes.
    penalty_points = -edition.penalty_points * min(sheet.penalties or 0, edition.penalties)
    rows = dict.fromkeys(edition.rows, _UNKNOWN)
    if sheet.rows is None:
        known = None if sheet.penalties is None or edition.needs_boxes else penalty_points
        return Score(rows, (), known, sheet.written_total or 0)
    if edition.needs_boxes and any(board.tallies[color].boxes is None for color in COLORS):
        problem = Problem("needs_boxes", edition=edition.name)
        raise InputError(problem, sheet.source.file, sheet.source.line)

    for name, own in board.tallies.items():
        lent = board.crosses_for(name, edition.side_rows) if edition.side_rows else 0
        cap = edition.most_counted if name in COLORS else None
        rows[name] = _score_row(sheet.marks(name), own.locked, own.crosses, lent, cap)
    points = {color: rows[color].points or 0 for color in COLORS}
    bonuses = bonuses_of(edition, board, points)
    if any(bonus.waives_penalties for bonus in bonuses):
        penalty_points = 0
    total = sum(points.values()) + sum(bonus.points for bonus in bonuses) + penalty_points
    return Score(rows, bonuses, penalty_points, total)


def bonuses_of(edition: Edition, board: Board, points: Mapping[str, int]) -> tuple[Bonus, ...]:
    return tuple(bonus for special in edition.specials for bonus in special.bonuses(board, points))


@lru_cache(maxsize=1 << 15)
def _score_row(
    marks: Marks, locked: bool | None, crosses: int, lent: int, cap: int | None
) -> RowScore:
    marked = marks.numbers if marks.detail == "boxes" else None
    if cap is None:  # a side row, which is not looked up in the table
        return RowScore(marked, False, crosses, 0)
    if marks.points is not None:
        return RowScore(marked, locked, crosses, min(marks.points, points_for(cap)), 0, crosses)
    counted = min(crosses + lent, cap)
    return RowScore(marked, locked, crosses, points_for(counted), lent, counted)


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
