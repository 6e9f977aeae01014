"""qwixx-tools handout"""

from typing import Annotated, Literal

from typer import Argument, Option

from qwixx_tools.api.choices import read_options
from qwixx_tools.api.names import gather_list
from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import guidance
from qwixx_tools.layout.region import choose_paper
from qwixx_tools.text import listing

EXAMPLES = """
    qwixx-tools handout rules --edition big-points --lang de
    qwixx-tools handout odds --theme mono
    qwixx-tools handout worksheet --level 1 --versions 2 --seed 7
    qwixx-tools handout class-pack --players-file class.csv
"""


def command(
    kind: Annotated[
        Literal["rules", "teach", "strategy", "odds", "worksheet", "class-pack"],
        Argument(metavar="KIND", help="Which handout."),
    ],
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="FILE", help="[default: output/qwixx-KIND.pdf]"),
    ] = None,
    paper: options.PaperName = None,
    edition: options.PrintEdition = "classic",
    rules: options.PrintRules = "official",
    theme: Annotated[
        str | None, Option(metavar="NAME|FILE", help="[default: color, and mono for a class pack]")
    ] = None,
    lang: options.Lang = "en",
    seed: Annotated[
        int | None, Option(metavar="N", help="Which exercises or rolls.  [default: new exercises]")
    ] = None,
    level: Annotated[int, Option(metavar="1|2|3", help="For ages of about 8, 11 and 14.")] = 2,
    versions: Annotated[
        int | None, Option(metavar="N", help="Different worksheets.  [default: 1, or 2 in a pack]")
    ] = None,
    players: options.Players = None,
    players_file: options.PlayersFile = None,
    encoding: options.Encoding = None,
    columns: options.ColumnKeys = None,
    ignore: options.Ignore = None,
    keep: options.Keep = None,
    shape: options.ShapeName = None,
    explain: options.Explain = False,
    font: options.FontFile = None,
    show: options.Open = False,
) -> None:
    """Write a teaching handout. An answer key goes beside it, as NAME-key.pdf."""
    from qwixx_tools.api.handouts import HandoutOrder, write_handout

    layout = guidance(columns, ignore, keep, shape, explain)
    reading = read_options(None, None, encoding=encoding, note=console.note, guidance=layout)
    listed = gather_list(players, players_file, output, reading)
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
        font=font,
        listed=listed,
    )
    files = write_handout(order, output, console.note)
    console.show_line(f"Wrote the {kind} handout on {choose_paper(paper).name}: {listing(files)}")
    if show:
        console.open_file(files[0])
