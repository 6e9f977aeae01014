"""One file, own_rule/treasure.py, is all that a new special rule takes."""

from pathlib import Path
from random import Random

import pytest

from qwixx_tools import load_edition, print_handout, print_sheets, score_game, score_sheet
from qwixx_tools.catalog.edition_schema import edition_schema
from qwixx_tools.keeper.sheet_layout import layout_view
from qwixx_tools.play.game import play_game
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules import specials
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.sheet import Game
from qwixx_tools.words.locales import load_locale
from tests import paper
from tests.helpers import refusal, run, write


@pytest.fixture(autouse=True)
def edition(monkeypatch):
    folders = [*specials.__path__, str(Path(__file__).with_name("own_rule"))]
    monkeypatch.setattr(specials, "__path__", folders)
    edition_schema.cache_clear()
    yield load_edition(write("island.toml", "[treasure]\nred = [4, 9]\ngreen = [6]"))
    edition_schema.cache_clear()


def test_its_template_is_checked():
    message = refusal(load_edition, write("bad.toml", "[treasure]\nred = [13]\npink = [2]"))
    assert "bad.toml:2: treasure.red: The red row has no 13" in message
    assert 'Unknown key "pink"' in message


def test_it_prints(edition):
    print_sheets("sheet.pdf", edition=edition, sheets=1)
    print_handout("rules", "rules.pdf", edition=edition)
    (sheet,), (rules,) = paper.texts("sheet.pdf"), paper.texts("rules.pdf")
    assert sheet.count("$7") == 3
    assert all(words in sheet for words in ("Gold", "Finders keepers", "Dig up a treasure"))
    assert "Dig up a treasure" in rules


def test_it_scores(edition):
    assert score_sheet(red=[4, 9], blue=[12, 11], edition=edition).total == 3 + 3 + 2 * 7
    result = run("score - --edition island.toml --pdf result.pdf", "red: 4 9\nblue: 12 11")
    assert "3 + 0 + 0 + 3 + 14 - 0 = 20" in result.stdout
    assert "Treasures found" in paper.texts("result.pdf")[0]


def test_it_plays(edition):
    assert "brings blue 12" in run("moves - --edition island.toml --white 2,2", "red:").stdout
    for seed in range(10):
        *_, end = play_game(edition, Rules.OFFICIAL, [SkippingStyle(2)] * 3, Random(seed))
        assert score_game(Game(tuple(sheet.sheet() for sheet in end.sheets))).legal


def test_it_shows_in_the_pages_layout(edition):
    layout = layout_view(edition, load_locale("en", "web"))
    (spot,) = (spot for spot in layout["spots"] if spot["id"] == "red:4")
    assert (spot["name"], spot["frame"]) == ("Red 4, a treasure", "round")
    assert spot["pictures"] == [{"text": "$7"}]
    assert layout["legend"] == [("star", "Finders keepers")]
    assert layout["reminders"] == ["Dig up a treasure, and cross the next blue box."]
