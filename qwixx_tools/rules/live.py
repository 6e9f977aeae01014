"""A sheet filled in cross by cross, with the dice out of sight: what the sheet alone decides."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal

from qwixx_tools.rules.edition import COLORS, Edition, Place, Row
from qwixx_tools.rules.row import tally
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Marks, Sheet
from qwixx_tools.rules.specials.chains import Chains
from qwixx_tools.rules.specials.rewards import Rewards
from qwixx_tools.rules.specials.tracks import BAR, Bar
from qwixx_tools.rules.spots import LOCK, PENALTIES, Spot

State = Literal[
    "crossed",
    "open",
    "forced",  # another cross demands it
    "forced-first",  # a free cross is still to be made in this row
    "same-roll",  # another player has locked the row, perhaps on a roll that this one can use too
    "passed",
    "closed",
    "too-early",
    "with-last-number",
    "needs-number",
    "needs-neighbor",
    "needs-frame",
    "in-turn",
    "over",
]
MAY_CROSS = ("open", "forced", "same-roll")


class LiveSheet:
    """`crosses` are in the order they were made, and `closed` holds what others have locked."""

    def __init__(
        self, edition: Edition, rules: Rules, crosses: Sequence[Spot], closed: Collection[str] = ()
    ) -> None:
        self.edition, self.rules, self.crosses, self.closed = edition, rules, crosses, closed
        self.crossed = set(crosses)
        self.numbers: dict[str, list[int]] = {name: [] for name in (*edition.rows, PENALTIES)}
        for spot in crosses:
            self.numbers[spot.row].append(spot.number)
        self.penalties = len(self.numbers[PENALTIES])
        self.locked = {color for color in COLORS if self._locks(color, self.numbers[color])}

    def sheet(self, player: str | None = None) -> Sheet:
        rows = {
            name: Marks(tuple(self.numbers[name]), name in self.locked)
            for name, row in self.edition.rows.items()
            if row.has_lock or self.numbers[name]
        }
        if BAR in self.edition.rows:
            boxes = self.edition.rows[BAR].boxes
            struck = [box.number for box in boxes if self._is_shut(box.color)]
            rows[BAR] = Marks(tuple(sorted({*self.numbers[BAR], *struck})))
        return Sheet(self.edition, rows, self.penalties, player)

    def state(self, spot: Spot) -> State:
        if spot in self.crossed or (spot.number == LOCK and spot.row in self.locked):
            return "crossed"
        if spot in self.forced:
            return "forced"
        state = self._by_position(spot)
        if state == "open" and any(free.row == spot.row for free in self._free_crosses):
            return "forced-first"
        return "over" if state in MAY_CROSS and self._has_ended else state

    @cached_property
    def forced(self) -> set[Spot]:
        # A chain's other end is crossed whatever stands in the way; a free cross can be lost.
        forced = {other for end, other in self._chains() if end in self.crossed} - self.crossed
        return forced | self._free_crosses

    @cached_property
    def _free_crosses(self) -> set[Spot]:
        if self._has_ended or not self.edition.specials:
            return set()
        boxes = (self._next_box(row) for rows in self._owed() for row in rows)
        return {*self._next_bar_cell(), *filter(None, boxes)}

    @cached_property
    def _has_ended(self) -> bool:
        return self.rules.ends_at(self.edition, len(self.locked), self.penalties)

    @cached_property
    def _rightmost(self) -> dict[str, int]:
        """How far each row has got. A cross that a chain forced does not move it on."""
        reached, partners = dict.fromkeys(self.edition.rows, -1), dict(self._chains())
        for index, spot in enumerate(self.crosses):
            if spot.row != PENALTIES and partners.get(spot) not in self.crosses[:index]:
                column = self.edition.rows[spot.row].column[spot.number]
                reached[spot.row] = max(reached[spot.row], column)
        return reached

    def _locks(self, color: str, numbers: Sequence[int]) -> bool:
        return bool(tally(self.edition, self.rules, color, Marks(tuple(numbers))).locked)

    def _is_shut(self, color: str | None) -> bool:
        return color in self.locked or color in self.closed

    def _by_position(self, spot: Spot) -> State:
        if spot.row == PENALTIES:
            return (
                "open"
                if spot.number == 1 or Spot(PENALTIES, spot.number - 1) in self.crossed
                else "in-turn"
            )
        row = self.edition.rows[spot.row]
        if spot.number == LOCK:
            return "closed" if self._is_shut(row.name) else "with-last-number"
        if row.name == BAR:
            return "closed" if self._is_shut(row.box(spot.number).color) else "needs-frame"
        if row.column[spot.number] < self._rightmost[row.name]:
            return "passed"
        if row.counts_for:
            beside = (Spot(color, spot.number) in self.crossed for color in row.counts_for)
            return "open" if any(beside) else "needs-neighbor"
        return self._in_color_row(row, spot) if row.has_lock else "open"

    def _in_color_row(self, row: Row, spot: Spot) -> State:
        closes = row.box(spot.number).closes
        locks = closes and self._locks(row.name, [*self.numbers[row.name], spot.number])
        if self._is_shut(row.name):
            return "same-roll" if locks and row.name not in self.locked else "closed"
        if spot.second:
            return "open" if Spot(row.name, spot.number) in self.crossed else "needs-number"
        return "too-early" if closes and not locks and self.rules is Rules.OFFICIAL else "open"

    def _chains(self) -> Iterator[tuple[Spot, Spot]]:
        chains = self.edition.special(Chains)
        for one, other in chains.pairs if chains else ():
            yield Spot(*one), Spot(*other)
            yield Spot(*other), Spot(*one)

    def _next_box(self, color: str) -> Spot | None:
        ahead = self.edition.rows[color].numbers[self._rightmost[color] + 1 :]
        spot = next((s for n in ahead if (s := Spot(color, n)) not in self.crossed), None)
        return spot if spot and self._by_position(spot) == "open" else None

    def _next_bar_cell(self) -> list[Spot]:
        bar = self.edition.special(Bar)
        if not bar or sum(Spot(*box) in self.crossed for box in bar.boxes) <= len(
            self.numbers[BAR]
        ):
            return []
        cells = (Spot(BAR, n) for n, color in enumerate(bar.colors, 1) if not self._is_shut(color))
        return [cell for cell in cells if cell not in self.crossed][:1]

    def _owed(self) -> list[frozenset[str]]:
        """The free crosses still to make, each as the rows that it may go in."""
        owed: list[frozenset[str]] = []
        for index, spot in enumerate(self.crosses):
            if paid := next((rows for rows in owed if spot.row in rows), None):
                owed.remove(paid)
                # Where rows were tied, the second of two crosses follows the first.
                owed = [frozenset([spot.row]) if rows == paid else rows for rows in owed]
            owed += self._earned_by(spot, self.crosses[: index + 1])
        return owed

    def _earned_by(self, spot: Spot, so_far: Sequence[Spot]) -> Iterator[frozenset[str]]:
        bar, rewards = self.edition.special(Bar), self.edition.special(Rewards)
        if bar and spot.row == BAR:
            yield frozenset([bar.colors[spot.number - 1]])
        for reward in rewards.rewards if rewards and not spot.second else ():
            if Place(*spot[:2]) in reward.boxes and all(Spot(*b) in so_far for b in reward.boxes):
                counts = {color: sum(made.row == color for made in so_far) for color in COLORS}
                if reward.gives == "two-crosses":
                    yield from [
                        frozenset(c for c in COLORS if counts[c] == min(counts.values()))
                    ] * 2
                elif reward.gives == "cross-each-row":
                    yield from (frozenset([color]) for color in COLORS)


def has_met_its_end(sheets: Collection[LiveSheet]) -> bool:
    return any(
        sheet.rules.ends_at(sheet.edition, len({*sheet.locked, *sheet.closed}), sheet.penalties)
        for sheet in sheets
    )
