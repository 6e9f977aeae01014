"""The coach's compact state and its solver, held to the engine of play."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from qwixx_tools.coach import solitaire
from qwixx_tools.coach.outlook import yardstick
from qwixx_tools.coach.ranking import compact, key_of, keys_of
from qwixx_tools.coach.rows import model_for
from qwixx_tools.coach.solitaire import expected_totals, solve
from qwixx_tools.coach.ways import ways_to_play
from qwixx_tools.play.game import Choices, Position, roll_dice, take_turn
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, Rules, Spot
from tests.coach.positions import CLASSIC, outcome, positions, total_of
from tests.effort import how_many, some, thorough
from tools.coaching.games import play


@pytest.mark.parametrize("rules", Rules)
def test_it_has_the_ways_and_the_outcomes_of_the_engine_of_play(rules):
    rows, endings = model_for(rules), 0
    for position, chance in positions(rules, 25):
        sheets = chance.sample(position.sheets, len(position.sheets))
        choices = Choices(sheets[0], roll_dice(chance, position.closed), chance.random() < 0.7)
        ways = ways_to_play(rows, *compact(sheets, choices, rows))
        facts = (
            ways.rows.tolist(),
            rows.totals(ways.rows, ways.penalties),
            rows.is_over(ways.closed, ways.penalties),
        )
        expected = {
            key_of(way): (rows.states_of(after), total_of(after), after.shows_the_end)
            for way in choices
            for after in [outcome(choices, way)]
        }
        assert dict(zip(keys_of(ways), zip(*facts, strict=True), strict=True)) == expected
        endings += facts[2].any()
    assert endings > 10


@pytest.mark.parametrize("rules", Rules)
def test_whole_games_end_as_on_the_engine_of_play(rules):
    rows, games = model_for(rules), how_many(10, 40)

    def taste(crosses, passed, penalties):
        """It looks at no other sheet, and never finds two sheets equal."""
        return (crosses * [3.01, 3.13, 3.27, 3.41] - passed * [1.003, 1.017, 1.031, 1.049]).sum(
            -1
        ) - 4 * penalties

    class OnTheEngine:
        def choose(self, position, seat, choices):
            def worth(way):
                after = outcome(choices, way)
                counts = [(after.crosses_in(c), after.row(c).reached + 1) for c in COLORS]
                return taste(*np.array(counts).T, after.penalties), way.white is None

            return max(choices, key=worth)

    def compactly(turn):
        ways = turn.ways
        return taste(rows.crosses[ways.rows], rows.passed[ways.rows], ways.penalties)

    ends = play(rows, [compactly] * 3, games, 5, 1)
    chance = np.random.default_rng(5)
    faces, alike = [chance.integers(1, 7, (games, 6)).tolist() for _ in range(150)], 0
    for game in range(games):
        position, turn = Position.at_start([CLASSIC], rules, 3), 0
        while not position.is_over:
            one, other, *colored = faces[turn][game]
            dice = {
                c: face for c, face in zip(COLORS, colored, strict=True) if c not in position.closed
            }
            position, turn = (
                take_turn(
                    position, [OnTheEngine()] * 3, (turn + 1) % 3, Roll((one, other), dice)
                ).after,
                turn + 1,
            )
        alike += (
            list(map(total_of, position.sheets))
            == rows.totals(ends.rows, ends.penalties)[game].tolist()
        )
    assert alike == games


def test_the_yardstick_weighs_as_it_is_stated():
    blank, rows = SheetInPlay.blank(CLASSIC, Rules.OFFICIAL), model_for(Rules.OFFICIAL)
    choices = Choices(blank.after(Spot("red", 3)).penalized(), Roll((2, 3), {}), False)
    tables, dice = compact([choices.sheet, blank], choices, rows)
    # Red has two crosses and two skipped boxes, and a 6 is next. The others wait for a 2 or a 12.
    expected = 0.4909 * (5 / 36 * 3 + 3 / 36) - 0.8692 + 0.01846 * 4 - 0.056 * 2
    assert yardstick(rows, tables, ways_to_play(rows, tables, dice))[1] == pytest.approx(expected)


@cache
def by_every_roll(sheet):
    """The mean of the best play over all 46,656 rolls, on the engine of play."""
    if sheet.shows_the_end:
        return total_of(sheet)
    mean = 0
    for white in product(range(1, 7), repeat=2):
        best = np.full((6,) * 4, -np.inf)
        for (axis, color), face in product(enumerate(COLORS), range(6)):
            choices = Choices(sheet, Roll(white, {color: face + 1}), True)
            part = np.moveaxis(best, axis, 0)[face]
            np.maximum(part, max(by_every_roll(outcome(choices, way)) for way in choices), out=part)
        mean += best.mean() / 36
    return mean


@pytest.mark.parametrize("rules", some(Rules, 2))
def test_solitaire_near_its_end(rules):
    rows = model_for(rules)
    crossed = {
        "red": (2, 3, 4, 5, 10),
        "yellow": (7, 8, 9, 10, 11),
        "green": (9, 3),
        "blue": (12, 9, 7, 5, 3),
    }
    spots = (Spot(row, number) for row, numbers in crossed.items() for number in numbers)
    sheet = SheetInPlay.blank(CLASSIC, rules).after(*spots)._replace(penalties=2)
    (found,) = expected_totals(
        rows, solve(rows, passed=9), np.array([rows.states_of(sheet)]), np.array([2])
    )
    assert found == pytest.approx(by_every_roll(sheet), abs=1e-4)


@thorough
def test_a_sheet_is_worth_the_same_whatever_is_solved_with_it(monkeypatch):
    """In a small batch, no row may have the five crosses that open its last box."""
    rows = model_for(Rules.OFFICIAL)
    together = solve(rows, passed=9)
    monkeypatch.setattr("qwixx_tools.coach.solitaire._AT_ONCE", 64)
    assert np.abs(solve(rows, passed=9) - together).max() < 1e-4


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"", lambda data: data[:3] + b"x" + data[4:]]
)
def test_a_damaged_cache_is_made_again(damage, monkeypatch):
    rows, notes, values = model_for(Rules.OFFICIAL), [], np.arange(40.0).reshape(10, 4)
    monkeypatch.setattr(solitaire, "solve", lambda *_: values)

    def in_a_new_process():
        solitaire._loaded.clear()
        assert (solitaire.solved(rows, notes.append, None) == values).all()
        return len(notes)

    assert (in_a_new_process(), in_a_new_process()) == (1, 1)
    solitaire.file_for(rows).write_bytes(damage(solitaire.file_for(rows).read_bytes()))
    assert (in_a_new_process(), in_a_new_process()) == (2, 2)
