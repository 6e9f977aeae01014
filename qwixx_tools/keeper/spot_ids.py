"""How the page names what can be crossed: `red:6`, and `red:6+` for the small box under it."""

from functools import lru_cache

from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.edition import Edition


def spot_id(spot: Spot) -> str:
    return f"{spot.row}:{spot.number}{'+' * spot.second}"


@lru_cache(maxsize=256)
def spots_by_id(edition: Edition) -> dict[str, Spot]:
    return {spot_id(spot): spot for spot in geometry_of(edition).spots}


def spot_named(edition: Edition, name: str) -> Spot:
    if name not in spots_by_id(edition):
        raise InputError(Problem("no_such_box", edition=edition.name))
    return spots_by_id(edition)[name]
