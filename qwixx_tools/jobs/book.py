"""Adding games to a transcript, and correcting them. The rest of it stays as it was."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from collections import Counter
from collections.abc import Mapping, Sequence

from qwixx_tools.files import Decoded, decode
from qwixx_tools.league.doubles import outcome_of, repeats_among, versions_among
from qwixx_tools.named_bytes import Input
from qwixx_tools.our_files import kind_of
from qwixx_tools.problems import InputError, Note, Problem, ignore_note
from qwixx_tools.reading.options import LARGEST_FILE, Guidance, ReadOptions, split_lines
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.tables.grid import has_header
from qwixx_tools.reading.transcripts.lines import without_comment
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import where
from qwixx_tools.words.doubts import DOUBT, MISSING, UNSURE

_MARKS = (BOM_UTF32_LE, BOM_UTF32_BE, BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF8)


class Book:
    def __init__(self, file: Input, options: ReadOptions) -> None:
        self._file, self._options, self._data = file, options, file.read(LARGEST_FILE)
        encoding = options.guidance.encoding
        held = Decoded("", encoding or "utf_8")
        self.text, self._encoding = decode(self._data, file.name, encoding) if self._data else held
        if kind_of(self._data) == "text report":
            raise InputError(Problem("is_a_report"), file.name)
        notes: list[Problem] = []
        *self.games, self._blank = self._with_a_blank(self.text, notes.append)
        lines = split_lines(self.text, file.name)
        has_other_text = any(
            ":" not in line for line in map(without_comment, lines) if line.strip()
        )
        if (not self.games and (notes or has_other_text)) or has_header(lines):
            raise InputError(Problem("no_transcript"), file.name)

    def with_its_settings(self, options: ReadOptions) -> ReadOptions:
        """What is typed in has the edition and the rules of its head, unless the options differ."""
        edition = options.edition or self._blank.sheets[0].edition
        return options._replace(edition=edition, rules=options.rules or self._blank.rules)

    def with_games(self, games: Sequence[Game], again: bool) -> tuple[bytes, int]:
        """With those that are not in it yet, or all of them `again`, and how many those are."""
        if not again:
            games = [result.game for result in _lacking(games, self.games)]
        texts = [game_transcript(game, self._file.folder) for game in games]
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

    def check_for_corrections(self, games: Sequence[Game]) -> None:
        """A file that was added before may have been corrected since."""
        new = [result for result in _lacking(games, self.games) if result.game not in self.games]
        old = _lacking(self.games, games)
        for place, earlier in versions_among(new, old):
            problem = Problem("may_be_corrected", place=where(*old[earlier].game.source[:2]))
            raise InputError(problem, *new[place].game.source[:2])

    def with_correction(self, old: Game, new: Game | None) -> bytes:
        """With `new` in the place of the last game that equals `old`. None takes it out."""
        places = [n for n, game in enumerate(self.games) if game == old]
        if not places:
            raise InputError(Problem("game_changed"), self._file.name)
        games: list[Game | None] = list(self.games)
        games[places[-1]] = new
        # Later games may take their date or rules from its lines. Then all are written in full.
        for rewritten in ([places[-1]], range(len(games))):
            text = self._with_rewritten({place: games[place] for place in rewritten})
            if self._with_a_blank(text)[:-1] == [game for game in games if game]:
                mark = next((mark for mark in _MARKS if self._data.startswith(mark)), b"")
                return mark + self._encoded(text)
        raise InputError(Problem("cannot_correct"), self._file.name, old.source.line)

    def _with_rewritten(self, games: Mapping[int, Game | None]) -> str:
        """Each keeps its comments."""
        lines = split_lines(self.text, self._file.name)
        starts = [*((game.source.line or 1) - 1 for game in self.games), len(lines)]
        for place in sorted(games, reverse=True):
            span, game = slice(starts[place], starts[place + 1]), games[place]
            comments = list(filter(None, map(_users_comment, lines[span])))
            text = game_transcript(game, self._file.folder) if game else ""
            lines[span] = [*text.splitlines(), *comments, ""]
        return ("\r\n" if "\r\n" in self.text else "\n").join(lines)

    def _with_a_blank(self, text: str, note: Note = ignore_note) -> list[Game]:
        # With a game after it, a file that has only a head or comments reads as well.
        return self._read(f"{text}\ngame:\nplayer:", note)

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
            return read_source(Content(text, self._file.name, self._file.folder), options)
        except InputError as problem:
            cause = Problem("bad_transcript", problem=problem.found.at(None))
            raise InputError(cause, self._file.name, problem.line) from None


def _lacking(games: Sequence[Game], others: Sequence[Game]) -> list[GameResult]:
    """Those that `others` lack. The same totals of the same players on one day are one game."""
    unmatched = Counter(outcome_of(score_game(game)) for game in others if game.date)
    lacking = []
    for result in map(score_game, games):
        if unmatched[outcome_of(result)]:
            unmatched[outcome_of(result)] -= 1
        else:
            lacking.append(result)
    return lacking


def _users_comment(line: str) -> str:
    """Our own comments hold a game's doubts, and are written anew with it."""
    comment = line.removeprefix(without_comment(line)).strip()
    return "" if comment.lstrip("# ").startswith((DOUBT, MISSING, UNSURE)) else comment
