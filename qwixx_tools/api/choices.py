"""Arguments that name one of a few things."""

from collections.abc import Sequence

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.files import StrPath
from qwixx_tools.problems import InputError, Problem, unknown_name
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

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
