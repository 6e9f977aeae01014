"""The results file of an event, in which a line is waiting for each sheet."""

from collections import Counter
from collections.abc import Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.tables.blocks import Block
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.rules.boxes import COLORS

SEAT_COLUMNS = ("game", "table", "player")


def is_a_results_file(block: Block) -> bool:
    return bool(block.header and tuple(block.header.cells[:3]) == SEAT_COLUMNS)


def has_no_result(line: Line, lines: Lines) -> bool:
    """It is still to come, or a dash says that its player was away."""
    return not any(line.cells[c.index].strip("-–—") for c in lines.layout.score_columns)


def mark_unfinished(lines: Lines, games: Sequence[Draft]) -> None:
    """Tables with empty lines among filled ones, and lines that stop halfway."""
    scores, (sheet, *_) = [c.index for c in lines.layout.score_columns], lines.layout.sheets
    waiting = Counter(
        tuple(line.cells[:2])
        for line, verdict in zip(lines.lines, lines.verdicts, strict=True)
        if verdict.role != "ignored" and line.cells[2] and not any(line.cells[n] for n in scores)
    )
    by_number, hints, tab = (
        {line.number: line for line in lines.lines},
        lines.columns.hints,
        lines.block.grid.tab,
    )
    for game in games:
        for line in filter(None, (by_number.get(draft.line or 0) for draft in game.sheets)):
            game.missing = waiting[tuple(line.cells[:2])]
            empty = [key for key, column in sheet.scores.items() if not line.cells[column.index]]
            rows, place = [key for key in empty if key in COLORS], f"line {line.number}"
            if rows and "total" in empty and not hints.keeps(tab, place):
                doubt = Problem("doubt_unfinished", line=line.number, rows=rows)
                game.doubts += (doubt.offering([remedy(keep=hints.item(place, tab))]),)
