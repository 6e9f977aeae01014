"""The shape of an edition template: its keys, their types and their limits."""

from typing import Annotated, NotRequired, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter
from typing_extensions import TypedDict

from qwixx_tools.formats.templates.edition_builder import parse_colors, parse_place
from qwixx_tools.formats.templates.own import strict
from qwixx_tools.rules.specials.rewards import Prize

_T = TypeVar("_T")

# `false` switches off a special rule that the parent has.
Switch = Annotated[_T | None, BeforeValidator(lambda value: None if value is False else value)]

Number = Annotated[int, Field(ge=1, le=40)]
Numbers = Annotated[list[Number], Field(max_length=20)]
RowNumbers = Annotated[list[Number], Field(min_length=5, max_length=20)]
Pair = Annotated[list[Number], Field(min_length=2, max_length=2)]
Place = Annotated[str, AfterValidator(parse_place)]
Ends = Annotated[list[Place], Field(min_length=2, max_length=2)]
Colors = Annotated[str, AfterValidator(parse_colors)]


@strict
class _Rows(TypedDict, total=False):
    red: RowNumbers
    yellow: RowNumbers
    green: RowNumbers
    blue: RowNumbers


@strict
class _Colors(TypedDict, total=False):
    red: Colors
    yellow: Colors
    green: Colors
    blue: Colors


@strict
class _Boxes(TypedDict, total=False):
    red: Numbers
    yellow: Numbers
    green: Numbers
    blue: Numbers


@strict
class _DoubleBoxes(_Boxes, total=False):
    rival: Switch[_Boxes]


@strict
class _Chains(TypedDict, total=False):
    pairs: Annotated[list[Ends], Field(max_length=20)]
    confirmed: bool


@strict
class _Bar(TypedDict, total=False):
    boxes: _Boxes
    colors: Colors


@strict
class _Reward(TypedDict):
    boxes: Ends
    gives: Prize
    points: NotRequired[Annotated[int, Field(ge=1, le=100)]]


@strict
class _Rewards(TypedDict, total=False):
    circle: Switch[_Reward]
    diamond: Switch[_Reward]
    square: Switch[_Reward]
    octagon: Switch[_Reward]
    star: Switch[_Reward]


@strict
class _Edition(TypedDict, total=False):
    extends: Annotated[str, Field(max_length=200)]
    title: Annotated[str, Field(max_length=30)]
    summary: Annotated[str, Field(max_length=200)]
    reminder: Annotated[str, Field(max_length=120)]
    family: Annotated[str, Field(max_length=40)]
    scores_as: Annotated[str, Field(max_length=40)]
    unconfirmed: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=10)]
    crosses_to_lock: Annotated[int, Field(ge=1, le=40)]
    last_numbers: Annotated[int, Field(ge=1, le=3)]
    most_counted: Annotated[int, Field(ge=1, le=40)]
    penalties: Annotated[int, Field(ge=1, le=6)]
    penalty_points: Annotated[int, Field(ge=1, le=50)]
    rows: _Rows
    colors: Switch[_Colors]
    bonus_rows: Switch[Annotated[list[str], Field(max_length=3)]]
    steps: Switch[_Boxes]
    chains: Switch[_Chains]
    second_crosses: bool
    double_boxes: Switch[_DoubleBoxes]
    rewards: Switch[_Rewards]
    bar: Switch[_Bar]
    swaps: Switch[Annotated[list[Pair], Field(max_length=10)]]
    lucky_numbers: Switch[Annotated[list[Pair], Field(max_length=40)]]


SCHEMA = TypeAdapter(_Edition)
