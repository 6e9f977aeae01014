"""One file of each kind that people keep, with what it means (model-written and model-labelled)."""

import json
from pathlib import Path

import pytest

from tests.helpers import questions, read_players, totals

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "files.json").read_text(encoding="utf-8"))


def in_any_order(games):
    return sorted(sorted(game.items()) for game in games)


@pytest.mark.parametrize("name", CASES)
def test_a_file_is_read_or_shown_with_the_right_proposal(name):
    case, path = CASES[name], FOLDER / "files" / name
    read = read_players if "names" in case else totals
    if "question" in case:
        assert case["question"] in questions(read, path)
    found = read(path, accept="question" in case)
    if "names" in case:
        assert found == case["names"]
    else:
        assert in_any_order(found) == in_any_order(case["games"])
