"""A game and its seats as the rows of the store's tables, and back."""

import datetime
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.keeper.games import Imported, KeptGame, KeptRoll, KeptSeat, Written
from qwixx_tools.keeper.spot_ids import spots_by_id
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Marks
from qwixx_tools.words.doubts import doubt_data, doubt_of

_GAME_COLUMNS = (
    *("id", "date", "pad", "rules", "hide_totals", "on_paper", "device", "ended", "discarded"),
    *("version", "evening", "round", "ended_at", "key", "has_coach", "imported", "rolls"),
)
_FLAGS = ("hide_totals", "on_paper", "ended", "discarded", "has_coach")


def game_row(game: KeptGame) -> list[object]:
    imported = None
    if game.imported:
        imported = _stated(game.imported) | {"doubts": [*map(doubt_data, game.imported.doubts)]}
    texts = {"date": str(game.date or ""), "rules": game.rules.value}
    values = (
        vars(game) | texts | {"imported": json.dumps(imported), "rolls": json.dumps(game.rolls)}
    )
    return [values[column] for column in _GAME_COLUMNS]


def game_in(row: Sequence[Any], seats: Sequence[KeptSeat]) -> KeptGame:
    values = dict(zip(_GAME_COLUMNS, row, strict=True))
    values |= {flag: bool(values[flag]) for flag in _FLAGS}
    values["date"] = datetime.date.fromisoformat(values["date"]) if values["date"] else None
    values["rules"] = Rules(values["rules"])
    if imported := json.loads(values.pop("imported")):
        imported["doubts"] = tuple(map(doubt_of, imported["doubts"]))
        values["imported"] = Imported(**imported)
    if (rolls := json.loads(values.pop("rolls"))) is not None:
        values["rolls"] = tuple(
            KeptRoll(tuple(faces), roller, tuple(map(tuple, counts)))
            for faces, roller, counts in rolls
        )
    return KeptGame(**values, all_seats=tuple(seats))


def seat_row(seat: KeptSeat) -> list[object]:
    written = None
    if seat.written:
        written = _stated(seat.written)
        if seat.written.rows is not None:
            written["rows"] = {name: _stated(row) for name, row in seat.written.rows.items()}
    return [
        seat.id,
        seat.name,
        seat.edition.name,
        json.dumps(seat.lucky_numbers),
        seat.device,
        json.dumps(seat.crosses),
        json.dumps(written),
        seat.removed,
        seat.claimed_by,
        json.dumps(seat.former_names),
    ]


def seat_in(
    number: int,
    name: str,
    edition_name: str,
    lucky_numbers: str,
    device: str,
    crosses: str,
    written: str,
    removed: int,
    claimed_by: str,
    former_names: str,
) -> KeptSeat:
    edition, spots = _edition_with_spots(edition_name)
    return KeptSeat(
        number,
        name,
        edition,
        tuple(json.loads(lucky_numbers)),
        device,
        tuple(spots[tuple(spot)] for spot in json.loads(crosses)),
        None if written == "null" else _written_in(json.loads(written)),
        bool(removed),
        claimed_by,
        tuple((time, former) for time, former in json.loads(former_names)),
    )


def _written_in(data: Json) -> Written:
    rows = data["rows"] and {name: _marks_in(row) for name, row in data["rows"].items()}
    unsure = tuple(Spot(*spot) for spot in data.get("unsure", ()))
    return Written(rows, data.get("penalties"), data.get("total"), unsure)


def _marks_in(data: Json) -> Marks:
    lists: Json = {key: tuple(data.get(key, ())) for key in ("numbers", "lone_seconds")}
    return Marks(**data | lists)


def _stated(values: NamedTuple) -> Json:
    """Without what is as usual."""
    usual = values._field_defaults
    return {key: one for key, one in values._asdict().items() if one != usual.get(key, ...)}


@lru_cache(maxsize=256)
def _edition_with_spots(name: str) -> tuple[Edition, dict[tuple[object, ...], Spot]]:
    """Sheets share these spots to save memory. A stored cross that is not one is damage."""
    edition = load_edition(name, None)
    return edition, {spot: spot for spot in spots_by_id(edition).values()}
