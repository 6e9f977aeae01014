"""Adding games to a transcript, with everything that it held kept."""

from collections.abc import Iterable
from pathlib import Path

from qwixx_tools.files import StrPath, check_not_input, decode, read_bytes, write_atomically
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.reading.drafts import Origin
from qwixx_tools.reading.grid import has_header
from qwixx_tools.reading.options import LARGEST_FILE, ReadOptions, split_lines
from qwixx_tools.reading.transcript import read_transcript
from qwixx_tools.rules.sheet import Game

_SUFFIXES = (".txt", ".qwixx")


class Logbook:
    """Checked when it is opened, so that a wrong file is refused before any work is done."""

    def __init__(self, path: StrPath, inputs: Iterable[StrPath], options: ReadOptions) -> None:
        self.path, self._options = Path(path), options
        check_not_input(self.path, inputs)
        if self.path.suffix.lower() not in _SUFFIXES:
            raise InputError(Problem("not_txt"), str(path))
        self._held()

    def add(self, games: Iterable[str]) -> int:
        """Append the games that are not in it yet, and say how many those were."""
        held = self._held()
        known = held.replace("\r\n", "\n")
        new = [game for game in games if game not in known]
        if new:
            ending = "\r\n" if "\r\n" in held else "\n"
            text = "".join(f"\n{game}" for game in new).replace("\n", ending)
            whole = held + ending * (not held.endswith("\n")) + text if held else text.lstrip()
            self._read(whole)
            write_atomically(self.path, whole.encode(errors="backslashreplace"))
        return len(new)

    def _held(self) -> str:
        if not self.path.exists():
            return ""
        text = decode(read_bytes(self.path, LARGEST_FILE), str(self.path), self._options.encoding)
        # With a game after it, a file that has only a head or comments reads as well.
        titles: list[Problem] = []
        games = self._read(f"{text}\ngame:\nplayer:", titles.append)
        if (titles and not games[1:]) or has_header(split_lines(text, str(self.path))):
            raise InputError(Problem("no_transcript"), str(self.path))
        return text

    def _read(self, text: str, note: Note = ignore_note) -> list[Game]:
        name, options = str(self.path), self._options._replace(note=note, rules=None)
        try:
            return read_transcript(split_lines(text, name), Origin(name, self.path.parent), options)
        except InputError as problem:
            cause = Problem("bad_transcript", problem=problem.found.at(None))
            raise InputError(cause, name, problem.line) from None
