"""The names that are to be printed, or given to scanned sheets."""

from collections import Counter
from pathlib import Path

from qwixx_tools.files import check_not_input
from qwixx_tools.league.seating import Seat, names_in
from qwixx_tools.problems import Problem
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.text import counted


def gather_list(
    players: str | None, file: str | None, output: str | None, options: ReadOptions
) -> list[Seat]:
    """With any games and tables that a class list gives."""
    if players is None and file is None:
        return []
    from qwixx_tools.reading.class_lists import gather_players

    if file and output:
        check_not_input(Path(output), [file])
    listed = gather_players(players, file, options)
    names = names_in(listed)
    if file:
        count = counted(len(names), "name")
        options.note(Problem("names_read", count=count, first=names[0], last=names[-1]).at(file))
    times = Counter((one.player, one.game) for one in listed)
    if twice := [*dict.fromkeys(name for (name, _), count in times.items() if count > 1)]:
        options.note(Problem("names_twice", names=twice[:10]))
    return listed
