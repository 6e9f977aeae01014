"""What stands of a sheet that breaks a rule. A cross that breaks one is void, as is all that
rested on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from qwixx_tools.rules.basics import COUNTED, LOCK, PENALTIES, Rules, Spot, points_for
from qwixx_tools.rules.board import Board, Tally
from qwixx_tools.rules.finding import Finding, errors_among
from qwixx_tools.rules.row import check_order, runs_backward
from qwixx_tools.rules.scoring import add_up, read_board
from qwixx_tools.rules.sheet import Marks, Sheet
from qwixx_tools.rules.validation import check_marks, check_rows


class Void(NamedTuple):
    """A cross that does not count, and the broken rule that says so."""

    spot: Spot
    reason: Finding

    @property
    def is_stray(self) -> bool:
        """Its number is not in the row, so it stands for itself even if it equals `LOCK`."""
        return (self.reason.code, self.reason.case) == ("not-on-sheet", "default")


class Verdict(NamedTuple):
    standing: Sheet  # without the void crosses
    void: tuple[Void, ...]


def judge(sheet: Sheet, rules: Rules, nothing_closed: bool) -> Verdict:
    """Take crosses away until `check_marks` blames none.

    Paper does not show which of two locks came later. Where a finding blames several crosses,
    the player keeps the best of them.
    """
    first_void = _judge_rows(sheet, rules).void
    void: list[Void] = []
    while True:
        standing, void_in_rows = _judge_rows(sheet, rules)
        board = read_board(standing, rules)
        errors = errors_among(check_marks(standing, board, nothing_closed))
        reason = next((finding for finding in errors if finding.blames), None)
        if reason is None:
            # Each cause comes before what rested on it.
            causes = [cross for cross in void_in_rows if cross in first_void]
            effects = [cross for cross in void_in_rows if cross not in first_void]
            return Verdict(standing, (*causes, *void, *effects))
        # From the sheet as it was marked, since a void cross skips no box.
        choices = {spot: _without_spot(sheet, board, spot) for spot in reason.blames}
        totals = {spot: _total(choice, rules) for spot, choice in choices.items()}
        spot = max(reversed(totals), key=totals.__getitem__)
        sheet = choices[spot]
        void.append(Void(spot, reason))


def in_line_with(void: Sequence[Void], findings: Sequence[Finding], sheet: Sheet) -> list[Finding]:
    """The findings on order and on locks as the verdict has them, from top to bottom.

    In `2 3 12 4`, the 4 only seems to be out of turn: the 12 is void, and skips nothing.
    """
    kept = [finding for finding in findings if not _depends_on_order(finding)]
    kept += dict.fromkeys(cross.reason for cross in void if _depends_on_order(cross.reason))
    row_index = sheet.edition.row_index
    return sorted(kept, key=lambda finding: row_index.get(finding.row or "", len(row_index)))


def _depends_on_order(finding: Finding) -> bool:
    is_about_order = finding.code in ("left-to-right", "early-lock", "closed-twice")
    return is_about_order and finding.severity == "error" and finding.case != "backward"


def _total(sheet: Sheet, rules: Rules) -> int:
    standing = _judge_rows(sheet, rules).standing
    return add_up(standing, read_board(standing, rules)).total


def _judge_rows(sheet: Sheet, rules: Rules) -> Verdict:
    """By what each row shows alone."""
    rows, void = {}, list[Void]()
    tallies = read_board(sheet, rules).tallies
    for name, marks in (sheet.rows or {}).items():
        if not tallies[name].findings:
            rows[name] = marks
        elif marks.detail == "boxes":
            rows[name] = _judge_boxes(sheet, rules, name, marks, void)
        else:
            rows[name] = _judge_count(tallies[name], rules, name, marks, void)
    return Verdict(replace(sheet, rows=rows), tuple(void))


def _judge_boxes(sheet: Sheet, rules: Rules, name: str, marks: Marks, void: list[Void]) -> Marks:
    """Make the crosses again one by one, and pass over each that breaks a rule."""

    def errors_in(tried: Marks) -> list[Finding]:
        # The start of a row may run backward where the row does not: its latest cross is at fault.
        if runs_backward(row, tried.numbers):
            return list(check_order(row, tried.numbers))
        alone = replace(sheet, rows={name: tried})
        return errors_among(check_rows(alone, read_board(alone, rules)))

    row, numbers = sheet.edition.rows[name], marks.numbers
    if runs_backward(row, numbers):
        numbers = numbers[::-1]
    kept: tuple[int, ...] = ()
    void_before = len(void)
    for index, number in enumerate(numbers):
        if errors := errors_in(Marks((*kept, number))):
            has_small_box = number in row.column and row.box(number).times > 1
            second = has_small_box and number in numbers[:index] and kept.count(number) < 2
            void.append(Void(Spot(name, number, second), errors[0]))
        else:
            kept = (*kept, number)
    for number in marks.lone_seconds:
        void.append(Void(Spot(name, number, True), errors_in(Marks(lone_seconds=(number,)))[0]))
    errors = errors_in(Marks(kept, marks.lock))
    # A void last number takes its lock along.
    if errors and not any(cross.reason.code == "early-lock" for cross in void[void_before:]):
        void.append(Void(Spot(name, LOCK), errors[0]))
    return marks._replace(numbers=kept, lock=marks.lock and not errors, lone_seconds=())


def _judge_count(tally: Tally, rules: Rules, name: str, marks: Marks, void: list[Void]) -> Marks:
    (reason,) = tally.findings
    crosses = tally.crosses
    if reason.code == "early-lock":
        # Casual players may cross a last number that earns no lock.
        crosses -= 2 if rules is Rules.OFFICIAL else 1
    is_about_lock = reason.code == "early-lock" or reason.case == "lock"
    void.append(Void(Spot(name, LOCK if is_about_lock else COUNTED), reason))
    return _with_count(marks, crosses)


def _with_count(marks: Marks, crosses: int) -> Marks:
    """A count or points, changed to so many crosses and no lock."""
    crosses = max(crosses, 0)
    if marks.points is None:
        return marks._replace(crosses=crosses, lock=False)
    return marks._replace(points=points_for(crosses), lock=False)


def _without_spot(sheet: Sheet, standing: Board, spot: Spot) -> Sheet:
    if spot.row == PENALTIES:
        return replace(sheet, penalties=spot.number - 1)
    rows = dict(sheet.rows or {})
    marks = rows[spot.row]
    if marks.detail == "boxes":
        row = sheet.edition.rows[spot.row]
        numbers = list(marks.numbers)
        if runs_backward(row, numbers):
            numbers.reverse()
        if spot.number != LOCK:
            numbers.remove(spot.number)
        lock = marks.lock and spot.number not in (LOCK, *row.last_numbers)
        rows[spot.row] = marks._replace(numbers=tuple(numbers), lock=lock)
    else:
        crosses = standing.tallies[spot.row].crosses
        rows[spot.row] = _with_count(marks, crosses - (2 if spot.number == LOCK else 1))
    return replace(sheet, rows=rows)
