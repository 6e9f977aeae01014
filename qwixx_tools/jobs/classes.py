"""From a class list to pupils with their levels and groups."""

from collections import Counter
from collections.abc import Callable, Sequence

from qwixx_tools.jobs.events import seats_for
from qwixx_tools.league.seating import Seat, seat
from qwixx_tools.problems import Note, Problem
from qwixx_tools.teaching.pupils import Pupil
from qwixx_tools.text import fold

_AT_A_TABLE = 4


def one_each(listed: Sequence[Seat]) -> list[Seat]:
    """A list that has a line for each game names a pupil once for each."""
    if not any(one.game for one in listed):
        return list(listed)
    firsts: dict[str, Seat] = {}
    return [one for one in listed if firsts.setdefault(one.player, one) is one]


def pupils_on(listed: Sequence[Seat], level: int, note: Note) -> list[Pupil]:
    """`level` is for those who have none of their own."""
    own = [one.level if isinstance(one.level, int) else None for one in listed]
    if odd := [one for one in listed if isinstance(one.level, str)]:
        if 2 * len(odd) >= sum(one.level is not None for one in listed):
            note(Problem("not_levels", example=odd[0].level, level=level))
            own = [None] * len(listed)
        else:
            names = [f"{one.player} ({one.level})" for one in odd[:10]]
            note(Problem("odd_levels", names=names, level=level))
    pupils = [Pupil(one.player, given or level) for one, given in zip(listed, own, strict=True)]
    if any(own):
        counts = sorted(Counter(pupil.level for pupil in pupils).items())
        note(Problem("own_levels", counts=[f"{count} at level {n}" for n, count in counts]))
        if without := [one.player for one in listed if one.level is None]:
            note(Problem("no_level_given", names=without[:10], level=level))
    return pupils


def numbered(pupils: Sequence[Pupil], can_print: Callable[[str], bool]) -> list[Pupil]:
    """With their places on the list, where a name cannot be printed or is another's too."""
    times, told_apart = Counter(fold(pupil.name) for pupil in pupils), []
    for number, pupil in enumerate(pupils, 1):
        is_printable = can_print(pupil.name)
        if not is_printable or (pupil.name and times[fold(pupil.name)] > 1):
            pupil = pupil._replace(number=number, is_printable=is_printable)
        told_apart.append(pupil)
    return told_apart


def tables_for(listed: Sequence[Seat], seed: int, note: Note) -> list[Seat]:
    """For one game, with no number: the list's own tables, or else tables by lot."""
    first = [one._replace(game=None) for one in listed if one.game == listed[0].game]
    names = [one.player for one in one_each(listed)]
    seats = seats_for(first, None, None, None, note) or seat({1: names}, _AT_A_TABLE, seed)
    return [one._replace(game=None) for one in seats]


def in_groups(pupils: Sequence[Pupil], seats: Sequence[Seat]) -> list[Pupil]:
    """In the order of the seats. Two pupils may have one name."""
    waiting, seated = list(pupils), []
    for one in seats:
        pupil = next(pupil for pupil in waiting if pupil.name == one.player)
        waiting.remove(pupil)
        seated.append(pupil._replace(group=one.table or ""))
    return [*seated, *waiting]
