"""What one sheet can show to be wrong. Legal here means that no rule is visibly broken."""

from collections.abc import Iterator
from dataclasses import replace

from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding, error, warning
from qwixx_tools.rules.scoring import Score, possible_totals
from qwixx_tools.rules.sheet import Sheet


def check_sheet(sheet: Sheet, board: Board, score: Score) -> list[Finding]:
    """Every finding on one sheet, from top to bottom."""
    if sheet.rows is None:
        return [*_check_penalties(sheet), *_check_bare_total(sheet, board, score)]
    findings = [finding for tally in board.tallies.values() for finding in tally.findings]
    for special in sheet.edition.specials:
        findings = [
            replace(finding, severity="warning", case="unconfirmed")
            if special.doubts(finding, board)
            else finding
            for finding in findings
        ]
        findings += special.check(board)
    findings += sheet.faults
    findings += _check_penalties(sheet)
    findings += _check_ending(sheet, board)
    if sheet.written_total not in (None, score.total):
        case = "default" if any(tally.crosses for tally in board.tallies.values()) else "no-rows"
        findings.append(
            warning(
                "wrong-total", None, case, "total", written=sheet.written_total, total=score.total
            )
        )
    return findings


def _check_penalties(sheet: Sheet) -> Iterator[Finding]:
    most = sheet.edition.penalties
    if (sheet.penalties or 0) > most:
        yield error("too-many-penalties", key="penalties", has=sheet.penalties, most=most)


def _check_ending(sheet: Sheet, board: Board) -> Iterator[Finding]:
    # The game ends at once, and a player makes one cross at a time.
    locked = [name for name, tally in board.tallies.items() if tally.locked]
    to_end, penalties = board.rules.locks_to_end, sheet.edition.penalties
    if len(locked) > to_end:
        if any(special.closes_several_rows for special in sheet.edition.specials):
            yield warning("many-locks", rows=locked, to_end=to_end)
        else:
            yield error("play-after-end", None, "locks", rows=locked, to_end=to_end)
    if len(locked) >= to_end and (sheet.penalties or 0) >= penalties:
        yield error("play-after-end", None, "both", "penalties", to_end=to_end, penalties=penalties)


def _check_bare_total(sheet: Sheet, board: Board, score: Score) -> Iterator[Finding]:
    totals = possible_totals(sheet.edition, board.rules)
    if score.total not in totals:
        low, high = min(totals), max(totals)
        case = "gap" if low < score.total < high else "default"
        yield error("impossible-total", None, case, "total", total=score.total, low=low, high=high)
