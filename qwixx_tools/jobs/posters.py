"""The PDF that is drawn beside a report."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from qwixx_tools.files import Paths
from qwixx_tools.jobs.output import Output
from qwixx_tools.layout.region import choose_paper
from qwixx_tools.league.standings import Standings
from qwixx_tools.pdf.document import Document, load_look
from qwixx_tools.pdf.marking import Clipping
from qwixx_tools.pdf.results import draw_results
from qwixx_tools.pdf.standings import draw_standings
from qwixx_tools.problems import Note, Problem
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import where


class Written(NamedTuple):
    files: list[Path]
    pages: int
    paper: str


class Poster:
    """Made before any file is read, so that a bad option is refused at once."""

    def __init__(
        self,
        path: str,
        default_name: str,
        inputs: Iterable[str],
        paper: str | None,
        theme: str,
        lang: str,
        font: Paths,
        note: Note,
    ) -> None:
        self.look = load_look(theme, lang, font, note)
        self.paper = choose_paper(paper)
        self.output = Output(path, default_name, inputs)

    def results(
        self,
        results: Sequence[GameResult],
        clippings: Sequence[Clipping] = (),
        is_only_record: bool = False,
    ) -> Written:
        return self._write(draw_results(results, clippings, self.paper, self.look), is_only_record)

    def standings(
        self, standings: Standings, refused: Sequence[Problem], title: str | None
    ) -> Written:
        unread = [where(Path(problem.file or "").name, problem.line) for problem in refused]
        return self._write(draw_standings(standings, unread, title, self.paper, self.look))

    def _write(self, document: Document, keep: bool = False) -> Written:
        pdf = document.finish()
        if keep or self.output.holds_another_kind(pdf):
            self.output.keep_unless_alike(pdf, self.look.note)
        files = self.output.write(pdf, document.pages, self.look.note)
        return Written(files, document.pages, self.paper.name)
