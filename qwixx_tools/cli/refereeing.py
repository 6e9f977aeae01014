"""What the commands that read sheets share: their inputs, their reports and their exit code."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn

from typer import Exit, Option

from qwixx_tools.cli import console, options
from qwixx_tools.desktop.inputs import input_at, inputs_at
from qwixx_tools.desktop.writing import Writer, output_at
from qwixx_tools.files import STDIN
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.reporting import Form, ReportOrder, Scored, form_of
from qwixx_tools.jobs.scoring import one_game_of
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.reports.text_report import finding_line
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.sheet import Game, Marks
from qwixx_tools.text import counted, file_range

_MOST_TOLD = 5

_Row = Annotated[
    list[str] | None, Option(metavar="NUMBERS", help="The numbers crossed in this row.")
]
_Counts = Annotated[
    list[str] | None,
    Option(metavar="R,Y,G,B", help="How many crosses each row has, with its lock. Once a sheet."),
]
_Penalties = Annotated[list[str] | None, Option(metavar="N", help="With the rows or counts.")]


class GivenSheets(NamedTuple):
    """In files, or typed as options."""

    files: options.Files = None
    red: _Row = None
    yellow: _Row = None
    green: _Row = None
    blue: _Row = None
    counts: _Counts = None
    penalties: _Penalties = None

    @property
    def are_typed(self) -> bool:
        return any(self._replace(files=None))

    def inputs(self, reading: ReadOptions) -> Sequence[Input | Game]:
        if not self.are_typed:
            return files_to_read(self.files, "no_input_or_rows")
        rows, counts = (self.red, self.yellow, self.green, self.blue), self.counts or []
        if self.files:
            raise InputError(Problem("files_and_rows"))
        if counts and any(rows):
            raise InputError(Problem("counts_and_rows"))
        for color, given in zip(COLORS, rows, strict=True):
            if given and len(given) > 1:
                raise InputError(Problem("row_twice", row=color))
        penalties: Sequence[str | None] = self.penalties or [None] * max(len(counts), 1)
        if len(penalties) != max(len(counts), 1):
            raise InputError(Problem("penalties_for_each"))
        from qwixx_tools.jobs.typed_lines import game_of_rows

        if not counts:
            return [game_of_rows([row[0] if row else None for row in rows], penalties[0], reading)]
        sheets = map(_counted, counts, penalties)
        return [one_game_of([game_of_rows(marks, count, reading) for marks, count in sheets])]


def _counted(text: str, penalties: str | None) -> tuple[list[Marks], str | None]:
    numbers = re.split(r"[,;\s]+", text.strip())
    if len(numbers) == len(COLORS) + 1:
        if penalties is not None:
            raise InputError(Problem("penalties_twice", text=text))
        penalties = numbers.pop()
    if len(numbers) != len(COLORS) or not all(re.fullmatch("[0-9]{1,4}", n) for n in numbers):
        raise InputError(Problem("bad_counts", text=text))
    return [Marks(crosses=int(number)) for number in numbers], penalties


def files_to_read(files: Sequence[str] | None, if_none: str = "no_input") -> list[Input]:
    if files:
        return inputs_at(files, console.note)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(Problem(if_none))
    return [input_at(STDIN)]


def shown_form(order: ReportOrder, form: Form | None) -> Form | None:
    """Of the report on standard output. None where it goes into a file instead."""
    in_file = form_of(order.output and output_at(order.output, order.usual_name))
    if in_file and form not in (None, in_file):
        suffix = Path(order.output or "").suffix.lower()
        raise InputError(Problem("other_format", form=form, suffix=suffix), str(order.output))
    return None if in_file else form or "text"


def show_report(scored: Scored, form: Form | None) -> None:
    if form and scored.results:
        show = console.show if form == "text" else console.show_data
        show(scored.report(form, console.terminal()))


def deliver(scored: Scored, writer: Writer, shown: Form | None, remarks: Iterable[str]) -> None:
    """The files come first, so that they do not depend on whoever reads standard output."""
    console.complain(*scored.refused)
    files = scored.files()
    writer.write(files)
    show_report(scored, shown)
    console.tell(*remarks)
    tell_written(files, len(scored.refused))


def first_findings(scored: Scored) -> Iterator[str]:
    """A report in a file must not hide them. The errors come first."""
    findings = [finding for result in scored.results for finding in result.all_findings]
    findings.sort(key=lambda finding: finding.severity != "error")
    yield from (finding_line(finding, Terminal()) for finding in findings[:_MOST_TOLD])
    if (others := len(findings) - _MOST_TOLD) > 0:
        yield f'{counted(others, "more finding")}. "qwixx-tools validate" lists them all.'


def tell_written(files: Sequence[NamedBytes], unread: int = 0) -> None:
    without = f", without {counted(unread, 'file')} that could not be read" if unread else ""
    console.tell(*(f"Wrote the report{without}: {file.name}" for file in files if not file.pages))
    if drawings := [file for file in files if file.pages]:
        pages = counted(sum(file.pages for file in drawings), "page")
        names = file_range([Path(file.name) for file in drawings])
        console.tell(f"Wrote {pages} of {drawings[0].paper}: {names}")


def leave(scored: Scored, strict: bool) -> NoReturn:
    if scored.refused:
        raise Exit(console.BAD_INPUT)
    broken = any(result.all_findings if strict else not result.legal for result in scored.results)
    raise Exit(console.RULE_BROKEN if broken else 0)
