"""The options that say how a file is read. Every command that reads one takes them."""

from typing import Annotated, Literal

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.asking import ask_about
from qwixx_tools.cli.taking import Command, takes
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, ReadOptions, make_guidance, read_options

_Items = Annotated[list[str] | None, Option(hidden=True)]


def _guidance(
    accept: Annotated[
        bool, Option("--accept", help="Take the proposed reading without asking.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Show how each cell or line was read.")
    ] = False,
    remember: Annotated[bool, Option("--remember", hidden=True)] = False,
    encoding: Annotated[str | None, Option(hidden=True)] = None,
    columns: _Items = None,
    ignore: _Items = None,
    keep: _Items = None,
    shape: _Items = None,
    header: _Items = None,
    range: _Items = None,
) -> Guidance:
    texts = {"columns": columns, "ignore": ignore, "keep": keep}
    texts |= {"shape": shape, "header": header, "range": range}
    show, ask = console.show_line if explain else None, ask_about if console.can_ask() else None
    return make_guidance(texts, encoding, accept, remember, show, ask)


def _reading(
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    cells: Annotated[Literal["numbers", "counts", "points"] | None, Option(hidden=True)] = None,
    dates: Annotated[Literal["dmy", "mdy"] | None, Option(hidden=True)] = None,
    form: Annotated[str | None, Option("--format", hidden=True)] = None,
    guidance: Guidance = NO_GUIDANCE,
) -> ReadOptions:
    return read_options(
        edition, rules, any_order, cells, dates, console.note, beside(form, guidance)
    )


def beside(form: str | None, guidance: Guidance) -> Guidance:
    """Data on standard output must stay data."""
    is_data = form not in (None, "text")
    return guidance._replace(explain=console.tell) if is_data and guidance.explain else guidance


takes_guidance = takes("guidance", _guidance)


def takes_reading(command: Command) -> Command:
    return takes_guidance(takes("reading", _reading)(command))
