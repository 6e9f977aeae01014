"""Steps: marked boxes count in their row, and again together as a group of their own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from qwixx_tools.rules.edition import Place
from qwixx_tools.rules.special import Board, Bonus, Special
from qwixx_tools.rules.triangular import points_for


@dataclass(frozen=True)
class Steps(Special):
    key = "steps"

    boxes: tuple[Place, ...]

    @property
    def needs_boxes(self) -> bool:
        return True

    def bonuses(self, board: Board, row_points: Mapping[str, int]) -> Iterator[Bonus]:
        crosses = sum(bool(board.crossed(place)) for place in self.boxes)
        yield Bonus("steps", points_for(crosses), crosses)

    def most_bonus(self, best_row: int) -> int:
        return points_for(len(self.boxes))
