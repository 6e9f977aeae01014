"""Options that several commands share, and how the fields of a job's order become options."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any, Literal, get_origin

from typer import Argument, Option

from qwixx_tools.catalog.editions import edition_names, pad_names
from qwixx_tools.jobs.choices import Reading
from qwixx_tools.rules.basics import Rules
from qwixx_tools.words.locales import languages

_Command = Callable[..., None]

# For the commands' help pages.
IF_UNCLEAR = {"If a file is unclear": "--accept --explain"}
DRAWING = {"The PDF": "--pdf --title --paper --theme --lang --font"}
TYPED_SHEET = {"A sheet without a file": "--counts --penalties --red --yellow --green --blue"}
FOR_SCRIPTS = {"For scripts": "--format --strict"}


def takes(argument: str, order: type, **options: object) -> Callable[[_Command], _Command]:
    """The command gets an `order` as one argument, and Typer sees these of its fields as options.

    A field gives the default, and the type unless the option brings one. No `options` means all.
    """
    fields = inspect.signature(order).parameters
    added = [_as_option(fields[name], option) for name, option in options.items()]
    added = added or list(fields.values())

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def run(**given: Any) -> None:
            given[argument] = order(**{one.name: given.pop(one.name) for one in added})
            command(**given)

        own = [
            one for one in inspect.signature(command).parameters.values() if one.name != argument
        ]
        keywords = [one.replace(kind=one.KEYWORD_ONLY) for one in (*added, *own)]
        run.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in keywords}
        return run

    return decorate


def _as_option(field: inspect.Parameter, option: object) -> inspect.Parameter:
    if get_origin(option) is not Annotated:
        option = Annotated[field.annotation, option]
    # Typer would turn an empty tuple into the text "()".
    return field.replace(annotation=option, default=None if field.default == () else field.default)


def text(metavar: str, help: str, *flags: str, **settings: Any) -> object:
    """For a field that a program may also fill with a path, a date or an edition."""
    return Annotated[str | None, Option(*flags, metavar=metavar, help=help, **settings)]


def texts(metavar: str, help: str) -> object:
    return Annotated[list[str] | None, Option(metavar=metavar, help=help)]


def output(help: str) -> object:
    return text("FILE", help, "-o", "--output")


# For shell completion. What only printing needs is imported when Tab is pressed.
def _editions() -> list[str]:
    return list(dict.fromkeys([*edition_names(), *pad_names()]))


def _papers() -> list[str]:
    from qwixx_tools.layout.paper import PAPERS

    return list(PAPERS)


def _themes() -> list[str]:
    from qwixx_tools.catalog.themes import theme_names

    return theme_names()


def _names(typed: str | None) -> list[str]:
    from qwixx_tools.jobs.orders import typed_names

    return typed_names(typed)


_edition = partial(text, "NAME|FILE", autocompletion=_editions)
_rules = partial(Option, metavar="official|casual", autocompletion=lambda: list(map(str, Rules)))
_Hidden = Annotated[list[str] | None, Option(hidden=True)]

Files = Annotated[
    list[str] | None,
    Argument(
        metavar="FILE",
        help='Transcripts, tables, JSON reports, or folders of them. "-" is standard input.',
        show_default=False,
    ),
]
Data = Annotated[
    str | None, Option(metavar="DIR", help="Where History is kept.  [default: your data folder]")
]
OneGame = Annotated[bool, Option("--one-game", help="Seat all the files at one table.")]
Strict = Annotated[bool, Option("--strict", help="Exit with 1 on warnings, too.")]
Format = Annotated[Literal["text", "json"], Option("--format", metavar="text|json")]
TableFormat = Annotated[
    Literal["text", "json", "csv"] | None,
    Option("--format", metavar="text|json|csv", help="[default: text]"),
]
Open = Annotated[bool, Option("--open", help="Open the file when it is written.")]

# The fields of the jobs' orders, for `takes`.
LAYOUT = {
    "accept": Option("--accept", help="Take the proposed reading without asking."),
    "explain": Option("--explain", help="Show how each cell or line was read."),
    "remember": Option("--remember", hidden=True),
    "encoding": Option(hidden=True),
    **dict.fromkeys(("columns", "ignore", "keep", "shape", "header", "range"), _Hidden),
}
READING = {
    **LAYOUT,
    "edition": _edition("The edition of sheets that state none.  [default: classic]"),
    "rules": _rules(help="The rule set of games that state none.  [default: official]"),
    "any_order": Option("--any-order", hidden=True),
}
PLAYERS = {
    "players": text("NAMES", "Names, with commas between them.", callback=_names),
    "players_file": text("FILE", "One name a line, or a table with a name column."),
}
STYLE = {
    "paper": Option(
        autocompletion=_papers,
        metavar="NAME",
        help="a4, letter, legal, a5, a6, or a size such as 6x8in.  [default: your region's]",
    ),
    "theme": text(
        "NAME|FILE",
        "color, mono, low-ink, large-print or a template.  [default: color]",
        autocompletion=_themes,
    ),
    "lang": Option(
        autocompletion=languages, metavar="en|de|nl|fr|es", help="The language on paper."
    ),
    "font": texts("FILE", "A TrueType font for names that ours cannot print. May be repeated."),
}
PRINTING = {
    "edition": _edition('One of "qwixx-tools editions", or a template.', show_default="classic"),
    "rules": _rules(help="The rule set that the paper states.", show_default="official"),
    **LAYOUT,
    **PLAYERS,
    **STYLE,
}
REPORTS = {
    "one_game": OneGame,
    "output": output("Write to a .csv (for Excel), .json, .txt or .pdf."),
    "pdf": text("FILE", "Also draw it, as a PDF."),
    **STYLE,
}
BY = Option(
    metavar="wins|average|total|places",
    help="What to rank by. Places are the share of the table beaten.",
)

takes_reading = takes(
    "given", Reading, **READING, cells=Option(hidden=True), dates=Option(hidden=True)
)
