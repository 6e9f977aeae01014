"""The doubtful boxes of a photo, in words."""

from qwixx_tools.rules.boxes import LOCK, PENALTIES, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.text import listing

UNSURE = "unsure of"  # opens the comment on a saved sheet, by which the reader knows it again
MISSING = "sheets missing from this table:"  # and so does this, on a saved game


def doubt_name(spot: Spot) -> str:
    if spot.row == PENALTIES:
        return f"penalty box {spot.number}"
    if spot.number == LOCK:
        return f"the {spot.row} lock"
    return f"{'the small box under ' * spot.second}{spot.row} {spot.number}"


def doubts_text(guess: BestGuess) -> str:
    guesses = (
        f"{doubt_name(spot)} (taken as {'crossed' if spot in guess.crossed else 'empty'})"
        for spot in guess.doubts
    )
    low, high = guess.total_range()
    total = f"is {low} either way" if low == high else f"lies between {low} and {high}"
    return f"{UNSURE} {listing(guesses)}. The total {total}."
