"""Reading our own JSON report back. Only what was written counts: it is all scored afresh."""

from pathlib import Path
from typing import Annotated, Literal, Required

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from qwixx_tools.files import is_file
from qwixx_tools.problems import InputError, unknown_name
from qwixx_tools.reading.drafts import IDENTITY_KEYS, Draft
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.basics import COLORS, LOCK, Spot
from qwixx_tools.rules.sheet import NO_MARKS, Detail, Marks
from qwixx_tools.words.doubts import doubt_of

_FORMAT = 1

_Count = Annotated[int, Field(ge=0, le=999_999)]
_Total = Annotated[int, Field(ge=-999_999, le=999_999)]


class _Row(TypedDict, total=False):
    marked: list[_Count] | None
    locked: bool | None
    crosses: _Count | None
    points: _Count | None
    written: str


class _Spot(TypedDict, total=False):
    row: Required[str]
    box: Required[_Count | Literal["lock"]]
    second: bool


class _Sheet(TypedDict, total=False):
    player: str | None
    edition: str | None
    edition_file: str
    detail: Detail
    rows: Required[dict[str, _Row] | None]
    penalties: _Count | None
    total: _Total | None
    written_total: _Total | None
    doubts: list[_Spot]


class _Game(TypedDict, total=False):
    name: str | None
    date: str | None
    rules: Literal["official", "casual"] | None
    sheets: Required[list[_Sheet]]
    missing_sheets: _Count
    doubts: list[object]
    id: str
    event: str
    round: _Count
    table: str


class _Report(TypedDict):
    format: int
    games: list[_Game]


# Later releases may add keys, so unknown ones are passed over.
_SCHEMA = TypeAdapter(_Report)


def games_in_report(data: object, folder: Path | None) -> list[Draft]:
    games = []
    for game in _checked(data)["games"]:
        draft = Draft(sheets=[_sheet(sheet, folder) for sheet in game["sheets"]])
        draft.values = {key: str(game.get(key, "")) for key in IDENTITY_KEYS}
        draft.values.update(game=game.get("name"), date=game.get("date"), rules=game.get("rules"))
        draft.doubts = tuple(map(doubt_of, game.get("doubts", ())))
        draft.missing = game.get("missing_sheets", 0)
        games.append(draft)
    return games


def _checked(data: object) -> _Report:
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] != _FORMAT:
        raise InputError(f"Only report format {_FORMAT} can be read. Update qwixx-tools.")
    try:
        return _SCHEMA.validate_python(data, strict=True)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"]))[:100] or "the top"
        message = f"This is not a qwixx-tools report. At {place}: {first['msg'].lower()}."
        raise InputError(message) from None


def _sheet(sheet: _Sheet, folder: Path | None) -> Draft:
    detail, total = sheet.get("detail", "boxes"), sheet.get("written_total")
    draft = Draft(values={"player": sheet.get("player"), "edition": _edition(sheet, folder)})
    draft.values["penalties"] = sheet.get("penalties")
    draft.values["total"] = sheet.get("total") if detail == "total" and total is None else total
    draft.unsure = tuple(
        Spot(spot["row"], LOCK if spot["box"] == "lock" else spot["box"], spot.get("second", False))
        for spot in sheet.get("doubts", ())
    )
    if detail != "total":
        draft.values |= dict.fromkeys(COLORS, NO_MARKS)
        for name, row in (sheet["rows"] or {}).items():
            if name not in ROW_KEYS:
                raise InputError(unknown_name("row", name, ROW_KEYS))
            draft.values[name] = row.get("written") or _marks(row, detail, name in COLORS)
    return draft


def _edition(sheet: _Sheet, folder: Path | None) -> str | None:
    """A report that has moved to another computer finds its template beside it, by name."""
    file = sheet.get("edition_file")
    return file if file and folder and is_file(file) else sheet.get("edition")


def _marks(row: _Row, detail: Detail, scores: bool) -> Marks | None:
    lock = bool(row.get("locked"))
    marked, crosses, points = row.get("marked"), row.get("crosses"), row.get("points")
    if marked is not None:
        return Marks(tuple(marked), lock)
    if points is not None and scores and (detail == "points" or crosses is None):
        return Marks(lock=lock, points=points)
    return None if crosses is None else Marks(lock=lock, crosses=crosses)
