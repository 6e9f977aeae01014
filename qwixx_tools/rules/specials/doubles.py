"""Two ways to get two crosses from one number."""

from dataclasses import dataclass

from qwixx_tools.rules.edition import Place
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.special import Board, Rows, Special, change_boxes


@dataclass(frozen=True)
class SecondCrosses(Special):
    """A row's rightmost crossed number may be crossed once more, unless it is a last number."""

    key = "second_crosses"

    def fit(self, rows: Rows) -> Rows:
        places = (
            Place(row.name, box.number)
            for row in rows.values()
            for box in row.boxes
            if row.has_lock and not box.closes
        )
        return change_boxes(rows, places, lambda box: box._replace(times=2))


@dataclass(frozen=True)
class DoubleBoxes(Special):
    """One mark in these boxes counts as two crosses."""

    key = "double_boxes"

    boxes: tuple[Place, ...]
    rival: tuple[Place, ...] = ()  # where other sources put the double boxes of some rows

    def fit(self, rows: Rows) -> Rows:
        return change_boxes(rows, self.boxes, lambda box: box._replace(worth=2))

    def doubts(self, finding: Finding, board: Board) -> bool:
        """A lock that the rival layout would allow is not certainly early."""
        rival = [place for place in self.rival if place.row == finding.row]
        if finding.code != "early-lock" or finding.case == "count" or not rival:
            return False
        ours = [place for place in self.boxes if place.row == finding.row]
        gain = sum(map(bool, map(board.crossed, rival))) - sum(map(bool, map(board.crossed, ours)))
        has, needed = finding.values["has"], finding.values["needed"]
        return isinstance(has, int) and isinstance(needed, int) and has + gain >= needed
