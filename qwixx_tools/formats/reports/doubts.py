"""The doubtful boxes of a photo, in words and in JSON."""

from qwixx_tools.errors import listing
from qwixx_tools.formats.reading.vocabulary import UNSURE
from qwixx_tools.formats.reports.json_report import Json
from qwixx_tools.rules.spots import LOCK, PENALTIES, Reading, Spot


def spot_name(spot: Spot) -> str:
    if spot.row == PENALTIES:
        return f"penalty box {spot.number}"
    if spot.number == LOCK:
        return f"the {spot.row} lock"
    return f"{'the small box under ' * spot.second}{spot.row} {spot.number}"


def doubts_text(reading: Reading) -> str:
    guesses = (
        f"{spot_name(spot)} (taken as {'crossed' if spot in reading.crossed else 'empty'})"
        for spot in reading.doubts
    )
    low, high = reading.total_range()
    total = f"is {low} either way" if low == high else f"lies between {low} and {high}"
    return f"{UNSURE} {listing(guesses)}. The total {total}."


def doubts_json(reading: Reading) -> Json:
    doubts = [
        {
            "row": spot.row,
            "box": "lock" if spot.number == LOCK else spot.number,
            **({"second": True} if spot.second else {}),
            "crossed": spot in reading.crossed,
            "chance": round(chance, 2),
        }
        for spot, chance in reading.doubts.items()
    ]
    return {"doubts": doubts, "total_range": reading.total_range()}
