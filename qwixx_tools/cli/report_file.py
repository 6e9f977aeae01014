"""Where a report goes: to standard output, or with -o into a file whose name says its format."""

import csv
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from qwixx_tools.cli import console
from qwixx_tools.files import (
    MEGABYTE,
    REPORT_END,
    check_not_input,
    is_file,
    is_folder,
    keep_a_copy,
    read_bytes,
    write_atomically,
)
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.csv_report import for_excel
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.text import counted, visible

_FORMS = {".csv": "csv", ".json": "json", ".txt": "text"}
_DRAWINGS = (".pdf", ".png")


class ReportFile:
    """Checked when it is made, so that a bad name is refused before any work is done.

    `openings` has the first words of this command's reports, by format. No other file is replaced.
    """

    def __init__(
        self,
        output: str | None,
        form: str | None,
        pdf: str | None,
        inputs: Sequence[str],
        openings: Mapping[str, str],
        holds_games: bool = True,
    ) -> None:
        self._holds_games = holds_games
        self.path: Path | None = None
        self.form, self.pdf, self._pieces = form or "text", pdf, list[str]()
        if output is None:
            return
        suffix = Path(output).suffix.lower()
        if suffix in _DRAWINGS or output.endswith(("/", os.sep)) or is_folder(output):
            self.pdf = output
            return
        if suffix not in _FORMS:
            raise InputError(Problem("wrong_suffix", suffixes=[*_FORMS, *_DRAWINGS]), output)
        if form not in (None, _FORMS[suffix]):
            raise InputError(Problem("other_format", form=form, suffix=suffix), output)
        self.path, self.form = Path(output), _FORMS[suffix]
        check_not_input(self.path, inputs)
        is_passed_over = self.form == "text" or (self.form == "csv" and not holds_games)
        if not is_passed_over and any(is_folder(n) and _lies_in(self.path, n) for n in inputs):
            raise InputError(Problem("in_read_folder"), output)
        if is_file(output) and not _is_a_report(self.path, openings.get(self.form)):
            raise InputError(Problem("no_report"), output)

    @property
    def terminal(self) -> Terminal:
        return Terminal.of(False, "utf-8") if self.path else console.terminal()

    def show(self, pieces: Iterable[str]) -> None:
        if self.path:
            self._pieces += pieces
        else:
            (console.show if self.form == "text" else console.show_data)(pieces)

    def remark(self, line: str) -> None:
        """A part of a text report. Data must stay data, and a file must not hide a doubt."""
        if self.form == "text":
            self.show([visible(line) + "\n"])
        if self.form != "text" or self.path:
            console.tell(line)

    def write(self, unread: int = 0) -> None:
        """`unread` files were refused, so their games are missing."""
        if not (self.path and self._pieces):
            return
        text = "".join(self._pieces) + f"\n{REPORT_END}\n" * (self.form == "text")
        data = for_excel(text) if self.form == "csv" else text.encode(errors="backslashreplace")
        old = _text_of(self.path) if is_file(self.path) else ""
        new = data.decode("utf_8_sig").strip()
        if old not in ("", new) and (unread or self._would_lose(old, new)):
            keep_a_copy(self.path, console.note)
        write_atomically(self.path, data)
        self._pieces = []
        without = f", without {counted(unread, 'file')} that could not be read" * bool(unread)
        console.tell(f"Wrote the report{without}: {self.path}")

    def _would_lose(self, old: str, new: str) -> bool:
        """Somebody may have added a column to a report, or keep their games in one."""
        before, after = ([line.rstrip(",") for line in text.splitlines()] for text in (old, new))
        if self._holds_games:
            return not set(before) <= set(after)
        if self.form != "csv":
            return False
        is_later = before[0] == after[0] and _games(before) < _games(after)
        return before != after and (not is_later or bool(_words(old) - _words(new)))


def _games(table: Sequence[str]) -> int:
    """In a table of standings, over all its players."""
    lines = csv.DictReader(table, delimiter=";" if ";" in table[0] else ",")
    return sum(int(games) for line in lines if (games := line["games"] or "").isdecimal())


def _words(text: str) -> set[str]:
    """The figures in a table of standings change with every game, but no name or remark goes."""
    return set(re.findall(r"[^\W\d]+", text))


def _lies_in(path: Path, folder: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _text_of(path: Path) -> str:
    return read_bytes(path, 1000 * MEGABYTE).decode("utf_8_sig", "replace").strip()


def _is_a_report(path: Path, opening: str | None) -> bool:
    text = _text_of(path)
    if opening is None:
        return not text or text.endswith(REPORT_END)
    return not text or text[:200].replace(";", ",").startswith(opening)
