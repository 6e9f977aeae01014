"""How a file is read: every command's options for that, and the question on a terminal."""

import re
from typing import Annotated, Literal

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.taking import Command, takes
from qwixx_tools.jobs.choices import (
    NO_GUIDANCE,
    OPTIONS,
    ROLES,
    Answer,
    Guidance,
    ReadOptions,
    make_guidance,
    read_options,
)
from qwixx_tools.problems import InputError, Problem, Terms

_HOW_TO_CHANGE = f"""\
  C=total, Name=player   gives a column a role: {", ".join(ROLES[:5])}, table, date, red, ...
  ignore C, keep line 7  leaves out a column or a line, or counts it
  header 3, shape column-a-game, cells counts, dates mdy, range A3:D"""


def ask_about(problem: Problem) -> Answer:
    can_accept = bool(problem.preview and problem.preview.outcome)
    others = problem.remedies[1:] if can_accept else problem.remedies
    choices = {str(number): remedy for number, remedy in enumerate(others, 1)}
    console.tell("", problem.describe(Terms.FLAGS), *problem.details(Terms.FLAGS))
    for number, remedy in choices.items():
        console.tell(f"{number}. {remedy.meaning.cause(Terms.FLAGS).rstrip(':')}")
    keys = ["y", "r = yes and remember"] if can_accept else []
    question = f"Read it so? [{', '.join([*keys, *choices, 'c = change', 'n'])}] "
    while (answer := console.prompt(question)).lower() not in ("", "n", "no"):
        if can_accept and answer.lower() in ("y", "yes", "r"):
            return "remember" if answer.lower() == "r" else "accept"
        options = choices[answer].options if answer in choices else _as_options(answer)
        try:
            if options:
                return make_guidance(options).settings
        except InputError as error:
            console.complain(error.found)
        console.tell(*_HOW_TO_CHANGE.splitlines())
    return None


def _as_options(answer: str) -> dict[str, str]:
    option, _, value = answer.removeprefix("--").partition(" ")
    if option.lower() in OPTIONS and value:
        return {option.lower(): value.strip('" ')}
    if match := re.fullmatch(r"(.+?) ?= ?([\w-]+)", answer):
        if match[2].lower() in ("ignore", "keep"):
            return {match[2].lower(): match[1]}
        return {"columns": f"{match[2]}={match[1]}"}
    return {}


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
