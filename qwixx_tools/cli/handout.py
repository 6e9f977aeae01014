"""qwixx-tools handout"""

from typing import Annotated

from typer import Argument, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import takes_guidance
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, read_options
from qwixx_tools.jobs.handout_kinds import HANDOUTS, HandoutKind, Topic
from qwixx_tools.jobs.names import gather_list
from qwixx_tools.layout.region import choose_paper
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


@takes_guidance
def command(
    kind: Annotated[
        HandoutKind,
        Argument(metavar="KIND", help=f"{listing(HANDOUTS, 'or')}."),
    ],
    file: Annotated[
        str | None, Argument(metavar="FILE", help="The class list, or the tallies.")
    ] = None,
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="FILE", help="[default: output/qwixx-KIND.pdf]"),
    ] = None,
    paper: options.PaperName = None,
    edition: options.PrintEdition = "classic",
    rules: options.PrintRules = "official",
    theme: Annotated[
        str | None,
        Option(metavar="NAME|FILE", help="[default: color, but mono for a class pack or a unit]"),
    ] = None,
    lang: options.Lang = "en",
    seed: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Which exercises or rolls.  [default: new for a worksheet, class-pack or unit]",
        ),
    ] = None,
    level: Annotated[
        int | None, Option(metavar="1|2|3", help="For ages of about 8, 11 and 14.  [default: 2]")
    ] = None,
    topic: Annotated[
        Topic | None,
        Option(metavar="NAME", help="Of a worksheet: scoring, rules, chance or decisions."),
    ] = None,
    versions: Annotated[
        int | None, Option(metavar="N", help="Different worksheets.  [default: 1, or 2 in a pack]")
    ] = None,
    players: options.Players = None,
    players_file: options.PlayersFile = None,
    tallies: Annotated[
        str | None, Option(metavar="FILE", help="The groups' counts: group,2,3,...,12.")
    ] = None,
    group: Annotated[
        str | None, Option(metavar="NAME", help="Whose tally to show.  [default: the first]")
    ] = None,
    guidance: Guidance = NO_GUIDANCE,
    font: options.FontFile = None,
    show: options.Open = False,
) -> None:
    """Write a teaching handout. Beside NAME.pdf go any NAME-key.pdf and NAME-slides.pdf."""
    from qwixx_tools.jobs.handouts import HandoutOrder, with_files, write_handout

    if file is not None:
        if (tallies if kind == "tallies" else players_file) is not None:
            raise InputError(Problem("file_twice"))
        tallies, players_file = (file, players_file) if kind == "tallies" else (tallies, file)
    reading = read_options(note=console.note, guidance=guidance)
    order = HandoutOrder(
        kind=kind,
        paper=paper,
        edition=edition,
        rules=rules,
        theme=theme,
        lang=lang,
        seed=seed,
        level=level,
        versions=versions,
        topic=topic,
        group=group,
        font=font,
        players=gather_list(players, None, None, reading),
    )
    order = with_files(order, players_file, tallies, reading)
    files = write_handout(order, output, console.note, (players_file, tallies))
    console.show_line(f"Wrote the {kind} handout on {choose_paper(paper).name}: {listing(files)}")
    if show:
        console.open_file(files[0])
