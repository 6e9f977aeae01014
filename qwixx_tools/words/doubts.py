"""Doubts as our own files hold them, so that they go wherever their game goes."""

import json
import re
from collections.abc import Iterable, Mapping

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import LOCK, PENALTIES, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.finding import Finding
from qwixx_tools.text import listing

# Each opens a comment in a transcript, which the user deletes once it is settled.
UNSURE = "unsure of"
MISSING = "sheets missing from this table:"
DOUBT = "doubt:"

# What a game's sheets cannot show, with the values that each has.
GAME_DOUBTS = {
    "missing-table": ("game", "table"),
    "uneven-tables": ("game", "table", "size"),
    "renamed-sheet": ("name", "other", "line"),
    "only-in-report": ("report",),
    "whose-sheet": ("place",),
    "sheet-twice": ("place",),
    "no-sheet": ("names",),
    "which-edition": ("name", "editions"),
}
IN_DOUBT = ("missing-sheet", "unsure-boxes", *GAME_DOUBTS)  # the findings that may change a table

_ROW = r"(?:(?:red|yellow|green|blue)(?:-(?:yellow|green|blue))?|bar|swaps)"
_SPOT = re.compile(
    rf"penalty box ([0-9]{{1,2}})|the ({_ROW}) lock|(small box under )?({_ROW}) ([0-9]{{1,2}})"
)


def doubt_name(spot: Spot) -> str:
    if spot.row == PENALTIES:
        return f"penalty box {spot.number}"
    if spot.number == LOCK:
        return f"the {spot.row} lock"
    box = f"{spot.row} {spot.number}"
    return f"the small box under {box}" if spot.second else box


def spots_text(spots: Iterable[Spot]) -> str:
    return listing(map(doubt_name, spots))


def spots_in(text: str) -> tuple[Spot, ...]:
    spots = []
    for penalty, locked_row, small, row, number in _SPOT.findall(text):
        if penalty:
            spots.append(Spot(PENALTIES, int(penalty)))
        elif locked_row:
            spots.append(Spot(locked_row, LOCK))
        else:
            spots.append(Spot(row, int(number), bool(small)))
    return tuple(spots)


def guess_text(guess: BestGuess) -> str:
    penalties = [spot for spot in guess.doubts if spot.row == PENALTIES]
    as_one = penalties if len(penalties) > 1 else []
    guesses = [
        f"{doubt_name(spot)} (taken as {'crossed' if spot in guess.crossed else 'empty'})"
        for spot in guess.doubts
        if spot not in as_one
    ]
    if as_one:
        taken = sum(spot.row == PENALTIES for spot in guess.crossed)
        guesses.append(f"the number of penalties (taken as {taken})")
    low, high = guess.total_range()
    total = f"is {low} either way" if low == high else f"lies between {low} and {high}"
    return f"{UNSURE} {listing(guesses)}. The total {total}."


def doubt_data(doubt: Finding) -> dict[str, object]:
    return {"code": doubt.code, **doubt.values}


def doubt_of(data: object) -> Finding:
    code = str(data.get("code")) if isinstance(data, Mapping) else ""
    if not isinstance(data, Mapping) or code not in GAME_DOUBTS:
        raise InputError(Problem("bad_doubt"))
    values = {key: str(data.get(key, "?")) for key in GAME_DOUBTS[code]}
    return Finding(code, "warning", values=values)


def doubts_text(doubts: Iterable[Finding]) -> str:
    return ", ".join(json.dumps(doubt_data(doubt), ensure_ascii=False) for doubt in doubts)


def doubts_in(text: str) -> tuple[Finding, ...]:
    try:
        return tuple(map(doubt_of, json.loads(f"[{text}]")))
    except (ValueError, RecursionError):
        raise InputError(Problem("bad_doubt")) from None
