"""The files of games in a folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from qwixx_tools.errors import InputError, listing
from qwixx_tools.formats.files import STDIN, Note

_READ = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".json", ".qwixx")
# What lies beside a club's records as a matter of course.
_EXPECTED = (".toml", ".pdf", ".png", ".jpg", ".jpeg", ".heic", ".webp")


def files_in(names: Iterable[str], note: Note) -> list[str]:
    """Files as given and folders opened, each file once however it was reached."""
    files: dict[object, str] = {}
    for name in names:
        folder = name != STDIN and Path(name).is_dir()
        for file in _walk(Path(name), note) if folder else [name]:
            files.setdefault(Path(file).resolve(), file)
    return list(files.values())


def _walk(folder: Path, note: Note) -> Iterator[str]:
    # Office keeps a lock file named ~$... beside an open workbook.
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    if others := [path.name for path in paths if path.suffix.lower() not in _READ + _EXPECTED]:
        note(f"{folder}: passed over {listing(others[:10])}. Name a file to have it read.")
    if not any(path.suffix.lower() in _READ for path in paths):
        raise InputError(f"No file in this folder ends in {listing(_READ, 'or')}.", str(folder))
    return (str(path) for path in paths if path.suffix.lower() in _READ)
