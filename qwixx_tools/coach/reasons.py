"""What speaks for and against a way to play, in facts that a player can see on the sheet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from qwixx_tools.play.game import Choices, Play
from qwixx_tools.play.moves import ways_to_roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, Spot
from qwixx_tools.rules.phrase import Phrase, phrase


@lru_cache(maxsize=4)  # every way is compared with the sheet before it, and with the best
def _total(sheet: SheetInPlay) -> int:
    return sheet.total


def reasons_for(
    play: Play, best: Play | None, choices: Choices, others: Sequence[SheetInPlay], lead: int | None
) -> Iterator[Phrase]:
    """`best` is the play that beats it. `lead` is the final one, if the game should end now."""
    before, after, moves = choices.sheet, choices.outcome(play), list(filter(None, play))
    has_white_move = any(choices.whites)
    against = list(_against(before, after, choices.outcome(best))) if best else []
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
    elif choices.is_penalty(play):
        is_forced = not has_white_move and not choices.colored_after(None)
        key = "coach.forced" if is_forced else "coach.penalty"
        yield phrase(key, points=before.edition.penalty_points)
    elif not moves and not against:
        yield phrase("coach.waits" if has_white_move else "coach.no_box")
    if locks := [move.row for move in moves if move.locks]:
        yield phrase("coach.locks", rows=locks)
    if after.shows_the_end:
        return
    gain, skips = _total(after) - _total(before), sum(move.skips for move in moves)
    if moves and against:
        yield phrase("coach.gains_only", points=gain)
    elif moves:
        yield phrase("coach.gains" if skips else "coach.gains_freely", points=gain, skips=skips)
    yield from against
    if (move := play.colored) and _may_be_locked_first(move.row, choices, others):
        yield phrase("coach.other_locks", row=move.row)
    for row in dict.fromkeys(move.row for move in moves if move.row not in locks):
        if _may_lock_now(after, row) and not _may_lock_now(before, row):
            yield phrase("coach.readies", row=row)
        elif not _could_still_lock(after, row) and _could_still_lock(before, row):
            yield phrase("coach.gives_up", row=row)


def _against(before: SheetInPlay, after: SheetInPlay, best: SheetInPlay) -> Iterator[Phrase]:
    """The boxes that only the best play keeps or crosses, and how often their numbers come."""
    if best.shows_the_end:
        yield phrase("coach.goes_on")
        return
    if locks := sorted(best.locked - after.locked):
        yield phrase("coach.misses_lock", row=locks[0])
        return
    skipped, missed = [], []
    for row in COLORS:
        has, ahead = after.row(row).crossed, after.numbers_ahead(row)
        for number in before.numbers_ahead(row):
            if number in best.row(row).crossed and number in ahead:
                missed.append(Spot(row, number))
            is_saved = number in (*best.row(row).crossed, *best.numbers_ahead(row))
            if is_saved and number not in (*has, *ahead):
                skipped.append(Spot(row, number))
    if spots := skipped or missed:
        ways = ways_to_roll(spot.number for spot in spots)
        key = "coach.skips_more" if skipped else "coach.misses"
        by_row = groupby(spots, lambda spot: spot.row)
        spans = [(row, [spot.number for spot in run]) for row, run in by_row]
        yield phrase(key, spans=spans, ways=ways)


def _may_lock_now(sheet: SheetInPlay, row: str) -> bool:
    last = Spot(row, sheet.rows[row].numbers[-1])
    return sheet.state(last) == "open" and sheet.would_lock(last)


def _may_be_locked_first(row: str, choices: Choices, others: Sequence[SheetInPlay]) -> bool:
    is_last = sum(choices.roll.white) == choices.sheet.rows[row].numbers[-1]
    return is_last and any(_may_lock_now(other, row) for other in others)


def _could_still_lock(sheet: SheetInPlay, row: str) -> bool:
    """If it crossed every box that is left."""
    ahead = sheet.numbers_ahead(row)[:-1]
    return _may_lock_now(sheet.after(*(Spot(row, number) for number in ahead)), row)
