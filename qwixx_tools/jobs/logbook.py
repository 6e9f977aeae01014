"""Adding games to a transcript. Every byte that it held stays as it was."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock, Timeout

from qwixx_tools.files import (
    REPORT_END,
    Decoded,
    StrPath,
    check_not_input,
    decode,
    read_bytes,
    write_atomically,
)
from qwixx_tools.league.lookalikes import repeats_among
from qwixx_tools.league.rounds import names_a_table
from qwixx_tools.problems import InputError, Problem, ignore_note
from qwixx_tools.reading.options import LARGEST_FILE, Guidance, ReadOptions, split_lines
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.sources import Source
from qwixx_tools.reading.tables.grid import has_header
from qwixx_tools.rules.referee import score_game
from qwixx_tools.rules.sheet import Game

_SUFFIXES = (".txt", ".qwixx")
_LONGEST_WAIT = 30  # seconds


class Logbook:
    """Checked when it is opened, so that a wrong file is refused before any work is done."""

    def __init__(self, path: StrPath, inputs: Iterable[StrPath], options: ReadOptions) -> None:
        self.path = Path(path)
        self._encoding = options.guidance.encoding
        # What is unclear about its earlier games is for whoever reads them to settle.
        self._options = ReadOptions(options.edition, guidance=Guidance(accept=True))
        self._note = options.note
        check_not_input(self.path, inputs)
        if self.path.suffix.lower() not in _SUFFIXES:
            raise InputError(Problem("not_txt"), str(path))
        self._held()

    def add(self, games: Iterable[str], again: bool = False) -> int:
        """Append the games that are not in it yet, or all of them `again`. Says how many."""
        with self._alone():
            data, (held, encoding) = self._held()
            known = held.replace("\r\n", "\n")
            new = [game for game in games if again or game not in known]
            if new:
                ending = "\r\n" if "\r\n" in held else "\n"
                text = "".join(f"\n{game}" for game in new).replace("\n", ending)
                text = ending * (not held.endswith("\n")) + text if held else text.lstrip()
                saved = self._read(held + text)
                self._note_repeats(saved, len(new))
                self._note_lone_players(saved, len(new))
                write_atomically(
                    self.path, data.removesuffix(b"\x1a") + self._encoded(text, data, encoding)
                )
        return len(new)

    def _note_repeats(self, games: list[Game], added: int) -> None:
        """A game that was scanned or typed again. `standings` puts an event's tables together."""
        new = {game.source.line for game in games[-added:] if not names_a_table(game)}
        for earlier, later in repeats_among(map(score_game, games)):
            if later.game.source.line in new:
                self._note(Problem("saved_before").at(str(self.path), earlier.game.source.line))

    def _note_lone_players(self, games: list[Game], added: int) -> None:
        """Somebody who was forgotten in the game before, or whose score was to be corrected."""
        for before, game in pairwise(games[-added - 1 :]):
            sheet, *others = game.sheets
            if before.sheets[1:] and sheet.player and not (others or game.name):
                problem = Problem("saved_alone", name=sheet.player)
                self._note(problem.at(str(self.path), game.source.line))

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Two programs that each read, add and write would lose one of the games."""
        name = sha256(os.fsencode(os.path.realpath(self.path))).hexdigest()[:24]
        try:
            with FileLock(Path(gettempdir(), f"qwixx-{name}.lock"), _LONGEST_WAIT, mode=0o666):
                yield
        except Timeout:
            raise InputError(Problem("file_in_use"), str(self.path)) from None

    def _encoded(self, text: str, before: bytes, encoding: str) -> bytes:
        if encoding.replace("-", "_").lower() in ("utf_16", "utf_32", "utf_8_sig") and before:
            order = "be" if before.startswith((b"\xfe", b"\0")) else "le"
            encoding = "utf_8" if "8" in encoding else f"{encoding}_{order}"
        if encoding == "cp1252" and not self._encoding and not text.isascii():
            self._note(Problem("western_text").at(str(self.path)))
        try:
            return text.encode(encoding)
        except UnicodeEncodeError as error:
            problem = Problem(
                "not_encodable", encoding=encoding, text=text[error.start : error.end]
            )
            raise InputError(problem, str(self.path)) from None

    def _held(self) -> tuple[bytes, Decoded]:
        data, name = (
            read_bytes(self.path, LARGEST_FILE) if self.path.exists() else b"",
            str(self.path),
        )
        if not data:
            return data, Decoded("", self._encoding or "utf_8")
        held = decode(data, name, self._encoding)
        if held.text.rstrip().endswith(REPORT_END):
            raise InputError(Problem("is_a_report"), name)
        # With a game after it, a file that has only a head or comments reads as well.
        notes: list[Problem] = []
        games = self._read(f"{held.text}\ngame:\nplayer:", notes)
        if (notes and not games[1:]) or has_header(split_lines(held.text, name)):
            raise InputError(Problem("no_transcript"), name)
        return data, held

    def _read(self, text: str, notes: list[Problem] | None = None) -> list[Game]:
        name, note = str(self.path), ignore_note if notes is None else notes.append
        try:
            source = Source(text, name, self.path.parent)
            return read_source(source, self._options._replace(note=note))
        except InputError as problem:
            cause = Problem("bad_transcript", problem=problem.found.at(None))
            raise InputError(cause, name, problem.line) from None
