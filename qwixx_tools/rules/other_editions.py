"""A sheet whose crosses do not fit its edition may be a legal sheet of another."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding, errors_among
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.scoring import read_board
from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.rules.validation import check_marks

# These speak of a sheet's boxes. An early lock does not: in Longo, any 12 is an ordinary number.
_MISFITS = ("not-on-sheet", "crossed-twice", "left-to-right")


def name_other_editions(
    sheet: Sheet,
    findings: Sequence[Finding],
    rules: Rules,
    editions: Callable[[], Sequence[Edition]],
) -> tuple[Finding, ...] | None:
    """The findings, the first misfit now naming the editions that fit. None if no edition does."""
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
