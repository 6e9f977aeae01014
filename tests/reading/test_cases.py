"""Files in the shapes that people keep, with their right reading (model-written and -labelled).

Where a case has `may_ask`, a refusal or a warning is right too. A silent wrong result never is.
"""

import json
from functools import cache
from pathlib import Path

import pytest

from qwixx_tools import InputError, read_games, score_game
from qwixx_tools.reading.options import ReadOptions
from tests.helpers import read_players

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "files.json").read_text(encoding="utf-8"))


def in_any_order(games):
    return sorted(map(sorted, games))


@cache
def unaided(name):
    return outcome(name)


def outcome(name, options=None):
    case, path = CASES[name], FOLDER / "files" / name
    try:
        if "names" in case:
            is_right = read_players(path, ReadOptions().adding(options or {})) == case["names"]
            return "right" if is_right else "wrong"
        given = {"cells": case["options"][1]} if "options" in case else {}
        games = read_games(path, **given | (options or {}))
    except InputError as error:
        if case.get("games", True) is None:
            return "right"
        first = None if options else next(iter(error.found.remedies), None)
        return "first try" if first and outcome(name, first.options) == "right" else "refused"
    read = ([(sheet.name, sheet.total) for sheet in score_game(game).sheets] for game in games)
    is_right = in_any_order(read) == in_any_order(game.items() for game in case["games"] or ())
    if any(game.doubts for game in games):
        return "right, warned" if is_right else "warned"
    return "right" if is_right else "wrong"


@pytest.mark.parametrize("name", CASES)
def test_right_or_asked(name):
    found = unaided(name)
    assert found.startswith("right") or (found != "wrong" and CASES[name].get("may_ask"))


def test_most_need_no_help_and_few_warn_in_vain():
    outcomes = list(map(unaided, CASES))
    assert sum(found.startswith(("right", "first")) for found in outcomes) > 0.85 * len(CASES)
    assert outcomes.count("right, warned") < 0.06 * len(CASES)
