"""Finding the special rules that a template switches on. Only this module imports any."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from qwixx_tools.bundled import Toml
from qwixx_tools.rules import specials
from qwixx_tools.rules.special import Special

PLAIN_KEYS = frozenset(
    """extends title summary reminder family scores_as unconfirmed crosses_to_lock last_numbers
    most_counted penalties penalty_points rows colors""".split()  # noqa: SIM905
)
# Printed sheets depend on this order, for their layout and their markers. Other rules follow.
_ORDER = (
    *("bonus_rows", "steps", "chains", "second_crosses", "double_boxes"),
    *("rewards", "bar", "swaps", "lucky_numbers"),
)


def all_rules() -> dict[str, type[Special]]:
    from pkgutil import iter_modules

    keys = sorted((module.name for module in iter_modules(specials.__path__)), key=_position)
    return {key: _rule(key) for key in keys}


def switched_on(template: Toml) -> Iterator[tuple[str, type[Special], Any]]:
    """Each rule's key, class and value."""
    for key in sorted(template.keys() - PLAIN_KEYS, key=_position):
        if template[key]:
            yield key, _rule(key), template[key]


def _position(key: str) -> tuple[int, str]:
    return _ORDER.index(key) if key in _ORDER else len(_ORDER), key


def _rule(key: str) -> type[Special]:
    rule: type[Special] = import_module(f"{specials.__name__}.{key}").RULE
    return rule
