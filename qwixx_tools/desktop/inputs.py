"""From paths and folders to a job's inputs."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from qwixx_tools.desktop.writing import Writer
from qwixx_tools.files import MEGABYTE, STDIN, StrPath, is_file, is_folder, read_bytes, shown_name
from qwixx_tools.named_bytes import Input, Memo, NamedBytes
from qwixx_tools.problems import Note, Problem, ignore_note

_READ = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".json", ".xml", ".qwixx")
# What lies beside a club's records as a matter of course.
_EXPECTED = (".toml", ".pdf", ".png", ".jpg", ".jpeg", ".heic", ".webp", ".bak")


def input_at(path: StrPath) -> Input:
    name, read = shown_name(path), partial(read_bytes, path)
    if path == STDIN:
        return Input(name, read, Path())
    return Input(name, read, Path(path).parent, _memo_at(f"{name}.qwixx.toml"))


def inputs_at(paths: Iterable[StrPath], note: Note) -> list[Input]:
    """Files as they are given, and for each folder the files in it that may hold games."""
    inputs: list[Input] = []
    for path in paths:
        if path != STDIN and is_folder(path) and (files := _files_in(Path(path), note)):
            inputs += (input_at(file)._replace(is_from_folder=True) for file in files)
        else:
            inputs.append(input_at(path))  # an empty folder is refused in its turn
    return inputs


def each_once(inputs: Iterable[Input]) -> list[Input]:
    """Without a file that was reached a second way, as by its name and by its folder."""
    by_place: dict[str, Input] = {}
    for one in inputs:
        place = os.path.realpath(one.name) if is_file(one.name) else one.name
        if place not in by_place or not one.is_from_folder:
            by_place[place] = one
    return list(by_place.values())


def _memo_at(path: str) -> Memo:
    def read() -> bytes | None:
        return read_bytes(path, MEGABYTE) if is_file(path) else None

    def write(data: bytes) -> None:
        Writer((), ignore_note).write([], edited=[NamedBytes(path, data)])

    return Memo(path, read, write)


def _files_in(folder: Path, note: Note) -> list[Path]:
    # Office keeps a lock file named ~$... beside an open workbook.
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    if others := [path.name for path in paths if path.suffix.lower() not in _READ + _EXPECTED]:
        note(Problem("other_suffixes", names=others[:10]).at(str(folder)))
    files = [path for path in paths if path.suffix.lower() in _READ]
    if not files:
        note(Problem("nothing_in_folder", suffixes=_READ).at(str(folder)))
    return files
