"""What speaks for and against a way to play, in facts that a player can see on the sheet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from qwixx_tools.play.game import Choices, Play
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.phrase import Phrase, phrase
from qwixx_tools.rules.referee import scored

_MOST_REASONS = 3


def reasons_for(
    play: Play, choices: Choices, others: Sequence[SheetInPlay], lead: int | None
) -> tuple[Phrase, ...]:
    """`lead` is the final one, if the game is expected to end with this roll."""
    return tuple(_reasons(play, choices, others, lead))[:_MOST_REASONS]


@lru_cache(maxsize=2)  # every way is compared with the sheet before it
def _total(sheet: SheetInPlay) -> int:
    return scored(sheet.sheet(), sheet.rules).total


def _reasons(
    play: Play, choices: Choices, others: Sequence[SheetInPlay], lead: int | None
) -> Iterator[Phrase]:
    before, moves = choices.sheet, list(filter(None, play))
    after = before.after(*(move.spot for move in moves))
    is_penalty = choices.is_roller and not moves
    has_white_move = any(choices.whites)
    if is_penalty:
        after = after.penalized()
    if lead is not None and not after.shows_the_end:
        yield phrase("coach.other_ends")
        return
    if lead is not None:
        how = "ahead" if lead > 0 else "behind" if lead else "level"
        yield phrase(f"coach.ends_{how}", points=abs(lead))
        if lead != _total(after) - max(map(_total, others)):
            yield phrase("coach.after_white")
    elif after.shows_the_end:
        yield phrase("coach.ends")
    elif is_penalty:
        is_forced = not has_white_move and not choices.colored_after(None)
        yield phrase(
            "coach.forced" if is_forced else "coach.penalty", points=before.edition.penalty_points
        )
    elif not moves:
        yield phrase("coach.waits" if has_white_move else "coach.no_box")
    if locks := [move.row for move in moves if move.locks]:
        yield phrase("coach.locks", rows=locks)
    if after.shows_the_end or not moves:
        return
    gain, skips = _total(after) - _total(before), sum(move.skips for move in moves)
    yield phrase("coach.gains" if skips else "coach.gains_freely", points=gain, skips=skips)
    if (move := play.colored) and _may_be_locked_first(move.row, choices, others):
        yield phrase("coach.other_locks", row=move.row)
    for row in dict.fromkeys(move.row for move in moves if move.row not in locks):
        if _may_lock_now(after, row) and not _may_lock_now(before, row):
            yield phrase("coach.readies", row=row)
        elif not _could_still_lock(after, row) and _could_still_lock(before, row):
            yield phrase("coach.gives_up", row=row)


def _may_lock_now(sheet: SheetInPlay, row: str) -> bool:
    last = Spot(row, sheet.rows[row].numbers[-1])
    return sheet.state(last) == "open" and sheet.would_lock(last)


def _may_be_locked_first(row: str, choices: Choices, others: Sequence[SheetInPlay]) -> bool:
    is_last = sum(choices.roll.white) == choices.sheet.rows[row].numbers[-1]
    return is_last and any(_may_lock_now(other, row) for other in others)


def _could_still_lock(sheet: SheetInPlay, row: str) -> bool:
    """If it crossed every box that is left."""
    ahead = sheet.rows[row].numbers[sheet.row(row).reached + 1 : -1]
    return _may_lock_now(sheet.after(*(Spot(row, number) for number in ahead)), row)
