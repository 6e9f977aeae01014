"""Rewards: crossing both boxes that show one symbol earns what the symbol stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from qwixx_tools.rules.edition import Place
from qwixx_tools.rules.special import Board, Bonus, Special

Symbol = Literal["circle", "diamond", "square", "octagon", "star"]
Prize = Literal["two-crosses", "cross-each-row", "double-lowest", "points", "no-penalties"]


class Reward(NamedTuple):
    symbol: Symbol
    boxes: tuple[Place, ...]
    gives: Prize
    points: int = 0


@dataclass(frozen=True)
class Rewards(Special):
    key = "rewards"

    rewards: tuple[Reward, ...]

    def _gives(self, *prizes: Prize) -> bool:
        return any(reward.gives in prizes for reward in self.rewards)

    @property
    def needs_boxes(self) -> bool:
        return self._gives("double-lowest", "points", "no-penalties")

    @property
    def closes_any_row(self) -> bool:
        return self._gives("two-crosses", "cross-each-row")

    @property
    def closes_several_rows(self) -> bool:
        return self._gives("cross-each-row")

    def bonuses(self, board: Board, row_points: Mapping[str, int]) -> Iterator[Bonus]:
        for reward in self.rewards:
            if all(map(board.crossed, reward.boxes)):
                # Free crosses add nothing here: they already stand in their rows.
                points = _worth(reward, lowest_row=min(row_points.values()))
                waives = reward.gives == "no-penalties"
                yield Bonus(reward.gives, points, symbol=reward.symbol, waives_penalties=waives)

    def most_bonus(self, best_row: int) -> int:
        return sum(_worth(reward, best_row) for reward in self.rewards)


def _worth(reward: Reward, lowest_row: int) -> int:
    return lowest_row if reward.gives == "double-lowest" else reward.points
