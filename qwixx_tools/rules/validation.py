"""What one sheet can show to be wrong. Legal here means that no rule is visibly broken."""

from collections.abc import Iterator
from dataclasses import replace

from qwixx_tools.rules.board import Board
from qwixx_tools.rules.boxes import COLORS, LOCK, PENALTIES, Spot
from qwixx_tools.rules.finding import Finding, error, warning
from qwixx_tools.rules.scoring import Score, possible_totals
from qwixx_tools.rules.sheet import NO_MARKS, Sheet
from qwixx_tools.rules.slips import find_slip


def check_marks(sheet: Sheet, board: Board) -> list[Finding]:
    """Every finding on the crosses of one sheet, from top to bottom."""
    if sheet.rows is None:
        return [*_check_penalties(sheet), *_check_bare_total(sheet, board)]
    findings = check_rows(sheet, board)
    for special in sheet.edition.specials:
        findings += special.check(board)
    findings += _check_penalties(sheet)
    findings += _check_ending(sheet, board)
    return findings


def check_rows(sheet: Sheet, board: Board) -> list[Finding]:
    """What each row shows alone."""
    findings = [finding for tally in board.tallies.values() for finding in tally.findings]
    for special in sheet.edition.specials:
        findings = [
            replace(finding, severity="warning", case="unconfirmed")
            if special.doubts(finding, board)
            else finding
            for finding in findings
        ]
    return findings


def check_sums(sheet: Sheet, board: Board, score: Score, as_marked: Score) -> Iterator[Finding]:
    """What the player wrote, against the `board` and the `score` of the crosses that stand."""
    if sheet.rows is None:
        return
    values: dict[str, object]
    for color in COLORS:
        written, row = sheet.rows.get(color, NO_MARKS).written_points, score.rows[color]
        if written is not None and written != row.points:
            values = {"written": written, "points": row.points, "crosses": row.counted}
            yield Finding("wrong-row-points", "warning", color, values=values, key=color)
    if sheet.written_total in (None, score.total):
        return
    values = {"written": sheet.written_total, "total": score.total}
    if not any(row.crosses for row in as_marked.rows.values()):
        yield Finding("wrong-total", "warning", None, "no-rows", values, "total")
    elif slip := find_slip(sheet, board, score, as_marked):
        values = {**values, "slip_row": slip.row, "each": sheet.edition.penalty_points}
        yield Finding("wrong-total", "warning", None, "slip", values, "total", slip=slip.code)
    else:
        yield Finding("wrong-total", "warning", None, "default", values, "total")


def _check_penalties(sheet: Sheet) -> Iterator[Finding]:
    most = sheet.edition.penalties
    if (sheet.penalties or 0) > most:
        blames = [Spot(PENALTIES, most + 1)]
        yield error(
            "too-many-penalties", key="penalties", blames=blames, has=sheet.penalties, most=most
        )


def _check_ending(sheet: Sheet, board: Board) -> Iterator[Finding]:
    # The game ends at once, and a player makes one cross at a time.
    locked = [name for name, tally in board.tallies.items() if tally.locked]
    to_end, penalties = board.rules.locks_to_end, sheet.edition.penalties
    if len(locked) > to_end:
        if any(special.closes_several_rows for special in sheet.edition.specials):
            yield warning("many-locks", rows=locked, to_end=to_end)
        else:
            blames = [_closing_cross(board, name) for name in locked]
            yield error("play-after-end", None, "locks", None, blames, rows=locked, to_end=to_end)
    if len(locked) >= to_end and (sheet.penalties or 0) >= penalties:
        blames = [Spot(PENALTIES, penalties)]
        yield error(
            "play-after-end", None, "both", "penalties", blames, to_end=to_end, penalties=penalties
        )


def _closing_cross(board: Board, name: str) -> Spot:
    boxes = board.tallies[name].boxes or ()
    lasts = [number for number in board.rows[name].last_numbers if number in boxes]
    return Spot(name, lasts[-1] if lasts else LOCK)


def _check_bare_total(sheet: Sheet, board: Board) -> Iterator[Finding]:
    total, totals = sheet.written_total or 0, possible_totals(sheet.edition, board.rules)
    if total not in totals:
        low, high = min(totals), max(totals)
        case = "gap" if low < total < high else "default"
        yield error("impossible-total", None, case, "total", total=total, low=low, high=high)
