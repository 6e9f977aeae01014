"""The names that a printing command is given."""

from pathlib import Path

from qwixx_tools.cli import console
from qwixx_tools.formats.files import check_not_input


def names_to_print(
    players: str | None, file: str | None, encoding: str | None, output: str | None
) -> list[str]:
    if players is None and file is None:
        return []
    from qwixx_tools.formats.reading.players import gather_players

    if file and output:
        check_not_input(Path(output), [file])
    return gather_players(players, file, encoding, console.note)
