"""The shape of an edition template: its keys, their types and their limits."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from qwixx_tools.catalog.special_rules import all_rules
from qwixx_tools.rules import shapes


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
