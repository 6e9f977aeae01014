"""Adding games to a transcript. Every byte that it held stays as it was."""

from collections.abc import Sequence

from qwixx_tools.files import Decoded, decode
from qwixx_tools.league.doubles import repeats_among
from qwixx_tools.named_bytes import Input
from qwixx_tools.our_files import kind_of
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.reading.options import LARGEST_FILE, Guidance, ReadOptions, split_lines
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.sources import Source
from qwixx_tools.reading.tables.grid import has_header
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.referee import score_game
from qwixx_tools.rules.sheet import Game


class Book:
    def __init__(self, file: Input, options: ReadOptions) -> None:
        self._file, self._options, self._data = file, options, file.read(LARGEST_FILE)
        encoding = options.guidance.encoding
        held = Decoded("", encoding or "utf_8")
        self.text, self._encoding = decode(self._data, file.name, encoding) if self._data else held
        if kind_of(self._data) == "text report":
            raise InputError(Problem("is_a_report"), file.name)
        # With a game after it, a file that has only a head or comments reads as well.
        notes: list[Problem] = []
        *self.games, _ = self._read(f"{self.text}\ngame:\nplayer:", notes.append)
        if (notes and not self.games) or has_header(split_lines(self.text, file.name)):
            raise InputError(Problem("no_transcript"), file.name)

    def with_games(self, games: Sequence[Game], again: bool) -> tuple[bytes, int]:
        """With those that are not in it yet, or all of them `again`, and how many those are."""
        texts = [game_transcript(game) for game in games]
        new = [text for text in texts if again or self._read(text)[0] not in self.games]
        if not new:
            return self._data, 0
        added = "".join(f"\n{text}" for text in new)
        if not self.text:
            added = added.lstrip()
        elif not self.text.endswith("\n"):
            added = f"\n{added}"
        if "\r\n" in self.text:
            added = added.replace("\n", "\r\n")
        self._note_repeats(self._read(self.text + added), len(new))
        return self._data.removesuffix(b"\x1a") + self._encoded(added), len(new)

    def _note_repeats(self, games: list[Game], added: int) -> None:
        """A game that was scanned or typed again. `standings` puts an event's tables together."""
        new = {game.source.line for game in games[-added:] if not game.table}
        for earlier, later in repeats_among(map(score_game, games)):
            if later.game.source.line in new:
                note = Problem("saved_before").at(self._file.name, earlier.game.source.line)
                self._options.note(note)

    def _encoded(self, text: str) -> bytes:
        encoding = self._encoding
        if encoding.replace("-", "_").lower() in ("utf_16", "utf_32", "utf_8_sig") and self._data:
            # Only the start of the file has a byte-order mark.
            order = "be" if self._data.startswith((b"\xfe", b"\0")) else "le"
            encoding = "utf_8" if "8" in encoding else f"{encoding}_{order}"
        if encoding == "cp1252" and not self._options.guidance.encoding and not text.isascii():
            self._options.note(Problem("western_text").at(self._file.name))
        try:
            return text.encode(encoding)
        except UnicodeEncodeError as error:
            problem = Problem(
                "not_encodable", encoding=encoding, text=text[error.start : error.end]
            )
            raise InputError(problem, self._file.name) from None

    def _read(self, text: str, note: Note = ignore_note) -> list[Game]:
        # What is unclear about its earlier games is for whoever reads them to settle.
        options = ReadOptions(self._options.edition, note=note, guidance=Guidance(accept=True))
        try:
            return read_source(Source(text, self._file.name, self._file.folder), options)
        except InputError as problem:
            cause = Problem("bad_transcript", problem=problem.found.at(None))
            raise InputError(cause, self._file.name, problem.line) from None
