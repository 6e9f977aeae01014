"""What commands may hold. Everything is named from a fixed list, so none can name a file."""

import datetime
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from qwixx_tools.catalog.editions import load_edition, pad_names
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.jobs.choices import OPTIONS
from qwixx_tools.jobs.handout_kinds import HandoutKind, Topic
from qwixx_tools.league.standings import Figure
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.text import tidy
from qwixx_tools.words.locales import DEFAULT_LANGUAGE

MOST_PLAYERS = 40
MOST_PRINTED = 200  # sheets
MOST_NAMES = 60
LONGEST_NAME = 40

_Body = TypeVar("_Body", bound="Body")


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
KeptName = Annotated[str, Field(max_length=200)]  # an imported name may be longer
Pad = Annotated[str, Field(max_length=40), AfterValidator(_built_in)]
SpotId = Annotated[str, Field(max_length=30)]
Count = Annotated[int, Field(ge=0, le=99)]
Counts = tuple[Count, Count, Count, Count, Count]  # each color, and the penalties
Key = Annotated[str, Field(max_length=64)]
Shelf = Literal["ended", "open", "discarded"]
Pasted = Annotated[str, Field(max_length=20_000)]
# To a question about a text: {"keep": "class 4a"}
LayoutAnswer = dict[
    Annotated[str, AfterValidator(_layout_option)], Annotated[str, Field(max_length=1000)]
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class Setup(Body):
    country: Annotated[str, Field(max_length=3)] | None = None  # the browser's, for its paper


class Layout(Body):
    edition: Pad


class Scan(Body):
    edition: Pad | None = None  # of sheets without markers
    players: Annotated[list[Name], Field(max_length=MOST_PLAYERS + MOST_NAMES)] = []  # for tags


class Days(Body):
    """Both belong to the period."""

    since: datetime.date | None = None
    until: datetime.date | None = None


class ShelfPage(Days):
    shelf: Shelf
    skip: Annotated[int, Field(ge=0, le=10**9)] = 0  # so many of the newest
    search: Annotated[str, Field(max_length=100)] = ""


class OnePlayer(Days):
    name: KeptName


class Renaming(Body):
    old: KeptName
    new: Name


class Answered(Body):
    """Comes with a text whose reading may raise questions."""

    answers: Annotated[list[LayoutAnswer], Field(max_length=100)] = []  # in the order given
    accept: bool = False


class FileOfGames(Answered):
    """The file itself is the upload."""

    name: Annotated[str, Field(max_length=255)]
    edition: Pad | None = None  # of sheets that state none, like `rules`
    rules: Rules | None = None


class GameId(Body):
    game: int


class SeenGame(GameId):
    game_key: Key


class SeenSeat(SeenGame):
    seat: int


class Dice(SeenSeat):
    white: tuple[int, int]
    colored: dict[Literal["red", "yellow", "green", "blue"], int] = {}


class PastRoll(Body):
    dice: Annotated[list[Annotated[int, Field(ge=0, le=20)]], Field(min_length=6, max_length=6)]
    crosses: Annotated[list[Annotated[list[SpotId], Field(max_length=60)]], Field(max_length=5)]


class Practice(Body):
    """A whole practice game, which only its browser keeps. The person has the first seat."""

    edition: Pad
    rules: Rules
    opponents: Annotated[int, Field(ge=1, le=4)]
    strength: Literal["beginner", "yardstick", "coach"]
    seed: Annotated[int, Field(ge=0)]
    first: Annotated[int, Field(ge=0, le=4)] = 0  # the seat that rolls first
    rolls: Annotated[list[PastRoll], Field(max_length=400)] = []
    taps: Annotated[list[SpotId | None], Field(max_length=60)] = []  # on this roll; null passes
    has_tutor: bool = False
    is_guided: bool = False
    told: Annotated[list[Key], Field(max_length=30)] = []  # what the guide has said


class PracticeStep(Practice):
    anyway: bool = False  # whatever the tutor says
    wants_hint: bool = False


class Change(Body):
    """The page picks `request`, and sends it again until it hears back."""

    request: Annotated[str, Field(min_length=8, max_length=64)]


class Start(Change):
    edition: Pad
    rules: Rules
    hide_totals: bool = False
    players: Annotated[list[Name], Field(max_length=MOST_PLAYERS)] = []


class RenameEverywhere(Change, Renaming):
    evening: int | None = None  # a game, to rename only in the games of its evening


class ImportFile(Change, FileOfGames):
    pass


class TakeBack(Change):
    time: Key  # of an import or a renaming


class GameChange(Change, SeenGame):
    pass


class Join(GameChange):
    name: Name


class SetDate(GameChange):
    date: datetime.date


class SetEdition(GameChange):
    edition: Pad | None = None
    rules: Rules


class End(GameChange):
    ended: bool


class AllowCoach(GameChange):
    allowed: bool


class SetDice(GameChange):
    on_screen: bool


class NextRoll(GameChange):
    seen: int  # so many rolls, so that two phones that tap at once roll only once


class Discard(GameChange):
    discarded: bool


class SeatChange(GameChange):
    seat: int


class Tap(SeatChange):
    spot: SpotId
    seen_locks: Annotated[list[SpotId], Field(max_length=len(COLORS))]  # colors, when it was made


class Mend(SeatChange):
    spot: SpotId
    anyway: bool = False  # take it out though a lock rests on it


class Rename(SeatChange):
    name: Name


class Figures(Body):
    """For a sheet whose boxes are not known."""

    counts: Counts | None = None
    total: Annotated[int, Field(ge=-99, le=999)] | None = None


class SetFigures(SeatChange, Figures):
    pass


class AddSheet(GameChange, Figures):
    name: Name


class SetAside(SeatChange):
    removed: bool


class AnswerHosting(GameChange):
    claim: Key
    allow: bool


class AnswerClaim(AnswerHosting):
    seat: int


class PaperSheet(Figures):
    name: Name = ""
    edition: Pad
    crossed: Annotated[list[SpotId], Field(max_length=200)] = []


class PaperGame(Body):
    rules: Rules
    sheets: Annotated[list[PaperSheet], Field(min_length=1, max_length=MOST_PLAYERS)]


class KeepPaper(PaperGame, Change):
    after: Key = ""  # the key of the evening's last game
    date: datetime.date | None = None  # today


class PastedText(Answered):
    kind: Literal["names", "tallies"]
    text: Pasted
    edition: Pad = "classic"  # its dice decide which sums there are


class UploadedFile(Body):
    """The files lie end to end in the command's upload, in the order of this list."""

    role: Literal["font", "results"]
    name: Annotated[str, Field(max_length=255)]
    size: Annotated[int, Field(ge=0)]


class PrintForm(Answered):
    what: Literal["sheets", HandoutKind]
    file: Annotated[int, Field(ge=0)] = 0  # among those that the job makes
    page: Annotated[int, Field(ge=1)] | None = None  # for a picture of it
    dpi: Annotated[int, Field(ge=36, le=600)] | None = None  # of that picture, if it is no preview
    uploads: Annotated[list[UploadedFile], Field(max_length=30)] = []
    edition: Pad = "classic"
    rules: Rules = Rules.OFFICIAL
    theme: Annotated[str, AfterValidator(_theme)] = "color"
    lang: Annotated[str, Field(max_length=5)] = DEFAULT_LANGUAGE
    paper: Annotated[str, Field(max_length=20)] | None = None
    seed: Annotated[int, Field(ge=1, le=9999)] = 1
    players: Annotated[list[Name], Field(max_length=MOST_NAMES)] = []
    title: Annotated[str, Field(max_length=80)] = ""
    sheets: Annotated[int, Field(ge=1, le=MOST_PRINTED)] | None = None
    games: Annotated[int, Field(ge=1, le=MOST_PRINTED)] | None = None
    per_page: int | None = None
    table_size: int | None = None
    seat_by: Literal["lot", "standings"] = "lot"
    final: int | None = None
    by: Figure = "wins"
    names_differ: bool = False  # though they look alike
    back: bool = False
    duplex: Literal["long-edge", "short-edge"] = "long-edge"
    side: Literal["both", "fronts", "backs"] = "both"
    print_shop: bool = False
    markers: bool = True
    gap: float = 0
    level: int = 2
    levels: Annotated[list[Literal[1, 2, 3] | None], Field(max_length=MOST_NAMES)] = []  # by player
    tables: Annotated[list[Name | None], Field(max_length=MOST_NAMES)] = []  # by player
    topic: Topic | None = None
    tallies: Pasted = ""
    group: Name = ""
    versions: int | None = None


def parse(model: type[_Body], text: str | bytes) -> _Body:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise InputError(_in_plain_terms(error.errors()[0])) from None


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
