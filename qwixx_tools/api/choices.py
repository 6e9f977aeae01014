"""Arguments that name one of a few things."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.files import StrPath
from qwixx_tools.problems import InputError, Note, Problem, Remedy, ignore_note, unknown_name
from qwixx_tools.reading.options import Cells, DateOrder, ReadOptions, Shape
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

# The readers' terms, for the front ends.
__all__ = ["Cells", "DateOrder", "ReadOptions", "Shape"]

_LONGEST_TEXT = 200


def check_choice(kind: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(unknown_name(kind, value, choices))


def choose_rules(name: str) -> Rules:
    check_choice("rule set", name.lower(), tuple(Rules))
    return Rules(name.lower())


def choose_edition(edition: Edition | StrPath) -> Edition:
    return edition if isinstance(edition, Edition) else load_edition(edition)


def check_names(players: Sequence[str], title: str | None = None) -> None:
    if isinstance(players, str):
        raise InputError(Problem("players_as_text"))
    if any(len(text) > _LONGEST_TEXT for text in (*players, title or "")):
        raise InputError(Problem("long_text", most=_LONGEST_TEXT))


class Guidance(NamedTuple):
    """What a user says about a file's layout, and how they hear about it."""

    columns: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()
    explain: Callable[[str], None] | None = None
    choose: Callable[[Problem], Remedy | None] | None = None


def read_options(
    edition: Edition | StrPath | None,
    rules: str | None,
    any_order: bool = False,
    cells: Cells | None = None,
    dates: DateOrder | None = None,
    encoding: str | None = None,
    note: Note = ignore_note,
    guidance: Guidance | None = None,
) -> ReadOptions:
    check_choice("kind of cell", cells, ("numbers", "counts", "points"))
    check_choice("date order", dates, ("dmy", "mdy"))
    return ReadOptions(
        None if edition is None else choose_edition(edition),
        None if rules is None else choose_rules(rules),
        any_order,
        cells,
        dates,
        encoding,
        note,
        *(guidance or Guidance()),
    )
