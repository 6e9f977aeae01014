"""Making, taking back and mending one seat's crosses."""

from qwixx_tools.keeper import bodies
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.spot_ids import spot_named
from qwixx_tools.play.sheet import MAY_CROSS, SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS, LOCK, PENALTIES, Spot


def cross(game: KeptGame, body: bodies.Tap, visitor: Visitor) -> KeptGame:
    """Judged by the table as its player saw it, and not as it has since become."""
    seat, spot = _tapped(game, body, visitor)
    sheet = game.in_play(seat, game.position().closed.intersection(body.seen_locks))
    if sheet.has(spot):
        return game
    if sheet.state(spot) == "forced-first" and not game.is_closed:
        # The page keeps such a tap, and sends it again after the forced cross.
        raise InputError(Problem("forced_first"))
    if sheet.state(spot) not in MAY_CROSS:
        raise _barred(sheet, spot)
    return game.with_seats(seat._replace(crosses=(*seat.crosses, spot)))


def take_back(game: KeptGame, body: bodies.Tap, visitor: Visitor) -> KeptGame:
    return game.with_seats(_without(*_tapped(game, body, visitor)))


def _tapped(game: KeptGame, body: bodies.Tap, visitor: Visitor) -> tuple[KeptSeat, Spot]:
    """A tap that arrives after the end still counts, as the page sends none that is made later."""
    seat = game.seat_to_change(body.seat, visitor)
    if game.is_on_paper(seat):
        raise InputError(Problem("ended"))
    return seat, spot_named(seat.edition, body.spot)


def _without(seat: KeptSeat, spot: Spot) -> KeptSeat:
    """A second cross goes with its first. Penalties are alike, so the last one goes."""
    penalties = [index for index, cross in enumerate(seat.crosses) if cross.row == PENALTIES]
    if spot.row == PENALTIES and 0 < spot.number <= len(penalties):
        return seat._replace(
            crosses=seat.crosses[: penalties[-1]] + seat.crosses[penalties[-1] + 1 :]
        )
    gone = (spot, spot._replace(second=True))
    return seat._replace(crosses=tuple(cross for cross in seat.crosses if cross not in gone))


def mend_in(game: KeptGame, body: bodies.Mend, visitor: Visitor) -> KeptGame:
    """A forgotten cross is put where it would have been made, whatever was locked since."""
    seat, spot = _to_mend(game, body, visitor)
    crosses = seat.crosses
    if game.on_paper:
        return game.with_seats(seat._replace(crosses=tuple(dict.fromkeys((*crosses, spot)))))
    if game.in_play(seat).has(spot):
        return game.with_seats(seat)
    for index in range(len(crosses), -1, -1):
        if game.in_play(seat._replace(crosses=crosses[:index])).state(spot) in MAY_CROSS:
            mended = (*crosses[:index], spot, *crosses[index:])
            return game.with_seats(seat._replace(crosses=mended))
    raise _barred(game.in_play(seat), spot)


def mend_out(game: KeptGame, body: bodies.Mend, visitor: Visitor) -> KeptGame:
    """Refused if a lock rests on the cross, unless it is to go `anyway`."""
    seat, spot = _to_mend(game, body, visitor)
    if game.on_paper:
        mended = seat._replace(crosses=tuple(cross for cross in seat.crosses if cross != spot))
    elif spot.number == LOCK and spot.row in COLORS:
        raise InputError(Problem("barred", state="with-last-number", needed=0))
    else:
        mended = _without(seat, spot)
    is_last = spot.row in COLORS and spot.number in seat.edition.rows[spot.row].last_numbers
    if not (body.anyway or is_last) and (lost := _locks(game, seat) - _locks(game, mended)):
        raise InputError(Problem("lock_needs", row=min(lost)))
    return game.with_seats(mended)


def _to_mend(game: KeptGame, body: bodies.Mend, visitor: Visitor) -> tuple[KeptSeat, Spot]:
    """From now on the seat's crosses are what counts."""
    game.require_host(visitor)
    seat = game.seat(body.seat)
    if not seat.has_boxes:
        raise InputError(Problem("only_counts"))
    return seat._replace(written=None), spot_named(seat.edition, body.spot)


def _locks(game: KeptGame, seat: KeptSeat) -> frozenset[str]:
    if game.on_paper:
        return SheetInPlay.as_written(seat.on_paper(), game.rules).locked
    return game.in_play(seat).locked


def _barred(sheet: SheetInPlay, spot: Spot) -> InputError:
    needed = sheet.edition.crosses_to_lock
    return InputError(Problem("barred", state=sheet.state(spot), needed=needed))
