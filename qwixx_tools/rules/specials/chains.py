"""Chains: two linked boxes are always crossed together, wherever their rows have got to."""

from collections.abc import Iterator
from dataclasses import dataclass

from qwixx_tools.rules.edition import Place
from qwixx_tools.rules.finding import Finding, error, warning
from qwixx_tools.rules.special import Board, Rows, Special, change_boxes


@dataclass(frozen=True)
class Chains(Special):
    key = "chains"

    pairs: tuple[tuple[Place, Place], ...]
    confirmed: bool = True  # False where the pairs may differ from the published pad's

    def fit(self, rows: Rows) -> Rows:
        ends = (end for pair in self.pairs for end in pair)
        return change_boxes(rows, ends, lambda box: box._replace(any_order=True))

    def check(self, board: Board) -> Iterator[Finding]:
        report, case = (error, "default") if self.confirmed else (warning, "unconfirmed")
        for pair in self.pairs:
            for end, other in (pair, pair[::-1]):
                if board.crossed(end) and board.crossed(other) is False:
                    yield report(
                        "broken-chain",
                        end.row,
                        case,
                        number=end.number,
                        other_row=other.row,
                        other=other.number,
                    )
