"""Making, taking back and mending one seat's crosses."""

from collections.abc import Collection

from qwixx_tools.keeper.games import KeptGame, KeptSeat
from qwixx_tools.play.sheet import MAY_CROSS, SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS, LOCK, PENALTIES, Spot


def cross(game: KeptGame, seat: KeptSeat, spot: Spot, seen_locks: Collection[str]) -> KeptSeat:
    """Judged by the table as its player saw it, and not as it has since become."""
    sheet = game.in_play(seat, game.position().closed.intersection(seen_locks))
    if sheet.has(spot):
        return seat
    if sheet.state(spot) == "forced-first" and not game.is_closed:
        # The page keeps such a tap, and sends it again after the forced cross.
        raise InputError(Problem("forced_first"))
    if sheet.state(spot) not in MAY_CROSS:
        raise _barred(sheet, spot)
    return seat._replace(crosses=(*seat.crosses, spot))


def without(seat: KeptSeat, spot: Spot) -> KeptSeat:
    """A second cross goes with its first. Penalties are alike, so the last one goes."""
    penalties = [index for index, cross in enumerate(seat.crosses) if cross.row == PENALTIES]
    if spot.row == PENALTIES and 0 < spot.number <= len(penalties):
        return seat._replace(
            crosses=seat.crosses[: penalties[-1]] + seat.crosses[penalties[-1] + 1 :]
        )
    gone = (spot, spot._replace(second=True))
    return seat._replace(crosses=tuple(cross for cross in seat.crosses if cross not in gone))


def mend_in(game: KeptGame, seat: KeptSeat, spot: Spot) -> KeptSeat:
    """A forgotten cross is put where it would have been made, whatever was locked since."""
    crosses = seat.crosses
    if game.on_paper:
        return seat._replace(crosses=tuple(dict.fromkeys((*crosses, spot))))
    if game.in_play(seat).has(spot):
        return seat
    for index in range(len(crosses), -1, -1):
        if game.in_play(seat._replace(crosses=crosses[:index])).state(spot) in MAY_CROSS:
            return seat._replace(crosses=(*crosses[:index], spot, *crosses[index:]))
    raise _barred(game.in_play(seat), spot)


def mend_out(game: KeptGame, seat: KeptSeat, spot: Spot, anyway: bool) -> KeptSeat:
    """Refused if a lock rests on the cross, unless it is to go `anyway`."""
    if game.on_paper:
        mended = seat._replace(crosses=tuple(cross for cross in seat.crosses if cross != spot))
    elif spot.number == LOCK and spot.row in COLORS:
        raise InputError(Problem("barred", state="with-last-number", needed=0))
    else:
        mended = without(seat, spot)
    is_last = spot.row in COLORS and spot.number in seat.edition.rows[spot.row].last_numbers
    if not (anyway or is_last) and (lost := _locks(game, seat) - _locks(game, mended)):
        raise InputError(Problem("lock_needs", row=min(lost)))
    return mended


def _locks(game: KeptGame, seat: KeptSeat) -> frozenset[str]:
    if game.on_paper:
        return SheetInPlay.as_written(seat.on_paper(), game.rules).locked
    return game.in_play(seat).locked


def _barred(sheet: SheetInPlay, spot: Spot) -> InputError:
    needed = sheet.edition.crosses_to_lock
    return InputError(Problem("barred", state=sheet.state(spot), needed=needed))
