"""Help pages with their options in groups, and plain words for an option's wrong value."""

from collections.abc import Mapping
from typing import Any, ClassVar

import typer
from typer.core import TyperCommand

from qwixx_tools.problems import InputError, Problem, unknown_name
from qwixx_tools.text import listing

Groups = Mapping[str, str]  # each heading with its options, the everyday ones first

_OTHERS = "Options"


class GroupedCommand(TyperCommand):
    groups: ClassVar[Groups] = {}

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
