"""The entry point and its error boundary."""

import gc
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from qwixx_tools import __version__
from qwixx_tools.cli.console import BAD_INPUT, complain, examples
from qwixx_tools.cli.usage import GroupedCommand
from qwixx_tools.problems import InputError, Problem

COMMANDS = (
    "print-sheets",
    "score",
    "scan",
    "standings",
    "serve",
    "import",
    "handout",
    "moves",
    "simulate",
    "validate",
    "editions",
)
_MODULES = {"print-sheets": "print_sheets", "import": "import_games"}

_PIPE_CLOSED = 141  # what a shell reports for a program that SIGPIPE ended


class _Commands(Mapping[str, Any]):
    """Builds a command only when it is asked for: building all would slow every run."""

    def __getitem__(self, name: str) -> Any:
        if name not in COMMANDS:
            raise KeyError(name)
        module = import_module(f"qwixx_tools.cli.{_MODULES.get(name, name)}")
        one = typer.Typer(add_completion=False, rich_markup_mode=None)
        kind = type("Command", (GroupedCommand,), {"groups": getattr(module, "GROUPS", {})})
        one.command(name, cls=kind, epilog=examples(module.EXAMPLES))(module.command)
        return typer.main.get_command(one)

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


class _Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands()  # type: ignore[assignment]

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as problem:
            complain(problem.found)
            raise typer.Exit(BAD_INPUT) from None
        except OSError as problem:
            _give_up(problem)
            closed = isinstance(problem, BrokenPipeError)
            raise typer.Exit(_PIPE_CLOSED if closed else BAD_INPUT) from None


app = typer.Typer(
    cls=_Group,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples(
        """
        qwixx-tools print-sheets
        qwixx-tools score --counts 4,3,8,7 --penalties 2
        qwixx-tools editions classic --blank > friday.txt
        qwixx-tools score friday.txt
        """
    ),
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"qwixx-tools {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Print, check and score paper scoresheets for the dice game Qwixx."""


def main() -> None:
    # A season is many small values and no cycles, so frequent collection only wastes time.
    gc.set_threshold(200_000)
    try:
        app(prog_name="qwixx-tools")
    except OSError as problem:  # --help itself can meet a full disk
        _give_up(problem)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # or Python would look through all of it once more on its way out


def _give_up(problem: OSError) -> None:
    if not isinstance(problem, BrokenPipeError):
        complain(Problem("system", reason=problem.strerror or problem).at(problem.filename))
    # Python would try standard output again on its way out.
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
