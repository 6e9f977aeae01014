"""What requests may hold. Everything is named from a fixed list, so none can name a file."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import Request

from qwixx_tools.catalog.editions import load_edition, pad_names
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.keeper.games import MOST_PLAYERS
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.text import tidy
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale, languages, load_locale

LARGEST_BODY = 200_000
MOST_PRINTED = 200  # sheets
MOST_NAMES = 60

_M = TypeVar("_M", bound=BaseModel)


def _built_in(name: str) -> str:
    return name if name in pad_names() else load_edition(name, None).name


def _theme(name: str) -> str:
    if name not in theme_names():
        raise ValueError("there is no such theme")
    return name


Name = Annotated[str, Field(max_length=40), AfterValidator(tidy)]
Pad = Annotated[str, Field(max_length=40), AfterValidator(_built_in)]
SpotId = Annotated[str, Field(max_length=30)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class ChangeRequest(Body):
    """The page picks `request`, and sends it again until it hears back."""

    request: Annotated[str, Field(min_length=8, max_length=64)]


class StartRequest(ChangeRequest):
    edition: Pad
    rules: Rules
    hide_totals: bool = False
    players: Annotated[list[Name], Field(max_length=MOST_PLAYERS)] = []


class JoinRequest(ChangeRequest):
    name: Name


class MoveRequest(ChangeRequest):
    seat: int
    action: Literal["cross", "mend", "undo", "leave"]
    spot: SpotId = ""


class EndRequest(ChangeRequest):
    ended: bool


class DiscardRequest(ChangeRequest):
    discarded: bool


class PaperSheet(Body):
    name: Name = ""
    edition: Pad
    crossed: Annotated[list[SpotId], Field(max_length=200)]


class PaperRequest(Body):
    rules: Rules
    sheets: Annotated[list[PaperSheet], Field(min_length=1, max_length=MOST_PLAYERS)]


class KeepRequest(PaperRequest, ChangeRequest):
    pass


class PrintRequest(Body):
    what: Literal["sheets", "rules", "teach", "strategy", "odds", "worksheet", "class-pack"]
    part: Literal["preview", "pdf", "key"]
    edition: Pad = "classic"
    rules: Rules = Rules.OFFICIAL
    theme: Annotated[str, AfterValidator(_theme)] = "color"
    lang: Annotated[str, Field(max_length=5)] = DEFAULT_LANGUAGE
    paper: Annotated[str, Field(max_length=10)] | None = None
    seed: Annotated[int, Field(ge=1, le=9999)] = 1
    players: Annotated[list[Name], Field(max_length=MOST_NAMES)] = []
    title: Annotated[str, Field(max_length=80)] = ""
    sheets: Annotated[int, Field(ge=1, le=MOST_PRINTED)] | None = None
    games: Annotated[int, Field(ge=1, le=MOST_PRINTED)] | None = None
    per_page: int | None = None
    back: bool = False
    level: int = 2
    versions: Annotated[int, Field(ge=1, le=6)] = 1


async def body_of(request: Request, limit: int) -> bytes:
    too_large = InputError(Problem("too_large", megabytes=f"{limit / 1e6:g}"))
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated[:20]) > limit:
        raise too_large
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise too_large
    return bytes(data)


async def parsed(request: Request, model: type[_M]) -> _M:
    try:
        return model.model_validate_json(await body_of(request, LARGEST_BODY))
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"]))[:60] or "request"
        reason = first["msg"].removeprefix("Value error, ")
        raise InputError(Problem("bad_request", place=place, reason=reason)) from None


def words_for(request: Request) -> Locale:
    language = request.query_params.get("lang", "")
    return load_locale(language if language in languages() else DEFAULT_LANGUAGE, "web")
