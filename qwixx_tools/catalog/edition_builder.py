"""Turning a checked template into an edition. Only this module imports any special rule."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from qwixx_tools.bundled import Toml
from qwixx_tools.rules import specials
from qwixx_tools.rules.basics import COLORS, Box, Row, RowsByName
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.row import most_crosses
from qwixx_tools.rules.special import Special
from qwixx_tools.rules.template import parse_colors

_PLAIN_KEYS = frozenset(
    """extends title summary reminder family scores_as unconfirmed crosses_to_lock last_numbers
    most_counted penalties penalty_points rows colors""".split()  # noqa: SIM905
)
# Printed sheets depend on this order, for their layout and their markers. Other rules follow.
_ORDER = (
    *("bonus_rows", "steps", "chains", "second_crosses", "double_boxes"),
    *("rewards", "bar", "swaps", "lucky_numbers"),
)


def build_edition(name: str, template: Toml, file: str | None = None) -> Edition:
    rows = color_rows(template)
    rules = tuple(rule.of(value) for _, rule, value in switched_on(template))
    for special in rules:
        rows = special.fit(rows)
    most = max(most_crosses(rows, color) for color in COLORS)
    return Edition(
        name=name,
        rows=rows,
        crosses_to_lock=template["crosses_to_lock"],
        most_counted=min(template.get("most_counted", most), most),
        penalties=template["penalties"],
        penalty_points=template["penalty_points"],
        specials=rules,
        family=template.get("family", name),
        scores_as=template.get("scores_as", name),
        title=template.get("title") or name,
        reminder=template.get("reminder", ""),
        summary=template.get("summary", ""),
        unconfirmed=tuple(template.get("unconfirmed", ())),
        file=file,
    )


def color_rows(template: Toml) -> RowsByName:
    return {color: _row(color, template) for color in COLORS}


def _row(name: str, template: Toml) -> Row:
    numbers = template["rows"][name]
    colors = parse_colors((template.get("colors") or {}).get(name, "")) or [name] * len(numbers)
    lasts = numbers[-template["last_numbers"] :]
    boxes = (Box(n, color, closes=n in lasts) for n, color in zip(numbers, colors, strict=True))
    return Row(name, tuple(boxes))


def all_rules() -> dict[str, type[Special]]:
    from pkgutil import iter_modules

    keys = sorted((module.name for module in iter_modules(specials.__path__)), key=_position)
    return {key: _rule(key) for key in keys}


def switched_on(template: Toml) -> Iterator[tuple[str, type[Special], Any]]:
    """Each rule's key, class and value."""
    for key in sorted(template.keys() - _PLAIN_KEYS, key=_position):
        if template[key]:
            yield key, _rule(key), template[key]


def _position(key: str) -> tuple[int, str]:
    return _ORDER.index(key) if key in _ORDER else len(_ORDER), key


def _rule(key: str) -> type[Special]:
    rule: type[Special] = import_module(f"{specials.__name__}.{key}").RULE
    return rule
