"""Chains: two linked boxes are always crossed together, wherever their rows have got to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from qwixx_tools.rules.basics import COLORS, Badge, Place, RowsByName, Spot, change_boxes
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding, error
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Face, Owed, Reminder, SheetView, Special
from qwixx_tools.rules.template import Mistake, check_exist, check_not_last, parse_place
from qwixx_tools.text import listing

_BADGE = Badge("chain", phrase("spot.chain"))
_BROKEN = "broken-chain"


@dataclass(frozen=True)
class _OtherEnd(Owed):
    """Crossed whatever stands in the way."""

    out_of_turn = outlasts_game = True

    spot: Spot

    def spots(self, sheet: SheetView) -> list[Spot]:
        return [self.spot]

    def is_paid_by(self, spot: Spot) -> bool:
        return spot == self.spot


@dataclass(frozen=True)
class Chains(Special):
    pairs: tuple[tuple[Place, Place], ...]
    confirmed: bool = True  # False where the pairs may differ from the published pad's

    @staticmethod
    def shape() -> Any:
        from qwixx_tools.rules import shapes

        return shapes.table(pairs=shapes.list_of(shapes.BOX_PAIR, 20), confirmed=bool)

    @staticmethod
    def mistakes(value: Any, rows: RowsByName) -> Iterator[Mistake]:
        key = ("pairs",)
        if "pairs" not in value:
            yield Mistake(key, 'List the chains, such as pairs = [["red 6", "yellow 6"]].')
        pairs = [list(map(parse_place, pair)) for pair in value.get("pairs", ())]
        ends = [end for pair in pairs for end in pair]
        yield from check_exist(key, ends, rows)
        yield from check_not_last(key, ends, rows)
        for pair in pairs:
            if all(number in rows[row].column for row, number in pair):
                columns = {rows[row].column[number] for row, number in pair}
                names, between = listing(pair), {end.row for end in pair}
                if len(columns) > 1 or between not in map(set, pairwise(COLORS)):
                    yield Mistake(key, f"{names} do not touch. Chain a box to the one under it.")
                elif between not in map(set, pairwise(rows)):
                    yield Mistake(key, f"A bonus row lies between {names}. Chain other rows.")

    @classmethod
    def of(cls, value: Any) -> Self:
        pairs = tuple((parse_place(one), parse_place(other)) for one, other in value["pairs"])
        return cls(pairs, value.get("confirmed", True))

    def _ends(self) -> list[tuple[Place, Place]]:
        """Each end of a chain, with its other end."""
        return [ends for pair in self.pairs for ends in (pair, pair[::-1])]

    def fit(self, rows: RowsByName) -> RowsByName:
        ends = (end for end, _ in self._ends())
        return change_boxes(
            rows, ends, lambda box: box.marked(_BADGE, "round")._replace(any_order=True)
        )

    def face(self) -> Face:
        return Face(
            reminders=(Reminder(phrase("reminders.chains")),),
            links=self.pairs,
            descriptions=(f"Chains: {'; '.join(map(listing, self.pairs))}.",),
        )

    def check(self, board: Board) -> Iterator[Finding]:
        for end, other in self._ends():
            if board.crossed(end) and board.crossed(other) is False:
                values = {"number": end.number, "other_row": other.row, "other": other.number}
                yield error(_BROKEN, end.row, "default", None, [Spot(*end)], **values)

    def doubts(self, finding: Finding, board: Board) -> bool:
        return finding.code == _BROKEN and not self.confirmed

    def owes(self, sheet: SheetView, spot: Spot) -> Iterator[Owed]:
        for end, other in self._ends():
            if spot == Spot(*end) and not sheet.has(Spot(*other)):
                yield _OtherEnd(Spot(*other))


RULE = Chains
