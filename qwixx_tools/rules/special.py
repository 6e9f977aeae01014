"""What a special rule may change. Each one overrides the few hooks that it needs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from qwixx_tools.rules.edition import Box, Edition, Place, Row
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.row import Tally
from qwixx_tools.rules.ruleset import Rules

Rows = dict[str, Row]


class Board(NamedTuple):
    """A sheet as the referee reads it. A side row that was left out has no tally."""

    edition: Edition
    rules: Rules
    tallies: Mapping[str, Tally]

    def crossed(self, place: Place) -> bool | None:
        """Whether a box is crossed, or None where its row gives only a count."""
        boxes = self.tallies[place.row].boxes
        return None if boxes is None else place.number in boxes


class Bonus(NamedTuple):
    """A line of the working that a special rule adds."""

    name: str
    points: int
    crosses: int | None = None
    symbol: str | None = None
    waives_penalties: bool = False


class Special:
    key: ClassVar[str]  # its name in templates and locales

    @property
    def needs_boxes(self) -> bool:
        """Its points cannot be worked out from counts."""
        return False

    @property
    def closes_any_row(self) -> bool:
        """It can close a row on a white sum that is not the row's last number."""
        return False

    @property
    def closes_several_rows(self) -> bool:
        """It can close several rows of one sheet at once."""
        return False

    def fit(self, rows: Rows) -> Rows:
        """The rows with this rule's boxes and side rows added."""
        return rows

    def bonuses(self, board: Board, row_points: Mapping[str, int]) -> Iterable[Bonus]:
        return ()

    def most_bonus(self, best_row: int) -> int:
        """A bound on what `bonuses` can add, where one row scores at most `best_row`."""
        return 0

    def check(self, board: Board) -> Iterable[Finding]:
        return ()

    def check_if_nothing_closed(self, board: Board) -> Iterable[Finding]:
        """What can be checked only when the whole table shows that no row was ever closed."""
        return ()

    def doubts(self, finding: Finding, board: Board) -> bool:
        """Whether an error rests on something about this rule that is not confirmed."""
        return False


def change_boxes(rows: Rows, places: Iterable[Place], change: Callable[[Box], Box]) -> Rows:
    chosen = set(places)
    return {
        name: replace(
            row,
            boxes=tuple(change(box) if (name, box.number) in chosen else box for box in row.boxes),
        )
        for name, row in rows.items()
    }
