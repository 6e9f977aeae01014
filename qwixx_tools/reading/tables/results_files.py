"""The results file of an event, in which a line is waiting for each sheet."""

from collections.abc import Iterator, Sequence

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.plans import Part, remedy
from qwixx_tools.reading.tables.cells import number_in
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.lines import Lines
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.triangular import are_points


def has_no_result(line: Line, lines: Lines) -> bool:
    """It is still to come, or a dash says that its player was away."""
    return not any(line.cells[c.index].strip("-–—") for c in lines.layout.score_columns)


def mark_unfinished(lines: Lines, games: Sequence[Draft]) -> list[Part]:
    """Tables with empty lines among filled ones, and odd lines. Gives those empty lines."""
    scores = [column.index for column in lines.layout.score_columns]
    tables: dict[tuple[str, ...], list[Line]] = {}
    for line, verdict in zip(lines.lines, lines.verdicts, strict=True):
        if verdict.role != "ignored" and line.cells[2]:
            tables.setdefault(tuple(line.cells[:2]), []).append(line)
    by_number, hints = {line.number: line for line in lines.lines}, lines.columns.hints
    tab, left_out = lines.block.grid.tab, dict[int, Part]()
    in_points = sum(_is_in_points(lines.lines[n], lines) for n in lines.scored)
    for game in games:
        for line in filter(None, (by_number.get(draft.line or 0) for draft in game.sheets)):
            table = tables.get(tuple(line.cells[:2]), [])
            done = {other.cells[2] for other in table if any(other.cells[n] for n in scores)}
            waiting = [other for other in table if other.cells[2] not in done]
            game.missing = len(waiting)
            for other in waiting:
                left_out[other.number] = _left_out(other, "no result; type - for one who was away")
            doubts = [*_unfinished(line, lines)]
            if set(_cells(line, lines).values()) - {""} == {"0"}:
                doubts.append(Problem("doubt_zero", line=line.number))
            if table and line is table[-1]:
                doubts += _against_other_tables(line, tables, scores)
            if len(table) == 1 < len(games) and not game.sheets[1:]:
                doubts.append(Problem("doubt_alone", line=line.number))
            if _is_in_points(line, lines) and 2 * in_points < len(lines.scored):
                doubts.append(Problem("doubt_points", line=line.number))
            if doubts and not hints.keeps(tab, place := f"line {line.number}"):
                game.doubts += tuple(
                    d.offering([remedy(keep=hints.item(place, tab))]) for d in doubts
                )
    return list(left_out.values())


def _against_other_tables(
    line: Line, tables: dict[tuple[str, ...], list[Line]], scores: Sequence[int]
) -> Iterator[Problem]:
    """`line` is the last of its table."""
    game, size = line.cells[0], _seats(tables[tuple(line.cells[:2])])
    beside = {key[1]: lines for key, lines in tables.items() if key[0] == game}
    sizes = [_seats(lines) for lines in beside.values() if lines[1:]]
    if size == max(sizes, default=0) > min(sizes, default=0) + 1:
        yield Problem(
            "doubt_table_size", game=game, table=line.cells[1], size=size, least=min(sizes)
        )

    def is_played(lines: list[Line]) -> bool:
        return any(one.cells[n] for one in lines for n in scores)

    played = {key: None for key, lines in tables.items() if is_played(lines)}
    if tuple(line.cells[:2]) == next(reversed(played), None):
        # The games after the last one with a result are still to come.
        games = list(dict.fromkeys(key[0] for key in tables))
        begun = games[: max(games.index(key[0]) for key in played) + 1]
        for key in tables:
            if key not in played and key[0] in begun:
                yield Problem("doubt_empty_table", game=key[0], table=key[1])


def _seats(table: list[Line]) -> int:
    return len({line.cells[2] for line in table})


def _left_out(line: Line, why: str) -> Part:
    return Part(f"line {line.number}", line.cells[2], "unused", why)


def _cells(line: Line, lines: Lines) -> dict[str, str]:
    return {key: line.cells[column.index] for key, column in lines.layout.sheets[0].scores.items()}


def _unfinished(line: Line, lines: Lines) -> Iterator[Problem]:
    empty = [key for key, text in _cells(line, lines).items() if not text]
    if (rows := [key for key in empty if key in COLORS]) and "total" in empty:
        yield Problem("doubt_unfinished", line=line.number, rows=rows)


def _is_in_points(line: Line, lines: Lines) -> bool:
    """Copied from the foot of the sheet, with no total to show that."""
    cells = _cells(line, lines)
    *rows, penalties = (number_in(cells.get(key, "")) or 0 for key in (*COLORS, "penalties"))
    # Ten crosses in a row are rare, and ten points are not.
    is_telling = penalties < 0 or 10 in rows
    return is_telling and are_points(rows) and max(rows) > 1 and not cells.get("total")
