"""qwixx-tools handout"""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from qwixx_tools.cli import console, options
from qwixx_tools.desktop.requests import HandoutRequest
from qwixx_tools.jobs.orders import HANDOUTS
from qwixx_tools.layout.paper import choose_paper
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.text import listing

EXAMPLES = """
    qwixx-tools handout rules --edition big-points --lang de
    qwixx-tools handout worksheet --topic chance --level 1 --versions 3
    qwixx-tools handout unit --players-file class.csv
    qwixx-tools handout tallies --tallies rolls.csv
"""
GROUPS = {
    "Options": "--theme --lang --paper --edition --rules --open -o",
    "Worksheets and lessons": "--players-file --players --level --topic --versions --seed --font",
    "Tallies": "--tallies --group",
    **options.IF_UNCLEAR,
}

_THEME = options.text("NAME|FILE", "[default: color, but mono for a class pack or a unit]")


@options.takes(
    "request",
    HandoutRequest,
    kind=Argument(metavar="KIND", help=f"{listing(HANDOUTS, 'or')}."),
    output=options.output("[default: output/qwixx-KIND.pdf]"),
    seed=Option(
        metavar="N",
        help="Which exercises or rolls.  [default: new for a worksheet, class-pack or unit]",
    ),
    level=Option(metavar="1|2|3", help="For ages of about 8, 11 and 14.  [default: 2]"),
    topic=Option(metavar="NAME", help="Of a worksheet: scoring, rules, chance or decisions."),
    versions=Option(metavar="N", help="Different worksheets.  [default: 1, or 2 in a pack]"),
    group=Option(metavar="NAME", help="Whose tally to show.  [default: the first]"),
    tallies=options.text("FILE", "The groups' counts: group,2,3,...,12."),
    **options.PRINTING | {"theme": _THEME},
)
def command(
    request: HandoutRequest,
    file: Annotated[
        str | None, Argument(metavar="FILE", help="The class list, or the tallies.")
    ] = None,
    show: options.Open = False,
) -> None:
    """Write a teaching handout. Beside NAME.pdf go any NAME-key.pdf and NAME-slides.pdf."""
    kind = request.kind
    if file is not None:
        if (request.tallies if kind == "tallies" else request.players_file) is not None:
            raise InputError(Problem("file_twice"))
        as_tallies, as_list = replace(request, tallies=file), replace(request, players_file=file)
        request = as_tallies if kind == "tallies" else as_list
    files, paper = request.write(console.read_options(request)), choose_paper(request.paper)
    console.show_line(f"Wrote the {kind} handout on {paper.name}: {listing(files)}")
    if show:
        console.open_file(files[0])
