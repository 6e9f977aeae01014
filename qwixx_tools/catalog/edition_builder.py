"""Turning a checked template into an edition."""

from qwixx_tools.bundled import Toml
from qwixx_tools.catalog.special_rules import switched_on
from qwixx_tools.rules.boxes import COLORS, Box, Row, RowsByName
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.row import most_crosses
from qwixx_tools.rules.template import parse_colors


def build_edition(name: str, template: Toml, file: str | None = None) -> Edition:
    rows = color_rows(template)
    specials = tuple(rule.of(value) for _, rule, value in switched_on(template))
    for special in specials:
        rows = special.fit(rows)
    most = max(most_crosses(rows, color) for color in COLORS)
    return Edition(
        name=name,
        rows=rows,
        crosses_to_lock=template["crosses_to_lock"],
        most_counted=min(template.get("most_counted", most), most),
        penalties=template["penalties"],
        penalty_points=template["penalty_points"],
        specials=specials,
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
