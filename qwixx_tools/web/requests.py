"""What requests may hold. Everything is named from a fixed list, so none can name a file."""

import datetime
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails
from starlette.requests import Request

from qwixx_tools.catalog.editions import load_edition, pad_names
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.jobs.choices import OPTIONS
from qwixx_tools.jobs.handout_kinds import HandoutKind, Topic
from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.people import MOST_PLAYERS
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.text import tidy
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale, languages, load_locale

LARGEST_BODY = 200_000
MOST_PRINTED = 200  # sheets
MOST_NAMES = 60
LONGEST_NAME = 40

_LANGUAGES = languages()
_M = TypeVar("_M", bound=BaseModel)


def _built_in(name: str) -> str:
    return name if name in pad_names() else load_edition(name, None).name


def _theme(name: str) -> str:
    if name not in theme_names():
        raise ValueError("there is no such theme")
    return name


def _layout_option(name: str) -> str:
    if name not in OPTIONS:
        raise ValueError("there is no such option")
    return name


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(tidy)]
Pad = Annotated[str, Field(max_length=40), AfterValidator(_built_in)]
SpotId = Annotated[str, Field(max_length=30)]
Count = Annotated[int, Field(ge=0, le=99)]
Counts = tuple[Count, Count, Count, Count, Count]  # each color, and the penalties
Pasted = Annotated[str, Field(max_length=20_000)]
# To the questions about a pasted text, in the order given: [{"keep": "class 4a"}, ...]
Answers = Annotated[
    list[
        dict[Annotated[str, AfterValidator(_layout_option)], Annotated[str, Field(max_length=1000)]]
    ],
    Field(max_length=100),
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class ChangeRequest(Body):
    """The page picks `request`, and sends it again until it hears back."""

    request: Annotated[str, Field(min_length=8, max_length=64)]
    game_key: Annotated[str, Field(max_length=64)] = ""  # of the game that the player saw


class StartRequest(ChangeRequest):
    edition: Pad
    rules: Rules
    hide_totals: bool = False
    players: Annotated[list[Name], Field(max_length=MOST_PLAYERS)] = []


class JoinRequest(ChangeRequest):
    name: Name


class SeatRequest(ChangeRequest):
    seat: int


class MoveRequest(SeatRequest):
    """`undo` and `mend` act on the sheet as they find it. The others say just what is meant."""

    action: Literal["cross", "take-back", "mend-in", "mend-out", "undo", "mend", "leave", "return"]
    spot: SpotId = ""
    # The colors that the player saw locked, in a game that they saw open.
    seen_locks: Annotated[list[SpotId], Field(max_length=len(COLORS))] | None = None
    anyway: bool = False


class RenameRequest(SeatRequest):
    name: Name


class CountsRequest(SeatRequest):
    counts: Counts


class AnswerRequest(SeatRequest):
    claim: Annotated[str, Field(max_length=64)]
    allow: bool


class MergeRequest(ChangeRequest):
    old: Name
    new: Name


class DateRequest(ChangeRequest):
    date: datetime.date


class EditionRequest(ChangeRequest):
    edition: Pad | None = None
    rules: Rules


class EndRequest(ChangeRequest):
    ended: bool


class CoachRequest(ChangeRequest):
    allowed: bool


class AdviceRequest(SeatRequest):
    white: tuple[int, int]
    colored: dict[Literal["red", "yellow", "green", "blue"], int] = {}


class DiscardRequest(ChangeRequest):
    discarded: bool


class PaperSheet(Body):
    name: Name = ""
    edition: Pad
    crossed: Annotated[list[SpotId], Field(max_length=200)] = []
    counts: Counts | None = None


class PaperRequest(Body):
    rules: Rules
    sheets: Annotated[list[PaperSheet], Field(min_length=1, max_length=MOST_PLAYERS)]


class KeepRequest(PaperRequest, ChangeRequest):
    after: Annotated[str, Field(max_length=64)] = ""  # the key of the evening's last game


class ReadRequest(Body):
    kind: Literal["names", "tallies"]
    text: Pasted
    answers: Answers = []
    accept: bool = False
    edition: Pad = "classic"  # its dice decide which sums there are


class PrintRequest(Body):
    what: Literal["sheets", HandoutKind]
    part: Literal["preview", "back", "pdf", "key", "slides"]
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
    levels: Annotated[list[Literal[1, 2, 3] | None], Field(max_length=MOST_NAMES)] = []  # by player
    tables: Annotated[list[Name | None], Field(max_length=MOST_NAMES)] = []  # by player
    topic: Topic | None = None
    tallies: Pasted = ""
    answers: Answers = []  # about the tallies, like `accept`
    accept: bool = False
    group: Name = ""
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
        raise InputError(_in_plain_terms(problem.errors()[0])) from None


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


def visitor_of(request: Request) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


def words_for(request: Request) -> Locale:
    language = request.query_params.get("lang", "")
    return load_locale(language if language in _LANGUAGES else DEFAULT_LANGUAGE, "web")


def browser_words(request: Request) -> Locale:
    """For a page that no script has asked for."""
    wanted = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    codes = (part.strip()[:2].lower() for part in wanted.split(","))
    return load_locale(next(filter(_LANGUAGES.__contains__, codes), DEFAULT_LANGUAGE), "web")
