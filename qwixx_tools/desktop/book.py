"""A transcript on disk, to which games are added."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock, Timeout

from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.desktop.writing import Writer
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.book import Book
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.sheet import Game

_SUFFIXES = (".txt", ".qwixx")
_LONGEST_WAIT = 30  # seconds


class BookFile:
    """Checked when it is opened, so that a wrong file is refused before any work is done."""

    def __init__(self, path: StrPath, writer: Writer, options: ReadOptions) -> None:
        self.path, self._writer, self._options = Path(path), writer, options
        if self.path.suffix.lower() not in _SUFFIXES:
            raise InputError(Problem("not_txt"), str(path))
        writer.check(path, is_update=True)
        self.read()

    def read(self) -> Book:
        file = input_at(self.path)
        if not self.path.exists():
            file = Input.of(file.name, b"")._replace(folder=file.folder)
        return Book(file, self._options)

    def add(
        self, games: Sequence[Game], again: bool = False, also: Sequence[NamedBytes] = ()
    ) -> int:
        """Those that are not in it yet, or all of them `again`. Says how many."""
        with self._alone():
            data, added = self.read().with_games(games, again)
            self._writer.write(also, [NamedBytes(str(self.path), data)] if added else [])
        return added

    def change(self, old: Game | None, new: Game | None) -> None:
        """Corrects a game, or takes it out. With no `old` one, it adds the new."""
        if old:
            with self._alone():
                data = self.read().with_correction(old, new)
                self._writer.write([], [NamedBytes(str(self.path), data)], only_added=False)
        elif new:
            self.add([new], again=True)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Two programs that each read, add and write would lose one of the games."""
        name = sha256(os.fsencode(os.path.realpath(self.path))).hexdigest()[:24]
        try:
            with FileLock(Path(gettempdir(), f"qwixx-{name}.lock"), _LONGEST_WAIT, mode=0o666):
                yield
        except Timeout:
            raise InputError(Problem("file_in_use"), str(self.path)) from None
