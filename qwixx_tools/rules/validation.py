"""What one sheet can show to be wrong. Legal here means that no rule is visibly broken."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from qwixx_tools.rules.basics import LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding, error, errors_among, warning
from qwixx_tools.rules.scoring import possible_totals, read_board
from qwixx_tools.rules.sheet import Sheet

# These speak of a sheet's boxes. An early lock does not: in Longo, any 12 is an ordinary number.
_MISFITS = ("not-on-sheet", "crossed-twice", "left-to-right")


def check_marks(sheet: Sheet, board: Board, nothing_closed: bool = False) -> list[Finding]:
    """Every finding on the crosses of one sheet, from top to bottom.

    `nothing_closed` is for a sheet whose table shows that no row was ever closed.
    """
    if sheet.rows is None:
        return [*_check_penalties(sheet), *_check_bare_total(sheet, board)]
    findings, specials = check_rows(sheet, board), sheet.edition.specials
    for special in specials:
        findings += _soften_doubtful(special.check(board), sheet, board)
    findings += _check_penalties(sheet)
    findings += _check_ending(sheet, board)
    for special in specials if nothing_closed else ():
        findings += special.check_if_nothing_closed(board)
    return findings


def check_rows(sheet: Sheet, board: Board) -> list[Finding]:
    """What each row shows alone."""
    findings = [finding for tally in board.tallies.values() for finding in tally.findings]
    return _soften_doubtful(findings, sheet, board)


def _soften_doubtful(findings: Iterable[Finding], sheet: Sheet, board: Board) -> list[Finding]:
    return [
        replace(finding, severity="warning", case="unconfirmed")
        if any(special.doubts(finding, board) for special in sheet.edition.specials)
        else finding
        for finding in findings
    ]


def _check_penalties(sheet: Sheet) -> Iterator[Finding]:
    has, most = sheet.penalties or 0, sheet.edition.penalties
    if has > most:
        blames = [Spot(PENALTIES, most + 1)]
        yield error("too-many-penalties", key="penalties", blames=blames, has=has, most=most)


def _check_ending(sheet: Sheet, board: Board) -> Iterator[Finding]:
    # The game ends at once, and a player makes one cross at a time.
    locked, to_end, penalties = board.locked, board.rules.locks_to_end, sheet.edition.penalties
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


def name_other_editions(
    sheet: Sheet,
    findings: Sequence[Finding],
    rules: Rules,
    editions: Callable[[], Sequence[Edition]],
) -> tuple[Finding, ...] | None:
    """A sheet whose crosses do not fit its edition may be a legal sheet of others.

    Gives the findings, with the first misfit naming those. None if there are none.
    """
    misfits = (f for f in errors_among(findings) if f.code in _MISFITS and f.case != "backward")
    first = next(misfits, None)
    fitting = [edition for edition in editions() if _fits(sheet, edition, rules)] if first else []
    if not fitting:
        return None
    # What fits the base game fits most of its expansions too.
    if not fitting[0].specials:
        fitting = fitting[:1]
    titles = {edition.name: edition.title for edition in fitting}
    return tuple(replace(f, legal_in=titles) if f is first else f for f in findings)


def _fits(sheet: Sheet, edition: Edition, rules: Rules) -> bool:
    if any(name not in edition.rows for name in sheet.rows or ()):
        return False
    if edition.needs_boxes and sheet.detail != "boxes":
        return False
    tried = replace(sheet, edition=edition)
    return not check_marks(tried, read_board(tried, rules))
