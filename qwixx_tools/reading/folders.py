"""The files of games in a folder."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from qwixx_tools.files import REPORT_END, SCORE_HEADS, STANDINGS_HEAD, STDIN, is_file, is_folder
from qwixx_tools.problems import InputError, Note, sentence
from qwixx_tools.reading.options import Guidance, ReadOptions
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.sources import Source
from qwixx_tools.text import listing

_LARGEST_LIST = 20_000  # bytes. A larger file is not read twice to find out
_READ = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".json", ".qwixx")
# What lies beside a club's records as a matter of course.
_EXPECTED = (".toml", ".pdf", ".png", ".jpg", ".jpeg", ".heic", ".webp", ".bak")


def files_in(names: Iterable[str], note: Note) -> list[str]:
    """Files as they are given, and for each folder the files of games in it."""
    return [
        file
        for name in names
        for file in (_walk(Path(name), note) if name != STDIN and is_folder(name) else [name])
    ]


def each_once(files: Iterable[str]) -> list[str]:
    """Without a file that was reached a second way, as by its name and by its folder."""
    return list(
        {os.path.realpath(file) if is_file(file) else file: file for file in files}.values()
    )


def is_a_report_of_games(file: str) -> bool:
    """It may be their only record, so it is read, though it often repeats the files beside it."""
    return any(_opens_with(file, head) for head in SCORE_HEADS.values())


def is_a_list_of_players(file: str, options: ReadOptions) -> bool:
    """It gives no game however it is read, and is plain as a list of names."""
    from qwixx_tools.reading.class_lists import read_list

    quiet = ReadOptions(guidance=Guidance(encoding=options.guidance.encoding))
    try:
        source = Source.of_file(file, quiet, _LARGEST_LIST)
        read_source(source, quiet._replace(guidance=quiet.guidance._replace(accept=True)))
    except InputError as error:
        if error.found.code in ("no_table", "no_sheet_typed"):
            with suppress(InputError):
                return not any(
                    re.search("[0-9]{2}", one.player) for one in read_list(source, quiet)
                )
    return False


def _is_a_report(file: str) -> bool:
    """One of text, or a table of standings. It repeats the games beside it."""
    with suppress(OSError), Path(file).open("rb") as opened:
        opened.seek(-2 * len(REPORT_END), os.SEEK_END)
        if opened.read().strip().endswith(REPORT_END.encode()):
            return True
    return _opens_with(file, STANDINGS_HEAD)


def _opens_with(file: str, head: str) -> bool:
    with suppress(OSError), Path(file).open("rb") as opened:
        return head.encode() in opened.read(50).replace(b";", b",")
    return False


def _walk(folder: Path, note: Note) -> list[str]:
    # Office keeps a lock file named ~$... beside an open workbook.
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    if others := [path.name for path in paths if path.suffix.lower() not in _READ + _EXPECTED]:
        note(
            sentence(f"{folder}: passed over {listing(others[:10])}. Name a file to have it read.")
        )
    files = [str(path) for path in paths if path.suffix.lower() in _READ]
    if reports := list(filter(_is_a_report, files)):
        note(sentence(f"{folder}: passed over {listing(reports[:10])}, written by -o."))
        files = [file for file in files if file not in reports]
    if not files and not reports:
        note(sentence(f"{folder}: no file in it ends in {listing(_READ, 'or')}."))
    # An empty folder is then refused in its turn, and the other inputs are still reported.
    return files or [str(folder)]
