"""A public function takes its job's options, which are spelled out once, in the job's order."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

from qwixx_tools.files import StrPath
from qwixx_tools.jobs.choices import Cells, DateOrder, ReadOptions, make_guidance, read_options
from qwixx_tools.problems import Note, Terms
from qwixx_tools.rules.edition import Edition

OnNote = Callable[[str], None]
OnProgress = Callable[[int, int], None]

_Parameters = ParamSpec("_Parameters")
_Arguments = TypeVar("_Arguments")
_Result = TypeVar("_Result")


def called_with(
    arguments: Callable[_Parameters, _Arguments],
) -> Callable[[Callable[[_Arguments], _Result]], Callable[_Parameters, _Result]]:
    """Callers pass the fields of the dataclass `arguments`, and the function gets them as one."""

    def decorate(function: Callable[[_Arguments], _Result]) -> Callable[_Parameters, _Result]:
        @wraps(function)
        def call(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
            return function(arguments(*args, **kwargs))

        returns = inspect.signature(function).return_annotation
        call.__signature__ = inspect.signature(arguments).replace(return_annotation=returns)  # type: ignore[attr-defined]
        return call

    return decorate


def unheard(note: str) -> None:
    """For callers that do not want to hear how their input was taken."""


def as_text(on_note: OnNote) -> Note:
    return lambda note: on_note(note.describe(Terms.ARGUMENTS))


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What a program says about a file's layout, and how it hears about it."""

    accept: bool = False
    remember: bool = False
    explain: bool = False
    encoding: str | None = None
    columns: str | Mapping[str, str] = ""
    ignore: str | Iterable[str] = ()
    keep: str | Iterable[str] = ()
    shape: str | None = None
    header: str | int | None = None
    range: str | Iterable[str] = ()
    on_note: OnNote = unheard

    def read_options(self) -> ReadOptions:
        columns = self.columns
        texts = {
            "columns": columns if isinstance(columns, str) else map("=".join, columns.items()),
            "ignore": self.ignore,
            "keep": self.keep,
            "shape": self.shape,
            "header": str(self.header or ""),
            "range": self.range,
        }
        explain = self.on_note if self.explain else None
        guidance = make_guidance(texts, self.encoding, self.accept, self.remember, explain)
        return ReadOptions(note=as_text(self.on_note), guidance=guidance)


@dataclass(frozen=True, kw_only=True)
class ReadingArguments(Layout):
    """For a file of games."""

    edition: Edition | StrPath | None = None
    rules: str | None = None
    any_order: bool = False
    cells: Cells | None = None
    dates: DateOrder | None = None

    def read_options(self) -> ReadOptions:
        layout = super().read_options()
        given = self.edition, self.rules, self.any_order, self.cells, self.dates
        return read_options(*given, layout.note, layout.guidance)
