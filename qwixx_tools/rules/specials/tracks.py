"""Two side rows that score nothing. A transcript may leave them out, and so unchecked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from qwixx_tools.rules.edition import Box, Place, Row
from qwixx_tools.rules.finding import Finding, error, warning
from qwixx_tools.rules.special import Board, Rows, Special

BAR = "bar"
SWAPS = "swaps"


@dataclass(frozen=True)
class Bar(Special):
    """Each framed box earns the next bar cell, which forces a cross in the row of its color."""

    key = "bar"

    boxes: tuple[Place, ...]
    colors: tuple[str, ...]

    @property
    def closes_any_row(self) -> bool:
        return True

    def fit(self, rows: Rows) -> Rows:
        # The cells of a closed color are struck out ahead of their turn.
        cells = (Box(n, color, any_order=True) for n, color in enumerate(self.colors, 1))
        return {**rows, BAR: Row(BAR, tuple(cells))}

    def _earned(self, board: Board) -> int:
        return min(sum(bool(board.crossed(place)) for place in self.boxes), len(self.colors))

    def check(self, board: Board) -> Iterator[Finding]:
        # Struck cells look like earned ones, so one sheet can only show too few.
        if BAR in board.tallies and (has := board.tallies[BAR].crosses) < self._earned(board):
            yield error("wrong-bar", BAR, needed=self._earned(board), has=has)

    def check_if_nothing_closed(self, board: Board) -> Iterator[Finding]:
        if BAR not in board.tallies or None in map(board.crossed, self.boxes):
            return
        bar, earned = board.tallies[BAR], self._earned(board)
        gaps = max(bar.boxes or (0,)) > bar.crosses
        if bar.crosses > earned or (bar.crosses == earned and gaps):
            yield error("wrong-bar", BAR, "exact", needed=earned)


@dataclass(frozen=True)
class Swaps(Special):
    """A swap cell turns a white sum into the cell's other number."""

    key = "swaps"

    pairs: tuple[tuple[int, int], ...]

    def fit(self, rows: Rows) -> Rows:
        return {**rows, SWAPS: Row(SWAPS, tuple(map(Box, range(1, len(self.pairs) + 1))))}

    def check(self, board: Board) -> Iterator[Finding]:
        if SWAPS not in board.tallies:
            return
        crosses: Counter[int] = Counter()
        for row in board.edition.rows.values():
            if row.has_lock or row.counts_for:
                if (boxes := board.tallies[row.name].boxes) is None:
                    return
                crosses.update({number: row.box(number).times for number in boxes})
        # Only a warning: the rules as we know them may let a player swap and then pass.
        users: dict[int, list[int]] = {}
        for cell in sorted(board.tallies[SWAPS].boxes or ()):
            if not self._match(cell, crosses, users, set()):
                yield warning("idle-swap", SWAPS, number=cell, numbers=self.pairs[cell - 1])

    def _match(
        self, cell: int, crosses: Counter[int], users: dict[int, list[int]], tried: set[int]
    ) -> bool:
        """Give a swap a cross of its own, moving earlier swaps to their other number if need be."""
        for number in self.pairs[cell - 1]:
            if number in tried:
                continue
            tried.add(number)
            taken = users.setdefault(number, [])
            if len(taken) < crosses[number]:
                taken.append(cell)
                return True
            for index, other in enumerate(taken):
                if self._match(other, crosses, users, tried):
                    taken[index] = cell
                    return True
        return False
