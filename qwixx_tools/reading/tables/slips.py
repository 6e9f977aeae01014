"""Lines that read well enough, but that a person would stop at."""

import re
from collections.abc import Iterator, Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.plans import remedy
from qwixx_tools.reading.tables.cells import number_in
from qwixx_tools.reading.tables.columns import Columns
from qwixx_tools.reading.tables.game_columns import GameColumns
from qwixx_tools.reading.tables.layouts import Layout
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.reading.vocabulary import SCORE_KEYS, spelling
from qwixx_tools.text import listing

_VOID = re.compile(
    r"\b(?:void(?:ed)?|cancell?ed|abandoned|replayed|not counted|(?:do(?:es)?n t|does not) count"
    r"|ungultig|annulliert|abgebrochen|zahlt nicht|ongeldig|telt niet|annulee?|anulad[ao])\b"
)
# A number of a total's size, with no unit after it.
_A_SCORE = re.compile(r"[^\W\d]{2},? +([3-9][0-9]|1[0-9]{2})[.!)]?$")
_RANK = re.compile("place|rank|position|platz|rang|plaats|puesto")
_YEAR = re.compile(r"(?:19|20)[0-9]{2}(?:[/-][0-9]{2}(?:[0-9]{2})?)?")
_FEWEST = 8  # lines, to tell a habit from chance


def doubt_slips(lines: Lines, about: GameColumns, games: Sequence[Draft]) -> None:
    block, hints = lines.block, lines.columns.hints
    if block.turned:
        return
    found = [*_in_remarks(lines), *_without_label(lines, about), *_second_firsts(lines, games)]
    if lines.layout.is_a_game_a_line:
        found += _years(lines)
    for number, doubt in found:
        if not hints.keeps(block.grid.tab, f"line {number}"):
            item = hints.item(f"line {number}", block.grid.tab)
            for game in games:
                if any(sheet.line == number for sheet in game.sheets):
                    game.doubts += (doubt.offering([remedy(keep=item), remedy(ignore=item)]),)


def _in_remarks(lines: Lines) -> Iterator[tuple[int, Problem]]:
    taken = {*lines.layout.score_columns, *lines.layout.name_columns}
    remarks = [c.index for c in lines.columns.all if c not in taken and not c.is_numeric]
    scored = [lines.lines[n] for n in lines.scored]
    texts = {line.cells[index] for line in scored for index in remarks}
    if void := {text for text in texts if _VOID.search(spelling(text[:200]))}:
        for line in scored:
            for text in sorted(void.intersection(line.cells))[:1]:
                yield line.number, Problem("doubt_void", line=line.number, text=text)
    scores = {text: match for text in texts if (match := _A_SCORE.search(text[:200]))}
    for line in scored if scores and lines.layout.is_a_game_a_line else ():
        for text in sorted(scores.keys() & line.cells)[:1]:
            if scores[text][1] not in line.cells:
                yield line.number, Problem("doubt_remark", line=line.number, text=text)


def _second_firsts(lines: Lines, games: Sequence[Draft]) -> Iterator[tuple[int, Problem]]:
    """Two first places with different totals were won at two tables."""
    ranks = [c for c in lines.columns.all if _RANK.fullmatch(spelling(c.header))]
    if lines.layout.shape != "line-a-sheet" or not ranks:
        return
    firsts = {line.number for line in lines.lines if number_in(line.cells[ranks[0].index]) == 1}
    for game in games:
        winners = [sheet for sheet in game.sheets if sheet.line in firsts]
        if len({sheet.typed.get("total") for sheet in winners}) > 1:
            yield winners[1].line or 0, Problem("doubt_firsts", line=winners[1].line)


def _years(lines: Lines) -> Iterator[tuple[int, Problem]]:
    """A line for each year sums that year up."""
    scored = [lines.lines[n] for n in lines.scored if lines.verdicts[n].role == "score"]
    labels = [" ".join(line.cells[c.index] for c in lines.sides) for line in scored]
    if len(set(labels)) == len(labels) > 1 and all(map(_YEAR.fullmatch, labels)):
        for line in scored:
            yield line.number, Problem("doubt_season", place=f"The year on line {line.number}")


def unused_totals(columns: Columns, layout: Layout, about: GameColumns) -> list[Problem]:
    """Whatever the shape, several columns of totals must not go with only a note."""
    explained = (column for column, case in layout.strays.items() if case.why != "no header")
    known = {*layout.score_columns, *explained, *about.parting}
    unused = [c for c in columns.all if c not in known and c.looks_like_totals and not c.has_a_unit]
    unused = [c for c in unused if not (c.label.is_sure or c.label.key in SCORE_KEYS)]
    if len(unused) < 2 or any(len(sheet.scores) > 1 for sheet in layout.sheets):
        return []
    place = listing(map(columns.describe, unused[:4]))
    ignore = remedy(ignore=",".join(map(columns.item, unused)))
    return [Problem("doubt_dropped", place=place).offering([ignore])]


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
