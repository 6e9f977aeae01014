"""The names that are to be printed, or given to scanned sheets."""

import re
from collections import Counter
from pathlib import Path

from qwixx_tools.files import check_not_input
from qwixx_tools.league.seating import Seat, names_in
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.sources import Source
from qwixx_tools.text import counted, tidy


def gather_list(
    players: str | None, file: str | None, output: str | None, options: ReadOptions
) -> list[Seat]:
    """With any games and tables that a class list gives."""
    if players is None and file is None:
        return []
    if players is not None and file is not None:
        raise InputError(Problem("players_twice"))
    if file is not None:
        from qwixx_tools.reading.class_lists import LARGEST_LIST, read_list

        if output:
            check_not_input(Path(output), [file])
        listed = read_list(Source.of_file(file, options, LARGEST_LIST), options)
    else:
        listed = [Seat(name) for part in re.split(r"[,;\n]", players or "") if (name := tidy(part))]
    if not listed:
        raise InputError(Problem("no_players"))
    names = names_in(listed)
    if file:
        count = counted(len(names), "name")
        options.note(Problem("names_read", count=count, first=names[0], last=names[-1]).at(file))
    times = Counter((one.player, one.game) for one in listed)
    if twice := [*dict.fromkeys(name for (name, _), count in times.items() if count > 1)]:
        options.note(Problem("names_twice", names=twice[:10]))
    return listed
