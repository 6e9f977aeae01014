"""Rewards: crossing both boxes that show one symbol earns what the symbol stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, Self, get_args

from qwixx_tools.rules.basics import (
    COLORS,
    Badge,
    Box,
    Place,
    RowsByName,
    Spot,
    Symbol,
    change_boxes,
)
from qwixx_tools.rules.board import Board, Bonus
from qwixx_tools.rules.phrase import Phrase, phrase
from qwixx_tools.rules.special import (
    Face,
    FreeCross,
    LegendEntry,
    Owed,
    Reminder,
    SheetView,
    Special,
    SumField,
)
from qwixx_tools.rules.template import Mistake, check_exist, parse_place

Prize = Literal["two-crosses", "cross-each-row", "double-lowest", "points", "no-penalties"]

_SUM = SumField("rewards", phrase("sums.rewards"), 1.2)


class Reward(NamedTuple):
    symbol: Symbol
    boxes: tuple[Place, ...]
    gives: Prize
    points: int = 0

    @property
    def label(self) -> Phrase:
        return phrase(f"rewards.{self.gives}", points=self.points)

    def in_the_working(self, row_points: Mapping[str, int]) -> Phrase:
        if self.gives != "double-lowest":
            return self.label
        row = min(row_points, key=row_points.__getitem__)
        return phrase("rewards.doubled", row=row, points=row_points[row])

    def worth(self, lowest_row: int) -> int:
        # Free crosses add nothing here: they already stand in their rows.
        return lowest_row if self.gives == "double-lowest" else self.points


class _OneOfEachRow(FreeCross):
    outlasts_game = True  # all four are made at once, so their order cannot matter


@dataclass(frozen=True)
class Rewards(Special):
    rewards: tuple[Reward, ...]

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        needed = {"boxes": shapes.BOX_PAIR, "gives": Prize}
        reward = shapes.or_off(shapes.table(needed, points=shapes.number(1, 100)))
        return shapes.table(**dict.fromkeys(get_args(Symbol), reward))

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        for symbol, reward in value.items():
            if reward:
                yield from check_exist((symbol,), map(parse_place, reward["boxes"]), rows)
                if reward["gives"] == "points" and "points" not in reward:
                    yield Mistake((symbol,), "Say how many points it gives, such as points = 13.")

    @classmethod
    def of(cls, value: Any) -> Self:
        rewards = []
        for symbol, reward in value.items():
            if reward:
                boxes = tuple(map(parse_place, reward["boxes"]))
                points = reward["points"] if reward["gives"] == "points" else 0
                rewards.append(Reward(symbol, boxes, reward["gives"], points))
        return cls(tuple(rewards))

    def fit(self, rows: RowsByName) -> RowsByName:
        for reward in self.rewards:
            name = f"reward-{reward.symbol}"
            badge = Badge(name, phrase(f"spot.{name}"), reward.symbol)
            rows = change_boxes(rows, reward.boxes, partial(Box.marked, badge=badge))
        return rows

    def face(self) -> Face:
        return Face(
            reminders=(Reminder(phrase("reminders.rewards")),),
            legends=(tuple(LegendEntry(reward.symbol, reward.label) for reward in self.rewards),),
            sum_fields=(_SUM,),
        )

    def _gives(self, *prizes: Prize) -> bool:
        return any(reward.gives in prizes for reward in self.rewards)

    @property
    def needs_boxes(self) -> bool:
        return self._gives("double-lowest", "points", "no-penalties")

    def closes_any_row(self, rows: RowsByName) -> bool:
        return self._gives("two-crosses", "cross-each-row")

    @property
    def closes_several_rows(self) -> bool:
        return self._gives("cross-each-row")

    def bonuses(self, board: Board, row_points: Mapping[str, int]) -> Iterator[Bonus]:
        for reward in self.rewards:
            if all(map(board.crossed, reward.boxes)):
                yield Bonus(
                    reward.gives,
                    reward.worth(lowest_row=min(row_points.values())),
                    symbol=reward.symbol,
                    waives_penalties=reward.gives == "no-penalties",
                    label=reward.in_the_working(row_points),
                    sum_field=_SUM.name,
                )

    def most_bonus(self, best_row: int) -> int:
        return sum(reward.worth(best_row) for reward in self.rewards)

    def owes(self, sheet: SheetView, spot: Spot) -> Iterator[Owed]:
        for reward in self.rewards:
            pair = [Spot(*box) for box in reward.boxes]
            if spot in pair and all(map(sheet.has, pair)):
                if reward.gives == "two-crosses":
                    yield FreeCross(sheet.shortest_rows(), times=2)
                elif reward.gives == "cross-each-row":
                    yield from (_OneOfEachRow((color,)) for color in COLORS)


RULE = Rewards
