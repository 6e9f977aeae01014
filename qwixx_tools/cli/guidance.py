"""The options that say how a file is laid out. Every command that reads one takes them all."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from qwixx_tools.cli import console
from qwixx_tools.jobs.choices import Guidance, make_guidance
from qwixx_tools.problems import Problem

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
    *,
    is_data: bool,
) -> Guidance:
    texts = {"columns": columns, "ignore": ignore, "keep": keep}
    texts |= {"shape": shape, "header": header, "range": range}
    # Data on standard output must stay data.
    show = console.tell if is_data else console.show_line
    return make_guidance(
        texts,
        encoding,
        accept,
        remember,
        show if explain else None,
        _ask if console.can_ask() else None,
    )


def _ask(problem: Problem) -> Any:
    from qwixx_tools.cli.asking import ask_about

    return ask_about(problem)


def takes_guidance(command: Callable[..., None]) -> Callable[..., None]:
    """Give Typer those options in place of the command's argument `guidance`."""
    own = [one for one in inspect.signature(command).parameters.values() if one.name != "guidance"]
    added = list(inspect.signature(_guidance).parameters.values())[:-1]

    @wraps(command)
    def run(**options: Any) -> None:
        given = {one.name: options.pop(one.name) for one in added}
        is_data = options.get("form") not in (None, "text")
        command(**options, guidance=_guidance(**given, is_data=is_data))

    run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in (*own, *added)}
    return run
