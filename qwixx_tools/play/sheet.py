"""A sheet in play, with the dice out of sight: what the sheet alone allows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Row, RowsByName, Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.row import tally
from qwixx_tools.rules.scoring import add_up, read_board
from qwixx_tools.rules.sheet import Marks, Sheet
from qwixx_tools.rules.special import Aim, Owed, State

MAY_CROSS = ("open", "forced", "same-roll")


class RowInPlay(NamedTuple):
    crossed: tuple[int, ...] = ()  # in order, and a number twice for its second cross
    reached: int = -1  # the column of the rightmost cross that was made in turn

    @classmethod
    def as_written(cls, row: Row, numbers: Sequence[int], doubts_bar: bool = False) -> "RowInPlay":
        """Paper does not tell whether a row's latest cross was made out of turn, if it can be.

        With `doubts_bar`, such a cross bars the boxes to its left.
        """
        crossed = tuple(number for number in numbers if number in row.column)
        in_turn = [number for number in crossed if not row.box(number).any_order]
        if doubts_bar and crossed:
            in_turn.append(crossed[-1])
        return cls(crossed, max((row.column[number] for number in in_turn), default=-1))

    def has_passed(self, column: int) -> bool:
        return column < self.reached


class SheetInPlay(NamedTuple):
    """Immutable and hashable. Start from `blank`, and go on with `after`."""

    edition: Edition
    rules: Rules
    progress: tuple[RowInPlay, ...]  # in the order of the edition's rows
    lucky_numbers: tuple[int, ...] = ()
    penalties: int = 0
    locked: frozenset[str] = frozenset()  # by this sheet
    closed: frozenset[str] = frozenset()  # by anyone at the table, as far as this sheet was told
    owed: tuple[Owed, ...] = ()

    @classmethod
    def blank(
        cls, edition: Edition, rules: Rules, lucky_numbers: tuple[int, ...] = ()
    ) -> "SheetInPlay":
        return cls(edition, rules, (RowInPlay(),) * len(edition.rows), lucky_numbers)

    @classmethod
    def as_written(cls, sheet: Sheet, rules: Rules, doubts_bar: bool = False) -> "SheetInPlay":
        """From a transcript that lists its boxes. Nothing is taken to be owed."""
        progress = tuple(
            RowInPlay.as_written(row, sheet.marks(name).numbers, doubts_bar)
            for name, row in sheet.edition.rows.items()
        )
        written = cls(sheet.edition, rules, progress, penalties=sheet.penalties or 0)
        return written._replace(locked=frozenset(filter(written._locks, COLORS)))

    # What it shows

    @property
    def rows(self) -> RowsByName:
        return self.edition.rows

    def row(self, name: str) -> RowInPlay:
        return self.progress[self.edition.row_index[name]]

    def has(self, spot: Spot) -> bool:
        if spot.row == PENALTIES:
            return spot.number <= self.penalties
        if spot.number == LOCK:
            return spot.row in self.locked
        return self.row(spot.row).crossed.count(spot.number) >= (2 if spot.second else 1)

    def crosses_in(self, name: str) -> int:
        """A double box counts two, and the lock one."""
        return tally(self.edition, self.rules, name, Marks(self.row(name).crossed)).crosses

    def shortest_rows(self) -> tuple[str, ...]:
        fewest = min(map(self.crosses_in, COLORS))
        return tuple(color for color in COLORS if self.crosses_in(color) == fewest)

    def is_shut(self, color: str | None) -> bool:
        return color in self.closed or color in self.locked

    @property
    def shows_the_end(self) -> bool:
        """Whether the game is over, by this sheet and the colors that it knows to be closed."""
        return self._ends_game(self.locked | self.closed)

    @property
    def next_penalty(self) -> Spot:
        return Spot(PENALTIES, self.penalties + 1)

    @property
    def total(self) -> int:
        sheet = self.sheet()
        return add_up(sheet, read_board(sheet, self.rules)).total

    def sheet(self, player: str | None = None) -> Sheet:
        """For the referee."""
        rows = {
            name: Marks(row.crossed, name in self.locked)
            for name, row in zip(self.rows, self.progress, strict=True)
            if row.crossed or name in COLORS
        }
        for special in self.edition.specials:
            for name, struck in special.struck(self).items():
                rows[name] = Marks(tuple(sorted({*self.row(name).crossed, *struck})))
        return Sheet(self.edition, rows, self.penalties, player)

    # What it allows

    @property
    def forced(self) -> set[Spot]:
        return {spot for owed in self.owed for spot in owed.spots(self)}

    def state(self, spot: Spot) -> State:
        if self.has(spot):
            return "crossed"
        if self.owed and spot in self.forced:
            return "forced"
        state = self._by_position(spot)
        if state not in MAY_CROSS:
            return state
        # Others' locks do not count here, as this player may still have the same roll to finish.
        if self._ends_game(self.locked):
            return "over"
        if self.owed and any(not o.out_of_turn and any(o.spots(self)) for o in self.owed):
            return "forced-first"
        return state

    def numbers_ahead(self, color: str) -> list[int]:
        """Those of a row that are neither crossed nor skipped. A locked color has none."""
        return [] if self.is_shut(color) else self._ahead(color)

    def box_ahead(self, color: str) -> Spot | None:
        """The box that skips nothing."""
        return next((Spot(color, number) for number in self._ahead(color)), None)

    def next_box(self, color: str) -> Spot | None:
        """The box ahead, if it may be crossed."""
        spot = self.box_ahead(color)
        return spot if spot and self._by_position(spot) == "open" else None

    def aims(self, number: int, die: str | None) -> Iterator[Aim]:
        """What a sum points at, open or not. `die` is None for the white sum."""
        yield from map(Aim, self.edition.boxes_for.get((number, die), ()))
        for special in self.edition.specials:
            yield from special.aims(self, number, die)

    def skipped(self, spot: Spot) -> list[int]:
        """The numbers that are lost by crossing `spot` in turn."""
        return self._ahead(spot.row, up_to=self.rows[spot.row].column[spot.number])

    def _ahead(self, name: str, up_to: int | None = None) -> list[int]:
        crossed, reached = self.row(name)
        return [n for n in self.rows[name].numbers[reached + 1 : up_to] if n not in crossed]

    def would_lock(self, spot: Spot) -> bool:
        return self.rows[spot.row].box(spot.number).closes and self._locks(spot.row, spot.number)

    # What comes next

    def after(self, *spots: Spot) -> "SheetInPlay":
        """With these crosses made. `state` is not asked, so that any stored game replays."""
        sheet = self
        for spot in spots:
            if spot.row == PENALTIES:
                sheet = sheet.penalized()
            elif spot.number != LOCK:
                sheet = sheet._with_cross(spot)
        return sheet

    def penalized(self) -> "SheetInPlay":
        return self._replace(penalties=self.penalties + 1)._without_lost_crosses()

    def with_closed(self, colors: Iterable[str]) -> "SheetInPlay":
        return self._replace(closed=frozenset(colors))

    def _with_cross(self, spot: Spot) -> "SheetInPlay":
        edition, owed = self.edition, list(self.owed)
        payable = [one for one in owed if one.is_paid_by(spot)]
        if paid := max(payable, key=lambda one: one.out_of_turn) if payable else None:
            if rest := paid.left_after(spot):
                owed[owed.index(paid)] = rest
            else:
                owed.remove(paid)

        index, (crossed, reached) = edition.row_index[spot.row], self.row(spot.row)
        if not (paid and paid.out_of_turn):
            reached = max(reached, self.rows[spot.row].column[spot.number])
        row = RowInPlay((*crossed, spot.number), reached)
        progress = (*self.progress[:index], row, *self.progress[index + 1 :])
        locked = self.locked | {spot.row} if self.would_lock(spot) else self.locked
        sheet = SheetInPlay(
            edition, self.rules, progress, self.lucky_numbers, self.penalties, locked, self.closed
        )
        if not edition.specials:
            return sheet
        owed += (more for special in edition.specials for more in special.owes(sheet, spot))
        return sheet._replace(owed=tuple(owed))._without_lost_crosses()

    def _without_lost_crosses(self) -> "SheetInPlay":
        kept = (
            owed
            for owed in self.owed
            if (owed.outlasts_game or not self.shows_the_end) and any(owed.spots(self))
        )
        return self._replace(owed=tuple(kept))

    def _ends_game(self, locked: Collection[str]) -> bool:
        return len(locked) >= self.rules.locks_to_end or self.penalties >= self.edition.penalties

    def _locks(self, color: str, *more: int) -> bool:
        marks = Marks((*self.row(color).crossed, *more))
        return bool(tally(self.edition, self.rules, color, marks).locked)

    def _by_position(self, spot: Spot) -> State:
        if spot.row == PENALTIES:
            return "open" if spot.number == self.penalties + 1 else "in-turn"
        row = self.rows[spot.row]
        if spot.number == LOCK:
            return "closed" if self.is_shut(row.name) else "with-last-number"
        if not row.has_lock:
            return self._in_side_row(row, spot)
        if self.row(row.name).has_passed(row.column[spot.number]):
            return "passed"
        if self.is_shut(row.name):
            may_lock_too = row.name not in self.locked and self.would_lock(spot)
            return "same-roll" if may_lock_too else "closed"
        if spot.second:
            return "open" if self.has(spot._replace(second=False)) else "needs-number"
        early = row.box(spot.number).closes and not self.would_lock(spot)
        return "too-early" if early and self.rules is Rules.OFFICIAL else "open"

    def _in_side_row(self, row: Row, spot: Spot) -> State:
        box = row.box(spot.number)
        if self.is_shut(box.color):
            return "closed"
        if not box.any_order and self.row(row.name).has_passed(row.column[spot.number]):
            return "passed"
        reasons = (special.bars(self, spot) for special in self.edition.specials)
        return next(filter(None, reasons), "open")
