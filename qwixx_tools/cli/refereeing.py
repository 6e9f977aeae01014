"""What the commands that read sheets share: their inputs, their reports and their exit code."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

import typer

from qwixx_tools.cli import console
from qwixx_tools.desktop.inputs import input_at, inputs_at
from qwixx_tools.files import STDIN
from qwixx_tools.jobs.reporting import Form, ReportOrder, form_of
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, file_range

_MOST_TOLD = 5


def files_to_read(files: Sequence[str] | None, if_none: str = "no_input") -> list[Input]:
    if files:
        return inputs_at(files, console.note)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(Problem(if_none))
    return [input_at(STDIN)]


def shown_form(order: ReportOrder, form: Form | None) -> Form | None:
    """Of the report on standard output. None where it goes into a file instead."""
    in_file = form_of(order.output)
    if in_file and form not in (None, in_file):
        suffix = Path(order.output or "").suffix.lower()
        raise InputError(Problem("other_format", form=form, suffix=suffix), str(order.output))
    return None if in_file else form or "text"


def show_report(report: Callable[[Form, Terminal], Iterable[str]], form: Form) -> None:
    show = console.show if form == "text" else console.show_data
    show(report(form, console.terminal()))


def complain_of(refused: Iterable[Problem]) -> None:
    for problem in refused:
        console.complain(problem)


def tell_findings(results: Sequence[GameResult]) -> None:
    """A report in a file must not hide them. The errors come first."""
    from qwixx_tools.reports.text_report import finding_line

    findings = [finding for result in results for finding in result.all_findings]
    findings.sort(key=lambda finding: finding.severity != "error")
    for finding in findings[:_MOST_TOLD]:
        console.tell(finding_line(finding, Terminal()))
    if (others := len(findings) - _MOST_TOLD) > 0:
        console.tell(f'{counted(others, "more finding")}. "qwixx-tools validate" lists them all.')


def tell_written(files: Sequence[NamedBytes], unread: int = 0) -> None:
    without = f", without {counted(unread, 'file')} that could not be read" if unread else ""
    for file in files:
        if not file.pages:
            console.tell(f"Wrote the report{without}: {file.name}")
    if drawings := [file for file in files if file.pages]:
        pages = counted(sum(file.pages for file in drawings), "page")
        names = file_range([Path(file.name) for file in drawings])
        console.tell(f"Wrote {pages} of {drawings[0].paper}: {names}")


def leave(results: Sequence[GameResult], refused: Sequence[Problem], strict: bool) -> NoReturn:
    if refused:
        raise typer.Exit(console.BAD_INPUT)
    broken = any(result.all_findings if strict else not result.legal for result in results)
    raise typer.Exit(console.RULE_BROKEN if broken else 0)
