"""The strategy handout's figures are what its script measures, and its words fit them."""

import pytest

from qwixx_tools import bundled
from qwixx_tools.coach.rows import model_for
from qwixx_tools.play.game import Choices, Position
from qwixx_tools.play.moves import Roll
from qwixx_tools.rules.basics import Rules
from qwixx_tools.teaching.strategy import MANY, TIPS, load_strategy
from tests.effort import thorough
from tests.play.test_moves import FIVE, hand
from tools.coaching.handout import SAMPLE, limits, shares
from tools.coaching.thumb import Thumb


@pytest.mark.parametrize("rules", Rules)
@thorough
def test_a_sample_is_played_again(rules):
    strategy, stored = load_strategy(rules), bundled.toml_of("strategy.toml")[rules]["sample"]
    # Another processor rounds otherwise, which may turn a close choice or two.
    again = shares(rules, Thumb(strategy.few, strategy.many), SAMPLE)
    assert again == pytest.approx(stored, abs=2.5 / SAMPLE)


def test_the_table_is_what_the_coach_does():
    found = limits(model_for(Rules.OFFICIAL), range(2, MANY), games=300)
    assert found.skips == load_strategy(Rules.OFFICIAL).few.skips


@pytest.mark.parametrize("rules", Rules)
def test_the_verdicts_follow_from_the_figures(rules):
    strategy = load_strategy(rules)
    gains = {tip: strategy.wins[one] - strategy.wins[other] for tip, (one, other) in TIPS.items()}
    assert [tip for tip, gain in gains.items() if gain < 0] == ["rows"]
    assert min(map(abs, gains.values())) > 2 * strategy.margin


def test_the_printed_rules_beat_the_simple_player():
    assert load_strategy(Rules.OFFICIAL).wins["printed"] >= 0.58
    # Under casual rules they miss that target, as docs/figures.md says.
    assert load_strategy(Rules.CASUAL).wins["printed"] > 0.5


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(
    ("mine", "roll", "crossed"),
    [
        ({"red": (2,)}, Roll((2, 3), {}), 5),
        ({"red": (2,)}, Roll((3, 3), {}), None),
        ({"red": (2, 3, 4)}, Roll((3, 4), {"red": 6}), 7),
        ({"red": (2, 3, 4)}, Roll((4, 4), {"red": 6}), None),
        ({"red": FIVE}, Roll((6, 6), {}), 12),
    ],
)
def test_the_measured_player_does_as_the_page_says(mine, roll, crossed, rules):
    spent = {"yellow": (11,), "green": (3,), "blue": (3,)}
    strategy, position = load_strategy(rules), Position.of([hand(**mine | spent), hand()])
    choices = Choices(position.sheets[0], roll, bool(roll.colored))
    white, colored = Thumb(strategy.few, strategy.many).choose(position, 0, choices)
    assert (white and white.number, colored) == (crossed, None)
