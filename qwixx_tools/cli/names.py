"""The names that a printing command is given."""

from collections import Counter
from pathlib import Path

from qwixx_tools.cli import console
from qwixx_tools.errors import listing
from qwixx_tools.formats.files import check_not_input
from qwixx_tools.formats.text import counted


def names_to_print(
    players: str | None, file: str | None, encoding: str | None, output: str | None
) -> list[str]:
    if players is None and file is None:
        return []
    from qwixx_tools.formats.reading.players import gather_players

    if file and output:
        check_not_input(Path(output), [file])
    names = gather_players(players, file, encoding, console.note)
    if file:
        console.note(f"{file}: {counted(len(names), 'name')}, from {names[0]} to {names[-1]}.")
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        console.note(f"Listed more than once: {listing(twice[:10])}.")
    return names
