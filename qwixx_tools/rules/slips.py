"""The slips that people make in adding up, and which of them gives a written total."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from qwixx_tools.rules.board import Board
from qwixx_tools.rules.boxes import COLORS, Box
from qwixx_tools.rules.scoring import Score, read_board
from qwixx_tools.rules.sheet import NO_MARKS, Sheet
from qwixx_tools.rules.triangular import points_for


class Slip(NamedTuple):
    code: str
    row: str | None = None  # where it was made, if that is known


class _SumLine(NamedTuple):
    """The figures that a player would write at the foot of the sheet."""

    rows: tuple[int, ...]
    bonus: int
    penalties: int

    @property
    def total(self) -> int:
        return sum(self.rows) + self.bonus + self.penalties


def find_slip(sheet: Sheet, board: Board, score: Score, as_marked: Score) -> Slip | None:
    """The one slip that gives the written total, and any points written beside the rows.

    `board` and `score` are those of the crosses that stand.
    """
    fitting: dict[_SumLine, Slip] = {}
    for slip, line in _Slips(sheet, board, score, as_marked):
        if line.total == sheet.written_total and _agrees_with_rows(line, sheet):
            # An uncounted lock is also a row that is one place off. The exact slip is listed first.
            fitting.setdefault(line, slip)
    slips = set(fitting.values())
    codes = {slip.code for slip in slips}
    if len(codes) != 1:
        return None
    return slips.pop() if len(slips) == 1 else Slip(codes.pop())


def _agrees_with_rows(line: _SumLine, sheet: Sheet) -> bool:
    for color, points in zip(COLORS, line.rows, strict=True):
        marks = (sheet.rows or {}).get(color, NO_MARKS)
        if marks.written_points not in (None, points) or marks.points not in (None, points):
            return False
    return True


class _Slips:
    """Each slip that this sheet allows, with the figures that it leads to."""

    def __init__(self, sheet: Sheet, board: Board, score: Score, as_marked: Score) -> None:
        self.sheet, self.board, self.score, self.as_marked = sheet, board, score, as_marked
        self.points = {color: score.rows[color].points or 0 for color in COLORS}
        self.correct = self._with_points({})

    def __iter__(self) -> Iterator[tuple[Slip, _SumLine]]:
        yield from self._void_crosses()
        yield from self._locks()
        yield from self._bonuses()
        yield from self._penalties()
        yield from self._table()

    def _with_points(self, changed: Mapping[str, int], board: Board | None = None) -> _SumLine:
        points, board = {**self.points, **changed}, board or self.board
        specials = self.sheet.edition.specials
        bonuses = [bonus for special in specials for bonus in special.bonuses(board, points)]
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
        marks = (self.sheet.rows or {}).get(color, NO_MARKS)
        if marks.detail != "boxes" or self.as_marked.rows[color].locked:
            return False
        last_numbers = self.sheet.edition.rows[color].last_numbers
        return marks.lock or any(number in last_numbers for number in marks.numbers)

    def _locks(self) -> Iterator[tuple[Slip, _SumLine]]:
        locked = [color for color in COLORS if self.score.rows[color].locked]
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
            short = {}
            for color in COLORS:
                beside = (side.name for side in forgotten if color in side.counts_for)
                lost = sum(self.board.tallies[name].crosses for name in beside)
                short[color] = self._looked_up(self.score, color, -lost)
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
