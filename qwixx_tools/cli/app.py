"""The entry point: its commands with their help pages, and the error boundary."""

import gc
import os
import sys
from collections import UserDict
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from textwrap import dedent
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from qwixx_tools import __version__
from qwixx_tools.cli.console import BAD_INPUT, complain
from qwixx_tools.problems import InputError, Problem, unknown_name
from qwixx_tools.text import listing

# With their modules.
COMMANDS = {
    "print-sheets": "print_sheets",
    **{name: name for name in ("score", "scan", "standings", "serve")},
    "import": "import_games",
    **{name: name for name in ("handout", "moves", "simulate", "validate", "editions")},
}

_OTHERS = "Options"
_PIPE_CLOSED = 141  # what a shell reports for a program that SIGPIPE ended


class _Command(TyperCommand):
    """With its options in groups, and plain words for an option's wrong value."""

    groups: Mapping[str, str]  # each heading with its options, the everyday ones first

    def format_options(self, ctx: Any, formatter: Any) -> None:
        headings = {flag: name for name, flags in self.groups.items() for flag in flags.split()}
        places = {flag: place for place, flag in enumerate(headings)}
        sections = {name: list[tuple[str, str]]() for name in ("Arguments", _OTHERS, *self.groups)}
        for param in sorted(self.get_params(ctx), key=lambda p: places.get(p.opts[0], len(places))):
            if not (record := param.get_help_record(ctx)):
                continue
            if param.param_type_name == "argument":
                # Typer would add its Python type.
                sections["Arguments"].append((param.metavar or "", record[1]))
            else:
                sections[headings.get(param.opts[0], _OTHERS)].append(record)
        hidden = [param.opts[0] for param in self.params if getattr(param, "hidden", False)]
        for heading in filter(sections.get, sections):
            with formatter.section(heading):
                formatter.write_dl(sections[heading])
                if heading == headings.get("--accept"):
                    formatter.write_text(f"Messages name these where they help: {listing(hidden)}.")

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            if error.param is None or not (problem := _in_words(error.param, error.__cause__)):
                raise
            raise InputError(problem) from None


def _in_words(param: Any, cause: BaseException | None) -> Problem | None:
    """Typer passes on what pydantic says."""
    from pydantic import ValidationError

    name, choices = max(param.opts, key=len), param.type_descriptor.choices
    is_argument = param.param_type_name == "argument"
    if not isinstance(cause, ValidationError):
        return Problem("no_choice", choices=choices) if is_argument and choices else None
    detail = cause.errors()[0]
    given, limits = detail["input"], detail.get("ctx", {})
    if choices:
        return unknown_name(param.name if is_argument else f"value of {name}", given, choices)
    for key, code in (("ge", "below_least"), ("le", "above_most")):
        if key in limits:
            return Problem(code, option=name, limit=limits[key], given=given)
    code = "takes_whole_number" if detail["type"].startswith("int") else "takes_number"
    return Problem(code, option=name, given=given)


def _examples(lines: str) -> str:
    """The end of a help page. \\b keeps Typer from rewrapping it."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in dedent(lines).strip().splitlines())


class _Commands(UserDict[str, Any]):
    """Builds a command from its module when it is asked for: building all would slow every run."""

    def __getitem__(self, name: str) -> Any:
        module = import_module(f"qwixx_tools.cli.{self.data[name]}")
        one = typer.Typer(add_completion=False, rich_markup_mode=None)
        one.command(name, cls=_Command, epilog=_examples(module.EXAMPLES))(module.command)
        command: Any = typer.main.get_command(one)
        command.groups = getattr(module, "GROUPS", {})
        return command


class _Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands(COMMANDS)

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
    epilog=_examples(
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
