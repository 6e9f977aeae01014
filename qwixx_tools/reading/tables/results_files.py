"""The results file of an event, in which a line is waiting for each sheet."""

from collections import Counter
from collections.abc import Sequence

from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.tables.blocks import Block
from qwixx_tools.reading.tables.lines import Lines

SEAT_COLUMNS = ("game", "table", "player")


def is_a_results_file(block: Block) -> bool:
    return bool(block.header and tuple(block.header.cells[:3]) == SEAT_COLUMNS)


def count_missing(lines: Lines, games: Sequence[Draft]) -> None:
    """An empty line among filled ones is still to come. A dash or a word says who was away."""
    scores = [column.index for column in lines.layout.score_columns]
    waiting = Counter(
        tuple(line.cells[:2])
        for line, verdict in zip(lines.lines, lines.verdicts, strict=True)
        if verdict.role != "ignored" and line.cells[2] and not any(line.cells[n] for n in scores)
    )
    seats = {line.number: tuple(line.cells[:2]) for line in lines.lines}
    for game in games:
        game.missing = waiting[seats.get(game.sheets[0].line or 0, ())]
