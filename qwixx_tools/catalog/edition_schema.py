"""The shape of an edition template, and the mistakes that a well-formed one can still hold."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from qwixx_tools.bundled import Toml
from qwixx_tools.catalog.edition_builder import all_rules, color_rows, switched_on
from qwixx_tools.rules import shapes
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.row import room_in
from qwixx_tools.rules.template import Mistake, parse_colors, repeated
from qwixx_tools.text import listing


@cache
def edition_schema() -> TypeAdapter[Any]:
    return TypeAdapter(
        shapes.table(
            extends=shapes.text(200),
            title=shapes.text(30),
            summary=shapes.text(200),
            reminder=shapes.text(120),
            family=shapes.text(40),
            scores_as=shapes.text(40),
            unconfirmed=shapes.list_of(shapes.text(200), 10),
            crosses_to_lock=shapes.number(1, 40),
            last_numbers=shapes.number(1, 3),
            most_counted=shapes.number(1, 40),
            penalties=shapes.number(1, 6),
            penalty_points=shapes.number(1, 50),
            rows=shapes.by_row(shapes.list_of(shapes.NUMBER, 20, least=5)),
            colors=shapes.or_off(shapes.by_row(shapes.BOX_COLORS)),
            **{key: shapes.or_off(rule.shape()) for key, rule in all_rules().items()},
        )
    )


def check_edition(template: Toml) -> Iterator[Mistake]:
    yield from _rows(template)
    rows = color_rows(template | {"colors": None})
    for key, rule, value in switched_on(template):
        mistakes = list(rule.mistakes(value, rows))
        yield from (Mistake((key, *mistake.key), mistake.text) for mistake in mistakes)
        if not mistakes:
            rows = rule.of(value).fit(rows)
    room = min(room_in(rows[color]) for color in COLORS)
    if template["crosses_to_lock"] > room:
        text = f"A row has room for only {room} crosses before its last number."
        yield Mistake(("crosses_to_lock",), f"{text} Ask for at most {room}.")


def _rows(template: Toml) -> Iterator[Mistake]:
    rows = template["rows"]
    usual = Counter(map(len, rows.values())).most_common(1)[0][0]
    for name, numbers in rows.items():
        if twice := repeated(numbers):
            yield Mistake(("rows", name), f"{listing(twice)} is there twice. List it once.")
        if len(numbers) != usual:
            text = f"This row has {len(numbers)} boxes and another has {usual}."
            yield Mistake(("rows", name), f"{text} Make all four the same length.")
    for name, text in (template.get("colors") or {}).items():
        colors, boxes = len(parse_colors(text)), len(template["rows"][name])
        if colors != boxes:
            text = f"There are {colors} colors for {boxes} boxes. Give each box one."
            yield Mistake(("colors", name), text)
