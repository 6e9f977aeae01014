"""Making, taking back and mending one seat's crosses, or its figures where those are not known."""

from typing import Annotated

from pydantic import Field

from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor, Written
from qwixx_tools.keeper.protocol import Form, SpotId, spot_named
from qwixx_tools.play.sheet import MAY_CROSS, SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Spot
from qwixx_tools.rules.sheet import Marks

Colors = Annotated[list[SpotId], Field(max_length=len(COLORS))]
Count = Annotated[int, Field(ge=0, le=99)]


class Figures(Form):
    counts: tuple[Count, Count, Count, Count, Count] | None = None  # each color, and the penalties
    total: Annotated[int, Field(ge=-99, le=999)] | None = None


def cross(
    game: KeptGame, visitor: Visitor, seat: int, spot: SpotId, seen_locks: Colors
) -> KeptGame:
    """Judged by the table as its player saw it, and not as it has since become."""
    player, box = _tapped(game, visitor, seat, spot)
    sheet = game.in_play(player, game.position().closed.intersection(seen_locks))
    if sheet.has(box):
        return game
    if sheet.state(box) == "forced-first" and not game.is_closed:
        # The page keeps such a tap, and sends it again after the forced cross.
        raise InputError(Problem("forced_first"))
    if sheet.state(box) not in MAY_CROSS:
        raise _barred(sheet, box)
    return game.with_seats(player._replace(crosses=(*player.crosses, box)))


def take_back(
    game: KeptGame, visitor: Visitor, seat: int, spot: SpotId, seen_locks: Colors
) -> KeptGame:
    return game.with_seats(_without(*_tapped(game, visitor, seat, spot)))


def _tapped(game: KeptGame, visitor: Visitor, seat: int, spot: SpotId) -> tuple[KeptSeat, Spot]:
    """A tap that arrives after the end still counts, as the page sends none that is made later."""
    player = game.seat_to_change(seat, visitor)
    if game.is_on_paper(player):
        raise InputError(Problem("ended"))
    return player, spot_named(player.edition, spot)


def _without(player: KeptSeat, box: Spot) -> KeptSeat:
    """A second cross goes with its first. Penalties are alike, so the last one goes."""
    crosses, gone = player.crosses, (box, box._replace(second=True))
    penalties = [index for index, cross in enumerate(crosses) if cross.row == PENALTIES]
    if box.row == PENALTIES and box.number <= len(penalties):
        return player._replace(crosses=crosses[: penalties[-1]] + crosses[penalties[-1] + 1 :])
    return player._replace(crosses=tuple(cross for cross in crosses if cross not in gone))


def mend_in(game: KeptGame, visitor: Visitor, seat: int, spot: SpotId) -> KeptGame:
    """A forgotten cross is put where it would have been made, whatever was locked since."""
    player, box = _to_mend(game, visitor, seat, spot)
    crosses = player.crosses
    if game.on_paper:
        return game.with_seats(player._replace(crosses=tuple(dict.fromkeys((*crosses, box)))))
    if game.in_play(player).has(box):
        return game.with_seats(player)
    for index in range(len(crosses), -1, -1):
        before, after = crosses[:index], crosses[index:]
        if game.in_play(player._replace(crosses=before)).state(box) in MAY_CROSS:
            return game.with_seats(player._replace(crosses=(*before, box, *after)))
    raise _barred(game.in_play(player), box)


def mend_out(
    game: KeptGame, visitor: Visitor, seat: int, spot: SpotId, anyway: bool = False
) -> KeptGame:
    """Refused if a lock rests on the cross, unless it is to go `anyway`."""
    player, box = _to_mend(game, visitor, seat, spot)
    if game.on_paper:
        mended = player._replace(crosses=tuple(cross for cross in player.crosses if cross != box))
    elif box.number == LOCK and box.row in COLORS:
        raise InputError(Problem("barred", state="with-last-number", needed=0))
    else:
        mended = _without(player, box)
    is_last = box.row in COLORS and box.number in player.edition.rows[box.row].last_numbers
    if not (anyway or is_last) and (lost := _locks(game, player) - _locks(game, mended)):
        raise InputError(Problem("lock_needs", row=min(lost)))
    return game.with_seats(mended)


def _to_mend(game: KeptGame, visitor: Visitor, seat: int, spot: SpotId) -> tuple[KeptSeat, Spot]:
    """From now on the seat's crosses are what counts."""
    game.require_host(visitor)
    player = game.seat(seat)
    if not player.has_boxes:
        raise InputError(Problem("only_counts"))
    return player._replace(written=None), spot_named(player.edition, spot)


def _locks(game: KeptGame, player: KeptSeat) -> frozenset[str]:
    if game.on_paper:
        return SheetInPlay.as_written(player.on_paper(), game.rules).locked
    return game.in_play(player).locked


def _barred(sheet: SheetInPlay, box: Spot) -> InputError:
    needed = sheet.edition.crosses_to_lock
    return InputError(Problem("barred", state=sheet.state(box), needed=needed))


def set_figures(game: KeptGame, visitor: Visitor, seat: int, form: Figures) -> KeptGame:
    game.require_host(visitor)
    if game.seat(seat).has_boxes:
        raise InputError(Problem("only_boxes"))
    return game.with_seats(with_figures(game.seat(seat), form))


def with_figures(player: KeptSeat, given: Figures) -> KeptSeat:
    if given.total is not None:
        return player._replace(crosses=(), written=Written(None, total=given.total))
    if given.counts is None:
        return player
    if player.edition.needs_boxes:
        raise InputError(Problem("only_boxes"))
    *counts, penalties = given.counts
    rows = {color: Marks(crosses=count) for color, count in zip(COLORS, counts, strict=True)}
    return player._replace(crosses=(), written=Written(rows, penalties))
