"""What the commands that read sheets share: every file is tried, and the worst sets the exit."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NoReturn

import typer

from qwixx_tools.cli import console
from qwixx_tools.cli.report_file import ReportFile
from qwixx_tools.files import STDIN
from qwixx_tools.jobs.scoring import Batch, find_files
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, file_range

if TYPE_CHECKING:
    from qwixx_tools.jobs.posters import Written

_MOST_TOLD = 5


def files_to_read(
    files: Sequence[str] | None, if_none: str = "no_input", once: bool = False
) -> Sequence[str]:
    if files:
        return find_files(files, console.note, once)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(Problem(if_none))
    return [STDIN]


def complain_of(refused: Iterable[Problem]) -> None:
    for problem in refused:
        console.complain(problem)


def tell_written(written: "Written") -> None:
    files, pages, paper = written
    console.tell(f"Wrote {counted(pages, 'page')} of {paper}: {file_range(files)}")


def leave(batch: Batch, strict: bool) -> NoReturn:
    if batch.refused:
        raise typer.Exit(console.BAD_INPUT)
    broken = any(result.all_findings if strict else not result.legal for result in batch.results)
    raise typer.Exit(console.RULE_BROKEN if broken else 0)


def report(results: Sequence[GameResult], out: ReportFile) -> None:
    if out.form == "json":
        from qwixx_tools.reports.json_report import json_report

        out.show(json_report(results))
    elif out.form == "csv":
        from qwixx_tools.reports.csv_report import csv_report

        out.show(csv_report(results))
    else:
        from qwixx_tools.reports.text_report import score_report

        out.show(score_report(results, out.terminal))
    if out.path:
        _tell_findings(results)


def _tell_findings(results: Sequence[GameResult]) -> None:
    """A file must not hide them. The errors come first."""
    from qwixx_tools.reports.text_report import finding_line

    findings = [finding for result in results for finding in result.all_findings]
    findings.sort(key=lambda finding: finding.severity != "error")
    for finding in findings[:_MOST_TOLD]:
        console.tell(finding_line(finding, Terminal()))
    if others := len(findings[_MOST_TOLD:]):
        console.tell(f'{counted(others, "more finding")}. "qwixx-tools validate" lists them all.')
