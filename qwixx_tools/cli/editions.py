"""qwixx-tools editions"""

from typing import Annotated

from typer import Argument, Option

from qwixx_tools.cli import console, options
from qwixx_tools.errors import InputError
from qwixx_tools.formats.reports import catalog
from qwixx_tools.formats.reports.transcripts import blank_transcript, example_transcript
from qwixx_tools.formats.templates import bundled
from qwixx_tools.formats.templates.editions import DEFAULT_EDITION, load_edition, template_text
from qwixx_tools.formats.templates.themes import theme_names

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
    if template + blank + example + (form == "json") > 1:
        raise InputError("Choose one of --template, --blank, --example and --format json.")
    if name in theme_names() and not (blank or example):
        console.show_data([bundled.text_of("themes", f"{name}.toml")])
        return
    edition = load_edition(name or DEFAULT_EDITION)
    if example and edition.name != DEFAULT_EDITION:
        raise InputError(
            f"The example is a {DEFAULT_EDITION} game. Use --blank for other editions."
        )
    if example or blank:
        console.show_data([example_transcript() if example else blank_transcript(edition)])
    elif template:
        console.show_data([template_text(edition)])
    elif form == "json":
        console.show_data([catalog.as_json(edition if name else None)])
    else:
        lines = catalog.describe(edition, console.terminal()) if name else catalog.overview()
        console.show(f"{line}\n" for line in lines)
