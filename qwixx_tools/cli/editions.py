"""qwixx-tools editions"""

from typing import Annotated

from typer import Argument, Option

from qwixx_tools import bundled
from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition, template_text
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.cli import console, options
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports import editions_report
from qwixx_tools.reports.transcripts import blank_transcript

EXAMPLES = """
    qwixx-tools editions
    qwixx-tools editions big-points
    qwixx-tools editions longo --blank > friday.txt
    qwixx-tools editions classic --template > house.toml
    qwixx-tools editions --example
"""


def command(
    name: Annotated[
        str | None, Argument(metavar="NAME|FILE", help="The edition to show.", show_default=False)
    ] = None,
    template: Annotated[
        bool, Option("--template", help="Write an edition's or a theme's template, to copy.")
    ] = False,
    blank: Annotated[bool, Option("--blank", help="Write a transcript to fill in.")] = False,
    example: Annotated[bool, Option("--example", help="Write a filled-in transcript.")] = False,
    form: options.Format = "text",
) -> None:
    """List the editions and themes, or show one."""
    if [template, blank, example, form == "json"].count(True) > 1:
        raise InputError(Problem("one_listing"))
    if name in theme_names() and not (blank or example):
        console.show_data([bundled.text_of("themes", f"{name}.toml")])
        return
    edition = load_edition(name or DEFAULT_EDITION)
    if example and edition.name != DEFAULT_EDITION:
        raise InputError(Problem("only_classic_example"))
    if example:
        console.show_data([bundled.text_of("transcripts", "example.txt")])
    elif blank:
        console.show_data([blank_transcript(edition)])
    elif template:
        console.show_data([template_text(edition)])
    elif form == "json":
        console.show_data([editions_report.as_json(edition if name else None)])
    else:
        terminal = console.terminal()
        lines = editions_report.describe(edition, terminal) if name else editions_report.overview()
        console.show(f"{line}\n" for line in lines)
