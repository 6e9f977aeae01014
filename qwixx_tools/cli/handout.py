"""qwixx-tools handout"""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.reading import takes_guidance
from qwixx_tools.cli.taking import takes
from qwixx_tools.desktop.printing import write_handout
from qwixx_tools.jobs.choices import Guidance, ReadOptions
from qwixx_tools.jobs.names import typed_names
from qwixx_tools.jobs.orders import HANDOUTS, HandoutOrder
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

_Theme = Annotated[
    str | None,
    Option(metavar="NAME|FILE", help="[default: color, but mono for a class pack or a unit]"),
]


@takes_guidance
@takes(
    "order",
    HandoutOrder,
    kind=Argument(metavar="KIND", help=f"{listing(HANDOUTS, 'or')}."),
    output=options.output("[default: output/qwixx-KIND.pdf]"),
    edition=options.PrintEdition,
    rules=options.PRINTED_RULES,
    seed=Option(
        metavar="N",
        help="Which exercises or rolls.  [default: new for a worksheet, class-pack or unit]",
    ),
    level=Option(metavar="1|2|3", help="For ages of about 8, 11 and 14.  [default: 2]"),
    topic=Option(metavar="NAME", help="Of a worksheet: scoring, rules, chance or decisions."),
    versions=Option(metavar="N", help="Different worksheets.  [default: 1, or 2 in a pack]"),
    group=Option(metavar="NAME", help="Whose tally to show.  [default: the first]"),
    **options.STYLE | {"theme": _Theme},
)
def command(
    order: HandoutOrder,
    guidance: Guidance,
    file: Annotated[
        str | None, Argument(metavar="FILE", help="The class list, or the tallies.")
    ] = None,
    players: options.Players = None,
    players_file: options.PlayersFile = None,
    tallies: Annotated[
        str | None, Option(metavar="FILE", help="The groups' counts: group,2,3,...,12.")
    ] = None,
    show: options.Open = False,
) -> None:
    """Write a teaching handout. Beside NAME.pdf go any NAME-key.pdf and NAME-slides.pdf."""
    kind = order.kind
    if file is not None:
        if (tallies if kind == "tallies" else players_file) is not None:
            raise InputError(Problem("file_twice"))
        tallies, players_file = (file, players_file) if kind == "tallies" else (tallies, file)
    order = replace(order, players=typed_names(players))
    reading = ReadOptions(note=console.note, guidance=guidance)
    files, paper = write_handout(order, players_file, tallies, reading), choose_paper(order.paper)
    console.show_line(f"Wrote the {kind} handout on {paper.name}: {listing(files)}")
    if show:
        console.open_file(files[0])
