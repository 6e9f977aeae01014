"""Options that several commands share, so that each means the same everywhere."""

from functools import partial
from typing import Annotated, Literal

from typer import Argument, Option

from qwixx_tools.catalog.editions import edition_names, pad_names
from qwixx_tools.rules.basics import Rules
from qwixx_tools.words.locales import languages

# For the commands' help pages.
IF_UNCLEAR = {"If a file is unclear": "--accept --explain"}
DRAWING = {"The PDF": "--pdf --title --paper --theme --lang --font"}
TYPED_SHEET = {"A sheet without a file": "--counts --penalties --red --yellow --green --blue"}
FOR_SCRIPTS = {"For scripts": "--format --strict"}


# For shell completion. What only printing needs is imported when Tab is pressed.
def _editions() -> list[str]:
    return list(dict.fromkeys([*edition_names(), *pad_names()]))


def _papers() -> list[str]:
    from qwixx_tools.layout.paper import PAPERS

    return list(PAPERS)


def _themes() -> list[str]:
    from qwixx_tools.catalog.themes import theme_names

    return theme_names()


def output(help: str) -> object:
    return Annotated[str | None, Option("-o", "--output", metavar="FILE", help=help)]


_edition = partial(Option, metavar="NAME|FILE", autocompletion=_editions)
_rules = partial(Option, metavar="official|casual", autocompletion=lambda: list(map(str, Rules)))

Files = Annotated[
    list[str] | None,
    Argument(
        metavar="FILE",
        help='Transcripts, tables, JSON reports, or folders of them. "-" is standard input.',
        show_default=False,
    ),
]
Row = Annotated[
    list[str] | None, Option(metavar="NUMBERS", help="The numbers crossed in this row.")
]
Counts = Annotated[
    list[str] | None,
    Option(metavar="R,Y,G,B", help="How many crosses each row has, with its lock. Once a sheet."),
]
Penalties = Annotated[list[str] | None, Option(metavar="N", help="With the rows or counts.")]
ReadEdition = Annotated[
    str | None, _edition(help="The edition of sheets that state none.  [default: classic]")
]
ReadRules = Annotated[
    str | None, _rules(help="The rule set of games that state none.  [default: official]")
]
Data = Annotated[
    str | None, Option(metavar="DIR", help="Where History is kept.  [default: your data folder]")
]
AnyOrder = Annotated[bool, Option("--any-order", hidden=True)]
OneGame = Annotated[bool, Option("--one-game", help="Seat all the files at one table.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 on warnings, too.")]
Format = Annotated[Literal["text", "json"], Option("--format", metavar="text|json")]
TableFormat = Annotated[
    Literal["text", "json", "csv"] | None,
    Option("--format", metavar="text|json|csv", help="[default: text]"),
]
Players = Annotated[str | None, Option(metavar="NAMES", help="Names, with commas between them.")]
PlayersFile = Annotated[
    str | None, Option(metavar="FILE", help="One name a line, or a table with a name column.")
]
Open = Annotated[bool, Option("--open", help="Open the file when it is written.")]

# The fields of the jobs' orders, for `takes`.
PrintEdition = Annotated[
    str | None,
    _edition(help='One of "qwixx-tools editions", or a template.', show_default="classic"),
]
PRINTED_RULES = _rules(help="The rule set that the paper states.", show_default="official")
BY = Option(
    metavar="wins|average|total|places",
    help="What to rank by. Places are the share of the table beaten.",
)
STYLE = {
    "paper": Option(
        autocompletion=_papers,
        metavar="NAME",
        help="a4, letter, legal, a5, a6, or a size such as 6x8in.  [default: your region's]",
    ),
    "theme": Annotated[
        str | None,
        Option(
            autocompletion=_themes,
            metavar="NAME|FILE",
            help="color, mono, low-ink, large-print or a template.  [default: color]",
        ),
    ],
    "lang": Option(
        autocompletion=languages, metavar="en|de|nl|fr|es", help="The language on paper."
    ),
    "font": Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="A TrueType font for names that ours cannot print. May be repeated.",
        ),
    ],
}
REPORTS = {
    "one_game": OneGame,
    "output": output("Write to a .csv (for Excel), .json, .txt or .pdf."),
    "pdf": Annotated[str | None, Option(metavar="FILE", help="Also draw it, as a PDF.")],
    **STYLE,
}
