"""What a command is given, and what it may give back.

A command is a function. The keeper gives it whichever of `context`, `visitor` and `game` it takes.
Its other parameters are the keys of its JSON body, and their types say what is let through. One
that is called `form` takes all the keys of its model. No type here lets a body name a file.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import ErrorDetails

from qwixx_tools.catalog.editions import load_edition, pad_names
from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.store import Store
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.text import tidy
from qwixx_tools.words.locales import Locale

MOST_PLAYERS = 40
MOST_NAMES = 60
LONGEST_NAME = 40


class Context(NamedTuple):
    store: Store
    visitor: Visitor
    say: Locale
    upload: bytes  # a file that came with the body, such as a photo
    give_way: Callable[[], object]  # long work calls this often, so that taps can go first


class Download(NamedTuple):
    name: str
    content: bytes
    details: Json  # what the page says beside it


class Refusal(NamedTuple):
    code: str
    message: str  # in the visitor's language

    @property
    def is_temporary(self) -> bool:
        return self.code in ("busy", "not_saved")


Answer = Json | list[Json] | Download | Refusal


class Form(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    def __hash__(self) -> int:
        """So that what was made of a form can be cached."""
        return hash(self.model_dump_json())


def one_of(names: Collection[str]) -> AfterValidator:
    def checked(name: str) -> str:
        if name not in names:
            raise ValueError(f"it is none of {', '.join(names)}")
        return name

    return AfterValidator(checked)


def _built_in(name: str) -> str:
    return name if name in pad_names() else load_edition(name, None).name


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(tidy)]
KeptName = Annotated[str, Field(max_length=200)]  # an imported name may be longer
FileName = Annotated[str, Field(max_length=255)]
Pad = Annotated[str, Field(max_length=40), AfterValidator(_built_in)]
SpotId = Annotated[str, Field(max_length=30)]
Key = Annotated[str, Field(max_length=64)]
Country = Annotated[str, Field(max_length=3)]
Index = Annotated[int, Field(ge=0)]


def spot_id(spot: Spot) -> str:
    """How the page names what can be crossed: `red:6`, and `red:6+` for the small box under it."""
    name = f"{spot.row}:{spot.number}"
    return f"{name}+" if spot.second else name


@lru_cache(maxsize=256)
def spots_by_id(edition: Edition) -> dict[str, Spot]:
    return {spot_id(spot): spot for spot in geometry_of(edition).spots}


def spot_named(edition: Edition, name: str) -> Spot:
    if name not in spots_by_id(edition):
        raise InputError(Problem("no_such_box", edition=edition.name))
    return spots_by_id(edition)[name]


def read_body(run: Callable[..., object], is_change: bool, text: str | bytes) -> dict[str, Any]:
    try:
        values = dict(_body_of(run, is_change).model_validate_json(text))
    except ValidationError as error:
        raise InputError(_in_plain_terms(error.errors()[0])) from None
    if form := parameters_of(run).get("form"):
        values["form"] = form.annotation.model_construct(**values)
    return values


@cache
def parameters_of(run: Callable[..., object]) -> Mapping[str, Parameter]:
    return signature(run).parameters


@cache
def _body_of(run: Callable[..., object], is_change: bool) -> type[Form]:
    base, keys = Form, dict[str, Any]()
    if is_change:
        # The page picks it, and sends it again until it hears back.
        keys["request"] = Annotated[Key, Field(min_length=8)]
    for name, parameter in parameters_of(run).items():
        if name == "form":
            base = parameter.annotation
        elif name == "game":
            # A change must be meant for this very game, and not for another under its number.
            keys |= {"game": int, "game_key": Key if is_change else (Key | None, None)}
        elif name not in ("context", "visitor"):
            is_required = parameter.default is Parameter.empty
            keys[name] = (parameter.annotation, ... if is_required else parameter.default)
    return create_model("Body", __base__=base, **keys)


def _in_plain_terms(error: ErrorDetails) -> Problem:
    """What a person can type wrongly has words of its own. The rest is for programmers."""
    kind, given, limits = error["type"], error["input"], error.get("ctx", {})
    if kind == "string_too_long":
        return Problem("too_long_to_fit", text=f"{given[:20]}…", most=limits["max_length"])
    if kind == "too_long" and error["loc"] in (("players",), ("sheets",)):
        return Problem("many_names", most=limits["max_length"])
    if kind == "less_than_equal":
        return Problem("large_number", number=given, most=limits["le"])
    if kind == "greater_than_equal":
        return Problem("small_number", number=given, least=limits["ge"])
    if kind == "int_type" and isinstance(given, float):
        return Problem("no_whole_number", number=given)
    place = ".".join(map(str, error["loc"]))[:60] or "request"
    return Problem("bad_request", detail=f"{place}: {error['msg'].removeprefix('Value error, ')}")
