"""Lines that read well enough, but that a person would stop at."""

import re
from collections.abc import Iterator, Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.tables.game_columns import GameColumns
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.reading.vocabulary import spelling

_VOID = re.compile(
    r"\b(?:void(?:ed)?|cancell?ed|abandoned|replayed|not counted|(?:do(?:es)?n t|does not) count"
    r"|ungultig|annulliert|abgebrochen|zahlt nicht|ongeldig|telt niet|annulee?|anulad[ao])\b"
)
_FEWEST = 8  # lines, to tell a habit from chance


def doubt_slips(lines: Lines, about: GameColumns, games: Sequence[Draft]) -> None:
    block, hints = lines.block, lines.columns.hints
    if block.turned:
        return
    found = [*_called_off(lines), *_without_label(lines, about)]
    for number, doubt in found:
        if not hints.keeps(block.grid.tab, f"line {number}"):
            item = hints.item(f"line {number}", block.grid.tab)
            for game in games:
                if any(sheet.line == number for sheet in game.sheets):
                    game.doubts += (doubt.offering([remedy(keep=item), remedy(ignore=item)]),)


def _called_off(lines: Lines) -> Iterator[tuple[int, Problem]]:
    taken = {*lines.layout.score_columns, *lines.layout.name_columns}
    remarks = [c.index for c in lines.columns.all if c not in taken and not c.is_numeric]
    scored = [lines.lines[n] for n in lines.scored]
    texts = {line.cells[index] for line in scored for index in remarks}
    if void := {text for text in texts if _VOID.search(spelling(text[:200]))}:
        for line in scored:
            for text in sorted(void.intersection(line.cells))[:1]:
                yield line.number, Problem("doubt_void", line=line.number, text=text)


def _without_label(lines: Lines, about: GameColumns) -> Iterator[tuple[int, Problem]]:
    """An empty cell repeats the one above, unless its writer fills in every line."""
    if lines.layout.is_a_game_a_line:
        return
    scored = [lines.lines[n] for n in lines.scored if lines.verdicts[n].role == "score"]
    for column in about.labels:
        empty = [line for line in scored if not line.cells[column.index]]
        if len(scored) >= _FEWEST and _FEWEST * len(empty) <= len(scored):
            for line in empty:
                yield line.number, Problem("doubt_no_label", line=line.number, header=column.header)
