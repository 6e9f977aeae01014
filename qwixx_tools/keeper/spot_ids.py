"""How the page names what can be crossed: `red:6`, and `red:6+` for the small box under it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS, LOCK, PENALTIES, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import SheetResult
from qwixx_tools.rules.sheet import NO_MARKS, Sheet


def spot_id(spot: Spot) -> str:
    name = f"{spot.row}:{spot.number}"
    return f"{name}+" if spot.second else name


@lru_cache(maxsize=256)
def spots_by_id(edition: Edition) -> dict[str, Spot]:
    return {spot_id(spot): spot for spot in geometry_of(edition).spots}


def spot_named(edition: Edition, name: str) -> Spot:
    if name not in spots_by_id(edition):
        raise InputError(Problem("no_such_box", edition=edition.name))
    return spots_by_id(edition)[name]


def plain_states(sheet: SheetInPlay) -> dict[str, str]:
    """Where the dice are known, the boxes need not hint at what those may allow."""
    plainer = {"forced": "open", "forced-first": "open", "same-roll": "closed"}
    states = {name: sheet.state(spot) for name, spot in spots_by_id(sheet.edition).items()}
    return {name: plainer.get(state, state) for name, state in states.items()}


def wrong_spots(sheet: Sheet, findings: Iterable[Finding]) -> list[str]:
    """The boxes that the mistakes among these findings point at."""
    spots = (spot for f in findings if f.severity == "error" for spot in _pointed_at(sheet, f))
    return [name for name in map(spot_id, spots) if name in spots_by_id(sheet.edition)]


def void_spots(result: SheetResult) -> list[str]:
    """The crosses that do not count."""
    return sorted(map(spot_id, result.void_spots))


def _pointed_at(sheet: Sheet, finding: Finding) -> list[Spot]:
    values, row = finding.values, finding.row
    if row and isinstance(number := values.get("number"), int):
        return [Spot(row, number, finding.code == "second-without-first")]
    if row in COLORS:
        return [Spot(row, LOCK)]
    if row:
        return [Spot(row, number) for number in (sheet.rows or {}).get(row, NO_MARKS).numbers]
    # Then it is about the end of the game.
    locks = [Spot(color, LOCK) for color in COLORS if color in cast(Any, values.get("rows", ()))]
    return locks or [Spot(PENALTIES, sheet.penalties or 0)]
