"""The names that are to be printed, or given to scanned sheets."""

import re
from collections import Counter

from qwixx_tools.jobs.choices import check_lengths
from qwixx_tools.jobs.orders import Players
from qwixx_tools.league.seating import Seat, names_in
from qwixx_tools.named_bytes import Input
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.sources import Content
from qwixx_tools.text import counted, tidy


def typed_names(text: str | None) -> list[str]:
    """With commas between them."""
    names = [name for part in re.split(r"[,;\n]", text or "") if (name := tidy(part))]
    if text is not None and not names:
        raise InputError(Problem("no_players"))
    if len(names) == 1 and names[0].isdecimal():
        raise InputError(Problem("players_as_count", count=names[0]))
    return names


def as_seats(players: Players) -> list[Seat]:
    if isinstance(players, str):
        raise InputError(Problem("players_as_text"))
    seats = [one if isinstance(one, Seat) else Seat(one) for one in players]
    check_lengths(seat.player for seat in seats)
    return seats


def players_of(players: Players, class_list: Input | None, options: ReadOptions) -> list[Seat]:
    """With any games and tables that a class list gives."""
    listed = as_seats(players)
    if class_list is not None:
        from qwixx_tools.reading.class_lists import LARGEST_LIST, read_list

        if listed:
            raise InputError(Problem("players_twice"))
        listed = read_list(Content.of(class_list, options, LARGEST_LIST), options)
        names = names_in(listed)
        count = counted(len(names), "name")
        read = Problem("names_read", count=count, first=names[0], last=names[-1])
        options.note(read.at(class_list.name))
    times = Counter((one.player, one.game) for one in listed if one.player)
    if twice := [*dict.fromkeys(name for (name, _), count in times.items() if count > 1)]:
        options.note(Problem("names_twice", names=twice[:10]))
    return listed


def pasted_list(text: str, options: ReadOptions) -> list[Seat]:
    """One typed line is names between commas, as `--players` is. All else is a class list."""
    from qwixx_tools.reading.class_lists import read_list

    if not text.strip(",; \t\r\n"):
        return []
    if "\n" in text.strip() or "\t" in text.strip():
        return read_list(Content(text), options)
    return players_of(typed_names(text), None, options)
