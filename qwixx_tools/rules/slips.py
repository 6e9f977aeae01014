"""What a player added up, checked: which of the slips that people make gives a wrong total."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from qwixx_tools.rules.basics import COLORS, Box, points_for
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.scoring import Score, bonuses_of, read_board
from qwixx_tools.rules.sheet import Sheet


class Slip(NamedTuple):
    code: str
    row: str | None = None  # where it was made, if that is known


class _SumLine(NamedTuple):
    """The figures that a player would write at the foot of the sheet."""

    rows: tuple[int, ...]
    bonus: int
    penalties: int

    def is_on(self, sheet: Sheet) -> bool:
        """Whether it gives the written total, and any points written beside the rows."""
        if sum(self.rows) + self.bonus + self.penalties != sheet.written_total:
            return False
        rows = zip(map(sheet.marks, COLORS), self.rows, strict=True)
        return all({marks.written_points, marks.points} <= {None, points} for marks, points in rows)


def check_sums(sheet: Sheet, board: Board, score: Score, as_marked: Score) -> Iterator[Finding]:
    """What the player wrote, against the `board` and the `score` of the crosses that stand."""
    values: dict[str, object]
    for color in COLORS:
        written, row = sheet.marks(color).written_points, score.rows[color]
        if written is not None and written != row.points:
            values = {"written": written, "points": row.points, "crosses": row.counted}
            yield Finding("wrong-row-points", "warning", color, values=values, key=color)
    if sheet.written_total in (None, score.total):
        return
    values = {"written": sheet.written_total, "total": score.total}
    if not any(row.crosses for row in as_marked.rows.values()):
        yield Finding("wrong-total", "warning", None, "no-rows", values, "total")
    elif slip := _Slips(sheet, board, score, as_marked).only_one_that_fits():
        values |= {"slip_row": slip.row, "each": sheet.edition.penalty_points}
        yield Finding("wrong-total", "warning", None, "slip", values, "total", slip=slip.code)
    else:
        yield Finding("wrong-total", "warning", None, "default", values, "total")


class _Slips:
    """Each slip that this sheet allows, with the figures that it leads to."""

    def __init__(self, sheet: Sheet, board: Board, score: Score, as_marked: Score) -> None:
        self.sheet, self.board, self.score, self.as_marked = sheet, board, score, as_marked
        self.points = {color: score.rows[color].points or 0 for color in COLORS}
        self.correct = self._with_points({})

    def only_one_that_fits(self) -> Slip | None:
        fitting: dict[_SumLine, Slip] = {}
        # An uncounted lock is also a row that is one place off, so the exact slip comes first.
        for kind in (self._void_crosses, self._locks, self._bonuses, self._penalties, self._table):
            for slip, line in kind():
                if line.is_on(self.sheet):
                    fitting.setdefault(line, slip)
        slips = set(fitting.values())
        codes = {slip.code for slip in slips}
        if len(codes) != 1:
            return None
        return slips.pop() if len(slips) == 1 else Slip(codes.pop())

    def _with_points(self, changed: Mapping[str, int], board: Board | None = None) -> _SumLine:
        points = {**self.points, **changed}
        bonuses = bonuses_of(self.sheet.edition, board or self.board, points)
        bonus = sum(bonus.points for bonus in bonuses)
        return _SumLine(tuple(points.values()), bonus, self.score.penalty_points or 0)

    def _looked_up(self, score: Score, color: str, more: int) -> int:
        """A row's points, had it `more` crosses."""
        row = score.rows[color]
        crosses = (row.crosses or 0) + row.bonus_crosses + more
        return points_for(min(max(crosses, 0), self.sheet.edition.most_counted))

    def _void_crosses(self) -> Iterator[tuple[Slip, _SumLine]]:
        if self.sheet.detail == "points":
            return  # Points do not show which crosses were made.
        marked, board = self.as_marked, read_board(self.sheet, self.board.rules)
        every_penalty = -self.sheet.edition.penalty_points * (self.sheet.penalties or 0)
        penalties = (marked.penalty_points, every_penalty) if marked.penalty_points else (0,)
        for with_strays, with_locks, cost in product((False, True), (False, True), penalties):
            points = {}
            for color in COLORS:
                more = self._strays(color) if with_strays else 0
                if with_locks and self._claims_unearned_lock(color):
                    more += 1
                points[color] = self._looked_up(marked, color, more)
            yield Slip("void-counted"), self._with_points(points, board)._replace(penalties=cost)

    def _strays(self, color: str) -> int:
        """What even `as_marked` leaves out of a row: repeats, stray numbers and lone seconds."""
        strays = 0
        for name, marks in (self.sheet.rows or {}).items():
            row = self.sheet.edition.rows[name]
            if name == color or color in row.counts_for:
                strays += len(marks.lone_seconds)
                for number, times in Counter(marks.numbers).items():
                    box = row.box(number) if number in row.column else Box(number, times=0)
                    strays += max(times - box.times, 0) * box.worth
        return strays

    def _claims_unearned_lock(self, color: str) -> bool:
        marks = self.sheet.marks(color)
        if marks.detail != "boxes" or self.as_marked.rows[color].locked:
            return False
        last_numbers = self.sheet.edition.rows[color].last_numbers
        return marks.lock or any(number in last_numbers for number in marks.numbers)

    def _locks(self) -> Iterator[tuple[Slip, _SumLine]]:
        locked = self.board.locked
        choices = [[color] for color in locked]
        if len(locked) > 1:
            choices.append(locked)
        for colors in choices:
            row = colors[0] if len(colors) == 1 else None
            short = {color: self._looked_up(self.score, color, -1) for color in colors}
            yield Slip("lock-not-counted", row), self._with_points(short)
            one_more = {color: points + 1 for color, points in short.items()}
            yield Slip("lock-as-one-point", row), self._with_points(one_more)

    def _bonuses(self) -> Iterator[tuple[Slip, _SumLine]]:
        slip = Slip("bonus-forgotten")
        edition, bonuses = self.sheet.edition, self.score.bonuses
        cost = -edition.penalty_points * min(self.sheet.penalties or 0, edition.penalties)
        yield slip, self.correct._replace(bonus=0)
        for left_out in (bonuses, *([bonus] for bonus in bonuses)):
            line = self.correct._replace(bonus=self.correct.bonus - sum(b.points for b in left_out))
            waived = any(bonus.waives_penalties for bonus in left_out)
            yield slip, line._replace(penalties=cost) if waived else line
        sides = [row for row in edition.side_rows if row.counts_for]
        for forgotten in (sides, *([side] for side in sides)):
            lost = {color: self.board.crosses_for(color, forgotten) for color in COLORS}
            short = {color: self._looked_up(self.score, color, -lost[color]) for color in COLORS}
            yield slip, self._with_points(short)

    def _penalties(self) -> Iterator[tuple[Slip, _SumLine]]:
        cost = -self.correct.penalties
        count = cost // max(self.sheet.edition.penalty_points, 1)
        yield Slip("penalties-added"), self.correct._replace(penalties=cost)
        yield Slip("penalties-forgotten"), self.correct._replace(penalties=0)
        yield Slip("penalties-one-each"), self.correct._replace(penalties=-count)

    def _table(self) -> Iterator[tuple[Slip, _SumLine]]:
        counts = {color: self.score.rows[color].counted or 0 for color in COLORS}
        yield Slip("counts-added"), self._with_points(counts)
        for color, crosses in counts.items():
            if not crosses:
                continue  # Nobody looks up an empty row.
            for place in (crosses - 1, crosses + 1):
                if 1 <= place <= self.sheet.edition.most_counted:
                    line = self._with_points({color: points_for(place)})
                    yield Slip("row-one-off", color), line
