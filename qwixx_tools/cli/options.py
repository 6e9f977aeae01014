"""Options that several commands share, so that each means the same everywhere."""

from typing import Annotated, Literal

from typer import Argument, Option

Files = Annotated[
    list[str] | None,
    Argument(
        metavar="FILE...",
        help='Transcripts, tables (CSV, TSV, XLSX, ODS) or JSON reports. "-" is standard input.',
        show_default=False,
    ),
]
ReadEdition = Annotated[
    str | None,
    Option(
        "--edition",
        metavar="NAME|FILE",
        help="The edition of sheets that state none.  [default: classic]",
    ),
]
ReadRules = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="official|casual",
        help="The rule set of games that state none.  [default: official]",
    ),
]
AnyOrder = Annotated[
    bool, Option("--any-order", help="Take each row as a set, whatever order it is typed in.")
]
OneGame = Annotated[bool, Option("--one-game", help="Seat all the files at one table.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 on warnings, too.")]
CellKind = Annotated[
    Literal["numbers", "counts", "points"] | None,
    Option("--cells", help="What a table means when each row cell holds one number."),
]
Dates = Annotated[
    Literal["dmy", "mdy"] | None,
    Option("--dates", help="Whether 03/06/2026 has the day or the month first."),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="For files that are not Unicode or cp1252."),
]

Paper = Annotated[
    str | None,
    Option("--paper", metavar="a4|letter|legal|a5|a6", help="[default: your region's]"),
]
Theme = Annotated[
    str,
    Option("--theme", metavar="NAME|FILE", help="color, mono, low-ink, large-print or a template."),
]
Lang = Annotated[str, Option("--lang", metavar="en|de|nl|fr|es", help="The language on paper.")]
Pdf = Annotated[
    str | None, Option("--pdf", "-o", "--output", metavar="FILE", help="Also draw it, as a PDF.")
]
TableFormat = Annotated[Literal["text", "json", "csv"], Option("--format")]
FontFile = Annotated[
    str | None,
    Option("--font", metavar="FILE", help="A TrueType font for names that ours cannot print."),
]
PrintEdition = Annotated[
    str,
    Option("--edition", metavar="NAME|FILE", help='One of "qwixx-tools editions", or a template.'),
]
PrintRules = Annotated[
    str, Option("--rules", metavar="official|casual", help="The rule set that the paper states.")
]
Players = Annotated[
    str | None, Option("--players", metavar="NAMES", help="Names, with commas between them.")
]
PlayersFile = Annotated[
    str | None,
    Option(
        "--players-file", metavar="FILE", help="One name a line, or a table with a name column."
    ),
]
Open = Annotated[bool, Option("--open", help="Show the result.")]
