"""The PDF that a reporting command draws beside its report."""

from collections.abc import Iterable, Sequence

from qwixx_tools.cli import console
from qwixx_tools.formats.region import choose_paper
from qwixx_tools.formats.text import counted, file_range
from qwixx_tools.pdf.document import Document, load_look
from qwixx_tools.pdf.output import Output
from qwixx_tools.pdf.results import draw_results
from qwixx_tools.pdf.standings import draw_standings
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.standings import Standings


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
        font: str | None,
    ) -> None:
        self.look = load_look(theme, lang, font, console.note)
        self.paper = choose_paper(paper)
        self.output = Output(path, default_name, inputs)

    def results(self, results: Sequence[GameResult]) -> None:
        self._write(draw_results(results, self.paper, self.look))

    def standings(self, standings: Standings, title: str | None) -> None:
        self._write(draw_standings(standings, title, self.paper, self.look))

    def _write(self, document: Document) -> None:
        files = self.output.write(document.finish(), document.pages)
        console.tell(
            f"Wrote {counted(document.pages, 'page')} of {self.paper.name}: {file_range(files)}"
        )
