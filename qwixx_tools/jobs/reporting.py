"""The files that scoring, scanning and ranking can each give. A file's name says its format."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, ClassVar, Literal

from qwixx_tools.files import Paths, StrPath
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.our_files import REPORT_END
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.words.locales import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from qwixx_tools.layout.paper import Paper
    from qwixx_tools.pdf.document import Document, Look

Form = Literal["text", "json", "csv"]
Draw = Callable[["Paper", "Look"], "Document"]

_FORMS: dict[str, Form] = {".csv": "csv", ".json": "json", ".txt": "text"}
_DRAWINGS = (".pdf", ".png")


@dataclass(frozen=True, kw_only=True)
class Style:
    """Of anything on paper. The catalog finds a theme or a font by its name or its file."""

    paper: str | None = None
    theme: StrPath | None = None
    lang: str = DEFAULT_LANGUAGE
    font: Paths | tuple[NamedBytes, ...] = None  # bytes, from a front end that has no paths

    @property
    def fonts(self) -> Sequence[StrPath | NamedBytes]:
        return [self.font] if isinstance(self.font, str | os.PathLike) else self.font or ()


@dataclass(frozen=True, kw_only=True)
class ReportOrder(Style):
    usual_name: ClassVar[str] = "qwixx-results.pdf"
    reports_games: ClassVar[bool] = True

    one_game: bool = False
    output: StrPath | None = None
    pdf: StrPath | None = None


def form_of(name: StrPath | None) -> Form | None:
    """None for a drawing, or for no file."""
    suffix = PurePath(name or "").suffix.lower()
    if name is not None and suffix not in (*_FORMS, *_DRAWINGS):
        raise InputError(Problem("wrong_suffix", suffixes=[*_FORMS, *_DRAWINGS]), os.fspath(name))
    return _FORMS.get(suffix)


class Scored:
    """Games and their reports. Made before any is read, so that a bad option is refused early."""

    def __init__(self, order: ReportOrder, note: Note) -> None:
        self.results: list[GameResult] = []
        self.refused: list[Problem] = []  # of whatever had to be left out
        self._output, self._form = order.output, form_of(order.output)
        names = [order.pdf] if self._form else [order.output, order.pdf]
        self._drawings = []
        if any(names):
            from qwixx_tools.jobs.drawings import Drawing, look_of
            from qwixx_tools.layout.paper import choose_paper

            self._look, self._paper = look_of(order, note), choose_paper(order.paper)
            self._drawings = [Drawing(name) for name in dict.fromkeys(names) if name]

    def report(self, form: Form, terminal: Terminal) -> Iterable[str]:
        editions = (sheet.edition for result in self.results for sheet in result.game.sheets)
        return games_report(self.results, editions, form, terminal)

    def files(self) -> list[NamedBytes]:
        """Those that the order names, unless there is nothing to report."""
        files = []
        if self.results and self._output and self._form:
            pieces = encoded(self.report(self._form, Terminal()), self._form)
            files.append(NamedBytes(os.fspath(self._output), b"".join(pieces)))
        for drawing in self._drawings if self.results else ():
            draw = self._drawer()
            files += drawing.files(draw(self._paper, self._look), self._paper.name)
        return files

    def _drawer(self) -> Draw:
        from qwixx_tools.pdf.results import draw_results

        return partial(draw_results, self.results, ())


def games_report(
    results: Iterable[GameResult], editions: Iterable[Edition], form: Form, terminal: Terminal
) -> Iterable[str]:
    """In pieces, as the `results` come."""
    if form == "json":
        from qwixx_tools.reports.json_report import json_report

        return json_report(results)
    if form == "csv":
        from qwixx_tools.reports.csv_report import csv_report

        return csv_report(results, editions)
    from qwixx_tools.reports.text_report import score_report

    return score_report(results, terminal)


def encoded(pieces: Iterable[str], form: Form) -> Iterator[bytes]:
    """A report as its file has it. A piece of CSV is a row."""
    if form == "csv":
        from qwixx_tools.reports.csv_report import for_excel

        yield from for_excel(pieces)
        return
    yield from (piece.encode(errors="backslashreplace") for piece in pieces)
    if form == "text":
        yield f"\n{REPORT_END}\n".encode()
