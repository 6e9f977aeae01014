"""The types and limits of a template's values, for pydantic.

That is slow to load, so import this only when a user's own template is to be checked.
"""

from typing import Annotated, Any, NotRequired

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, with_config
from typing_extensions import TypedDict

from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.template import parse_colors, parse_place

# Strict, or `true` would pass for a number.
_strict = with_config(ConfigDict(strict=True, extra="forbid"))


def number(least: int, most: int) -> Any:
    return Annotated[int, Field(ge=least, le=most)]


def text(longest: int) -> Any:
    return Annotated[str, Field(max_length=longest)]


def list_of(item: Any, most: int, least: int = 0) -> Any:
    return Annotated[list[item], Field(min_length=least, max_length=most)]


def table(required: dict[str, Any] | None = None, /, **optional: Any) -> Any:
    keys = {**(required or {}), **{key: NotRequired[shape] for key, shape in optional.items()}}
    return _strict(TypedDict("Table", keys))  # type: ignore[operator]


def by_row(shape: Any, **more: Any) -> Any:
    return table(**dict.fromkeys(COLORS, shape), **more)


def or_off(shape: Any) -> Any:
    """`false` switches off what the parent template has."""
    return Annotated[shape | None, BeforeValidator(lambda value: None if value is False else value)]


NUMBER = number(1, 40)
NUMBERS = list_of(NUMBER, 20)
NUMBER_PAIR = list_of(NUMBER, 2, 2)
BOX_PAIR = list_of(Annotated[str, AfterValidator(parse_place)], 2, 2)
BOX_COLORS = Annotated[str, AfterValidator(parse_colors)]
