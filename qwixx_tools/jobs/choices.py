"""Arguments that name one of a few things."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from qwixx_tools.catalog.editions import load_edition, load_pad
from qwixx_tools.files import StrPath
from qwixx_tools.problems import InputError, Note, Problem, ignore_note, unknown_name
from qwixx_tools.reading.options import (
    LARGEST_FILE,
    NO_GUIDANCE,
    OPTIONS,
    ROLES,
    Answer,
    Cells,
    DateOrder,
    Guidance,
    ReadOptions,
    Setting,
    settings_in,
)
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition

# The readers' terms, for the front ends.
__all__ = [
    "LARGEST_FILE",
    "NO_GUIDANCE",
    "OPTIONS",
    "ROLES",
    "Answer",
    "Cells",
    "DateOrder",
    "Guidance",
    "ReadOptions",
]

_LONGEST_TEXT = 200


def check_choice(kind: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(unknown_name(kind, value, choices))


def choose_rules(name: str) -> Rules:
    check_choice("rule set", name.lower(), tuple(Rules))
    return Rules(name.lower())


def choose_edition(edition: Edition | StrPath) -> Edition:
    return edition if isinstance(edition, Edition) else load_edition(edition)


def choose_pad(edition: Edition | StrPath, seed: int | None) -> Sequence[Edition]:
    return (edition,) if isinstance(edition, Edition) else load_pad(edition, seed)


def check_lengths(texts: Iterable[str]) -> None:
    if any(len(text) > _LONGEST_TEXT for text in texts):
        raise InputError(Problem("long_text", most=_LONGEST_TEXT))


def make_guidance(
    texts: Mapping[str, str | Iterable[str] | None],
    encoding: str | None = None,
    accept: bool = False,
    remember: bool = False,
    explain: Callable[[str], None] | None = None,
    ask: Callable[[Problem], Answer] | None = None,
) -> Guidance:
    """`texts` holds what was given for each of the options that describe a layout."""
    # Of two that name the same thing the later holds, so `ignore` comes last.
    settings: list[Setting] = []
    for option in sorted(texts, key=lambda option: option == "ignore"):
        given = texts[option] or ()
        settings += settings_in(option, [given] if isinstance(given, str) else filter(None, given))
    return Guidance(tuple(settings), encoding, accept, remember, explain, ask)


def read_options(
    edition: Edition | StrPath | None = None,
    rules: str | None = None,
    any_order: bool = False,
    cells: Cells | None = None,
    dates: DateOrder | None = None,
    note: Note = ignore_note,
    guidance: Guidance = NO_GUIDANCE,
) -> ReadOptions:
    check_choice("kind of cell", cells, ("numbers", "counts", "points"))
    check_choice("date order", dates, ("dmy", "mdy"))
    return ReadOptions(
        None if edition is None else choose_edition(edition),
        None if rules is None else choose_rules(rules),
        any_order,
        cells,
        dates,
        note,
        guidance,
    )
