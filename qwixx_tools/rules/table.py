"""What only the whole table can show: whether these sheets can come from one finished game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from qwixx_tools.rules.basics import COLORS, Rules
from qwixx_tools.rules.board import Board
from qwixx_tools.rules.finding import Finding, error, warning
from qwixx_tools.rules.sheet import Sheet, same_player


class SeatedSheet(NamedTuple):
    name: str
    sheet: Sheet
    board: Board

    @property
    def hides_locks(self) -> bool:
        tallies = self.board.tallies.values()
        return self.sheet.rows is None or any(tally.locked is None for tally in tallies)

    @property
    def out_of_penalties(self) -> bool:
        return (self.sheet.penalties or 0) >= self.sheet.edition.penalties


class Ending(NamedTuple):
    """What ended the game: enough locked colors, or the last penalty of these players."""

    locked: tuple[str, ...]
    penalized: tuple[str, ...]


def how_it_ended(seats: Sequence[SeatedSheet], rules: Rules) -> Ending | None:
    locked = _locked_colors(seats)
    ending = Ending(
        locked if len(locked) >= rules.locks_to_end else (),
        tuple(seat.name for seat in seats if seat.out_of_penalties),
    )
    return ending if any(ending) else None


def nothing_closed(seats: Sequence[SeatedSheet]) -> bool:
    """Whether the sheets show a finished game in which no row was closed."""
    ended = any(seat.out_of_penalties for seat in seats)
    return ended and not any(seat.hides_locks or seat.board.locked for seat in seats)


def check_table(seats: Sequence[SeatedSheet], rules: Rules) -> list[Finding]:
    findings = [*_check_names(seats), *_check_editions(seats), *_check_ending(seats, rules)]
    if rules is Rules.OFFICIAL:
        findings += _check_locks(seats, rules.locks_to_end)
    return findings


def _locked_colors(seats: Sequence[SeatedSheet]) -> tuple[str, ...]:
    locked = {color for seat in seats for color in seat.board.locked}
    return tuple(color for color in COLORS if color in locked)


def _check_names(seats: Sequence[SeatedSheet]) -> Iterator[Finding]:
    names = [seat.sheet.player for seat in seats if seat.sheet.player]
    times = Counter(map(same_player, names))
    for name in names:
        if (count := times.pop(same_player(name), 0)) > 1:
            yield warning("same-name", name=name, times=count)


def _check_editions(seats: Sequence[SeatedSheet]) -> Iterator[Finding]:
    editions = dict.fromkeys(seat.sheet.edition for seat in seats)
    names = [edition.name for edition in editions]
    if len({edition.die_sides for edition in editions}) > 1:
        yield error("mixed-editions", None, "dice", editions=names)
    elif len({edition.family for edition in editions}) > 1:
        # No rule forbids it, but the totals do not compare.
        yield warning("mixed-editions", editions=names)


def _check_ending(seats: Sequence[SeatedSheet], rules: Rules) -> Iterator[Finding]:
    ending, to_end = how_it_ended(seats, rules), rules.locks_to_end
    penalties = seats[0].sheet.edition.penalties
    if ending is None:
        if not any(seat.hides_locks for seat in seats):
            yield warning("game-not-over", to_end=to_end, penalties=penalties)
    elif len(ending.penalized) > 1:
        # Only the roller takes a penalty, and the first to run out ends the game.
        yield error(
            "play-after-end", None, "penalties", players=ending.penalized, penalties=penalties
        )
    elif all(ending) and rules is Rules.OFFICIAL:
        # A table may let the roller finish the last roll. One sheet with both has its own error.
        both = any(seat.out_of_penalties and len(seat.board.locked) >= to_end for seat in seats)
        if not both:
            name, rows = ending.penalized[0], ending.locked
            yield warning("two-endings", name=name, rows=rows, penalties=penalties)


def _check_locks(seats: Sequence[SeatedSheet], to_end: int) -> Iterator[Finding]:
    """More colors than end the game can be locked only by closing together on the last roll."""
    locked = _locked_colors(seats)
    if len(locked) <= to_end or any(len(seat.board.locked) > to_end for seat in seats):
        return
    specials = [(s, seat.board.rows) for seat in seats for s in seat.sheet.edition.specials]
    if any(special.closes_several_rows for special, _ in specials):
        return
    # The first color may have closed earlier. Each player has one cross for all the others.
    endings = [
        last
        for last in map(set, combinations(locked, len(locked) - to_end + 1))
        if all(len(last.intersection(seat.board.locked)) <= 1 for seat in seats)
    ]
    if any(special.closes_any_row(rows) for special, rows in specials):
        if not endings:
            yield warning("many-locks", None, "table", rows=locked, to_end=to_end)
    elif not any(_one_white_sum_closes(seats, last) for last in endings):
        yield error("play-after-end", None, "table", rows=locked, to_end=to_end)


def _one_white_sum_closes(seats: Sequence[SeatedSheet], colors: set[str]) -> bool:
    sums = []
    for seat in seats:
        for color in colors.intersection(seat.board.locked):
            last = set(seat.sheet.edition.rows[color].last_numbers)
            sums.append(last & (seat.board.tallies[color].boxes or last))
    return bool(set.intersection(*sums))
